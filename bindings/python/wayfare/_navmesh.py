"""Navigation meshes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import floats, indices, numbers
from ._map import Map
from ._types import Coordinates, Integer, Number

if TYPE_CHECKING:
    from typing_extensions import Self


class NavMesh(Map[Coordinates, NDArray[np.float64]]):
    """A point is ``(x, y)`` on a flat mesh, and ``(x, y, z)`` with y up on a 3D one."""

    _constructors = "NavMesh.from_polygons(vertices, polygons) or NavMesh.open(file)"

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

    def add_obstacle(self, outline: Iterable[Coordinates], margin: Number = 0) -> int:
        """Blocks the inside of an outline and a margin around it, and returns the obstacle's id."""
        return self._native.add_obstacle(outline, margin)

    def remove_obstacle(self, obstacle: Integer) -> None:
        """Removes the obstacle that has this id."""
        self._native.remove_obstacle(obstacle)
