"""Each stage's options, declared once. The link, the page's controls, the command and `explore` all read these."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from .setting_kinds import (
    HEADER,
    MODEL_THRESHOLDS,
    NAME,
    NAME_MAP,
    NAMES,
    PAIRS,
    PRICE,
    PRICES,
    RECODINGS,
    RENAMES,
    ROLES,
    SIZES,
    SWITCH,
    TEXT,
    TEXTS,
    THRESHOLD,
    Kind,
    number,
    one_of,
)


class Scope(Enum):
    """What a setting belongs to, which decides how long it lasts."""

    PROJECT = auto()  # it holds for any data
    INPUT = auto()  # a choice about one input's form, columns or classes


@dataclass(frozen=True)
class Spec:
    kind: Kind
    help: str
    scope: Scope = Scope.INPUT
    link: bool = False  # only what says nothing about the data may enter a link
    page_only: bool = False
    is_browsing: bool = False  # like a page turn, it changes no meaning, so Undo passes over it
    class_slots: tuple[int, ...] = ()  # which words of each item are classes


def choice(default: Any, kind: Kind, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(kind, help, **details)})


def preference(default: Any, kind: Kind, help: str, **details: Any) -> Any:
    return choice(default, kind, help, scope=Scope.PROJECT, link=True, **details)


def browsing(default: Any, kind: Kind, help: str) -> Any:
    return choice(default, kind, help, page_only=True, is_browsing=True)


Labels = tuple[str, ...]
LabelPairs = tuple[tuple[str, str], ...]
_SORT_KEYS = ("precision", "recall", "f1", "support", "specificity", "npv", "fdr", "fnr")
_PAGE_NUMBER = number(1, 1e7, int)


@dataclass(frozen=True)
class ParseOptions:
    """From a source to a table or a grid of counts."""

    encoding: str = choice("", TEXT, "a file's text encoding, such as cp1250")
    sheet: str = choice("", TEXT, "the workbook's sheet, or the number of a matrix where there are several")
    read_as: str = choice("", NAME, "the form to read a text as, such as csv, lists or matrix")
    id: str = choice("", TEXT, "the column that joins several files, or none to join them by position")
    layout: str = choice("auto", one_of("auto", "rows", "matrix"), "one row per case, or a matrix of counts")
    header: str = choice("auto", HEADER, "whether the first row names the columns (yes or no), or the line that does")


@dataclass(frozen=True)
class ReadOptions:
    """From a table or grid to cases. A class is referred to by its identity: its label in the input."""

    rows: str = choice("auto", one_of("auto", "actual", "predicted"), "what a given matrix has in its rows")
    actual: str = choice("", TEXT, "the column of true classes, by name or number")
    predicted: str = choice("", TEXT, "the column of predicted classes, or none")
    score: str = choice("", TEXT, "the column of scores, or none")
    count: str = choice("", TEXT, "the column that says how many cases each row stands for, or none")
    weight: str = choice("", TEXT, "the column of sampling weights, whose scale does not matter, or none")
    cluster: str = choice("", TEXT, "the column whose cases were sampled together, such as a patient's")
    stratum: str = choice("", TEXT, "the column of strata; with sizes, the default is the predicted class")
    stratum_size: tuple[tuple[str, float], ...] = choice(
        (), SIZES, "a stratum's size in the population, such as its mapped area", class_slots=(0,)
    )
    role: LabelPairs = choice(
        (),
        ROLES,
        "a column's role: actual, predicted, score[@MODEL], probability:CLASS[@MODEL], count, weight, "
        "cluster, stratum, id, model, names or feature",
    )
    model: str = choice("", TEXT, "the model to show, where there are several")
    pool: bool = choice(False, SWITCH, "count stacked models together")
    missing: Labels = choice((), TEXTS, "treat this label as missing", class_slots=(0,))
    indeterminate: Labels = choice(
        (), TEXTS, "a result that is neither positive nor negative, to report apart from the matrix", class_slots=(0,)
    )
    names: LabelPairs = choice((), NAME_MAP, "names for class codes: id2label, a list, or two columns")
    rename: LabelPairs = choice((), RENAMES, "rename a class; an existing name merges the two", class_slots=(0,))
    recode: LabelPairs = choice((), PAIRS, "replace a label among the predictions only", class_slots=(0, 1))
    recode_column: tuple[tuple[str, str, str], ...] = choice(
        (), RECODINGS, "replace a label in one column, whatever its role", page_only=True, class_slots=(1, 2)
    )
    gather: bool = choice(False, SWITCH, "gather labels that occur only in predictions into one class")
    positive: str = choice("", TEXT, "the positive class", class_slots=(0,))
    score_for: str = choice("", TEXT, "the class that a high score points to", class_slots=(0,))
    assumed: Labels = choice(
        (), TEXTS, "of two classes, the one to assume as positive, then the other", page_only=True, class_slots=(0,)
    )


@dataclass(frozen=True)
class DecisionOptions:
    """From cases to the matrix on show."""

    order: str = preference(
        "auto",
        one_of("auto", "natural", "entered", "support", "recall", "clustered"),
        "the class order; auto keeps a given matrix's own and is otherwise natural",
    )
    vocabulary: str = preference(
        "ml", one_of("ml", "clinical", "mapping"), "the field whose metric names, headline and matrix layout to use"
    )
    arranged: Labels = choice((), TEXTS, "the classes as ordered by hand", page_only=True, class_slots=(0,))
    place: LabelPairs = choice((), PAIRS, "move a class to a place, counted from 1", class_slots=(0,))
    threshold: str = choice(
        "",
        THRESHOLD,
        "the score's cut-off, or f1, youden, cost, recall:X, precision:X or specificity:X to tune it",
        link=True,
    )
    model_threshold: LabelPairs = choice((), MODEL_THRESHOLDS, "one model's own cut-off, or its own goal")
    cost_fp: float = preference(1.0, PRICE, "the cost of a false positive")
    cost_fn: float = preference(1.0, PRICE, "the cost of a false negative")


@dataclass(frozen=True)
class MeasureOptions:
    """From a matrix to its metrics and their intervals."""

    interval: str = preference(
        "wilson", one_of("wilson", "exact", "none"), "the interval for proportions, or none at all"
    )
    level: float = preference(0.95, number(0.5, 0.9999), "the confidence level")
    beta: float = preference(2.0, number(0.01, 100), "how much more F-beta counts recall")
    zero_division: str = preference("0", one_of("0", "1", "nan"), "what an undefined value counts as in averages")
    average_over: str = preference(
        "all", one_of("all", "present"), "average over all classes, or those that really occur"
    )
    exclude: Labels = choice((), TEXTS, "leave a class out of the averages; its errors still count", class_slots=(0,))
    excluded_places: tuple[int, ...] = ()  # no setting: each evaluation finds those classes in its own matrix


@dataclass(frozen=True)
class ViewOptions:
    """What is shown of an evaluation, and how."""

    normalize: str = preference(
        "counts",
        one_of("counts", "true", "pred", "all"),
        "divide by the actual class's total, the predicted class's, or all",
    )
    sort: str = preference(
        "class",
        one_of("class", *(sign + key for key in _SORT_KEYS for sign in ("", "-"))),
        "the order of the per-class table; a minus puts the largest first",
        is_browsing=True,
    )
    cost: tuple[tuple[str, str, float], ...] = choice((), PRICES, "the cost of one kind of error", class_slots=(0, 1))
    prevalence: float | None = preference(None, number(1e-9, 0.999999), "restate precision and NPV for this prevalence")
    group: str = choice("", TEXT, "the column to split the results by")
    versus: str = choice("", TEXT, "the model whose changed rows to list", is_browsing=True)
    changed_rows: str = choice(
        "", one_of("fixed", "broke"), "list the rows that this model fixed or broke", is_browsing=True
    )
    hide_diagonal: bool = choice(False, SWITCH, "colour only the errors", link=True)
    focus: Labels = choice((), TEXTS, "show only these classes in the matrix; metrics count all", class_slots=(0,))
    cell: LabelPairs = choice(
        (), PAIRS, "the actual and predicted class whose rows to list", is_browsing=True, class_slots=(0, 1)
    )
    find: str = browsing("", TEXT, "list only the classes whose name holds this")
    search: str = browsing("", TEXT, "list only the metrics with such a name")
    find_column: str = browsing("", TEXT, "list only the columns whose name holds this")
    column_page: int = browsing(1, _PAGE_NUMBER, "the page of listed columns")
    page: int = browsing(1, _PAGE_NUMBER, "the page of listed rows")
    class_page: int = browsing(1, _PAGE_NUMBER, "the page of listed classes")
    group_page: int = browsing(1, _PAGE_NUMBER, "the page of listed groups")
    decimals: int = preference(3, number(1, 8, int), "decimal places", is_browsing=True)
    style: str = preference("fraction", one_of("fraction", "percent"), "how shares are written", is_browsing=True)
    part: str = choice("", TEXT, "the one table or chart to export, such as matrix, classes, metrics or roc")
    metrics: str = preference("", NAMES, "the headline metrics' ids, with commas between")


@dataclass(frozen=True)
class PageOptions:
    """The page around the results."""

    example: str = choice("", NAME, "the example to open", link=True, page_only=True)
    lesson: str = preference("", NAME, "the lesson to open, or practice", page_only=True)
    seed: int = preference(1, number(0, 1e9, int), "which practice questions", page_only=True)
    topics: str = preference("", NAMES, "the practice topics, with commas between", page_only=True)
    sections: str = preference("", NAMES, "the sections to show, with commas between", page_only=True)
    embed: bool = preference(False, SWITCH, "leave out the page's header", page_only=True)
    input: str = preference(
        "shown", one_of("shown", "locked", "hidden"), "whether the data can be changed or seen", page_only=True
    )
    theme: str = preference("auto", one_of("auto", "light", "dark"), "the colours", page_only=True, is_browsing=True)

    def shows(self, section: str) -> bool:
        return not self.sections or section in self.sections.split(",")
