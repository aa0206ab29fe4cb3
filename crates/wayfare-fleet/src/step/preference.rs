//! Where an agent would like to go: toward its goal, out of others' way, or back out of a corridor to let one pass.

use fastrand::Rng;

use super::{Chooser, Guidance, Step};
use crate::distances::{DEAD_END, Distances};
use crate::network::{NONE, Network, Vertex};

pub struct Preference<'a> {
    pub network: &'a Network,
    pub tables: &'a [Distances],
    pub guidance: Option<&'a Guidance>,
    pub rng: &'a mut Rng,
    pub work: u64,
}

/// What lies ahead of a move along a corridor.
enum Ahead {
    DeadEnd,
    Corridor(Vertex),
    Junction,
}

impl Chooser for Preference<'_> {
    fn rank(&mut self, step: &Step, agent: usize, choices: &mut Vec<u64>) -> Option<usize> {
        let (at, table, first) = (step.from[agent], &self.tables[agent], choices.len());
        let advice = self.guidance.and_then(|guidance| guidance.advice(agent, at));
        let has_way = table.has_reached(at);
        if (at == table.goal || !has_way)
            && advice.is_none_or(|to| to == at)
            && !step.is_claimed(at)
        {
            choices.push(at.into());
            return None;
        }
        let (slopes, successors) = (table.from(at), self.network.successors(at));
        self.work += successors.len() as u64;
        for &to in successors.iter().chain([&at]) {
            let slope = if has_way { slopes.to(to) } else { i32::from(to != at) };
            if slope != DEAD_END {
                let (slope, chance) = (slope.min(0xfff) + 1, self.rng.u32(..) >> 20);
                let taken = u32::from(step.occupant(to).is_some());
                let key = (slope as u32) << 18 | taken << 12 | chance;
                choices.push(u64::from(key) << 32 | u64::from(to));
            }
        }
        let choices = &mut choices[first..];
        self.add_hindrance(step, at, choices);
        choices.sort_unstable();
        let follower = self.swap_partner(step, agent, choices[0] as Vertex);
        if follower.is_some() {
            choices.reverse();
        } else if let Some(advised) = choices.iter().position(|&to| Some(to as Vertex) == advice) {
            choices[..=advised].rotate_right(1);
        }
        follower
    }
}

impl Preference<'_> {
    /// Among equally good moves, prefers those that are not in the way of the agents next door
    /// (Okumura and Nagai, 2025).
    fn add_hindrance(&self, step: &Step, at: Vertex, choices: &mut [u64]) {
        for &beside in self.network.predecessors(at).iter().take(31) {
            let Some(other) = step.occupant(beside) else { continue };
            let slopes = self.tables[other].from(at);
            for choice in choices.iter_mut() {
                let to = *choice as Vertex;
                *choice += u64::from(to != beside && slopes.to(to) < 0) << (32 + 13);
            }
        }
    }

    /// Two agents cannot pass in a corridor. This finds the one that `agent` must lead back to a junction
    /// (Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding", 2023).
    fn swap_partner(&mut self, step: &Step, agent: usize, best: Vertex) -> Option<usize> {
        let at = step.from[agent];
        if best == at || matches!(self.ahead(step, [at, best]), Ahead::Junction) {
            return None;
        }
        let in_front = step.occupant(best).filter(|&other| step.to[other] == NONE);
        let partner = in_front
            .filter(|&other| self.must_pass(step, [agent, other], [at, best]))
            .or_else(|| {
                let others = self.network.predecessors(at).iter().filter(|&&beside| beside != best);
                let mut behind = others.filter_map(|&beside| step.occupant(beside));
                behind.find(|&other| self.must_pass(step, [other, agent], [at, best]))
            });
        partner.filter(|_| self.leads_to_junction(step, [best, at]))
    }

    fn ahead(&self, step: &Step, [from, to]: [Vertex; 2]) -> Ahead {
        let is_full_bay = |vertex| {
            self.network.successors(vertex).len() == 1
                && step.occupant(vertex).is_some_and(|agent| self.tables[agent].goal == vertex)
        };
        let successors = self.network.successors(to).iter();
        let mut ways = successors.filter(|&&next| next != from && !is_full_bay(next));
        match (ways.next(), ways.next()) {
            (None, _) => Ahead::DeadEnd,
            (Some(&next), None) => Ahead::Corridor(next),
            _ => Ahead::Junction,
        }
    }

    /// Whether pushing the front agent along the corridor would leave the two in each other's way.
    fn must_pass(&mut self, step: &Step, agents: [usize; 2], mut places: [Vertex; 2]) -> bool {
        let [back, front] = agents.map(|agent| &self.tables[agent]);
        let advances = |[from, to]: [Vertex; 2]| back.from(from).to(to) < 0;
        // A table that an edit has outdated may slope down all the way round a loop.
        let mut room = self.network.len();
        while advances(places) && room > 0 {
            (self.work, room) = (self.work + 1, room - 1);
            match self.ahead(step, places) {
                Ahead::Junction => return false,
                Ahead::DeadEnd => break,
                Ahead::Corridor(next) => places = [places[1], next],
            }
        }
        let wants_back = !front.has_reached(places[1]) || front.from(places[1]).to(places[0]) < 0;
        wants_back && (places[0] == back.goal || advances(places))
    }

    fn leads_to_junction(&mut self, step: &Step, mut places: [Vertex; 2]) -> bool {
        let origin = places[0];
        for _ in 0..self.network.len() {
            self.work += 1;
            match self.ahead(step, places) {
                Ahead::Junction => return true,
                Ahead::Corridor(next) if next != origin => places = [places[1], next],
                _ => break,
            }
        }
        false
    }
}
