"""Navigation meshes."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from threading import Event
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import floats, indices, numbers
from ._baking import Baking, FileBaking, settings_pairs, triangle_arrays
from ._fields import MeshRange
from ._help import takes
from ._map import Map
from ._options import Options
from ._types import Coordinates, Integer, Number

if TYPE_CHECKING:
    from typing_extensions import Buffer, Self, Unpack

Costs: TypeAlias = Mapping[str, Number | Literal["blocked"]]
Position: TypeAlias = tuple[float, ...]


class Ray(NamedTuple):
    """The result of a raycast: where it ends, whether that is its target, and the ends of the wall that stopped it."""

    point: Position
    arrives: bool
    wall: tuple[Position, Position] | None


class Polygons(NamedTuple):
    """The polygons of a navmesh, with the obstacles cut out."""

    vertices: NDArray[np.float64]
    """A row for each corner, one polygon after another."""
    neighbours: NDArray[np.int32]
    """For each vertex, the number of the polygon across the edge that starts there, or -1 for a wall."""
    sizes: NDArray[np.uint32]
    """The number of vertices in each polygon."""
    areas: str
    """The terrain class of each polygon."""


class NavMesh(Map[Coordinates, NDArray[np.float64]]):
    """A point is ``(x, y)`` on a flat mesh, and ``(x, y, z)`` on a 3D one. Y is up unless it was made with up="z".

    For `raycast`, `slide`, `closest`, `height` and `random_point`, the areas that `cost` blocks count as walls,
    and the unit keeps its `radius` from walls.
    """

    _constructors = "NavMesh.from_polygons(vertices, polygons), NavMesh.bake(file) or NavMesh.open(file)"

    @classmethod
    def from_polygons(
        cls,
        vertices: ArrayLike,
        polygons: Sequence[Sequence[Integer] | NDArray[Any]] | NDArray[Any],
        *,
        areas: str = "",
        tolerance: Number = 0,
    ) -> Self:
        """From the numbers of each convex polygon's vertices.

        `areas` has a terrain class for each polygon. Polygons that are within `tolerance` of meeting are joined.
        """
        points = numbers(vertices, "vertices", "vertices, 2 or 3", 2, 3)
        listed: list[Any] = [corner for polygon in polygons for corner in polygon]
        corners = indices(numbers(listed, "polygons", "n"), "polygons")
        sizes = np.array([len(polygon) for polygon in polygons], np.uint32).tobytes()
        return cls(_native.from_polygons(points.shape[1], floats(points), corners, sizes, areas, tolerance))

    @classmethod
    @takes(Baking)
    def bake(
        cls,
        file: str | PathLike[str],
        contents: Buffer | None = None,
        *,
        cancel: Event | None = None,
        **settings: Unpack[FileBaking],
    ) -> Self:
        """Bakes an OBJ or glTF level, an outline or a grid. Given `contents`, `file` is only their name.

        `area` gives materials their terrain classes, as in ``{"Water": "w"}``. It also takes the options of
        ``wayfare.open``. Setting the event `cancel` stops it with an Error.
        """
        data = None if contents is None else memoryview(contents).tobytes()
        return cls(_native.bake(file, data, settings_pairs(settings), cancel))

    @classmethod
    @takes(Baking)
    def bake_triangles(
        cls,
        vertices: ArrayLike,
        triangles: ArrayLike,
        *,
        areas: str = "",
        cancel: Event | None = None,
        **settings: Unpack[Baking],
    ) -> Self:
        """Bakes a level's triangles, which run counter-clockwise seen from the front.

        `areas` has a terrain class for each triangle, or one for all. In a live level, they are the object "level".
        """
        level = triangle_arrays(vertices, triangles, areas)
        return cls(_native.bake_triangles(level, settings_pairs(settings), cancel))

    def set_geometry(self, id: str, vertices: ArrayLike, triangles: ArrayLike, *, areas: str = "") -> None:
        """Adds an object to a live level, or replaces the one that has its id. The mesh changes at the next rebake."""
        self._mesh.set_geometry(id, triangle_arrays(vertices, triangles, areas))

    def set_box(self, id: str, corner: Coordinates, opposite: Coordinates, *, area: str = ".") -> None:
        """Like `set_geometry`, for a solid box between two opposite corners. Its top has the terrain class `area`."""
        self._mesh.set_box(id, corner, opposite, area)

    def remove_geometry(self, id: str) -> None:
        """Removes an object of a live level, which may be an OBJ object or a glTF node of its file."""
        self._mesh.remove_geometry(id)

    def rebake(self, max_tiles: Integer | None = None) -> int:
        """Bakes the tiles that are out of date, or at most `max_tiles` of them, and returns the number that are left.

        The mesh changes in one edit, when the last is baked. Other threads can query and edit the map meanwhile.
        """
        return self._mesh.rebake(max_tiles)

    def add_obstacle(self, outline: Iterable[Coordinates], margin: Number = 0, height: Number | None = None) -> int:
        """Blocks the inside of an outline and a margin around it, and returns the obstacle's id.

        In 3D it fills the heights from its lowest point to its highest, or to `height` above its lowest.
        """
        return self._mesh.add_obstacle((outline, margin, height))

    def remove_obstacle(self, obstacle: Integer) -> None:
        """Removes the obstacle that has this id."""
        self._mesh.remove_obstacle(obstacle)

    def paint(self, outline: Iterable[Coordinates], area: str, margin: Number = 0, height: Number | None = None) -> int:
        """Gives a terrain class to the ground that such an obstacle would block, and returns the paint's id."""
        return self._mesh.paint((outline, margin, height), area)

    def remove_paint(self, paint: Integer) -> None:
        """Removes the paint that has this id."""
        self._mesh.remove_paint(paint)

    @property
    def changed(self) -> int:
        """The number of polygons that the last edit replaced. It is 0 after an obstacle that meets no floor."""
        return self._mesh.changed()

    def tiles(self) -> list[tuple[int, int]]:
        """The column and the row of each tile. In a bake, a tile starts at those multiples of the tile size."""
        return [(column, row) for column, row in self._mesh.tiles()]

    def tile(self, tile: tuple[Integer, Integer]) -> Self:
        """Makes a navmesh of one tile, to save or to add to another. It has no obstacles or paint."""
        return type(self)(self._mesh.tile(tile))

    def add_tiles(self, other: NavMesh) -> None:
        """Adds the tiles of a navmesh that was baked alike, in place of those with the same column and row."""
        if not isinstance(other, NavMesh):
            raise TypeError(f"give a NavMesh, not {other!r}")
        self._mesh.add_tiles(other._native)

    def remove_tile(self, tile: tuple[Integer, Integer]) -> None:
        """Removes a tile, and its jump links."""
        self._mesh.remove_tile(tile)

    @takes(Options)
    def range(self, start: Coordinates, max_cost: Number, **options: Unpack[Options]) -> MeshRange:  # type: ignore[misc]
        """Finds the ground that costs at most `max_cost` to reach."""
        arrays, native = self._native.range(self._native_point(start), max_cost, options)
        assert native is not None
        return MeshRange(self, arrays, native)

    def polygons(self) -> Polygons:
        """Lists its polygons, as they are now."""
        vertices, neighbours, sizes, areas = self._mesh.polygons()
        across, counts = np.frombuffer(neighbours, np.int32), np.frombuffer(sizes, np.uint32)
        return Polygons(self._points(vertices, is_whole=False), across, counts, areas)

    def raycast(self, start: Coordinates, end: Coordinates, *, cost: Costs | None = None, radius: Number = 0) -> Ray:
        """Follows the surface in a straight line, seen from above, from a point on the mesh toward any other."""
        point, arrives, wall = self._mesh.raycast(start, end, {"cost": cost, "radius": radius})
        return Ray(self._point(point), arrives, None if wall is None else (self._point(wall[0]), self._point(wall[1])))

    def slide(self, start: Coordinates, end: Coordinates, *, cost: Costs | None = None, radius: Number = 0) -> Position:
        """The point where a move over the surface ends, if it slides along the walls in its way."""
        return tuple(self._point(self._mesh.slide(start, end, {"cost": cost, "radius": radius})))

    def closest(self, point: Coordinates, *, cost: Costs | None = None, radius: Number = 0) -> Position | None:
        """The closest point on the mesh, or None if the unit can stand nowhere."""
        found = self._mesh.closest(point, {"cost": cost, "radius": radius})
        return None if found is None else self._point(found)

    def height(self, point: Coordinates, *, cost: Costs | None = None, radius: Number = 0) -> float | None:
        """The height of the floor within reach above or below a point, or None if there is none."""
        return self._mesh.height(point, {"cost": cost, "radius": radius})

    def random_point(
        self, start: Coordinates, *, seed: Integer | None = None, cost: Costs | None = None, radius: Number = 0
    ) -> Position:
        """A uniformly random point that can be reached from `start`. The same `seed` gives the same point.

        With no seed, it draws one from the module ``random``.
        """
        bits = random.getrandbits(64) if seed is None else seed
        return tuple(self._point(self._mesh.random_point(start, bits, {"cost": cost, "radius": radius})))

    @property
    def _mesh(self) -> _native.Mesh:
        return _native.Mesh(self._native)
