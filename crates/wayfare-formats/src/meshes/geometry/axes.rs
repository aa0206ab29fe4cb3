//! Opening a model as a navmesh, whichever of its axes is up.

use wayfare::Up;
use wayfare_bake::evident_up;

use super::{Geometry, Point};
use crate::error::Error;
use crate::map::MeshMap;

impl Geometry {
    /// The navmesh, in the model's own axes. Unless `up` is given, a model that evidently has Z up is
    /// refused.
    pub(crate) fn to_map(&self) -> Result<MeshMap, Error> {
        match self.up {
            Some(Up::Z) => self.with_y_up().build(Up::Z),
            None if evident_up(&self.triangles, 0.0).is_some() => Err(Error::bad_input(
                "the model seems to have Z up, not Y; use --up z if so, or else --up y",
            )),
            Some(Up::Y) | None => self.build(Up::Y),
        }
    }

    fn with_y_up(&self) -> Self {
        let swap = |point: Point| Up::Z.swap_with_y(point);
        let mut model = self.clone();
        // Swapping two axes mirrors the model, so each triangle is wound the other way.
        for triangle in &mut model.triangles {
            let [a, b, c] = *triangle;
            *triangle = [a, c, b].map(swap);
        }
        model.fences.iter_mut().for_each(|ends| *ends = ends.map(swap));
        model
    }
}
