"""How often the 95% interval of a difference between two models holds the true one, in invented populations."""

import sys
from dataclasses import dataclass

import numpy as np
from tests.comparisons import comparison_of

IDS = ["accuracy", "balanced_accuracy", "precision", "recall", "f1", "macro_f1", "mcc", "roc_auc"]


@dataclass(frozen=True)
class Population:
    n: int
    skills: tuple[float, float] = (2.5, 1.5)  # how far apart each model's scores put the classes
    classes: int = 2
    prevalence: float = 0.5
    cluster_size: int = 1
    design: str = ""
    is_paired: bool = True
    tail: float = 0  # the power of its rank by which a class is rarer

    def sample(self, random, n):
        cluster = np.arange(n) // self.cluster_size
        is_rare = random.random(n) < 0.5  # the hard cases, which a weighted sample takes five times as often
        shares = np.arange(1.0, self.classes + 1) ** -self.tail
        truth = (
            random.choice(self.classes, n, p=shares / shares.sum())
            if self.classes > 2
            else 1 * (random.random(n) < self.prevalence)
        )
        shared, models = random.normal(size=n), []
        for skill in self.skills:
            luck = random.normal(size=n)[cluster]
            margin = skill / 2 + 0.6 * shared + 0.6 * luck + 0.5 * random.normal(size=n) - 0.5 * is_rare
            mistaken = (truth + random.integers(1, self.classes, size=n)) % self.classes
            scores = np.where(truth == 1, margin, -margin) if self.classes == 2 else None
            models.append((np.where(margin > 0, truth, mistaken), scores))
        design = {"clusters": cluster} if self.cluster_size > 1 else {}
        if self.design:
            design["sampling_weights"] = np.where(is_rare, 1.0, 5.0)
        if self.design == "strata":
            design["sampling_weights"] /= np.bincount(is_rare)[1 * is_rare]
            design["strata"] = 1 * is_rare
        return truth, models, design


POPULATIONS = {
    "20 cases": Population(20),
    "100 cases, nearly perfect": Population(100, (6, 4.5)),
    "100 cases, 12% positive": Population(100, (3, 2), prevalence=0.12),
    "300 cases": Population(300),
    "10 classes, 100 cases": Population(100, classes=10),
    "50 classes, 500 cases": Population(500, classes=50),
    "50 long-tailed classes, 1,000 cases": Population(1000, classes=50, tail=1),
    "100 classes, 600 cases": Population(600, classes=100),
    "100 classes, 150 cases": Population(150, classes=100),
    "Unpaired, 40 cases": Population(40, is_paired=False),
    "Weights, 60 cases": Population(60, design="weights"),
    "Strata, 100 cases": Population(100, design="strata"),
    "8 clusters of 20": Population(160, cluster_size=20),
    "40 clusters of 10": Population(400, cluster_size=10),
    "Unpaired, 15 clusters of 10": Population(150, cluster_size=10, is_paired=False),
}


def coverage(population, repeats):
    random = np.random.default_rng(1)
    whole = comparison_of(*population.sample(random, 300_000), interval="none")
    truth, held = {each.metric.id: each.value for each in whole.differences}, {id: [] for id in IDS}
    for _ in range(repeats):
        other = None if population.is_paired else population.sample(random, population.n)
        for each in comparison_of(*population.sample(random, population.n), other).differences:
            if each.interval and each.metric.id in held:
                held[each.metric.id].append(each.interval.low <= truth[each.metric.id] <= each.interval.high)
    return [f"{np.mean(hits):.0%}" if 4 * len(hits) > repeats else "none" for hits in held.values()]


if __name__ == "__main__":
    print("| Sample |", *(f"`{id}` |" for id in IDS))
    print("|---|" + "--:|" * len(IDS))
    for name, population in POPULATIONS.items():
        shares = coverage(population, int(sys.argv[1]) if sys.argv[1:] else 400)
        print(f"| {name} |", *(f"{share} |" for share in shares), flush=True)
