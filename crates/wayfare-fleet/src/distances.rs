//! An agent's distances to its goal, from a breadth-first search that goes only as far as it is needed.
//!
//! The planners only ask how a move changes the distance. If all moves run both ways, that is -1, 0 or 1, so
//! the distance modulo 3 tells it, in two bits for each vertex. One-way moves need 16 bits.

use crate::network::{NONE, Network, Vertex};

/// The slope of a move after which the goal cannot be reached.
pub const DEAD_END: i32 = i32::MAX;

#[derive(Clone)]
pub struct Distances {
    /// [`NONE`] for an agent without a goal.
    pub goal: Vertex,
    /// A code for each vertex: 0 until it is reached, and then 1 plus its distance modulo `modulus`.
    words: Vec<u32>,
    /// The base 2 logarithm of the bits in a code.
    log_bits: u32,
    modulus: u32,
    /// The vertices that are `radius` from the goal. All nearer ones are reached too.
    frontier: Vec<Vertex>,
    radius: u32,
    /// The code that the next layer will get.
    next_code: u32,
}

/// Tells how the moves from one vertex change the distance.
#[derive(Clone, Copy)]
pub struct Slopes<'a> {
    table: &'a Distances,
    code: u32,
}

impl Distances {
    /// The table of an agent without a goal.
    pub fn none() -> Self {
        let (words, frontier) = (Vec::new(), Vec::new());
        Self { goal: NONE, words, log_bits: 1, modulus: 3, frontier, radius: 0, next_code: 1 }
    }

    /// A table that has reached only its goal. It takes its memory when it first grows.
    pub fn new(network: &Network, goal: Vertex) -> Self {
        let log_bits = if network.has_one_way_moves() { 4 } else { 1 };
        let modulus = (1 << (1 << log_bits)) - 1;
        Self { goal, log_bits, modulus, frontier: vec![goal], ..Self::none() }
    }

    /// The bytes that a table takes on this network.
    pub fn bytes_on(network: &Network) -> usize {
        if network.has_one_way_moves() { network.len() * 2 } else { network.len() / 4 }
    }

    #[inline]
    fn code(&self, vertex: Vertex) -> u32 {
        let bit = (vertex as usize) << self.log_bits;
        self.words.get(bit / 32).map_or(0, |word| word >> (bit % 32) & self.modulus)
    }

    #[inline]
    pub fn has_reached(&self, vertex: Vertex) -> bool {
        self.code(vertex) != 0
    }

    /// True if the table has reached every vertex that leads to the goal.
    pub fn is_complete(&self) -> bool {
        self.frontier.is_empty()
    }

    /// Whether the slopes from a vertex are final. With one-way moves, that takes the whole table.
    #[inline]
    pub fn covers(&self, vertex: Vertex) -> bool {
        self.modulus == 3 && self.has_reached(vertex) || self.is_complete()
    }

    /// The distance of the layer that was reached last.
    pub fn radius(&self) -> u32 {
        self.radius
    }

    /// Reaches the next layer of vertices, and returns the work done.
    pub fn grow(&mut self, network: &Network) -> u64 {
        let words = (network.len() << self.log_bits).div_ceil(32);
        if self.words.is_empty() {
            let bit = (self.goal as usize) << self.log_bits;
            (self.words, self.next_code) = (vec![0; words], 2);
            self.words[bit / 32] = 1 << (bit % 32);
            return 1 + words as u64 / 64;
        }
        self.words.resize(words, 0);
        let layer = self.frontier.len();
        match self.log_bits {
            1 => self.reach_next_layer::<2>(network),
            _ => self.reach_next_layer::<16>(network),
        }
        self.frontier.drain(..layer);
        (self.radius, self.next_code) = (self.radius + 1, self.next_code % self.modulus + 1);
        1 + layer as u64 / 3
    }

    /// Appends the next layer to the frontier. No branch depends on a code, as it would often be mispredicted.
    fn reach_next_layer<const BITS: usize>(&mut self, network: &Network) {
        let (layer, words) = (self.frontier.len(), self.words.as_mut_slice());
        let mut end = layer;
        for index in 0..layer {
            let others = network.predecessors(self.frontier[index]);
            if self.frontier.len() < end + others.len() {
                self.frontier.resize(end + others.len() + layer / 2 + 8, 0);
            }
            for &other in others {
                let bit = other as usize * BITS;
                let word = &mut words[bit / 32];
                let is_new = *word >> (bit % 32) & ((1 << BITS) - 1) == 0;
                *word |= (self.next_code * u32::from(is_new)) << (bit % 32);
                self.frontier[end] = other;
                end += usize::from(is_new);
            }
        }
        self.frontier.truncate(end);
    }

    /// Grows until it [`covers`](Self::covers) a vertex, and returns the work done.
    #[inline]
    pub fn cover(&mut self, network: &Network, vertex: Vertex) -> u64 {
        let mut work = 0;
        while !self.covers(vertex) {
            work += self.grow(network);
        }
        work
    }

    /// A vertex that is not reached yet counts as just beyond the radius, which is a lower bound.
    #[inline]
    pub fn from(&self, vertex: Vertex) -> Slopes<'_> {
        let code = self.code(vertex);
        Slopes { table: self, code: if code == 0 { self.next_code } else { code } }
    }
}

impl Slopes<'_> {
    /// How much farther from the goal a successor is, or [`DEAD_END`].
    #[inline]
    pub fn to(self, successor: Vertex) -> i32 {
        let (code, modulus) = (self.table.code(successor), self.table.modulus as i32);
        if code == 0 && modulus > 3 {
            return DEAD_END;
        }
        let code = if code == 0 { self.table.next_code } else { code };
        let slope = code as i32 - self.code as i32;
        slope + modulus * (i32::from(slope < -1) - i32::from(slope == modulus - 1))
    }
}
