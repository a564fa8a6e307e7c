"""Everything that the page can ask about one input, for the fuzzer and the random tests."""

import json
from contextlib import suppress

from confusion_explorer.app.protocol import Session
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.settings import SPECS
from confusion_explorer.report import Analysis
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.views.exports import FORMATS

_GOALS = ["f1", "youden", "cost", "recall:0.9", "recall:0", "precision:1", "specificity:0.5"]
_VALUES = {
    "threshold": [*_GOALS, "0.5", "0", "-1e308", "1e308", "0.31"],
    "cost_fp": [0, 1e12, 2.5],
    "cost_fn": [0, 7],
    "level": [0.5, 0.9999],
    "beta": [0.01, 100],
    "prevalence": [1e-9, 0.3, 0.999999],
    "decimals": [1, 8],
    "page": [2, 10**7],
    "metrics": list(CATALOGUE),
    **dict.fromkeys(("pool", "gather", "hide_diagonal"), (True,)),
    **{name: spec.kind.choices for name, spec in SPECS.items() if spec.kind.choices and not spec.page_only},
}


def session_of(source):
    session = Session()
    session.analysis = Analysis(source)
    return session


def some_options(source, pick):
    """A few valid settings that name the input's own classes and columns. `pick` chooses one of a list."""
    labels, columns = ["0", "1"], ["1", "2"]
    with suppress(Refusal):
        reading = session_of(source)._report({"options": {}}).reading
        labels = reading.labels
        columns = [column.name for column in reading.table.columns] + reading.models if reading.table else columns
    pairs = [[(pick(labels), pick(labels))]]
    values = _VALUES | {
        **dict.fromkeys(("positive", "score_for", "missing", "focus", "find"), labels),
        **dict.fromkeys(("group", "versus", "model"), columns),
        **dict.fromkeys(("predicted", "score", "count"), (*columns, "none")),
        **dict.fromkeys(("rename", "recode", "cell"), pairs),
        "place": [[(pick(labels), "1")]],
        "cost": [[(*pairs[0][0], 5)]],
    }
    names = [*values, *["threshold", "positive", "group"] * 4]
    return {name: pick(values[name]) for name in [pick(names) for _ in range(pick(range(6)))]}


def settled(session, options, query=""):
    """The page once nothing is left to draw."""
    message = {"options": options, "query": query}
    reply = session.on_render(message)
    while reply["again"]:
        json.dumps(reply, allow_nan=False)
        reply = session.on_render(message | {"settle": True})
    return reply


def exported(session, options, pick=None):
    """Every format, whole. With `pick`, one part of each."""
    texts = {}
    with suppress(Refusal):
        parts = {each["id"]: each["parts"] for each in session.on_exports({"options": options})["menu"]}
        for format in FORMATS:
            part = pick(parts[format])[0] if pick and format in parts else ""
            with suppress(Refusal):
                texts[format] = session.on_export({"options": options, "format": format, "part": part})["text"]
    return texts


def pin(session, source):
    """Keep the result on show, if there is one, and go on to another input."""
    if settled(session, {})["n"]:
        session.on_pin({"options": {}, "pinned": True})
    session.analysis = Analysis(source)
