"""Understand a classifier's results: `explore` for the whole report, `confusion_matrix` for the counts alone."""

from typing import TYPE_CHECKING

from .base.problems import Refusal

if TYPE_CHECKING:
    from .api import Exploration, explore
    from .stats.counting import confusion_matrix

__all__ = ["Exploration", "Refusal", "confusion_matrix", "explore"]


def __getattr__(name: str) -> object:
    # On first use, so that the page and the coding exercise load only what they need.
    if name == "confusion_matrix":
        from .stats.counting import confusion_matrix

        return confusion_matrix
    if name in ("Exploration", "explore"):
        from . import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
