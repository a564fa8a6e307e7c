"""Everything that the page can ask about one input, for the fuzzer and the random tests."""

from contextlib import suppress

from tests.helpers import source_of

from confusion_explorer.app.pipeline import Pipeline
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.settings import DEFAULTS, SPECS
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.views.exports.formats import FORMATS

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


def some_options(given, pick):
    """A few valid settings that name the input's own classes and columns. `pick` chooses one of a list."""
    labels, columns = ["0", "1"], ["1", "2"]
    with suppress(Refusal):
        reading = Pipeline(source_of(given)).reading(DEFAULTS)
        labels, table = reading.shown.classes.ids, reading.shown.table
        columns = [*(column.name for column in table.columns), *reading.stacked_models] if table else columns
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


def exported(tab, pick=None):
    """Every format, whole. With `pick`, one part of each."""
    parts = {each["id"]: each["parts"] for each in tab.ask(type="exports").get("menu", ())}
    texts = {name: tab.export(name, pick(parts[name])[0] if pick and name in parts else "") for name in FORMATS}
    return {name: text for name, text in texts.items() if text}
