//! Whether an agent is getting nearer to its goal.

use crate::distances::Distances;
use crate::network::Vertex;

#[derive(Clone, Copy, Default)]
pub struct Headway {
    /// How much farther from its goal it is than it has been.
    pub setback: i32,
    /// The steps since it was at its goal, or nearer to it than ever.
    pub stalled: u32,
}

impl Headway {
    pub fn note_move(&mut self, table: &Distances, from: Vertex, to: Vertex) {
        let is_on_its_way = to != table.goal && table.has_reached(from);
        let setback =
            if is_on_its_way { self.setback.saturating_add(table.from(from).to(to)) } else { -1 };
        *self = if setback < 0 {
            Self::default()
        } else {
            Self { setback, stalled: self.stalled.saturating_add(1) }
        };
    }
}
