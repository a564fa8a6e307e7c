"""From a table and its columns' roles to coded cases."""

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy, counted, quote, quote_all
from confusion_explorer.model.settings import Settings
from confusion_explorer.model.table import Coded, Column, Table
from confusion_explorer.reading.roles.proposal import Roles, assign_roles

from .counts import check_total, parse_counts
from .label_checks import check_labels, check_not_regression
from .label_notices import label_notices
from .labels import MISSING, code_classes, find_class, natural_key
from .result import Reading, checked_numbers


def _coded(table: Table, column: Column) -> Coded:
    if column.coded is None:
        raise Refusal("too-large", limits.CLASSES.message)
    check_labels(table, column, column.coded)
    return column.coded


def _weights(table: Table, column: Column) -> Array:
    if coded := column.coded:
        return parse_counts(coded.values, lambda code: table.place_of(int(np.argmax(coded.codes == code))))[coded.codes]
    if len(bad := np.flatnonzero(~(column.numbers >= 0))):
        parse_counts(column.cells(bad[:1]), lambda _: table.place_of(int(bad[0])))
    return column.numbers


def _likeliest(table: Table, columns: list[Column]) -> Array:
    """Each row's highest-scoring column, or MISSING where a score is missing."""
    best, top = np.zeros(len(table), np.intp), np.full(len(table), -np.inf)
    for at, column in enumerate(columns):
        numbers = checked_numbers(table, column, "not-scores")
        best[numbers > top] = at
        top = np.maximum(top, numbers)
    return np.where(np.isnan(top), MISSING, best)


def _one_model(reading: Reading, column: Column, settings: Settings) -> Array | None:
    """The rows of the model on show. Pooled, stacked models would give numbers that describe none of them."""
    assert column.coded
    values, codes = column.coded.values, column.coded.codes
    first_rows = [int(np.argmax(codes == code)) for code in range(len(values))]
    models = list(dict.fromkeys(values[code] or "(empty)" for code in np.argsort(first_rows).tolist()))
    if settings.pool or len(models) < 2:
        return None
    if settings.model and settings.model not in models:
        raise Refusal("unknown-model", f"There is no model {quote(settings.model)}. There are {quote_all(models)}.")
    reading.models, reading.model = models, settings.model or models[0]
    remedies = [Remedy(f"Show {quote(name)}", {"model": name}) for name in models[:4] if name != reading.model]
    message = f"{quote(column.name)} names {len(models)} models, which are kept apart. This is {quote(reading.model)}."
    reading.notices.append(Notice("several-models", message, [*remedies, Remedy("Pool them", {"pool": True})]))
    return np.array([(value or "(empty)") == reading.model for value in values])[codes]


def _missing_notice(reading: Reading, table: Table, left_out: Array, kept: Array) -> Notice:
    def weight(rows: Array) -> float:
        return float(rows.sum() if reading.weights is None else reading.weights[rows].sum())

    message = f"Left out for a missing value: {counted(int(left_out.sum()), 'row')}, first at "
    message += table.place_of(int(np.argmax(left_out))).lower() + "."
    unanswered = weight(left_out & (reading.actual != MISSING))
    if unanswered and reading.predicted is not None:
        accuracy = weight(kept & (reading.actual == reading.predicted)) / (weight(kept) + unanswered)
        message += f" With the {unanswered:,.10g} unanswered counted as wrong, accuracy is {accuracy:.4g}."
    return Notice("missing-values", message)


def _keep(reading: Reading, kept: Array, scored: list[int]) -> Array:
    """Drop the other rows, and the classes that only they had. Returns each old class's new code."""
    reading.kept = np.flatnonzero(kept)
    sides = [side[reading.kept] for side in (reading.actual, reading.predicted) if side is not None]
    used = np.zeros(len(reading.labels), bool)
    for side in (*sides, np.array(scored, np.intp)):
        used[side] = True
    new_code: Array = np.cumsum(used) - 1
    reading.labels = [label for label, is_used in zip(reading.labels, used, strict=True) if is_used]
    reading.actual = new_code[sides[0]]
    reading.predicted = None if reading.predicted is None else new_code[sides[1]]
    reading.weights = None if reading.weights is None else reading.weights[reading.kept]
    return new_code


def _attach_scores(reading: Reading, roles: Roles, settings: Settings) -> None:
    scored = reading.class_named_by(roles.score) if roles.score else None
    reading.choose_positive(settings, next(iter(reading.class_columns), scored))
    if scored is None:
        scored = reading.presumed_positive() if roles.score and not settings.positive else reading.positive
    reading.score_column, reading.score_for = roles.score, scored
    if len(reading.labels) == 2 and reading.class_columns:
        reading.score_column, reading.score_for = reading.class_columns[reading.positive], reading.positive
    elif settings.score_for and roles.score:
        reading.score_for = find_class(reading.labels, settings.score_for)


def _summary(reading: Reading, roles: Roles) -> str:
    parts = {"actual": roles.actual, "predicted": roles.predicted, "score": roles.score, "count": roles.count}
    told = [f"{role} = {column.name}" for role, column in parts.items() if column]
    if roles.per_class:
        told.append("a score column per class" if roles.predicted else "predicted = the class with the top score")
    if reading.model:
        told.append(f"model = {reading.model}")
    return f"{counted(len(reading.actual), 'row')}; {', '.join(told)}"


def read_rows(table: Table, settings: Settings) -> Reading:
    roles = assign_roles(table, settings)
    check_not_regression(roles)
    actual = _coded(table, roles.actual)
    given = _coded(table, roles.predicted) if roles.predicted else Coded([], np.zeros(0, np.intp))
    scored = sorted(roles.per_class, key=natural_key)  # as in scikit-learn, the first class wins a tie
    classes = code_classes(actual.values, [*given.values, *scored], settings)
    class_of = dict(zip(scored, classes.of_predicted[len(given.values) :].tolist(), strict=True))

    reading = Reading(classes.labels, classes.of_actual[actual.codes], None, None, "", table=table, roles=roles)
    reading.notices, reading.former = [*table.notices, *roles.notices], classes.former
    reading.weights = _weights(table, roles.count) if roles.count else None
    incomplete = reading.actual == MISSING
    if roles.predicted:
        reading.predicted = classes.of_predicted[given.codes]
    elif scored:
        likeliest = _likeliest(table, [roles.per_class[label] for label in scored])
        reading.predicted = np.array([*class_of.values(), MISSING])[likeliest]
    else:
        assert roles.score
        incomplete |= np.isnan(checked_numbers(table, roles.score, "not-scores"))
    if reading.predicted is not None:
        incomplete |= reading.predicted == MISSING

    in_model = _one_model(reading, roles.model, settings) if roles.model else None
    kept = ~incomplete if in_model is None else in_model & ~incomplete
    if not kept.any():
        raise Refusal("empty", "No row has both an actual and a predicted value. Check the chosen columns.")
    if (left_out := incomplete if in_model is None else incomplete & in_model).any():
        reading.notices.append(_missing_notice(reading, table, left_out, kept))
    scored_codes = [code for code in class_of.values() if code != MISSING]
    new_code = np.arange(len(reading.labels)) if kept.all() else _keep(reading, kept, scored_codes)
    if len(set(scored_codes)) == len(scored) == len(reading.labels):
        reading.class_columns = {int(new_code[class_of[label]]): column for label, column in roles.per_class.items()}
    if reading.weights is not None:
        check_total(reading.weights)

    if reading.predicted is None:
        _complete_two_classes(reading, roles)
    else:
        reading.notices += label_notices(reading.matrix, settings)
    _attach_scores(reading, roles, settings)
    reading.summary = _summary(reading, roles)
    return reading


def _complete_two_classes(reading: Reading, roles: Roles) -> None:
    """A lone score decides between two classes, so there must be two."""
    assert roles.score
    for pair in (["0", "1"], ["False", "True"]):
        if len(reading.labels) == 1 and reading.labels[0] in pair:
            reading.actual, reading.labels = reading.actual + pair.index(reading.labels[0]), pair
    if len(reading.labels) != 2:
        raise Refusal(
            "not-classes",
            f"{quote(roles.score.name)} holds scores, which can decide between two classes, but "
            f"{quote(roles.actual.name)} has {len(reading.labels):,}: {quote_all(reading.labels)}. "
            "Give predicted classes, or a score column per class.",
        )
