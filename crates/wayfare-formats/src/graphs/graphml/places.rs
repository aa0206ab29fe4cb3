//! The coordinates of nodes, and the geometry of edges.

use crate::error::Error;
use crate::graphs::network::{Edge, Places};
use crate::map::geography::is_coordinate_pair;

/// Places the nodes of a file whose x and y are not named as degrees. With no crs they may be a mere
/// layout, so they are degrees only if the edges' `lengths` are like their distances in metres.
pub fn place(
    coordinates: &[[f64; 2]],
    crs: Option<&str>,
    edges: &[Edge],
    lengths: &[Option<f64>],
) -> Result<Places, Error> {
    let places = Places::new(coordinates.to_vec(), crs, true)?;
    if crs.is_some() || !places.is_geographic() {
        return Ok(places);
    }
    let (mut agreeing, mut measured) = (0, 0);
    for (edge, length) in edges.iter().zip(lengths).filter(|(edge, _)| edge.ends[0] != edge.ends[1])
    {
        if let Some(length) = length {
            measured += 1;
            agreeing += usize::from((0.5..10.0).contains(&(length / places.distance(edge.ends))));
        }
    }
    if 2 * agreeing > measured {
        Ok(places)
    } else {
        Places::new(coordinates.to_vec(), None, false)
    }
}

/// The points of well-known text such as `LINESTRING (0 0, 1 2)`. Heights are dropped.
pub fn line_string(text: &str) -> Option<Vec<[f64; 2]>> {
    let (kind, points) = text.strip_suffix(')')?.split_once('(')?;
    let point = |text: &str| {
        let mut numbers = text.split_ascii_whitespace().map(|number| number.parse().ok());
        Some([numbers.next()??, numbers.next()??]).filter(|&at| is_coordinate_pair(at))
    };
    let is_line = kind.split_whitespace().next()?.eq_ignore_ascii_case("linestring");
    is_line.then(|| points.split(',').map(point).collect())?
}

/// Leaves only the points between an edge's `ends`, in order from the first. An undirected graph
/// may list the ends in either order.
pub fn trim_to_bends(line: &mut Vec<[f64; 2]>, ends @ [from, to]: [[f64; 2]; 2]) {
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return };
    let gap = |[x, y]: [f64; 2], [u, v]: [f64; 2]| (x - u).abs() + (y - v).abs();
    if gap(first, to) + gap(last, from) < gap(first, from) + gap(last, to) {
        line.reverse();
    }
    line.retain(|point| !ends.contains(point));
}
