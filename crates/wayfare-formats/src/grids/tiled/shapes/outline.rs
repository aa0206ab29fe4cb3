//! The shape of an object as straight edges.

use std::f64::consts::FRAC_PI_2;

use tiled::ObjectShape;

use super::affine::{Affine, Point};

pub struct Outline {
    pub points: Vec<Point>,
    pub is_closed: bool,
}

impl Outline {
    /// `transform` maps pixels to lattice space. Points, text and shapes of size 0 have no outline.
    pub fn of(shape: &ObjectShape, transform: Affine) -> Self {
        let listed =
            |points: &[(f32, f32)]| points.iter().map(|&(x, y)| [x.into(), y.into()]).collect();
        let rounded = |size: [f32; 2], radii: [f32; 2]| match size == [0.0; 2] {
            true => Vec::new(),
            false => rounded_box(size.map(f64::from), radii.map(f64::from), transform.stretch()),
        };
        let points = match *shape {
            ObjectShape::Rect { width, height } => rounded([width, height], [0.0; 2]),
            ObjectShape::Ellipse { width, height } => {
                rounded([width, height], [width.abs() / 2.0, height.abs() / 2.0])
            }
            ObjectShape::Capsule { width, height } => {
                rounded([width, height], [width.abs().min(height.abs()) / 2.0; 2])
            }
            ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
                listed(points)
            }
            ObjectShape::Point(..) | ObjectShape::Text { .. } => Vec::new(),
        };
        Self {
            points: points.into_iter().map(|point| transform.apply(point)).collect(),
            is_closed: !matches!(shape, ObjectShape::Polyline { .. }),
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.is_closed));
        self.points.iter().zip(ends).map(|(&from, &to)| [from, to])
    }
}

/// A box with rounded corners, as a polygon that stays within 1/2000 of a cell of the curve.
fn rounded_box(size: Point, radii: Point, cells_per_pixel: f64) -> Vec<Point> {
    let chords =
        (25.0 * (radii[0].max(radii[1]) * cells_per_pixel).sqrt()).ceil().min(4096.0) as u32;
    let mut points = Vec::new();
    for (quarter, signs) in (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        let centre = [0, 1]
            .map(|axis| size[axis] / 2.0 + signs[axis] * (size[axis].abs() / 2.0 - radii[axis]));
        points.extend((0..=chords).map(|chord| {
            let (sin, cos) = (FRAC_PI_2
                * (f64::from(quarter) + f64::from(chord) / f64::from(chords.max(1))))
            .sin_cos();
            [centre[0] + radii[0] * cos, centre[1] + radii[1] * sin]
        }));
    }
    points
}
