"""Maps of cells."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import floats, numbers
from ._error import Error
from ._map import Map

if TYPE_CHECKING:
    from typing_extensions import Self

Coordinates: TypeAlias = Sequence[float] | NDArray[Any]


def cell(*, row: int, column: int) -> tuple[int, int]:
    """The point of ``array[row, column]``."""
    return operator.index(column), operator.index(row)


class Lattice(Map[Coordinates, NDArray[Any]]):
    """What grids and voxels share."""

    _axes: ClassVar[str]

    @classmethod
    def from_walls(cls, walls: ArrayLike) -> Self:
        """From ``walls[y, x]``, or for voxels ``walls[z, y, x]``, where anything but 0 or False is a wall."""
        array = numbers(walls, "walls", cls._axes)
        if array.dtype.kind == "f" and np.isnan(array).any():
            raise Error("walls holds NaN; use 0 for free and 1 for a wall")
        return cls(_native.from_walls(array.shape[::-1], (array != 0).tobytes()))

    @classmethod
    def from_costs(cls, costs: ArrayLike) -> Self:
        """From the cost of entering each cell, in the same order, where 0, negative or infinite is a wall."""
        array = numbers(costs, "costs", cls._axes)
        return cls(_native.from_costs(array.shape[::-1], floats(array)))

    @property
    def shape(self) -> tuple[int, ...]:
        """That of its array: ``(height, width)``, or ``(depth, height, width)``."""
        return self._shape

    @property
    def width(self) -> int:
        """The cells along x."""
        return self._shape[-1]

    @property
    def height(self) -> int:
        """The cells along y."""
        return self._shape[-2]

    def set(self, cells: Iterable[Coordinates], terrain: str | float) -> None:
        """Gives some cells a character of a text grid, such as ``"#"``, or a cost."""
        self._native.set(cells, terrain)

    def fill(self, first: Coordinates, size: Coordinates, terrain: str | float) -> None:
        """The same for a rectangle or a box."""
        self._native.fill(first, size, terrain)

    def set_passage(self, start: Coordinates, end: Coordinates, state: Literal["open", "one-way", "closed"]) -> None:
        """Sets the way between two neighbours, as for a thin wall or a ledge."""
        self._native.set_passage(start, end, state)


class Grid(Lattice):
    """Squares or hexes. A point is ``(x, y)``, which is ``array[y, x]``."""

    _axes = "rows, columns"
    _makers = "Grid.from_walls(array), Grid.from_costs(array), Grid.from_text(text) or Grid.open(file)"

    @classmethod
    def from_text(cls, rows: str | Iterable[str]) -> Self:
        """From a text grid: ``.`` free, ``#`` wall, ``1`` to ``9`` that cost, or a letter for a class of terrain."""
        text = rows if isinstance(rows, str) else "\n".join(rows)
        return cls(_native.open("grid.txt", text.encode(), []))


class Voxels(Lattice):
    """Cubes. A point is ``(x, y, z)``, which is ``array[z, y, x]``."""

    _axes = "slices, rows, columns"
    _makers = "Voxels.from_walls(array), Voxels.from_costs(array) or Voxels.open(file)"

    @property
    def depth(self) -> int:
        """The cells along z."""
        return self._shape[0]
