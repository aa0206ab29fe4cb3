//! An agent's distances to its goal, from a breadth-first search that goes only as far as it is needed.
//!
//! The planners only ask how a move changes the distance. If all moves run both ways, that is -1, 0 or 1, so
//! the distance modulo 3 tells it, in two bits for each vertex. One-way moves need 16 bits.

use crate::network::{NONE, Network, Vertex};

/// The slope of a move after which the goal cannot be reached.
pub const DEAD_END: i32 = i32::MAX;

/// What the tables may take, unless `max_memory` is given: 8 GiB, or 2 where addresses have 32 bits.
const DEFAULT_MEMORY: usize = 1 << if usize::BITS > 32 { 33 } else { 31 };

/// The moduli of codes of 2 and of 16 bits.
const NARROW: u32 = 3;
const WIDE: u32 = 0xffff;

#[derive(Clone)]
pub struct Distances {
    /// [`NONE`] for an agent without a goal.
    pub goal: Vertex,
    /// A code for each vertex: 0 until it is reached, and then 1 plus its distance modulo `modulus`.
    /// A pair holds 8 wide codes, or the low bits and the high bits of 64 narrow ones.
    pairs: Vec<[u64; 2]>,
    modulus: u32,
    /// The code that the next layer will get.
    next_code: u32,
    radius: u32,
    /// The vertices that are `radius` from the goal, or their tiles. All nearer ones are reached too.
    frontier: Vec<u32>,
    /// For each tile, a bit for the even layers and one for the odd: whether it is in that frontier.
    /// It is empty unless the search goes by tiles.
    queued: Vec<u8>,
}

/// Tells how the moves from one vertex change the distance.
#[derive(Clone, Copy)]
pub struct Slopes<'a> {
    table: &'a Distances,
    code: u32,
}

/// For each bit of a narrow code, a word of ones or of zeros.
fn spread(code: u32) -> [u64; 2] {
    [code & 1, code >> 1].map(|bit| u64::from(bit).wrapping_neg())
}

impl Distances {
    /// The table of an agent without a goal.
    pub fn none() -> Self {
        let (pairs, frontier, queued) = Default::default();
        Self { goal: NONE, pairs, modulus: NARROW, next_code: 1, radius: 0, frontier, queued }
    }

    /// A table that has reached nothing. It takes its memory when it first grows.
    pub fn new(network: &Network, goal: Vertex) -> Self {
        let modulus = if network.has_one_way_moves() { WIDE } else { NARROW };
        Self { goal, modulus, frontier: vec![goal], ..Self::none() }
    }

    /// The bytes that the tables of some agents take, if that is within a limit or else the default one.
    pub fn bytes_within(network: &Network, agents: usize, limit: Option<usize>) -> Option<usize> {
        let each =
            if network.has_one_way_moves() { network.len() * 2 } else { network.len() / 64 * 17 };
        agents.checked_mul(each).filter(|&bytes| bytes <= limit.unwrap_or(DEFAULT_MEMORY))
    }

    #[inline]
    fn code(&self, vertex: Vertex) -> u32 {
        let vertex = vertex as usize;
        if self.modulus == NARROW {
            let code = |&[low, high]: &[u64; 2]| {
                low >> (vertex % 64) & 1 | (high >> (vertex % 64) & 1) << 1
            };
            self.pairs.get(vertex / 64).map_or(0, code) as u32
        } else {
            self.pairs
                .as_flattened()
                .get(vertex / 4)
                .map_or(0, |word| (word >> (vertex % 4 * 16)) as u32 & WIDE)
        }
    }

    /// Gives a vertex the next code if it has none, and says whether it did.
    #[inline]
    fn reach(&mut self, vertex: Vertex) -> bool {
        let (is_new, vertex) = (!self.has_reached(vertex), vertex as usize);
        let code = u64::from(self.next_code * u32::from(is_new));
        if self.modulus == NARROW {
            let [low, high] = &mut self.pairs[vertex / 64];
            (*low, *high) =
                (*low | (code & 1) << (vertex % 64), *high | code >> 1 << (vertex % 64));
        } else {
            self.pairs.as_flattened_mut()[vertex / 4] |= code << (vertex % 4 * 16);
        }
        is_new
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
        self.modulus == NARROW && self.has_reached(vertex) || self.is_complete()
    }

    /// The distance of the layer that was reached last.
    pub fn radius(&self) -> u32 {
        self.radius
    }

    /// Reaches the next layer of vertices, and returns the work done.
    pub fn grow(&mut self, network: &Network) -> u64 {
        let (pairs, layer) =
            (network.len() / if self.modulus == NARROW { 64 } else { 8 }, self.frontier.len());
        if self.pairs.is_empty() {
            self.pairs = vec![[0; 2]; pairs];
            self.reach(self.goal);
            self.next_code = 2;
            if self.modulus == NARROW && network.has_only_straight_moves() {
                (self.queued, self.frontier[0]) = (vec![0; pairs], self.goal / 64);
            }
            return 1 + pairs as u64 / 16;
        }
        self.pairs.resize(pairs, [0; 2]);
        if self.queued.is_empty() {
            self.grow_by_vertices(network)
        } else {
            self.grow_by_tiles(network)
        }
        self.frontier.drain(..layer);
        (self.radius, self.next_code) = (self.radius + 1, self.next_code % self.modulus + 1);
        1 + layer as u64 / 2
    }

    /// Appends the next layer to the frontier. No branch depends on a code, as it would often be mispredicted.
    fn grow_by_vertices(&mut self, network: &Network) {
        let layer = self.frontier.len();
        let mut end = layer;
        for index in 0..layer {
            let others = network.predecessors(self.frontier[index]);
            if self.frontier.len() < end + others.len() {
                self.frontier.resize(end + others.len() + layer / 2 + 8, 0);
            }
            for &other in others {
                self.frontier[end] = other;
                end += usize::from(self.reach(other));
            }
        }
        self.frontier.truncate(end);
    }

    /// The same for all the cells of a tile at once.
    fn grow_by_tiles(&mut self, network: &Network) {
        let (layer, next_bit) = (self.frontier.len(), 2 >> (self.radius % 2));
        let ([is_low, is_high], [low_of_next, high_of_next]) =
            (spread(self.radius % NARROW + 1), spread(self.next_code));
        self.queued.resize(self.pairs.len(), 0);
        self.frontier.resize(6 * layer + 1, 0);
        let (pairs, queued, frontier) =
            (&mut self.pairs[..], &mut self.queued[..], &mut self.frontier[..]);
        let mut end = layer;
        for index in 0..layer {
            let tile = frontier[index] as usize;
            queued[tile] &= next_bit;
            // Older layers have the same code too, but all their neighbours are reached.
            let cells = !(pairs[tile][0] ^ is_low | pairs[tile][1] ^ is_high);
            for (other, cells) in network.moves_from_cells(tile, cells) {
                let [low, high] = &mut pairs[other];
                let new = cells & !(*low | *high);
                (*low, *high) = (*low | new & low_of_next, *high | new & high_of_next);
                let bit = next_bit * u8::from(new != 0);
                frontier[end] = other as u32;
                end += usize::from(bit & !queued[other] != 0);
                queued[other] |= bit;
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
        if self.table.modulus == WIDE && code == 0 {
            return DEAD_END;
        }
        let code = if code == 0 { self.table.next_code } else { code };
        let slope = code as i32 - self.code as i32;
        slope + modulus * (i32::from(slope < -1) - i32::from(slope == modulus - 1))
    }
}
