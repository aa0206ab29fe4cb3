"""What the package offers beyond the queries of the corpus."""

import copy
import math
import multiprocessing
import pickle
import runpy
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networkx
import numpy as np
import pytest
import scipy.sparse
from scipy.sparse.csgraph import dijkstra

import wayfare
from wayfare import Graph, Grid, NavMesh, Voxels

PNG = b"\x89PNG"


@pytest.fixture
def room():
    return Grid.from_text("..#.\n..#.\n....")


def field():
    return NavMesh.from_polygons([(0, 0), (9, 0), (9, 9), (0, 9)], [(0, 1, 2, 3)])


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("kind", [bool, np.uint8, ">i4", np.float32])
def test_an_array_is_rows_then_columns(kind, order):
    walls = np.array([[0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0]], kind, order=order)
    grid = Grid.from_walls(walls)
    answer = grid.path((0, 0), wayfare.cell(row=0, column=3), moves=4)
    assert (grid.shape, grid.width, answer.cost, answer.path[-1].tolist()) == (walls.shape, 4, 7, [3, 0])
    assert not walls[answer.index].any()
    assert Grid.from_walls(walls.T).path((0, 0), (0, 3), moves=4).cost == 7
    with pytest.raises(wayfare.Error, match=r"array\[y, x\]"):
        grid.path((0, 0), (0, 3))


def test_a_large_array_keeps_its_order():
    walls = np.zeros((1100, 1000), bool, order="F")
    walls[-1, 1] = True
    for grid in Grid.from_walls(walls), Grid.from_costs(1 - walls):
        assert grid.path((0, 1099), (2, 1099), moves=4).cost == 4


def test_costs_are_those_of_the_cells_entered():
    costs = np.random.default_rng(1).uniform(0.5, 9, (4, 6, 8)).round(1)
    answer = Voxels.from_costs(costs).path(np.zeros(3, int), [7, 5, 3], moves=6)
    assert answer.cost == pytest.approx(costs[answer.index][1:].sum())
    reach = Grid.from_costs([[1, 2, 3, 0]]).range((0, 0), 2.5)
    assert reach.to_array().tolist() == [[0, 2, math.inf, math.inf]]


def test_voxels_have_indexes_and_flow_fields():
    voxels = Voxels.from_walls([[[0, 1, 0]], [[0, 0, 0]]])
    voxels.prepare()
    flow = voxels.flow((0, 0, 0))
    assert flow.cost((2, 0, 0)) == voxels.path((2, 0, 0), (0, 0, 0)).cost == 4
    voxels.set([(1, 0, 0)], ".")
    flow.update()
    assert flow.cost((2, 0, 0)) == voxels.path((2, 0, 0), (0, 0, 0)).cost == 2


@pytest.mark.parametrize("kind", [networkx.Graph, networkx.DiGraph, networkx.MultiDiGraph])
def test_graphs_agree_with_networkx(kind):
    dice, theirs = np.random.default_rng(2), kind()
    labels = [*range(10), *"abcdefghij", *((n, "x") for n in range(10)), frozenset([1]), 0.5, "1"]
    theirs.add_nodes_from(labels)
    theirs.add_weighted_edges_from((labels[a], labels[b], dice.random()) for a, b in dice.integers(0, 32, (120, 2)))
    ours, costs = Graph.from_networkx(theirs), networkx.single_source_dijkstra_path_length(theirs, 0)
    for graph in ours, pickle.loads(pickle.dumps(ours)):
        for label, answer in zip(labels, graph.paths((0, label) for label in labels), strict=True):
            assert answer.cost == pytest.approx(costs.get(label))
            assert not answer or (networkx.is_path(theirs, answer.path) and answer.path[-1] == label)


@pytest.mark.parametrize("directed", [True, False])
def test_graphs_agree_with_scipy(directed):
    matrix = scipy.sparse.random(60, 60, 0.05, "csr", random_state=3)
    matrix.data[:5] = 0
    graph = Graph.from_scipy(matrix, directed=directed)
    costs = [answer.cost if answer else math.inf for answer in graph.paths((0, goal) for goal in range(60))]
    assert costs == pytest.approx(dijkstra(matrix, directed, 0))


def test_navmeshes_take_obstacles():
    mesh = field()
    crate = mesh.add_obstacle([(4, 0), (5, 0), (5, 4), (4, 4)])
    assert mesh.path((0, 1), (9, 1)).path.tolist() == [[0, 1], [4, 4], [5, 4], [9, 1]]
    mesh.remove_obstacle(crate)
    assert mesh.path((0, 1), (9, 1)).cost == 9


def test_navmeshes_have_ranges_and_flow_fields():
    mesh = field()
    reach, flow = mesh.range((1, 1), 6), mesh.flow((9, 1))
    assert (reach.cost((4, 5)), reach.cost((8, 8))) == (5, float("inf"))
    assert (reach.path_to((4, 5)).tolist(), len(reach.path_to((8, 8)))) == ([[1, 1], [4, 5]], 0)
    [outline] = reach.outlines(0.5)
    assert np.allclose(np.hypot(*(outline - 1).T), 0.5) and reach.outlines(0) == []
    mesh.link((1, 1), (8, 1), 2)
    flow.update()
    assert (flow.cost((0, 1)), flow.next((0, 1)), flow.next((9, 1))) == (4, (1, 1), None)
    assert flow.takes_link((1, 1)) and not flow.takes_link((0, 1))


def test_options_are_python_values(room, tmp_path):
    room.set([(2, 2)], "w")
    assert room.path((0, 0), (3, 0), moves=4, cost={"w": 3}, overlay={(3, 1): 10}).cost == 19
    assert room.path((0, 0), (3, 0), cost={"w": "blocked"}, nearest=True).status == "partial"
    assert room.path((0, 0), (3, 0), heuristic=["zero", "octile"], max_expansions=1).reason == "max_expansions"
    assert room.path((0, 0), to_any=[(3, 0), (0, 2)], smooth=True).waypoints.tolist() == [[0, 0], [0, 2]]
    assert room.path((0, 0), (3, 0), trace=True).trace[-1]["event"] == "goal"
    room.path((0, 0), (3, 0), trace=tmp_path / "trace.jsonl")
    assert '"goal"' in (tmp_path / "trace.jsonl").read_text()


def test_edits_reach_planners_and_fields_but_not_copies(room):
    before, unit, flow = copy.copy(room), wayfare.Searcher(), room.flow((3, 0), moves=4)
    assert unit.path(room, (0, 0), (3, 0), algorithm="dstar-lite", moves=4).cost == flow.cost((0, 0)) == 7
    room.fill((1, 0), (2, 1), 1.5)
    flow.update()
    assert unit.path(room, (0, 0), (3, 0), algorithm="dstar-lite", moves=4).cost == flow.cost((0, 0)) == 4
    assert (flow.next((0, 0)), flow.next((3, 0)), len(flow.field())) == ((1, 0), None, 11)
    assert before.path((0, 0), (3, 0), moves=4).cost == 7


def test_a_flow_field_is_built_and_repaired_in_ticks(room):
    flow = room.start_flow((3, 0), moves=4)
    assert not flow.is_finished and not flow.is_settled((0, 0)) and flow.next((0, 0)) is None
    assert np.isnan(flow.cost((0, 0))) and flow.tick_until(lambda: True) == 0
    assert flow.tick_until(lambda: False) > 0 and flow.cost((0, 0)) == 7 and flow.tick(100) == 0
    step = flow.next((0, 0))
    room.set([(2, 0)], ".")
    flow.tick(0)
    assert (flow.is_settled((0, 0)), flow.next((0, 0)), flow.next_so_far((0, 0))) == (False, None, step)
    assert flow.tick(10_000) < 10_000 and flow.is_finished and flow.cost((0, 0)) == 3
    with pytest.raises(wayfare.Error, match="max_memory"):
        wayfare.Grid.from_walls(np.zeros((200, 200), bool)).flow((0, 0), max_memory=1000)


def test_a_watcher_says_which_paths_broke(room):
    watcher = room.watcher()
    for key, options in enumerate([{"moves": 4}, {"moves": "any"}, {"smooth": True}, {}]):
        answer = room.path((0, 0), (3, 0), **options)
        watcher.watch(key, answer.waypoints if "smooth" in options else answer.path, **options)
    watcher.watch(7, [(0, 2), (1, 2), (3, 2), (3, 0)])
    watcher.reached(7, 2)
    watcher.forget(3)
    assert watcher.poll() == []
    room.set([(2, 2)], "#")
    assert [key for key, _ in watcher.poll()] == [0, 1, 2] and not watcher.is_watched(0)
    room.set([(3, 1)], "#")
    assert watcher.poll() == [(7, 3)]

    mesh = field()
    watcher = mesh.watcher()
    watcher.watch(1, mesh.path((1, 1), (8, 1)).path)
    watcher.watch(2, mesh.path((1, 1), (8, 1), radius=0.9).path, radius=0.9)
    mesh.add_obstacle([(4, 1.5), (5, 1.5), (5, 3)])
    assert watcher.poll() == [(2, 1)]


def test_a_scheduler_answers_by_key(room):
    scheduler = room.scheduler()
    scheduler.submit(7, (0, 0), (3, 0), moves=4)
    scheduler.submit(8, (0, 0), (0, 1), priority=1)
    scheduler.cancel(8)
    assert scheduler.is_pending(7) and len(scheduler.path_so_far(7)) == 0
    while scheduler.pending:
        scheduler.tick(2)
    assert [(key, answer.cost) for key, answer in scheduler.poll()] == [(7, 7)]
    search = room.search((0, 0), (3, 0), algorithm="dijkstra")
    assert not search.step(3) and search.answer().status == "incomplete"
    assert search.path_so_far()[0].tolist() == [0, 0]


def test_answers_are_explained_and_drawn(room):
    answer = room.path((0, 0), (3, 0), trace=True)
    assert answer._repr_png_().startswith(PNG) and room._repr_png_().startswith(PNG)
    assert room.explain((0, 0), (0, 1), via=(0, 2)).via_cost == 3
    room.set([(2, 2)], "#")
    assert answer._repr_png_() is None
    why = room.explain((0, 0), (3, 0))
    assert "no path" in str(why)
    room.set(why.walls_to_remove, ".")
    assert room.path((0, 0), (3, 0)) and b"<svg" in room.render((0, 0), (3, 0), format="svg")


def test_maps_answers_and_errors_cross_processes(room, tmp_path):
    room.link((0, 0), (3, 1), 0.5)
    mesh = field()
    mesh.add_obstacle([(4, 0), (5, 0), (5, 4), (4, 4)])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(room.path, (0, 0), (3, 0)).result().path.tolist() == [[0, 0], [3, 1], [3, 0]]
        assert pool.submit(mesh.path, (0, 1), (9, 1)).result().cost == 11
        assert pool.submit(room.path, (0, 0), (9, 9)).exception().reason == "out_of_bounds"


def test_a_prepared_file_keeps_its_indexes(room, tmp_path):
    room.prepare()
    room.save(tmp_path / "room.wayfare")
    assert Grid.open(tmp_path / "room.wayfare").info()["indexes"] == room.info()["indexes"] != []
    assert [file.name for file in tmp_path.iterdir()] == ["room.wayfare"]
    with pytest.raises(wayfare.Error, match="holds a Grid"):
        Graph.open(tmp_path / "room.wayfare")


def test_a_map_in_metres_pickles(tmp_path):
    (tmp_path / "floor.pgm").write_text("P2 3 1 255 254 254 254")
    settings = "image: floor.pgm, resolution: 0.5, origin: [10, 20, 0], occupied_thresh: 0.65, free_thresh: 0.2"
    (tmp_path / "floor.yaml").write_text(settings.replace(", r", "\nr").replace(", o", "\no").replace(", f", "\nf"))
    floor = pickle.loads(pickle.dumps(Grid.open(tmp_path / "floor.yaml", world=True)))
    assert floor.path((10.1, 20.1), (11.4, 20.1)).path[-1].tolist() == [11.25, 20.25]


def test_other_threads_run_during_a_search():
    grid, ran = Grid.from_walls(np.zeros((700, 700))), threading.Event()
    began, interval = threading.Event(), sys.getswitchinterval()
    other = threading.Thread(target=lambda: began.wait() and ran.set())
    # Only letting go of the GIL gives the other thread a turn.
    sys.setswitchinterval(1000)
    try:
        other.start()
        began.set()
        for _ in range(100):
            if not ran.is_set():
                grid.path((0, 0), (699, 699), algorithm="dijkstra", points="none")
        assert ran.is_set()
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: Grid([[0]]), TypeError, "from_walls"),
        (lambda _: Grid.from_walls([0, 1]), ValueError, "rows, columns"),
        (lambda _: Grid.from_walls([["a"]]), TypeError, "numbers"),
        (lambda _: Grid.from_costs([[math.nan]]), ValueError, "NaN"),
        (lambda _: Graph.from_arrays([[0, -1]]), ValueError, "-1"),
        (lambda _: Graph.from_arrays([[0, 1]], [1, 2]), ValueError, "weights"),
        (lambda _: Graph.from_scipy(np.eye(2)), TypeError, "sparse"),
        (lambda _: Graph.from_edges([("a", "b")]).path("a", "c"), ValueError, "no node 'c'"),
        (lambda _: NavMesh.from_polygons([(0, 0)], [(0, 1, 2)]), ValueError, "vertex 1"),
        (lambda _: wayfare.open("no such.txt"), ValueError, "no such.txt"),
        (lambda room: room.path("a", (0, 0)), TypeError, r"\(x, y\)"),
        (lambda room: room.path((0, 0), (0, 0, 0)), ValueError, r"\(x, y\)"),
        (lambda room: room.path((0, 0)), TypeError, "goal"),
        (lambda room: room.path((0, 0), (1, 1), weight=object()), TypeError, "weight"),
        (lambda room: room.path((0, 0), (1, 1), wieght=2), ValueError, "weight"),
        (lambda room: room.paths([[(0, 0), (1, 1)], [(0, 0), (9, 9)]]), ValueError, "query 1"),
    ],
)
def test_bad_input_raises_the_usual_error(room, call, error, words):
    with pytest.raises(error, match=words):
        call(room)


def test_what_would_be_misread_is_refused():
    with pytest.raises(wayfare.Error, match="filled"):
        Grid.from_costs(np.ma.masked_array([[1, 1, 1]], [[0, 1, 0]]))
    with pytest.raises(TypeError, match="attribute"):
        Graph.from_networkx(networkx.path_graph(2), weight=lambda a, b, data: 9)
    with pytest.raises(wayfare.Error, match="not a Grid"):
        Grid.from_text('{"nodes": [{"id": 1}], "edges": []}')


def test_labels_that_are_written_alike_stay_apart():
    twins = [type("Twin", (), {"__repr__": lambda _: "twin"})() for _ in range(2)]
    for labels in (twins, [2**70, 2**70 + 1]):
        assert Graph.from_edges([labels]).path(*labels).path == labels


def test_a_refused_request_loses_no_other_answer(room):
    scheduler = room.scheduler()
    scheduler.submit(1, (0, 0), (3, 0))
    scheduler.submit(2, (0, 0), (9, 9))
    scheduler.tick(1000)
    with pytest.raises(wayfare.Error, match="request 2") as refusal:
        scheduler.poll()
    assert (refusal.value.key, [(key, answer.found) for key, answer in scheduler.poll()]) == (2, [(1, True)])


def test_calls_that_the_hints_accept_work(tmp_path):
    calls = runpy.run_path(str(Path(__file__).with_name("typed_use.py")))
    calls["grids"]("astar", None, tmp_path)
    calls["graphs"]()
    calls["navmeshes"]()
    calls["fleets"]()
    calls["vehicles"]()
    assert Grid.open(tmp_path / "grid.wayfare").shape == (4, 4)
