"""Converts the points of a grid or of voxels to NumPy indices."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# In cells. Points in metres are rounded to a nanometre, and a cell may be as small as a micrometre.
TOLERANCE = 0.01


class Pose(NamedTuple):
    """Where a grid whose points are in metres lies in the world."""

    resolution: float
    x: float
    y: float
    yaw: float
    rows: int

    def cells(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """The column and the row of each point. They are whole at the centre of a cell."""
        sin, cos = math.sin(self.yaw), math.cos(self.yaw)
        dx, dy = ((points - (self.x, self.y)) / self.resolution).T
        return np.column_stack([dx * cos + dy * sin - 0.5, self.rows - 0.5 - (dy * cos - dx * sin)])


def index(points: Any, first: tuple[int, ...] | None, pose: Pose | None) -> tuple[NDArray[np.int32], ...]:
    """The index of some cells in an array whose first cell is `first`."""
    if first is None:
        raise TypeError("only cells and voxels have an index in an array")
    if pose is not None:
        cells = pose.cells(points)
        if (abs(cells - cells.round()) < TOLERANCE).all():
            points = cells.round().astype(np.int32)
    if points.dtype.kind != "i":
        raise TypeError('a path of moves="any" bends between cells, so it has no index in an array')
    return tuple((points - first).T[::-1])
