//! The tables that a grid builds on first use: in slices, repaired after edits, and left out where they do not pay.

use wayfare::{
    Algorithm, Answer, Cell, Corners, Grid, Moves, NavMesh, Quality, Query, Range, Reason,
    Scheduler, Search, Searcher,
};
use wayfare_testkit::{Board, Rng, close, for_seeds, pick};

use crate::common::{grid_of, grid_query};

fn noise(rng: &mut Rng, side: usize, walls: f64) -> Board {
    Board::new(side, side, |_| if rng.f64() < walls { f64::INFINITY } else { 1.0 })
}

fn edit(rng: &mut Rng, board: &mut Board, grid: &mut Grid, costs: &[f64]) {
    let at = board.random_cell(rng).map(|at| pick(rng, &[at, at / 16 * 16, at / 64 * 64]));
    let room = [board.width - at[0] as usize, board.height - at[1] as usize];
    let (size, cost) = (room.map(|room| room.min(pick(rng, &[1, 3, 3, 90]))), pick(rng, costs));
    board.fill(at, size, cost);
    grid.fill(at, size, cost).unwrap();
}

/// The answer, the work spent on tables, and the most work in one turn.
fn scheduled(grid: &Grid, query: &Query<Cell>) -> (Answer<Cell>, u64, u64) {
    let (mut scheduler, mut turns) = (Scheduler::new(), Vec::new());
    scheduler.submit(grid, 0, query.clone()).unwrap();
    while scheduler.pending() > 0 {
        turns.push(scheduler.tick_until(grid, || true));
    }
    let answer = scheduler.poll(0).unwrap().unwrap();
    let on_tables = turns.iter().sum::<u64>() - 32 - answer.stats().work;
    (answer, on_tables, turns.into_iter().max().unwrap())
}

fn with_any_table(rng: &mut Rng, query: Query<Cell>) -> Query<Cell> {
    let query =
        query.size(pick(rng, &[1, 1, 2, 3])).corners(pick(rng, &[Corners::Never, Corners::Always]));
    let query =
        if rng.u8(..3) == 0 { query.cost('3', pick(rng, &[0.7, f64::INFINITY])) } else { query };
    match rng.u8(..3) {
        0 => query.algorithm(Algorithm::Hpa),
        1 => query.moves(Moves::Any),
        _ => query,
    }
}

#[test]
fn tables_built_in_slices_between_edits_give_the_answers_of_a_fresh_grid() {
    for_seeds(40, |rng| {
        let grounds = pick(rng, &[&[1.0][..], &[1.0, 3.0, 2.5]]);
        let mut board = Board::new(140, 70, |_| 1.0);
        let (mut grid, costs) = (grid_of(&board), [grounds, &[f64::INFINITY]].concat());
        (0..40).for_each(|_| edit(rng, &mut board, &mut grid, &costs));
        let (kind, mut searches) = (rng.u64(..), Vec::new());
        for _ in 0..6 {
            let query = Query::new(board.random_cell(rng), board.random_cell(rng));
            let query = with_any_table(&mut Rng::with_seed(kind), query);
            let fresh = Searcher::new().path(&grid_of(&board), &query).unwrap().clone();
            searches.push((Search::new(Searcher::new(), grid.clone(), &query).unwrap(), fresh));
            searches.iter_mut().for_each(|(search, _)| _ = search.step(rng.u64(..5000)));
            (0..rng.u8(1..4)).for_each(|_| edit(rng, &mut board, &mut grid, &costs));
        }
        rng.shuffle(&mut searches);
        for (mut search, fresh) in searches {
            while search.step(700).is_pending() {}
            let answer = search.answer().unwrap();
            assert_eq!((answer.outcome(), answer.stats()), (fresh.outcome(), fresh.stats()));
        }
    });
}

#[test]
fn ticks_count_a_build_and_an_edit_needs_only_a_small_repair() {
    let mut board = noise(&mut Rng::with_seed(1), 256, 0.03);
    board.fill([0, 0], [256, 3], 1.0);
    board.fill([253, 0], [3, 256], 1.0);
    let plain = Query::new([0, 0], [253, 253]).max_expansions(0);
    for query in
        [plain.clone().size(3), plain.clone().algorithm(Algorithm::Hpa), plain.moves(Moves::Any)]
    {
        let mut grid = grid_of(&board);
        let (_, build, longest_turn) = scheduled(&grid, &query);
        assert!(longest_turn < build / 5, "{longest_turn} of {build} for {query:?}");
        assert_eq!(scheduled(&grid, &query).1, 0);
        grid.fill([100, 100], [3, 3], '#').unwrap();
        let repair = scheduled(&grid, &query).1;
        assert!((1..build / 5).contains(&repair), "{repair} of {build} for {query:?}");
    }
}

#[test]
fn what_a_search_builds_on_its_snapshot_serves_the_edited_map() {
    let mut grid = grid_of(&noise(&mut Rng::with_seed(2), 256, 0.0));
    let query = Query::new([0, 0], [200, 250]).size(2).algorithm(Algorithm::Hpa);
    let build = scheduled(&grid_of(&noise(&mut Rng::with_seed(2), 256, 0.0)), &query).1;
    let mut search = Search::new(Searcher::new(), grid.clone(), &query).unwrap();
    assert!(search.step(1).is_pending());
    assert_eq!(search.path_so_far().unwrap(), [[0, 0]]);
    assert_eq!(search.answer().unwrap().reason(), Some(Reason::MaxExpansions));
    grid.set([99, 9], '#').unwrap();
    while search.step(1000).is_pending() {}
    assert!(scheduled(&grid, &query).1 < build / 4);
}

#[test]
fn more_waiting_searches_than_a_grid_keeps_views_all_end() {
    let grid = Grid::from_chars(130, 1, |[x, _]| if x == 64 { 'w' } else { '.' }).unwrap();
    let start = |cost| {
        Search::new(Searcher::new(), grid.clone(), &Query::new([0, 0], [129, 0]).cost('w', cost))
    };
    let mut searches: Vec<_> = (1..600).map(|cost| start(f64::from(cost)).unwrap()).collect();
    for _ in 0..30 {
        searches.iter_mut().for_each(|search| _ = search.step(50));
    }
    for (cost, search) in (1..).zip(&mut searches) {
        assert_eq!(search.answer().unwrap().cost(), Some(f64::from(128 + cost)));
    }
}

#[test]
fn repaired_mesh_of_many_tiles_gives_the_shortest_paths() {
    for_seeds(4, |rng| {
        let mut board =
            Board::new(
                300,
                100,
                |[x, _]| if rng.f64() < 0.3 && x % 150 < 50 { f64::INFINITY } else { 1.0 },
            );
        let (mut grid, mut searcher) = (grid_of(&board), Searcher::new());
        for _ in 0..4 {
            let (whole, fresh) = (NavMesh::from_grid(&grid).unwrap(), grid_of(&board));
            for _ in 0..8 {
                let ends = [(); 2].map(|()| board.random_cell(rng));
                let query = Query::new(ends[0], ends[1]).moves(Moves::Any);
                let answer = searcher.path(&grid, &query).unwrap().clone();
                let again = searcher.path(&fresh, &query).unwrap();
                assert_eq!((answer.outcome(), answer.stats()), (again.outcome(), again.stats()));
                let [from, to] = ends.map(|end| end.map(|at| f64::from(at) + 0.5));
                let shortest = whole.path(from, to).ok().and_then(|answer| answer.cost());
                assert!(
                    close(answer.cost().unwrap_or(-1.0), shortest.unwrap_or(-1.0)),
                    "{answer:?}"
                );
                assert!(answer.quality().is_none_or(|quality| quality == Quality::Exact));
            }
            (0..6).for_each(|_| edit(rng, &mut board, &mut grid, &[1.0, f64::INFINITY]));
        }
    });
}

/// The board as a unit of this size sees it, if it pays `price` for the cells that cost 3.
fn seen_by(board: &Board, size: i32, price: f64) -> Board {
    let cost = |cell| Some(board.cost(cell)).filter(|&cost| cost != 3.0).unwrap_or(price);
    Board::new(board.width, board.height, |[x, y]| {
        (0..size * size).map(|at| cost([x + at % size, y + at / size])).fold(0.0, f64::max)
    })
}

#[test]
fn queries_without_a_view_are_exact() {
    for_seeds(12, |rng| {
        let (board, size) =
            (Board::random(rng, 256, 256, &[1.0, 1.0, 3.0, 2.5]), pick(rng, &[1, 1, 2, 3]));
        let (price, rule) = (
            pick(rng, &[0.4, 7.0, f64::INFINITY]),
            pick(rng, &wayfare_testkit::Rule::all(2f64.sqrt())),
        );
        let (grid, seen, mut searcher) =
            (grid_of(&board), seen_by(&board, size, price), Searcher::new());
        let from = (0..99)
            .map(|_| seen.random_cell(rng))
            .find(|&cell| seen.is_free(cell))
            .unwrap_or([0, 0]);
        let (cheapest, unit) = (seen.distances(rule, from), |query: Query<Cell>| {
            query.size(size as u32).cost('3', price)
        });
        for _ in 0..40 {
            let reach = pick(rng, &[4, 8, 30, 60]);
            let to = from.map(|at| (at + rng.i32(-reach..=reach)).clamp(0, 255));
            let query = unit(grid_query(rule, from, to));
            let query = if reach > 30 { query.max_memory(250_000) } else { query };
            let (answer, expected) =
                (searcher.path(&grid, &query).unwrap(), cheapest[seen.index(to)]);
            assert_eq!(Searcher::new().reachable(&grid, &query), Ok(expected.is_finite()));
            match answer.cost().zip(answer.path()) {
                Some((cost, path)) => {
                    assert!(
                        close(cost, expected) && close(seen.walk(rule, path), cost),
                        "{expected}: {answer:?}"
                    );
                    assert_eq!(grid.first_break(path, &query), None);
                }
                None => assert!(
                    expected.is_infinite() || answer.reason() == Some(Reason::MaxMemory),
                    "{answer:?}"
                ),
            }
        }
        let (moves, corners) = rule.names();
        let options = |query: Query<Cell>| {
            unit(query.moves(moves.parse().unwrap()).corners(corners.parse().unwrap()))
        };
        let range = Range::with_options(&grid, from, 3.1, options).unwrap();
        assert_eq!(range.iter().len(), cheapest.iter().filter(|&&cost| cost <= 3.1).count());
    });
}

#[test]
fn short_query_with_a_new_profile_builds_no_view() {
    let is_wall = |[x, y]: Cell| {
        x == 101 && (90..120).contains(&y) || x.abs_diff(96).max(y.abs_diff(96)) == 1
    };
    let grid = Grid::from_chars(256, 256, |cell| if is_wall(cell) { '#' } else { 'w' }).unwrap();
    let (around, shut_in, wall) = ([103, 100], [96, 96], [101, 100]);
    for (cost, to) in (2..).map(f64::from).zip([around, shut_in, wall]) {
        let (answer, on_tables, _) = scheduled(&grid, &Query::new([99, 100], to).cost('w', cost));
        assert_eq!((on_tables, answer.cost().is_some()), (0, to == around));
    }
    assert!(scheduled(&grid, &Query::new([0, 0], [200, 9]).cost('w', 2.0)).1 > 0);
}
