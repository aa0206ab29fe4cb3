"""Times tables of costs beside SciPy's dijkstra: python tables.py FILE.map ..., with maps of Moving AI."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import wayfare

Costs = NDArray[np.float64]
Numbers = NDArray[np.int64]
# SciPy keeps a whole row for each start, so it is given this many at a time.
BATCH = 50


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The CPU time of all threads, and the result."""
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def sparse(tails: Numbers, heads: Numbers, weights: Costs, nodes: int) -> Any:
    return csr_array((weights, (tails.astype(np.int32), heads.astype(np.int32))), shape=(nodes, nodes))


def arcs_of_grid(costs: Costs) -> Any:
    """The moves of wayfare's default rule, between cells that are numbered row by row. A wall costs 0."""
    width, padded, parts = costs.shape[1], np.pad(costs, 1), []
    y, x = np.nonzero(costs)
    for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
        entered = padded[y + 1 + dy, x + 1 + dx]
        is_legal = (entered > 0) & (padded[y + 1 + dy, x + 1] > 0) & (padded[y + 1, x + 1 + dx] > 0)
        tails = (y * width + x)[is_legal]
        parts.append((tails, tails + dy * width + dx, entered[is_legal] * math.hypot(dx, dy)))
    tails, heads, weights = map(np.concatenate, zip(*parts, strict=True))
    return sparse(tails, heads, weights, costs.size)


def streets(side: int, rng: np.random.Generator) -> tuple[Any, Costs]:
    """Crooked blocks, and each junction's position. Every tenth street is a main road, at twice the speed.

    Of the other streets, a quarter are missing and a tenth are one-way. A weight is a time.
    """
    y, x = np.divmod(np.arange(side * side), side)
    positions = 100 * (np.column_stack([x, y]) + rng.uniform(-0.3, 0.3, (side * side, 2)))
    across, down = np.flatnonzero(x < side - 1), np.flatnonzero(y < side - 1)
    a, b = np.concatenate([across, down]), np.concatenate([across + 1, down + side])
    is_main = np.concatenate([y[across], x[down]]) % 10 == 0
    weights = np.linalg.norm(positions[a] - positions[b], axis=1) / np.where(is_main, 2, 1)
    draw = np.where(is_main, 1, rng.random(len(a)))
    there, back = draw > 0.3, (draw > 0.35) | ((draw > 0.25) & (draw <= 0.3))
    tails, heads = np.concatenate([a[there], b[back]]), np.concatenate([b[there], a[back]])
    return sparse(tails, heads, np.concatenate([weights[there], weights[back]]), side * side), positions


def compare(name: str, arcs: Any, ends: Numbers, map: wayfare.Map[Any, Any], points: Sequence[Any]) -> None:
    """`ends` has a row of starts and a row of goals as SciPy numbers them, and `points` the same for the map."""
    batches = np.split(ends[0], range(BATCH, ends.shape[1], BATCH))
    theirs, expected = timed(lambda: np.vstack([dijkstra(arcs, indices=batch)[:, ends[1]] for batch in batches]))

    def ours() -> str:
        seconds, table = timed(lambda: map.cost_table(points[0], points[1], threads=1))
        np.testing.assert_allclose(table.costs, expected, rtol=1e-9)
        return f"{seconds:.3f} | {theirs / seconds:.1f}"

    unprepared, preparing = ours(), timed(map.prepare)[0]
    size = f"{ends.shape[1]}x{ends.shape[1]}"
    print(f"| {name} | {size} | {theirs:.2f} | {unprepared} | {preparing:.1f} | {ours()} |", flush=True)


def compare_on_grid(name: str, costs: Costs, rng: np.random.Generator) -> None:
    ends = rng.choice(np.flatnonzero(costs), (2, 500), replace=False)
    cells = np.stack(np.divmod(ends, costs.shape[1])[::-1], axis=-1)
    compare(name, arcs_of_grid(costs), ends, wayfare.Grid.from_costs(costs), cells.tolist())


def main(files: Sequence[Path]) -> None:
    rng = np.random.default_rng(1)
    print("| Map | Table | SciPy s | Unprepared s | Times as fast | `prepare` s | Prepared s | Times as fast |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    arcs, positions = streets(200, rng)
    ends = rng.choice(len(positions), (2, 300), replace=False)
    compare("Streets, 40,000 nodes", arcs, ends, wayfare.Graph.from_scipy(arcs, positions=positions), ends.tolist())
    patches = np.kron(rng.integers(0, 10, (64, 64)), np.ones((4, 4), int))
    compare_on_grid("Terrain, 256x256", patches.astype(float), rng)
    for file in files:
        free = np.array([[cell in ".G" for cell in row] for row in file.read_text().splitlines()[4:]])
        compare_on_grid(file.stem, free.astype(float), rng)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
