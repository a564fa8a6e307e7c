"""How often the 95% intervals hold the population's value, on samples from invented populations.

Words on the command line keep only the rows whose names contain one of them.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from confusion_explorer.model.design import Design
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.measures import Measures
from confusion_explorer.stats.uncertainty.intervals import Intervals, IntervalSource

IDS = [
    "accuracy",
    "recall",
    "balanced_accuracy",
    "macro_f1",
    "macro_precision",
    "weighted_f1",
    "mcc",
    "kappa",
    "mutual_information",
]
PROMISED = 0.9
RESAMPLES = 400  # the product draws up to 2,000, which would take several times as long


class Scenario(NamedTuple):
    name: str
    truth: Callable[[str], float]  # a metric's value in the population, for the first class if it is a class's
    draw: Callable[[np.random.Generator], IntervalSource]
    samples: int = 200


class Coverage(NamedTuple):
    samples: int
    shown: int
    held: int
    withheld: int

    @property
    def is_short(self):
        """Whether it is under the promise by more than luck explains, in a table of some hundred cells."""
        return self.held < PROMISED * self.shown - 3 * math.sqrt(PROMISED * (1 - PROMISED) * self.shown)

    def __str__(self):
        if self.shown < 0.1 * self.samples:
            return "withheld" if self.withheld else "—"
        withheld = f" ({self.withheld / self.samples:.0%})" if self.withheld >= 0.01 * self.samples else ""
        return f"{self.held / self.shown:.0%}{withheld}"


def measures_of(counts):
    return Measures(Matrix.from_dense(list(map(str, range(len(counts)))), counts), Design(), MeasureOptions())


def population_of(classes, tail=0, recall=(0.75, 0.75)):
    """Class sizes fall as rank to the power of `tail`, and recall runs from the commonest class's to the rarest's.

    Half of a class's errors go to the next class, and the rest to the others by their size.
    """
    shares = 1 / np.arange(1, classes + 1) ** tail
    others = shares * (1 - np.eye(classes))
    errors = (others / others.sum(1, keepdims=True) + np.roll(np.eye(classes), 1, 1)) / 2
    recalls = np.linspace(*recall, classes)[:, None]
    return shares[:, None] / shares.sum() * (recalls * np.eye(classes) + (1 - recalls) * errors)


def independent(name, population, n, *, is_fixed=False):
    """`is_fixed` takes the same number of cases from each class. A class that a sample never names is not in it."""
    population = population / np.sum(population)
    truth = measures_of(population * 1e12)

    def draw(random):
        if is_fixed:
            counts = random.multinomial(n // len(population), population / population.sum(1, keepdims=True))
        else:
            counts = random.multinomial(n, population.ravel()).reshape(population.shape)
        named = counts.any(0) | counts.any(1)
        named[0] = True
        intervals = Intervals(measures_of(counts[np.ix_(named, named)]))
        bootstrap = intervals.bootstrap(None)
        bootstrap.left = min(bootstrap.left, RESAMPLES if len(population) < 100 else RESAMPLES // 2)
        return intervals

    return Scenario(f"{name}, {n:,} cases", lambda id: truth.value(id, 0), draw, 200 if len(population) < 1000 else 60)


def grid():
    for n in (10, 30, 1000):
        yield independent("2 even classes", population_of(2, recall=(0.9, 0.9)), n)
    for n in (30, 300):
        yield independent("2 classes, one rare", np.array([[7, 3], [6, 84]]), n)
    for classes, sizes in {3: (3, 20), 10: (3, 10, 30, 500), 100: (1.5, 5, 20), 1000: (5, 50)}.items():
        for size in sizes:
            yield independent(f"{classes:,} even classes", population_of(classes), int(classes * size))
    one_rare = population_of(5, recall=(0.95, 0.5)) * np.array([[30], [30], [30], [30], [1]])
    yield independent("5 classes, one rare", one_rare, 500)
    for classes, sizes in {10: (5, 50), 50: (2, 10, 100), 1000: (10,)}.items():
        for size in sizes:
            population = population_of(classes, tail=1.2, recall=(0.9, 0.4))
            yield independent(f"{classes:,} long-tailed classes", population, classes * size)
    for classes, size in ((20, 1), (100, 5), (1000, 1)):
        yield independent(f"{classes:,} classes of {size} each", population_of(classes), classes * size, is_fixed=True)


def coverage(scenario, ids, samples):
    random, truths = np.random.default_rng(0), {id: scenario.truth(id) for id in ids}
    counts = {id: np.zeros(3, int) for id in ids}
    for _ in range(samples):
        intervals = scenario.draw(random)
        for id, truth in truths.items():
            if interval := intervals.of(id, 0):
                counts[id] += 1, interval.low - 1e-12 <= truth <= interval.high + 1e-12, 0
            elif intervals.why_none(id, 0):
                counts[id] += 0, 0, 1
    return {id: Coverage(samples, *counts[id].tolist()) for id in ids}


def print_table(scenarios, ids=IDS):
    """Returns whether every cell keeps the promise. In brackets is the share of samples with the interval withheld."""
    print("| Population |", *(f"`{id}` |" for id in ids))
    print("|---|" + "--:|" * len(ids))
    holds = True
    for scenario in scenarios:
        cells = coverage(scenario, ids, scenario.samples).values()
        print(
            f"| {scenario.name} |", *(f"**{cell}** |" if cell.is_short else f"{cell} |" for cell in cells), flush=True
        )
        holds = holds and not any(cell.is_short for cell in cells)
    return holds


if __name__ == "__main__":
    words = sys.argv[1:] or [""]
    sys.exit(0 if print_table(each for each in grid() if any(word in each.name for word in words)) else 1)
