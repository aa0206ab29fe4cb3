//! Takes the search's zigzags out of a path, and pulls it tight.
//!
//! It replaces random stretches by a curve between their ends, or by two curves through a pose near their middle,
//! whenever that is free and cheaper. So the path stays made of lines and arcs that the vehicle can drive.

use fastrand::Rng;

use crate::model::Model;
use crate::motion::{Pose, Segment, merge};
use crate::steering::{Curve, Gears};

/// The tries for each segment of the search's path, and the fewest and the most in all.
const TRIES_PER_SEGMENT: usize = 20;
const TRIES: [usize; 2] = [400, 40_000];
/// A change must save this share of its stretch's cost, or it would only add segments.
const LEAST_GAIN: f64 = 1e-4;

pub struct Smoother {
    pub path: Vec<Segment>,
    tries: usize,
    tried: usize,
    rng: Rng,
    curves: Vec<(f64, Curve)>,
}

/// A point of a path: a segment, and the share of it that lies before.
type Place = (usize, f64);

impl Smoother {
    pub fn new(mut path: Vec<Segment>) -> Self {
        merge(&mut path);
        let tries = if path.is_empty() {
            0
        } else {
            (TRIES_PER_SEGMENT * path.len()).clamp(TRIES[0], TRIES[1])
        };
        Self { path, tries, tried: 0, rng: Rng::with_seed(0), curves: Vec::new() }
    }

    pub fn is_done(&self) -> bool {
        self.tried == self.tries || self.path.is_empty()
    }

    fn chance(&mut self) -> f64 {
        f64::from(self.rng.u32(..)) / f64::from(u32::MAX)
    }

    /// The place that lies this far along from the start of a segment, or back from there.
    fn place(&self, model: &Model, mut index: usize, mut offset: f64) -> Place {
        let length = |index: usize| model.tastes.length(self.path[index].1);
        while offset < 0.0 && index > 0 {
            index -= 1;
            offset += length(index);
        }
        while offset > length(index) && index + 1 < self.path.len() {
            offset -= length(index);
            index += 1;
        }
        (index, (offset / length(index)).clamp(0.0, 1.0))
    }

    fn pose(&self, (index, share): Place) -> Pose {
        self.path[index].0.after(self.path[index].1.times(share))
    }

    fn stretch(&self, from: Place, to: Place) -> impl Iterator<Item = Segment> + Clone {
        let parts = (from.0..=to.0).map(move |index| {
            let [begin, end] = [
                if index == from.0 { from.1 } else { 0.0 },
                if index == to.0 { to.1 } else { 1.0 },
            ];
            let pose = if begin == 0.0 { self.path[index].0 } else { self.pose(from) };
            (pose, self.path[index].1.times(end - begin))
        });
        parts.filter(|(_, motion)| !motion.is_negligible())
    }

    /// Tries one change.
    pub fn advance(&mut self, model: &mut Model) {
        self.tried += 1;
        model.charge(20 + self.path.len() as u64 / 16);
        // A stretch lies around the start of a segment. Each size is as likely as one of half of it.
        let scale = model.radius + model.footprint.circumscribed + 1.0;
        let size = scale * libm::exp2(7.0 * self.chance() - 2.0);
        let (index, [back, on]) =
            (self.rng.u32(..self.path.len() as u32) as usize, [self.chance(), self.chance()]);
        let [from, to] = [-back, on].map(|share| self.place(model, index, share * size));
        // The first and the last tries only cut corners, which leaves few segments.
        let bends = self.tried.is_multiple_of(2)
            && (self.tries / 8..self.tries * 3 / 4).contains(&self.tried);
        let via = bends.then(|| {
            let (pose, nudge) = (self.path[index].0, libm::exp2(-2.0 - 5.0 * self.chance()));
            let [aside, turn] =
                [self.chance(), self.chance()].map(|chance| nudge * (2.0 * chance - 1.0));
            Pose {
                at: pose.placer()([0.0, aside * size * back.min(on)]),
                heading: pose.heading + 2.0 * turn,
            }
        });
        self.try_to_replace(model, from, via, to);
    }

    fn try_to_replace(&mut self, model: &mut Model, from: Place, via: Option<Pose>, to: Place) {
        let (prices, end) = (model.tastes, (self.path.len() - 1, 1.0));
        let gear_of = |segment: &Segment| Some(segment.1.gear()).filter(|&gear| gear != 0);
        let before = self.path[..from.0 + usize::from(from.1 > 0.0)].iter().rev().find_map(gear_of);
        let after = self.path[to.0 + usize::from(to.1 == 1.0)..].iter().find_map(gear_of);
        let (around, old) = ([before, after].map(|gear| gear.unwrap_or(0)), self.stretch(from, to));
        let gears = match [1, -1].map(|gear| old.clone().any(|(_, motion)| motion.gear() == gear)) {
            [_, false] => Gears::Forward,
            [false, true] => Gears::Reverse,
            [true, true] => Gears::Both,
        };
        let limit = model.cost_between(prices, old, around) * (1.0 - LEAST_GAIN);
        let (mut new, mut least, mut start) = (Vec::<Segment>::new(), 0.0, self.pose(from));
        for (pose, next_gear) in
            via.map(|via| (via, 0)).into_iter().chain([(self.pose(to), around[1])])
        {
            let gear = new.iter().rev().find_map(gear_of).unwrap_or(around[0]);
            model.list_curves(prices, [start, pose], gears, [gear, next_gear], &mut self.curves);
            let Some((cost, curve)) = self.curves.first().filter(|(cost, _)| least + cost < limit)
            else {
                return;
            };
            new.extend(start.along(curve));
            (least, start) = (least + cost, pose);
        }
        if model.cost_between(prices, new.iter().copied(), around) < limit
            && new.iter().all(|&segment| model.is_free(segment))
        {
            let (head, tail) = (self.stretch((0, 0.0), from), self.stretch(to, end));
            self.path = head.chain(new).chain(tail).collect();
            merge(&mut self.path);
            model.charge(self.path.len() as u64);
        }
    }
}
