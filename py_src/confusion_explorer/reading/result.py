"""What reading yields: typed cases, and how they came about."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from confusion_explorer.base.problems import Notice
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.indeterminates import Indeterminates
from confusion_explorer.model.sampling import Strata
from confusion_explorer.model.schema import Schema


@dataclass(frozen=True, eq=False)
class Reading:
    cases: Cases  # with every model
    shown: Cases  # the first model alone
    summary: str
    notices: Sequence[Notice]
    labels: frozenset[str]  # every identity that a choice could refer to, even one that is left out or recoded
    assumed: int  # the class of `shown` that was taken as positive where nothing said
    schema: Schema | None = None
    stacked_models: Sequence[str] = ()
    rows_are: str = ""  # what a ready-made matrix was taken to have in its rows
    strata: Strata = field(default_factory=Strata)
    axis_titles: Sequence[str] = ()  # the words around a ready-made matrix
    indeterminates: Indeterminates | None = None
