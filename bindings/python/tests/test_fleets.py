"""Fleets: plans, the planner, lifelong steps and reservations."""

import itertools
import pickle
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import wayfare
from wayfare import Graph, Grid, NavMesh

BAY = ".....\n##.##"
ENDS = np.array([[0, 0], [4, 0]])


def assert_safe(steps):
    """In ``steps[time, agent]``, each move is to one of 4 neighbours, and no two agents meet or swap."""
    steps = np.asarray(steps)
    assert (abs(np.diff(steps, axis=0)).sum(axis=2) <= 1).all()
    places = [[*map(tuple, step)] for step in steps.tolist()]
    assert all(len(set(step)) == len(step) for step in places)
    for before, after in itertools.pairwise(places):
        moves = {move for move in zip(before, after, strict=True) if move[0] != move[1]}
        assert moves.isdisjoint(move[::-1] for move in moves)


def crowded():
    """A floor, and the starts and goals of too many agents for a proof."""
    cells, random = np.argwhere(np.ones((10, 10))), np.random.default_rng(1)
    return Grid.from_walls(np.zeros((10, 10))), random.permutation(cells)[:60], random.permutation(cells)[:60]


def test_two_agents_pass_at_a_bay():
    plan = Grid.from_text(BAY).plan_fleet(ENDS, ENDS[::-1])
    assert plan and (plan.status, plan.reason, plan.quality, plan.blocked_agents) == ("found", None, "exact", [])
    assert (plan.cost, plan.lower_bound, plan.bound, plan.makespan) == (11, 11, 1, 6)
    steps = plan.to_array()
    assert (steps.shape, steps.dtype) == ((7, 2, 2), np.int32)
    assert (steps[0] == ENDS).all() and (steps[-1] == ENDS[::-1]).all()
    assert sorted(map(len, plan.paths)) == [6, 7]
    assert all((steps[: len(path), agent] == path).all() for agent, path in enumerate(plan.paths))
    assert_safe(steps)
    copy = pickle.loads(pickle.dumps(plan))
    assert copy.verdict == plan.verdict and (copy.to_array() == steps).all()


def test_no_plan_names_the_agents_that_block_each_other():
    plan = Grid.from_text(".....").plan_fleet(ENDS, ENDS[::-1])
    assert not plan and (plan.status, plan.reason, plan.blocked_agents) == ("no_path", "unreachable", [0, 1])
    assert (plan.cost, plan.lower_bound, plan.paths, plan.to_array().shape) == (None, None, [], (0, 0, 2))
    assert "agents 0 and 1 cannot all arrive" in repr(plan)
    assert Grid.from_text("..#..").plan_fleet(ENDS, [(1, 0), (0, 0)]).blocked_agents == [1]


def test_no_agents_have_an_empty_plan():
    grid = Grid.from_text(BAY)
    plan = grid.plan_fleet(np.zeros((0, 2)), [])
    assert (plan.cost, plan.to_array().shape, grid.fleet().positions.shape) == (0, (1, 0, 2), (0, 2))


def test_options_choose_the_moves():
    grid, starts, goals = Grid.from_text("..\n.."), [(0, 0), (1, 0)], [(1, 1), (0, 1)]
    assert [grid.plan_fleet(starts, goals, moves=moves).cost for moves in (None, 8)] == [4, 3]
    assert Grid.from_text(".....\n##w##").plan_fleet(ENDS, ENDS[::-1], cost={"w": "blocked"}).status == "no_path"


def test_points_in_metres_stay_in_metres(tmp_path):
    (tmp_path / "map.pgm").write_bytes(b"P5 3 1 255\n\xff\xff\xff")
    keys = "image: map.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2"
    (tmp_path / "map.yaml").write_text(keys)
    floor = Grid.open(tmp_path / "map.yaml", world=True)
    plan, fleet = floor.plan_fleet([(10.1, 20.1)], [(11.4, 20.1)]), floor.fleet()
    assert plan.to_array().tolist() == [[[10.25, 20.25]], [[10.75, 20.25]], [[11.25, 20.25]]]
    assert fleet.agent(fleet.follow(plan)[0])[:2] == ((10.25, 20.25), (11.25, 20.25))


def test_a_graph_uses_its_labels():
    graph = Graph.from_edges([("west", "hub"), ("hub", "east"), ("hub", ("bay", 1))])
    plan = graph.plan_fleet(["west", "east"], ["east", "west"])
    assert (plan.cost, plan.quality) == (7, "exact") and any(("bay", 1) in path for path in plan.paths)
    assert plan.to_array().shape == (5, 2) and plan.to_array()[-1].tolist() == ["east", "west"]
    fleet = graph.fleet()
    first, _ = fleet.follow(plan)
    assert fleet.agent(first)[:2] == ("west", "east")
    for _ in range(plan.makespan):
        fleet.step()
    assert fleet.positions == ["east", "west"]
    reservations = graph.reservations()
    reservations.reserve(["hub", "hub", ("bay", 1)])
    assert reservations.path("west", "east").paths == [["west", "west", "hub", "east"]]
    with pytest.raises(wayfare.Error, match=r"agents 0 and 1 have the same goal, .?hub"):
        graph.plan_fleet(["west", "east"], ["hub", "hub"])


def test_an_effort_gives_one_plan_in_any_slices_and_on_any_threads():
    grid, starts, goals = crowded()
    first, whole = (grid.plan_fleet(starts, goals, effort=effort) for effort in (0, 0.01))
    assert whole.quality == "bounded" and whole.lower_bound < whole.cost < first.cost
    assert_safe(whole.to_array())
    planner = grid.fleet_planner(starts, goals, effort=0.01, threads=2)
    assert (planner.cost, planner.plan().status) == (None, "incomplete")
    while not planner.step(20_000):
        assert planner.cost is None or planner.cost >= whole.cost
    assert np.array_equal(planner.plan().to_array(), whole.to_array())


def test_seconds_end_the_planning_and_other_threads_run_meanwhile():
    grid, starts, goals = crowded()
    began, woken = time.monotonic(), []
    timer = threading.Timer(0.05, lambda: woken.append(time.monotonic() - began))
    timer.start()
    plan = grid.plan_fleet(starts, goals, seconds=0.5)
    timer.join()
    assert woken[0] < 0.5 <= time.monotonic() - began < 2 and plan.quality == "bounded"


def test_a_lifelong_fleet_goes_round_an_edit_and_waits_for_a_delay():
    grid = Grid.from_text(".....\n.#.#.\n.....")
    fleet, goals = grid.fleet(), [(4, 0), (0, 0), (0, 2)]
    robots = [fleet.add(start) for start in [(0, 0), (4, 0), (4, 2)]]
    assert fleet.ids.tolist() == robots and fleet.agent(robots[0]) == ((0, 0), None, "idle")
    for robot, goal in zip(robots, goals, strict=True):
        fleet.set_goal(robot, goal)
    grid.set([(2, 0)], "#")
    steps, arrivals = [fleet.positions], set()
    while not (fleet.states == "arrived").all():
        assert fleet.time < 100
        if fleet.time < 3:
            fleet.delay(robots[0])
        arrivals.update(fleet.step())
        steps.append(fleet.positions)
    assert_safe(steps)
    assert arrivals == set(robots) and (fleet.positions == goals).all()
    assert steps[3][0].tolist() == [0, 0] and not any([2, 0] in step.tolist() for step in steps)
    copy = fleet.copy()
    fleet.remove(robots[1])
    fleet.stop(robots[0])
    assert (len(fleet), len(copy), fleet.states.tolist()) == (2, 3, ["idle", "arrived"])


def test_a_fleet_with_no_budget_waits_to_plan():
    fleet = Grid.from_text(BAY).fleet()
    fleet.set_budget(0)
    fleet.set_goal(fleet.add((0, 0)), (4, 0))
    assert (fleet.step(), fleet.states.tolist()) == ([], ["planning"])


def test_a_plan_is_followed_safely_by_a_late_agent():
    grid = Grid.from_text(BAY)
    fleet = grid.fleet()
    late, _ = fleet.follow(grid.plan_fleet(ENDS, ENDS[::-1]))
    steps = [fleet.positions]
    for step in range(11):
        if step < 5:
            fleet.delay(late)
        fleet.step()
        steps.append(fleet.positions)
    assert_safe(steps)
    assert (steps[5][0] == ENDS[0]).all() and (steps[-1] == ENDS[::-1]).all()


def test_one_agent_waits_for_a_reserved_path():
    reservations = Grid.from_text("#.#\n...\n#.#").reservations()
    guard = reservations.reserve(np.array([[1, 0], [1, 1], [1, 1]]), 10, leaves=True)
    assert reservations.path((0, 1), (2, 1), 10).paths[0].tolist() == [[0, 1], [0, 1], [0, 1], [1, 1], [2, 1]]
    assert [reservations.path((0, 1), (1, 1), leaves=leaves).cost for leaves in (True, False)] == [1, 13]
    reservations.release(guard)
    assert reservations.path((0, 1), (2, 1), 10).cost == 2
    reservations.reserve([(1, 1)])
    assert reservations.path((0, 1), (2, 1)).status == "no_path"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda grid: grid.plan_fleet(ENDS, [(2, 0), (2, 0)]), "agents 0 and 1 have the same goal"),
        (lambda grid: grid.plan_fleet([(0, 0), (0, 1)], ENDS), "the start of agent 1"),
        (lambda grid: grid.plan_fleet(ENDS, [(0, 0), (0, 4)]), r"agent 1.*array\[y, x\]"),
        (lambda grid: grid.plan_fleet(ENDS, ENDS[:1]), "2 starts and 1 goals"),
        (lambda grid: grid.plan_fleet(np.zeros((2, 3)), ENDS), r"is \(x, y\)"),
        (lambda grid: grid.plan_fleet(ENDS, ENDS, effort=-1), "effort cannot be -1"),
        (lambda grid: grid.plan_fleet(ENDS, ENDS, seconds=np.nan), "seconds cannot be NaN"),
        (lambda grid: grid.plan_fleet(ENDS, ENDS, threads=0), "threads cannot be 0"),
        (lambda grid: grid.fleet(size=2), "size"),
        (lambda grid: grid.fleet().delay(7), "no agent 7"),
        (lambda grid: grid.fleet().follow(grid.fleet_planner(ENDS, ENDS[::-1]).plan()), "no paths to follow"),
        (lambda grid: grid.fleet().follow(pickle.loads(pickle.dumps(grid.plan_fleet(ENDS, ENDS)))), "pickled"),
        (lambda grid: grid.reservations().release(3), "no reservation 3"),
        (lambda grid: grid.reservations().reserve(ENDS, -1), "time cannot be -1"),
        (lambda _: NavMesh.from_polygons([(0, 0), (9, 0), (0, 9)], [(0, 1, 2)]).fleet(), "use a crowd"),
    ],
)
def test_bad_input_is_an_error_that_says_what_is_wrong(call, words):
    with pytest.raises(wayfare.Error, match=words):
        call(Grid.from_text(BAY))


def test_the_manual_prints_what_it_shows():
    manual = (Path(__file__).parents[3] / "docs/languages/python.md").read_text(encoding="utf-8")
    code, output = re.findall(r"(?s)```\w+\n(.*?)```", manual.split("## Fleets")[1])[:2]
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == output
