//! Fleets on the public benchmark for multi-agent pathfinding.

use std::time::Instant;

use wayfare::{Cell, Grid, Moves, Query, Searcher};
use wayfare_fleet::{Fleet, Planner};
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, movingai};
use wayfare_testkit::fleet::Floor;
use wayfare_testkit::{Rng, data, pick};

use crate::HEAP;
use crate::report::Markdown;
use crate::timing::seconds;
use crate::workloads::read_text;

const PLANS: &[(&str, usize)] = &[
    ("random-32-32-20", 400),
    ("empty-32-32", 500),
    ("maze-32-32-2", 333),
    ("room-64-64-8", 1000),
    ("warehouse-10-20-10-2-1", 1000),
    ("warehouse-20-40-10-2-2", 1000),
    ("den520d", 1000),
    ("brc202d", 1000),
    ("warehouse-20-40-10-2-2", 10_000),
];
const LIFELONG: &[(&str, usize)] =
    &[("random-32-32-20", 300), ("warehouse-10-20-10-2-1", 1000), ("warehouse-20-40-10-2-2", 1000)];

struct Problem {
    name: &'static str,
    grid: Grid,
    free: Vec<Cell>,
    agents: Vec<(Cell, Cell)>,
}

/// The problems whose names contain one of `names`. There are none without the public data.
fn load(list: &[(&'static str, usize)], names: &[String]) -> Result<Vec<Problem>, Error> {
    let Some(folder) = data::folder("fleets") else { return Ok(Vec::new()) };
    let load = |&(name, count): &(&'static str, usize)| {
        let read = |suffix| read_text(&folder.join(format!("mapf/{name}{suffix}")));
        let grid = movingai::read(&read(".map")?)?;
        let cells =
            (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| [x, y]));
        let free =
            Vec::from_iter(cells.filter(|&cell| grid.cost(cell).is_some_and(f64::is_finite)));
        let (mut reader, mut agents) = (Reader::default(), Vec::new());
        for line in read("-random-1.scen")?.lines() {
            if let Some(Row::Query { from, to, .. }) = reader.line(line)? {
                agents.push((from, to));
            }
        }
        if agents.len() < count {
            let [starts, goals] = [1, 2].map(|seed| {
                let mut cells = free.clone();
                Rng::with_seed(seed).shuffle(&mut cells);
                cells
            });
            agents = starts.into_iter().zip(goals).collect();
        }
        agents.truncate(count);
        Ok(Problem { name, grid, free, agents })
    };
    list.iter().filter(|(name, _)| names.iter().any(|part| name.contains(part))).map(load).collect()
}

pub fn plans(out: &mut Markdown, names: &[String]) -> Result<(), Error> {
    out.header(&[
        "Map",
        "Agents",
        "First plan s",
        "Its cost",
        "Its MB",
        "Cost after 1 s",
        "After 10 s",
    ]);
    for Problem { name, grid, free, agents } in load(PLANS, names)? {
        let (mut searcher, mut alone) = (Searcher::new(), 0.0);
        for &(from, to) in &agents {
            alone += searcher
                .path(&grid, &Query::new(from, to).moves(Moves::Four))?
                .cost()
                .unwrap_or(f64::NAN);
        }
        let ratio = |planner: &Planner| {
            planner.cost().map_or(String::new(), |cost| format!("{:.3}", cost as f64 / alone))
        };
        HEAP.reset_peak_usage();
        let (began, before) = (Instant::now(), HEAP.current_usage());
        let mut planner = Planner::new(&grid, &agents)?;
        planner.set_effort(Some(0.0))?;
        _ = planner.step(u64::MAX);
        let (time, first, megabytes) = (
            began.elapsed().as_secs_f64(),
            ratio(&planner),
            (HEAP.peak_usage() - before) as f64 / 1e6,
        );
        planner.set_effort(None)?;
        let [soon, late] = [1.0, 10.0].map(|limit| {
            while began.elapsed().as_secs_f64() < limit && planner.step(50_000).is_pending() {}
            if time <= limit { ratio(&planner) } else { String::new() }
        });
        let plan = planner.plan()?;
        Floor::of_squares(&free)
            .check_plan(&agents, plan.paths().unwrap_or_default())
            .map_err(Error::bad_input)?;
        out.row(format!(
            "| {name} | {} | {time:.3} | {first} | {megabytes:.1} | {soon} | {late} |",
            agents.len()
        ));
    }
    Ok(())
}

pub fn lifelong(out: &mut Markdown, names: &[String]) -> Result<(), Error> {
    out.header(&["Map", "Agents", "Arrivals in a step", "Median step ms", "Longest step ms"]);
    for problem in load(LIFELONG, names)? {
        // The steps are the same each time, so a step's least time leaves out only the machine's noise.
        let (mut times, arrivals) = play(&problem)?;
        for (again, _) in [play(&problem)?, play(&problem)?] {
            times.iter_mut().zip(again).for_each(|(time, other)| *time = time.min(other));
        }
        times.sort_by(f64::total_cmp);
        let [median, longest] = [times.len() / 2, times.len() - 1].map(|nth| 1e3 * times[nth]);
        let (name, count, rate) =
            (problem.name, problem.agents.len(), arrivals as f64 / times.len() as f64);
        out.row(format!("| {name} | {count} | {rate:.1} | {median:.1} | {longest:.1} |"));
    }
    Ok(())
}

/// The seconds of each step, and the number of arrivals.
fn play(Problem { grid, free, agents, .. }: &Problem) -> Result<(Vec<f64>, usize), Error> {
    let (mut fleet, rng) = (Fleet::new(grid)?, &mut Rng::with_seed(1));
    for &(from, to) in agents {
        let agent = fleet.add(grid, from)?;
        fleet.set_goal(grid, agent, to)?;
    }
    let (mut times, mut count) = (Vec::new(), 0);
    for _ in 0..500 {
        let (arrivals, time) = seconds(|| fleet.step(grid).map(<[_]>::to_vec));
        for agent in arrivals? {
            fleet.set_goal(grid, agent, pick(rng, free))?;
            count += 1;
        }
        times.push(time);
    }
    Ok((times, count))
}
