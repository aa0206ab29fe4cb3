//! The cells or voxels that an edit sets.

use wayfare::{Cell, Terrain};
use wayfare_formats::{Axes, Map};

use super::grid_of;
use crate::points::point::read_all;
use crate::{Error, Point};

const FORM: &str = "rect is [x, y, width, height]";

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub cells: Vec<Point>,
    /// Its first cell, and then its size.
    pub rectangle: Option<Point>,
}

impl Selection {
    pub fn set(&self, map: &mut Map, terrain: impl Terrain) -> Result<(), Error> {
        // Each engine call is atomic. Only an edit with both cells and a rectangle needs a copy to
        // roll back to.
        let before = (self.rectangle.is_some() && !self.cells.is_empty()).then(|| map.clone());
        self.set_both(map, terrain)
            .inspect_err(|_| before.into_iter().for_each(|before| *map = before))
    }

    fn set_both(&self, map: &mut Map, terrain: impl Terrain) -> Result<(), Error> {
        if let Map::Voxels(map) = map {
            map.voxels.set_all(&read_all(&self.cells, Point::cell)?, terrain)?;
            if let Some(rectangle) = &self.rectangle {
                let [x, y, z, width, height, depth] =
                    rectangle.integers("among voxels, rect is [x, y, z, width, height, depth]")?;
                map.voxels.fill([x, y, z], [size(width)?, size(height)?, size(depth)?], terrain)?;
            }
            return Ok(());
        }
        let map = grid_of(map)?;
        let mut cells = read_all(&self.cells, |point| point.cell_on(map))?;
        let (plain, own) =
            if map.axes.is_plain() { (&self.rectangle, &None) } else { (&None, &self.rectangle) };
        if let Some(rectangle) = own {
            cells.extend(cells_in(rectangle, &map.axes)?);
        }
        map.grid.set_all(&cells, terrain)?;
        if let Some(rectangle) = plain {
            let [x, y, width, height] = rectangle.integers(FORM)?;
            map.grid.fill([x, y], [size(width)?, size(height)?], terrain)?;
        }
        Ok(())
    }
}

fn size(side: i32) -> Result<usize, Error> {
    usize::try_from(side).map_err(|_| negative(side.into()))
}

fn negative(side: f64) -> Error {
    Error::bad_input(format!("a side of a rect cannot be {side}; use 0 or more"))
}

/// The cells that overlap a rectangle of a file's own coordinates.
fn cells_in(rectangle: &Point, axes: &Axes) -> Result<Vec<Cell>, Error> {
    // `inset` turns a size into the offset of the last point: one whole tile, or a hair in metres.
    let ([x, y, width, height], inset) = match axes.is_in_metres() {
        true => (rectangle.decimals("rect is [x, y, width, height], in metres")?, 1e-7),
        false => (rectangle.integers(FORM)?.map(f64::from), 1.0),
    };
    if width.min(height) < 0.0 {
        return Err(negative(width.min(height)));
    }
    let first = axes.tile(axes.locate([x, y])?);
    if width.min(height) < inset {
        return Ok(Vec::new());
    }
    let (right, bottom) = (x + width - inset, y + height - inset);
    let (mut low, mut high) = (first, first);
    for corner in [[right, y], [x, bottom], [right, bottom]] {
        let tile = axes.tile(axes.locate(corner)?);
        (low, high) = (
            [0, 1].map(|axis| low[axis].min(tile[axis])),
            [0, 1].map(|axis| high[axis].max(tile[axis])),
        );
    }
    let tiles = (low[1]..=high[1]).flat_map(|y| (low[0]..=high[0]).map(move |x| [x, y]));
    // How far a pixel reaches from its centre, along x or y.
    let half = axes.pose().filter(|_| axes.is_in_metres()).map_or(0.0, |pose| {
        let (sin, cos) = pose.origin[2].sin_cos();
        0.5 * pose.resolution * (sin.abs() + cos.abs())
    });
    let is_inside = |cell: &Cell| {
        let centre = axes.point(cell.map(f64::from));
        (x - half..=right + half).contains(&centre[0])
            && (y - half..=bottom + half).contains(&centre[1])
    };
    Ok(tiles.filter_map(|tile| axes.cell(tile)).filter(is_inside).collect())
}
