//! Building a cluster of the lowest level, from its cells.

use super::cluster::{
    Cluster, Costs, LANES, Passage, ROUNDING, Spot, UNREACHED, Way, cell_at, improve, relax,
};
use crate::grid::Cell;
use crate::grid::indexes::Cover;
use crate::grid::layout::Layout;
use crate::grid::lines::places;
use crate::grid::moves::turn;
use crate::terrain::WALL;

pub const SHIFT: u32 = 4;
/// Cells along a side, both borders included.
const SIDE: usize = (1 << SHIFT) + 1;
/// The cells are laid out with a wall between rows, and a row of walls above and below.
const STRIDE: usize = SIDE + 1;
const PLACES: usize = 512;
/// How far on each of the first four headings leads.
const STEPS: [usize; 4] = [1, STRIDE + 1, STRIDE, STRIDE - 1];
/// Costs beyond these are not told apart, so that sums stay in the range of an `f32`.
pub const COST_RANGE: (f64, f64) = (1e-20, 1e20);
/// An opening up to this wide has one door. Wider ones have several, at least this far apart.
const NARROW: usize = 5;
const SPACING: usize = 3;

/// The bits of each cell's cost, row by row: all that a cluster depends on. A wall's is infinite.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Window([[u32; SIDE]; SIDE]);

impl Window {
    pub fn read(layout: &Layout, [left, top]: Cell) -> Self {
        let cost = |cell| match layout.class(cell) {
            WALL => f32::INFINITY,
            _ => layout.cost(cell).clamp(COST_RANGE.0, COST_RANGE.1) as f32,
        };
        Self(std::array::from_fn(|y| {
            std::array::from_fn(|x| cost([left + x as i32, top + y as i32]).to_bits())
        }))
    }

    fn cost(&self, [x, y]: Spot) -> f32 {
        f32::from_bits(self.0[usize::from(y)][usize::from(x)])
    }

    fn doors(&self) -> Vec<Spot> {
        let mut doors = Vec::new();
        for (is_column, line) in
            [(false, 0), (true, 0), (false, SIDE as u16 - 1), (true, SIDE as u16 - 1)]
        {
            let spot =
                |along: usize| if is_column { [line, along as u16] } else { [along as u16, line] };
            doors.extend(
                places(doors_along(std::array::from_fn(|along| self.cost(spot(along))))).map(spot),
            );
        }
        doors.sort_unstable();
        doors.dedup();
        doors
    }
}

/// The set of doors in a side: at least one in each opening, and where paths are likely to cross,
/// which is beside a wall or dearer ground, on the cheapest ground first.
fn doors_along(costs: [f32; SIDE]) -> u64 {
    let (mut doors, mut first) = (0, 0);
    for opening in costs.split(|cost| cost.is_infinite()) {
        let places = first..first + opening.len();
        first = places.end + 1;
        let is_edge = |at: usize| {
            [at.wrapping_sub(1), at + 1].iter().any(|&beside| costs.get(beside) > Some(&costs[at]))
        };
        if opening.len() <= NARROW {
            let off_centre = |at: usize| (2 * at + 1).abs_diff(places.start + places.end);
            let is_corner = |at: usize| at.is_multiple_of(SIDE - 1);
            doors |= places
                .clone()
                .min_by_key(|&at| (costs[at].to_bits(), !is_corner(at), off_centre(at)))
                .map_or(0, |at| 1 << at);
            continue;
        }
        let mut near = 0_u64;
        while let Some(at) = places
            .clone()
            .filter(|&at| near >> at & 1 == 0 && (is_edge(at) || at % 8 == 0))
            .min_by_key(|&at| (costs[at].to_bits(), !is_edge(at)))
        {
            doors |= 1 << at;
            near |= ((1 << (2 * SPACING - 1)) - 1) << at >> (SPACING - 1);
        }
    }
    doors
}

#[inline(always)]
fn place([x, y]: Spot) -> usize {
    (usize::from(y) + 1) * STRIDE + usize::from(x) + 1
}

/// The moves inside a cluster, and the costs from some of its doors.
struct Floor {
    /// By place and by each of the first four headings. Infinite where the move is not legal.
    moves: [[f32; 4]; PLACES],
    /// The places of the free cells, in order.
    free: Vec<usize>,
    costs: [Costs; PLACES],
}

pub fn build(layout: &Layout, cover: Cover, origin: Cell, window: &Window) -> Cluster {
    let doors = window.doors();
    if doors.len() < 2 {
        return Cluster::new(doors, |_, _, _| {});
    }
    let mut floor = Floor::new(layout, cover, origin, window);
    Cluster::new(doors, |doors, first, set| {
        let sources = &doors[first..doors.len().min(first + LANES)];
        floor.flood(sources);
        for lane in 0..sources.len() {
            for (later, &door) in doors.iter().enumerate().skip(first + lane + 1) {
                let cost = floor.costs[place(door)][lane];
                if cost.is_finite() {
                    set(
                        first + lane,
                        later,
                        Passage { cost, way: floor.way(lane, place(door)).unwrap_or(Way::UNKNOWN) },
                    );
                }
            }
        }
    })
}

impl Floor {
    fn new(layout: &Layout, cover: Cover, origin: Cell, window: &Window) -> Self {
        let spots = (0..SIDE as u16).flat_map(|y| (0..SIDE as u16).map(move |x| [x, y]));
        let free = spots.filter(|&spot| window.cost(spot).is_finite());
        let mut ground = [f32::INFINITY; PLACES];
        free.clone().for_each(|spot| ground[place(spot)] = window.cost(spot));
        let mut floor = Self {
            moves: [[f32::INFINITY; 4]; PLACES],
            free: Vec::with_capacity(SIDE * SIDE),
            costs: [UNREACHED; PLACES],
        };
        let halves = [0.5, 0.5 * cover.diagonal_cost as f32];
        for spot in free {
            let (at, legal) = (place(spot), cover.rule.legal_at(layout, cell_at(origin, spot)));
            floor.free.push(at);
            floor.moves[at] = std::array::from_fn(|heading| {
                let cost =
                    halves[heading % 2] * (ground[at] + ground[(at + STEPS[heading]) % PLACES]);
                if legal >> heading & 1 != 0 { cost } else { f32::INFINITY }
            });
        }
        floor
    }

    /// The place that a heading leads to, and the cost of the move.
    #[inline(always)]
    fn neighbour(&self, at: usize, heading: usize) -> (usize, f32) {
        let step = STEPS[heading % 4];
        let next = if heading < 4 { at + step } else { at.wrapping_sub(step) } % PLACES;
        (next, self.moves[if heading < 4 { at % PLACES } else { next }][heading % 4])
    }

    /// Finds the costs from up to `LANES` doors, by passing down and up the rows until nothing changes.
    fn flood(&mut self, sources: &[Spot]) {
        self.costs[..STRIDE * (SIDE + 1)].fill(UNREACHED);
        for (lane, &door) in sources.iter().enumerate() {
            self.costs[place(door)][lane] = 0.0;
        }
        self.pass::<true>();
        while self.pass::<false>() && self.pass::<true>() {}
    }

    #[inline(never)]
    fn pass<const DOWN: bool>(&mut self) -> bool {
        let mut changed = false;
        for nth in 0..self.free.len() {
            let at = self.free[if DOWN { nth } else { self.free.len() - 1 - nth }] % PLACES;
            // The cell just written comes last, so that the rest need not wait for it.
            let costs = [3, 2, 1, 0].into_iter().fold(self.costs[at], |costs, heading| {
                let (before, cost) = self.neighbour(at, heading + 4 * usize::from(DOWN));
                relax(costs, &self.costs[before], cost)
            });
            changed |= improve(&mut self.costs[at], costs);
        }
        changed
    }

    /// The way from a place to the door of a lane, turning as little as it can, unless it has too many runs.
    fn way(&self, lane: usize, mut at: usize) -> Option<Way> {
        let descend = |at: usize, heading: u8| {
            let (next, cost) = self.neighbour(at, usize::from(heading));
            (self.costs[next][lane] + cost <= self.costs[at % PLACES][lane] * (1.0 + ROUNDING))
                .then_some(next)
        };
        let (mut runs, mut heading) = ([0; 5], 0);
        for run in &mut runs {
            heading = [1, -1, 2, -2, 3, -3, 4, 0]
                .map(|eighths| turn(heading, eighths))
                .into_iter()
                .find(|&heading| descend(at, heading).is_some())?;
            *run = heading;
            while let Some(next) = descend(at, heading) {
                (at, *run) = (next, *run + 8);
            }
            if self.costs[at][lane] == 0.0 {
                let [stored @ .., _] = runs;
                return Some(Way(stored));
            }
        }
        None
    }
}
