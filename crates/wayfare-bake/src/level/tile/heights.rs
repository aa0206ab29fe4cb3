//! The height of the ground at the corners of the cells, and how far the mesh may stray from it.

use super::face::{greater, lesser};
use super::field::{EAST, Field, NONE, NORTH, SOUTH, WEST};
use crate::level::config::Config;

#[derive(Clone, Copy, Default)]
pub struct Corner {
    /// The height that a vertex here gets.
    pub height: f64,
    /// The lowest and the highest that the mesh may be here.
    pub allowed: [f64; 2],
}

impl Corner {
    /// How far a height is outside what is allowed. It is 0 or less inside.
    #[inline]
    pub fn excess(&self, height: f64) -> f64 {
        greater(self.allowed[0] - height, height - self.allowed[1])
    }

    /// Moves it to a height, which becomes allowed.
    pub fn set(&mut self, height: f64) {
        *self =
            Self { height, allowed: [self.allowed[0].min(height), self.allowed[1].max(height)] };
    }
}

/// By cell, its south-west corner. The mesh must lie exactly on a level floor, and within the cell
/// height of other ground. Beside a step it may be anywhere between the two floors.
pub fn corners(config: &Config, field: &Field) -> Vec<Corner> {
    let (cells, mut steps) = (&field.cells, Vec::new());
    let mut corners = Vec::with_capacity(cells.len());
    for (index, (cell, links)) in cells.iter().zip(&field.links).enumerate() {
        let diagonal = field.links.get(links[WEST] as usize).map_or(NONE, |west| west[SOUTH]);
        let (mut lower, mut upper) = (cell.high, cell.low);
        for other in [links[WEST], links[SOUTH], diagonal]
            .into_iter()
            .filter_map(|at| cells.get(at as usize))
        {
            lower = lesser(other.high, lower);
            upper = greater(other.low, upper);
        }
        let is_step = upper > lower + config.slack;
        steps.extend(is_step.then_some((index as u32, [lower, upper])));
        let height = if is_step { cell.corner.max(upper) } else { cell.corner };
        corners.push(Corner { height, allowed: [height; 2] });
    }
    let is_level = level_corners(config, field, &corners);
    for (corner, is_level) in corners.iter_mut().zip(is_level) {
        let tolerance = if is_level { 4.0 * config.slack } else { config.cell_height };
        corner.allowed = [corner.height - tolerance, corner.height + tolerance];
    }
    for (cell, [lower, upper]) in steps {
        for near in line(field, cell, [WEST, EAST]).flat_map(|at| line(field, at, [SOUTH, NORTH])) {
            let [low, high] = &mut corners[near as usize].allowed;
            (*low, *high) =
                (low.min(lower - config.cell_height), high.max(upper + config.cell_height));
        }
    }
    corners
}

/// By corner, whether all corners within about two cells have its height.
fn level_corners(config: &Config, field: &Field, corners: &[Corner]) -> Vec<bool> {
    let is_like = |own: &Corner, other: u32| {
        corners
            .get(other as usize)
            .is_none_or(|other| (other.height - own.height).abs() <= config.slack)
    };
    let mut is_level: Vec<_> = corners
        .iter()
        .zip(&field.links)
        .map(|(own, links)| links.iter().all(|&at| is_like(own, at)))
        .collect();
    for directions in [[WEST, EAST], [SOUTH, NORTH]] {
        let all_level = |cell: u32| line(field, cell, directions).all(|at| is_level[at as usize]);
        is_level = (0..corners.len() as u32).map(all_level).collect();
    }
    is_level
}

/// A cell, and those of its two neighbours that it has.
#[inline]
fn line(field: &Field, cell: u32, [back, ahead]: [usize; 2]) -> impl Iterator<Item = u32> {
    [cell, field.step(cell, back), field.step(cell, ahead)].into_iter().filter(|&at| at != NONE)
}
