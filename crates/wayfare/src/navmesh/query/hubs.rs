//! Building a mesh's hub labels, and looking paths up in them.
//!
//! The indexed graph is the visibility graph of the corners, with only the edges that are tangent
//! at both ends. A lookup connects the start and the goal to the corners at which a path from them
//! can turn (Shen et al., "Euclidean Pathfinding with Compressed Path Databases").

use super::context::{QueryContext, Waypoint};
use super::endpoints::TargetFaces;
use super::visibility::{BoundingRay, Cone, VisibilitySweep, VisibilityVisitor, is_visible};
use crate::error::Error;
use crate::index::hierarchy::{Hierarchy, Limits, Lookup, Network, Route};
use crate::navmesh::geometry::{Xz, distance, side};
use crate::navmesh::mesh::{
    BaseMesh, Edge, Edges, FixedPoint, HubLabels, MeshLocation, NONE, Polygon,
};
use crate::query::{Answer, Budget, Points};
use crate::search::{Progress, Run};
use crate::util::monitor::Monitor;

/// The work of visiting one polygon while the graph is built.
const WORK_PER_POLYGON: u64 = 12;

/// A lookup is slow if the sweep from a point visits more polygons than this, on average over some samples.
const MAX_SWEPT: u64 = 1000;
const SAMPLES: u64 = 32;

/// The reusable memory of lookups.
#[derive(Clone, Default)]
pub struct LookupScratch {
    lookup: Lookup<u64>,
    cones: Vec<Cone>,
    /// The polygons that the visibility sweeps from the two ends visited.
    pub polygons_swept: u64,
}

impl HubLabels {
    /// Whether a lookup is likely to be quick. On open ground of many small polygons it is not, since it
    /// first sweeps all that its ends can see.
    pub fn suit(base: &BaseMesh) -> bool {
        let (edges, cones, mut swept) = (&base.edges, &mut Vec::new(), 0);
        for polygon in edges.polygons().step_by(base.face_count().div_ceil(SAMPLES as usize).max(1))
        {
            let root = polygon.edges[0].at;
            let mut sweep = VisibilitySweep { edges, root, cones, visitor: SeesAll };
            sweep.start_in_polygon(polygon);
            swept += sweep.propagate(SAMPLES * MAX_SWEPT);
            cones.clear();
        }
        swept <= SAMPLES * MAX_SWEPT
    }

    pub fn new(base: &BaseMesh, limits: Limits, monitor: Monitor) -> Option<Self> {
        let (edges, fixed_point) = (&base.edges, FixedPoint::new(&base.edges));
        let corners: Vec<_> = edges
            .polygons()
            .flat_map(Polygon::ids)
            .filter(|&edge| edges[edge].corner == edge)
            .collect();
        let (mut walls, mut nodes) =
            (vec![[[0.0; 2]; 2]; edges.len() as usize], vec![NONE; edges.len() as usize]);
        for (node, &corner) in (0..).zip(&corners) {
            let last = edges.fan(corner).last()?;
            walls[corner as usize] =
                [edges.next(corner), edges.previous(last)].map(|edge| edges[edge].at);
            nodes[corner as usize] = node;
        }
        let mut network = Network::new(corners.clone(), edges.len() as usize, true);
        network.add_arcs(limits, monitor.part(0.0, 0.1), |cones, node| {
            let from = corners[node as usize];
            let cost = |to: u32| fixed_point.units(distance(edges[from].at, edges[to].at)).max(1);
            let (neighbours, swept) = tangent_neighbours(edges, &walls, from, cones);
            let arcs = neighbours.into_iter().map(|to| (nodes[to as usize], cost(to)));
            (arcs.collect(), WORK_PER_POLYGON * swept)
        })?;
        Some(Self {
            hierarchy: Hierarchy::new(network, limits, monitor.part(0.1, 1.0))?,
            fixed_point,
        })
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(&self, edges: &Edges, context: &QueryContext, lookups: &mut LookupScratch) {
        self.join_ends(edges, [&context.endpoints.starts, &context.endpoints.goals], lookups);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn advance(
        &self,
        edges: &Edges,
        context: &QueryContext,
        lookups: &mut LookupScratch,
        run: Run<'_, '_, Waypoint>,
    ) -> Result<Progress, Error> {
        let ends = [context.endpoints.starts[0], context.endpoints.goals[0]];
        self.search(edges, ends, context.area_costs.cheapest, lookups, run)
    }

    /// Runs a whole lookup between two points, and returns the work that it took. `None` if the index
    /// is damaged.
    pub fn look_up(
        &self,
        edges: &Edges,
        ends: [&[MeshLocation]; 2],
        lookups: &mut LookupScratch,
        found: &mut Answer<Waypoint>,
    ) -> Option<u64> {
        self.join_ends(edges, ends, lookups);
        let (budget, answer) = (&Budget::default(), Some(&mut *found));
        let run = Run { budget, slice: u64::MAX, tracer: None, answer, so_far: false };
        self.search(edges, ends.map(|end| end[0]), 1.0, lookups, run).ok()?;
        Some(found.stats.work + lookups.polygons_swept)
    }

    #[inline]
    fn join_ends(&self, edges: &Edges, ends: [&[MeshLocation]; 2], lookups: &mut LookupScratch) {
        lookups.lookup.begin(&self.hierarchy);
        lookups.polygons_swept = 0;
        for side in [0, 1] {
            let target_faces = TargetFaces::new(ends[1 - side].iter().map(|end| end.face));
            if self.join(edges, side, ends, target_faces, lookups) {
                let length = distance(ends[0][0].vertex.at, ends[1][0].vertex.at);
                return lookups.lookup.join_directly(self.fixed_point.units(length));
            }
        }
    }

    /// Joins one end to the corners at which a path from it can turn. Stops and returns true if it
    /// sees the other end.
    fn join(
        &self,
        edges: &Edges,
        side: usize,
        ends: [&[MeshLocation]; 2],
        target_faces: TargetFaces,
        LookupScratch { lookup, cones, polygons_swept }: &mut LookupScratch,
    ) -> bool {
        let (root, others, sees_other) = (ends[side][0].vertex.at, ends[1 - side], false);
        let visitor =
            EndpointVisitor { hubs: self, lookup, side, root, others, target_faces, sees_other };
        let mut sweep = VisibilitySweep { edges, root, cones, visitor };
        ends[side].iter().for_each(|end| sweep.start_in_polygon(edges.polygon(end.polygon)));
        while !sweep.cones.is_empty() && !sweep.visitor.sees_other {
            *polygons_swept += sweep.propagate(8);
        }
        sweep.cones.clear();
        sweep.visitor.sees_other
    }

    #[inline]
    fn search(
        &self,
        edges: &Edges,
        ends: [MeshLocation; 2],
        unit_cost: f64,
        lookups: &mut LookupScratch,
        run: Run<'_, '_, Waypoint>,
    ) -> Result<Progress, Error> {
        let ends = ends.map(|end| Waypoint::new(end.vertex.at, end.polygon));
        let route = &mut MeshRoute { edges, ends, fixed_point: self.fixed_point, unit_cost };
        lookups.lookup.advance(&self.hierarchy, run, (ends, Points::Cells), route)
    }
}

/// The corners with a higher id that a corner sees, along a line that is tangent at both, and the
/// number of polygons that were visited to find them.
fn tangent_neighbours(
    edges: &Edges,
    walls: &[[Xz; 2]],
    corner: u32,
    cones: &mut Vec<Cone>,
) -> (Vec<u32>, u64) {
    let visitor = TangentVisitor { edges, walls, corner, visible: Vec::new() };
    let mut sweep = VisibilitySweep { edges, root: edges[corner].at, cones, visitor };
    edges.fan(corner).for_each(|spoke| sweep.start_in_polygon(edges.polygon(spoke)));
    let swept = sweep.propagate(u64::MAX);
    let mut visible = sweep.visitor.visible;
    visible.sort_unstable();
    visible.dedup();
    (visible, swept)
}

struct SeesAll;

impl VisibilityVisitor for SeesAll {
    fn may_cross(&self, edge: &Edge) -> bool {
        edge.twin != NONE
    }

    fn visit_polygon(&mut self, _: Polygon, _: Option<[BoundingRay; 2]>) {}

    fn visit_tangent(&mut self, _: u32, _: &Edge, _: usize) {}
}

struct TangentVisitor<'a> {
    edges: &'a Edges,
    /// By corner, the far ends of its two walls.
    walls: &'a [[Xz; 2]],
    corner: u32,
    visible: Vec<u32>,
}

impl VisibilityVisitor for TangentVisitor<'_> {
    fn may_cross(&self, edge: &Edge) -> bool {
        edge.twin != NONE
    }

    fn visit_polygon(&mut self, polygon: Polygon, rays: Option<[BoundingRay; 2]>) {
        let root = &self.edges[self.corner];
        let is_tangent = |at: &Edge, other: &Edge| {
            let [a, b] = self.walls[at.corner as usize].map(|wall| side(at.at, other.at, wall));
            at.is_spiral || a.min(b) >= 0.0 || a.max(b) <= 0.0
        };
        let corners =
            polygon.edges.iter().filter(|edge| edge.corner != NONE && edge.corner > self.corner);
        let taut = corners.filter(|edge| {
            is_visible(root.at, rays, edge.at) && is_tangent(edge, root) && is_tangent(root, edge)
        });
        self.visible.extend(taut.map(|edge| edge.corner));
    }

    fn visit_tangent(&mut self, _: u32, _: &Edge, _: usize) {}
}

/// Connects one end of a query to the corners at which a path from it can turn.
struct EndpointVisitor<'a> {
    hubs: &'a HubLabels,
    lookup: &'a mut Lookup<u64>,
    side: usize,
    root: Xz,
    others: &'a [MeshLocation],
    target_faces: TargetFaces,
    sees_other: bool,
}

impl VisibilityVisitor for EndpointVisitor<'_> {
    #[inline(always)]
    fn may_cross(&self, edge: &Edge) -> bool {
        self.target_faces.are_behind(edge)
    }

    #[inline(always)]
    fn visit_polygon(&mut self, polygon: Polygon, rays: Option<[BoundingRay; 2]>) {
        self.sees_other |= self.others.iter().any(|other| {
            other.polygon == polygon.id && is_visible(self.root, rays, other.vertex.at)
        });
    }

    #[inline(always)]
    fn visit_tangent(&mut self, _: u32, edge: &Edge, _: usize) {
        if edge.corner != NONE {
            let g = self.hubs.fixed_point.units(distance(self.root, edge.at));
            self.lookup.join(&self.hubs.hierarchy, self.side, edge.corner, g);
        }
    }
}

struct MeshRoute<'a> {
    edges: &'a Edges,
    ends: [Waypoint; 2],
    fixed_point: FixedPoint,
    unit_cost: f64,
}

impl Route<Waypoint, u64> for MeshRoute<'_> {
    #[inline]
    fn point(&self, id: u32) -> Waypoint {
        Waypoint::new(self.edges[id].at, id)
    }

    #[inline]
    fn estimate(&self, side: usize, id: u32) -> u64 {
        self.fixed_point.units(distance(self.edges[id].at, self.ends[1 - side].at))
    }

    fn report(&self, cost: u64) -> f64 {
        self.unit_cost * (cost as f64 / self.fixed_point.0)
    }

    #[inline]
    fn extend(&mut self, path: &mut Vec<Waypoint>, waypoint: Waypoint, _: bool) {
        path.push(waypoint);
    }
}
