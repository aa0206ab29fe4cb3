"""Grids and voxels."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import chunks, floats, numbers, shape
from ._costmap import Costmap, with_costmap
from ._error import Error, warn
from ._help import takes
from ._map import Map
from ._options import Options
from ._reading import read_native
from ._types import Coordinates, Flag, Number
from ._vehicle import VehicleRoute, VehicleSearch

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


def cell(*, row: SupportsIndex, column: SupportsIndex) -> tuple[int, int]:
    """The point of ``array[row, column]``."""
    return operator.index(column), operator.index(row)


class Lattice(Map[Coordinates, NDArray[Any]]):
    """The base class of grids and voxels."""

    _axes: ClassVar[str]

    @classmethod
    def from_walls(cls, walls: ArrayLike) -> Self:
        """From ``walls[y, x]``, or for voxels ``walls[z, y, x]``, where anything but 0 or False is a wall."""
        array = cls._cells(walls, "walls")
        if array.dtype.kind == "f" and any(np.isnan(chunk).any() for chunk in chunks(array)):
            raise Error("walls holds NaN; use 0 for free and 1 for a wall")
        return cls(_native.from_walls(array.shape[::-1], [(chunk != 0).tobytes() for chunk in chunks(array)]))

    @classmethod
    def from_costs(cls, costs: ArrayLike) -> Self:
        """From the cost of entering each cell, in the same order, where 0, negative or infinite is a wall."""
        array = cls._cells(costs, "costs")
        if array.dtype.kind == "b":
            warn("costs holds booleans, so True is free and False is a wall; if True means a wall, use from_walls")
        return cls(_native.from_costs(array.shape[::-1], [*map(floats, chunks(array))]))

    @classmethod
    def _cells(cls, given: ArrayLike, name: str) -> NDArray[Any]:
        """Converts to an array of cells. The size is checked first, so an array that is too large is not copied."""
        sides = shape(given)[::-1]
        if len(sides) == len(cls._axes.split(",")):
            _native.check_size(sides)
        return numbers(given, name, cls._axes)

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its array: ``(height, width)``, or ``(depth, height, width)``."""
        return self._shape

    @property
    def width(self) -> int:
        """The number of cells along x."""
        return self._shape[-1]

    @property
    def height(self) -> int:
        """The number of cells along y."""
        return self._shape[-2]

    def set(self, cells: Iterable[Coordinates], terrain: str | Number) -> None:
        """Gives some cells a character of a text grid, such as ``"#"``, or a cost."""
        self._native.set(cells, terrain)

    def fill(self, first: Coordinates, size: Coordinates, terrain: str | Number) -> None:
        """Sets the terrain of a rectangle or a box, from its `first` cell and its `size`."""
        self._native.fill(first, size, terrain)

    def set_passage(
        self, start: Coordinates, end: Coordinates, state: Literal["open", "one-way", "closed"] | str
    ) -> None:
        """Opens or closes the move between two neighbouring cells, to make a thin wall or a ledge."""
        self._native.set_passage(start, end, state)


class Grid(Lattice):
    """Squares or hexes. A point is ``(x, y)``, which is ``array[y, x]``."""

    _axes = "rows, columns"
    _constructors = "Grid.from_walls(array), Grid.from_costs(array), Grid.from_text(text) or Grid.open(file)"

    @classmethod
    def from_text(cls, rows: str | Iterable[str]) -> Self:
        """From a text grid: ``.`` free, ``#`` wall, ``1`` to ``9`` that cost, or a letter for a class of terrain."""
        text = rows if isinstance(rows, str) else "\n".join(rows)
        return cls(read_native("grid.txt", text.encode(), {}))

    @takes(Options)
    def drive(
        self,
        start: Coordinates,
        goal: Coordinates,
        *,
        turning_radius: Number,
        footprint: ArrayLike | None = None,
        reverse: Flag = False,
        reverse_penalty: Number = 1,
        reversal_penalty: Number = 0,
        within_degrees: Number = 0,
        **options: Unpack[Options],
    ) -> VehicleRoute:
        """Finds a route that a vehicle can drive. A pose is ``(x, y, degrees)``, with the heading from +x toward +y.

        With a `turning_radius` of 0, it turns on the spot. `footprint` is ``(length, width)``, or the corners of a
        polygon at the pose 0, 0, 0. `reverse_penalty` is the factor on the cost of reversing, and `reversal_penalty`
        the cost of each change of direction. The last heading may be `within_degrees` of the goal's.
        Of the options, it follows `cost`, `within`, `max_expansions` and `max_memory`.
        """
        vehicle = (turning_radius, footprint, reverse, reverse_penalty, reversal_penalty, within_degrees)
        return VehicleSearch(self._native, start, goal, vehicle, options).run()

    @takes(Options)
    def vehicle_search(
        self,
        start: Coordinates,
        goal: Coordinates,
        *,
        turning_radius: Number,
        footprint: ArrayLike | None = None,
        reverse: Flag = False,
        reverse_penalty: Number = 1,
        reversal_penalty: Number = 0,
        within_degrees: Number = 0,
        **options: Unpack[Options],
    ) -> VehicleSearch:
        """Begins the search of `drive`, to run in steps."""
        vehicle = (turning_radius, footprint, reverse, reverse_penalty, reversal_penalty, within_degrees)
        return VehicleSearch(self._native, start, goal, vehicle, options)

    @classmethod
    @takes(Costmap)
    def from_walls(cls, walls: ArrayLike, **costmap: Unpack[Costmap]) -> Self:
        """From ``walls[y, x]``, where anything but 0 or False is a wall."""
        grid = super().from_walls(walls)
        return grid.with_costmap(**costmap) if costmap else grid

    @classmethod
    @takes(Costmap)
    def from_costs(cls, costs: ArrayLike, **costmap: Unpack[Costmap]) -> Self:
        """From the cost of entering each cell, as ``costs[y, x]``, where 0, negative or infinite is a wall."""
        grid = super().from_costs(costs)
        return grid.with_costmap(**costmap) if costmap else grid

    @takes(Costmap)
    def with_costmap(self, **costmap: Unpack[Costmap]) -> Self:
        """A copy with a resolution, an origin, inflation or masks. It keeps the settings that are not given."""
        return type(self)(with_costmap(self._native, self._shape, costmap))

    def cell_costs(self) -> NDArray[np.float64]:
        """The cost of entering each cell, as ``array[y, x]``. A wall's is infinite."""
        return np.frombuffer(_native.cell_costs(self._native), np.float64).reshape(self._shape)

    def costmap_values(self) -> NDArray[np.uint8]:
        """Nav2's value of each cell: 0 to 252 free, 253 within the inscribed radius, 254 an obstacle, 255 unknown."""
        return np.frombuffer(_native.costmap_values(self._native), np.uint8).reshape(self._shape)


class Voxels(Lattice):
    """Cubes. A point is ``(x, y, z)``, which is ``array[z, y, x]``."""

    _axes = "slices, rows, columns"
    _constructors = "Voxels.from_walls(array), Voxels.from_costs(array) or Voxels.open(file)"

    @property
    def depth(self) -> int:
        """The number of cells along z."""
        return self._shape[0]
