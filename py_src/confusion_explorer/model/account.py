"""How an input was read, as far as reading got: what the page needs in order to say so and to offer other ways."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .sampling import Strata
from .schema import Schema
from .table import Table


@dataclass(frozen=True, eq=False)
class Account:
    form: str
    has_fixed_layout: bool  # typed into a form, so it cannot be read another way
    table: Table | None
    preview: str  # the start of a file's text
    sheets: Sequence[str]
    sheet: str
    encodings: Sequence[str]  # those to choose from, where a file's is in doubt
    encoding: str
    forms: Sequence[tuple[str, str]] = ()  # the value of read_as and the name of each that fits, this one first
    schema: Schema | None = None
    stacked_models: Sequence[str] = ()
    rows_are: str = ""  # what a ready-made matrix was taken to have in its rows
    strata: Strata = field(default_factory=Strata)
