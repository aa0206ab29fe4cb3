"""Paths that know when they broke."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic

from ._base import BaseMap
from ._help import takes
from ._options import Options
from ._types import Integer, Point

if TYPE_CHECKING:
    from typing_extensions import Unpack


class PathWatcher(Generic[Point]):
    """Watches paths, each under a key such as its unit's id, and says which of them the map's edits have broken."""

    def __init__(self, map: BaseMap[Point, Any]) -> None:
        self._map, self._native = map, map._native.watcher()

    @takes(Options)
    def watch(self, key: Integer, path: Iterable[Point], **options: Unpack[Options]) -> None:
        """Watches an answer's path or waypoints, in place of any path that the key has. Give the options of its query."""
        self._native.watch(key, map(self._map._native_point, path), self._map._native_options(options))

    def reached(self, key: Integer, index: Integer) -> None:
        """Says that a key's unit has reached the point at this index, so that the path before it no longer matters."""
        self._native.reached(key, index)

    def forget(self, key: Integer) -> None:
        """Stops watching a key's path."""
        self._native.forget(key)

    def poll(self) -> list[tuple[int, int]]:
        """The keys of the paths that are broken now, each with the index of its first point that cannot be reached.

        They are no longer watched.
        """
        return self._native.poll()

    def is_watched(self, key: Integer) -> bool:
        """Whether a key has a path that is watched."""
        return self._native.is_watched(key)
