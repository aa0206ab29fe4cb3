//! A `.mesh` file.
#![no_main]

use wayfare_formats::{Map, mesh};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|text: &str| {
    exercise(mesh::read(text).map(|mesh| Map::Mesh(mesh.into())));
});
