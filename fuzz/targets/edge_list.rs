//! A list of edges.
#![no_main]

use wayfare_formats::{Map, OpenOptions, edge_list};
use wayfare_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for options in [OpenOptions::default(), OpenOptions::default().directed(true).cost_from("time")]
    {
        exercise(edge_list::read(text, &options).map(Map::Graph));
    }
});
