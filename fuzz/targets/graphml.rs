//! A graph in GraphML.
#![no_main]

use wayfare_formats::{Map, graphml};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|text: &str| exercise(
    graphml::read(text, &Default::default()).map(Map::Graph)
));
