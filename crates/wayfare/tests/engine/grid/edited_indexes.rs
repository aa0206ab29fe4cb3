//! Prepared grids that keep changing, for units of every kind, against the oracle.

use std::f64::consts::SQRT_2;

use wayfare::{Algorithm, Cell, Grid, IndexKind, MapFile, Prepare, Quality, Query, Searcher};
use wayfare_testkit::{Position, Rng, Scene, Unit, close, for_seeds, pick};

use crate::common::traced;

const SIDES: Cell = [34, 27];

/// A grid and the scene that it should equal.
struct World {
    grid: Grid,
    scene: Scene,
    classes: Vec<char>,
}

fn position([x, y]: Cell) -> Position {
    [x, y, 0]
}

fn random_cell(rng: &mut Rng) -> Cell {
    SIDES.map(|side| rng.i32(0..side))
}

impl World {
    fn new(rng: &mut Rng) -> Self {
        let grid = Grid::from_walls(SIDES[0] as usize, SIDES[1] as usize, |_| false).unwrap();
        let cells = (0..SIDES[0] * SIDES[1]).map(|at| ([at % SIDES[0], at / SIDES[0], 0], '.'));
        let scene = Scene { cells: cells.collect(), ..Scene::default() };
        let classes = pick(rng, &["..##w", "..##w259"]).chars().collect();
        let mut world = Self { grid, scene, classes };
        (0..30).for_each(|_| world.paint(rng, 14));
        world
    }

    fn paint(&mut self, rng: &mut Rng, longest: i32) {
        let (at, class) = (random_cell(rng), pick(rng, &self.classes));
        let size = [0, 1].map(|axis| rng.i32(1..=longest).min(SIDES[axis] - at[axis]));
        let size = if class == '#' { pick(rng, &[[size[0], 1], [1, size[1]]]) } else { size };
        self.grid.fill(at, size.map(|side| side as usize), class).unwrap();
        for offset in 0..size[0] * size[1] {
            self.scene.cells.insert([at[0] + offset % size[0], at[1] + offset / size[0], 0], class);
        }
    }

    fn edit(&mut self, rng: &mut Rng) {
        let ends @ [from, to] = [random_cell(rng), random_cell(rng)];
        match rng.u8(..40) {
            0 => self.paint(rng, 30),
            1 | 2 if from != to => {
                let cost = pick(rng, &[0.0, 0.3, 4.0, 25.0]);
                self.grid.link(from, to, cost).unwrap();
                self.scene.links.insert(ends.map(position), cost);
            }
            _ => self.paint(rng, 3),
        }
    }

    /// Checks a random query, and returns the algorithm that answered it.
    fn check(&self, rng: &mut Rng, [moves, corners]: [&str; 2]) -> Algorithm {
        let unit = Unit {
            scene: &self.scene,
            moves: if rng.u8(..8) == 0 {
                pick(rng, &["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"])
            } else {
                moves
            },
            corners,
            diagonal_cost: SQRT_2,
            size: pick(rng, &[1, 1, 1, 2]),
            cost: pick(
                rng,
                &[vec![], vec![], vec![('w', 3.0)], vec![('w', 0.5), ('9', 2.0)], vec![('#', 4.0)]],
            ),
            overlay: Default::default(),
            from: None,
        };
        let (from, within) = (random_cell(rng), pick(rng, &[0.0, 0.0, 0.0, 2.5]));
        let goals = Vec::from_iter((0..pick(rng, &[1, 1, 3, 20])).map(|_| random_cell(rng)));
        let is_goal = |at: Position| {
            goals.iter().any(|&goal| unit.distance(at, position(goal)) <= within + 1e-9)
        };
        let costs = unit.costs(&[position(from)], false);
        let cheapest =
            costs.iter().filter(|(at, _)| is_goal(**at)).map(|(_, &cost)| cost).reduce(f64::min);

        let algorithms = [Algorithm::AStar, Algorithm::Jps, Algorithm::BlockAStar];
        let query = Query::to_any(from, goals.clone())
            .within(within)
            .moves(unit.moves.parse().unwrap())
            .corners(corners.parse().unwrap())
            .size(unit.size as u32)
            .algorithm(if rng.bool() { Algorithm::Auto } else { pick(rng, &algorithms) });
        let query = unit.cost.iter().fold(query, |query, &(class, cost)| query.cost(class, cost));
        let answer = Searcher::new().path(&self.grid, &query).unwrap().clone();
        assert_eq!(answer.quality(), cheapest.map(|_| Quality::Exact), "{query:?}");
        if let (Some(path), Some(cheapest)) = (answer.path(), cheapest) {
            let paid =
                path.windows(2).map(|leg| unit.move_cost(position(leg[0]), position(leg[1]))).sum();
            assert!(path[0] == from && is_goal(position(path[path.len() - 1])), "{answer:?}");
            assert!(
                close(paid, cheapest) && close(answer.cost().unwrap(), cheapest),
                "{query:?} is {cheapest}: {answer:?}"
            );
        }
        assert_eq!(traced(&self.grid, &query, rng.u64(1..40)).0, answer);
        answer.algorithm()
    }
}

#[test]
fn answers_stay_exact_through_edits() {
    let mut lookups = 0;
    for_seeds(40, |rng| {
        let mut world = World::new(rng);
        let rule @ [moves, corners] =
            pick(rng, &[["8", "never"], ["8", "one-side"], ["8", "always"], ["4", "never"]]);
        let options =
            Prepare::new().moves(moves.parse().unwrap()).corners(corners.parse().unwrap());
        world.grid.prepare(&options).unwrap();
        for round in 0..8 {
            (0..1 + round * round / 2).for_each(|_| world.edit(rng));
            lookups += (0..5).filter(|_| world.check(rng, rule) == Algorithm::HubLabels).count();
        }
    });
    assert!(lookups > 20, "{lookups}");
}

/// A wall from the top, with a gap at the bottom.
fn two_rooms() -> Grid {
    Grid::from_costs(60, 60, |[x, y]| {
        if x == 50 && y < 58 { 0.0 } else { f64::from(1 + (x / 20 + y / 30) % 2) }
    })
    .unwrap()
}

fn prepared(mut grid: Grid) -> Grid {
    grid.prepare(&Prepare::new()).unwrap();
    grid
}

#[test]
fn lookup_answers_until_an_edit_may_matter() {
    let mut grid = prepared(two_rooms());
    let algorithm = |grid: &Grid| grid.path([45, 50], [55, 50]).unwrap().algorithm();
    grid.fill([2, 2], [3, 3], '#').and_then(|()| grid.set([50, 1], '.')).unwrap();
    grid.link([58, 1], [1, 20], 1.0).unwrap();
    assert_eq!(algorithm(&grid), Algorithm::HubLabels);
    for (cell, class) in [([50, 50], '.'), ([50, 58], '#')] {
        let mut edited = grid.clone();
        edited.set(cell, class).unwrap();
        assert_eq!(algorithm(&edited), Algorithm::BlockAStar);
    }
}

#[test]
fn landmarks_serve_sizes_profiles_goals_and_within_after_edits() {
    let mut grids = [two_rooms(), prepared(two_rooms())];
    for grid in &mut grids {
        grid.fill([20, 30], [3, 3], '#').and_then(|()| grid.fill([2, 50], [2, 2], '.')).unwrap();
    }
    let one = Query::new([47, 25], [53, 30]);
    let several = Query::to_any([47, 25], [[53, 30], [58, 2]]);
    for query in [one.clone().size(2), one.clone().cost('2', 2.1), one.within(1.5), several] {
        let query = query.algorithm(Algorithm::AStar);
        let [plain, guided] =
            grids.each_ref().map(|grid| Searcher::new().path(grid, &query).unwrap().clone());
        assert_eq!(plain.cost(), guided.cost());
        assert!(3 * guided.stats().expanded < 2 * plain.stats().expanded, "{query:?}");
    }
}

#[test]
fn file_holds_an_index_only_while_it_fits_the_cells() {
    let reloaded = |grid: &Grid| {
        MapFile::from_bytes(&MapFile::from(grid.clone()).to_bytes()).unwrap().grid().unwrap()
    };
    let mut grid = prepared(two_rooms());
    grid.set([50, 5], '.').unwrap();
    assert_eq!(reloaded(&grid).indexes(), []);
    grid.set([50, 5], '#').unwrap();
    assert_eq!(reloaded(&grid).indexes()[0].kind, IndexKind::HubLabels);
}
