//! Scenes for crowds, and a validator of how their agents move.

use crate::Rng;

/// A point on the floor.
pub type Xy = [f64; 2];

/// One agent of a scene.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    /// Where it starts.
    pub at: Xy,
    /// Its goal. `None` for an idle agent.
    pub to: Option<Xy>,
    /// The radius of its disc.
    pub radius: f64,
    /// Its greatest speed.
    pub speed: f64,
}

/// Agents and convex walls, on a square floor that reaches from 0 to `side` on both axes.
#[derive(Clone, Debug)]
pub struct CrowdScene {
    /// The side of the floor.
    pub side: usize,
    /// The corners of each wall, counter-clockwise.
    pub walls: Vec<[Xy; 4]>,
    /// The agents.
    pub walkers: Vec<Walker>,
}

/// The distance between two points.
pub fn distance(a: Xy, b: Xy) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn rectangle([left, low]: Xy, [right, high]: Xy) -> [Xy; 4] {
    [[left, low], [right, low], [right, high], [left, high]]
}

/// The distance from a point to a wall. It is 0 inside.
fn distance_to_wall(wall: &[Xy; 4], [x, y]: Xy) -> f64 {
    let edges = (0..4).map(|corner| (wall[corner], wall[(corner + 1) % 4]));
    let outside = edges.filter(|(a, b)| (b[0] - a[0]) * (y - a[1]) < (b[1] - a[1]) * (x - a[0]));
    let to_edge = |(a, b): (Xy, Xy)| {
        let along =
            ((x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1])) / distance(a, b).powi(2);
        distance([0, 1].map(|axis| a[axis] + along.clamp(0.0, 1.0) * (b[axis] - a[axis])), [x, y])
    };
    outside.map(to_edge).reduce(f64::min).unwrap_or(0.0)
}

/// The places of a block of agents, 2.5 apart.
fn block([columns, rows]: [u32; 2], centre: Xy) -> impl Iterator<Item = Xy> {
    let offset = |index: u32, count: u32| 2.5 * (f64::from(index) - f64::from(count - 1) / 2.0);
    (0..columns * rows).map(move |nth| {
        [centre[0] + offset(nth % columns, columns), centre[1] + offset(nth / columns, rows)]
    })
}

fn walker(rng: &mut Rng, at: Xy, to: Xy) -> Walker {
    Walker { at, to: Some(to), radius: 0.5, speed: 2.0 + 1.5 * rng.f64() }
}

/// Two blocks that swap places.
fn swapping(rng: &mut Rng, size: [u32; 2], x: f64) -> Vec<Walker> {
    let starts = block(size, [-x, 0.0])
        .map(|at| (at, 2.0 * x))
        .chain(block(size, [x, 0.0]).map(|at| (at, -2.0 * x)));
    starts.map(|(at, shift)| walker(rng, at, [at[0] + shift, at[1]])).collect()
}

/// A wall across the whole floor, from `-half_length` to `half_length` in x, that is open between each pair of y.
fn barrier(half_length: f64, openings: &[[f64; 2]]) -> Vec<[Xy; 4]> {
    let edges = Vec::from_iter(
        [-200.0].into_iter().chain(openings.iter().flatten().copied()).chain([200.0]),
    );
    edges.chunks(2).map(|y| rectangle([-half_length, y[0]], [half_length, y[1]])).collect()
}

/// The scenes are built around 0,0. [`turned`](CrowdScene::turned) moves one onto its floor.
impl CrowdScene {
    /// 100 agents on a circle go to the opposite point.
    pub fn circle(rng: &mut Rng) -> Self {
        let points = (0..100).map(|nth| (f64::from(nth) * std::f64::consts::TAU / 100.0).sin_cos());
        let walkers = points
            .map(|(sin, cos)| walker(rng, [30.0 * cos, 30.0 * sin], [-30.0 * cos, -30.0 * sin]));
        Self { side: 80, walls: Vec::new(), walkers: walkers.collect() }
    }

    /// Two blocks of 50 swap places through a corridor that is 6 wide and 30 long.
    pub fn corridor(rng: &mut Rng) -> Self {
        Self {
            side: 100,
            walls: barrier(15.0, &[[-3.0, 3.0]]),
            walkers: swapping(rng, [10, 5], 30.0),
        }
    }

    /// Two blocks of 50 swap places through a door that is 2 wide.
    pub fn door(rng: &mut Rng) -> Self {
        let mut scene = Self::lanes(rng, 1.0, &[[-1.0, 1.0]], [5, 10]);
        scene.walkers = swapping(rng, [5, 10], 15.0);
        scene
    }

    /// Two blocks swap places through a wall of this thickness, which is open between each pair of y.
    pub fn lanes(rng: &mut Rng, thickness: f64, openings: &[[f64; 2]], block: [u32; 2]) -> Self {
        let mut walls = barrier(thickness / 2.0, openings);
        // An odd thickness is moved by half a cell, so that a grid has it too.
        let shift = thickness % 2.0 / 2.0;
        walls.iter_mut().flatten().for_each(|corner| corner[0] += shift);
        let x = thickness / 2.0 + 5.0 + 1.25 * f64::from(block[0]);
        Self { side: 100, walls, walkers: swapping(rng, block, x) }
    }

    /// A block of 200 goes to one point.
    pub fn gather(rng: &mut Rng) -> Self {
        let walkers = block([10, 20], [-30.0, 0.0]).map(|at| walker(rng, at, [0.0, 0.0]));
        Self { side: 110, walls: Vec::new(), walkers: walkers.collect() }
    }

    /// A block goes to random points in it.
    pub fn open(rng: &mut Rng, size @ [columns, rows]: [u32; 2]) -> Self {
        let goal = |rng: &mut Rng| size.map(|count| 2.5 * f64::from(count - 1) * (rng.f64() - 0.5));
        let walkers = block(size, [0.0, 0.0]).map(|at| {
            let to = goal(rng);
            walker(rng, at, to)
        });
        Self {
            side: 4 * columns.max(rows) as usize + 10,
            walls: Vec::new(),
            walkers: walkers.collect(),
        }
    }

    /// Four blocks go straight over a crossing of streets of this width.
    pub fn crossing(rng: &mut Rng, width: f64) -> Self {
        let turn = |[x, y]: Xy, quarters: usize| [[x, y], [-y, x], [-x, -y], [y, -x]][quarters];
        let house = rectangle([width / 2.0; 2], [14.0; 2]);
        let starts =
            (0..4).flat_map(|quarters| block([4, 4], [22.0, 0.0]).map(move |at| (at, quarters)));
        let walkers = starts.map(|([x, y], quarters)| {
            walker(rng, turn([x, y], quarters), turn([x - 44.0, y], quarters))
        });
        let walls = (0..4).map(|quarters| house.map(|corner| turn(corner, quarters)));
        Self { side: 80, walls: walls.collect(), walkers: walkers.collect() }
    }

    /// Agents of mixed sizes, some of them idle, among random walls. No two start or end in each other's way.
    pub fn random(rng: &mut Rng, count: usize) -> Self {
        let mut scene = Self { side: 60, walls: Vec::new(), walkers: Vec::new() };
        let point = |rng: &mut Rng| [(); 2].map(|()| 40.0 * rng.f64() - 20.0);
        for _ in 0..rng.usize(4..14) {
            let (mut size, [x, y]) = ([1.0 + rng.f64(), 2.0 + 12.0 * rng.f64()], point(rng));
            size.swap(0, rng.usize(..2));
            scene.walls.push(rectangle(
                [x - size[0], y - size[1] / 2.0],
                [x + size[0], y + size[1] / 2.0],
            ));
        }
        while scene.walkers.len() < count {
            let (at, to, radius) =
                (point(rng), point(rng), crate::pick(rng, &[0.3, 0.5, 0.5, 0.5, 0.7, 1.0]));
            let is_open = |place: Xy| {
                scene.walls.iter().all(|wall| distance_to_wall(wall, place) > radius + 0.8)
            };
            let is_apart = |other: &Walker| {
                let room = radius + other.radius + 0.2;
                distance(other.at, at) > room
                    && other.to.is_none_or(|goal| distance(goal, to) > room)
            };
            if is_open(at) && is_open(to) && scene.walkers.iter().all(is_apart) {
                let to = (rng.f64() < 0.85).then_some(to);
                scene.walkers.push(Walker { to, radius, ..walker(rng, at, at) });
            }
        }
        scene
    }

    /// Turns the scene by an angle, and moves 0,0 to the middle of the floor.
    #[must_use]
    pub fn turned(mut self, radians: f64) -> Self {
        let ((sin, cos), middle) = (radians.sin_cos(), (self.side / 2) as f64);
        // Rounding keeps the walls of a quarter turn on the lines of the grid.
        let turn = |[x, y]: Xy| {
            [x * cos - y * sin, x * sin + y * cos].map(|at| ((middle + at) * 1e9).round() / 1e9)
        };
        self.walls.iter_mut().flatten().for_each(|corner| *corner = turn(*corner));
        self.walkers
            .iter_mut()
            .for_each(|walker| (walker.at, walker.to) = (turn(walker.at), walker.to.map(turn)));
        self
    }

    /// Whether the middle of a cell is in a wall.
    pub fn is_wall(&self, [x, y]: [i32; 2]) -> bool {
        self.walls
            .iter()
            .any(|wall| distance_to_wall(wall, [x, y].map(|at| f64::from(at) + 0.5)) == 0.0)
    }

    /// The distance from a point to the nearest wall or edge of the floor.
    pub fn clearance(&self, at: Xy) -> f64 {
        let edges = at.into_iter().flat_map(|at| [at, self.side as f64 - at]);
        self.walls
            .iter()
            .map(|wall| distance_to_wall(wall, at))
            .chain(edges)
            .fold(f64::MAX, f64::min)
    }
}

/// The distance from a point to the nearest wall of a grid, or `most` if that is less.
pub fn clearance_among_cells(is_wall: impl Fn([i32; 2]) -> bool, at: Xy, most: f64) -> f64 {
    let [columns, rows] = at.map(|at| (at - most).floor() as i32..=(at + most).floor() as i32);
    let cells =
        rows.flat_map(|y| columns.clone().map(move |x| [x, y])).filter(|&cell| is_wall(cell));
    let closest = |cell: [i32; 2]| {
        [0, 1].map(|axis| at[axis].clamp(cell[axis].into(), f64::from(cell[axis]) + 1.0))
    };
    cells.map(|cell| distance(closest(cell), at)).fold(most, f64::min)
}

/// The worst that a crowd has done so far.
#[derive(Clone, Debug, Default)]
pub struct CrowdRecord {
    /// The deepest overlap of two agents, as a share of the smaller radius.
    pub overlap: f64,
    /// How deep an agent has been in a wall, as a share of its radius.
    pub in_wall: f64,
    /// The greatest speed, as a share of the agent's own.
    pub speed: f64,
    /// When an agent last moved at all.
    pub last_motion: f64,
    /// When each agent first came within 0.5 of its goal.
    pub reached: Vec<Option<f64>>,
    /// Where each agent is.
    pub positions: Vec<Xy>,
    /// The seconds so far.
    pub time: f64,
}

impl CrowdRecord {
    /// Takes in the positions after a tick. `clearance` gives the distance from a point to the walls, up to a limit.
    pub fn observe(
        &mut self,
        walkers: &[Walker],
        positions: Vec<Xy>,
        seconds: f64,
        clearance: impl Fn(Xy, f64) -> f64,
    ) {
        self.time += seconds;
        self.reached.resize(walkers.len(), None);
        for (index, (walker, &at)) in walkers.iter().zip(&positions).enumerate() {
            assert!(at[0].is_finite() && at[1].is_finite());
            let step = self.positions.get(index).map_or(0.0, |&before| distance(before, at));
            if step > 0.0 {
                (self.last_motion, self.speed) =
                    (self.time, self.speed.max(step / seconds / walker.speed));
                self.in_wall = self.in_wall.max(1.0 - clearance(at, walker.radius) / walker.radius);
            }
            if walker.to.is_some_and(|to| distance(to, at) <= 0.5) {
                self.reached[index].get_or_insert(self.time);
            }
        }
        let widest = walkers.iter().map(|walker| 2.0 * walker.radius).fold(0.0, f64::max);
        let mut by_x = Vec::from_iter(
            positions.iter().copied().zip(walkers.iter().map(|walker| walker.radius)),
        );
        by_x.sort_unstable_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        for (index, &(at, radius)) in by_x.iter().enumerate() {
            let near = by_x[index + 1..].iter().take_while(|other| other.0[0] - at[0] < widest);
            for &(other, size) in near.filter(|other| (other.0[1] - at[1]).abs() < widest) {
                self.overlap =
                    self.overlap.max((radius + size - distance(at, other)) / radius.min(size));
            }
        }
        self.positions = positions;
    }

    /// The mean, over the agents that reached their goals, of their time over that of walking straight there.
    pub fn mean_slowdown(&self, walkers: &[Walker]) -> f64 {
        let slowdown = |(walker, reached): (&Walker, &Option<f64>)| {
            Some((*reached)? * walker.speed / distance(walker.at, walker.to?))
        };
        let slowdowns = Vec::from_iter(walkers.iter().zip(&self.reached).filter_map(slowdown));
        slowdowns.iter().sum::<f64>() / slowdowns.len() as f64
    }

    /// The indexes of the agents that are not within 0.5 of their goals now.
    pub fn absent(&self, walkers: &[Walker]) -> Vec<usize> {
        let is_absent = |&index: &usize| {
            walkers[index].to.is_some_and(|to| distance(to, self.positions[index]) > 0.5)
        };
        (0..walkers.len()).filter(is_absent).collect()
    }

    /// Panics if agents have overlapped by over a tenth of a radius, entered a wall or gone too fast.
    pub fn assert_safe(&self) {
        let Self { overlap, in_wall, speed, .. } = *self;
        assert!(
            overlap <= 0.1 && in_wall <= 0.01 && speed <= 1.1,
            "overlap {overlap}, in a wall {in_wall}, speed {speed}"
        );
    }
}
