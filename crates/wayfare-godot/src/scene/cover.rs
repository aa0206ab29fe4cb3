//! Obstacles on a grid, which cover cells and give them back.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use wayfare::Cell;
use wayfare_runtime::Map;
use wayfare_runtime::handles::{Ground, MapHandle, Xyz};

use super::placement::Lattice;
use crate::error::Error;

pub const WALL: char = '#';
/// An outline covers the cells whose centres are within this distance. It is a little under half a cell,
/// so an outline along the borders of cells covers only those inside it.
const REACH: real = 0.49;

struct CoveredCell {
    /// What the cell is without obstacles.
    ground: Ground,
    /// The owner and the terrain class of each obstacle on it, from the oldest.
    covers: Vec<(InstanceId, char)>,
}

impl CoveredCell {
    /// Walls win, and then the newest class.
    fn shown(&self) -> Ground {
        let is_wall = matches!(self.ground, Ground::Character(WALL))
            || self.covers.iter().any(|cover| cover.1 == WALL);
        let class = self.covers.last().map(|cover| if is_wall { WALL } else { cover.1 });
        class.map_or(self.ground, Ground::Character)
    }
}

/// The cells of one grid that obstacles lie on.
#[derive(Default)]
pub struct Covers(FxHashMap<Cell, CoveredCell>);

impl Covers {
    /// Changes a cell beneath any obstacles that it has.
    pub fn set_ground(&mut self, map: &MapHandle, cell: Cell, ground: Ground) -> Result<(), Error> {
        let shown = self.0.get_mut(&cell).map_or(ground, |covered| {
            covered.ground = ground;
            covered.shown()
        });
        map.set(&[point(cell)], shown)
    }

    pub fn add(
        &mut self,
        map: &MapHandle,
        cell: Cell,
        cover: (InstanceId, char),
    ) -> Result<(), Error> {
        let Some(ground) = ground_at(&*map.map()?, cell) else { return Ok(()) };
        let covered = self.0.entry(cell).or_insert(CoveredCell { ground, covers: Vec::new() });
        covered.covers.push(cover);
        map.set(&[point(cell)], covered.shown())
    }

    pub fn remove(&mut self, map: &MapHandle, cell: Cell, owner: InstanceId) -> Result<(), Error> {
        let Some(covered) = self.0.get_mut(&cell) else { return Ok(()) };
        covered.covers.retain(|cover| cover.0 != owner);
        let shown = covered.shown();
        if covered.covers.is_empty() {
            self.0.remove(&cell);
        }
        map.set(&[point(cell)], shown)
    }
}

pub fn point([x, y]: Cell) -> Xyz {
    [x, y, 0].map(f64::from)
}

/// `None` off the map.
pub fn ground_at(map: &Map, cell: Cell) -> Option<Ground> {
    let Map::Grid(map) = map else { return None };
    let cell = map.axes.cell(cell)?;
    // A cell whose cost has no character of its own shows as `*`.
    map.grid.get(cell).and_then(|class| match class {
        '*' => map.grid.cost(cell).map(Ground::Cost),
        _ => Some(Ground::Character(class)),
    })
}

/// The cells of a grid that an outline covers.
pub fn cells_under(map: &MapHandle, lattice: Lattice, outline: &[Xyz]) -> Vec<Cell> {
    let (shape, cells) = (map.shape(), outline.iter().map(|&corner| lattice.cell_at(corner)));
    let [columns, rows] = [0, 1].map(|axis| {
        let along = cells.clone().map(|cell| cell[axis]);
        let first = along.clone().min().unwrap_or(0).saturating_sub(1).max(shape.first[axis]);
        let last = shape.first[axis] + shape.size[axis] as i32 - 1;
        first..=along.max().unwrap_or(0).saturating_add(1).min(last)
    });
    let flat = |[x, y, _]: Xyz| Vector2::new(x as real, y as real);
    let corners = Vec::from_iter(outline.iter().copied().map(flat));
    let cells = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
    cells.filter(|&cell| is_near_or_inside(&corners, flat(lattice.centre(cell)))).collect()
}

fn is_near_or_inside(corners: &[Vector2], at: Vector2) -> bool {
    let mut is_inside = false;
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let share = (at - a).dot(b - a) / (b - a).length_squared().max(real::MIN_POSITIVE);
        if a.lerp(b, share.clamp(0.0, 1.0)).distance_to(at) <= REACH {
            return true;
        }
        is_inside ^= (a.y > at.y) != (b.y > at.y) && ((b - a).cross(at - a) > 0.0) == (b.y > a.y);
    }
    is_inside
}
