//! A constrained Delaunay triangulation whose triangles are entirely inside or outside each shape.

use std::collections::VecDeque;

use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation};
use wayfare::{Error, Monitor, NavMesh};

use super::Point;
use super::arrangement::{Arrangement, Side, too_many_intersections};

type Edge<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Floor(char),
    Obstacle,
    Area(char),
}

/// A region, defined by the even-odd rule over its sides.
#[derive(Clone, Debug)]
pub struct Shape {
    pub role: Role,
    pub sides: Vec<[Point; 2]>,
}

impl Shape {
    pub fn ring(role: Role, corners: impl IntoIterator<Item = Point>) -> Self {
        let corners: Vec<Point> = corners.into_iter().collect();
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        Self { role, sides: sides.map(|(&from, &to)| [from, to]).collect() }
    }
}

pub struct ShapeTriangulation {
    triangles: ConstrainedDelaunayTriangulation<Point2<f64>>,
    /// The terrain class of each face that is walkable.
    classes: Vec<Option<char>>,
    /// The edges that are walls even with floor on both sides.
    is_thin_wall: Vec<bool>,
}

impl ShapeTriangulation {
    pub fn new(shapes: &[Shape], monitor: Monitor) -> Result<Self, Error> {
        let Arrangement { points, sides, .. } = Arrangement::new(shapes, monitor.part(0.0, 0.6))?;
        let points = points.iter().map(|&point| spade::mitigate_underflow(point.into()));
        let runs = || sides.chunk_by(|a, b| a.ends == b.ends);
        let mut has_conflict = false;
        let triangles = ConstrainedDelaunayTriangulation::try_bulk_load_cdt(
            points.collect(),
            runs().map(|run| run[0].ends).collect(),
            |_| has_conflict = true,
        );
        let triangles =
            triangles.ok().filter(|_| !has_conflict).ok_or_else(too_many_intersections)?;
        monitor.report(0.9)?;
        let mut borders: Vec<&[Side]> = vec![&[]; triangles.num_undirected_edges()];
        for run in runs() {
            let [from, to] = run[0].ends.map(FixedVertexHandle::from_index);
            let edge =
                triangles.get_edge_from_neighbors(from, to).ok_or_else(too_many_intersections)?;
            borders[edge.as_undirected().index()] = run;
        }
        let is_thin_wall = |run: &&[Side]| {
            run.chunk_by(|a, b| a == b).any(|same| match shapes[same[0].shape].role {
                Role::Floor(_) => same.len() > 1,
                Role::Obstacle => true,
                Role::Area(_) => false,
            })
        };
        let mut triangulation = Self {
            classes: vec![None; triangles.num_all_faces()],
            is_thin_wall: borders.iter().map(is_thin_wall).collect(),
            triangles,
        };
        triangulation.classify(shapes, &borders);
        Ok(triangulation)
    }

    /// Flood-fills the faces from outside, entering or leaving a shape at each of its sides. Unlike
    /// a point-in-polygon test for each face, this cannot go wrong in a sliver.
    fn classify(&mut self, shapes: &[Shape], borders: &[&[Side]]) {
        let mut is_seen = vec![false; self.classes.len()];
        let mut open: VecDeque<(Edge, Vec<usize>)> =
            self.triangles.convex_hull().map(|edge| (edge.rev(), Vec::new())).collect();
        while let Some((edge, mut inside)) = open.pop_front() {
            let face = edge.face();
            if face.is_outer() || std::mem::replace(&mut is_seen[face.index()], true) {
                continue;
            }
            for side in borders[edge.as_undirected().index()] {
                match inside.binary_search(&side.shape) {
                    Ok(at) => drop(inside.remove(at)),
                    Err(at) => inside.insert(at, side.shape),
                }
            }
            // Floors come first among the shapes.
            self.classes[face.index()] = inside
                .iter()
                .try_fold(None, |class, &shape| match shapes[shape].role {
                    Role::Floor(class) => Some(Some(class)),
                    Role::Area(new) => Some(class.and(Some(new))),
                    Role::Obstacle => None,
                })
                .flatten();
            open.extend([(edge.next().rev(), inside.clone()), (edge.prev().rev(), inside)]);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.classes.iter().all(Option::is_none)
    }

    fn has_floor(&self, edge: Edge) -> bool {
        self.classes[edge.face().index()].is_some()
    }

    fn is_wall(&self, edge: Edge) -> bool {
        self.has_floor(edge)
            && (!self.has_floor(edge.rev()) || self.is_thin_wall[edge.as_undirected().index()])
    }

    /// The edges that have floor on one side only.
    pub fn border(&self) -> Vec<[Point; 2]> {
        let edges = self.triangles.directed_edges();
        let border = edges.filter(|&edge| self.has_floor(edge) && !self.has_floor(edge.rev()));
        border.map(|edge| edge.positions().map(Point::from)).collect()
    }

    /// The corners of each closed chain of walls. The floor is on the left.
    pub fn walls(&self) -> Vec<Vec<Point>> {
        let (mut rings, mut is_seen) =
            (Vec::new(), vec![false; self.triangles.num_directed_edges()]);
        for mut wall in self.triangles.directed_edges().filter(|&edge| self.is_wall(edge)) {
            let mut ring = Vec::new();
            while !std::mem::replace(&mut is_seen[wall.index()], true) {
                ring.push(wall.from().position().into());
                wall = wall.next();
                while !self.is_wall(wall) {
                    wall = wall.rev().next();
                }
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        rings
    }

    pub fn mesh(&self, monitor: Monitor) -> Result<NavMesh, Error> {
        let mut builder = NavMesh::<2>::builder();
        builder.merge();
        for face in self.triangles.inner_faces() {
            if let Some(class) = self.classes[face.index()] {
                builder.area(class).polygon(face.positions().map(Point::from));
            }
        }
        for edge in self.triangles.undirected_edges().map(|edge| edge.as_directed()) {
            if self.is_wall(edge) && self.has_floor(edge.rev()) {
                let [from, to] = edge.positions().map(Point::from);
                builder.wall(from, to);
            }
        }
        builder.build_with(monitor)
    }
}
