//! Sizes, profiles, links, hexes, `nearest` and any-angle paths.

use std::hint::black_box;

use wayfare::{Cell, Error, Grid, Moves, Points, Query, Searcher};
use wayfare_testkit::{Rng, close, data};

use crate::baseline::Baseline;
use crate::edits::random_cell;
use crate::timing::{geometric_mean, header, micros};
use crate::workloads::Workload;

const QUERIES: usize = 100;
/// How far from a goal the wall around it stands.
const MOAT: i32 = 6;

pub fn speed(workloads: &[Workload]) -> Result<(), Error> {
    header(&[
        "Map",
        "Size 2",
        "Size 3",
        "Profile",
        "16 links",
        "Hexes",
        "1,000 links µs",
        "`nearest` over direct",
        "`any` µs",
    ]);
    let mut rows = Vec::new();
    for workload @ Workload { name, grid, queries, .. } in workloads {
        let hexes = Baseline::new(grid);
        let row = [
            sized(workload, 2)?,
            sized(workload, 3)?,
            with_lakes(workload)?,
            linked(workload)?,
            speed_up(
                workload,
                grid,
                |query| query.moves(Moves::HexOddR),
                |ends| hexes.hex_path(ends),
            )?,
            time(&with_links(grid, 1000)?.0, queries, |query| query),
            nearest(workload)?,
            time(grid, queries, |query| query.moves(Moves::Any)),
        ];
        println!("| {name} | {} |", row.map(|figure| format!("{figure:.1}")).join(" | "));
        rows.push(row);
    }
    let means: Vec<_> = (0..8)
        .map(|column| format!("**{:.1}**", geometric_mean(rows.iter().map(|row| row[column]))))
        .collect();
    println!("| **Geometric mean** | {} |", means.join(" | "));
    Ok(())
}

fn time(grid: &Grid, ends: &[[Cell; 2]], options: impl Fn(Query<Cell>) -> Query<Cell>) -> f64 {
    let queries: Vec<_> = ends
        .iter()
        .map(|&[from, to]| options(Query::new(from, to).points(Points::Corners)))
        .collect();
    let mut searcher = Searcher::new();
    micros(|| queries.iter().for_each(|query| drop(black_box(searcher.path(grid, query)))))
        / ends.len() as f64
}

/// The baseline's time over ours, on the rows that still have a path.
fn speed_up(
    workload: &Workload,
    grid: &Grid,
    options: impl Fn(Query<Cell>) -> Query<Cell>,
    baseline: impl Fn([Cell; 2]) -> Option<f64>,
) -> Result<f64, Error> {
    let (mut searcher, mut found) = (Searcher::new(), Vec::new());
    for &ends @ [from, to] in &workload.more {
        found.extend(
            searcher.path(grid, &options(Query::new(from, to)))?.cost().map(|cost| (ends, cost)),
        );
    }
    let found = data::spread(&found, QUERIES);
    let check = |&(ends, cost)| {
        assert!(close(baseline(ends).unwrap_or(-1.0), cost), "{}: {ends:?}", workload.name)
    };
    let theirs = micros(|| found.iter().for_each(check)) / found.len() as f64;
    Ok(theirs / time(grid, &found.iter().map(|row| row.0).collect::<Vec<_>>(), options))
}

/// The baseline is given a grid of the cells where the unit fits.
fn sized(workload @ Workload { grid, .. }: &Workload, size: u32) -> Result<f64, Error> {
    let is_tight = |[x, y]: Cell| {
        (0..size * size)
            .any(|nth| grid.cost([x + (nth % size) as i32, y + (nth / size) as i32]).is_none())
    };
    let baseline = Baseline::new(&Grid::from_walls(grid.width(), grid.height(), is_tight)?);
    speed_up(workload, grid, |query| query.size(size), |[from, to]| baseline.path(from, to))
}

/// Forty lakes of up to 20x20 cells, which the unit cannot enter.
fn with_lakes(workload @ Workload { grid, .. }: &Workload) -> Result<f64, Error> {
    let (mut wet, mut walled, rng) = (grid.clone(), grid.clone(), &mut Rng::with_seed(8));
    for _ in 0..40 {
        let at = random_cell(rng, grid);
        let size = [grid.width() - at[0] as usize, grid.height() - at[1] as usize]
            .map(|room| room.min(rng.usize(4..=20)));
        wet.paint(at, size, |cell| grid.cost(cell).map_or('#', |_| 'w'))?;
        walled.fill(at, size, '#')?;
    }
    let baseline = Baseline::new(&walled);
    speed_up(
        workload,
        &wet,
        |query| query.cost('w', f64::INFINITY),
        |[from, to]| baseline.path(from, to),
    )
}

type Links = Vec<([Cell; 2], u64)>;

/// Links between random free cells, at costs of 1 to 20.
fn with_links(grid: &Grid, count: usize) -> Result<(Grid, Links), Error> {
    let (mut linked, rng) = (grid.clone(), &mut Rng::with_seed(9));
    let all =
        std::iter::repeat_with(|| ([(); 2].map(|()| random_cell(rng, grid)), rng.u64(1..=20)));
    let links: Links =
        all.filter(|link| link.0.iter().all(|&end| grid.cost(end).is_some())).take(count).collect();
    links.iter().try_for_each(|&([from, to], cost)| linked.link(from, to, cost as f64))?;
    Ok((linked, links))
}

fn linked(workload: &Workload) -> Result<f64, Error> {
    let ((grid, links), baseline) =
        (with_links(&workload.grid, 16)?, Baseline::new(&workload.grid));
    speed_up(workload, &grid, |query| query, |ends| baseline.linked_path(ends, &links))
}

/// Walls each goal in. Gives the time of `nearest` over that of a query straight to the cell that it picks.
fn nearest(Workload { grid, queries, .. }: &Workload) -> Result<f64, Error> {
    let mut times = [0.0; 2];
    for &[from, to] in &data::spread(queries, 8) {
        let ring = (0..(2 * MOAT + 1).pow(2))
            .map(|nth| [nth % (2 * MOAT + 1) - MOAT, nth / (2 * MOAT + 1) - MOAT]);
        let ring =
            ring.filter(|[x, y]| x.abs().max(y.abs()) == MOAT).map(|[x, y]| [to[0] + x, to[1] + y]);
        let mut grid = grid.clone();
        grid.set_all(&ring.filter(|&cell| grid.get(cell).is_some()).collect::<Vec<_>>(), '#')?;
        let answer = Searcher::new().path(&grid, &Query::new(from, to).nearest(true))?.clone();
        if let Some(&end) = answer.path().and_then(<[_]>::last) {
            times[0] += time(&grid, &[[from, to]], |query| query.nearest(true));
            times[1] += time(&grid, &[[from, end]], |query| query);
        }
    }
    Ok(times[0] / times[1])
}
