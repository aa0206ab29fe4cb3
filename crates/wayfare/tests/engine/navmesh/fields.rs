//! Ranges and flow fields.

use wayfare::{Cancel, ErrorKind, Link, MeshFlowField, MeshRange, NavMesh, Query, Up};
use wayfare_testkit::mesh::plane::{area, between, holds, rectangle};
use wayfare_testkit::mesh::surface::{Place, Surface};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds, pick};

use super::common::{any_floor, any_mesh, assert_near, mesh_of, slack, with_profile};
use super::surfaces::{self, PIECES};

/// The points from one to a goal. The cost must never rise on the way.
#[track_caller]
fn follow<const D: usize>(flow: &MeshFlowField<D>, from: [f64; D]) -> Vec<[f64; D]> {
    let path: Vec<_> = std::iter::successors(Some(from), |&at| flow.next(at)).take(2000).collect();
    assert!(path.len() < 2000, "no arrival: {:?}", &path[1990..]);
    let costs: Vec<_> = path.iter().map(|&at| flow.cost(at).expect("off the field")).collect();
    assert!(costs.windows(2).all(|leg| leg[1] <= leg[0] * (1.0 + 1e-9)), "{costs:?} {path:?}");
    path
}

fn priced(surface: &Surface, query: Query<Place>) -> Query<Place> {
    surface.costs.iter().fold(query, |query, &(class, cost)| query.cost(class, cost))
}

fn plan(outline: &[Place]) -> Vec<Point> {
    outline.iter().map(|&[x, _, z]| [x, z]).collect()
}

fn inside<const D: usize>(rng: &mut Rng, outline: &[[f64; D]]) -> [f64; D] {
    let [a, b, c] = [0; 3].map(|_| pick(rng, outline));
    between(a, between(b, c, rng.f64()), rng.f64())
}

#[track_caller]
fn assert_nearly_cheapest(ratios: &[f64]) {
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    let worst = ratios.iter().copied().fold(0.0, f64::max);
    println!("{} costs: {mean} on average, {worst} at worst", ratios.len());
    assert!(mean <= 1.01 && worst <= 1.05);
}

fn room(side: f64) -> NavMesh {
    mesh_of(&Floor::new([rectangle([0.0; 2], [side; 2])]))
}

#[test]
fn flow_over_slopes_and_areas_is_achievable_and_nearly_the_cheapest() {
    let mut ratios = Vec::new();
    for_seeds(110, |rng| {
        let surface = Surface::random(rng);
        let mesh = surfaces::mesh_of(rng, &surface);
        let goals: Vec<_> = (0..pick(rng, &[1, 1, 2])).map(|_| surface.random_place(rng)).collect();
        let flow = MeshFlowField::with_options(&mesh, &goals, |q| priced(&surface, q)).unwrap();
        for sample in 0..24 {
            let corner = pick(rng, &surface.triangles).0[0];
            let from = if sample < 16 { surface.random_place(rng) } else { corner };
            if sample < 4 {
                let costs = goals.iter().map(|&goal| surface.cheapest(from, goal, PIECES));
                let achieved = costs.fold(f64::INFINITY, f64::min);
                assert_eq!(flow.cost(from).is_some(), achieved.is_finite());
                ratios.extend(flow.cost(from).map(|cost| cost / achieved));
            }
            let Some(cost) = flow.cost(from) else { continue };
            let path = follow(&flow, from);
            let paid = surface.walk(&path).unwrap_or_else(|| panic!("off the surface: {path:?}"));
            assert!(goals.contains(path.last().unwrap()), "{path:?}");
            assert!(paid <= cost * (1.0 + 1e-9), "{paid} for {cost}: {path:?}");
        }
    });
    assert_nearly_cheapest(&ratios);
}

#[test]
fn flow_in_ticks_settles_on_the_costs_of_the_whole_field() {
    let mut settled_early = 0;
    for_seeds(25, |rng| {
        let surface = Surface::random(rng);
        let (mesh, goals) = (surfaces::mesh_of(rng, &surface), [surface.random_place(rng)]);
        let whole = MeshFlowField::with_options(&mesh, &goals, |q| priced(&surface, q)).unwrap();
        let mut flow = MeshFlowField::start(&mesh, &goals, |q| priced(&surface, q)).unwrap();
        while !flow.is_finished() {
            flow.tick(&mesh, whole.stats().work / 12 + 1).unwrap();
            for at in [(); 20].map(|()| surface.random_place(rng)) {
                let is_settled = flow.is_settled(at);
                assert_eq!(flow.step(at), whole.step(at).filter(|_| is_settled));
                settled_early += usize::from(is_settled && !flow.is_finished());
                if let Some(step) = flow.step_so_far(at) {
                    let way = std::iter::successors(Some(at), |&at| flow.next_so_far(at));
                    let path = Vec::from_iter(way.take(2000));
                    assert_eq!(path.last(), goals.first());
                    assert!(surface.walk(&path).unwrap() <= step.cost * (1.0 + 1e-9));
                }
            }
        }
        assert_eq!(flow.stats(), whole.stats());
    });
    assert!(settled_early > 500);
    let mesh = NavMesh::from_grid(&"..#.\n#...".parse().unwrap()).unwrap();
    let error = MeshFlowField::with_options(&mesh, &[[0.5; 2]], |q| q.max_memory(10)).unwrap_err();
    assert!(error.to_string().starts_with("max_memory"), "{error}");
}

#[test]
fn flow_and_range_respect_walls_obstacles_and_links() {
    let mut ratios = Vec::new();
    let mut check = |rng: &mut Rng| {
        let (mut floor, obstacles) = (any_floor(rng), pick(rng, &[0, 0, 3]));
        if obstacles > 0 && floor.links.is_empty() {
            floor = floor.without_slivers();
            floor.obstacles = (0..obstacles).map(|_| floor.random_obstacle(rng)).collect();
        }
        let (mut mesh, origin) = (any_mesh(rng, &floor), floor.random_end(rng));
        let unit = |query| with_profile(&floor, query);
        let mut flow = MeshFlowField::with_options(&mesh, &[origin], unit).unwrap();
        floor.obstacles.iter().for_each(|outline| _ = mesh.add_obstacle(outline, 0.0).unwrap());
        flow.update(&mesh).unwrap();
        let range = MeshRange::with_options(&mesh, origin, 1e30, unit).unwrap();
        let (oracle, slack) = (Oracle::new(&floor), 10.0 * slack(&floor));
        for _ in 0..10 {
            let at = floor.random_end(rng);
            let there = flow.cost(at).map(|cost| (cost, follow(&flow, at)));
            let back = range.cost(at).zip(range.path_to(at));
            for (found, ends) in [(there, [at, origin]), (back, [origin, at])] {
                let cheapest = oracle.distance(ends[0], ends[1]);
                assert_eq!(found.is_some(), cheapest.is_finite(), "{ends:?}");
                let Some((cost, path)) = found else { continue };
                let [paid, _] = floor.walk(&path).unwrap_or_else(|| panic!("not legal: {path:?}"));
                assert!(
                    cheapest - slack <= cost && paid <= cost + slack,
                    "{cheapest} {paid} {cost} {path:?}"
                );
                for (end, wanted) in [path[0], path[path.len() - 1]].into_iter().zip(ends) {
                    (0..2).for_each(|axis| {
                        assert_near(end[axis], wanted[axis], 1e-6 * floor.size(), &path)
                    });
                }
                ratios.push((cost + slack) / (cheapest + slack));
            }
        }
    };
    for_seeds(150, &mut check);
    // This way crosses a sliver that is thinner than the rounding of its coordinates.
    check(&mut Rng::with_seed(4240));
    assert_nearly_cheapest(&ratios);
}

#[test]
fn outlines_hold_what_is_in_range_once_and_nothing_else() {
    for_seeds(60, |rng| {
        let surface = Surface::random(rng);
        let (mesh, from) = (surfaces::mesh_of(rng, &surface), surface.random_place(rng));
        let limit = pick(rng, &[0.1, 2.0, 6.0, 20.0]);
        let range = MeshRange::with_options(&mesh, from, limit, |q| priced(&surface, q)).unwrap();
        let outlines = range.outlines();
        for _ in 0..12 {
            let outline = pick(rng, &outlines);
            let at = inside(rng, &outline);
            let path = range.path_to(at).unwrap_or_else(|| panic!("{at:?} of {outline:?}"));
            assert!(surface.walk(&path).unwrap() <= limit * (1.0 + 1e-9), "{path:?}");
        }
        assert!(range.points().into_iter().all(|at| range.cost(at).is_some()));
        let whole = MeshRange::with_options(&mesh, from, 1e9, |q| priced(&surface, q)).unwrap();
        for _ in 0..200 {
            let at = between(from, surface.random_place(rng), pick(rng, &[0.02, 0.3, 1.0]));
            let Some(at) = mesh.height(at).map(|y| [at[0], y, at[2]]) else { continue };
            let holders = outlines.iter().filter(|ring| holds(&plan(ring), [at[0], at[2]])).count();
            let is_well_within = whole.cost(at).is_some_and(|cost| cost < 0.98 * limit);
            assert!(holders == 1 || holders == 0 && !is_well_within, "{holders} at {at:?}");
        }
    });
}

#[test]
fn range_on_one_polygon_is_a_circle() {
    let range = MeshRange::new(&room(1000.0), [500.0; 2], 10.0).unwrap();
    for (outlines, radius) in [(range.outlines(), 10.0), (range.outlines_within(4.0), 4.0)] {
        let share = area(&outlines[0]) / (std::f64::consts::PI * radius * radius);
        assert!(outlines.len() == 1 && (0.995..=1.0).contains(&share), "{share}");
    }
    let still = MeshRange::new(&room(9.0), [1.0; 2], 0.0).unwrap();
    assert_eq!((still.points(), still.outlines().len()), (vec![[1.0; 2]], 0));
}

#[test]
fn range_works_as_hard_on_a_small_mesh_as_on_a_large_one() {
    let work = [12, 60].map(|side| {
        let squares =
            (0..side * side).map(|n| rectangle([n % side, n / side].map(f64::from), [1.0; 2]));
        MeshRange::new(&mesh_of(&Floor::new(squares)), [4.3, 4.6], 3.0).unwrap().stats().work
    });
    assert_eq!(work[0], work[1]);
}

#[test]
fn flow_joins_a_painted_road_at_the_critical_angle() {
    let mut mesh = room(100.0);
    mesh.paint(&rectangle([0.0; 2], [100.0, 2.0]), 0.0, 'r').unwrap();
    let flow = MeshFlowField::with_options(&mesh, &[[100.0, 2.0]], |q| q.cost('r', 0.6)).unwrap();
    let step = flow.step([10.0, 10.0]).unwrap();
    assert_near(step.cost, 10.0 + 0.6 * 84.0, 0.01, step);
    assert_near(step.next.unwrap()[0], 16.0, 0.01, step);
}

#[test]
fn stacked_floors_with_z_up_are_joined_by_a_one_way_ladder() {
    let floor = |z| rectangle([0.0; 2], [9.0; 2]).into_iter().map(move |[x, y]| [x, y, z]);
    let mut mesh =
        NavMesh::builder().up(Up::Z).polygon(floor(0.0)).polygon(floor(5.0)).build().unwrap();
    let [below, foot, top, above] =
        [[1.0, 1.0, 0.0], [4.0, 5.0, 0.0], [4.0, 5.0, 5.0], [1.0, 1.0, 5.0]];
    mesh.add_link(Link::new(foot, top, 2.0).class('l').id("ladder")).unwrap();
    let flow =
        |goal, cost| MeshFlowField::with_options(&mesh, &[goal], |q| q.cost('l', cost)).unwrap();
    let up = flow(above, 3.0);
    assert_eq!((up.cost(below), follow(&up, below)), (Some(16.0), vec![below, foot, top, above]));
    assert_eq!([below, foot, top].map(|at| up.step(at).unwrap().takes_link), [false, true, false]);
    assert_eq!(
        (flow(below, 1.0).cost(above), flow(above, f64::INFINITY).cost(below)),
        (None, None)
    );
    let range = MeshRange::new(&mesh, below, 12.5).unwrap();
    assert_eq!(range.path_to(above), Some(vec![below, foot, top, above]));
    assert_eq!((range.links_to(above)[0].index, range.previous(top)), (1, Some(foot)));
}

#[test]
fn free_links_both_ways_lead_in_no_circle() {
    let mut mesh = room(9.0);
    for (from, to) in [([1.0, 1.0], [8.0, 8.0]), ([8.0, 8.0], [1.0, 8.0]), ([1.0, 8.0], [1.0, 1.0])]
    {
        mesh.add_link(Link::new(from, to, 0.0).both_ways()).unwrap();
    }
    let flow = MeshFlowField::new(&mesh, &[[2.0, 1.0]]).unwrap();
    assert_eq!(flow.cost([8.0, 7.0]), Some(2.0));
    assert_eq!(follow(&flow, [8.0, 7.0]).last(), Some(&[2.0, 1.0]));
}

#[test]
fn units_arrive_with_single_precision_bent_polygons_or_extreme_costs() {
    for_seeds(60, |rng| {
        let (mut builder, is_rounded) = (NavMesh::builder(), rng.bool());
        let heights: Vec<_> = (0..49).map(|_| 0.5 * rng.f64()).collect();
        for n in (0..42).filter(|n| n % 7 < 6) {
            let corner = |n: usize| [(n % 7) as f64, heights[n], (n / 7) as f64];
            builder.area(pick(rng, &['a', 'a', 'b'])).polygon([n, n + 1, n + 8, n + 7].map(corner));
        }
        let mesh = builder.build().unwrap();
        let mut place = || mesh.closest([6.0 * rng.f64(), 0.2, 6.0 * rng.f64()]).unwrap().point;
        let [goal, from] = [place(), place()];
        let cost = pick(rng, if is_rounded { &[1.0, 3.0] } else { &[1e-9, 1.0, 1e3, 1e12] });
        let flow = MeshFlowField::with_options(&mesh, &[goal], |q| q.cost('b', cost)).unwrap();
        let round = |at: Place| at.map(|at| if is_rounded { f64::from(at as f32) } else { at });
        let path: Vec<_> =
            std::iter::successors(Some(from), |&at| flow.next(at).map(round)).take(500).collect();
        (0..3).for_each(|axis| assert_near(path[path.len() - 1][axis], goal[axis], 1e-5, &path));
        if cost == 1.0 {
            let leg = |leg: &[Place]| {
                (0..3).map(|axis| (leg[0][axis] - leg[1][axis]).powi(2)).sum::<f64>().sqrt()
            };
            assert!(path.windows(2).map(leg).sum::<f64>() <= flow.cost(from).unwrap() + 1e-5);
        }
        let range = MeshRange::new(&mesh, from, 2.5).unwrap();
        for outline in range.outlines() {
            assert!(range.cost(inside(rng, &outline)).is_some(), "{outline:?}");
        }
    });
}

#[test]
fn limits_cancelling_and_bad_input() {
    let (mut mesh, flag) = (room(9.0), Cancel::new());
    let mut flow =
        MeshFlowField::with_options(&mesh, &[[-0.5, 1.0]], |q| q.max_cost(5.0).snap(1.0)).unwrap();
    let costs =
        [[5.0, 1.0], [5.1, 1.0], [-0.5, 3.0], [f64::NAN, 1.0], [99.0, 1.0]].map(|at| flow.cost(at));
    assert_eq!(costs, [Some(5.0), None, Some(2.0), None, None]);
    mesh.add_obstacle(&rectangle([7.0; 2], [1.0; 2]), 0.0).unwrap();
    flag.cancel();
    assert_eq!(flow.update_with(&mesh, &flag).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(flow.cost([0.0, 1.0]), None);
    flow.update(&mesh).unwrap();
    assert_eq!((flow.cost([0.0, 1.0]), flow.version()), (Some(0.0), mesh.version()));
    assert!(MeshRange::new(&mesh, [7.5; 2], 3.0).unwrap().points().is_empty());
    let kinds = [
        MeshFlowField::new(&mesh, &[]).unwrap_err(),
        MeshFlowField::new(&mesh, &[[99.0; 2]]).unwrap_err(),
        MeshRange::new(&mesh, [1.0; 2], -1.0).unwrap_err(),
        MeshRange::with_options(&mesh, [1.0; 2], 3.0, |q| q.cancel(&flag)).unwrap_err(),
    ];
    let expected = [
        ErrorKind::BadInput,
        ErrorKind::OutOfBounds,
        ErrorKind::InvalidOption,
        ErrorKind::Cancelled,
    ];
    assert_eq!(kinds.map(|error| error.kind()), expected);
}
