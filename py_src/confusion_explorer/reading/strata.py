"""Strata and their sizes, which turn a stratified sample into estimates for the whole population."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from confusion_explorer.base.arrays import Array, count_by
from confusion_explorer.base.problems import quote_all
from confusion_explorer.model.classes import MISSING, Classes
from confusion_explorer.model.design import Design
from confusion_explorer.model.sampling import Strata, Stratum

Sizes = Sequence[tuple[str, float]]


@dataclass(frozen=True, eq=False)
class StratumLabels:
    source: str
    identities: Sequence[str]
    codes: Array  # each row's place among the identities, or MISSING
    classes: Classes | None = None  # where the strata are classes, which may have been renamed or merged

    def names(self) -> list[str]:
        """Merged classes were still sampled apart, so each goes by its own label."""
        classes = self.classes
        if not classes:
            return list(self.identities)
        renamed = {own[0]: name for name, own in zip(classes.names, classes.members, strict=True) if len(own) == 1}
        return [renamed.get(identity, identity) for identity in self.identities]


def _problem(strata: Sequence[Stratum], unknown: Sequence[str]) -> str:
    if unknown:
        names = quote_all((each.name for each in strata), 10)
        return f"A size is given for {quote_all(unknown)}, but the strata are {names}."
    if lacking := [each.name for each in strata if each.cases and each.size is None]:
        return f"A stratum size is still needed for {quote_all(lacking, 10)}."
    if unsampled := [each.name for each in strata if each.size and not each.cases]:
        return f"No case is in the stratum {quote_all(unsampled)}, so nothing can be estimated for its size."
    if empty := [each.name for each in strata if each.cases and each.size == 0]:
        return f"The stratum {quote_all(empty)} has cases, so its size cannot be 0."
    return ""


def stratified(design: Design, labels: StratumLabels, sizes: Sizes, is_counted: Array) -> tuple[Design, Strata]:
    """Sizes that cannot be used leave the weights as they were. `is_counted` marks the rows of the model on show."""
    number, names = len(labels.identities), labels.names()
    has_stratum, codes = labels.codes != MISSING, np.maximum(labels.codes, 0).astype(np.intp)
    every_row = np.arange(len(codes))
    is_observed = is_counted & has_stratum & (design.weights_of(every_row) > 0)
    observed = count_by(codes, number, design.counts_of(every_row) * is_observed)

    lookup = Classes(tuple(names), tuple((identity,) for identity in labels.identities))
    size_of = {lookup.code_of(name): size for name, size in sizes}
    each = [
        Stratum(identity, names[code], float(observed[code]), size_of.get(code))
        for code, identity in enumerate(labels.identities)
    ]
    problem = _problem(each, [name for name, _ in sizes if lookup.code_of(name) is None]) if sizes else ""
    strata = Strata(labels.source, [stratum for stratum in each if stratum.cases or stratum.size], problem)
    design = replace(design, strata_are_predictions=labels.source in ("", "predicted") and not problem)
    if problem or not sizes:
        return replace(design, strata=codes) if labels.source else design, strata
    own_weights = 1.0 if design.sampling_weights is None else design.sampling_weights
    design = replace(design, strata=codes, sampling_weights=np.where(has_stratum, own_weights, 0.0))
    return design.scaled_to(np.array([stratum.size or 0.0 for stratum in each])), strata
