//! The oracle for navmeshes: shortest paths on a visibility graph.
//!
//! It uses exact predicates. Of the polygons' adjacency it uses only which edges are walls.
//!
//! The walls that touch a point divide the directions around it into wedges. Each free wedge is a
//! node, so a path cannot pass between two obstacles that meet at a point. An arc never passes through
//! a vertex: a longer straight line is a chain of arcs.

use super::Floor;
use super::plane::{Point, by_angle, closest, cross, distance, holds_beside, order, touches};

/// A point, and the wedges between the walls that touch it.
struct Fan {
    at: Point,
    /// A point on each wall that leaves `at`, sorted by angle. Wedge i begins at ray i.
    rays: Vec<Point>,
    is_free: Vec<bool>,
}

impl Fan {
    fn new(floor: &Floor, walls: &[[Point; 2]], at: Point) -> Self {
        let touching = walls.iter().filter(|&&wall| touches(wall, at));
        let mut rays: Vec<_> = touching.flatten().copied().filter(|&end| end != at).collect();
        rays.sort_by(|&a, &b| by_angle(at, a, b));
        rays.dedup_by(|a, b| by_angle(at, *a, *b).is_eq());
        if rays.is_empty() {
            rays.push([at[0] + 1.0, at[1]]);
        }
        let is_free = |&ray: &Point| {
            floor.open().any(|(_, outline)| holds_beside(outline, at, ray))
                && !floor.obstacles.iter().any(|outline| holds_beside(outline, at, ray))
        };
        Self { at, is_free: rays.iter().map(is_free).collect(), rays }
    }

    fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.rays.len()).filter(|&wedge| self.is_free[wedge])
    }

    /// The wedges just left and just right of the direction to a point, if they are free.
    fn beside(&self, toward: Point) -> [Option<usize>; 2] {
        let angles = || self.rays.iter().map(|&ray| by_angle(self.at, ray, toward));
        [angles().filter(|angle| angle.is_le()).count(), angles().filter(|a| a.is_lt()).count()]
            .map(|before| (before + self.rays.len() - 1) % self.rays.len())
            .map(|wedge| self.is_free[wedge].then_some(wedge))
    }
}

/// The index of a fan, and of one of its wedges.
type Node = (usize, usize);

/// The visibility graph of a floor. Every open area costs 1.
pub struct Oracle<'a> {
    floor: &'a Floor,
    walls: Vec<[Point; 2]>,
    fans: Vec<Fan>,
    /// Indexed by fan, then by wedge.
    arcs: Vec<Vec<Vec<(Node, f64)>>>,
}

impl<'a> Oracle<'a> {
    /// Takes time cubic in the number of walls.
    pub fn new(floor: &'a Floor) -> Self {
        let walls = floor.walls();
        let link_ends = floor.links.iter().flat_map(|&(from, to, _)| [from, to]);
        let mut points: Vec<_> = walls.iter().flatten().copied().chain(link_ends).collect();
        points.sort_by(|a, b| order(a, b));
        points.dedup();
        let fans: Vec<_> = points.iter().map(|&at| Fan::new(floor, &walls, at)).collect();
        let mut arcs: Vec<_> = fans.iter().map(|fan| vec![Vec::new(); fan.rays.len()]).collect();
        let oracle = Self { floor, walls, fans, arcs: Vec::new() };
        for (i, one) in oracle.fans.iter().enumerate() {
            for (j, other) in oracle.fans[..i].iter().enumerate() {
                for [here, there] in oracle.visible_wedges(one, other) {
                    arcs[i][here].push(((j, there), distance(one.at, other.at)));
                    arcs[j][there].push(((i, here), distance(one.at, other.at)));
                }
            }
        }
        for &(from, to, cost) in &floor.links {
            let [i, j] = [from, to].map(|end| points.partition_point(|&at| at < end));
            for here in oracle.fans[i].free() {
                arcs[i][here].extend(oracle.fans[j].free().map(|there| ((j, there), cost)));
            }
        }
        Self { arcs, ..oracle }
    }

    fn fan(&self, at: Point) -> Fan {
        Fan::new(self.floor, &self.walls, at)
    }

    /// The pairs of wedges, one from each fan, that see each other.
    fn visible_wedges(&self, one: &Fan, other: &Fan) -> Vec<[usize; 2]> {
        let line @ [a, b] = [one.at, other.at];
        if a == b {
            return one.free().map(|wedge| [wedge; 2]).collect();
        }
        let ([left, right], [back_left, back_right]) = (one.beside(b), other.beside(a));
        let mut pairs: Vec<[usize; 2]> =
            left.zip(back_right).into_iter().chain(right.zip(back_left)).map(Into::into).collect();
        pairs.dedup();
        let is_cut = |&wall: &[Point; 2]| {
            cross(line, wall) || wall.iter().any(|&end| end != a && end != b && touches(line, end))
        };
        if pairs.is_empty() || self.walls.iter().any(is_cut) { Vec::new() } else { pairs }
    }

    /// Whether a unit can stand at a point.
    pub fn is_free(&self, point: Point) -> bool {
        self.fan(point).free().next().is_some()
    }

    /// The points that a start or a goal may stand for. A free point is only itself, unless obstacles
    /// have moved the walls beside it by rounding. A point just off the floor moves onto it.
    pub fn readings(&self, point: Point) -> Vec<Point> {
        let (floor, is_free) = (self.floor, self.is_free(point));
        if is_free && floor.obstacles.is_empty() {
            return vec![point];
        }
        let step = 1e-9 * floor.size() + 4.0 * f64::EPSILON * point[0].abs().max(point[1].abs());
        let sides = floor.walls_beside(point).into_iter().flat_map(|wall @ [a, b]| {
            let (at, normal) = (closest(wall, point), [a[1] - b[1], b[0] - a[0]]);
            [0.0, step, -step].map(|by| [0, 1].map(|i| at[i] + by * normal[i] / distance(a, b)))
        });
        let mut readings: Vec<_> = sides.filter(|&at| self.is_free(at)).collect();
        readings.sort_by(|a, b| order(a, b));
        readings.dedup();
        let must_move =
            !is_free && readings.iter().any(|&at| distance(at, point) < 5e-8 * floor.size());
        readings.extend((!must_move).then_some(point));
        readings
    }

    /// Whether the straight line between two points is a legal path.
    pub fn sees(&self, from: Point, to: Point) -> bool {
        let corners = self.fans.iter().map(|fan| fan.at).filter(|&at| touches([from, to], at));
        let mut stops: Vec<_> = corners.chain([from, to]).collect();
        stops.sort_by(|a, b| order(a, b));
        let mut here = self.fan(stops[0]);
        let mut wedges: Vec<_> = here.free().collect();
        for next in stops[1..].iter().map(|&at| self.fan(at)) {
            let onward =
                self.visible_wedges(&here, &next).into_iter().filter(|w| wedges.contains(&w[0]));
            (wedges, here) = (onward.map(|[_, wedge]| wedge).collect(), next);
        }
        !wedges.is_empty()
    }

    /// The cheapest cost between two points, infinite if there is no path.
    pub fn distance(&self, from: Point, to: Point) -> f64 {
        self.field(from).to(to)
    }

    /// The cheapest costs from one point.
    pub fn field(&self, from: Point) -> DistanceField<'_> {
        let start = self.fan(from);
        let mut costs: Vec<_> =
            self.fans.iter().map(|fan| vec![f64::INFINITY; fan.rays.len()]).collect();
        let mut pending = std::collections::VecDeque::new();
        for (i, fan) in self.fans.iter().enumerate() {
            let seen = self.visible_wedges(&start, fan).into_iter();
            pending.extend(seen.map(|[_, wedge]| ((i, wedge), distance(from, fan.at))));
        }
        while let Some(((i, wedge), cost)) = pending.pop_front() {
            if cost < costs[i][wedge] {
                costs[i][wedge] = cost;
                pending.extend(self.arcs[i][wedge].iter().map(|&(node, more)| (node, cost + more)));
            }
        }
        DistanceField { oracle: self, start, costs }
    }
}

/// The cheapest costs from one point to everywhere.
pub struct DistanceField<'a> {
    oracle: &'a Oracle<'a>,
    start: Fan,
    /// Indexed by fan, then by wedge.
    costs: Vec<Vec<f64>>,
}

impl DistanceField<'_> {
    /// The cheapest cost to a point. Infinite if there is no path.
    pub fn to(&self, point: Point) -> f64 {
        let (goal, mut best) = (self.oracle.fan(point), f64::INFINITY);
        if !self.oracle.visible_wedges(&self.start, &goal).is_empty() {
            best = distance(self.start.at, point);
        }
        for (fan, costs) in self.oracle.fans.iter().zip(&self.costs) {
            let rest = distance(fan.at, point);
            if costs.iter().any(|cost| cost + rest < best) {
                let seen = self.oracle.visible_wedges(fan, &goal).into_iter();
                best = seen.map(|[wedge, _]| costs[wedge] + rest).fold(best, f64::min);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::super::plane::rectangle;
    use super::*;
    use crate::close;

    fn cells(rows: &[&str]) -> Floor {
        let free = rows.iter().zip(0..).flat_map(|(row, y)| {
            row.chars().zip(0..).filter(|cell| cell.0 == '.').map(move |(_, x)| [x, y])
        });
        Floor::new(free.map(|cell: [u8; 2]| rectangle(cell.map(f64::from), [1.0; 2])))
    }

    #[test]
    fn path_may_end_at_a_pinch_but_not_pass_it() {
        let floor = cells(&[".#", "#."]);
        let oracle = Oracle::new(&floor);
        assert_eq!(oracle.distance([0.0, 1.0], [2.0, 1.0]), f64::INFINITY);
        assert_eq!(oracle.distance([0.0, 0.0], [2.0, 2.0]), f64::INFINITY);
        assert_eq!(oracle.distance([1.0, 1.0], [0.0, 1.0]), 1.0);
        assert_eq!(oracle.distance([2.0, 1.0], [1.0, 1.0]), 1.0);
        assert!(oracle.sees([0.0, 0.0], [1.0, 1.0]) && !oracle.sees([0.0, 0.0], [2.0, 2.0]));
        assert_eq!(floor.walk(&[[0.0, 1.0], [1.0, 1.0], [2.0, 1.0]]), None);
    }

    #[test]
    fn path_runs_along_walls_on_either_side() {
        let floor = cells(&["..#", "#.."]);
        assert_eq!(Oracle::new(&floor).distance([0.0, 1.0], [3.0, 1.0]), 3.0);
    }

    #[test]
    fn path_goes_around_a_fence_and_not_between_abutting_obstacles() {
        let mut floor = cells(&["....", "....", "...."]);
        floor.fences.push([[2.0, 0.0], [2.0, 1.0]]);
        assert!(close(Oracle::new(&floor).distance([1.0, 0.0], [3.0, 0.0]), 8.0_f64.sqrt()));
        floor.obstacles = vec![rectangle([1.0; 2], [2.0, 0.5]), rectangle([1.0, 1.5], [2.0, 0.5])];
        assert_eq!(Oracle::new(&floor).distance([1.0, 1.5], [3.0, 1.5]), 3.0);
        assert!(!Oracle::new(&floor).is_free([2.0, 1.5]));
    }

    #[test]
    fn paths_through_points_on_edges_are_never_shorter() {
        crate::for_seeds(200, |rng| {
            let floor = Floor::random(rng);
            let (from, to) = (floor.random_end(rng), floor.random_end(rng));
            let (exact, rough) =
                (Oracle::new(&floor).distance(from, to), floor.upper_bound(from, to));
            assert_eq!(exact.is_finite(), rough.is_finite());
            assert!(exact <= rough + floor.tolerance(), "{exact} and {rough}");
        });
    }
}
