//! The public voxel maps, beside `pathfinding`'s `astar`.

use std::hint::black_box;

use wayfare::{Points, Query, Searcher, Voxel, Voxels};
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, voxel};
use wayfare_testkit::data;

use crate::HEAP;
use crate::baseline::{DIAGONAL, STRAIGHT, solve};
use crate::timing::{header, micros};

const QUERIES: usize = 100;
/// sqrt(3) straight moves.
const CORNER: u64 = 941_092_001;

/// A flag for each voxel inside a shell of walls.
struct Baseline {
    free: Vec<bool>,
    strides: [i32; 3],
    /// Each with its cost, and the set of places in the cube around that must be free.
    moves: Vec<(Voxel, u64, u32)>,
}

fn offset(place: i32) -> Voxel {
    [place % 3 - 1, place / 3 % 3 - 1, place / 9 - 1]
}

impl Baseline {
    fn new(voxels: &Voxels) -> Self {
        let [width, height, depth] = voxels.size().map(|side| side as i32 + 2);
        let free = (0..width * height * depth).map(|i| {
            voxels.cost([i % width - 1, i / width % height - 1, i / width / height - 1]).is_some()
        });
        let moves = (0..27).map(offset).filter(|&step| step != [0; 3]).map(|step| {
            let room = (0..27)
                .filter(|&place| (0..3).all(|axis| [0, step[axis]].contains(&offset(place)[axis])));
            let cost =
                [0, STRAIGHT, DIAGONAL, CORNER][step.iter().filter(|&&along| along != 0).count()];
            (step, cost, room.fold(0, |set, place| set | 1 << place))
        });
        Self { free: free.collect(), strides: [1, width, width * height], moves: moves.collect() }
    }

    fn path(&self, [from, to]: [Voxel; 2]) -> Option<f64> {
        let successors = |&at: &Voxel| {
            let index = |step: Voxel| {
                (0..3).map(|axis| (at[axis] + 1 + step[axis]) * self.strides[axis]).sum::<i32>()
            };
            let free = (0..27).fold(0, |set, place| {
                set | u32::from(self.free[index(offset(place)) as usize]) << place
            });
            let legal = self.moves.iter().filter(move |&&(.., room)| free & room == room);
            legal.map(move |&(step, cost, _)| ([0, 1, 2].map(|axis| at[axis] + step[axis]), cost))
        };
        solve(from, to, successors, |at| {
            let [x, y, z] = [0, 1, 2].map(|axis| u64::from(at[axis].abs_diff(to[axis])));
            let (long, short) = (x.max(y).max(z), x.min(y).min(z));
            STRAIGHT * long
                + (DIAGONAL - STRAIGHT) * (x + y + z - long - short)
                + (CORNER - DIAGONAL) * short
        })
    }
}

/// Of the maps with these names, or of all.
pub fn speed(names: &[String]) -> Result<(), Error> {
    let Some(folder) = data::folder("the voxel maps") else { return Ok(()) };
    header(&["Map", "Baseline ms", "Our ms", "Speed-up", "Peak MB"]);
    for name in ["Simple", "Complex", "DB1", "A1"]
        .into_iter()
        .filter(|name| names.is_empty() || names.iter().any(|part| name.contains(part)))
    {
        let read = |suffix| {
            let file = folder.join(format!("voxel/{name}.{suffix}"));
            std::fs::read_to_string(&file).map_err(|error| Error::io(&file, &error))
        };
        let (mut reader, mut rows) = (Reader::default(), Vec::new());
        for line in read("3dmap.3dscen")?.lines() {
            if let Some(Row::VoxelQuery { from, to, length, .. }) = reader.line(line)? {
                rows.push(([from, to], length));
            }
        }
        let (rows, before) = (data::spread(&rows, QUERIES), HEAP.current_usage());
        HEAP.reset_peak_usage();
        let (voxels, mut searcher) = (voxel::read(&read("3dmap")?)?, Searcher::new());
        let check = |cost: Option<f64>, length: f64| {
            assert!(cost.is_some_and(|cost| (cost - length).abs() < 1e-5), "{name}: {length}")
        };
        let ours = micros(|| {
            for &([from, to], length) in &rows {
                let answer = black_box(
                    searcher.path(&voxels, &Query::new(from, to).points(Points::Corners)),
                );
                check(answer.ok().and_then(|answer| answer.cost()), length);
            }
        }) / (1e3 * rows.len() as f64);
        let (peak, baseline) = ((HEAP.peak_usage() - before) / 1_000_000, Baseline::new(&voxels));
        let theirs =
            micros(|| rows.iter().for_each(|&(ends, length)| check(baseline.path(ends), length)))
                / (1e3 * rows.len() as f64);
        println!("| {name} | {theirs:.3} | {ours:.3} | {:.1} | {peak} |", theirs / ours);
    }
    Ok(())
}
