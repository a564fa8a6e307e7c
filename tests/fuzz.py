"""Fuzz the worker's requests. Anything but a result or a Refusal is a fault, and so is a warning.

Run by hand, after `pip install atheris`: `python -m tests.fuzz -max_total_time=60`. A failing input is saved as
`crash-…`; give that file as the argument to run it again. Its first four bytes choose the route and the settings.
"""

import random
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["confusion_explorer"]):
    from tests.cases import CASES
    from tests.tab import Tab
    from tests.whole_report import exported, some_options

SCORED = "id,actual,predicted,predicted_b,score,site\n1,a,a,b,0.9,x\n2,b,a,b,0.6,x\n3,b,b,b,0.1,y\n4,a,b,a,,y\n"
QUERY = "threshold=recall:0.9&level=0.9&normalize=true&prevalence=1%25&metrics=f1,mcc&cost_fp=2&decimals=4"
LINK, TEXT, FILE, PINNED = range(4)


def run(data):
    route, body, pick = sum(data[:1]) % 4, data[4:], random.Random(data[:4]).choice
    text = body.decode(errors="replace")
    if route == LINK:
        Tab(SCORED, text).settled()
        return
    given = body if route == FILE else text
    tab = Tab(given).pin().open(pick([SCORED, text])) if route == PINNED else Tab(given)
    tab.change(**some_options(given, pick)).settled()
    exported(tab, pick)


def main():
    warnings.simplefilter("error")
    seeds = [(LINK, QUERY), (PINNED, SCORED), *((1 + at % 3, case["text"]) for at, case in enumerate(CASES))]
    with tempfile.TemporaryDirectory() as corpus:
        for at, (route, text) in enumerate(seeds):
            Path(corpus, str(at)).write_bytes(bytes([route]) + at.to_bytes(3) + text.encode())
        is_replay = any(not word.startswith("-") for word in sys.argv[1:])
        atheris.Setup([*sys.argv, "-max_len=1500", "-timeout=20", *[corpus] * (not is_replay)], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
