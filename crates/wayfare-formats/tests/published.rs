//! The public benchmarks against their published lengths. `WAYFARE_ALL_ROWS=1` runs every row.

use std::path::Path;

use wayfare::{Algorithm, Cell, Grid, NavMesh, Points, Prepare, Quality, Query, Searcher};
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Id, Map, mesh, open};
use wayfare_testkit::{Board, Rule, close, data};

fn rows(file: &Path) -> Vec<Row> {
    let mut reader = Reader::default();
    std::fs::read_to_string(file)
        .unwrap()
        .lines()
        .filter_map(|line| reader.line(line).unwrap())
        .collect()
}

fn sample_size(usual: usize) -> usize {
    if std::env::var_os("WAYFARE_ALL_ROWS").is_some() { usize::MAX } else { usual }
}

fn board_of(grid: &Grid) -> Board {
    Board::new(grid.width(), grid.height(), |cell| grid.cost(cell).unwrap_or(f64::INFINITY))
}

fn check(
    searcher: &mut Searcher,
    grid: &Grid,
    board: &Board,
    query: Query<Cell>,
    length: Option<f64>,
) {
    let query = query.points(Points::Corners);
    let answer = searcher.path(grid, &query).unwrap();
    assert_eq!(answer.quality(), length.map(|_| Quality::Exact), "{grid:?} {query:?}");
    if let (Some(cost), Some(length)) = (answer.cost(), length) {
        // The files round to two decimals or to six digits.
        assert!(
            (cost - length).abs() <= (1e-5 * length).max(0.006),
            "{grid:?} {query:?}: {cost}, not {length}"
        );
        let path = Board::cells_of(answer.path().unwrap());
        assert!(close(board.walk(Rule::all(2f64.sqrt())[1], &path), cost), "{grid:?} {query:?}");
    }
}

#[test]
fn static_scenarios_match() {
    let samples = [
        (Algorithm::Auto, sample_size(100)),
        (Algorithm::Jps, 40),
        (Algorithm::AStar, 12),
        (Algorithm::Dijkstra, 4),
    ];
    check_static("the static scenarios", &samples, |_, _| true);
}

#[test]
fn static_scenarios_match_when_prepared() {
    let usual = [
        "arena",
        "brc202d",
        "ht_chantry",
        "rmtst01",
        "AR0011SR",
        "maze512-4-0",
        "16room_000",
        "icecrown",
        "Berlin_0_256",
    ];
    let samples = [(Algorithm::Auto, usize::MAX), (Algorithm::Jps, 40)];
    check_static("the prepared scenarios", &samples, |file, grid| {
        let is_usual = usual.iter().any(|name| file.file_stem().unwrap() == *name);
        (is_usual || sample_size(0) > 0) && grid.prepare(&Prepare::new()).map(|()| true).unwrap()
    });
}

/// Checks so many rows with each algorithm, on each map that `take` accepts and may change.
fn check_static(
    what: &str,
    samples: &[(Algorithm, usize)],
    take: impl Fn(&Path, &mut Grid) -> bool,
) {
    let Some(folder) = data::folder(what) else { return };
    let (maps, mut searcher) = (data::grid_maps(&folder), Searcher::new());
    assert!(!maps.is_empty());
    for file in maps {
        let Ok(Map::Grid(mut map)) = open(&file, &Default::default()) else {
            panic!("{file:?} is no grid")
        };
        if !take(&file, &mut map.grid) {
            continue;
        }
        let (grid, board, rows) =
            (&map.grid, board_of(&map.grid), rows(&file.with_extension("map.scen")));
        for &(algorithm, count) in samples {
            for row in data::spread(&rows, count) {
                let Row::Query { from, to, length, .. } = row else {
                    panic!("{file:?} is not static")
                };
                // A few published rows start or end in a wall.
                let length = length.filter(|_| board.is_free(from) && board.is_free(to));
                check(
                    &mut searcher,
                    grid,
                    &board,
                    Query::new(from, to).algorithm(algorithm),
                    length,
                );
            }
        }
    }
}

#[test]
fn dynamic_scenarios_match() {
    check_dynamic_scenarios(Algorithm::Auto, usize::MAX);
}

#[test]
fn dynamic_scenarios_match_with_a_planner() {
    check_dynamic_scenarios(Algorithm::DStarLite, sample_size(200));
}

/// Applies every patch, and checks about `count` queries of each file.
fn check_dynamic_scenarios(algorithm: Algorithm, count: usize) {
    let Some(folder) = data::folder("the dynamic scenarios") else { return };
    for name in ["dao_arena2", "switch_sc1_Aurora_TheFrozenSea"] {
        let file = folder.join("grids/dynamic").join(name);
        let Ok(wayfare_formats::Level::Patches(patches)) =
            wayfare_formats::open_level(file.with_extension("patch"), &Default::default())
        else {
            panic!("no patches")
        };
        let rows = rows(&file.with_extension("scen"));
        let Row::Begin { width, height, .. } = rows[0] else { panic!("no size") };
        let (mut grid, mut board) = (
            Grid::from_walls(width, height, |_| false).unwrap(),
            Board::new(width, height, |_| 1.0),
        );
        let mut searcher = Searcher::new();
        let stride = rows.len().div_ceil(count);
        for (nth, row) in rows[1..].iter().enumerate() {
            match *row {
                Row::Query { .. } if nth % stride != 0 => {}
                Row::Query { from, to, length, .. } => {
                    check(
                        &mut searcher,
                        &grid,
                        &board,
                        Query::new(from, to).algorithm(algorithm),
                        length,
                    );
                }
                Row::Patch { patch, at: at @ [left, top], .. } => {
                    let patch = &patches[patch];
                    grid.paint(at, [patch.width(), patch.height()], |[x, y]| {
                        patch.get([x - left, y - top]).unwrap()
                    })
                    .unwrap();
                    let patch = board_of(patch);
                    patch.cells().for_each(|[x, y]| {
                        board.fill([left + x, top + y], [1, 1], patch.cost([x, y]))
                    });
                }
                _ => panic!("{row:?}"),
            }
        }
    }
}

#[test]
fn rome_matches_its_reference_distances() {
    let Some(folder) = data::folder("rome99") else { return };
    let Ok(Map::Graph(map)) = open(folder.join("graphs/rome99.gr"), &Default::default()) else {
        panic!("no graph")
    };
    let nodes: Vec<_> = (1..=3353).map(|id| map.ids.node(&Id::Integer(id)).unwrap()).collect();
    let (mut prepared, mut searcher) = (map.graph.clone(), Searcher::new());
    prepared.prepare(&Prepare::new()).unwrap();
    for graph in [&map.graph, &prepared] {
        let cost =
            |&node| searcher.path(graph, &Query::new(nodes[0], node)).unwrap().cost().unwrap();
        let costs: Vec<f64> = nodes.iter().map(cost).collect();
        assert_eq!((costs[3352], costs.iter().sum::<f64>()), (30_305.0, 116_006_476.0));
    }
}

#[test]
fn voxel_paths_have_their_published_lengths() {
    let Some(folder) = data::folder("the voxel maps") else { return };
    for name in ["Simple", "Complex", "DB1", "A1"] {
        let file = folder.join(format!("voxel/{name}.3dmap"));
        let Ok(Map::Voxels(map)) = open(&file, &Default::default()) else {
            panic!("{name} is not read")
        };
        let (rows, mut searcher) = (rows(&file.with_extension("3dmap.3dscen")), Searcher::new());
        assert_eq!(rows.len(), 10_000);
        for row in data::spread(&rows, sample_size(60)) {
            let Row::VoxelQuery { from, to, length, .. } = row else { panic!("{row:?}") };
            let query = Query::new(from, to);
            let answer = searcher.path(&map.voxels, &query).unwrap();
            assert!(
                (answer.cost().unwrap() - length).abs() < 1e-6
                    && answer.quality() == Some(Quality::Exact),
                "{name}: {row:?}"
            );
            assert_eq!(map.voxels.first_break(answer.path().unwrap(), &query), None);
        }
    }
}

fn flat_mesh(file: &Path) -> NavMesh {
    let Map::Mesh(map) = open(file, &Default::default()).unwrap() else {
        panic!("{file:?} is no navmesh")
    };
    map.mesh.flat().unwrap()
}

/// The ends of each row, and its length.
fn mesh_rows(file: &Path) -> Vec<([[f64; 2]; 2], Option<f64>)> {
    let row = |row| match row {
        Row::Query { from, to, length, .. } => ([from, to].map(|end| end.map(f64::from)), length),
        Row::MeshQuery { from, to, length, .. } => ([from, to], length),
        other => panic!("{file:?}: {other:?}"),
    };
    rows(file).into_iter().map(row).collect()
}

#[test]
fn navmesh_scenarios_match_as_read_prepared_and_written_again() {
    let Some(folder) = data::folder("the navmesh scenarios") else { return };
    let (folder, mut searcher) = (folder.join("navmesh"), Searcher::new());
    for (file, scenario, count, tolerance) in [
        ("v3/scene_mp_2p_01.mesh", "v3/scene_mp_2p_01.mesh.scen", 2000, 1e-9),
        ("v2/arena.mesh", "v2/arena.anyangle.scen", 160, 1e-4),
        ("v2/arena-merged.mesh", "v2/arena.anyangle.scen", 160, 1e-4),
        ("v2/aurora.mesh", "v2/aurora.anyangle.scen", 7, 1e-3),
        ("v2/aurora-merged.mesh", "v2/aurora.anyangle.scen", 7, 1e-3),
    ] {
        let (read, rows) = (flat_mesh(&folder.join(file)), mesh_rows(&folder.join(scenario)));
        assert_eq!(rows.len(), count);
        let (written, mut prepared) =
            (mesh::read(&mesh::write(&read).unwrap()).unwrap(), read.clone());
        if count > 7 || sample_size(0) > 0 {
            prepared.prepare(&Prepare::new()).unwrap();
        }
        for mesh in [read, written, prepared] {
            for &([from, to], length) in &rows {
                let answer = searcher.path(&mesh, &Query::new(from, to)).unwrap();
                assert_eq!(answer.quality(), Some(Quality::Exact), "{file} {from:?} {to:?}");
                let (cost, length) = (answer.cost().unwrap(), length.unwrap());
                assert!(
                    (cost - length).abs() <= tolerance,
                    "{file} {from:?} {to:?}: {cost}, not {length}"
                );
            }
        }
    }
}

#[test]
fn degenerate_navmeshes_give_the_same_answers_both_ways() {
    let Some(folder) = data::folder("the degenerate navmeshes") else { return };
    let files = folder.join("navmesh/v2/edge-cases").read_dir().unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "mesh"));
    assert_eq!(files.len(), 6);
    for file in files {
        let mesh = flat_mesh(&file);
        // Their published lengths are not reliable.
        for ([from, to], _) in mesh_rows(&file.with_extension("scen")) {
            let [there, back] = [[from, to], [to, from]]
                .map(|[from, to]| mesh.path(from, to).unwrap().cost().unwrap_or(f64::INFINITY));
            assert!(close(there, back), "{file:?} {from:?} {to:?}: {there} and {back}");
        }
    }
    // This one is wound clockwise, and a wedge of it cannot be walked on.
    let cube = flat_mesh(&folder.join("navmesh/v3/cube.mesh"));
    assert!(close(cube.path([1.0, 2.0], [9.0, 2.0]).unwrap().cost().unwrap(), 10.0));
}
