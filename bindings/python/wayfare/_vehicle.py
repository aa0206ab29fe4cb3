"""Routes that a vehicle can drive, and the search for one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answer import Stats
from ._arrays import numbers
from ._error import Error
from ._types import Coordinates, Flag, Integer, Number


class VehicleRoute:
    """A path that a vehicle can drive or the reason for none, and what is proven. It is true if a path was found."""

    status: Literal["found", "no_path", "incomplete"]
    reason: str | None
    """Why the status is not "found"."""
    quality: Literal["exact", "bounded"] | None
    verdict: str
    """What is proven, in one line."""
    cost: float | None
    """The length times the costs of the cells under the pose, with the penalties."""
    lower_bound: float | None
    """It is proven that no path costs less than this."""
    bound: float | None
    """The path costs at most this many times the cheapest."""
    length: float | None
    """How far the pose travels."""
    path: NDArray[np.float64]
    """A row of x, y and a heading in degrees for each pose. With no path, there are no rows."""
    reversals: list[int]
    """The indexes of the poses at which the vehicle changes between forward and reverse."""
    starts_in_reverse: bool
    stats: Stats

    def __init__(self, search: _native.VehicleSearch) -> None:
        words, costs, (poses, self.reversals, self.starts_in_reverse), stats = search.route()
        self.status, self.reason, self.quality, self.verdict = words
        self.cost, self.lower_bound, self.bound, self.length = costs
        self.path, self.stats = np.frombuffer(poses, np.float64).reshape(-1, 3), Stats._make(stats)

    @property
    def found(self) -> bool:
        """Whether there is a path."""
        return self.status == "found"

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"<VehicleRoute {self.verdict}>"


def outline(footprint: ArrayLike | None) -> list[float]:
    """A length and a width, or the x and y of each corner."""
    if footprint is None:
        return []
    is_polygon = np.ndim(footprint) > 1
    array = numbers(footprint, "footprint", "corners, 2" if is_polygon else "length and width", 2)
    if is_polygon and len(array) < 3:
        raise Error("footprint has too few corners; give three or more, or (length, width)", "invalid_option")
    return [*map(float, array.flat)]


def pose(given: Coordinates, name: str) -> list[float]:
    array = np.asanyarray(given)
    if array.shape != (3,):
        raise Error(f"{name} is not a pose; give (x, y, degrees)")
    return [*map(float, numbers(array, name, "x y and degrees"))]


class VehicleSearch:
    """Finds a vehicle's route in steps, on the map as that was at first."""

    def __init__(
        self,
        map: _native.Map,
        start: Coordinates,
        goal: Coordinates,
        vehicle: tuple[Number, ArrayLike | None, Flag, Number, Number, Number],
        options: Mapping[str, object],
    ) -> None:
        settings = (vehicle[0], outline(vehicle[1]), *vehicle[2:])
        self._native = _native.VehicleSearch(map, pose(start, "start"), pose(goal, "goal"), settings, options)

    def step(self, work: Integer) -> bool:
        """Does about this much work, and returns whether the search has ended or spent a budget.

        25,000 takes about a millisecond. Stepping never changes the route.
        """
        return self._native.step(work)

    def run(self) -> VehicleRoute:
        """Goes on to the end."""
        self._native.step(2**64 - 1)
        return self.route()

    def route(self) -> VehicleRoute:
        """The route as it stands."""
        return VehicleRoute(self._native)
