//! Where a graph's nodes and streets lie, in the coordinates of its file.

use wayfare::Node;

use super::GraphMap;
use super::globe::{self, Globe, is_in_degrees};

/// The points that the street of an arc passes between its two nodes.
pub type Bends = ([Node; 2], Vec<[f64; 2]>);

/// What a street network has beyond the engine's graph. Other graphs have the default.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "prepared", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Geography {
    /// The name of the coordinate reference system of a planar network.
    pub crs: Option<String>,
    /// The longitude and latitude of the [`Globe`]'s origin. `None` if the network is planar.
    pub origin: Option<[f64; 2]>,
    /// The longitude and latitude of each node. Empty if the network is planar.
    pub degrees: Vec<[f64; 2]>,
    /// Sorted by arc. A straight arc is left out.
    pub bends: Vec<Bends>,
}

impl Geography {
    /// The function from the file's coordinates to the engine's positions.
    pub fn placement(&self) -> impl Fn([f64; 3]) -> [f64; 3] + use<> {
        let globe = self.origin.map(Globe::around);
        move |at @ [x, y, _]| globe.map_or(at, |globe| globe.position([x, y]))
    }

    /// The distance along the ground between two of the engine's positions.
    pub fn distance(&self, [a, b]: [[f64; 3]; 2]) -> f64 {
        let [x, y, z] = [0, 1, 2].map(|axis| a[axis] - b[axis]);
        let chord = (x * x + y * y + z * z).sqrt();
        if self.origin.is_some() { globe::arc(chord) } else { chord }
    }

    /// Whether it can belong to a graph that has this many positions.
    pub fn fits(&self, positions: usize) -> bool {
        let bends = self.bends.iter().flat_map(|(_, points)| points);
        let mut points = self.origin.iter().chain(&self.degrees).chain(bends);
        let is_sound = match self.origin {
            Some(_) => self.degrees.len() == positions && points.all(|&at| is_in_degrees(at)),
            None => self.degrees.is_empty() && points.all(|&at| is_coordinate_pair(at)),
        };
        is_sound && self.bends.is_sorted_by_key(|(arc, _)| arc)
    }
}

/// Whether two numbers are small enough for a position of the engine.
pub fn is_coordinate_pair(at: [f64; 2]) -> bool {
    at.into_iter().all(is_coordinate)
}

pub fn is_coordinate(number: f64) -> bool {
    number.abs() <= 1e150
}

impl GraphMap {
    /// Whether its coordinates are longitude and latitude. The engine's positions are then metres east,
    /// north and up from the middle of the network.
    pub fn is_geographic(&self) -> bool {
        self.geography.origin.is_some()
    }

    /// The coordinate reference system that the file of a planar network names.
    pub fn crs(&self) -> Option<&str> {
        self.geography.crs.as_deref()
    }

    /// A node's coordinates as its file gave them, with 0 for a missing z. `None` unless every node has some.
    pub fn coordinates(&self, node: Node) -> Option<[f64; 3]> {
        let degrees = self.geography.degrees.get(node as usize);
        degrees.map(|&[x, y]| [x, y, 0.0]).or_else(|| self.graph.position(node))
    }

    /// The coordinates along a path: those of its nodes, and of the bends of the streets between them.
    /// `None` if a node has no position.
    pub fn line(&self, path: &[Node]) -> Option<Vec<[f64; 3]>> {
        let (all, mut line) = (&self.geography.bends, Vec::with_capacity(path.len()));
        for (index, &node) in path.iter().enumerate() {
            line.push(self.coordinates(node)?);
            if let Some(&next) = path.get(index + 1)
                && let Ok(found) = all.binary_search_by_key(&[node, next], |&(arc, _)| arc)
            {
                line.extend(all[found].1.iter().map(|&[x, y]| [x, y, 0.0]));
            }
        }
        Some(line)
    }

    /// The [`line`](Self::line) of a path, as positions of the engine.
    pub fn positions_along(&self, path: &[Node]) -> Option<Vec<[f64; 3]>> {
        match self.geography.bends.is_empty() {
            true => path.iter().map(|&node| self.graph.position(node)).collect(),
            false => Some(self.line(path)?.into_iter().map(self.geography.placement()).collect()),
        }
    }
}
