//! The part that `rerecast` does: from triangles to the cells where the agent can stand.

use rerecast::{Aabb3d, AreaType, CompactHeightfield, HeightfieldBuilder};
use wayfare::Error;

use super::Triangle;
use super::floor::{Cell, Floor, NONE};
use super::frame::{Frame, SLACK};
use crate::bad_input;

/// A link to the next column is 6 bits, and one value means that there is none.
const MAX_FLOORS: usize = 62;

pub fn floor(frame: &Frame, slope: f64, triangles: &[Triangle]) -> Result<Floor, Error> {
    let least_rise = slope.to_radians().cos() - SLACK;
    let is_floor = |triangle: &Triangle| rise(triangle) >= least_rise.max(SLACK);
    if !triangles.iter().any(is_floor) {
        return Err(bad_input(format!(
            "nothing is walkable: no triangle faces up within the slope of {slope} degrees; export \
             the level with Y up and its floors' normals upward, or raise the slope"
        )));
    }
    // Working in cells keeps `f32` precise wherever the level is, and the cells' borders exact.
    let aabb = Aabb3d { min: [0.0; 3].into(), max: frame.size.map(f32::from).into() };
    let mut field =
        HeightfieldBuilder { aabb, cell_size: 1.0, cell_height: 1.0 }.build().map_err(failed)?;
    for triangle in triangles {
        let area =
            if is_floor(triangle) { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        let corners = triangle.map(|corner| frame.cells(corner).map(|at| at as f32).into());
        field.rasterize_triangle(corners, area, frame.climb).map_err(failed)?;
    }
    field.filter_low_hanging_walkable_obstacles(frame.climb);
    field.filter_ledge_spans(frame.height, frame.climb);
    field.filter_walkable_low_height_spans(frame.height);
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
    Ok(cells(&field.into_compact(frame.height, frame.climb).map_err(failed)?))
}

fn cells(field: &CompactHeightfield) -> Floor {
    let mut cells = Vec::with_capacity(field.spans.len());
    for (x, z) in (0..field.height).flat_map(|z| (0..field.width).map(move |x| (x, z))) {
        cells.extend(field.spans[field.cell_at(x, z).index_range()].iter().map(|span| {
            let beside = [0, 1, 2, 3].map(|side| {
                let index = |layer| field.con_indices(x.into(), z.into(), side, layer).2 as u32;
                span.con(side).map_or(NONE, index)
            });
            Cell { place: [x, z], top: span.y, beside }
        }));
    }
    Floor { cells }
}

/// The upward part of a triangle's unit normal, or NaN if it has no area.
fn rise([a, b, c]: &Triangle) -> f64 {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    let [x, y, z] = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
    y / (x * x + y * y + z * z).sqrt()
}

fn failed(error: impl std::fmt::Display) -> Error {
    bad_input(format!("the level cannot be turned into voxels ({error}); try another cell_size"))
}
