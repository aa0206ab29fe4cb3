//! A small cave in solid rock, where eight blocks meet, kept both as voxels and as the oracle's scene.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use wayfare::{Answer, Passage, Prepare, Quality, Query, Voxel, Voxels};
use wayfare_testkit::{Rng, Scene, Unit, close, pick};

pub struct Cave {
    pub voxels: Voxels,
    /// A map with the same edits, which is never asked anything.
    pub twin: Voxels,
    pub scene: Scene,
    classes: Vec<char>,
}

/// The options that describe a unit.
#[derive(Clone, Debug)]
pub struct Mover {
    pub moves: &'static str,
    pub corners: &'static str,
    pub diagonal_cost: f64,
    pub size: u32,
    pub cost: Vec<(char, f64)>,
}

impl Cave {
    pub fn new(rng: &mut Rng) -> Self {
        let size = pick(rng, &[[6, 6, 5], [12, 7, 2], [4, 5, 9]]);
        let first = size.map(|side| 16 - rng.i32(1..side));
        let sides = [0, 1, 2].map(|axis| (first[axis] + size[axis]) as usize + rng.usize(..2));
        let rock = || {
            let mut voxels = Voxels::new(sides).unwrap();
            voxels.fill([0; 3], sides, '#').map(|()| voxels).unwrap()
        };
        let classes = pick(rng, &["...................#", "..#", ".##", "......##39w"]);
        let scene = Scene { has_voxels: true, ..Scene::default() };
        let mut cave =
            Self { voxels: rock(), twin: rock(), scene, classes: classes.chars().collect() };
        for nth in 0..size.iter().product() {
            let offset = [nth % size[0], nth / size[0] % size[1], nth / size[0] / size[1]];
            cave.set([0, 1, 2].map(|axis| first[axis] + offset[axis]), pick(rng, &cave.classes));
        }
        cave
    }

    pub fn anywhere(&self, rng: &mut Rng) -> Voxel {
        *self.scene.cells.keys().nth(rng.usize(..self.scene.cells.len())).unwrap()
    }

    /// A voxel where the unit fits, if a few tries find one.
    pub fn free_spot(&self, rng: &mut Rng, unit: &Unit) -> Voxel {
        let spots: Vec<_> = (0..8).map(|_| self.anywhere(rng)).collect();
        *spots.iter().find(|&&spot| unit.entry_cost(spot).is_finite()).unwrap_or(&spots[0])
    }

    pub fn both(&mut self, edit: impl Fn(&mut Voxels) -> Result<(), wayfare::Error>) {
        edit(&mut self.voxels).and_then(|()| edit(&mut self.twin)).unwrap();
    }

    fn set(&mut self, voxel: Voxel, class: char) {
        self.both(|map| map.set(voxel, class));
        self.scene.cells.insert(voxel, class);
    }

    /// Changes a voxel or a link or, rarely, a passage.
    pub fn edit(&mut self, rng: &mut Rng) {
        let [from, to] = [self.anywhere(rng), self.anywhere(rng)];
        match rng.u8(..60) {
            0..9 if from != to => {
                let cost = pick(rng, &[0.0, 0.5, 6.0]);
                self.both(|map| map.link(from, to, cost));
                self.scene.links.insert([from, to], cost);
            }
            9..12 => {
                if let Some(([from, to], _)) = self.scene.links.pop_first() {
                    self.both(|map| map.unlink(from, to));
                }
            }
            12 => {
                let mut to = from;
                to[rng.usize(..3)] -= 1;
                self.both(|map| map.set_passage(from, to, Passage::Closed));
                self.scene.forbidden_moves.extend([[from, to], [to, from]]);
            }
            _ => self.set(from, if rng.bool() { '.' } else { pick(rng, &self.classes) }),
        }
    }

    pub fn unit(&self, mover: &Mover) -> Unit<'_> {
        let Mover { moves, corners, diagonal_cost, size, cost } = mover.clone();
        let (scene, size, overlay) = (&self.scene, size as i32, BTreeMap::new());
        Unit { scene, moves, corners, diagonal_cost, size, cost, overlay, from: None }
    }
}

impl Mover {
    pub fn new(rng: &mut Rng) -> Self {
        let moves = pick(rng, &["26", "26", "18", "6", "8", "8", "4"]);
        let costs = [vec![('w', f64::INFINITY)], vec![('.', 2.0)], vec![('9', 0.25), ('w', 4.0)]];
        Self {
            moves,
            corners: pick(rng, &["never", "never", "never", "one-side", "always"]),
            diagonal_cost: if moves == "26" { SQRT_2 } else { pick(rng, &[SQRT_2, SQRT_2, 1.0]) },
            size: pick(rng, &[1, 1, 1, 2]),
            cost: if rng.bool() { Vec::new() } else { pick(rng, &costs) },
        }
    }

    pub fn prepare(&self) -> Prepare<'static> {
        let prepare = Prepare::new().diagonal_cost(self.diagonal_cost);
        prepare.moves(self.moves.parse().unwrap()).corners(self.corners.parse().unwrap())
    }

    pub fn apply(&self, query: Query<Voxel>) -> Query<Voxel> {
        let query = query.moves(self.moves.parse().unwrap()).corners(self.corners.parse().unwrap());
        let query = query.diagonal_cost(self.diagonal_cost).size(self.size);
        self.cost.iter().fold(query, |query, &(class, cost)| query.cost(class, cost))
    }
}

/// Holds an answer to the oracle, for a path that ends `within` one of some goals.
#[track_caller]
pub fn assert_cheapest(answer: &Answer<Voxel>, unit: &Unit, from: Voxel, goals: (&[Voxel], f64)) {
    let arrives = |&at: &Voxel| goals.0.iter().any(|&goal| unit.distance(at, goal) <= goals.1);
    let costs = unit.costs(&[from], false).into_iter().filter(|(at, _)| arrives(at));
    let cheapest = costs.map(|(_, cost)| cost).fold(f64::INFINITY, f64::min);
    assert!(close(answer.cost().unwrap_or(f64::INFINITY), cheapest), "{cheapest}: {answer:?}");
    if let Some(path) = answer.path() {
        let walked = path.windows(2).map(|leg| unit.move_cost(leg[0], leg[1])).sum();
        assert!(close(walked, cheapest) && path[0] == from && arrives(&path[path.len() - 1]));
        assert_eq!(answer.quality(), Some(Quality::Exact));
    }
}
