//! The Godot extension. The doc comments of its classes are their help in Godot's editor.
//!
//! - `astar`: replacements for Godot's own A* classes.
//! - `map`: the maps, queries, crowds, fleets and vehicles that every binding has.
//! - `scene`: nodes that make a map from a scene, and move other nodes on it.

mod astar;
mod entry;
mod enums;
mod error;
mod map;
mod scene;
mod vector;
