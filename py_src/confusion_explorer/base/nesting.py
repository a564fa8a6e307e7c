"""The limit on nesting, for JSON and the like."""

import numpy as np

from . import limits

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def check_depth(data: bytes) -> None:
    """Before parsing, since a parser that recurses too deep takes the whole worker down."""
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(data.translate(None, _NOT_STRUCTURE).replace(b'""', b""), np.uint8)
    is_quote = marks == ord('"')
    brackets = marks[~(np.logical_xor.accumulate(is_quote) | is_quote)]
    steps = np.where((brackets == ord("[")) | (brackets == ord("{")), np.int8(1), np.int8(-1))
    limits.DEPTH.check(steps.cumsum(dtype=np.int32).max(initial=0))
