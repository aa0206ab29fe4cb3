//! Gathering many goals into a few groups of nearby ones.

use super::coord::Coord;
use super::metric::LatticeMetric;

const MAX_GROUPS: usize = 8;

#[derive(Clone, Default)]
pub struct GoalGroups<const D: usize> {
    /// The goal that each group lies around, and the distance from it to the group's farthest.
    pub balls: Vec<(Coord<D>, u64)>,
    /// By goal, its distance from the middle of its group, and that group.
    pub members: Vec<(u64, usize)>,
}

impl<const D: usize> GoalGroups<D> {
    /// Each group forms around the goal that is farthest from those before.
    pub fn set(&mut self, goals: &[Coord<D>], metric: LatticeMetric) {
        let Self { balls, members } = self;
        balls.clear();
        members.clear();
        members.resize(goals.len(), (u64::MAX, 0));
        for group in 0..MAX_GROUPS.min(goals.len()) {
            let farthest = (0..goals.len()).max_by_key(|&at| members[at].0).unwrap_or(0);
            balls.push((goals[farthest], 0));
            for (member, &goal) in members.iter_mut().zip(goals) {
                *member = (metric.between(goal, goals[farthest]), group).min(*member);
            }
        }
        for &(distance, group) in &*members {
            balls[group].1 = distance.max(balls[group].1);
        }
    }
}
