"""Tables of costs, arcs that are closed for one query, and the k cheapest paths."""

import math
import random
from itertools import islice, pairwise

import networkx as nx
import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

import wayfare
from wayfare import Graph, Grid, NavMesh

ROADS = [("a", "b", 1), ("b", "d", 1), ("a", "c", 2), ("c", "d", 2), ("a", "d", 9)]


def streets(side, seed):
    """Blocks with a length for each way along a street, and a few ways missing."""
    rng, graph = random.Random(seed), nx.grid_2d_graph(side, side).to_directed()
    graph.remove_edges_from([arc for arc in graph.edges if rng.random() < 0.1])
    nx.set_edge_attributes(graph, {arc: rng.uniform(1, 9) for arc in graph.edges}, "weight")
    return graph


def test_a_table_has_a_row_for_each_start():
    grid = Grid.from_text("..#.\n..#.")
    costs, quality = grid.cost_table(np.array([[0, 0], [3, 1]]), [(1, 1), (3, 0), (2, 0)], moves=4)
    assert costs.tolist() == [[2, math.inf, math.inf], [math.inf, 1, math.inf]] and quality == "exact"
    assert grid.cost_table(iter([(0, 0), (1, 0)])).costs.tolist() == [[0, 1], [1, 0]]
    assert grid.cost_table([], [(0, 0)]).costs.shape == (0, 1)


def test_a_table_agrees_with_scipy_prepared_or_not_and_on_any_threads():
    theirs = streets(12, 1)
    expected, graph = dijkstra(nx.to_scipy_sparse_array(theirs).toarray()), Graph.from_networkx(theirs)
    unprepared = graph.cost_table(theirs, threads=1).costs
    np.testing.assert_allclose(unprepared, expected, rtol=1e-12)
    graph.prepare()
    np.testing.assert_array_equal(graph.cost_table(theirs, threads=2).costs, unprepared)


def test_a_table_over_areas_says_that_it_is_unproven():
    corners = [(0, 0), (4, 0), (4, 4), (0, 4), (9, 0), (9, 4)]
    mesh = NavMesh.from_polygons(corners, [(0, 1, 2, 3), (1, 4, 5, 2)], areas=".w")
    assert mesh.cost_table([(1, 1)], [(8, 3)]).quality == "exact"
    assert mesh.cost_table([(1, 1)], [(8, 3)], cost={"w": 3}).quality == "unproven"


def test_an_arc_overlay_holds_for_every_kind_of_query_and_for_that_query_alone():
    graph, closed = Graph.from_edges(ROADS), {("d", "b"): "blocked", ("a", "c"): 0.5}
    assert graph.path("a", "d", arc_overlay=closed).cost == 4.5
    assert graph.paths([("a", "d")], arc_overlay=closed)[0].cost == 4.5
    assert graph.cost_table(["a"], ["d"], arc_overlay=closed).costs[0, 0] == 4.5
    assert graph.k_paths("a", "d", 1, arc_overlay=closed).paths[0].cost == 4.5
    assert graph.flow("d", arc_overlay=closed).cost("a") == 4.5
    assert graph.range("a", 3, arc_overlay=closed).points == ["a", "b", "c"]
    assert graph.plan_fleet(["b"], ["d"], arc_overlay=closed, effort=0).paths == [["b", "a", "d"]]
    assert not graph.reachable("b", "d", arc_overlay={**closed, ("a", "b"): "blocked"})
    watcher = graph.watcher()
    watcher.watch(1, ["a", "b", "d"], arc_overlay=closed)
    assert len(watcher.poll()) == 1
    assert (graph.path("a", "d").cost, graph.version) == (2, 0)


@pytest.mark.parametrize("seed", range(3))
def test_k_paths_agree_with_networkx(seed):
    theirs = streets(8, seed)
    expected = list(islice(nx.shortest_simple_paths(theirs, (1, 1), (6, 6), "weight"), 60))
    ranked = Graph.from_networkx(theirs).k_paths((1, 1), (6, 6), 60)
    assert [each.path for each in ranked.paths] == expected
    costs = [sum(theirs.edges[arc]["weight"] for arc in pairwise(path)) for path in expected]
    assert [each.cost for each in ranked.paths] == pytest.approx(costs)


def test_k_paths_say_why_there_are_fewer():
    graph = Graph.from_edges(ROADS, directed=True)
    assert graph.k_paths("a", "d", 9)[1:] == ("found", "unreachable", None)
    assert graph.k_paths("a", "d", 9, max_cost=5)[1:3] == ("found", "over_max_cost")
    assert graph.k_paths("a", "d", 9, max_expansions=1)[:3] == ([], "incomplete", "max_expansions")
    assert not graph.k_paths("d", "a", 9)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda graph: graph.k_paths("a", "d", 0), "k cannot be 0"),
        (lambda graph: graph.k_paths("a", "d", -1), "k cannot be -1"),
        (lambda graph: graph.k_paths("a", "d", 2, weight=2), "weight is not an option"),
        (lambda graph: graph.cost_table(["a"], threads=0), "threads cannot be 0"),
        (lambda graph: graph.cost_table(["a"] * 20000), "some rows at a time"),
        (lambda graph: graph.path("a", "d", arc_overlay={("b", "c"): 1}), "no arc from b to c"),
        (lambda graph: graph.path("a", "d", arc_overlay={("a", "z"): 1}), "no node 'z'"),
        (lambda graph: graph.path("a", "d", arc_overlay={"ab": 1}), "pair of nodes"),
        (lambda graph: graph.path("a", "d", arc_overlay={("a", "b"): -1}), "cannot be -1"),
        (lambda _: Grid.from_text("..").path((0, 0), (1, 0), arc_overlay={((0, 0), (1, 0)): 1}), "use overlay"),
    ],
)
def test_bad_input_says_what_to_do(call, words):
    with pytest.raises(wayfare.Error, match=words):
        call(Graph.from_edges(ROADS))
