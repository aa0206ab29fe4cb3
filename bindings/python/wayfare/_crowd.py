"""Agents that walk to their goals and avoid each other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import checked, floats, numbers
from ._base import BaseMap
from ._help import takes
from ._types import Coordinates, Flag, Integer, Number

if TYPE_CHECKING:
    from typing_extensions import Unpack

AgentState: TypeAlias = Literal["idle", "planning", "moving", "waiting", "on_link", "arrived", "no_path", "stuck"]
AgentReason: TypeAlias = Literal[
    "start_blocked", "goal_blocked", "unreachable", "blocked_by_agents", "blocked_by_walls", "no_speed"
]

STATE_NAMES = np.array(_native.agent_states())


class AgentOptions(TypedDict, total=False):
    """The options of an agent, as keyword arguments. None gives an option its default.

    radius: a number, in the map's units
        The radius of its disc. Default: 0.5.
    speed: a number
        Its greatest speed. At 0 it stands, and cannot be pushed. Default: 3.
    acceleration: a number
        How fast its velocity can change. Default: 4 times its speed.
    priority: a whole number
        It gives way to moving agents with a higher one. Default: 0.
    hold: True or False
        While it has nowhere to go, it holds its ground and others walk around it. Default: off.
    kinematic: True or False
        The game moves it, as it does the player. It keeps its velocity and gives way to nothing. Default: off.
    manual_links: True or False
        It stays on a link until finish_link is called. Default: off.
    within: a number, in the map's units
        It arrives as soon as it is this close to its goal, which may then be blocked. Default: 0.
    nearest: True or False
        If its goal cannot be reached, it arrives at the closest point that can. Default: off.
    cost: a mapping from classes to numbers or "blocked"
        What each class of terrain or of links costs it. Costs choose its route, and do not slow it. Default: none.
    overlay: a mapping from cells to numbers or "blocked"
        An extra cost for each of some cells of a grid. Default: none.
    """

    radius: Number | None
    speed: Number | None
    acceleration: Number | None
    priority: Integer | None
    hold: Flag | None
    kinematic: Flag | None
    manual_links: Flag | None
    within: Number | None
    nearest: Flag | None
    cost: Mapping[str, Number | Literal["blocked"]] | None
    overlay: Mapping[Any, Number | Literal["blocked"]] | None


class Agent(NamedTuple):
    """One agent as it is now. `remaining_distance` is the length of the rest of its route, if it is on its way."""

    position: tuple[float, ...]
    velocity: tuple[float, ...]
    goal: tuple[float, ...] | None
    remaining_distance: float | None
    state: AgentState
    reason: AgentReason | None


class AgentEvent(NamedTuple):
    """An agent has changed its state. `reason` says why it has no path, or is stuck."""

    agent: int
    state: AgentState
    reason: AgentReason | None


class AgentLink(NamedTuple):
    """The link that an agent is crossing, from where it left the ground to where it will land."""

    id: str | None
    class_: str | None
    start: tuple[float, ...]
    end: tuple[float, ...]


class Crowd:
    """Agents that walk to their goals on a grid or a navmesh, and avoid each other. It sees the map's later edits.

    On a grid, cell ``(x, y)`` covers x to x + 1 and y to y + 1. The same calls give the same bits on every platform,
    whatever `threads` is. `planning_budget` is the work that planning may do in each step. With `saved`, the bytes
    from `save`, it goes on exactly as that crowd would have.
    """

    def __init__(
        self,
        map: BaseMap[Any, Any],
        *,
        threads: Integer = 1,
        planning_budget: Integer | None = None,
        saved: bytes | None = None,
    ) -> None:
        self._map, self._native = map, map._native.crowd(saved)
        budget = None if planning_budget is None else checked(planning_budget, "planning_budget")
        self._native.configure(checked(threads, "threads"), budget)

    @takes(AgentOptions)
    def add(self, at: Coordinates, **settings: Unpack[AgentOptions]) -> int:
        """Adds an idle agent at the nearest place where it fits, and returns its id."""
        return self._native.add(at, settings)

    @takes(AgentOptions)
    def set_options(self, agent: Integer, **settings: Unpack[AgentOptions]) -> None:
        """Changes the options that are given, and keeps the others."""
        self._native.set_options(checked(agent), settings)

    def remove(self, agent: Integer) -> None:
        """Removes an agent. Those that follow it become idle."""
        self._native.remove(checked(agent))

    def set_goal(self, agent: Integer, to: Coordinates) -> None:
        """Sends an agent to a point. A goal that moves a little at a time keeps its route."""
        self.order([agent], to)

    def order(self, agents: Iterable[Integer], to: Coordinates) -> None:
        """Sends a group to a point. It spreads around that, and roughly keeps its shape."""
        self._native.order([*map(checked, agents)], to)

    def follow(self, agent: Integer, leader: Integer) -> None:
        """Makes an agent chase another. It has arrived whenever it stands beside that one."""
        self._native.follow(checked(agent), checked(leader))

    def stop(self, agent: Integer) -> None:
        """Takes an agent's goal away, so that it brakes and is idle."""
        self._native.stop(checked(agent))

    def set_position(self, agent: Integer, at: Coordinates) -> None:
        """Says where an agent is: after the game's physics has moved it, or to teleport it."""
        self._native.set_position(checked(agent), at)

    def set_positions(self, positions: ArrayLike) -> None:
        """Says where every agent is, with a row for each in the order added."""
        self._native.set_positions(floats(numbers(positions, "positions", "agents, axes", self._map._dimensions)))

    def set_velocity(self, agent: Integer, velocity: Coordinates) -> None:
        """Sets an agent's velocity. A kinematic agent keeps it."""
        self._native.set_velocity(checked(agent), velocity)

    def finish_link(self, agent: Integer) -> None:
        """Ends an agent's crossing of a link, and puts it at the far end."""
        self._native.finish_link(checked(agent))

    def tick(self, seconds: Number) -> None:
        """Advances by some seconds. A long tick is split into short steps."""
        self._native.tick(seconds)

    @property
    def time(self) -> float:
        """The sum of the ticks."""
        return self._native.count()[1]

    @property
    def ids(self) -> NDArray[np.uint32]:
        """The id of each agent, in the order added."""
        return np.frombuffer(self._native.ids(), np.uint32)

    @property
    def positions(self) -> NDArray[np.float64]:
        """A row for each agent, in the order added."""
        return self._rows(self._native.positions())

    @property
    def velocities(self) -> NDArray[np.float64]:
        """The velocity of each agent in the last tick. A game that moves its own bodies should aim for these."""
        return self._rows(self._native.velocities())

    @property
    def states(self) -> NDArray[np.str_]:
        """The state of each agent, by its name."""
        return STATE_NAMES[np.frombuffer(self._native.states(), np.uint8)]

    @property
    def events(self) -> list[AgentEvent]:
        """The changes of state in the last tick, in order."""
        return [*map(AgentEvent._make, self._native.events())]

    def agent(self, agent: Integer) -> Agent:
        """Describes one agent."""
        position, velocity, goal, *rest = self._native.agent(checked(agent))
        return Agent._make([self._point(position), self._point(velocity), goal and self._point(goal), *rest])

    def route(self, agent: Integer) -> NDArray[np.float64]:
        """The corners of the rest of an agent's route. There are none unless it is on its way."""
        return self._rows(self._native.route(checked(agent)))

    def link(self, agent: Integer) -> AgentLink | None:
        """The link that an agent is on."""
        link = self._native.link(checked(agent))
        return link and AgentLink(link[0], link[1], self._point(link[2]), self._point(link[3]))

    def save(self) -> bytes:
        """Everything but the map."""
        return self._native.save()

    def copy(self) -> Crowd:
        """A crowd that walks on the same map, and goes on as this one would."""
        copy = object.__new__(type(self))
        copy._map, copy._native = self._map, self._native.copy()
        return copy

    __copy__ = copy

    def __len__(self) -> int:
        return self._native.count()[0]

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} agents at {self.time:g} s>"

    def _point(self, coordinates: list[float]) -> tuple[float, ...]:
        return tuple(coordinates[: self._map._dimensions])

    def _rows(self, packed: bytearray) -> NDArray[np.float64]:
        return np.frombuffer(packed, np.float64).reshape(-1, self._map._dimensions)
