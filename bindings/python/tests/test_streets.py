"""Street networks: files that networkx writes, coordinates that snap, and paths as GeoJSON."""

import json
import random
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import wayfare
from wayfare import Graph

LINE = [[10.0, 50.0], [10.0, 50.001], [10.001, 50.001]]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_graphml_from_networkx_gives_its_costs(kind: type, tmp_path: Path) -> None:
    rng, theirs = random.Random(1), kind()
    for _ in range(60):
        # Integers and floats are written under two keys.
        weight = rng.choice([rng.randrange(9), 9 * rng.random()])
        theirs.add_edge(f"<{rng.randrange(20)}>", f"<{rng.randrange(20)}>", weight=weight)
    nx.write_graphml(theirs, tmp_path / "graph.graphml")
    ours = Graph.open(tmp_path / "graph.graphml")
    for start, costs in nx.all_pairs_dijkstra_path_length(theirs):
        assert {goal: ours.path(start, goal).cost for goal in theirs} == {
            goal: pytest.approx(costs.get(goal)) for goal in theirs
        }


def test_coordinates_snap_and_the_path_is_written_as_geojson() -> None:
    streets = wayfare.read(json.dumps({"type": "LineString", "coordinates": LINE}))
    for start in [(10, 49.9999), [10, 49.9999], np.array([10, 49.9999]), "@10,49.9999"]:
        assert streets.path(start, (10.0011, 50.001)).path == [0, 1, 2]
    feature = streets.to_geojson([0, 1, streets.node_at(10.0011, 50.001)])
    assert feature["geometry"] == {"type": "LineString", "coordinates": LINE}
    assert feature["properties"] == {"path": [0, 1, 2], "length": pytest.approx(182.67, abs=0.01)}
    assert streets.to_geojson([])["geometry"] is None
    with pytest.raises(wayfare.Error, match="longitude and then the latitude"):
        streets.path((50, 10), 0)


def test_labels_that_are_pairs_are_never_taken_for_coordinates() -> None:
    lattice = nx.grid_2d_graph(3, 3)
    graph = Graph.from_networkx(lattice, pos={(x, y): (10 * x, 10 * y) for x, y in lattice})
    assert graph.path((0, 0), (2, 2)).cost == 4
    assert graph.node_at(2, 9) == (0, 1)
    with pytest.raises(wayfare.Error, match="no node"):
        graph.path((0, 0), (2, 9))
