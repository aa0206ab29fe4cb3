//! A `.gltf` or `.glb` model.
#![no_main]

use wayfare_formats::gltf;
use wayfare_fuzz::exercise_model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise_model(gltf::read(bytes, None)));
