//! Locating points, casting rays, sliding and drawing points on flat navmeshes.

use wayfare::{NavMesh, PolygonId};
use wayfare_testkit::for_seeds;
use wayfare_testkit::mesh::plane::{area, between, distance, gap, middle, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle, Point};

use super::common::{assert_near, build, mesh_of, slack};

fn outline_of(mesh: &NavMesh, polygon: PolygonId) -> Floor {
    Floor::new([mesh.outline(polygon).unwrap()])
}

#[test]
fn polygons_cover_the_floor_with_its_areas() {
    for_seeds(100, |rng| {
        let floor = Floor::random(rng).painted(rng, &['.', '.', '4', 'w']);
        let mesh = build(&floor, rng.bool());
        for class in ['.', '4', 'w'] {
            let given = floor.polygons.iter().filter(|polygon| polygon.1 == class);
            let kept = mesh.polygons().filter(|&id| mesh.area(id).unwrap() == class);
            let total = kept.map(|id| area(&mesh.outline(id).unwrap()).abs()).sum();
            let expected = given.map(|polygon| area(&polygon.0)).sum();
            assert_near(total, expected, floor.tolerance() * floor.size(), class);
        }
    });
}

#[test]
fn locate_and_closest_find_the_point_and_its_polygon() {
    for_seeds(200, |rng| {
        let floor = Floor::random(rng);
        let (mesh, tolerance) = (build(&floor, rng.bool()), floor.tolerance());
        for _ in 0..10 {
            let far = between(floor.random_place(rng), floor.random_place(rng), 20.0);
            for point in [floor.random_end(rng), floor.random_place(rng), far] {
                let (away, closest) = (floor.distance_from(point), mesh.closest(point).unwrap());
                assert_near(distance(closest.point, point), away, tolerance, point);
                assert!(
                    outline_of(&mesh, closest.polygon).distance_from(closest.point) <= tolerance
                );
                assert_eq!(mesh.locate(point).is_some(), away == 0.0, "{point:?}");
                if let Some(found) = mesh.locate(point) {
                    assert!(distance(found.point, point) <= tolerance);
                    assert!(outline_of(&mesh, found.polygon).distance_from(point) <= tolerance);
                }
            }
        }
    });
}

#[test]
fn ray_arrives_when_the_way_is_clear_and_otherwise_stops_at_a_wall() {
    for_seeds(300, |rng| {
        let floor = Floor::random(rng);
        let (mesh, oracle) = (build(&floor, rng.bool()), Oracle::new(&floor));
        let (walls, tolerance) = (floor.walls(), floor.tolerance());
        for _ in 0..15 {
            let from = floor.random_end(rng);
            let to = if rng.bool() { floor.random_end(rng) } else { floor.random_place(rng) };
            let ray = mesh.raycast(from, to).unwrap();
            let check = |claim: bool, what| assert!(claim, "{what}: {from:?} to {to:?}: {ray:?}");
            check(floor.walk(&[from, ray.end]).is_some(), "through a wall");
            check(gap([from, to], ray.end) <= tolerance, "off its line");
            let Some(wall) = ray.wall else {
                check(distance(ray.end, to) <= tolerance, "short of the end");
                continue;
            };
            let is_on_a_wall = |at: Point| walls.iter().any(|&wall| gap(wall, at) <= tolerance);
            check(gap(wall, ray.end) <= tolerance && is_on_a_wall(middle(&wall)), "not at a wall");
            check(!oracle.sees(from, to), "stopped with a clear way");
            let further = between(ray.end, to, 1e-3);
            let is_clear = !is_on_a_wall(further);
            let grazes = walls.iter().flatten().any(|&at| gap([from, further], at) <= tolerance);
            check(!is_clear || grazes || !oracle.sees(from, further), "stopped early");
        }
    });
}

#[test]
fn slide_stays_on_what_is_reachable_and_never_loses_ground() {
    for_seeds(300, |rng| {
        let floor = Floor::random(rng);
        let (mesh, oracle) = (build(&floor, rng.bool()), Oracle::new(&floor));
        for _ in 0..10 {
            let from = floor.random_end(rng);
            let to = between(from, floor.random_place(rng), 1.2 * rng.f64());
            let end = mesh.slide(from, to).unwrap();
            let check = |claim: bool, what| assert!(claim, "{what}: {from:?} to {to:?}: {end:?}");
            check(floor.distance_from(end) <= floor.tolerance(), "off the mesh");
            check(mesh.path(from, end).unwrap().cost().is_some(), "out of reach");
            check(distance(end, to) <= distance(from, to) + slack(&floor), "further away");
            check(!oracle.sees(from, to) || distance(end, to) <= floor.tolerance(), "short");
        }
    });
}

#[test]
fn slide_from_keeps_a_unit_in_its_polygon_step_after_step() {
    for_seeds(100, |rng| {
        let floor = Floor::random(rng);
        let mesh = build(&floor, rng.bool());
        let start = mesh.locate(floor.random_end(rng)).unwrap();
        let mut unit = start;
        for _ in 0..10 {
            let (from, to) = (unit.point, floor.random_place(rng));
            unit = mesh.slide_from(unit, to).unwrap();
            let check = |claim: bool, what| assert!(claim, "{what}: {from:?} to {to:?}: {unit:?}");
            let gap = outline_of(&mesh, unit.polygon).distance_from(unit.point);
            check(gap <= floor.tolerance(), "outside its polygon");
            check(mesh.path(start.point, unit.point).unwrap().cost().is_some(), "out of reach");
            check(distance(unit.point, to) <= distance(from, to) + slack(&floor), "further away");
        }
    });
}

#[test]
fn portals_are_the_edges_with_a_neighbour() {
    for_seeds(50, |rng| {
        let mesh = build(&Floor::random(rng), rng.bool());
        for polygon in mesh.polygons() {
            let outline = mesh.outline(polygon).unwrap();
            let neighbours = mesh.neighbours(polygon).unwrap().into_iter().enumerate();
            let expected = neighbours
                .filter_map(|(n, to)| Some((to?, outline[n], outline[(n + 1) % outline.len()])));
            let portals = mesh.portals(polygon).unwrap();
            assert!(portals.map(|portal| (portal.to, portal.right, portal.left)).eq(expected));
        }
    });
}

#[test]
fn a_location_is_followed_across_polygons_until_it_is_stale() {
    let mut mesh = mesh_of(&Floor::new([0.0, 2.0, 4.0].map(|x| rectangle([x, 0.0], [2.0; 2]))));
    let [west, east] = [1.0, 5.0].map(|x| mesh.locate([x, 1.0]).unwrap());
    assert_eq!(mesh.raycast(west.point, [9.0, 1.0]).unwrap().polygon, east.polygon);
    assert_eq!(mesh.slide_from(west, east.point).unwrap(), east);
    assert_eq!(mesh.closest_in(west.polygon, east.point).unwrap().point, [2.0, 1.0]);
    assert!(mesh.closest_in(west.polygon, [f64::NAN; 2]).is_err());
    assert!(mesh.slide_from(west, [f64::NAN; 2]).is_err());
    let mut misplaced = west;
    misplaced.point = east.point;
    assert!(mesh.slide_from(misplaced, west.point).is_err());

    mesh.add_obstacle(&[[0.5, 0.5]], 0.1).unwrap();
    assert!(!mesh.has_polygon(west.polygon) && mesh.has_polygon(east.polygon));
    assert!(mesh.slide_from(west, east.point).is_err() && mesh.portals(west.polygon).is_err());
}

#[test]
fn slide_follows_a_wall_and_stops_in_a_corner() {
    let mesh = mesh_of(&Floor::new([0.0, 2.0, 4.0].map(|x| rectangle([x, 0.0], [2.0; 2]))));
    for (to, end) in [([5.0, 4.0], [5.0, 2.0]), ([9.0, -3.0], [6.0, 0.0]), ([1.0, 7.0], [1.0, 2.0])]
    {
        let slid = mesh.slide([1.0, 1.0], to).unwrap();
        assert!(distance(slid, end) < 1e-6, "toward {to:?}: {slid:?}");
    }
}

#[test]
fn random_points_are_spread_evenly_over_what_is_reachable() {
    const DRAWS: usize = 2000;
    for_seeds(30, |rng| {
        let floor = Floor::jittered(rng, 0.24, true);
        let (mesh, oracle) = (build(&floor, rng.bool()), Oracle::new(&floor));
        let from = middle(&floor.polygons[0].0);
        let field = oracle.field(from);
        let points: Vec<_> =
            (0..DRAWS).map(|_| mesh.random_point(from, || rng.f64()).unwrap()).collect();
        assert_eq!(points.iter().find(|&&point| field.to(point).is_infinite()), None);

        // Each polygon's inner quarter by area, which also shows a bias inside polygons.
        let reached = floor.open().map(|open| open.1).filter(|o| field.to(middle(o)).is_finite());
        let reached: Vec<_> = reached.collect();
        let shrunk = |o: &&[Point]| o.iter().map(|&at| between(middle(o), at, 0.5)).collect();
        let total: f64 = reached.iter().map(|outline| area(outline)).sum();
        for group in reached.chunks(10) {
            let cores = Floor::new(group.iter().map(shrunk));
            let share = cores.open().map(|open| area(open.1)).sum::<f64>() / total;
            let hits = points.iter().filter(|&&point| cores.distance_from(point) == 0.0).count();
            let expected = share * DRAWS as f64;
            assert_near(hits as f64, expected, 6.0 * expected.sqrt() + 2.0, "hits");
        }
    });
}
