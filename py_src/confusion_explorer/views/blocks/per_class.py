"""The per-class table."""

from collections.abc import Sequence

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.vocabulary import ML, capitalized
from confusion_explorer.base.arrays import descending
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

from .cards import withheld_note
from .numbers import Number, NumberFormat, count_number, level_text
from .sentences import excluded_note, joined
from .table import Cell, Column, Field, Row, Table

_WHY_UNDEFINED = {
    "precision": "never predicted",
    "fdr": "never predicted",
    "specificity": "always actual",
    "npv": "always predicted",
}


def _metric_names(evaluation: Evaluation) -> dict[str, str]:
    vocabulary = evaluation.vocabulary
    return {id: vocabulary.name_in_sentence(CATALOGUE[id]) for id in evaluation.class_metrics}


def sorted_places(evaluation: Evaluation, sort: str) -> list[int]:
    key = sort.removeprefix("-")
    if key == "class":
        return list(range(evaluation.matrix.size))
    values = evaluation.matrix.row_totals if key == "support" else evaluation.measures.values(key)
    return list(descending(values if sort.startswith("-") else -values).tolist())


def _measured(evaluation: Evaluation, format: NumberFormat, id: str, place: int = 0) -> Number:
    number = format.number(evaluation.measures.value(id, place), evaluation.intervals.of(id, place))
    return number._replace(remark=evaluation.measures.remark(id, place), attributes={"data-metric": id})


def _class_row(evaluation: Evaluation, format: NumberFormat, place: int) -> Row:
    name = evaluation.classes.names[place]
    cells: dict[str, Cell] = {"class": name, "support": count_number(evaluation.matrix.row_totals[place])}
    for id in evaluation.class_metrics:
        number = _measured(evaluation, format, id, place)
        why_undefined = _WHY_UNDEFINED.get(id, "never actual")
        cells[id] = number._replace(caveat=why_undefined if number.remark else "", attributes={"data-class-metric": id})
    in_row, in_column = f"[data-row='{place}']", f"[data-column='{place}']"
    attributes = {
        "id": f"class-row-{evaluation.decision.codes[place]}",
        "data-above": in_row + in_column,
        "data-below": f"{in_row},{in_column}",
    }
    return Row(name, cells, attributes=attributes)


def _footer(evaluation: Evaluation, format: NumberFormat) -> list[Row]:
    support = count_number(evaluation.matrix.n)
    accuracy = _measured(evaluation, format, "accuracy")
    vocabulary = evaluation.vocabulary
    name = vocabulary.name_in_sentence(CATALOGUE["accuracy"])
    column = "f1" if vocabulary is ML else "recall"  # accuracy is the micro average of either
    rows = [Row(capitalized(name), {"class": name, column: accuracy, "support": support}, is_drawn=False)]
    if evaluation.cases.has_indeterminates:
        return rows  # an average would take them for a class
    kinds = ["macro", "weighted"]
    if evaluation.excluded_names:  # as in classification_report, the micro average then takes accuracy's place
        rows, kinds = [], ["micro", *kinds]
        support = count_number(float(evaluation.measures.tally.pooled.actual))
    for how in kinds:
        averages = {id: _measured(evaluation, format, f"{how}_{id}") for id in evaluation.class_metrics}
        rows.append(Row(f"{how.capitalize()} average", {"class": f"{how} avg", **averages, "support": support}))
    return rows


def _note(evaluation: Evaluation) -> str:
    sentences = []
    if interval := evaluation.interval("accuracy"):
        level = level_text(evaluation.options)
        also = " and micro averages" if evaluation.excluded_names else ""
        method = interval.method.removeprefix("modified ")
        if evaluation.cases.has_indeterminates:
            return f"{level} intervals: {method}."
        sentences.append(f"{level} intervals: {method} for classes{also}, bootstrap for averages.")
    for id, name in _metric_names(evaluation).items():
        if remark := evaluation.measures.remark(f"macro_{id}"):
            sentences.append(f"{capitalized(name)}: {remark.lower()}")
    averages = (f"{how}_{id}" for how in ("macro", "weighted") for id in _metric_names(evaluation))
    return joined(*sentences, withheld_note(evaluation, averages), excluded_note(evaluation))


def class_table(evaluation: Evaluation, view: ViewOptions, places: Sequence[int] | None = None) -> Table:
    """Every class, unless `places` names some."""
    format = NumberFormat(view, evaluation.options)
    if places is None:
        places = sorted_places(evaluation, view.sort)
    names = _metric_names(evaluation)
    titles = {"class": "class", **names, "support": "support"}
    columns = [Column(key, capitalized(title), is_sortable=True) for key, title in titles.items()]
    field_names = {id: "f1-score" if id == "f1" else name for id, name in names.items()}  # as in classification_report
    fields = [
        Field("class", "class"),
        *(Field(id, name) for id, name in field_names.items()),
        Field("support", "support"),
    ]
    if evaluation.has_intervals:
        for id, name in field_names.items():
            fields += [Field(id, f"{name} low", "low"), Field(id, f"{name} high", "high")]
    rows = [_class_row(evaluation, format, place) for place in places]
    return Table("Per class", columns, fields, rows, _footer(evaluation, format), _note(evaluation), has_labels=True)
