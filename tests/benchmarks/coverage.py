"""How often the 95% bootstrap intervals hold the true value, on samples from invented populations."""

import numpy as np

from confusion_explorer.model.design import Design
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.measures import Measures
from confusion_explorer.stats.uncertainty.intervals import Intervals

POPULATIONS = {
    "2 classes, 90% correct": np.array([[45, 5], [5, 45]]),
    "2 classes, 99% correct": np.array([[99, 1], [1, 99]]),
    "2 classes, one rare (10%)": np.array([[84, 6], [3, 7]]),
    "3 classes, 75% correct": np.array([[4, 1, 0], [0, 6, 2], [1, 1, 5]]),
    "10 classes, 80% correct": np.eye(10) * 35 + 1,
}
IDS = ["mcc", "kappa", "macro_f1", "balanced_accuracy", "informedness", "mutual_information"]


def measures_of(counts):
    return Measures(Matrix.from_dense(list(map(str, range(len(counts)))), counts), Design(), MeasureOptions())


def coverage(population, n, ids, repeats):
    truth, random = measures_of(population), np.random.default_rng(n)
    held = {id: [] for id in ids}
    for counts in random.multinomial(n, (population / population.sum()).ravel(), repeats):
        sample = Intervals(measures_of(counts.reshape(population.shape)))
        for id in ids:
            if interval := sample.of(id, 1):
                held[id].append(interval.low <= truth.value(id, 1) <= interval.high)
    return [np.mean(hits) if 4 * len(hits) > repeats else np.nan for hits in held.values()]


if __name__ == "__main__":
    print("| Population | n |", *(f"`{id}` |" for id in IDS))
    print("|---|" + "--:|" * (len(IDS) + 1))
    for name, population in POPULATIONS.items():
        for n in (10, 30, 300) if len(population) < 10 else (30, 300):
            print(
                f"| {name} | {n} |",
                *(f"{share:.0%} |".replace("nan%", "withheld") for share in coverage(population, n, IDS, 400)),
                flush=True,
            )
