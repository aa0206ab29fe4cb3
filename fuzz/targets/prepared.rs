//! A `.wayfare` file.
#![no_main]

use wayfare_fuzz::prepared::{load, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| load(bytes));
