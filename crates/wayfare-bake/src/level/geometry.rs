//! The triangles of a level, or of one object in it.

use wayfare::Error;

use crate::{MAX_COORDINATE, bad_input, is_coordinate};

pub type Triangle = [[f64; 3]; 3];

/// The area of ground that has no other. It sorts before all of them.
pub const PLAIN: u8 = b'.';

/// What a triangle is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// The terrain class of the mesh on it: `.`, a letter, or a digit from 1 to 9.
    pub area: char,
    /// True if it is a floor whichever way it is wound.
    pub is_double_sided: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self { area: PLAIN.into(), is_double_sided: false }
    }
}

/// Triangles to bake, in the model's own axes. Their corners run counter-clockwise seen from the front.
/// Triangles that close around a space make a solid, and no mesh is left inside it.
///
/// ```
/// use wayfare_bake::{Bake, Geometry};
///
/// let mut level = Geometry::cuboid([0.0, -1.0, 0.0], [20.0, 0.0, 9.0]);
/// level.add_volume(Geometry::cuboid([8.0, -1.0, -1.0], [12.0, 1.0, 10.0]).triangles(), 'w');
/// let mesh = Bake::new().objects(&[level])?;
/// assert_eq!(mesh.area(mesh.locate([8.01, 0.0, 4.0]).unwrap().polygon)?, 'w');
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub(super) triangles: Vec<Triangle>,
    pub(super) surfaces: Vec<Surface>,
    pub(super) volumes: Vec<(Vec<Triangle>, char)>,
    pub(super) groups: Vec<String>,
}

impl Geometry {
    /// No triangles yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solid box between two opposite corners.
    pub fn cuboid(a: [f64; 3], b: [f64; 3]) -> Self {
        let ends = [0, 1, 2]
            .map(|axis| if a[axis] <= b[axis] { [a[axis], b[axis]] } else { [b[axis], a[axis]] });
        let mut triangles = Vec::new();
        for (axis, end) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
            let [a, b, c, d] = [[0, 0], [end, 1 - end], [1, 1], [1 - end, end]]
                .map(|[u, v]| std::array::from_fn(|at| ends[at][[end, u, v][(at + 3 - axis) % 3]]));
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        triangles[..].into()
    }

    /// Adds a triangle.
    pub fn add(&mut self, triangle: [[f64; 3]; 3], surface: Surface) -> &mut Self {
        self.triangles.push(triangle);
        self.surfaces.push(surface);
        self
    }

    /// Adds a closed surface that blocks nothing, and gives its area to the floor inside it.
    pub fn add_volume(&mut self, triangles: &[[[f64; 3]; 3]], area: char) -> &mut Self {
        self.volumes.push((triangles.to_vec(), area));
        self
    }

    /// Makes it a part of another object, as a glTF node is of those above it. In a
    /// [`LiveLevel`](crate::LiveLevel), it is then removed or replaced with that object.
    pub fn inside(&mut self, object: impl Into<String>) -> &mut Self {
        self.groups.push(object.into());
        self
    }

    /// Its triangles, without those of its volumes.
    pub fn triangles(&self) -> &[[[f64; 3]; 3]] {
        &self.triangles
    }

    /// Its triangles, and then those of its volumes.
    pub(super) fn all_triangles(&self) -> impl Iterator<Item = &Triangle> {
        self.triangles.iter().chain(self.volumes.iter().flat_map(|(triangles, _)| triangles))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let is_bad =
            |(_, triangle): &(usize, &Triangle)| !triangle.as_flattened().iter().all(is_coordinate);
        if let Some((index, corners)) = self.all_triangles().enumerate().find(is_bad) {
            return Err(bad_input(format!(
                "triangle {index} has the corners {corners:?}; use numbers within {MAX_COORDINATE:e} of 0"
            )));
        }
        let mut areas = self
            .surfaces
            .iter()
            .map(|surface| surface.area)
            .chain(self.volumes.iter().map(|volume| volume.1));
        match areas.find(|area| !matches!(area, '.' | '1'..='9' | 'a'..='z' | 'A'..='Z')) {
            Some(area) => Err(bad_input(format!(
                "an area cannot be {area:?}; use '.', a letter, or a digit from 1 to 9"
            ))),
            None => Ok(()),
        }
    }
}

impl From<&[[[f64; 3]; 3]]> for Geometry {
    fn from(triangles: &[[[f64; 3]; 3]]) -> Self {
        Self {
            triangles: triangles.to_vec(),
            surfaces: vec![Surface::default(); triangles.len()],
            ..Self::default()
        }
    }
}
