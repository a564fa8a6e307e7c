"""The class names that Hugging Face's datasets library keeps in a file's schema."""

import json
from dataclasses import dataclass, field
from typing import Any

from confusion_explorer.reading import vocabulary as words

Names = tuple[str, ...]
UNLABELLED = -1


def _names_in(feature: Any) -> Names:
    if isinstance(feature, list) and feature:
        return _names_in(feature[0])
    if not isinstance(feature, dict):
        return ()
    if feature.get("_type") == "ClassLabel" and isinstance(feature.get("names"), list):
        return tuple(map(str, feature["names"]))
    return _names_in(feature.get("feature"))


def _stated_names(metadata: dict[bytes, bytes]) -> dict[str, Names]:
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"].items()
    except (KeyError, TypeError, AttributeError, ValueError):
        return {}
    return {column: names for column, feature in features if (names := _names_in(feature))}


@dataclass(frozen=True)
class ClassLabels:
    by_column: dict[str, Names] = field(default_factory=dict)
    shared: Names = ()  # those of the truth and the predictions, if they have one coding


def class_labels(metadata: dict[bytes, bytes], columns: list[str]) -> ClassLabels:
    stated = {column: names for column, names in _stated_names(metadata).items() if column in columns}
    codings = {names for column, names in stated.items() if words.names_a_role(column)}
    if not codings and not any(map(words.actual_strength, columns)):
        codings = set(stated.values())
    return ClassLabels(stated, codings.pop() if len(codings) == 1 else ())
