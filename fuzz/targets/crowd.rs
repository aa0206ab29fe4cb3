//! A saved crowd. Its checksum is corrected, so that mutations reach the state.
#![no_main]

use std::sync::LazyLock;

use wayfare::{Grid, Link};
use wayfare_crowd::Crowd;

/// The map that the seed was saved on.
static MAP: LazyLock<Grid> = LazyLock::new(|| {
    let mut grid: Grid = "......#......\n.............\n......#......".parse().unwrap();
    grid.add_link(Link::new([5, 0], [7, 0], 9.0).id("ladder").class('l')).unwrap();
    grid
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let saved = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let Ok(mut crowd) = Crowd::<2>::restore(&*MAP, &saved) else { return };
    crowd.tick(&*MAP, 1.0).expect("a second is a valid tick");
    for agent in crowd.agents() {
        _ = (agent.link(), agent.remaining_distance(), agent.route().count());
    }
});
