//! Fronts: the cost of reaching the points of a polygon, as the distance from one source in the unfolded plane.

use super::unfolding::EdgeFrame;
use crate::navmesh::geometry::{Segment, Vertex, Xz, along, cross, distance, dot, minus};
use crate::navmesh::mesh::{NONE, Polygon};

pub const WHOLE_EDGE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The cost of reaching the points of one polygon, in the frame of one of its edges.
#[derive(Clone, Copy, PartialEq)]
pub struct Front {
    /// It is behind the edge if its y is below 0.
    pub source: Xz,
    /// The cost at the source.
    pub cost: f64,
    /// The part of the edge that no vertex hides from the source.
    pub window: [f64; 2],
}

/// A front as it spreads over the polygon that it has entered.
pub struct Spread {
    pub front: Front,
    pub frame: EdgeFrame,
    pub unit_cost: f64,
}

impl Spread {
    /// The front from a point of the polygon, which costs `cost` there.
    #[inline(always)]
    pub fn from_point(frame: EdgeFrame, point: Vertex, cost: f64, unit_cost: f64) -> Self {
        let front = Front { source: frame.place(point), cost, window: WHOLE_EDGE };
        Self { front, frame, unit_cost }
    }

    /// Each portal of the polygon: its edge, its twin, and the ends of the twin in this frame.
    #[inline(always)]
    pub fn portals(&self, polygon: Polygon) -> impl Iterator<Item = (u32, u32, Segment)> {
        let mut start = self.frame.place(polygon.vertex(0));
        polygon.edges.iter().enumerate().filter_map(move |(index, edge)| {
            let end = self.frame.place(polygon.vertex(polygon.after(index)));
            let ends = [end, std::mem::replace(&mut start, end)];
            (edge.twin != NONE).then_some((polygon.id + index as u32, edge.twin, ends))
        })
    }

    #[inline(always)]
    pub fn cost_at(&self, at: Xz) -> f64 {
        self.toward(at).cost_at(at, self.unit_cost)
    }

    /// Cuts a segment where the window's shadows begin. Calls `each` with the front that reaches each part, and
    /// the part as two fractions.
    #[inline(always)]
    pub fn for_each_part(&self, ends: Segment, mut each: impl FnMut(Front, [f64; 2])) {
        let [a, b] = self.front.window.map(|limit| {
            let [near, far] = self.front.sides_of_ray(limit, ends);
            Some(near / (near - far)).filter(|at| (0.0..=1.0).contains(at)).unwrap_or(0.0)
        });
        for part @ [from, to] in [[a.min(b), a.max(b)], [a.max(b), 1.0], [0.0, a.min(b)]] {
            if from < to {
                each(self.toward(along(ends, from.midpoint(to))), part);
            }
        }
    }

    /// The front that reaches a point: this one, or a new one from the end of the window that hides it.
    #[inline(always)]
    pub fn toward(&self, at: Xz) -> Front {
        let Front { source, cost, window } = self.front;
        let [first, last] = window;
        if source[1] > 0.0 || source[1] == 0.0 && (first..=last).contains(&source[0]) {
            return Front { window: WHOLE_EDGE, ..self.front };
        }
        let crossing = self.front.crossing(at);
        if (first..=last).contains(&crossing) {
            return self.front;
        }
        let bend = [if crossing < first { first } else { last }, 0.0];
        Front {
            source: bend,
            cost: cost + self.unit_cost * distance(source, bend),
            window: WHOLE_EDGE,
        }
    }
}

impl Front {
    #[inline(always)]
    pub fn cost_at(&self, at: Xz, unit_cost: f64) -> f64 {
        self.cost + unit_cost * distance(self.source, at)
    }

    /// Where the line from a point to a source that is not in front of the edge meets the edge's line.
    #[inline(always)]
    pub fn crossing(&self, at: Xz) -> f64 {
        let [x, y] = self.source;
        x + (at[0] - x) * if y == 0.0 { 0.0 } else { y / (y - at[1]) }
    }

    /// On which side of the ray through a point of the edge each end of a segment is, and how far.
    #[inline(always)]
    fn sides_of_ray(&self, through: f64, ends: Segment) -> [f64; 2] {
        let ray = minus([through, 0.0], self.source);
        ends.map(|at| cross(ray, minus(at, self.source)))
    }

    /// The source in the frame of a portal, as seen from the polygon beyond it.
    #[inline(always)]
    pub fn source_beyond(&self, [start, end]: Segment) -> Xz {
        let (line, span, offset) =
            (minus(end, start), distance(start, end), minus(self.source, start));
        [dot(offset, line) / span, -cross(line, offset).abs() / span]
    }

    /// The same front in the frame of a portal, as seen from the polygon beyond it.
    #[inline(always)]
    pub fn beyond(&self, ends: Segment) -> Self {
        let span = distance(ends[0], ends[1]);
        let shadow = |limit: f64, hidden: f64| {
            let [near, far] = self.sides_of_ray(limit, ends);
            Some(span * near / (near - far))
                .filter(|at| near > far && (0.0..=span).contains(at))
                .unwrap_or(hidden)
        };
        let window = [0, 1].map(|side| match self.window[side].is_finite() {
            true => shadow(self.window[side], WHOLE_EDGE[side]),
            false => WHOLE_EDGE[side],
        });
        Self { source: self.source_beyond(ends), cost: self.cost, window }
    }
}
