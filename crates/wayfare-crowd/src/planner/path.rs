//! Making a route of the engine's path.

use super::job::Member;
use crate::geometry::{Disc, Point, Vec2};
use crate::route::{Route, RouteLink, Waypoint};
use crate::status::AgentReason;
use crate::step::SIGHT_RADII;
use crate::surface::{Ground, Location, Surface};

/// The ends of one agent's route.
#[derive(Clone, Copy)]
pub struct Ends {
    pub start: Location,
    /// The goal as it was given.
    pub goal: Point,
    /// The point at or beside the goal where the agent fits.
    pub target: Option<Location>,
    /// How close to the goal is close enough.
    pub within: f64,
    offset: Option<Vec2>,
}

impl Ends {
    pub fn new(ground: &mut Ground, member: &Member, goal: Point) -> Result<Self, AgentReason> {
        let start = ground.locate(member.from).ok_or(AgentReason::StartBlocked)?;
        let target = ground.locate_near(goal).and_then(|goal| ground.fit(goal));
        let &Member { ref options, offset, leader_range, .. } = member;
        let within = options.within + if target.is_some() { 0.0 } else { leader_range };
        let may_arrive = target.is_some() || within > 0.0 || options.nearest;
        may_arrive
            .then_some(Self { start, goal, target, within, offset })
            .ok_or(AgentReason::GoalBlocked)
    }

    /// The ends to try next if a leader stands where its follower does not fit, and the place beside it cannot be reached.
    pub fn short_of_leader(&self, member: &Member) -> Option<Self> {
        let is_aside = self.target?.point.at != self.goal.at && member.leader_range > 0.0;
        is_aside.then_some(Self {
            target: None,
            within: self.within + member.leader_range,
            ..*self
        })
    }

    /// The agent's own place, for a route that would otherwise end at `end`.
    fn place(&self, ground: &mut Ground, end: Location) -> Location {
        self.offset.map_or(end, |offset| ground.walk_toward(end, end.point.at + offset))
    }

    /// The straight line, if no route can be cheaper.
    pub fn straight_route(&self, ground: &mut Ground) -> Option<Route> {
        let (start, place) = (self.start.point, self.place(ground, self.target?).point);
        let length = start.at.distance(place.at);
        let is_level = match ground.surface {
            Surface::Grid(_) => true,
            Surface::Mesh(mesh) => {
                matches!(mesh.bounds().map(|corner| corner[mesh.up().axis()]), [low, high] if low == high)
            }
        };
        let is_short = length <= 0.25 * SIGHT_RADII * ground.radius;
        (is_short || is_level && !ground.surface.has_links()).then_some(())?;
        let cost = ground.walk_to(self.start, place, ground.walking_clearance())?.cost;
        let mut route = Route::starting_at(start);
        route.push(place, cost);
        (cost <= 1.01 * ground.cost_range()[0] * length).then_some(route)
    }
}

#[derive(Default)]
pub struct Path {
    pub points: Vec<Point>,
    /// Their indexes are those of `points`.
    pub links: Vec<RouteLink>,
}

impl Path {
    pub fn into_route(self, ground: &mut Ground, ends: &Ends, avoids: Vec<Disc>) -> Route {
        let mut route = Route { avoids, ..Route::starting_at(ends.start.point) };
        let (mut links, mut here) = (self.links.into_iter().peekable(), Some(ends.start));
        for (index, &point) in self.points.iter().enumerate() {
            if let Some(link) = links.next_if(|link| link.index + 1 == index) {
                straighten(ground, &mut route);
                route.push_link(point, link);
                here = None;
            } else {
                here = extend(ground, &mut route, here, point);
            }
        }
        if let Some(end) = ground.locate(route.end().point) {
            let end = match ends.target {
                Some(target)
                    if target.point.distance(end.point) <= 2.0 + 2.0 * ground.radius
                        && ground.walk_to(end, target.point, 0.0).is_some() =>
                {
                    target
                }
                _ => ground.walk_toward(end, ends.goal.at),
            };
            extend(ground, &mut route, None, end.point);
            let place = ends.place(ground, end);
            extend(ground, &mut route, Some(end), place.point);
            if ends.offset.is_some() {
                cut_to_end(ground, &mut route, 4.0 * end.point.distance(place.point));
            }
        }
        straighten(ground, &mut route);
        route
    }
}

/// Adds a leg at its cost. `from` is the location of the route's end, if that is known. Returns that of the new end.
fn extend(
    ground: &mut Ground,
    route: &mut Route,
    from: Option<Location>,
    to: Point,
) -> Option<Location> {
    let (end, [least, _], is_uniform) =
        (route.end().point, ground.cost_range(), ground.uniform_cost().is_some());
    let walk = (!is_uniform)
        .then(|| from.or_else(|| ground.locate(end)).and_then(|from| ground.walk(from, to.at, 0.0)))
        .flatten();
    route.push(to, walk.map_or(least * end.at.distance(to.at), |walk| walk.cost));
    walk.map(|walk| walk.end)
}

/// The cost of the straight line between two waypoints, if it is open and no dearer than the route.
fn shortcut(ground: &mut Ground, route: &Route, from: Waypoint, to: Waypoint) -> Option<f64> {
    (!route.forbids(from.point, to.point.at, ground.radius)).then_some(())?;
    let start = ground.locate(from.point)?;
    let cost = ground.walk_to(start, to.point, ground.walking_clearance())?.cost;
    (cost <= 1.001 * (to.cost - from.cost)).then_some(cost)
}

/// Leads straight to the end from as early as possible, so that a member of a group does not go by way of the goal.
fn cut_to_end(ground: &mut Ground, route: &mut Route, range: f64) {
    let (end, mut best) = (route.end(), None);
    for index in (route.last_landing()..route.waypoints.len().saturating_sub(2)).rev() {
        let from = route.waypoints[index];
        let Some(cost) = shortcut(ground, route, from, end) else { break };
        best = Some((index, cost));
        if end.along - from.along > range {
            break;
        }
    }
    if let Some((index, cost)) = best {
        route.waypoints.truncate(index + 1);
        route.push(end.point, cost);
    }
}

/// On a grid, pulls the part of the route after its last link tight. A mesh's paths are tight already.
fn straighten(ground: &mut Ground, route: &mut Route) {
    if matches!(ground.surface, Surface::Mesh(_)) {
        return;
    }
    let first = route.last_landing();
    let corners = route.waypoints.split_off(first);
    route.waypoints.push(corners[0]);
    let mut from = 0;
    while from + 1 < corners.len() {
        // The stride doubles while the lines are open, and then halves.
        let (mut to, mut cost) = (from + 1, corners[from + 1].cost - corners[from].cost);
        let (mut stride, mut is_growing) = (1, true);
        while stride > 0 && to + 1 < corners.len() {
            let next = (to + stride).min(corners.len() - 1);
            match shortcut(ground, route, corners[from], corners[next]) {
                Some(found) => (to, cost) = (next, found),
                None => is_growing = false,
            }
            stride = if is_growing { 2 * stride } else { stride / 2 };
        }
        route.push(corners[to].point, cost);
        from = to;
    }
}
