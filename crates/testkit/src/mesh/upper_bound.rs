//! An upper bound on the cheapest path over areas of different costs, where there is no exact oracle.

use super::Floor;
use super::plane::{Point, between, distance, holds};

/// The number of pieces into which each shared edge is cut.
const PIECES: u8 = 4;

impl Floor {
    /// The cost of the cheapest path that crosses each portal at one of a few fixed points. It ignores obstacles and links.
    pub fn upper_bound(&self, from: Point, to: Point) -> f64 {
        let mut points = vec![from, to];
        let mut members = vec![Vec::new(); self.polygons.len()];
        for (polygon, outline) in self.open() {
            members[polygon].extend((0..2).filter(|&end| holds(outline, points[end])));
        }
        for edge in self.edges() {
            let Some(outer) = edge.outer.filter(|&outer| outer < edge.inner) else { continue };
            for piece in 0..=PIECES {
                members[edge.inner].push(points.len());
                members[outer].push(points.len());
                let share = f64::from(piece) / f64::from(PIECES);
                points.push(between(edge.ends[0], edge.ends[1], share));
            }
        }
        let (mut costs, mut changed) = (vec![f64::INFINITY; points.len()], true);
        costs[0] = 0.0;
        while std::mem::take(&mut changed) {
            for (polygon, members) in members.iter().enumerate() {
                let rate = self.cost(polygon);
                for (&a, &b) in members.iter().flat_map(|a| members.iter().map(move |b| (a, b))) {
                    let cost = costs[a] + rate * distance(points[a], points[b]);
                    if cost < costs[b] {
                        (costs[b], changed) = (cost, true);
                    }
                }
            }
        }
        costs[1]
    }
}
