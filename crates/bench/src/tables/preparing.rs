//! How the time of `prepare` grows with the map, and what a graph's indexes give after edits.

use std::hint::black_box;

use wayfare::{Answer, Graph, GraphBuilder, Grid, IndexInfo, NavMesh, Prepare, Query, Searcher};
use wayfare_formats::Error;
use wayfare_testkit::{Board, Rng, close};

use super::graphs::roads;
use crate::report::Markdown;
use crate::timing::{ask_once, seconds};
use crate::workloads::grids::{Workload, with_terrain};

/// The seconds that preparing took, and what it built.
type Built = (f64, Vec<IndexInfo>);

macro_rules! prepare {
    ($map:expr) => {{
        let mut map = $map;
        let (result, time) = seconds(|| map.prepare(&Prepare::new()));
        result?;
        Ok((time, map.indexes()))
    }};
}

pub fn scaling(out: &mut Markdown) -> Result<(), Error> {
    out.header(&[
        "Map",
        "Size",
        "Seconds",
        "Indexes",
        "Ten times the size",
        "Seconds",
        "Indexes",
        "Time ratio",
    ]);
    type Kind = (&'static str, usize, fn(usize) -> Result<Built, Error>);
    let kinds: [Kind; 5] = [
        ("Smooth terrain", 26_214, |cells| prepare!(smooth(cells.isqrt())?)),
        ("Patches of terrain", 26_214, |cells| prepare!(patches(cells.isqrt())?)),
        ("Noise of costs", 26_214, |cells| prepare!(noise(cells.isqrt())?)),
        ("Triangles with holes", 10_000, |count| prepare!(triangles(count)?)),
        ("Random graph", 500, |nodes| prepare!(random_graph(nodes as u32)?)),
    ];
    for (name, size, build) in kinds {
        let cells = |size, (time, indexes): &Built| {
            let names: Vec<_> = indexes.iter().map(|index| index.kind.name()).collect();
            format!(
                "{size} | {time:.2} | {}",
                if names.is_empty() { "none".into() } else { names.join(", ") }
            )
        };
        let (small, large) = (build(size)?, build(10 * size)?);
        out.row(format!(
            "| {name} | {} | {} | {:.1} |",
            cells(size, &small),
            cells(10 * size, &large),
            large.0 / small.0
        ));
    }
    Ok(())
}

/// Rolling ground, whose cost changes a little from each cell to the next.
fn smooth(side: usize) -> Result<Grid, Error> {
    let cost = |cell: [i32; 2]| {
        let [x, y] = cell.map(f64::from);
        5.0 + 2.0 * (x / 23.0).sin() * (y / 31.0).cos() + 2.0 * ((x + 2.0 * y) / 57.0).sin()
    };
    Ok(Grid::from_costs(side, side, cost)?)
}

fn patches(side: usize) -> Result<Grid, Error> {
    let grid = Grid::from_walls(side, side, |_| false)?;
    Ok(with_terrain(&Workload { name: String::new(), grid, queries: Vec::new() })?.grid)
}

fn noise(side: usize) -> Result<Grid, Error> {
    let rng = &mut Rng::with_seed(1);
    let board = Board::new(side, side, |_| f64::from(rng.u8(1..=9)));
    Ok(Grid::from_costs(side, side, |cell| board.cost(cell))?)
}

/// A jittered lattice of about this many triangles, with one square in ten missing.
fn triangles(count: usize) -> Result<NavMesh, Error> {
    let (rng, side, mut builder) =
        (&mut Rng::with_seed(1), (count * 5 / 9).isqrt() + 1, NavMesh::builder());
    let mut point = |at: usize| [at % side, at / side].map(|place| place as f64 + 0.4 * rng.f64());
    let points: Vec<_> = (0..side * side).map(&mut point).collect();
    for at in (0..side * (side - 1)).filter(|at| at % side + 1 < side && rng.u8(..10) > 0) {
        let [a, b, c, d] = [at, at + 1, at + side + 1, at + side].map(|at| points[at]);
        builder.polygon([a, b, c]).polygon([a, c, d]);
    }
    Ok(builder.build()?)
}

fn random_graph(nodes: u32) -> Result<Graph, Error> {
    let (rng, mut builder) = (&mut Rng::with_seed(1), GraphBuilder::undirected());
    for _ in 0..3 * nodes {
        builder.edge(rng.u32(..nodes), rng.u32(..nodes), f64::from(rng.u8(1..100)))?;
    }
    Ok(builder.build())
}

pub fn edited_graph(out: &mut Markdown) -> Result<(), Error> {
    out.header(&["Edits", "Goals", "Unprepared µs", "Prepared µs", "Speed-up"]);
    let (arcs, mut builder) = (roads(300), GraphBuilder::directed());
    for &(from, to, weight) in &arcs {
        builder.edge(from, to, weight.into())?;
    }
    let mut graphs = [builder.build(), builder.build()];
    graphs[1].prepare(&Prepare::new())?;
    for (name, count, factor, goals) in [
        ("None", 0, 1.0, 8),
        ("100 arcs dearer", 100, 3.0, 1),
        ("1,000 arcs dearer", 1000, 3.0, 1),
        ("10 arcs cheaper", 10, 0.5, 1),
        ("100 arcs cheaper", 100, 0.5, 1),
        ("1,000 arcs cheaper", 1000, 0.9, 1),
    ] {
        let rng = &mut Rng::with_seed(1);
        let edits: Vec<_> = (0..count).map(|_| arcs[rng.usize(..arcs.len())]).collect();
        let mut node = || rng.u32(..graphs[0].node_count() as u32);
        let queries: Vec<_> = (0..100)
            .map(|_| Query::to_any(node(), Vec::from_iter((0..goals).map(|_| node()))))
            .collect();
        let time = |graph: &Graph| {
            let (mut graph, mut searcher) = (graph.clone(), Searcher::new());
            edits.iter().try_for_each(|&(from, to, weight)| {
                graph.link(from, to, factor * f64::from(weight))
            })?;
            let (time, costs) = ask_once(&queries, |query| {
                black_box(searcher.path(&graph, query)).map(Answer::cost)
            });
            Ok::<_, Error>((time, costs.into_iter().collect::<Result<Vec<_>, _>>()?))
        };
        let ((before, expected), (after, costs)) = (time(&graphs[0])?, time(&graphs[1])?);
        assert!(
            expected.iter().zip(costs).all(|(a, b)| close(a.unwrap_or(-1.0), b.unwrap_or(-1.0)))
        );
        out.row(format!("| {name} | {goals} | {before:.0} | {after:.0} | {:.1} |", before / after));
    }
    Ok(())
}
