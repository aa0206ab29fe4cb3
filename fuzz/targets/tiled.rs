//! A Tiled map, in XML or JSON.
#![no_main]

use wayfare_formats::{Map, tiled};
use wayfare_fuzz::{exercise, layer_options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for options in layer_options() {
        exercise(tiled::read(text, None, &options).map(Map::Grid));
    }
});
