//! A PNG, PGM or BMP image.
#![no_main]

use wayfare_formats::{Cells, Map, OpenOptions, image};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = OpenOptions::default();
    let options = match bytes.len() % 3 {
        0 => plain.threshold(0.3).inflate(1.5),
        1 => plain.cells(Cells::Costs),
        _ => plain.cells(Cells::Colours),
    };
    exercise(image::read(bytes, &options).map(Map::Grid));
});
