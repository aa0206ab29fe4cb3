//! An OBJ model.
#![no_main]

use wayfare_formats::obj;
use wayfare_fuzz::exercise_model;

libfuzzer_sys::fuzz_target!(|text: &str| exercise_model(obj::read(text)));
