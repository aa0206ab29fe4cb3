//! Moves between neighbouring cells: their legality, cost and heuristics.

mod corner_rule;
mod hexes;
mod move_set;
mod overlay;
mod path_builder;
mod squares;
mod steps;
mod sweep;
mod target;

pub use self::corner_rule::{CornerRule, MoveTable};
pub use self::hexes::{HexExpander, HexMoves};
pub use self::move_set::MoveSet;
pub use self::overlay::WithOverlay;
pub use self::path_builder::{PathBuilder, bend};
pub use self::squares::SquareExpander;
pub use self::steps::Steps;
pub use self::sweep::costs_from;
pub use self::target::{CombinedTarget, Octile, OctileTarget};
use crate::grid::Cell;
use crate::search::{Arena, CachedHeap, Kernel, PairIndex, Visit};

/// A cell that a search has reached, with its cost in fixed point.
pub type CellVisit = Visit<Cell, u64>;

/// The kernel of a search whose nodes are few and far apart, such as jump points.
pub type SparseKernel = Kernel<Arena<Cell, u64, PairIndex>, CachedHeap<u64, u32>>;
