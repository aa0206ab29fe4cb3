//! A flat navmesh as plain data.

use std::collections::HashMap;

use super::plane::{Point, area, distance, edges, gap, holds, touches};

/// Convex polygons, joined where they share an edge, with obstacles and links.
#[derive(Clone, Debug, Default)]
pub struct Floor {
    /// Each outline, counter-clockwise, with the class of its area.
    pub polygons: Vec<(Vec<Point>, char)>,
    /// Shared edges that cannot be crossed.
    pub fences: Vec<[Point; 2]>,
    /// Simple polygons that are cut out.
    pub obstacles: Vec<Vec<Point>>,
    /// Each link's entrance, exit and cost.
    pub links: Vec<(Point, Point, f64)>,
    /// Costs that replace the default costs of classes. Infinite is blocked.
    pub profile: Vec<(char, f64)>,
}

/// An edge of the open polygon `inner`. `outer` is the polygon on its other side, or `None` at a wall.
pub(super) struct Edge {
    pub ends: [Point; 2],
    pub inner: usize,
    pub outer: Option<usize>,
}

impl Floor {
    /// A floor on which every polygon costs 1.
    pub fn new(outlines: impl IntoIterator<Item = Vec<Point>>) -> Self {
        let polygons = outlines.into_iter().map(|outline| (outline, '.')).collect();
        Self { polygons, ..Self::default() }
    }

    /// The cost of a unit of length in a polygon.
    pub fn cost(&self, polygon: usize) -> f64 {
        let class = self.polygons[polygon].1;
        let given = self.profile.iter().find(|entry| entry.0 == class);
        given.map_or(class.to_digit(10).map_or(1.0, f64::from), |entry| entry.1)
    }

    /// The polygons that are not blocked, with their numbers.
    pub fn open(&self) -> impl Iterator<Item = (usize, &[Point])> {
        let outlines = self.polygons.iter().map(|(outline, _)| outline.as_slice());
        outlines.enumerate().filter(|&(polygon, _)| self.cost(polygon).is_finite())
    }

    /// The lowest and the highest corner of the bounding box.
    pub fn bounds(&self) -> [Point; 2] {
        let corners = || self.polygons.iter().flat_map(|(outline, _)| outline);
        [f64::min, f64::max].map(|best| {
            [0, 1].map(|axis| corners().map(|at| at[axis]).reduce(best).expect("a polygon"))
        })
    }

    /// The longer side of the bounding box.
    pub fn size(&self) -> f64 {
        let [low, high] = self.bounds();
        (high[0] - low[0]).max(high[1] - low[1])
    }

    /// A distance within which the engine may treat two points as the same.
    pub fn tolerance(&self) -> f64 {
        3e-7 * self.size()
    }

    /// The edges of the open polygons. A shared edge is listed once for each side.
    pub(super) fn edges(&self) -> Vec<Edge> {
        // Adding zero makes -0 and 0 one key.
        let key = |ends: [Point; 2]| ends.map(|at| at.map(|x| (x + 0.0).to_bits()));
        let all =
            || self.open().flat_map(|(inner, outline)| edges(outline).map(move |e| (e, inner)));
        let mut owners: HashMap<_, _> = all().map(|(ends, inner)| (key(ends), inner)).collect();
        for &[a, b] in &self.fences {
            owners.remove(&key([a, b]));
            owners.remove(&key([b, a]));
        }
        let beyond = |[a, b]: [Point; 2]| owners.get(&key([b, a])).copied();
        all().map(|(ends, inner)| Edge { ends, inner, outer: beyond(ends) }).collect()
    }

    /// Removes the polygons that have a wall and are so thin that an obstacle nearby may close them.
    pub fn without_slivers(mut self) -> Self {
        let thinnest = 4e-12 * self.bounds().concat().into_iter().map(f64::abs).fold(0.0, f64::max);
        let is_thin = |outline: &[Point]| {
            edges(outline).any(|[a, b]| area(outline) <= thinnest * distance(a, b))
        };
        while let Some(wall) = (self.edges().into_iter())
            .find(|edge| edge.outer.is_none() && is_thin(&self.polygons[edge.inner].0))
        {
            self.polygons.remove(wall.inner);
        }
        let edges = self.edges();
        let is_shared = |[a, b]: [Point; 2]| {
            [[a, b], [b, a]].map(|ends| edges.iter().any(|edge| edge.ends == ends))
        };
        self.fences.retain(|&fence| is_shared(fence) == [true; 2]);
        self
    }

    /// The edges that cannot be crossed, including those of the obstacles.
    pub fn walls(&self) -> Vec<[Point; 2]> {
        let rim = self.edges().into_iter().filter(|edge| edge.outer.is_none());
        let cuts = self.obstacles.iter().flat_map(|outline| edges(outline));
        rim.map(|edge| edge.ends).chain(cuts).collect()
    }

    /// The distance from a point to the open polygons, ignoring obstacles.
    pub fn distance_from(&self, point: Point) -> f64 {
        if self.open().any(|(_, outline)| holds(outline, point)) {
            return 0.0;
        }
        let all = self.open().flat_map(|(_, outline)| edges(outline));
        all.map(|edge| gap(edge, point)).fold(f64::INFINITY, f64::min)
    }

    /// The walls that a point is near to, but not exactly on. A tolerance may move it across those.
    pub(super) fn walls_beside(&self, point: Point) -> Vec<[Point; 2]> {
        let is_beside =
            |&wall: &_| gap(wall, point) <= 10.0 * self.tolerance() && !touches(wall, point);
        self.walls().into_iter().filter(is_beside).collect()
    }
}
