//! Detects walls and ceilings, which show that a model is level geometry and not a navmesh.

use super::{Point, normal};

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
pub fn unwalkable_parts(triangles: &[[Point; 3]]) -> Option<&'static str> {
    let (mut total, mut walls) = (0.0, 0.0);
    let (mut up, mut down) = (Vec::new(), Vec::new());
    for triangle in triangles {
        let [x, y, z] = normal(triangle);
        let area = (x * x + y * y + z * z).sqrt();
        total += area;
        if y.abs() <= UPRIGHT * area {
            walls += area;
        } else {
            if y > 0.0 { &mut up } else { &mut down }.push(triangle);
        }
    }
    if walls > WALL_SHARE * total {
        return Some("walls (with Y up)");
    }
    // A floor with the wrong winding also faces down. A real ceiling lies above or below another
    // face.
    let samples = down.iter().step_by(down.len().div_ceil(SAMPLES).max(1));
    let count = samples.len();
    let stacked = samples.filter(|face| up.iter().any(|floor| is_stacked(face, floor)));
    (down.len() * 10 > up.len() && stacked.count() * 2 > count).then_some("ceilings")
}

/// Whether the centroid of a face is above or below a floor. The back side of that floor does not
/// count.
fn is_stacked(face: &[Point; 3], floor @ &[a, b, c]: &[Point; 3]) -> bool {
    let middle = [0, 1, 2].map(|axis| face.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0);
    [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| normal(&[from, to, middle])[1] >= 0.0)
        && !face.iter().all(|corner| floor.contains(corner))
}
