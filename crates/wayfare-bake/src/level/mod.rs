//! From a level's triangles to a mesh.
//!
//! `rerecast` voxelises the triangles and finds where the agent can stand. Those cells are eroded
//! by the agent's radius, laid on the real ground and decimated to a few triangles. Recast's
//! contours are not used: they cannot have holes, and they cut corners toward the walls.

mod decimate;
mod dense_mesh;
mod fans;
mod lattice;
mod voxel_grid;
mod voxelise;
mod walkable;

use wayfare::{Error, Monitor, NavMesh};

use self::dense_mesh::DenseMesh;
use self::voxel_grid::VoxelGrid;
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
        self.level_with(triangles, Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn level_with(
        &self,
        triangles: &[[[f64; 3]; 3]],
        monitor: Monitor,
    ) -> Result<NavMesh<3>, Error> {
        self.check()?;
        let voxel_grid = VoxelGrid::new(self, triangles)?;
        let mut walkable =
            voxelise::walkable_cells(&voxel_grid, self.slope, triangles, monitor.part(0.0, 0.2))?;
        let radius = self.radius / voxel_grid.cell_size;
        walkable.remove_spirals();
        monitor.report(0.23)?;
        walkable.erode(radius, monitor)?;
        monitor.report(0.27)?;
        walkable.drop_islands(4.0 * radius * radius);
        if walkable.cells.is_empty() {
            return Err(bad_input(format!(
                "nothing is walkable: no floor has room for an agent of radius {} and height {}; \
                 give those in the level's units, or use a smaller cell_size",
                self.radius, self.height
            )));
        }
        let (dense_mesh, faces) =
            DenseMesh::new(walkable, &voxel_grid, triangles, monitor.part(0.3, 0.4))?;
        let mut builder = NavMesh::<3>::builder();
        builder.reach(self.height).merge();
        for face in decimate::decimate(&dense_mesh, faces, &voxel_grid, monitor.part(0.4, 0.95))? {
            builder.polygon(face.map(|vertex| {
                let [x, z, y] = dense_mesh.point(vertex);
                [
                    voxel_grid.origin[0] + x * voxel_grid.cell_size,
                    y,
                    voxel_grid.origin[2] + z * voxel_grid.cell_size,
                ]
            }));
        }
        builder.build_with(monitor.part(0.95, 1.0))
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
