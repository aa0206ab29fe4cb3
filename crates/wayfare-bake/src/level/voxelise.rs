//! Voxelisation with `rerecast`: from triangles to the cells where the agent can stand.

use rerecast::{Aabb3d, AreaType, CompactHeightfield, HeightfieldBuilder};
use wayfare::{Error, Monitor};

use super::Triangle;
use super::voxel_grid::{SLACK, VoxelGrid};
use super::walkable::{Cell, NONE, WalkableCells};
use crate::bad_input;

/// `rerecast` stores a connection to the next column in 6 bits, and one value means none.
const MAX_FLOORS: usize = 62;

pub fn walkable_cells(
    voxel_grid: &VoxelGrid,
    slope: f64,
    triangles: &[Triangle],
    monitor: Monitor,
) -> Result<WalkableCells, Error> {
    let min_normal_y = slope.to_radians().cos() - SLACK;
    let is_floor = |triangle: &Triangle| normal_y(triangle) >= min_normal_y.max(SLACK);
    if !triangles.iter().any(is_floor) {
        return Err(bad_input(format!(
            "nothing is walkable: no triangle faces up within the slope of {slope} degrees; export \
             the level with Y up and its floors' normals upward, or raise the slope"
        )));
    }
    // Working in cells keeps `f32` precise wherever the level is, and the cells' borders exact.
    let aabb = Aabb3d { min: [0.0; 3].into(), max: voxel_grid.size.map(f32::from).into() };
    let mut field =
        HeightfieldBuilder { aabb, cell_size: 1.0, cell_height: 1.0 }.build().map_err(failed)?;
    for (done, triangle) in triangles.iter().enumerate() {
        monitor.report(0.5 * done as f64 / triangles.len() as f64)?;
        let area =
            if is_floor(triangle) { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        let corners = triangle.map(|corner| voxel_grid.cells(corner).map(|at| at as f32).into());
        field.rasterize_triangle(corners, area, voxel_grid.climb).map_err(failed)?;
    }
    field.filter_low_hanging_walkable_obstacles(voxel_grid.climb);
    monitor.report(0.55)?;
    field.filter_ledge_spans(voxel_grid.height, voxel_grid.climb);
    monitor.report(0.7)?;
    field.filter_walkable_low_height_spans(voxel_grid.height);
    let floors = |&column| {
        std::iter::successors(column, |&key| field.span(key).next)
            .filter(|&key| field.span(key).area.is_walkable())
            .count()
    };
    if field.spans.iter().any(|column| floors(column) > MAX_FLOORS) {
        return Err(bad_input(format!(
            "the level has more than {MAX_FLOORS} floors above one another; bake it in parts"
        )));
    }
    monitor.report(0.75)?;
    let field = field.into_compact(voxel_grid.height, voxel_grid.climb).map_err(failed)?;
    monitor.report(0.9)?;
    Ok(cells(&field))
}

fn cells(field: &CompactHeightfield) -> WalkableCells {
    let mut cells = Vec::with_capacity(field.spans.len());
    for (x, z) in (0..field.height).flat_map(|z| (0..field.width).map(move |x| (x, z))) {
        cells.extend(field.spans[field.cell_at(x, z).index_range()].iter().map(|span| {
            let neighbours = [0, 1, 2, 3].map(|side| {
                let index = |layer| field.con_indices(x.into(), z.into(), side, layer).2 as u32;
                span.con(side).map_or(NONE, index)
            });
            Cell { position: [x, z], top: span.y, neighbours }
        }));
    }
    WalkableCells { cells }
}

/// The y component of a triangle's unit normal, or NaN if it has no area.
fn normal_y([a, b, c]: &Triangle) -> f64 {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    let [x, y, z] = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
    y / (x * x + y * y + z * z).sqrt()
}

fn failed(error: impl std::fmt::Display) -> Error {
    bad_input(format!("the level cannot be turned into voxels ({error}); try another cell_size"))
}
