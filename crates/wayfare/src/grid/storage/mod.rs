//! The cells of a grid, and the bit tables that every algorithm reads.

mod bit_lines;
mod cells;
mod changes;
mod chunk;
mod heading;
mod labels;
mod rectangle;
mod stats;

pub use self::bit_lines::{BitLine, BitLines, ScanStop, locate, scan};
pub use self::cells::{CellStorage, MAX_SIDE};
pub use self::changes::CellChanges;
pub use self::chunk::{AREA, Chunk, SIDE, offset};
pub use self::heading::{STRAIGHT, chebyshev, heading_between, headings, shift, turn};
pub use self::labels::{Labels, NO_LABEL};
pub use self::rectangle::Rectangle;
pub use self::stats::CellStats;
