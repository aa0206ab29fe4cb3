"""Nothing is misread, ignored or overwritten in silence."""

import importlib.metadata
import math
import pickle
import stat
import tracemalloc
import warnings

import networkx
import numpy as np
import pytest
import scipy.sparse

import wayfare
from wayfare import Graph, Grid, Voxels, WayfareWarning

pytestmark = pytest.mark.filterwarnings("error::wayfare.WayfareWarning")


def floor(folder, yaw=0.0, **reading):
    """A free ROS map of 11 by 9 cells of 10 cm, in metres."""
    (folder / "floor.pgm").write_text("P2 11 9 255 " + "254 " * 99)
    settings = f"image: floor.pgm\nresolution: 0.1\norigin: [0, 0, {yaw}]\noccupied_thresh: 0.65\nfree_thresh: 0.1"
    (folder / "floor.yaml").write_text(settings)
    return Grid.open(folder / "floor.yaml", world=True, **reading)


def test_the_version_is_that_of_the_package():
    assert wayfare.__version__ == importlib.metadata.version("wayfare")


def test_a_readers_warning_points_to_the_caller():
    with pytest.warns(WayfareWarning, match=r"roads\.csv: every edge was given weight 1") as caught:
        graph = wayfare.read("source,target,lanes\na,b,5\n", "roads.csv")
    assert [warning.filename for warning in caught] == [__file__]
    assert pickle.loads(pickle.dumps(graph)).path("a", "b").cost == 1


@pytest.mark.parametrize(
    "ask",
    [
        lambda grid, cost: grid.path((0, 0), (1, 0), cost=cost),
        lambda grid, cost: grid.paths([[(0, 0), (1, 0)]] * 9, cost=cost),
        lambda grid, cost: grid.search((0, 0), (1, 0), cost=cost),
        lambda grid, cost: grid.scheduler().submit(1, (0, 0), (1, 0), cost=cost),
        lambda grid, cost: grid.range((0, 0), 1, cost=cost),
        lambda grid, cost: grid.flow((0, 0), cost=cost),
        lambda grid, cost: grid.explain((0, 0), (1, 0), cost=cost),
        lambda grid, cost: grid.render((0, 0), (1, 0), cost=cost),
    ],
)
def test_a_cost_for_a_class_that_the_map_lacks_warns_once(ask):
    grid = Grid.from_text(".w")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for cost in {"w": 2}, {"q": 2}, {"q": 3}:
            ask(grid, cost)
    assert [(warning.category, warning.filename) for warning in caught] == [(WayfareWarning, __file__)]


def test_save_keeps_modes_and_links(tmp_path):
    grid, link, file = Grid.from_text(".."), tmp_path / "link.wayfare", tmp_path / "file.wayfare"
    link.symlink_to(file.name)
    grid.save(link)
    file.chmod(0o640)
    assert grid.save(link) == file.read_bytes()
    assert link.is_symlink() and stat.S_IMODE(file.stat().st_mode) == 0o640
    assert len([*tmp_path.iterdir()]) == 2


@pytest.mark.parametrize("name", ["level.txt", "level.PNG", "level.tmx", "level.dat"])
def test_save_replaces_no_other_format(tmp_path, name):
    for file in "level.dat", name:
        (tmp_path / file).write_text("..#")
    grid = Grid.open(tmp_path / "level.dat")
    with pytest.raises(wayfare.Error, match=name):
        grid.save(tmp_path / name)
    assert (tmp_path / name).read_text() == "..#"
    grid.save(tmp_path / "level.bin")
    Grid.open(tmp_path / "level.bin").save(tmp_path / "level.bin")


@pytest.mark.parametrize("flag", [True, False, np.True_])
@pytest.mark.parametrize(
    "call",
    [
        lambda grid, flag: grid.set([(1, 0)], flag),
        lambda grid, flag: grid.fill((1, 0), (1, 1), flag),
        lambda grid, flag: grid.link((0, 0), (2, 0), flag),
        lambda grid, flag: grid.range((0, 0), flag),
        lambda grid, flag: grid.path((0, 0), (2, 0), cost={"w": flag}),
        lambda grid, flag: grid.path((0, 0), (2, 0), overlay={(0, 0): flag}),
        lambda grid, flag: grid.path((0, 0), (2, 0), max_cost=flag),
        lambda _, flag: Graph.from_edges([("a", "b", 2.5), ("b", "c", flag)]),
        lambda _, flag: Graph.from_arrays([[0, 1]], np.array([flag])),
    ],
)
def test_a_boolean_is_not_a_cost(call, flag):
    grid = Grid.from_text(".#w")
    with pytest.raises((TypeError, wayfare.Error), match=r"(?i)true|false"):
        call(grid, flag)
    assert not grid.path((0, 0), (2, 0), smooth=flag)


def test_arrays_of_booleans_keep_their_meaning():
    with pytest.warns(WayfareWarning, match="from_walls"):
        assert Grid.from_costs(np.ones((1, 2), bool)).path((0, 0), (1, 0)).cost == 1
    graph = Graph.from_scipy(scipy.sparse.coo_array(([True, False], ([0, 1], [1, 2])), (3, 3)))
    assert (graph.path(0, 1).cost, graph.path(0, 2).cost) == (1, None)


@pytest.mark.parametrize("maker", ["from_walls", "from_costs"])
@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        (Grid, np.broadcast_to(0.0, (40_000, 40_000))),
        (Grid, [[0] * 40_000] * 40_000),
        (Voxels, np.broadcast_to(False, (4000, 4000, 4000))),
    ],
)
def test_a_map_that_is_too_large_is_refused_before_any_copy(maker, kind, cells):
    tracemalloc.start()
    try:
        with pytest.raises(wayfare.Error, match="4000"):
            getattr(kind, maker)(cells)
        assert tracemalloc.get_traced_memory()[1] < 1e6
    finally:
        tracemalloc.stop()


def test_networkx_weights_that_are_missing_are_told_of():
    theirs = networkx.Graph([("a", "b", {"weight": 5, "km": 2}), ("b", "c")])
    for name in "weight", "km", "miles":
        with pytest.raises(wayfare.Error, match=f"no attribute '{name}'"):
            Graph.from_networkx(theirs, weight=name)
    with pytest.warns(WayfareWarning, match="1 of 2 edges"):
        assert Graph.from_networkx(theirs).path("a", "c").cost == 6
    assert Graph.from_networkx(theirs, weight=None).path("a", "c").cost == 2
    assert Graph.from_networkx(networkx.path_graph(3)).path(0, 2).cost == 2


@pytest.mark.parametrize("second", [None, "1,2", (1,), (1, 2, 3), ("1", "2"), (1, math.nan), {"x": 1, "y": 2}])
def test_networkx_positions_that_cannot_be_used_are_refused(second):
    theirs = networkx.path_graph(2)
    networkx.set_node_attributes(theirs, {0: (0, 0)} | ({} if second is None else {1: second}), "pos")
    with pytest.raises(wayfare.Error, match="position"):
        Graph.from_networkx(theirs)
    for named in {"pos": "xy"}, {"pos": {}}, {"pos": None, "h": "guess"}:
        with pytest.raises(wayfare.Error):
            Graph.from_networkx(theirs, **named)
    layout = {0: np.zeros(2), 1: np.array([1, 0])}
    assert Graph.from_networkx(theirs, pos=layout).path(0, 1, heuristic="euclidean").cost == 1


@pytest.mark.parametrize("yaw", [0, 0.7, -math.pi / 2])
def test_points_in_metres_have_an_index(tmp_path, yaw):
    def point(row, column):
        right, up = (column + 0.5) / 10, (8.5 - row) / 10
        return right * math.cos(yaw) - up * math.sin(yaw), right * math.sin(yaw) + up * math.cos(yaw)

    grid = floor(tmp_path, yaw)
    answer = pickle.loads(pickle.dumps(grid.path(point(1, 2), point(1, 5))))
    assert [axis.tolist() for axis in answer.index] == [[1] * 4, [2, 3, 4, 5]]
    rows, columns = np.indices((9, 11))
    metres = (abs(rows - 1) + abs(columns - 2)) / 10
    assert grid.flow(point(1, 2), moves=4).field().to_array() == pytest.approx(metres)
    assert grid.range(point(1, 2), 0.25, moves=4).to_array() == pytest.approx(np.where(metres < 0.25, metres, np.inf))
    grid.set([point(1, 3)], "#")
    with pytest.raises(TypeError, match="between cells"):
        _ = grid.path(point(1, 2), point(1, 5), moves="any").index


def test_metres_and_inflation_last_through_edits_and_files(tmp_path):
    grid, start, box, beside = floor(tmp_path, inflate=0.2), (0.05, 0.45), (0.55, 0.45), (0.45, 0.45)
    assert grid.path(start, beside).cost == pytest.approx(0.4)
    assert grid.path(start, beside, max_cost=0.3).reason == "over_max_cost"
    grid.set([box], "#")
    grid.save(tmp_path / "floor.wayfare")
    for same in Grid.open(tmp_path / "floor.wayfare"), pickle.loads(pickle.dumps(grid)), grid:
        assert same.path(start, beside).reason == "goal_blocked"
        same.set([box], ".")
        assert same.path(start, beside).cost == pytest.approx(0.4)
