//! The heuristic: the straight-line cost to a goal, or to a link that is cheaper than walking.

use super::area_costs::AreaCosts;
use super::endpoints::Endpoints;
use crate::navmesh::geometry::{Bounds, Xz, distance};
use crate::navmesh::mesh::{MeshState, least};

/// With more goals than this, or more such links, one bound replaces them all.
const MAX_ANCHORS: usize = 24;

/// A goal or a link entrance, and a lower bound on the cost from there.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub at: Xz,
    pub remaining: f64,
}

#[derive(Clone, Default)]
pub struct GoalHeuristic {
    pub anchors: Vec<Anchor>,
    /// The cost per unit of length on the cheapest terrain.
    unit_cost: f64,
    /// No estimate is above this.
    cap: f64,
    /// True if some link costs less than walking its span.
    pub has_shortcuts: bool,
}

impl GoalHeuristic {
    pub fn set(&mut self, mesh: &MeshState, endpoints: &Endpoints, area_costs: &AreaCosts) {
        self.aim_at_goals(endpoints, area_costs.cheapest);
        self.allow_for_links(mesh, endpoints, area_costs);
    }

    fn aim_at_goals(&mut self, endpoints: &Endpoints, unit_cost: f64) {
        (self.unit_cost, self.cap) = (unit_cost, f64::INFINITY);
        self.anchors.clear();
        for goal in &endpoints.goals {
            if self.anchors.len() <= MAX_ANCHORS
                && self.anchors.iter().all(|anchor| anchor.at != goal.vertex.at)
            {
                self.anchors.push(Anchor {
                    at: goal.vertex.at,
                    remaining: -unit_cost * endpoints.policy.within,
                });
            }
        }
        if self.anchors.len() > MAX_ANCHORS {
            let at = Bounds::of(endpoints.goals.iter().map(|goal| goal.vertex)).centre().at;
            let radius =
                endpoints.goals.iter().map(|goal| distance(goal.vertex.at, at)).fold(0.0, f64::max);
            self.anchors.clear();
            self.anchors
                .push(Anchor { at, remaining: -unit_cost * (radius + endpoints.policy.within) });
        }
    }

    /// Lowers the estimates where links that cost less than walking would make them too high.
    fn allow_for_links(&mut self, mesh: &MeshState, endpoints: &Endpoints, area_costs: &AreaCosts) {
        let (unit_cost, classes) = (self.unit_cost, mesh.link_summary().cheapest.iter());
        let priced = classes.filter_map(|&(class, cost)| area_costs.link_cost(cost, class));
        let cheapest = priced.fold(unit_cost, f64::min);
        self.has_shortcuts = cheapest < unit_cost;
        if !self.has_shortcuts {
            return;
        }
        let shortcuts = mesh.links.open_arcs().filter_map(|arc| {
            let (from, to) = (arc.entrances[0].vertex.at, arc.exits[0].vertex.at);
            let cost = area_costs.link_cost(arc.link.cost, arc.link.class)?;
            (cost < unit_cost * distance(from, to)).then_some((from, to, cost))
        });
        if shortcuts.clone().nth(MAX_ANCHORS).is_some() {
            // A path that uses any of these links pays for the last one, and then walks to a goal.
            // Nor does it cost less than the straight line at the price of the cheapest link.
            let cap = shortcuts.map(|(_, to, cost)| cost + self.estimate_from(to));
            let cap = cap.fold(f64::INFINITY, f64::min);
            if self.estimate_from(endpoints.starts[0].vertex.at) * cheapest > cap * unit_cost {
                self.aim_at_goals(endpoints, cheapest);
            } else {
                self.cap = cap;
            }
            return;
        }
        let goals = self.anchors.len();
        self.anchors
            .extend(shortcuts.clone().map(|(at, ..)| Anchor { at, remaining: f64::INFINITY }));
        let mut has_converged = self.anchors.len() == goals;
        while !std::mem::replace(&mut has_converged, true) {
            for (anchor, (_, to, cost)) in (goals..).zip(shortcuts.clone()) {
                let remaining = cost + self.estimate_from(to);
                has_converged &= remaining >= self.anchors[anchor].remaining;
                self.anchors[anchor].remaining = remaining.min(self.anchors[anchor].remaining);
            }
        }
    }

    /// Makes every estimate 0.
    pub fn set_zero(&mut self) {
        self.cap = 0.0;
    }

    pub fn is_informed(&self) -> bool {
        self.cap > 0.0
    }

    /// A lower bound on the cost to a goal, given a lower bound on the distance to each anchor.
    #[inline(always)]
    pub fn estimate(&self, length: impl Fn(Xz) -> f64) -> f64 {
        let mut lowest = self.cap;
        for anchor in &self.anchors {
            let cost = self.unit_cost * length(anchor.at) + anchor.remaining;
            lowest = if cost < lowest { cost } else { lowest };
        }
        if lowest > 0.0 { lowest } else { 0.0 }
    }

    #[inline(always)]
    pub fn estimate_from(&self, from: Xz) -> f64 {
        self.estimate(|to| distance(from, to))
    }

    /// The position of the anchor with the lowest estimate.
    #[inline(always)]
    pub fn best_target(&self, from: Xz) -> Xz {
        match &self.anchors[..] {
            [anchor] => anchor.at,
            anchors => least(anchors.iter(), |anchor| {
                self.unit_cost * distance(from, anchor.at) + anchor.remaining
            })
            .map_or(from, |anchor| anchor.at),
        }
    }
}
