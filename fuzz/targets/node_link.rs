//! A graph in node-link JSON.
#![no_main]

use wayfare_formats::{Map, node_link};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|text: &str| exercise(
    node_link::read(text, &Default::default()).map(Map::Graph)
));
