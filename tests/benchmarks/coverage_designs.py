"""How often the 95% intervals hold the true value under each sampling design, on invented populations."""

import sys
from dataclasses import replace
from functools import partial

import numpy as np
from tests.benchmarks.coverage import RESAMPLES, Scenario, print_table
from tests.helpers import sampled_evaluation

from confusion_explorer.analysis.areas import areas_of
from confusion_explorer.model.design import Design
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.uncertainty.intervals import is_bootstrapped

IDS = [
    "accuracy",
    "recall",
    "precision",
    "lr_positive",
    "mcc",
    "balanced_accuracy",
    "macro_precision",
    "macro_f1",
    "area",
]
MAP = np.array([[66, 0, 5, 4], [0, 55, 8, 12], [1, 0, 153, 11], [2, 1, 9, 313]])  # Olofsson and others, 2014
MAP_SIZES = np.array([18_000, 13_500, 288_000, 580_500])


def answers(random, actual, accuracy, classes):
    wrong = (actual + random.integers(1, classes, len(actual))) % classes
    return np.where(random.random(len(actual)) < accuracy, actual, wrong)


def long_tail(classes):
    shares = 1 / np.arange(1, classes + 1)
    return shares / shares.sum()


def weighted(random, scale, *, classes, cases, spread):
    """Heavier cases are harder."""
    size = random.normal(size=cases * scale)
    actual = random.choice(classes, len(size), p=long_tail(classes))
    predicted = answers(random, actual, 1 / (1 + np.exp(0.5 * size - 2)), classes)
    return actual, predicted, Design(sampling_weights=np.exp(spread * size))


def negatives_thinned(random, scale, *, cases):
    actual = random.integers(0, 2, cases * scale)
    predicted = answers(random, actual, np.where(actual == 1, 0.8, 0.98), 2)
    return actual, predicted, Design(sampling_weights=np.where(actual == 1, 1.0, 50))


def clustered(random, scale, *, classes, clusters, mean_size, likeness, one_class_each=False):
    """`likeness` is the correlation between the errors of one cluster."""
    cluster = np.repeat(np.arange(clusters * scale), random.geometric(1 / mean_size, clusters * scale))
    strength = 1 / likeness - 1
    accuracy = random.beta(0.88 * strength, 0.12 * strength, clusters * scale)[cluster]
    actual = random.choice(classes, len(cluster), p=long_tail(classes))
    actual = actual[np.searchsorted(cluster, cluster)] if one_class_each else actual
    return actual, answers(random, actual, accuracy, classes), Design(clusters=cluster)


def stratified(random, scale, *, shares, sizes, cases):
    """The strata are the predicted classes, and `shares` has a row for each."""
    cases = np.broadcast_to(cases, len(sizes)) * scale
    counts = np.array([random.multinomial(n, row / row.sum()) for n, row in zip(cases, shares, strict=True)])
    predicted, actual = np.nonzero(counts)
    weights = (sizes / cases)[predicted]
    design = Design(counts[predicted, actual].astype(float), weights, strata=predicted, has_stratum_sizes=True)
    return actual, predicted, replace(design, strata_are_predictions=True)


def in_small_strata(random, scale, *, cases, each):
    actual = random.integers(0, 2, cases * scale)
    return actual, answers(random, actual, 0.8, 2), Design(strata=np.arange(len(actual)) // each)


DESIGNS = {
    "Weights, 2 classes, 40 cases": partial(weighted, classes=2, cases=40, spread=0.5),
    "Very uneven weights, 3 classes, 300 cases": partial(weighted, classes=3, cases=300, spread=1.2),
    "Weights, 100 classes, 3,000 cases": partial(weighted, classes=100, cases=3000, spread=0.7),
    "Weights, 1,000 classes, 10,000 cases": partial(weighted, classes=1000, cases=10_000, spread=0.5),
    "One negative in 50 kept, 200 cases": partial(negatives_thinned, cases=200),
    "10 clusters of about 20, 2 classes": partial(clustered, classes=2, clusters=10, mean_size=20, likeness=0.2),
    "40 clusters of about 5, each of one class": partial(
        clustered, classes=2, clusters=40, mean_size=5, likeness=0.7, one_class_each=True
    ),
    "50 clusters of about 30, 10 classes": partial(clustered, classes=10, clusters=50, mean_size=30, likeness=0.3),
    "300 clusters of about 10, 100 classes": partial(clustered, classes=100, clusters=300, mean_size=10, likeness=0.1),
    "120 strata of 1 case": partial(in_small_strata, cases=120, each=1),
    "40 strata of 3 cases": partial(in_small_strata, cases=120, each=3),
    "The published map, 640 cases": partial(stratified, shares=MAP, sizes=MAP_SIZES, cases=MAP.sum(1)),
    "The same map, 10 cases a stratum": partial(stratified, shares=MAP, sizes=MAP_SIZES, cases=10),
    "20 long-tailed strata, 50 cases each": partial(
        stratified, shares=np.eye(20) * 6 + long_tail(20), sizes=1e6 * long_tail(20), cases=50
    ),
}


class WithAreas:
    """An evaluation's intervals, and a class's area as if it were a metric. The second class stands for the classes."""

    def __init__(self, evaluation):
        self.evaluation = evaluation

    def of(self, id, _):
        if id != "area":
            if is_bootstrapped(CATALOGUE[id]):
                bootstrap = self.evaluation.intervals.bootstrap(None)
                bootstrap.left = min(bootstrap.left, RESAMPLES)
            return self.evaluation.interval(id)
        areas = areas_of(self.evaluation)
        return areas[1].interval if areas else None

    def why_none(self, id, _):
        return "" if id == "area" else self.evaluation.intervals.why_none(id, 1)


def scenario(name):
    draw = DESIGNS[name]
    population = sampled_evaluation(*draw(np.random.default_rng(1), 500))
    return Scenario(
        name,
        lambda id: population.matrix.row_totals[1] if id == "area" else population.value(id),
        lambda random: WithAreas(sampled_evaluation(*draw(random, 1), classes=population.matrix.size)),
    )


if __name__ == "__main__":
    words = sys.argv[1:] or [""]
    sys.exit(0 if print_table((scenario(name) for name in DESIGNS if any(word in name for word in words)), IDS) else 1)
