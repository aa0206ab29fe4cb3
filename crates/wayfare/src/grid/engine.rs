//! Choosing and running the search for a query on a grid.

use std::task::Poll;

use super::Cell;
use super::jumps::{Jumps, Room};
use super::layout::Layout;
use super::map::Grid;
use super::moves::Rule;
use super::pages::Pages;
use super::steps::Steps;
use super::target::{AnyGoal, Goal, Linear, Named};
use super::terrain::WALL;
use super::trail::Trail;
use super::units::Units;
use crate::answer::Reason;
use crate::error::Error;
use crate::heuristic::Heuristic;
use crate::query::{Algorithm, Options, Points, Query};
use crate::search::{Arena, Claim, Engine, Heap, Kernel, Lanes, Order, PairIndex, Run};
use crate::searcher::Map;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// Uniform ground, where a move raises f by one of these amounts or not at all.
    Lanes([u64; 5]),
    Heap,
    Jumps,
}

#[derive(Clone, Copy)]
struct Plan {
    method: Method,
    algorithm: Algorithm,
    order: Order,
    rule: Rule,
    /// Whether only canonical moves are tried.
    canonical: bool,
    target: AnyGoal,
    from: Cell,
    points: Points,
}

#[derive(Default)]
pub struct Scratch {
    plan: Option<Plan>,
    lanes: Kernel<Pages, Lanes<Cell>>,
    heap: Kernel<Pages, Heap<u64, Cell>>,
    /// Whether `heap` has the pages, which it shares with `lanes`.
    heap_has_pages: bool,
    jumps: Kernel<Arena<Cell, u64, PairIndex>, Heap<u64, u32>>,
    room: Option<Room>,
}

impl Plan {
    fn new(layout: &Layout, from: Cell, to: Cell, options: &Options) -> Result<Self, Error> {
        let heuristic = options.heuristic_in_use();
        if heuristic.given.is_some() {
            return Err(Error::invalid_option(
                "heuristic cannot be \"given\" on a grid, whose cells have no h; use auto",
            ));
        }
        let rule = Rule::new(options.moves, options.corners);
        let mut units = Units::new(layout, rule, options.diagonal_cost)?;
        let census = &layout.census;
        let uniform = census.costs.0 == census.costs.1 && units.fits_every_path;
        let wants_jumps = match options.algorithm {
            Algorithm::Auto => !census.is_noisy(),
            algorithm => algorithm == Algorithm::Jps,
        };
        if uniform && wants_jumps && heuristic == Heuristic::AUTO && options.weight == 1.0 {
            units.tilt(census.free);
        }
        let [straight, diagonal] = units.cheapest;
        let has_canonical_order =
            uniform && (rule == Rule::Four || straight < diagonal && diagonal < 2 * straight);

        let derived = Linear::open_ground(units.cheapest);
        let named = heuristic.metric.map(|metric| Named::new(metric, &units));
        let (linear, named) = match named {
            Some(named) if named.is(derived) => (derived, None),
            _ => (if heuristic.auto { derived } else { Linear::default() }, named),
        };
        let informed = heuristic != Heuristic::ZERO;
        let claim = named.map_or(Claim::ADMISSIBLE, |named| named.claim(&units));
        let order = Order::new(options.weight, claim, informed);

        let (method, algorithm) = if wants_jumps && has_canonical_order {
            (Method::Jumps, Algorithm::Jps)
        } else {
            let few_rises = uniform && named.is_none() && order.is_exact();
            let rises = few_rises.then(|| linear.rises(units.cheapest)).flatten();
            (rises.map_or(Method::Heap, Method::Lanes), options.best_first(informed))
        };
        let canonical = has_canonical_order && (heuristic.auto || method == Method::Jumps);
        let target = AnyGoal { goal: Goal { cell: to, linear, units }, named };
        Ok(Self { method, algorithm, order, rule, canonical, target, from, points: options.points })
    }
}

impl Map for Grid {
    type Point = Cell;
}

impl Engine<Cell> for Grid {
    type Scratch = Scratch;

    fn begin(
        &self,
        query: &Query<Cell>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (layout, from, to) = (&*self.0, query.from, query.to);
        self.check_bounds("start", from)?;
        self.check_bounds("goal", to)?;
        let plan = scratch.plan.insert(Plan::new(layout, from, to, &query.options)?);
        for (end, reason) in [(from, Reason::StartBlocked), (to, Reason::GoalBlocked)] {
            if layout.class(end) == WALL {
                return Ok((plan.algorithm, Some(reason)));
            }
        }
        if plan.method != Method::Jumps && scratch.heap_has_pages != (plan.method == Method::Heap) {
            std::mem::swap(&mut scratch.lanes.store, &mut scratch.heap.store);
            scratch.heap_has_pages ^= true;
        }
        match plan.method {
            Method::Lanes(rises) => {
                scratch.lanes.queue.set_rises(rises);
                scratch.lanes.store.fit(layout.width, layout.height);
                scratch.lanes.begin(from, plan.order);
            }
            Method::Heap => {
                scratch.heap.store.fit(layout.width, layout.height);
                scratch.heap.begin(from, plan.order);
            }
            Method::Jumps => scratch.jumps.begin(from, plan.order),
        }
        Ok((plan.algorithm, None))
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Cell>) -> Result<Poll<()>, Error> {
        let Some(plan) = scratch.plan else { return Ok(Poll::Ready(())) };
        let Plan { rule, target, points, .. } = plan;
        let (layout, units, moves) = (&*self.0, target.goal.units, rule.table(plan.canonical));
        let mut trail = Trail::new(rule, points);
        let extend = |path: &mut Vec<Cell>, node| trail.extend(path, node);
        match plan.method {
            Method::Lanes(_) => {
                let mut steps = Steps::<true> { layout, moves, units };
                run.drive(&mut scratch.lanes, &mut steps, &target.goal, points, extend)
            }
            Method::Heap => {
                let mut steps = Steps::<false> { layout, moves, units };
                run.drive(&mut scratch.heap, &mut steps, &target, points, extend)
            }
            Method::Jumps => {
                let (ends, room) =
                    ([plan.from, target.goal.cell], scratch.room.get_or_insert_default());
                let mut jumps = Jumps::new(layout, rule, units.cheapest, ends, room);
                run.drive(&mut scratch.jumps, &mut jumps, &target, points, extend)
            }
        }
    }
}
