//! Lengths along the surface inside one cluster, by fronts that spread from a point. Each portal keeps the
//! front that reaches its middle first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::borders::label;
use crate::navmesh::geometry::{Vertex, Xz, along, distance, shortest_crossing};
use crate::navmesh::mesh::{Block, MeshState, NONE, Polygon};
use crate::navmesh::query::context::Waypoint;
use crate::navmesh::query::corridor::CorridorStep;
use crate::navmesh::query::front::{Front, Spread, WHOLE_EDGE};
use crate::navmesh::query::unfolding::EdgeFrame;
use crate::navmesh::query::vertex_bounds::VertexBounds;

/// A front replaces another only if it saves this share of the portal's length.
const LEAST_GAIN: f64 = 0.01;

/// A point, and an edge of a polygon that contains it.
pub type Source = (Vertex, u32);

#[derive(Clone, Copy)]
struct Node {
    front: Front,
    /// The portal that it entered by, as an edge of its polygon.
    edge: u32,
    parent: u32,
    /// The length to the middle of that portal.
    rank: f64,
}

/// Where a sweep ended.
#[derive(Clone, Copy)]
pub struct Arrival {
    at: Xz,
    pub length: f64,
    node: u32,
}

#[derive(Clone, Default)]
pub struct ClusterSweep {
    nodes: Vec<Node>,
    /// The bits of a priority in single precision, and then the number of a node.
    open: BinaryHeap<Reverse<u64>>,
    /// By the lower of a portal's two edges.
    ranks: VertexBounds,
    /// The work of all the blocks that were built with it.
    pub table_work: u64,
}

impl ClusterSweep {
    /// Calls `each` with the entrances of the cluster and a length to each, perhaps several times. Returns
    /// the work.
    #[inline]
    pub fn measure_entrances(
        &mut self,
        mesh: &MeshState,
        block: &Block,
        source: Source,
        mut each: impl FnMut(u32, f64),
    ) -> u64 {
        let priority = |_, _, rank| rank;
        self.run::<true>(mesh, source, priority, |spread, polygon, _| {
            for index in block.entrances_in(polygon) {
                each(index, length_to(spread, block.entrances[index as usize].vertex));
            }
            f64::INFINITY
        });
        self.work()
    }

    /// Finds the nearest of the points that `targets` lists in each polygon, unless it is farther than
    /// `limit`. `aim` is about where they are, and `estimate` a lower bound on the length to them.
    #[inline]
    pub fn find_target<'a, T: Iterator<Item = Vertex>>(
        &mut self,
        mesh: &'a MeshState,
        source: Source,
        (aim, estimate): (Xz, impl Fn(Xz) -> f64),
        limit: f64,
        targets: impl Fn(Polygon<'a>) -> T,
    ) -> Option<Arrival> {
        let priority = |front: Front, edge: u32, _| {
            let (portal, [start, end]) = (mesh.edges.segment(edge), mesh.edges.ends(edge));
            let fraction = shortest_crossing(portal, source.0.at, aim).clamp(0.0, 1.0);
            front.cost_at([fraction * start.distance(end), 0.0], 1.0)
                + estimate(along(portal, fraction))
        };
        let mut best = None::<Arrival>;
        self.run::<true>(mesh, source, priority, |spread, polygon, node| {
            for target in targets(polygon) {
                let length = length_to(spread, target);
                if length < best.map_or(limit, |best| best.length) {
                    best = Some(Arrival { at: target.at, length, node });
                }
            }
            best.map_or(limit, |best| best.length)
        });
        best
    }

    /// Visits the polygons of one area within about `reach`, each with a way to arrive at its points.
    pub fn through_area(
        &mut self,
        mesh: &MeshState,
        source: Source,
        reach: f64,
        mut each: impl FnMut(Polygon, &dyn Fn(Vertex) -> Arrival),
    ) {
        let priority = |front: Front, edge: u32, _| {
            let [start, end] = mesh.edges.ends(edge);
            front.cost_at([front.source[0].max(0.0).min(start.distance(end)), 0.0], 1.0)
        };
        self.run::<false>(mesh, source, priority, |spread, polygon, node| {
            each(polygon, &|vertex| Arrival {
                at: vertex.at,
                length: length_to(spread, vertex),
                node,
            });
            reach
        });
    }

    /// The work of the last sweep.
    pub fn work(&self) -> u64 {
        2 * self.nodes.len() as u64
    }

    /// Appends the portals that the last sweep crossed on its way, and the point where it ended.
    pub fn list_steps(&self, mesh: &MeshState, arrival: Arrival, steps: &mut Vec<CorridorStep>) {
        let (first, mut node) = (steps.len(), &self.nodes[arrival.node as usize]);
        steps.push(CorridorStep {
            waypoint: Waypoint::new(arrival.at, node.edge),
            is_on_portal: false,
        });
        while node.parent != NONE {
            let waypoint = Waypoint::new(along(mesh.edges.segment(node.edge), 0.5), node.edge);
            steps.push(CorridorStep { waypoint, is_on_portal: true });
            node = &self.nodes[node.parent as usize];
        }
        steps[first..].reverse();
    }

    /// `priority` orders the fronts, given one with its edge and its rank. `visit` is shown each front in its
    /// polygon, and returns the priority at which to stop. Without `IN_BLOCK` it goes on into other blocks.
    #[inline(always)]
    fn run<'a, const IN_BLOCK: bool>(
        &mut self,
        mesh: &'a MeshState,
        (vertex, edge): Source,
        priority: impl Fn(Front, u32, f64) -> f64,
        mut visit: impl FnMut(&Spread, Polygon<'a>, u32) -> f64,
    ) {
        let Self { nodes, open, ranks, .. } = self;
        let (edges, cluster) = (&mesh.edges, label(mesh, edge));
        let front = Front {
            source: EdgeFrame::new(edges, edge).place(vertex),
            cost: 0.0,
            window: WHOLE_EDGE,
        };
        ranks.begin(edges.len());
        nodes.clear();
        nodes.push(Node { front, edge, parent: NONE, rank: 0.0 });
        open.clear();
        open.push(Reverse(0));
        let mut limit = f64::INFINITY;
        while let Some(Reverse(entry)) =
            open.pop().filter(|entry| f64::from(f32::from_bits((entry.0 >> 32) as u32)) < limit)
        {
            let Node { mut front, edge, parent, rank } = nodes[entry as u32 as usize];
            if ranks.get(edge.min(edges[edge].twin)) < rank {
                continue;
            }
            let (polygon, frame) = (edges.polygon(edge), EdgeFrame::new(edges, edge));
            if parent != NONE {
                front.window = [front.window[0].max(0.0), front.window[1].min(frame.length)];
            }
            let spread = Spread { front, frame, unit_cost: 1.0 };
            limit = visit(&spread, polygon, entry as u32);
            let entered = (edge - polygon.id) as usize;
            let (mut index, mut start) = (polygon.after(entered), [frame.length, 0.0]);
            for left in (0..polygon.edges.len())
                .rev()
                .take(polygon.edges.len() - usize::from(parent != NONE))
            {
                let (twin, next) = (polygon.edges[index].twin, polygon.after(index));
                let end = if left == 1 { [0.0; 2] } else { frame.place(polygon.vertex(next)) };
                if twin != NONE
                    && edges[twin].area == cluster.1
                    && (!IN_BLOCK || mesh.block_of(twin) == cluster.0)
                {
                    let (middle, key) =
                        (along([start, end], 0.5), twin.min(polygon.id + index as u32));
                    let front = spread.toward(middle);
                    let rank = front.cost_at(middle, 1.0);
                    if rank * (1.0 + 1e-6)
                        + LEAST_GAIN * distance(start, end)
                        + f64::from(f32::MIN_POSITIVE)
                        < ranks.get(key)
                    {
                        let front = front.beyond([end, start]);
                        ranks.lower(key, rank);
                        let bits = (priority(front, twin, rank) as f32).max(0.0).to_bits();
                        open.push(Reverse(u64::from(bits) << 32 | nodes.len() as u64));
                        nodes.push(Node { front, edge: twin, parent: entry as u32, rank });
                    }
                }
                (index, start) = (next, end);
            }
        }
    }
}

#[inline(always)]
fn length_to(spread: &Spread, vertex: Vertex) -> f64 {
    let place = spread.frame.place(vertex);
    spread.toward(place).cost_at(place, 1.0)
}
