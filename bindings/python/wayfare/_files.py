"""Maps from files."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _native
from ._graph import Graph
from ._grids import Grid, Voxels
from ._map import Map
from ._navmesh import NavMesh

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Reading

KINDS: dict[str, type[Map[Any, Any]]] = {kind.__name__: kind for kind in (Grid, Voxels, Graph, NavMesh)}


def open(file: str | PathLike[str], **reading: Unpack[Reading]) -> Map[Any, Any]:
    """Opens a file of any format. ``Grid.open`` and the like also check the kind of map."""
    return load(file, None, reading)


def read(contents: bytes | str, name: str = "map", **reading: Unpack[Reading]) -> Map[Any, Any]:
    """Reads a file that is in memory. Its `name` helps to tell the format."""
    return load(name, contents.encode() if isinstance(contents, str) else memoryview(contents).tobytes(), reading)


def load(file: str | PathLike[str], contents: bytes | None, reading: Mapping[str, object]) -> Map[Any, Any]:
    lists = {name: value if isinstance(value, list | tuple) else [value] for name, value in reading.items()}
    pairs = [(name, str(value)) for name, values in lists.items() for value in values if value is not None]
    native = _native.open(file, contents, pairs)
    return KINDS[native.shape()[0]](native)
