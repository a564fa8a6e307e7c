"""Every metric of a confusion matrix. The page, the exports, the glossary and the tests all read this."""

from collections.abc import Iterable

from .agreement import AGREEMENT
from .association import ASSOCIATION
from .averages import averages_of
from .class_rates import RATES
from .class_scores import SCORES
from .metric import Metric
from .overall import OVERALL
from .ratios import RATIOS
from .significance import TESTS

DECLARED = [*OVERALL, *RATES, *SCORES, *RATIOS, *AGREEMENT, *ASSOCIATION, *TESTS]
CATALOGUE: dict[str, Metric] = {
    metric.id: metric
    for declared in DECLARED
    for metric in (declared, *(averages_of(declared) if declared.averaged else ()))
}


def with_averages(metrics: Iterable[Metric]) -> list[str]:
    """The ids of these metrics and of their averages."""
    ids = {metric.id for metric in metrics}
    return [id for id, each in CATALOGUE.items() if (each.average_of[1].id if each.average_of else id) in ids]
