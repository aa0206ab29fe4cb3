//! Finding the cells at which a search may end, by the rules of [`GoalPolicy`].

use super::coord::{Coord, cells_in, check_bounds};
use super::enclosures::Enclosures;
use super::movement::MovementModel;
use super::reachable::{AllCells, ReachableCells};
use super::rules::{Lattice, MoveRules};
use crate::error::Error;
use crate::query::{GoalPolicy, Query, Reason};

/// The most enclosures that one query looks for.
const MAX_ENCLOSURES: usize = 16;

/// Refuses a start or a goal that is off a map of this size.
#[inline]
pub fn check_ends<const D: usize>(query: &Query<Coord<D>>, sides: Coord<D>) -> Result<(), Error> {
    check_bounds("start", query.from, sides)?;
    query.goals().iter().try_for_each(|&goal| check_bounds("goal", goal, sides))
}

#[derive(Clone, Default)]
pub struct Goals<const D: usize> {
    /// The query's goals, sorted and without duplicates.
    pub requested: Vec<Coord<D>>,
    /// The search ends `within` any of these cells. They are sorted.
    pub targets: Vec<Coord<D>>,
    pub policy: GoalPolicy,
    pub enclosures: Enclosures<D>,
}

impl<const D: usize> Goals<D> {
    /// Finds the targets. Returns a reason if there is certainly no path.
    pub fn resolve(
        &mut self,
        query: &Query<Coord<D>>,
        rules: MoveRules<impl Lattice<D>, D>,
        reachable: &impl ReachableCells<D>,
    ) -> Option<Reason> {
        query.list_goals(&mut self.requested);
        self.policy = GoalPolicy::new(&query.options);
        if self.policy.within < 1.0 {
            // No other cell is that close, so the goals must be reached exactly.
            self.policy.within = 0.0;
        }
        let within = self.policy.within;
        self.enclosures.clear();
        self.targets.clear();
        if self.requested.is_empty() {
            return None;
        }
        // On a plain grid `reachable` is so nearly exact that a flood fill pays only for `nearest`.
        let is_nearly_exact = D == 2 && rules.is_plain();
        let may_be_enclosed = !reachable.is_exact() && (self.policy.nearest || !is_nearly_exact);
        let mut fills_left = if may_be_enclosed { MAX_ENCLOSURES } else { 0 };
        let mut can_arrive = self.find_targets(rules, reachable);
        while fills_left > 0
            && self
                .targets
                .first()
                .is_some_and(|&end| self.enclosures.prove_enclosed(rules, query.from, end))
        {
            (can_arrive, fills_left) = (self.find_targets(rules, reachable), fills_left - 1);
        }
        if can_arrive {
            if within > 0.0 {
                self.targets.clone_from(&self.requested);
            }
            return None;
        }
        // `targets` is only borrowed as scratch space here, to avoid an allocation.
        let ends = self.targets.len();
        let is_any_free = find_closest(
            &self.requested,
            rules,
            (&AllCells, |_| true),
            [within; 2],
            &mut self.targets,
        );
        self.targets.truncate(ends);
        self.targets.sort_unstable();
        self.targets.dedup();
        self.policy.no_goal_is_reachable(is_any_free)
    }

    /// Whether a path exists, or `None` if only a search can tell. `reachable` is called only if the
    /// start is free.
    pub fn is_reachable<R: ReachableCells<D>>(
        &mut self,
        query: &Query<Coord<D>>,
        rules: MoveRules<impl Lattice<D>, D>,
        reachable: impl FnOnce() -> R,
    ) -> Result<Option<bool>, Error> {
        let reachable = rules.is_free(query.from).then(reachable);
        let verdict = match reachable.filter(|cells| self.resolve(query, rules, cells).is_none()) {
            Some(cells) => cells.is_exact().then_some(true),
            None => Some(false),
        };
        rules.movement.check().map(|()| verdict)
    }

    /// Returns true if the start may be able to arrive, and puts some cells where it would into
    /// `targets`. Otherwise, with `nearest`, it puts the closest reachable cells there.
    fn find_targets(
        &mut self,
        rules: MoveRules<impl Lattice<D>, D>,
        reachable: &impl ReachableCells<D>,
    ) -> bool {
        let Self { requested, targets, policy: GoalPolicy { within, nearest, .. }, enclosures } =
            self;
        let is_open = |cell| !enclosures.enclosed.contains(&cell);
        targets.clear();
        for &goal in requested.iter().filter(|&&goal| rules.is_free(goal) && is_open(goal)) {
            reachable.runs(goal, goal[0], |_, _| targets.push(goal));
        }
        let can_arrive = !targets.is_empty()
            || *within > 0.0
                && find_closest(requested, rules, (reachable, is_open), [*within; 2], targets);
        if *nearest && !can_arrive {
            find_closest(requested, rules, (reachable, is_open), [f64::INFINITY, 0.0], targets);
        }
        can_arrive
    }

    /// The cell at which the search must end, if there is exactly one.
    pub fn single_target(&self) -> Option<Coord<D>> {
        (self.targets.len() == 1 && self.policy.within == 0.0).then(|| self.targets[0])
    }

    #[inline(always)]
    pub fn contains(&self, movement: &MovementModel<D>, cell: Coord<D>) -> bool {
        match self.targets[..] {
            [goal] if self.policy.within == 0.0 => goal == cell,
            _ if self.policy.within == 0.0 => self.targets.binary_search(&cell).is_ok(),
            _ => self.is_within(movement, cell),
        }
    }

    /// False if the search may end at no cell of a box, given as its first and its last cell.
    #[inline]
    pub fn may_be_in(&self, [first, last]: [Coord<D>; 2]) -> bool {
        let reach = self.policy.within.min(f64::from(1 << 21)) as i32;
        let near = &self.targets[self.targets.partition_point(|goal| goal[0] < first[0] - reach)..];
        near.iter().take_while(|goal| goal[0] <= last[0] + reach).any(|goal| {
            (1..D).all(|axis| (first[axis] - reach..=last[axis] + reach).contains(&goal[axis]))
        })
    }

    fn is_within(&self, movement: &MovementModel<D>, cell: Coord<D>) -> bool {
        let ahead = |goal: &Coord<D>| f64::from(goal[0] - cell[0]);
        let near =
            &self.targets[self.targets.partition_point(|goal| ahead(goal) < -self.policy.within)..];
        near.iter()
            .take_while(|goal| ahead(goal) <= self.policy.within)
            .any(|&goal| movement.distance(cell, goal) <= self.policy.within)
    }
}

/// Adds to `found` the cells that are closest to any goal, among those that are free, reachable and
/// pass `is_open`. Returns false if none is within the distance `best`. It may stop early at a cell
/// within the distance `enough`.
fn find_closest<const D: usize>(
    goals: &[Coord<D>],
    rules: MoveRules<impl Lattice<D>, D>,
    (reachable, is_open): (&impl ReachableCells<D>, impl Fn(Coord<D>) -> bool),
    [mut best, enough]: [f64; 2],
    found: &mut Vec<Coord<D>>,
) -> bool {
    let (sides, before) = (rules.lattice.sides(), found.len());
    let ([least, most], mut radius) = (reachable.bounds(), 1);
    // Scans boxes around the goals that double in size, until no farther cell could be closer.
    loop {
        for &goal in goals {
            let half = radius.min(best as i32);
            let first = std::array::from_fn(|axis| (goal[axis] - half).max(least[axis]));
            let mut last: Coord<D> = std::array::from_fn(|axis| {
                (goal[axis] + half).min(most[axis]).min(sides[axis] - 1)
            });
            if (0..D).any(|axis| first[axis] > last[axis]) {
                continue;
            }
            let right = std::mem::replace(&mut last[0], first[0]);
            for mut cell in cells_in(first, last) {
                reachable.runs(cell, right, |left, right| {
                    // Along a row, the distance never decreases away from the goal's column.
                    let middle = goal[0].clamp(left, right);
                    for (mut x, step) in [(middle, 1), (middle - 1, -1)] {
                        while (left..=right).contains(&x) {
                            (cell[0], x) = (x, x + step);
                            let distance = rules.movement.distance(cell, goal);
                            if distance > best {
                                break;
                            } else if rules.is_free(cell) && is_open(cell) {
                                if distance < best {
                                    found.truncate(before);
                                }
                                found.push(cell);
                                best = distance;
                            }
                        }
                    }
                });
            }
            if best <= enough && found.len() > before {
                return true;
            }
        }
        if f64::from(radius) >= best || sides.iter().all(|&side| radius >= side) {
            return found.len() > before;
        }
        radius *= 2;
    }
}
