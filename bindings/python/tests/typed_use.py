"""Calls as programs make them. mypy checks that the hints accept them, and the tests that the package does."""

from pathlib import Path

import numpy as np

import wayfare
from wayfare import Graph, Grid, NavMesh


def grids(algorithm: str, limit: float | None, folder: Path) -> None:
    grid = Grid.from_costs(np.ones((4, 4), np.float32))
    start, goal = (np.int64(0), np.int64(0)), np.array([3, 3])
    grid.set(np.array([[1, 1], [2, 1]]), "w")
    grid.set([(1, 2)], "f")
    grid.fill([0, 2], (1, 1), np.float32(2.5))
    grid.link(wayfare.cell(row=np.int64(0), column=1), goal, np.float32(9))
    profile = {"w": 5, "f": "blocked"}
    overlay: dict[tuple[int, int], float] = {(1, 0): 2.0}
    for moves in 4, 8:
        grid.path(start, goal, moves=moves, algorithm=algorithm, cost=profile, overlay=overlay, weight=limit)
    grid.path(start, to_any=np.argwhere(np.eye(4)), max_expansions=1e6, smooth=np.True_, size=None, nearest=None)
    grid.paths(np.zeros((2, 2, 2), int), threads=np.int64(1))
    grid.range(start, np.float32(2)).to_array()
    grid.search(start, goal).step(np.int64(5))
    grid.scheduler().submit(np.int64(1), start, goal, priority=np.int32(1))
    wayfare.read(bytearray(grid.save(folder / "grid.wayfare")), Path("grid.wayfare"), inflate=limit, walls=None)
    wayfare.read(memoryview(b"1,2"), cells="costs")


def graphs() -> None:
    layout = {"a": np.zeros(2), "b": np.ones(2)}
    Graph.from_edges([("a", "b", np.float32(2))], positions=layout, h={"a": np.float32(1)}).path("a", "b")
    Graph.from_arrays(np.array([[0, 1]]), nodes=np.int64(2)).path(0, 1)
    Graph.from_arrays([(0, 1)], [2], nodes={"a": 1, "b": 2}.keys()).path("a", "b")


def navmeshes() -> None:
    mesh = NavMesh.from_polygons([(0, 0), (9, 0), (0, 9)], [np.arange(3)], tolerance=np.float32(0))
    mesh.remove_obstacle(mesh.add_obstacle(np.array([[1, 1], [2, 1], [1, 2]]), np.float32(0.1)))


def fleets() -> None:
    grid, starts = Grid.from_text("...\n..."), np.array([[0, 0], [2, 0]])
    plan = grid.plan_fleet(starts, [(2, 0), (0, 0)], effort=np.float32(0), threads=np.int64(1), moves=8)
    fleet = grid.fleet(moves=8)
    fleet.follow(plan)
    fleet.set_goal(fleet.ids[0], fleet.positions[1])
    grid.reservations().reserve(plan.paths[0], np.int64(2), leaves=np.True_)
    Graph.from_edges(["ab"]).fleet_planner(["a"], ["b"]).run(np.float32(1)).paths[0].index("b")


def vehicles() -> None:
    grid, triangle = Grid.from_walls(np.zeros((9, 9))), [(1, 0), (-1, 1), (-1, -1)]
    route = grid.drive((2, 2, 0), np.array([6, 2, 0]), turning_radius=np.float32(1), footprint=(2, 1), within=1)
    grid.vehicle_search(route.path[0], [6, 2, 0], turning_radius=1, footprint=triangle, reverse=np.True_).run()
