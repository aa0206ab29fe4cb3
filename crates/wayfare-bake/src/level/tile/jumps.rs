//! Jump links: off ledges and over gaps.
//!
//! From points along each wall of the mesh, the agent goes straight out at its own height. If it
//! passes an edge and meets nothing, it lands on the first floor that is in range.

use super::face::{Plan, Point, lerp};
use super::portals::Ground;
use super::raster::Raster;
use crate::level::config::Config;

/// The line of a jump is tested at this spacing, in cells.
const STRIDE: f64 = 0.5;

pub struct Jumps<'a> {
    pub config: &'a Config,
    pub raster: &'a Raster,
    pub ground: &'a Ground<'a>,
}

impl Jumps<'_> {
    /// The two ends of each jump from a wall that has the mesh on its left.
    pub fn over_wall(&self, [a, b]: [Point; 2]) -> impl Iterator<Item = [Point; 2]> {
        let (config, [dx, dz]) = (self.config, [b[0] - a[0], b[1] - a[1]]);
        let length = (dx * dx + dz * dz).sqrt();
        // The short walls around a corner get none.
        let is_long = length > config.radius_in_cells().max(2.0);
        let count = if is_long { (length * config.cell_size / config.height).ceil() } else { 0.0 };
        (0..count as u32).filter_map(move |index| {
            let (from, outward) =
                (lerp(a, b, (f64::from(index) + 0.5) / count), [dz / length, -dx / length]);
            Some([from, self.landing(from, outward)?])
        })
    }

    fn landing(&self, from: Point, outward: Plan) -> Option<Point> {
        let (config, field) = (self.config, self.ground.field);
        let ahead = |cells: f64| [from[0] + outward[0] * cells, from[1] + outward[1] * cells];
        let (margin, across) = (config.ledge_margin(), config.jump_across / config.cell_size);
        // `level` follows the floor up to the edge. The gap runs from there to the next floor.
        let (mut level, mut edge, mut gap_end) = (from[2], None, None);
        for distance in (1..)
            .map(|step| f64::from(step) * STRIDE)
            .take_while(|&cells| cells <= config.jump_reach())
        {
            let (at, column) = (ahead(distance), self.raster.column_at(ahead(distance))?);
            self.is_clear(at, outward, [level + config.climb, level + config.height])
                .then_some(())?;
            let below = field
                .in_column(column)
                .rfind(|&cell| config.can_climb(field.cells[cell as usize].low - level));
            let drop = below.map_or(f64::INFINITY, |cell| level - field.cells[cell as usize].high);
            if edge.is_none() && config.can_climb(drop) {
                level -= drop;
                continue;
            }
            let start = *edge.get_or_insert(distance);
            let is_in_range = config.can_climb(drop) || drop <= config.jump_down + config.slack;
            gap_end = if is_in_range { gap_end.or(Some(distance)) } else { None };
            let gap = gap_end.unwrap_or(distance) - start;
            if start > margin || gap > across + STRIDE || distance - start > gap + margin {
                return None;
            }
            // Two cells further in, the mesh is there even after its walls were simplified.
            let is_on_mesh = |cell: u32| {
                let inner = self
                    .raster
                    .column_at(ahead(distance - 2.0))
                    .map(|column| field.in_column(column));
                let is_near = |other: u32| {
                    config.can_climb(
                        (field.cells[other as usize].high - field.cells[cell as usize].high).abs(),
                    )
                };
                self.ground.is_kept[cell as usize]
                    && inner.is_some_and(|mut cells| {
                        cells.any(|other| self.ground.is_kept[other as usize] && is_near(other))
                    })
            };
            let is_jump = across > 0.0 || !config.can_climb(drop);
            if let Some(cell) = below.filter(|&cell| {
                is_in_range && is_jump && distance > start + 2.0 && is_on_mesh(cell)
            }) {
                let floor = field.cells[cell as usize];
                let is_clear =
                    self.is_clear(at, outward, [floor.top + config.climb, level + config.height]);
                return is_clear.then_some([at[0], at[1], floor.low.midpoint(floor.high)]);
            }
        }
        None
    }

    /// True if nothing is between two heights, across the width of the agent.
    fn is_clear(&self, at: Plan, outward: Plan, [low, high]: [f64; 2]) -> bool {
        let (radius, slack) = (self.config.radius_in_cells() as i32, self.config.slack);
        (-radius..=radius).map(f64::from).all(|aside| {
            let column =
                self.raster.column_at([at[0] - outward[1] * aside, at[1] + outward[0] * aside]);
            column.is_some_and(|column| {
                self.raster
                    .column(column)
                    .iter()
                    .all(|part| part.high <= low + slack || part.low >= high - slack)
            })
        })
    }
}
