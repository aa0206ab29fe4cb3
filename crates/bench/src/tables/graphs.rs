//! Prepared graphs against `fast_paths`, a contraction hierarchy.

use std::hint::black_box;

use wayfare::{Algorithm, GraphBuilder, IndexKind, Prepare, Query, Searcher};
use wayfare_formats::Error;
use wayfare_testkit::{Rng, data};

use super::grids::{rebuild, time_baseline, time_queries};
use crate::peers::astar::Baseline;
use crate::report::Markdown;
use crate::report::plot::{Dot, Panel};
use crate::timing::{ask_once, seconds};
use crate::workloads::{self, read_text};

/// Each arc's tail, head and weight.
type Arcs = Vec<(u32, u32, u32)>;

const QUERIES: usize = 1000;

pub fn speed(out: &mut Markdown) -> Result<(), Error> {
    out.header(&[
        "Graph",
        "Nodes",
        "`fast_paths` build s",
        "Our build s",
        "`fast_paths` µs",
        "Our µs",
        "Speed-up",
        "Our index MB",
    ]);
    if let Some(folder) = data::folder("rome99 and brc202d") {
        compare_on_grid(out)?;
        let text = read_text(&folder.join("graphs/rome99.gr"))?;
        let arc = |line: &str| {
            let mut numbers =
                line.strip_prefix("a ")?.split(' ').filter_map(|field| field.parse::<u32>().ok());
            Some((numbers.next()? - 1, numbers.next()? - 1, numbers.next()?))
        };
        compare_on_graph(out, "rome99", &text.lines().filter_map(arc).collect())?;
    }
    compare_on_graph(out, "roads", &roads(1000))
}

/// A directed road network of `side * side` junctions on a jittered lattice. Three streets in ten
/// are missing and one in ten is one-way; every 10th is twice as fast and every 100th four times.
pub fn roads(side: u32) -> Arcs {
    let (rng, mut arcs) = (&mut Rng::with_seed(3), Vec::new());
    for node in 0..side * side {
        let (x, y) = (node % side, node / side);
        for (next, line, inside) in [(node + 1, y, x + 1 < side), (node + side, x, y + 1 < side)] {
            let speed = if line % 100 == 50 {
                4
            } else if line % 10 == 0 {
                2
            } else {
                1
            };
            let (time, kind) =
                (rng.u32(400..1600) / speed, if speed > 1 { 19 } else { rng.u8(..20) });
            arcs.extend((inside && kind > 5 && kind != 6).then_some((node, next, time)));
            arcs.extend((inside && kind > 5 && kind != 7).then_some((next, node, time)));
        }
    }
    arcs
}

/// The peer's build time, its mean query time with the path built, and its costs.
fn time_peer(arcs: &Arcs, queries: &[[u32; 2]]) -> (Dot, Vec<Option<f64>>) {
    let (peer, build) = seconds(|| {
        let mut input = fast_paths::InputGraph::new();
        for &(from, to, weight) in arcs {
            input.add_edge(from as usize, to as usize, weight as usize);
        }
        input.freeze();
        fast_paths::prepare(&input)
    });
    let mut calculator = fast_paths::create_calculator(&peer);
    let (micros, costs) = ask_once(queries, |&[from, to]| {
        calculator.calc_path(&peer, from as usize, to as usize).map(|path| path.get_weight() as f64)
    });
    (Dot { name: "fast_paths", seconds: build, micros }, costs)
}

/// Adds a row of the table, and a panel of the plot.
fn compare_on_graph(out: &mut Markdown, name: &str, arcs: &Arcs) -> Result<(), Error> {
    let (graph, set_up) = seconds(|| {
        let mut builder = GraphBuilder::directed();
        arcs.iter()
            .try_for_each(|&(from, to, weight)| builder.edge(from, to, weight.into()).map(drop))?;
        Ok::<_, Error>(builder.build())
    });
    let (mut graph, rng) = (graph?, &mut Rng::with_seed(5));
    let nodes = graph.node_count() as u32;
    let queries: Vec<_> = (0..QUERIES).map(|_| [rng.u32(..nodes), rng.u32(..nodes)]).collect();
    let (peer, costs) = time_peer(arcs, &queries);
    let mut searcher = Searcher::new();
    let mut time = |graph: &wayfare::Graph, count: usize| {
        let (micros, found) = ask_once(&queries[..count], |&[from, to]| {
            black_box(searcher.path(graph, &Query::new(from, to)))
                .expect("nodes of the graph")
                .cost()
        });
        assert_eq!(found, costs[..count]);
        micros
    };
    let plain = Dot { name: "wayfare", seconds: set_up, micros: time(&graph, QUERIES / 20) };
    let (result, build) = seconds(|| graph.prepare(&Prepare::new()));
    result?;
    assert!(graph.indexes().iter().any(|index| index.kind == IndexKind::HubLabels));
    let ours =
        Dot { name: "wayfare, prepared", seconds: set_up + build, micros: time(&graph, QUERIES) };
    let size = graph.indexes().iter().map(|index| index.bytes).sum::<usize>() as f64 / 1e6;
    out.row(format!(
        "| {name} | {nodes} | {:.2} | {:.2} | {:.1} | {:.1} | {:.1} | {size:.0} |",
        peer.seconds,
        ours.seconds,
        peer.micros,
        ours.micros,
        peer.micros / ours.micros
    ));
    out.panels.push(Panel {
        title: format!("{name} (graph, {nodes} nodes)"),
        dots: vec![peer, plain, ours],
    });
    Ok(())
}

/// The same for one grid, which the peer is given as a graph of cells.
fn compare_on_grid(out: &mut Markdown) -> Result<(), Error> {
    let workload = &workloads::grids::load(&["brc202d".into()], QUERIES)?[0];
    let (grid, width) = (&workload.grid, workload.grid.width() as i32);
    let id = |[x, y]: [i32; 2]| (y * width + x) as u32;
    let mut arcs = Vec::new();
    for [x, y] in (0..grid.height() as i32).flat_map(|y| (0..width).map(move |x| [x, y])) {
        for [dx, dy] in (0..9).map(|i| [i % 3 - 1, i / 3 - 1]).filter(|&offset| offset != [0, 0]) {
            if [[x, y], [x + dx, y], [x, y + dy], [x + dx, y + dy]]
                .iter()
                .all(|&cell| grid.cost(cell).is_some())
            {
                arcs.push((
                    id([x, y]),
                    id([x + dx, y + dy]),
                    if dx * dy == 0 { 13_860 } else { 19_601 },
                ));
            }
        }
    }
    let (peer, _) =
        time_peer(&arcs, &workload.queries.iter().map(|ends| ends.map(id)).collect::<Vec<_>>());
    let (baseline, costs) = time_baseline(workload);
    let (_, copy) = seconds(|| black_box(Baseline::new(grid)));
    let (rebuilt, set_up) = seconds(|| rebuild(grid));
    let mut grid = rebuilt?;
    let plain = time_queries(workload, &grid, Algorithm::Auto, &costs)?;
    let (result, build) = seconds(|| grid.prepare(&Prepare::new()));
    result?;
    let prepared = time_queries(workload, &grid, Algorithm::Auto, &costs)?;
    out.row(format!(
        "| brc202d | {} | {:.2} | {:.2} | {:.1} | {prepared:.1} | {:.1} | {:.0} |",
        grid.free_cells(),
        peer.seconds,
        set_up + build,
        peer.micros,
        peer.micros / prepared,
        grid.indexes().iter().map(|index| index.bytes).sum::<usize>() as f64 / 1e6
    ));
    let dots = vec![
        peer,
        Dot { name: "pathfinding", seconds: copy, micros: baseline },
        Dot { name: "wayfare", seconds: set_up, micros: plain },
        Dot { name: "wayfare, prepared", seconds: set_up + build, micros: prepared },
    ];
    out.panels.push(Panel { title: "brc202d (grid)".into(), dots });
    Ok(())
}
