//! The path validator. Paths hold rounded points, so it allows [`Floor::tolerance`].

use super::Floor;
use super::floor::Edge;
use super::plane::{Point, between, clearance, distance, edges, gap, holds, twice_area};

impl Floor {
    /// The least and the most that a path can be said to cost, or `None` if it is not legal. They
    /// differ where it runs between two areas, or where a link joins points that see each other.
    ///
    /// It notices a path through an obstacle, but not one between two that touch.
    pub fn walk(&self, path: &[Point]) -> Option<[f64; 2]> {
        let walker = Walker { floor: self, edges: self.edges(), tolerance: self.tolerance() };
        let (mut here, mut total) = (walker.around(*path.first()?), [0.0; 2]);
        for leg in path.windows(2).map(|pair| [pair[0], pair[1]]) {
            let mut ways = Vec::new();
            let walked = walker.cross(&here, leg).filter(|_| !walker.hits_an_obstacle(leg));
            here.clear();
            if let Some((polygons, costs)) = walked {
                here = polygons;
                ways.push(costs);
            }
            for &(from, to, cost) in &self.links {
                if distance(from, leg[0]).max(distance(to, leg[1])) <= walker.tolerance {
                    here = walker.around(to);
                    ways.push([cost; 2]);
                }
            }
            let [least, most] = ways.into_iter().reduce(widen)?;
            total = [total[0] + least, total[1] + most];
        }
        (!here.is_empty()).then_some(total)
    }
}

fn widen(one: [f64; 2], other: [f64; 2]) -> [f64; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}

struct Walker<'a> {
    floor: &'a Floor,
    edges: Vec<Edge>,
    tolerance: f64,
}

impl Walker<'_> {
    fn is_at(&self, polygon: usize, point: Point) -> bool {
        let outline = &self.floor.polygons[polygon].0;
        holds(outline, point) || edges(outline).any(|edge| gap(edge, point) <= self.tolerance)
    }

    fn around(&self, point: Point) -> Vec<usize> {
        self.floor.open().map(|open| open.0).filter(|&polygon| self.is_at(polygon, point)).collect()
    }

    /// The polygons in which a leg can end if it begins in one of these, and what it costs.
    fn cross(&self, from: &[usize], leg: [Point; 2]) -> Option<(Vec<usize>, [f64; 2])> {
        let doors: Vec<_> =
            self.edges.iter().filter(|edge| clearance(edge.ends, leg) <= self.tolerance).collect();
        let (mut reached, mut next) = (from.to_vec(), 0);
        while let Some(&polygon) = reached.get(next) {
            for outer in doors.iter().filter(|door| door.inner == polygon).flat_map(|d| d.outer) {
                if !reached.contains(&outer) {
                    reached.push(outer);
                }
            }
            next += 1;
        }
        let spans: Vec<_> = reached.iter().map(|&polygon| self.span(polygon, leg)).collect();
        let mut total = [0.0; 2];
        for [begin, end] in pieces(spans.iter().flatten().copied()) {
            let over = reached.iter().zip(&spans).filter(|(_, s)| s[0] <= begin && end <= s[1]);
            let rates = over.map(|(&polygon, _)| [self.floor.cost(polygon); 2]).reduce(widen)?;
            let length = (end - begin) * distance(leg[0], leg[1]);
            total = [0, 1].map(|i| total[i] + rates[i] * length);
        }
        reached.retain(|&polygon| self.is_at(polygon, leg[1]));
        (!reached.is_empty()).then_some((reached, total))
    }

    /// The shares of a leg between which it is in a polygon.
    fn span(&self, polygon: usize, leg: [Point; 2]) -> [f64; 2] {
        edges(&self.floor.polygons[polygon].0).fold([0.0, 1.0], |[begin, end], [a, b]| {
            let [first, last] =
                leg.map(|at| twice_area(a, b, at) / distance(a, b) + self.tolerance);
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
