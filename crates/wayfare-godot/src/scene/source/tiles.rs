//! A grid from the layers of a tile map.

use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use wayfare::{Cell, Grid, Moves};
use wayfare_formats::GridMap;
use wayfare_runtime::Map;
use wayfare_runtime::handles::{Ground, MapHandle};

use super::tile_layer::{Layer, Tile};
use super::{Effort, Source};
use crate::error::Error;
use crate::scene::cover::WALL;
use crate::scene::placement::{HEX_PITCH, Lattice};
use crate::scene::spatial::Spatial;
use crate::scene::world::Surface;
use crate::vector::{from_xyz, transform_to_3d};

/// The children of the region that an average frame looks at, to find its layers.
const CHILDREN_PER_FRAME: i32 = 128;
/// The frames before layers that were refused are read again.
const FRAMES_AFTER_ERROR: i32 = 30;
/// The solid cells around the tiles, into which they can grow without a new grid.
const ROOM_TO_GROW: i32 = 16;
/// Tiles that span 4096 by 4096 cells, with that room.
const MAX_CELLS: usize = (4096 + 2 * ROOM_TO_GROW as usize + 1).pow(2);

#[derive(Clone, PartialEq)]
pub struct TileSettings {
    /// If there are none, the layers are the region's children.
    pub layers: Vec<NodePath>,
    pub collision_mask: u32,
    pub is_empty_solid: bool,
    /// The names of the custom data that makes a tile solid, gives its cost, and gives its class.
    pub data_names: [GString; 3],
}

/// A layer, its tile set, and its transform to the region.
type FoundLayer = (Gd<TileMapLayer>, Gd<TileSet>, Transform3D);

pub struct Tiles {
    settings: TileSettings,
    /// `None` before the first poll.
    layers: Option<Vec<Layer>>,
    /// The first and the last cell of the grid.
    bounds: [Cell; 2],
    frames_to_wait: i32,
    last_error: Option<Error>,
}

impl Source for Tiles {
    fn poll(
        &mut self,
        region: &Spatial,
        surfaces: Option<&mut [Surface]>,
        effort: Effort,
    ) -> Result<Option<Vec<Surface>>, Error> {
        if effort == Effort::Slice && self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
            return Ok(None);
        }
        let result = self.update(region, surfaces, effort);
        self.frames_to_wait = region.node().get_child_count() / CHILDREN_PER_FRAME;
        let error = result.as_ref().err().cloned();
        if error.is_some() {
            (self.layers, self.frames_to_wait) = (None, FRAMES_AFTER_ERROR);
        }
        let is_old_news = error.is_some() && error == self.last_error;
        self.last_error = error;
        if is_old_news { Ok(None) } else { result }
    }

    fn tile_layer(&self) -> Option<Gd<TileMapLayer>> {
        let node = &self.layers.as_ref()?.first()?.node;
        node.is_instance_valid().then(|| node.clone())
    }
}

impl Tiles {
    pub fn new(settings: TileSettings) -> Self {
        Self { settings, layers: None, bounds: [[0; 2]; 2], frames_to_wait: 0, last_error: None }
    }

    fn update(
        &mut self,
        region: &Spatial,
        surfaces: Option<&mut [Surface]>,
        effort: Effort,
    ) -> Result<Option<Vec<Surface>>, Error> {
        let found = self.find_layers(region)?;
        let kept = self.layers.take().filter(|layers| {
            let is_still = |(index, (node, tile_set, transform)): (usize, &(_, _, _))| {
                layers[index].is_still(node, tile_set, *transform, layers[..index].first())
            };
            layers.len() == found.len() && found.iter().enumerate().all(is_still)
        });
        let surfaces = surfaces.filter(|_| kept.is_some());
        let effort = if kept.is_some() { effort } else { Effort::All };
        let mut layers = kept.map_or_else(|| new_layers(found), Ok)?;
        let (layout, mut edited) = (layers[0].layout(), Vec::new());
        layers
            .iter_mut()
            .try_for_each(|layer| layer.read_edits(&self.settings, effort, layout, &mut edited))?;

        let [first, last] = self.bounds;
        let is_inside =
            |cell: &Cell| (0..2).all(|axis| (first[axis]..=last[axis]).contains(&cell[axis]));
        let is_few =
            edited.len() <= 64 + layers.iter().map(|layer| layer.tiles.len()).sum::<usize>() / 16;
        let replaced = match surfaces.filter(|_| is_few && edited.iter().all(is_inside)) {
            Some(surfaces) => edited
                .into_iter()
                .try_for_each(|cell| self.write(&layers, surfaces, cell))
                .map(|()| None),
            None => self.build(&layers).map(Some),
        };
        self.layers = Some(layers);
        replaced
    }

    /// The layers that are in use.
    fn find_layers(&self, region: &Spatial) -> Result<Vec<FoundLayer>, Error> {
        let (node, to_region) = (region.node(), region.global_transform().affine_inverse());
        let listed = self.settings.layers.iter().filter(|path| !path.is_empty()).map(|path| {
            node.try_get_node_as::<TileMapLayer>(path).ok_or_else(|| {
                Error::bad_input(format!(
                    "tile_layers has {path}, which is no TileMapLayer; remove it"
                ))
            })
        });
        let mut layers = listed.collect::<Result<Vec<_>, _>>()?;
        if layers.is_empty() {
            layers.extend(
                node.get_children().iter_shared().filter_map(|child| child.try_cast().ok()),
            );
        }
        let layers = layers.into_iter().filter(|layer| layer.is_enabled()).filter_map(|layer| {
            let transform = to_region * transform_to_3d(layer.get_global_transform());
            layer.get_tile_set().map(|tile_set| (layer, tile_set, transform))
        });
        Ok(layers.collect())
    }

    /// A wall in any layer wins, and then the top layer that gives a cost or a class.
    fn ground(&self, layers: &[Layer], cell: Cell) -> Ground {
        let tiles = layers.iter().filter_map(|layer| layer.tiles.get(&cell).copied());
        match tiles.filter(|&tile| tile != Tile::Bare).reduce(|below, above| {
            if below == Tile::Wall || above == Tile::Plain { below } else { above }
        }) {
            Some(Tile::Wall) => Ground::Character(WALL),
            None if self.settings.is_empty_solid => Ground::Character(WALL),
            None | Some(Tile::Plain | Tile::Bare) => Ground::Character('.'),
            Some(Tile::Cost(cost)) => Ground::Cost(cost),
            Some(Tile::Class(class)) => Ground::Character(class),
        }
    }

    fn write(&self, layers: &[Layer], surfaces: &mut [Surface], cell: Cell) -> Result<(), Error> {
        let (ground, [first, _]) = (self.ground(layers, cell), self.bounds);
        let cell = [cell[0] - first[0], cell[1] - first[1]];
        let [queries, others @ ..] = surfaces else { return Ok(()) };
        queries.covers.set_ground(&queries.map, cell, ground)?;
        for (axis, Surface { map, covers, .. }) in
            queries.lattice.and_then(Lattice::shifted_axis).into_iter().zip(others)
        {
            squares_of(cell, axis).try_for_each(|square| covers.set_ground(map, square, ground))?;
        }
        Ok(())
    }

    fn build(&mut self, layers: &[Layer]) -> Result<Vec<Surface>, Error> {
        let tiles = || layers.iter().flat_map(|layer| &layer.tiles);
        if tiles().next().is_none() {
            return Err(Error::bad_input("the layers have no tiles; draw some"));
        } else if self.settings.is_empty_solid
            && tiles().all(|tile| matches!(tile.1, Tile::Wall | Tile::Bare))
        {
            return Err(Error::bad_input(
                "every tile is a wall or lacks its navigation polygon; draw a floor, or turn off empty_is_solid",
            ));
        }
        let room = if self.settings.is_empty_solid { ROOM_TO_GROW } else { 0 };
        let along = |axis: usize| tiles().map(move |tile| tile.0[axis]);
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0) - room);
        let last = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + room);
        // The first cell is even, so that the same rows or columns of hexes are shifted.
        let first = least.map(|at| at & !1);
        self.bounds = [first, last];
        let size = [0, 1].map(|axis| (last[axis] - first[axis]) as usize + 1);
        if size[0] * size[1] > MAX_CELLS {
            let [width, height] = size.map(|side| side - 2 * room as usize);
            return Err(Error::bad_input(format!(
                "the tiles span about {width} by {height} cells, and the limit is 4096 by 4096; erase any stray tile, or use several regions"
            )));
        }
        let ground = |[x, y]: Cell| match [x + first[0], y + first[1]] {
            [x, y] if x < least[0] || y < least[1] => Ground::Character(WALL),
            cell => self.ground(layers, cell),
        };

        let (lattice, placement) = layers[0].layout();
        let shift = from_xyz(lattice.centre(first)) - from_xyz(lattice.centre([0, 0]));
        let placement = placement.of_inner(Transform3D::IDENTITY.translated(shift));
        let map = grid(size, lattice.hex_layout().map(Moves::from), ground)?;
        let mut surfaces = vec![Surface::new(map, placement, Some(lattice))];
        if let Some(axis) = lattice.shifted_axis() {
            let (mut squares, mut side) =
                (size.map(|side| 2 * side), [HEX_PITCH / 2.0, HEX_PITCH / 2.0, 1.0]);
            (squares[axis], side[axis]) = (squares[axis] + 1, 0.5);
            let is_on_map = |hex: &Cell| (0..size[axis] as i32).contains(&hex[axis]);
            let ground = |square| {
                Some(hex_of(square, axis)).filter(is_on_map).map_or(Ground::Character(WALL), ground)
            };
            let inner = Transform3D::new(
                Basis::from_scale(from_xyz(side)),
                -from_xyz([side[0], side[1], 0.0]),
            );
            surfaces.push(Surface::new(
                grid(squares, None, ground)?,
                placement.of_inner(inner),
                Some(Lattice::Squares),
            ));
        }
        Ok(surfaces)
    }
}

fn new_layers(found: Vec<FoundLayer>) -> Result<Vec<Layer>, Error> {
    let layers = Vec::from_iter(
        found.into_iter().map(|(node, tile_set, transform)| Layer::new(node, tile_set, transform)),
    );
    let first = layers.first().ok_or_else(|| {
        Error::bad_input(
            "the region has no map; make a TileMapLayer with a tile set its child, or set tile_layers, navigation_polygon or map",
        )
    })?;
    if let Some(odd) = layers.iter().find(|layer| !layer.has_tiles_like(first)) {
        let [odd, first] = [odd, first].map(|layer| layer.node.get_name());
        return Err(Error::bad_input(format!(
            "the tiles of {odd} differ in shape or size from those of {first}; list the layers to use in tile_layers"
        )));
    }
    Ok(layers)
}

/// Crowds walk on squares, so for them each hex is a brick of 2 by 2 squares. Every other row or column is
/// shifted by one square along `axis`, which gives a brick the same six neighbours as its hex.
///
/// ```text
/// a a b b
///   c c d d
/// ```
fn squares_of(hex: Cell, axis: usize) -> impl Iterator<Item = Cell> {
    let mut first = hex.map(|at| 2 * at);
    first[axis] += hex[1 - axis] & 1;
    [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().map(move |[x, y]| [first[0] + x, first[1] + y])
}

/// The inverse of [`squares_of`].
fn hex_of(mut square: Cell, axis: usize) -> Cell {
    square[axis] -= (square[1 - axis] >> 1) & 1;
    square.map(|at| at >> 1)
}

fn grid(
    [width, height]: [usize; 2],
    moves: Option<Moves>,
    ground: impl Fn(Cell) -> Ground,
) -> Result<MapHandle, Error> {
    let classes = std::cell::RefCell::new(std::collections::BTreeMap::<char, Vec<Cell>>::new());
    let mut grid = Grid::from_costs(width, height, |cell| match ground(cell) {
        Ground::Cost(cost) => cost,
        Ground::Character(WALL) => 0.0,
        Ground::Character('.') => 1.0,
        Ground::Character(class) => {
            classes.borrow_mut().entry(class).or_default().push(cell);
            1.0
        }
    })?;
    classes.into_inner().into_iter().try_for_each(|(class, cells)| grid.set_all(&cells, class))?;
    let mut map = GridMap::from(grid);
    map.moves = moves;
    MapHandle::new(Map::Grid(map))
}
