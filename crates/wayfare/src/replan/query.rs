//! Answering a query with a planner.

use super::planner::Planner;
use super::world::{Value, World};
use crate::error::Error;
use crate::query::Points;
use crate::search::{Ending, Order, Progress, Run};
use crate::trace::Event;

impl<W: World> Planner<W> {
    /// Does the work of a run. `extend` adds each node of a path to the list of points, from the start.
    pub fn drive(
        &mut self,
        world: &W,
        Run { budget, slice, tracer, answer, so_far }: Run<'_, '_, W::Node>,
        points: Points,
        mut extend: impl FnMut(&mut Vec<W::Node>, W::Node),
    ) -> Result<Progress, Error> {
        let ending = match (tracer, self.start) {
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
            let cost = world.report(self.floor);
            answer.verdict = Order::EXACT.judge(ending, cost, cost, budget.max_cost)?;
            answer.stats = self.stats;
            answer.path.clear();
            let wants_path = (ending == Ending::Goal || so_far) && points != Points::None;
            if let Some(start) = self.start.filter(|_| wants_path) {
                let mut nodes = 0;
                let arrives = self.walk(world, start, |node| {
                    nodes += 1;
                    extend(&mut answer.path, node);
                });
                answer.charge_for_path(3 * nodes);
                if ending == Ending::Goal && !arrives {
                    return Err(Error::bad_input(
                        "the planner's path does not lead to the goal; report this as a bug",
                    ));
                }
            }
        }
        Ok(Progress::new(ending, self.stats))
    }

    /// Follows the best moves, turning only where it must, for as long as the values fall. Says
    /// whether that is all the way to the goal.
    fn walk(&self, world: &W, mut node: W::Node, mut each: impl FnMut(W::Node)) -> bool {
        let (mut before, mut value) = (node, self.table.get(world, node).offer);
        loop {
            each(node);
            if value == W::Value::GOAL || value == W::Value::UNREACHED {
                return value == W::Value::GOAL;
            }
            let ahead = world.straight_on(before, node);
            let (next, offer) = ahead
                .map(|(next, cost)| (next, self.table.get(world, next).value.after(cost)))
                .filter(|&(_, offer)| offer == value)
                .unwrap_or_else(|| self.best_move(world, node));
            if offer > value {
                return false;
            }
            (before, node, value) = (node, next, self.table.get(world, next).value);
        }
    }
}
