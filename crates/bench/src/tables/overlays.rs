//! What an overlay adds to the time of flow fields, ranges and searches.

use wayfare::{Algorithm, Cell, Error, FlowField, Query, Range, Searcher};

use crate::report::Markdown;
use crate::timing::{ask_once, best_micros};
use crate::workloads::grids::Workload;

type Overlay = fn(Cell) -> f64;

const OVERLAYS: [(&str, Overlay); 3] = [
    ("Nothing", |_| 0.0),
    ("One cell in 101", |[x, y]| if (31 * x + 17 * y * y) % 101 == 0 { 5.0 } else { 0.0 }),
    ("Every cell", |_| 0.001),
];

pub fn slowdown(out: &mut Markdown, workloads: &[Workload]) {
    out.header(&["Map", "The overlay adds to", "Flow field", "Range", "`astar`", "`auto`"]);
    for workload in workloads {
        let bare = micros(workload, None);
        for (name, overlay) in OVERLAYS {
            let times = micros(workload, Some(overlay)).into_iter().zip(bare);
            let ratios =
                Vec::from_iter(times.map(|(with, without)| format!("{:.1}", with / without)));
            out.row(format!("| {} | {name} | {} |", workload.name, ratios.join(" | ")));
        }
    }
}

/// The times of a flow field, a range, and a query by `astar` and by `auto`.
fn micros(Workload { grid, queries, .. }: &Workload, overlay: Option<Overlay>) -> [f64; 4] {
    let unit = |query: Query<Cell>| overlay.into_iter().fold(query, Query::overlay);
    let (origin, mut searcher) = (queries[0][0], Searcher::new());
    let done = |result: Result<(), Error>| result.expect("a workload's queries are valid");
    let [astar, auto] = [Algorithm::AStar, Algorithm::Auto].map(|algorithm| {
        let query = |from, to| unit(Query::new(from, to).algorithm(algorithm));
        ask_once(queries, |&[from, to]| done(searcher.path(grid, &query(from, to)).map(drop))).0
    });
    let flow = best_micros(|| done(FlowField::with_options(grid, &[origin], unit).map(drop)));
    let range = best_micros(|| done(Range::for_each(grid, origin, f64::MAX, unit, |_, _, _| {})));
    [flow, range, astar, auto]
}
