//! Tiles that are added, replaced and removed.

use wayfare::{Link, NavMesh, Query, Searcher, Up};
use wayfare_testkit::mesh::plane::{middle, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds};

use super::common::{assert_shortest, mesh_of, prepared, reloaded};

/// Cuts a floor into a few tiles: compact ones, or ones whose polygons are scattered.
fn tiles_of(rng: &mut Rng, floor: &Floor) -> Vec<(NavMesh, Floor)> {
    let ([low, _], is_scattered) = (floor.bounds(), rng.u8(..4) == 0);
    let mut parts = vec![Floor { profile: floor.profile.clone(), ..Floor::new([]) }; 9];
    for polygon in &floor.polygons {
        let third =
            |axis: usize| (2.999 * (middle(&polygon.0)[axis] - low[axis]) / floor.size()) as usize;
        let part = if is_scattered { rng.usize(..9) } else { 3 * third(0) + third(1) };
        parts[part].polygons.push(polygon.clone());
    }
    let build = |(name, part): (i32, Floor)| {
        let mut builder = NavMesh::builder();
        for (outline, class) in &part.polygons {
            builder.area(*class).polygon(outline.iter().copied());
        }
        if rng.bool() {
            builder.merge();
        }
        (builder.tile([name, -name]).build().unwrap(), part)
    };
    (0..).zip(parts).filter(|(_, part)| !part.polygons.is_empty()).map(build).collect()
}

fn square(column: i32) -> NavMesh {
    let outline = rectangle([4.0 * f64::from(column), 0.0], [4.0; 2]);
    NavMesh::builder().tile([column, 0]).polygon(outline).build().unwrap()
}

#[test]
fn tiled_mesh_has_the_lengths_of_its_polygons_in_one_piece() {
    for_seeds(150, |rng| {
        let floor = Floor { fences: Vec::new(), ..Floor::random(rng) };
        let tiles: Vec<_> = tiles_of(rng, &floor).into_iter().map(|(tile, _)| tile).collect();
        let mesh = NavMesh::from_tiles(&tiles).unwrap();
        assert_eq!(mesh.region_count(), mesh_of(&floor).region_count());
        assert_shortest(rng, &floor, &mesh, 10);
        assert_shortest(rng, &floor, &reloaded(&prepared(mesh)), 10);
    });
}

#[test]
fn paths_and_reachability_follow_tiles_obstacles_and_paint_as_they_come_and_go() {
    for_seeds(150, |rng| {
        let is_lattice = rng.bool();
        let whole = if is_lattice { Floor::lattice(rng) } else { Floor::random(rng) };
        let whole = Floor { fences: Vec::new(), ..whole };
        let mut whole = whole.painted(rng, &['.', '.', '.', '.', '.', '.', 'w']);
        whole.profile =
            vec![('w', if rng.bool() { f64::INFINITY } else { 1.0 }), ('f', f64::INFINITY)];
        let tiles = tiles_of(rng, &whole);
        let mut mesh = tiles[0].0.clone();
        let mut cuts: Vec<(u64, bool, Vec<Point>)> = Vec::new();
        for _ in 0..25 {
            let (tile, _) = &tiles[rng.usize(..tiles.len())];
            let name = tile.tiles().next().unwrap();
            match rng.u8(..10) {
                0..=4 => mesh.add_tiles(tile).unwrap(),
                5 | 6 if mesh.tiles().any(|has| has == name) => mesh.remove_tile(name).unwrap(),
                7 if !cuts.is_empty() => match cuts.swap_remove(rng.usize(..cuts.len())) {
                    (id, true, _) => mesh.remove_paint(id.into()).unwrap(),
                    (id, false, _) => mesh.remove_obstacle(id.into()).unwrap(),
                },
                _ => {
                    let outline = if is_lattice {
                        whole.lattice_obstacle(rng)
                    } else {
                        whole.random_obstacle(rng)
                    };
                    cuts.push(match rng.bool() {
                        true => (mesh.paint(&outline, 0.0, 'f').unwrap().into(), true, outline),
                        false => (mesh.add_obstacle(&outline, 0.0).unwrap().into(), false, outline),
                    });
                }
            }
            let present =
                tiles.iter().filter(|(tile, _)| mesh.tiles().any(|has| tile.tiles().eq([has])));
            let floor = Floor {
                polygons: present.flat_map(|(_, part)| part.polygons.clone()).collect(),
                obstacles: cuts.iter().map(|cut| cut.2.clone()).collect(),
                ..whole.clone()
            };
            assert_eq!(mesh.polygon_count(), mesh.polygons().count());
            if floor.open().next().is_some() {
                assert_shortest(rng, &floor, &mesh, 3);
                assert_reachable(rng, &floor, &mesh);
                if rng.u8(..12) == 0 {
                    assert_shortest(rng, &floor, &reloaded(&prepared(mesh.clone())), 3);
                }
            }
        }
    });
}

fn assert_reachable(rng: &mut Rng, floor: &Floor, mesh: &NavMesh) {
    let (ends @ [from, to], mut searcher) = ([0; 2].map(|_| floor.any_end(rng)), Searcher::new());
    let query = super::common::with_profile(floor, Query::new(from, to));
    let answer = searcher.path(mesh, &query).unwrap().clone();
    let is_reachable =
        super::common::assert_sound(floor, &Oracle::new(floor), &answer, ends).is_finite();
    assert_eq!(searcher.reachable(mesh, &query), Ok(is_reachable), "{from:?} {to:?}");
    assert!(is_reachable || answer.stats().expanded == 0);
}

#[test]
fn polygon_of_a_replaced_tile_is_stale_and_others_are_not() {
    let mut mesh = NavMesh::from_tiles(&[square(0), square(1), square(2)]).unwrap();
    let [kept, gone] = [1.0, 9.0].map(|x| mesh.locate([x, 1.0]).unwrap().polygon);
    let before = mesh.clone();
    mesh.remove_tile([2, 0]).unwrap();
    assert_eq!(mesh.changed(), 1);
    mesh.add_tiles(&before.tile([2, 0]).unwrap()).unwrap();
    assert!(mesh.has_polygon(kept) && !mesh.has_polygon(gone) && before.has_polygon(gone));
    assert!(mesh.outline(gone).unwrap_err().to_string().contains("stale"));
    mesh.add_tiles(&square(2)).unwrap();
    assert_eq!(mesh.changed(), 0);
}

#[test]
fn link_works_while_both_of_its_tiles_are_there() {
    let mut jumper = NavMesh::builder();
    jumper
        .polygon(rectangle([0.0; 2], [4.0; 2]))
        .link(Link::new([3.0, 1.0], [9.0, 1.0], 1.0).class('j'));
    let mut mesh = jumper.build().unwrap();
    let cost = |mesh: &NavMesh| mesh.path([0.0, 1.0], [12.0, 1.0]).unwrap().cost();
    mesh.add_tiles(&square(2)).unwrap();
    assert_eq!([cost(&mesh), cost(&reloaded(&mesh))], [Some(7.0); 2]);
    mesh.remove_tile([2, 0]).unwrap();
    mesh = reloaded(&mesh);
    mesh.add_tiles(&square(2)).unwrap();
    assert_eq!(cost(&mesh), Some(7.0));
    mesh.add_tiles(&square(0)).unwrap();
    assert_eq!((cost(&mesh), mesh.links().count()), (None, 0));
}

#[test]
fn empty_mesh_and_tiles_that_do_not_fit_say_what_to_do() {
    let (mut mesh, mut blocked) = (square(0), square(1));
    blocked.add_obstacle(&[[5.0, 1.0]], 0.5).unwrap();
    let mut other_agent = NavMesh::builder();
    other_agent.polygon(rectangle([4.0, 0.0], [4.0; 2])).agent_radius(0.5).up(Up::Z);
    let refusals = [
        (mesh.add_tiles(&blocked), "add those to the whole mesh"),
        (mesh.add_tiles(&other_agent.build().unwrap()), "agent radius 0.5"),
        (mesh.remove_tile([3, 4]), "no tile 3,4"),
        (NavMesh::from_tiles(&[square(0), square(0)]).map(drop), "two tiles are named 0,0"),
    ];
    for (refusal, part) in refusals {
        assert!(refusal.unwrap_err().to_string().contains(part), "{part}");
    }
    assert_eq!(mesh.version(), 0);
    mesh.remove_tile([0, 0]).unwrap();
    let mesh = reloaded(&prepared(mesh));
    assert!(mesh.path([1.0; 2], [2.0; 2]).unwrap_err().to_string().contains("no tiles"));
    assert_eq!((mesh.closest([1.0; 2]), mesh.polygon_count(), mesh.region_count()), (None, 0, 0));
}
