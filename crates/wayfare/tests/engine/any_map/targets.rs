//! Several goals, `within`, `nearest` and ranges, on graphs, spaces and large grids.

use wayfare::{
    Algorithm, ErrorKind, Grid, Heuristic, Moves, Outcome, Prepare, Query, Range, Reason, Searcher,
    Voxels,
};
use wayfare_testkit::{Board, Network, Rule, at_most, close, for_seeds, pick};

use crate::common::{ALGORITHMS, any_heuristic, grid_of, with_rule};
use crate::graphs::graph_of;

#[test]
fn graph_queries_end_at_the_cheapest_accepted_node() {
    for_seeds(600, |rng| {
        let network = Network::random(rng, 25);
        let mut graph = graph_of(&network, &[(); 25].map(|()| 3.0 * rng.f64()));
        if rng.u8(..8) == 0 {
            graph.prepare(&Prepare::new()).unwrap();
        }
        let (from, goals) =
            (rng.u32(..25), Vec::from_iter((0..rng.u8(1..4)).map(|_| rng.u32(..25))));
        let costs: Vec<_> = (0..25).map(|node| network.distances_to(node)[from as usize]).collect();
        let between = |a: u32, b: u32| {
            let [a, b] = [a, b].map(|node| network.positions[node as usize]);
            (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f64>().sqrt()
        };
        let gap =
            |node| goals.iter().map(|&goal| between(node, goal)).fold(f64::INFINITY, f64::min);
        let reached = || (0..25).filter(|&node| costs[node as usize].is_finite());
        let within = if rng.bool() { 0.0 } else { gap(rng.u32(..25)) };
        let is_goal = |&node: &u32| goals.contains(&node) || within > 0.0 && gap(node) <= within;
        let closest = reached().map(gap).fold(f64::INFINITY, f64::min);
        let can_arrive = reached().any(|node| is_goal(&node));
        let ends: Vec<_> = reached()
            .filter(|node| if can_arrive { is_goal(node) } else { gap(*node) == closest })
            .collect();
        let cheapest = ends.iter().map(|&node| costs[node as usize]).fold(f64::INFINITY, f64::min);

        let (nearest, algorithm) =
            (rng.bool(), pick(rng, &[&ALGORITHMS[..], &[Algorithm::DStarLite]].concat()));
        let heuristic =
            if rng.bool() { Heuristic::AUTO } else { any_heuristic(rng, &[Heuristic::GIVEN]) };
        let query = Query::to_any(from, goals.clone())
            .within(within)
            .nearest(nearest)
            .algorithm(algorithm)
            .heuristic(heuristic);
        let answer = Searcher::new().path(&graph, &query).unwrap().clone();
        assert_eq!(answer.reason(), (!can_arrive).then_some(Reason::Unreachable));
        assert_eq!(answer.path().is_some(), can_arrive || nearest);
        if let Some((path, cost)) = answer.path().zip(answer.cost()) {
            assert!(ends.contains(&path[path.len() - 1]) && close(network.walk(path), cost));
            assert!(answer.bound().is_none_or(|bound| at_most(cost, bound * cheapest)));
            assert!(heuristic != Heuristic::AUTO || answer.bound() == Some(1.0));
        }

        let most = costs[rng.usize(..25)].min(1e30) * 1.000_001;
        let range = Range::new(&graph, from, most).unwrap();
        assert_eq!(range.iter().len(), costs.iter().filter(|&&cost| cost <= most).count());
        for (node, cost) in range.iter() {
            assert!(
                close(cost, costs[*node as usize])
                    && close(network.walk(&range.path_to(node).unwrap()), cost)
            );
        }
    });
}

#[test]
fn jumps_miss_no_goal_on_large_grids() {
    for_seeds(60, |rng| {
        let (board, rule) =
            (Board::random(rng, 200, 150, &[1.0]), pick(rng, &Rule::all(2f64.sqrt())));
        let (grid, from) = (grid_of(&board), board.random_cell(rng));
        let costs = board.distances(rule, from);
        for _ in 0..if board.is_free(from) { 8 } else { 0 } {
            let (goals, within) = (
                Vec::from_iter((0..rng.u8(1..6)).map(|_| board.random_cell(rng))),
                pick(rng, &[0, 0, 1, 7, 30]),
            );
            let gap = |[x, y]: [i32; 2]| {
                goals.iter().map(|goal| (goal[0] - x).pow(2) + (goal[1] - y).pow(2)).min().unwrap()
            };
            let reached = board.cells().filter(|&cell| costs[board.index(cell)].is_finite());
            let best = reached
                .map(|cell| (gap(cell).max(within * within), costs[board.index(cell)].to_bits()))
                .min()
                .unwrap();
            let query = with_rule(Query::to_any(from, goals.clone()), rule)
                .within(within.into())
                .nearest(true)
                .algorithm(Algorithm::Jps);
            let answer = Searcher::new().path(&grid, &query).unwrap().clone();
            let path = answer.path().unwrap();
            assert_eq!(
                (answer.reason().is_some(), gap(path[path.len() - 1]) <= best.0),
                (best.0 > within * within, true)
            );
            assert!(
                close(board.walk(rule, path), f64::from_bits(best.1))
                    && answer.algorithm() == Algorithm::Jps
            );
        }
    });
}

#[test]
fn nearest_does_not_search_the_whole_region() {
    let grid =
        Grid::from_walls(500, 500, |[x, y]| (x - 400).abs().max((y - 250).abs()) == 5).unwrap();
    let (query, mut searcher) = (Query::new([0, 250], [400, 250]).nearest(true), Searcher::new());
    let answer = searcher.path(&grid, &query).unwrap();
    assert!(matches!(
        answer.outcome(),
        Outcome::Partial { path: [.., [394, 250]], reason: Reason::Unreachable, .. }
    ));
    assert!(answer.stats().expanded < 10);
    let refusal = searcher.start(&grid, &query).unwrap().set_max_cost(Some(9.0));
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn goal_in_a_pocket_is_known_for_one_without_going_everywhere() {
    let mut voxels = Voxels::new([200; 3]).unwrap();
    voxels.fill([10; 3], [7; 3], '#').and_then(|()| voxels.fill([11; 3], [5; 3], '.')).unwrap();
    let query = Query::new([8, 13, 13], [13; 3]).max_expansions(99);
    let reply = |query| {
        Searcher::new().path(&voxels, &query).map(|answer| (answer.reason(), answer.cost()))
    };
    assert_eq!(reply(query.clone()), Ok((Some(Reason::Unreachable), None)));
    assert_eq!(reply(query.nearest(true)), Ok((Some(Reason::Unreachable), Some(1.0))));

    let is_guard = |[x, y]: [i32; 2]| (x - 50).abs().max((y - 50).abs()) == 1;
    let query = Query::new([40, 50], [50, 50]).nearest(true).max_expansions(99);
    let query = query.overlay(move |cell| if is_guard(cell) { f64::INFINITY } else { 0.0 });
    assert_eq!(
        Searcher::new()
            .path(&Grid::from_walls(300, 300, |_| false).unwrap(), &query)
            .unwrap()
            .cost(),
        Some(8.0)
    );
}

#[test]
fn own_space_takes_several_goals_and_gives_a_range() {
    let line = wayfare::from_fn(|&x: &i32| [(x - 1, 3.0), (x + 1, 1.0)])
        .with_heuristic(|x, goal| x.abs_diff(*goal).into())
        .admissible();
    assert_eq!(Searcher::new().path(&line, &Query::to_any(0, [-2, 5])).unwrap().cost(), Some(5.0));
    let range = Range::new(&line, 0, 3.0).unwrap();
    assert_eq!((range.iter().len(), range.previous(&3)), (5, Some(&2)));
}

#[test]
fn nearest_on_one_floor_claims_no_more_than_its_answer_costs() {
    let mut voxels = Voxels::new([300, 300, 40]).unwrap();
    (0..3000).for_each(|at| voxels.set([1 + at * 7 % 298, at * 13 % 299, at % 40], '#').unwrap());
    let query = Query::new([0, 0, 0], [299, 299, 39]).moves(Moves::Eight).nearest(true);
    let cost = Searcher::new().path(&voxels, &query).unwrap().cost().unwrap();
    let cut_short = query.max_memory(1).max_expansions(1);
    assert!(Searcher::new().path(&voxels, &cut_short).unwrap().lower_bound() <= Some(cost));
}
