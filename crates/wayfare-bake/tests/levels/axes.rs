//! Levels with Z up, in centimetres, and with double-sided floors.

use wayfare::Up;
use wayfare_bake::{Bake, Geometry, Surface};

use crate::common::*;

#[test]
fn level_with_z_up_and_in_centimetres_gives_the_same_paths() {
    let level = [two_floors(), cuboid([14., 0., 6.], [15., 3., 12.])].concat();
    let ends = [[25., 0., 8.], [25., 4., 8.]];
    let expected = cost(&level, Bake::new(), ends[0], ends[1]).unwrap();
    for scale in [1.0, 100.0] {
        let moved = |[x, y, z]: Point| [x, -z, y].map(|at| at * scale);
        let level: Vec<_> = level.iter().map(|triangle| triangle.map(moved)).collect();
        let bake = Bake::new().radius(0.6 * scale);
        assert!(bake.level(&level).unwrap_err().to_string().contains("--up z"));
        let found = cost(&level, bake.up(Up::Z), moved(ends[0]), moved(ends[1])).unwrap();
        assert!((found / scale - expected).abs() < 0.1, "{found} for {expected}");
    }
}

#[test]
fn double_sided_floor_counts_whichever_way_it_is_wound() {
    let triangles =
        [floor([0., 6.], 0., [0., 4.]), flipped(&floor([6., 12.], 0., [0., 4.]))].concat();
    for is_double_sided in [false, true] {
        let mut level = Geometry::new();
        triangles.iter().for_each(|&face| {
            _ = level.add(face, Surface { is_double_sided, ..Surface::default() })
        });
        let mesh = Bake::new().objects(&[level]).unwrap();
        assert_eq!(mesh.locate([9., 0., 2.]).is_some(), is_double_sided);
    }
}
