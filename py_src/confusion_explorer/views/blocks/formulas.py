"""A formula in symbols, or with numbers in place of its terms."""

import re
from collections.abc import Callable
from functools import cache

from confusion_explorer.analysis.vocabulary import ML, Vocabulary
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Formula

TERM = re.compile(r"\{(\w+)\}")
SYMBOLS = {
    "tp": "TP",
    "fp": "FP",
    "fn": "FN",
    "tn": "TN",
    "n": "all cases",
    "total": "all cases",
    "actual": "(TP+FN)",
    "actual_rest": "(TN+FP)",
    "predicted": "(TP+FP)",
    "predicted_rest": "(TN+FN)",
    "beta": "β",
    "gaps": "Σ cases × gap",
    "summed_aucs": "sum of AUCs",
    "weighted_aucs": "sum of support × AUC",
    "pairwise_aucs": "sum of pairs’ AUCs",
    "commonest": "commonest class",
    "pooled_chance": "chance",
    "gwet_chance": "chance",
    "chi_squared": "χ²",
    "freedom": "(classes − 1)",
    "chance_squared_distance": "chance distance²",
    "squared_distance": "distance²",
    "actual_entropy": "H(actual)",
    "predicted_entropy": "H(predicted)",
    "joint_entropy": "H(both)",
    "products": "Σ row × column",
    "actual_spread": "(n² − Σ {actual_line}²)",
    "predicted_spread": "(n² − Σ {predicted_line}²)",
    "recalls": "sum of each class’s {recall}",
    "present": "classes",
    "each": "sum over classes",
    "averaged": "classes",
    "each_weighted": "sum of support × value",
    "averaged_cases": "sum of supports",
}


def filled(formula: Formula, text_of: Callable[[str], str], vocabulary: Vocabulary) -> Formula:
    sides = map(vocabulary.reworded, (formula.above, formula.below))
    return Formula(*(TERM.sub(lambda match: text_of(match[1]), side) for side in sides))


@cache
def symbolic(formula: Formula, vocabulary: Vocabulary = ML) -> Formula:
    def symbol(term: str) -> str:
        if term in SYMBOLS:
            return SYMBOLS[term].format(
                actual_line=vocabulary.actual_line, predicted_line=vocabulary.predicted_line, recall=symbol("recall")
            )
        return vocabulary.name_in_sentence(CATALOGUE[term]) if term in CATALOGUE else term.replace("_", " ")

    return filled(formula, symbol, vocabulary)
