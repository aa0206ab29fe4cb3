"""A searcher that belongs to one unit."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _native
from ._answer import Answer
from ._help import takes
from ._map import Map
from ._options import Options
from ._types import Point, Points

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Searcher:
    """Keeps the planner of ``algorithm="dstar-lite"`` between the queries of one unit."""

    def __init__(self) -> None:
        self._native = _native.Searcher()

    @takes(Options)
    def path(
        self,
        map: Map[Point, Points],
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        **options: Unpack[Options],
    ) -> Answer[Points]:
        """Finds a path as ``map.path`` does, with this searcher's planner."""
        query = map._query(start, goal, to_any, options)
        return Answer(map, query, map._native.path(query, self._native))
