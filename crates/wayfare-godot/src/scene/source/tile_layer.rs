//! Reading one `TileMapLayer`, and noticing its edits.

use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{TileData, TileMapLayer, TileSet};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use wayfare::{Cell, ErrorKind, HexLayout};
use wayfare_runtime::handles::Xyz;

use super::tile_edits::TileEdits;
use super::watched::Watched;
use super::{Effort, TileSettings};
use crate::error::Error;
use crate::map::coordinates::{Coordinates, read_vector, write_cells};
use crate::map::options::number;
use crate::scene::fixture::read_class;
use crate::scene::placement::{HEX_PITCH, Lattice, Placement};
use crate::scene::spatial::is_same_place;
use crate::scene::world::GlobalCoordinates;
use crate::vector::{Vector, transform_to_3d};

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Wall,
    /// No ground: its layer uses Godot's navigation, and it has no navigation polygon.
    Bare,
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
    /// Whether its collisions and its navigation are enabled.
    switches: [bool; 2],
    edits: TileEdits,
    pub tiles: FxHashMap<Cell, Tile>,
    /// By the id of each `TileData`.
    known_tiles: FxHashMap<InstanceId, Tile>,
}

impl Layer {
    pub fn new(node: Gd<TileMapLayer>, tile_set: Gd<TileSet>, transform: Transform3D) -> Self {
        let (edits, tiles, known_tiles) = Default::default();
        let (tile_set, switches) = (Watched::new(tile_set.upcast()), switches(&node));
        Self { node, tile_set, transform, switches, edits, tiles, known_tiles }
    }

    /// True if nothing but the cells of this layer can have changed. One that lies on the `grid` of another
    /// may move, as long as its tiles stay in their cells.
    pub fn is_still(
        &self,
        node: &Gd<TileMapLayer>,
        tile_set: &Gd<TileSet>,
        transform: Transform3D,
        grid: Option<&Self>,
    ) -> bool {
        let keeps_cells = |grid: &Self| {
            let cell = |transform| self.cell_of(Vector2i::ZERO, transform, grid.layout());
            is_same_place(
                self.transform,
                Transform3D { origin: self.transform.origin, ..transform },
            ) && cell(self.transform) == cell(transform)
        };
        self.node.instance_id_unchecked() == node.instance_id()
            && self.tile_set.resource.instance_id() == tile_set.instance_id()
            && self.tile_set.edits() == 0
            && self.switches == switches(node)
            && (is_same_place(self.transform, transform) || grid.is_some_and(keeps_cells))
    }

    /// The cell that a tile is in, when this layer has this transform.
    fn cell_of(
        &self,
        tile: Vector2i,
        transform: Transform3D,
        (lattice, placement): (Lattice, Placement),
    ) -> Cell {
        let [x, y, _] = placement.to_map(transform * self.node.map_to_local(tile).to_3d());
        // The nudge settles which cell gets a tile of a layer that is shifted by half a tile.
        lattice.cell_at([x + 0.02, y + 0.01, 0.0])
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

    /// Reads the tiles that have changed, and adds their cells to `edited`.
    pub fn read_edits(
        &mut self,
        settings: &TileSettings,
        effort: Effort,
        layout: (Lattice, Placement),
        edited: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        for coordinates in self.edits.find(&self.node, effort)? {
            let cell = self.cell_of(coordinates, self.transform, layout);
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
        let [has_collisions, has_navigation] = self.switches;
        let polygons = (0..tile_set.get_navigation_layers_count())
            .map(|layer| data.get_navigation_polygon(layer));
        let is_bare = has_navigation && polygons.len() > 0 && polygons.flatten().next().is_none();
        if solid.is_some()
            || has_collisions && (0..tile_set.get_physics_layers_count()).any(collides)
        {
            return Ok(Tile::Wall);
        }
        let class = class
            .map(|class| read_class(&class_name.to_string(), &class.to_string()))
            .transpose()?;
        let refuse = |message| Err(Error::new(ErrorKind::InvalidCost, message));
        match (class.flatten(), cost.as_ref().map(number)) {
            (None, None) => Ok(if is_bare { Tile::Bare } else { Tile::Plain }),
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

fn switches(layer: &Gd<TileMapLayer>) -> [bool; 2] {
    [layer.is_collision_enabled(), layer.is_navigation_enabled()]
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
        self.global.locate((self.to_global * centre).to_3d(), point)
    }

    fn write_all(&self, points: &[Xyz], _: bool) -> Variant {
        let to_layer = self.to_global.affine_inverse();
        let centres =
            points.iter().map(|&point| to_layer * Vector2::from_3d(self.global.to_global(point)));
        write_cells(centres.map(|centre| self.layer.local_to_map(centre)))
    }
}
