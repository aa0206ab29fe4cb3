//! A query for a unit with a radius: making an answer for the mesh from a search on the unit's view.
//!
//! The path gains the legs from its ends to the view. The view's corners stand out beyond the unit's
//! circle, so what the search has proven holds only with an allowance.

use std::sync::Arc;

use super::engine::Scratch;
use super::erode::{Eroded, Leg, STRETCH};
use super::geometry::{Vertex, distance};
use super::mesh::{MeshState, NONE, View, least};
use super::query::context::QueryContext;
use super::query::refinement::with_rounding;
use super::query::surface_path::SurfacePoint;
use crate::error::Error;
use crate::query::{Points, Query, Reason, Verdict};
use crate::search::Order;

/// The allowance between the costs on a view and the true ones.
#[derive(Clone, Default)]
pub struct Allowance {
    /// `None` for a point.
    pub view: Option<Arc<View>>,
    /// A true path that costs `c` has one on the view that costs at most `c * factor + extra`.
    factor: f64,
    extra: f64,
    /// The cost of the cheapest area of the source.
    cheapest: f64,
    /// True if the source is level and has one cost.
    is_plain: bool,
    /// The cost of the leg from the start to the view.
    first_leg: f64,
    is_listed: bool,
    /// That of the query. The search has none if it goes to a goal that is further than this from the view.
    within: f64,
    /// The parts of the last answer that are not on the view: those from its start and to its goal.
    pub legs: [Option<[Vertex; 2]>; 2],
    /// True if the last answer took a shortcut, so that any part of it may be off the view.
    pub is_shortened: bool,
}

impl Allowance {
    /// The `max_cost` for the search on the view. `nearest` spends what is left of it, and any other
    /// search goes far enough to prove that no true path is within it.
    pub fn max_cost(&self, context: &QueryContext, max_cost: Option<f64>) -> Option<f64> {
        max_cost.map(|most| match context.endpoints.nearest_max_cost {
            Some(_) => (most - self.first_leg).max(0.0),
            None => most * self.factor + self.extra,
        })
    }

    fn lower_bound(&self, on_view: f64) -> f64 {
        ((on_view - self.extra) / self.factor).max(0.0)
    }
}

impl Scratch {
    /// Finds the view for a query's unit, and returns it if there is one.
    #[inline]
    pub(super) fn set_unit<P>(
        &mut self,
        source: &MeshState,
        query: &Query<P>,
    ) -> Result<Option<Arc<View>>, Error> {
        self.allowance.view = source.view_for(query)?;
        if self.allowance.view.is_some() {
            // A leg may cross an area that the view does not have.
            self.context.area_costs.set(source, &query.profile);
            self.allowance.within = query.options.within;
            self.allowance.is_plain = self.context.is_plain(source);
            self.allowance.cheapest = self.context.area_costs.cheapest;
        }
        Ok(self.allowance.view.clone())
    }

    /// Completes the setup of a search that has begun on a view.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn begin_on_view(&mut self, eroded: Eroded) {
        let start = self.context.endpoints.start_leg.map(Leg::outward);
        let first_leg = start.map_or(0.0, |leg| self.walk(eroded, leg, |_| {}));
        let QueryContext { endpoints, area_costs, .. } = &mut self.context;
        let longest = endpoints.goal_legs.iter().map(|leg| leg.length()).fold(0.0, f64::max);
        if endpoints.policy.partial_reason.is_some() {
            self.allowance.within = 0.0;
        }
        // The range of `within` may touch a wedge only at a tangent, up to half a radius further on.
        let arrival = if self.allowance.within > 0.0 { 0.5 * eroded.view.radius() } else { 0.0 };
        let legs = endpoints.start_leg.map_or(0.0, Leg::length) + longest + arrival;
        let allowance = &mut self.allowance;
        allowance.factor = STRETCH * area_costs.cheapest / allowance.cheapest;
        allowance.extra = STRETCH * area_costs.cheapest * legs;
        (allowance.first_leg, allowance.is_listed) = (first_leg, self.points != Points::None);
        endpoints.nearest_max_cost =
            endpoints.nearest_max_cost.map(|most| (most - first_leg).max(0.0));
        if !allowance.is_listed {
            // The end of the path says which goal it has reached.
            self.points = Points::Corners;
        }
    }

    /// Adds the legs to the listed path, and returns the true verdict.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn finish_on_view(
        &mut self,
        eroded: Eroded,
        max_cost: Option<f64>,
    ) -> Result<Verdict, Error> {
        let limit = with_rounding(max_cost);
        let (straight, target) = self.straight_line(eroded);
        let lower_bound = self.allowance.lower_bound(self.found.lower_bound().unwrap_or(0.0));
        let [start_leg, goal_leg] = self.legs();
        (self.allowance.legs, self.allowance.is_shortened) = ([start_leg, goal_leg], false);
        let mut listing = std::mem::take(&mut self.listing);
        let lists_slopes = self.points == Points::Cells && eroded.source.has_slopes();
        let (mut legs, mut listed) = (0.0, 0);
        if let Some(leg) = start_leg.filter(|_| !listing.is_empty()) {
            legs += self.walk(eroded, leg, |[from, _]| {
                if listed == 0 || lists_slopes {
                    listing.insert(listed, off_the_view(from));
                    listed += 1;
                }
            });
        }
        if let Some(leg) = goal_leg {
            legs += self.walk(eroded, leg, |[_, to]| {
                listing.extend((lists_slopes || to == leg[1]).then(|| off_the_view(to)))
            });
        }
        listing.dedup_by(|next, before| next.arc == NONE && next.vertex == before.vertex);
        let verdict = match self.found.verdict {
            Verdict::Found { cost, reason: Some(reason), .. } => {
                let is_nearest = self.context.endpoints.policy.partial_reason.is_some();
                let lower_bound = if is_nearest { lower_bound.max(straight) } else { lower_bound };
                let mut verdict = Order::judge_by_lower_bound(cost + legs, lower_bound, limit)?;
                if let Verdict::Found { reason: why, .. } = &mut verdict {
                    let is_proven = reason != Reason::OverMaxCost
                        || Some(straight.max(self.least_beyond(eroded, &listing))) > limit;
                    *why = Some(if is_proven { reason } else { Reason::Inconclusive });
                }
                verdict
            }
            Verdict::Found { cost, .. } => {
                let cost = self.shorten(eroded, &mut listing, cost + legs, (straight, target));
                Order::judge_by_lower_bound(cost, lower_bound.max(straight), limit)?
            }
            Verdict::NoPath { reason, lower_bound: proven } => {
                let over = max_cost.map_or(0.0, f64::next_up);
                Verdict::NoPath {
                    reason,
                    lower_bound: proven.map(|_| lower_bound.max(straight).max(over)),
                }
            }
            Verdict::Incomplete { reason, .. } => {
                Verdict::Incomplete { reason, lower_bound: lower_bound.max(straight) }
            }
        };
        let has_lost_path =
            self.found.cost().is_some() && !matches!(verdict, Verdict::Found { .. });
        if has_lost_path || !self.allowance.is_listed {
            listing.clear();
        }
        self.listing = listing;
        Ok(verdict.held_to(max_cost))
    }

    /// The legs that join the listed path to its start and to its goal, each in the direction of travel.
    fn legs(&self) -> [Option<[Vertex; 2]>; 2] {
        let endpoints = &self.context.endpoints;
        let has_arrived = matches!(self.found.verdict, Verdict::Found { reason: None, .. });
        let end = self.listing.last().map(|end| end.vertex).filter(|_| has_arrived);
        let is_taken = |leg: &&Leg| end.is_some_and(|end| end.at == leg.on_view.at);
        let height =
            |leg: &&Leg| end.map_or(0.0, |end| (end.y - leg.on_view.y).abs()) + leg.length();
        let goal_leg = least(endpoints.goal_legs.iter().filter(is_taken), height);
        [endpoints.start_leg.map(Leg::outward), goal_leg.map(|leg| [leg.on_view, leg.end])]
    }

    /// What a leg costs. `each` is called with its part in each polygon of the source.
    fn walk(&mut self, eroded: Eroded, leg: [Vertex; 2], mut each: impl FnMut([Vertex; 2])) -> f64 {
        let (QueryContext { endpoints, area_costs, .. }, mut cost) = (&mut self.context, 0.0);
        eroded.walk(leg, &mut endpoints.surroundings, |area, part @ [from, to]| {
            cost += area_costs.cost(area) * from.distance(to);
            each(part);
        });
        cost
    }

    /// A lower bound that needs no allowance, and the straight line that would meet it if there are no links.
    fn straight_line(&self, eroded: Eroded) -> (f64, Option<[Vertex; 2]>) {
        let QueryContext { endpoints, goal_heuristic, area_costs, .. } = &self.context;
        let (within, on_view) = (self.allowance.within, endpoints.starts[0].vertex);
        if goal_heuristic.has_shortcuts {
            let estimate = goal_heuristic.estimate_from(on_view.at) - self.allowance.extra;
            return ((estimate * self.allowance.cheapest / area_costs.cheapest).max(0.0), None);
        }
        let start = endpoints.start_leg.map_or(on_view, |leg| leg.end);
        let is_joined = |goal: &Vertex| endpoints.goal_legs.iter().any(|leg| leg.on_view == *goal);
        let goals = endpoints.goals.iter().map(|goal| goal.vertex).filter(|goal| !is_joined(goal));
        // A link may climb for less than a walk would.
        let counts_height = within == 0.0 && eroded.source.links.list.is_empty();
        let length = |&goal: &Vertex| match counts_height {
            true => start.distance(goal),
            false => (distance(start.at, goal.at) - within).max(0.0),
        };
        let Some(goal) = least(goals.chain(endpoints.goal_legs.iter().map(|leg| leg.end)), length)
        else {
            return (0.0, None);
        };
        let end = if within == 0.0 {
            goal
        } else {
            start.lerp(goal, length(&goal) / distance(start.at, goal.at))
        };
        (self.allowance.cheapest * length(&goal), Some([start, end]).filter(|_| start.y == goal.y))
    }

    /// On level ground of one cost, takes the shortcuts that only the wedges hid from the search: the
    /// straight line, and the ways past the ends of the legs. Returns the new cost.
    fn shorten(
        &mut self,
        eroded: Eroded,
        path: &mut Vec<SurfacePoint>,
        mut cost: f64,
        (straight, line): (f64, Option<[Vertex; 2]>),
    ) -> f64 {
        let (allowance, around) = (&mut self.allowance, &mut self.context.endpoints.surroundings);
        let is_there = line.is_some_and(|[start, end]| start == end);
        if cost <= straight || !(allowance.is_plain || is_there) {
            return cost;
        }
        let most = 2.0 * allowance.extra + 0.25 * allowance.cheapest * eroded.view.radius();
        if let Some(line) =
            line.filter(|&line| cost - straight <= most && eroded.can_walk(line, around))
        {
            path.clear();
            path.extend(
                line.map(off_the_view).into_iter().take(1 + usize::from(line[0] != line[1])),
            );
            allowance.is_shortened = true;
            return straight;
        }
        for (end, _) in
            allowance.legs.iter().enumerate().filter(|(_, leg)| leg.is_some() && allowance.is_plain)
        {
            let first = end * path.len().saturating_sub(3);
            if let [a, b, c, ..] = path[first..]
                && [b.arc, c.arc] == [NONE; 2]
                && eroded.can_walk([a.vertex, c.vertex], around)
            {
                let [a, b, c] = [a, b, c].map(|point| point.vertex);
                cost -= allowance.cheapest * (a.distance(b) + b.distance(c) - a.distance(c));
                path.remove(first + 1);
                allowance.is_shortened = true;
            }
        }
        cost
    }

    /// A lower bound on the cost to a goal, if this path ends at the closest point that the search could afford.
    fn least_beyond(&self, eroded: Eroded, path: &[SurfacePoint]) -> f64 {
        let QueryContext { endpoints, area_costs, .. } = &self.context;
        let (Some(end), Some(spent)) = (path.last(), endpoints.nearest_max_cost) else {
            return 0.0;
        };
        let gaps = endpoints.requested[1..].iter().map(|goal| distance(goal.at, end.vertex.at));
        let gap = (gaps.fold(f64::INFINITY, f64::min) - self.allowance.within).max(0.0);
        let is_walked = eroded.source.links.list.is_empty() && !self.is_refined;
        self.allowance.lower_bound(spent + if is_walked { area_costs.cheapest * gap } else { 0.0 })
    }
}

fn off_the_view(vertex: Vertex) -> SurfacePoint {
    SurfacePoint { vertex, edge: NONE, arc: NONE }
}
