//! An answer that owns its points.

use wayfare::LinkTaken;

use super::Xyz;
use crate::{Error, Reply, Summary};

/// An answer, whose memory the next one reuses.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// Empty if there is none.
    pub path: Vec<Xyz>,
    /// The waypoints that `smooth` adds.
    pub waypoints: Vec<Xyz>,
    /// The legs of `path` that take links.
    pub links: Vec<LinkTaken>,
    /// Whether the points are cells, voxels or nodes, rather than positions.
    pub is_whole: bool,
    /// JSON Lines, if `trace` is `-`.
    pub trace: Vec<u8>,
}

impl Answer {
    /// Copies the points of a query's reply, and returns its summary.
    pub(super) fn fill(&mut self, reply: &Reply) -> Result<Summary, Error> {
        let parts = reply.summary().zip(reply.path()).zip(reply.smoothed());
        let ((summary, path), waypoints) =
            parts.ok_or_else(|| Error::bad_input("that was not a query"))?;
        self.is_whole = path.write_plain(&mut self.path);
        waypoints.write_plain(&mut self.waypoints);
        self.links.clear();
        self.links.extend(reply.links());
        self.trace = Vec::new();
        Ok(summary)
    }
}
