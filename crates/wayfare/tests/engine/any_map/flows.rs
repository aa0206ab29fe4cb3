//! Flow fields, new and repaired.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use wayfare::{Cell, ErrorKind, FlowField, Grid, Query, Range};
use wayfare_testkit::{Board, Network, close, for_seeds, pick};

use super::changes::{edit_graph, edit_grid};
use crate::common::{grid_of, with_rule};
use crate::graphs::graph_of;
use crate::grid::options::any_world;

#[test]
fn repaired_field_on_a_grid_is_exact_and_equals_a_new_one() {
    for_seeds(120, |rng| {
        let longest = pick(rng, &[12, 70]);
        let (mut board, rule) = any_world(rng, longest);
        let (mut grid, goals) = (
            grid_of(&board),
            (0..rng.usize(1..4)).map(|_| board.random_cell(rng)).collect::<Vec<_>>(),
        );
        let limit = pick(rng, &[None, None, Some(12.345)]);
        let new = |grid: &Grid| {
            let limited =
                |query: wayfare::Query<_>| limit.into_iter().fold(query, wayfare::Query::max_cost);
            FlowField::with_options(grid, &goals, |query| limited(with_rule(query, rule))).unwrap()
        };
        let mut flow = new(&grid);
        for _ in 0..6 {
            let (fresh, cheapest) = (new(&grid), board.distances_to(rule, &goals));
            for cell in board.cells() {
                assert_eq!(
                    (flow.cost(cell), flow.next(cell)),
                    (fresh.cost(cell), fresh.next(cell))
                );
                let expected = Some(cheapest[board.index(cell)])
                    .filter(|&cost| cost <= limit.unwrap_or(f64::MAX));
                assert!(
                    close(flow.cost(cell).unwrap_or(-1.0), expected.unwrap_or(-1.0)),
                    "{cell:?}"
                );
                match flow.next(cell) {
                    Some(next) => assert!(close(
                        board.walk(rule, &[cell, next]) + flow.cost(next).unwrap(),
                        expected.unwrap()
                    )),
                    None => assert!(expected.is_none() || goals.contains(&cell)),
                }
            }
            (0..rng.u8(1..4)).for_each(|_| edit_grid(rng, &mut board, &mut grid, &goals));
            flow.update(&grid).unwrap();
            assert_eq!(flow.version(), grid.version());
        }
    });
}

#[test]
fn repaired_field_on_a_graph_leads_to_a_goal_at_the_least_cost() {
    for_seeds(300, |rng| {
        let nodes = rng.u32(1..30);
        let mut network = Network::random(rng, nodes);
        let (mut graph, goals) =
            (graph_of(&network, &[0.0; 30]), [rng.u32(..nodes), rng.u32(..nodes)]);
        let mut flow = FlowField::new(&graph, &goals).unwrap();
        for _ in 0..12 {
            let costs = goals.map(|goal| network.distances_to(goal));
            for node in 0..nodes {
                let cheapest = costs[0][node as usize].min(costs[1][node as usize]);
                assert!(close(flow.cost(node).unwrap_or(f64::INFINITY), cheapest));
                let path: Vec<_> =
                    std::iter::successors(Some(node), |&node| flow.next(node)).take(99).collect();
                assert!(
                    cheapest.is_infinite()
                        || goals.contains(path.last().unwrap())
                            && close(network.walk(&path), cheapest)
                );
            }
            edit_graph(rng, &mut network, &mut graph, &[]);
            flow.update(&graph).unwrap();
        }
    });
}

#[test]
fn field_that_is_edited_between_ticks_claims_only_what_is_true() {
    let (mut settled_early, mut moved_early) = (0, 0);
    for_seeds(60, |rng| {
        let longest = pick(rng, &[12, 50]);
        let (mut board, rule) = any_world(rng, longest);
        let (mut grid, goals) = (grid_of(&board), [(); 2].map(|()| board.random_cell(rng)));
        // A cost for a class that the map lacks changes nothing, but the ticks must build a view for it.
        let has_view = rng.bool();
        let unit = |query| {
            if has_view { with_rule(query, rule).cost('z', 2.0) } else { with_rule(query, rule) }
        };
        let mut flow = FlowField::start(&grid, &goals, unit).unwrap();
        let (mut cheapest, mut settled) = (board.distances_to(rule, &goals), 0);
        for _ in 0..30 {
            if rng.u8(..3) == 0 {
                edit_grid(rng, &mut board, &mut grid, &goals);
                (cheapest, settled) = (board.distances_to(rule, &goals), 0);
            }
            flow.tick(&grid, pick(rng, &[0, 1, 40, 300, 3000])).unwrap();
            let before = std::mem::take(&mut settled);
            for cell in board.cells() {
                let expected = cheapest[board.index(cell)];
                if !flow.is_settled(cell) {
                    assert_eq!((flow.cost(cell), flow.next(cell)), (None, None));
                    let next = flow.next_so_far(cell);
                    assert!(next.is_none_or(|next| board.walk(rule, &[cell, next]).is_finite()));
                    moved_early += usize::from(next.is_some());
                    continue;
                }
                assert!(close(flow.cost(cell).unwrap_or(f64::INFINITY), expected), "{cell:?}");
                if let Some(next) = flow.next(cell) {
                    let rest = flow.cost(next).unwrap();
                    assert!(close(board.walk(rule, &[cell, next]) + rest, expected));
                }
                settled += 1;
            }
            assert!(settled >= before);
            settled_early += if flow.is_finished() { 0 } else { settled };
        }
    });
    assert!(settled_early > 1000 && moved_early > 1000);
}

#[test]
fn graph_that_is_edited_between_ticks_claims_only_what_is_true() {
    for_seeds(200, |rng| {
        let nodes = rng.u32(1..30);
        let mut network = Network::random(rng, nodes);
        let (mut graph, goal) = (graph_of(&network, &[0.0; 30]), rng.u32(..nodes));
        let mut flow = FlowField::start(&graph, &[goal], |query| query).unwrap();
        for _ in 0..40 {
            if rng.bool() {
                edit_graph(rng, &mut network, &mut graph, &[]);
            }
            flow.tick(&graph, pick(rng, &[3, 40, 60, 500])).unwrap();
            for (node, cheapest) in (0..).zip(network.distances_to(goal)) {
                let cost = flow.cost(node).unwrap_or(f64::INFINITY);
                assert!(!flow.is_settled(node) || close(cost, cheapest));
            }
        }
    });
}

#[test]
fn field_under_an_overlay_is_that_of_the_map_with_the_overlay_added() {
    for_seeds(80, |rng| {
        let (mut board, rule) = any_world(rng, 40);
        let (mut grid, goals) = (grid_of(&board), [board.random_cell(rng)]);
        let (rarity, width) = (pick(rng, &[2, 20, 300]), board.width);
        let extra = |_| if rng.u32(..rarity) > 0 { 0.0 } else { pick(rng, &[2.5, f64::INFINITY]) };
        let extra: Arc<[f64]> = board.cells().map(extra).collect();
        let shared = Arc::clone(&extra);
        let overlay = move |[x, y]: Cell| shared[y as usize * width + x as usize];
        let mut flow =
            FlowField::start(&grid, &goals, |query| with_rule(query, rule).overlay(overlay))
                .unwrap();
        for _ in 0..4 {
            flow.tick(&grid, u64::MAX).unwrap();
            let mut summed = board.clone();
            summed.costs.iter_mut().zip(&*extra).for_each(|(cost, extra)| *cost += extra);
            let cheapest = summed.distances_to(rule, &goals);
            for cell in board.cells() {
                assert!(close(
                    flow.cost(cell).unwrap_or(f64::INFINITY),
                    cheapest[board.index(cell)]
                ));
            }
            edit_grid(rng, &mut board, &mut grid, &goals);
        }
    });
}

#[test]
fn overlay_that_changes_nothing_is_asked_about_each_cell_twice_at_most() {
    let (grid, calls) = (Grid::from_walls(96, 96, |_| false).unwrap(), Arc::new(AtomicU64::new(0)));
    let counter = Arc::clone(&calls);
    let idle = move |_| counter.fetch_add(1, Ordering::Relaxed) as f64 * 0.0;
    FlowField::with_options(&grid, &[[9, 9]], |query| query.overlay(idle.clone())).unwrap();
    assert!(calls.swap(0, Ordering::Relaxed) < 2 * 96 * 96);
    Range::with_options(&grid, [9, 9], 1e9, |query| query.overlay(idle)).unwrap();
    assert!(calls.load(Ordering::Relaxed) < 2 * 96 * 96);
}

#[test]
fn ticks_keep_to_their_work_and_fields_to_their_memory() {
    let mut grid = Grid::from_walls(200, 200, |[x, y]| x == 5 && y > 0).unwrap();
    let mut flow = FlowField::start(&grid, &[[0, 0]], |query| query).unwrap();
    for gate in ['.', '#', '.'] {
        grid.set([5, 0], gate).unwrap();
        let ticks = std::iter::repeat_with(|| flow.tick(&grid, 500).unwrap());
        let ticks = Vec::from_iter(ticks.take_while(|&work| work > 0));
        assert!(ticks.len() > 10 && ticks.iter().all(|&work| work < 650), "{ticks:?}");
        assert_eq!(flow.stats().work, ticks.iter().sum::<u64>());
        assert_eq!((flow.is_finished(), flow.cost([199, 199]).is_some()), (true, gate == '.'));
    }

    let small = |query: Query<Cell>| query.max_memory(100_000);
    let error = FlowField::with_options(&grid, &[[0, 0]], small).unwrap_err();
    assert!(error.to_string().starts_with("max_memory"), "{error}");
    let mut flow = FlowField::start(&grid, &[[0, 0]], small).unwrap();
    assert_eq!(flow.tick_until(&grid, || true), Ok(0));
    assert_eq!(flow.tick_until(&grid, || false), Err(error));
    assert_eq!((flow.cost([20, 0]), flow.is_settled([199, 199])), (Some(20.0), false));
    assert!(FlowField::with_options(&grid, &[[0, 0]], |query| small(query).max_cost(30.0)).is_ok());
    let large = Grid::from_walls(1000, 1000, |_| false).unwrap();
    assert!(FlowField::start(&large, &[[0, 0]], |query| small(query).size(2)).is_err());
}

#[test]
fn range_over_a_large_grid_is_exact_and_in_order_of_cost() {
    for_seeds(4, |rng| {
        let (_, rule) = any_world(rng, 4);
        let board =
            Board::new(140, 130, |_| pick(rng, &[1.0, 1.0, 1.0, 1.0, 2.5, 2.5, 9.0, 700.0]));
        let (mut grid, mut board, from) = (grid_of(&board), board, [70, 60]);
        board.fill([80, 20], [2, 90], f64::INFINITY);
        grid.fill([80, 20], [2, 90], '#').unwrap();
        let (limit, cheapest) = (pick(rng, &[130.123, 1e9]), board.distances(rule, from));
        let range =
            Range::with_options(&grid, from, limit, |query| with_rule(query, rule)).unwrap();
        assert!(range.iter().map(|(_, cost)| cost).is_sorted());
        assert_eq!(range.iter().len(), cheapest.iter().filter(|&&cost| cost <= limit).count());
        for (&cell, cost) in range.iter() {
            let by_previous = range.previous(&cell).map_or(0.0, |&previous| {
                range.cost(&previous).unwrap() + board.walk(rule, &[previous, cell])
            });
            assert!(close(cost, cheapest[board.index(cell)]) && close(cost, by_previous));
        }
    });
}

#[test]
fn small_edit_is_repaired_locally() {
    let mut grid = Grid::from_walls(200, 200, |_| false).unwrap();
    let mut flow = FlowField::new(&grid, &[[0, 0]]).unwrap();
    grid.set([190, 0], '#').unwrap();
    flow.update(&grid).unwrap();
    assert!((1..100).contains(&flow.stats().expanded));
}

#[test]
fn goals_are_checked_and_stray_points_have_no_cost() {
    let grid: Grid = "..".parse().unwrap();
    assert_eq!(FlowField::new(&grid, &[]).unwrap_err().kind(), ErrorKind::BadInput);
    assert_eq!(
        FlowField::new(&grid, &[[0, 0], [2, 0]]).unwrap_err().kind(),
        ErrorKind::OutOfBounds
    );
    let flow = FlowField::new(&grid, &[[0, 0]]).unwrap();
    assert_eq!((flow.cost([-1, 0]), flow.next([0, 99])), (None, None));
}
