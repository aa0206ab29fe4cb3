"""Searches that run in steps: one at a time, or many in a scheduler."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic

from . import _native
from ._answer import Answer
from ._base import BaseMap
from ._error import Error
from ._help import takes
from ._options import Options
from ._types import Integer, Point, Points

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Search(Generic[Points]):
    """A query in progress, on the map as it was when it began. Stepping never changes its answer."""

    def __init__(self, map: BaseMap[Point, Points], query: _native._Query) -> None:
        self._map, self._native = map, map._native.search(query)

    def step(self, work: Integer) -> bool:
        """Expands at most this many nodes, and returns whether the search has ended."""
        return self._native.step(work)

    def answer(self) -> Answer[Points]:
        """The answer so far. Its status is incomplete until the search has ended."""
        return Answer(self._map, None, self._native.answer())

    def path_so_far(self) -> Points:
        """A legal path from the start toward the goal, so that a unit can start to move."""
        return self._map._points(self._native.path_so_far(), self._map._is_whole)


class Scheduler(Generic[Point, Points]):
    """Shares a budget per frame among requests, each under a key such as its unit's id."""

    def __init__(self, map: BaseMap[Point, Points]) -> None:
        self._map, self._native = map, map._native.scheduler()
        self._ready: dict[int, Answer[Points]] = {}

    @takes(Options)
    def submit(
        self,
        key: Integer,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        priority: Integer = 0,
        **options: Unpack[Options],
    ) -> None:
        """Adds a request, which replaces any earlier request with this key. A higher priority goes first."""
        self._native.submit(key, self._map._query(start, goal, to_any, options), priority)
        self._ready.pop(int(key), None)

    def cancel(self, key: Integer) -> None:
        """Drops a key's request, its answer and its planner."""
        self._native.cancel(key)
        self._ready.pop(int(key), None)

    def tick(self, work: Integer) -> None:
        """Does about this much work. One unit of work is one expansion of plain A*."""
        self._native.tick(work)

    def poll(self) -> list[tuple[int, Answer[Points]]]:
        """Removes and returns the answers that are ready, each with its key.

        A refused request raises an Error that has its key. The other answers are kept for the next call.
        """
        while finished := self._native.poll():
            key, result = finished
            if isinstance(result, Error):
                result.key, result.args = key, (f"request {key}: {result}",)
                raise result
            self._ready[key] = Answer(self._map, None, result)
        ready, self._ready = self._ready, {}
        return [*ready.items()]

    @property
    def pending(self) -> int:
        """The number of requests that are not yet answered."""
        return self._native.pending()

    def is_pending(self, key: Integer) -> bool:
        """Whether the request with this key is still waiting for its answer."""
        return self._native.is_pending(key)

    def path_so_far(self, key: Integer) -> Points:
        """A legal path toward the goal of a pending request. It is empty until its search has begun."""
        return self._map._points(self._native.path_so_far(key), self._map._is_whole)
