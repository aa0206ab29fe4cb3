"""Agents that move a step at a time, while their goals and the map change."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import checked
from ._base import BaseMap
from ._error import Error
from ._fleet_plan import FleetPlan
from ._types import Integer, Point, Points

FleetState: TypeAlias = Literal["idle", "planning", "moving", "arrived", "no_path", "stuck"]

STATE_NAMES = np.array(_native.fleet_states())


class FleetAgent(NamedTuple):
    """One agent of a fleet as it is now. Its `position` and its `goal` are cells, or the labels of nodes."""

    position: Any
    goal: Any | None
    state: FleetState


class Fleet(Generic[Point, Points]):
    """Agents that each take a cell or a node, and move in steps without collisions. It sees the map's later edits."""

    def __init__(self, map: BaseMap[Point, Points], options: Mapping[str, object]) -> None:
        self._map, self._native = map, _native.Fleet(map._native, map._native_options(options))

    def set_budget(self, work: Integer) -> None:
        """Sets the work that a step may spend on planning, which is 200,000 at first. Any budget is safe."""
        self._native.set_budget(work)

    def add(self, at: Point) -> int:
        """Adds an idle agent on a free place, and returns its id."""
        return self._native.add(self._map._native_point(at))

    def follow(self, plan: FleetPlan[Points]) -> list[int]:
        """Adds an agent for each path of a plan to an empty fleet, and returns their ids.

        They pass each place in the plan's order, whatever the time. So a delay is safe, and they all arrive.
        """
        if not isinstance(plan, FleetPlan):
            raise TypeError(f"a fleet cannot follow a {type(plan).__name__}; give it the result of plan_fleet")
        if plan._native is None:
            raise Error("a fleet cannot follow a plan that was pickled or copied; give it the result of plan_fleet")
        return self._native.follow(plan._native)

    def remove(self, agent: Integer) -> None:
        """Removes an agent."""
        self._native.remove(checked(agent))

    def set_goal(self, agent: Integer, to: Point) -> None:
        """Sends an agent to a free place. Several may have one goal: each arrival makes the one before it idle."""
        self._native.set_goal(checked(agent), self._map._native_point(to))

    def stop(self, agent: Integer) -> None:
        """Takes an agent's goal away, so that it moves only to make way."""
        self._native.stop(checked(agent))

    def delay(self, agent: Integer) -> None:
        """Says that an agent cannot move in the next step. The others wait for it, or go round."""
        self._native.delay(checked(agent))

    def step(self) -> list[int]:
        """Lets each agent move or wait once, and returns those that have just arrived."""
        return self._native.step()

    @property
    def time(self) -> int:
        """The number of steps so far."""
        return self._native.count()[1]

    @property
    def ids(self) -> NDArray[np.uint32]:
        """The id of each agent, in the order added."""
        return np.frombuffer(self._native.ids(), np.uint32)

    @property
    def positions(self) -> Points:
        """Where each agent is, in that order: an array with a row for each, or a graph's list of nodes."""
        return self._map._points(self._native.positions(), self._map._is_whole)

    @property
    def states(self) -> NDArray[np.str_]:
        """The state of each agent, by its name."""
        return STATE_NAMES[np.frombuffer(self._native.states(), np.uint8)]

    def agent(self, agent: Integer) -> FleetAgent:
        """Describes one agent."""
        position, goal, state = self._native.agent(checked(agent))
        return FleetAgent._make([self._map._point(position), goal and self._map._point(goal), state])

    def copy(self) -> Fleet[Point, Points]:
        """A fleet that moves on the same map, and goes on as this one would."""
        copy = object.__new__(type(self))
        copy._map, copy._native = self._map, self._native.copy()
        return copy

    __copy__ = copy

    def __len__(self) -> int:
        return self._native.count()[0]

    def __repr__(self) -> str:
        return f"<Fleet of {len(self)} agents at step {self.time}>"
