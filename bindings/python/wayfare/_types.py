"""The types of arguments. They accept NumPy's values as well as Python's."""

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Point = TypeVar("Point")
"""One point of a map: its coordinates, or the label of a node."""
Points = TypeVar("Points")
"""A list of points: an array with a row for each, or a list of labels."""

Flag: TypeAlias = bool | np.bool_
Integer: TypeAlias = int | np.integer[Any]
Number: TypeAlias = float | np.integer[Any] | np.floating[Any]
Coordinates: TypeAlias = Sequence[Number] | NDArray[Any]
