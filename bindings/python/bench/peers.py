"""Times the package beside its peers: python peers.py FOLDER, with the .map and .scen files of Moving AI."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as TheirGrid
from pathfinding.finder.a_star import AStarFinder

import wayfare

Cell = tuple[int, int]
Pair = tuple[Cell, Cell]
Finder = Callable[[Cell, Cell], Any]
QUERIES = 40


def micros(find: Finder, pairs: Sequence[Pair], warm_up: Sequence[Pair]) -> float:
    """The mean time of a query. Each is asked once, because a repeat would find its data in the CPU's caches.

    The `warm_up` queries are different ones, and are not timed.
    """
    for start, goal in warm_up:
        find(start, goal)
    began = time.perf_counter()
    for start, goal in pairs:
        if len(find(start, goal)) == 0:
            raise RuntimeError(f"no path from {start} to {goal}")
    return (time.perf_counter() - began) / len(pairs) * 1e6


def ours(free: NDArray[np.bool_], **rule: Any) -> Finder:
    """wayfare on a grid of its own, so that no run gains from what another has built."""
    grid = wayfare.Grid.from_walls(~free)
    return lambda start, goal: grid.path(start, goal, **rule).path


def peers(free: NDArray[np.bool_]) -> dict[str, tuple[Finder, dict[str, Any]]]:
    """Each peer, with the options that give wayfare the peer's rule for diagonals."""
    weights = np.where(free, 1, np.inf).astype(np.float32)
    libtcod = tcod.path.AStar(free.T.astype(np.int8), diagonal=math.sqrt(2))
    nodes = TheirGrid(matrix=free.astype(int).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    return {
        "pyastar2d": (
            lambda a, b: pyastar2d.astar_path(weights, a[::-1], b[::-1], allow_diagonal=True),
            {"corners": "always", "diagonal_cost": 1},
        ),
        "tcod": (lambda a, b: libtcod.get_path(*a, *b), {"corners": "always"}),
        "python-pathfinding": (lambda a, b: finder.find_path(nodes.node(*a), nodes.node(*b), nodes)[0], {}),
    }


def spread(queries: Sequence[Pair], offset: float) -> list[Pair]:
    """Queries at even intervals. Each `offset`, from 0 to 1, gives another sample."""
    return [queries[int((at + offset) * len(queries) / QUERIES)] for at in range(QUERIES)]


def main(folder: Path) -> None:
    ratios: dict[str, list[tuple[float, float]]] = {}
    print("| Map | Peer | Peer µs | wayfare µs | Times as fast | With its rule |\n|---|---|--:|--:|--:|--:|")
    for file in sorted(folder.glob("*.map")):
        free = np.array([[cell in ".G" for cell in row] for row in file.read_text().splitlines()[4:]])
        rows = [line.split()[4:8] for line in file.with_suffix(".map.scen").read_text().splitlines()[1:] if line]
        queries = [((int(x), int(y)), (int(u), int(v))) for x, y, u, v in rows]
        timed = spread(queries, 0.5)
        warm_up = [pair for pair in spread(queries, 0) if pair not in timed and pair[0] != pair[1]]
        default = micros(ours(free), timed, warm_up)
        for name, (find, rule) in peers(free).items():
            theirs = micros(find, timed, warm_up)
            alike = micros(ours(free, **rule), timed, warm_up) if rule else default
            faster, faster_alike = theirs / default, theirs / alike
            ratios.setdefault(name, []).append((faster, faster_alike))
            print(f"| {file.stem} | {name} | {theirs:.0f} | {default:.1f} | {faster:.0f} | {faster_alike:.0f} |")
    for name, values in ratios.items():
        means = " | ".join(f"{geometric_mean(column):.0f}" for column in zip(*values, strict=True))
        print(f"| Geometric mean | {name} | | | {means} |")
    steps = [((x, y), (x + 1, y)) for y in range(100) for x in range(100)]
    print(f"\nA query of one step: {micros(ours(np.ones((100, 101), bool)), steps[5000:], steps[:5000]):.2f} µs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
