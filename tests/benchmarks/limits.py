"""Each stated limit in the page, at it and just past it: how long the answer takes, and the tab's peak memory."""

from tests.benchmarks.harness import DROP_HELD, drawn_after, hold_file, peak_megabytes

from confusion_explorer.base import limits

HEADER = b"actual,predicted\n"
MOST_SECONDS, MOST_MEGABYTES = 60, 4000


def filled(first, line):
    """So many bytes of one line over and over."""
    return lambda size: (first + line * ((size - len(first)) // len(line))).ljust(size, b"\n")


def nested(depth):
    return b'{"run":' * (depth - 2) + b'{"actual":[0,1],"predicted":[1,1]}' + b"}" * (depth - 2)


def wide(columns):
    names = b"".join(b",x%d" % at for at in range(columns - 2))
    return HEADER[:-1] + names + b"\n" + (b"a,b" + b",1" * (columns - 2) + b"\n") * 9


TEXT = f'cat,dog,"Thanks 🙂, {"that is all " * 15}"\r\n'.encode()
RECORD = b'{"id": "7c669a9824d6d224", "text": "%b", "actual": "cat", "predicted": "dog"}\n' % (b"word " * 10)
INPUTS = {
    "256 MB of quoted text with emoji": (limits.BYTES, filled(b"actual,predicted,text\r\n", TEXT)),
    "256 MB of JSON Lines": (limits.BYTES, filled(b"", RECORD)),
    "10 million rows of scores": (limits.ROWS, lambda n: b"actual,score\n" + b"0,0.25\n1,0.75\n" * -(-n // 2)),
    "5,000 classes": (limits.CLASSES, lambda n: HEADER + b"".join(b"c%d,c%d\n" % (at, at // 2) for at in range(n))),
    "A label of 1,000 characters": (limits.LABEL, lambda n: HEADER + b"a,a\n" * 10**5 + b"a," + b"b" * n),
    "20,000 columns": (limits.COLUMNS, wide),
    "JSON nested 64 deep": (limits.DEPTH, nested),
    "A total of 10¹⁵": (limits.TOTAL, lambda n: b"actual,predicted,count\na,a,1\nb,a,%d" % (n - 1)),
}


def outcome(bench, data, is_within):
    (bench.folder / "limit").write_bytes(data)
    with bench.explorer() as page:
        hold_file(page, bench.folder / "limit")
        seconds, peak = drawn_after(page, DROP_HELD) / 1000, peak_megabytes(bench)
        assert (page.get_attribute("#report", "data-n") is not None) == is_within, page.inner_text("#notices")
    assert seconds < MOST_SECONDS and not peak > MOST_MEGABYTES, (seconds, peak)
    return f"{seconds:.1f} s, {peak:,.0f} MB"


def run(bench):
    print("\n| Limit | At it, the report | Past it, the refusal |\n|---|--:|--:|")
    for name, (limit, make) in INPUTS.items():
        within, past = (outcome(bench, make(limit.most + extra), not extra) for extra in (0, 1))
        print(f"| {name} | {within} | {past} |", flush=True)
