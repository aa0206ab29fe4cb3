//! Erosion: finding the cells in which every point is at least the agent's radius from the edge of the
//! floor. The Euclidean distance separates into one pass along the rows and one along the columns
//! (Saito and Toriwaki, "New Algorithms for Euclidean Distance Transformation").

use super::field::{EAST, Field, NONE, NORTH, SOUTH, WEST};

/// By cell, whether it is kept. `radius` is in cells. A cell at the edge is never kept, so a kept cell
/// has all eight of its neighbours.
pub fn erode(field: &Field, radius: f64) -> Vec<bool> {
    let count = field.links.len();
    // By the gap to the edge within a row, how many rows in each direction are too near that edge.
    let rows_within: Vec<u16> = (0..(radius.ceil() as u32).max(1))
        .map(|gap| 1 + ((radius * radius - f64::from(gap * gap)).sqrt().ceil() as u16).max(1))
        .collect();
    let (mut gaps, limit) = (vec![0_u16; count], rows_within.len() as u16);
    let gap_toward =
        |gaps: &[u16], cell: usize, direction: usize| match field.links[cell][direction] {
            NONE => 0,
            next => (gaps[next as usize] + 1).min(limit),
        };
    (0..count).for_each(|cell| gaps[cell] = gap_toward(&gaps, cell, WEST));
    (0..count).rev().for_each(|cell| gaps[cell] = gaps[cell].min(gap_toward(&gaps, cell, EAST)));

    let mut rows_left = gaps;
    rows_left
        .iter_mut()
        .for_each(|gap| *gap = rows_within.get(usize::from(*gap)).map_or(0, |&rows| rows));
    let mut spread = |cell: usize, direction: usize| {
        let next = rows_left.get(field.links[cell][direction] as usize).unwrap_or(&rows_within[0]);
        rows_left[cell] = rows_left[cell].max(next.saturating_sub(1));
    };
    (0..count).for_each(|cell| spread(cell, SOUTH));
    (0..count).rev().for_each(|cell| spread(cell, NORTH));
    rows_left.into_iter().map(|rows| rows == 0).collect()
}
