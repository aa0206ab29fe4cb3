//! Finding the bodies near a point.

use super::Body;
use crate::geometry::{Vec2, square};

/// Bodies are sorted into levels by their reach, which doubles from each level to the next. Each level has its
/// own size of cell, so that one giant does not slow the search among the rest.
const LEVELS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Entry {
    at: Vec2,
    reach: f64,
    /// Its level and its row of cells. Several rows can share a bucket.
    row: u32,
    body: u32,
}

/// A body that is near another.
#[derive(Clone, Copy, Default)]
pub struct Neighbour {
    pub body: u32,
    pub distance: f64,
    /// The direction toward it.
    pub toward: Vec2,
    /// The space between the two edges. It is negative if they overlap.
    pub gap: f64,
}

/// A hash table of square cells, which is filled by a counting sort. The cells of a row have consecutive buckets,
/// so a search reads a few runs of memory.
#[derive(Clone, Default)]
pub struct SpatialHash {
    /// The greatest reach in each level. It is 0 if the level is empty.
    reaches: [f64; LEVELS],
    /// The number of cells in a unit of length, in each level.
    scales: [f64; LEVELS],
    /// The levels from this one on are empty.
    levels: usize,
    /// The index of each bucket's first entry, and then the number of entries.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<(Entry, u32)>,
}

/// The column and the row of a position. The sum keeps them positive, so that the conversion rounds down.
#[inline]
fn cell(at: Vec2, cells_per_length: f64) -> [i64; 2] {
    let scaled = at * cells_per_length + (1_u64 << 40) as f64;
    [scaled.x as i64, scaled.y as i64]
}

#[inline]
fn row_key(level: usize, row: i64) -> u32 {
    (row as u32).wrapping_mul(LEVELS as u32) + level as u32
}

impl SpatialHash {
    #[inline]
    fn bucket(&self, row: u32, column: i64) -> usize {
        let count = self.starts.len() - 1;
        let first = (u64::from(row.wrapping_mul(0x13c6_ef37)) * count as u64) >> 32;
        (first as usize).wrapping_add(column as usize) & (count - 1)
    }

    pub fn make_room(&mut self, bodies: usize) {
        self.entries.resize(bodies, Entry::default());
        self.unsorted.resize(bodies, Default::default());
        self.starts.resize((2 * bodies).next_power_of_two() + 1, 0);
    }

    /// `least_reach` is that of the smallest body.
    pub fn fill(&mut self, bodies: &[Body], least_reach: f64) {
        self.reaches = [0.0; LEVELS];
        self.starts.clear();
        self.make_room(bodies.len());
        let per_reach = 1.0 / least_reach;
        for (body, &Body { at, reach, .. }) in (0..).zip(bodies) {
            let level = ((reach * per_reach) as u32).max(1).ilog2().min(LEVELS as u32 - 1);
            self.reaches[level as usize] = self.reaches[level as usize].max(reach);
            self.unsorted[body as usize].0 = Entry { at, reach, row: level, body };
        }
        self.scales = self.reaches.map(|reach| 0.5 / reach);
        self.levels =
            self.reaches.iter().rposition(|&reach| reach > 0.0).map_or(0, |last| last + 1);
        for index in 0..self.unsorted.len() {
            let Entry { at, row: level, .. } = self.unsorted[index].0;
            let [column, row] = cell(at, self.scales[level as usize]);
            let row = row_key(level as usize, row);
            let bucket = self.bucket(row, column);
            (self.unsorted[index].0.row, self.unsorted[index].1) = (row, bucket as u32);
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &(entry, bucket) in &self.unsorted {
            self.starts[bucket as usize] -= 1;
            self.entries[self.starts[bucket as usize] as usize] = entry;
        }
    }

    /// Lists each body whose own reach and this one together span the distance from a point. `buffer` is scratch memory.
    #[inline]
    pub fn list_near<'a>(&self, at: Vec2, reach: f64, buffer: &'a mut Vec<u32>) -> &'a [u32] {
        if buffer.len() <= self.entries.len() {
            buffer.resize(self.entries.len() + 1, 0);
        }
        let (buckets, mut count) = (self.starts.len() - 1, 0);
        // It writes every entry and keeps only some, because a branch here would often be mispredicted.
        let mut scan = |first: usize, end: usize, row: u32, mask: u32| {
            for entry in &self.entries[self.starts[first] as usize..self.starts[end] as usize] {
                buffer[count] = entry.body;
                let is_near = entry.at.distance_squared(at) < square(reach + entry.reach);
                count += usize::from(is_near & (entry.row & mask == row));
            }
        };
        for (level, (&most, &scale)) in
            self.reaches.iter().zip(&self.scales).enumerate().take(self.levels)
        {
            let range = Vec2::splat(reach + most);
            let ([left, top], [right, bottom]) = (cell(at - range, scale), cell(at + range, scale));
            let columns = (right.abs_diff(left) as usize).saturating_add(1);
            if most == 0.0 {
                continue;
            } else if columns.saturating_mul(columns) > buckets {
                scan(0, buckets, level as u32, LEVELS as u32 - 1);
                continue;
            }
            for row in (top..bottom.saturating_add(1)).map(|row| row_key(level, row)) {
                let first = self.bucket(row, left);
                scan(first, buckets.min(first + columns), row, u32::MAX);
                if first + columns > buckets {
                    scan(0, first + columns - buckets, row, u32::MAX);
                }
            }
        }
        &buffer[..count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_comparing_every_pair_finds() {
        wayfare_testkit::for_seeds(60, |rng| {
            let (side, largest) = (rng.f64() * 300.0, 1.0 + square(rng.f64()) * 400.0);
            let mut body = |_| Body {
                at: (Vec2::new(rng.f64(), rng.f64()) - 0.5) * side,
                reach: 1.0 + largest * rng.f64().powi(20),
                ..Body::default()
            };
            let bodies = Vec::from_iter((0..300).map(&mut body));
            let (mut hash, mut buffer) = (SpatialHash::default(), Vec::new());
            hash.fill(&bodies, 1.0);
            for one in &bodies {
                let mut found = hash.list_near(one.at, one.reach, &mut buffer).to_vec();
                found.sort_unstable();
                let is_near = |other: &Body| one.at.distance(other.at) < one.reach + other.reach;
                let expected = (0..).zip(&bodies).filter(|(_, other)| is_near(other));
                assert_eq!(found, Vec::from_iter(expected.map(|(index, _)| index)));
            }
        });
    }
}
