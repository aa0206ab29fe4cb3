//! The borders between cells that an edge runs along.

use wayfare::Cell;

use super::affine::Point;
use super::lattice::Lattice;
use super::raster::TOLERANCE;

/// The neighbours of a cell whose border with it an edge runs along. The edge must overlap the
/// border shrunk about its middle by the factor `core`. All is in lattice space.
pub fn neighbours_across(
    lattice: &Lattice,
    cell: Cell,
    edge: [Point; 2],
    core: f64,
) -> impl Iterator<Item = Cell> {
    lattice.sides(cell).filter(move |&(side, _)| runs_along(edge, side, core)).map(|(_, next)| next)
}

fn runs_along(edge: [Point; 2], side: [Point; 2], core: f64) -> bool {
    let Some((length, [[from, from_away], [to, to_away]])) = to_segment_frame(side, edge) else {
        // Two sides of a hexagon are points if the map's side length is 0.
        return to_segment_frame(edge, side).is_some_and(|(length, [[along, away], _])| {
            along.abs() <= length / 2.0 + TOLERANCE && away.abs() <= TOLERANCE
        });
    };
    let reach = core * length / 2.0;
    let (first, last) = (from.min(to).max(-reach), from.max(to).min(reach));
    let away = |along: f64| from_away + (to_away - from_away) * (along - from) / (to - from);
    (to - from).abs() > TOLERANCE
        && first <= last
        && away(first).abs().max(away(last).abs()) <= 2.0 * TOLERANCE
}

/// The length of a segment, and the points in its own frame: the distance along it from its middle,
/// and the distance to its side. `None` if the segment has no length.
fn to_segment_frame(
    [[x0, y0], [x1, y1]]: [Point; 2],
    points: [Point; 2],
) -> Option<(f64, [Point; 2])> {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let length = (dx * dx + dy * dy).sqrt();
    let placed = |[x, y]: Point| {
        let (x, y) = (x - (x0 + x1) / 2.0, y - (y0 + y1) / 2.0);
        [(x * dx + y * dy) / length, (y * dx - x * dy) / length]
    };
    (length > TOLERANCE).then(|| (length, points.map(placed)))
}
