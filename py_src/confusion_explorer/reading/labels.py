"""Labels as they are written in text: one spelling for each, and what each seems to mean."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import NUMBER, is_absent, whole_name
from confusion_explorer.model.classes import BOOLEANS

from .vocabulary import NEGATIVE, POSITIVE

_TENSOR = re.compile(r"tensor\((-?[\d.]+|True|False)(?:, \w+=[^()]*)?\)")  # saved without .item()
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


def positive_by_name(labels: Iterable[str]) -> int | None:
    """The class that says "yes" in its name, or the one of two that does not say "no"."""
    folded = [label.casefold().removesuffix(" (1)").removesuffix(" (+)") for label in labels]
    # A lone letter counts only beside its opposite: T and F are truth values, but M and F are not.
    letters = set(folded) in ({"t", "f"}, {"y", "n"})
    plain = [name if letters or name not in ("t", "f", "y", "n") else "" for name in folded]
    yes = [at for at, name in enumerate(plain) if name in POSITIVE]
    return yes[0] if len(yes) == 1 else None


def polarity(label: str) -> bool | None:
    """Whether a label reads as yes, as no, or as neither."""
    words = {label.casefold(), *re.findall(r"[^\W\d_]{2,}|[-+−](?=\)?$)", label.casefold())}
    if words & (NEGATIVE | {"not", "non", "without", "healthy", "normal", "benign"}):
        return False
    return True if words & POSITIVE else None
