//! Fronts: the cost of reaching the points of a polygon, as the distance from one source in the unfolded plane.

use super::unfolding::EdgeFrame;
use crate::navmesh::geometry::{Segment, Xz, cross, distance, dot, minus};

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
    /// The front that reaches a point: this one, or a new one from the end of the window that hides it.
    #[inline(always)]
    pub fn toward(&self, at: Xz) -> Front {
        let Front { source, cost, window } = self.front;
        let [first, last] = window;
        if source[1] > 0.0 || source[1] == 0.0 && (first..=last).contains(&source[0]) {
            return Front { window: WHOLE_EDGE, ..self.front };
        }
        let ahead = if source[1] == 0.0 { 0.0 } else { source[1] / (source[1] - at[1]) };
        let crossing = source[0] + (at[0] - source[0]) * ahead;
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

    /// The same front in the frame of a portal, as seen from the polygon beyond it.
    #[inline(always)]
    pub fn beyond(&self, [start, end]: Segment) -> Self {
        let (line, span) = (minus(end, start), distance(start, end));
        let offset = minus(self.source, start);
        let shadow = |limit: f64, hidden: f64| {
            let ray = minus([limit, 0.0], self.source);
            let [near, far] = [start, end].map(|at| cross(ray, minus(at, self.source)));
            Some(span * near / (near - far))
                .filter(|at| near > far && (0.0..=span).contains(at))
                .unwrap_or(hidden)
        };
        let window = [0, 1].map(|side| match self.window[side].is_finite() {
            true => shadow(self.window[side], WHOLE_EDGE[side]),
            false => WHOLE_EDGE[side],
        });
        Self {
            source: [dot(offset, line) / span, -cross(line, offset).abs() / span],
            cost: self.cost,
            window,
        }
    }
}
