"""Opens a file that may hold any kind of map."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _native
from ._graph import Graph
from ._grids import Grid, Voxels
from ._help import takes
from ._map import Map
from ._navmesh import NavMesh
from ._reading import Reading, read_native

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

KINDS: dict[str, type[Map[Any, Any]]] = {kind.__name__: kind for kind in (Grid, Voxels, Graph, NavMesh)}


@takes(Reading)
def open(file: str | PathLike[str], **reading: Unpack[Reading]) -> Map[Any, Any]:
    """Opens a file of any format. ``Grid.open`` and the like also check the kind of map."""
    return wrap(read_native(file, None, reading))


@takes(Reading)
def read(contents: Buffer | str, name: str | PathLike[str] = "map", **reading: Unpack[Reading]) -> Map[Any, Any]:
    """Reads a file that is in memory. Its `name` helps to tell the format."""
    data = contents.encode() if isinstance(contents, str) else memoryview(contents).tobytes()
    return wrap(read_native(name, data, reading))


def wrap(native: _native.Map) -> Map[Any, Any]:
    return KINDS[native.shape()[0]](native)
