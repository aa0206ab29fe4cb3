//! The outline of a vehicle.

use wayfare::{Error, ErrorKind};

use crate::motion::{Point, distance};

const MAX_CORNERS: usize = 64;
/// Half the side of the square that stands for a vehicle of no size. So it cannot slip between two walls that touch.
pub const SPECK: f64 = 1e-8;

#[derive(Clone)]
pub struct Footprint {
    corners: Vec<Point>,
    /// Convex shapes that meet whatever the moving outline meets: the whole if it is convex, and otherwise its sides.
    pub pieces: Vec<Vec<Point>>,
    /// The distances from the pose to the nearest point of the outline, and to the farthest.
    pub inscribed: f64,
    pub circumscribed: f64,
}

/// It is positive if the way from `a` over `b` to `c` bends from +x toward +y.
#[inline]
pub fn bend(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub fn rectangle(length: f64, width: f64) -> Vec<Point> {
    let (x, y) = (length / 2.0, width / 2.0);
    vec![[x, y], [-x, y], [-x, -y], [x, -y]]
}

fn sides(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> + Clone {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The distance from the origin to a side.
fn distance_to([a, b]: [Point; 2]) -> f64 {
    let along = [b[0] - a[0], b[1] - a[1]];
    let share = (-(a[0] * along[0] + a[1] * along[1])
        / (along[0] * along[0] + along[1] * along[1]))
        .clamp(0.0, 1.0);
    distance([0.0; 2], [a[0] + share * along[0], a[1] + share * along[1]])
}

impl Footprint {
    /// With no corners, it is a point.
    pub fn new(corners: &[Point]) -> Result<Self, Error> {
        let refuse = |fault: &str| {
            Err(Error::new(ErrorKind::InvalidOption, format!("the footprint {fault}")))
        };
        let mut corners =
            if corners.is_empty() { rectangle(2.0 * SPECK, 2.0 * SPECK) } else { corners.to_vec() };
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if corners.len() > MAX_CORNERS {
            return refuse(&format!("has {} corners; give at most {MAX_CORNERS}", corners.len()));
        } else if !corners.as_flattened().iter().all(|number| number.abs() <= 1e6) {
            return refuse(
                "has a number that is too large or not finite; keep it within a million cells",
            );
        }
        let straddles =
            |[a, b]: [Point; 2], [c, d]: [Point; 2]| bend(a, b, c) * bend(a, b, d) < 0.0;
        if sides(&corners)
            .any(|one| sides(&corners).any(|other| straddles(one, other) && straddles(other, one)))
        {
            return refuse("crosses itself; list its corners in order around it");
        }
        let area: f64 = sides(&corners).map(|[a, b]| bend([0.0; 2], a, b)).sum();
        if area.abs() < SPECK * SPECK {
            return refuse(
                "has no area; give a length and a width above 0, or three or more corners",
            );
        }
        let is_convex =
            sides(&corners).all(|[a, b]| corners.iter().all(|&c| bend(a, b, c) * area >= 0.0));
        let footprint = Self {
            pieces: if is_convex {
                vec![corners.clone()]
            } else {
                sides(&corners).map(Vec::from).collect()
            },
            inscribed: sides(&corners).map(distance_to).fold(f64::INFINITY, f64::min),
            circumscribed: corners
                .iter()
                .map(|&corner| distance([0.0; 2], corner))
                .fold(0.0, f64::max),
            corners,
        };
        if footprint.inscribed > 1e-9 && !footprint.contains([0.0; 2]) {
            return refuse(
                "does not contain 0,0; measure its corners from the point that the pose gives",
            );
        }
        Ok(footprint)
    }

    pub fn contains(&self, point: Point) -> bool {
        let is_crossed = |&[a, b]: &[Point; 2]| {
            (a[1] > point[1]) != (b[1] > point[1]) && (bend(a, b, point) > 0.0) == (b[1] > a[1])
        };
        sides(&self.corners).filter(is_crossed).count() % 2 == 1
    }
}
