//! The exact Euclidean distance transform, in two passes and in integers (Meijster, Roerdink and Hesselink).

/// The gap of a cell whose column has no obstacle.
const NONE: u32 = u32::MAX;

/// Gives `found` the index of each cell that is within `reach` of an obstacle, and the distance between their
/// centres. The obstacles are given row by row. The time does not depend on the reach.
pub fn for_each_distance(
    obstacles: impl Iterator<Item = bool>,
    width: usize,
    reach: u32,
    mut found: impl FnMut(usize, f64),
) {
    let (gaps, mut envelope) = (column_gaps(obstacles, width), Vec::new());
    for (y, row) in gaps.chunks(width).enumerate() {
        lower_envelope(row, reach, &mut envelope);
        let ends = envelope.iter().skip(1).map(|next| next.first).chain([width as i64]);
        for (parabola, end) in envelope.iter().zip(ends) {
            for x in parabola.first..end {
                let squared = parabola.at(x);
                if squared <= i64::from(reach).pow(2) {
                    found(y * width + x as usize, (squared as f64).sqrt());
                }
            }
        }
    }
}

/// The number of rows from each cell to the nearest obstacle in its column.
fn column_gaps(obstacles: impl Iterator<Item = bool>, width: usize) -> Vec<u32> {
    let mut gaps = Vec::from_iter(obstacles.map(|is_obstacle| if is_obstacle { 0 } else { NONE }));
    for index in width..gaps.len() {
        gaps[index] = gaps[index].min(gaps[index - width].saturating_add(1));
    }
    for index in (width..gaps.len()).rev() {
        gaps[index - width] = gaps[index - width].min(gaps[index].saturating_add(1));
    }
    gaps
}

/// The squared distance along a row to the nearest obstacle of one column.
struct Parabola {
    column: i64,
    squared_gap: i64,
    /// The first cell of the row for which no other column is nearer.
    first: i64,
}

impl Parabola {
    fn at(&self, x: i64) -> i64 {
        (x - self.column).pow(2) + self.squared_gap
    }

    /// The first cell at which it is below a parabola to its left.
    fn overtakes(&self, left: &Self) -> i64 {
        (self.at(0) - left.at(0)).div_euclid(2 * (self.column - left.column)) + 1
    }
}

/// Finds the parabolas that are lowest somewhere in a row, from left to right.
fn lower_envelope(gaps: &[u32], reach: u32, envelope: &mut Vec<Parabola>) {
    envelope.clear();
    for (column, &gap) in (0..).zip(gaps).filter(|&(_, &gap)| gap <= reach) {
        let mut new = Parabola { column, squared_gap: i64::from(gap).pow(2), first: 0 };
        while envelope.pop_if(|last| new.at(last.first) < last.at(last.first)).is_some() {}
        new.first = envelope.last().map_or(0, |last| new.overtakes(last));
        if new.first < gaps.len() as i64 {
            envelope.push(new);
        }
    }
}
