//! What searches ask of the allocator. One test, so that no other thread is counted.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use wayfare::{
    Algorithm, GraphBuilder, Grid, Map, MeshQuery, Moves, NavMesh, Prepare, Query, Searcher,
};
use wayfare_testkit::mesh::Floor;
use wayfare_testkit::{Board, Network, Rng};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn assert_warm_queries_allocate_nothing<M: Map + Clone>(map: &M, queries: &[Query<M::Point>]) {
    let mut searcher = Searcher::new();
    let mut run = || {
        for query in queries {
            searcher.path(map, query).unwrap();
            let mut search = searcher.start(map, query).unwrap();
            while search.step(50).is_pending() {}
            search.answer().unwrap();
        }
    };
    run();
    let region = Region::new(HEAP);
    run();
    assert_eq!((region.change().allocations, region.change().reallocations), (0, 0));
}

fn assert_warm_mesh_queries_allocate_nothing(rng: &mut Rng) {
    let floor = Floor::lattice(rng).painted(rng, &['.', '.', 'w']);
    let mut builder = NavMesh::<2>::builder();
    for (outline, class) in &floor.polygons {
        builder.area(*class).polygon(outline.iter().copied());
    }
    let query = |i: usize| {
        let query = Query::new(floor.random_end(rng), floor.random_place(rng))
            .algorithm([Algorithm::Auto, Algorithm::Polyanya, Algorithm::Corridor][i % 3]);
        match i % 7 {
            0 => query.nearest(true),
            1 => query.within(1.5),
            2 => query.cost('w', 3.0),
            3 => query.cost('w', f64::INFINITY),
            4 => query.radius(0.1),
            _ => query,
        }
    };
    let (mut mesh, queries): (_, Vec<_>) = (builder.build().unwrap(), (0..63).map(query).collect());
    assert_warm_queries_allocate_nothing(&mesh, &queries);
    mesh.prepare(&Prepare::new()).unwrap();
    assert_warm_queries_allocate_nothing(&mesh, &queries);
    mesh.link(floor.random_end(rng), floor.random_end(rng), 0.5).unwrap();
    mesh.add_obstacle(&floor.lattice_obstacle(rng), 0.0).unwrap();
    assert_warm_queries_allocate_nothing(&mesh, &queries);
    let lines = [(); 63].map(|()| [floor.random_end(rng), floor.random_place(rng)]);
    let mut unit = MeshQuery::new();
    let mut run = || {
        for (query, &[from, to]) in queries.iter().zip(&lines) {
            unit.set_unit(query).unwrap();
            let from = unit.closest(&mesh, from).unwrap();
            unit.raycast(&mesh, from.point, to).unwrap();
            unit.slide(&mesh, from.point, to).unwrap();
            unit.slide_from(&mesh, from, to).unwrap();
            unit.random_point(&mesh, from.point, || 0.5).unwrap();
        }
    };
    run();
    let region = Region::new(HEAP);
    run();
    assert_eq!((region.change().allocations, region.change().reallocations), (0, 0));
}

/// Each limit is tried on a fresh grid, so that what stays allocated is its tables and the search.
fn assert_tables_keep_to_max_memory(rng: &mut Rng) {
    let board = Board::new(384, 384, |_| if rng.f64() < 0.2 { f64::INFINITY } else { 1.0 });
    let open = |[x, y]: [i32; 2]| {
        x.max(y) < 4 || x.min(y) > 40 && x.max(y) < 48 || x.abs_diff(y) < 4 && x < 48
    };
    let plain = Query::new([0, 3], [46, 41]);
    let queries = [
        plain.clone().moves(Moves::Any),
        plain.clone().algorithm(Algorithm::Hpa),
        plain.clone().size(2),
        plain.cost('.', 1.5).algorithm(Algorithm::Hpa),
    ];
    for (query, limit) in
        queries.iter().flat_map(|query| [400_000, 2_000_000].map(|limit| (query, limit)))
    {
        let grid = Grid::from_walls(384, 384, |cell| !open(cell) && !board.is_free(cell)).unwrap();
        let held = held_by(|| {
            let mut searcher = Searcher::new();
            assert!(
                searcher.path(&grid, &query.clone().max_memory(limit)).unwrap().cost().is_some()
            );
            searcher
        });
        assert!(held <= limit, "{held} bytes for {query:?}");
    }
}

fn held_by<T>(make: impl FnOnce() -> T) -> usize {
    let region = Region::new(HEAP);
    let _kept = make();
    region.change().bytes_allocated - region.change().bytes_deallocated
}

#[test]
fn memory_is_reused_and_stays_small() {
    let rng = &mut Rng::with_seed(1);
    let algorithms = [
        Algorithm::Auto,
        Algorithm::Dijkstra,
        Algorithm::AStar,
        Algorithm::Jps,
        Algorithm::Hpa,
        Algorithm::DStarLite,
        Algorithm::Auto,
    ];
    for grounds in [&[1.0][..], &[1.0, 2.5, 7.0]] {
        let board = Board::random(rng, 150, 150, grounds);
        let mut grid = Grid::from_costs(150, 150, |cell| board.cost(cell)).unwrap();
        let query = |i: usize| {
            let query = Query::new(board.random_cell(rng), board.random_cell(rng));
            let query = query.algorithm(algorithms[i % 7]).weight([1.0, 1.0, 1.5][i % 3]);
            match i % 10 {
                0 => query.size(2),
                1 => query.nearest(true).smooth(true),
                2 => query.moves(Moves::HexOddR).within(2.0),
                _ => query,
            }
        };
        let queries: Vec<_> = (0..48).map(query).collect();
        assert_warm_queries_allocate_nothing(&grid, &queries);
        grid.prepare(&Prepare::new()).unwrap();
        assert_warm_queries_allocate_nothing(&grid, &queries);
    }

    let mut builder = GraphBuilder::undirected();
    for (from, to, weight) in Network::random(rng, 300).edges {
        builder.edge(from, to, weight).unwrap();
    }
    let queries: Vec<_> = (0..20).map(|to| Query::new(299, to)).collect();
    assert_warm_queries_allocate_nothing(&builder.node(299).unwrap().build(), &queries);

    (0..8).for_each(|_| assert_warm_mesh_queries_allocate_nothing(rng));

    // The goal is behind a long wall, so the search fills the map, and no two chunks can be shared.
    let filled = held_by(|| {
        let grid =
            Grid::from_walls(512, 512, |[x, y]| y == 510 && x < 511 || x % 9 == 0 && y % 9 == 4)
                .unwrap();
        let mut searcher = Searcher::new();
        let query = Query::new([0, 509], [0, 511]).algorithm(Algorithm::Dijkstra);
        assert!(searcher.path(&grid, &query).unwrap().stats().expanded > 250_000);
        (grid, searcher)
    });
    assert!(filled <= 16 * 512 * 512, "{filled} bytes");

    let open = held_by(|| {
        let (mut grid, mut searcher) =
            (Grid::from_walls(4096, 4096, |_| false).unwrap(), Searcher::new());
        searcher.path(&grid, &Query::new([9, 9], [19, 9]).algorithm(Algorithm::AStar)).unwrap();
        grid.fill([2000, 0], [1, 4000], '#').unwrap();
        searcher.path(&grid, &Query::new([9, 9], [4000, 9]).algorithm(Algorithm::Hpa)).unwrap();
        (grid, searcher)
    });
    assert!(open <= 4096 * 4096 / 4, "{open} bytes");

    assert_tables_keep_to_max_memory(rng);
}
