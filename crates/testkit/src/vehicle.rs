//! A validator for the paths of vehicles, and formulas for the shortest ones in open space.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// x, y and a heading in degrees.
pub type Pose = [f64; 3];
type Point = [f64; 2];

fn wrapped(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

fn polar(x: f64, y: f64) -> (f64, f64) {
    (x.hypot(y), y.atan2(x))
}

/// The goal as seen from the start, at a radius of 1, with its heading in radians.
fn relative(from: Pose, to: Pose, radius: f64) -> [f64; 3] {
    let ((sin, cos), [dx, dy]) =
        (from[2].to_radians().sin_cos(), [to[0] - from[0], to[1] - from[1]]);
    [(dx * cos + dy * sin) / radius, (dy * cos - dx * sin) / radius, (to[2] - from[2]).to_radians()]
}

/// The length of the shortest forward path, by the formulas of Shkel and Lumelsky (2001).
pub fn dubins_length(from: Pose, to: Pose, radius: f64) -> f64 {
    let [x, y, turn] = relative(from, to, radius);
    let ((d, bearing), arc) = (polar(x, y), |angle: f64| angle.rem_euclid(TAU));
    let words = [1.0, -1.0].into_iter().flat_map(|side: f64| {
        let (a, b) = (-side * bearing, side * (turn - bearing));
        let ((sa, ca), (sb, cb), cab) = (a.sin_cos(), b.sin_cos(), (a - b).cos());
        let (square, angle) =
            (2.0 + d * d - 2.0 * cab + 2.0 * d * (sa - sb), (cb - ca).atan2(d + sa - sb));
        let lsl = arc(angle - a) + square.sqrt() + arc(b - angle);
        let middle = TAU - (1.0 - square / 8.0).acos();
        let first = arc(angle - a + middle / 2.0);
        let lrl = first + middle + arc(b - a - first + middle);
        let line = (d * d - 2.0 + 2.0 * cab + 2.0 * d * (sa + sb)).sqrt();
        let angle = (-ca - cb).atan2(d + sa + sb) - (-2.0_f64).atan2(line);
        [lsl, lrl, arc(angle - a) + line + arc(angle - b)]
    });
    // A word that cannot join the poses is NaN, which `min` passes over.
    radius * words.fold(f64::INFINITY, f64::min)
}

/// The length of the shortest path with reversing, by formulas 8.1 to 8.11 of Reeds and Shepp (1990).
pub fn reeds_shepp_length(from: Pose, to: Pose, radius: f64) -> f64 {
    let [x, y, phi] = relative(from, to, radius);
    let backward = [x * phi.cos() + y * phi.sin(), x * phi.sin() - y * phi.cos()];
    let mirrors = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
    let goals = [[x, y], backward]
        .into_iter()
        .flat_map(|[x, y]| mirrors.map(|[a, b]| [a * x, b * y, a * b * phi]));
    radius * goals.flat_map(reeds_shepp_words).fold(f64::INFINITY, f64::min)
}

fn reeds_shepp_words([x, y, phi]: [f64; 3]) -> [f64; 8] {
    let total =
        |first: f64, middle: f64, last: f64| wrapped(first).abs() + middle + wrapped(last).abs();
    let (same, theta) = polar(x - phi.sin(), y - 1.0 + phi.cos());
    let [xi, eta] = [x + phi.sin(), y - 1.0 - phi.cos()];
    let (other, psi) = polar(xi, eta);
    let four_arcs = |u: f64, v: f64| {
        let (a, b) = (u.sin() - (u - v).sin(), u.cos() - (u - v).cos() - 1.0);
        let is_turned = 2.0 * ((u - v).cos() - v.cos() - u.cos()) + 3.0 < 0.0;
        let t = (eta * a - xi * b).atan2(xi * a + eta * b) + if is_turned { PI } else { 0.0 };
        total(t, 2.0 * u.abs(), t - u + v - phi)
    };
    let [near, far] = [same, other].map(|apart| (apart * apart - 4.0).sqrt());
    let (lsr, bow) = (psi + 2_f64.atan2(far), 2.0 * (same / 4.0).asin());
    let (lrl, lrsl, lrsr) = (theta - bow / 2.0 + PI, theta + near.atan2(-2.0), psi + FRAC_PI_2);
    let lrslr = (far * xi - 2.0 * eta).atan2(-2.0 * xi - far * eta);
    let [opposed, equal] = [(2.0 + other) / 4.0, (20.0 - other * other) / 16.0].map(f64::acos);
    [
        total(theta, same, phi - theta),
        total(lsr, far, lsr - phi),
        total(lrl, bow, phi - lrl - bow),
        four_arcs(opposed, -opposed),
        four_arcs(-equal, -equal),
        total(lrsl, FRAC_PI_2 + (near - 2.0).abs(), phi - FRAC_PI_2 - lrsl),
        total(lrsr, FRAC_PI_2 + (other - 2.0).abs(), lrsr + FRAC_PI_2 - phi),
        total(lrslr, PI + (far - 4.0).abs(), lrslr - phi),
    ]
}

/// A vehicle among walls.
pub struct Driver<'a> {
    /// Whether a cell is a wall or off the map.
    pub is_wall: &'a dyn Fn([i32; 2]) -> bool,
    /// The corners of the vehicle at the pose 0, 0, 0. There are none for a point.
    pub footprint: &'a [Point],
    /// The turning radius.
    pub radius: f64,
}

/// What the validator has measured.
#[derive(Debug, Default)]
pub struct Measures {
    /// How far the vehicle drives forward, and how far in reverse.
    pub lengths: [f64; 2],
    /// The indexes of the poses at which it changes between those.
    pub reversals: Vec<usize>,
}

/// The area of the part of a polygon that lies in a cell.
fn area_in_cell(polygon: &[Point], cell: [i32; 2]) -> f64 {
    let mut corners =
        Vec::from_iter(polygon.iter().map(|at| [0, 1].map(|i| at[i] - f64::from(cell[i]) - 0.5)));
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let depth = |at: Point| 0.5 - sign * at[axis];
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let kept = sides.flat_map(|(&a, &b)| {
            let crossing = [0, 1].map(|i| a[i] + (b[i] - a[i]) * depth(a) / (depth(a) - depth(b)));
            (depth(a) >= 0.0)
                .then_some(a)
                .into_iter()
                .chain((depth(a) * depth(b) < 0.0).then_some(crossing))
        });
        corners = kept.collect();
    }
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>().abs() / 2.0
}

impl Driver<'_> {
    /// Whether the vehicle overlaps no wall at a pose.
    pub fn fits(&self, [x, y, degrees]: Pose) -> bool {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let corners = Vec::from_iter(
            self.footprint.iter().map(|[a, b]| [x + a * cos - b * sin, y + a * sin + b * cos]),
        );
        let [columns, rows] = [0, 1].map(|axis| {
            let cells = corners.iter().map(|corner| corner[axis].floor() as i32);
            cells.clone().min().unwrap_or(1)..=cells.max().unwrap_or(0)
        });
        let mut cells = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
        match corners.is_empty() {
            true => !(self.is_wall)([x, y].map(|at| at.floor() as i32)),
            false => cells.all(|cell| !(self.is_wall)(cell) || area_in_cell(&corners, cell) < 1e-7),
        }
    }

    /// Checks that each pose follows from the last by a short arc no tighter than the radius, and that the vehicle
    /// fits at several points of the straight line between them.
    pub fn check(&self, path: &[Pose]) -> Result<Measures, String> {
        let (mut measures, mut gear) = (Measures::default(), None);
        for (index, ends) in path.windows(2).enumerate() {
            let [from, to] = [ends[0], ends[1]];
            let turn = wrapped((to[2] - from[2]).to_radians());
            let [along, aside, _] =
                relative([from[0], from[1], from[2] + turn.to_degrees() / 2.0], to, 1.0);
            let length = if turn == 0.0 {
                along.abs()
            } else {
                along.abs() * turn / 2.0 / (turn / 2.0).sin()
            };
            let between = |share: f64| {
                [
                    from[0] + share * (to[0] - from[0]),
                    from[1] + share * (to[1] - from[1]),
                    from[2] + share * turn.to_degrees(),
                ]
            };
            let faults = [
                (length > 1.0 + 1e-9, "goes more than a cell"),
                (aside.abs() > 1e-7, "slides sideways"),
                (turn.abs() * self.radius > length + 1e-7, "turns too tightly"),
                (
                    ![0.0, 0.25, 0.5, 0.75, 1.0].into_iter().all(|share| self.fits(between(share))),
                    "meets a wall",
                ),
            ];
            if let Some((_, fault)) = faults.iter().find(|fault| fault.0) {
                return Err(format!("from pose {index}, {from:?}, to {to:?} the vehicle {fault}"));
            }
            measures.lengths[usize::from(along < 0.0)] += length;
            if length > 1e-11 && gear.replace(along < 0.0) == Some(along > 0.0) {
                measures.reversals.push(index);
            }
        }
        Ok(measures)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn validator_finds_each_kind_of_fault() {
        let footprint = [[1.0, 0.4], [-1.0, 0.4], [-1.0, -0.4], [1.0, -0.4]];
        let driver = Driver { is_wall: &|[x, _]| x == 2, footprint: &footprint, radius: 2.0 };
        let start = [0.5, 0.5, 0.0];
        assert_eq!(driver.check(&[start, [1.0, 0.5, 0.0], start]).unwrap().reversals, [1]);
        for (to, fault) in [
            ([-1.0, 0.5, 0.0], "a cell"),
            ([0.5, 0.6, 0.0], "sideways"),
            ([0.5, 0.5, 5.0], "tightly"),
            ([1.1, 0.5, 0.0], "wall"),
        ] {
            assert!(driver.check(&[start, to]).unwrap_err().contains(fault));
        }
    }
}
