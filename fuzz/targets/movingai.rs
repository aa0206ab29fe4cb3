//! A Moving AI map, or a file of patches.
#![no_main]

use wayfare_formats::{Map, movingai};
use wayfare_fuzz::{accepted, exercise};

libfuzzer_sys::fuzz_target!(|text: &str| {
    exercise(movingai::read(text).map(|grid| Map::Grid(grid.into())));
    accepted(movingai::read_patches(text));
});
