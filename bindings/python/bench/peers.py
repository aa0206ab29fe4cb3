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
Finder = Callable[[Cell, Cell], Any]
QUERIES = 40


def micros(find: Finder, pairs: Sequence[tuple[Cell, Cell]]) -> float:
    """The mean time of a query in the best of the passes that a second allows."""
    passes: list[float] = []
    while sum(passes) < 1:
        began = time.perf_counter()
        for start, goal in pairs:
            if len(find(start, goal)) == 0:
                raise RuntimeError(f"no path from {start} to {goal}")
        passes.append(time.perf_counter() - began)
    return min(passes) / len(pairs) * 1e6


def rivals(free: NDArray[np.bool_]) -> dict[str, tuple[Finder, Finder, Finder]]:
    """Each peer with its closest rule for diagonals, beside wayfare's default and beside the peer's rule."""
    ours = wayfare.Grid.from_walls(~free)
    weights = np.where(free, 1, np.inf).astype(np.float32)
    libtcod = tcod.path.AStar(free.T.astype(np.int8), diagonal=math.sqrt(2))
    nodes = TheirGrid(matrix=free.astype(int).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def default(start: Cell, goal: Cell) -> Any:
        return ours.path(start, goal).path

    return {
        "pyastar2d": (
            lambda a, b: pyastar2d.astar_path(weights, a[::-1], b[::-1], allow_diagonal=True),
            default,
            lambda a, b: ours.path(a, b, corners="always", diagonal_cost=1).path,
        ),
        "tcod": (lambda a, b: libtcod.get_path(*a, *b), default, lambda a, b: ours.path(a, b, corners="always").path),
        "python-pathfinding": (
            lambda a, b: finder.find_path(nodes.node(*a), nodes.node(*b), nodes)[0],
            default,
            default,
        ),
    }


def main(folder: Path) -> None:
    ratios: dict[str, list[tuple[float, float]]] = {}
    print("| Map | Peer | Peer µs | wayfare µs | Times as fast | With its rule |\n|---|---|--:|--:|--:|--:|")
    for file in sorted(folder.glob("*.map")):
        free = np.array([[cell in ".G" for cell in row] for row in file.read_text().splitlines()[4:]])
        rows = [line.split()[4:8] for line in file.with_suffix(".map.scen").read_text().splitlines()[1:] if line]
        chosen = [[*map(int, rows[(2 * at + 1) * len(rows) // (2 * QUERIES)])] for at in range(QUERIES)]
        pairs = [((x, y), (u, v)) for x, y, u, v in chosen]
        for name, finders in rivals(free).items():
            theirs, ours, alike = (micros(find, pairs) for find in finders)
            ratios.setdefault(name, []).append((theirs / ours, theirs / alike))
            print(f"| {file.stem} | {name} | {theirs:.0f} | {ours:.1f} | {theirs / ours:.0f} | {theirs / alike:.0f} |")
    for name, values in ratios.items():
        means = " | ".join(f"{geometric_mean(column):.0f}" for column in zip(*values, strict=True))
        print(f"| Geometric mean | {name} | | | {means} |")
    grid = wayfare.Grid.from_text("..")
    print(f"\nA query of one step: {micros(lambda a, b: grid.path(a, b).path, [((0, 0), (1, 0))] * 1000):.2f} µs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
