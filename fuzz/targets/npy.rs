//! A NumPy array.
#![no_main]

use wayfare_formats::npy;
use wayfare_fuzz::{cells_for, exercise};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise(npy::read(bytes, cells_for(bytes))));
