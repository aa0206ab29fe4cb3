//! A table of numbers, as text or JSON.
#![no_main]

use wayfare_formats::{Map, table};
use wayfare_fuzz::{cells_for, exercise};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for read in [table::read, table::read_json] {
        exercise(read(text, cells_for(text.as_bytes())).map(Map::Grid));
    }
});
