"""Arrow arrays as numpy arrays. arro3 converts only those without nulls, so the rest go through Arrow's C interface."""

import ctypes

import numpy as np
from arro3.core import Array as ArrowArray

from confusion_explorer.base.arrays import Array

_VALIDITY, _VALUES = 0, 1


class _Exported(ctypes.Structure):
    """The start of `struct ArrowArray`."""

    _fields_ = (
        *((name, ctypes.c_int64) for name in ("length", "null_count", "offset", "n_buffers", "n_children")),
        ("buffers", ctypes.POINTER(ctypes.c_void_p)),
    )


_open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _copy_of_buffer(array: ArrowArray, buffer: int, dtype: np.dtype[np.generic]) -> Array:
    _, capsule = array.__arrow_c_array__()  # which keeps the buffers alive
    exported = _Exported.from_address(_open_capsule(capsule, b"arrow_array"))
    address, end = exported.buffers[buffer], exported.offset + exported.length
    if dtype.kind == "b":
        bits = np.frombuffer(ctypes.string_at(address, (end + 7) // 8), np.uint8)
        return np.unpackbits(bits, bitorder="little").view(bool)[exported.offset : end]
    return np.frombuffer(ctypes.string_at(address, end * dtype.itemsize), dtype)[exported.offset :]


def nulls_of(array: ArrowArray) -> Array:
    if array.null_count in (0, len(array)):
        return np.full(len(array), array.null_count > 0)
    return ~_copy_of_buffer(array, _VALIDITY, np.dtype(bool))


def values_of(array: ArrowArray) -> Array:
    """Of numbers or booleans. What stands in the place of a null means nothing."""
    if not array.null_count:
        return np.asarray(array.to_numpy())
    return _copy_of_buffer(array, _VALUES, array.slice(0, 0).to_numpy().dtype)
