//! Finding the cheapest path in and near a corridor of polygons.
//!
//! The corridor is unfolded into a plane and the path is pulled tight in it. Where the path then presses
//! against a vertex that has open ground all around it, the corridor moves to the other side, and the path is
//! pulled again (as in Sharp and Crane, "You Can Find Geodesic Paths in Triangle Meshes by Just Flipping
//! Edges").

use super::context::{QueryContext, Waypoint};
use super::funnel::{Portal, is_worth_a_round, pull};
use super::shortcuts::take_shortcuts;
use super::surface_path::{SurfacePoint, path_cost};
use super::unfolding::EdgeFrame;
use crate::navmesh::geometry::{Vertex, Xz, along, distance, minus, project};
use crate::navmesh::mesh::{MeshState, NONE};

const MAX_ROUNDS: usize = 48;

/// A point that a search passed on its way through a corridor.
#[derive(Clone, Copy)]
pub struct CorridorStep {
    pub waypoint: Waypoint,
    /// True if it lies on the portal that the search entered by, which is the waypoint's edge.
    pub is_on_portal: bool,
}

/// Where the path crosses a portal: the edge of the polygon that it enters, and a fraction of that edge.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub edge: u32,
    pub fraction: f64,
}

#[derive(Clone, Default)]
pub struct Corridor {
    crossings: Vec<Crossing>,
    moved: Vec<Crossing>,
    detour: Vec<Crossing>,
    portals: Vec<Portal>,
    trial: Vec<SurfacePoint>,
}

impl Corridor {
    /// Writes the path for the steps of a search, and returns the work that this took.
    pub fn tighten(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        steps: &[CorridorStep],
        path: &mut Vec<SurfacePoint>,
    ) -> u64 {
        let mut work = 0;
        path.clear();
        for walk in steps.chunk_by(|_, next| !next.waypoint.via_link()) {
            let ends = [0, walk.len() - 1].map(|end| SurfacePoint::new(mesh, walk[end].waypoint));
            let ends = [ends[0], SurfacePoint { arc: NONE, ..ends[1] }];
            self.crossings.clear();
            self.crossings.extend(walk.iter().filter(|step| step.is_on_portal).map(|step| {
                let edge = step.waypoint.edge;
                Crossing {
                    edge,
                    fraction: project(mesh.edges.segment(edge), step.waypoint.at).clamp(0.0, 1.0),
                }
            }));
            let (first, mut best) = (path.len(), f64::INFINITY);
            for round in 0..MAX_ROUNDS {
                work += self.crossings.len() as u64 * self.pull_tight(mesh, context, ends);
                let cost = path_cost(mesh, context, &self.trial);
                if round == 0 || cost < best {
                    path.truncate(first);
                    path.extend(&self.trial);
                }
                if context.is_plain(mesh) || !is_worth_a_round([best, cost], self.portals.len()) {
                    break;
                }
                let is_shorter = round == 0
                    && take_shortcuts(&mesh.edges, &self.trial, &self.crossings, &mut self.moved);
                if is_shorter {
                    std::mem::swap(&mut self.crossings, &mut self.moved);
                }
                if !self.move_around_vertices(mesh, context, ends[0].edge) && !is_shorter {
                    break;
                }
                best = cost;
            }
        }
        work
    }

    /// Moves the crossings to where the path is cheapest, and lists that path in `trial`. Returns the number
    /// of passes.
    fn pull_tight(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        [start, end]: [SurfacePoint; 2],
    ) -> u64 {
        self.unfold(mesh, context, [start, end]);
        let passes = pull(&mut self.portals, mesh.base.tolerances.epsilon / 16.0);
        self.trial.clear();
        self.trial.push(start);
        for (crossing, portal) in self.crossings.iter_mut().zip(&self.portals[1..]) {
            let [left, right] = mesh.edges.ends(crossing.edge);
            crossing.fraction = portal.fraction();
            self.trial.push(SurfacePoint {
                vertex: left.lerp(right, crossing.fraction),
                edge: crossing.edge,
                arc: NONE,
            });
        }
        self.trial.push(end);
        passes
    }

    /// Lays the start, the portals and the end in one plane. Level ground keeps its own coordinates.
    fn unfold(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        [start, end]: [SurfacePoint; 2],
    ) {
        let edges = &mesh.edges;
        let unit_cost = |edge: u32| context.area_costs.cost(edges[edge].area);
        let mut heights = self.crossings.iter().flat_map(|crossing| edges.ends(crossing.edge));
        let is_level =
            end.vertex.y == start.vertex.y && heights.all(|vertex| vertex.y == start.vertex.y);
        let place = |edge: u32, [a, b]: [Xz; 2], vertex: Vertex| match edges.ends(edge) {
            _ if is_level => vertex.at,
            [left, _] if left == vertex => a,
            [_, right] if right == vertex => b,
            _ => {
                let [x, y] = EdgeFrame::new(edges, edge).place(vertex);
                let [dx, dz] = minus(b, a).map(|at| at / distance(a, b));
                [a[0] + x * dx - y * dz, a[1] + x * dz + y * dx]
            }
        };
        // The last edge that was laid, and where its ends are.
        let (mut edge, mut laid) =
            (start.edge, [[0.0; 2], [EdgeFrame::new(edges, start.edge).length, 0.0]]);
        self.portals.clear();
        self.portals.push(Portal::point(place(edge, laid, start.vertex), unit_cost(edge)));
        for crossing in &self.crossings {
            (edge, laid) =
                (crossing.edge, edges.ends(crossing.edge).map(|vertex| place(edge, laid, vertex)));
            self.portals.push(Portal::new(laid, crossing.fraction, unit_cost(edge)));
        }
        self.portals.push(Portal::point(place(edge, laid, end.vertex), unit_cost(edge)));
    }

    /// Takes the corridor the other way round each vertex that the path touches. False if it can go round none.
    fn move_around_vertices(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        start: u32,
    ) -> bool {
        let (edges, mut index, mut has_moved) = (&mesh.edges, 0, false);
        self.moved.clear();
        while let Some(&Crossing { edge, fraction }) = self.crossings.get(index) {
            let at = edges.segment(edge)[usize::from(fraction == 1.0)];
            let touches = |crossing: &&Crossing| edges.segment(crossing.edge).contains(&at);
            let (mut kept, mut end) = (self.moved.len(), index + 1);
            if fraction == 0.0 || fraction == 1.0 {
                kept -= self.moved.iter().rev().take_while(touches).count();
                end += self.crossings[end..].iter().take_while(touches).count();
                let before = kept.checked_sub(1).map_or(start, |last| self.moved[last].edge);
                let first = self.moved.get(kept).map_or(edge, |first| first.edge);
                let way = [before, first, self.crossings[end - 1].edge];
                // A border that is crossed away from the vertex must stay, or the path could get costlier.
                let must_stay = |&Crossing { edge, fraction }: &Crossing| {
                    edges[edge].area != edges[edges[edge].twin].area
                        && along(edges.segment(edge), fraction) != at
                };
                let can_move =
                    !self.moved[kept..].iter().chain(&self.crossings[index..end]).any(must_stay);
                if can_move && other_way_round(mesh, context, at, way, &mut self.detour).is_some() {
                    self.moved.truncate(kept);
                    self.moved.extend(&self.detour);
                    (index, has_moved) = (end, true);
                    continue;
                }
            }
            self.moved.push(self.crossings[index]);
            index += 1;
        }
        std::mem::swap(&mut self.crossings, &mut self.moved);
        has_moved
    }
}

/// Lists the portals at a vertex that lead from the polygon of `before` to that of `last`, and do not begin
/// with `first`. `None` if a wall is in the way.
fn other_way_round(
    mesh: &MeshState,
    context: &QueryContext,
    at: Xz,
    [before, first, last]: [u32; 3],
    detour: &mut Vec<Crossing>,
) -> Option<()> {
    let edges = &mesh.edges;
    let mut spoke = edges.polygon(before).ids().find(|&edge| edges[edge].at == at)?;
    let is_clockwise = edges[spoke].twin != first;
    detour.clear();
    while edges.polygon(spoke).id != edges.polygon(last).id {
        let portal = &edges[if is_clockwise { spoke } else { edges.previous(spoke) }];
        if portal.twin == NONE || context.area_costs.is_blocked(edges, portal) {
            return None;
        }
        detour.push(Crossing { edge: portal.twin, fraction: f64::from(u8::from(is_clockwise)) });
        spoke = if is_clockwise { edges.next(portal.twin) } else { portal.twin };
        if edges.polygon(spoke).id == edges.polygon(before).id {
            return None;
        }
    }
    Some(())
}
