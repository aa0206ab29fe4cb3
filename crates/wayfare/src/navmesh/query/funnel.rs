//! The funnel algorithm: string-pulling a path through a corridor of polygons (Lee and Preparata,
//! "Euclidean Shortest Paths in the Presence of Rectilinear Barriers").

use super::context::{QueryContext, Waypoint};
use super::corridor::Node;
use super::visibility::{LEFT, RIGHT};
use crate::navmesh::geometry::{
    Segment, Xz, along, closest, continues_forward, distance, dot, intersection, is_on_segment,
    minus, side,
};
use crate::navmesh::mesh::MeshState;

/// How many times the points where the terrain cost changes are moved along their portals.
const REFRACTION_ROUNDS: usize = 3;
/// The steps of the bisection that finds the best position for such a point.
const BISECTION_STEPS: usize = 20;

/// An edge that the path crosses. A point that it must pass is a portal of zero width.
#[derive(Clone, Copy)]
struct Portal {
    /// Its right end and its left.
    ends: Segment,
    /// Where the path crosses it.
    waypoint: Waypoint,
    /// The cost per unit of length after it.
    unit_cost: f64,
    is_bend: bool,
}

#[derive(Clone, Default)]
pub struct Funnel {
    portals: Vec<Portal>,
}

impl Funnel {
    /// Appends the waypoints of the path through a corridor, and returns its cost.
    pub fn string_pull(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        nodes: &[Node],
        path: &mut Vec<Waypoint>,
    ) -> f64 {
        let mut cost = 0.0;
        for walk in nodes.chunk_by(|_, next| !next.waypoint.via_link()) {
            self.portals.clear();
            self.portals.extend(walk.iter().map(|&Node { waypoint, is_on_portal, .. }| {
                let [left, right] =
                    if is_on_portal { mesh.edges.segment(waypoint.edge) } else { [waypoint.at; 2] };
                Portal {
                    ends: [right, left],
                    waypoint,
                    unit_cost: context.area_costs.cost(mesh.edges[waypoint.edge].area),
                    is_bend: true,
                }
            }));
            pull_tight(&mut self.portals);
            if self.portals.iter().any(|portal| portal.unit_cost != self.portals[0].unit_cost) {
                refract(&mut self.portals);
            }
            let bends = || self.portals.iter().filter(|portal| portal.is_bend);
            cost = bends().zip(bends().skip(1)).fold(cost, |cost, (a, b)| {
                cost + a.unit_cost * distance(a.waypoint.at, b.waypoint.at)
            });
            path.extend(bends().map(|portal| portal.waypoint));
            if let Some(last) =
                walk.last().filter(|&last| !std::ptr::eq(last, &nodes[nodes.len() - 1]))
            {
                cost += last.link_cost(mesh, context);
            }
        }
        cost
    }
}

/// Marks the bends of the shortest path from the first portal's waypoint to the last one's.
fn pull_tight(portals: &mut [Portal]) {
    let (last, mut apex) = (portals.len() - 1, 0);
    portals.iter_mut().take(last).skip(1).for_each(|portal| portal.is_bend = false);
    while let Some((portal, funnel_side)) = next_bend(portals, apex) {
        (portals[portal].waypoint.at, portals[portal].is_bend, apex) =
            (portals[portal].ends[funnel_side], true, portal);
    }
}

fn next_bend(portals: &[Portal], apex: usize) -> Option<(usize, usize)> {
    let (from, last) = (portals[apex].waypoint.at, portals.len() - 1);
    let first = (apex + 1..last).find(|&portal| !is_on_segment(portals[portal].ends, from))?;
    let latest = (first..last)
        .rfind(|&portal| !is_on_segment(portals[portal].ends, portals[last].waypoint.at))?;
    let mut sides = portals[first].ends.map(|end| (end, first));
    for (index, portal) in (first + 1..=latest).chain([last]).map(|index| (index, &portals[index]))
    {
        for (funnel_side, inward) in [(RIGHT, 1.0), (LEFT, -1.0)] {
            let end = if index == last { portal.waypoint.at } else { portal.ends[funnel_side] };
            let (own, other) = (sides[funnel_side].0, sides[1 - funnel_side]);
            if end == own {
                sides[funnel_side].1 = index;
                continue;
            }
            let turn = inward * side(from, own, end);
            if turn == 0.0 && is_on_segment([from, own], end) {
                // The corridor has come back along the other side of a thin wall.
                return Some((sides[funnel_side].1, funnel_side));
            } else if turn > 0.0 || turn == 0.0 && !continues_forward(own, from, end) {
                let over = inward * side(from, other.0, end);
                if over > 0.0
                    || over == 0.0 && end != other.0 && is_on_segment([from, other.0], end)
                {
                    return Some((other.1, 1 - funnel_side));
                }
                sides[funnel_side] = (end, index);
            }
        }
    }
    None
}

/// Adds a bend at each portal where the cost changes, and moves it along the portal to where the
/// path is cheapest (Snell's law).
fn refract(portals: &mut [Portal]) {
    let (last, mut bend) = (portals.len() - 1, 0);
    for index in 1..last {
        if portals[index].is_bend {
            bend = index;
            continue;
        }
        let ahead = portals[index..].iter().find(|portal| portal.is_bend).unwrap_or(&portals[last]);
        let (ends, line) = (portals[index].ends, [portals[bend].waypoint.at, ahead.waypoint.at]);
        let fraction = intersection(ends, line);
        portals[index].waypoint.at = if fraction.is_finite() {
            along(ends, fraction)
        } else {
            closest(ends, portals[index - 1].waypoint.at)
        };
    }
    for round in 0..=REFRACTION_ROUNDS {
        let mut first = 0;
        for index in 1..=last {
            if index == last || portals[index].unit_cost != portals[index - 1].unit_cost {
                portals[index].is_bend = true;
                pull_tight(&mut portals[first..=index]);
                first = index;
            }
        }
        for index in (1..last).filter(|_| round < REFRACTION_ROUNDS) {
            let unit_costs = [portals[index - 1].unit_cost, portals[index].unit_cost];
            let is_bend = |portal: &&Portal| portal.is_bend;
            if unit_costs[0] != unit_costs[1]
                && let (Some(before), Some(after)) = (
                    portals[..index].iter().rfind(is_bend),
                    portals[index + 1..].iter().find(is_bend),
                )
            {
                portals[index].waypoint.at = cheapest_on(
                    portals[index].ends,
                    [before.waypoint.at, after.waypoint.at],
                    unit_costs,
                );
            }
        }
    }
}

/// The point of a segment that minimises the total cost of going to two other points, each at its
/// own cost per unit of length.
fn cheapest_on(segment @ [a, b]: Segment, others: [Xz; 2], unit_costs: [f64; 2]) -> Xz {
    let is_rising = |fraction: f64| {
        let at = along(segment, fraction);
        let slope = |end: usize| {
            unit_costs[end] * dot(minus(at, others[end]), minus(b, a))
                / distance(at, others[end]).max(f64::MIN_POSITIVE)
        };
        slope(0) + slope(1) > 0.0
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..BISECTION_STEPS {
        let middle = 0.5 * (low + high);
        (low, high) = if is_rising(middle) { (low, middle) } else { (middle, high) };
    }
    along(segment, if high == 1.0 { high } else { low })
}
