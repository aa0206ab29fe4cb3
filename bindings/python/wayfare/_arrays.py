"""Checks and converts the arrays and the whole numbers that a caller passes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import Error
from ._types import Integer


def checked(number: Integer, name: str = "an agent's id") -> int:
    if not isinstance(number, int | np.integer):
        raise TypeError(f"{name} must be a whole number, not {number!r}")
    if not 0 <= number < 2**32:
        raise Error(f"{name} cannot be {number}; use a whole number from 0 to {2**32 - 1}")
    return int(number)


def numbers(given: ArrayLike, name: str, axes: str, *widths: int) -> NDArray[Any]:
    """Converts to an array with the axes that `axes` names. With `widths`, the last axis must be one of those long."""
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


def chunks(array: NDArray[Any]) -> list[NDArray[Any]]:
    """Splits an array into views of about a million items. Ctrl-C can stop NumPy only between two copies."""
    rows = max(1, 2**20 * len(array) // max(1, array.size))
    return [array[first : first + rows] for first in range(0, len(array), rows)]


def floats(array: NDArray[Any]) -> bytes:
    return array.astype(np.float64, copy=False).tobytes()


def indices(array: NDArray[Any], name: str) -> bytes:
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.uint32)
    if (whole != array).any():
        raise Error(f"{name} has {array[whole != array][0]}; use whole numbers from 0")
    return whole.tobytes()


def shape(given: object) -> tuple[int, ...]:
    """The shape of an array, or of nested lists by their first items. Nothing is copied."""
    if isinstance(given, list | tuple):
        return (len(given), *shape(given[0])) if given else (0,)
    return tuple(getattr(given, "shape", ()))


def has_booleans(given: ArrayLike) -> bool:
    """Whether a flat list or an array holds True or False, which NumPy would take for 1 or 0."""
    if isinstance(given, list | tuple):
        return not {bool, np.bool_}.isdisjoint(map(type, given))
    return np.asarray(given).dtype.kind == "b"
