"""What the explorer says when input is doubtful (a notice) or unusable (a refusal)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Remedy:
    """A button: its text, and the settings that pressing it changes."""

    label: str
    changes: dict[str, Any]


@dataclass(frozen=True)
class Notice:
    code: str
    message: str
    remedies: Sequence[Remedy] = ()


class Refusal(ValueError):
    """Input that cannot be read. The message names the cause and the way out."""

    def __init__(self, code: str, message: str, remedies: Sequence[Remedy] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.remedies = remedies


def shorten(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quote(text: str) -> str:
    return f"“{shorten(text)}”"


def quote_all(texts: Iterable[str], most: int = 5) -> str:
    every = list(texts)
    shown = ", ".join(map(quote, every[:most]))
    return shown if len(every) <= most else f"{shown} and {len(every) - most:,} more"


def counted(number: float, one: str, many: str = "") -> str:
    return f"{number:,.10g} {one if number == 1 else many or one + 's'}"
