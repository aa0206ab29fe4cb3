//! What an explanation finds.

use std::collections::BTreeMap;

use super::audit::{HeuristicCheck, Inconsistency, Overestimate};
use crate::query::{Answer, Query};

/// The answer to a query, and why. `Display` gives it in sentences. See [`Explain`](crate::Explain).
#[derive(Clone, Debug)]
pub struct Explanation<P> {
    /// What the query gives.
    pub answer: Answer<P>,
    /// What its path pays for: terrain from the costliest, and then links in order.
    pub expenses: Vec<Expense<P>>,
    /// The cost of the cheapest path with no budget, where that is known.
    pub cheapest: Option<f64>,
    /// If there is no path at any cost: the region of the start and of each goal, or `None` where
    /// the unit cannot stand. Empty on a map of more than 2^25 cells.
    pub regions: Vec<Option<Region>>,
    /// If there is no path at any cost: the walls in the way.
    pub breach: Option<Breach<P>>,
    /// If there is no path at any cost: what else is to blame. Each stands for all
    /// the barriers of its kind, without which there would be a path, and names the first.
    pub causes: Vec<Cause<P>>,
    /// The route that [`Explain::via`](crate::Explain::via) asked about.
    pub via: Option<Via<P>>,
    /// `None` if an end is blocked. So it is for a named heuristic that the search does not use, that is
    /// for paths at any angle, or that is on more than 2^22 cells or 2^19 voxels.
    pub heuristic: Option<HeuristicCheck<P>>,
    pub(super) query: Query<P>,
    pub(super) why_not_jumps: &'static str,
    pub(super) nouns: [&'static str; 2],
}

impl<P> Explanation<P> {
    /// The walls of its [`breach`](Self::breach), if it names any.
    pub fn walls_to_remove(&self) -> Option<&[P]> {
        match self.breach.as_ref()? {
            Breach::Fewest(walls) | Breach::Enough(walls) => Some(walls),
            _ => None,
        }
    }

    /// Converts every cost and length to another unit, such as from cells to metres.
    #[must_use]
    pub fn convert(mut self, convert: impl Fn(f64) -> f64) -> Self {
        let mut numbers: Vec<&mut f64> = self.answer.verdict.costs_mut().collect();
        numbers.extend(self.cheapest.iter_mut().chain(&mut self.query.budget.limits.max_cost));
        numbers.push(&mut self.query.options.radius);
        for expense in &mut self.expenses {
            match expense {
                Expense::Terrain { length, cost, .. } => numbers.extend([length, cost]),
                Expense::Overlay { cost } | Expense::Link { cost, .. } => numbers.push(cost),
            }
        }
        for cause in &mut self.causes {
            if let Cause::Seam { width, .. } | Cause::Radius { fits: width, .. } = cause {
                numbers.push(width);
            }
        }
        if let Some(Via { cost, extra, .. }) = &mut self.via {
            numbers.extend(cost.iter_mut().chain(extra));
        }
        if let Some(HeuristicCheck { overestimate, inconsistency }) = &mut self.heuristic {
            if let Some(Overestimate { h, cost, .. }) = overestimate {
                numbers.extend([h, cost]);
            }
            if let Some(Inconsistency { h, cost, .. }) = inconsistency {
                numbers.extend(h.iter_mut().chain([cost]));
            }
        }
        numbers.into_iter().for_each(|number| *number = convert(*number));
        self
    }
}

/// A part of the cost of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expense<P> {
    /// All of its way over one class of ground.
    #[non_exhaustive]
    Terrain {
        /// Its character or label, or `*` for cells that have a cost of their own.
        class: char,
        /// How far it goes.
        length: f64,
        /// What that costs.
        cost: f64,
    },
    /// What the query's overlay adds.
    #[non_exhaustive]
    Overlay {
        /// In all.
        cost: f64,
    },
    /// A link, or an edge of a graph.
    #[non_exhaustive]
    Link {
        /// Where it begins.
        from: P,
        /// Where it leads.
        to: P,
        /// What it costs.
        cost: f64,
    },
}

impl<P> Expense<P> {
    /// Its part of the cost.
    pub fn cost(&self) -> f64 {
        let (Self::Terrain { cost, .. } | Self::Overlay { cost } | Self::Link { cost, .. }) = *self;
        cost
    }
}

/// Adds up the parts of a path.
pub struct Expenses<P> {
    /// The length and the cost on each class.
    terrain: BTreeMap<char, [f64; 2]>,
    pub overlay: f64,
    links: Vec<Expense<P>>,
}

impl<P> Expenses<P> {
    pub fn new() -> Self {
        Self { terrain: Default::default(), overlay: 0.0, links: Vec::new() }
    }

    pub fn walk(&mut self, class: char, length: f64, rate: f64) {
        if length > 0.0 {
            let sums = self.terrain.entry(class).or_default();
            *sums = [sums[0] + length, sums[1] + length * rate];
        }
    }

    pub fn link(&mut self, from: P, to: P, cost: f64) {
        self.links.push(Expense::Link { from, to, cost });
    }

    pub fn finish(self) -> Vec<Expense<P>> {
        let terrain =
            |(class, [length, cost]): (_, [f64; 2])| Expense::Terrain { class, length, cost };
        let mut all: Vec<_> = self.terrain.into_iter().map(terrain).collect();
        all.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        all.extend((self.overlay > 0.0).then_some(Expense::Overlay { cost: self.overlay }));
        all.extend(self.links);
        all
    }
}

/// A part of a map that moves join, in one direction or the other. Links do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// From 1, in the order of the map's cells, nodes or polygons.
    pub number: u32,
    /// How many of those it has.
    pub size: u64,
}

impl Region {
    /// The regions with some of the numbers that a map's parts have. 0 is none.
    pub(crate) fn each_among(all: &[u32], wanted: impl Iterator<Item = u32>) -> Vec<Option<Self>> {
        let mut sizes = vec![0; all.iter().max().map_or(0, |&most| most as usize + 1)];
        all.iter().for_each(|&number| sizes[number as usize] += 1);
        wanted
            .map(|number| (number > 0).then(|| Self { number, size: sizes[number as usize] }))
            .collect()
    }
}

/// The walls to make free so that there is a path.
#[derive(Clone, Debug, PartialEq)]
pub enum Breach<P> {
    /// These, from the start's side, and no fewer would do.
    Fewest(Vec<P>),
    /// These would do. For a large unit among many walls, it is too much work to prove that no fewer would.
    Enough(Vec<P>),
    /// No walls would do.
    Impossible,
    /// Both ends are in regions too vast to search.
    Unknown,
}

/// Something without which there would be a path.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause<P> {
    /// The unit is too big.
    #[non_exhaustive]
    Size {
        /// The largest size that has a path.
        fits: u32,
        /// Where a unit of that size passes, and no larger one can follow.
        gap: P,
    },
    /// The unit's radius is too large.
    #[non_exhaustive]
    Radius {
        /// A radius that has a path, and is within 1/256 of the query's radius of the largest that has.
        fits: f64,
        /// Where a unit of that radius passes, and a slightly larger one cannot follow.
        gap: P,
    },
    /// The query blocks some terrain.
    #[non_exhaustive]
    Profile {
        /// Together they would open a path, and none can be spared.
        classes: Vec<char>,
    },
    /// The query's overlay makes walls.
    #[non_exhaustive]
    Overlay {
        /// One that is in the way.
        at: P,
    },
    /// Links or arcs lead the wrong way, and this hop goes against one of them.
    #[non_exhaustive]
    OneWay {
        /// A point that the unit can reach.
        from: P,
        /// One that it cannot.
        to: P,
    },
    /// Passages are closed or lead the wrong way, and one of them stops this hop.
    #[non_exhaustive]
    Passage {
        /// A point that the unit can reach.
        from: P,
        /// One that it cannot.
        to: P,
    },
    /// A navmesh has obstacles, and one of them stops this leg.
    #[non_exhaustive]
    Obstacle {
        /// A point that the unit can reach, or the start.
        from: P,
        /// One that it cannot.
        to: P,
    },
    /// Floors of a navmesh nearly meet, but the gap was too wide to weld.
    #[non_exhaustive]
    Seam {
        /// The side of the gap that the unit can reach.
        from: P,
        /// The other side.
        to: P,
        /// The distance between them.
        width: f64,
    },
}

/// The best route through a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Via<P> {
    /// The point.
    pub point: P,
    /// `None` if there is no such route.
    pub cost: Option<f64>,
    /// How much more it costs than the best route of all.
    pub extra: Option<f64>,
    /// False where no search is exact, as at any angle over terrain.
    pub is_exact: bool,
}
