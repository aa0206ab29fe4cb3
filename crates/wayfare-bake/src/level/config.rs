//! The settings of a bake, checked and with every default filled in.

use std::ops::RangeInclusive;

use wayfare::{Error, Up};

use super::Bake;
use super::geometry::Triangle;
use super::tile::face::{Point, normal};
use crate::require;

/// A tile's column and row.
pub type TileId = [i32; 2];

/// The default radius, height and climb, in metres.
const PERSON: [f64; 3] = [0.6, 2.0, 0.9];

/// A radius, a height and a climb that are evidently in centimetres.
const IN_CENTIMETRES: [RangeInclusive<f64>; 3] = [20.0..=500.0, 80.0..=1000.0, 10.0..=200.0];

const DEFAULT_TILE_CELLS: f64 = 128.0;
const TILE_CELLS: RangeInclusive<f64> = 8.0..=2048.0;

/// The most cells that a tile reads beyond each of its sides.
const MAX_PADDING: f64 = 512.0;

#[derive(Clone, Debug)]
pub struct Config {
    pub radius: f64,
    pub height: f64,
    pub climb: f64,
    pub slope: f64,
    pub cell_size: f64,
    pub cell_height: f64,
    pub jump_down: f64,
    pub jump_across: f64,
    pub up: Up,
    pub tile_cells: usize,
    /// How many cells a tile reads beyond each of its sides.
    pub padding: usize,
    /// Heights that differ by no more than this are equal. It allows for single-precision models.
    pub slack: f64,
    /// The tangent of the slope.
    steepest: f64,
}

impl Config {
    pub fn new(bake: &Bake) -> Result<Self, Error> {
        let sizes = [bake.radius, bake.height, bake.climb];
        let mut given = sizes
            .iter()
            .zip(&IN_CENTIMETRES)
            .filter_map(|(size, range)| Some(range.contains(&(*size)?)));
        let scale = if given.next() == Some(true) && given.all(|is_in_range| is_in_range) {
            100.0
        } else {
            1.0
        };
        let [radius, height, climb] =
            [0, 1, 2].map(|index| sizes[index].unwrap_or(scale * PERSON[index]));
        let Bake { slope, jump_down, jump_across, .. } = *bake;
        require("radius", radius, radius >= 0.0, "a length from 0")?;
        require("height", height, height > 0.0, "a length above 0")?;
        let below_height = format!("a length from 0 that is less than the height, {height}");
        require("climb", climb, (0.0..height).contains(&climb), &below_height)?;
        require("slope", slope, (0.0..90.0).contains(&slope), "degrees from 0 to below 90")?;
        require("jump_down", jump_down, jump_down >= 0.0, "a length from 0")?;
        require("jump_across", jump_across, jump_across >= 0.0, "a length from 0")?;
        let cell_size = bake.cell_size.unwrap_or((radius.min(climb) / 3.0).max(height / 40.0));
        require("cell_size", cell_size, cell_size > 0.0, "a length above 0")?;
        let cell_height =
            bake.cell_height.unwrap_or((cell_size / 2.0).min(climb / 4.0).max(height / 250.0));
        let range = format!("a length from 1/250 of the height up to the height, {height}");
        require(
            "cell_height",
            cell_height,
            (height / 250.0..=height).contains(&cell_height),
            &range,
        )?;
        let steepest = slope.to_radians().tan() * (1.0 + 1e-6);
        let (up, slack) = (bake.up.unwrap_or_default(), 1e-5 * height);
        Self {
            radius,
            height,
            climb,
            slope,
            cell_size,
            cell_height,
            jump_down,
            jump_across,
            up,
            tile_cells: 0,
            padding: 0,
            slack,
            steepest,
        }
        .with_tiles(bake.tile_size)
    }

    fn with_tiles(self, tile_size: Option<f64>) -> Result<Self, Error> {
        let jump = if self.has_jumps() { self.jump_reach() } else { 0.0 };
        // Erosion, ledges and the heights of corners each look a few cells around.
        let padding = (self.radius_in_cells() + jump).ceil() + 6.0;
        let least = self.cell_size * padding / MAX_PADDING;
        let fix =
            format!("{} or more, or a smaller radius and jump_across", three_digits(1.05 * least));
        require("cell_size", self.cell_size, padding <= MAX_PADDING, &fix)?;
        let default = DEFAULT_TILE_CELLS.max(2.0 * padding);
        let cells = tile_size.map_or(default, |size| (size / self.cell_size).round());
        let [least, most] = [TILE_CELLS.start(), TILE_CELLS.end()]
            .map(|cells| three_digits(cells * self.cell_size));
        let range = format!(
            "from {} to {} cells, which is {least} to {most}",
            TILE_CELLS.start(),
            TILE_CELLS.end()
        );
        require("tile_size", tile_size.unwrap_or(0.0), TILE_CELLS.contains(&cells), &range)?;
        Ok(Self { tile_cells: cells as usize, padding: padding as usize, ..self })
    }

    /// A radius that is a whole number of cells does not round to the next number.
    pub fn radius_in_cells(&self) -> f64 {
        (self.radius / self.cell_size - 1e-9).max(0.0)
    }

    pub fn tile_size(&self) -> f64 {
        self.tile_cells as f64 * self.cell_size
    }

    pub fn has_jumps(&self) -> bool {
        self.jump_down > 0.0 || self.jump_across > 0.0
    }

    /// The most cells from the edge of a floor to where a jump starts or ends.
    pub fn ledge_margin(&self) -> f64 {
        self.radius_in_cells() + 8.0
    }

    /// The most cells that a jump spans.
    pub fn jump_reach(&self) -> f64 {
        self.jump_across / self.cell_size + 2.0 * self.ledge_margin()
    }

    #[inline]
    pub fn can_climb(&self, rise: f64) -> bool {
        rise <= self.climb + self.slack
    }

    #[inline]
    pub fn has_headroom(&self, floor: f64, ceiling: f64) -> bool {
        ceiling - floor >= self.height - self.slack
    }

    /// A model's triangle with the height last, counter-clockwise if it faces up.
    pub fn upright(&self, &[a, b, c]: &Triangle) -> Triangle {
        match self.up {
            Up::Y => [a, c, b].map(|[x, y, z]| [x, z, y]),
            Up::Z => [a, b, c],
        }
    }

    /// Whether an [upright](Self::upright) triangle faces up, and is no steeper than the slope.
    pub fn is_floor(&self, upright: &Triangle, is_double_sided: bool) -> bool {
        let [x, z, up] = normal(upright);
        let up = if is_double_sided { up.abs() } else { up };
        up > 0.0 && (x * x + z * z).sqrt() <= up * self.steepest
    }

    /// From cells to the model's own axes and units.
    pub fn in_model(&self, [x, z, height]: Point) -> [f64; 3] {
        self.up.swap_with_y([x * self.cell_size, height, z * self.cell_size])
    }
}

/// Rounds a number to three digits, for a message.
pub fn three_digits(number: f64) -> String {
    let rounded: f64 = format!("{number:.2e}").parse().unwrap_or(number);
    if rounded == 0.0 || rounded >= 1e-6 { rounded.to_string() } else { format!("{rounded:e}") }
}
