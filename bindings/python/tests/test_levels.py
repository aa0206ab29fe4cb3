"""Baking, and the edits and questions of a navmesh."""

import pickle
import threading

import numpy as np
import pytest

import wayfare
from wayfare import NavMesh

# A yard of 12 by 4, in three tiles.
CORNERS, HALVES = np.array([(0, 0, 0), (0, 0, 4), (12, 0, 4), (12, 0, 0)]), [(0, 1, 2), (0, 2, 3)]
WEST, EAST = (1, 0, 2), (11, 0, 2)
POND = b"v 0 0 3\nv 9 0 3\nv 9 9 3\nv 0 9 3\no pond\nusemtl Water\nf 1 2 3 4\n"


def yard():
    return NavMesh.bake_triangles(CORNERS, HALVES, radius=0.5, cell_size=0.25, tile_size=4, live=True)


def strip(y):
    return [(5, y, -1), (6, y, -1), (6, y, 5), (5, y, 5)]


def test_a_file_is_baked_in_its_own_axes_with_its_materials_and_objects(tmp_path):
    file = tmp_path / "pond.obj"
    file.write_bytes(POND)
    pond = NavMesh.bake(file, up="z", area={"Water": "w"}, live=True, threads=1)
    assert pond.height((4, 4, 4)) == NavMesh.open(file, up="z").height((4, 4, 4)) == 3
    assert set(pond.polygons().areas) == {"w"}
    pond.remove_geometry("pond")
    assert (pond.rebake(), pond.closest((4, 4, 4)), pond.polygons().vertices.shape) == (0, None, (0, 3))


def test_a_grid_is_baked_flat():
    with pytest.warns(wayfare.WayfareWarning, match="jump_down has no effect on a flat map"):
        floor = NavMesh.bake("floor.txt", b"..#\n...", jump_down=1)
    assert floor.raycast((0.5, 0.5), (2.5, 0.5)).point == (2, 0.5)
    assert floor.polygons().vertices.shape[1] == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: NavMesh.bake("pond.obj", POND), "up z"),
        (lambda: NavMesh.bake("pond.obj", POND, up="z", area={"Lava": "l"}), 'use one of "Water"'),
        (lambda: NavMesh.bake("pond.obj", POND, up="z").remove_geometry("pond"), "again with live"),
        (lambda: NavMesh.bake_triangles(CORNERS, [(0, 1, 4)]), "no vertex 4"),
        (lambda: NavMesh.bake_triangles(CORNERS, HALVES, areas="abc"), "3 items for 2 triangles"),
        (lambda: yard().remove_tile((7, 7)), "no tile 7,7"),
    ],
)
def test_bad_input_names_its_fix(call, words):
    with pytest.raises(wayfare.Error, match=words):
        call()


def test_an_event_cancels_a_bake():
    event = threading.Event()
    event.set()
    with pytest.raises(wayfare.Error) as error:
        NavMesh.bake_triangles(CORNERS, HALVES, cancel=event)
    assert error.value.reason == "cancelled"


def test_a_rebake_changes_the_mesh_with_its_last_slice():
    mesh = yard()
    before = mesh.copy()
    mesh.set_box("wall", (3.5, 0, -1), (4.5, 3, 5))
    assert mesh.rebake(1) > 0
    while mesh.rebake(1) > 0:
        assert mesh.path(WEST, EAST).cost == 10
    assert not mesh.path(WEST, EAST) and mesh.changed > 0
    assert before.rebake() == 0 and before.path(WEST, EAST)
    saved = pickle.loads(pickle.dumps(mesh))
    saved.remove_geometry("wall")
    saved.set_geometry("level", CORNERS, HALVES, areas="2")
    assert (saved.rebake(), saved.path(WEST, EAST).cost) == (0, 20)


@pytest.mark.parametrize("max_tiles", [None, 1])
def test_an_edit_between_slices_is_rebaked_too(max_tiles):
    mesh = yard()
    mesh.set_box("wall", (3.5, 0, -1), (4.5, 3, 5))
    assert mesh.rebake(1) > 0
    mesh.remove_geometry("wall")
    while mesh.rebake(max_tiles) > 0:
        pass
    assert sorted(mesh.polygons().vertices.tolist()) == sorted(yard().polygons().vertices.tolist())


def test_obstacles_have_a_height_and_tiles_come_and_go():
    mesh = yard()
    middle = mesh.tile((1, 0))
    mesh.remove_tile((1, 0))
    assert mesh.tiles() == [(0, 0), (2, 0)] and not mesh.path(WEST, EAST)
    mesh.add_tiles(middle)
    mesh.add_obstacle(strip(-3), height=1)
    assert mesh.path(WEST, EAST).cost == 10
    polygons = mesh.polygons()
    assert polygons.sizes.sum() == len(polygons.vertices) and set(polygons.neighbours) == {-1, 0, 1, 2}
    mesh.add_obstacle(strip(-3), height=4)
    assert not mesh.path(WEST, EAST)


def test_questions_honour_blocked_paint():
    mesh, wary = yard(), {"f": "blocked"}
    fire = mesh.paint(strip(0), "f")
    assert mesh.raycast(WEST, EAST) == (EAST, True, None)
    point, arrives, wall = mesh.raycast(WEST, EAST, cost=wary)
    assert (point, arrives, [end[0] for end in wall]) == ((5, 0, 2), False, [5, 5])
    assert mesh.slide(WEST, (11, 0, 3), cost=wary) == (5, 0, 3)
    assert mesh.closest((5.25, 1, 2), cost=wary) == (5, 0, 2)
    assert (mesh.height((5.5, 1, 2)), mesh.height((5.5, 1, 2), cost=wary)) == (0, None)
    assert all(mesh.random_point(WEST, seed=seed, cost=wary)[0] <= 5 for seed in range(20))
    assert mesh.random_point(WEST, seed=7) == mesh.random_point(WEST, seed=7) != mesh.random_point(WEST)
    mesh.remove_paint(fire)
    assert mesh.raycast(WEST, EAST, cost=wary).arrives
