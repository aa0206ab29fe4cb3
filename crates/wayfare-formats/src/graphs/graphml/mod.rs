//! GraphML, as networkx and osmnx write it.
//!
//! ```
//! let text = r#"<graphml>
//!   <key id="d0" for="edge" attr.name="length"><default>5</default></key>
//!   <graph edgedefault="directed">
//!     <node id="a"/> <node id="b"/> <edge source="a" target="b"/>
//!   </graph>
//! </graphml>"#;
//! let map = wayfare_formats::graphml::read(text, &Default::default())?;
//! assert_eq!(map.graph.path(0, 1)?.cost(), Some(5.0));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod elements;
mod keys;
mod places;
mod read;

pub use read::read;

pub(crate) fn recognizes(text: &str) -> bool {
    crate::input::xml::root_name(text).is_some_and(|name| name == "graphml")
}
