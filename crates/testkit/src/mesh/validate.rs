//! The path validator. Paths hold rounded points, so it allows [`Floor::tolerance`].

use super::Floor;
use super::floor::Edge;
use super::plane::{Point, between, clearance, distance, edges, gap, holds, twice_area};

impl Floor {
    /// The lowest and the highest cost that a path can have, or `None` if it is not legal. They differ
    /// where it runs along the border of two areas, or where a link joins points that see each other.
    ///
    /// It notices a path through an obstacle, but not one between two that touch.
    pub fn walk(&self, path: &[Point]) -> Option<[f64; 2]> {
        let walker = Walker { floor: self, edges: self.edges(), tolerance: self.tolerance() };
        let (mut here, mut total) = (walker.polygons_at(*path.first()?), [0.0; 2]);
        for segment in path.windows(2).map(|pair| [pair[0], pair[1]]) {
            let mut cost_ranges = Vec::new();
            let walked = walker.cross(&here, segment).filter(|_| !walker.hits_an_obstacle(segment));
            here.clear();
            if let Some((polygons, costs)) = walked {
                here = polygons;
                cost_ranges.push(costs);
            }
            for &(from, to, cost) in &self.links {
                if distance(from, segment[0]).max(distance(to, segment[1])) <= walker.tolerance {
                    here = walker.polygons_at(to);
                    cost_ranges.push([cost; 2]);
                }
            }
            let [least, most] = cost_ranges.into_iter().reduce(union)?;
            total = [total[0] + least, total[1] + most];
        }
        (!here.is_empty()).then_some(total)
    }
}

/// The smallest range that contains both ranges.
fn union(one: [f64; 2], other: [f64; 2]) -> [f64; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}

struct Walker<'a> {
    floor: &'a Floor,
    edges: Vec<Edge>,
    tolerance: f64,
}

impl Walker<'_> {
    fn contains(&self, polygon: usize, point: Point) -> bool {
        let outline = &self.floor.polygons[polygon].0;
        holds(outline, point) || edges(outline).any(|edge| gap(edge, point) <= self.tolerance)
    }

    fn polygons_at(&self, point: Point) -> Vec<usize> {
        self.floor
            .open()
            .map(|open| open.0)
            .filter(|&polygon| self.contains(polygon, point))
            .collect()
    }

    /// The polygons in which a segment can end if it begins in one of `from`, and its range of costs.
    fn cross(&self, from: &[usize], segment: [Point; 2]) -> Option<(Vec<usize>, [f64; 2])> {
        let portals: Vec<_> = self
            .edges
            .iter()
            .filter(|edge| clearance(edge.ends, segment) <= self.tolerance)
            .collect();
        let (mut reached, mut next) = (from.to_vec(), 0);
        while let Some(&polygon) = reached.get(next) {
            for outer in portals
                .iter()
                .filter(|portal| portal.inner == polygon)
                .flat_map(|portal| portal.outer)
            {
                if !reached.contains(&outer) {
                    reached.push(outer);
                }
            }
            next += 1;
        }
        let spans: Vec<_> = reached.iter().map(|&polygon| self.span(polygon, segment)).collect();
        let mut total = [0.0; 2];
        for [begin, end] in pieces(spans.iter().flatten().copied()) {
            let over = reached.iter().zip(&spans).filter(|(_, s)| s[0] <= begin && end <= s[1]);
            let rates = over.map(|(&polygon, _)| [self.floor.cost(polygon); 2]).reduce(union)?;
            let length = (end - begin) * distance(segment[0], segment[1]);
            total = [0, 1].map(|i| total[i] + rates[i] * length);
        }
        reached.retain(|&polygon| self.contains(polygon, segment[1]));
        (!reached.is_empty()).then_some((reached, total))
    }

    /// The part of a segment that is inside a polygon, as fractions of its length.
    fn span(&self, polygon: usize, segment: [Point; 2]) -> [f64; 2] {
        edges(&self.floor.polygons[polygon].0).fold([0.0, 1.0], |[begin, end], [a, b]| {
            let [first, last] =
                segment.map(|at| twice_area(a, b, at) / distance(a, b) + self.tolerance);
            match (first < 0.0, last < 0.0) {
                (false, false) => [begin, end],
                (true, false) => [f64::max(begin, first / (first - last)), end],
                (false, true) => [begin, f64::min(end, first / (first - last))],
                (true, true) => [1.0, 0.0],
            }
        })
    }

    fn hits_an_obstacle(&self, [from, to]: [Point; 2]) -> bool {
        self.floor.obstacles.iter().any(|outline| {
            let meetings = edges(outline).map(|[a, b]| {
                let [first, last] = [from, to].map(|at| twice_area(a, b, at));
                first / (first - last)
            });
            let middle = |[begin, end]: [f64; 2]| between(from, to, (begin + end) / 2.0);
            pieces(meetings).into_iter().map(middle).any(|at| {
                holds(outline, at) && edges(outline).all(|edge| gap(edge, at) > self.tolerance)
            })
        })
    }
}

/// The range from 0 to 1, cut at these places.
fn pieces(cuts: impl Iterator<Item = f64>) -> Vec<[f64; 2]> {
    let mut cuts: Vec<_> = cuts.filter(|cut| (0.0..1.0).contains(cut)).chain([0.0, 1.0]).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    cuts.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}
