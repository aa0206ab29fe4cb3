//! A query: one search across the clusters, then its legs refined in order.

use super::Hierarchies;
use super::floor::COST_RANGE;
use super::levels::Levels;
use super::moves::{Crossing, Moves, Scope};
use super::smooth::{Ground, Smoother};
use crate::answer::{Answer, Stats};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::indexes::Cover;
use crate::grid::layout::Layout;
use crate::grid::searches::SparseKernel;
use crate::grid::steps::Steps;
use crate::grid::target::{Goal, Linear};
use crate::grid::trail::Trail;
use crate::lattice::Units;
use crate::query::{Algorithm, Budget, Points, Query};
use crate::search::{Claim, Ending, NO_HEADING, Order, Progress, Run, Visit};
use crate::trace::{Event, EventKind};

/// The least weight of a search over passages. They are a little longer than the open-ground
/// distance, and without it the search would spread over every route that is nearly as good.
const WEIGHT: f64 = 1.07;
/// Each level above the floor lengthens them a little more.
const WEIGHT_PER_LEVEL: f64 = 0.05;
/// The most weight of a search that refines a leg.
const MAX_WEIGHT: f64 = 1.6;
/// Cells that smoothing walks over in one unit of work.
const CELLS_PER_UNIT: u64 = 6;

/// A move or a passage, known by where it ends. Its g is its own cost.
type Leg = Visit<Cell, u64>;

/// What a query that the clusters can answer asks for.
#[derive(Clone, Copy)]
pub struct Terms {
    cover: Cover,
    units: Units,
    ends: [Cell; 2],
    weight: f64,
    points: Points,
}

impl Terms {
    /// `None` if the query is not for `hpa`, or must give way to an exact search.
    pub fn new(layout: &Layout, query: &Query<Cell>, to: Cell, points: Points) -> Option<Self> {
        let (options, cover, (cheapest, dearest)) =
            (&query.options, Cover::of(&query.options), layout.census.costs);
        let is_asked = options.algorithm == Algorithm::Hpa
            && options.heuristic.is_derived()
            && query.budget.max_cost.is_none();
        let in_range = (1.0..=2.0).contains(&cover.diagonal_cost)
            && COST_RANGE.0 <= cheapest
            && dearest <= COST_RANGE.1;
        let units = (is_asked && in_range)
            .then(|| cover.units(layout).ok())?
            .filter(|units| units.fits_every_path)?;
        Some(Self { cover, units, ends: [query.from, to], weight: options.weight, points })
    }

    /// The clusters, which are built if this is their first use.
    pub fn levels<'a>(&self, layout: &'a Layout) -> &'a Levels {
        Hierarchies::of(layout, self.cover)
    }

    fn open_ground(&self) -> u64 {
        Linear::open_ground(self.units.cheapest).between(self.ends[0], self.ends[1])
    }

    fn ground<'a>(&'a self, layout: &'a Layout) -> Ground<'a> {
        Ground { layout, rule: self.cover.rule, units: &self.units }
    }
}

#[derive(Clone, Default)]
pub struct Walk {
    kernel: SparseKernel,
    /// The search under way, and its goal.
    search: Option<(Scope, Cell)>,
    /// Those that are left, the next one last.
    legs: Vec<Leg>,
    path: Smoother,
    /// The place of the last corner that `take_leg` has given.
    taken: Option<usize>,
    /// Of the searches that have ended.
    stats: Stats,
}

impl Walk {
    /// Sets up a query between two cells of one region.
    pub fn begin(&mut self, layout: &Layout, levels: &Levels, terms: &Terms) {
        let [from, to] = terms.ends;
        self.legs.clear();
        self.path.begin(from);
        (self.search, self.taken, self.stats) = (None, None, Stats::default());
        if self.path.join(terms.ground(layout), to, terms.open_ground() + 1) {
            self.path.finish();
        } else {
            let least = WEIGHT + WEIGHT_PER_LEVEL * (levels.len() - 1) as f64;
            self.search_for(Scope::Between(terms.ends), to, terms.weight.max(least));
        }
    }

    pub fn advance(
        &mut self,
        layout: &Layout,
        levels: &Levels,
        terms: &Terms,
        mut run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        let slice_end = self.stats().work.saturating_add(run.slice);
        let ending = loop {
            if let Some((scope, goal)) = self.search {
                match self.go_on(layout, levels, (scope, goal), slice_end, &mut run)? {
                    Ending::Goal => {}
                    Ending::Exhausted => {
                        return Err(Error::bad_input(
                            "the clusters have lost a path; report this as a bug",
                        ));
                    }
                    ending => break ending,
                }
            } else if self.legs.is_empty() {
                self.path.finish();
                break Ending::Goal;
            } else if self.stats().work >= slice_end {
                break Ending::Paused;
            } else if let Some(leg) = self.legs.pop() {
                self.stats.work += 2;
                if let Some(scope) = follow(&mut self.path, terms.ground(layout), levels, leg) {
                    // The leg's cost is known, so the heuristic can be scaled up to it.
                    let least = Linear::open_ground(terms.units.cheapest)
                        .between(self.path.end().0, leg.node);
                    self.search_for(
                        scope,
                        leg.node,
                        (leg.g as f64 / least as f64).clamp(WEIGHT, MAX_WEIGHT),
                    );
                }
            }
        };
        if let Some(answer) = run.answer {
            self.report(terms, ending, answer)?;
            if terms.points != Points::None && ending == Ending::Goal {
                list(self.path.corners(), terms, &mut answer.path);
                answer.charge_for_path(self.path.corners().len() as u64);
            } else if terms.points != Points::None && run.so_far {
                list(
                    self.so_far(terms.ground(layout), levels, ending)?.corners(),
                    terms,
                    &mut answer.path,
                );
            }
        }
        Ok(Progress::new(ending, self.stats()))
    }

    /// Lists the part of the path that has become final since the last call.
    pub fn take_leg(&mut self, terms: &Terms, points: Points, leg: &mut Vec<Cell>) {
        let (fixed, has_ended) = (self.path.fixed(), self.search.is_none() && self.legs.is_empty());
        if Some(fixed) != self.taken && (fixed > 0 || has_ended) {
            let first = self.taken.replace(fixed).unwrap_or(0);
            list(&self.path.corners()[first..=fixed], &Terms { points, ..*terms }, leg);
        }
    }

    fn report(
        &self,
        terms: &Terms,
        ending: Ending,
        answer: &mut Answer<Cell>,
    ) -> Result<(), Error> {
        let [cost, floor] = [self.path.end().1, terms.open_ground()];

        let [cost, floor] = [cost, floor].map(|cost| terms.units.report(cost));
        answer.verdict = Order::by_ratio(cost, floor).judge(ending, cost, floor, None)?;
        answer.stats = self.stats();
        answer.path.clear();
        Ok(())
    }

    fn stats(&self) -> Stats {
        let stats =
            Stats { work: self.stats.work + self.path.walked / CELLS_PER_UNIT, ..self.stats };
        if self.search.is_some() { stats.and(self.kernel.stats()) } else { stats }
    }

    fn search_for(&mut self, scope: Scope, goal: Cell, weight: f64) {
        self.kernel.begin(self.path.end().0, Order::new(weight, Claim::ADMISSIBLE, true));
        self.search = Some((scope, goal));
    }

    /// Advances the search under way. When it arrives, its legs become the next ones.
    fn go_on(
        &mut self,
        layout: &Layout,
        levels: &Levels,
        (scope, cell): (Scope, Cell),
        slice_end: u64,
        run: &mut Run<'_, '_, Cell>,
    ) -> Result<Ending, Error> {
        let (rule, units) = (levels.cover.rule, levels.cover.units(layout)?);
        let steps = Steps {
            layout,
            moves: rule.table(units.has_canonical_order()),
            units,
            backward: false,
        };
        let goal = goal(cell, units);
        let max_expansions =
            run.budget.max_expansions.map(|most| most.saturating_sub(self.stats.expanded));
        let mut tracer = run.tracer.as_mut().map(|tracer| {
            move |event: Event<Cell>| {
                if event.kind != EventKind::Goal || matches!(scope, Scope::Between(_)) {
                    tracer(event);
                }
            }
        });
        let mut part = Run {
            budget: &Budget { max_expansions, ..run.budget.clone() },
            slice: slice_end.saturating_sub(self.stats().work),
            tracer: tracer.as_mut().map(|tracer| tracer as _),
            answer: None,
            so_far: false,
        };
        let ending =
            part.search(&mut self.kernel, &mut Moves { levels, scope, steps, count: 0 }, &goal)?;
        if ending == Ending::Goal {
            list_legs(&self.kernel, ending, &goal, &mut self.legs)?;
            (self.search, self.stats) = (None, self.stats.and(self.kernel.stats()));
        }
        Ok(ending)
    }

    /// The path so far. While the first search is under way, it leads toward that one's best node.
    fn so_far(&self, ground: Ground, levels: &Levels, ending: Ending) -> Result<Smoother, Error> {
        let (mut path, mut legs) = (self.path.clone(), Vec::new());
        if let Some((Scope::Between(_), cell)) = self.search {
            list_legs(&self.kernel, ending, &goal(cell, *ground.units), &mut legs)?;
        }
        while legs.pop().is_some_and(|leg| follow(&mut path, ground, levels, leg).is_none()) {}
        Ok(path)
    }
}

fn goal(cell: Cell, units: Units) -> Goal {
    Goal { cell, linear: Linear::open_ground(units.cheapest), units }
}

/// Adds the legs of the way to a search's best node, the first one last.
fn list_legs(
    kernel: &SparseKernel,
    ending: Ending,
    goal: &Goal,
    legs: &mut Vec<Leg>,
) -> Result<(), Error> {
    let first = legs.len();
    kernel.walk_back(kernel.best(ending, goal), |leg| {
        if let Some(after) = legs[first..].last_mut() {
            after.g = after.g.saturating_sub(leg.g);
        }
        legs.extend((leg.heading != NO_HEADING).then_some(leg));
        Ok(())
    })
}

/// Adds a leg to a path, or else says where to search for its way.
fn follow(
    path: &mut Smoother,
    ground: Ground,
    levels: &Levels,
    Visit { node, heading, .. }: Leg,
) -> Option<Scope> {
    let Some(crossing @ Crossing { level, .. }) = Crossing::of(heading) else {
        path.extend(ground, node);
        return None;
    };
    let (inside, ends) = (crossing.inside(node), [path.end().0, node]);
    let Some(corners) =
        levels.cluster(level, inside).and_then(|(cluster, origin)| cluster.corners(origin, ends))
    else {
        return Some(Scope::Inside(level, inside));
    };
    corners.for_each(|corner| path.extend(ground, corner));
    None
}

fn list(corners: &[(Cell, u64)], terms: &Terms, points: &mut Vec<Cell>) {
    let mut trail = Trail::new(terms.cover.rule, terms.points);
    corners.iter().for_each(|&(cell, _)| trail.step(points, cell));
}
