"""Whether an input's own words are those of a diagnostic study or of a map's assessment."""

import re
from collections.abc import Iterable

from confusion_explorer.base.words import words_of

from .result import Reading

_MOST_CLASSES = 50  # among more, a word or two from any field turns up by chance
_CLINICAL = re.compile(
    r"\b(?:diseased?|diagnosis|biopsy|histology|(?:histo)?pathology|malignant|cancer|tumou?r|infected|pcr"
    r"|reference standard|index test)\b"
)
_LAND_COVER = re.compile(r"\b(?:land ?cover|land ?use|lulc)\b")
_MAP = re.compile(r"\b(?:map|mapped)\b")
_KIND_OF_LAND = re.compile(
    r"\b(?:(?:de)?forest(?:ation)?|water|urban|built ?up|cropland|agriculture|grassland|shrubland|wetland|barren)\b"
)


def _text_of(names: Iterable[str]) -> str:
    return "; ".join(" ".join(words_of(name)) for name in names)


def suggested_vocabulary(reading: Reading) -> str:
    """Its id, or nothing. "Reference" or "water" alone is as common in other work, so a map needs two signs."""
    classes = reading.shown.classes
    labels = _text_of(classes.names) if len(classes) <= _MOST_CLASSES else ""
    headings = reading.axis_titles
    if reading.schema:
        headings = (reading.schema.truth.name, reading.schema.models[0].first_column.name)
    titles = _text_of(headings)
    signs_of_a_map = {*_KIND_OF_LAND.findall(labels), *_MAP.findall(titles)}
    if _LAND_COVER.search(titles) or (signs_of_a_map and len(signs_of_a_map) + titles.count("reference") >= 2):
        return "mapping"
    return "clinical" if _CLINICAL.search(f"{titles}; {labels}") else ""
