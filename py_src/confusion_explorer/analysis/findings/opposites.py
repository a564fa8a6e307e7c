"""Class names that contradict each other. Telling such classes apart is the task, so merging them is no remedy."""

from confusion_explorer.base.numbers import to_number
from confusion_explorer.base.words import words_of

_NEGATIONS = frozenset({"no", "not", "non", "without", "free", "absent"})
_PREFIXES = ("un", "non", "not", "no", "in", "im", "il", "ir", "dis", "ab", "a", "anti", "mis")
# Any word on the left is opposed to any on the right.
_POLES = (
    ("positive pos yes true present", "negative neg no false absent"),
    ("entailment entails entailed", "contradiction contradicts contradictory"),
    ("support supports supported agree favor favour for pro", "refute refutes refuted deny oppose against con anti"),
    ("benign normal healthy", "malignant cancer tumor tumour abnormal disease diseased sick ill"),
    ("ham legitimate legit genuine real safe", "spam fraud fraudulent fake phishing malicious toxic"),
    ("good pass passed success accept accepted approved win", "bad fail failed failure reject rejected denied loss"),
    ("high up increase gain buy bullish", "low down decrease loss sell bearish"),
    ("happy happiness joy love", "sad sadness hate"),
    ("alive survived", "dead died"),
)


def _negates(words: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """As "not spam", "unsafe" and "very dissatisfied" do."""
    if _NEGATIONS.intersection(words) and not _NEGATIONS.intersection(other) and set(words) & set(other):
        return True
    stems = {*other, "".join(other)}
    return any(word == prefix + stem for word in words for prefix in _PREFIXES for stem in stems)


def _is_on_the_other_pole(words: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return any(set(left.split()) & set(words) and set(right.split()) & set(other) for left, right in _POLES)


def _differ_in_sign(one: str, other: str) -> bool:
    """As -1 and 1 do, or HER2+ and HER2-."""
    one, other = one.replace("−", "-"), other.replace("−", "-")
    return (to_number(one) or 0) * (to_number(other) or 0) < 0 or one.replace("+", "-") == other.replace("+", "-")


def are_opposites(one: str, other: str) -> bool:
    first, second = words_of(one), words_of(other)
    return _differ_in_sign(one, other) or any(
        _negates(*pair) or _is_on_the_other_pole(*pair) for pair in ((first, second), (second, first))
    )
