//! An object of a level, with its triangles sorted into the tiles that need them.

use std::borrow::Borrow;
use std::ops::RangeInclusive;

use wayfare::{Error, ErrorKind};

use super::config::{Config, TileId, three_digits};
use super::geometry::{Geometry, PLAIN, Triangle};
use super::shells::Shells;
use super::tile::TileInput;
use super::tile::face::{Face, Volume, bounds};

/// The most cells in the tiles of one object.
const MAX_CELLS: f64 = (1_u64 << 32) as f64;

/// The most tiles of one object, counting a tile once for each triangle that reaches it.
const MAX_PLACEMENTS: f64 = (1 << 28) as f64;

/// A tile, a volume counted from 1 or else 0, and the index of a triangle.
type Placement = (TileId, u32, u32);

/// `G` owns or borrows its geometry.
pub struct Object<G = Geometry> {
    pub geometry: G,
    shells: Shells,
    /// Sorted.
    placements: Vec<Placement>,
}

impl<G: Borrow<Geometry>> Object<G> {
    pub fn new(config: &Config, owner: G) -> Result<Self, Error> {
        let geometry = owner.borrow();
        geometry.check()?;
        check_size(config, geometry)?;
        let lists = [&geometry.triangles]
            .into_iter()
            .chain(geometry.volumes.iter().map(|volume| &volume.0));
        let mut placements = Vec::new();
        for (list, triangles) in (0..).zip(lists) {
            for (index, triangle) in (0..).zip(triangles) {
                let [columns, rows] = tiles_near(config, triangle)
                    .map(|tiles| *tiles.start() as i32..=*tiles.end() as i32);
                placements
                    .extend(columns.flat_map(|x| rows.clone().map(move |z| ([x, z], list, index))));
            }
        }
        placements.sort_by_key(|&(tile, ..)| tile);
        let shells = Shells::new(&geometry.triangles, config.up.axis());
        Ok(Self { geometry: owner, shells, placements })
    }

    /// The tiles whose mesh may depend on it, in order.
    pub fn tiles(&self) -> impl Iterator<Item = TileId> {
        self.placements.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0)
    }

    fn placed_in(&self, tile: TileId) -> &[Placement] {
        let rest = &self.placements[self.placements.partition_point(|at| at.0 < tile)..];
        &rest[..rest.partition_point(|at| at.0 == tile)]
    }

    /// The number of its triangles that a tile needs.
    pub fn count_in(&self, tile: TileId) -> usize {
        self.placed_in(tile).len()
    }

    /// False if it certainly has no floor in a tile.
    pub fn has_floor_in(&self, config: &Config, tile: TileId) -> bool {
        let geometry = self.geometry.borrow();
        let solid = self.placed_in(tile).iter().take_while(|&&(_, volume, _)| volume == 0);
        solid.map(|&(.., index)| index as usize).any(|index| {
            let upright = config.upright(&geometry.triangles[index]);
            let [low, high] =
                bounds(&upright).map(|corner| corner.map(|at| at / config.tile_size()));
            (0..2).all(|axis| {
                high[axis] > f64::from(tile[axis]) && low[axis] < f64::from(tile[axis]) + 1.0
            }) && config.is_floor(&upright, geometry.surfaces[index].is_double_sided)
        })
    }

    /// Adds the triangles that a tile needs. `number` differs for each object of the tile.
    pub fn add_to(&self, config: &Config, tile: TileId, number: u32, input: &mut TileInput) {
        let geometry = self.geometry.borrow();
        for same in self.placed_in(tile).chunk_by(|a, b| a.1 == b.1) {
            let indexes = same.iter().map(|&(.., index)| index as usize);
            if let Some(volume) = same[0].1.checked_sub(1) {
                let (triangles, area) = &geometry.volumes[volume as usize];
                let faces = indexes
                    .map(|index| Face::new(config, &triangles[index], false, PLAIN))
                    .collect();
                input.volumes.push(Volume { area: *area as u8, faces });
                continue;
            }
            input.faces.extend(indexes.map(|index| {
                let surface = geometry.surfaces[index];
                let face = Face::new(
                    config,
                    &geometry.triangles[index],
                    surface.is_double_sided,
                    surface.area as u8,
                );
                Face { shell: self.shells.of(index, number), ..face }
            }));
        }
    }
}

/// The columns and the rows of the tiles that read the cells under a triangle's box.
fn tiles_near(config: &Config, triangle: &Triangle) -> [RangeInclusive<f64>; 2] {
    let ([low, high], padding) = (bounds(&config.upright(triangle)), config.padding as f64 + 1.0);
    let tile =
        |at: f64, aside: f64| ((at / config.cell_size + aside) / config.tile_cells as f64).floor();
    [0, 1].map(|axis| tile(low[axis], -padding)..=tile(high[axis], padding))
}

/// Refuses at once what would take hours, or more tiles than can be numbered.
fn check_size(config: &Config, geometry: &Geometry) -> Result<(), Error> {
    let (mut placements, mut low, mut high) = (0.0, [f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for tiles in geometry.all_triangles().map(|triangle| tiles_near(config, triangle)) {
        placements += tiles.iter().map(|range| range.end() - range.start() + 1.0).product::<f64>();
        low = [0, 1].map(|axis| low[axis].min(*tiles[axis].start()));
        high = [0, 1].map(|axis| high[axis].max(*tiles[axis].end()));
    }
    let tiles = placements.min((high[0] - low[0] + 1.0) * (high[1] - low[1] + 1.0));
    let farthest = high.into_iter().chain(low.map(|at| -at)).fold(0.0, f64::max);
    let cells = tiles * (config.tile_cells * config.tile_cells) as f64;
    let excess = (cells / MAX_CELLS)
        .max(placements / MAX_PLACEMENTS)
        .sqrt()
        .max(farthest / f64::from(i32::MAX - 1));
    if excess <= 1.0 {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::InvalidOption,
        format!(
            "a cell_size of {} is past the limit of 2^32 cells for this level; use {} or more, and give the \
             agent's size in the level's units",
            three_digits(config.cell_size),
            three_digits(1.05 * excess * config.cell_size)
        ),
    ))
}
