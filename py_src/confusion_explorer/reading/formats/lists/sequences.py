"""Tag sequences, one list for each sentence, as one case for each token."""

import re
from collections.abc import Sequence
from typing import Any

from confusion_explorer.base.numbers import to_number
from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.table import cell_text
from confusion_explorer.reading.vocabulary import names_a_role

from .literals import Named

_SPAN_TAG = re.compile(r"[BIESLU]-\w")
_SAMPLED_SENTENCES = 200


def _lengths(values: Sequence[Any]) -> list[int] | None:
    """How many items each row has, if all rows are lists."""
    return [len(row) for row in values] if values and all(isinstance(row, list) for row in values) else None


def _are_tags(rows: Sequence[list[Any]]) -> bool:
    """A set of labels repeats none, and one-hot rows and scores are numbers in rows of one length."""
    sentences = [list(map(cell_text, row)) for row in rows[:_SAMPLED_SENTENCES]]
    tags = {tag for sentence in sentences for tag in sentence}
    if any(isinstance(item, list | dict) for item in rows[0]) or any((to_number(tag) or 0) % 1 for tag in tags):
        return False
    if all(to_number(tag) is not None for tag in tags) and len(set(map(len, sentences))) == 1:
        return False
    return any(map(_SPAN_TAG.match, tags)) or any(len(set(sentence)) < len(sentence) for sentence in sentences)


def as_tokens(vectors: Sequence[Named]) -> list[Named]:
    """Nothing unless two vectors are sequences of tags. What is given once for a sentence goes to each token."""
    sides = [each for each in vectors if (not each.name or names_a_role(each.name)) and _lengths(each.value)]
    if len(sides) < 2 or not _are_tags(sides[0].value):
        return []
    first, second = sides[:2]
    lengths = [len(row) for row in first.value]
    for number, (length, row) in enumerate(zip(lengths, second.value, strict=False), 1):
        if length != len(row):
            names = quote(first.name or "list 1"), quote(second.name or "list 2")
            message = f"Sequence {number:,} has {length:,} tags in {names[0]} and {len(row):,} in {names[1]}."
            raise Refusal("length-mismatch", f"{message} They must pair up one to one.")
    tokens = []
    for vector in vectors:
        rows = vector.value
        if _lengths(rows) != lengths:
            rows = [[value] * length for value, length in zip(rows, lengths, strict=False)]
        tokens.append(Named(vector.name, [item for row in rows for item in row]))
    return tokens
