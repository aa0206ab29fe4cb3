//! A DIMACS graph and its coordinates.
#![no_main]

use wayfare_formats::{Map, dimacs::Reader};
use wayfare_fuzz::{exercise, halves};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (arcs, coordinates) = halves(text);
    let reader = Reader::new(arcs).and_then(|reader| reader.coordinates(coordinates));
    exercise(reader.map(|reader| Map::Graph(reader.finish())));
});
