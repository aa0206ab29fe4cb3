//! Finding which tiles of a `TileMapLayer` have changed.

use godot::classes::TileMapLayer;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::Effort;
use crate::error::Error;

/// A layer of up to this many tiles is read whole in each frame.
const MAX_WHOLE: usize = 4096;
/// Of a larger one, a frame asks about this many cells, which takes about as long.
const CELLS_PER_FRAME: i64 = 1024;
/// A layer's `tile_map_data` has a header, and then six numbers of 16 bits for each tile: its coordinates
/// and its [`TileId`].
const HEADER_BYTES: usize = 2;
const RECORD_BYTES: usize = 12;

/// The source of a tile, its two coordinates in the atlas, and its alternative.
type TileId = [i16; 4];

#[derive(Default)]
pub struct TileEdits {
    known: FxHashMap<Vector2i, TileId>,
    /// The `tile_map_data` that has the known tiles, if they were last read from that.
    data: Option<PackedByteArray>,
    /// The rectangle that has every tile that the layer has had, and how many of its cells this pass has seen.
    bounds: Option<Rect2i>,
    seen: i64,
}

impl TileEdits {
    /// The tiles that were added, changed or erased since they were last looked at.
    pub fn find(
        &mut self,
        layer: &Gd<TileMapLayer>,
        effort: Effort,
    ) -> Result<Vec<Vector2i>, Error> {
        let edited = match self.bounds {
            Some(bounds) if effort == Effort::Slice && self.known.len() > MAX_WHOLE => {
                self.read_some(layer, bounds)
            }
            _ => self.read_all(layer),
        };
        let saved = Rect2i::new(Vector2i::splat(i16::MIN.into()), Vector2i::splat(1 << 16));
        if self.bounds.is_some_and(|bounds| !saved.encloses(bounds)) {
            return Err(Error::bad_input(format!(
                "{} has a tile beyond coordinate 32767, which Godot cannot save; move the layer in place of its tiles",
                layer.get_name()
            )));
        }
        Ok(edited)
    }

    fn read_all(&mut self, layer: &Gd<TileMapLayer>) -> Vec<Vector2i> {
        let data = layer.get_tile_map_data_as_array();
        if self.data.as_ref().is_some_and(|old| old.as_slice() == data.as_slice()) {
            return Vec::new();
        }
        let records =
            data.as_slice().get(HEADER_BYTES..).unwrap_or_default().as_chunks::<RECORD_BYTES>().0;
        let tiles = records.iter().map(|record| {
            let [x, y, id @ ..]: [i16; 6] =
                std::array::from_fn(|at| i16::from_le_bytes([record[2 * at], record[2 * at + 1]]));
            (Vector2i::new(x.into(), y.into()), id)
        });
        let mut old = std::mem::replace(&mut self.known, tiles.clone().collect());
        let mut edited =
            Vec::from_iter(tiles.filter(|(at, id)| old.remove(at) != Some(*id)).map(|tile| tile.0));
        edited.extend(old.into_keys());
        (self.bounds, self.seen, self.data) = (Some(layer.get_used_rect()), 0, Some(data));
        edited
    }

    fn read_some(&mut self, layer: &Gd<TileMapLayer>, bounds: Rect2i) -> Vec<Vector2i> {
        let [width, height] = bounds.size.to_array().map(i64::from);
        let (end, mut edited) = ((self.seen + CELLS_PER_FRAME).min(width * height), Vec::new());
        for index in self.seen..end {
            let at =
                bounds.position + Vector2i::new((index % width) as i32, (index / width) as i32);
            let id = tile_id(layer, at);
            if id != self.known.get(&at).copied() {
                self.known.remove(&at);
                self.known.extend(id.map(|id| (at, id)));
                self.data = None;
                edited.push(at);
            }
        }
        self.seen = end;
        if end == width * height {
            (self.bounds, self.seen) = (Some(bounds.merge(layer.get_used_rect())), 0);
        }
        edited
    }
}

fn tile_id(layer: &Gd<TileMapLayer>, at: Vector2i) -> Option<TileId> {
    let source = Some(layer.get_cell_source_id(at)).filter(|&source| source >= 0)?;
    let Vector2i { x, y } = layer.get_cell_atlas_coords(at);
    Some([source, x, y, layer.get_cell_alternative_tile(at)].map(|number| number as i16))
}
