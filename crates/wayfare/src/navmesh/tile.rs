//! A convex part of a face, and what obstacles leave of it. An edit rebuilds only the tiles that it touches.

use std::sync::Arc;

use super::bounds::Bounds;
use super::obstacle::Obstacle;
use super::plane::{Segment, Vertex, Xz, distance};
use super::polygon::Polygon;
use super::ring::{self, Ring, is_along, sides, split};

/// A tile with more obstacles than this is halved, if it is much larger than they are.
const CROWD: usize = 4;

/// In grains: a vertex this close to a cut is on it, and so no piece is thinner.
pub const CUT: f64 = 16.0;

/// In grains: a vertex this close to an edge is on it.
pub const WELD: f64 = 1.0 / 32.0;

pub type Tiles = Vec<Arc<Tile>>;

#[derive(Clone)]
pub struct Tile {
    pub outline: Ring,
    /// A little larger than the outline.
    pub bounds: Bounds,
    pub obstacles: Vec<(u64, Arc<Obstacle>)>,
    /// What is left to walk on, convex but for rounding. They lack the vertices of their neighbours.
    pub pieces: Vec<Ring>,
    /// The pieces as they are in the mesh.
    pub polygons: Vec<u32>,
}

impl Tile {
    /// With no obstacles, and not yet in the mesh.
    pub fn new(outline: Ring, grain: f64) -> Self {
        let bounds = Bounds::of(outline.iter().copied()).grown(CUT * grain, f64::INFINITY);
        Self {
            pieces: vec![outline.clone()],
            outline,
            bounds,
            obstacles: Vec::new(),
            polygons: Vec::new(),
        }
    }

    pub fn whole(face: Polygon, grain: f64) -> Self {
        Self { polygons: vec![face.id], ..Self::new(face.ring(), grain) }
    }

    pub fn is_touched_by(&self, obstacle: &Obstacle, grain: f64) -> bool {
        self.bounds.meets(&obstacle.bounds)
            && obstacle
                .parts
                .iter()
                .any(|part| cut(&self.outline, part, obstacle, grain, |at, _| at).is_some())
    }

    pub fn is_crowded(&self) -> bool {
        let sizes: f64 = self.obstacles.iter().map(|(_, obstacle)| obstacle.bounds.size()).sum();
        self.obstacles.len() > CROWD
            && self.bounds.size() * self.obstacles.len() as f64 > 3.0 * sizes
    }

    /// Two tiles to take the place of a crowded one. The first inherits its polygons.
    pub fn halves(&self, welds: &mut Welds) -> Option<[Self; 2]> {
        // The cut goes through the middle of the crowd, which may be a small part of the tile.
        let centres: Vec<_> = self
            .obstacles
            .iter()
            .map(|(_, obstacle)| obstacle.bounds.corners())
            .map(|[low, high]| low.toward(high, 0.5))
            .collect();
        let (crowd, grain) = (Bounds::of(centres), welds.grain);
        let ([low, high], axis) = (crowd.corners(), crowd.longest(2));
        let mut line = self.bounds.corners().map(|corner| corner.at);
        line.iter_mut().for_each(|end| end[axis] = low.toward(high, 0.5).at[axis]);
        let outlines = split(self.outline.clone(), line, 64.0 * CUT * grain, |at, edge| {
            welds.weld(at, edge, &[])
        });
        if outlines.iter().any(Vec::is_empty) {
            return None;
        }
        let [first, second] = outlines.map(|outline| {
            let tile = Self::new(outline, grain);
            let obstacles = self
                .obstacles
                .iter()
                .filter(|(_, obstacle)| tile.is_touched_by(obstacle, grain))
                .cloned()
                .collect();
            Self { obstacles, ..tile }
        });
        let is_thinned = first.obstacles.len().max(second.obstacles.len()) < self.obstacles.len();
        is_thinned.then(|| [Self { polygons: self.polygons.clone(), ..first }, second])
    }

    /// Works the pieces out again.
    pub fn carve(&mut self, welds: &mut Welds) {
        self.pieces = vec![self.outline.clone()];
        welds.known.extend(self.outline.iter().map(|vertex| vertex.at));
        for (_, obstacle) in &self.obstacles {
            for part in &obstacle.parts {
                let (bounds, grain) =
                    (Bounds::of(part.iter().copied()).grown(0.0, f64::INFINITY), welds.grain);
                let mut weld = |at, edge| welds.weld(at, edge, part);
                for piece in std::mem::take(&mut self.pieces) {
                    let is_near = Bounds::of(piece.iter().copied()).meets(&bounds);
                    match is_near.then(|| cut(&piece, part, obstacle, grain, &mut weld)).flatten() {
                        Some(left) => self.pieces.extend(left),
                        None => self.pieces.push(piece),
                    }
                }
            }
        }
    }
}

/// What a convex part of an obstacle leaves of a piece. `None` if it leaves it whole.
fn cut(
    piece: &Ring,
    part: &Ring,
    obstacle: &Obstacle,
    grain: f64,
    mut weld: impl FnMut(Xz, Segment) -> Xz,
) -> Option<Vec<Ring>> {
    let (mut inside, mut left) = (piece.clone(), Vec::new());
    for [a, b] in sides(part) {
        let [rest, mut outside] = split(inside, [a.at, b.at], CUT * grain, &mut weld);
        ring::clean(&mut outside);
        left.extend((!outside.is_empty()).then_some(outside));
        inside = Some(rest).filter(|rest| !rest.is_empty())?;
    }
    Bounds::of(inside).grown(CUT * grain, 0.0).meets(&obstacle.bounds).then_some(left)
}

/// The vertices near an edit. A new one takes the place of any that only rounding parts it from.
pub struct Welds {
    pub known: Vec<Xz>,
    pub grain: f64,
}

impl Welds {
    /// Failing a known vertex on the same edge, one of these corners will do.
    fn weld(&mut self, at: Xz, edge: Segment, corners: &[Vertex]) -> Xz {
        let (along, across) = (0.5 * CUT * self.grain, WELD * self.grain);
        let is_near = |&other: &Xz| {
            (other[0] - at[0]).abs() <= along
                && distance(other, at) <= along
                && is_along(edge, other, across)
        };
        self.known.iter().copied().find(is_near).unwrap_or_else(|| {
            let at = corners
                .iter()
                .map(|corner| corner.at)
                .find(is_near)
                .unwrap_or(at.map(|at| at + 0.0));
            self.known.push(at);
            at
        })
    }
}
