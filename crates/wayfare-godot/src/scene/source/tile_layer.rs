//! Reading one `TileMapLayer`, and noticing its edits.

use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{TileData, TileMapLayer, TileSet};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use wayfare::{Cell, ErrorKind, HexLayout};
use wayfare_runtime::handles::Xyz;

use super::TileSettings;
use super::watched::Watched;
use crate::error::Error;
use crate::map::coordinates::{Coordinates, read_vector, write_cells};
use crate::map::options::number;
use crate::scene::fixture::read_class;
use crate::scene::placement::{HEX_PITCH, Lattice, Placement};
use crate::scene::spatial::is_same_place;
use crate::scene::world::GlobalCoordinates;
use crate::vector::{Vector, transform_to_3d};

/// In a layer's `tile_map_data`, a header is followed by one record for each tile. That begins with its two
/// coordinates, of 16 bits each.
const HEADER_BYTES: usize = 2;
const RECORD_BYTES: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Wall,
    /// Ground that says nothing of its cost.
    Plain,
    Cost(f64),
    Class(char),
}

pub struct Layer {
    pub node: Gd<TileMapLayer>,
    tile_set: Watched,
    /// From the layer's coordinates to the region's.
    transform: Transform3D,
    has_collisions: bool,
    /// Its `tile_map_data` when it was last read.
    data: PackedByteArray,
    pub tiles: FxHashMap<Cell, Tile>,
    /// By the id of each `TileData`.
    known_tiles: FxHashMap<InstanceId, Tile>,
}

impl Layer {
    pub fn new(node: Gd<TileMapLayer>, tile_set: Gd<TileSet>, transform: Transform3D) -> Self {
        let (data, tiles, known_tiles) = Default::default();
        let (tile_set, has_collisions) =
            (Watched::new(tile_set.upcast()), node.is_collision_enabled());
        Self { node, tile_set, transform, has_collisions, data, tiles, known_tiles }
    }

    /// True if nothing but the cells of this layer can have changed.
    pub fn is_still(
        &self,
        node: &Gd<TileMapLayer>,
        tile_set: &Gd<TileSet>,
        transform: Transform3D,
    ) -> bool {
        self.node.instance_id_unchecked() == node.instance_id()
            && self.tile_set.resource.instance_id() == tile_set.instance_id()
            && self.tile_set.edits() == 0
            && self.has_collisions == node.is_collision_enabled()
            && is_same_place(self.transform, transform)
    }

    fn tile_set(&self) -> Gd<TileSet> {
        self.tile_set.resource.clone().cast()
    }

    /// True if the tiles of two layers have the same shape and size.
    pub fn has_tiles_like(&self, other: &Self) -> bool {
        let [(lattice, ours), (other_lattice, theirs)] = [self, other].map(Self::layout);
        let axes = |placement: Placement| {
            [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|axis| placement.velocity_to_scene(axis))
        };
        let is_same = |(a, b): (Vector3, Vector3)| a.distance_to(b) <= 1e-3 * a.length();
        lattice == other_lattice && axes(ours).into_iter().zip(axes(theirs)).all(is_same)
    }

    /// The shape of its tiles, and where they lie in the region. Its tile 0,0 is cell 0,0. Isometric tiles
    /// are squares that are turned and flattened, whatever their layout.
    pub fn layout(&self) -> (Lattice, Placement) {
        let tile_set = self.tile_set();
        let (Vector2 { x: width, y: height }, shape) =
            (tile_set.get_tile_size().to_vector2(), tile_set.get_tile_shape());
        let has_rows = tile_set.get_tile_offset_axis() == TileOffsetAxis::HORIZONTAL;
        let layout = if has_rows { HexLayout::OddR } else { HexLayout::OddQ };
        // Hexes fit into each other, so their rows are closer than their height.
        let stretched = |overlap: real| {
            let across = overlap / HEX_PITCH as real;
            if has_rows {
                [[width, 0.0], [0.0, height * across]]
            } else {
                [[width * across, 0.0], [0.0, height]]
            }
        };
        let (lattice, axes) = match shape {
            TileShape::ISOMETRIC => {
                (Lattice::Squares, [[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]])
            }
            TileShape::HEXAGON => (Lattice::Hexes(layout), stretched(0.75)),
            TileShape::HALF_OFFSET_SQUARE => (Lattice::Bricks(layout), stretched(1.0)),
            _ => (Lattice::Squares, [[width, 0.0], [0.0, height]]),
        };
        let ([a, b], [x, y, _]) = (axes.map(Vector2::from_array), lattice.centre([0, 0]));
        let origin = self.node.map_to_local(Vector2i::ZERO) - a * x as real - b * y as real;
        (
            lattice,
            Placement::new(
                self.transform * transform_to_3d(Transform2D::from_cols(a, b, origin)),
                true,
            ),
        )
    }

    /// The number of tiles that it had when it was last read.
    pub fn len(&self) -> usize {
        self.data.len() / RECORD_BYTES
    }

    /// Reads the tiles that have changed, and adds their cells to `edited`.
    pub fn read_edits(
        &mut self,
        settings: &TileSettings,
        (lattice, placement): (Lattice, Placement),
        edited: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        let data = self.node.get_tile_map_data_as_array();
        let old = std::mem::replace(&mut self.data, data);
        for coordinates in changed_tiles(old.as_slice(), self.data.as_slice()) {
            let [x, y, _] =
                placement.to_map(self.transform * self.node.map_to_local(coordinates).to_3d());
            // The nudge settles which cell gets a tile of a layer that is shifted by half a tile.
            let cell = lattice.cell_at([x + 0.02, y + 0.01, 0.0]);
            let Some(data) = self.node.get_cell_tile_data(coordinates) else {
                // A tile that is a scene has no data, and counts as plain ground.
                match self.node.get_cell_source_id(coordinates) {
                    -1 => self.tiles.remove(&cell),
                    _ => self.tiles.insert(cell, Tile::Plain),
                };
                edited.push(cell);
                continue;
            };
            let known = self.known_tiles.get(&data.instance_id()).copied();
            let tile =
                known.map_or_else(|| self.read_tile(&data, settings), Ok).map_err(|error| {
                    error.reworded(|message| {
                        format!("tile {coordinates} of {}: {message}", self.node.get_name())
                    })
                })?;
            self.known_tiles.insert(data.instance_id(), tile);
            self.tiles.insert(cell, tile);
            edited.push(cell);
        }
        Ok(())
    }

    fn read_tile(&self, data: &Gd<TileData>, settings: &TileSettings) -> Result<Tile, Error> {
        let (tile_set, [_, cost_name, class_name]) = (self.tile_set(), &settings.data_names);
        let [solid, cost, class] = settings.data_names.each_ref().map(|name| {
            let layer = tile_set.get_custom_data_layer_by_name(name);
            (layer >= 0)
                .then(|| data.get_custom_data_by_layer_id(layer))
                .filter(Variant::booleanize)
        });
        let collides = |layer| {
            tile_set.get_physics_layer_collision_layer(layer) & settings.collision_mask != 0
                && data.get_collision_polygons_count(layer) > 0
        };
        if solid.is_some()
            || self.has_collisions && (0..tile_set.get_physics_layers_count()).any(collides)
        {
            return Ok(Tile::Wall);
        }
        let class = class
            .map(|class| read_class(&class_name.to_string(), &class.to_string()))
            .transpose()?;
        let refuse = |message| Err(Error::new(ErrorKind::InvalidCost, message));
        match (class.flatten(), cost.as_ref().map(number)) {
            (None, None) => Ok(Tile::Plain),
            (None, Some(Some(f64::INFINITY))) => Ok(Tile::Wall),
            (None, Some(Some(cost))) if cost > 0.0 => Ok(Tile::Cost(cost)),
            (Some(class), None | Some(Some(1.0))) => Ok(Tile::Class(class)),
            (Some(_), Some(_)) => refuse(format!(
                "it has both {cost_name} and {class_name}; keep one, and give a class its cost in each agent"
            )),
            (None, Some(_)) => refuse(format!(
                "{cost_name} cannot be {}; use a number above 0",
                cost.unwrap_or_default()
            )),
        }
    }
}

/// The tiles that differ between two versions of `tile_map_data`, and maybe a few more. Godot lists tiles in
/// the order in which they were added, so one pass over both finds them.
fn changed_tiles(old: &[u8], new: &[u8]) -> Vec<Vector2i> {
    if old == new {
        return Vec::new();
    }
    let [old, new] = [old, new]
        .map(|data| data.get(HEADER_BYTES..).unwrap_or_default().as_chunks::<RECORD_BYTES>().0);
    let mut new = new.iter().peekable();
    let is_changed =
        |old: &&[u8; RECORD_BYTES]| new.next_if(|new| new[..4] == old[..4]) != Some(old);
    let changed = Vec::from_iter(old.iter().filter(is_changed));
    let coordinate =
        |record: &[u8], at: usize| i16::from_le_bytes([record[at], record[at + 1]]).into();
    changed
        .into_iter()
        .chain(new)
        .map(|record| Vector2i::new(coordinate(record, 0), coordinate(record, 2)))
        .collect()
}

/// Points as the coordinates of a layer's tiles.
pub struct TileCoordinates<'a> {
    pub global: GlobalCoordinates<'a>,
    layer: Gd<TileMapLayer>,
    to_global: Transform2D,
}

impl<'a> TileCoordinates<'a> {
    pub fn new(global: GlobalCoordinates<'a>, layer: Gd<TileMapLayer>) -> Self {
        Self { global, to_global: layer.get_global_transform(), layer }
    }
}

impl Coordinates for TileCoordinates<'_> {
    fn read(&self, point: &Variant) -> Result<Xyz, Error> {
        let [x, y, _] = read_vector(point, 2)?;
        let centre = self.layer.map_to_local(Vector2i::new(x as i32, y as i32));
        Ok(self.global.to_map((self.to_global * centre).to_3d()))
    }

    fn write_all(&self, points: &[Xyz], _: bool) -> Variant {
        let to_layer = self.to_global.affine_inverse();
        let centres =
            points.iter().map(|&point| to_layer * Vector2::from_3d(self.global.to_global(point)));
        write_cells(centres.map(|centre| self.layer.local_to_map(centre)))
    }
}
