//! Finding two flat polygons that overlap.

use super::hull_tree::{HullTree, Margin};
use crate::error::Error;
use crate::navmesh::mesh::PolygonSoup;
use crate::util::monitor::Monitor;

/// The numbers of the first two polygons that overlap by more than the slack.
pub fn first_overlap(
    soup: &PolygonSoup,
    slack: f64,
    monitor: Monitor,
) -> Result<Option<[usize; 2]>, Error> {
    let tree = HullTree::new(soup.rings().map(|(ring, _)| ring));
    for (polygon, (ring, tag)) in soup.rings().enumerate() {
        monitor.count(polygon, soup.len())?;
        let near = tree.near(ring, Margin { across: -slack, up: 0.0 });
        if let Some(&other) = near.first().filter(|&&other| (other as usize) < polygon) {
            return Ok(Some([soup.tags[other as usize].number, tag.number]));
        }
    }
    Ok(None)
}
