//! Jump point search, and the tables that a prepared grid derives from jump points.

mod expander;
mod jump_table;
mod scan_cache;
mod subgoals;

pub use self::expander::{JumpExpander, JumpScratch, StopArea, is_canonical_path_clear};
pub use self::jump_table::{JumpTable, ScanOrigin};
pub use self::subgoals::Subgoals;
