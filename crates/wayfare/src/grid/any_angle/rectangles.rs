//! Covering a grid's free cells with rectangles, which are the polygons of its navmesh.

use super::areas::Areas;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, Rectangle};
use crate::lattice::plus;
use crate::navmesh::NavMesh;
use crate::terrain::WALL;
use crate::util::monitor::Monitor;

pub fn mesh_of_rectangles(rectangles: &[Covering<u8>], monitor: Monitor) -> Result<NavMesh, Error> {
    let mut builder = NavMesh::builder();
    for &([[left, top], [right, bottom]], class) in rectangles {
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        builder.area(class.into()).polygon(corners.map(|corner| corner.map(f64::from)));
    }
    builder.build_with(monitor)
}

/// A rectangle's top-left cell, the cell past its bottom-right one, and the class of its cells.
pub type Covering<T> = ([Cell; 2], T);

/// Covers one small rectangle of a grid.
pub fn cover_area(storage: &CellStorage, areas: &Areas, area: Rectangle) -> Vec<Covering<u8>> {
    let (classes, size) = (areas.read(storage, area), area.size());
    let class = |[x, y]: Cell| {
        Some(classes[y as usize * size[0] + x as usize]).filter(|&class| class != WALL)
    };
    let found = match classes.iter().all(|&class| class == classes[0]) {
        true => Vec::from_iter(
            class([0, 0]).map(|class| ([[0, 0], size.map(|side| side as i32)], class)),
        ),
        false => cover_with_rectangles(size, class, usize::MAX, Monitor::new())
            .ok()
            .flatten()
            .unwrap_or_default(),
    };
    found
        .into_iter()
        .map(|(corners, class)| (corners.map(|at| plus(at, area.first)), class))
        .collect()
}

/// Covers the free cells with rectangles of one class, each grown as a square and then along one
/// side. A wall has no class. `None` if that takes more than the limit.
pub fn cover_with_rectangles<T: Copy + PartialEq>(
    [width, height]: [usize; 2],
    class: impl Fn(Cell) -> Option<T>,
    limit: usize,
    monitor: Monitor,
) -> Result<Option<Vec<Covering<T>>>, Error> {
    // By column, the first row that no rectangle covers.
    let (mut covered, mut found) = (vec![0; width], Vec::new());
    let (width, height) = (width as i32, height as i32);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if x == 0 {
            monitor.report(f64::from(y) / f64::from(height))?;
        }
        let Some(own) = (covered[x as usize] <= y).then(|| class([x, y])).flatten() else {
            continue;
        };
        let [mut right, mut bottom] = [x + 1, y + 1];
        let (mut may_widen, mut may_deepen) = (true, true);
        while may_widen || may_deepen {
            monitor.check()?;
            may_widen = may_widen
                && right < width
                && covered[right as usize] <= y
                && (y..bottom).all(|y| class([right, y]) == Some(own));
            right += i32::from(may_widen);
            may_deepen = may_deepen
                && bottom < height
                && (x..right).all(|x| class([x, bottom]) == Some(own));
            bottom += i32::from(may_deepen);
        }
        covered[x as usize..right as usize].fill(bottom);
        found.push(([[x, y], [right, bottom]], own));
        if found.len() > limit {
            return Ok(None);
        }
    }
    Ok(Some(found))
}
