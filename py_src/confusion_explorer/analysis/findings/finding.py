"""One finding, and what several rules share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.vocabulary import Vocabulary
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.problems import Remedy

MOST_MARKED = 12


@dataclass(frozen=True)
class Finding:
    code: str
    claim: str
    evidence: str
    # The cells that show it, as (row, column). None stands for a whole row or column, and twice for the diagonal.
    cells: Sequence[tuple[int | None, int | None]] = ((None, None),)
    remedies: Sequence[Remedy] = ()

    @property
    def message(self) -> str:
        return f"{self.claim} {self.evidence}"

    @property
    def classes(self) -> list[int]:
        return list(dict.fromkeys(at for cell in self.cells for at in cell if at is not None))

    def reworded(self, vocabulary: Vocabulary) -> "Finding":
        return replace(self, claim=vocabulary.reworded(self.claim), evidence=vocabulary.reworded(self.evidence))


def judged_classes(evaluation: Evaluation) -> Array:
    """Which classes occur, and are not left out of the averages."""
    is_judged = evaluation.matrix.row_totals > 0
    is_judged[list(evaluation.options.excluded_places)] = False
    return is_judged


def interval_words(evaluation: Evaluation, id: str, of_class: int) -> str:
    """A class's rate has the interval that the rest of the report gives it, or none."""
    interval = evaluation.intervals.of(id, of_class)
    if interval is None or interval.is_pending:
        return ""
    return f"{100 * evaluation.options.level:g}% CI {percent(interval.low)} to {percent(interval.high)}"
