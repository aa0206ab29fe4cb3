"""The base class of maps, which converts points between Python and the engine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic

import numpy as np

from . import _native
from ._error import Error
from ._index import Pose
from ._types import Point, Points

INTEGERS, FLOATS = np.dtype(np.int32), np.dtype(np.float64)


class BaseMap(Generic[Point, Points]):
    """The part of a map that its answers, fields and searches use."""

    _constructors: ClassVar[str] = "wayfare.open(file)"

    def __init__(self, native: _native.Map) -> None:
        if not isinstance(native, _native.Map):
            raise TypeError(f"make a {type(self).__name__} with {self._constructors}")
        self._native = native
        kind, self._dimensions, self._is_whole, size, first = native.shape()
        if not self._is_kind(kind):
            raise Error(f"this is a {kind}, not a {type(self).__name__}; use wayfare.read")
        self._shape = tuple(size[: self._dimensions][::-1])
        self._first = {"Grid": tuple(first), "Voxels": (0, 0, 0)}.get(kind)
        pose = native.pose()
        self._pose = None if pose is None else Pose(pose[0], pose[1][0], pose[1][1], pose[1][2], size[1])

    @property
    def version(self) -> int:
        """The number of edits to the map. Saving or pickling may restart the count."""
        return self._native.version()

    @classmethod
    def _is_kind(cls, kind: str) -> bool:
        """Whether this class is, or derives from, the class that the engine calls `kind`."""
        return any(base.__name__ == kind for base in cls.__mro__)

    def _query(
        self, start: Point, goal: Point | None, to_any: Iterable[Point] | None, options: Mapping[str, object]
    ) -> _native._Query:
        return self._native_point(start), self._goals(goal, to_any), self._native_options(options)

    def _goals(self, goal: Point | None, to_any: Iterable[Point] | None) -> list[object]:
        if to_any is None and goal is not None:
            return [self._native_point(goal)]
        if to_any is not None and goal is None:
            return [self._native_point(point) for point in to_any]
        raise TypeError("give either a goal or to_any")

    def _native_point(self, point: Point) -> object:
        """Converts a point for the engine."""
        return point

    def _native_options(self, options: Mapping[str, object]) -> Mapping[str, object]:
        """Converts the points in some options for the engine."""
        return options

    def _point(self, numbers: list[float]) -> Any:
        """Converts a point from the engine."""
        return tuple(map(int if self._is_whole else float, numbers[: self._dimensions]))

    def _points(self, packed: bytearray, is_whole: bool) -> Points:
        """Converts packed points from the engine, without a copy."""
        dtype = INTEGERS if is_whole else FLOATS
        rows = len(packed) // (dtype.itemsize * self._dimensions)
        return np.ndarray((rows, self._dimensions), dtype, packed)  # type: ignore[return-value]
