"""The page's lists of classes: searched, paged, or offered in a picker."""

from collections.abc import Iterable, Sequence

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.options import ViewOptions

from .paging import Page

_CLASSES_A_PAGE = 30


def found_places(classes: Classes, find: str, places: Iterable[int] | None = None) -> list[int]:
    """Those classes whose name holds the text, among `places` or else among all."""
    wanted = find.strip().casefold()
    if places is None:
        places = range(len(classes))
    return [place for place in places if wanted in classes.names[place].casefold()]


def class_page(classes: Classes, view: ViewOptions, places: Iterable[int] | None = None) -> tuple[Page, list[int]]:
    found = found_places(classes, view.find, places)
    page = Page("class_page", view.class_page, len(found), _CLASSES_A_PAGE)
    return page, found[page.rows]


def positive_options(evaluation: Evaluation, places: Sequence[int]) -> list[tuple[str, str]]:
    """A picker's identities and names. The positive class is always one, or another would seem to be chosen."""
    if evaluation.positive not in places:
        places = [evaluation.positive, *places]
    return [(evaluation.classes.ids[place], evaluation.classes.names[place]) for place in places]
