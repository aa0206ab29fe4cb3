//! Materials and volumes become areas, with their true borders.

use wayfare_bake::{Bake, Geometry};
use wayfare_testkit::{for_seeds, pick};

use crate::common::*;

fn is_under(triangles: &[Triangle], point: Point) -> bool {
    triangles.iter().any(|triangle| pierces(raised(point, -9.0), raised(point, 9.0), triangle))
}

#[test]
fn every_point_has_the_area_of_the_material_or_volume_there() {
    for_seeds(60, |rng| {
        let mut shape = |make: fn(f64, f64, f64) -> Vec<Triangle>| {
            let [x, z, size] = [16.0 * rng.f64(), 16.0 * rng.f64(), 0.05 + 8.0 * rng.f64()];
            turned(&make(x, z, size), [x, z], pick(rng, &[0.0, 1.0]) * 7.0 * rng.f64())
        };
        let road = shape(|x, z, size| floor([x - 9., x + 9.], 0., [z, z + size / 4.]));
        let rug = shape(|x, z, size| floor([x, x + size], 0.02, [z, z + size]));
        let gas = shape(|x, z, size| cuboid([x, 0., z], [x + size, 2., z + 3.]));
        let cloud = shape(|x, z, size| cuboid([x, 3., z], [x + size, 4., z + 3.]));
        let mut yard = made_of('.', &floor([-9., 29.], 0., [-9., 29.]));
        yard.add_volume(&gas, 'g').add_volume(&cloud, 'c');
        let level = [made_of('r', &road), yard, made_of('3', &rug)];
        let mesh = Bake::new().tile_size(pick(rng, &[5.0, 25.6])).objects(&level).unwrap();
        assert_eq!(mesh.region_count(), 1);
        for _ in 0..300 {
            // Half of the points are a hair from a border.
            let [a, b, _] = pick(rng, &[&road[..], &rug, &gas].concat());
            let (share, hair) = (rng.f64(), [0; 3].map(|_| 0.02 * (rng.f64() - 0.5)));
            let on_edge = [0, 1, 2].map(|axis| a[axis] + share * (b[axis] - a[axis]) + hair[axis]);
            let [x, _, z] = if rng.bool() { on_edge } else { [0; 3].map(|_| 20.0 * rng.f64()) };
            let expected = |point: Point| {
                let shapes = [(&gas, 'g'), (&rug, '3'), (&road, 'r')];
                shapes
                    .into_iter()
                    .find(|(shape, _)| is_under(shape, point))
                    .map_or('.', |found| found.1)
            };
            let around = [[1., 1.], [1., -1.], [-1., 1.], [-1., -1.]]
                .map(|[dx, dz]| expected([x + 1e-4 * dx, 0., z + 1e-4 * dz]));
            if [x, z].iter().all(|at| (-8.0..28.0).contains(at)) && around == [around[0]; 4] {
                assert_eq!(area_at(&mesh, [x, 0., z]), Some(around[0]), "at {x},{z}");
            }
        }
        let ends = [[-8., 0., -8.], [28., 0., 28. * rng.f64()]];
        assert_eq!(mesh.raycast(ends[0], ends[1]).unwrap().wall, None);
    });
}

#[test]
fn shore_is_where_the_ground_comes_up_through_the_water() {
    let beach = Geometry::from(&ramp([0., 20.], [-1., 1.], [0., 9.])[..]);
    let mesh =
        Bake::new().objects(&[beach, made_of('w', &floor([0., 20.], 0.037, [0., 9.]))]).unwrap();
    assert_eq!([10.36, 10.38].map(|x| area_at(&mesh, [x, 0., 4.])), [Some('w'), Some('.')]);
    assert_eq!(mesh.region_count(), 1);
}

#[test]
fn lake_in_rolling_ground_has_its_true_shore_and_few_more_polygons() {
    for_seeds(12, |rng| {
        // The water and the land are never a body's height apart, where each would be a floor.
        let (phase, water) = (7.0 * rng.f64(), rng.f64() - 0.5);
        let at = |x: u8, z: u8| {
            let [x, z] = [x, z].map(f64::from);
            [x, 0.7 * ((0.3 * x + phase).sin() + (0.25 * z).cos()), z]
        };
        let squares = (0..24).flat_map(|x| {
            (0..24).map(move |z| [at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)])
        });
        let land: Vec<_> = squares.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
        let [dry, wet] = ['.', 'w'].map(|area| {
            let level = [made_of('.', &land), made_of(area, &floor([0., 24.], water, [0., 24.]))];
            Bake::new().radius(0.4).objects(&level).unwrap()
        });
        // Each triangle of the land that the water meets adds one side to the shore.
        let shore = land.iter().filter(|face| {
            face.iter().any(|at| at[1] < water) && face.iter().any(|at| at[1] > water)
        });
        assert!(
            wet.polygon_count() <= dry.polygon_count() + 4 * shore.count(),
            "{} for {}",
            wet.polygon_count(),
            dry.polygon_count()
        );
        for polygon in wet.polygons() {
            let [x, _, z] = middle(&wet.outline(polygon).unwrap());
            let is_above =
                |height: f64| land.iter().any(|face| pierces([x, height, z], [x, 9.0, z], face));
            if is_above(water - 1e-3) == is_above(water + 1e-3) {
                assert_eq!(
                    wet.area(polygon),
                    Ok(if is_above(water) { '.' } else { 'w' }),
                    "at {x},{z}"
                );
            }
        }
    });
}

#[test]
fn bridge_and_the_river_under_it_keep_their_own_areas() {
    let bridge = Geometry::from(&floor([0., 20.], 3., [3., 6.])[..]);
    let mesh =
        Bake::new().objects(&[bridge, made_of('w', &floor([5., 15.], 0., [0., 9.]))]).unwrap();
    assert_eq!([0., 3.].map(|y| area_at(&mesh, [10., y, 4.5])), [Some('w'), Some('.')]);
}
