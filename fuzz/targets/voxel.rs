//! A Moving AI voxel map.
#![no_main]

use wayfare_formats::{Map, voxel};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|text: &str| {
    exercise(voxel::read(text).map(|voxels| Map::Voxels(voxels.into())));
});
