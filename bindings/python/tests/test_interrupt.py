"""Ctrl-C stops a long call, and leaves its map fit for use."""

import contextlib
import math
import signal
import time

import numpy as np
import pytest

import wayfare
from wayfare import Grid

SIDE = 1500
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
DELAY = 0.05


@pytest.fixture(scope="module")
def costs():
    costs = np.random.default_rng(1).integers(0, 10, (SIDE, SIDE), np.uint8)
    costs[:3, :3] = costs[-3:, -3:] = 1
    return costs


@pytest.fixture(scope="module")
def grid(costs):
    return Grid.from_costs(costs)


@contextlib.contextmanager
def alarm(handler):
    before = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, DELAY)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def is_stopped_in_time(call):
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt), alarm(signal.default_int_handler):
        call()
    assert time.monotonic() - began < DELAY + 0.5


def tick(grid):
    scheduler = grid.scheduler()
    scheduler.submit(1, START, GOAL, algorithm="dijkstra")
    scheduler.tick(2**62)


CALLS = {
    "path": lambda grid: grid.path(START, GOAL, algorithm="dijkstra"),
    "dstar-lite": lambda grid: wayfare.Searcher().path(grid, START, GOAL, algorithm="dstar-lite"),
    "hpa": lambda grid: grid.path(START, GOAL, algorithm="hpa"),
    "size": lambda grid: grid.path(START, GOAL, size=2),
    "tables in a step": lambda grid: grid.search(START, GOAL, algorithm="hpa").step(2**62),
    "paths": lambda grid: grid.paths([(START, GOAL)] * 100, algorithm="dijkstra", threads=2),
    "step": lambda grid: grid.search(START, GOAL, algorithm="dijkstra").step(2**62),
    "tick": tick,
    "range": lambda grid: grid.range(START, math.inf),
    "flow": lambda grid: grid.flow(GOAL),
    "drive": lambda grid: grid.drive((1.5, 1.5, 0), (SIDE - 1.5, SIDE - 1.5, 0), turning_radius=1),
    "explain": lambda grid: grid.explain(START, GOAL),
    "render": lambda grid: grid.render(START, GOAL),
    "prepare": lambda grid: grid.prepare(max_index_memory="4GB"),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_long_call_is_stopped(grid, name):
    is_stopped_in_time(lambda: CALLS[name](grid))
    assert grid.path(START, (1, 0)).cost == 1


def test_a_long_load_is_stopped(costs):
    text = "\n".join(["1,2.5," * (SIDE // 2) + "1"] * SIDE)
    is_stopped_in_time(lambda: wayfare.read(text, "costs.csv", cells="costs"))
    is_stopped_in_time(lambda: Grid.from_costs(costs))


def test_a_stopped_search_can_go_on(grid):
    search = grid.search(START, GOAL, algorithm="dijkstra")
    is_stopped_in_time(lambda: search.step(2**62))
    before = search.answer().stats.expanded
    assert not search.step(100) and search.answer().stats.expanded > before


def test_a_fleets_planning_is_stopped_and_can_go_on():
    floor, starts = Grid.from_walls(np.zeros((10, 10))), np.argwhere(np.ones((6, 10)))
    is_stopped_in_time(lambda: floor.plan_fleet(starts, starts[::-1], seconds=60, threads=2))
    planner = floor.fleet_planner(starts, starts[::-1])
    is_stopped_in_time(lambda: planner.step(2**62))
    before = planner.plan().work
    assert planner.run(0.01).work > before


def test_a_flow_field_claims_nothing_after_a_stopped_update(grid):
    grid = grid.copy()
    grid.set([(1, 0), (0, 1), (1, 1)], "#")
    flow = grid.flow(START)
    grid.set([(1, 0)], ".")
    is_stopped_in_time(flow.update)
    with pytest.raises(wayfare.Error, match="update it again"):
        flow.cost((1, 0))
    grid.set([(2, 0), (2, 1)], "#")
    flow.update()
    assert flow.cost((1, 0)) == 1


def test_a_handler_that_edits_the_map_does_not_hang(grid):
    with pytest.raises(RuntimeError, match="signal handler"), alarm(lambda *_: grid.set([START], ".")):
        grid.path(START, GOAL, algorithm="dijkstra")
