//! Growing walls by a robot's radius.

use crate::canvas::{Canvas, Paint, StackId};
use crate::error::Error;
use crate::options::invalid;

/// Puts `paint` on each tile where a disc around its centre would overlap a tile that `is_source`.
/// `radius` is in units of which a tile's side is `side`.
pub fn inflate(
    canvas: &mut Canvas,
    [radius, side]: [f64; 2],
    is_source: impl Fn(StackId) -> bool,
    paint: Paint,
) -> Result<(), Error> {
    if !(radius >= 0.0 && radius.is_finite()) {
        return Err(invalid(format!("inflate cannot be {radius}; use a radius of 0 or more")));
    }
    let [width, height] = canvas.axes().size();
    // A disc that only touches a wall does not overlap it, however the division rounds.
    let radius = radius / side - 1e-9;
    // By the columns between a tile and a source: how many rows it covers, from its own, each way.
    let rows_covered = |columns: usize| match (columns as f64 - 0.5).max(0.0) {
        gap if gap < radius => ((radius * radius - gap * gap).sqrt() + 0.5).ceil() as u32,
        _ => 0,
    };
    let rows_covered: Vec<u32> = (0..width).map(rows_covered).collect();
    let (mut is_covered, mut nearest) = (vec![false; canvas.tiles.len()], vec![0; width]);
    for is_upward in [false, true] {
        let mut rows_left = vec![0_u32; width];
        for y in (0..height).map(|y| if is_upward { height - 1 - y } else { y }) {
            find_nearest(&canvas.tiles[y * width..][..width], &is_source, &mut nearest);
            for (x, rows_left) in rows_left.iter_mut().enumerate() {
                *rows_left =
                    rows_left.saturating_sub(1).max(*rows_covered.get(nearest[x]).unwrap_or(&0));
                is_covered[y * width + x] |= *rows_left > 0;
            }
        }
    }
    for index in (0..is_covered.len()).filter(|&index| is_covered[index]) {
        canvas.tiles[index] = canvas.painted(canvas.tiles[index], paint);
    }
    Ok(())
}

/// The columns from each tile of a row to its nearest source. With none, more than the row has.
fn find_nearest(row: &[StackId], is_source: impl Fn(StackId) -> bool, nearest: &mut [usize]) {
    let mut gap = row.len();
    for (&tile, nearest) in row.iter().zip(&mut *nearest) {
        gap = if is_source(tile) { 0 } else { gap + 1 };
        *nearest = gap;
    }
    for nearest in nearest.iter_mut().rev() {
        gap = (gap + 1).min(*nearest);
        *nearest = gap;
    }
}
