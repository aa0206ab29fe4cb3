//! Shortest paths on flat navmeshes, against the visibility graph.

use wayfare::{Algorithm, NavMesh, Quality, Query, Reason};
use wayfare_testkit::mesh::plane::{between, rectangle, side};
use wayfare_testkit::mesh::{Floor, Oracle};
use wayfare_testkit::{Board, for_seeds, pick};

use super::common::{
    any_mesh, ask, assert_near, assert_shortest, assert_sound, build, linked, mesh_of, prepared,
    reloaded, slack,
};
use crate::common::grid_of;

#[test]
fn paths_on_a_lattice_are_shortest() {
    for_seeds(300, |rng| {
        let floor = Floor::lattice(rng);
        assert_shortest(rng, &floor, &mesh_of(&floor), 25);
    });
}

#[test]
fn paths_are_shortest() {
    for_seeds(400, |rng| {
        let floor = Floor::random(rng);
        assert_shortest(rng, &floor, &mesh_of(&floor), 25);
    });
}

#[test]
fn merging_keeps_the_answers_and_leaves_fewer_polygons() {
    let (mut before, mut after) = (0, 0);
    for_seeds(300, |rng| {
        let floor = Floor::random(rng);
        let mesh = build(&floor, true);
        (before, after) = (before + floor.polygons.len(), after + mesh.polygons().count());
        assert_shortest(rng, &floor, &mesh, 20);
    });
    assert!(after < before * 4 / 5, "{before} became {after}");
}

#[test]
fn prepared_mesh_gives_the_shortest_paths() {
    for_seeds(300, |rng| {
        let floor = Floor::random(rng);
        let mesh = prepared(build(&floor, rng.bool()));
        assert_shortest(rng, &floor, &mesh, 25);
    });
}

#[test]
fn auto_picks_by_the_costs_and_the_index() {
    let mut floor =
        Floor::new([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]].map(|at| rectangle(at, [1.0; 2])));
    floor.polygons[1].1 = 'w';
    let (mesh, query) = (mesh_of(&floor), Query::new([0.1, 0.9], [1.1, 1.9]));
    let ran = |mesh: &NavMesh, query: Query<_>| ask(mesh, &query).algorithm();
    assert_eq!(ran(&mesh, query.clone()), Algorithm::Polyanya);
    assert_eq!(ran(&mesh, query.clone().cost('w', 2.0)), Algorithm::Corridor);
    let mesh = prepared(mesh);
    assert_eq!(ran(&mesh, query.clone()), Algorithm::HubLabels);
    assert_eq!(ran(&reloaded(&mesh), query.clone()), Algorithm::HubLabels);
    assert_eq!(ran(&mesh, query.clone().algorithm(Algorithm::Polyanya)), Algorithm::Polyanya);
    assert_eq!(ran(&mesh, query.cost('w', 2.0)), Algorithm::Corridor);
}

#[test]
fn loaded_mesh_gives_the_shortest_paths() {
    for_seeds(150, |rng| {
        let mut floor = Floor::random(rng).painted(rng, &['.', '.', '.', '.', 'w']);
        if rng.bool() {
            floor = linked(rng, floor);
        }
        let mesh = reloaded(&any_mesh(rng, &floor));
        assert_shortest(rng, &floor, &mesh, 10);
        floor.profile = vec![('w', f64::INFINITY)];
        assert_shortest(rng, &floor, &mesh, 10);
    });
}

#[test]
fn blocked_areas_are_holes() {
    for_seeds(300, |rng| {
        let mut floor = Floor::random(rng).painted(rng, &['.', '.', '.', '.', '1', 'a', 'w']);
        floor.profile = vec![('w', f64::INFINITY)];
        let mesh = any_mesh(rng, &floor);
        assert_shortest(rng, &floor, &mesh, 20);
    });
}

#[test]
fn one_cost_everywhere_scales_the_answer() {
    for_seeds(100, |rng| {
        let floor = Floor::random(rng).painted(rng, &['3', 'w']);
        let (from, to, mesh) =
            (floor.random_end(rng), floor.random_end(rng), any_mesh(rng, &floor));
        let answer = ask(&mesh, &Query::new(from, to).cost('w', 3.0));
        let cheapest = 3.0 * Oracle::new(&floor).distance(from, to);
        assert_near(answer.cost().unwrap_or(f64::INFINITY), cheapest, 3.0 * slack(&floor), &answer);
        assert_eq!(answer.quality(), cheapest.is_finite().then_some(Quality::Exact));
    });
}

#[test]
fn links_are_taken_when_they_are_cheaper_and_open() {
    for_seeds(300, |rng| {
        let floor = Floor::random(rng).painted(rng, &['.', '.', '.', '.', '.', '.', 'w']);
        let mut floor = linked(rng, floor);
        floor.profile = vec![('w', pick(rng, &[1.0, 1.0, f64::INFINITY]))];
        let mut mesh = any_mesh(rng, &floor);
        assert_shortest(rng, &floor, &mesh, 15);
        if let Some((from, to, _)) = floor.links.pop() {
            mesh.unlink(from, to).unwrap();
            assert_shortest(rng, &floor, &mesh, 5);
        }
    });
}

#[test]
fn weight_bounds_the_cost() {
    for_seeds(200, |rng| {
        let floor = Floor::random(rng);
        let floor = if rng.bool() { linked(rng, floor) } else { floor };
        let (mesh, oracle) = (any_mesh(rng, &floor), Oracle::new(&floor));
        for weight in [1.01, 1.2, 1.5, 2.0, 5.0, 100.0] {
            let ends @ [from, to] = [floor.random_end(rng), floor.random_end(rng)];
            let answer = ask(&mesh, &Query::new(from, to).weight(weight));
            if assert_sound(&floor, &oracle, &answer, ends).is_finite() {
                assert!(answer.bound().unwrap() <= weight, "{answer:?}");
            }
        }
    });
}

#[test]
fn flat_path_lists_only_its_ends_and_bends() {
    for_seeds(200, |rng| {
        let floor = Floor::lattice(rng);
        let (mesh, start) = (any_mesh(rng, &floor), floor.random_end(rng));
        assert_eq!(mesh.path(start, start).unwrap().path(), Some(&[start][..]));
        for _ in 0..20 {
            let answer = mesh.path(floor.random_end(rng), floor.random_end(rng)).unwrap();
            let mut bends = answer.path().unwrap_or_default().windows(3);
            assert!(bends.all(|bend| side(bend[0], bend[1], bend[2]).is_ne()), "{answer:?}");
        }
    });
}

#[test]
fn end_that_rounding_put_beside_a_wall_is_on_the_mesh() {
    for_seeds(200, |rng| {
        let floor = Floor::random(rng);
        let (mesh, walls, oracle) = (any_mesh(rng, &floor), floor.walls(), Oracle::new(&floor));
        for _ in 0..10 {
            let [a, b] = pick(rng, &walls);
            let ends @ [from, to] = [0; 2].map(|_| between(a, b, rng.f64()));
            let answer = mesh.path(from, to).unwrap();
            assert!(!matches!(answer.reason(), Some(Reason::StartBlocked | Reason::GoalBlocked)));
            // Beside a fence, or a hole as thin as a hair, the ends may be on different sides.
            assert_sound(&floor, &oracle, &answer, ends);
        }
    });
}

#[test]
fn mesh_of_a_grid_covers_its_free_cells() {
    for_seeds(150, |rng| {
        let [width, height] = [0; 2].map(|_| rng.usize(1..14));
        let mut board = Board::random(rng, width, height, &[1.0]);
        board.fill(board.random_cell(rng), [1, 1], 1.0);
        let free = board.cells().filter(|&cell| board.is_free(cell));
        let floor = Floor::new(free.map(|cell| rectangle(cell.map(f64::from), [1.0; 2])));
        assert_shortest(rng, &floor, &NavMesh::<2>::from_grid(&grid_of(&board)).unwrap(), 20);
    });
}
