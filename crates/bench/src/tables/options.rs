//! Queries with options: sizes, profiles, links, hexes, `nearest` and any-angle paths.

use std::hint::black_box;

use wayfare::{Answer, Cell, Error, Grid, Moves, Outcome, Points, Query, Searcher};
use wayfare_testkit::{Rng, close, data};

use super::edits::random_cell;
use crate::peers::astar::Baseline;
use crate::report::Markdown;
use crate::timing::{ask_once, geometric_mean, seconds};
use crate::workloads::grids::Workload;

const QUERIES: usize = 100;
/// The distance from a goal to the ring of walls that encloses it.
const RING: i32 = 6;

pub fn speed(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&[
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
            time(&with_links(grid, 1000)?.0, queries, |query| query)?.0,
            nearest(workload)?,
            time(grid, queries, |query| query.moves(Moves::Any))?.0,
        ];
        out.row(format!("| {name} | {} |", row.map(|figure| format!("{figure:.1}")).join(" | ")));
        rows.push(row);
    }
    let means: Vec<_> = (0..8)
        .map(|column| format!("**{:.1}**", geometric_mean(rows.iter().map(|row| row[column]))))
        .collect();
    out.row(format!("| **Geometric mean** | {} |", means.join(" | ")));
    Ok(())
}

/// The mean time of a query, and the costs. What a first query would build is built beforehand.
fn time(
    grid: &Grid,
    ends: &[[Cell; 2]],
    options: impl Fn(Query<Cell>) -> Query<Cell>,
) -> Result<(f64, Vec<Option<f64>>), Error> {
    let query = |&[from, to]: &[Cell; 2]| options(Query::new(from, to).points(Points::Corners));
    let queries: Vec<_> = ends.iter().map(query).collect();
    for query in &queries {
        // This builds the view or the any-angle mesh, and searches nothing.
        Searcher::new().path(grid, &query.clone().max_expansions(0))?;
    }
    let mut searcher = Searcher::new();
    let (micros, costs) =
        ask_once(&queries, |query| black_box(searcher.path(grid, query)).map(Answer::cost));
    Ok((micros, costs.into_iter().collect::<Result<_, _>>()?))
}

/// The baseline's time divided by ours, on the queries that still have a path.
fn speed_up(
    workload: &Workload,
    grid: &Grid,
    options: impl Fn(Query<Cell>) -> Query<Cell>,
    baseline: impl Fn([Cell; 2]) -> Option<f64>,
) -> Result<f64, Error> {
    let (mut searcher, mut rows, mut expected, mut theirs) = (Searcher::new(), vec![], vec![], 0.0);
    for &ends @ [from, to] in &workload.queries {
        // With no expansions allowed, this only checks the ends.
        let unsearched = options(Query::new(from, to)).max_expansions(0);
        let has_no_path =
            matches!(searcher.path(grid, &unsearched)?.outcome(), Outcome::NoPath { .. });
        if !has_no_path
            && rows.len() < QUERIES
            && let (Some(cost), taken) = seconds(|| baseline(ends))
        {
            rows.push(ends);
            expected.push(cost);
            theirs += 1e6 * taken;
        }
    }
    let (ours, costs) = time(grid, &rows, options)?;
    for ((ends, cost), expected) in rows.iter().zip(costs).zip(expected) {
        assert!(close(cost.unwrap_or(-1.0), expected), "{}: {ends:?}", workload.name);
    }
    Ok(theirs / rows.len() as f64 / ours)
}

/// The baseline is given a grid of the cells where the unit fits.
fn sized(workload @ Workload { grid, .. }: &Workload, size: u32) -> Result<f64, Error> {
    let is_too_narrow = |[x, y]: Cell| {
        (0..size * size)
            .any(|nth| grid.cost([x + (nth % size) as i32, y + (nth / size) as i32]).is_none())
    };
    let baseline = Baseline::new(&Grid::from_walls(grid.width(), grid.height(), is_too_narrow)?);
    speed_up(workload, grid, |query| query.size(size), |[from, to]| baseline.path(from, to))
}

/// Forty lakes of up to 20x20 cells, which the unit cannot enter.
fn with_lakes(workload @ Workload { grid, .. }: &Workload) -> Result<f64, Error> {
    let (mut wet, mut walled, rng) = (grid.clone(), grid.clone(), &mut Rng::with_seed(8));
    for _ in 0..40 {
        let at = random_cell(rng, grid);
        let size = [grid.width() - at[0] as usize, grid.height() - at[1] as usize]
            .map(|space| space.min(rng.usize(4..=20)));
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

/// Encloses each goal in walls. Returns the time of `nearest` divided by that of a query straight to the cell that it picks.
fn nearest(Workload { grid, queries, .. }: &Workload) -> Result<f64, Error> {
    let (mut times, mut searcher) = ([0.0; 2], Searcher::new());
    for &[from, to] in &data::spread(queries, 8) {
        let ring = (0..(2 * RING + 1).pow(2))
            .map(|nth| [nth % (2 * RING + 1) - RING, nth / (2 * RING + 1) - RING]);
        let ring =
            ring.filter(|[x, y]| x.abs().max(y.abs()) == RING).map(|[x, y]| [to[0] + x, to[1] + y]);
        let mut grid = grid.clone();
        grid.set_all(&ring.filter(|&cell| grid.get(cell).is_some()).collect::<Vec<_>>(), '#')?;
        let mut timed = |query: Query<Cell>| {
            let end = |answer: &Answer<Cell>| answer.path().and_then(<[_]>::last).copied();
            seconds(|| searcher.path(&grid, &query.points(Points::Corners)).map(end))
        };
        let (end, nearest) = timed(Query::new(from, to).nearest(true));
        if let Some(end) = end? {
            times[0] += nearest;
            times[1] += timed(Query::new(from, end)).1;
        }
    }
    Ok(times[0] / times[1])
}
