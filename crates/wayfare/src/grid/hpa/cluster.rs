//! A cluster of any level: its entrances, and the edges between them.

use crate::grid::Cell;
use crate::grid::storage::shift;
use crate::util::bits::set_bits;

/// A cell, counted from the top left of a cluster.
pub type LocalCell = [u16; 2];

/// The costs from this many entrances are computed at once, in vector registers.
pub const LANES: usize = 8;
pub type Costs = [f32; LANES];
pub const UNREACHED: Costs = [f32::INFINITY; LANES];
/// An upper bound on the relative rounding error of a sum along a path.
pub const ROUNDING: f32 = 1e-5;

#[derive(Clone, Default, PartialEq)]
pub struct Cluster {
    /// Sorted.
    pub entrances: Box<[LocalCell]>,
    /// A square matrix of the edges' costs, so that an expansion reads one row. Its diagonal is infinite.
    costs: Box<[f32]>,
    /// A triangular matrix: for each entrance, the path of its edge to each earlier one.
    paths: Box<[StoredPath]>,
}

/// The cheapest path between two entrances that stays inside their cluster.
#[derive(Clone, Copy, PartialEq)]
pub struct IntraEdge {
    /// The mean of the costs in the two directions. Infinite if there is no path.
    pub cost: f32,
    pub path: StoredPath,
}

/// A path from the later entrance. Each straight segment but the last is one byte: its length times
/// 8, plus its heading.
#[derive(Clone, Copy, PartialEq)]
pub struct StoredPath(pub [u8; 4]);

impl StoredPath {
    /// The path has too many segments, or is above the base level. A search finds it when needed.
    pub const UNKNOWN: Self = Self([u8::MAX; 4]);
}

impl Cluster {
    /// `group` computes the edges of `LANES` entrances at a time. It gets all the entrances, the
    /// index of the group's first, and a function that stores the edge between an earlier and a
    /// later entrance.
    pub fn new(
        entrances: Vec<LocalCell>,
        mut group: impl FnMut(&[LocalCell], usize, &mut dyn FnMut(usize, usize, IntraEdge)),
    ) -> Self {
        let count = entrances.len();
        let (mut costs, mut paths) =
            (vec![f32::INFINITY; count * count], vec![StoredPath::UNKNOWN; row(count)]);
        for first in (0..count.saturating_sub(1)).step_by(LANES) {
            group(&entrances, first, &mut |earlier, later, edge| {
                (costs[earlier * count + later], costs[later * count + earlier]) =
                    (edge.cost, edge.cost);
                paths[row(later) + earlier] = edge.path;
            });
        }
        Self { entrances: entrances.into(), costs: costs.into(), paths: paths.into() }
    }

    #[inline]
    pub fn entrance(&self, origin: Cell, cell: Cell) -> Option<usize> {
        let local = [0, 1].map(|axis| (cell[axis] - origin[axis]) as u16);
        let earlier =
            self.entrances.iter().filter(|&&other| sort_key(other) < sort_key(local)).count();
        (self.entrances.get(earlier) == Some(&local)).then_some(earlier)
    }

    /// Calls `each` with every entrance that this one has an edge to, and the edge's cost.
    #[inline(always)]
    pub fn each_edge(&self, entrance: usize, mut each: impl FnMut(usize, f32)) {
        for (other, &cost) in self.costs_from(entrance).iter().enumerate() {
            if cost < f32::INFINITY {
                each(other, cost);
            }
        }
    }

    /// Lowers the `known` cost of each entrance that is cheaper by way of this one, which costs `cost`.
    /// Calls `each` with those entrances, and the costs of their edges.
    #[inline(always)]
    pub fn each_improvement(
        &self,
        (entrance, cost): (usize, f32),
        known: &mut [f32],
        mut each: impl FnMut(usize, f32),
    ) {
        let parts = known.chunks_mut(32).zip(self.costs_from(entrance).chunks(32));
        for (first, (known, edges)) in (0..).step_by(32).zip(parts) {
            // Few entrances get cheaper, so they are picked out first without branching.
            let mut cheaper = 0;
            for (bit, (known, edge)) in known.iter_mut().zip(edges).enumerate() {
                // A sum that rounds to the known cost may still be lower.
                let offer = cost + edge;
                cheaper |= u32::from((offer <= *known) & (offer < f32::INFINITY)) << bit;
                *known = if offer < *known { offer } else { *known };
            }
            set_bits(cheaper.into()).for_each(|bit| each(first + bit, edges[bit]));
        }
    }

    /// The corners of the path between two entrances, without its start, if it is stored.
    #[inline]
    pub fn corners(&self, origin: Cell, ends: [Cell; 2]) -> Option<impl Iterator<Item = Cell>> {
        let (from, to) = (self.entrance(origin, ends[0])?, self.entrance(origin, ends[1])?);
        let StoredPath(segments) = Some(self.paths[row(from.max(to)) + from.min(to)])
            .filter(|&path| path != StoredPath::UNKNOWN)?;
        let mut cell = ends[usize::from(to > from)];
        let mut corners = segments.map(|segment| {
            cell = shift(cell, segment % 8, i32::from(segment / 8));
            cell
        });
        if to > from {
            corners.reverse();
        }
        Some(corners.into_iter().chain([ends[1]]))
    }

    #[inline(always)]
    fn costs_from(&self, entrance: usize) -> &[f32] {
        &self.costs[entrance * self.entrances.len()..][..self.entrances.len()]
    }
}

/// Where an entrance's row of the triangular matrix begins.
#[inline(always)]
fn row(entrance: usize) -> usize {
    entrance * entrance.saturating_sub(1) / 2
}

/// It orders cells as their arrays do.
#[inline(always)]
pub fn sort_key([x, y]: LocalCell) -> u32 {
    u32::from(x) << 16 | u32::from(y)
}

#[inline(always)]
pub fn cell_at([left, top]: Cell, [x, y]: LocalCell) -> Cell {
    [left + i32::from(x), top + i32::from(y)]
}

/// For each lane, the lower of the known cost and the cost by way of a neighbour.
#[inline(always)]
pub fn relax(known: Costs, neighbour: &Costs, cost: f32) -> Costs {
    std::array::from_fn(|lane| {
        let offer = neighbour[lane] + cost;
        if offer < known[lane] { offer } else { known[lane] }
    })
}

/// Stores costs that are no higher. Returns true if any is lower by more than rounding.
#[inline(always)]
pub fn improve(known: &mut Costs, new: Costs) -> bool {
    let old = std::mem::replace(known, new);
    (0..LANES).fold(false, |any, lane| any | (new[lane] < old[lane] * (1.0 - ROUNDING)))
}
