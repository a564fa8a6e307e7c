"""One finding."""

from collections.abc import Sequence
from dataclasses import dataclass

from confusion_explorer.base.problems import Remedy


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
