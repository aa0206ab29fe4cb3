"""The settings of a bake, and the arrays of a level."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from ._arrays import floats, indices, numbers
from ._reading import Reading, pairs
from ._types import Flag, Integer, Number


class Baking(TypedDict, total=False):
    """The settings of a bake, as keyword arguments. Lengths are in the level's own units. None gives the default.

    radius: a number
        How far the mesh keeps from walls and ledges. Default: 0.6, or 0 for an outline or a grid.
    height: a number
        The headroom that the agent needs. Default: 2.
    climb: a number
        The highest step that it takes. Default: 0.9.
    slope: a number
        The steepest ground that it walks on, in degrees. Default: 45.
    jump_down: a number
        Makes links of class j off ledges up to this high. Default: none.
    jump_across: a number
        Makes links of class j over gaps up to this wide. Default: none.
    cell_size: a number
        The width of a voxel. Default: a third of the radius or the climb.
    cell_height: a number
        How far the mesh may stray from the ground. Default: half the cell size.
    tile_size: a number
        The width of a tile. Smaller tiles rebake sooner. Default: 128 cells.
    up: "y" or "z"
        The axis that points up. Points stay in the model's own axes. Default: y.
    threads: a whole number
        The most threads that the bake and its rebakes use. Default: one for each core.
    live: True or False
        Keeps the level with the mesh, so that its geometry can change. Default: off.
    """

    radius: Number | None
    height: Number | None
    climb: Number | None
    slope: Number | None
    jump_down: Number | None
    jump_across: Number | None
    cell_size: Number | None
    cell_height: Number | None
    tile_size: Number | None
    up: Literal["y", "z"] | str | None
    threads: Integer | None
    live: Flag | None


class FileBaking(Baking, Reading, total=False):
    """The settings of a bake of a file, and the options for reading it."""

    area: Mapping[str, str] | None


def settings_pairs(settings: Mapping[str, Any]) -> list[tuple[str, str]]:
    area = settings.get("area") or {}
    if not isinstance(area, Mapping):
        raise TypeError(f'area must map materials to classes, as in {{"Water": "w"}}, not {area!r}')
    return pairs({**settings, "area": [f"{material}={letter}" for material, letter in area.items()]})


def triangle_arrays(vertices: ArrayLike, triangles: ArrayLike, areas: str) -> tuple[bytes, bytes, str]:
    corners = numbers(triangles, "triangles", "triangles, 3", 3)
    return floats(numbers(vertices, "vertices", "vertices, 3", 3)), indices(corners, "triangles"), areas
