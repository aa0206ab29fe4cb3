//! How long large files take to open, and how that grows with their size.

use std::path::Path;

use wayfare::Grid;
use wayfare_formats::{Error, Export, Map, OpenOptions, open, parse};
use wayfare_testkit::Rng;

use crate::HEAP;
use crate::report::Markdown;
use crate::timing::best_micros;

const GRIDS: &[&str] = &["txt", "map", "png", "yaml", "npy", "csv", "json"];
const GRAPHS: &[&str] = &["gr", "csv", "json"];

pub fn speed(out: &mut Markdown) -> Result<(), Error> {
    out.header(&[
        "File",
        "MB",
        "Seconds",
        "Peak heap MB",
        "Time over a tenth's",
        "Heap over a tenth's",
    ]);
    let folder = tempfile::tempdir().map_err(|error| Error::io(&std::env::temp_dir(), &error))?;
    for (name, formats, maps) in [
        ("4096x4096", GRIDS, [noise(4096)?, noise(1295)?]),
        ("A million arcs", GRAPHS, [random_graph(1_000_000)?, random_graph(100_000)?]),
    ] {
        for format in formats {
            let file = folder.path().join("map").with_extension(format);
            let ([bytes, time, heap], tenth) =
                (measure(&maps[0], &file)?, measure(&maps[1], &file)?);
            out.row(format!(
                "| {name}, `.{format}` | {:.0} | {:.2} | {:.0} | {:.1} | {:.1} |",
                bytes / 1e6,
                time / 1e6,
                heap / 1e6,
                time / tenth[1],
                heap / tenth[2]
            ));
        }
    }
    Ok(())
}

/// Saves a map, and opens it again. Returns the file's size, the time in microseconds and the peak heap.
fn measure(map: &Map, file: &Path) -> Result<[f64; 3], Error> {
    let mut bytes = 0;
    for (path, contents) in Export::new(map, file)?.files {
        bytes += contents.len();
        std::fs::write(&path, contents).map_err(|error| Error::io(&path, &error))?;
    }
    HEAP.reset_peak_usage();
    let (before, options) = (HEAP.current_usage(), OpenOptions::default());
    open(file, &options)?;
    let heap = HEAP.peak_usage() - before;
    Ok([bytes as f64, best_micros(|| drop(open(file, &options))), heap as f64])
}

/// A grid in which a fifth of the cells are walls.
fn noise(side: usize) -> Result<Map, Error> {
    let mut rng = Rng::with_seed(1);
    let walls: Vec<bool> = (0..side * side).map(|_| rng.u8(..5) == 0).collect();
    let grid = Grid::from_walls(side, side, |[x, y]| walls[y as usize * side + x as usize])?;
    Ok(Map::Grid(grid.into()))
}

/// A graph with four arcs from each node, to nodes picked at random.
fn random_graph(arcs: u32) -> Result<Map, Error> {
    let (mut rng, nodes) = (Rng::with_seed(1), arcs / 4);
    let arc = |arc| format!("a {} {} {}\n", 1 + arc / 4, rng.u32(1..=nodes), rng.u32(1..10_000));
    let lines: String = (0..arcs).map(arc).collect();
    parse(&format!("p sp {nodes} {arcs}\n{lines}"), &OpenOptions::default())
}
