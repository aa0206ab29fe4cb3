"""Costmaps, and grids to and from arrays in metres."""

import pickle
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import wayfare
from wayfare import Grid


def nav2(walls, resolution, inscribed, radius, factor):
    """Nav2's values, from the distance between every cell and every wall."""
    rows, columns = np.indices(walls.shape)
    squares = (rows[..., None] - rows[walls]) ** 2 + (columns[..., None] - columns[walls]) ** 2
    cells = np.sqrt(squares.min(axis=-1))
    curve = np.floor(252 * np.exp(-factor * (cells * resolution - inscribed)))
    cases = [walls, cells * resolution <= inscribed, cells <= np.ceil(radius / resolution)]
    return np.select(cases, [254, 253, curve], 0)


def test_an_array_gets_nav2s_values_and_keeps_them_through_an_edit():
    walls = np.random.default_rng(1).random((30, 40)) < 0.005
    settings = {"inflate": 0.12, "inflation_radius": 0.4, "cost_scaling_factor": 3, "cost_travel_multiplier": 2}
    grid = Grid.from_walls(walls, resolution=0.05, origin=np.array([-1, 2]), **settings)
    grid.set([(-0.475, 2.025)], "#")
    walls[29, 10] = True
    expected = nav2(walls, 0.05, 0.12, 0.4, 3)
    for same in grid, pickle.loads(pickle.dumps(grid)):
        assert same.costmap_values().dtype == np.uint8 and (same.costmap_values() == expected).all()
        assert same.cell_costs() == pytest.approx(np.where(expected > 252, np.inf, 1 + 2 * expected / 252))


def test_masks_are_arrays_or_files(tmp_path):
    plain = Grid.from_costs([[1, 1, 3, 1]], resolution=0.5)
    grid = plain.with_costmap(keepout=np.array([[True, False, False, False]]), speed_mask=[[0, -1, 50, 75]])
    assert grid.cell_costs().tolist() == [[np.inf, 1, 6, 4]] and plain.cell_costs().tolist() == [[1, 1, 3, 1]]
    assert grid.path((0.75, 0.25), (1.75, 0.25)).cost == 5

    (tmp_path / "mask.pgm").write_text("P2 1 1 255 0")
    mask = tmp_path / "mask.yaml"
    mask.write_text("image: mask.pgm\nresolution: 1\norigin: [1, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2")
    (tmp_path / "floor.txt").write_text("....")
    opened = Grid.open(tmp_path / "floor.txt", resolution=0.5, origin=(0, 0), keepout=mask)
    for masked in opened, plain.with_costmap(keepout=mask):
        assert masked.costmap_values().tolist() == [[0, 0, 254, 254]]
    with pytest.warns(wayfare.WayfareWarning, match="says nothing"):
        plain.with_costmap(origin=(50, 0), keepout=mask)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"keepout": [[0], [0]]}, "shape"),
        ({"speed_mask": [[0.5, 0]]}, "whole numbers"),
        ({"origin": (1, 2)}, "add resolution"),
        ({"resolution": 1, "origin": (1,)}, "X,Y"),
        ({"cost_scaling_factor": 3}, "add inflation_radius"),
    ],
)
def test_a_wrong_setting_says_what_to_do(settings, words):
    with pytest.raises(wayfare.Error, match=words):
        Grid.from_walls([[0, 1]], **settings)


def test_the_settings_are_those_of_the_engine():
    with pytest.raises(wayfare.Error) as error:
        Grid.from_text(".").with_costmap(level="a")
    assert set(str(error.value).split("use one of ")[1].split(", ")) == set(wayfare.Costmap.__annotations__)


def test_the_example_of_the_guide_prints_what_it_shows(tmp_path, capsys):
    page = (Path(__file__).parents[3] / "docs/guide/costmaps.md").read_text(encoding="utf-8")
    program, shown = re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL).groups()
    (tmp_path / "example.py").write_text(program)
    runpy.run_path(str(tmp_path / "example.py"))
    assert capsys.readouterr().out == shown
