//! Detects walls and ceilings, which show that a model is level geometry and not a navmesh.

use super::skirts::Floors;
use super::{Limits, Point, centroid, height_at, normal};

/// A face that leans less than this from the vertical is a wall.
const UPRIGHT: f64 = 0.02;
/// Baked meshes have a few vertical slivers, so walls count only above this fraction of the area.
const WALL_SHARE: f64 = 0.01;
const SAMPLES: usize = 32;

pub fn bounds(points: &[Point]) -> [Point; 2] {
    [f64::min, f64::max].map(|pick| {
        [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    })
}

/// Names the walls or ceilings of a model, if it has any.
pub fn unwalkable_parts(triangles: &[[Point; 3]], limits: Limits) -> Option<&'static str> {
    let (mut total, mut upright) = (0.0, Vec::new());
    let (mut up, mut down) = (Vec::new(), Vec::new());
    for triangle in triangles {
        let [x, y, z] = normal(triangle);
        let area = (x * x + y * y + z * z).sqrt();
        total += area;
        if y.abs() <= UPRIGHT * area {
            upright.push((triangle, area));
        } else {
            if y > 0.0 { &mut up } else { &mut down }.push(triangle);
        }
    }
    let is_much = |area: f64| area > WALL_SHARE * total;
    if is_much(upright.iter().map(|&(_, area)| area).sum()) {
        let (floors, mut walls) = (Floors::new(&up, &down, limits), 0.0);
        for (_, area) in upright.into_iter().filter(|(face, _)| !floors.has_skirt(face)) {
            walls += area;
            if is_much(walls) {
                return Some("walls");
            }
        }
    }
    // A floor with the wrong winding also faces down. A real ceiling lies above or below another
    // face.
    let samples = down.iter().step_by(down.len().div_ceil(SAMPLES).max(1));
    let count = samples.len();
    let stacked =
        samples.filter(|face| up.iter().any(|floor| is_stacked(face, floor, limits.seam)));
    (down.len() * 10 > up.len() && stacked.count() * 2 > count).then_some("ceilings")
}

/// Whether the centroid of a face is above or below a floor. A face in the floor's own plane, such
/// as its back side, does not count.
fn is_stacked(face: &[Point; 3], floor: &[Point; 3], seam: f64) -> bool {
    let middle = centroid(face);
    height_at(floor, middle).is_some_and(|height| (height - middle[1]).abs() > seam)
}
