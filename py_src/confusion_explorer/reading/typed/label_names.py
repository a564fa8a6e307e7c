"""One text for each typed label, shared by all the arguments."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import to_number
from confusion_explorer.base.problems import Refusal, quote

from .columns import CodedColumn, coded_texts, number_text
from .factors import Factor, plain
from .vectors import as_scalar


def is_number(label: Any) -> bool:
    return isinstance(label, int | float)


def number_spelled_by(text: str) -> float | None:
    return {"true": 1.0, "false": 0.0}.get(text.casefold(), to_number(text))


def in_sorted_order(labels: Iterable[Any]) -> list[Any]:
    """As np.unique has them, and so scikit-learn: numbers by value, and text by code point."""
    return sorted(labels, key=lambda label: (0, label) if is_number(label) else (1, str(label)))


@dataclass(frozen=True)
class LabelNames:
    """Text stays as it is. Equal numbers, such as 1, 1.0 and True, get one name."""

    are_booleans: bool = False

    @classmethod
    def for_labels(cls, labels: list[Any]) -> "LabelNames":
        numbers = list(filter(is_number, labels))
        return cls(any(isinstance(number, bool) for number in numbers) and set(numbers) <= {0, 1})

    def of(self, value: Any) -> str:
        label = value if isinstance(value, str) else plain(as_scalar(value))
        if label is None:
            return ""
        if not is_number(label):
            return str(label.value if isinstance(label, Enum) and isinstance(label, str) else label)
        if self.are_booleans and label in (0, 1):
            return str(bool(label))
        return number_text(label) if isinstance(label, float) else str(int(label))

    def column(self, name: str, factor: Factor) -> CodedColumn:
        texts = list(map(self.of, factor.levels))
        limits.LABEL.check(max(map(len, texts), default=0))
        return CodedColumn(name, coded_texts(texts, factor.codes))

    def check_one_spelling(self, labels: list[Any]) -> None:
        """The text "1" shares its name with the number 1, but "1.0" or "01" may or may not be that class."""
        numbers = set(filter(is_number, labels))
        for text in labels if numbers else ():
            if isinstance(text, str) and (number := number_spelled_by(text)) in numbers and text != self.of(number):
                message = f"The labels mix the text {quote(text)} with the value {self.of(number)}."
                raise Refusal("not-classes", f"{message} Give all the labels as text, or all as numbers.")
