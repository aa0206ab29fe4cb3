"""One agent among others whose paths are known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Generic

from . import _native
from ._arrays import checked
from ._base import BaseMap
from ._fleet_plan import FleetPlan
from ._types import Flag, Integer, Point, Points


class Reservations(Generic[Point, Points]):
    """Paths that are taken, and a search for the earliest arrival among them. It sees the map's later edits."""

    def __init__(self, map: BaseMap[Point, Points], options: Mapping[str, object]) -> None:
        self._map, self._native = map, _native.Reservations(map._native, map._native_options(options))

    def reserve(self, path: Iterable[Point], time: Integer = 0, *, leaves: Flag = False) -> int:
        """Takes ``path[i]`` at ``time + i``, and returns a number for `release`.

        The path need not follow the map's moves. Its end stays taken for ever, unless it `leaves`.
        """
        return self._native.reserve(map(self._map._native_point, path), checked(time, "time"), leaves)

    def release(self, reservation: Integer) -> None:
        """Frees a reserved path."""
        self._native.release(checked(reservation, "a reservation"))

    def path(self, start: Point, goal: Point, time: Integer = 0, *, leaves: Flag = False) -> FleetPlan[Points]:
        """The earliest arrival of an agent that is at `start` at `time`, as a plan with one path. It is not reserved.

        Unless the agent `leaves` the map at its goal, it arrives only when it can stay.
        """
        start_at, goal_at = map(self._map._native_point, (start, goal))
        return FleetPlan(self._map, self._native.path(start_at, goal_at, checked(time, "time"), leaves))
