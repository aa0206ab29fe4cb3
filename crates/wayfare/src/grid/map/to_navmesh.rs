//! Converting a grid to a navmesh.

use super::Grid;
use crate::error::{Error, ErrorKind};
use crate::grid::any_angle::{cover_with_rectangles, mesh_of_rectangles};
use crate::navmesh::NavMesh;
use crate::terrain::{CUSTOM_COST, WALL};
use crate::util::monitor::Monitor;

impl NavMesh<2> {
    /// The mesh of a grid's free cells, where cell `x,y` covers `x..x + 1` and `y..y + 1`. Terrain
    /// classes become areas. Links and passages are left out.
    pub fn from_grid(grid: &Grid) -> Result<Self, Error> {
        Self::from_grid_with(grid, Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn from_grid_with(grid: &Grid, monitor: Monitor) -> Result<Self, Error> {
        let class =
            |cell| grid.ground(cell).map(|ground| ground.class).filter(|&class| class != WALL);
        let size = [grid.width(), grid.height()];
        let rectangles = cover_with_rectangles(size, class, usize::MAX, monitor.part(0.0, 0.1))?
            .unwrap_or_default();
        if let Some(&([cell @ [x, y], _], _)) =
            rectangles.iter().find(|rectangle| rectangle.1 == CUSTOM_COST)
        {
            let message = format!(
                "cell {x},{y} has a cost that no area of a mesh has; use whole costs from 1 to 9, or letters"
            );
            return Err(Error::new(ErrorKind::InvalidCost, message).at(cell));
        }
        mesh_of_rectangles(&rectangles, monitor.part(0.1, 1.0))
    }
}
