//! Tables of numbers: CSV, TSV, spaced, rows of bare digits, or rows in brackets as in JSON.
//!
//! ```
//! use wayfare_formats::{Cells, table};
//!
//! assert_eq!(table::read("0,1\n0,0", None)?.grid.get([1, 0]), Some('#'));
//! let grid = table::read("1;2,5\n0;1", Some(Cells::Costs))?.grid;
//! assert_eq!(table::write(&grid, ',')?, "1,2.5\n0,1\n");
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod brackets;
mod delimited;
mod heading;
mod rows;
mod write;

pub(crate) use brackets::opening;
pub use brackets::read_json;
pub use delimited::read;
pub use write::{write, write_json};
pub(crate) use write::{write_as, write_json_as};
