//! A table of numbers, as text or JSON.
#![no_main]

use wayfare_formats::{Map, table};
use wayfare_fuzz::{CELLS, exercise};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for cells in CELLS {
        for read in [table::read, table::read_json] {
            exercise(read(text, cells).map(|grid| Map::Grid(grid.into())));
        }
    }
});
