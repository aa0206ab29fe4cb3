"""Times a range over a whole cost raster beside scikit-image's MCP_Geometric: python raster.py [SIDE]."""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from numpy.typing import NDArray

Raster = NDArray[np.float64]


def by_wayfare(costs: Raster, origin: tuple[int, int]) -> Raster:
    import wayfare

    return wayfare.Grid.from_costs(costs).range(origin, np.inf, corners="always").to_array()


def by_scikit_image(costs: Raster, origin: tuple[int, int]) -> Raster:
    from skimage.graph import MCP_Geometric

    return np.asarray(MCP_Geometric(costs).find_costs([origin[::-1]])[0])


def measure(solve: Callable[[Raster, tuple[int, int]], Raster], side: int) -> tuple[float, float]:
    """The seconds from the raster to the array of costs, and the peak memory of the process in MB."""
    solve(np.ones((2, 2)), (0, 0))
    costs = np.random.default_rng(1).uniform(1, 10, (side, side))
    began = time.perf_counter()
    reached = solve(costs, (side // 2, side // 2))
    seconds = time.perf_counter() - began
    if reached.shape != costs.shape or not np.isfinite(reached.max()):
        raise RuntimeError("the range does not cover the raster")
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main(side: int) -> None:
    print("| Library | Seconds | Peak memory MB |\n|---|--:|--:|")
    for name, solve in {"wayfare": by_wayfare, "scikit-image": by_scikit_image}.items():
        # Each has a process of its own, because a peak never goes down.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, megabytes = process.submit(measure, solve, side).result()
        print(f"| {name} | {seconds:.1f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4000)
