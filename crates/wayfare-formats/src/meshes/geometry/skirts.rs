//! Tells the risers and skirts of a navmesh from the walls of a level.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::classify::bounds;
use super::{Limits, Point, centroid, dot, height_at, normal};

/// A model's floors, all facing up, by their boxes seen from above.
pub struct Floors {
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, [Point; 3]>>,
    limits: Limits,
}

impl Floors {
    pub fn new(up: &[&[Point; 3]], down: &[&[Point; 3]], limits: Limits) -> Self {
        let floors = up.iter().map(|&&floor| floor).chain(down.iter().map(|&&[a, b, c]| [a, c, b]));
        let boxed = floors.filter(is_measurable).map(|floor| {
            let [low, high] = bounds(&floor).map(|[x, _, z]| [x, z]);
            GeomWithData::new(Rectangle::from_corners(low, high), floor)
        });
        Self { tree: RTree::bulk_load(boxed.collect()), limits }
    }

    /// True if an upright face hangs from the rim of a floor, and is in the way on no other floor.
    pub fn has_skirt(&self, face: &[Point; 3]) -> bool {
        let Limits { seam, step } = self.limits;
        let ([x, y, z], [low, high]) = (normal(face), bounds(face));
        let lean = (high[1] - low[1]) * y.abs() / dot([x, 0.0, z], [x, 0.0, z]).sqrt();
        // A face that leans by more than a seam would be walked on, which is right only for a step.
        if !is_measurable(face) || lean > seam && high[1] - low[1] > step + seam {
            return false;
        }
        let (middle, aside) = (centroid(face), (2.0 * seam + lean) / x.hypot(z));
        let [front, back] =
            [aside, -aside].map(|by| self.heights([middle[0] + by * x, 0.0, middle[2] + by * z]));
        // A floor goes on past the face if it is as high on one side as on the other.
        let goes_on = |height: f64, beyond: &[f64]| {
            beyond.iter().any(|other| (other - height).abs() <= 8.0 * (seam + lean))
        };
        let rims = [(&front, &back), (&back, &front)]
            .into_iter()
            .flat_map(|(here, beyond)| here.iter().copied().filter(|&at| !goes_on(at, beyond)));
        let Some(top) = rims.filter(|&rim| rim >= middle[1]).reduce(f64::min) else { return false };
        let is_blocked = |&floor: &f64| {
            goes_on(floor, &back) && (low[1] - step..top - step - seam).contains(&floor)
        };
        !front.iter().any(is_blocked)
    }

    fn heights(&self, point @ [x, _, z]: Point) -> Vec<f64> {
        let near = self.tree.locate_in_envelope_intersecting(AABB::from_point([x, z]));
        near.filter_map(|floor| height_at(&floor.data, point)).collect()
    }
}

/// False if the areas of the boxes around a face would overflow. Building the mesh refuses that face.
fn is_measurable(face: &[Point; 3]) -> bool {
    face.as_flattened().iter().all(|at| at.abs() < 1e100)
}
