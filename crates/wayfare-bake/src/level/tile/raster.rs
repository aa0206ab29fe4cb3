//! Rasterising: the heights at which each triangle passes through each column of a tile.
//!
//! Every number depends only on the triangle and the column, so two tiles agree where they overlap.

use std::ops::Range;

use super::face::{Face, Point, bounds, lerp};

/// The part of a triangle that is in one column.
#[derive(Clone, Copy, Default)]
pub struct Fragment {
    pub low: f64,
    pub high: f64,
    pub face: u32,
    column: u32,
}

/// A square of columns, with the fragments in each from the lowest up.
#[derive(Default)]
pub struct Raster {
    /// The world cell of the first column.
    pub origin: [f64; 2],
    pub width: usize,
    fragments: Vec<Fragment>,
    /// By column, the index of its first fragment.
    starts: Vec<u32>,
    unsorted: Vec<Fragment>,
    /// By column of the current row, the heights of the current triangle.
    row: Vec<[f64; 2]>,
}

impl Raster {
    pub fn fill(&mut self, origin: [f64; 2], width: usize, faces: &[Face]) {
        (self.origin, self.width) = (origin, width);
        self.unsorted.clear();
        self.row.resize(width, [0.0; 2]);
        (0..).zip(faces).for_each(|(index, face)| self.add(index, face));
        self.sort();
    }

    #[inline]
    pub fn column(&self, column: usize) -> &[Fragment] {
        &self.fragments[self.starts[column] as usize..self.starts[column + 1] as usize]
    }

    /// The world position of a column's lowest corner.
    #[inline]
    pub fn corner(&self, column: usize) -> [f64; 2] {
        [
            self.origin[0] + (column % self.width) as f64,
            self.origin[1] + (column / self.width) as f64,
        ]
    }

    /// The column at a world position, if it is in the square.
    pub fn column_at(&self, at: [f64; 2]) -> Option<usize> {
        let [x, z] = [0, 1].map(|axis| at[axis] - self.origin[axis]);
        let inside = 0.0..self.width as f64;
        (inside.contains(&x) && inside.contains(&z)).then(|| z as usize * self.width + x as usize)
    }

    /// The columns along one axis that an interval enters. A wall that stands exactly between two
    /// columns is in the one behind it.
    #[inline]
    fn span(&self, axis: usize, [low, high]: [f64; 2], face: &Face) -> Range<usize> {
        let Range { mut start, mut end } = cells_of([low, high]);
        if start == end && face.normal[2] == 0.0 {
            (start, end) =
                if face.normal[axis] > 0.0 { (start - 1, end) } else { (start, end + 1) };
        }
        self.local(axis, start..end)
    }

    #[inline]
    fn local(&self, axis: usize, Range { start, end }: Range<i64>) -> Range<usize> {
        let local = |at: i64| (at - self.origin[axis] as i64).clamp(0, self.width as i64) as usize;
        local(start)..local(end)
    }

    fn add(&mut self, index: u32, face: &Face) {
        let ([low, high], [a, b, c]) = (bounds(&face.corners), face.corners);
        for row in self.span(1, [low[1], high[1]], face) {
            let near = self.origin[1] + row as f64;
            let (mut outline, mut count) = ([[0.0; 3]; 6], 0);
            for edge in [[a, b], [b, c], [c, a]] {
                if let Some(ends) = clip(edge, near) {
                    outline[count..count + 2].copy_from_slice(&ends);
                    count += 2;
                }
            }
            let (outline, [left, right]) = (&outline[..count], bounds(&outline[..count]));
            let columns = self.span(0, [left[0], right[0]], face);
            if columns.is_empty() {
                continue;
            }
            if left[2] == right[2] || cells_of([left[0], right[0]]).nth(1).is_none() {
                self.row[columns.clone()].fill([left[2], right[2]]);
            } else {
                self.measure_row(outline, columns.clone());
            }
            self.unsorted.extend(columns.map(|column| {
                let [low, high] = self.row[column];
                Fragment { low, high, face: index, column: (row * self.width + column) as u32 }
            }));
        }
    }

    /// A triangle is highest and lowest in a column on the outline of its part in that row.
    fn measure_row(&mut self, outline: &[Point], columns: Range<usize>) {
        self.row[columns.clone()].fill([f64::INFINITY, f64::NEG_INFINITY]);
        for (index, &from) in outline.iter().enumerate() {
            let to = outline[if index + 1 == outline.len() { 0 } else { index + 1 }];
            let [left, right] = if from[0] <= to[0] { [from, to] } else { [to, from] };
            if left[0] == right[0] {
                // Both of its ends are the ends of other edges too.
                continue;
            }
            let slope = (right[2] - left[2]) / (right[0] - left[0]);
            for column in self.local(0, cells_of([left[0], right[0]])) {
                let x = self.origin[0] + column as f64;
                let start = if x <= left[0] { left[2] } else { left[2] + slope * (x - left[0]) };
                let end = if x + 1.0 >= right[0] {
                    right[2]
                } else {
                    left[2] + slope * (x + 1.0 - left[0])
                };
                let [lower, higher] = if start < end { [start, end] } else { [end, start] };
                let [low, high] = &mut self.row[column];
                *low = if lower < *low { lower } else { *low };
                *high = if higher > *high { higher } else { *high };
            }
        }
    }

    /// A counting sort by column, and then a sort of each column by height.
    fn sort(&mut self) {
        self.starts.clear();
        self.starts.resize(self.width * self.width + 2, 0);
        self.unsorted.iter().for_each(|fragment| self.starts[fragment.column as usize + 2] += 1);
        (1..self.starts.len()).for_each(|column| self.starts[column] += self.starts[column - 1]);
        self.fragments.resize(self.unsorted.len(), Fragment::default());
        for fragment in &self.unsorted {
            let next = &mut self.starts[fragment.column as usize + 1];
            self.fragments[*next as usize] = *fragment;
            *next += 1;
        }
        for ends in self.starts.windows(2).filter(|ends| ends[1] - ends[0] > 1) {
            self.fragments[ends[0] as usize..ends[1] as usize]
                .sort_by(|a, b| a.low.total_cmp(&b.low));
        }
    }
}

/// The world cells that an interval enters. Casts are much faster than `floor` on some processors.
#[inline]
fn cells_of([low, high]: [f64; 2]) -> Range<i64> {
    let (start, end) = (low as i64, high as i64);
    start - i64::from(start as f64 > low)..end + i64::from((end as f64) < high)
}

/// The part of an edge in the row that starts at `near`.
#[inline(always)]
fn clip([a, b]: [Point; 2], near: f64) -> Option<[Point; 2]> {
    let ([first, last], far) = (if a[1] <= b[1] { [a, b] } else { [b, a] }, near + 1.0);
    let at = |z: f64| lerp(first, last, (z - first[1]) / (last[1] - first[1]));
    let within = |end: Point| match end[1] {
        z if z < near => at(near),
        z if z > far => at(far),
        _ => end,
    };
    (last[1] >= near && first[1] <= far).then(|| [within(a), within(b)])
}
