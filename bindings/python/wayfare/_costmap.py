"""The settings of a costmap, and its masks."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import numbers
from ._error import Error
from ._reading import pairs
from ._types import Coordinates, Flag, Number

UNKNOWN = 255


class Costmap(TypedDict, total=False):
    """The settings of a costmap. Lengths are in metres on a grid with a resolution, and otherwise in cells.

    resolution: a number
        The side of a cell in metres. It puts the grid's points and costs in metres.
    origin: (x, y) or (x, y, yaw)
        The lower-left corner in metres, and the angle of the rows in radians. The array's last row is the lowest.
    inflate: a number
        The robot's inscribed radius. Cells this near to a wall are walls.
    inflation_radius: a number
        Cells up to this far from a wall cost more, by Nav2's curve.
    cost_scaling_factor: a number
        How fast that cost decays with the distance. Default: 10.
    cost_travel_multiplier: a number
        What the highest value of a free cell, 252, adds to a cost of 1. Default: 1.
    inflate_around_unknown: True or False
        Whether the inflation_radius takes unknown ground for an obstacle. Default: False.
    keepout: a YAML file, or an array
        A keep-out mask. An array has each cell's occupancy, from 0 to 100 or -1 for unknown. 100 or True is a wall.
    speed_mask: a YAML file, or an array
        A speed mask, in the same form. A cell that allows half of full speed costs twice as much.
    speed_base: a number
        The speed limit is this plus speed_multiplier times the occupancy, in percent. Default: 100.
    speed_multiplier: a number
        See speed_base. Default: -1.
    """

    resolution: Number | None
    origin: Coordinates | None
    inflate: Number | None
    inflation_radius: Number | None
    cost_scaling_factor: Number | None
    cost_travel_multiplier: Number | None
    inflate_around_unknown: Flag | None
    keepout: PathLike[str] | ArrayLike | None
    speed_mask: PathLike[str] | ArrayLike | None
    speed_base: Number | None
    speed_multiplier: Number | None


def with_costmap(native: _native.Map, shape: tuple[int, ...], settings: Mapping[str, Any]) -> _native.Map:
    """Passes the masks that are arrays as bytes, and every other setting as text."""
    texts, masks = dict(settings), []
    for name in "keepout", "speed_mask":
        mask = texts.pop(name, None)
        if isinstance(mask, str | PathLike):
            texts[name], mask = fspath(mask), None
        masks.append(b"" if mask is None else occupancy(mask, name, shape))
    return _native.with_costmap(native, pairs(texts), *masks)


def occupancy(mask: ArrayLike, name: str, shape: tuple[int, ...]) -> bytes:
    array = numbers(mask, name, "rows, columns")
    if array.shape != shape:
        raise Error(f"{name} has the shape {array.shape}; give it the grid's, {shape}")
    percent = array * 100.0 if array.dtype.kind == "b" else array.astype(np.float64)
    wrong = ~np.isin(percent, [*range(-1, 101), UNKNOWN])
    if wrong.any():
        raise Error(f"{name} has {array[wrong][0]}; use whole numbers from 0 to 100, or -1 for unknown")
    return np.where(percent < 0, UNKNOWN, percent).astype(np.uint8).tobytes()
