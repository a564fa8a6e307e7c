"""Labels as they are written in text: one spelling for each, and what each seems to mean."""

import re
import unicodedata
from collections.abc import Sequence

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import NUMBER, is_absent, whole_name
from confusion_explorer.base.words import words_of
from confusion_explorer.model.classes import BOOLEANS

from .vocabulary import NEGATIVE, POSITIVE

_TENSOR = re.compile(r"tensor\((-?[\d.]+|True|False)(?:, \w+=[^()]*)?\)")  # saved without .item()
_NEGATIONS = ("no", "not", "non", "without")
_ABSENCES = ("absent", "free")
_INDETERMINATE = (
    "indeterminate|indeterminant|undetermined|inconclusive|equivocal|invalid|uninterpretable|unevaluable|ungradable"
    "|unreadable|no result|(?:non|not) ?(?:diagnostic|evaluable|interpretable|assessable|conclusive)"
)
_INVISIBLE = "\ufeff\u200b\u200e\u200f"


def clean(text: str) -> str:
    label = unicodedata.normalize("NFC", text.strip().strip(_INVISIBLE).strip().replace("\xa0", " "))
    limits.LABEL.check(len(label))
    return scalar[1] if (scalar := _TENSOR.fullmatch(label)) else label


def spellings(sides: Sequence[Sequence[str]]) -> dict[str, str]:
    """Each text's class name, or "" where the text means that the label is missing."""
    cleaned = {text: clean(text) for side in sides for text in side}
    present = [{cleaned[text] for text in side if not is_absent(cleaned[text])} for side in sides]
    # One side of numbers is enough: a stray word among the predictions must not split 1 from 1.0.
    numeric = any(labels and all(map(NUMBER.fullmatch, labels)) for labels in present)
    names = {label: (numeric and whole_name(label)) or label for labels in present for label in labels}
    folded = {name.casefold() for name in names.values()}
    if folded <= BOOLEANS.keys() and folded & {"true", "false"}:
        names = {label: BOOLEANS[name.casefold()] for label, name in names.items()}
    elif not numeric:
        return cleaned
    return {text: names.get(label, "") for text, label in cleaned.items()}


def likeness(label: str) -> str:
    """What is left of a label without its case, spacing, wrapping and trailing punctuation."""
    text = unicodedata.normalize("NFKC", label).casefold().rstrip(".,;:!?。 ").strip("\"'`*“”‘’ ").rstrip(".")
    return whole_name(text) or " ".join(text.replace("_", " ").split()) or label


def _negates(label: str, other: str) -> bool:
    """As "No disease", "non-spam" and "notumor" do."""
    words, affirmed = words_of(label), "".join(words_of(other))
    is_glued = any("".join(words) == negation + affirmed for negation in _NEGATIONS)
    return is_glued or (len(words) > 1 and (words[0] in _NEGATIONS or words[-1] in _ABSENCES))


def positive_by_name(labels: Sequence[str]) -> int | None:
    """The class that says "yes" in its name, or the one of two that the other negates."""
    folded = [label.casefold().removesuffix(" (1)").removesuffix(" (+)") for label in labels]
    # A lone letter counts only beside its opposite: T and F are truth values, but M and F are not.
    letters = set(folded) in ({"t", "f"}, {"y", "n"})
    plain = [name if letters or name not in ("t", "f", "y", "n") else "" for name in folded]
    yes = [at for at, name in enumerate(plain) if name in POSITIVE]
    if not yes and len(labels) == 2:
        yes = [at for at in (0, 1) if _negates(labels[1 - at], labels[at])]
    return yes[0] if len(yes) == 1 else None


def means_indeterminate(label: str) -> bool:
    """As "Equivocal", "non-diagnostic" and "Test inconclusive" do."""
    words = " ".join(words_of(label))
    return bool(re.fullmatch(f"(?:(?:index )?test |result )?(?:{_INDETERMINATE})(?: results?| test)?", words))


def polarity(label: str) -> bool | None:
    """Whether a label reads as yes, as no, or as neither."""
    words = {label.casefold(), *re.findall(r"[^\W\d_]{2,}|[-+−](?=\)?$)", label.casefold())}
    if words & (NEGATIVE | {"not", "non", "without", "healthy", "normal", "benign"}):
        return False
    return True if words & POSITIVE else None
