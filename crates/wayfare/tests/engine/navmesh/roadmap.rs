//! Long paths over slopes and areas, on meshes that are large enough for the roadmap.

use wayfare::{
    Answer, IndexKind, Link, MapFile, MeshRange, NavMesh, Quality, Query, Scheduler, Searcher,
    cost_table_with_quality,
};
use wayfare_testkit::mesh::surface::{Place, Surface};
use wayfare_testkit::{Rng, for_seeds, pick};

use super::common::{ask, assert_near, prepared};
use super::surfaces::{assert_nearly_cheapest, cost_over_oracle, priced};

const CELLS: [usize; 2] = [70, 36];

/// The surface's triangles, in one tile or in several.
fn mesh_of(surface: &Surface, is_tiled: bool) -> NavMesh<3> {
    let part = |triangle: &[Place; 3]| if is_tiled { (triangle[0][2] / 9.0) as usize } else { 0 };
    let mut builders = vec![NavMesh::builder(); if is_tiled { CELLS[1] / 9 } else { 1 }];
    let last = builders.len() - 1;
    for &(corners, class) in &surface.triangles {
        builders[part(&corners).min(last)].area(class).polygon(corners);
    }
    let tiles =
        (0..).zip(&mut builders).map(|(row, builder)| builder.tile([0, row]).build().unwrap());
    NavMesh::from_tiles(&tiles.collect::<Vec<_>>()).unwrap()
}

/// Two places that are far apart along x.
fn far_apart(rng: &mut Rng, surface: &Surface) -> [Place; 2] {
    let mut places: Vec<_> = (0..8).map(|_| surface.random_place(rng)).collect();
    places.sort_by(|a, b| a[0].total_cmp(&b[0]));
    [places[0], places[7]]
}

fn long_query(rng: &mut Rng, surface: &Surface) -> Query<Place> {
    let [from, to] = far_apart(rng, surface);
    priced(surface, from, to)
}

fn random_edit(rng: &mut Rng, surface: &Surface, mesh: &mut NavMesh<3>) {
    let [at, other] = [0; 2].map(|_| surface.random_place(rng));
    let (obstacle, paint) = (mesh.obstacles().next(), mesh.paints().next());
    // An end of a link may have lost its floor.
    _ = match rng.u8(..8) {
        0 | 1 => mesh.add_obstacle(&[at], 3.0 * rng.f64() + 0.1).map(drop),
        2 => mesh.paint(&[at], 4.0 * rng.f64() + 0.1, pick(rng, &['a', 'b', 'f'])).map(drop),
        3 => obstacle.map_or(Ok(()), |id| mesh.remove_obstacle(id)),
        4 => paint.map_or(Ok(()), |id| mesh.remove_paint(id)),
        5 => {
            let link = Link::new(at, other, (at[0] - other[0]).abs() + (at[2] - other[2]).abs())
                .id(pick(rng, &["a", "b", "c"]));
            mesh.add_link(if rng.bool() { link.both_ways() } else { link })
        }
        6 => Ok(_ = mesh.remove_link(pick(rng, &["a", "b", "c"]))),
        _ => {
            let id = pick(rng, &mesh.tiles().collect::<Vec<_>>());
            let tile = mesh.tile(id).unwrap();
            mesh.remove_tile(id).and_then(|()| mesh.add_tiles(&tile))
        }
    };
}

#[test]
fn long_path_is_nearly_the_cheapest() {
    let mut ratios = Vec::new();
    for_seeds(10, |rng| {
        let surface = Surface::of_size(rng, CELLS);
        let mesh = mesh_of(&surface, rng.bool());
        for mesh in [prepared(mesh.clone()), mesh] {
            for _ in 0..2 {
                let ends @ [from, to] = far_apart(rng, &surface);
                ratios.extend(cost_over_oracle(
                    &surface,
                    &ask(&mesh, &priced(&surface, from, to)),
                    ends,
                    8,
                ));
            }
        }
    });
    assert_nearly_cheapest(&ratios);
}

#[test]
fn answer_does_not_depend_on_earlier_queries_or_on_slices() {
    for_seeds(8, |rng| {
        let surface = Surface::of_size(rng, CELLS);
        let (is_tiled, is_prepared) = (rng.bool(), rng.bool());
        let build = || {
            Some(mesh_of(&surface, is_tiled))
                .map(|mesh| if is_prepared { prepared(mesh) } else { mesh })
                .unwrap()
        };
        let (mut used, mut unused, mut searcher) = (build(), build(), Searcher::new());
        let (snapshot, first) = (used.clone(), long_query(rng, &surface));
        let radius = pick(rng, &[0.0, 0.0, 0.05]);
        for _ in 0..12 {
            random_edit(&mut rng.clone(), &surface, &mut unused);
            random_edit(rng, &surface, &mut used);
            searcher.path(&used, &long_query(rng, &surface).radius(radius)).unwrap();
        }
        assert_eq!(ask(&snapshot, &first), ask(&build(), &first));
        for _ in 0..6 {
            let query = long_query(rng, &surface);
            if radius > 0.0 {
                // A view that was repaired numbers its polygons otherwise, so it may break ties otherwise.
                let costs = [&used, &unused]
                    .map(|mesh| ask(mesh, &query.clone().radius(radius)).cost().unwrap_or(0.0));
                assert_near(costs[0], costs[1], 0.02 * costs[1], radius);
            }
            let mut search = searcher.start(&used, &query).unwrap();
            while search.step(97).is_pending() {}
            assert_eq!(search.answer().unwrap(), &ask(&unused, &query));
        }
    });
}

#[test]
fn ticks_count_the_building_of_blocks_landmarks_and_views() {
    let rng = &mut Rng::with_seed(1);
    let surface = Surface::of_size(rng, CELLS);
    let plain = long_query(rng, &surface);
    let priced = plain.clone().cost(surface.triangles[0].1, 23.0);
    for (query, is_prepared) in
        [(plain.clone(), false), (priced, true), (plain.radius(0.05), false)]
    {
        let build = || {
            Some(mesh_of(&surface, false))
                .map(|mesh| if is_prepared { prepared(mesh) } else { mesh })
                .unwrap()
        };
        let (mesh, blocking, mut scheduler) = (build(), ask(&build(), &query), Scheduler::new());
        let [first, second] = [(); 2].map(|()| {
            scheduler.submit(&mesh, 0, query.clone()).unwrap();
            let mut turns = Vec::new();
            while scheduler.pending() > 0 {
                turns.push(scheduler.tick_until(&mesh, || true));
            }
            assert_eq!(scheduler.poll(0), Some(Ok(blocking.clone())));
            turns
        });
        let [cold, warm] = [&first, &second].map(|turns| turns.iter().sum::<u64>());
        assert!(cold > 2 * warm && warm == 32 + blocking.stats().work, "{cold} and {warm}");
        assert!(first.iter().all(|&turn| turn < cold / 4), "{first:?}");
    }
}

#[test]
fn long_path_takes_the_links_that_pay() {
    let mut taken = 0;
    for_seeds(8, |rng| {
        let surface = Surface::of_size(rng, CELLS);
        let (mut mesh, query) = (mesh_of(&surface, rng.bool()), long_query(rng, &surface));
        let walk = ask(&mesh, &query);
        let Some(path) = walk.path().filter(|path| path.len() > 8) else { return };
        let (from, to) = (path[path.len() / 4], path[path.len() / 2]);
        let saved = 0.2 * surface.walk(&path[path.len() / 4..=path.len() / 2]).unwrap();
        mesh = if rng.bool() { prepared(mesh) } else { mesh };
        mesh.link(to, from, 4.0 * saved).unwrap();
        assert!(ask(&mesh, &query).links().is_empty());
        mesh.link(from, to, 4.0 * saved).unwrap();
        let answer = ask(&mesh, &query);
        assert!(answer.cost().unwrap() <= 1.02 * walk.cost().unwrap() - saved, "{answer:?}");
        if let [link] = answer.links() {
            let (before, after) = answer.path().unwrap().split_at(link.index + 1);
            let paid = surface.walk(before).unwrap() + 4.0 * saved + surface.walk(after).unwrap();
            assert_near(answer.cost().unwrap(), paid, 1e-6 * paid, &answer);
            taken += 1;
        }
    });
    assert!(taken >= 4, "{taken}");
}

#[test]
fn landmarks_save_work_through_edits_and_a_file() {
    let mut expanded = [0; 2];
    for_seeds(8, |rng| {
        let mut surface = Surface::of_size(rng, CELLS);
        surface.triangles[0].1 = 'e';
        surface.costs.push(('e', 0.4));
        let mut plain = mesh_of(&surface, false);
        let bytes = MapFile::from(prepared(plain.clone())).to_bytes();
        let mut indexed = MapFile::from_bytes(&bytes).unwrap().navmesh().unwrap();
        assert!(indexed.indexes().iter().any(|index| index.kind == IndexKind::Landmarks));
        for _ in 0..6 {
            let goals = (0..pick(rng, &[1, 1, 3, 12]))
                .map(|_| far_apart(rng, &surface)[1])
                .collect::<Vec<_>>();
            let query = Query::to_any(far_apart(rng, &surface)[0], goals)
                .within(pick(rng, &[0.0, 0.0, 2.0]));
            let query =
                surface.costs.iter().fold(query, |query, &(class, cost)| query.cost(class, cost));
            let answers: [Answer<Place>; 2] = [&plain, &indexed].map(|mesh| ask(mesh, &query));
            let [searched, guided] = answers.each_ref().map(|answer| answer.cost().unwrap_or(0.0));
            assert_near(guided, searched, 0.02 * searched, &answers);
            (0..2).for_each(|side| expanded[side] += answers[side].stats().expanded);
            let before = (plain.clone(), indexed.clone());
            random_edit(&mut rng.clone(), &surface, &mut plain);
            random_edit(rng, &surface, &mut indexed);
            if indexed.indexes().is_empty() {
                (plain, indexed) = before;
            }
        }
    });
    assert!(3 * expanded[1] < 2 * expanded[0], "{expanded:?}");
}

fn field_with_mud() -> NavMesh {
    field(|[x, z]| if x >= 120.0 && z >= 40.0 { 'm' } else { '.' })
}

/// A field of 160 by 60, as squares of side 2 in two triangles each. `area` gives the class of each square.
fn field(area: impl Fn([f64; 2]) -> char) -> NavMesh {
    let mut builder = NavMesh::builder();
    for (x, z) in
        (0..80).flat_map(|x| (0..30).map(move |z| (2.0 * f64::from(x), 2.0 * f64::from(z))))
    {
        builder.area(area([x, z]));
        builder.polygon([[x, z], [x + 2.0, z], [x + 2.0, z + 2.0]]).polygon([
            [x, z],
            [x + 2.0, z + 2.0],
            [x, z + 2.0],
        ]);
    }
    builder.build().unwrap()
}

#[test]
fn end_just_inside_mud_leaves_it_by_the_nearest_border() {
    let mesh = field_with_mud();
    for mesh in [prepared(mesh.clone()), mesh] {
        for x in (0..24).map(|step| 121.3 + 0.37 * f64::from(step)) {
            let (far, near) = ([30.0, 55.0], [x, 41.0]);
            let round_the_corner = 90.0_f64.hypot(15.0) + x - 120.0 + 50.0;
            for (from, to) in [(far, near), (near, far)] {
                let answer = ask(&mesh, &Query::new(from, to).cost('m', 50.0));
                assert!(answer.cost().unwrap() <= 1.002 * round_the_corner, "{answer:?}");
            }
        }
    }
}

#[test]
fn unit_with_a_radius_takes_a_link_that_was_added_later() {
    let (mut mesh, query) =
        (field_with_mud(), Query::new([2.0, 50.0], [158.0, 50.0]).cost('m', 9.0).radius(0.5));
    assert!(ask(&mesh, &query).links().is_empty());
    mesh.link([110.0, 50.0], [157.0, 50.0], 60.0).unwrap();
    assert_near(ask(&mesh, &query).cost().unwrap(), 177.0, 1e-6, "by the link");
}

#[test]
fn cost_table_over_areas_says_that_it_is_unproven() {
    let (mesh, ends) = (field_with_mud(), [[2.0, 50.0], [122.0, 50.0]]);
    for (mud, cost, quality) in [(1.0, 120.0, Quality::Exact), (3.0, 124.0, Quality::Unproven)] {
        let (table, found) =
            cost_table_with_quality(&mesh, &ends[..1], &ends[1..], |query| query.cost('m', mud))
                .unwrap();
        assert_near(table[0][0].unwrap(), cost, 1e-3, mud);
        assert_eq!(found, quality);
    }
}

#[test]
fn huge_cost_does_not_make_landmarks_reopen_entrances() {
    let (mesh, query) = (field_with_mud(), Query::new([2.0, 50.0], [150.0, 50.0]).cost('m', 1e300));
    let [searched, guided] =
        [&mesh, &prepared(mesh.clone())].map(|mesh| ask(mesh, &query).stats().expanded);
    assert!(guided <= 2 * searched, "{guided} for {searched}");
}

#[test]
fn long_path_among_sharply_different_costs_is_nearly_the_cheapest() {
    for_seeds(3, |rng| {
        let ponds: Vec<_> = (0..260).map(|_| [rng.f64() * 160.0, rng.f64() * 60.0]).collect();
        let mesh = field(|[x, z]| {
            let is_wet = ponds.iter().any(|pond| (pond[0] - x).hypot(pond[1] - z) < 3.3);
            if is_wet { 'm' } else { '.' }
        });
        let (from, wading) = ([3.0, 60.0 * rng.f64()], |query: Query<_>| query.cost('m', 20.0));
        let range = MeshRange::with_options(&mesh, from, 1e4, wading).unwrap();
        for mesh in [prepared(mesh.clone()), mesh] {
            for _ in 0..40 {
                let to = [50.0 + 110.0 * rng.f64(), 60.0 * rng.f64()];
                let cost = ask(&mesh, &wading(Query::new(from, to))).cost().unwrap();
                let least = range.cost(to).unwrap();
                assert!(cost <= 1.03 * least, "{cost} for {least}, from {from:?} to {to:?}");
            }
        }
    });
}
