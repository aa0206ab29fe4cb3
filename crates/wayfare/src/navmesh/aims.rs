//! The heuristic: the straight line to a goal, or to a link that is cheaper than walking.

use super::bounds::Bounds;
use super::ends::Ends;
use super::plane::{Xz, distance};
use super::surface::Surface;

/// With more goals, or more such links, than this, one bound stands for them all.
const MAX_AIMS: usize = 24;

/// A position, and a lower bound on the cost from there.
#[derive(Clone, Copy)]
pub struct Aim {
    pub at: Xz,
    pub rest: f64,
}

#[derive(Clone, Default)]
pub struct Aims {
    pub list: Vec<Aim>,
    /// The cost of a unit of length on the cheapest ground.
    rate: f64,
    /// No estimate is above this.
    cap: f64,
}

impl Aims {
    pub fn set(&mut self, surface: &Surface, ends: &Ends, rate: f64) {
        (self.rate, self.cap) = (rate, f64::INFINITY);
        self.list.clear();
        for goal in &ends.goals {
            if self.list.len() <= MAX_AIMS && self.list.iter().all(|aim| aim.at != goal.vertex.at) {
                self.list.push(Aim { at: goal.vertex.at, rest: -rate * ends.within });
            }
        }
        if self.list.len() > MAX_AIMS {
            let [low, high] = Bounds::of(ends.goals.iter().map(|goal| goal.vertex)).corners();
            let at = low.toward(high, 0.5).at;
            let radius =
                ends.goals.iter().map(|goal| distance(goal.vertex.at, at)).fold(0.0, f64::max);
            self.list.clear();
            self.list.push(Aim { at, rest: -rate * (radius + ends.within) });
        }
        let shortcuts = surface.links.list.iter().filter_map(|link| {
            let (from, to) = (link.entrances.first()?.vertex.at, link.exits.first()?.vertex.at);
            (link.cost < rate * distance(from, to)).then_some((from, to, link.cost))
        });
        if shortcuts.clone().count() > MAX_AIMS {
            // A path that takes any ends with one.
            self.cap =
                shortcuts.map(|(_, to, cost)| cost + self.from(to)).fold(f64::INFINITY, f64::min);
            return;
        }
        let goals = self.list.len();
        self.list.extend(shortcuts.clone().map(|(at, ..)| Aim { at, rest: f64::INFINITY }));
        let mut is_settled = self.list.len() == goals;
        while !std::mem::replace(&mut is_settled, true) {
            for (aim, (_, to, cost)) in (goals..).zip(shortcuts.clone()) {
                let rest = cost + self.from(to);
                is_settled &= rest >= self.list[aim].rest;
                self.list[aim].rest = rest.min(self.list[aim].rest);
            }
        }
    }

    /// Makes every estimate 0.
    pub fn blind(&mut self) {
        self.cap = 0.0;
    }

    pub fn is_informed(&self) -> bool {
        self.cap > 0.0
    }

    /// A lower bound on the cost to a goal, given one on the length to each position.
    #[inline(always)]
    pub fn estimate(&self, length: impl Fn(Xz) -> f64) -> f64 {
        let mut least = self.cap;
        for aim in &self.list {
            let cost = self.rate * length(aim.at) + aim.rest;
            least = if cost < least { cost } else { least };
        }
        if least > 0.0 { least } else { 0.0 }
    }

    #[inline(always)]
    pub fn from(&self, from: Xz) -> f64 {
        self.estimate(|to| distance(from, to))
    }

    /// The position that seems best to head for.
    #[inline(always)]
    pub fn best(&self, from: Xz) -> Xz {
        match &self.list[..] {
            [aim] => aim.at,
            aims => super::polygon::least(aims.iter(), |aim| {
                self.rate * distance(from, aim.at) + aim.rest
            })
            .map_or(from, |aim| aim.at),
        }
    }
}
