"""Classes that are left out of the averages while their errors still count, as with scikit-learn's `labels`."""

from dataclasses import replace

from confusion_explorer.base.problems import Refusal, Remedy, quote, quote_all
from confusion_explorer.model.classes import MISSING, Classes
from confusion_explorer.model.options import MeasureOptions

_BACKGROUND_NAMES = frozenset(
    {"background", "bg", "void", "outside", "no relation", "no object", "unlabeled", "unlabelled"}
)


def with_excluded_places(options: MeasureOptions, classes: Classes) -> MeasureOptions:
    """The options for one matrix, whose `classes` are in its order. A rival need not have every excluded class."""
    return replace(options, excluded_places=tuple(sorted(classes.codes_of(options.exclude))))


def for_other_classes(options: MeasureOptions, ours: Classes, theirs: Classes) -> MeasureOptions:
    """Our options for another input, which may know the excluded classes by other labels."""
    codes = ours.codes_in(theirs)[list(options.excluded_places)].tolist()
    return replace(options, exclude=tuple(theirs.ids[code] for code in codes if code != MISSING))


def check_excluded(options: MeasureOptions, shown: Classes, of_all_models: Classes) -> None:
    remedies = [Remedy("Average over every class", {"exclude": ""})]
    for reference in options.exclude:
        if of_all_models.code_of(reference) is None:
            message = f"There is no class {quote(reference)} to exclude. The classes are {quote_all(shown.names, 10)}."
            raise Refusal("unknown-class", message, remedies)
    if len(shown.codes_of(options.exclude)) == len(shown):
        raise Refusal("invalid-setting", "Every class is excluded, which leaves nothing to average.", remedies)


def offer_to_exclude(classes: Classes) -> Remedy | None:
    """For a class whose name says that it is everything else. Of two classes, the positive one's metrics serve."""
    if len(classes) <= 2:
        return None
    has_long_names = any(len(name) > 2 for name in classes.names)  # among letters or blood groups, O is a class
    for code, name in enumerate(classes.names):
        if (name == "O" and has_long_names) or name.replace("_", " ").strip().casefold() in _BACKGROUND_NAMES:
            return Remedy(f"Leave {quote(name)} out of the averages", add={"exclude": [classes.ids[code]]})
    return None
