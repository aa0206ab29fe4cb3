//! Nodes that have a position, in 2D or in 3D.

use godot::prelude::*;

use crate::vector::{Vector, transform_to_3d};

#[derive(Clone)]
pub enum Spatial {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

impl Spatial {
    /// `None` if the node has no position.
    pub fn of(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::Flat).or_else(|node| node.try_cast().map(Self::Solid)).ok()
    }

    /// `None` once the node has left the tree.
    pub fn in_tree(id: InstanceId) -> Option<Self> {
        alive::<Node>(Some(id)).filter(|node| node.is_inside_tree()).and_then(Self::of)
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::Flat(node) => node.clone().upcast(),
            Self::Solid(node) => node.clone().upcast(),
        }
    }

    pub fn id(&self) -> InstanceId {
        match self {
            Self::Flat(node) => node.instance_id_unchecked(),
            Self::Solid(node) => node.instance_id_unchecked(),
        }
    }

    pub fn dimensions(&self) -> usize {
        if matches!(self, Self::Flat(_)) { 2 } else { 3 }
    }

    pub fn global_transform(&self) -> Transform3D {
        match self {
            Self::Flat(node) => transform_to_3d(node.get_global_transform()),
            Self::Solid(node) => node.get_global_transform(),
        }
    }

    /// True while its scale is 0, or the least that Godot allows in 2D, so that no point leads back into it.
    pub fn is_flattened(&self) -> bool {
        self.global_transform().basis.determinant().abs() < 1e-9
    }

    pub fn global_position(&self) -> Vector3 {
        match self {
            Self::Flat(node) => node.get_global_position().to_3d(),
            Self::Solid(node) => node.get_global_position(),
        }
    }

    pub fn set_global_position(&mut self, position: Vector3) {
        match self {
            Self::Flat(node) => node.set_global_position(Vector2::from_3d(position)),
            Self::Solid(node) => node.set_global_position(position),
        }
    }

    /// Turns its front toward a direction, by at most an angle. The front is +X in 2D and -Z in 3D.
    pub fn turn_toward(&mut self, direction: Vector3, most: real) {
        let limited = |angle: real| angle.clamp(-most, most);
        match self {
            Self::Flat(node) => {
                let angle = node.get_global_transform().a.angle_to(Vector2::from_3d(direction));
                let rotation = node.get_global_rotation();
                node.set_global_rotation(rotation + limited(angle));
            }
            Self::Solid(node) => {
                let from_above = |vector: Vector3| Vector2::new(vector.z, vector.x);
                let front = -node.get_global_basis().col_c();
                let angle = from_above(front).angle_to(from_above(direction));
                node.global_rotate(Vector3::UP, limited(angle));
            }
        }
    }
}

/// The object that has this id, unless it has been freed. Nodes refer to each other by id for that reason.
pub fn alive<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}

/// The corners of a circle that lies on the ground.
pub fn circle(radius: real, dimensions: usize) -> impl Iterator<Item = Vector3> {
    const CORNERS: u8 = 16;
    (0..CORNERS).map(move |corner| {
        let angle = real_consts::TAU * real::from(corner) / real::from(CORNERS);
        let Vector2 { x, y } = Vector2::from_angle(angle) * radius;
        if dimensions == 2 { Vector3::new(x, y, 0.0) } else { Vector3::new(x, 0.0, y) }
    })
}

/// True if two transforms differ only by rounding, as those between two nodes do while their parent moves.
pub fn is_same_place(a: Transform3D, b: Transform3D) -> bool {
    let is_near =
        |a: Vector3, b: Vector3, least: real| a.distance_to(b) <= least + 1e-5 * a.length();
    is_near(a.origin, b.origin, 2e-3)
        && (0..3).all(|row| is_near(a.basis.rows[row], b.basis.rows[row], 1e-5))
}
