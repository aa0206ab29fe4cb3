//! Watched paths, against walking every one of them.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use wayfare::{
    Cell, Corners, Graph, Grid, Link, Moves, NavMesh, Passage, PathWatcher, Points, Query,
    Searcher, Voxels, WatchMap,
};
use wayfare_testkit::mesh::plane::holds;
use wayfare_testkit::mesh::{Disc, Floor, Point};
use wayfare_testkit::{Network, Rng, for_seeds, pick};

use super::changes::edit_graph;
use crate::graphs::graph_of;
use crate::navmesh::common::{any_floor, build, with_profile};

/// Units ask for paths and walk along them, while the map is edited and now and then rolled back.
/// Every poll must agree with `first_break` on every path. Returns how many paths broke.
fn play<M: WatchMap<Point: Debug>>(
    rng: &mut Rng,
    mut map: M,
    mut ask: impl FnMut(&mut Rng) -> Query<M::Point>,
    mut edit: impl FnMut(&mut Rng, &mut M, &[M::Point]),
    first_break: impl Fn(&M, &[M::Point], &Query<M::Point>) -> Option<usize>,
) -> usize {
    let (mut watcher, mut searcher, mut earlier) =
        (PathWatcher::new(&map), Searcher::new(), map.clone());
    let (mut units, mut breaks) =
        (BTreeMap::<u64, (Vec<M::Point>, Query<M::Point>, usize)>::new(), 0);
    for _ in 0..40 {
        let key = rng.u64(..8);
        match rng.u8(..12) {
            0..4 => {
                let (query, found_on) = (ask(rng), if rng.u8(..5) == 0 { &earlier } else { &map });
                let answer = searcher.path(found_on, &query).unwrap();
                if let Some(path) = answer.waypoints().or(answer.path()) {
                    assert_eq!(first_break(found_on, path, &query), None, "{query:?} {answer:?}");
                    watcher.watch(&map, key, path, &query).unwrap();
                    units.insert(key, (path.to_vec(), query, 0));
                }
            }
            4..8 => {
                let near = units.range(key..).next().map_or(&[][..], |(_, unit)| &unit.0);
                edit(rng, &mut map, near);
            }
            8 => {
                if let Some((path, _, reached)) = units.get_mut(&key) {
                    *reached = rng.usize(*reached..path.len());
                    watcher.reached(key, *reached);
                }
            }
            9 if rng.bool() => std::mem::swap(&mut map, &mut earlier),
            9 => earlier = map.clone(),
            10 => {
                watcher.forget(key);
                units.remove(&key);
            }
            _ => {}
        }
        if rng.bool() {
            let walked = units.iter().filter_map(|(&key, (path, query, reached))| {
                Some((key, reached + first_break(&map, &path[*reached..], query)?))
            });
            let expected = Vec::from_iter(walked);
            assert_eq!(watcher.poll(&map), expected, "{units:?}");
            expected.iter().for_each(|(key, _)| _ = units.remove(key));
            assert_eq!(watcher.watched(), units.len());
            breaks += expected.len();
        }
    }
    breaks
}

fn anywhere<const D: usize>(rng: &mut Rng, sides: [i32; D]) -> [i32; D] {
    sides.map(|side| rng.i32(0..side))
}

/// A cell that is on or beside a path, if there is one.
fn beside<const D: usize>(rng: &mut Rng, sides: [i32; D], path: &[[i32; D]]) -> [i32; D] {
    let [a, b] =
        [0; 2].map(|_| if path.is_empty() { anywhere(rng, sides) } else { pick(rng, path) });
    let share = pick(rng, &[0, 0, 1, 2]);
    std::array::from_fn(|axis| {
        (a[axis] + (b[axis] - a[axis]) * share / 4 + rng.i32(-1..=2)).clamp(0, sides[axis] - 1)
    })
}

fn any_unit<const D: usize>(rng: &mut Rng, sides: [i32; D], moves: &[Moves]) -> Query<[i32; D]> {
    let (moves, corners) =
        (pick(rng, moves), pick(rng, &[Corners::Never, Corners::OneSide, Corners::Always]));
    let query =
        Query::new(anywhere(rng, sides), anywhere(rng, sides)).moves(moves).corners(corners);
    let query = query
        .size(pick(rng, &[1, 1, 2, 3, 9]))
        .points(pick(rng, &[Points::Cells, Points::Corners]));
    query.smooth(rng.u8(..3) == 0).cost('w', pick(rng, &[2.0, f64::INFINITY]))
}

/// Makes one random edit near a path on a grid or among voxels.
macro_rules! edit_cells {
    ($rng:expr, $map:expr, $sides:expr, $path:expr) => {{
        let (at, other) = (beside($rng, $sides, $path), anywhere($rng, $sides));
        let mut next = at;
        next[$rng.usize(..2)] ^= 1;
        let link = Link::new(at, other, 0.5).class(pick($rng, &['l', 'w']));
        let links = Vec::from_iter($map.links());
        match $rng.u8(..8) {
            0 => $map.add_link(link),
            1 if !links.is_empty() => {
                Ok(pick($rng, &links)).and_then(|(from, to, _)| $map.unlink(from, to))
            }
            2 => $map.set_passage(at, next, pick($rng, &[Passage::Closed, Passage::OneWay])),
            _ => $map.set(at, pick($rng, &['#', '#', 'w', '.', '3'])),
        }
        .unwrap()
    }};
}

#[test]
fn grids_report_the_paths_that_walking_finds_broken() {
    let mut breaks = 0;
    for_seeds(40, |rng| {
        let (sides, seed) = ([76, 20], rng.i32(0..99));
        let class = |[x, y]: Cell| if (x * 7 + y * y * 13 + seed) % 97 == 0 { '#' } else { '.' };
        let label = |[x, y]: Cell| (x % 23 == 5 && y < 9 && seed < 50).then_some('w');
        let mut grid = Grid::from_chars(76, 20, class).unwrap().with_labels(label).unwrap();
        grid.link([9, 9], [70, 9], 1.0).unwrap();
        let moves =
            [Moves::Eight, Moves::Eight, Moves::Four, Moves::Any, Moves::HexOddR, Moves::HexEvenQ];
        let edit =
            |rng: &mut Rng, grid: &mut Grid, path: &[Cell]| edit_cells!(rng, grid, sides, path);
        breaks += play(rng, grid, |rng| any_unit(rng, sides, &moves), edit, Grid::first_break);
    });
    assert!(breaks > 60, "{breaks}");
}

#[test]
fn voxels_report_the_paths_that_walking_finds_broken() {
    let mut breaks = 0;
    for_seeds(20, |rng| {
        let (sides, moves) = ([20, 10, 4], [Moves::TwentySix, Moves::Six, Moves::Any]);
        let edit =
            |rng: &mut Rng, voxels: &mut Voxels, path: &[_]| edit_cells!(rng, voxels, sides, path);
        let voxels = Voxels::new([20, 10, 4]).unwrap();
        breaks += play(rng, voxels, |rng| any_unit(rng, sides, &moves), edit, Voxels::first_break);
    });
    assert!(breaks > 10, "{breaks}");
}

#[test]
fn graphs_report_the_paths_that_walking_finds_broken() {
    let mut breaks = 0;
    for_seeds(60, |rng| {
        let mut network = Network::random(rng, 20);
        let graph = graph_of(&network, &[0.0; 20]);
        let ask = |rng: &mut Rng| Query::new(rng.u32(..20), rng.u32(..20));
        let edit = |rng: &mut Rng, graph: &mut Graph, path: &[u32]| {
            edit_graph(rng, &mut network, graph, path)
        };
        breaks += play(rng, graph, ask, edit, |graph, path, _| graph.first_break(path));
    });
    assert!(breaks > 30, "{breaks}");
}

#[test]
fn navmeshes_report_the_paths_that_walking_finds_broken() {
    let mut breaks = 0;
    for_seeds(40, |rng| {
        let floor = any_floor(rng).without_slivers();
        let (mesh, radius) =
            (build(&floor, rng.bool()), pick(rng, &[0.0, 0.0, 0.01 * floor.size()]));
        let ask = |rng: &mut Rng| {
            let query =
                with_profile(&floor, Query::new(floor.random_end(rng), floor.random_end(rng)));
            query.radius(radius).cost('w', pick(rng, &[1.0, f64::INFINITY]))
        };
        let edit = |rng: &mut Rng, mesh: &mut NavMesh, _: &[Point]| {
            let (outline, link) = (floor.random_obstacle(rng), mesh.links().next());
            match (rng.u8(..6), link) {
                (0, Some((from, to, _))) => mesh.unlink(from, to),
                (1, _) => mesh.paint(&outline, 0.0, 'w').map(drop),
                (2, _) => Vec::from_iter(mesh.obstacles())
                    .pop()
                    .map_or(Ok(()), |id| mesh.remove_obstacle(id)),
                _ => mesh.add_obstacle(&outline, 0.0).map(drop),
            }
            .unwrap();
        };
        breaks += play(rng, mesh, ask, edit, NavMesh::first_break);
    });
    assert!(breaks > 30, "{breaks}");
}

#[test]
fn navmesh_path_breaks_where_the_validator_first_objects() {
    let mut breaks = 0;
    for_seeds(400, |rng| {
        let mut floor = Floor::random(rng).without_slivers();
        let (mut mesh, radius) =
            (build(&floor, rng.bool()), pick(rng, &[0.0, 0.01 * floor.size()]));
        let query = with_profile(&floor, Query::new(floor.random_end(rng), floor.random_end(rng)))
            .radius(radius);
        let answer = Searcher::new().path(&mesh, &query).unwrap().clone();
        let Some(path) = answer.path().filter(|_| floor.links.is_empty()) else { return };
        floor.obstacles.push(floor.random_obstacle(rng));
        mesh.add_obstacle(&floor.obstacles[0], 0.0).unwrap();
        let disc = Disc::new(&floor.walls(), (radius - 10.0 * floor.tolerance()).max(0.0));
        let is_legal = |at: usize| {
            let leg = [path[at.saturating_sub(1)], path[at]];
            !holds(&floor.obstacles[0], path[0])
                && floor.walk(&path[..=at]).is_some()
                && (radius == 0.0 || disc.is_clear(leg))
        };
        let expected = (0..path.len()).find(|&at| !is_legal(at));
        assert_eq!(
            mesh.first_break(path, &query),
            expected,
            "{path:?} {:?} {radius}",
            floor.obstacles
        );
        breaks += usize::from(expected.is_some());
    });
    assert!(breaks > 10, "{breaks}");
}

#[test]
fn polyline_breaks_when_the_cells_of_its_answer_do() {
    let mut breaks = 0;
    for_seeds(60, |rng| {
        let (sides, seed) = ([30, 16], rng.i32(0..99));
        let mut grid =
            Grid::from_walls(30, 16, |[x, y]| (x * 7 + y * y * 13 + seed) % 9 == 0).unwrap();
        grid.link([3, 3], [26, 12], 1.0).unwrap();
        let query = Query::new(anywhere(rng, sides), anywhere(rng, sides)).moves(Moves::Any);
        let answer = Searcher::new().path(&grid, &query).unwrap().clone();
        let (Some(cells), Some(polyline)) = (answer.path(), answer.polyline()) else { return };
        let mut watcher = PathWatcher::new(&grid);
        watcher.watch_polyline(&grid, 0, polyline, &query).unwrap();
        assert_eq!(watcher.poll(&grid), []);
        grid.set(beside(rng, sides, cells), '#').unwrap();
        let broken = watcher.poll(&grid);
        assert_eq!(broken.len(), usize::from(grid.first_break(cells, &query).is_some()));
        breaks += broken.len();
    });
    assert!(breaks > 3, "{breaks}");

    let mut grid = Grid::from_walls(9, 9, |_| false).unwrap();
    let (mut watcher, query) = (PathWatcher::new(&grid), Query::new([0, 0], [8, 8]));
    for key in 0..2 {
        watcher.watch_polyline(&grid, key, &[[0.0, 0.0], [6.0, 0.0], [6.5, 7.5]], &query).unwrap();
    }
    watcher.watch_polyline(&grid, 2, &[[0.0, 8.0], [1.0, 8.0], [f64::NAN, 1e300]], &query).unwrap();
    watcher.reached(1, 1);
    grid.set_all(&[[3, 0], [6, 3]], '#').unwrap();
    assert_eq!(watcher.poll(&grid), [(0, 1), (1, 2), (2, 2)]);
}

#[test]
fn poll_walks_only_the_legs_near_an_edit() {
    let [few, many] = [24, 240].map(|rows| {
        let (mut grid, reads) =
            (Grid::from_walls(100, 240, |_| false).unwrap(), Arc::new(AtomicU64::new(0)));
        let (mut watcher, counter) = (PathWatcher::new(&grid), Arc::clone(&reads));
        let query = Query::new([0, 0], [0, 0])
            .overlay(move |_| counter.fetch_add(1, Ordering::Relaxed) as f64 * 0.0);
        for row in 0..rows {
            watcher
                .watch(&grid, row as u64, &Vec::from_iter((0..100).map(|x| [x, row])), &query)
                .unwrap();
        }
        grid.set([52, 12], '#').unwrap();
        reads.store(0, Ordering::Relaxed);
        assert_eq!(watcher.poll(&grid), [(12, 52)]);
        reads.load(Ordering::Relaxed)
    });
    assert!(few == many && many < 200, "{few} {many}");
}

#[test]
fn bad_options_are_refused_and_stray_points_and_other_maps_are_breaks() {
    let (grid, query) = (Grid::from_walls(9, 1, |_| false).unwrap(), Query::new([0, 0], [8, 0]));
    let mut watcher = PathWatcher::new(&grid);
    watcher.watch(&grid, 1, &[[0, 0], [8, 0]], &query).unwrap();
    assert!(watcher.watch(&grid, 1, &[[0, 0]], &query.clone().moves(Moves::Six)).is_err());
    watcher.watch(&grid, 2, &[[0, 0], [i32::MIN, i32::MAX]], &query).unwrap();
    watcher.watch(&grid, 3, &[], &query).unwrap();
    watcher.reached(3, usize::MAX);
    assert_eq!(watcher.poll(&grid), [(2, 1)]);
    assert_eq!(watcher.poll(&Grid::from_walls(5, 1, |_| false).unwrap()), [(1, 1)]);
}
