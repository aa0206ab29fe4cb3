//! The public navmeshes, beside the `polyanya` crate and Detour.

use std::hint::black_box;

use wayfare::{Algorithm, MapFile, NavMesh, Prepare, Query, Searcher};
use wayfare_formats::Error;
use wayfare_testkit::mesh::Point;

use crate::peers::detour;
use crate::report::Markdown;
use crate::timing::{ask_once, best_micros, seconds};
use crate::workloads::meshes::{Workload, read_mesh};

/// One library's answers to a list of queries.
pub struct Run {
    /// The mean time of a query.
    pub micros: f64,
    /// `None` where the goal was not reached.
    pub lengths: Vec<Option<f64>>,
}

impl Run {
    fn new(queries: &[[Point; 2]], mut length: impl FnMut([Point; 2]) -> Option<f64>) -> Self {
        let (micros, lengths) = ask_once(queries, |&ends| length(ends));
        Self { micros, lengths }
    }

    /// Four cells of a row: the mean and the worst ratio of a length to the exact one, the count of paths
    /// that stop short, and the count whose length differs by more than `f32` rounding explains.
    fn compare_lengths(&self, exact: &Self) -> String {
        let pairs = || self.lengths.iter().zip(&exact.lengths).map(|(&a, &b)| (a, b));
        let both = || pairs().filter_map(|(length, exact)| length.zip(exact));
        let ratios: Vec<_> = both().filter(|pair| pair.1 > 0.0).map(|(a, b)| a / b).collect();
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        let worst = ratios.iter().copied().fold(0.0, f64::max);
        let partial = pairs().filter(|pair| matches!(pair, (None, Some(_)))).count();
        let differ = both().filter(|(a, b)| (a - b).abs() > 1e-4 + 1e-5 * b).count()
            + pairs().filter(|pair| matches!(pair, (Some(_), None))).count();
        format!("{mean:.4} | {worst:.3} | {partial} | {differ}")
    }
}

fn run_wayfare(mesh: &NavMesh, queries: &[[Point; 2]], algorithm: Algorithm) -> Run {
    let mut searcher = Searcher::new();
    Run::new(queries, |[from, to]| {
        let query = Query::new(from, to).algorithm(algorithm);
        black_box(searcher.path(mesh, &query)).expect("ends on the mesh").cost()
    })
}

/// The crate reads the file itself, and bakes the mesh as it does.
#[cfg(feature = "polyanya")]
fn run_polyanya_crate(Workload { file, queries, .. }: &Workload) -> Option<Run> {
    let file = polyanya::PolyanyaFile::from_file(&file.to_string_lossy());
    let mesh = polyanya::Mesh::try_from(file).expect("a public mesh");
    Some(Run::new(queries, |ends| {
        let [from, to] = ends.map(|at| polyanya::Coords::on_mesh(at.map(|x| x as f32).into()));
        black_box(mesh.path(from, to)).map(|path| f64::from(path.length))
    }))
}

#[cfg(not(feature = "polyanya"))]
fn run_polyanya_crate(_: &Workload) -> Option<Run> {
    eprintln!("skipped: the `polyanya` crate (build with --features polyanya)");
    None
}

fn run_detour(workload: &Workload, notes: &mut Vec<String>) -> Option<Run> {
    let Workload { name, mesh, queries, .. } = workload;
    let outlines = mesh.polygons().map(|id| mesh.outline(id).expect("a current polygon"));
    let pieces: Vec<_> = outlines.flat_map(detour::split).collect();
    let (micros, lengths) = detour::run(&pieces, queries)
        .inspect_err(|error| eprintln!("skipped: Detour (needs c++ and librecast-dev): {error}"))
        .ok()?;
    if pieces.len() > mesh.polygons().count() {
        notes.push(format!(
            "Detour allows {} corners a polygon, so it has {name} in {} pieces.",
            detour::CORNERS,
            pieces.len()
        ));
    }
    Some(Run { micros, lengths })
}

/// Prepares, saves and loads the mesh. Returns the loaded mesh, and a row with the times and sizes.
fn prepare(Workload { name, file, mesh, queries }: &Workload) -> Result<(NavMesh, String), Error> {
    let (read, mut prepared) =
        (best_micros(|| drop(black_box(read_mesh(file)))) / 1e3, mesh.clone());
    let (result, build) = seconds(|| prepared.prepare(&Prepare::new()));
    result?;
    let index = prepared.indexes().iter().map(|index| index.bytes).sum::<usize>() as f64 / 1e6;
    let bytes = MapFile::from(prepared).to_bytes();
    let open = || MapFile::from_bytes(&bytes)?.navmesh();
    let (load, size) = (best_micros(|| drop(black_box(open()))) / 1e3, bytes.len() as f64 / 1e6);
    let row = format!(
        "| {name} | {} | {} | {read:.0} | {build:.2} | {index:.1} | {size:.1} | {load:.0} |",
        mesh.polygons().count(),
        queries.len()
    );
    Ok((open()?.flat().expect("a flat mesh"), row))
}

pub fn speed(out: &mut Markdown, workloads: &[Workload], peers: bool) -> Result<(), Error> {
    out.header(&[
        "Mesh",
        "Method",
        "µs",
        "Times the crate",
        "Times Detour",
        "Mean length",
        "Worst length",
        "Partial",
        "Not shortest",
    ]);
    let (mut rows, mut notes) = (Vec::new(), Vec::new());
    for workload @ Workload { name, mesh, queries, .. } in workloads {
        let (prepared, row) = prepare(workload)?;
        let reference = peers.then(|| run_polyanya_crate(workload)).flatten();
        let detour = peers.then(|| run_detour(workload, &mut notes)).flatten();
        let exact = run_wayfare(mesh, queries, Algorithm::Polyanya);
        let corridor = run_wayfare(mesh, queries, Algorithm::Corridor);
        let indexed = run_wayfare(&prepared, queries, Algorithm::Auto);
        let runs = [
            ("The `polyanya` crate", reference.as_ref()),
            ("Detour", detour.as_ref()),
            ("`polyanya`", Some(&exact)),
            ("`corridor`", Some(&corridor)),
            ("`auto`, prepared", Some(&indexed)),
        ];
        for (method, run) in runs {
            let Some(run @ Run { micros, .. }) = run else { continue };
            let [first, second] = [&reference, &detour].map(|peer| {
                peer.as_ref().map_or(String::new(), |peer| format!("{:.2}", peer.micros / micros))
            });
            let lengths = run.compare_lengths(&exact);
            out.row(format!(
                "| {name} | {method} | {micros:.1} | {first} | {second} | {lengths} |"
            ));
        }
        rows.push(row);
    }
    notes.iter().for_each(|note| out.paragraph(note));
    out.header(&[
        "Mesh",
        "Polygons",
        "Queries",
        "Read ms",
        "Prepare s",
        "Index MB",
        "File MB",
        "Load ms",
    ]);
    rows.into_iter().for_each(|row| out.row(row));
    Ok(())
}
