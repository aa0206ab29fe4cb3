//! Links with ids and classes, and spatial queries for a unit.

use wayfare::{Link, MeshQuery, NavMesh, Query, Searcher};
use wayfare_testkit::mesh::plane::{distance, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle};
use wayfare_testkit::{for_seeds, pick};

use super::common::{
    any_algorithm, ask, assert_shortest, assert_sound, mesh_of, reloaded, with_profile,
};

#[test]
fn classes_price_and_block_links_and_the_answer_names_those_taken() {
    for_seeds(150, |rng| {
        let mut floor = Floor::random(rng);
        let mut mesh = mesh_of(&floor);
        let factors = [0; 2].map(|_| pick(rng, &[0.1, 1.0, 3.0, f64::INFINITY]));
        floor.profile = vec![('j', factors[0]), ('l', factors[1])];
        let mut ends = Vec::new();
        for _ in 0..pick(rng, &[2, 6, 40]) {
            let (from, to, class) = (floor.random_end(rng), floor.random_end(rng), rng.usize(..2));
            if from == to || ends.contains(&[from, to]) || ends.contains(&[to, from]) {
                continue;
            }
            let cost = distance(from, to) * pick(rng, &[0.0, 0.7, 1.0, 1.5]);
            let mut link =
                Link::new(from, to, cost).id(ends.len().to_string()).class(['j', 'l'][class]);
            link.both_ways = rng.bool();
            let ways = [(from, to), (to, from)].into_iter().take(1 + usize::from(link.both_ways));
            let open = ways.filter(|_| factors[class].is_finite());
            floor.links.extend(open.map(|(from, to)| (from, to, cost * factors[class])));
            mesh.add_link(link).unwrap();
            ends.push([from, to]);
        }
        let mesh = if rng.bool() { reloaded(&mesh) } else { mesh };
        assert_shortest(rng, &floor, &mesh, 8);
        let (oracle, [from, to]) = (Oracle::new(&floor), [0; 2].map(|_| floor.random_end(rng)));
        let query = with_profile(&floor, Query::new(from, to)).algorithm(any_algorithm(rng));
        let answer = ask(&mesh, &query);
        let cheapest = assert_sound(&floor, &oracle, &answer, [from, to]);
        assert_eq!(Searcher::new().reachable(&mesh, &query), Ok(cheapest.is_finite()));
        for taken in answer.links() {
            let [a, b] = ends[taken.id.as_ref().unwrap().parse::<usize>().unwrap()];
            let leg = &answer.path().unwrap()[taken.index..][..2];
            let gap = |a, b| distance(leg[0], a) + distance(leg[1], b);
            assert!(gap(a, b).min(gap(b, a)) <= 2.0 * floor.tolerance(), "{answer:?}");
        }
    });
}

#[test]
fn link_snaps_to_the_floor_and_is_replaced_and_removed_by_its_id() {
    let mut mesh = mesh_of(&Floor::new([0.0, 8.0].map(|x| rectangle([x, 0.0], [4.0; 2]))));
    let cost = |mesh: &NavMesh| mesh.path([0.0, 1.0], [12.0, 1.0]).unwrap().cost();
    mesh.add_link(Link::new([4.5, 1.0], [7.5, 1.0], 1.0).id("bridge")).unwrap();
    assert_eq!(cost(&mesh), Some(9.0));
    mesh.add_link(Link::new([3.0, 1.0], [9.0, 1.0], 5.0).id("bridge")).unwrap();
    assert_eq!((cost(&mesh), mesh.links().count()), (Some(11.0), 1));
    let adrift = mesh.add_link(Link::new([6.0, 1.0], [9.0, 1.0], 5.0).id("bridge")).unwrap_err();
    assert!(adrift.to_string().contains("the closest point on it is"), "{adrift}");
    assert!(mesh.remove_link("bridge") && cost(&mesh).is_none() && !mesh.remove_link("bridge"));
    mesh.add_link(Link::new([9.0, 1.0], [3.0, 1.0], 5.0).id("rope").both_ways()).unwrap();
    mesh.unlink([3.0, 1.0], [9.0, 1.0]).unwrap();
    assert!(mesh.links().eq([([9.0, 1.0], [3.0, 1.0], 5.0)]));
}

#[test]
fn spatial_queries_treat_a_blocked_area_as_if_it_were_not_there() {
    for_seeds(100, |rng| {
        let mut floor = Floor::jittered(rng, 0.3, false).painted(rng, &['.', '.', '.', 'w']);
        floor.profile = vec![('w', f64::INFINITY)];
        let mut dry = floor.clone();
        dry.polygons.retain(|&(_, class)| class != 'w');
        if dry.polygons.is_empty() {
            return;
        }
        let (mesh, dry_mesh, oracle) = (mesh_of(&floor), mesh_of(&dry), Oracle::new(&floor));
        let mut unit = MeshQuery::new();
        unit.set_unit(&with_profile(&floor, Query::new([0.0; 2], [0.0; 2]))).unwrap();
        for _ in 0..20 {
            let (from, to) = (dry.random_end(rng), floor.random_place(rng));
            let ends = [
                (
                    unit.raycast(&mesh, from, to).unwrap().end,
                    dry_mesh.raycast(from, to).unwrap().end,
                ),
                (unit.closest(&mesh, to).unwrap().point, dry_mesh.closest(to).unwrap().point),
            ];
            for (end, expected) in ends {
                assert!((distance(end, to) - distance(expected, to)).abs() <= floor.tolerance());
            }
            let slid = unit.slide(&mesh, from, to).unwrap();
            assert!(distance(slid, to) <= distance(ends[0].0, to) + floor.tolerance());
            for end in [slid, unit.random_point(&mesh, from, || rng.f64()).unwrap()] {
                assert!(oracle.distance(from, end).is_finite(), "{from:?} to {end:?}");
            }
        }
    });
}
