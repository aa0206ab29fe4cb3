//! The public voxel maps beside `pathfinding`'s `astar`, and what `prepare` gains among voxels.

use std::hint::black_box;

use wayfare::{Points, Prepare, Query, Searcher, Voxel, Voxels};
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, voxel};
use wayfare_testkit::{Rng, close, data};

use crate::HEAP;
use crate::peers::voxel_astar::VoxelBaseline;
use crate::report::Markdown;
use crate::timing::{ask_once, seconds};
use crate::workloads::{is_chosen, read_text, sample, voxels};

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

/// Times generated maps with and without landmarks, and again after some edits.
pub fn prepared(out: &mut Markdown) -> Result<(), Error> {
    out.header(&["Map", "Prepare s", "Index MB", "Unprepared ms", "Speed-up", "After 20 edits"]);
    let rng = &mut Rng::with_seed(5);
    let maps = [
        ("Rooms", voxels::rooms(rng)?),
        ("Tunnels", voxels::tunnels(rng)?),
        ("Terrain", voxels::terrain(rng)?),
    ];
    for (name, mut plain) in maps {
        let queries: Vec<_> =
            (0..QUERIES).map(|_| [(); 2].map(|()| voxels::spot(rng, &plain, true))).collect();
        let mut indexed = plain.clone();
        let (outcome, time) = seconds(|| indexed.prepare(&Prepare::new()));
        outcome?;
        let megabytes =
            indexed.indexes().iter().map(|index| index.bytes).sum::<usize>() / 1_000_000;
        let (unprepared, fresh) = compare([&plain, &indexed], &queries);
        for builds in [true, false].repeat(10) {
            let (spot, class) = (voxels::spot(rng, &plain, builds), if builds { '#' } else { '.' });
            plain.set(spot, class).and_then(|()| indexed.set(spot, class))?;
        }
        let (_, edited) = compare([&plain, &indexed], &queries);
        out.row(format!(
            "| {name} | {time:.1} | {megabytes} | {unprepared:.2} | {fresh:.1} | {edited:.1} |"
        ));
    }
    Ok(())
}

/// The milliseconds that a query takes on the first map, and how many times faster it is on the second.
fn compare(maps: [&Voxels; 2], queries: &[[Voxel; 2]]) -> (f64, f64) {
    let mut searcher = Searcher::new();
    let [(slow, expected), (fast, found)] = maps.map(|map| {
        ask_once(queries, |&[from, to]| {
            let answer = searcher.path(map, &Query::new(from, to));
            answer.ok().and_then(|answer| answer.cost()).unwrap_or(f64::INFINITY)
        })
    });
    assert!(expected.into_iter().zip(found).all(|(a, b)| close(a, b)));
    (slow / 1e3, slow / fast)
}
