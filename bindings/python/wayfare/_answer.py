"""The results of queries."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from ._base import BaseMap
from ._index import index
from ._types import Points

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._native import _Answer, _Query


class Stats(NamedTuple):
    """The work that a query took."""

    expanded: int
    generated: int
    reopened: int
    stale: int
    peak_open: int
    micros: float


class LinkTaken(NamedTuple):
    """A leg of a path that takes a link: from ``path[index]`` to ``path[index + 1]``."""

    index: int  # type: ignore[assignment]
    id: str | None


class Answer(Generic[Points]):
    """A path, and what is proven of it. It is true if the goal was reached."""

    __slots__ = (
        "_details",
        "_first",
        "_map",
        "_pose",
        "_query",
        "_waypoints",
        "cost",
        "path",
        "quality",
        "reason",
        "status",
    )

    status: Literal["found", "partial", "no_path", "incomplete"]
    reason: str | None
    """Why the status is not "found"."""
    quality: Literal["exact", "bounded", "unproven"] | None
    cost: float | None
    path: Points
    """From the start to the goal, or empty: an array with a row for each point, or a graph's list of nodes."""

    def __init__(self, map: BaseMap[Any, Points], query: _Query | None, result: _Answer) -> None:
        self.status, self.reason, self.quality, self.cost, path, is_whole, self._details = result
        self.path = map._points(path, is_whole)
        self._waypoints: Points | None = self._details[5] and map._points(self._details[5], is_whole)
        self._map: BaseMap[Any, Points] | None = map
        self._query, self._first, self._pose = query, map._first, map._pose

    @property
    def lower_bound(self) -> float | None:
        """It is proven that no path costs less than this."""
        return self._details[0]  # type: ignore[no-any-return]

    @property
    def bound(self) -> float | None:
        """The path costs at most this many times the cheapest."""
        return self._details[1]  # type: ignore[no-any-return]

    @property
    def algorithm(self) -> str:
        """The algorithm that ran."""
        return str(self._details[2])

    @property
    def version(self) -> int:
        """The version of the map that was searched."""
        return int(self._details[3])

    @property
    def stats(self) -> Stats:
        """The work that the search took."""
        return Stats(*self._details[4])

    @property
    def waypoints(self) -> Points | None:
        """The ends of the straight legs that ``smooth=True`` finds."""
        return self._waypoints

    @property
    def links(self) -> list[LinkTaken]:
        """The links that the path takes, in order."""
        return [LinkTaken(*link) for link in self._details[7]]

    @property
    def trace(self) -> list[dict[str, Any]]:
        """The events that ``trace=True`` records."""
        return [json.loads(line) for line in (self._details[6] or b"").splitlines()]

    @property
    def index(self) -> tuple[NDArray[np.int32], ...]:
        """The path in NumPy's order, so that ``array[answer.index]`` is its cells."""
        return index(self.path, self._first, self._pose)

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
        """An answer is pickled without its map."""
        return None, {name: getattr(self, name) for name in self.__slots__} | {"_map": None, "_query": None}

    def _repr_png_(self) -> bytes | None:
        """The picture in a notebook. It runs the query again, so there is none after the map is edited."""
        if self._map is None or self._query is None or self._map.version != self.version:
            return None
        start, goals, options = self._query
        return self._map._native.render((start, goals, {**options, "trace": None}), "png", None, None)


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
        """The explanation, with one sentence on each line."""
        return "\n".join(self.facts["explanation"])

    def __repr__(self) -> str:
        return self.text
