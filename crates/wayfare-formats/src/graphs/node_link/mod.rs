//! Node-link JSON, as networkx writes it.
//!
//! ```
//! use wayfare_formats::{Id, node_link};
//!
//! let map = node_link::read(r#"{"edges": [{"source": "a", "target": "b", "weight": 2}]}"#, &Default::default())?;
//! let [a, b] = ["a", "b"].map(|id| map.ids.node(&Id::Text(id.into())));
//! assert_eq!(map.graph.path(b?, a?)?.cost(), Some(2.0));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

pub(super) mod document;
mod id;
mod read;
mod write;

pub use read::read;
pub use write::write;
