//! Seed `.wayfare` files, and a loader that repairs the header so that mutations reach the
//! sections.

use std::path::Path;

use serde_json::json;
use wayfare_formats::{Map, prepared};
use wayfare_runtime::Options;

use crate::steps::{MAPS, map, run};
use crate::{accepted, exercise};

/// Edits that give each kind of map its optional sections.
const EDITS: &str = include_str!("../seeds/steps/edits.jsonl");

/// Writes a file of each kind into the corpus. They are generated on each run, because one release
/// ignores the indexes of another.
pub fn write_seeds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/prepared");
    std::fs::create_dir_all(&folder).unwrap();
    let maps = MAPS.map(map).into_iter();
    for (number, seed) in maps.flat_map(variants).enumerate() {
        let file = folder.join(format!("seed-{number}.wayfare"));
        std::fs::write(file, prepared::write(&seed).unwrap()).unwrap();
    }
}

/// A map with each kind of index, and with edits.
fn variants(map: Map) -> Vec<Map> {
    let mut edited = run(map.clone(), EDITS);
    if let Map::Grid(map) = &mut edited {
        map.grid = map.grid.clone().with_labels(|[x, _]| (x == 1).then_some('w')).unwrap();
    }
    let indexed = ["8", "4", "any"].into_iter().filter_map(|moves| {
        let (mut map, mut options) = (map.clone(), Options::default());
        options.set_json("moves", &moves.into()).unwrap();
        options.prepare(&mut map, &|_| {}).ok().map(|()| map)
    });
    indexed.chain([edited]).collect()
}

/// Loads the bytes with their length and checksum corrected, then searches and saves the map.
pub fn load(bytes: &[u8]) {
    let Some(map) = accepted(prepared::read(&with_valid_header(bytes))) else { return };
    let variants = [
        json!({}),
        json!({"moves": 4}),
        json!({"moves": "any"}),
        json!({"cost": "w=3", "nearest": true}),
        json!({"algorithm": "astar", "heuristic": "landmarks"}),
    ];
    exercise::query(&map, &variants);
    // Saving scans every block of a voxel map.
    if !matches!(&map, Map::Voxels(map) if map.voxels.free_voxels() > exercise::MAX_NODES as u64) {
        prepared::read(&prepared::write(&map).unwrap()).expect("what was saved loads again");
    }
}

fn with_valid_header(bytes: &[u8]) -> Vec<u8> {
    let mut fixed = bytes.to_vec();
    if bytes.len() >= 24 {
        fixed[16..24].copy_from_slice(&(bytes.len() as u64).to_le_bytes());
        let checksum = crc32fast::hash(&fixed[16..]);
        fixed[12..16].copy_from_slice(&checksum.to_le_bytes());
    }
    fixed
}
