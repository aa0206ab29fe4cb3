//! An LDtk project or level.
#![no_main]

use wayfare_formats::{Map, ldtk};
use wayfare_fuzz::{exercise, layer_options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for options in layer_options() {
        exercise(ldtk::read(text, None, &options).map(Map::Grid));
    }
    exercise(ldtk::read(text, None, &layer_options()[1].clone().level("W/A")).map(Map::Grid));
});
