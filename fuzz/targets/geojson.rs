//! A street network in GeoJSON.
#![no_main]

use wayfare_formats::{Map, geojson};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|text: &str| exercise(
    geojson::read(text, &Default::default()).map(Map::Graph)
));
