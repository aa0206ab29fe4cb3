//! From a level's triangles to a mesh.
//!
//! `rerecast` turns the triangles into voxels and finds where the agent can stand. Those cells are
//! moved away from the walls, laid on the real ground and thinned to a few triangles. Its contours
//! are not used: they cannot hold a hole, and they cut corners toward the walls.

mod fans;
mod floor;
mod frame;
mod lattice;
mod surface;
mod thin;
mod voxels;

use wayfare::{Error, NavMesh};

use self::frame::Frame;
use self::surface::Surface;
use crate::{bad_input, require};

type Triangle = [[f64; 3]; 3];

/// The agent to make a mesh for, and how finely. Lengths are in the level's own units.
///
/// ```
/// let [a, b, c, d] = [[0., 0., 0.], [0., 0., 9.], [9., 0., 9.], [9., 0., 0.]];
/// let mesh = wayfare_bake::Bake::new().radius(0.4).level(&[[a, b, c], [a, c, d]])?;
/// assert!(mesh.locate([4., 0., 4.]).is_some());
/// assert!(mesh.locate([0.3, 0., 4.]).is_none());
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bake {
    radius: f64,
    height: f64,
    climb: f64,
    slope: f64,
    cell_size: Option<f64>,
    cell_height: Option<f64>,
}

impl Default for Bake {
    fn default() -> Self {
        Self {
            radius: 0.6,
            height: 2.0,
            climb: 0.9,
            slope: 45.0,
            cell_size: None,
            cell_height: None,
        }
    }
}

impl Bake {
    /// Settings for a person, in metres.
    pub fn new() -> Self {
        Self::default()
    }

    /// How far the mesh keeps from walls and ledges. The default is 0.6.
    #[must_use]
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// The headroom that the agent needs. The default is 2.
    #[must_use]
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// The highest step that it takes, which must be less than its height. The default is 0.9.
    #[must_use]
    pub fn climb(self, climb: f64) -> Self {
        Self { climb, ..self }
    }

    /// The steepest ground that it walks on, in degrees. The default is 45.
    #[must_use]
    pub fn slope(self, slope: f64) -> Self {
        Self { slope, ..self }
    }

    /// The width of a voxel. The default is a third of the radius or of the climb, whichever is
    /// less, and at least 1/40 of the height.
    #[must_use]
    pub fn cell_size(self, cell_size: f64) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// The height of a voxel, and the most that the mesh strays from the ground at a cell's corner.
    /// The default is half the cell size or a quarter of the climb, whichever is less, and at least
    /// 1/250 of the height.
    #[must_use]
    pub fn cell_height(self, cell_height: f64) -> Self {
        Self { cell_height: Some(cell_height), ..self }
    }

    /// Makes the mesh. Y is up, and a floor's corners run counter-clockwise seen from above, as in
    /// OBJ and glTF files.
    pub fn level(&self, triangles: &[[[f64; 3]; 3]]) -> Result<NavMesh<3>, Error> {
        self.check()?;
        let frame = Frame::new(self, triangles)?;
        let mut floor = voxels::floor(&frame, self.slope, triangles)?;
        let radius = self.radius / frame.cell_size;
        floor.untwist();
        floor.erode(radius);
        floor.drop_islands(4.0 * radius * radius);
        if floor.cells.is_empty() {
            return Err(bad_input(format!(
                "nothing is walkable: no floor has room for an agent of radius {} and height {}; \
                 give those in the level's units, or use a smaller cell_size",
                self.radius, self.height
            )));
        }
        let (surface, faces) = Surface::new(floor, &frame, triangles);
        let mut builder = NavMesh::<3>::builder();
        builder.reach(self.height).merge();
        for face in thin::thin(&surface, faces, &frame) {
            builder.polygon(face.map(|vertex| {
                let [x, z, y] = surface.point(vertex);
                [frame.origin[0] + x * frame.cell_size, y, frame.origin[2] + z * frame.cell_size]
            }));
        }
        builder.build()
    }

    fn check(&self) -> Result<(), Error> {
        let Self { radius, height, climb, slope, cell_size, cell_height } = *self;
        require("radius", radius, radius >= 0.0, "a length from 0")?;
        require("height", height, height > 0.0, "a length above 0")?;
        let below_height = format!("a length from 0 that is less than the height, {height}");
        require("climb", climb, (0.0..height).contains(&climb), &below_height)?;
        require("slope", slope, (0.0..90.0).contains(&slope), "degrees from 0 to below 90")?;
        if let Some(size) = cell_size {
            require("cell_size", size, size > 0.0, "a length above 0")?;
        }
        // A voxel's headroom is kept in 8 bits.
        let range = format!("a length from 1/250 of the height up to the height, {height}");
        cell_height.map_or(Ok(()), |cell| {
            require("cell_height", cell, (height / 250.0..=height).contains(&cell), &range)
        })
    }
}
