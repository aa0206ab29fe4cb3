//! What grids and voxels share: moves, links, goals and straight lines, in 2 or 3 dimensions.

mod components;
mod context;
mod coord;
mod enclosures;
mod explain;
mod frame;
mod goal_groups;
mod goal_heuristic;
mod goals;
mod line;
mod links;
mod map;
mod metric;
mod movement;
mod neighbours;
mod overlay;
mod reachable;
mod rules;
mod smoothing;
mod store;
mod units;
mod vp_tree;
mod watch;

pub use context::QueryContext;
pub use coord::{
    OFFSETS, area, axis_count, cells_in, check_bounds, enclosing_box, heading_of, is_inside, minus,
    neighbour_index, plus,
};
pub use frame::{Follower, Frame};
pub use goal_heuristic::GoalHeuristic;
pub use goals::{Goals, check_ends};
pub use line::crossed_cells;
pub use links::{Links, Passage};
pub use map::{CellInfo, LatticeMap, UnitView};
pub use metric::LatticeMetric;
pub use movement::MovementModel;
pub use overlay::ClearPositions;
pub use reachable::{AllCells, ReachableCells, ReachableRegions, RegionId, RegionLabels};
pub use rules::{Lattice, MoveRules, WithLinks};
pub use store::PagedStore;
pub use units::{CostSummary, SQRT_3, Units};
pub use watch::{list_changed_rows, list_tiles, tiles_around};
