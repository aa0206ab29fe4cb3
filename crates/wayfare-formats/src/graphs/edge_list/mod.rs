//! Edge lists: one edge on each row, with commas, semicolons, tabs or spaces between its fields.
//!
//! ```
//! use wayfare_formats::{OpenOptions, edge_list};
//!
//! let map = edge_list::read("From;To;Cost\nKöln;Bonn;2,5", &OpenOptions::default())?;
//! assert_eq!(map.graph.path(1, 0)?.cost(), Some(2.5));
//! assert_eq!(edge_list::write(&map, ',')?, "source,target,weight\nKöln,Bonn,2.5\n");
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod columns;
mod comments;
mod edges;
mod layout;
mod read;
mod write;

pub(crate) use layout::recognizes;
pub use read::read;
pub use write::write;
