//! The maps and queries that are timed.

use std::path::Path;

use wayfare::{Cell, Grid};
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, movingai};
use wayfare_testkit::{Board, Rng, data};

const SPEED_SET: [&str; 7] = [
    "brc202d",
    "Aftershock",
    "AR0011SR",
    "maze512-4-0",
    "16room_000",
    "Berlin_0_512",
    "random512-10-0",
];
const QUERIES: usize = 200;

pub struct Workload {
    pub name: String,
    pub grid: Grid,
    pub queries: Vec<[Cell; 2]>,
    /// Up to 2,000 more, shuffled, for a pass in which no query repeats.
    pub more: Vec<[Cell; 2]>,
}

/// The public maps whose names hold one of `names`, or the speed set; generated maps without them.
pub fn load(names: &[String]) -> Result<Vec<Workload>, Error> {
    let Some(folder) = data::folder("the public maps, for generated ones") else {
        return (0..4).map(generated).collect();
    };
    let names =
        if names.is_empty() { SPEED_SET.map(String::from).to_vec() } else { names.to_vec() };
    let maps = data::grid_maps(&folder);
    let matching = |name| maps.iter().filter(move |map| stem(map).contains(name));
    names.iter().map(String::as_str).flat_map(matching).map(|map| public(map)).collect()
}

fn stem(map: &Path) -> String {
    map.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn public(map: &Path) -> Result<Workload, Error> {
    let read = |file: &Path| std::fs::read_to_string(file).map_err(|error| Error::io(file, &error));
    let grid = movingai::read(&read(map)?)?;
    let (mut reader, mut queries) = (Reader::default(), Vec::new());
    for line in read(&map.with_extension("map.scen"))?.lines() {
        if let Some(Row::Query { from, to, .. }) = reader.line(line)? {
            queries.extend(grid.cost(from).and(grid.cost(to)).map(|_| [from, to]));
        }
    }
    let mut more = data::spread(&queries, 10 * QUERIES);
    Rng::with_seed(1).shuffle(&mut more);
    Ok(Workload { name: stem(map), grid, queries: data::spread(&queries, QUERIES), more })
}

fn generated(seed: u64) -> Result<Workload, Error> {
    let rng = &mut Rng::with_seed(seed);
    let board = Board::random(rng, 512, 512, &[1.0]);
    let grid = Grid::from_costs(board.width, board.height, |cell| board.cost(cell))?;
    let pairs = std::iter::repeat_with(|| [board.random_cell(rng), board.random_cell(rng)]);
    let connected =
        |&[from, to]: &[Cell; 2]| grid.path(from, to).is_ok_and(|answer| answer.cost().is_some());
    let more: Vec<_> = pairs.filter(connected).take(10 * QUERIES).collect();
    Ok(Workload {
        name: format!("generated-{seed}"),
        grid,
        queries: more[..QUERIES].to_vec(),
        more,
    })
}

/// The same map with overlapping patches of cost 1 to 9, each 4 to 40 cells a side, over about half of it.
pub fn painted(Workload { name, grid, queries, more }: Workload) -> Result<Workload, Error> {
    let (rng, mut ground) =
        (&mut Rng::with_seed(7), Board::new(grid.width(), grid.height(), |_| 1.0));
    for _ in 0..ground.costs.len() / 700 {
        ground.fill(
            ground.random_cell(rng),
            [rng.usize(4..=40), rng.usize(4..=40)],
            f64::from(rng.u8(1..=9)),
        );
    }
    let cost = |cell| grid.cost(cell).map_or(0.0, |_| ground.cost(cell));
    Ok(Workload { name, queries, more, grid: Grid::from_costs(grid.width(), grid.height(), cost)? })
}
