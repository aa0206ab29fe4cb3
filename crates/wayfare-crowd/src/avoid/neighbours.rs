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
    /// The index of each bucket's first entry, and then the number of entries.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<(Entry, u32)>,
}

/// The cell along one axis. The sum keeps it positive, so that the conversion rounds down.
#[inline]
fn cell(at: f64, cells_per_length: f64) -> i64 {
    (at * cells_per_length + (1_u64 << 40) as f64) as i64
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

    /// `least_reach` is that of the smallest body.
    pub fn fill(&mut self, bodies: &[Body], least_reach: f64) {
        self.reaches = [0.0; LEVELS];
        self.unsorted.clear();
        let per_reach = 1.0 / least_reach;
        for (body, &Body { at, reach, .. }) in (0..).zip(bodies) {
            let level = ((reach * per_reach) as u32).max(1).ilog2().min(LEVELS as u32 - 1);
            self.reaches[level as usize] = self.reaches[level as usize].max(reach);
            self.unsorted.push((Entry { at, reach, row: level, body }, 0));
        }
        self.starts.clear();
        self.starts.resize((2 * bodies.len()).next_power_of_two() + 1, 0);
        let scales = self.reaches.map(|reach| 0.5 / reach);
        for index in 0..self.unsorted.len() {
            let Entry { at, row: level, .. } = self.unsorted[index].0;
            let row = row_key(level as usize, cell(at.y, scales[level as usize]));
            let bucket = self.bucket(row, cell(at.x, scales[level as usize]));
            (self.unsorted[index].0.row, self.unsorted[index].1) = (row, bucket as u32);
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(bodies.len(), Entry::default());
        for &(entry, bucket) in &self.unsorted {
            self.starts[bucket as usize] -= 1;
            self.entries[self.starts[bucket as usize] as usize] = entry;
        }
    }

    /// Lists each body whose own reach and this one together span the distance from a point.
    #[inline]
    pub fn list_near(&self, at: Vec2, reach: f64, found: &mut Vec<u32>) {
        found.clear();
        let buckets = self.starts.len() - 1;
        for (level, &most) in self.reaches.iter().enumerate().filter(|(_, most)| **most > 0.0) {
            let (scale, range) = (0.5 / most, reach + most);
            let [left, right] = [at.x - range, at.x + range].map(|x| cell(x, scale));
            let [top, bottom] = [at.y - range, at.y + range].map(|y| cell(y, scale));
            let columns = (right.abs_diff(left) as usize).saturating_add(1);
            if columns.saturating_mul(columns) > buckets {
                let is_in_level = |row| row as usize % LEVELS == level;
                Self::scan(&self.entries, is_in_level, at, reach, found);
                continue;
            }
            for row in (top..=bottom).map(|row| row_key(level, row)) {
                let first = self.bucket(row, left);
                let mut scan = |first: usize, end: usize| {
                    let run = self.starts[first] as usize..self.starts[end] as usize;
                    Self::scan(&self.entries[run], |other| other == row, at, reach, found);
                };
                scan(first, buckets.min(first + columns));
                if first + columns > buckets {
                    scan(0, first + columns - buckets);
                }
            }
        }
    }

    /// It writes every entry and keeps only some, because a branch here would often be mispredicted.
    #[inline]
    fn scan(entries: &[Entry], is_wanted: impl Fn(u32) -> bool, at: Vec2, reach: f64, found: &mut Vec<u32>) {
        let mut count = found.len();
        found.resize(count + entries.len(), 0);
        for entry in entries {
            found[count] = entry.body;
            let is_near = entry.at.distance_squared(at) < square(reach + entry.reach);
            count += usize::from(is_near & is_wanted(entry.row));
        }
        found.truncate(count);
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
            let (mut hash, mut found) = (SpatialHash::default(), Vec::new());
            hash.fill(&bodies, 1.0);
            for one in &bodies {
                hash.list_near(one.at, one.reach, &mut found);
                found.sort_unstable();
                let is_near = |other: &Body| one.at.distance(other.at) < one.reach + other.reach;
                let expected = (0..).zip(&bodies).filter(|(_, other)| is_near(other));
                assert_eq!(found, Vec::from_iter(expected.map(|(index, _)| index)));
            }
        });
    }
}
