//! Bad navmeshes and bad queries, and the mending of untidy ones.

use wayfare::{Error, ErrorKind, Grid, NavMesh, Query, Searcher};
use wayfare_testkit::mesh::plane::{middle, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{for_seeds, pick};

use super::common::{assert_near, mesh_of};

fn square(x: f64) -> Vec<Point> {
    rectangle([x, 0.0], [1.0; 2])
}

fn refusal(outlines: &[Vec<Point>]) -> Error {
    let mut builder = NavMesh::<2>::builder();
    for outline in outlines {
        builder.polygon(outline.iter().copied());
    }
    builder.build().map(drop).expect_err(&format!("{outlines:?}"))
}

#[test]
fn bad_polygon_is_named() {
    let bad: [&[Point]; 9] = [
        &[],
        &[[5.0, 0.0], [6.0, 0.0]],
        &[[5.0, 0.0], [6.0, 0.0], [7.0, 0.0]],
        &[[5.0, 0.0], [6.0, f64::NAN], [6.0, 1.0]],
        &[[5.0, 0.0], [f64::INFINITY, 0.0], [6.0, 1.0]],
        // Concave, a bow tie, a star that winds twice, and the second polygon again.
        &[[5.0, 0.0], [7.0, 0.0], [5.5, 0.5], [5.0, 2.0]],
        &[[5.0, 0.0], [7.0, 2.0], [7.0, 0.0], [5.0, 1.0]],
        &[[6.0, 3.0], [5.0, 0.0], [7.5, 2.0], [4.5, 2.0], [7.0, 0.0]],
        &square(1.0),
    ];
    for outline in bad {
        let error = refusal(&[square(0.0), square(1.0), outline.to_vec(), square(9.0)]);
        assert_eq!((error.kind(), error.polygon()), (ErrorKind::BadInput, Some(2)), "{error}");
        assert!(error.to_string().contains("polygon 2"), "{error}");
    }
}

#[test]
fn overlapping_polygons_are_refused() {
    let same_edge = vec![[0.0, 0.0], [1.0, 0.0], [0.5, 0.5]];
    for over in [same_edge, rectangle([0.5; 2], [1.0; 2]), rectangle([0.25; 2], [0.5; 2])] {
        let error = refusal(&[square(5.0), square(0.0), over]);
        assert!(matches!(error.polygon(), Some(1 | 2)), "{error}");
    }
}

#[test]
fn mesh_of_nothing_is_refused() {
    assert_eq!((refusal(&[]).kind(), refusal(&[]).polygon()), (ErrorKind::BadInput, None));
    let walls = Grid::from_walls(3, 3, |_| true).unwrap();
    assert_eq!(NavMesh::<2>::from_grid(&walls).map(drop).unwrap_err().kind(), ErrorKind::BadInput);
}

#[test]
fn bad_queries_and_edits_are_refused() {
    let (mut mesh, at) = (mesh_of(&Floor::new([square(0.0), square(2.0)])), [0.5; 2]);
    let kind = |query: Query<Point>| Searcher::new().path(&mesh, &query).unwrap_err().kind();
    assert_eq!(kind(Query::new([-1.0, 0.5], at)), ErrorKind::OutOfBounds);
    assert_eq!(kind(Query::new([1.5, 0.5], [0.5, 2.0])), ErrorKind::OutOfBounds);
    assert_eq!(kind(Query::new([9.0; 2], at).nearest(true)), ErrorKind::OutOfBounds);
    assert_eq!(kind(Query::new(at, at).size(2)), ErrorKind::InvalidOption);
    assert_eq!(kind(Query::new(at, at).cost('w', -1.0)), ErrorKind::InvalidCost);
    for bad in [[f64::NAN, 0.5], [0.5, f64::INFINITY]] {
        assert!(mesh.path(bad, at).is_err() && mesh.path(at, bad).is_err());
        assert!(Searcher::new().path(&mesh, &Query::new(at, bad).nearest(true)).is_err());
        assert!(mesh.locate(bad).is_none() && mesh.closest(bad).is_none());
        assert!(mesh.raycast(at, bad).is_err() && mesh.slide(at, bad).is_err());
        assert!(mesh.link(at, bad, 1.0).is_err());
        assert!(mesh.add_obstacle(&[at, [0.7, 0.2], bad], 0.0).is_err());
    }
    let off = [1.5, 0.5];
    assert!(mesh.raycast(off, at).is_err() && mesh.slide(off, at).is_err());
    assert!(mesh.random_point(off, || 0.5).is_err());
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(mesh.link(at, [2.5, 0.5], bad).unwrap_err().kind(), ErrorKind::InvalidCost);
        assert!(mesh.add_obstacle(&square(0.2), bad).is_err());
    }
    assert!(mesh.add_obstacle(&[], 0.0).is_err());
    assert_eq!(mesh.path(at, at).unwrap().version(), 0, "a refused edit changes nothing");
}

#[test]
fn mending_welds_corners_that_nearly_meet() {
    for_seeds(100, |rng| {
        let floor = Floor { fences: Vec::new(), ..Floor::jittered(rng, 0.0, false) };
        let mut builder = NavMesh::<2>::builder();
        for (_, outline) in floor.open() {
            builder.polygon(outline.iter().map(|at| at.map(|x| x + 1e-6 * rng.f64())));
        }
        builder.polygon([[0.0, 0.0], [1e-6, 0.0], [0.0, 1e-6]]);
        builder.mend(1e-4);
        let (mesh, oracle) = (builder.build().unwrap(), Oracle::new(&floor));
        for _ in 0..10 {
            let [from, to] = [0; 2].map(|_| middle(&pick(rng, &floor.polygons).0));
            let cost = mesh.path(from, to).unwrap().cost().unwrap_or(f64::INFINITY);
            assert_near(cost, oracle.distance(from, to), 1e-4, (from, to));
        }
    });
}

#[test]
fn edge_is_joined_to_the_two_that_it_faces_and_across_a_crack_by_mending() {
    let cost = |crack: f64, mend: bool| {
        let mut builder = NavMesh::<2>::builder();
        for outline in [rectangle([0.0, 1.0 + crack], [2.0, 1.0]), square(0.0), square(1.0)] {
            builder.polygon(outline);
        }
        if mend {
            builder.mend(1e-2);
        }
        builder.build().unwrap().path([0.5, 0.5], [0.5, 1.5]).unwrap().cost()
    };
    assert_eq!(
        [cost(0.0, false), cost(1e-3, false), cost(1e-3, true)],
        [Some(1.0), None, Some(1.0)]
    );
}

#[test]
fn a_triangle_may_have_any_number_of_vertices_along_a_side() {
    let mut outline: Vec<Point> = (0..1000).map(|x| [f64::from(x), 0.0]).collect();
    outline.push([300.0, 400.0]);
    for _ in 0..3 {
        let mut builder = NavMesh::<2>::builder();
        builder.polygon(outline.iter().copied());
        let answer = builder.build().unwrap().path([0.0, 0.0], [300.0, 400.0]).unwrap();
        assert_near(answer.cost().unwrap(), 500.0, 1e-9, outline[0]);
        outline.rotate_left(333);
    }
}
