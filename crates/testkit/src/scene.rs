//! A reference for every option at once: squares, hexes or voxels, with links, passages and any unit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, VecDeque};

use crate::{at_most, close};

/// A voxel, or a cell with a z of 0.
pub type Position = [i32; 3];

/// A map of cells or voxels.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// True for voxels, and false for a grid.
    pub has_voxels: bool,
    /// The character of each position.
    pub cells: BTreeMap<Position, char>,
    /// The cost of each link, by its entrance and exit.
    pub links: BTreeMap<[Position; 2], f64>,
    /// The moves that passages forbid.
    pub forbidden_moves: BTreeSet<[Position; 2]>,
}

/// A unit on a map. The fields are the options of the same names.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub struct Unit<'a> {
    pub scene: &'a Scene,
    pub moves: &'a str,
    pub corners: &'a str,
    pub diagonal_cost: f64,
    pub size: i32,
    pub cost: Vec<(char, f64)>,
    pub overlay: BTreeMap<Position, f64>,
    /// The start. The overlay cannot block the cells under the unit there.
    pub from: Option<Position>,
}

fn add(a: Position, b: Position) -> Position {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

/// Every offset inside a box of this size.
fn box_offsets([width, height, depth]: Position) -> impl Iterator<Item = Position> {
    (0..width * height * depth).map(move |i| [i % width, i / width % height, i / width / height])
}

impl Unit<'_> {
    fn moves_in_3d(&self) -> bool {
        self.scene.has_voxels && !["4", "8"].contains(&self.moves)
    }

    /// The cells that the unit covers at a position.
    fn footprint(&self, at: Position) -> Vec<Position> {
        let depth = if self.moves_in_3d() { self.size } else { 1 };
        box_offsets([self.size, self.size, depth]).map(|offset| add(at, offset)).collect()
    }

    /// What it costs to enter a position. Infinite where the unit cannot stand.
    pub fn entry_cost(&self, at: Position) -> f64 {
        let cost = |position: &Position| {
            let Some(&class) = self.scene.cells.get(position) else { return f64::INFINITY };
            let own =
                if class == '#' { f64::INFINITY } else { class.to_digit(10).unwrap_or(1).into() };
            self.cost.iter().find(|entry| entry.0 == class).map_or(own, |entry| entry.1)
        };
        let extra = |position: &Position| match self.overlay.get(position) {
            Some(&f64::INFINITY)
                if self.from.is_some_and(|from| self.footprint(from).contains(position)) =>
            {
                0.0
            }
            extra => extra.copied().unwrap_or(0.0),
        };
        let footprint = self.footprint(at);
        let straddles_a_thin_wall = footprint.iter().any(|&a| {
            let is_walled = |b| {
                footprint.contains(&b)
                    && [[a, b], [b, a]].iter().all(|way| self.scene.forbidden_moves.contains(way))
            };
            [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|step| add(a, step)).into_iter().any(is_walled)
        });
        let highest = |of: &dyn Fn(&Position) -> f64| footprint.iter().map(of).fold(0.0, f64::max);
        if straddles_a_thin_wall { f64::INFINITY } else { highest(&cost) + highest(&extra) }
    }

    /// On hexes, the axis that numbers the shifted lines: 1 for rows, and 0 for columns.
    fn hex_axis(&self) -> Option<usize> {
        self.moves.starts_with("hex").then(|| usize::from(self.moves.ends_with('r')))
    }

    /// The centre of a position, at a scale where neighbours are 1 apart.
    fn centre(&self, at: Position) -> [f64; 3] {
        let ([x, y, z], narrow) = (at.map(f64::from), 0.75_f64.sqrt());
        let shift =
            |line: i32| f64::from((line + i32::from(self.moves.starts_with("hex-even"))) & 1) / 2.0;
        match self.hex_axis() {
            Some(1) => [x + shift(at[1]), y * narrow, z],
            Some(_) => [x * narrow, y + shift(at[0]), z],
            None => [x, y, z],
        }
    }

    fn length(&self, a: Position, b: Position) -> f64 {
        let (a, b) = (self.centre(a), self.centre(b));
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
    }

    /// The distance that `within` and `nearest` use: a straight line, or on hexes a count of steps.
    pub fn distance(&self, a: Position, b: Position) -> f64 {
        let Some(across) = self.hex_axis() else { return self.length(a, b) };
        let crossed = f64::from((a[across] - b[across]).abs());
        crossed
            + ((self.centre(a)[1 - across] - self.centre(b)[1 - across]).abs() - crossed / 2.0)
                .max(0.0)
    }

    fn is_forbidden(&self, from: Position, to: Position) -> bool {
        self.footprint(from)
            .into_iter()
            .zip(self.footprint(to))
            .any(|(a, b)| self.scene.forbidden_moves.contains(&[a, b]))
    }

    /// Whether passages and the corner rule allow a move between free neighbours. The move is split into
    /// straight steps, in each order of the axes. `never` needs all orders to be open, and the others need one.
    fn allows_move(&self, from: Position, to: Position, corners: &str) -> bool {
        let mut routes =
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter();
        let is_open = |order: [usize; 3]| {
            let mut at = from;
            order.into_iter().all(|axis| {
                let before = at;
                at[axis] = to[axis];
                before == at
                    || !self.is_forbidden(before, at)
                        && (corners == "always" || self.entry_cost(at).is_finite())
            })
        };
        !self.is_forbidden(from, to)
            && (self.moves.starts_with("hex")
                || if corners == "never" { routes.all(is_open) } else { routes.any(is_open) })
    }

    fn corners(&self) -> &str {
        match self.moves {
            "any" if !self.scene.has_voxels => "one-side",
            "any" | "4" | "6" => "never",
            _ => self.corners,
        }
    }

    /// The cost of one move or link. Infinite if there is none.
    pub fn move_cost(&self, from: Position, to: Position) -> f64 {
        self.move_costs(from, to).fold(f64::INFINITY, f64::min)
    }

    /// The costs of the move and of the link between two positions, if they exist.
    pub fn move_costs(&self, from: Position, to: Position) -> impl Iterator<Item = f64> + use<> {
        let offset = [0, 1, 2].map(|axis| (to[axis] - from[axis]).abs());
        let length = match (self.moves, offset.iter().sum()) {
            _ if offset.iter().any(|&step| step > 1) || offset[2] > 0 && !self.moves_in_3d() => {
                None
            }
            (hex, _) if hex.starts_with("hex") => (self.distance(from, to) == 1.0).then_some(1.0),
            (_, 1) => Some(1.0),
            ("any", 2) => Some(2_f64.sqrt()),
            ("8" | "18" | "26", 2) => Some(self.diagonal_cost),
            ("26" | "any", 3) => Some(3_f64.sqrt()),
            _ => None,
        };
        let step = length.filter(|_| self.allows_move(from, to, self.corners())).map(|length| {
            match self.moves == "any" && !self.scene.has_voxels {
                true => length * self.entry_cost(from).midpoint(self.entry_cost(to)),
                false => length * self.entry_cost(to),
            }
        });
        let link = self.scene.links.get(&[from, to]).filter(|_| self.entry_cost(to).is_finite());
        step.into_iter().chain(link.copied())
    }

    /// The positions to or from which a move or a link may lead.
    fn neighbours(&self, at: Position) -> impl Iterator<Item = Position> {
        let around = box_offsets([3; 3]).map(move |offset| add(at, offset.map(|step| step - 1)));
        let linked = self.scene.links.keys().filter(move |ends| ends.contains(&at)).flatten();
        around.chain(linked.copied()).filter(|next| self.scene.cells.contains_key(next))
    }

    /// The most that this unit, at any angle on a grid, pays to follow a cheapest path of ordinary moves
    /// to the positions that `is_goal` accepts.
    pub fn cost_to_follow_moves(&self, from: Position, is_goal: impl Fn(Position) -> bool) -> f64 {
        let (moves, corners, diagonal_cost) = ("8", "one-side", 2_f64.sqrt());
        let stepper = Unit { moves, corners, diagonal_cost, ..self.clone() };
        let costs = stepper.costs(&[from], false);
        let (mut most, mut open) = (HashMap::from([(from, 0.0)]), VecDeque::from([from]));
        while let Some(at) = open.pop_front() {
            for next in self.neighbours(at).filter(|next| costs.contains_key(next)) {
                let paid = most[&at] + self.move_cost(at, next);
                if close(costs[&at] + stepper.move_cost(at, next), costs[&next])
                    && most.get(&next).is_none_or(|&known| !at_most(paid, known))
                {
                    most.insert(next, paid);
                    open.push_back(next);
                }
            }
        }
        let goals = || costs.iter().filter(|goal| is_goal(*goal.0));
        let least = goals().map(|goal| *goal.1).fold(f64::INFINITY, f64::min);
        goals().filter(|goal| close(*goal.1, least)).map(|goal| most[goal.0]).fold(0.0, f64::max)
    }

    /// The oracle: the cheapest cost to each position from any of `ends`. With `backward`, the cost from it to any of them.
    pub fn costs(&self, ends: &[Position], backward: bool) -> HashMap<Position, f64> {
        let mut best = HashMap::new();
        let mut open: BinaryHeap<_> = ends.iter().map(|&end| Reverse((0, end))).collect();
        while let Some(Reverse((bits, at))) = open.pop() {
            if best.contains_key(&at) || self.entry_cost(at).is_infinite() {
                continue;
            }
            best.insert(at, f64::from_bits(bits));
            for next in self.neighbours(at).filter(|next| !best.contains_key(next)) {
                let cost = f64::from_bits(bits)
                    + if backward { self.move_cost(next, at) } else { self.move_cost(at, next) };
                open.extend(cost.is_finite().then_some(Reverse((cost.to_bits(), next))));
            }
        }
        best
    }

    /// The validator for a straight segment. Returns the positions that it enters, found by sampling, or
    /// `None` if it is not legal.
    pub fn segment(&self, from: Position, to: Position) -> Option<Vec<Position>> {
        let (ends, is_hex) =
            ([from, to].map(|end| self.centre(end)), self.moves.starts_with("hex"));
        let samples = if is_hex {
            4999
        } else {
            (0..3).map(|axis| 2 * (to[axis] - from[axis]).abs().max(1)).product()
        };
        // A segment along the edge between two hexes may count as being in either.
        let with_nudge = |nudge: f64| {
            let mut positions = vec![from];
            for share in (0..samples).map(|nth| (f64::from(nth) + 0.5) / f64::from(samples)) {
                let point = [0, 1, 2].map(|axis| {
                    ends[0][axis]
                        + share * (ends[1][axis] - ends[0][axis])
                        + nudge * [1.0, 3.0, 0.0][axis]
                });
                let squared_distance = |&position: &Position| {
                    let centre = self.centre(position);
                    (0..3).map(|axis| (centre[axis] - point[axis]).powi(2)).sum::<f64>().to_bits()
                };
                let last = positions[positions.len() - 1];
                // Inside the last cell's inscribed circle, no other centre is nearer.
                if squared_distance(&last) < 0.24_f64.to_bits() {
                    continue;
                }
                let near = box_offsets([3, 3, 1]).map(|[x, y, _]| add(last, [x - 1, y - 1, 0]));
                let position = if is_hex {
                    near.min_by_key(squared_distance)?
                } else {
                    point.map(|at| at.round() as i32)
                };
                positions.extend((position != last).then_some(position));
            }
            let corners = if self.corners() == "never" { "never" } else { "one-side" };
            let is_legal = |pair: &[Position]| {
                self.entry_cost(pair[1]).is_finite() && self.allows_move(pair[0], pair[1], corners)
            };
            positions.windows(2).all(is_legal).then(|| positions[1..].to_vec())
        };
        with_nudge(1e-9).into_iter().chain(with_nudge(-1e-9)).min_by_key(|positions| {
            positions.iter().map(|&position| self.entry_cost(position).to_bits()).max()
        })
    }

    /// What a unit pays to follow a segment on a grid, where whole numbers are the centres of cells: each
    /// cell's cost for the length in it, and the cheaper cost along a border. Infinite if it enters a wall.
    pub fn line_cost(&self, from: [f64; 2], to: [f64; 2]) -> f64 {
        let mut shares = vec![0.0, 1.0];
        for (a, b) in from.into_iter().zip(to) {
            let borders = (a.min(b) as i32 - 1..=a.max(b) as i32).map(|cell| f64::from(cell) + 0.5);
            shares.extend(borders.map(|at| (at - a) / (b - a)).filter(|s| (0.0..1.0).contains(s)));
        }
        shares.sort_by(f64::total_cmp);
        let cost = |piece: &[f64]| {
            let [x, y] = [0, 1].map(|i| from[i] + piece[0].midpoint(piece[1]) * (to[i] - from[i]));
            let near = |at: f64| [at - 1e-11, at + 1e-11].map(|at| at.round() as i32);
            let cells = near(x).into_iter().flat_map(|x| near(y).map(|y| [x, y, 0]));
            let rate = cells.map(|cell| self.entry_cost(cell)).fold(f64::INFINITY, f64::min);
            rate * (piece[1] - piece[0]) * (to[0] - from[0]).hypot(to[1] - from[1])
        };
        shares.windows(2).map(cost).sum()
    }

    /// The cost of an any-angle segment. Among voxels, that is its length times the mean cost of the
    /// positions that it enters.
    pub fn segment_cost(&self, from: Position, to: Position) -> f64 {
        if !self.scene.has_voxels {
            let [a, b] = [from, to].map(|[x, y, _]| [x, y].map(f64::from));
            return self.segment(from, to).map_or(f64::INFINITY, |_| self.line_cost(a, b));
        }
        let mean = |positions: Vec<Position>| {
            positions.iter().map(|&position| self.entry_cost(position)).sum::<f64>()
                / positions.len() as f64
        };
        self.segment(from, to)
            .map_or(f64::INFINITY, |positions| self.length(from, to) * mean(positions))
    }
}
