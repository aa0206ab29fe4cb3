//! A real-time strategy game: a thousand units get their orders at once, on terrain that changes.

use std::time::{Duration, Instant};

use wayfare::{Algorithm, Cell, Error, FlowField, Grid, Prepare, Query, Scheduler};
use wayfare_testkit::Rng;

use super::edits::random_cell;
use super::grids::rebuild;
use crate::report::Markdown;
use crate::workloads::grids::{Workload, with_terrain};

const SIDE: usize = 512;
const UNITS: u32 = 1000;
const SIZES: u32 = 3;
const BUDGET: Duration = Duration::from_millis(2);
const FRAMES_A_SECOND: usize = 60;
const MAX_FRAMES: usize = 60 * FRAMES_A_SECOND;
/// The side of a building.
const BUILDING: u32 = 4;

/// Each method on open terrain, and then on each workload.
pub fn orders(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&["Map", "Method", "All under way s", "Longest frame µs", "Frames over 2.5 ms"]);
    let grid = Grid::from_walls(SIDE, SIDE, |_| false)?;
    let open = with_terrain(&Workload { name: "open".into(), grid, queries: Vec::new() })
        .expect("the size is that of a grid");
    for Workload { name, grid, .. } in [&open].into_iter().chain(workloads) {
        let mut prepared = rebuild(grid)?;
        prepared.prepare(&Prepare::new())?;
        let methods = [
            ("`hpa`", by_scheduler(rebuild(grid)?, Algorithm::Hpa)?),
            ("`auto`", by_scheduler(rebuild(grid)?, Algorithm::Auto)?),
            ("`auto`, prepared", by_scheduler(prepared, Algorithm::Auto)?),
            ("Flow fields, 4 goals", by_flow_fields(rebuild(grid)?, 4)?),
            ("Flow fields, 8 goals", by_flow_fields(rebuild(grid)?, 8)?),
        ];
        for (method, frames) in methods {
            let seconds = frames.len() as f64 / FRAMES_A_SECOND as f64;
            let longest = frames.iter().max().map_or(0, Duration::as_micros);
            let late = frames.iter().filter(|&&frame| frame > BUDGET.mul_f64(1.25)).count();
            let more = if frames.len() == MAX_FRAMES { "over " } else { "" };
            out.row(format!("| {name} | {method} | {more}{seconds:.1} | {longest} | {late} |"));
        }
    }
    Ok(())
}

/// A random cell where a square of this side is free.
fn free_square(rng: &mut Rng, grid: &Grid, side: u32) -> Cell {
    loop {
        let cell @ [x, y] = random_cell(rng, grid);
        let side = side as i32;
        if (0..side * side).all(|nth| grid.cost([x + nth % side, y + nth / side]).is_some()) {
            return cell;
        }
    }
}

/// Plays frames until `plan` says that every unit is under way, and returns the time of each. It gets
/// the grid and the start of the frame. A building goes up in the middle of each second.
fn play(
    mut grid: Grid,
    mut plan: impl FnMut(&Grid, Instant) -> Result<bool, Error>,
) -> Result<Vec<Duration>, Error> {
    let (rng, mut frames, mut is_done) = (&mut Rng::with_seed(9), Vec::new(), false);
    while !is_done && frames.len() < MAX_FRAMES {
        let is_due = frames.len() % FRAMES_A_SECOND == FRAMES_A_SECOND / 2;
        let (site, began) = (is_due.then(|| free_square(rng, &grid, BUILDING)), Instant::now());
        site.into_iter().try_for_each(|site| grid.fill(site, [BUILDING as usize; 2], '#'))?;
        is_done = plan(&grid, began)?;
        frames.push(began.elapsed());
    }
    Ok(frames)
}

/// Every unit asks for a path to a goal of its own in the first frame.
fn by_scheduler(grid: Grid, algorithm: Algorithm) -> Result<Vec<Duration>, Error> {
    let rng = &mut Rng::with_seed(8);
    let order = |unit: u32| {
        let size = 1 + unit % SIZES;
        let [from, to] = [(); 2].map(|()| free_square(rng, &grid, size));
        (u64::from(unit), Query::new(from, to).size(size).algorithm(algorithm))
    };
    let (mut orders, mut scheduler): (Vec<_>, _) =
        ((0..UNITS).map(order).collect(), Scheduler::new());
    play(grid, |grid, began| {
        orders.drain(..).try_for_each(|(unit, query)| scheduler.submit(grid, unit, query))?;
        scheduler.tick_until(grid, || began.elapsed() >= BUDGET);
        scheduler.poll_all().try_for_each(|(_, answer)| answer.map(drop))?;
        Ok(scheduler.pending() == 0)
    })
}

/// The units share some goals, with a field for each goal and size. All fields start in the first frame.
fn by_flow_fields(grid: Grid, goals: u32) -> Result<Vec<Duration>, Error> {
    let rng = &mut Rng::with_seed(8);
    let goals = Vec::from_iter((0..goals).map(|_| free_square(rng, &grid, SIZES)));
    let kinds =
        Vec::from_iter(goals.iter().flat_map(|&goal| (1..=SIZES).map(move |size| (goal, size))));
    let place = |kind: usize| (kind, free_square(rng, &grid, kinds[kind].1));
    let mut waiting = Vec::from_iter((0..kinds.len()).cycle().take(UNITS as usize).map(place));
    let mut fields = Vec::new();
    play(grid, |grid, began| {
        for &(goal, size) in &kinds[fields.len()..] {
            fields.push(FlowField::start(grid, &[goal], |query| query.size(size))?);
        }
        for field in &mut fields {
            field.tick_until(grid, || began.elapsed() >= BUDGET)?;
        }
        waiting.retain(|&(kind, at)| !fields[kind].is_settled(at));
        Ok(waiting.is_empty())
    })
}
