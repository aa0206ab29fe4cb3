//! Sectors: the unit of carving.
//!
//! A sector is a convex part of a face, with the obstacles that touch it. A face starts as one
//! sector, which is halved as obstacles crowd it. An edit rebuilds only those that it touches.

use std::sync::Arc;

use super::obstacle::Obstacle;
use super::polygon::Polygon;
use crate::navmesh::geometry::{Bounds, Ring};

/// In epsilons. A vertex this close to a cut counts as on it, so no piece is thinner than this.
pub const CUT_TOLERANCE: f64 = 16.0;

pub type Sectors = Vec<Arc<Sector>>;

#[derive(Clone)]
pub struct Sector {
    pub outline: Ring,
    /// A little larger than the outline.
    pub bounds: Bounds,
    pub obstacles: Vec<(u64, Arc<Obstacle>)>,
    /// The walkable pieces, convex to within rounding. They lack the vertices of their neighbours.
    pub pieces: Vec<Ring>,
    /// The ids of the mesh polygons that were made from the pieces.
    pub polygons: Vec<u32>,
}

impl Sector {
    /// A sector with no obstacles, which is not yet in the mesh.
    pub fn new(outline: Ring, epsilon: f64) -> Self {
        let bounds = Bounds::of_ring(&outline).expanded(CUT_TOLERANCE * epsilon, f64::INFINITY);
        Self {
            pieces: vec![outline.clone()],
            outline,
            bounds,
            obstacles: Vec::new(),
            polygons: Vec::new(),
        }
    }

    pub fn whole(face: Polygon, epsilon: f64) -> Self {
        Self { polygons: vec![face.id], ..Self::new(face.ring(), epsilon) }
    }
}
