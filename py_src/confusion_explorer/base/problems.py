"""What the explorer says when input is doubtful (a notice) or unusable (a refusal)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Remedy:
    """A button: its text, the settings that pressing it changes, and the items that it adds to or takes from lists."""

    label: str
    changes: dict[str, Any] = field(default_factory=dict)
    add: dict[str, Sequence[Any]] = field(default_factory=dict)
    remove: dict[str, Sequence[Any]] = field(default_factory=dict)

    @property
    def action(self) -> dict[str, Any]:
        return {"type": "change", "set": self.changes, "add": self.add, "remove": self.remove}


@dataclass(frozen=True)
class Notice:
    code: str
    message: str
    remedies: Sequence[Remedy] = ()
    left_out: str = ""  # the cases that it says are not counted, as a methods sentence names them


class Refusal(ValueError):
    """Input that cannot be read. The message names the cause and the way out."""

    def __init__(
        self,
        code: str,
        message: str,
        remedies: Sequence[Remedy] = (),
        *,
        line: int | None = None,
        cell: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.remedies = remedies
        self.line = line  # of the text, counted from 1, where the message names one
        self.cell = cell  # among some counts, row by row and from 0, where the message names one

    def copy(self) -> "Refusal":
        """Without the traceback, which keeps every local of the failed work alive."""
        return Refusal(self.code, self.message, self.remedies, line=self.line, cell=self.cell)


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
