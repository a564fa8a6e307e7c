"""Every setting, declared once. The link, the page's controls and the command line all read these fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import Any
from urllib.parse import parse_qsl, urlencode

from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote

from .setting_kinds import NAME, NAMES, PAIRS, PRICE, SWITCH, TEXT, TEXTS, Kind, cut_off, number, one_of, prices


class Stage(IntEnum):
    """The first step of the work that a setting changes. Earlier steps are kept when it does."""

    PARSE = 1
    READ = 2
    COUNT = 3
    MEASURE = 4
    VIEW = 5


@dataclass(frozen=True)
class Spec:
    kind: Kind
    stage: Stage
    help: str
    link: bool  # only what says nothing about the data may enter a link
    page_only: bool


def setting(default: Any, kind: Kind, stage: Stage, help: str, *, link: bool = False, page_only: bool = False) -> Any:
    return field(default=default, metadata={"spec": Spec(kind, stage, help, link, page_only)})


PARSE, READ, COUNT, MEASURE, VIEW = Stage


@dataclass(frozen=True)
class Settings:
    example: str = setting("", NAME, VIEW, "the example to open", link=True, page_only=True)

    lesson: str = setting("", NAME, VIEW, "the lesson to open, or practice", link=True, page_only=True)
    seed: int = setting(1, number(0, 1e9, int), VIEW, "which practice questions", link=True, page_only=True)
    topics: str = setting("", NAMES, VIEW, "the practice topics, with commas between", link=True, page_only=True)

    encoding: str = setting("", TEXT, PARSE, "a file's text encoding, such as cp1250")
    sheet: str = setting("", TEXT, PARSE, "the workbook's sheet, or the number of a matrix where there are several")
    read_as: str = setting("", NAME, PARSE, "the form to read a text as, such as csv, lists or matrix")
    layout: str = setting("auto", one_of("auto", "rows", "matrix"), PARSE, "one row per case, or a matrix of counts")
    header: str = setting("auto", one_of("auto", "yes", "no"), PARSE, "whether the first row names the columns")

    rows: str = setting("auto", one_of("auto", "actual", "predicted"), READ, "what a given matrix has in its rows")
    actual: str = setting("", TEXT, READ, "the column of true classes, by name or number")
    predicted: str = setting("", TEXT, READ, "the column of predicted classes, or none")
    score: str = setting("", TEXT, READ, "the column of scores, or none")
    count: str = setting("", TEXT, READ, "the column of counts or weights, or none")
    model: str = setting("", TEXT, READ, "the model to show, where several are stacked")
    pool: bool = setting(False, SWITCH, READ, "count stacked models together")
    missing: tuple[str, ...] = setting((), TEXTS, READ, "treat this label as missing")
    rename: tuple[tuple[str, str], ...] = setting((), PAIRS, READ, "rename a class; an existing name merges the two")
    recode: tuple[tuple[str, str], ...] = setting((), PAIRS, READ, "replace a label among the predictions only")
    gather: bool = setting(False, SWITCH, READ, "gather labels that occur only in predictions into one class")
    positive: str = setting("", TEXT, READ, "the positive class")
    score_for: str = setting("", TEXT, READ, "the class that a high score points to")

    order: str = setting(
        "auto",
        one_of("auto", "natural", "entered", "support", "recall", "clustered"),
        COUNT,
        "the class order; auto keeps a given matrix's own and is otherwise natural",
        link=True,
    )
    place: tuple[tuple[str, str], ...] = setting((), PAIRS, COUNT, "move a class to a place, counted from 1")
    threshold: str = setting(
        "",
        Kind(cut_off, "a number, f1, youden, cost, or a goal such as recall:0.9"),
        COUNT,
        "the score's cut-off, or f1, youden, cost, recall:X, precision:X or specificity:X to tune it",
        link=True,
    )
    cost_fp: float = setting(1.0, PRICE, COUNT, "the cost of a false positive", link=True)
    cost_fn: float = setting(1.0, PRICE, COUNT, "the cost of a false negative", link=True)

    interval: str = setting(
        "wilson", one_of("wilson", "exact", "none"), MEASURE, "the interval for proportions, or none at all", link=True
    )
    level: float = setting(0.95, number(0.5, 0.9999), MEASURE, "the confidence level", link=True)
    beta: float = setting(2.0, number(0.01, 100), MEASURE, "how much more F-beta counts recall", link=True)
    zero_division: str = setting(
        "0", one_of("0", "1", "nan"), MEASURE, "what an undefined value counts as in averages", link=True
    )
    average_over: str = setting(
        "all", one_of("all", "present"), MEASURE, "average over all classes, or those that really occur", link=True
    )

    normalize: str = setting(
        "counts", one_of("counts", "true", "pred", "all"), VIEW, "divide by the row, the column or all", link=True
    )
    sort: str = setting(
        "class",
        one_of("class", *(sign + key for key in ("precision", "recall", "f1", "support") for sign in ("", "-"))),
        VIEW,
        "the order of the per-class table; a minus puts the largest first",
        link=True,
    )
    cost: tuple[tuple[str, str, float], ...] = setting(
        (),
        Kind(prices, "an actual class, a predicted class and a cost", repeats=3),
        VIEW,
        "the cost of one kind of error",
    )
    prevalence: float | None = setting(
        None, number(1e-9, 0.999999), VIEW, "restate precision and NPV for this prevalence", link=True
    )
    group: str = setting("", TEXT, VIEW, "the column to split the results by")
    versus: str = setting("", TEXT, VIEW, "the model whose changed rows to list")
    changed_rows: str = setting("", one_of("fixed", "broke"), VIEW, "list the rows that this model fixed or broke")
    group_page: int = setting(1, number(1, 1e4, int), VIEW, "the page of listed groups", page_only=True)
    hide_diagonal: bool = setting(False, SWITCH, VIEW, "colour only the errors", link=True)
    focus: tuple[str, ...] = setting((), TEXTS, VIEW, "show only these classes in the matrix; metrics count all")
    find: str = setting("", TEXT, VIEW, "list only the classes whose name holds this", page_only=True)
    search: str = setting("", TEXT, VIEW, "list only the metrics with such a name", page_only=True)
    cell: tuple[tuple[str, str], ...] = setting((), PAIRS, VIEW, "the actual and predicted class whose rows to list")
    page: int = setting(1, number(1, 1e7, int), VIEW, "the page of listed rows", page_only=True)
    class_page: int = setting(1, number(1, 1e4, int), VIEW, "the page of listed classes", page_only=True)
    decimals: int = setting(3, number(1, 8, int), VIEW, "decimal places", link=True)
    style: str = setting("fraction", one_of("fraction", "percent"), VIEW, "how shares are written", link=True)
    part: str = setting("", TEXT, VIEW, "the one table or chart to export, such as matrix, classes, metrics or roc")
    metrics: str = setting("", NAMES, VIEW, "the headline metrics' ids, with commas between", link=True)
    sections: str = setting("", NAMES, VIEW, "the sections to show, with commas between", link=True, page_only=True)
    embed: bool = setting(False, SWITCH, VIEW, "leave out the page's header", link=True, page_only=True)
    input: str = setting(
        "shown",
        one_of("shown", "locked", "hidden"),
        VIEW,
        "whether the data can be changed or seen",
        link=True,
        page_only=True,
    )
    theme: str = setting("auto", one_of("auto", "light", "dark"), VIEW, "the colours", link=True, page_only=True)

    def through(self, stage: Stage) -> tuple[Any, ...]:
        """The values that the work up to a stage depends on."""
        return tuple(getattr(self, name) for name, spec in SPECS.items() if spec.stage <= stage)

    def shows(self, section: str) -> bool:
        return not self.sections or section in self.sections.split(",")

    def changed(self) -> dict[str, Any]:
        return {name: value for name in SPECS if (value := getattr(self, name)) != getattr(DEFAULTS, name)}

    def query(self) -> str:
        linked = {name: value for name, value in self.changed().items() if SPECS[name].link}
        if self.lesson:  # its steps choose the rest
            linked = {name: linked[name] for name in ("lesson", "seed", "topics", "embed", "theme") if name in linked}
        return urlencode({name: "1" if value is True else value for name, value in linked.items()}, safe=",:")


SPECS: dict[str, Spec] = {entry.name: entry.metadata["spec"] for entry in fields(Settings)}
DEFAULTS = Settings()


def parse_settings(options: Mapping[str, Any]) -> tuple[Settings, list[Notice]]:
    """Check each option. An invalid one falls back to its default, with a notice."""
    values, notices = {}, []
    for name, value in options.items():
        if value is None or (isinstance(value, str) and not value):
            continue
        try:
            values[name] = SPECS[name].kind.parse(value)
        except (ValueError, TypeError, OverflowError):
            message = f"The setting {name} cannot be {quote(str(value))}: it takes {SPECS[name].kind.expected}."
            notices.append(Notice("invalid-setting", message, [Remedy("Dismiss", {name: ""})]))
    for old, new in values.get("rename", ()):  # a class stays chosen under its new name
        values |= {name: new.strip() for name in ("positive", "score_for") if values.get(name) == old}
    return Settings(**values), notices


def strict_settings(options: Mapping[str, Any]) -> Settings:
    """For programs, which must not go on under a setting that they did not ask for."""
    settings, invalid = parse_settings(options)
    if invalid:
        raise Refusal(invalid[0].code, invalid[0].message)
    return settings


def link_options(query: str) -> dict[str, str]:
    """The settings in a link. Other parameters, such as a course system's own, are not ours to read."""
    return {name: value for name, value in parse_qsl(query.lstrip("?")) if name in SPECS and SPECS[name].link}
