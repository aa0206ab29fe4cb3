"""Maps of polygons."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import floats, indices, numbers
from ._grids import Coordinates
from ._map import Map

if TYPE_CHECKING:
    from typing_extensions import Self


class NavMesh(Map[Coordinates, NDArray[np.float64]]):
    """A point is ``(x, y)`` on a flat mesh, and ``(x, y, z)`` with y up on a 3D one."""

    _makers = "NavMesh.from_polygons(vertices, polygons) or NavMesh.open(file)"

    @classmethod
    def from_polygons(
        cls,
        vertices: ArrayLike,
        polygons: Sequence[Sequence[int]] | NDArray[Any],
        *,
        areas: str = "",
        tolerance: float = 0,
    ) -> Self:
        """From the numbers of each convex polygon's vertices.

        `areas` has a class of terrain for each. Polygons that are within `tolerance` of meeting are joined.
        """
        points = numbers(vertices, "vertices", "vertices, 2 or 3", 2, 3)
        corners = indices(numbers([corner for polygon in polygons for corner in polygon], "polygons", "n"), "polygons")
        sizes = np.array([len(polygon) for polygon in polygons], np.uint32).tobytes()
        return cls(_native.from_polygons(points.shape[1], floats(points), corners, sizes, areas, tolerance))

    def add_obstacle(self, outline: Iterable[Coordinates], margin: float = 0) -> int:
        """Blocks the inside of an outline and a margin around it, and gives the id of that obstacle."""
        return self._native.add_obstacle(outline, margin)

    def remove_obstacle(self, obstacle: int) -> None:
        """Takes one away."""
        self._native.remove_obstacle(obstacle)
