//! A costmap against Nav2's formulas, cell by cell, through edits and files.

use std::collections::HashSet;
use std::sync::Arc;

use wayfare::{Cell, Costmap, ErrorKind, Grid, MapFile, Query, Searcher};
use wayfare_testkit::{Board, Rule, close, for_seeds, pick};

use crate::common::{ALGORITHMS, grid_of, grid_query};

/// The true cells. Those that are unknown are walls on the board.
struct World {
    board: Board,
    unknown: HashSet<Cell>,
    costmap: Costmap,
}

impl World {
    /// The value and the cost of each cell, from a look at every obstacle.
    fn by_definition(&self) -> Vec<(u8, f64)> {
        let obstacles = Vec::from_iter(self.board.cells().filter(|cell| {
            self.board.cost(*cell).is_infinite()
                && (self.costmap.inflate_around_unknown || !self.unknown.contains(cell))
        }));
        let of_cell = |cell @ [x, y]: Cell| {
            let squares = obstacles.iter().map(|at| (at[0] - x).pow(2) + (at[1] - y).pow(2));
            let distance = squares.min().map_or(f64::INFINITY, |square| f64::from(square).sqrt());
            let value = self.value(cell, distance);
            (value, self.cost(cell, value))
        };
        self.board.cells().map(of_cell).collect()
    }

    fn mask(&self, mask: &Option<Arc<[u8]>>, [x, y]: Cell) -> f64 {
        match mask.as_ref().map(|mask| mask[y as usize * self.board.width + x as usize]) {
            None | Some(255) => 0.0,
            Some(percent) => percent.into(),
        }
    }

    fn value(&self, cell: Cell, distance: f64) -> u8 {
        let Costmap { resolution, inscribed_radius, inflation_radius, .. } = self.costmap;
        let inflated = if distance == 0.0 {
            254
        } else if distance > (inflation_radius / resolution).ceil() {
            0
        } else if distance * resolution <= inscribed_radius {
            253
        } else {
            let beyond = distance * resolution - inscribed_radius;
            (252.0 * (-self.costmap.cost_scaling_factor * beyond).exp()) as u8
        };
        let value =
            inflated.max((self.mask(&self.costmap.keepout, cell) * 254.0 / 100.0).round() as u8);
        if self.unknown.contains(&cell) && value < 253 { 255 } else { value }
    }

    fn cost(&self, cell: Cell, value: u8) -> f64 {
        let percent = self.mask(&self.costmap.speed_mask, cell);
        let limit = percent * self.costmap.speed_multiplier + self.costmap.speed_base;
        let speed = if percent == 0.0 || limit <= 0.0 || limit > 100.0 { 100.0 } else { limit };
        let travel = 1.0 + self.costmap.cost_travel_multiplier * f64::from(value) / 252.0;
        if value > 252 { f64::INFINITY } else { self.board.cost(cell) * travel * 100.0 / speed }
    }
}

#[test]
fn values_and_costs_follow_edits_and_survive_a_file() {
    for_seeds(40, |rng| {
        let [width, height] = [(); 2].map(|()| pick(rng, &[1, 9, 30, 70]));
        let walls = pick(rng, &[0.002, 0.02]);
        let board = Board::new(width, height, |_| match rng.f64() {
            share if share < walls => f64::INFINITY,
            share if share < 0.1 => 2.5,
            _ => 1.0,
        });
        let unknown = board.cells().filter(|&cell| board.cost(cell).is_infinite()).step_by(3);
        let [keepout, speed_mask] = [(); 2].map(|()| {
            let percents = [0, 0, 0, 0, 0, 0, 0, 1, 25, 60, 99, 100, 255];
            rng.bool().then(|| (0..width * height).map(|_| pick(rng, &percents)).collect())
        });
        let (speed_base, speed_multiplier) = pick(rng, &[(100.0, -1.0), (0.0, 1.0), (-30.0, 2.0)]);
        let costmap = Costmap {
            resolution: pick(rng, &[0.03, 0.05, 0.1]),
            inscribed_radius: pick(rng, &[0.0, 0.1, 0.22, 0.3]),
            inflation_radius: pick(rng, &[0.3, 0.55, 0.7, 9.0]),
            cost_scaling_factor: pick(rng, &[0.0, 3.0, 10.0]),
            cost_travel_multiplier: pick(rng, &[0.0, 1.0, 2.0]),
            unknown: Some('u'),
            inflate_around_unknown: rng.bool(),
            keepout,
            speed_mask,
            speed_base,
            speed_multiplier,
        };
        let mut world = World { unknown: unknown.collect(), board, costmap: costmap.clone() };
        let label = |cell| world.unknown.contains(&cell).then_some('u');
        let mut grid = match rng.bool() {
            true => grid_of(&world.board).with_labels(label).unwrap().with_costmap(costmap),
            false => grid_of(&world.board).with_costmap(costmap).unwrap().with_labels(label),
        }
        .unwrap();
        let (rule, mut searcher) = (pick(rng, &Rule::all(1.5)), Searcher::new());
        for _ in 0..6 {
            let truth = world.by_definition();
            assert_eq!(grid.costmap_values(None), Vec::from_iter(truth.iter().map(|it| it.0)));
            for (cell, &(value, cost)) in world.board.cells().zip(&truth) {
                assert!(close(grid.cost(cell).unwrap_or(f64::INFINITY), cost), "{cell:?}");
                assert_eq!(grid.label(cell), (value == 255).then_some('u'), "{cell:?}");
            }
            let seen = Board::new(width, height, |[x, y]| truth[y as usize * width + x as usize].1);
            let (from, to) = (seen.random_cell(rng), seen.random_cell(rng));
            let query = grid_query(rule, from, to).algorithm(pick(rng, &ALGORITHMS));
            let cost = searcher.path(&grid, &query).unwrap().cost().unwrap_or(f64::INFINITY);
            assert!(close(cost, seen.distances(rule, from)[seen.index(to)]));

            let cost = pick(rng, &[f64::INFINITY, f64::INFINITY, 1.0, 3.0]);
            let edited: Vec<Cell> = if rng.bool() {
                let walls = seen.cells().filter(|&cell| world.board.cost(cell).is_infinite());
                let cells = Vec::from_iter(walls.step_by(7).chain([from, to]));
                grid.set_all(&cells, cost).unwrap();
                cells
            } else {
                let size = [0, 1].map(|axis| (to[axis] - from[axis]).clamp(0, 5) + 1);
                grid.fill(from, size.map(|side| side as usize), cost).unwrap();
                let is_inside =
                    |cell: &Cell| (0..2).all(|it| (0..size[it]).contains(&(cell[it] - from[it])));
                seen.cells().filter(is_inside).collect()
            };
            for cell in edited {
                world.board.fill(cell, [1, 1], cost);
                world.unknown.remove(&cell);
            }
            if rng.u8(..3) == 0 {
                grid =
                    MapFile::from_bytes(&MapFile::from(grid).to_bytes()).unwrap().grid().unwrap();
                assert_eq!(grid.costmap(), Some(&world.costmap));
            }
        }
    });
}

#[test]
fn masks_lie_over_plain_inflation_and_are_not_inflated() {
    let keepout = Some([0, 0, 0, 100, 50, 0].into());
    let costmap = Costmap { keepout, ..Costmap::default() };
    let mut grid = "#.....".parse::<Grid>().unwrap().with_costmap(costmap).unwrap();
    grid = grid.inflate(0.6).unwrap();
    grid.set([3, 0], '.').unwrap();
    assert_eq!(grid.costmap_values(None), [254, 253, 0, 254, 127, 0]);
    let plain = grid.with_costmap(Costmap::default()).unwrap();
    assert_eq!((plain.free_cells(), plain.costmap()), (5, None));
}

#[test]
fn a_letter_near_a_wall_keeps_its_class() {
    let costmap = Costmap { inflation_radius: 2.0, cost_scaling_factor: 0.0, ..Costmap::default() };
    let mut grid = "#...".parse::<Grid>().unwrap().with_costmap(costmap).unwrap();
    grid.set([2, 0], 'w').unwrap();
    assert_eq!(grid.path([3, 0], [1, 0]).unwrap().cost(), Some(4.0));
    let dry = Query::new([3, 0], [1, 0]).cost('w', f64::INFINITY);
    assert_eq!(Searcher::new().path(&grid, &dry).unwrap().cost(), None);
}

#[test]
fn settings_are_checked_and_huge_ones_are_taken() {
    let (grid, usual) = ("#..".parse::<Grid>().unwrap(), Costmap::default);
    for (costmap, kind, words) in [
        (Costmap { resolution: 0.0, ..usual() }, ErrorKind::InvalidOption, "resolution"),
        (Costmap { inflation_radius: f64::NAN, ..usual() }, ErrorKind::InvalidOption, "NaN"),
        (Costmap { cost_scaling_factor: -1.0, ..usual() }, ErrorKind::InvalidOption, "0 or more"),
        (
            Costmap { inscribed_radius: 2.0, inflation_radius: 1.0, ..usual() },
            ErrorKind::InvalidOption,
            "raise it",
        ),
        (Costmap { keepout: Some([0].into()), ..usual() }, ErrorKind::BadInput, "3x1"),
        (Costmap { speed_mask: Some([0, 0, 101].into()), ..usual() }, ErrorKind::BadInput, "2,0"),
    ] {
        let error = grid.clone().with_costmap(costmap).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
    let huge = Costmap { inflation_radius: 1e300, cost_scaling_factor: 0.0, ..usual() };
    let mut grid = grid.with_costmap(Costmap { cost_travel_multiplier: f64::MAX, ..huge }).unwrap();
    grid.set([2, 0], 9.0).unwrap();
    assert_eq!((grid.costmap_values(None), grid.free_cells()), (vec![254, 252, 252], 2));
}
