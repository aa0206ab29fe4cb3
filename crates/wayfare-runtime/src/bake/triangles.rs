//! Level geometry from a program's own numbers.

use wayfare_bake::{Geometry, Surface};

use crate::Error;

/// The arrays of some level geometry.
#[derive(Clone, Copy, Debug)]
pub struct Triangles<'a> {
    /// The three coordinates of each vertex.
    pub vertices: &'a [f64],
    /// The three vertices of each triangle, counter-clockwise seen from its front.
    pub indices: &'a [u32],
    /// The terrain class of each triangle, or one for all. If it is empty, they have `.`.
    pub areas: &'a str,
}

impl Triangles<'_> {
    pub(crate) fn geometry(self) -> Result<Geometry, Error> {
        let (vertices, []) = self.vertices.as_chunks() else {
            return Err(Error::bad_input(
                "the last vertex is cut short; give 3 coordinates for each",
            ));
        };
        let (triangles, []) = self.indices.as_chunks::<3>() else {
            return Err(Error::bad_input(
                "the last triangle is cut short; give 3 indices for each",
            ));
        };
        check_indices(self.indices, vertices.len())?;
        if triangles.is_empty() {
            return Err(Error::bad_input("the geometry has no triangles; give one or more"));
        }
        let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]);
        with_areas(triangles.iter().map(corners), self.areas)
    }
}

/// A solid box between two opposite corners. `class` is that of its top, or is empty.
pub fn cuboid([a, b]: [[f64; 3]; 2], class: &str) -> Result<Geometry, Error> {
    if !class.is_empty() {
        read_class(class)?;
    }
    with_areas(Geometry::cuboid(a, b).triangles().iter().copied(), class)
}

/// An id such as `volume_w` makes an object a volume, as a name does in a model.
pub fn named(id: &str, geometry: Geometry) -> Geometry {
    let Some(class) = wayfare_formats::volume_class(id) else { return geometry };
    let mut volume = Geometry::new();
    volume.add_volume(geometry.triangles(), class);
    volume
}

/// Reads the class of an area, which is one character. The engine checks which.
pub fn read_class(text: &str) -> Result<char, Error> {
    text.parse().map_err(|_| {
        Error::bad_input(format!(r#"a class cannot be {text:?}; use one character, such as "w""#))
    })
}

pub fn check_indices(indices: &[u32], vertices: usize) -> Result<(), Error> {
    indices.iter().find(|&&index| index as usize >= vertices).map_or(Ok(()), |index| {
        Err(Error::bad_input(format!("there is no vertex {index}; use indices below {vertices}")))
    })
}

fn with_areas(
    triangles: impl ExactSizeIterator<Item = [[f64; 3]; 3]>,
    areas: &str,
) -> Result<Geometry, Error> {
    let (count, mut geometry) = (areas.chars().count(), Geometry::new());
    if count > 1 && count != triangles.len() {
        return Err(Error::bad_input(format!(
            "areas has {count} items for {} triangles; give one for each, or one for all",
            triangles.len()
        )));
    }
    let areas = if areas.is_empty() { "." } else { areas };
    for (triangle, area) in triangles.zip(areas.chars().cycle()) {
        geometry.add(triangle, Surface { area, ..Surface::default() });
    }
    Ok(geometry)
}
