"""Models whose rows are stacked in one table. Pooled, they would give numbers that describe none of them."""

from collections.abc import Collection

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote, quote_all
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.table import Column


def rows_by_model(column: Column) -> dict[str, Array]:
    """Which rows are each model's, in the natural order of the models' names."""
    assert column.coded
    names = [value or "(empty)" for value in column.coded.values]
    rows = {name: np.array([each == name for each in names])[column.coded.codes] for name in set(names)}
    return dict(sorted(rows.items(), key=lambda item: natural_key(item[0])))


def shown_model(models: Collection[str], wanted: str) -> str:
    if wanted and wanted not in models:
        message = f"There is no model {quote(wanted)}. There are {quote_all(models)}."
        raise Refusal("unknown-model", message, [Remedy("Choose for me", {"model": ""})])
    return wanted or next(iter(models))


def stacking_notice(column: Column, models: list[str], shown: str) -> Notice:
    remedies = [Remedy(f"Show {quote(name)}", {"model": name}) for name in models[:4] if name != shown]
    message = f"{quote(column.name)} names {len(models)} models, which are kept apart. This is {quote(shown)}."
    return Notice("several-models", message, [*remedies, Remedy("Pool them", {"pool": True})])
