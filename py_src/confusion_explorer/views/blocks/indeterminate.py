"""The table of indeterminate results."""

from confusion_explorer.analysis.indeterminate import IndeterminateResults, Share
from confusion_explorer.base.formatting import count_text
from confusion_explorer.base.problems import quote, quote_all
from confusion_explorer.model.options import MeasureOptions, ViewOptions

from .numbers import Number, NumberFormat, count_number
from .sentences import joined
from .table import Cell, Column, Field, Row, Table

_SCENARIOS = {"left_out": "left out", "counted_wrong": "counted wrong", "counted_positive": "counted as positive"}


def _shares(results: IndeterminateResults) -> dict[str, Share]:
    shares = {
        "Indeterminate, of all cases": results.rates["all"],
        f"Indeterminate, of actual {quote(results.positive)}": results.rates["positive"],
        f"Indeterminate, of actual {quote(results.negative)}": results.rates["negative"],
    }
    for metric in ("sensitivity", "specificity"):
        for id, how in _SCENARIOS.items():
            shares[f"{metric.capitalize()}, with them {how}"] = results.scenarios[id][metric]
    return shares


def _row(heading: str, share: Share, format: NumberFormat) -> Row:
    cells: dict[str, Cell] = {"measure": heading, "value": format.number(share.value, share.interval)}
    if share.counts:
        successes, trials = share.counts
        fraction = Number(share.value, f"{count_text(successes)}/{count_text(trials)}")
        cells |= {"fraction": fraction, "n": count_number(successes), "N": count_number(trials)}
    return Row(heading, cells)


def indeterminate_table(results: IndeterminateResults, view: ViewOptions, options: MeasureOptions) -> Table:
    format, shares = NumberFormat(view, options), _shares(results)
    columns = [Column("measure", "Measure"), Column("value", "Value", names_method=True)]
    fields = [Field("measure", "measure"), Field("value", "value")]
    fields += [Field("value", f"{format.level} low", "low"), Field("value", f"{format.level} high", "high")]
    fields.append(Field("value", "method", "method"))
    if results.rates["all"].counts:
        columns.insert(1, Column("fraction", "n/N"))
        fields[1:1] = [Field("n", "n"), Field("N", "N")]
    in_matrix = "leaves them out" if results.found.are_left_out else "counts them wrong"
    note = joined(
        f"Indeterminate: {quote_all(results.found.labels)}. The matrix {in_matrix}.",
        f"Sensitivity is for {quote(results.positive)}.",
        *dict.fromkeys(share.why_no_interval for share in shares.values()),
    )
    rows = [_row(heading, share, format) for heading, share in shares.items()]
    return Table("Indeterminate results", columns, fields, rows, note=note)
