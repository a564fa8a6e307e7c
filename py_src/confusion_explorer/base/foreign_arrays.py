"""Arrays that np.asarray alone would refuse or misread."""

from typing import Any

import numpy as np

from .arrays import Array


def to_numpy(values: Any) -> Array:
    if hasattr(values, "detach"):  # a tensor, which may track gradients or be on a GPU
        tensor = values.detach().cpu()
        is_beyond_numpy = "bfloat16" in str(tensor.dtype)
        return np.asarray((tensor.float() if is_beyond_numpy else tensor).numpy())
    if hasattr(values, "toarray"):  # SciPy's sparse rows
        return np.asarray(values.toarray())
    if hasattr(values, "__cuda_array_interface__") and hasattr(values, "get"):  # CuPy
        return np.asarray(values.get())
    if np.ma.is_masked(values):
        if values.dtype.kind == "f":
            return np.asarray(values.filled(np.nan))
        return np.where(values.mask, np.array(None), values.data)
    return np.asarray(values)
