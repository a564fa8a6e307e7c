"""The words in a name, and the order of names."""

import re
from functools import lru_cache

from .numbers import to_number

FILE_MARK = " · "  # joined files' columns of one name are told apart by their file's, after this


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a header, whatever its case and punctuation."""
    name = name.partition(FILE_MARK)[0]
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold()))


def natural_key(label: str) -> tuple[object, ...]:
    """Numbers by value, then text with "class 2" before "class 10"."""
    if (value := to_number(label)) is not None:
        return (0, value, len(label), label)
    parts = re.split(r"([0-9]+)", label)
    return (1, [int(part) if at % 2 else part for at, part in enumerate(parts)], label)
