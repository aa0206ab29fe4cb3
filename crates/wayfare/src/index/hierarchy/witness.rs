//! The witness search, which finds the shortcuts that contracting a node needs. A witness is a path
//! that avoids the node and costs no more than the path through it.
//!
//! This is the inner loop of preparation. The searches from a node's neighbours cover nearly the
//! same edges, so several run at once, one in each lane of a vector. They are Bellman-Ford searches
//! of a few hops, which need no queue. Missing a witness only adds a needless shortcut.

use std::array::from_fn;

use super::lists::{Edge, Weight};
use crate::util::vectors::with_vectors;

/// The number of searches that run at once.
pub const LANES: usize = 8;
/// The most edges of one node that are followed. A node with far more would be scanned again for
/// each of its neighbours.
const MAX_EDGES: usize = 1024;

/// A cost for each search.
type Lanes<C> = [C; LANES];

/// The paths through the contracted node for which witnesses are wanted.
pub struct Paths<'a, C> {
    /// Up to `LANES` edges into the node, each with the first of `onward` that it is paired with.
    pub into: &'a [(Edge<C>, usize)],
    /// The edges out of the node. More witnesses are found if the cheapest come first.
    pub onward: &'a [Edge<C>],
}

/// An edge out of the contracted node, and the costs of the paths that end with it.
struct Target<C> {
    edge: Edge<C>,
    /// `INFINITE` in a lane that needs no witness.
    to_beat: Lanes<C>,
}

#[derive(Default)]
pub struct WitnessSearch<C> {
    /// By node, its place in `costs` and `reached`. Place 0 stands for every node not yet reached.
    places: Vec<u32>,
    costs: Vec<Lanes<C>>,
    /// Each node, and the last pass in which the edges into it were followed.
    reached: Vec<(u32, u32)>,
    /// Those that still lack a witness in some lane.
    targets: Vec<Target<C>>,
    work: u64,
}

impl<C: Weight> WitnessSearch<C> {
    /// Adds to `needed` the two edges of each path that has no witness through `usable` nodes.
    /// `graph` has the edges out of each node, and those into it. One pass finds the witnesses of two
    /// edges, and each further pass reaches an edge farther. Returns the work done.
    pub fn search(
        &mut self,
        graph: [&[Vec<Edge<C>>]; 2],
        paths: Paths<C>,
        usable: impl Fn(u32) -> bool,
        passes: u32,
        needed: &mut Vec<[Edge<C>; 2]>,
    ) -> u64 {
        with_vectors(
            #[inline(always)]
            || {
                self.begin(graph[0], &paths, &usable);
                for pass in 1..=passes {
                    self.approach_targets(graph[1], pass, &usable);
                }
            },
        );
        for Target { edge, to_beat } in &self.targets {
            let costs = self.costs[self.places[edge.node as usize] as usize];
            let unbeaten = (0..paths.into.len()).filter(|&lane| costs[lane] > to_beat[lane]);
            needed.extend(unbeaten.map(|lane| [paths.into[lane].0, *edge]));
        }
        self.reached[1..].iter().for_each(|&(node, _)| self.places[node as usize] = 0);
        self.work
    }

    /// Takes the first edge of each search, and lists the targets.
    #[inline(always)]
    fn begin(&mut self, out: &[Vec<Edge<C>>], paths: &Paths<C>, usable: impl Fn(u32) -> bool) {
        self.places.resize(out.len(), 0);
        self.costs.clear();
        self.costs.push([C::TOO_FAR; LANES]);
        self.reached.clear();
        self.reached.push((0, 0));
        self.work = (LANES * paths.onward.len()) as u64;
        for (lane, (first, _)) in paths.into.iter().enumerate() {
            let start = Edge { cost: C::ZERO, ..*first };
            let edges = self.edges_to_follow(&out[first.node as usize]);
            for edge in edges.iter().chain([&start]).filter(|edge| usable(edge.node)) {
                let place = self.place(edge.node);
                self.costs[place][lane] = edge.cost;
            }
        }
        self.targets.clear();
        for (at, &edge) in paths.onward.iter().enumerate() {
            let mut to_beat = [C::INFINITE; LANES];
            for (to_beat, (first, first_onward)) in to_beat.iter_mut().zip(paths.into) {
                let cost = first.cost + edge.cost;
                let is_wanted = (*first_onward <= at) & (cost <= C::MAX_COST);
                *to_beat = if is_wanted { cost } else { C::INFINITE };
            }
            if is_any_less(&to_beat, &[C::INFINITE; LANES]) {
                self.targets.push(Target { edge, to_beat });
            }
        }
    }

    /// Follows the edges into each target and, after the first pass, those into its neighbours. Drops
    /// the targets that then have all their witnesses.
    #[inline(always)]
    fn approach_targets(&mut self, into: &[Vec<Edge<C>>], pass: u32, usable: impl Fn(u32) -> bool) {
        let mut kept = 0;
        for at in 0..self.targets.len() {
            let node = self.targets[at].edge.node;
            if pass > 1 {
                for edge in self.edges_to_follow(&into[node as usize]) {
                    let place = self.places[edge.node as usize] as usize;
                    if self.reached[place].1 < pass && usable(edge.node) {
                        self.update(into, edge.node, pass);
                    }
                }
            }
            let costs = self.update(into, node, pass);
            self.targets.swap(kept, at);
            kept += usize::from(is_any_less(&self.targets[kept].to_beat, &costs));
        }
        self.targets.truncate(kept);
    }

    /// Lowers a node's costs by following the edges into it, and returns them.
    #[inline(always)]
    fn update(&mut self, into: &[Vec<Edge<C>>], node: u32, pass: u32) -> Lanes<C> {
        let place = self.place(node);
        let mut costs = self.costs[place];
        for edge in self.edges_to_follow(&into[node as usize]) {
            let before = &self.costs[self.places[edge.node as usize] as usize];
            costs = from_fn(
                #[inline(always)]
                |lane| costs[lane].min(before[lane] + edge.cost),
            );
        }
        (self.costs[place], self.reached[place].1) = (costs, pass);
        costs
    }

    #[inline(always)]
    fn edges_to_follow<'a>(&mut self, edges: &'a [Edge<C>]) -> &'a [Edge<C>] {
        let edges = &edges[..edges.len().min(MAX_EDGES)];
        // Finding a node's list takes about as long as following eight edges.
        self.work += 8 + edges.len() as u64;
        edges
    }

    #[inline(always)]
    fn place(&mut self, node: u32) -> usize {
        let place = &mut self.places[node as usize];
        if *place == 0 {
            *place = self.costs.len() as u32;
            self.costs.push([C::TOO_FAR; LANES]);
            self.reached.push((node, 0));
        }
        *place as usize
    }
}

#[inline(always)]
fn is_any_less<C: Weight>(a: &Lanes<C>, b: &Lanes<C>) -> bool {
    a.iter().zip(b).fold(false, |is_less, (a, b)| is_less | (a < b))
}
