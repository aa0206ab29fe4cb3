"""Searches that keep their state between calls."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic

from . import _native
from ._answer import Answer, Points
from ._error import Error
from ._fields import Point

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._map import Map
    from ._options import Options


class Searcher:
    """Keeps the planner of ``algorithm="dstar-lite"`` between the queries of one unit."""

    def __init__(self) -> None:
        self._native = _native.Searcher()

    def path(
        self,
        map: Map[Point, Points],
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        **options: Unpack[Options],
    ) -> Answer[Points]:
        """As ``map.path``."""
        asked = map._ask(start, goal, to_any, options)
        return Answer(map, asked, map._native.path(asked, self._native))


class Search(Generic[Points]):
    """A query in progress, on the map as it was when it began. Stepping never changes its answer."""

    def __init__(self, map: Map[Point, Points], asked: _native._Asked) -> None:
        self._map, self._native = map, map._native.search(asked)

    def step(self, work: int) -> bool:
        """Expands at most this many nodes, and says whether the search has ended."""
        return self._native.step(work)

    def answer(self) -> Answer[Points]:
        """The answer as it stands, which is incomplete until the search has ended."""
        return Answer(self._map, None, self._native.answer())

    def path_so_far(self) -> Points:
        """A legal path from the start toward the goal, so that a unit can set out."""
        return self._map._points(self._native.path_so_far(), self._map._is_whole)


class Scheduler(Generic[Point, Points]):
    """Shares a budget per frame among requests, each under a key such as its unit's id."""

    def __init__(self, map: Map[Point, Points]) -> None:
        self._map, self._native = map, map._native.scheduler()
        self._ready: dict[int, Answer[Points]] = {}

    def submit(
        self,
        key: int,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        priority: int = 0,
        **options: Unpack[Options],
    ) -> None:
        """Adds a request, in place of any that its key has. A higher priority goes first."""
        self._native.submit(key, self._map._ask(start, goal, to_any, options), priority)
        self._ready.pop(key, None)

    def cancel(self, key: int) -> None:
        """Drops a key's request, its answer and its planner."""
        self._native.cancel(key)
        self._ready.pop(key, None)

    def tick(self, work: int) -> None:
        """Does about this much work. A unit of it is one plain expansion."""
        self._native.tick(work)

    def poll(self) -> list[tuple[int, Answer[Points]]]:
        """Takes the answers that are ready, by key. A refused request raises an Error with its key, and they wait."""
        while finished := self._native.poll():
            key, found = finished
            if isinstance(found, Error):
                found.key, found.args = key, (f"request {key}: {found}",)
                raise found
            self._ready[key] = Answer(self._map, None, found)
        ready, self._ready = self._ready, {}
        return [*ready.items()]

    @property
    def pending(self) -> int:
        """The count of requests that are not yet answered."""
        return self._native.pending()

    def is_pending(self, key: int) -> bool:
        """Whether a key has one of those."""
        return self._native.is_pending(key)

    def path_so_far(self, key: int) -> Points:
        """A legal path toward the goal of a pending request. It is empty until its first turn."""
        return self._map._points(self._native.path_so_far(key), self._map._is_whole)
