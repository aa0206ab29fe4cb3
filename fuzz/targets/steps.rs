//! A scenario or JSON steps, on a map of each kind.
#![no_main]

use std::sync::LazyLock;

use wayfare_formats::Map;
use wayfare_fuzz::steps::{MAPS, map, run, run_scenario};

static READ: LazyLock<Vec<Map>> = LazyLock::new(|| MAPS.map(map).into());

libfuzzer_sys::fuzz_target!(|text: &str| {
    READ.iter().for_each(|map| drop(run(map.clone(), text)));
    run_scenario(text);
});
