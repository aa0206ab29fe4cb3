//! The cell that each tile of a layer belongs to.

use std::collections::HashMap;

use wayfare::Cell;

use super::schema::{Definition, Layer, Rule, Tile};

/// The auto-layer rules, which offset the tiles that they place, by uid.
pub struct RuleOffsets(HashMap<i32, Rule>);

impl RuleOffsets {
    pub fn new(layers: &[Definition]) -> Self {
        let groups = layers.iter().flat_map(|layer| &layer.auto_rule_groups);
        let rules = groups.flat_map(|group| &group.rules);
        Self(rules.map(|rule| (rule.uid.0, rule.clone())).collect())
    }

    /// Every tile of a layer, with its cell.
    pub fn cells<'a>(&self, layer: &'a Layer) -> Vec<(Cell, &'a Tile)> {
        let side = i64::from(layer.grid_size.0.max(1));
        let placed = |tile: &'a Tile, pixel_offset: [i64; 2]| {
            let cell =
                [0, 1].map(|axis| nearest(i64::from(tile.px[axis].0) - pixel_offset[axis], side));
            (cell.map(|at| i32::try_from(at).unwrap_or(-1)), tile)
        };
        let mut cells: Vec<_> = layer.grid_tiles.iter().map(|tile| placed(tile, [0, 0])).collect();
        // One match of a rule places one tile, or a stamp of several tiles that have the same
        // offset.
        for stamp in
            layer.auto_layer_tiles.chunk_by(|a, b| a.origin == b.origin && a.flips == b.flips)
        {
            let pixel_offset =
                [0, 1].map(|axis| self.pixel_offset(stamp, axis, layer, side).unwrap_or(0));
            cells.extend(stamp.iter().map(|tile| placed(tile, pixel_offset)));
        }
        cells
    }

    /// The offset in pixels of a stamp's tiles from their cells, along one axis. `None` if the
    /// tiles do not record which cell the rule matched.
    fn pixel_offset(&self, stamp: &[Tile], axis: usize, layer: &Layer, side: i64) -> Option<i64> {
        let first = stamp.first()?;
        let (rule, matched, width) =
            (first.origin.first()?.0, first.origin.get(1)?.0, layer.width.0.max(1));
        let corner = i64::from([matched % width, matched / width][axis]) * side;
        let sign = if (first.flips.0 >> axis) & 1 == 1 { -1 } else { 1 };
        let rule = self.0.get(&rule);
        let fixed = rule.map_or(0, |rule| sign * i64::from(rule.fixed_offset(axis)));
        // A stamp may lack its tile on the matched cell, so its offset is not guessed without need.
        if rule.is_some_and(|rule| rule.tile_mode == "Stamp" && !rule.has_random_offset(axis)) {
            return Some(fixed);
        }
        let offsets = stamp.iter().map(|tile| i64::from(tile.px[axis].0) - corner - fixed);
        let (least, most) = (offsets.clone().min()?, offsets.max()?);
        // A stamp covers the matched cell, so the remaining offset is the random part.
        let random = if least > 0 {
            least
        } else if most < 0 {
            most
        } else {
            least - nearest(least, side) * side
        };
        // If the rule is unknown, a stamp that lies exactly on cells is taken to have no offset.
        let is_in_place = rule.is_none() && stamp.len() > 1 && random % side == 0;
        Some(if is_in_place { 0 } else { fixed + random })
    }
}

/// The whole number of cells that is nearest to a length in pixels.
fn nearest(pixels: i64, side: i64) -> i64 {
    (pixels + side / 2).div_euclid(side)
}
