//! Hierarchical A*: square clusters, in levels, that know the cost between the doors in their sides.
//! Botea, Müller and Schaeffer, "Near Optimal Hierarchical Path-Finding".
//!
//! Neighbours share the line of cells between them, so a door belongs to both, every move lies inside
//! some cluster, and no arcs are needed across borders.

mod cluster;
mod floor;
mod levels;
mod moves;
mod smooth;
mod upper;
mod walk;

use std::f64::consts::SQRT_2;
use std::ops::Range;
use std::sync::OnceLock;

use self::levels::Levels;
pub use self::walk::{Terms, Walk};
use super::indexes::Cover;
use super::layout::Layout;

/// The lengths of a diagonal that clusters are built for. A query takes the nearest.
const DIAGONALS: [f64; 3] = [1.0, SQRT_2, 2.0];

/// The hierarchies that queries have asked for, by rule and by diagonal.
#[derive(Clone, Default)]
pub struct Hierarchies([[OnceLock<Box<Levels>>; 3]; 4]);

impl Hierarchies {
    /// Repairs each after changes to the cells of these rectangles.
    #[inline]
    pub fn repair(layout: &mut Layout, changed: impl Iterator<Item = [Range<i32>; 2]> + Clone) {
        if layout.hierarchies.0.as_flattened().iter().any(|levels| levels.get().is_some()) {
            let mut all = std::mem::take(&mut layout.hierarchies);
            for levels in all.0.as_flattened_mut().iter_mut().filter_map(OnceLock::get_mut) {
                levels.repair(layout, changed.clone());
            }
            layout.hierarchies = all;
        }
    }

    fn of(layout: &Layout, Cover { rule, diagonal_cost }: Cover) -> &Levels {
        let nearest =
            DIAGONALS.windows(2).filter(|pair| diagonal_cost > pair[0].midpoint(pair[1])).count();
        let build = || {
            Levels::new(layout, Cover { rule, diagonal_cost: DIAGONALS[nearest] }, levels::MAX_TOP)
        };
        layout.hierarchies.0[rule as usize][nearest].get_or_init(|| Box::new(build()))
    }
}
