"""Every metric of a confusion matrix. The page, the exports, the glossary and the tests all read this."""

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
