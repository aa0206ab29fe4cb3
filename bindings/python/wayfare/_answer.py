"""What a query gives."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._map import Map
    from ._native import _Answer, _Asked

Points = TypeVar("Points")


class Stats(NamedTuple):
    """The work that a query took."""

    expanded: int
    generated: int
    reopened: int
    stale: int
    peak_open: int
    micros: float


class Answer(Generic[Points]):
    """A path, and what is proven of it. It is true if the goal was reached."""

    __slots__ = ("_asked", "_first", "_map", "_rest", "_waypoints", "cost", "path", "quality", "reason", "status")

    status: Literal["found", "partial", "no_path", "incomplete"]
    reason: str | None
    """Why the status is not found."""
    quality: Literal["exact", "bounded", "unproven"] | None
    cost: float | None
    path: Points
    """From the start to the goal, or empty: an array with a row for each point, or a graph's list of nodes."""

    def __init__(self, map: Map[Any, Points], asked: _Asked | None, found: _Answer) -> None:
        self.status, self.reason, self.quality, self.cost, path, is_whole, self._rest = found
        self.path = map._points(path, is_whole)
        self._waypoints: Points | None = self._rest[5] and map._points(self._rest[5], is_whole)
        self._map: Map[Any, Points] | None = map
        self._asked, self._first = asked, map._first

    @property
    def lower_bound(self) -> float | None:
        """No path is cheaper."""
        return self._rest[0]  # type: ignore[no-any-return]

    @property
    def bound(self) -> float | None:
        """The path costs at most this many times the cheapest."""
        return self._rest[1]  # type: ignore[no-any-return]

    @property
    def algorithm(self) -> str:
        """The one that ran."""
        return str(self._rest[2])

    @property
    def version(self) -> int:
        """The count of edits to the map that it is true of."""
        return int(self._rest[3])

    @property
    def stats(self) -> Stats:
        """The work that it took."""
        return Stats(*self._rest[4])

    @property
    def waypoints(self) -> Points | None:
        """The straight legs of ``smooth=True``."""
        return self._waypoints

    @property
    def trace(self) -> list[dict[str, Any]]:
        """The events of ``trace=True``."""
        return [json.loads(line) for line in (self._rest[6] or b"").splitlines()]

    @property
    def index(self) -> tuple[NDArray[np.int32], ...]:
        """The path in NumPy's order, so that ``array[answer.index]`` is its cells."""
        return index(self.path, self._first)

    @property
    def found(self) -> bool:
        """Whether the goal was reached."""
        return self.status == "found"

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        facts = [(name, getattr(self, name)) for name in ("reason", "quality", "cost")]
        said = "".join(f", {name}={value!r}" for name, value in facts if value is not None)
        return f"<Answer {self.status}{said}, {len(self.path)} points>"  # type: ignore[arg-type]

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """An answer travels without its map."""
        return None, {name: getattr(self, name) for name in self.__slots__} | {"_map": None, "_asked": None}

    def _repr_png_(self) -> bytes | None:
        """A notebook's picture. After an edit it would show another answer, so there is none."""
        if self._map is None or self._asked is None or self._map.version != self.version:
            return None
        start, goals, options = self._asked
        return self._map._native.render((start, goals, {**options, "trace": None}), "png", None, None)


def index(points: Any, first: tuple[int, ...] | None) -> tuple[NDArray[np.int32], ...]:
    """The index of some cells in an array whose first cell is `first`."""
    if first is None or points.dtype.kind != "i":
        raise TypeError("only cells and voxels have an index in an array")
    return tuple((points - first).T[::-1])


@dataclass(frozen=True)
class Explanation:
    """Why a query has its answer. Printing it gives its sentences."""

    facts: dict[str, Any]
    """The JSON of ``wayfare explain``."""

    @property
    def walls_to_remove(self) -> list[tuple[float, ...]]:
        """The fewest walls whose removal would open a path, if there is none."""
        return [tuple(wall) for wall in self.facts.get("walls_to_remove", [])]

    @property
    def via_cost(self) -> float | None:
        """The cost of the best route through ``via``."""
        return self.facts.get("via_cost")

    @property
    def text(self) -> str:
        """Its sentences, one on each line."""
        return "\n".join(self.facts["explanation"])

    def __repr__(self) -> str:
        return self.text
