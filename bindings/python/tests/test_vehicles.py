"""Vehicles: routes, their verdicts, and the search in slices."""

import math
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import wayfare
from wayfare import Grid

STREET = 3 * ["#####..#####"] + 4 * ["............"]
KERB, BAY = (2, 5, 0), (6, 1.5, 90)
CAR = {"turning_radius": 2, "footprint": (2, 1), "reverse": True}


def yard(terrain="."):
    return Grid.from_text(30 * [30 * terrain])


def test_a_u_turn_is_half_a_circle():
    route = yard().drive((10, 10, 0), (10, 20, 180), turning_radius=5)
    assert route and (route.quality, route.reversals, route.starts_in_reverse) == ("exact", [], False)
    assert [route.length, route.cost, route.lower_bound] == pytest.approx(3 * [5 * math.pi])
    assert route.path.shape[1] == 3 and route.path[[0, -1]].tolist() == [[10, 10, 0], [10, 20, 180]]
    assert np.hypot(*(route.path[:, :2] - (10, 15)).T) == pytest.approx(5)
    assert "exact" in repr(route) and (pickle.loads(pickle.dumps(route)).path == route.path).all()


def test_a_car_backs_into_a_bay():
    street = Grid.from_text(STREET)
    route = street.drive(KERB, BAY, **CAR)
    assert route.reversals and tuple(route.path[-1]) == BAY and route.cost == pytest.approx(route.length)
    fined = street.drive(KERB, BAY, **CAR, reversal_penalty=10)
    assert fined.cost == pytest.approx(fined.length + 10 * len(fined.reversals))


def test_penalties_costs_and_tolerances_count():
    back = yard().drive((10, 10, 0), (8, 10, 0), turning_radius=5, reverse=True, reverse_penalty=1.5)
    assert back.starts_in_reverse and [back.length, back.cost] == pytest.approx([2, 3])
    assert yard("w").drive((10, 10, 0), (14, 10, 0), turning_radius=5, cost={"w": 3}).cost == pytest.approx(12)
    assert yard().drive((10, 10, 0), (10, 11, 20), turning_radius=5, within=2, within_degrees=30).length == 0


@pytest.mark.parametrize("footprint", [(2, 3), np.array([(1, 1.5), (-1, 1.5), (-1, -1.5), (1, -1.5)])])
def test_a_wide_vehicle_has_no_path(footprint):
    route = Grid.from_text(STREET).drive(KERB, BAY, turning_radius=2, footprint=footprint)
    assert not route and (route.status, route.reason, route.length) == ("no_path", "goal_blocked", None)
    assert route.path.shape == (0, 3)


def test_slices_give_the_same_route_on_the_map_as_it_was():
    street = Grid.from_text(STREET)
    whole, search = street.drive(KERB, BAY, **CAR), street.vehicle_search(KERB, BAY, **CAR)
    assert not search.step(1) and search.route().status == "incomplete"
    street.fill((5, 0), (2, 3), "#")
    while not search.step(100):
        pass
    assert search.route().path.tolist() == whole.path.tolist() and search.route().reversals == whole.reversals


def test_a_budget_leaves_the_route_incomplete():
    route = Grid.from_text(STREET).drive(KERB, BAY, **CAR, max_memory=1)
    assert (route.status, route.reason) == ("incomplete", "max_memory")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"footprint": (2, 0)}, "footprint has no area"),
        ({"footprint": (2, 1, 3)}, "length and width"),
        ({"footprint": [(2, 1)]}, "too few corners"),
        ({"turning_radius": -1}, "turning_radius cannot be -1"),
        ({"size": 2}, "give it a footprint"),
        ({"start": (2, 5)}, r"give \(x, y, degrees\)"),
        ({"goal": (20, 5, 0)}, "outside the map"),
    ],
)
def test_bad_input_is_an_error_that_says_what_is_wrong(change, words):
    with pytest.raises(wayfare.Error, match=words):
        Grid.from_text(STREET).drive(**{"start": KERB, "goal": BAY} | CAR | change)


def test_the_manual_prints_what_it_shows():
    manual = (Path(__file__).parents[3] / "docs/languages/python.md").read_text(encoding="utf-8")
    code, output = re.findall(r"(?s)```\w+\n(.*?)```", manual.split("## Vehicles")[1])[:2]
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == output
