//! What a graph provides for explanations.

use super::engine::GraphKernel;
use super::goals::Goals;
use super::index_heuristic::IndexHeuristic;
use super::map::Graph;
use super::target::{GraphTarget, HeuristicTerms};
use super::{GraphBuilder, Node};
use crate::error::Error;
use crate::explain::{
    Auditor, Expense, ExplainMap, ExplainSupport, HeuristicCheck, Region, Relaxed,
};
use crate::query::Query;
use crate::run::searcher::Searcher;
use crate::search::{ROUNDING, Target};
use crate::util::disjoint_sets::DisjointSets;

impl Graph {
    /// The number of each node's connected component, or [`Region`], counted from 1. The direction
    /// of edges is ignored.
    pub fn region_numbers(&self) -> Vec<u32> {
        let mut sets = DisjointSets::new(self.node_count());
        self.edges().for_each(|(from, to, _)| sets.join(from, to));
        sets.into_labels().0.into_iter().map(|label| label + 1).collect()
    }
}

impl ExplainMap for Graph {}

impl ExplainSupport<Node> for Graph {
    const NOUNS: [&'static str; 2] = ["node", "edge"];

    fn expenses(&self, query: &Query<Node>) -> Result<Vec<Expense<Node>>, Error> {
        let mut searcher = Searcher::new();
        let path = searcher.path(self, query)?.path().unwrap_or_default();
        let graph = self.seen_by(query)?;
        let edge = |(&from, &to)| Some(Expense::Link { from, to, cost: graph.weight(from, to)? });
        Ok(path.iter().zip(path.iter().skip(1)).filter_map(edge).collect())
    }

    fn regions_of_ends(&self, query: &Query<Node>) -> Result<Vec<Option<Region>>, Error> {
        let numbers = self.region_numbers();
        Ok(Region::each_among(&numbers, query.ends().map(|&end| numbers[end as usize])))
    }

    fn check_heuristic(&self, query: &Query<Node>) -> Result<Option<HeuristicCheck<Node>>, Error> {
        let graph = &*self.seen_by(query)?;
        let (data, mut goals, mut kernel) =
            (&*graph.data, Goals::default(), GraphKernel::default());
        goals.set(data, query)?;
        kernel.store.index.fit(data.nodes);
        let (terms, _) =
            HeuristicTerms::new(graph, &goals, query.guiding_heuristic(), &mut kernel)?;
        let unused = &mut IndexHeuristic::default();
        let target = GraphTarget { graph, terms, goals: &goals, indexed: unused.into() };
        let h: Vec<f64> =
            (0..data.nodes as Node).map(|node| target.estimate(&node).value()).collect();
        let mut auditor = Auditor::new(4.0 * ROUNDING);
        for (from, to, cost) in data.arcs.arcs() {
            auditor.step([from, to], [h[from as usize], h[to as usize]], cost);
        }
        if auditor.needs_costs() {
            kernel.sweep(goals.all(data), &mut data.arcs_in(), None, |&node, cost| {
                auditor.point(node, h[node as usize], cost.value())
            });
        }
        Ok(Some(auditor.found))
    }

    fn relaxations(&self) -> Result<Vec<Relaxed<Self, Node>>, Error> {
        if !self.is_directed() {
            return Ok(Vec::new());
        }
        let mut builder = GraphBuilder::undirected();
        for node in 0..self.node_count() as Node {
            builder.node(node)?;
            self.position(node).map(|at| builder.position(node, &at)).transpose()?;
        }
        self.edges().try_for_each(|(from, to, _)| builder.edge(from, to, 1.0).map(drop))?;
        Ok(vec![Relaxed::two_way(builder.build())])
    }
}
