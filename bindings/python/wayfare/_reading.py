"""Reads a map's file, with the options that say how."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict, TypeGuard

from . import _native
from ._error import warn
from ._types import Coordinates, Flag, Number


class Reading(TypedDict, total=False):
    """The options for reading a map's file, as keyword arguments. None gives an option its default.

    cells: "walls", "costs" or "colours"
        What the numbers of a table, or the pixels of an image, mean.
    cost_from: a name
        The Tiled property that holds a tile's cost, or the column or key that holds an edge's weight.
    cost_scaling_factor: a number
        How fast the cost of inflation_radius decays with the distance. Default: 10.
    cost_travel_multiplier: a number
        What a costmap's highest value of a free cell, 252, adds to a cost of 1. Default: 1.
    directed: True or False
        Whether the edges of an edge list run one way.
    floor: a name, or a list of names
        The Tiled or LDtk layers to walk on. A cell that none of them fills is a wall.
    inflate: a number
        Grows walls by a robot's radius: in metres on a map with a resolution, and in pixels on an image.
    inflate_around_unknown: True or False
        Whether the inflation_radius takes unknown ground for an obstacle. Default: False.
    inflation_radius: a number
        Cells up to this far from a wall cost more, by Nav2's curve.
    keepout: a YAML file
        Nav2's keep-out mask. Its occupied pixels are walls, and its greys cost more.
    level: a name
        The level of an LDtk project: its name, "World/Level", or its iid.
    origin: (x, y) or (x, y, yaw)
        A grid's lower-left corner in metres, and the angle of its rows in radians.
    reach: a number
        On a navmesh in OBJ or glTF, how far above or below a floor a point may be and still be on it.
    resolution: a number
        The side of a grid's cell in metres. It puts the points and the costs in metres.
    shapes: "touch", "centre" or "none"
        Which cells a Tiled collision shape blocks. Default: touch.
    speed_base: a number
        The speed limit is this plus speed_multiplier times the mask's occupancy, in percent. Default: 100.
    speed_mask: a YAML file
        Nav2's speed mask. A cell that allows half of full speed costs twice as much.
    speed_multiplier: a number
        See speed_base. Default: -1.
    terrain: a name, or a list of names
        The layers, Tiled classes, or LDtk values or tags that a query can give a cost.
    threshold: a number
        A pixel darker than this is a wall: a share of white below 1, or a grey from 2 to 255.
    up: "y" or "z"
        The axis that points up in an OBJ or glTF model. Points stay in the model's own axes. Default: y.
    walls: a name, or a list of names
        The layers, Tiled properties or classes, or LDtk values or tags that are walls.
    world: True or False
        Whether the points and costs of a ROS map are in metres, and not in pixels.
    """

    cells: Literal["walls", "costs", "colours"] | str | None
    cost_from: str | None
    cost_scaling_factor: Number | None
    cost_travel_multiplier: Number | None
    directed: Flag | None
    floor: str | Sequence[str] | None
    inflate: Number | None
    inflate_around_unknown: Flag | None
    inflation_radius: Number | None
    keepout: str | PathLike[str] | None
    level: str | None
    origin: Coordinates | None
    reach: Number | None
    resolution: Number | None
    shapes: Literal["touch", "centre", "none"] | str | None
    speed_base: Number | None
    speed_mask: str | PathLike[str] | None
    speed_multiplier: Number | None
    terrain: str | Sequence[str] | None
    threshold: Number | None
    up: Literal["y", "z"] | str | None
    walls: str | Sequence[str] | None
    world: Flag | None


def read_native(file: str | PathLike[str], contents: bytes | None, reading: Mapping[str, object]) -> _native.Map:
    """Reads `contents`, or else the file, and issues the reader's warnings."""
    native, warnings = _native.open(file, contents, pairs(reading))
    for warning in warnings:
        warn(warning)
    return native


def pairs(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """The name and the text of each option that is not None. One that is a list is repeated, unless it is a point."""
    origin = options.get("origin")
    if isinstance(origin, Iterable) and not isinstance(origin, str):
        options = {**options, "origin": ",".join(map(str, origin))}
    lists = {name: value if is_list(value) else [value] for name, value in options.items()}
    return [(name, str(value)) for name, values in lists.items() for value in values if value is not None]


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str)
