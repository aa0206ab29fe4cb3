//! Budgets, slices, traces, the scheduler and threads on navmeshes.

use wayfare::EventKind::{Expand, Goal, Improve, Push, Reopen, Stale};
use wayfare::{Algorithm, Cancel, Query, Reason, Scheduler, Searcher, cost_table, paths};
use wayfare_testkit::mesh::plane::distance;
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds, pick};

use super::common::{
    any_algorithm, any_floor, any_mesh, ask, assert_claims, assert_near, mesh_of, slack,
};
use crate::common::{assert_resumes, traced};

fn any_query(rng: &mut Rng, floor: &Floor) -> Query<Point> {
    let from = floor.random_end(rng);
    let query = match rng.u8(..8) {
        0 => Query::new(from, floor.random_place(rng)).nearest(true),
        1 => Query::new(from, floor.random_place(rng)).within(floor.size() / 7.0),
        2 => Query::to_any(from, [0; 3].map(|_| floor.random_end(rng))),
        3 => Query::new(from, floor.random_end(rng)).weight(1.7),
        _ => Query::new(from, floor.random_end(rng)),
    };
    query.algorithm(any_algorithm(rng))
}

#[test]
fn slices_give_the_same_answer_and_events_that_add_up_to_the_statistics() {
    for_seeds(300, |rng| {
        let floor = any_floor(rng);
        let (mesh, mut warm) = (any_mesh(rng, &floor), Searcher::new());
        for _ in 0..5 {
            let query = any_query(rng, &floor);
            let (answer, events) = traced(&mesh, &query, u64::MAX);
            assert_eq!(&answer, warm.path(&mesh, &query).unwrap());
            assert_eq!(traced(&mesh, &query, rng.u64(1..9)), (answer.clone(), events.clone()));
            let count =
                |kinds: &[_]| events.iter().filter(|e| kinds.contains(&e.kind)).count() as u64;
            let stats = answer.stats();
            assert_eq!(
                [&[Expand][..], &[Push, Improve, Reopen], &[Reopen], &[Stale]].map(count),
                [stats.expanded, stats.generated, stats.reopened, stats.stale]
            );
            assert!(count(&[Goal]) <= u64::from(answer.cost().is_some()), "{answer:?}");
        }
    });
}

#[test]
fn search_resumed_with_larger_budgets_gives_the_unbudgeted_answer() {
    for_seeds(600, |rng| {
        let floor = any_floor(rng);
        let (mesh, query) = (any_mesh(rng, &floor), any_query(rng, &floor));
        assert_resumes(&mesh, query, || rng.u64(1..20));
    });
}

#[test]
fn stopped_search_gives_a_true_lower_bound() {
    for_seeds(200, |rng| {
        let floor = any_floor(rng);
        let (mesh, oracle) = (any_mesh(rng, &floor), Oracle::new(&floor));
        for most in [0, 1, 2, 4, 8, 16] {
            let (from, to) = (floor.random_end(rng), floor.random_end(rng));
            let query = Query::new(from, to).algorithm(any_algorithm(rng)).max_expansions(most);
            let answer = ask(&mesh, &query.weight(pick(rng, &[1.0, 1.0, 3.0])));
            assert!(answer.stats().expanded <= most);
            assert_claims(&floor, &answer, oracle.distance(from, to));
        }
    });
}

#[test]
fn max_cost_accepts_the_reported_cost_and_proves_what_it_refuses() {
    for_seeds(300, |rng| {
        let floor = any_floor(rng);
        let (mesh, oracle) = (any_mesh(rng, &floor), Oracle::new(&floor));
        for share in [0.3, 0.9, 0.999] {
            let (from, to) = (floor.random_end(rng), floor.random_end(rng));
            let algorithm = any_algorithm(rng);
            let query = Query::new(from, to).algorithm(algorithm);
            let Some(cost) = ask(&mesh, &query).cost().filter(|&cost| cost > 0.0) else { continue };
            let again = ask(&mesh, &query.clone().max_cost(cost));
            assert!(again.cost().is_some_and(|again| again <= cost), "{cost}: {again:?}");

            let mut searcher = Searcher::new();
            let mut search = searcher.start(&mesh, &query.max_cost(share * cost)).unwrap();
            while search.step(7).is_pending() {}
            let answer = search.answer().unwrap();
            assert_claims(&floor, answer, oracle.distance(from, to));
            assert!(answer.cost() <= Some(share * cost), "{answer:?}");
            if algorithm != Algorithm::Corridor || answer.reason() == Some(Reason::OverMaxCost) {
                assert_eq!(answer.reason(), Some(Reason::OverMaxCost));
                assert!(answer.lower_bound() > Some(share * cost), "{answer:?}");
            }
            search.set_max_cost(None).unwrap();
            while search.step(7).is_pending() {}
            let raised = search.answer().unwrap();
            assert!(raised.cost().is_some(), "{raised:?}");
            assert_claims(&floor, raised, oracle.distance(from, to));
        }
    });
}

#[test]
fn raised_flag_cancels_a_search() {
    let mut cancelled = 0;
    for_seeds(30, |rng| {
        let (floor, flag) = (Floor::lattice(rng), Cancel::new());
        let (mesh, from, to) = (mesh_of(&floor), floor.random_end(rng), floor.random_end(rng));
        flag.cancel();
        let answer = ask(&mesh, &Query::new(from, to).cancel(&flag));
        if answer.reason() == Some(Reason::Cancelled) {
            cancelled += 1;
        } else {
            assert_eq!(answer, mesh.path(from, to).unwrap());
        }
    });
    assert!(cancelled > 0);
}

#[test]
fn scheduler_and_threads_give_each_query_its_own_answer() {
    for_seeds(30, |rng| {
        let floor = any_floor(rng);
        let (mesh, mut scheduler) = (any_mesh(rng, &floor), Scheduler::new());
        let queries: Vec<_> = (0..80).map(|_| any_query(rng, &floor)).collect();
        let alone: Vec<_> = queries.iter().map(|query| Ok(ask(&mesh, query))).collect();
        assert_eq!(paths(&mesh, &queries), alone);
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| assert_eq!(paths(&mesh.clone(), &queries), alone));
            }
        });
        for (key, query) in (0..).zip(&queries) {
            scheduler.submit(&mesh, key, query.clone()).unwrap();
        }
        while scheduler.pending() > 0 {
            scheduler.tick(&mesh, rng.u64(..200));
        }
        assert_eq!((0..80).map(|key| scheduler.poll(key).unwrap()).collect::<Vec<_>>(), alone);
    });
}

#[test]
fn cost_table_of_a_mesh_agrees_with_the_oracle() {
    for_seeds(60, |rng| {
        let floor = any_floor(rng);
        let (mesh, oracle) = (any_mesh(rng, &floor), Oracle::new(&floor));
        let (from, to) =
            ([0; 3].map(|_| floor.random_end(rng)), [0; 20].map(|_| floor.random_place(rng)));
        let limit = pick(rng, &[f64::INFINITY, 0.4321 * distance(from[0], to[0])]);
        let table = cost_table(&mesh, &from, &to, |query| query.max_cost(limit)).unwrap();
        assert_eq!(table.concat().len(), 60);
        for (row, from) in table.iter().zip(from) {
            let field = oracle.field(from);
            for (cost, to) in row.iter().zip(to) {
                let expected = if field.to(to) > limit { f64::INFINITY } else { field.to(to) };
                assert_near(cost.unwrap_or(f64::INFINITY), expected, slack(&floor), (from, to));
            }
        }
    });
}
