//! The `.wayfare` file.

use wayfare::{
    Algorithm, Grid, Heuristic, MapFile, Moves, Passage, Prepare, Query, Searcher, Voxels,
};
use wayfare_testkit::{Board, Network, Rng, for_seeds, pick};

use crate::common::{ALGORITHMS, grid_of, grid_query, prepare_for};
use crate::graphs::graph_of;
use crate::grid::options::any_world;

/// Corrects the length and the checksum, as a careful vandal would.
fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    let len = bytes.len() as u64;
    bytes[16..24].copy_from_slice(&len.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// A grid whose hierarchy has subgoals for nodes, and which has a jump table.
const SUBGOALS: &[u8] = include_bytes!("../../../../wayfare-cli/tests/saved/v1-subgoals.wayfare");

/// Uniform grids in both forms, a grid of terrain, a graph and voxels with links, all prepared.
fn samples() -> [Vec<u8>; 5] {
    let rng = &mut Rng::with_seed(4);
    let walls = |[x, y]: [i32; 2]| if (x * 7 + y * 3) % 10 == 1 { f64::INFINITY } else { 1.0 };
    let grids = [
        Board::new(7, 6, walls),
        Board::new(4, 3, |cell| walls(cell) * (1.5 + f64::from(cell[0]))),
    ];
    let [uniform, terrain] = grids.map(|board| {
        let mut grid = grid_of(&board);
        grid.prepare(&Prepare::new()).unwrap();
        MapFile::from(grid).to_bytes()
    });
    let mut graph = graph_of(&Network::random(rng, 12), &[0.5; 12]);
    graph.prepare(&Prepare::new()).unwrap();
    let mut voxels = Voxels::from_walls([3, 3, 3], [[1, 1, 1]]).unwrap();
    voxels.set([0, 1, 0], 2.5).and_then(|()| voxels.link([0, 0, 1], [2, 2, 1], 1.0)).unwrap();
    voxels.set_passage([0; 3], [1, 0, 0], Passage::Closed).unwrap();
    voxels
        .prepare(&Prepare::new())
        .and_then(|()| voxels.prepare(&Prepare::new().moves(Moves::Four)))
        .unwrap();
    [
        uniform,
        SUBGOALS.to_vec(),
        terrain,
        MapFile::from(graph).with_metadata(b"mine".into()).to_bytes(),
        MapFile::from(voxels).to_bytes(),
    ]
}

#[test]
fn loaded_grid_answers_and_saves_as_the_original() {
    for_seeds(60, |rng| {
        let (board, rule) = any_world(rng, 24);
        let mut grid = grid_of(&board);
        grid.set(board.random_cell(rng), pick(rng, &['w', '#', '3'])).unwrap();
        let mut twin = grid.clone();
        [&mut grid, &mut twin]
            .into_iter()
            .for_each(|grid| grid.prepare(&prepare_for(rule)).unwrap());
        let bytes = MapFile::from(grid.clone()).to_bytes();
        let file = MapFile::from_bytes(&bytes).unwrap();
        assert!(
            file.to_bytes() == bytes
                && MapFile::from(twin).to_bytes() == bytes
                && file.graph().is_err()
        );
        let loaded = file.grid().unwrap();
        assert!(
            board
                .cells()
                .all(|cell| (loaded.get(cell), loaded.cost(cell))
                    == (grid.get(cell), grid.cost(cell)))
        );
        for algorithm in ALGORITHMS.repeat(8) {
            let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng))
                .algorithm(algorithm);
            // Costs that are far apart overflow in both.
            let [ours, theirs] = [&loaded, &grid].map(|grid| {
                let mut searcher = Searcher::new();
                searcher
                    .path(grid, &query)
                    .map(|answer| (format!("{:?}", answer.outcome()), answer.stats()))
            });
            assert_eq!(ours, theirs);
        }
    });
}

#[test]
fn loaded_graph_answers_and_saves_as_the_original() {
    for_seeds(100, |rng| {
        let h: Vec<f64> = (0..30).map(|_| rng.f64()).collect();
        let mut graph = graph_of(&Network::random(rng, 30), &h);
        graph.prepare(&Prepare::new()).unwrap();
        let bytes = MapFile::from(graph.clone()).with_metadata(vec![1, 2]).to_bytes();
        let file = MapFile::from_bytes(&bytes).unwrap();
        assert!(file.to_bytes() == bytes && file.metadata() == [1, 2] && file.grid().is_err());
        for heuristic in [Heuristic::AUTO, Heuristic::GIVEN, Heuristic::OCTILE].repeat(8) {
            let query = Query::new(rng.u32(..30), rng.u32(..30)).heuristic(heuristic);
            assert_eq!(
                Searcher::new().path(&file.graph().unwrap(), &query),
                Searcher::new().path(&graph, &query)
            );
        }
    });
}

#[test]
fn truncated_altered_or_newer_file_is_refused() {
    let message = |bytes: &[u8]| MapFile::from_bytes(bytes).unwrap_err().to_string();
    for bytes in samples() {
        for at in 0..bytes.len() {
            assert!(message(&bytes[..at]).contains("cut short"));
            let mut altered = bytes.clone();
            altered[at] ^= 1 << (at % 8);
            assert!(at < 24 || message(&altered).contains("altered"));
            assert!(MapFile::from_bytes(&altered).is_err());
        }
        assert!(message(&[&bytes[..], &[0]].concat()).contains("altered"));
        for version in [8, 28] {
            let mut newer = bytes.clone();
            newer[version] = 2;
            assert!(message(&reseal(newer)).contains("version 2, newer"));
        }
    }
}

#[test]
fn index_that_an_earlier_release_saved_is_set_aside_if_the_mesh_slopes() {
    let sloping = include_bytes!("../../../../wayfare-cli/tests/saved/v1-slope.wayfare");
    let level = include_bytes!("../../../../wayfare-cli/tests/saved/v1-storey.wayfare");
    for (bytes, height, cost) in [(&sloping[..], 3.0, 9.0), (level, 0.0, 8.0)] {
        let file = MapFile::from_bytes(bytes).unwrap();
        let (mut mesh, is_outdated) = (file.navmesh().unwrap(), height > 0.0);
        assert_eq!(file.set_aside(), &["hubs version 1"][..usize::from(is_outdated)]);
        assert_eq!(mesh.indexes().is_empty(), is_outdated);
        assert_eq!(mesh.path([0.0, 0.0, 2.0], [4.0, height, 6.0]).unwrap().cost(), Some(cost));

        mesh.prepare(&Prepare::new()).unwrap();
        let again = MapFile::from_bytes(&MapFile::from(mesh).to_bytes()).unwrap();
        assert!(again.set_aside().is_empty() && !again.navmesh().unwrap().indexes().is_empty());
    }
}

#[test]
fn index_that_an_earlier_release_saved_for_uniform_ground_is_used() {
    let file = MapFile::from_bytes(SUBGOALS).unwrap();
    let answer = file.grid().unwrap().path([0, 0], [7, 4]).unwrap();
    assert!(file.set_aside().is_empty());
    assert_eq!((answer.algorithm(), answer.cost()), (Algorithm::HubLabels, Some(11.0)));
}

#[test]
fn unknown_index_is_set_aside_and_the_map_opens() {
    let [mut bytes, ..] = samples();
    let hubs = bytes.windows(4).position(|name| name == b"hubs").unwrap();
    bytes[hubs + 4] = 9;
    bytes.extend(b"next\x01\0\0\0\x02\0\0\0\0\0\0\0hi");
    let file = MapFile::from_bytes(&reseal(bytes)).unwrap();
    assert_eq!(file.set_aside(), ["hubs version 9", "next version 1"]);
    let answer = file.grid().unwrap().path([0, 0], [6, 5]).unwrap();
    assert!(answer.cost().is_some() && answer.algorithm() != Algorithm::HubLabels);
}

#[test]
fn no_contents_cause_a_panic_or_a_hang() {
    let (samples, mut opened) = (samples(), 0);
    let (mut grids, mut graphs) = (Searcher::<Grid>::new(), Searcher::new());
    for_seeds(30_000, |rng| {
        let mut bytes = pick(rng, &samples);
        for _ in 0..rng.u8(1..4) {
            let (at, any) = (rng.usize(24..bytes.len()), rng.u8(..));
            bytes[at] = pick(rng, &[0, 1, 2, 0x3F, 0xFF, any, bytes[at].wrapping_add(1)]);
        }
        let Ok(file) = MapFile::from_bytes(&reseal(bytes)) else { return };
        opened += 1;
        for algorithm in
            [Algorithm::Auto, Algorithm::Auto, Algorithm::Auto, Algorithm::AStar].repeat(3)
        {
            // A resealed file may mislead, so any answer or error will do.
            if let Ok(grid) = file.grid() {
                let [from, to] = [(); 2]
                    .map(|()| [rng.i32(0..grid.width() as i32), rng.i32(0..grid.height() as i32)]);
                let _ = grids.path(&grid, &Query::new(from, to).algorithm(algorithm));
            } else if let Ok(voxels) = file.voxels() {
                let _ =
                    Searcher::new().path(&voxels, &Query::new([0; 3], [2; 3]).max_expansions(99));
            } else {
                let _ = graphs.path(
                    &file.graph().unwrap(),
                    &Query::new(rng.u32(..12), rng.u32(..12)).algorithm(algorithm),
                );
            }
        }
    });
    assert!(opened > 3000);
}

#[test]
fn forged_shortcuts_cannot_make_a_path_far_longer_than_the_map() {
    let list = |size: usize, numbers: Vec<u32>| {
        let count = (numbers.len() / size) as u64;
        count
            .to_le_bytes()
            .into_iter()
            .chain(numbers.into_iter().flat_map(u32::to_le_bytes))
            .collect::<Vec<_>>()
    };
    // Shortcut k is twice shortcut k - 1, about a middle at one end of the row or the other.
    let shortcuts = (0..9).flat_map(|k| [2 * k, 2 * k, if k == 0 { 999 } else { 2 }]).collect();
    let starts = (0..=1000).map(|node| u32::from(node > 1)).collect();
    let up =
        [list(1, starts), list(4, vec![0, 18, 1, 0]), list(1, vec![0]), list(4, vec![])].concat();
    let cover = [&[1][..], &3f64.to_le_bytes()].concat();
    let body = [cover, list(1, (0..1000).collect()), list(3, shortcuts), vec![1], up].concat();
    let map = MapFile::from(Grid::from_walls(1000, 1, |_| false).unwrap()).to_bytes();
    let bytes = [&map[..], b"hubs\x01\0\0\0", &(body.len() as u64).to_le_bytes(), &body].concat();
    let grid = MapFile::from_bytes(&reseal(bytes)).unwrap().grid().unwrap();
    let answer = Searcher::new()
        .path(&grid, &Query::new([1, 0], [0, 0]).diagonal_cost(3.0))
        .unwrap()
        .clone();
    assert!((1000..3000).contains(&answer.path().unwrap().len()));
}
