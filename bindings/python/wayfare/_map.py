"""What every kind of map can do."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal

import numpy as np

from . import _native
from ._answer import Answer, Explanation, Points
from ._error import Error
from ._fields import Field, Flow, Point
from ._stepping import Scheduler, Search

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from ._options import Options, Reading

WHOLE, REAL = np.dtype(np.int32), np.dtype(np.float64)


class Map(Generic[Point, Points]):
    """A Grid, Voxels, a Graph or a NavMesh. Threads can share one, and it pickles with its edits and indexes."""

    _makers: ClassVar[str] = "wayfare.open(file)"

    def __init__(self, native: _native.Map) -> None:
        if not isinstance(native, _native.Map):
            raise TypeError(f"make a {type(self).__name__} with {self._makers}")
        self._native = native
        kind, self._dimensions, self._is_whole, size, first = native.shape()
        if all(base.__name__ != kind for base in type(self).__mro__):
            raise Error(f"this is a {kind}, not a {type(self).__name__}; use wayfare.read")
        self._shape = tuple(size[: self._dimensions][::-1])
        self._first = {"Grid": tuple(first), "Voxels": (0, 0, 0)}.get(kind)

    @classmethod
    def open(cls, file: str | os.PathLike[str], **reading: Unpack[Reading]) -> Self:
        """As ``wayfare.open``, but a file of another kind of map is an error."""
        from ._files import open

        map = open(file, **reading)
        if not isinstance(map, cls):
            raise Error(f"{file} holds a {type(map).__name__}, not a {cls.__name__}; use wayfare.open")
        return map

    def path(
        self,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        **options: Unpack[Options],
    ) -> Answer[Points]:
        """The cheapest path to `goal`, or to whichever of `to_any` is cheapest."""
        asked = self._ask(start, goal, to_any, options)
        return Answer(self, asked, self._native.path(asked, None))

    def paths(
        self, pairs: Iterable[Iterable[Point]], *, threads: int | None = None, **options: Unpack[Options]
    ) -> list[Answer[Points]]:
        """The answer for each start and goal, in order, on every core unless `threads` says otherwise."""
        ends = [(self._place(start), self._place(goal)) for start, goal in pairs]
        found = zip(ends, self._native.paths(ends, options, threads), strict=True)
        return [Answer(self, (start, (goal,), options), answer) for (start, goal), answer in found]

    def search(
        self,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        **options: Unpack[Options],
    ) -> Search[Points]:
        """Begins a query that runs in steps."""
        return Search(self, self._ask(start, goal, to_any, options))

    def scheduler(self) -> Scheduler[Point, Points]:
        """A scheduler that follows this map through its edits."""
        return Scheduler(self)

    def range(self, start: Point, max_cost: float, **options: Unpack[Options]) -> Field[Points]:  # type: ignore[misc]
        """What is within a cost of a cell or a node, from the cheapest."""
        return Field(self, self._native.range(self._place(start), max_cost, options))

    def flow(
        self, goal: Point | None = None, *, to_any: Iterable[Point] | None = None, **options: Unpack[Options]
    ) -> Flow[Point, Points]:
        """The flow field of a grid or a graph."""
        return Flow(self, self._native.flow(self._goals(goal, to_any), options))

    def explain(
        self,
        start: Point,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        via: Point | None = None,
        **options: Unpack[Options],
    ) -> Explanation:
        """Why this path, or why none; and what the best route through `via` costs."""
        through = None if via is None else self._place(via)
        return Explanation(json.loads(self._native.explain(self._ask(start, goal, to_any, options), through)))

    def render(
        self,
        start: Point | None = None,
        goal: Point | None = None,
        *,
        to_any: Iterable[Point] | None = None,
        format: Literal["png", "svg", "gif"] = "png",
        show: str | None = None,
        width: int | None = None,
        **options: Unpack[Options],
    ) -> bytes:
        """A picture of the map, with a query if one is given. `show` is as for ``wayfare render``."""
        asked = None if start is None else self._ask(start, goal, to_any, options)
        return self._native.render(asked, format, show, width)

    def link(self, start: Point, end: Point, cost: float) -> None:
        """Sets a one-way link, such as a teleporter, or an arc of a graph."""
        self._native.link(self._place(start), self._place(end), float(cost))

    def unlink(self, start: Point, end: Point) -> None:
        """Removes one, if it is there."""
        self._native.link(self._place(start), self._place(end), None)

    def prepare(self, **options: Unpack[Options]) -> None:
        """Builds indexes that make queries with these moves faster, until the next edit."""
        self._native.prepare(options)

    def save(self, file: str | os.PathLike[str] | None = None) -> bytes:
        """The contents of a .wayfare file, for ``wayfare.read``. A `file` is written with them, whole or not at all."""
        contents = self._native.save()
        if file is not None:
            with tempfile.TemporaryDirectory(dir=Path(file).parent) as folder:
                draft = Path(folder, "draft")
                draft.write_bytes(contents)
                draft.replace(file)
        return contents

    def copy(self) -> Self:
        """A snapshot, which edits of this map leave alone. It shares what neither changes."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.copy())
        return twin

    @property
    def version(self) -> int:
        """The count of its edits. Saving or pickling it may start the count again."""
        return self._native.version()

    def info(self) -> dict[str, Any]:
        """The JSON of ``wayfare info``, with the ``warnings`` from reading its file."""
        return dict(json.loads(self._native.info()))

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": self.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        in_metres = [("world", "true")] * (state["_first"] is not None and not state["_is_whole"])
        vars(self).update(state, _native=_native.open("pickle.wayfare", state["_native"], in_metres))

    def __repr__(self) -> str:
        sides = "x".join(map(str, self._shape[::-1]))
        return f"<{type(self).__name__}{f' {sides}' * all(self._shape)}, version {self.version}>"

    def _repr_png_(self) -> bytes:
        return self.render()

    def _ask(
        self, start: Point, goal: Point | None, to_any: Iterable[Point] | None, options: Mapping[str, object]
    ) -> _native._Asked:
        return self._place(start), self._goals(goal, to_any), options

    def _goals(self, goal: Point | None, to_any: Iterable[Point] | None) -> list[object]:
        if to_any is None and goal is not None:
            return [self._place(goal)]
        if to_any is not None and goal is None:
            return [self._place(point) for point in to_any]
        raise TypeError("give either a goal or to_any")

    def _place(self, point: Point) -> object:
        """A point as the engine takes it."""
        return point

    def _point(self, numbers: list[float]) -> Any:
        return tuple(map(int if self._is_whole else float, numbers[: self._dimensions]))

    def _points(self, packed: bytearray, is_whole: bool) -> Points:
        kind = WHOLE if is_whole else REAL
        rows = len(packed) // (kind.itemsize * self._dimensions)
        return np.ndarray((rows, self._dimensions), kind, packed)  # type: ignore[return-value]
