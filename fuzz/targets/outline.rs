//! A floor plan.
#![no_main]

use wayfare_formats::outline;
use wayfare_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|text: &str| drop(accepted(outline::read(text))));
