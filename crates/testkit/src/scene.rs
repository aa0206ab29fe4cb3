//! Squares, hexes or voxels with links and thin walls, and a unit with every option, solved the plain way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};

/// A cell, whose z is 0, or a voxel.
pub type Spot = [i32; 3];

/// A map.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Whether it is of voxels.
    pub is_solid: bool,
    /// The character of each spot.
    pub cells: BTreeMap<Spot, char>,
    /// Their costs, by their ends.
    pub links: BTreeMap<[Spot; 2], f64>,
    /// The moves that passages forbid.
    pub barred: BTreeSet<[Spot; 2]>,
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
    pub overlay: BTreeMap<Spot, f64>,
    /// Where it starts, which the overlay cannot block.
    pub from: Option<Spot>,
}

fn add(a: Spot, b: Spot) -> Spot {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

fn cube([width, height, depth]: Spot) -> impl Iterator<Item = Spot> {
    (0..width * height * depth).map(move |i| [i % width, i / width % height, i / width / height])
}

impl Unit<'_> {
    fn leaves_its_floor(&self) -> bool {
        self.scene.is_solid && !["4", "8"].contains(&self.moves)
    }

    fn under(&self, at: Spot) -> Vec<Spot> {
        let depth = if self.leaves_its_floor() { self.size } else { 1 };
        cube([self.size, self.size, depth]).map(|offset| add(at, offset)).collect()
    }

    /// What it costs to enter a spot. Infinite where the unit cannot stand.
    pub fn ground(&self, at: Spot) -> f64 {
        let cost = |spot: &Spot| {
            let Some(&class) = self.scene.cells.get(spot) else { return f64::INFINITY };
            let own =
                if class == '#' { f64::INFINITY } else { class.to_digit(10).unwrap_or(1).into() };
            self.cost.iter().find(|entry| entry.0 == class).map_or(own, |entry| entry.1)
        };
        let extra = |spot: &Spot| match self.overlay.get(spot) {
            Some(&f64::INFINITY)
                if self.from.is_some_and(|from| self.under(from).contains(spot)) =>
            {
                0.0
            }
            extra => extra.copied().unwrap_or(0.0),
        };
        let under = self.under(at);
        let is_across_a_wall = under.iter().any(|&a| {
            let is_walled = |b| {
                under.contains(&b)
                    && [[a, b], [b, a]].iter().all(|way| self.scene.barred.contains(way))
            };
            [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|step| add(a, step)).into_iter().any(is_walled)
        });
        let most = |of: &dyn Fn(&Spot) -> f64| under.iter().map(of).fold(0.0, f64::max);
        if is_across_a_wall { f64::INFINITY } else { most(&cost) + most(&extra) }
    }

    /// On hexes, the axis across the lines that are shifted.
    fn hex_lines(&self) -> Option<usize> {
        self.moves.starts_with("hex").then(|| usize::from(self.moves.ends_with('r')))
    }

    /// The centre of a spot, where neighbours are 1 apart.
    fn centre(&self, at: Spot) -> [f64; 3] {
        let ([x, y, z], narrow) = (at.map(f64::from), 0.75_f64.sqrt());
        let shift =
            |line: i32| f64::from((line + i32::from(self.moves.starts_with("hex-even"))) & 1) / 2.0;
        match self.hex_lines() {
            Some(1) => [x + shift(at[1]), y * narrow, z],
            Some(_) => [x * narrow, y + shift(at[0]), z],
            None => [x, y, z],
        }
    }

    fn length(&self, a: Spot, b: Spot) -> f64 {
        let (a, b) = (self.centre(a), self.centre(b));
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
    }

    /// How `within` and `nearest` measure.
    pub fn distance(&self, a: Spot, b: Spot) -> f64 {
        let Some(across) = self.hex_lines() else { return self.length(a, b) };
        let crossed = f64::from((a[across] - b[across]).abs());
        crossed
            + ((self.centre(a)[1 - across] - self.centre(b)[1 - across]).abs() - crossed / 2.0)
                .max(0.0)
    }

    fn is_barred(&self, from: Spot, to: Spot) -> bool {
        self.under(from)
            .into_iter()
            .zip(self.under(to))
            .any(|(a, b)| self.scene.barred.contains(&[a, b]))
    }

    /// Whether the unit may pass between free neighbours, by the orders in which it could take the axes.
    fn passes(&self, from: Spot, to: Spot, corners: &str) -> bool {
        let mut routes =
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter();
        let is_open = |order: [usize; 3]| {
            let mut at = from;
            order.into_iter().all(|axis| {
                let before = at;
                at[axis] = to[axis];
                before == at
                    || !self.is_barred(before, at)
                        && (corners == "always" || self.ground(at).is_finite())
            })
        };
        !self.is_barred(from, to)
            && (self.moves.starts_with("hex")
                || if corners == "never" { routes.all(is_open) } else { routes.any(is_open) })
    }

    fn corners(&self) -> &str {
        match self.moves {
            "any" if !self.scene.is_solid => "one-side",
            "any" | "4" | "6" => "never",
            _ => self.corners,
        }
    }

    /// The cost of one move or link. Infinite if there is none.
    pub fn hop(&self, from: Spot, to: Spot) -> f64 {
        self.hops(from, to).fold(f64::INFINITY, f64::min)
    }

    /// The costs of the move and of the link between two spots, where there are such.
    pub fn hops(&self, from: Spot, to: Spot) -> impl Iterator<Item = f64> + use<> {
        let offset = [0, 1, 2].map(|axis| (to[axis] - from[axis]).abs());
        let length = match (self.moves, offset.iter().sum()) {
            _ if offset.iter().any(|&step| step > 1)
                || offset[2] > 0 && !self.leaves_its_floor() =>
            {
                None
            }
            (hex, _) if hex.starts_with("hex") => (self.distance(from, to) == 1.0).then_some(1.0),
            (_, 1) => Some(1.0),
            ("any", 2) => Some(2_f64.sqrt()),
            ("8" | "18" | "26", 2) => Some(self.diagonal_cost),
            ("26" | "any", 3) => Some(3_f64.sqrt()),
            _ => None,
        };
        let step = length
            .filter(|_| self.passes(from, to, self.corners()))
            .map(|length| length * self.ground(to));
        let link = self.scene.links.get(&[from, to]).filter(|_| self.ground(to).is_finite());
        step.into_iter().chain(link.copied())
    }

    /// The oracle: the cheapest cost to each spot that can be reached or, `backward`, from it.
    pub fn costs(&self, ends: &[Spot], backward: bool) -> HashMap<Spot, f64> {
        let mut best = HashMap::new();
        let mut open: BinaryHeap<_> = ends.iter().map(|&end| Reverse((0, end))).collect();
        while let Some(Reverse((bits, at))) = open.pop() {
            if best.contains_key(&at) || self.ground(at).is_infinite() {
                continue;
            }
            best.insert(at, f64::from_bits(bits));
            let around = cube([3; 3]).map(|offset| add(at, offset.map(|step| step - 1)));
            let linked =
                self.scene.links.keys().filter(|ends| ends.contains(&at)).flatten().copied();
            for next in around
                .chain(linked)
                .filter(|next| self.scene.cells.contains_key(next) && !best.contains_key(next))
            {
                let cost = f64::from_bits(bits)
                    + if backward { self.hop(next, at) } else { self.hop(at, next) };
                open.extend(cost.is_finite().then_some(Reverse((cost.to_bits(), next))));
            }
        }
        best
    }

    /// The validator of a straight leg: the spots that it enters, found by sampling, if it is legal.
    pub fn leg(&self, from: Spot, to: Spot) -> Option<Vec<Spot>> {
        let (ends, is_hex) =
            ([from, to].map(|end| self.centre(end)), self.moves.starts_with("hex"));
        let samples = if is_hex {
            4999
        } else {
            (0..3).map(|axis| 2 * (to[axis] - from[axis]).abs().max(1)).product()
        };
        // A leg along the edge between two hexes may count as being in either.
        let with_nudge = |nudge: f64| {
            let mut spots = vec![from];
            for share in (0..samples).map(|nth| (f64::from(nth) + 0.5) / f64::from(samples)) {
                let point = [0, 1, 2].map(|axis| {
                    ends[0][axis]
                        + share * (ends[1][axis] - ends[0][axis])
                        + nudge * [1.0, 3.0, 0.0][axis]
                });
                let gap = |&spot: &Spot| {
                    let centre = self.centre(spot);
                    (0..3).map(|axis| (centre[axis] - point[axis]).powi(2)).sum::<f64>().to_bits()
                };
                let last = spots[spots.len() - 1];
                // Within its inner circle, no other is nearer.
                if gap(&last) < 0.24_f64.to_bits() {
                    continue;
                }
                let near = cube([3, 3, 1]).map(|[x, y, _]| add(last, [x - 1, y - 1, 0]));
                let spot =
                    if is_hex { near.min_by_key(gap)? } else { point.map(|at| at.round() as i32) };
                spots.extend((spot != last).then_some(spot));
            }
            let corners = if self.corners() == "never" { "never" } else { "one-side" };
            let is_legal = |pair: &[Spot]| {
                self.ground(pair[1]).is_finite() && self.passes(pair[0], pair[1], corners)
            };
            spots.windows(2).all(is_legal).then(|| spots[1..].to_vec())
        };
        with_nudge(1e-9)
            .into_iter()
            .chain(with_nudge(-1e-9))
            .min_by_key(|spots| spots.iter().map(|&spot| self.ground(spot).to_bits()).max())
    }

    /// The cost of an any-angle leg: its length times the mean cost of the spots that it enters.
    pub fn leg_cost(&self, from: Spot, to: Spot) -> f64 {
        let mean = |spots: Vec<Spot>| {
            spots.iter().map(|&spot| self.ground(spot)).sum::<f64>() / spots.len() as f64
        };
        self.leg(from, to).map_or(f64::INFINITY, |spots| self.length(from, to) * mean(spots))
    }
}
