//! Counting the connected areas of a grid.

use std::ops::Range;

use super::layout::Layout;
use super::moves::Rule;
use super::terrain::WALL;

/// Joins each run of free cells with the runs that it touches in the row above.
pub fn count(layout: &Layout, rule: Rule) -> u64 {
    // Under the other rules a diagonal move can always be made as two straight ones.
    let reach = i32::from(rule == Rule::Always);
    let mut parents: Vec<u32> = Vec::new();
    let mut above: Vec<(Range<i32>, u32)> = Vec::new();
    let mut regions = 0;
    for y in 0..layout.height {
        let mut row = Vec::new();
        for run in runs(layout, y) {
            let id = parents.len() as u32;
            parents.push(id);
            regions += 1;
            let first = above.partition_point(|(other, _)| other.end + reach <= run.start);
            for (_, other) in
                above[first..].iter().take_while(|(other, _)| other.start - reach < run.end)
            {
                let other = root(&mut parents, *other);
                regions -= u64::from(other != id);
                parents[other as usize] = id;
            }
            row.push((run, id));
        }
        above = row;
    }
    regions
}

fn runs(layout: &Layout, y: i32) -> impl Iterator<Item = Range<i32>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..layout.width).find(|&x| layout.class([x, y]) != WALL)?;
        end = (start..=layout.width).find(|&x| layout.class([x, y]) == WALL)?;
        Some(start..end)
    })
}

fn root(parents: &mut [u32], mut id: u32) -> u32 {
    while parents[id as usize] != id {
        parents[id as usize] = parents[parents[id as usize] as usize];
        id = parents[id as usize];
    }
    id
}
