//! Rasterising: the heights at which each triangle passes through each column of a tile.
//!
//! Every number depends only on the triangle and the column, so two tiles agree where they overlap.

use std::ops::Range;

use super::face::{Face, Point, greater, lesser};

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
}

impl Raster {
    pub fn fill(&mut self, origin: [f64; 2], width: usize, faces: &[Face]) {
        (self.origin, self.width) = (origin, width);
        self.unsorted.clear();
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
        let mut corners = face.corners;
        corners.sort_unstable_by(|a, b| a[1].total_cmp(&b[1]));
        let [first, middle, last] = corners;
        let [long, lower, upper] = [[first, last], [first, middle], [middle, last]].map(Side::new);
        for row in self.span(1, [first[1], last[1]], face) {
            let near = self.origin[1] + row as f64;
            let [start, end] = [greater(near, first[1]), lesser(near + 1.0, last[1])];
            let bend = lesser(greater(middle[1], start), end);
            let short = if middle[1] < start { &upper } else { &lower };
            // The outline of the triangle's part in this row. Points repeat where it has fewer than five.
            let outline = [
                long.after(start),
                short.after(start),
                short.before(bend),
                if middle[1] > end { lower.before(end) } else { upper.before(end) },
                long.before(end),
            ];
            self.add_row(index, face, row, outline);
        }
    }

    /// A triangle is highest and lowest in a column on the outline of its part in that row.
    #[inline(always)]
    fn add_row(&mut self, index: u32, face: &Face, row: usize, outline: [Profile; 5]) {
        let extent = |axis: usize| {
            let values = outline.map(|point| point[axis]);
            [lesser, greater].map(|pick| values.into_iter().fold(values[0], pick))
        };
        let (across, heights, first) = (extent(0), extent(1), row * self.width);
        let columns = self.span(0, across, face);
        let fragment = |column: usize, [low, high]: [f64; 2]| Fragment {
            low,
            high,
            face: index,
            column: (first + column) as u32,
        };
        if heights[0] == heights[1] || cells_of(across).nth(1).is_none() {
            return self.unsorted.extend(columns.map(|column| fragment(column, heights)));
        }
        let edges: [_; 5] = std::array::from_fn(|edge| {
            let (a, b) = (outline[edge], outline[(edge + 1) % 5]);
            let slope = if a[0] == b[0] { 0.0 } else { (b[1] - a[1]) / (b[0] - a[0]) };
            (a, slope, [lesser(a[0], b[0]), greater(a[0], b[0])])
        });
        let origin = self.origin[0];
        self.unsorted.extend(columns.map(|column| {
            let (x, mut low, mut high) = (origin + column as f64, f64::INFINITY, f64::NEG_INFINITY);
            for (from, slope, [left, right]) in edges {
                let ends = [greater(x, left), lesser(x + 1.0, right)];
                let [start, end] = ends.map(|at| from[1] + slope * (at - from[0]));
                let penalty = if ends[0] <= ends[1] { 0.0 } else { f64::INFINITY };
                low = lesser(low, lesser(start, end) + penalty);
                high = greater(high, greater(start, end) - penalty);
            }
            fragment(column, [low, high])
        }));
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

/// A point of a row: its x and its height.
type Profile = [f64; 2];

/// A side of a triangle, from its lower z to its higher.
struct Side {
    ends: [Point; 2],
    /// How x and the height change with z.
    slopes: Profile,
}

impl Side {
    #[inline(always)]
    fn new(ends @ [a, b]: [Point; 2]) -> Self {
        Self { ends, slopes: [0, 2].map(|axis| (b[axis] - a[axis]) / (b[1] - a[1])) }
    }

    /// Its point at some z. If it runs along that z, its first point.
    #[inline(always)]
    fn after(&self, z: f64) -> Profile {
        let [x, start, height] = self.ends[0];
        if z <= start { [x, height] } else { self.before(z) }
    }

    /// Its point at some z. If it runs along that z, its last point.
    #[inline(always)]
    fn before(&self, z: f64) -> Profile {
        let [a, b] = self.ends;
        if z >= b[1] {
            [b[0], b[2]]
        } else {
            [a[0] + self.slopes[0] * (z - a[1]), a[2] + self.slopes[1] * (z - a[1])]
        }
    }
}
