"""Evaluations and comparisons of arrays under a given design, without reading."""

import numpy as np

from confusion_explorer.analysis.comparing.comparison import Comparison
from confusion_explorer.app.pipeline import ModelCache
from confusion_explorer.model.cases import Cases, Model, Pairing
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.design import Design
from confusion_explorer.model.options import DecisionOptions, MeasureOptions
from confusion_explorer.model.scores import BinaryScore


def _evaluation(name, truth, answers, design, options):
    predicted, scores = answers
    labels = [str(code) for code in range(max(truth.max(), predicted.max(), 1) + 1)]
    model = Model(name, predicted, load_scores=lambda: None if scores is None else BinaryScore(name, scores, "1"))
    cases = Cases(Classes(tuple(labels), tuple(zip(labels))), truth, (model,), Design(**design), "1")
    return ModelCache(cases).evaluation(DecisionOptions(), MeasureOptions(**options))


def comparison_of(truth, models, design, other_sample=None, **options):
    """Each model is its predictions and scores. With another sample, the second is taken from there, unpaired."""
    their_truth, their_models, their_design = other_sample or (truth, models, design)
    ours = _evaluation("a", truth, models[0], design, options)
    theirs = _evaluation("b", their_truth, their_models[1], their_design, options)
    rows = np.arange(len(truth))
    return Comparison(ours, theirs, "b", None if other_sample else Pairing(rows, rows, "by row"))
