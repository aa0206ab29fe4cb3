//! Yen's algorithm ("Finding the K Shortest Loopless Paths in a Network"), with three savings.
//!
//! - A path branches only from where it left its parent, as in Lawler's version. The branches are then
//!   disjoint, so no path is found twice.
//! - One search back from the goal gives every spur search its heuristic.
//! - A branch waits in the queue with a lower bound, and is searched only when that is the lowest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::KPaths;
use super::spur::{Distances, SpurArcs};
use crate::error::Error;
use crate::graph::Node;
use crate::graph::engine::GraphKernel;
use crate::graph::map::GraphData;
use crate::query::{Budget, EventKind, Verdict};
use crate::search::{Cost, Expander, NO_HEADING, Order, StopReason, Store, Sum, Target, Visit};

/// A spur search may go at least this share of the cheapest path's cost beyond the next branch's bound.
const LEAST_SLACK: f64 = 1.0 / 16.0;

/// The paths that begin with `nodes[..=spur]`, and go on to a node that is not `taken`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    /// None of them costs less.
    bound: Sum,
    /// If false, `nodes` is the cheapest of them, and `bound` its cost.
    needs_search: bool,
    spur: usize,
    nodes: Rc<[Node]>,
    taken: Vec<Node>,
    /// The cost of the root, which ends at the spur node.
    root_cost: Sum,
}

/// Why the ranking ends before its last path, and a lower bound on the paths that are left.
type Stop = (StopReason, Sum);

pub struct Yen<'a> {
    data: &'a GraphData,
    budget: &'a Budget,
    kernel: GraphKernel,
    distances: Distances,
    is_on_root: Vec<bool>,
    branches: BinaryHeap<Reverse<Branch>>,
    /// The number of nodes in all the paths that have been found.
    listed: usize,
    ranked: KPaths,
}

impl<'a> Yen<'a> {
    pub fn rank(
        data: &'a GraphData,
        [from, to]: [Node; 2],
        budget: &'a Budget,
        k: usize,
    ) -> Result<KPaths, Error> {
        let (kernel, branches, listed, ranked) = Default::default();
        let (distances, is_on_root) = (Distances::unknown(to), vec![false; data.nodes]);
        let mut yen =
            Self { data, budget, kernel, distances, is_on_root, branches, listed, ranked };
        yen.kernel.store.index.fit(data.nodes);
        let mut stop = yen.search_backward(from)?;
        while stop.is_none() && yen.ranked.paths.len() < k {
            stop = yen.take_branch()?;
        }
        let mut ranked = yen.ranked;
        ranked.lower_bound = ranked.paths.last().map(|path| path.1);
        if let Some((stop_reason, bound)) = stop {
            let verdict =
                Order::EXACT.judge(stop_reason, 0.0, bound.value(), budget.limits.max_cost);
            (ranked.reason, ranked.lower_bound) = match verdict? {
                Verdict::NoPath { reason, lower_bound } => (Some(reason), lower_bound),
                Verdict::Incomplete { reason, lower_bound } => (Some(reason), Some(lower_bound)),
                Verdict::Found { .. } => unreachable!("reaching the goal stops no ranking"),
            };
        }
        Ok(ranked)
    }

    /// Finds the costs to the goal, as far out as the start, and queues the branch of all paths.
    fn search_backward(&mut self, from: Node) -> Result<Option<Stop>, Error> {
        let mut costs = vec![Sum::CAP; self.data.nodes];
        self.kernel.begin(self.distances.goal, Order::EXACT);
        let (arcs, start) = (&mut self.data.arcs_in(), &Distances::unknown(from));
        let stop_reason =
            self.kernel.advance(arcs, start, self.budget, u64::MAX, |kind, slot, store| {
                if kind == EventKind::Expand {
                    let Visit { node, g, .. } = store.visit(slot);
                    costs[node as usize] = g;
                }
            })?;
        let bound = self.kernel.held_f();
        (self.distances.costs, self.distances.radius) = (costs, bound);
        self.ranked.stats = self.kernel.stats();
        let (nodes, taken, root_cost) = (Rc::from([from]), Vec::new(), Sum::ZERO);
        let all = Branch { bound, needs_search: true, spur: 0, nodes, taken, root_cost };
        self.branches.push(Reverse(all));
        Ok((stop_reason != StopReason::Goal).then_some((stop_reason, bound)))
    }

    /// Searches the branch with the lowest bound or, if that has been done, lists its path.
    fn take_branch(&mut self) -> Result<Option<Stop>, Error> {
        let Some(Reverse(branch)) = self.branches.pop() else {
            return Ok(Some((StopReason::Exhausted, Sum::ZERO)));
        };
        if branch.bound > Sum::limit(self.budget.limits.max_cost, Sum::value) {
            return Ok(Some((StopReason::OverLimit, branch.bound)));
        }
        self.mark(&branch.nodes[..=branch.spur], true);
        let nodes = Rc::clone(&branch.nodes);
        let stop = match branch.needs_search {
            true => self.search(branch),
            false => self.list(branch).map(|()| None),
        };
        self.mark(&nodes, false);
        stop
    }

    fn mark(&mut self, nodes: &[Node], is_on_root: bool) {
        nodes.iter().for_each(|&node| self.is_on_root[node as usize] = is_on_root);
    }

    /// Queues the branch again, with its cheapest path or with a higher bound, unless it has no path.
    fn search(&mut self, mut branch: Branch) -> Result<Option<Stop>, Error> {
        let (budget, spur) = (&self.budget_for(branch.bound), branch.nodes[branch.spur]);
        let Self { kernel, distances, is_on_root, .. } = self;
        let arcs = &mut SpurArcs { arcs: &self.data.arcs, is_on_root, spur, taken: &branch.taken };
        kernel.reset(Order::EXACT);
        kernel.add_start(spur, branch.root_cost);
        let stop_reason = kernel.advance(arcs, distances, budget, u64::MAX, |_, _, _| {})?;
        self.ranked.stats = self.ranked.stats.and(kernel.stats());
        match stop_reason {
            StopReason::Goal => {
                let mut nodes = Vec::new();
                kernel.walk_back(kernel.best(stop_reason, distances), |visit| {
                    nodes.push(visit.node);
                    Ok(())
                })?;
                nodes.extend(branch.nodes[..branch.spur].iter().rev());
                self.listed += nodes.len();
                (branch.nodes, branch.needs_search) = (nodes.into_iter().rev().collect(), false);
            }
            StopReason::OverLimit => {}
            StopReason::Exhausted => return Ok(None),
            StopReason::Spent(_) | StopReason::Paused => {
                return Ok(Some((stop_reason, branch.bound)));
            }
        }
        branch.bound = kernel.held_f();
        self.branches.push(Reverse(branch));
        Ok(None)
    }

    /// What is left of the budget, for a branch with this bound. The search also stops some way past the
    /// bound of the next branch, since a branch with no path would otherwise flood the graph.
    fn budget_for(&self, bound: Sum) -> Budget {
        let mut budget = self.budget.after(self.ranked.stats);
        let bytes = size_of::<Branch>() * self.branches.len() + size_of::<Node>() * self.listed;
        let limits = &mut budget.limits;
        limits.max_memory = limits.max_memory.map(|most| most.saturating_sub(bytes));
        if let Some(Reverse(next)) = self.branches.peek() {
            let (cheapest, rival) = (self.distances.radius.value(), next.bound.max(bound).value());
            let enough = rival + (rival - cheapest).max(cheapest * LEAST_SLACK);
            limits.max_cost = Some(limits.max_cost.map_or(enough, |most| most.min(enough)));
        }
        budget
    }

    /// Lists a branch's cheapest path, and splits the rest of the branch by where they leave that.
    fn list(&mut self, branch: Branch) -> Result<(), Error> {
        let Branch { bound: cost, spur: first, nodes, mut taken, mut root_cost, .. } = branch;
        self.ranked.paths.push((nodes.to_vec(), cost.value()));
        for spur in first..nodes.len() - 1 {
            let (node, next, mut least) = (nodes[spur], nodes[spur + 1], None);
            self.is_on_root[node as usize] = true;
            taken.push(next);
            let (arcs, is_on_root) = (&self.data.arcs, &self.is_on_root);
            let from = Visit { node, g: root_cost, heading: NO_HEADING };
            SpurArcs { arcs, is_on_root, spur: node, taken: &taken }.expand(&from, |other| {
                let f = other.g.plus(self.distances.estimate(&other.node));
                least = Some(least.map_or(f, |least: Sum| least.min(f)));
            })?;
            let taken = std::mem::take(&mut taken);
            self.branches.extend(least.map(|least| {
                let (bound, nodes) = (least.max(cost), Rc::clone(&nodes));
                Reverse(Branch { bound, needs_search: true, spur, nodes, taken, root_cost })
            }));
            let weight = arcs.weight(node, next).expect("a path follows arcs");
            root_cost = root_cost.plus(Sum::new(weight));
        }
        Ok(())
    }
}
