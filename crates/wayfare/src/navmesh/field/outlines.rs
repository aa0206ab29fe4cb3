//! The ground within a cost, as convex outlines that do not overlap.
//!
//! The cost from one entry is convex. So an outline whose vertices are within the limit is within it everywhere.

use super::costs::{CostField, Entry};
use crate::navmesh::geometry::{Ring, Vertex, Xz, distance, dot, length, minus, ring, side};
use crate::navmesh::mesh::{Polygon, slope};

/// An outline may fall short of the limit by this share of it.
const TOLERANCE: f64 = 0.002;
/// The limit is lowered by this share, so that rounding takes no vertex over it.
const MARGIN: f64 = 1e-9;
const BISECTION_STEPS: usize = 32;
/// The most times that an arc is halved.
const MAX_DEPTH: u32 = 8;

impl CostField {
    pub fn outlines(&self, max_cost: f64) -> Vec<Ring> {
        let (limit, mut outlines) = (max_cost.min(self.max_cost) * (1.0 - MARGIN), Vec::new());
        for polygon in self.polygons().filter(|_| max_cost > 0.0) {
            let unit_cost = self.area_costs.cost(polygon.area());
            let regions = self.entries_of(polygon.id).map(|(_, entry)| Region {
                cost_at: entry.cost_function(&self.mesh, unit_cost),
                centre: if let Entry::Point { vertex, .. } = entry { Some(vertex) } else { None },
                limit,
                tolerance: TOLERANCE * limit / unit_cost,
            });
            let regions: Vec<_> = regions.collect();
            for face in planar_faces(polygon, self.mesh.base.tolerances.epsilon) {
                let parts = unite(&regions, face, self.mesh.base.tolerances.epsilon);
                let inside = |vertex: Vertex| self.nudged_into(polygon, vertex);
                outlines
                    .extend(parts.into_iter().map(|part| part.into_iter().map(inside).collect()));
            }
        }
        outlines
    }

    /// The origins and the vertices of the outlines, each once.
    pub fn points(&self) -> Vec<Vertex> {
        let corners = self.outlines(self.max_cost).into_iter().flatten();
        let mut points: Vec<_> = self.origins().chain(corners).collect();
        // Neighbours place the vertices that they share on opposite sides of their portal, by rounding.
        let step = self.mesh.base.tolerances.slack;
        let mut seen = rustc_hash::FxHashSet::default();
        points.retain(|point| seen.insert(point.axes().map(|at| (at / step).round() as i64)));
        points
    }
}

/// A convex part of a polygon that lies in one plane.
struct Face {
    ring: Ring,
    slope: Xz,
}

impl Face {
    /// How far a line from a point inside goes before it leaves.
    fn exit(&self, from: Vertex, direction: Xz) -> Vertex {
        let reach = |[a, b]: [Vertex; 2]| {
            let outward = [b.at[1] - a.at[1], a.at[0] - b.at[0]];
            let speed = dot(outward, direction);
            if speed > 0.0 { side(a.at, b.at, from.at).max(0.0) / speed } else { f64::INFINITY }
        };
        let reach = ring::sides(&self.ring).map(reach).fold(f64::INFINITY, f64::min);
        let step = direction.map(|at| at * if reach.is_finite() { reach } else { 0.0 });
        Vertex {
            at: [from.at[0] + step[0], from.at[1] + step[1]],
            y: from.y + dot(self.slope, step),
        }
    }
}

/// A polygon, or its triangles if it is not planar.
fn planar_faces(polygon: Polygon, epsilon: f64) -> Vec<Face> {
    let area = |[a, b, c]: &[Vertex; 3]| side(a.at, b.at, c.at);
    let triangles = polygon.triangles().filter(|triangle| area(triangle) > 0.0);
    let largest = triangles.clone().max_by(|a, b| area(a).total_cmp(&area(b)));
    let (first, gradient) = (polygon.vertex(0), largest.map_or([0.0; 2], slope));
    let gap = |vertex: Vertex| vertex.y - first.y - dot(gradient, minus(vertex.at, first.at));
    match polygon.vertices().all(|vertex| gap(vertex).abs() <= 16.0 * epsilon) {
        true => vec![Face { ring: polygon.ring(), slope: gradient }],
        false => triangles
            .map(|triangle| Face { ring: triangle.into(), slope: slope(triangle) })
            .collect(),
    }
}

/// The points that one entry reaches within a limit.
struct Region<F> {
    cost_at: F,
    /// Its cheapest point, unless that is on a portal.
    centre: Option<Vertex>,
    limit: f64,
    /// As a distance.
    tolerance: f64,
}

impl<F: Fn(Vertex) -> f64> Region<F> {
    fn contains(&self, point: Vertex) -> bool {
        (self.cost_at)(point) <= self.limit
    }

    /// Its last point on the way from one that it contains to another.
    fn last(&self, mut inside: Vertex, mut outside: Vertex) -> Vertex {
        if self.contains(outside) {
            return outside;
        }
        for _ in 0..BISECTION_STEPS {
            let middle = inside.lerp(outside, 0.5);
            if self.contains(middle) { inside = middle } else { outside = middle }
        }
        inside
    }

    /// Any of its points on a segment.
    fn point_on(&self, ends @ [mut a, mut b]: [Vertex; 2]) -> Option<Vertex> {
        ends.into_iter().find(|&end| self.contains(end)).or_else(|| {
            while a.distance(b) > self.tolerance / 4.0 {
                let thirds = [1.0 / 3.0, 2.0 / 3.0].map(|share| a.lerp(b, share));
                let costs = thirds.map(&self.cost_at);
                let cheaper = usize::from(costs[1] < costs[0]);
                if costs[cheaper] <= self.limit {
                    return Some(thirds[cheaper]);
                }
                let rest = [[a, thirds[1]], [thirds[0], b]][cheaper];
                [a, b] = Some(rest).filter(|&rest| rest != [a, b])?;
            }
            None
        })
    }

    /// Its outline within a face.
    fn clip(&self, face: &Face, epsilon: f64) -> Ring {
        let mut corners = Ring::new();
        for ends in ring::sides(&face.ring) {
            corners.extend(
                self.point_on(ends).into_iter().flat_map(|at| ends.map(|end| self.last(at, end))),
            );
        }
        corners.dedup();
        corners.truncate(
            corners.len() - usize::from(corners.len() > 1 && corners.first() == corners.last()),
        );
        let is_inside = |centre: &Vertex| {
            self.contains(*centre)
                && ring::sides(&face.ring).all(|[a, b]| side(a.at, b.at, centre.at) >= 0.0)
        };
        if let Some(centre) = self.centre.filter(|centre| corners.len() < 2 && is_inside(centre)) {
            let axes = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
            corners = axes.map(|direction| self.last(centre, face.exit(centre, direction))).into();
        }
        let mut outline = Ring::new();
        for chord in ring::sides(&corners).filter(|[a, b]| distance(a.at, b.at) > epsilon) {
            self.bulge(face, chord, MAX_DEPTH, &mut outline);
        }
        outline
    }

    /// Appends the start of a chord, and the points of the arc beyond it.
    fn bulge(&self, face: &Face, [a, b]: [Vertex; 2], depth: u32, outline: &mut Ring) {
        let (middle, outward) = (a.lerp(b, 0.5), [b.at[1] - a.at[1], a.at[0] - b.at[0]]);
        let exit = face.exit(middle, outward);
        let least_gap = self.tolerance.min(length(outward) / 4.0);
        let is_round = depth > 0
            && exit.distance(middle) > least_gap
            && self.contains(middle.lerp(exit, least_gap / exit.distance(middle)));
        if !is_round {
            return outline.push(a);
        }
        let top = self.last(middle, exit);
        self.bulge(face, [a, top], depth - 1, outline);
        self.bulge(face, [top, b], depth - 1, outline);
    }
}

/// The union of some regions within a face.
fn unite(regions: &[Region<impl Fn(Vertex) -> f64>], face: Face, epsilon: f64) -> Vec<Ring> {
    if regions.iter().any(|region| face.ring.iter().all(|&vertex| region.contains(vertex))) {
        return vec![face.ring];
    }
    let has_area = |ring: &Ring| ring.len() >= 3 && ring::area(ring) > 0.0;
    let clipped = regions.iter().map(|region| (region, region.clip(&face, epsilon)));
    let mut clipped: Vec<_> = clipped.filter(|(_, outline)| has_area(outline)).collect();
    clipped.sort_by(|a, b| ring::area(&b.1).total_cmp(&ring::area(&a.1)));
    let (mut kept, mut parts) = (Vec::<(&Region<_>, Ring)>::new(), Vec::new());
    for (region, outline) in clipped {
        let is_covered = |(larger, _): &(&Region<_>, Ring)| {
            let cost_at: &dyn Fn(Vertex) -> f64 = &larger.cost_at;
            outline.iter().all(|&vertex| cost_at(vertex) <= larger.limit * (1.0 + TOLERANCE))
        };
        if !kept.iter().any(is_covered) {
            let outside = |rest: Vec<Ring>, (_, hole): &(_, Ring)| {
                rest.into_iter()
                    .flat_map(|part| subtract(part, hole, epsilon))
                    .filter(has_area)
                    .collect()
            };
            parts.extend(kept.iter().fold(vec![outline.clone()], outside));
            kept.push((region, outline));
        }
    }
    let is_whole = parts.iter().map(|part| ring::area(part)).sum::<f64>()
        >= ring::area(&face.ring) * (1.0 - MARGIN);
    if is_whole { vec![face.ring] } else { parts }
}

/// The convex parts of one convex outline that are outside another.
fn subtract(outline: Ring, hole: &Ring, epsilon: f64) -> Vec<Ring> {
    let (mut inside, mut parts) = (outline.clone(), Vec::new());
    for [a, b] in ring::sides(hole) {
        let [left, right] = ring::split(inside, [a.at, b.at], 16.0 * epsilon, |at, _| at);
        if left.is_empty() {
            return vec![outline];
        }
        parts.push(right);
        inside = left;
    }
    parts
}
