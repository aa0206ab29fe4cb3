//! Deciding from a grid's region labels whether a path exists.

use super::Cell;
use super::map::UnitGrid;
use super::moves::CornerRule;
use super::strategy::GoalResolver;
use crate::error::Error;
use crate::query::Query;

impl GoalResolver {
    /// `None` if the labels cannot tell. The ends must be on the grid.
    pub fn is_reachable(
        &mut self,
        grid: UnitGrid,
        query: &Query<Cell>,
    ) -> Result<Option<bool>, Error> {
        let movement = grid.movement(query)?;
        let (rules, goals) = (grid.rules(&movement), &mut self.context.goal_heuristic.goals);
        let mut decide = |rule| {
            goals.is_reachable(query, rules, || {
                self.reachable.find(rules, grid.region_labels(rule, &movement), query.from)
            })
        };
        match decide(CornerRule::of(&query.options))? {
            // Cells that share a side as squares are neighbours in every hex layout too. So the
            // regions of four moves can prove a path, though they cannot rule one out.
            None if movement.hex.is_some() && rules.is_plain() => {
                Ok(decide(CornerRule::Four)?.filter(|&is_reachable| is_reachable))
            }
            verdict => Ok(verdict),
        }
    }
}
