//! What holds an agent up, as ground to plan around.

use crate::agents::Agents;
use crate::avoid::{Body, Role};
use crate::geometry::{Disc, Point, Vec2};
use crate::passages::{Pinch, passing_width};
use crate::step::SIGHT_RADII;
use crate::surface::Ground;
use crate::trip::{Trip, Turn};

/// A jam has at most this many discs.
const MAX_DISCS: usize = 96;
/// An opening up to this many radii wide can be jammed by moving agents.
const MAX_OPENING_RADII: f64 = 10.0;

#[derive(Clone)]
pub struct Jam {
    pub discs: Vec<Disc>,
    /// A detour that costs more than this takes longer than waiting.
    pub max_cost: Option<f64>,
}

impl Jam {
    /// Discs to go around at any cost, and those that the route already avoids.
    fn with_earlier(mut discs: Vec<Disc>, trip: &Trip) -> Self {
        let earlier = trip.route.avoids.iter().filter(|disc| !discs.contains(disc));
        discs.extend(Vec::from_iter(earlier.copied()));
        discs.truncate(MAX_DISCS);
        Self { discs, max_cost: None }
    }

    /// The agents that stand fast in front of an agent, or the goals of others that block a lane on its way back to
    /// its own, or else the opening that it is queuing for.
    pub fn ahead_of(agents: &Agents, index: usize, ground: &mut Ground) -> Option<Self> {
        let (agent, me) = (agents.get(index), &agents.bodies[index]);
        let (trip, gap) = (agent.going()?, ground.surface.floor_gap(me.radius));
        let others = || {
            agents.bodies.iter().filter(|other| {
                other.agent != me.agent && (other.height - me.height).abs() < 2.0 * gap
            })
        };
        let space = |other: &Body| other.at.distance(me.at) - other.radius - me.radius;
        let stands = |other: &&Body| other.role == Role::Fixed && other.velocity == Vec2::ZERO;
        if others().filter(stands).any(|other| space(other) < 3.0 * me.radius) {
            let near =
                others().filter(stands).filter(|other| space(other) < SIGHT_RADII * me.radius);
            let disc = |body: &Body| Disc {
                centre: Point { at: body.at, height: body.height },
                radius: body.radius,
            };
            let mut discs = Vec::from_iter(near.map(disc));
            discs.sort_by_key(|disc| disc.centre.at.distance_squared(me.at).to_bits());
            return Some(Self::with_earlier(discs, trip));
        }

        if trip.progress.is_returning() {
            let discs = goals_in_lanes(me, trip, others(), ground);
            if !discs.is_empty() {
                return Some(Self::with_earlier(discs, trip));
            } else if trip.progress.delay == 0.0 {
                return None;
            }
        }

        let opening = opening_ahead(trip, ground)?;
        let distance = opening.point.at.distance(me.at);
        (distance > 0.5 * opening.width + 2.0 * me.radius).then_some(())?;
        let is_before_me = |other: &&Body| {
            other.heading != Vec2::ZERO
                && other.at.distance(opening.point.at) < distance + 2.0 * me.radius
        };
        let lanes = (opening.width / (2.4 * me.radius)).max(1.0);
        let queue = others().filter(is_before_me).count() as f64 * 1.5 * agent.limits.pace / lanes;
        let lane = trip
            .passage
            .as_ref()
            .filter(|passage| passage.turn.is_refused())
            .map_or(0.0, |passage| passage.to - passage.from);
        let worth = queue.max(trip.progress.delay) * agent.options.speed + 0.5 * lane;
        let (here, end) = (trip.route.section().at(trip.follower.along), trip.route.end());
        let max_cost =
            (end.cost - here.cost) * (1.0 + worth / (end.along - here.along).max(me.radius));
        let discs = vec![Disc { centre: opening.point, radius: 0.5 * opening.width }];
        Some(Self { discs, max_cost: Some(max_cost) })
    }
}

/// The goals of other agents that lie on the rest of a route, where it is too narrow to pass them.
fn goals_in_lanes<'a>(
    me: &Body,
    trip: &Trip,
    others: impl Iterator<Item = &'a Body>,
    ground: &mut Ground,
) -> Vec<Disc> {
    let (section, from) = (trip.route.section(), trip.follower.along);
    let near = others.filter(|other| other.goal.distance(me.at) < trip.progress.remaining);
    let blocking = near.filter_map(|other| {
        let (centre, radius) = (Point { at: other.goal, height: other.height }, other.radius);
        let along = section.project(centre, from, section.end().along);
        let width = passing_width(me.radius, radius);
        let is_on_way = section.at(along).point.at.distance(centre.at) < me.radius + radius
            && centre.at.distance(me.goal).min(centre.at.distance(me.at))
                > 0.9 * (me.radius + radius);
        (is_on_way && Pinch::find(ground, section, along, width).0.is_some())
            .then_some(Disc { centre, radius })
    });
    blocking.filter(|disc| !trip.route.avoids.contains(disc)).take(MAX_DISCS).collect()
}

/// The entry of the agent's next passage, or the narrowest place on the next part of its route.
fn opening_ahead(trip: &Trip, ground: &mut Ground) -> Option<Pinch> {
    let (along, radius) = (trip.follower.along, ground.radius);
    if let Some(passage) = &trip.passage {
        return (passage.turn != Turn::Granted || along < passage.from).then_some(passage.entry);
    }
    let samples = (0..2 * SIGHT_RADII as u32).map(|sample| along + f64::from(sample) * radius);
    let section = trip.route.section();
    let ahead = samples.take_while(|&along| along < section.end().along);
    let pinches =
        ahead.filter_map(|along| Pinch::find(ground, section, along, MAX_OPENING_RADII * radius).0);
    pinches.min_by_key(|pinch| pinch.width.to_bits())
}
