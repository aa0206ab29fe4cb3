//! The ways out of dear ground near an end of a query.
//!
//! An end just inside dear ground is best left at the nearest point of its border. The nearest entrance may be
//! metres further, each at the high cost. So a search also leaves or reaches the end at a few such points.

use std::ops::Range;

use super::sweep::{Arrival, ClusterSweep, Source};
use crate::navmesh::geometry::{Vertex, project};
use crate::navmesh::mesh::{MeshLocation, MeshState, NONE};
use crate::navmesh::query::area_costs::AreaCosts;
use crate::navmesh::query::context::Waypoint;
use crate::navmesh::query::corridor::CorridorStep;

/// The most exits of one end.
const MAX_EXITS: usize = 3;
/// An exit is at most this share of a block's side from its end. Further off, the entrances are as good.
const REACH: f64 = 0.3;

#[derive(Clone)]
pub struct Exit {
    /// The point, and the edge on the cheaper side.
    pub source: Source,
    /// Of the walk between the end and the exit.
    pub cost: f64,
    steps: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Exits {
    pub list: Vec<Exit>,
    /// For each exit, the corridor from its end to it.
    steps: Vec<CorridorStep>,
    candidates: Vec<(Source, Arrival)>,
}

impl Exits {
    /// Finds the exits of some ends, and returns the work.
    pub fn set(
        &mut self,
        mesh: &MeshState,
        costs: &AreaCosts,
        ends: &[MeshLocation],
        sweep: &mut ClusterSweep,
    ) -> u64 {
        let (Self { list, steps, candidates }, edges, mut work) = (self, &mesh.edges, 0);
        list.clear();
        steps.clear();
        for end in ends.iter().filter(|end| costs.cost(edges[end.polygon].area) > costs.cheapest) {
            let unit_cost = costs.cost(edges[end.polygon].area);
            let reach = REACH * mesh.base.block(mesh.block_of(end.polygon)).bounds.size();
            candidates.clear();
            sweep.through_area(mesh, (end.vertex, end.polygon), reach, |polygon, arrive| {
                let twins = polygon.edges.iter().map(|edge| edge.twin);
                for twin in
                    twins.filter(|&twin| twin != NONE && costs.cost(edges[twin].area) < unit_cost)
                {
                    let [a, b] = edges.ends(twin);
                    let vertex = a.lerp(b, project([a.at, b.at], end.vertex.at));
                    candidates.push(((vertex, twin), arrive(vertex)));
                }
            });
            work += sweep.work();
            candidates
                .sort_unstable_by_key(|(source, arrival)| (arrival.length.to_bits(), source.1));
            let first = list.len();
            for &(source @ (vertex, edge), arrival) in
                candidates.iter().filter(|it| it.1.length <= reach)
            {
                let is_apart = |other: Vertex| other.distance(vertex) > arrival.length;
                if list.len() < first + MAX_EXITS
                    && list[first..].iter().all(|exit| is_apart(exit.source.0))
                {
                    let start = steps.len();
                    steps.push(CorridorStep {
                        waypoint: Waypoint::new(end.vertex.at, end.polygon),
                        is_on_portal: false,
                    });
                    sweep.list_steps(mesh, arrival, steps);
                    steps.push(CorridorStep {
                        waypoint: Waypoint::new(vertex.at, edge),
                        is_on_portal: true,
                    });
                    list.push(Exit {
                        source,
                        cost: unit_cost * arrival.length,
                        steps: start..steps.len(),
                    });
                }
            }
        }
        work
    }

    /// Appends the corridor from an end to one of its exits.
    pub fn list_way_out(&self, exit: u32, steps: &mut Vec<CorridorStep>) {
        steps.extend(&self.steps[self.list[exit as usize].steps.clone()]);
    }

    /// Appends the corridor from an exit to its end.
    pub fn list_way_in(&self, mesh: &MeshState, exit: u32, steps: &mut Vec<CorridorStep>) {
        steps.extend(self.steps[self.list[exit as usize].steps.clone()].iter().rev().map(
            |&step| {
                let edge = if step.is_on_portal {
                    mesh.edges[step.waypoint.edge].twin
                } else {
                    step.waypoint.edge
                };
                CorridorStep { waypoint: Waypoint { edge, ..step.waypoint }, ..step }
            },
        ));
    }
}
