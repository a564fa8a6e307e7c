"""The words in a name."""

import re
from functools import lru_cache


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a header, whatever its case and punctuation."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold()))
