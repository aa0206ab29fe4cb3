//! The grids and their queries.

use std::path::Path;

use wayfare::{Cell, Grid};
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, movingai};
use wayfare_testkit::{Board, Rng, data};

use super::{read_text, sample};

pub struct Workload {
    pub name: String,
    pub grid: Grid,
    /// In random order.
    pub queries: Vec<[Cell; 2]>,
}

/// Loads the public maps whose names contain one of `names`. Without the public data, it generates maps.
pub fn load(names: &[String], rows: usize) -> Result<Vec<Workload>, Error> {
    let Some(folder) = data::folder("the public maps, for generated ones") else {
        return (0..4).map(|seed| generated(seed, rows)).collect();
    };
    let maps = data::grid_maps(&folder);
    let matching = |name| maps.iter().filter(move |map| stem(map).contains(name));
    let chosen: Vec<_> = names.iter().map(String::as_str).flat_map(matching).collect();
    if chosen.is_empty() {
        return Err(Error::bad_input(format!(
            "no public grid has a name that contains any of {names:?}"
        )));
    }
    chosen.into_iter().map(|map| public(map, rows)).collect()
}

fn stem(map: &Path) -> String {
    map.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn public(map: &Path, rows: usize) -> Result<Workload, Error> {
    let grid = movingai::read(&read_text(map)?)?;
    let (mut reader, mut queries) = (Reader::default(), Vec::new());
    for line in read_text(&map.with_extension("map.scen"))?.lines() {
        if let Some(Row::Query { from, to, .. }) = reader.line(line)? {
            queries.extend(grid.cost(from).and(grid.cost(to)).map(|_| [from, to]));
        }
    }

    Ok(Workload { name: stem(map), grid, queries: sample(&queries, rows) })
}

fn generated(seed: u64, rows: usize) -> Result<Workload, Error> {
    let rng = &mut Rng::with_seed(seed);
    let board = Board::random(rng, 512, 512, &[1.0]);
    let grid = Grid::from_costs(board.width, board.height, |cell| board.cost(cell))?;
    let pairs = std::iter::repeat_with(|| [board.random_cell(rng), board.random_cell(rng)]);
    let connected =
        |&[from, to]: &[Cell; 2]| grid.path(from, to).is_ok_and(|answer| answer.cost().is_some());
    let queries = pairs.filter(connected).take(rows).collect();
    Ok(Workload { name: format!("generated-{seed}"), grid, queries })
}

/// The same map with overlapping patches of cost 1 to 9, each 4 to 40 cells a side, over about half of it.
pub fn with_terrain(workload @ Workload { grid, .. }: &Workload) -> Result<Workload, Error> {
    let (rng, mut ground) =
        (&mut Rng::with_seed(7), Board::new(grid.width(), grid.height(), |_| 1.0));
    for _ in 0..ground.costs.len() / 700 {
        ground.fill(
            ground.random_cell(rng),
            [rng.usize(4..=40), rng.usize(4..=40)],
            f64::from(rng.u8(1..=9)),
        );
    }
    painted(workload, |cell| ground.cost(cell))
}

/// The same map with whole costs from 1 to 9 that blend between random values 32 cells apart.
pub fn with_smooth_terrain(workload @ Workload { grid, .. }: &Workload) -> Result<Workload, Error> {
    let rng = &mut Rng::with_seed(7);
    let values = Board::new(grid.width() / 32 + 2, grid.height() / 32 + 2, |_| rng.f64());
    painted(workload, |[x, y]| {
        let blend = |[a, b]: [f64; 2], at: i32| a + (b - a) * f64::from(at % 32) / 32.0;
        let row = |row| blend([0, 1].map(|column| values.cost([x / 32 + column, y / 32 + row])), x);
        1.0 + (9.0 * blend([row(0), row(1)], y)).floor()
    })
}

fn painted(
    Workload { name, grid, queries }: &Workload,
    ground: impl Fn(Cell) -> f64,
) -> Result<Workload, Error> {
    let cost = |cell| grid.cost(cell).map_or(0.0, |_| ground(cell));
    let grid = Grid::from_costs(grid.width(), grid.height(), cost)?;
    Ok(Workload { name: name.clone(), queries: queries.clone(), grid })
}
