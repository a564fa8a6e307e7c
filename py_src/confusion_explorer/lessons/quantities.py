"""The numbers that a question can ask for, and the slip behind each wrong one."""

import math
import re
from collections.abc import Iterator

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.what_if import population_of
from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import quote
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

# Counts, with {c} for the class in question.
COUNTS = {
    "tp": "the true positives: said {c}, and was {c}",
    "fp": "the false positives: said {c}, but was not",
    "fn": "the false negatives: was {c}, but the model did not say so",
    "tn": "the true negatives: was not {c}, and the model did not say so",
    "actual": "the row total: every case that really is {c}",
    "predicted": "the column total: every case predicted {c}",
    "correct": "the diagonal: every case that was right",
    "wrong": "all the errors together",
    "n": "the number of all cases",
}
RESTATED = ("restated_precision", "restated_npv")
QUANTITIES = {*COUNTS, *RESTATED, *CATALOGUE}
_DIVISORS = {
    "precision": "you divided by the column, the cases predicted {c}",
    "recall": "you divided by the row, the cases that really are {c}",
    "specificity": "you used the row of the cases that are not {c}",
    "npv": "you used the column of the cases not predicted {c}",
    "accuracy": "you counted every right answer, whatever its class",
    "detection_rate": "you divided by all cases",
    "prevalence": "that is how common {c} is, whatever the model said",
}
_NEAR_MISSES = ("f1", "fnr", "fpr", "fdr", "error_rate", "no_information_rate", "balanced_accuracy")


def value_of(evaluation: Evaluation, quantity: str, of_class: int, prevalence: float | None = None) -> float:
    if quantity in COUNTS:
        values = getattr(evaluation.measures.tally, quantity)
        return float(values[of_class] if values.ndim else values)
    if quantity in RESTATED:
        return float(getattr(population_of(evaluation, prevalence), quantity.removeprefix("restated_"), math.nan))
    return evaluation.measures.value(quantity, of_class)


def slips(evaluation: Evaluation, quantity: str, of_class: int) -> Iterator[tuple[float, str]]:
    """Wrong answers that have a known cause, likeliest first."""
    name = quote(evaluation.matrix.labels[of_class])

    def metric(id: str, why: str = "") -> tuple[float, str]:
        why = why or CATALOGUE[id].meaning[0].lower() + CATALOGUE[id].meaning[1:-1]
        return value_of(evaluation, id, of_class), f"That is {CATALOGUE[id].short_name}: {why.format(c=name)}."

    counts = [(value_of(evaluation, id, of_class), f"That is {words.format(c=name)}.") for id, words in COUNTS.items()]
    if quantity in COUNTS:
        if quantity in ("fp", "fn"):
            mirrored = "fn" if quantity == "fp" else "fp"
            yield (
                value_of(evaluation, mirrored, of_class),
                f"You swapped the axes. That is {COUNTS[mirrored].format(c=name)}.",
            )
        yield from counts
        return
    if quantity in RESTATED:
        yield metric(quantity.removeprefix("restated_"), "but as measured, before the prevalence changed")
    elif average := CATALOGUE[quantity].average_of:
        yield from (metric(f"{how}_{average[1].id}") for how in ("macro", "weighted", "micro"))
    elif quantity == "f1":
        mean = (value_of(evaluation, "precision", of_class) + value_of(evaluation, "recall", of_class)) / 2
        yield mean, "That is the plain mean of precision and recall. F1 leans towards the smaller of the two."
    yield from (metric(id, why) for id, why in _DIVISORS.items())
    yield from map(metric, _NEAR_MISSES)
    if quantity in CATALOGUE and CATALOGUE[quantity].per_class:
        for other in range(min(evaluation.matrix.size, 20)):
            yield (
                value_of(evaluation, quantity, other),
                f"That is the value for {quote(evaluation.matrix.labels[other])}, not for {name}.",
            )
    yield from ((count, f"{words} It is a count, and still has to be divided.") for count, words in counts if count > 1)


def read_answer(text: str) -> tuple[float, float] | None:
    """A typed number, and the rounding that its digits allow. It may be 0.83, 83% or 35/42."""
    above, slash, below = text.strip().partition("/")
    value, divisor = to_count(above.strip()), to_count(below.strip()) if slash else 1
    if value is None or not divisor:
        return None
    decimals = re.search(r"[.,](\d+)", above)
    places = len(decimals[1]) if decimals else 0
    if above.endswith("%"):
        places += 2
    return value / divisor, 1e-9 if slash or places < 2 else 0.51 * 10.0**-places


def judge(evaluation: Evaluation, quantity: str, of_class: int, text: str, prevalence: float | None = None) -> str:
    """What is wrong with a typed answer, or nothing."""
    expected = value_of(evaluation, quantity, of_class, prevalence)
    if math.isnan(expected):
        return (
            ""
            if text.strip().casefold() in ("undefined", "—", "-", "nan")
            else "Look at the denominator. Type “undefined” if it is zero."
        )
    if not (answer := read_answer(text)):
        return "Type a number, such as 12, 0.75, 75% or 3/4."
    value, rounding = answer
    as_percent = read_answer(f"{text.strip()}%") if quantity not in COUNTS and value > 1 else None
    if abs(value - expected) <= rounding:
        return ""
    known = [why for slip, why in slips(evaluation, quantity, of_class) if abs(value - slip) <= rounding]
    if as_percent and not known:
        return judge(evaluation, quantity, of_class, f"{text.strip()}%", prevalence)
    if known:
        return known[0]
    if quantity not in COUNTS and abs(value - expected) <= 0.05:
        return "Close. Check the arithmetic, and give at least two decimals."
    name = quote(evaluation.matrix.labels[of_class])
    if quantity in CATALOGUE:
        return f"Not yet. {CATALOGUE[quantity].name}: {CATALOGUE[quantity].meaning.format(c=name)}"
    return f"Not yet. You are looking for {COUNTS.get(quantity, 'the restated value').format(c=name)}."
