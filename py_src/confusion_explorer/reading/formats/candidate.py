"""One reader's offer to read a text, and the evidence by which offers are ranked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.table import Table

from .matrices.grid import Grid

Contents = Sequence[Table | Grid]  # one table, or the several parts that a user can choose from


class Evidence(Enum):
    """A reason to believe a reading. The less likely it is to arise by chance, the more it weighs."""

    VALID_JSON = 100, "the text is JSON"
    SIGNATURE = 14, "the text has a line that only one kind of print has"
    NAMED_COUNTS = 12, "TP, FP, FN and TN each have a count"
    LISTS = 9, "there are lists of values"
    SQUARE = 6, "counts fill a rectangle with a row and a column for each class"
    MARKUP = 6, "rules or tags mark out the cells"
    KNOWN_FAULT = 6, "the reader knows the form well enough to say what is wrong"
    CLASSES_ON_BOTH_AXES = 5, "the rows and the columns name the classes"
    ROWS_OF_CASES = 5, "a well-formed table, too tall for a matrix, has a header and the same labels in two columns"
    TWO_LONG_LINES = 5, "two long lines repeat a few labels"
    NAMED_ROLES = 4, "names say which values are the truth and which the guess"
    SUMMARY = 3, "the text has rates that were computed from a matrix"
    SHARED_LABELS = 2, "two columns hold the same labels"
    HEADER = 1, "the first row has words that do not recur"
    REGULAR_ROWS = 1, "every row has as many fields"

    def __init__(self, weight: int, reason: str) -> None:
        self.weight, self.reason = weight, reason


@dataclass(frozen=True)
class Candidate:
    evidence: frozenset[Evidence]
    share: float  # of the input that the reading explains
    load: Callable[[], Contents]  # raises a refusal where the form is right but the contents are not

    @property
    def score(self) -> float:
        """A matrix is a tiny share of its log, so a reading keeps half of its weight however little it explains."""
        return sum(each.weight for each in self.evidence) * (1 + self.share) / 2


def found(contents: Contents, share: float, *evidence: Evidence) -> Candidate | None:
    """The offer of a reader that had to parse the text to find anything in it."""
    return Candidate(frozenset(evidence), share, lambda: contents) if contents else None


def refused(refusal: Refusal, share: float, *evidence: Evidence) -> Candidate:
    def load() -> Contents:
        raise refusal

    return Candidate(frozenset(evidence), share, load)
