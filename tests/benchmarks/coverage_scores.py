"""How often the 95% intervals of score metrics hold the truth, on invented populations, under each design.

Run as `python -m tests.benchmarks.coverage_scores [SAMPLES]`. A cell is the coverage, in percent, of the intervals that
were shown; a dash means that they were withheld from more than nine samples in ten.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from confusion_explorer.model.cases import Cases, Model
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.design import Design
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.model.scores import BinaryScore, ClassScores
from confusion_explorer.stats.scores.catalogue import score_values
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.scores.summary import Summary

COLUMNS = {
    "roc_auc": "AUC",
    "average_precision": "AP",
    "brier": "Brier",
    "log_loss": "Log loss",
    "macro_roc_auc": "Macro AUC",
    "weighted_roc_auc": "Weighted AUC",
    "hand_till_auc": "Hand–Till",
    "top_2_accuracy": "Top-2",
}
POPULATION = 400_000


def summary_of(truth, scores, design):
    """`scores` has a value per case, or a row per case."""
    names = tuple(map(str, range(2 if scores.ndim == 1 else scores.shape[1])))
    held = BinaryScore("p", scores, "1") if scores.ndim == 1 else ClassScores(dict(zip(names, scores.T, strict=True)))
    cases = Cases(Classes(names, tuple((name,) for name in names)), truth, (Model("", None),), design)
    return Summary(Scoring(cases, held))


@dataclass(frozen=True)
class Study:
    name: str
    cases: int
    shares: tuple[float, ...]
    gap: float  # between the classes' scores, in standard deviations
    sharpness: float = 1  # above 1, the model is too sure
    hopeless: float = 0  # the share of cases whose scores say nothing
    design: str = "independent"
    cluster_size: int = 1

    def draw(self, random, size, shares):
        clusters, width = np.arange(size) // self.cluster_size, len(shares)
        truth = random.choice(width, size, p=shares)
        noise = random.normal(size=(size, width))
        if self.design == "clusters":  # half of the noise, and most truths, are the cluster's
            truth = np.where(random.random(size) < 0.7, truth[clusters * self.cluster_size], truth)
            noise = (noise + random.normal(size=(size, width))[clusters]) / 2**0.5
        seen = np.where(random.random(size) < self.hopeless, random.choice(width, size, p=self.shares), truth)
        prior = np.log(self.shares)
        if width == 2:
            logits = self.gap * (noise[:, 0] + self.gap * (seen - 0.5)) + prior[1] - prior[0]
            return truth, expit(self.sharpness * logits), clusters
        logits = self.gap * (noise + self.gap * np.eye(width)[seen]) + prior
        return truth, softmax(self.sharpness * logits, axis=1), clusters

    def sample(self, random):
        width = len(self.shares)
        if self.design == "strata":  # equally many of each predicted class
            truth, scores, _ = self.draw(random, 30 * self.cases, self.shares)
            strata = (scores >= 0.5).astype(int) if width == 2 else scores.argmax(axis=1)
            rows = np.concatenate([np.flatnonzero(strata == each)[: self.cases // width] for each in range(width)])
            weights = (np.bincount(strata) / np.bincount(strata[rows]))[strata[rows]]
            return summary_of(truth[rows], scores[rows], Design(sampling_weights=weights, strata=strata[rows]))
        shares = np.ones(width) / width if self.design == "case-control" else self.shares
        truth, scores, clusters = self.draw(random, self.cases, shares)
        designs = {
            "independent": Design(),
            "clusters": Design(clusters=clusters),
            "weights": Design(sampling_weights=random.lognormal(size=self.cases)),
            "case-control": Design(sampling_weights=np.divide(self.shares, shares)[truth]),
        }
        return summary_of(truth, scores, designs[self.design])


EVEN, RARE, FIVE, TAIL = (0.5, 0.5), (0.9, 0.1), (0.2,) * 5, (0.5, 0.25, 0.13, 0.07, 0.05)
STUDIES = [
    Study("20 cases, AUC 0.76", 20, EVEN, 1),
    Study("10 positives in 100, AUC 0.95", 100, RARE, 2.33),
    Study("6 positives in 300, AUC 0.76", 300, (0.98, 0.02), 1),
    Study("100 cases, AUC 0.999", 100, EVEN, 4.4),
    Study("100 cases, too sure, 6% hopeless", 100, EVEN, 4, 2, 0.06),
    Study("30 positives in 300, 6% hopeless", 300, RARE, 4, 1, 0.06),
    Study("120 cases, AUC 0.90", 120, EVEN, 1.8),
    Study("200 cases, AUC 0.96", 200, EVEN, 2.5),
    Study("60 positives in 600, AUC 0.92", 600, RARE, 2),
    Study("2,000 cases, AUC 0.86", 2000, RARE, 1.5),
    Study("5 classes, 50 cases", 50, FIVE, 2),
    Study("5 long-tailed classes, 200 cases, too sure", 200, TAIL, 3, 2),
    Study("Log-normal weights, 200 cases", 200, (0.7, 0.3), 2, design="weights"),
    Study("Log-normal weights, 5 classes, 200 cases", 200, FIVE, 2, design="weights"),
    Study("Case–control weights, 200 cases", 200, (0.95, 0.05), 2.33, design="case-control"),
    Study("12 clusters of 20", 240, EVEN, 1.5, design="clusters", cluster_size=20),
    Study("50 clusters of 10, AUC 0.95", 500, (0.8, 0.2), 2.33, design="clusters", cluster_size=10),
    Study("40 clusters of 10, 5 classes", 400, FIVE, 2, design="clusters", cluster_size=10),
    Study("2 strata of 100", 200, (0.8, 0.2), 2, design="strata"),
    Study("5 strata of 50", 250, TAIL, 2, design="strata"),
]


def coverage(study, samples):
    """By metric, for those that the study has."""
    random, held = np.random.default_rng(0), defaultdict(list)
    truth, scores, _ = study.draw(random, POPULATION, study.shares)
    truths = score_values(summary_of(truth, scores, Design()), MeasureOptions(interval="none"))
    for _ in range(samples):
        for id, scored in score_values(study.sample(random), MeasureOptions()).items():
            if scored.interval:
                held[id].append(scored.interval.low <= truths[id].value <= scored.interval.high)
    return {id: np.mean(held[id]) if len(held[id]) >= samples / 10 else None for id in truths}


def main(samples):
    print(f"| Study | {' | '.join(COLUMNS.values())} |\n|---|{'--:|' * len(COLUMNS)}")
    for study in STUDIES:
        shares = coverage(study, samples)
        cells = {id: "–" if share is None else f"{100 * share:.0f}" for id, share in shares.items()}
        print(f"| {study.name} | {' | '.join(cells.get(id, '') for id in COLUMNS)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
