//! One plan for all agents.

use wayfare::{Grid, Quality, Reason};
use wayfare_fleet::{Planner, plan};
use wayfare_testkit::{for_seeds, pick};

use crate::common::{Cells, Nodes, World, random_agents, solvable_agents, squares};

fn agrees_with_the_oracle<W: World>() {
    let mut verdicts = [0; 2];
    for_seeds(200, |rng| {
        let (size, count) =
            pick(rng, &[([4, 3], 2), ([3, 3], 3), ([5, 2], 3), ([3, 2], 4), ([4, 4], 2)]);
        let world = W::random(rng, size);
        let floor = world.floor();
        let agents = random_agents(rng, &floor, count);
        let (least, mut planner) = (floor.least_cost(&agents), world.planner(&agents));
        // Every answer on the way must be true as well.
        let plan = loop {
            let (state, plan) = (planner.step(500), planner.plan().unwrap());
            assert!(least.is_none_or(|least| plan.lower_bound().unwrap() <= least));
            if let Some(paths) = W::paths(&plan) {
                assert_eq!(floor.check_plan(&agents, &paths).ok(), plan.cost());
            }
            if state.is_ready() {
                break plan;
            }
        };
        assert_eq!((plan.cost(), plan.is_no_path()), (least, least.is_none()));
        assert_eq!(plan.quality(), least.map(|_| Quality::Exact));
        let blocked = Vec::from_iter(plan.blocked_agents().iter().map(|&agent| agents[agent]));
        assert_eq!(floor.least_cost(&blocked).is_none(), least.is_none());
        verdicts[usize::from(least.is_some())] += 1;
    });
    assert!(verdicts.iter().all(|&count| count >= 20), "{verdicts:?}");
}

#[test]
fn tiny_problems_on_cells_agree_with_the_oracle() {
    agrees_with_the_oracle::<Cells>();
}

#[test]
fn tiny_problems_on_graphs_agree_with_the_oracle() {
    agrees_with_the_oracle::<Nodes>();
}

fn improves<W: World>() {
    let mut improved = 0;
    for_seeds(25, |rng| {
        let world = W::random(rng, [19, 11]);
        let floor = world.floor();
        let count = pick(rng, &[12, 40, 60]);
        let agents = solvable_agents(rng, &floor, count);
        let (mut planner, mut costs) = (world.planner(&agents), Vec::new());
        for effort in [0.0, 0.002, 0.02] {
            planner.set_effort(Some(effort)).unwrap();
            assert!(planner.step(u64::MAX).is_ready());
            let plan = planner.plan().unwrap();
            costs.push(floor.check_plan(&agents, &W::paths(&plan).unwrap()).unwrap());
            assert!(plan.lower_bound() <= plan.cost() && plan.cost() == planner.cost());
        }
        assert!(costs.is_sorted_by(|a, b| a >= b));
        improved += usize::from(costs[2] < costs[0]);
    });
    assert!(improved >= 15, "{improved}");
}

#[test]
fn plans_on_cells_are_valid_and_get_better() {
    improves::<Cells>();
}

#[test]
fn plans_on_graphs_are_valid_and_get_better() {
    improves::<Nodes>();
}

#[test]
fn an_effort_gives_one_plan_in_any_slices_and_on_any_threads() {
    for_seeds(4, |rng| {
        let world = Cells::random(rng, [24, 20]);
        let agents = solvable_agents(rng, &world.floor(), 80);
        let paths = |step: &dyn Fn(&mut Planner) -> std::task::Poll<()>| {
            let mut planner = world.planner(&agents);
            planner.set_effort(Some(0.06)).unwrap();
            while step(&mut planner).is_pending() {}
            Cells::paths(&planner.plan().unwrap()).unwrap()
        };
        let whole = paths(&|planner| planner.step(u64::MAX));
        assert_eq!(paths(&|planner| planner.step(7)), whole);
        #[cfg(feature = "rayon")]
        assert_eq!(paths(&|planner| planner.step_parallel(30_000)), whole);
    });
}

#[test]
fn a_slice_does_about_the_work_that_it_is_given() {
    let (grid, floor) = squares(&vec![".".repeat(120); 120].join("\n"));
    let agents = random_agents(&mut wayfare_testkit::Rng::with_seed(1), &floor, 300);
    let (mut planner, mut work) = (Planner::new(&grid, &agents).unwrap(), 0);
    for _ in 0..150 {
        _ = planner.step(20_000);
        let before = std::mem::replace(&mut work, planner.plan().unwrap().work());
        assert!(work - before < 40_000, "{}", work - before);
    }
    assert!(planner.has_plan());
}

#[test]
fn a_line_of_thousands_moves_as_one() {
    let grid: Grid = ".".repeat(5003).parse().unwrap();
    let agents = Vec::from_iter((0..5000).map(|x| ([x, 0], [x + 3, 0])));
    assert_eq!(plan(&grid, &agents).unwrap().cost(), Some(15_000));
}

#[test]
fn a_sliding_puzzle_is_solved_or_refuted() {
    let (grid, floor) = squares("...\n...\n...");
    let cell = |nth: i32| [nth % 3, nth / 3];
    let agents = Vec::from_iter((0..8).map(|nth| (cell(nth), cell(7 - nth))));
    let mut planner = Planner::new(&grid, &agents).unwrap();
    planner.set_effort(Some(0.0)).unwrap();
    _ = planner.step(u64::MAX);
    floor.check_plan(&agents, planner.plan().unwrap().paths().unwrap()).unwrap();

    // On a ring, the agents keep their order.
    let (ring, _) = squares("....\n.##.\n....");
    let agents = [([0, 0], [1, 0]), ([1, 0], [0, 0]), ([2, 0], [2, 0]), ([3, 2], [3, 2])];
    assert!(plan(&ring, &agents).unwrap().is_no_path());
}

#[test]
fn agents_fill_a_one_way_lane_from_its_far_end() {
    let (lane, yard) = (".".repeat(16), ".".repeat(8) + &"#".repeat(8));
    let (mut grid, mut floor) =
        squares(&[&yard, &yard, &lane, &yard].map(String::as_str).join("\n"));
    for x in 7..15 {
        grid.set_passage([x, 2], [x + 1, 2], wayfare::Passage::OneWay).unwrap();
        floor.moves.get_mut(&[x + 1, 2]).unwrap().remove(&[x, 2]);
    }
    // The nearer an agent is to the lane, the later it must enter.
    let agents = Vec::from_iter((0..8).map(|nth| ([7 - nth, 2], [8 + nth, 2])));
    floor.check_plan(&agents, plan(&grid, &agents).unwrap().paths().unwrap()).unwrap();
}

#[test]
fn links_along_the_diagonals_do_not_cross() {
    let ((mut grid, _), agents) = (squares("..\n.."), [([0, 0], [1, 1]), ([1, 0], [0, 1])]);
    agents.iter().for_each(|&(from, to)| grid.link(from, to, 1.0).unwrap());
    assert_eq!(plan(&grid, &agents).unwrap().cost(), Some(3));
}

#[test]
fn a_spent_budget_is_incomplete() {
    let (grid, _) = squares(".......\n###.###");
    let agents = [([0, 0], [6, 0]), ([6, 0], [0, 0])];
    let mut planner = Planner::new(&grid, &agents).unwrap();
    assert!(planner.step(1).is_pending());
    assert!(planner.plan().unwrap().is_incomplete());
    for (reason, limit) in
        [(Reason::MaxExpansions, (9, 1 << 20)), (Reason::MaxMemory, (1 << 20, 100))]
    {
        let options = |query: wayfare::Query<_>| query.max_expansions(limit.0).max_memory(limit.1);
        let mut planner = Planner::with_options(&grid, &agents, options).unwrap();
        assert!(planner.step(u64::MAX).is_ready());
        let plan = planner.plan().unwrap();
        assert_eq!(
            (plan.is_incomplete(), plan.reason(), plan.lower_bound()),
            (true, Some(reason), Some(12))
        );
    }
}

#[test]
fn no_agents_and_agents_at_their_goals_cost_nothing() {
    let (grid, _) = squares("..");
    for agents in [&[][..], &[([1, 0], [1, 0])]] {
        let plan = plan(&grid, agents).unwrap();
        assert_eq!(
            (plan.cost(), plan.bound(), plan.quality()),
            (Some(0), Some(1.0), Some(Quality::Exact))
        );
    }
}
