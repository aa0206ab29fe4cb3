//! Any-angle paths over terrain.

use wayfare::{Algorithm, Answer, Cell, Grid, MapFile, Moves, Prepare, Query, Reason, Searcher};
use wayfare_testkit::mesh::Floor;
use wayfare_testkit::mesh::plane::{distance, rectangle};
use wayfare_testkit::mesh::surface::{Place, Surface};
use wayfare_testkit::{Board, Rng, close, for_seeds, pick};

use crate::common::{assert_resumes, grid_of, traced};

/// The oracle's pieces of each edge.
const PIECES: u32 = 12;

/// Patches or noise, of a few costs or of more than a mesh has classes.
fn any_terrain(rng: &mut Rng) -> Board {
    let many: Vec<_> = (0..999).map(|_| 0.5 + 9.5 * rng.f64() * rng.f64()).collect();
    let grounds = pick(rng, &[&[1.0, 1.0, 3.0, 9.0][..], &[0.5, 1.0, 2.5, 10.0], &many]);
    let (side, walls) = (pick(rng, &[4, 7, 11]), pick(rng, &[0.0, 0.1, 0.25]));
    let mut board = Board::new(side, side, |_| pick(rng, grounds));
    for _ in 0..pick(rng, &[0, 0, 4, 30]) {
        board.fill(board.random_cell(rng), [rng.usize(1..9), rng.usize(1..9)], pick(rng, grounds));
    }
    Board::new(side, side, |cell| if rng.f64() < walls { f64::INFINITY } else { board.cost(cell) })
}

fn place([x, z]: [f64; 2]) -> Place {
    [x, 0.0, z]
}

fn centre(cell: Cell) -> [f64; 2] {
    cell.map(f64::from)
}

/// The free cells as triangles, with a class for each cell, and as a floor that knows only their walls.
fn ground_of(board: &Board) -> (Surface, Floor) {
    let (mut surface, mut squares) = (Surface { triangles: vec![], costs: vec![] }, Vec::new());
    for (cell, class) in board.cells().filter(|&cell| board.is_free(cell)).zip('a'..) {
        let square = rectangle(centre(cell).map(|at| at - 0.5), [1.0; 2]);
        let halves = [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|corner| place(square[corner])));
        surface.triangles.extend(halves.map(|half| (half, class)));
        surface.costs.push((class, board.cost(cell)));
        squares.push(square);
    }
    (surface, Floor::new(squares))
}

/// What a unit pays to follow an answer, if the one link of the grid has these ends and this cost.
fn paid(ground: &(Surface, Floor), link: ([Cell; 2], f64), answer: &Answer<Cell>) -> f64 {
    let is_linked = !answer.links().is_empty();
    let is_walked = |a: &_, b: &_| !is_linked || [*a, *b] != link.0.map(centre);
    let walks = answer.polyline().unwrap().chunk_by(is_walked).map(|walk| {
        assert!(ground.1.walk(walk).is_some(), "not legal: {answer:?}");
        ground.0.walk(&walk.iter().copied().map(place).collect::<Vec<_>>()).unwrap()
    });
    walks.sum::<f64>() + link.1 * answer.links().len() as f64
}

#[test]
fn path_over_terrain_costs_what_a_unit_pays_and_is_nearly_the_cheapest() {
    let mut ratios = Vec::new();
    for_seeds(150, |rng| {
        let (board, size) = (any_terrain(rng), pick(rng, &[1, 1, 1, 2]));
        let (mut grid, price) = (grid_of(&board), pick(rng, &[3.0, 3.0, 0.7, f64::INFINITY]));
        let cost = |cell| Some(board.cost(cell)).filter(|&cost| cost != 3.0).unwrap_or(price);
        let seen = Board::new(board.width, board.height, |[x, y]| {
            (0..size * size).map(|at| cost([x + at % size, y + at / size])).fold(0.0, f64::max)
        });
        let free: Vec<_> = seen.cells().filter(|&cell| seen.is_free(cell)).collect();
        if free.is_empty() {
            return;
        }
        let (ground, link) = (ground_of(&seen), ([0; 2].map(|_| pick(rng, &free)), 1.5));
        let has_link = link.0[0] != link.0[1] && rng.u8(..3) == 0;
        if has_link {
            grid.link(link.0[0], link.0[1], link.1).unwrap();
        }
        if rng.u8(..4) == 0 {
            grid.prepare(&Prepare::new().moves(Moves::Any)).unwrap();
            grid = MapFile::from_bytes(&MapFile::from(grid).to_bytes()).unwrap().grid().unwrap();
        }
        let walk = |a, b| ground.0.cheapest(place(centre(a)), place(centre(b)), PIECES);
        for _ in 0..3 {
            let (from, within) = (pick(rng, &free), pick(rng, &[0.0, 0.0, 0.0, 1.0]));
            let goals: Vec<_> = (0..pick(rng, &[1, 1, 2])).map(|_| pick(rng, &free)).collect();
            let is_goal =
                |&cell: &Cell| goals.iter().any(|&to| distance(centre(to), centre(cell)) <= within);
            let to_goal = |from| {
                let costs = free.iter().copied().filter(is_goal).map(|to| walk(from, to));
                costs.fold(f64::INFINITY, f64::min)
            };
            let linked = has_link.then(|| walk(from, link.0[0]) + link.1 + to_goal(link.0[1]));
            let achieved = to_goal(from).min(linked.unwrap_or(f64::INFINITY));

            let query = Query::to_any(from, goals.clone()).moves(Moves::Any).within(within);
            let query = query.size(size as u32);
            let query = if price == 3.0 { query } else { query.cost('3', price) };
            let answer = Searcher::new().path(&grid, &query).unwrap().clone();
            assert_eq!(answer.cost().is_some(), achieved.is_finite(), "{answer:?}");
            let Some((cost, path)) = answer.cost().zip(answer.path()) else { continue };
            assert!(path[0] == from && is_goal(&path[path.len() - 1]), "{answer:?}");
            assert_eq!(grid.first_break(path, &query), None, "{answer:?}");
            let paid = paid(&ground, link, &answer);
            assert!((paid - cost).abs() <= 1e-6 * cost, "it costs {paid}: {answer:?}");
            let most = achieved * (1.0 + 1e-9);
            assert!(answer.lower_bound().unwrap() <= most, "{achieved}: {answer:?}");
            assert!(cost <= answer.bound().unwrap() * most, "{achieved}: {answer:?}");
            ratios.extend((achieved > 0.0).then_some(cost / achieved));

            let mut searcher = Searcher::new();
            let again = searcher.path(&grid, &query.clone().max_cost(cost)).unwrap();
            assert!(again.cost().is_some_and(|again| again <= cost), "{cost}: {again:?}");
            let less = searcher.path(&grid, &query.max_cost(0.9 * cost)).unwrap();
            assert!(cost == 0.0 || less.path().is_none() && less.polyline().is_none(), "{less:?}");
            assert!(less.reason() != Some(Reason::OverMaxCost) || 0.9 * cost < most, "{less:?}");
        }
    });
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    let worst = ratios.into_iter().fold(0.0, f64::max);
    assert!(mean <= 1.01 && worst <= 1.05, "{mean} on average, {worst} at worst");
}

#[test]
fn slices_and_budgets_do_not_change_a_path_over_terrain() {
    for_seeds(100, |rng| {
        let board = any_terrain(rng);
        let query = Query::new(board.random_cell(rng), board.random_cell(rng)).moves(Moves::Any);
        let grid = grid_of(&board);
        assert_eq!(traced(&grid, &query, rng.u64(1..9)), traced(&grid, &query, u64::MAX));
        assert_resumes(&grid, query, || rng.u64(1..50));
    });
}

#[test]
fn segment_costs_the_same_with_a_mesh_and_without() {
    let (grid, mut searcher) = ("9.3".parse::<Grid>().unwrap(), Searcher::new());
    for algorithm in [Algorithm::Auto, Algorithm::Hpa] {
        for [from, to] in [[0, 2], [2, 0]] {
            let query = Query::new([from, 0], [to, 0]).moves(Moves::Any).algorithm(algorithm);
            assert!(close(searcher.path(&grid, &query).unwrap().cost().unwrap(), 4.5 + 1.0 + 1.5));
        }
    }
}

#[test]
fn large_noise_gets_no_mesh_and_an_honest_answer() {
    let mut rng = Rng::with_seed(1);
    let board = Board::new(512, 512, |_| f64::from(rng.u8(1..=9)));
    let query = Query::new([0, 0], [9, 7]).moves(Moves::Any);
    let answer = Searcher::new().path(&grid_of(&board), &query).unwrap().clone();
    let corner = ground_of(&Board::new(16, 16, |cell| board.cost(cell)));
    assert_eq!(answer.algorithm(), Algorithm::BlockAStar);
    assert!(close(paid(&corner, ([[0; 2]; 2], 0.0), &answer), answer.cost().unwrap()));
    let achieved = corner.0.cheapest([0.0; 3], [9.0, 0.0, 7.0], PIECES);
    assert!(answer.lower_bound().unwrap() <= achieved, "{achieved}: {answer:?}");
}
