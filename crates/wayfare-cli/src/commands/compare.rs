//! `wayfare compare`: algorithms beside Dijkstra on the same steps.

use std::collections::BTreeMap;

use bytesize::ByteSize;
use serde::Serialize;
use wayfare::{Algorithm, OptionValue, QueryOption};
use wayfare_formats::Map;
use wayfare_render::{Chart, Format};
use wayfare_runtime::{Error, Session, Status, Step, Summary};

use super::render;
use crate::HEAP;
use crate::args::CompareArgs;
use crate::output::{Exit, Failure, Output, Progress, atomic_file};
use crate::steps::Steps;

#[derive(Serialize)]
struct Comparison {
    queries: usize,
    algorithms: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    algorithm: &'static str,
    /// How many queries each algorithm really answered.
    ran: BTreeMap<&'static str, usize>,
    found: usize,
    no_path: usize,
    incomplete: usize,
    /// Queries on which it and Dijkstra disagree about whether there is a path.
    reachability_mismatches: usize,
    /// Its cost divided by Dijkstra's, where both found a path.
    mean_cost_ratio: Option<f64>,
    max_cost_ratio: Option<f64>,
    mean_expanded: f64,
    mean_micros: f64,
    p99_micros: f64,
    /// The peak heap use, not counting the map.
    peak_heap_bytes: usize,
}

pub fn run(args: &CompareArgs, out: &mut Output) -> Result<Exit, Failure> {
    let (named, options) = args.steps.query.algorithms_and_options()?;
    if options.trace().is_some() {
        return Err(Error::bad_input(
            "a trace would spoil the timings; use --trace with path or batch",
        )
        .into());
    }
    let (session, mut source) = Steps::open(&args.steps.map, &args.steps.steps, options)?;
    let map = session.map();
    let inputs = [args.steps.map.inputs(map), vec![&args.steps.steps]].concat();
    let check = |file| atomic_file::create(file, &inputs).and(Format::of(file));
    let format = args.plot.as_deref().map(check).transpose()?;
    let usual =
        if matches!(map, Map::Mesh(_)) { "auto,polyanya,corridor" } else { "auto,astar,jps" };
    let mut algorithms = vec![Algorithm::Dijkstra];
    for name in named.unwrap_or(usual).split(',') {
        let algorithm = name.parse()?;
        if !algorithms.contains(&algorithm) {
            algorithms.push(algorithm);
        }
    }
    let mut steps = Vec::new();
    while let Some(step) = source.next()? {
        steps.push((source.line, step.map_err(|error| source.locate(error, source.line))?));
    }
    let progress = Progress::new((steps.len() * algorithms.len()) as u64);
    let mut runs = Vec::new();
    // Dijkstra is the baseline and runs without budgets. It runs last, because its budgets are
    // removed from the steps.
    for &algorithm in algorithms.iter().rev() {
        choose(&mut steps, algorithm)?;
        let run = measure(&session, &steps, |done| {
            progress.set((runs.len() * steps.len() + done) as u64)
        })
        .map_err(|(line, error)| source.locate(error, line))?;
        runs.insert(0, run);
    }
    drop(progress);
    args.steps.map.warn_of_queries(map);
    let baseline = &runs[0].0;
    if baseline.is_empty() {
        return Err(source.empty().into());
    }
    let rows = algorithms
        .iter()
        .zip(&runs)
        .map(|(&algorithm, (answers, heap))| Row::new(algorithm, answers, baseline, *heap));
    let comparison = Comparison { queries: baseline.len(), algorithms: rows.collect() };
    if let Some((file, format)) = args.plot.as_ref().zip(format) {
        let title =
            format!("{}, {} queries", render::name(&args.steps.map.map), comparison.queries);
        let bytes = chart(title, &comparison.algorithms).draw(format)?;
        atomic_file::with_contents(file, &inputs, &bytes)?.finish()?;
    }
    if args.json { out.json(&comparison) } else { print(&comparison, out) }.map(|()| Exit::Done)
}

fn choose(steps: &mut [(usize, Step)], algorithm: Algorithm) -> Result<(), Error> {
    for (_, step) in steps {
        let Step::Query(request) = step else { continue };
        request.options.set(QueryOption::Algorithm, Some(OptionValue::Text(algorithm.name())))?;
        if algorithm == Algorithm::Dijkstra {
            request.options.set(QueryOption::MaxExpansions, None)?;
            request.options.set(QueryOption::MaxMemory, None)?;
        }
    }
    Ok(())
}

/// Runs the steps in a fresh session. Gives the answers and the peak heap, or the line that failed.
fn measure(
    start: &Session,
    steps: &[(usize, Step)],
    progress: impl Fn(usize),
) -> Result<(Vec<Summary>, usize), (usize, Error)> {
    let mut answers = Vec::with_capacity(steps.len());
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let mut session = start.snapshot();
    for (done, (line, step)) in steps.iter().enumerate() {
        let reply = session.step(step, None).map_err(|error| (*line, error))?;
        answers.extend(reply.summary());
        progress(done);
    }
    Ok((answers, HEAP.peak_usage().saturating_sub(before)))
}

impl Row {
    fn new(algorithm: Algorithm, answers: &[Summary], baseline: &[Summary], heap: usize) -> Self {
        let count = |status| answers.iter().filter(|answer| answer.status == status).count();
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let pairs = || answers.iter().zip(baseline);
        let ratio =
            |(cost, cheapest): (f64, f64)| if cost == cheapest { 1.0 } else { cost / cheapest };
        let ratios: Vec<f64> =
            pairs().filter_map(|(ours, base)| ours.cost.zip(base.cost)).map(ratio).collect();
        let expanded: Vec<f64> =
            answers.iter().map(|answer| answer.stats.expanded as f64).collect();
        let mut micros: Vec<f64> = answers.iter().map(|answer| answer.micros).collect();
        micros.sort_by(f64::total_cmp);
        let mut ran = BTreeMap::new();
        for answer in answers {
            *ran.entry(answer.algorithm.name()).or_default() += 1;
        }
        Self {
            algorithm: algorithm.name(),
            ran,
            found: count(Status::Found),
            no_path: count(Status::NoPath) + count(Status::Partial),
            incomplete: count(Status::Incomplete),
            reachability_mismatches: pairs()
                .filter(|(ours, base)| {
                    ours.status != Status::Incomplete && ours.status != base.status
                })
                .count(),
            mean_cost_ratio: (!ratios.is_empty()).then(|| mean(&ratios)),
            max_cost_ratio: ratios.iter().copied().reduce(f64::max),
            mean_expanded: mean(&expanded),
            mean_micros: mean(&micros),
            p99_micros: micros[(micros.len() * 99).div_ceil(100) - 1],
            peak_heap_bytes: heap,
        }
    }

    fn cells(&self) -> [String; 11] {
        let ratio =
            |ratio: Option<f64>| ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.4}"));
        let ran = self.ran.keys().copied().collect::<Vec<_>>().join("+");
        [
            if ran == self.algorithm { ran } else { format!("{} ({ran})", self.algorithm) },
            self.found.to_string(),
            self.no_path.to_string(),
            self.incomplete.to_string(),
            self.reachability_mismatches.to_string(),
            ratio(self.mean_cost_ratio),
            ratio(self.max_cost_ratio),
            format!("{:.0}", self.mean_expanded),
            format!("{:.1}", self.mean_micros),
            format!("{:.1}", self.p99_micros),
            ByteSize(self.peak_heap_bytes as u64).to_string(),
        ]
    }
}

fn chart(title: String, rows: &[Row]) -> Chart {
    let bars = |column: usize, value: fn(&Row) -> f64| {
        rows.iter().map(move |row| (value(row), row.cells()[column].clone()))
    };
    Chart::new(title, rows.iter().map(|row| row.cells()[0].clone()))
        .measure("Mean time, µs", bars(8, |row| row.mean_micros))
        .measure("Mean nodes expanded", bars(7, |row| row.mean_expanded))
        .measure("Mean cost over the cheapest", bars(5, |row| row.mean_cost_ratio.unwrap_or(0.0)))
        .measure("Peak heap", bars(10, |row| row.peak_heap_bytes as f64))
}

fn print(comparison: &Comparison, out: &mut Output) -> Result<(), Failure> {
    let header = [
        "algorithm",
        "found",
        "no path",
        "incomplete",
        "mismatches",
        "cost ratio",
        "worst",
        "expanded",
        "mean µs",
        "p99 µs",
        "peak heap",
    ];
    out.table(&header, comparison.algorithms.iter().map(|row| row.cells().into()))?;
    out.line(format_args!(
        "\n{} queries. Mismatches (of reachability) and cost ratios are against Dijkstra.",
        comparison.queries
    ))
}
