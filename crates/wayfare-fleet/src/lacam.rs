//! LaCAM (Okumura, 2023): a depth-first search over the places of all agents, whose successors come from PIBT.
//!
//! Each time that the search returns to a node, it fixes the moves of some agents in a new way before PIBT
//! chooses the others. In the end it has tried every joint move, so it finds a plan or proves that there is none.

use std::hash::BuildHasher;

use fastrand::Rng;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::distances::Distances;
use crate::network::{NONE, Network, Path, Vertex, trim};
use crate::step::{Guidance, Headway, Pibt, Preference, Style};

/// Once in this many times that the search comes upon a known node, it goes back to the start instead.
const BACK_TO_START: u32 = 1000;
/// The most work that one call spends on the distances.
const TABLE_SLICE: u64 = 1000;

#[derive(Clone)]
struct Node {
    /// The agents' places, and then the agents in order of priority.
    numbers: Box<[u32]>,
    parent: u32,
    hash: u64,
    /// How many ways of fixing moves were tried.
    tried: u64,
}

pub enum Progress {
    Searching,
    Found(Vec<Path>),
    NoPlan,
}

#[derive(Clone)]
pub struct Lacam {
    agents: usize,
    /// The search ends when this many agents, counted from the first, are at their goals.
    must_arrive: usize,
    nodes: Vec<Node>,
    known: HashTable<u32>,
    open: Vec<u32>,
    pibt: Pibt,
    guidance: Option<Guidance>,
    /// How many agents are known to be covered by their tables for the next step.
    covered: usize,
    /// How many times an agent's guidance has been renewed for the next step.
    guided: usize,
    /// With guidance: how long each agent has been at its goal, and how it is getting on.
    rested: Vec<(u32, Headway)>,
    rng: Rng,
    /// The successors that were asked of PIBT.
    pub steps: u64,
}

impl Lacam {
    /// `order` lists the agents by priority.
    pub fn new(starts: &[Vertex], order: &[u32], must_arrive: usize, seed: u64) -> Self {
        let mut search = Self {
            agents: starts.len(),
            must_arrive,
            nodes: Vec::new(),
            known: HashTable::new(),
            open: Vec::new(),
            pibt: Pibt::default(),
            guidance: None,
            covered: 0,
            guided: 0,
            rested: Vec::new(),
            rng: Rng::with_seed(seed),
            steps: 0,
        };
        search.add([starts, order].concat(), NONE, FxBuildHasher.hash_one(starts));
        search
    }

    /// Makes the search slower, and its plan cheaper.
    pub fn with_guidance(mut self, network: &Network, style: Style) -> Self {
        self.guidance.insert(Guidance::new(style)).fit(network, self.agents);
        self.rested = vec![Default::default(); self.agents];
        self
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * (8 * self.agents + 2 * size_of::<Node>()) + 4 * self.open.len()
    }

    fn add(&mut self, numbers: Vec<u32>, parent: u32, hash: u64) {
        let index = self.nodes.len() as u32;
        self.nodes.push(Node { numbers: numbers.into(), parent, hash, tried: 0 });
        self.known.insert_unique(hash, index, |&node| self.nodes[node as usize].hash);
        self.open.push(index);
    }

    /// Does a little of the search, and adds that to `work`.
    pub fn advance(
        &mut self,
        network: &Network,
        tables: &mut [Distances],
        work: &mut u64,
    ) -> Progress {
        let Some(&index) = self.open.last() else { return Progress::NoPlan };
        let (places, order) = self.nodes[index as usize].numbers.split_at(self.agents);
        if self.guided == 0 {
            // The tables must cover the agents' places. Growing them may take several calls.
            let limit = *work + TABLE_SLICE;
            while let Some(&at) = places.get(self.covered) {
                if tables[self.covered].covers(at) {
                    self.covered += 1;
                } else if *work < limit {
                    *work += tables[self.covered].grow(network);
                } else {
                    return Progress::Searching;
                }
            }
            self.covered = 0;
            *work += 4 + self.agents as u64 / 2;
            let mut required = places.iter().zip(&*tables).take(self.must_arrive);
            if required.all(|(&at, table)| at == table.goal) {
                return Progress::Found(self.paths_to(index, work));
            }
        }
        if let Some(guidance) = self
            .guidance
            .as_mut()
            .filter(|guidance| self.guided < guidance.style.rounds * self.agents)
        {
            let agent = order[self.guided % self.agents];
            let agent = agent as usize;
            *work += guidance.replan(
                network,
                agent,
                places[agent],
                &tables[agent],
                self.rested[agent].1.stalled,
                &mut self.rng,
            );
            self.guided += 1;
            return Progress::Searching;
        }
        (self.guided, self.steps) = (0, self.steps + 1);
        match self.fix_moves(network, tables, index) {
            None => _ = self.open.pop(),
            Some(true) if self.choose_the_rest(network, tables, index, work) => {
                self.enter(tables, index)
            }
            Some(_) => {}
        }
        Progress::Searching
    }

    /// Fixes moves in the node's next way: no agent's, then each move of the first agent, each pair of moves of
    /// the first two, and so on. Returns whether those are of use, or `None` if no way is left.
    fn fix_moves(&mut self, network: &Network, tables: &[Distances], index: u32) -> Option<bool> {
        let node = &mut self.nodes[index as usize];
        let (places, order) = node.numbers.split_at(self.agents);
        let moves_of = |agent: u32| network.successors(places[agent as usize]);
        let (mut way, mut ways, mut fixed) = (node.tried, 1_u64, 0);
        while way >= ways {
            way -= ways;
            ways = ways.saturating_mul(moves_of(*order.get(fixed)?).len() as u64 + 1);
            fixed += 1;
        }
        node.tried += 1;
        self.pibt.begin(network, places);
        Some(order[..fixed].iter().enumerate().rev().all(|(nth, &agent)| {
            let (moves, at) = (moves_of(agent), places[agent as usize]);
            let choices = moves.len() as u64 + 1;
            // The hash makes each node try the moves in an order of its own.
            let choice =
                (way % choices + node.hash.rotate_right(7 * nth as u32) % choices) % choices;
            way /= choices;
            let (to, table) =
                (moves.get(choice as usize).map_or(at, |&to| to), &tables[agent as usize]);
            let is_trap = table.is_complete() && table.has_reached(at) && !table.has_reached(to);
            !is_trap && self.pibt.step.try_move(network, agent as usize, to)
        }))
    }

    fn choose_the_rest(
        &mut self,
        network: &Network,
        tables: &[Distances],
        index: u32,
        work: &mut u64,
    ) -> bool {
        let (guidance, rng) = (self.guidance.as_ref(), &mut self.rng);
        let mut preference = Preference { network, tables, guidance, rng, work: 0 };
        let mut order = self.nodes[index as usize].numbers[self.agents..].iter();
        let all_chose =
            order.all(|&agent| self.pibt.decide(network, &mut preference, agent as usize));
        *work += preference.work;
        all_chose
    }

    /// Goes on from the places that PIBT has chosen.
    fn enter(&mut self, tables: &[Distances], parent: u32) {
        let places = self.pibt.step.to.as_slice();
        let has_arrived = |agent: &&u32| places[**agent as usize] == tables[**agent as usize].goal;
        if let Some(guidance) = &mut self.guidance {
            guidance.advance();
            for (agent, (rested, headway)) in self.rested.iter_mut().enumerate() {
                let (at, table) = (places[agent], &tables[agent]);
                headway.note_move(table, self.pibt.step.from[agent], at);
                *rested = if at == table.goal { *rested + 1 } else { 0 };
                guidance.rest(at, *rested);
            }
        }
        let hash = FxBuildHasher.hash_one(places);
        let is_same = |&node: &u32| self.nodes[node as usize].numbers[..self.agents] == *places;
        if let Some(&known) = self.known.find(hash, is_same) {
            let node = if self.rng.u32(..BACK_TO_START) == 0 { 0 } else { known };
            self.open.extend((node != parent).then_some(node));
            return;
        }
        // An agent's priority grows until it arrives.
        let order = &self.nodes[parent as usize].numbers[self.agents..];
        let mut numbers = Vec::with_capacity(2 * self.agents);
        numbers.extend_from_slice(places);
        numbers.extend(order.iter().filter(|agent| !has_arrived(agent)));
        numbers.extend(self.nodes[0].numbers[self.agents..].iter().filter(has_arrived));
        self.add(numbers, parent, hash);
    }

    fn paths_to(&self, last: u32, work: &mut u64) -> Vec<Path> {
        let parent = |node: &&Node| self.nodes.get(node.parent as usize);
        let mut nodes =
            Vec::from_iter(std::iter::successors(Some(&self.nodes[last as usize]), parent));
        nodes.reverse();
        *work += (nodes.len() * self.agents / 8) as u64;
        let path = |agent: usize| {
            let mut path = Vec::from_iter(nodes.iter().map(|node| node.numbers[agent]));
            trim(&mut path);
            path.shrink_to_fit();
            path
        };
        (0..self.agents).map(path).collect()
    }
}
