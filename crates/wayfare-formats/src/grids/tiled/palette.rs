//! Gives each distinct tile of a map a small index.

use std::collections::{BTreeSet, HashMap};

use tiled::{Map, ObjectData, Tile, TileData, Tileset};

use super::load::{Chunk, ID_BITS};

/// Global ids below this are looked up only once.
const COMMON_IDS: usize = 1 << 16;

/// A tile. All tiles of a tileset that have no data of their own share one entry.
#[derive(Default)]
pub struct Entry<'a> {
    pub tileset: Option<&'a Tileset>,
    pub tile: Option<Tile<'a>>,
}

pub struct Palette<'a> {
    /// Entry 0 is for no tile, and entry 1 for a tile that is in no tileset.
    pub entries: Vec<Entry<'a>>,
    numbers: HashMap<(*const Tileset, Option<u32>), u32>,
    common: Vec<u32>,
}

impl<'a> Palette<'a> {
    pub fn new() -> Self {
        let entries = vec![Entry::default(), Entry::default()];
        Self { entries, numbers: HashMap::new(), common: vec![0; COMMON_IDS] }
    }

    /// Replaces each global id with the number of its entry, and keeps the flip bits.
    pub fn renumber(&mut self, chunk: &mut Chunk, map: &'a Map, first_gids: &[u32]) {
        for gid in &mut chunk.gids {
            let id = *gid & ID_BITS;
            let number = match self.common.get(id as usize) {
                Some(&number) if number != 0 || id == 0 => number,
                _ => self.look_up(id, map, first_gids),
            };
            *gid = *gid & !ID_BITS | number;
        }
    }

    fn look_up(&mut self, id: u32, map: &'a Map, first_gids: &[u32]) -> u32 {
        let set = first_gids.partition_point(|&first| first <= id).checked_sub(1);
        let number = set.map_or(1, |set| self.number(&map.tilesets()[set], id - first_gids[set]));
        if let Some(slot) = self.common.get_mut(id as usize) {
            *slot = number;
        }
        number
    }

    pub fn number(&mut self, tileset: &'a Tileset, id: u32) -> u32 {
        let tile = tileset.get_tile(id);
        *self.numbers.entry((tileset, tile.as_ref().map(|_| id))).or_insert_with(|| {
            self.entries.push(Entry { tileset: Some(tileset), tile });
            self.entries.len() as u32 - 1
        })
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile<'a>> {
        self.entries.iter().flat_map(|entry| &entry.tile)
    }

    pub fn property_names(&self) -> BTreeSet<&str> {
        self.tiles().flat_map(|tile| tile.properties.keys()).map(String::as_str).collect()
    }
}

pub fn collision_shapes(tile: &TileData) -> &[ObjectData] {
    tile.collision.as_ref().map_or(&[], |shapes| shapes.object_data())
}
