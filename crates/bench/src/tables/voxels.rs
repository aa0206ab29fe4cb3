//! The public voxel maps, beside `pathfinding`'s `astar`.

use std::hint::black_box;

use wayfare::{Points, Query, Searcher};
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, voxel};
use wayfare_testkit::data;

use crate::HEAP;
use crate::peers::voxel_astar::VoxelBaseline;
use crate::report::Markdown;
use crate::timing::ask_once;
use crate::workloads::{is_chosen, read_text, sample};

const QUERIES: usize = 100;

/// Times the maps whose names contain one of `names`.
pub fn speed(out: &mut Markdown, names: &[String]) -> Result<(), Error> {
    let Some(folder) = data::folder("the voxel maps") else { return Ok(()) };
    out.header(&["Map", "Baseline ms", "Our ms", "Speed-up", "Peak MB"]);
    for name in ["Simple", "Complex", "DB1", "A1"].into_iter().filter(|name| is_chosen(name, names))
    {
        let read = |suffix| read_text(&folder.join(format!("voxel/{name}.{suffix}")));
        let (mut reader, mut rows) = (Reader::default(), Vec::new());
        for line in read("3dmap.3dscen")?.lines() {
            if let Some(Row::VoxelQuery { from, to, length, .. }) = reader.line(line)? {
                rows.push(([from, to], length));
            }
        }
        let (rows, before) = (sample(&rows, QUERIES), HEAP.current_usage());
        HEAP.reset_peak_usage();
        let (voxels, mut searcher) = (voxel::read(&read("3dmap")?)?, Searcher::new());
        let check = |cost: Option<f64>, length: f64| {
            assert!(cost.is_some_and(|cost| (cost - length).abs() < 1e-5), "{name}: {length}")
        };
        let (ours, _) = ask_once(&rows, |&([from, to], length)| {
            let query = Query::new(from, to).points(Points::Corners);
            let answer = black_box(searcher.path(&voxels, &query));
            check(answer.ok().and_then(|answer| answer.cost()), length);
        });
        let (peak, baseline) =
            ((HEAP.peak_usage() - before) / 1_000_000, VoxelBaseline::new(&voxels));
        let (theirs, _) = ask_once(&rows, |&(ends, length)| check(baseline.path(ends), length));
        let [ours, theirs] = [ours, theirs].map(|micros| micros / 1e3);
        out.row(format!("| {name} | {theirs:.3} | {ours:.3} | {:.1} | {peak} |", theirs / ours));
    }
    Ok(())
}
