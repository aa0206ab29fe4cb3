//! Building a cluster of the lowest level, from its cells.

use super::cluster::{
    Cluster, Costs, IntraEdge, LANES, LocalCell, ROUNDING, StoredPath, UNREACHED, cell_at, improve,
    relax,
};
use crate::grid::Cell;
use crate::grid::moves::MoveSet;
use crate::grid::storage::{CellStorage, turn};
use crate::terrain::WALL;
use crate::util::bits::set_bits;
use crate::util::vectors::with_vectors;

pub const BASE_SHIFT: u32 = 4;
/// Cells along a side, both borders included.
const SIDE: usize = (1 << BASE_SHIFT) + 1;
/// The cells are stored in slots, with a wall between rows and a row of walls above and below.
const STRIDE: usize = SIDE + 1;
const SLOTS: usize = 512;
/// The difference in slots of a move along each of the first four headings.
const STEPS: [usize; 4] = [1, STRIDE + 1, STRIDE, STRIDE - 1];
/// Costs are clamped to this range, so that their sums fit in an `f32`.
pub const COST_RANGE: (f64, f64) = (1e-20, 1e20);
/// An opening up to `NARROW` cells wide has one entrance. A wider one has several, at least
/// `SPACING` apart.
const NARROW: usize = 5;
const SPACING: usize = 3;

/// The bits of each cell's cost, row by row. A wall's cost is infinite. A cluster depends on
/// nothing else, so equal windows can share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CostWindow([[u32; SIDE]; SIDE]);

impl CostWindow {
    pub fn read(storage: &CellStorage, [left, top]: Cell) -> Self {
        let cost = |cell| match storage.class(cell) {
            WALL => f32::INFINITY,
            _ => storage.cost(cell).clamp(COST_RANGE.0, COST_RANGE.1) as f32,
        };
        Self(std::array::from_fn(|y| {
            std::array::from_fn(|x| cost([left + x as i32, top + y as i32]).to_bits())
        }))
    }

    fn cost(&self, [x, y]: LocalCell) -> f32 {
        f32::from_bits(self.0[usize::from(y)][usize::from(x)])
    }

    fn entrances(&self) -> Vec<LocalCell> {
        let mut entrances = Vec::new();
        for (is_column, line) in
            [(false, 0), (true, 0), (false, SIDE as u16 - 1), (true, SIDE as u16 - 1)]
        {
            let local =
                |along: usize| if is_column { [line, along as u16] } else { [along as u16, line] };
            let costs = std::array::from_fn(|along| self.cost(local(along)));
            entrances.extend(set_bits(entrances_along(costs)).map(local));
        }
        entrances.sort_unstable();
        entrances.dedup();
        entrances
    }
}

/// The entrances in one side, as a bit mask. Each opening gets at least one. They go where paths
/// are likely to cross, which is beside a wall or costlier ground, and on the cheapest ground
/// first.
fn entrances_along(costs: [f32; SIDE]) -> u64 {
    let (mut entrances, mut first) = (0, 0);
    for opening in costs.split(|cost| cost.is_infinite()) {
        let span = first..first + opening.len();
        first = span.end + 1;
        let is_edge = |at: usize| {
            [at.wrapping_sub(1), at + 1].iter().any(|&beside| costs.get(beside) > Some(&costs[at]))
        };
        if opening.len() <= NARROW {
            let off_centre = |at: usize| (2 * at + 1).abs_diff(span.start + span.end);
            let is_corner = |at: usize| at.is_multiple_of(SIDE - 1);
            entrances |= span
                .clone()
                .min_by_key(|&at| (costs[at].to_bits(), !is_corner(at), off_centre(at)))
                .map_or(0, |at| 1 << at);
            continue;
        }
        let mut near = 0_u64;
        while let Some(at) = span
            .clone()
            .filter(|&at| near >> at & 1 == 0 && (is_edge(at) || at % 8 == 0))
            .min_by_key(|&at| (costs[at].to_bits(), !is_edge(at)))
        {
            entrances |= 1 << at;
            near |= ((1 << (2 * SPACING - 1)) - 1) << at >> (SPACING - 1);
        }
    }
    entrances
}

#[inline(always)]
fn slot([x, y]: LocalCell) -> usize {
    (usize::from(y) + 1) * STRIDE + usize::from(x) + 1
}

/// The moves inside a cluster, and the costs from up to `LANES` of its entrances.
struct CellGraph {
    /// The cost of a move, by slot and by the first four headings. Infinite if it is not legal.
    moves: [[f32; 4]; SLOTS],
    /// The slots of the free cells, in order.
    free: Vec<usize>,
    costs: [Costs; SLOTS],
}

pub fn build_base_cluster(
    storage: &CellStorage,
    move_set: MoveSet,
    origin: Cell,
    window: &CostWindow,
) -> Cluster {
    let entrances = window.entrances();
    if entrances.len() < 2 {
        return Cluster::new(entrances, |_, _, _| {});
    }
    let mut graph = CellGraph::new(storage, move_set, origin, window);
    Cluster::new(entrances, |entrances, first, set| {
        let sources = &entrances[first..entrances.len().min(first + LANES)];
        graph.flood(sources);
        for lane in 0..sources.len() {
            for (later, &entrance) in entrances.iter().enumerate().skip(first + lane + 1) {
                let cost = graph.costs[slot(entrance)][lane];
                if cost.is_finite() {
                    let path = graph.trace_path(lane, slot(entrance));
                    let path = path.unwrap_or(StoredPath::UNKNOWN);
                    set(first + lane, later, IntraEdge { cost, path });
                }
            }
        }
    })
}

impl CellGraph {
    fn new(storage: &CellStorage, move_set: MoveSet, origin: Cell, window: &CostWindow) -> Self {
        let locals = (0..SIDE as u16).flat_map(|y| (0..SIDE as u16).map(move |x| [x, y]));
        let free = locals.filter(|&local| window.cost(local).is_finite());
        let mut ground = [f32::INFINITY; SLOTS];
        free.clone().for_each(|local| ground[slot(local)] = window.cost(local));
        let mut graph = Self {
            moves: [[f32::INFINITY; 4]; SLOTS],
            free: Vec::with_capacity(SIDE * SIDE),
            costs: [UNREACHED; SLOTS],
        };
        let halves = [0.5, 0.5 * move_set.diagonal_cost as f32];
        for local in free {
            let (at, legal) =
                (slot(local), move_set.rule.legal_at(storage, cell_at(origin, local)));
            graph.free.push(at);
            graph.moves[at] = std::array::from_fn(|heading| {
                let cost =
                    halves[heading % 2] * (ground[at] + ground[(at + STEPS[heading]) % SLOTS]);
                if legal >> heading & 1 != 0 { cost } else { f32::INFINITY }
            });
        }
        graph
    }

    /// The slot that a heading leads to, and the cost of the move.
    #[inline(always)]
    fn neighbour(&self, at: usize, heading: usize) -> (usize, f32) {
        let step = STEPS[heading % 4];
        let next = if heading < 4 { at + step } else { at.wrapping_sub(step) } % SLOTS;
        (next, self.moves[if heading < 4 { at % SLOTS } else { next }][heading % 4])
    }

    /// Finds the costs from up to `LANES` entrances with Bellman-Ford passes, down and up the rows.
    fn flood(&mut self, sources: &[LocalCell]) {
        self.costs[..STRIDE * (SIDE + 1)].fill(UNREACHED);
        for (lane, &entrance) in sources.iter().enumerate() {
            self.costs[slot(entrance)][lane] = 0.0;
        }
        with_vectors(
            #[inline(always)]
            || {
                self.pass::<true>();
                while self.pass::<false>() && self.pass::<true>() {}
            },
        );
    }

    #[inline(always)]
    fn pass<const DOWN: bool>(&mut self) -> bool {
        let mut changed = false;
        for nth in 0..self.free.len() {
            let at = self.free[if DOWN { nth } else { self.free.len() - 1 - nth }] % SLOTS;
            // The neighbour that was just written is read last, so the other reads need not wait.
            let mut costs = self.costs[at];
            for heading in [3, 2, 1, 0] {
                let (before, cost) = self.neighbour(at, heading + 4 * usize::from(DOWN));
                costs = relax(costs, &self.costs[before], cost);
            }
            changed |= improve(&mut self.costs[at], costs);
        }
        changed
    }

    /// The path from a slot to a lane's entrance that prefers gentle turns. `None` if it has too
    /// many segments to store.
    fn trace_path(&self, lane: usize, mut at: usize) -> Option<StoredPath> {
        let descend = |at: usize, heading: u8| {
            let (next, cost) = self.neighbour(at, usize::from(heading));
            (self.costs[next][lane] + cost <= self.costs[at % SLOTS][lane] * (1.0 + ROUNDING))
                .then_some(next)
        };
        let (mut segments, mut heading) = ([0; 5], 0);
        for segment in &mut segments {
            heading = [1, -1, 2, -2, 3, -3, 4, 0]
                .map(|eighths| turn(heading, eighths))
                .into_iter()
                .find(|&heading| descend(at, heading).is_some())?;
            *segment = heading;
            while let Some(next) = descend(at, heading) {
                (at, *segment) = (next, *segment + 8);
            }
            if self.costs[at][lane] == 0.0 {
                let [stored @ .., _] = segments;
                return Some(StoredPath(stored));
            }
        }
        None
    }
}
