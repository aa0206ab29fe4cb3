//! Many requests within a budget.

use wayfare::{Algorithm, Cell, ErrorKind, Grid, Query, Scheduler, Searcher};
use wayfare_testkit::{for_seeds, pick};

use super::changes::edit_grid;
use crate::common::{grid_of, grid_query};
use crate::grid::options::any_world;

/// A corridor, and a query that expands this many of its cells.
fn corridor() -> Grid {
    Grid::from_walls(60_000, 1, |_| false).unwrap()
}

fn along(cells: i32) -> Query<Cell> {
    Query::new([0, 0], [cells, 0]).algorithm(Algorithm::AStar)
}

/// The keys in the order that they are answered.
fn finishing_order(scheduler: &mut Scheduler, grid: &Grid) -> Vec<u64> {
    let mut keys = Vec::new();
    while scheduler.pending() > 0 {
        scheduler.tick(grid, 1024);
        keys.extend(scheduler.poll_all().map(|(key, _)| key));
    }
    keys
}

#[test]
fn answers_are_those_of_their_versions_and_a_clone_replays_them() {
    for_seeds(60, |rng| {
        let (mut board, rule) = any_world(rng, 70);
        let (mut grid, mut scheduler) = (grid_of(&board), Scheduler::new());
        let algorithms = [Algorithm::Auto, Algorithm::AStar, Algorithm::Hpa, Algorithm::DStarLite];
        let query = |_| {
            grid_query(rule, board.random_cell(rng), board.random_cell(rng))
                .algorithm(pick(rng, &algorithms))
        };
        let queries: Vec<_> = (0..30).map(query).collect();
        for (key, query) in (0..).zip(&queries) {
            scheduler.submit(&grid, key, query.clone()).unwrap();
            scheduler.set_priority(key, rng.i32(-1..2));
        }
        scheduler.tick(&grid, 300);
        let (mut replay, mut versions, mut answered) = (scheduler.clone(), vec![grid.clone()], 0);
        while answered < queries.len() {
            // The two share a map, so neither may be the one to build or repair its tables.
            let first_steps = queries.iter().map(|query| query.clone().max_expansions(0));
            first_steps.for_each(|query| drop(Searcher::new().path(&grid, &query)));
            let budget = rng.u64(..3000);
            assert_eq!(scheduler.tick(&grid, budget), replay.tick(&grid, budget));
            for (key, answer) in scheduler.poll_all() {
                assert_eq!(replay.poll(key).as_ref(), Some(&answer));
                let then = &versions[answer.as_ref().unwrap().version() as usize];
                assert_eq!(Searcher::new().path(then, &queries[key as usize]).cloned(), answer);
                answered += 1;
            }
            edit_grid(rng, &mut board, &mut grid, &[]);
            versions.push(grid.clone());
        }
    });
}

#[test]
fn ticks_keep_to_their_budget_and_pay_back_an_overrun() {
    let (grid, mut scheduler) = (corridor(), Scheduler::new());
    scheduler.submit(&grid, 0, along(50_000)).unwrap();
    scheduler.tick(&grid, 100);
    assert_eq!(scheduler.tick(&grid, 0), 0);
    scheduler.tick(&grid, 100);
    assert_eq!(scheduler.tick(&grid, 5000), 5000);
    assert_eq!(scheduler.path_so_far(0).len(), 5169);
    let with_the_path = scheduler.tick(&grid, 45_000);
    assert!(with_the_path > 55_000 && scheduler.poll(0).is_some());
    scheduler.submit(&grid, 0, along(9)).unwrap();
    assert_eq!(scheduler.tick(&grid, with_the_path - 45_000), 0);
    assert!(scheduler.tick(&grid, 100) > 0 && !scheduler.is_pending(0));
}

#[test]
fn clock_is_asked_after_every_turn() {
    let (grid, mut scheduler, mut asked) = (corridor(), Scheduler::new(), 0);
    scheduler.submit(&grid, 0, along(50_000)).unwrap();
    let work = scheduler.tick_until(&grid, || {
        asked += 1;
        asked == 3
    });
    assert!((3072..3200).contains(&work));
}

#[test]
fn urgent_request_goes_first_and_short_ones_pass_a_long_one() {
    let (grid, mut scheduler) = (corridor(), Scheduler::new());
    for key in 0..20 {
        scheduler.submit(&grid, key, along(if key == 0 { 50_000 } else { 2000 })).unwrap();
    }
    scheduler.tick(&grid, 10);
    scheduler.set_priority(19, 5);
    let keys = finishing_order(&mut scheduler, &grid);
    assert_eq!((keys[0], keys[19]), (19, 0));
}

#[test]
fn nobody_starves_behind_urgent_or_restless_requests() {
    for (priority, cells) in [(9, 300), (0, 50_000), (9, 50_000)] {
        let (grid, mut scheduler) = (corridor(), Scheduler::new());
        let crowd = |scheduler: &mut Scheduler| {
            for key in 1..30 {
                scheduler.submit(&grid, key, along(cells)).unwrap();
                scheduler.set_priority(key, priority);
            }
            scheduler.tick(&grid, 4000);
        };
        crowd(&mut scheduler);
        scheduler.submit(&grid, 0, along(5000)).unwrap();
        (0..300).for_each(|_| crowd(&mut scheduler));
        assert!(scheduler.poll(0).is_some(), "behind {cells} cells at priority {priority}");
    }
}

#[test]
fn nobody_starves_while_priorities_keep_rising() {
    let (grid, mut scheduler) = (corridor(), Scheduler::new());
    (100..120).for_each(|key| scheduler.submit(&grid, key, along(3000)).unwrap());
    for frame in 0..3000 {
        if !scheduler.is_pending(frame % 40) {
            scheduler.submit(&grid, frame % 40, along(3000)).unwrap();
            scheduler.set_priority(frame % 40, frame as i32 + 1);
        }
        scheduler.tick(&grid, 500);
    }
    assert!((100..120).all(|key| scheduler.poll(key).is_some()));
}

#[test]
fn units_that_ask_every_frame_get_what_the_budget_covers() {
    let (grid, mut scheduler) = (corridor(), Scheduler::new());
    for _ in 0..20 {
        (0..5).for_each(|key| scheduler.submit(&grid, key, along(2000)).unwrap());
        scheduler.tick(&grid, 10_000);
        assert!(scheduler.poll_all().count() >= 2);
    }
}

#[test]
fn cancelled_and_replaced_requests_are_never_answered() {
    let (grid, mut scheduler) = (corridor(), Scheduler::new());
    (0..12).for_each(|key| scheduler.submit(&grid, key, along(3000)).unwrap());
    scheduler.tick(&grid, 2000);
    (2..11).for_each(|key| scheduler.cancel(key));
    scheduler.cancel(0);
    [1, 11].into_iter().for_each(|key| scheduler.submit(&grid, key, along(7)).unwrap());
    scheduler.tick(&grid, u64::MAX);
    let costs: Vec<_> =
        scheduler.poll_all().map(|(key, answer)| (key, answer.unwrap().cost())).collect();
    assert_eq!(costs, [(1, Some(7.0)), (11, Some(7.0))]);
}

#[test]
fn bad_options_are_refused_at_once_and_bad_ends_in_the_answer() {
    let (grid, mut scheduler) = (corridor(), Scheduler::new());
    assert_eq!(
        scheduler.submit(&grid, 0, along(1).weight(0.5)).unwrap_err().kind(),
        ErrorKind::InvalidOption
    );
    scheduler.submit(&grid, 0, along(-1)).unwrap();
    scheduler.tick(&grid, 1);
    assert_eq!(scheduler.poll(0).unwrap().unwrap_err().kind(), ErrorKind::OutOfBounds);
}

#[test]
fn each_key_keeps_its_planner_until_it_is_cancelled() {
    let (grid, mut scheduler) = (corridor(), Scheduler::new());
    let expanded = |scheduler: &mut Scheduler, key| {
        scheduler.submit(&grid, key, along(100).algorithm(Algorithm::DStarLite)).unwrap();
        scheduler.tick(&grid, u64::MAX);
        scheduler.poll(key).unwrap().unwrap().stats().expanded
    };
    assert_eq!([1, 2, 1].map(|key| expanded(&mut scheduler, key)), [100, 100, 0]);
    scheduler.cancel(1);
    assert_eq!([1, 2].map(|key| expanded(&mut scheduler, key)), [100, 0]);
}
