"""From cell texts to classes: one spelling each, in a natural order, with the user's choices applied."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import NUMBER, is_absent, to_number, whole_name
from confusion_explorer.base.problems import Refusal, Remedy, quote, quote_all
from confusion_explorer.model.settings import Settings

from .vocabulary import NEGATIVE, POSITIVE

MISSING = -1
_BOOLEANS = {"true": "True", "1": "True", "false": "False", "0": "False"}
_TENSOR = re.compile(r"tensor\((-?[\d.]+|True|False)(?:, \w+=[^()]*)?\)")  # saved without .item()
_INVISIBLE = "\ufeff\u200b\u200e\u200f"


@dataclass(frozen=True, eq=False)
class Classes:
    """The class names, and for each side the class of each given text (MISSING where it has none)."""

    labels: list[str]
    of_actual: Array
    of_predicted: Array
    former: dict[str, str]  # each class's name in the input, unless it was merged from several


def clean(text: str) -> str:
    label = unicodedata.normalize("NFC", text.strip().strip(_INVISIBLE).strip().replace("\xa0", " "))
    limits.LABEL.check(len(label))
    return scalar[1] if (scalar := _TENSOR.fullmatch(label)) else label


def natural_key(label: str) -> tuple[object, ...]:
    """Numbers by value, then text with "class 2" before "class 10"."""
    if (value := to_number(label)) is not None:
        return (0, value, len(label), label)
    parts = re.split(r"([0-9]+)", label)
    return (1, [int(part) if at % 2 else part for at, part in enumerate(parts)], label)


def spellings(sides: Sequence[Sequence[str]]) -> dict[str, str]:
    """Each text's class name, or "" where the text means that the label is missing."""
    cleaned = {text: clean(text) for side in sides for text in side}
    present = [{cleaned[text] for text in side if not is_absent(cleaned[text])} for side in sides]
    # One side of numbers is enough: a stray word among the predictions must not split 1 from 1.0.
    numeric = any(labels and all(map(NUMBER.fullmatch, labels)) for labels in present)
    names = {label: (numeric and whole_name(label)) or label for labels in present for label in labels}
    folded = {name.casefold() for name in names.values()}
    if folded <= _BOOLEANS.keys() and folded & {"true", "false"}:
        names = {label: _BOOLEANS[name.casefold()] for label, name in names.items()}
    elif not numeric:
        return cleaned
    return {text: names.get(label, "") for text, label in cleaned.items()}


def code_classes(actual: Sequence[str], predicted: Sequence[str], settings: Settings) -> Classes:
    """Name the classes of both sides' distinct texts."""
    spelled = spellings([actual, predicted])
    missing, recode = set(settings.missing), dict(settings.recode)
    renamed: dict[str, str] = {}
    for old, new in reversed(settings.rename):  # a later rename applies to the result of an earlier one
        renamed[old] = renamed.get(clean(new), clean(new))

    def final(name: str) -> str:
        return "" if name in missing or renamed.get(name) in missing else renamed.get(name, name)

    actual_names = [final(spelled[text]) for text in actual]
    predicted_names = [final(recode.get(spelled[text], spelled[text])) for text in predicted]
    if settings.gather:
        known = {"", *actual_names}
        other = "other (predicted only)" if "other" in known else "other"
        predicted_names = [name if name in known else other for name in predicted_names]
    names = {*actual_names, *predicted_names} - {""}
    limits.CLASSES.check(len(names))
    labels = sorted(names, key=natural_key)
    code = {label: at for at, label in enumerate(labels)}
    sides = (np.array([code.get(name, MISSING) for name in side], np.intp) for side in (actual_names, predicted_names))
    of_actual, of_predicted = sides
    origins: dict[str, set[str]] = {}
    for name in spelled.values() if renamed else ():
        origins.setdefault(final(name), set()).add(name)
    former = {label: min(origin) for label, origin in origins.items() if len(origin) == 1}
    return Classes(labels, of_actual, of_predicted, former)


def find_class(labels: Sequence[str], name: str) -> int:
    """A class named by the user, in any spelling that the reader would have accepted."""
    for spelling in (clean(name), whole_name(name), _BOOLEANS.get(name.casefold())):
        if spelling in labels:
            return labels.index(spelling)
    raise Refusal(
        "unknown-class",
        f"There is no class {quote(name)}. The classes are {quote_all(labels, 10)}.",
        [Remedy("Choose for me", {"positive": "", "score_for": ""})],
    )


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
    return (
        False
        if words & (NEGATIVE | {"not", "non", "without", "healthy", "normal", "benign"})
        else True
        if words & POSITIVE
        else None
    )
