"""The stated limits, and the refusal for passing one."""

from dataclasses import dataclass

from .problems import Refusal


@dataclass(frozen=True)
class Limit:
    most: int
    message: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise Refusal("too-large", self.message)


BYTES = Limit(256 * 2**20, "The input is over 256 MB. Keep only the columns you need, or add up equal rows.")
UNPACKED = Limit(BYTES.most, "Unpacked, the file is over 256 MB. Keep only the columns you need, or add up equal rows.")
ROWS = Limit(10_000_000, "The input has over 10 million rows. Add up equal rows into a count column.")
CLASSES = Limit(5_000, "The input has over 5,000 classes. Check that the columns hold classes, not ids or text.")
LABEL = Limit(1_000, "A label has over 1,000 characters. Check that the columns hold classes, not free text.")
DEPTH = Limit(64, "The input is nested over 64 deep. Save the predictions as a flat list of records.")
COLUMNS = Limit(20_000, "A row has over 20,000 values. Give one case per row, and keep only the columns you need.")
# A sheet is loaded as one rectangle, however empty. This is the size of a whole xls sheet.
CELLS = Limit(
    2**24, "A sheet spans over 16 million cells. Delete any stray cell far from the table, or save it as CSV."
)
# Past this, adding one to a count no longer changes it in floating point.
TOTAL = Limit(10**15, "The counts add up to over 10¹⁵, which cannot be computed exactly. Check the counts.")
LEAST_TOTAL = 1e-9  # weights that add up to less are no cases at all
