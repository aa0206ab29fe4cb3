//! Memory over a long game. One test, so that no other thread is counted.

use std::alloc::System;
use std::collections::VecDeque;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use wayfare::{Algorithm, FlowField, GraphBuilder, Grid, NavMesh, Query, Scheduler, Searcher};
use wayfare_testkit::{Rng, for_seeds, pick};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const SIDE: i32 = 70;
const NODES: u32 = 40;
const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Auto, Algorithm::AStar, Algorithm::Hpa, Algorithm::DStarLite];

/// Each turn is ten queries and edits, so `WAYFARE_SEEDS=200` makes ten million.
fn assert_flat(mut turn: impl FnMut(&mut Rng)) {
    let held = || HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated;
    let mut sizes = Vec::with_capacity(1 << 16);
    let before = held();
    for_seeds(10, |rng| {
        (0..500).for_each(|_| turn(rng));
        sizes.push(held() - before);
    });
    let (early, late) = sizes.split_at(sizes.len() / 2);
    let [early, late] = [early, late].map(|sizes| *sizes.iter().max().unwrap());
    println!("at most {early} bytes in the first half, and {late} in the second");
    assert!(late <= early + early / 5);
}

#[test]
fn memory_stays_flat() {
    let mut grid = Grid::from_walls(SIDE as usize, SIDE as usize, |_| false).unwrap();
    let mut flow =
        FlowField::with_options(&grid, &[[64, 64]], |query| query.max_cost(9.0)).unwrap();
    let (mut on_grid, mut scheduler, mut key) = (Searcher::new(), Scheduler::new(), 0);
    let mut graph = GraphBuilder::directed();
    graph.node(NODES - 1).unwrap();
    let (mut graph, mut on_graph) = (graph.build(), Searcher::new());
    let mut mesh = NavMesh::from_grid(&grid).unwrap();
    let (mut on_mesh, mut obstacles) = (Searcher::new(), VecDeque::new());

    assert_flat(|rng| {
        // Around the corner where four chunks meet.
        let [at, from, to] = [0; 3].map(|_| [0; 2].map(|_| rng.i32(SIDE - 14..SIDE)));
        let _snapshot = grid.clone();
        grid.set(at, pick(rng, &['#', '.', '.', '.', 'w', '3'])).unwrap();
        flow.update(&grid).unwrap();
        let query = Query::new(from, to);
        on_grid.path(&grid, &query.clone().algorithm(pick(rng, &ALGORITHMS))).unwrap();
        key += 1;
        scheduler.submit(&grid, key, query.size(rng.u32(1..3))).unwrap();
        scheduler.tick(&grid, 5000);
        scheduler.poll_all().for_each(drop);

        let [from, to] = [0; 2].map(|_| rng.u32(..NODES));
        graph.link(from, to, rng.f64()).unwrap();
        graph.unlink(rng.u32(..NODES), to).unwrap();
        on_graph.path(&graph, &Query::new(to, 0).algorithm(pick(rng, &ALGORITHMS))).unwrap();

        let [[x, y], from, to] = [0; 3].map(|_| [0; 2].map(|_| 60.0 * rng.f64()));
        let outline = [[x, y], [x + 3.0, y], [x, y + 3.0]];
        obstacles.push_back(mesh.add_obstacle(&outline, 0.0).unwrap());
        if obstacles.len() > 3 {
            mesh.remove_obstacle(obstacles.pop_front().unwrap()).unwrap();
        }
        on_mesh.path(&mesh, &Query::new(from, to)).unwrap();
    });
}
