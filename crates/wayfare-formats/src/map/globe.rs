//! Longitude and latitude as positions in metres.
//!
//! The Earth is a sphere, which is turned so that one point of it is the origin, with x east, y north
//! and z up. Nothing is projected. So the straight line between two positions is the chord under their
//! great circle, and is never longer than a street, even across a pole or the antimeridian.
//!
//! The functions of `libm` give the same bits on every platform.

/// The mean radius in metres, as osmnx has it.
const RADIUS: f64 = 6_371_009.0;

/// The sphere, as seen from one point on it.
#[derive(Clone, Copy, Debug)]
pub struct Globe {
    /// The directions east, north and up at that point.
    axes: [[f64; 3]; 3],
}

impl Globe {
    pub fn around(origin @ [longitude, latitude]: [f64; 2]) -> Self {
        let (east, north) = ([longitude + 90.0, 0.0], [longitude, latitude + 90.0]);
        Self { axes: [east, north, origin].map(direction) }
    }

    pub fn position(&self, degrees: [f64; 2]) -> [f64; 3] {
        let [x, y, z] = direction(degrees);
        let [east, north, up] = self.axes.map(|[a, b, c]| a * x + b * y + c * z);
        [east, north, up - 1.0].map(|along| along * RADIUS)
    }
}

/// Whether two numbers can be a longitude and a latitude.
pub fn is_in_degrees([longitude, latitude]: [f64; 2]) -> bool {
    longitude.abs() <= 180.0 && latitude.abs() <= 90.0
}

/// The longitude and latitude of the middle of some points.
pub fn centre(points: &[[f64; 2]]) -> [f64; 2] {
    let add = |sum: [f64; 3], each: [f64; 3]| [0, 1, 2].map(|axis| sum[axis] + each[axis]);
    let [x, y, z] = points.iter().copied().map(direction).fold([0.0; 3], add);
    [libm::atan2(y, x), libm::atan2(z, (x * x + y * y).sqrt())].map(f64::to_degrees)
}

/// The length of the great circle over a chord.
pub fn arc(chord: f64) -> f64 {
    (2.0 * RADIUS * libm::asin((chord / (2.0 * RADIUS)).min(1.0))).max(chord)
}

/// The unit vector from the centre of the Earth to a point.
fn direction(degrees: [f64; 2]) -> [f64; 3] {
    let [(east, greenwich), (north, equator)] =
        degrees.map(|angle| libm::sincos(angle.to_radians()));
    [equator * greenwich, equator * east, north]
}
