//! Checking a heuristic against a map.

/// Whether a query's heuristic is admissible and consistent on a map, for its goals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeuristicCheck<P> {
    /// Where it is furthest above the true cost. `None` if it is admissible.
    pub overestimate: Option<Overestimate<P>>,
    /// Where it falls furthest beyond the cost of a move. `None` if it is consistent.
    pub inconsistency: Option<Inconsistency<P>>,
}

/// A point at which a heuristic is too high.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate<P> {
    /// The point.
    pub at: P,
    /// The heuristic there.
    pub h: f64,
    /// The true cost from there to a goal.
    pub cost: f64,
}

/// A move along which a heuristic falls by more than the move costs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency<P> {
    /// Where it begins.
    pub from: P,
    /// Where it leads.
    pub to: P,
    /// The heuristic at those two.
    pub h: [f64; 2],
    /// The cost of the move.
    pub cost: f64,
}

impl<P> HeuristicCheck<P> {
    pub(crate) const SOUND: Self = Self { overestimate: None, inconsistency: None };
}

/// Records the worst overestimate and the worst inconsistency that it is shown.
pub struct Auditor<P> {
    pub found: HeuristicCheck<P>,
    /// The relative error that is put down to rounding.
    rounding: f64,
}

impl<P: Copy> Auditor<P> {
    pub fn new(rounding: f64) -> Self {
        Self { found: HeuristicCheck::SOUND, rounding }
    }

    pub fn step(&mut self, [from, to]: [P; 2], h: [f64; 2], cost: f64) {
        let worst =
            self.found.inconsistency.map_or(0.0, |worst| worst.h[0] - worst.h[1] - worst.cost);
        if h[0] - h[1] - cost > worst + self.rounding * h[0] {
            self.found.inconsistency = Some(Inconsistency { from, to, h, cost });
        }
    }

    /// Whether the true costs must be found: a consistent heuristic that is 0 at the goals is admissible.
    pub fn needs_costs(&self) -> bool {
        self.found.inconsistency.is_some()
    }

    pub fn point(&mut self, at: P, h: f64, cost: f64) {
        let worst = self.found.overestimate.map_or(0.0, |worst| worst.h - worst.cost);
        if h - cost > worst + self.rounding * h {
            self.found.overestimate = Some(Overestimate { at, h, cost });
        }
    }
}
