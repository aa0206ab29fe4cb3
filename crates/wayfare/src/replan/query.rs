//! Turning the state of D* Lite into an answer.

use super::map::{ReplanMap, Value};
use super::planner::Planner;
use crate::error::Error;
use crate::query::{Event, Points};
use crate::search::{Order, Progress, Run, StopReason};

impl<W: ReplanMap> Planner<W> {
    /// Advances the search and writes the answer. `extend` adds each node of the path to the list
    /// of points, from the start.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn drive(
        &mut self,
        world: &W,
        Run { budget, slice, tracer, answer, so_far }: Run<'_, '_, W::Node>,
        points: Points,
        mut extend: impl FnMut(&mut Vec<W::Node>, W::Node),
    ) -> Result<Progress, Error> {
        let stop_reason = match (tracer, self.start) {
            (Some(tracer), Some(start)) => {
                self.advance(world, budget, slice, &mut |kind, node, value: W::Value, parent| {
                    let (g, h) =
                        (world.report(value.cost()), world.report(world.estimate(start, node)));
                    tracer(Event { kind, node, g, h, parent });
                })
            }
            _ => self.advance(world, budget, slice, &mut |_, _, _, _| {}),
        };
        if let Some(answer) = answer {
            let cost = world.report(self.lower_bound);
            answer.verdict = Order::EXACT.judge(stop_reason, cost, cost, budget.limits.max_cost)?;
            answer.stats = self.stats;
            answer.path.clear();
            let wants_path = (stop_reason == StopReason::Goal || so_far) && points != Points::None;
            if let Some(start) = self.start.filter(|_| wants_path) {
                let mut nodes = 0;
                let arrives = self.walk(world, start, |node| {
                    nodes += 1;
                    extend(&mut answer.path, node);
                });
                answer.charge_for_path(3 * nodes);
                if stop_reason == StopReason::Goal && !arrives {
                    return Err(Error::bad_input(
                        "the planner's path does not lead to the goal; report this as a bug",
                    ));
                }
            }
        }
        Ok(Progress::new(stop_reason, self.stats))
    }

    /// Follows the best successors while the cost to the goal decreases, and goes straight on where
    /// that is as good. Returns true if it reaches the goal.
    fn walk(&self, world: &W, mut node: W::Node, mut each: impl FnMut(W::Node)) -> bool {
        let (mut before, mut value) = (node, self.table.get(world, node).rhs);
        loop {
            each(node);
            if value == W::Value::GOAL || value == W::Value::UNREACHED {
                return value == W::Value::GOAL;
            }
            let ahead = world.straight_on(before, node);
            let (next, rhs) = ahead
                .map(|(next, cost)| (next, self.table.get(world, next).g.after(cost)))
                .filter(|&(_, rhs)| rhs == value)
                .unwrap_or_else(|| self.best_move(world, node));
            if rhs > value {
                return false;
            }
            (before, node, value) = (node, next, self.table.get(world, next).g);
        }
    }
}
