"""Reads a map's file, with the options that say how."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict, TypeGuard

from . import _native
from ._error import warn
from ._types import Flag, Number


class Reading(TypedDict, total=False):
    """The options for reading a map's file, as keyword arguments. None gives an option its default.

    cells: "walls", "costs" or "colours"
        What the numbers of a table, or the pixels of an image, mean.
    cost_from: a name
        The Tiled property that holds a tile's cost, or the column or key that holds an edge's weight.
    directed: True or False
        Whether the edges of an edge list run one way.
    floor: a name, or a list of names
        The Tiled or LDtk layers to walk on. A cell that none of them fills is a wall.
    inflate: a number
        Grows walls by a robot's radius: in metres on a ROS map, and in pixels on an image.
    level: a name
        The level of an LDtk project: its name, "World/Level", or its iid.
    reach: a number
        On a navmesh in OBJ or glTF, how far above or below a floor a point may be and still be on it.
    shapes: "touch", "centre" or "none"
        Which cells a Tiled collision shape blocks. Default: touch.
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
    directed: Flag | None
    floor: str | Sequence[str] | None
    inflate: Number | None
    level: str | None
    reach: Number | None
    shapes: Literal["touch", "centre", "none"] | str | None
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
    """The name and the text of each option that is not None. One that is a list is repeated."""
    lists = {name: value if is_list(value) else [value] for name, value in options.items()}
    return [(name, str(value)) for name, values in lists.items() for value in values if value is not None]


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str)
