//! What holds for a whole mesh: its axes, its agent and its tolerances.

use std::fmt;

use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Up, Vertex};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshSettings {
    pub is_flat: bool,
    pub up: Up,
    /// How far above or below a floor a point may be. It is also the height of an agent's body.
    pub reach: f64,
    /// The distance that the polygons already keep from the walls.
    pub agent_radius: f64,
}

impl fmt::Display for MeshSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { is_flat, up, reach, agent_radius } = self;
        if *is_flat { write!(f, "flat") } else { write!(f, "{up:?} up") }?;
        write!(f, " with reach {reach} and agent radius {agent_radius}")
    }
}

/// Refuses a setting that is not a finite distance.
pub fn check_distance(name: &str, value: f64) -> Result<(), Error> {
    if value >= 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(Error::invalid_option(format!(
        "{name} cannot be {value}; use a finite distance of 0 or more"
    )))
}

impl MeshSettings {
    pub const DEFAULT_REACH: f64 = 2.0;

    /// The defaults for points of this many numbers.
    pub fn of_dimensions(dimensions: usize) -> Self {
        Self { is_flat: dimensions == 2, up: Up::Y, reach: Self::DEFAULT_REACH, agent_radius: 0.0 }
    }

    pub fn check(&self) -> Result<(), Error> {
        check_distance("reach", self.reach)?;
        check_distance("agent_radius", self.agent_radius)
    }

    /// Formats a vertex for an error message, as a user would type it.
    pub fn display(&self, vertex: Vertex) -> String {
        Vertex::new(self.up.point::<3>(vertex)).display(self.is_flat && vertex.y == 0.0)
    }

    /// How far from the floor the end of a link may be. A bake leaves a gap along walls and ledges,
    /// which is where ladders and jumps are.
    pub fn link_snap(&self) -> f64 {
        (0.5 * self.reach).max(3.0 * self.agent_radius)
    }
}

/// The horizontal tolerances of a mesh.
#[derive(Clone, Copy)]
pub struct Tolerances {
    /// A few hundred times the rounding error of one coordinate.
    pub epsilon: f64,
    /// A point this close to the mesh counts as on it. This allows for single-precision input.
    pub slack: f64,
}

impl Tolerances {
    pub fn new(bounds: &Bounds) -> Self {
        if bounds.is_empty() {
            return Self { epsilon: 0.0, slack: 0.0 };
        }
        let epsilon = bounds.magnitude() * 256.0 * f64::EPSILON;
        Self { epsilon, slack: (bounds.size() * 1e-7).max(epsilon) }
    }

    /// Two heights at one position that differ by no more than this belong to the same floor.
    #[inline]
    pub fn floor_gap(self) -> f64 {
        16.0 * self.slack
    }

    #[inline]
    pub fn is_same_floor(self, a: f64, b: f64) -> bool {
        (a - b).abs() <= self.floor_gap()
    }
}
