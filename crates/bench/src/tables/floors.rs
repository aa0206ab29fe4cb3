//! Ten floors as voxels, beside the same floors side by side in one grid.

use wayfare::{Cell, Grid, Link, Map, Moves, Query, Searcher, Voxel, Voxels};
use wayfare_formats::Error;
use wayfare_testkit::{Rng, close};

use crate::report::Markdown;
use crate::timing::{ask_once, seconds};
use crate::workloads::grids::{Workload, with_terrain};

const FLOORS: i32 = 10;
/// The number of stairs from each floor to the next.
const STAIRS: usize = 2;

pub fn speed(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&["Map", "Ground", "Grid µs", "Voxels µs", "Ratio", "First use ms"]);
    for workload in workloads {
        measure(out, workload, "One cost")?;
        measure(out, &with_terrain(workload)?, "Terrain")?;
    }
    Ok(())
}

fn measure(out: &mut Markdown, workload: &Workload, ground: &str) -> Result<(), Error> {
    let (Workload { name, grid: floor, queries }, rng) = (workload, &mut Rng::with_seed(3));
    let pitch = floor.width() as i32 + 1;
    let cell = |[x, y, z]: Voxel| [x + z * pitch, y];
    let cost = |[x, y]: Cell| floor.cost([x % pitch, y]).unwrap_or(0.0);
    let mut grid = Grid::from_costs((pitch * FLOORS - 1) as usize, floor.height(), cost)?;
    let mut voxels = Voxels::from_floors(&vec![floor.clone(); FLOORS as usize])?;
    for z in (1..FLOORS).flat_map(|z| [z; STAIRS]) {
        let [x, y] = queries[rng.usize(..queries.len())][0];
        let [below, above] = [[x, y, z - 1], [x, y, z]];
        voxels.add_link(Link::new(below, above, 2.0).both_ways())?;
        grid.add_link(Link::new(cell(below), cell(above), 2.0).both_ways())?;
    }
    let ends: Vec<_> =
        queries.iter().map(|ends| ends.map(|[x, y]| [x, y, rng.i32(0..FLOORS)])).collect();
    let stay = Query::new(ends[0][0], ends[0][0]).moves(Moves::Eight);
    let (_, first_use) = seconds(|| Searcher::new().path(&voxels, &stay).map(drop));
    let (theirs, expected) = costs(&grid, &ends, cell);
    let (ours, found) = costs(&voxels, &ends, |voxel| voxel);
    assert!(expected.into_iter().zip(found).all(|(a, b)| close(a, b)), "{name}");
    let (ratio, first_use) = (ours / theirs, 1e3 * first_use);
    out.row(format!(
        "| {name} | {ground} | {theirs:.0} | {ours:.0} | {ratio:.2} | {first_use:.0} |"
    ));
    Ok(())
}

/// The mean time in microseconds, and the cost of each path.
fn costs<M: Map>(
    map: &M,
    ends: &[[Voxel; 2]],
    point: impl Fn(Voxel) -> M::Point,
) -> (f64, Vec<f64>) {
    let mut searcher = Searcher::new();
    ask_once(ends, |&[from, to]| {
        let answer = searcher.path(map, &Query::new(point(from), point(to)).moves(Moves::Eight));
        answer.ok().and_then(|answer| answer.cost()).unwrap_or(f64::INFINITY)
    })
}
