"""The keywords of `explore` that refer to typed labels, or to its arguments."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from confusion_explorer.base.problems import Refusal, quote, quote_all
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import ModelColumns, Schema
from confusion_explorer.model.settings import SPECS
from confusion_explorer.model.table import Table

from .label_names import LabelNames
from .vectors import as_scalar, library_of


def _is_one_value(value: Any) -> bool:
    return isinstance(value, str | bytes) or not isinstance(as_scalar(value), Iterable)


def with_labels_named(setting: str, value: Any, names: LabelNames) -> Any:
    """A keyword's value as a setting takes it: a mapping as its items, and each label by its name."""
    spec = SPECS[setting]
    if isinstance(value, Mapping) or (library_of(value) == "pandas" and setting == "stratum_size"):
        value = [(*key, last) if isinstance(key, tuple) else (key, last) for key, last in value.items()]
    if value is None or not spec.class_slots:
        return value
    if _is_one_value(value):
        return names.of(value)
    slots = (0, 1) if setting == "rename" else spec.class_slots  # a new name may be another class's label

    def named(item: Any) -> Any:
        if _is_one_value(item):
            return names.of(item)
        return tuple(names.of(word) if slot in slots else word for slot, word in enumerate(item))

    return list(map(named, value))


def _model_for(reference: str, table: Table, schema: Schema) -> ModelColumns | None:
    """The model with this name, or else with this column."""
    for model in schema.models:
        if model.name == reference:
            return model
    column = table.find(reference)
    owners = (
        model for model in schema.models if column in (model.predicted, model.score, *model.class_scores.values())
    )
    return next(owners, None)


def _without(schema: Schema, options: ReadOptions) -> Schema:
    """Leave out what is set to "none"."""
    models = list(schema.models)
    if options.predicted == "none":
        models = [replace(model, predicted=None) for model in models]
    if options.score == "none":
        models = [ModelColumns(model.name, model.predicted) for model in models]
    models = [model for model in models if model.predicted or model.score or model.class_scores]
    if not models:
        raise Refusal("missing-column", "With predicted or score set to none, there is nothing to evaluate.")
    return replace(schema, models=tuple(models))


def _with_chosen_weights(table: Table, schema: Schema, options: ReadOptions) -> Schema:
    """As in a file, a count of "none" counts each row once."""
    count, weight = (None, None) if options.count == "none" else (schema.count, schema.weight)
    if options.count not in ("", "none"):
        count = table.find(options.count)
        weight = None if weight is count else weight
    if options.weight:
        weight = None if options.weight == "none" else table.find(options.weight)
        count = None if count is weight else count
    return replace(schema, count=count, weight=weight)


def with_chosen_columns(table: Table, schema: Schema, options: ReadOptions) -> Schema:
    """Apply the keywords that choose columns. The model that they pick goes first."""
    if options.role:
        raise Refusal("invalid-setting", "Here the arguments give the roles. Pass y_pred or scores as a dictionary.")
    schema = _with_chosen_weights(table, _without(schema, options), options)
    names = [model.name for model in schema.models]
    if options.model and options.model not in names:
        there_are = f"There are {quote_all(names)}." if any(names) else "Give models as a dictionary."
        raise Refusal("unknown-model", f"There is no model {quote(options.model)}. {there_are}")
    predicted, score = ("" if each == "none" else each for each in (options.predicted, options.score))
    picked = [_model_for(reference, table, schema) for reference in (options.model, predicted, score) if reference]
    first = next(filter(None, picked), schema.models[0])
    rivals = [model for model in schema.models if model is not first]
    if predicted:
        owner = _model_for(predicted, table, schema)
        first = replace(first, predicted=owner.predicted if owner else table.find(predicted))
    if score:
        owner = _model_for(score, table, schema)
        if not owner or not (owner.score or owner.class_scores):
            raise Refusal("not-scores", f"{quote(score)} has no scores.")
        first = replace(owner, name=first.name, predicted=first.predicted)
    truth = table.find(options.actual) if options.actual else schema.truth
    return replace(
        schema, truth=truth, models=(first, *rivals), first_given=schema.models[0] if options.model else None
    )
