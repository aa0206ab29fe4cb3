//! Obstacles that are added to a navmesh and removed.

use wayfare::{Algorithm, NavMesh, ObstacleId, Query, Reason, Searcher};
use wayfare_testkit::mesh::plane::{clearance, edges, gap, holds, middle, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds};

use super::common::{
    any_mesh, ask, assert_near, assert_shortest, assert_sound, linked, mesh_of, prepared, reloaded,
};

type Shape = fn(&Floor, &mut Rng) -> Vec<Point>;

/// A mesh and the floor that it should equal.
struct World {
    floor: Floor,
    mesh: NavMesh,
    ids: Vec<ObstacleId>,
}

impl World {
    fn new(rng: &mut Rng, floor: Floor) -> Self {
        Self { mesh: any_mesh(rng, &floor), floor, ids: Vec::new() }
    }

    fn add(&mut self, outline: Vec<Point>) {
        self.ids.push(self.mesh.add_obstacle(&outline, 0.0).unwrap());
        self.floor.obstacles.push(outline);
    }

    fn remove(&mut self, rng: &mut Rng) {
        let which = rng.usize(..self.ids.len());
        self.mesh.remove_obstacle(self.ids.swap_remove(which)).unwrap();
        self.floor.obstacles.swap_remove(which);
    }

    fn edit(&mut self, rng: &mut Rng, shape: Shape) {
        if rng.usize(..10) < self.ids.len() {
            self.remove(rng);
        } else {
            self.add(shape(&self.floor, rng));
        }
    }

    fn edit_and_check(&mut self, rng: &mut Rng, shape: Shape) {
        for _ in 0..8 {
            self.edit(rng, shape);
            assert_shortest(rng, &self.floor, &self.mesh, 6);
        }
    }
}

/// A lattice, and obstacles that abut its walls, or any floor and obstacles in general position.
fn any_world(rng: &mut Rng) -> (World, Shape) {
    let (floor, shape): (_, Shape) = if rng.bool() {
        (Floor::lattice(rng), Floor::lattice_obstacle)
    } else {
        (Floor::random(rng), Floor::random_obstacle)
    };
    (World::new(rng, floor), shape)
}

fn room() -> Floor {
    Floor::new([rectangle([0.0; 2], [10.0; 2])])
}

#[test]
fn paths_go_around_obstacles_in_general_position() {
    for_seeds(100, |rng| {
        let floor = Floor::random(rng);
        World::new(rng, floor).edit_and_check(rng, Floor::random_obstacle);
    });
}

#[test]
fn paths_go_around_obstacles_among_hairline_slivers() {
    for_seeds(60, |rng| {
        let floor = Floor::jittered(rng, 1e-6, true).moved(|[x, y]| [x + 5e5, y - 4e6]);
        World::new(rng, floor).edit_and_check(rng, Floor::random_obstacle);
    });
}

#[test]
fn start_on_a_vertex_that_a_cut_face_takes_from_a_hairline_looks_into_that_face() {
    let at = |x: f64, y: f64| [4e6 + x, y];
    let (left, tip, right) = (at(0.0, 0.0), at(5.0, 1e-6), at(10.0, 0.0));
    let (top, bottom) = (at(5.0, 5.0), at(5.0, -5.0));
    let triangles =
        [[left, bottom, right], [left, right, tip], [left, tip, top], [tip, right, top]];
    // Enough islands that the faces below have a box of their own.
    let islands = (-19..=17)
        .filter(|&row| row != 0)
        .map(|row| rectangle(at(0.0, 20.0 * f64::from(row)), [1.0; 2]));
    let mut mesh = mesh_of(&Floor::new(triangles.map(Vec::from).into_iter().chain(islands)));
    mesh.add_obstacle(&[at(4.0, 2.0), at(4.5, 2.0), at(4.5, 3.0)], 0.0).unwrap();
    assert_near(mesh.path(tip, bottom).unwrap().cost().unwrap(), 5.0, 1e-5, "straight down");
}

#[test]
fn obstacle_closes_a_hairline_that_has_no_neighbour_there() {
    let at = |x: f64, y: f64| [x, 4e6 + y];
    let (left, tip, right) = (at(0.0, 0.0), at(5.0, 1e-6), at(10.0, 0.0));
    let far = rectangle(at(0.0, 20.0), [1.0; 2]);
    let mut mesh = mesh_of(&Floor::new([vec![left, right, tip], far]));
    let is_open = |mesh: &NavMesh| mesh.path(left, right).unwrap().cost().is_some();
    assert!(is_open(&mesh));
    let id = mesh.add_obstacle(&rectangle(at(2.0, -1.0), [1.0, 2.0]), 0.0).unwrap();
    assert!(!is_open(&mesh));
    mesh.remove_obstacle(id).unwrap();
    assert!(is_open(&mesh));
}

#[test]
fn obstacle_that_crosses_a_hairline_at_right_angles_leaves_no_wall_beside_it() {
    let at = |x: f64, y: f64| [x, 4e6 + y];
    let (left, tip, right) = (at(0.0, 0.0), at(5.0, 1e-6), at(10.0, 0.0));
    let (top, bottom) = (at(5.0, 5.0), at(5.0, -5.0));
    let triangles =
        [[left, bottom, right], [left, right, tip], [left, tip, top], [tip, right, top]];
    let mut mesh = mesh_of(&Floor::new(triangles.map(Vec::from)));
    mesh.add_obstacle(&rectangle(at(2.0, -1.0), [1.0, 2.0]), 0.0).unwrap();
    for x in [1.5, 3.5] {
        assert_near(mesh.path(at(x, 0.5), at(x, -0.5)).unwrap().cost().unwrap(), 1.0, 1e-5, x);
    }
}

#[test]
fn paths_go_around_obstacles_that_abut_walls_and_each_other() {
    for_seeds(100, |rng| {
        let floor = Floor::lattice(rng);
        World::new(rng, floor).edit_and_check(rng, Floor::lattice_obstacle);
    });
}

#[test]
fn paths_go_around_obstacles_crowded_in_one_polygon() {
    for_seeds(30, |rng| {
        let mut world = World::new(rng, room());
        let shape = if rng.bool() { Floor::lattice_obstacle } else { Floor::random_obstacle };
        for _ in 0..25 {
            world.add(shape(&world.floor, rng));
        }
        assert_shortest(rng, &world.floor, &world.mesh, 20);
        (0..12).for_each(|_| world.remove(rng));
        assert_shortest(rng, &world.floor, &world.mesh, 20);
    });
}

#[test]
fn cut_mesh_keeps_its_links_and_areas_and_can_be_prepared_and_saved() {
    for_seeds(100, |rng| {
        let floor = Floor::lattice(rng).painted(rng, &['.', '.', '.', '.', '.', 'w']);
        let floor = if rng.bool() { linked(rng, floor) } else { floor };
        let mut world = World::new(rng, floor);
        (0..5).for_each(|_| world.edit(rng, Floor::lattice_obstacle));
        let World { mut floor, mesh, .. } = world;
        assert_shortest(rng, &floor, &prepared(mesh.clone()), 10);
        assert_shortest(rng, &floor, &reloaded(&mesh), 10);
        floor.profile = vec![('w', f64::INFINITY)];
        assert_shortest(rng, &floor, &mesh, 10);
    });
}

#[test]
fn corridor_goes_around_obstacles() {
    for_seeds(100, |rng| {
        let (mut world, shape) = any_world(rng);
        (0..6).for_each(|_| world.edit(rng, shape));
        let oracle = Oracle::new(&world.floor);
        for _ in 0..15 {
            let ends @ [from, to] = [0; 2].map(|_| world.floor.any_end(rng));
            let answer = ask(&world.mesh, &Query::new(from, to).algorithm(Algorithm::Corridor));
            assert_sound(&world.floor, &oracle, &answer, ends);
        }
    });
}

#[test]
fn removing_every_obstacle_restores_the_mesh_however_many_edits_came_before() {
    for_seeds(30, |rng| {
        let (mut world, shape) = any_world(rng);
        let polygons = world.mesh.polygons().count();
        for _ in 0..3 {
            (0..40).for_each(|_| world.edit(rng, shape));
            (0..world.ids.len()).for_each(|_| world.remove(rng));
            assert_eq!(world.mesh.polygons().count(), polygons);
            assert_shortest(rng, &world.floor, &world.mesh, 10);
        }
    });
}

#[test]
fn obstacle_that_keeps_moving_leaves_no_polygons_behind() {
    for_seeds(10, |rng| {
        let (mut world, shape) = any_world(rng);
        world.add(shape(&world.floor, rng));
        let polygons = world.mesh.polygons().count();
        for _ in 0..200 {
            let id = world.mesh.add_obstacle(&shape(&world.floor, rng), 0.0).unwrap();
            world.mesh.remove_obstacle(id).unwrap();
        }
        let after = world.mesh.polygons().count();
        assert!(after <= polygons + polygons / 4, "{polygons} became {after}");
    });
}

#[test]
fn snapshots_and_running_searches_keep_their_world() {
    for_seeds(60, |rng| {
        let ((mut world, shape), mut searcher) = (any_world(rng), Searcher::new());
        world.edit(rng, shape);
        let (floor, snapshot) = (world.floor.clone(), world.mesh.clone());
        let query = Query::new(floor.random_end(rng), floor.random_end(rng));
        let expected = ask(&snapshot, &query);
        let mut search = searcher.start(&world.mesh, &query).unwrap();
        for _ in 0..8 {
            let _ = search.step(1);
            world.edit(rng, shape);
        }
        while search.step(10).is_pending() {}
        assert_eq!(search.answer().unwrap(), &expected);
        assert_eq!(ask(&world.mesh, &query).version(), expected.version() + 8);
        assert_shortest(rng, &floor, &snapshot, 10);
    });
}

#[test]
fn polygon_id_is_stale_or_means_what_it_did() {
    for_seeds(60, |rng| {
        let ((mut world, shape), mut seen) = (any_world(rng), Vec::new());
        for _ in 0..12 {
            let mesh = &world.mesh;
            seen.extend(mesh.polygons().map(|id| (id, mesh.outline(id).unwrap())));
            world.edit(rng, shape);
        }
        for (id, then) in seen {
            let Ok(now) = world.mesh.outline(id) else { continue };
            // A neighbour's cut may have put more corners on its edges.
            let is_on = |outline, at| edges(outline).any(|e| gap(e, at) <= world.floor.tolerance());
            assert!(now.iter().all(|&at| is_on(&then, at)), "{then:?} became {now:?}");
            assert!(then.iter().all(|&at| is_on(&now, at)), "{then:?} became {now:?}");
        }
    });
}

#[test]
fn ids_of_what_is_gone_are_refused() {
    let mut mesh = mesh_of(&room());
    let polygon = mesh.locate([5.0; 2]).unwrap().polygon;
    let obstacle = mesh.add_obstacle(&rectangle([4.0; 2], [2.0; 2]), 0.0).unwrap();
    assert!(mesh.outline(polygon).is_err() && mesh.locate([5.0; 2]).is_none());
    mesh.remove_obstacle(obstacle).unwrap();
    mesh.add_obstacle(&rectangle([1.0; 2], [2.0; 2]), 0.0).unwrap();
    assert!(mesh.remove_obstacle(obstacle).is_err());
    assert_eq!(mesh.path([2.0; 2], [5.0; 2]).unwrap().reason(), Some(Reason::StartBlocked));
}

#[test]
fn margin_keeps_paths_that_far_away_and_not_much_further() {
    for_seeds(100, |rng| {
        let (floor, margin) = (room(), 0.05 + 0.5 * rng.f64());
        let shape = if rng.bool() { Floor::lattice_obstacle } else { Floor::random_obstacle };
        let (mut mesh, outline) = (mesh_of(&floor), shape(&floor, rng));
        mesh.add_obstacle(&outline, margin).unwrap();
        let away = |leg| edges(&outline).map(|e| clearance(e, leg)).fold(f64::INFINITY, f64::min);
        for _ in 0..30 {
            let (from, to) = (floor.random_place(rng), floor.random_place(rng));
            let room = if holds(&outline, from) { 0.0 } else { away([from; 2]) };
            if !(0.999 * margin..1.5 * margin).contains(&room) {
                assert_eq!(mesh.locate(from).is_some(), room > margin, "{from:?} has {room}");
            }
            let answer = mesh.path(from, to).unwrap();
            for leg in answer.path().unwrap_or_default().windows(2) {
                assert!(away([leg[0], leg[1]]) >= margin - 1e-5, "{margin}: {answer:?}");
            }
        }
    });
}

#[test]
fn obstacle_may_cover_the_whole_mesh_or_none_of_it() {
    let (mut mesh, centre) = (mesh_of(&room()), middle(&room().polygons[0].0));
    mesh.add_obstacle(&rectangle([20.0; 2], [1.0; 2]), 0.0).unwrap();
    let all = mesh.add_obstacle(&rectangle([-1.0; 2], [12.0; 2]), 0.0).unwrap();
    assert!(mesh.polygons().next().is_none() && mesh.closest(centre).is_none());
    assert_eq!(mesh.path(centre, [5.0, 9.0]).unwrap().reason(), Some(Reason::StartBlocked));
    mesh.remove_obstacle(all).unwrap();
    assert_near(mesh.path(centre, [5.0, 9.0]).unwrap().cost().unwrap(), 4.0, 1e-9, "restored");
}
