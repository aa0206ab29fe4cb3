"""The queries and edits that every kind of map has."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from threading import Event
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _native
from ._answer import Answer, Explanation
from ._arrays import checked
from ._base import BaseMap
from ._error import Error
from ._fields import Field, Flow
from ._fleet import Fleet
from ._fleet_plan import FleetPlan, FleetPlanner
from ._help import takes
from ._options import Options
from ._reading import Reading, read_native
from ._reservations import Reservations
from ._routing import CostTable
from ._stepping import Scheduler, Search
from ._types import Flag, Integer, Number, Point, Points
from ._watcher import PathWatcher

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Map(BaseMap[Point, Points]):
    """A Grid, Voxels, a Graph or a NavMesh. Threads can share one, and it pickles with its edits and indexes."""

    @classmethod
    @takes(Reading)
    def open(cls, file: str | os.PathLike[str], **reading: Unpack[Reading]) -> Self:
        """Opens a file as ``wayfare.open`` does, but raises an Error if it holds another kind of map."""
        native = read_native(file, None, reading)
        kind = native.shape()[0]
        if not cls._is_kind(kind):
            raise Error(f"{file} holds a {kind}, not a {cls.__name__}; use wayfare.open")
        return cls(native)

    @takes(Options)
    def path(
        self,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        **options: Unpack[Options],
    ) -> Answer[Points]:
        """Finds the cheapest path to `goal`, or to whichever point of `to_any` is cheapest to reach."""
        query = self._query(start, goal, to_any, options)
        return Answer(self, query, self._native.path(query, None))

    @takes(Options)
    def reachable(
        self,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        **options: Unpack[Options],
    ) -> bool:
        """Says whether a path exists. It needs no search where the map's connected components can tell."""
        return self._native.reachable(self._query(start, goal, to_any, options))

    @takes(Options)
    def paths(
        self, pairs: Iterable[Iterable[Point]], *, threads: Integer | None = None, **options: Unpack[Options]
    ) -> list[Answer[Points]]:
        """Answers each pair of a start and a goal, in order. It uses all cores, unless `threads` is given."""
        ends = [(self._native_point(start), self._native_point(goal)) for start, goal in pairs]
        given = self._native_options(options)
        found = zip(ends, self._native.paths(ends, given, threads), strict=True)
        return [Answer(self, (start, (goal,), given), answer) for (start, goal), answer in found]

    @takes(Options)
    def cost_table(
        self,
        starts: Iterable[Point],
        goals: Iterable[Point] | None = None,
        *,
        threads: Integer | None = None,
        **options: Unpack[Options],
    ) -> CostTable:
        """Finds the matrix of costs from each start to each goal. With no `goals`, they are the starts.

        It uses all cores, unless `threads` is given.
        """
        count = None if threads is None else checked(threads, "threads")
        if count == 0:
            raise Error("threads cannot be 0; use 1 or more, or None for all cores", "invalid_option")
        rows = [*map(self._native_point, starts)]
        columns = rows if goals is None else [*map(self._native_point, goals)]
        costs, quality = _native.cost_table(self._native, (rows, columns), self._native_options(options), count)
        return CostTable(np.ndarray((len(rows), len(columns)), np.float64, costs), quality)

    @takes(Options)
    def search(
        self,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        **options: Unpack[Options],
    ) -> Search[Points]:
        """Begins a query that runs in steps."""
        return Search(self, self._query(start, goal, to_any, options))

    def scheduler(self) -> Scheduler[Point, Points]:
        """A scheduler that follows this map through its edits."""
        return Scheduler(self)

    def watcher(self) -> PathWatcher[Point]:
        """A watcher of paths that follows this map through its edits."""
        return PathWatcher(self)

    @takes(Options)
    def plan_fleet(
        self,
        starts: Iterable[Point],
        goals: Iterable[Point],
        *,
        effort: Number | None = None,
        seconds: Number | None = None,
        threads: Integer = 1,
        **options: Unpack[Options],
    ) -> FleetPlan[Points]:
        """Plans a path for each agent on a grid or a graph, so that no two collide. `moves` is 4 unless given.

        An `effort` of 0 stops at the first plan, and each 1 more improves it for about a second. It gives the same
        plan on every machine and with any `threads`. `seconds` is a budget by the clock. With neither, the effort is 1.
        """
        return self.fleet_planner(starts, goals, effort=effort, threads=threads, **options).run(seconds)

    @takes(Options)
    def fleet_planner(
        self,
        starts: Iterable[Point],
        goals: Iterable[Point],
        *,
        effort: Number | None = None,
        threads: Integer = 1,
        **options: Unpack[Options],
    ) -> FleetPlanner[Points]:
        """Begins the planning of `plan_fleet`, to run in steps. With no `effort`, only a proof ends them."""
        planner = FleetPlanner(self, starts, goals, threads, options)
        planner.set_effort(effort)
        return planner

    @takes(Options)
    def fleet(self, **options: Unpack[Options]) -> Fleet[Point, Points]:
        """A lifelong fleet with no agents yet, on a grid or a graph. `moves` is 4 unless given."""
        return Fleet(self, options)

    @takes(Options)
    def reservations(self, **options: Unpack[Options]) -> Reservations[Point, Points]:
        """An empty table of paths that are taken, on a grid or a graph. `moves` is 4 unless given."""
        return Reservations(self, options)

    @takes(Options)
    def range(self, start: Point, max_cost: Number, **options: Unpack[Options]) -> Field[Points]:  # type: ignore[misc]
        """Finds every cell or node that costs at most `max_cost` to reach, in order of cost."""
        return Field(self, self._native.range(self._native_point(start), max_cost, self._native_options(options))[0])

    @takes(Options)
    def flow(
        self, goal: Point | None = None, *, to_any: Iterable[Point] | None = None, **options: Unpack[Options]
    ) -> Flow[Point, Points]:
        """Builds a flow field: the cost and the next step to the goal, from every point."""
        flow = Flow(self, self._native.start_flow(self._goals(goal, to_any), self._native_options(options)))
        flow.update()
        return flow

    @takes(Options)
    def start_flow(
        self, goal: Point | None = None, *, to_any: Iterable[Point] | None = None, **options: Unpack[Options]
    ) -> Flow[Point, Points]:
        """Makes a flow field with no point settled yet. Its `tick` builds it outward from the goal, a little in each frame."""
        return Flow(self, self._native.start_flow(self._goals(goal, to_any), self._native_options(options)))

    @takes(Options)
    def explain(
        self,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        via: Point | None = None,
        **options: Unpack[Options],
    ) -> Explanation:
        """Explains why the path is as it is, or why there is none. It also costs the best route through `via`."""
        through = None if via is None else self._native_point(via)
        return Explanation(json.loads(self._native.explain(self._query(start, goal, to_any, options), through)))

    @takes(Options)
    def render(
        self,
        start: Point | None = None,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        format: Literal["png", "svg", "gif"] | str = "png",
        show: str | None = None,
        width: Integer | None = None,
        **options: Unpack[Options],
    ) -> bytes:
        """Draws the map, with a query if one is given. `show` is as for ``wayfare render``."""
        query = None if start is None else self._query(start, goal, to_any, options)
        return self._native.render(query, format, show, width)

    def link(
        self,
        start: Point,
        end: Point,
        cost: Number,
        *,
        id: str | None = None,
        class_: str | None = None,
        both_ways: Flag = False,
    ) -> None:
        """Adds a link, such as a teleporter, or an arc of a graph. It replaces the link that has its `id`.

        `class_` is one letter. A query's `cost` for it multiplies the link's cost, or blocks the link. The arcs of a
        graph have no id or class.
        """
        self._native.link(self._native_point(start), self._native_point(end), cost, (id, class_, both_ways))

    def remove_link(self, id: str) -> None:
        """Removes the link that has this id, if it is there."""
        self._native.remove_link(id)

    def unlink(self, start: Point, end: Point) -> None:
        """Removes the links or the arc from one point to another, if there are any."""
        self._native.unlink(self._native_point(start), self._native_point(end))

    @takes(Options)
    def prepare(self, *, cancel: Event | None = None, **options: Unpack[Options]) -> None:
        """Builds indexes that make queries faster.

        Of the options it uses only `moves`, `corners`, `diagonal_cost`, `max_index_memory` and `index_effort`.

        It runs on all cores. Other threads can query the map meanwhile, and their edits wait. If another thread sets
        the event `cancel`, it raises an Error with the reason "cancelled", and the map stays as it was.
        """
        self._native.prepare(self._native_options(options), cancel)

    def save(self, file: str | os.PathLike[str] | None = None) -> bytes:
        """Returns the map as the bytes of a .wayfare file, and writes them to `file` if one is given.

        The file is written completely or not at all. It keeps its permissions, and a symbolic link is followed.
        A name with the extension of another format, such as .png, is refused.
        """
        return self._native.save(file)

    def copy(self) -> Self:
        """Makes a snapshot that later edits of this map do not change. Unchanged data is shared, so it is cheap."""
        snapshot = object.__new__(type(self))
        vars(snapshot).update(vars(self), _native=self._native.copy())
        return snapshot

    def info(self) -> dict[str, Any]:
        """The JSON of ``wayfare info``, with the ``warnings`` from reading its file."""
        return dict(json.loads(self._native.info()))

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": self.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        in_metres = [("world", "true")] * (state["_first"] is not None and not state["_is_whole"])
        vars(self).update(state)
        BaseMap.__init__(self, _native.open("pickle.wayfare", state["_native"], in_metres)[0])

    def __repr__(self) -> str:
        sides = "x".join(map(str, self._shape[::-1]))
        return f"<{type(self).__name__}{f' {sides}' * all(self._shape)}, version {self.version}>"

    def _repr_png_(self) -> bytes:
        return self.render()
