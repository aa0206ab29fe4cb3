//! Flow fields, and the scheduler.

use std::time::{Duration, Instant};

use wayfare::{Algorithm, Cell, Error, FlowField, Query, Scheduler};
use wayfare_testkit::{Rng, close};

use super::edits::{flip, random_cell};
use crate::peers::astar::Baseline;
use crate::report::Markdown;
use crate::timing::{geometric_mean, seconds};
use crate::workloads::grids::Workload;

const UNITS: usize = 1000;
const TICKS: usize = 2000;

/// The query whose ends are furthest apart.
fn longest(queries: &[[Cell; 2]]) -> [Cell; 2] {
    let span = |[from, to]: &[Cell; 2]| from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]);
    queries.iter().copied().max_by_key(span).expect("a workload has queries")
}

pub fn flow_fields(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&[
        "Map",
        "`dijkstra_all` ms",
        "Flow field ms",
        "Speed-up",
        "Update after an edit µs",
    ]);
    let mut speed_ups = Vec::new();
    for Workload { name, grid, queries, .. } in workloads {
        let (baseline, [_, goal]) = (Baseline::new(grid), longest(queries));
        let (flow, ours) = seconds(|| FlowField::new(grid, &[goal]));
        let (mut costs, theirs) = seconds(|| baseline.flow(goal));
        let (mut flow, [ours, theirs]) = (flow?, [1e3 * ours, 1e3 * theirs]);
        assert!(costs.all(|(cell, cost)| close(flow.cost(cell).unwrap_or(-1.0), cost)), "{name}");
        let (mut grid, rng) = (grid.clone(), &mut Rng::with_seed(5));
        let (result, repairs) = seconds(|| {
            (0..500).try_for_each(|_| {
                let cell = random_cell(rng, &grid);
                flip(&mut grid, cell).and_then(|_| flow.update(&grid))
            })
        });
        result?;
        out.row(format!(
            "| {name} | {theirs:.1} | {ours:.1} | {:.1} | {:.0} |",
            theirs / ours,
            1e6 * repairs / 500.0
        ));
        speed_ups.push(theirs / ours);
    }
    out.row(format!(
        "| **Geometric mean** | | | **{:.1}** | |",
        geometric_mean(speed_ups.into_iter())
    ));
    Ok(())
}

/// Every unit asks again as soon as it is answered, and a cell changes before every tick.
pub fn scheduler(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&[
        "Map",
        "Algorithm",
        "Paths per tick",
        "Median µs",
        "99% µs",
        "Longest µs",
        "ns per unit of work",
    ]);
    for Workload { name, grid, queries, .. } in workloads {
        for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Hpa, Algorithm::DStarLite] {
            let (mut grid, mut scheduler, rng) =
                (grid.clone(), Scheduler::new(), &mut Rng::with_seed(6));
            let mut queries =
                queries.iter().cycle().map(|&[from, to]| Query::new(from, to).algorithm(algorithm));
            let (mut idle, mut ticks, mut work, mut paths): (Vec<_>, _, _, _) =
                ((0..UNITS as u64).collect(), Vec::new(), 0, 0);
            for _ in 0..TICKS {
                let cell = random_cell(rng, &grid);
                flip(&mut grid, cell)?;
                idle.drain(..)
                    .zip(&mut queries)
                    .try_for_each(|(unit, query)| scheduler.submit(&grid, unit, query))?;
                let began = Instant::now();
                work += scheduler.tick_until(&grid, || began.elapsed() >= Duration::from_millis(1));
                ticks.push(began.elapsed().as_secs_f64() * 1e6);
                idle.extend(scheduler.poll_all().map(|(unit, _)| unit));
                paths += idle.len();
            }
            ticks.sort_by(f64::total_cmp);
            let [median, p99, longest] =
                [TICKS / 2, TICKS * 99 / 100, TICKS - 1].map(|place| ticks[place]);
            let nanos_per_unit = 1e3 * ticks.iter().sum::<f64>() / work as f64;
            out.row(format!(
                "| {name} | `{algorithm}` | {:.1} | {median:.0} | {p99:.0} | {longest:.0} | {nanos_per_unit:.0} |",
                paths as f64 / TICKS as f64
            ));
        }
    }
    Ok(())
}
