//! Flat navmeshes, from an outline or a grid.

use wayfare::{Error, Monitor, NavMesh};
use wayfare_bake::Outline;
use wayfare_formats::GridMap;
use wayfare_formats::outline::FloorPlan;

pub fn outline(plan: &FloorPlan) -> Outline {
    let floor = Outline::new(plan.outline.clone());
    let floor = plan.obstacles.iter().cloned().fold(floor, Outline::obstacle);
    plan.areas.iter().fold(floor, |floor, (class, corners)| floor.area(*class, corners.clone()))
}

/// If the map is in metres, so are the radius and the mesh.
pub fn bake_grid(
    GridMap { grid, axes, .. }: &GridMap,
    radius: f64,
    monitor: Monitor,
) -> Result<NavMesh, Error> {
    if radius == 0.0 && !grid.has_passages() && !axes.is_in_metres() {
        return NavMesh::from_grid_with(grid, monitor);
    }
    let mut floor = Outline::from_grid_with(grid, monitor.part(0.0, 0.1))?;
    if axes.is_in_metres() {
        // Whole numbers are the corners of cells in an outline, and their centres in `point`.
        floor = floor.transform(|corner| axes.point(corner.map(|at| at - 0.5)));
    }
    floor.bake_with(radius, monitor.part(0.1, 1.0))
}

/// What a grid has that its navmesh does not.
pub fn grid_warnings(GridMap { grid, axes, .. }: &GridMap) -> Vec<String> {
    let coordinates = (!axes.is_plain() && !axes.is_in_metres())
        .then_some("the navmesh has the grid's own cells for its coordinates, not the file's");
    let links = (grid.links().next())
        .map(|_| "the grid's links are left out of the navmesh; add them with --link");
    coordinates.into_iter().chain(links).map(str::to_owned).collect()
}
