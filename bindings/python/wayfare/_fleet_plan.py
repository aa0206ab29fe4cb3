"""Plans in which no two agents share a place, and the planner that improves them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import Any, Generic, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import checked
from ._base import BaseMap
from ._types import Integer, Number, Point, Points


class FleetPlan(Generic[Points]):
    """A path for each agent or the reason for none, and what is proven. It is true if a plan was found."""

    status: Literal["found", "no_path", "incomplete"]
    reason: str | None
    """Why the status is not "found"."""
    quality: Literal["exact", "bounded"] | None
    verdict: str
    """What is proven, in one line."""
    cost: int | None
    """The sum of the arrival times."""
    makespan: int | None
    """The time of the last arrival."""
    lower_bound: int | None
    """It is proven that no plan costs less than this."""
    bound: float | None
    """The plan costs at most this many times the cheapest."""
    blocked_agents: list[int]
    """If there is no plan: agents that cannot all arrive, even with no others on the map."""
    work: int
    """The work that was done, in the units of a planner's `step`."""
    micros: float
    """The wall time of the planning."""
    paths: list[Points]
    """``paths[i][t]`` is where agent i is at time t. A path ends at its last arrival. With no plan, there are none."""

    def __init__(self, map: BaseMap[Any, Points], native: _native.FleetPlan) -> None:
        self._native: _native.FleetPlan | None = native
        words, costs, rest = native.summary()
        self.status, self.reason, self.quality, self.verdict = words
        self.cost, self.makespan, self.lower_bound, self.bound = costs
        self.blocked_agents, self.work, self.micros = rest
        packed, lengths = native.paths()
        places: Any = map._points(packed, map._is_whole)
        self._places, self._offsets = places, [0, *accumulate(lengths)]
        self.paths = [places[first:end] for first, end in pairwise(self._offsets)]

    @property
    def found(self) -> bool:
        """Whether there is a plan."""
        return self.status == "found"

    def to_array(self) -> NDArray[Any]:
        """The whole plan as ``array[time, agent]``, from time 0 to the makespan. An agent stays at its goal.

        On a grid its shape is (times, agents, 2). On a graph it is (times, agents), and holds the nodes' labels.
        """
        places = np.fromiter(self._places, object) if isinstance(self._places, list) else self._places
        offsets, times = np.array(self._offsets), np.arange(0 if self.makespan is None else self.makespan + 1)
        return np.asarray(places[np.minimum(offsets[:-1] + times[:, None], offsets[1:] - 1)])

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"<FleetPlan {self.verdict}>"

    def __getstate__(self) -> dict[str, Any]:
        """A plan is pickled without its map, so no fleet can follow the copy."""
        return vars(self) | {"_native": None}


class FleetPlanner(Generic[Points]):
    """Finds a first plan at once, and then cheaper ones. It plans on the map as that was at first."""

    def __init__(
        self,
        map: BaseMap[Point, Points],
        starts: Iterable[Point],
        goals: Iterable[Point],
        threads: Integer,
        options: Mapping[str, object],
    ) -> None:
        starts_at, goals_at = ([map._native_point(point) for point in points] for points in (starts, goals))
        self._map = map
        self._native = _native.FleetPlanner(
            map._native, starts_at, goals_at, map._native_options(options), checked(threads, "threads")
        )

    def set_effort(self, effort: Number | None) -> None:
        """Sets the budget of all its steps together. With None, only a proof ends the search."""
        self._native.set_effort(effort)

    def step(self, work: Integer) -> bool:
        """Does about this much work, and returns whether the answer is proven or the effort is spent.

        50,000 takes about two milliseconds. Stepping never changes the plan that an effort gives.
        """
        return self._native.step(work)

    def run(self, seconds: Number | None = None) -> FleetPlan[Points]:
        """Goes on until the answer is proven, the effort is spent or these seconds have passed.

        With neither seconds nor an effort, it sets an effort of 1.
        """
        self._native.run(seconds)
        return self.plan()

    @property
    def cost(self) -> int | None:
        """The cost of the best plan so far. Unlike `plan`, it copies nothing."""
        return self._native.cost()

    def plan(self) -> FleetPlan[Points]:
        """The best plan so far. Its status is incomplete until there is a first one."""
        return FleetPlan(self._map, self._native.plan())
