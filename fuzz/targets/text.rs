//! A text grid.
#![no_main]

use wayfare_formats::{Map, text};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|text: &str| exercise(text::read(text).map(Map::Grid)));
