//! Where a map lies in a scene.

use godot::prelude::*;
use wayfare::{Cell, Frame, HexLayout};
use wayfare_runtime::handles::Xyz;

use crate::vector::{from_xyz, to_xyz};

/// The distance between two rows of hexes whose centres are 1 apart.
pub const HEX_PITCH: f64 = 0.866_025_403_784_438_6;

/// The shape of a grid's cells. The centres of neighbours are 1 apart in the map's units.
#[derive(Clone, Copy, PartialEq)]
pub enum Lattice {
    Squares,
    Hexes(HexLayout),
    /// Rectangles that have the neighbours of hexes, as the bricks of a wall do.
    Bricks(HexLayout),
}

impl Lattice {
    pub fn hex_layout(self) -> Option<HexLayout> {
        match self {
            Self::Squares => None,
            Self::Hexes(layout) | Self::Bricks(layout) => Some(layout),
        }
    }

    /// The axis along which every other row or column is shifted.
    pub fn shifted_axis(self) -> Option<usize> {
        self.hex_layout().map(|layout| usize::from(layout == HexLayout::OddQ))
    }

    fn frame(self) -> Frame {
        let hexes = |layout| Frame::hex([0.0; 2], 1.0, layout);
        self.hex_layout().map_or_else(|| Frame::new([0.0; 2], 1.0), hexes)
    }

    pub fn centre(self, cell: Cell) -> Xyz {
        let [x, y] = self.frame().to_world(cell);
        [x, y, 0.0]
    }

    pub fn cell_at(self, [x, y, _]: Xyz) -> Cell {
        let mut position = [x, y];
        if let (Self::Bricks(_), Some(axis)) = (self, self.shifted_axis()) {
            position[1 - axis] = (position[1 - axis] / HEX_PITCH).round() * HEX_PITCH;
        }
        self.frame().to_cell(position)
    }
}

/// Converts between a map's own units and the coordinates of a node.
#[derive(Clone, Copy)]
pub struct Placement {
    to_scene: Transform3D,
    to_map: Transform3D,
    /// True if the map's points have two coordinates.
    is_flat: bool,
}

impl Placement {
    pub fn new(to_scene: Transform3D, is_flat: bool) -> Self {
        Self { to_scene, to_map: to_scene.affine_inverse(), is_flat }
    }

    /// The same for the coordinates that this transform leads to.
    pub fn under(self, parent: Transform3D) -> Self {
        Self::new(parent * self.to_scene, self.is_flat)
    }

    /// The placement of another map, whose points this transform turns into those of this one.
    pub fn of_inner(self, inner: Transform3D) -> Self {
        Self::new(self.to_scene * inner, self.is_flat)
    }

    pub fn to_scene(self, point: Xyz) -> Vector3 {
        self.to_scene * from_xyz(point)
    }

    pub fn to_map(self, point: Vector3) -> Xyz {
        self.flattened(self.to_map * point)
    }

    pub fn velocity_to_scene(&self, velocity: Xyz) -> Vector3 {
        self.to_scene.basis * from_xyz(velocity)
    }

    pub fn velocity_to_map(&self, velocity: Vector3) -> Xyz {
        self.flattened(self.to_map.basis * velocity)
    }

    fn flattened(&self, point: Vector3) -> Xyz {
        to_xyz(if self.is_flat { Vector3 { z: 0.0, ..point } } else { point })
    }

    /// The length of one of the map's units. Where that depends on the direction, as on isometric tiles,
    /// it is the longest. It is rounded, so that turning the map does not change it.
    pub fn scale(&self) -> f64 {
        let (a, b) = (self.to_scene.basis.col_a(), self.to_scene.basis.col_b());
        let [aa, bb, ab] = [a.dot(a), b.dot(b), a.dot(b)].map(f64::from);
        let longest = ((aa + bb) / 2.0 + ((aa - bb) / 2.0).hypot(ab)).sqrt();
        let step = (longest.log2().round() - 12.0).exp2();
        (longest / step).round() * step
    }
}
