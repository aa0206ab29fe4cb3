//! Text of any format, told from its contents.
#![no_main]

use wayfare_formats::{OpenOptions, decode, parse};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = std::io::read_to_string(decode(bytes)) {
        exercise(parse(&text, &OpenOptions::default()));
    }
});
