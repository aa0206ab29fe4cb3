//! What a graph does for an explanation.

use super::engine::GraphKernel;
use super::goals::Goals;
use super::map::Graph;
use super::target::{Aim, Goal};
use super::{GraphBuilder, Node};
use crate::error::Error;
use crate::explain::{Auditor, Expense, ExplainMap, Explains, HeuristicCheck, Loosened, Region};
use crate::query::Query;
use crate::search::{ROUNDING, Target};
use crate::searcher::Searcher;
use crate::sets::Sets;

impl Graph {
    /// The number of each node's [`Region`].
    pub fn region_numbers(&self) -> Vec<u32> {
        let mut sets = Sets::new(self.node_count());
        self.edges().for_each(|(from, to, _)| sets.join(from, to));
        sets.into_labels().0.into_iter().map(|label| label + 1).collect()
    }
}

impl ExplainMap for Graph {}

impl Explains<Node> for Graph {
    const NOUNS: [&'static str; 2] = ["node", "edge"];

    fn expenses(&self, query: &Query<Node>) -> Result<Vec<Expense<Node>>, Error> {
        let mut searcher = Searcher::new();
        let path = searcher.path(self, query)?.path().unwrap_or_default();
        let edge = |(&from, &to)| Some(Expense::Link { from, to, cost: self.weight(from, to)? });
        Ok(path.iter().zip(path.iter().skip(1)).filter_map(edge).collect())
    }

    fn regions_of_ends(&self, query: &Query<Node>) -> Result<Vec<Option<Region>>, Error> {
        let numbers = self.region_numbers();
        Ok(Region::each_among(&numbers, query.ends().map(|&end| numbers[end as usize])))
    }

    fn check_heuristic(&self, query: &Query<Node>) -> Result<Option<HeuristicCheck<Node>>, Error> {
        let (parts, mut goals, mut kernel) =
            (&*self.parts, Goals::default(), GraphKernel::default());
        goals.set(parts, query)?;
        kernel.store.index.fit(parts.nodes);
        let (aim, _) = Aim::new(self, &goals, query.heuristic_to_aim_with(), &mut kernel)?;
        let target = Goal { graph: self, aim, goals: &goals };
        let h: Vec<f64> =
            (0..parts.nodes as Node).map(|node| target.estimate(&node).value()).collect();
        let mut auditor = Auditor::new(4.0 * ROUNDING);
        for (from, to, cost) in parts.arcs.arcs() {
            auditor.step([from, to], [h[from as usize], h[to as usize]], cost);
        }
        if auditor.needs_costs() {
            kernel.sweep(goals.all(parts), &mut parts.arcs_in(), None, |&node, cost| {
                auditor.point(node, h[node as usize], cost.value())
            });
        }
        Ok(Some(auditor.found))
    }

    fn loosened(&self) -> Result<Vec<Loosened<Self, Node>>, Error> {
        if !self.is_directed() {
            return Ok(Vec::new());
        }
        let mut builder = GraphBuilder::undirected();
        for node in 0..self.node_count() as Node {
            builder.node(node)?;
            self.position(node).map(|at| builder.position(node, &at)).transpose()?;
        }
        self.edges().try_for_each(|(from, to, _)| builder.edge(from, to, 1.0).map(drop))?;
        Ok(vec![Loosened::two_way(builder.build())])
    }
}
