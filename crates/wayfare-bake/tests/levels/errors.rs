//! Levels and settings that cannot be baked.

use wayfare::ErrorKind::{BadInput, InvalidOption};
use wayfare_bake::Bake;

use crate::common::*;

#[test]
fn bad_levels_and_settings_say_what_to_do() {
    let (new, yard) = (Bake::new, || floor([0., 100.], 0., [0., 100.]));
    let upside_down = flipped(&yard());
    let in_centimetres =
        [floor([0., 900.], 0., [0., 900.]), cuboid([0.; 3], [900., 300., 20.])].concat();
    for (bake, level, kind, part) in [
        (new(), vec![], BadInput, "no triangles"),
        (new(), [yard(), floor([0., 1.], f64::NAN, [0., 1.])].concat(), BadInput, "triangle 2"),
        (new(), floor([0., 1e300], 0., [0., 1.]), BadInput, "triangle 0"),
        (new(), wall([0., 0.], [9., 0.]), BadInput, "no triangle faces up"),
        (new(), upside_down, BadInput, "no triangle faces up"),
        (new(), vec![[[1.0; 3]; 3]], BadInput, "no triangle faces up"),
        (new(), floor([0., 1.], 0., [0., 9.]), BadInput, "no floor has room"),
        (new().radius(1e9), yard(), InvalidOption, "or a smaller radius"),
        (new().cell_size(1e9), yard(), BadInput, "no floor has room"),
        (new(), in_centimetres.clone(), BadInput, "centimetres"),
        (new().radius(0.4).height(1.8), in_centimetres, BadInput, "centimetres"),
        (new().cell_size(0.001).radius(0.1), yard(), InvalidOption, "2^32 cells"),
        (new().cell_size(1e-300).radius(0.0), yard(), InvalidOption, "2^32 cells"),
        (new().cell_size(0.001), yard(), InvalidOption, "or a smaller radius"),
        (new().tile_size(0.5), yard(), InvalidOption, "1.6 to 410"),
        (new().jump_down(-1.0), yard(), InvalidOption, "jump_down is -1"),
        (new().radius(-1.0), yard(), InvalidOption, "radius is -1"),
        (new().height(f64::INFINITY), yard(), InvalidOption, "height is inf"),
        (new().climb(2.0), yard(), InvalidOption, "less than the height"),
        (new().slope(90.0), yard(), InvalidOption, "slope is 90"),
        (new().cell_size(f64::NAN), yard(), InvalidOption, "cell_size is NaN"),
        (new().cell_height(0.001), yard(), InvalidOption, "1/250 of the height"),
    ] {
        let error = bake.level(&level).expect_err(part);
        let message = error.to_string();
        assert!(
            error.kind() == kind && message.contains(part) && message.contains("; "),
            "{message}"
        );
    }
}

#[test]
fn level_may_be_long_tall_and_have_many_floors() {
    let tower = (0..70).flat_map(|nth| floor([0., 4.], f64::from(nth) * 300.0, [0., 4.])).collect();
    for (level, regions) in [(tower, 70), (floor([0., 14_000.], 0., [0., 3.]), 1)] {
        assert_eq!(Bake::new().level(&level).unwrap().region_count(), regions);
    }
}
