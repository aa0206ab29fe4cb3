//! Positions in a game's world: converting cells to them, and steering along a path.

use super::units::SQRT_3;
use crate::hex::{Axial, HexLayout};

/// Where a grid or voxel map lies in the world.
///
/// ```
/// let frame = wayfare::Frame::new([100.0, 0.0], 32.0);
/// assert_eq!(frame.to_world([1, 0]), [148.0, 16.0]);
/// assert_eq!(frame.to_cell([99.0, 40.0]), [-1, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame<const D: usize = 2> {
    origin: [f64; D],
    cell_size: [f64; D],
    hex: Option<HexLayout>,
}

impl<const D: usize> Frame<D> {
    /// Squares or cubes. `origin` is the outer corner of cell 0.
    pub fn new(origin: [f64; D], cell_size: f64) -> Self {
        Self { origin, cell_size: [cell_size; D], hex: None }
    }

    /// Multiplies the size of a cell along each axis. -1 flips an axis, for a world whose y points up.
    #[must_use]
    pub fn scale(self, factors: [f64; D]) -> Self {
        Self { cell_size: std::array::from_fn(|axis| self.cell_size[axis] * factors[axis]), ..self }
    }

    /// The centre of a cell.
    pub fn to_world(&self, cell: [i32; D]) -> [f64; D] {
        let mut centre = cell.map(|at| f64::from(at) + 0.5);
        if let Some(layout) = self.hex {
            let (Axial { q, r }, across) = (layout.axial(cell), layout.staggered_axis());
            let axial = [q, r].map(f64::from);
            (centre[1 - across], centre[across]) =
                (axial[1 - across] + axial[across] / 2.0, axial[across] * SQRT_3 / 2.0);
        }
        std::array::from_fn(|axis| self.origin[axis] + centre[axis] * self.cell_size[axis])
    }

    /// The cell that holds a position. It may be off the map.
    pub fn to_cell(&self, position: [f64; D]) -> [i32; D] {
        let at: [f64; D] =
            std::array::from_fn(|axis| (position[axis] - self.origin[axis]) / self.cell_size[axis]);
        let Some(layout) = self.hex else { return at.map(|at| at.floor() as i32) };
        let (across, mut cube) = (layout.staggered_axis(), [0.0; 3]);
        cube[across] = at[across] * 2.0 / SQRT_3;
        cube[1 - across] = at[1 - across] - cube[across] / 2.0;
        cube[2] = -cube[0] - cube[1];
        // Cube coordinates must sum to 0, so the one with the largest rounding error is recomputed.
        let mut whole = cube.map(f64::round);
        let error = |axis: &usize| (whole[*axis] - cube[*axis]).abs().to_bits();
        whole[(0..3).max_by_key(error).unwrap_or(2)] -= whole.iter().sum::<f64>();
        let [q, r, _] = whole.map(|at| at.clamp(-1e9, 1e9) as i32);
        let cell = Axial { q, r }.to_cell(layout);
        std::array::from_fn(|axis| cell[axis])
    }
}

impl Frame {
    /// Hexes. `origin` is the centre of cell 0, and `spacing` the distance between neighbouring centres.
    pub fn hex(origin: [f64; 2], spacing: f64, layout: HexLayout) -> Self {
        Self { hex: Some(layout), ..Self::new(origin, spacing) }
    }
}

/// Gives the next point to steer for, as a unit moves along a path in the world.
///
/// ```
/// let mut follower = wayfare::Follower::new([[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]], 0.5);
/// assert_eq!(follower.steer([0.0, 0.0]), Some([4.0, 0.0]));
/// assert_eq!(follower.steer([3.8, 0.1]), Some([4.0, 3.0]));
/// assert_eq!(follower.steer([4.0, 2.9]), None);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Follower<const D: usize = 2> {
    points: Vec<[f64; D]>,
    next: usize,
    radius: f64,
    last_position: Option<[f64; D]>,
}

impl<const D: usize> Follower<D> {
    /// A point counts as reached once the unit has come within `radius` of it.
    pub fn new(points: impl IntoIterator<Item = [f64; D]>, radius: f64) -> Self {
        Self { points: points.into_iter().collect(), next: 0, radius, last_position: None }
    }

    /// The first point not yet reached, or `None` at the end. It assumes that the unit moved in a
    /// straight line since the last call, so a fast unit does not turn back for a point that it
    /// passed.
    pub fn steer(&mut self, position: [f64; D]) -> Option<[f64; D]> {
        let from = self.last_position.replace(position).unwrap_or(position);
        let dot = |a: [f64; D], b: [f64; D]| {
            (0..D).map(|axis| (a[axis] - from[axis]) * (b[axis] - from[axis])).sum::<f64>()
        };
        let mut done = 0.0;
        while let Some(&point) = self.points.get(self.next) {
            done = (dot(point, position) / dot(position, position)).max(done).min(1.0);
            let gap = |axis: usize| from[axis] + done * (position[axis] - from[axis]) - point[axis];
            let is_reached =
                (0..D).map(|axis| gap(axis) * gap(axis)).sum::<f64>() <= self.radius * self.radius;
            if !is_reached {
                return Some(point);
            }
            self.next += 1;
        }
        None
    }

    /// The points not yet reached.
    pub fn remaining(&self) -> &[[f64; D]] {
        &self.points[self.next..]
    }
}
