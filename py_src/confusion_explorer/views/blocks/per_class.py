"""The per-class table."""

from collections.abc import Sequence

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import descending
from confusion_explorer.model.options import ViewOptions

from .numbers import Number, NumberFormat, count_number, level_text
from .sentences import excluded_note, joined
from .table import Cell, Column, Field, Row, Table

_METRICS = {"precision": "precision", "recall": "recall", "f1": "f1-score"}  # as classification_report names them
_COLUMNS = [
    Column(key, key.capitalize(), is_sortable=True) for key in ("class", "precision", "recall", "f1", "support")
]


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
    for id in _METRICS:
        number = _measured(evaluation, format, id, place)
        why_undefined = "never predicted" if id == "precision" else "never actual"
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
    rows = [Row("Accuracy", {"class": "accuracy", "f1": accuracy, "support": support}, is_drawn=False)]
    kinds = ["macro", "weighted"]
    if evaluation.excluded_names:  # as in classification_report, the micro average then takes accuracy's place
        rows, kinds = [], ["micro", *kinds]
        support = count_number(float(evaluation.measures.tally.pooled.actual))
    for how in kinds:
        averages = {id: _measured(evaluation, format, f"{how}_{id}") for id in _METRICS}
        rows.append(Row(f"{how.capitalize()} average", {"class": f"{how} avg", **averages, "support": support}))
    return rows


def _note(evaluation: Evaluation) -> str:
    sentences = []
    if interval := evaluation.interval("accuracy"):
        level = level_text(evaluation.options)
        also = " and micro averages" if evaluation.excluded_names else ""
        sentences.append(f"{level} intervals: {interval.method} for classes{also}, bootstrap for averages.")
    for id in _METRICS:
        if remark := evaluation.measures.remark(f"macro_{id}"):
            sentences.append(f"{id.capitalize()}: {remark.lower()}")
    return joined(*sentences, excluded_note(evaluation))


def class_table(evaluation: Evaluation, view: ViewOptions, places: Sequence[int] | None = None) -> Table:
    """Every class, unless `places` names some."""
    format = NumberFormat(view, evaluation.options)
    if places is None:
        places = sorted_places(evaluation, view.sort)
    fields = [Field("class", "class"), *(Field(id, name) for id, name in _METRICS.items()), Field("support", "support")]
    if evaluation.has_intervals:
        for id, name in _METRICS.items():
            fields += [Field(id, f"{name} low", "low"), Field(id, f"{name} high", "high")]
    rows = [_class_row(evaluation, format, place) for place in places]
    return Table("Per class", _COLUMNS, fields, rows, _footer(evaluation, format), _note(evaluation), has_labels=True)
