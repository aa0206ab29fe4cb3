//! Flow fields, new and repaired.

use wayfare::{ErrorKind, FlowField, Grid};
use wayfare_testkit::{Network, close, for_seeds, pick};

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
