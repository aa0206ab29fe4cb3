//! A validator for the plans of fleets, and oracles that search every joint state or every time.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};

/// A cell, or a node with a second number of 0.
pub type Place = [i32; 2];

/// Where agents may stand and move.
#[derive(Clone, Debug, Default)]
pub struct Floor {
    /// The places that one move leads to from each free place.
    pub moves: HashMap<Place, BTreeSet<Place>>,
    /// Whether the two diagonals of a square of cells are in each other's way.
    pub has_diagonals: bool,
}

impl Floor {
    /// The floor of 4 moves between free cells.
    pub fn of_squares(free: &[Place]) -> Self {
        let cells = HashSet::<Place>::from_iter(free.iter().copied());
        let around = |[x, y]: Place| [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]].into_iter();
        let moves = |&cell: &Place| (cell, around(cell).filter(|to| cells.contains(to)).collect());
        Self { moves: free.iter().map(moves).collect(), has_diagonals: false }
    }

    /// The places that an agent can be in after one step.
    fn choices(&self, from: Place) -> impl Iterator<Item = Place> {
        self.moves.get(&from).into_iter().flatten().copied().chain([from])
    }

    /// The moves that may not be made in the same step as this one: its reverse, and the diagonal across it.
    fn clashing(&self, [from, to]: [Place; 2]) -> impl Iterator<Item = [Place; 2]> {
        let is_diagonal =
            self.has_diagonals && [0, 1].iter().all(|&i| (from[i] - to[i]).abs() == 1);
        let (a, b) = ([from[0], to[1]], [to[0], from[1]]);
        let across = [[a, b], [b, a]].into_iter().filter(move |_| is_diagonal);
        across.chain((from != to).then_some([to, from]))
    }

    /// The validator for one step of all agents.
    pub fn check_step(&self, from: &[Place], to: &[Place]) -> Result<(), String> {
        let steps = Vec::from_iter(from.iter().zip(to).map(|(&from, &to)| [from, to]));
        let (made, mut taken) = (HashSet::<&[Place; 2]>::from_iter(&steps), HashSet::new());
        for (agent, &step @ [from, to]) in steps.iter().enumerate() {
            if !self.choices(from).any(|choice| choice == to) {
                return Err(format!("agent {agent} has no move from {from:?} to {to:?}"));
            } else if !taken.insert(to) {
                return Err(format!("agent {agent} shares {to:?}"));
            } else if let Some(other) = self.clashing(step).find(|other| made.contains(other)) {
                return Err(format!("the move {step:?} of agent {agent} meets the move {other:?}"));
            }
        }
        Ok(())
    }

    /// The validator for a plan. Returns its sum of costs.
    pub fn check_plan(
        &self,
        agents: &[(Place, Place)],
        paths: &[Vec<Place>],
    ) -> Result<u64, String> {
        if paths.len() != agents.len() {
            return Err(format!("there are {} paths for {} agents", paths.len(), agents.len()));
        }
        for (agent, ((start, goal), path)) in agents.iter().zip(paths).enumerate() {
            if (path.first(), path.last()) != (Some(start), Some(goal))
                || path.ends_with(&[*goal; 2])
            {
                return Err(format!(
                    "the path of agent {agent} does not run from its start to its last arrival"
                ));
            }
        }
        let at =
            |time: usize| Vec::from_iter(paths.iter().map(|path| path[time.min(path.len() - 1)]));
        for time in 0..paths.iter().map(Vec::len).max().unwrap_or(0) {
            self.check_step(&at(time), &at(time + 1))
                .map_err(|fault| format!("after time {time}, {fault}"))?;
        }
        Ok(paths.iter().map(|path| path.len() as u64 - 1).sum())
    }

    /// The oracle: the least sum of costs, or `None` if there is no plan. A state is every agent's place, and
    /// the set of those that will not move again. Each of the others pays 1 for a step.
    pub fn least_cost(&self, agents: &[(Place, Place)]) -> Option<u64> {
        let starts = Vec::from_iter(agents.iter().map(|agent| agent.0));
        let (mut open, mut closed) =
            (BinaryHeap::from([Reverse((0, starts, 0_u32))]), HashSet::new());
        while let Some(Reverse((cost, places, done))) = open.pop() {
            let active = agents.len() as u64 - u64::from(done.count_ones());
            if active == 0 {
                return Some(cost);
            } else if !closed.insert((places.clone(), done)) {
                continue;
            }
            let mut joint_moves = vec![Vec::new()];
            for (agent, &at) in places.iter().enumerate() {
                if at == agents[agent].1 {
                    open.push(Reverse((cost, places.clone(), done | 1 << agent)));
                }
                let choices = Vec::from_iter(
                    self.choices(at).filter(|&to| to == at || done >> agent & 1 == 0),
                );
                let longer =
                    |moves: Vec<Place>| choices.iter().map(move |&to| [&moves[..], &[to]].concat());
                joint_moves = joint_moves.into_iter().flat_map(longer).collect();
            }
            for next in joint_moves {
                if !closed.contains(&(next.clone(), done))
                    && self.check_step(&places, &next).is_ok()
                {
                    open.push(Reverse((cost + active, next, done)));
                }
            }
        }
        None
    }

    /// Whether a step that begins at a time keeps clear of the obstacles. Each tells where it is at a time.
    pub fn is_clear(
        &self,
        obstacles: &[impl Fn(u32) -> Option<Place>],
        step: [Place; 2],
        time: u32,
    ) -> bool {
        obstacles.iter().all(|at| {
            let meets = |[from, to]: [Place; 2]| [at(time), at(time + 1)] == [Some(from), Some(to)];
            at(time + 1) != Some(step[1]) && !self.clashing(step).any(meets)
        })
    }

    /// The oracle for one agent: the times before `end` at which it can be at a place, among obstacles.
    pub fn arrival_times(
        &self,
        obstacles: &[impl Fn(u32) -> Option<Place>],
        [from, to]: [Place; 2],
        [start, end]: [u32; 2],
    ) -> Vec<u32> {
        let is_free =
            self.moves.contains_key(&from) && obstacles.iter().all(|at| at(start) != Some(from));
        let mut places = BTreeSet::from_iter(is_free.then_some(from));
        let arrives = |&time: &u32| {
            let steps = places.iter().flat_map(|&at| self.choices(at).map(move |next| [at, next]));
            let next = steps
                .filter(|&step| self.is_clear(obstacles, step, time))
                .map(|step| step[1])
                .collect();
            std::mem::replace(&mut places, next).contains(&to)
        };
        (start..end).filter(arrives).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn validator_finds_each_kind_of_fault() {
        let mut floor = Floor::of_squares(&[[0, 0], [1, 0], [0, 1], [1, 1]]);
        let (top, bottom) = ([[0, 0], [1, 0]], [[1, 1], [0, 1]]);
        assert!(floor.check_step(&top, &[[1, 0], [1, 1]]).is_ok());
        for (to, fault) in
            [([[1, 0], [0, 0]], "meets"), ([[1, 0], [1, 0]], "shares"), (bottom, "no move")]
        {
            assert!(floor.check_step(&top, &to).unwrap_err().contains(fault));
        }
        for (from, to) in top.into_iter().zip(bottom) {
            floor.moves.get_mut(&from).unwrap().insert(to);
        }
        assert!(floor.check_step(&top, &bottom).is_ok());
        floor.has_diagonals = true;
        assert!(floor.check_step(&top, &bottom).unwrap_err().contains("meets"));
        assert_eq!(floor.least_cost(&[(top[0], bottom[0]), (top[1], bottom[1])]), Some(3));
    }
}
