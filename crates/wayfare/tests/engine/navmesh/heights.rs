//! Obstacles and paint that have a height, and meshes with Z up.

use wayfare::{Link, MapFile, NavMesh, Up};
use wayfare_testkit::for_seeds;

type Point = [f64; 3];

/// A strip from x = 0 to 10, at these heights.
fn strip([start, end]: [f64; 2]) -> [Point; 4] {
    [[0.0, start, 0.0], [10.0, end, 0.0], [10.0, end, 2.0], [0.0, start, 2.0]]
}

fn across(x: [f64; 2], y: f64) -> [Point; 4] {
    [[x[0], y, -1.0], [x[1], y, -1.0], [x[1], y, 3.0], [x[0], y, 3.0]]
}

fn saved(mesh: &NavMesh<3>) -> NavMesh<3> {
    MapFile::from_bytes(&MapFile::from(mesh.clone()).to_bytes()).unwrap().navmesh().unwrap()
}

#[test]
fn obstacle_cuts_the_storeys_on_which_a_body_would_meet_it() {
    let storeys =
        NavMesh::builder().polygon(strip([0.0; 2])).polygon(strip([3.2; 2])).build().unwrap();
    let door = |top: f64| [[5.0, 0.0, 0.0], [5.0, 0.0, 2.0], [5.0, top, 2.0], [5.0, top, 0.0]];
    for (outline, height, open) in [
        (door(2.4), None, [false, true]),
        (door(3.2), None, [false, true]),
        (door(3.3), None, [false, false]),
        (across([4.0, 5.0], 0.0), Some(3.2), [false, true]),
        (across([4.0, 5.0], 1.1), Some(0.1), [false, true]),
        (across([4.0, 5.0], 1.9), None, [false, true]),
        (across([4.0, 5.0], 2.0), Some(0.5), [true, true]),
        (across([4.0, 5.0], 2.5), None, [true, false]),
        (across([4.0, 5.0], -1.5), None, [true, true]),
    ] {
        let mut mesh = storeys.clone();
        match height {
            Some(height) => mesh.add_obstacle_with_height(&outline, 0.4, height).unwrap(),
            None => mesh.add_obstacle(&outline, 0.4).unwrap(),
        };
        assert_eq!(mesh.changed(), open.iter().filter(|&&is_open| !is_open).count());
        for mesh in [saved(&mesh), mesh] {
            let passes = |y: f64| mesh.path([1.0, y, 1.0], [9.0, y, 1.0]).unwrap().cost().is_some();
            assert_eq!([0.0, 3.2].map(passes), open, "{outline:?} {height:?}");
        }
    }
}

#[test]
fn ramp_is_cut_only_where_a_body_on_it_meets_the_obstacle() {
    for_seeds(100, |rng| {
        let mut mesh = NavMesh::builder().polygon(strip([0.0, 10.0])).build().unwrap();
        let (bottom, height, is_paint) = (12.0 * rng.f64() - 1.0, 3.0 * rng.f64(), rng.bool());
        let outline = across([1.0, 9.0], bottom);
        match is_paint {
            true => drop(mesh.paint_with_height(&outline, 0.0, height, 'f').unwrap()),
            false => drop(mesh.add_obstacle_with_height(&outline, 0.0, height).unwrap()),
        }
        for _ in 0..20 {
            let x = 10.0 * rng.f64();
            let meets = (1.0..9.0).contains(&x) && x < bottom + height && x + 2.0 > bottom;
            let area =
                mesh.locate([x, x, 2.0 * rng.f64()]).map(|at| mesh.area(at.polygon).unwrap());
            assert_eq!(area, if meets { is_paint.then_some('f') } else { Some('.') }, "at {x}");
        }
    });
}

#[test]
fn mesh_with_z_up_takes_and_gives_points_in_its_own_axes() {
    let z_up = |[x, y, z]: Point| [x, z, y];
    let mut builder = NavMesh::builder();
    builder.polygon(strip([0.0, 5.0]).map(z_up)).up(Up::Z).polygon(strip([9.0; 2]).map(z_up));
    let mut mesh = builder.build().unwrap();
    mesh.add_link(Link::new([10.0, 1.0, 5.0], [10.0, 1.0, 9.0], 1.0)).unwrap();
    mesh.add_obstacle(&[[2.0, 0.0, 9.0], [2.0, 2.0, 9.0]], 0.5).unwrap();
    for mesh in [saved(&mesh), mesh] {
        assert_eq!((mesh.up(), mesh.bounds()), (Up::Z, [[0.0; 3], [10.0, 2.0, 9.0]]));
        assert_eq!(mesh.height([4.0, 1.0, 2.5]), Some(2.0));
        let path = [[0.0, 1.0, 0.0], [10.0, 1.0, 5.0], [10.0, 1.0, 9.0], [5.0, 1.0, 9.0]];
        assert_eq!(mesh.path(path[0], path[3]).unwrap().path(), Some(&path[..]));
        assert_eq!(mesh.raycast(path[3], [0.0, 1.0, 9.0]).unwrap().end, [2.5, 1.0, 9.0]);
        let outside = mesh.path([0.0, 7.0, 1.0], path[3]).unwrap_err().to_string();
        assert!(outside.contains("0,7,1") && outside.contains("10,2,9"), "{outside}");
    }
}
