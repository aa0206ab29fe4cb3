//! The exact mesh of a grid.

use super::{Cell, Grid};
use crate::error::{Error, ErrorKind};
use crate::navmesh::NavMesh;
use crate::terrain::{PRICED, WALL};

impl NavMesh<2> {
    /// The mesh of a grid's free cells, where cell `x,y` covers `x..x + 1` and `y..y + 1`. Terrain
    /// classes become areas. Links and passages are left out.
    pub fn from_grid(grid: &Grid) -> Result<Self, Error> {
        let class = |cell| grid.ground(cell).map_or(WALL, |ground| ground.class);
        let rectangles =
            rectangles([grid.width(), grid.height()], class, usize::MAX).unwrap_or_default();
        if let Some(&([cell @ [x, y], _], _)) =
            rectangles.iter().find(|rectangle| rectangle.1 == PRICED)
        {
            let message = format!(
                "cell {x},{y} has a cost that no area of a mesh has; use whole costs from 1 to 9, or letters"
            );
            return Err(Error::new(ErrorKind::InvalidCost, message).at(cell));
        }
        Self::from_rectangles(&rectangles)
    }

    pub(super) fn from_rectangles(rectangles: &[Rectangle]) -> Result<Self, Error> {
        let mut builder = Self::builder();
        for &([[left, top], [right, bottom]], class) in rectangles {
            let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
            builder.area(class.into()).polygon(corners.map(|corner| corner.map(f64::from)));
        }
        builder.build()
    }
}

/// Its first cell, the cell past its last, and its class.
type Rectangle = ([Cell; 2], u8);

/// Covers the free cells with rectangles of one class, each grown as a square and then along one
/// side. `None` if that takes more than the limit.
pub fn rectangles(
    [width, height]: [usize; 2],
    class: impl Fn(Cell) -> u8,
    limit: usize,
) -> Option<Vec<Rectangle>> {
    // By column, the first row that no rectangle covers.
    let (mut covered, mut found) = (vec![0; width], Vec::new());
    let (width, height) = (width as i32, height as i32);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if covered[x as usize] > y || class([x, y]) == WALL {
            continue;
        }
        let (own, [mut right, mut bottom]) = (class([x, y]), [x + 1, y + 1]);
        let (mut may_widen, mut may_deepen) = (true, true);
        while may_widen || may_deepen {
            may_widen = may_widen
                && right < width
                && covered[right as usize] <= y
                && (y..bottom).all(|y| class([right, y]) == own);
            right += i32::from(may_widen);
            may_deepen =
                may_deepen && bottom < height && (x..right).all(|x| class([x, bottom]) == own);
            bottom += i32::from(may_deepen);
        }
        covered[x as usize..right as usize].fill(bottom);
        found.push(([[x, y], [right, bottom]], own));
        if found.len() > limit {
            return None;
        }
    }
    Some(found)
}
