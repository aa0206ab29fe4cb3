"""Checking the arrays that a program gives."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import Error


def numbers(given: ArrayLike, name: str, axes: str, *widths: int) -> NDArray[Any]:
    """An array with as many axes as `axes` names. The last must have one of `widths`, if any are given."""
    if np.ma.is_masked(given):
        raise Error(f"{name} has masked values; say what they are with {name}.filled(value)")
    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}")
    if array.size == 0 and widths:
        return array.reshape(0, widths[0])
    if array.ndim != axes.count(",") + 1 or (widths and array.shape[-1] not in widths):
        raise Error(f"{name} has the shape {array.shape}; give an array of ({axes})")
    return array


def floats(array: NDArray[Any]) -> bytes:
    return array.astype(np.float64, copy=False).tobytes()


def indices(array: NDArray[Any], name: str) -> bytes:
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.uint32)
    if (whole != array).any():
        raise Error(f"{name} has {array[whole != array][0]}; use whole numbers from 0")
    return whole.tobytes()
