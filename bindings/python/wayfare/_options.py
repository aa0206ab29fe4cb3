"""The names and types of keyword arguments. The engine checks their values."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict


class Options(TypedDict, total=False):
    """The options of a query. None is the default of each."""

    algorithm: Literal["auto", "dijkstra", "astar", "jps", "hub-labels", "dstar-lite", "hpa", "polyanya", "corridor"]
    moves: Literal[4, 8, 6, 18, 26, "any", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]
    corners: Literal["never", "one-side", "always"]
    diagonal_cost: float
    heuristic: str | Sequence[str]
    weight: float
    max_expansions: int | None
    max_memory: int | str | None
    max_cost: float | None
    slice: int | None
    size: int
    cost: Mapping[str, float | Literal["blocked"]]
    overlay: Mapping[tuple[int, ...], float | Literal["blocked"]]
    within: float
    nearest: bool
    snap: float | None
    smooth: bool
    points: Literal["cells", "corners", "none"]
    trace: bool | str | PathLike[str] | None
    """A file for the search's events, or True to have them in the answer."""
    max_index_memory: int | str | None


class Reading(TypedDict, total=False):
    """What a map's file leaves unsaid, as the command line's flags of these names."""

    cells: Literal["walls", "costs", "colours"]
    cost_from: str
    directed: bool
    floor: str | Sequence[str]
    inflate: float
    level: str
    reach: float
    shapes: str
    terrain: str | Sequence[str]
    threshold: float
    walls: str | Sequence[str]
    world: bool
