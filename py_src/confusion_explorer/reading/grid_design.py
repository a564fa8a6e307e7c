"""The design of a ready-made matrix: its counts, and the strata that are its predicted or its actual classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.design import Design
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.sampling import Strata

from .class_coding import LabelColumn
from .strata import StratumLabels, stratified


@dataclass(frozen=True, eq=False)
class Axis:
    column: LabelColumn
    places: Array  # of each filled cell
    sizes: Mapping[str, float] = field(default_factory=dict)  # by label, where they came with the matrix


def _check_no_column_is_named(options: ReadOptions) -> None:
    for kind in ("weight", "cluster"):
        if getattr(options, kind) not in ("", "none"):
            raise Refusal("missing-column", f"A ready-made matrix has no {kind} column. Give a row per case.")
    if options.stratum not in ("", "none", "actual", "predicted"):
        raise Refusal("missing-column", "The strata of a ready-made matrix can only be predicted or actual.")


def _about_pasted_sizes(axes: Mapping[str, Axis], side: str, options: ReadOptions) -> list[Notice]:
    if options.stratum == "actual" and axes["predicted"].sizes:
        message = "The sizes beside the predicted classes were left out, since the actual classes are the strata."
        return [Notice("sizes-ignored", message, [Remedy("Use them", {"stratum": "", "stratum_size": ""})])]
    if options.stratum:
        return []
    if axes[side].sizes:
        message = "The sizes beside the predicted classes were taken as those of the strata, so cells are estimates."
        return [Notice("sizes-assumed", message, [Remedy("Leave them out", {"stratum": "none"})])]
    if axes["actual"].sizes:
        message = "The sizes beside the actual classes were left out, since strata are usually the predicted ones."
        return [Notice("sizes-ignored", message, [Remedy("The actual classes are the strata", {"stratum": "actual"})])]
    return []


def grid_design(
    design: Design, axes: Mapping[str, Axis], classes: Classes, options: ReadOptions
) -> tuple[Design, Strata, list[Notice]]:
    """`axes` has "actual" and "predicted"."""
    _check_no_column_is_named(options)
    source = "" if options.stratum == "none" else options.stratum
    side = source or "predicted"
    axis, notices = axes[side], _about_pasted_sizes(axes, side, options)
    pasted = () if options.stratum == "none" else axis.sizes.items()
    sizes = [*pasted, *options.stratum_size]
    if not (source or sizes):
        return design, Strata(), notices
    identities = list(dict.fromkeys(axis.column.labels))
    codes = np.array(list(map(identities.index, axis.column.labels)))[axis.places]
    labels = StratumLabels(source, identities, codes, classes)
    design, strata = stratified(design, labels, sizes, np.ones(len(codes), bool))
    return design, strata, [] if strata.problem else notices
