//! Sectors: the unit of carving.
//!
//! A sector is a convex part of a face, with the cuts that touch it. A face starts as one sector,
//! which is halved as cuts crowd it. An edit rebuilds only those that it touches.

use std::sync::Arc;

use super::cut::Cut;
use super::polygon::Polygon;
use crate::navmesh::geometry::{Bounds, Ring};

/// In epsilons. A vertex this close to a cut counts as on it, so no piece is thinner than this.
pub const CUT_TOLERANCE: f64 = 16.0;

pub type Sectors = Vec<Arc<Sector>>;

/// Walkable ground of one terrain class.
#[derive(Clone)]
pub struct Piece {
    pub ring: Ring,
    pub area: u8,
}

#[derive(Clone)]
pub struct Sector {
    /// Its ground before any cut.
    pub uncut: Piece,
    /// A little larger than that ground.
    pub bounds: Bounds,
    /// The oldest first.
    pub cuts: Vec<(u64, Arc<Cut>)>,
    /// What the cuts leave, convex to within rounding. They lack the vertices of their neighbours.
    pub pieces: Vec<Piece>,
    /// The ids of the mesh polygons that were made from the pieces.
    pub polygons: Vec<u32>,
}

impl Piece {
    pub fn of(polygon: Polygon) -> Self {
        Self { ring: polygon.ring(), area: polygon.area() }
    }
}

impl Sector {
    /// A sector with no cuts, which is not yet in the mesh.
    pub fn new(uncut: Piece, epsilon: f64) -> Self {
        let bounds = Bounds::of_ring(&uncut.ring).expanded(CUT_TOLERANCE * epsilon, f64::INFINITY);
        Self { pieces: vec![uncut.clone()], uncut, bounds, cuts: Vec::new(), polygons: Vec::new() }
    }

    pub fn whole(face: Polygon, epsilon: f64) -> Self {
        Self { polygons: vec![face.id], ..Self::new(Piece::of(face), epsilon) }
    }
}
