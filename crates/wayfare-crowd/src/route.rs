//! The line that an agent follows to its goal.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geometry::{Disc, Point, Rect, Segment, Vec2};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Waypoint {
    pub point: Point,
    /// The length of the route up to here, as seen from above. A link counts as its cost.
    pub along: f64,
    /// The cost of the route up to here.
    pub cost: f64,
}

/// A link that leads from the waypoint at `index` to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RouteLink {
    pub index: usize,
    pub cost: f64,
    pub id: Option<Arc<str>>,
    pub class: Option<char>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    /// There is always at least one.
    pub waypoints: Vec<Waypoint>,
    pub links: Vec<RouteLink>,
    /// The number of links that the agent has taken.
    pub links_taken: usize,
    /// The jam that the route was planned around. No shortcut may cross it.
    pub avoids: Vec<Disc>,
}

impl Route {
    pub fn starting_at(point: Point) -> Self {
        let waypoints = vec![Waypoint { point, along: 0.0, cost: 0.0 }];
        Self { waypoints, links: Vec::new(), links_taken: 0, avoids: Vec::new() }
    }

    /// A straight line that takes no account of the map.
    pub fn straight(from: Point, to: Point) -> Self {
        let mut route = Self::starting_at(from);
        route.push(to, f64::from(f32::MAX));
        route
    }

    pub fn end(&self) -> Waypoint {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// Adds a straight leg of this cost.
    pub fn push(&mut self, point: Point, cost: f64) {
        let end = self.end();
        let along = end.along + end.point.at.distance(point.at);
        if along > end.along {
            self.waypoints.push(Waypoint { point, along, cost: end.cost + cost });
        }
    }

    pub fn push_link(&mut self, point: Point, link: RouteLink) {
        let (end, index) = (self.end(), self.waypoints.len() - 1);
        let along = end.along + link.cost.min(1e9);
        self.waypoints.push(Waypoint { point, along, cost: end.cost + link.cost.min(1e9) });
        self.links.push(RouteLink { index, ..link });
    }

    /// The index of the first waypoint after the last link.
    pub fn last_landing(&self) -> usize {
        self.links.last().map_or(0, |link| link.index + 1)
    }

    /// Makes the last leg lead to another point, which should be near its end.
    pub fn move_end(&mut self, point: Point) {
        let mut cost_per_length = 1.0;
        if let [.., before, end] = self.waypoints[self.last_landing()..] {
            cost_per_length = (end.cost - before.cost) / (end.along - before.along);
            self.waypoints.pop();
        }
        self.push(point, cost_per_length * self.end().point.at.distance(point.at));
    }

    pub fn next_link(&self) -> Option<&RouteLink> {
        self.links.get(self.links_taken)
    }

    /// The part that the agent is on, between two links.
    #[inline]
    pub fn section(&self) -> Section<'_> {
        let first = self.links_taken.checked_sub(1).map_or(0, |last| self.links[last].index + 1);
        let last = self.next_link().map_or(self.waypoints.len() - 1, |link| link.index);
        Section(&self.waypoints[first..=last])
    }

    /// The waypoints that lie further along than this.
    pub fn beyond(&self, along: f64) -> &[Waypoint] {
        &self.waypoints[self.waypoints.partition_point(|waypoint| waypoint.along <= along)..]
    }

    /// True if the rest of the route passes within a margin of one of some boxes.
    pub fn passes(&self, along: f64, boxes: &[Rect], margin: f64) -> bool {
        let first = (self.waypoints.len() - self.beyond(along).len()).saturating_sub(1);
        boxes.iter().map(|area| area.grown(margin)).any(|area| {
            self.waypoints[first..]
                .windows(2)
                .any(|leg| area.is_crossed_by(Segment::new(leg[0].point.at, leg[1].point.at)))
        })
    }

    /// True if a shortcut between two points would lead into the jam that the route avoids.
    #[inline]
    pub fn forbids(&self, from: Point, to: Vec2, radius: f64) -> bool {
        self.avoids.iter().any(|&Disc { centre, radius: jam }| {
            let room = (jam + 0.5 * radius).min(0.99 * from.at.distance(centre.at));
            Segment::new(from.at, to).closest(centre.at).distance(centre.at) < room
        })
    }

    pub fn is_valid(&self) -> bool {
        let is_ordered = |leg: &[Waypoint]| leg[0].along <= leg[1].along;
        !self.waypoints.is_empty()
            && self
                .waypoints
                .iter()
                .all(|waypoint| waypoint.point.is_finite() && waypoint.along.is_finite())
            && self.waypoints.windows(2).all(is_ordered)
            && self.links.windows(2).all(|pair| pair[0].index < pair[1].index)
            && self.links.iter().all(|link| link.index < self.waypoints.len() - 1)
            && self.links_taken <= self.links.len()
    }
}

/// Some waypoints with no link between them.
#[derive(Clone, Copy)]
pub struct Section<'a>(&'a [Waypoint]);

impl Section<'_> {
    pub fn start(self) -> Waypoint {
        self.0[0]
    }

    pub fn end(self) -> Waypoint {
        self.0[self.0.len() - 1]
    }

    /// The index of the last waypoint that is at most this far along, or else 0.
    fn index(self, along: f64) -> usize {
        self.0.partition_point(|waypoint| waypoint.along <= along).saturating_sub(1)
    }

    /// The last corner that is at most this far along.
    pub fn corner_before(self, along: f64) -> Waypoint {
        self.0[self.index(along)]
    }

    pub fn corner_after(self, along: f64) -> Waypoint {
        self.0[(self.index(along) + 1).min(self.0.len() - 1)]
    }

    /// The point that is this far along, or the nearer end.
    pub fn at(self, along: f64) -> Waypoint {
        match self.0[self.index(along)..] {
            [before, after, ..] if along > before.along => {
                let fraction = (along - before.along) / (after.along - before.along);
                let cost = before.cost + fraction * (after.cost - before.cost);
                Waypoint { point: before.point.lerp(after.point, fraction), along, cost }
            }
            _ => self.corner_before(along),
        }
    }

    /// The direction of the route over a stretch of it.
    pub fn direction(self, from: f64, to: f64) -> Vec2 {
        (self.at(to).point.at - self.at(from).point.at).normalize_or_zero()
    }

    /// How far along the closest point to `point` is, within a stretch of the route.
    pub fn project(self, point: Point, from: f64, to: f64) -> f64 {
        let last = (self.index(to) + 1).min(self.0.len() - 1);
        let mut best = (f64::INFINITY, self.start().along);
        for leg in self.0[self.index(from).min(last)..=last].windows(2) {
            let (before, length) = (leg[0].along, leg[1].along - leg[0].along);
            let fraction = Segment::new(leg[0].point.at, leg[1].point.at).fraction(point.at);
            let along = (before + fraction * length).min(to).max(from.max(before));
            let distance =
                leg[0].point.lerp(leg[1].point, (along - before) / length).distance(point);
            if distance <= best.0 {
                best = (distance, along);
            }
        }
        if best.0.is_finite() { best.1 } else { from.max(best.1).min(self.end().along) }
    }
}
