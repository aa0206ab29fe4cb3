//! The funnel algorithm: string-pulling a path through a corridor of polygons (Lee and Preparata,
//! "Euclidean Shortest Paths in the Presence of Rectilinear Barriers").

use super::snell::Legs;
use super::visibility::{LEFT, RIGHT};
use crate::navmesh::geometry::{
    Segment, Xz, along, closest, continues_forward, cross, distance, intersection, is_on_segment,
    minus, project, side,
};

/// The most times that the points where the cost changes are moved along their portals.
const MAX_ROUNDS: u64 = 16;
/// The share of the cost that a round must save, for each portal that it works on.
const LEAST_SAVING: f64 = 1e-5;
/// The steps of the bisection that finds the best position for such a point.
const BISECTION_STEPS: usize = 14;

/// An edge that the path crosses. A point that it must pass is a portal of zero width.
#[derive(Clone, Copy)]
pub struct Portal {
    /// Its right end and its left.
    ends: Segment,
    /// Where the path crosses it.
    at: Xz,
    /// The cost per unit of length after it.
    unit_cost: f64,
    is_bend: bool,
}

impl Portal {
    /// A portal that is crossed at this fraction of the way from its left end to its right.
    pub fn new([left, right]: Segment, fraction: f64, unit_cost: f64) -> Self {
        Self { ends: [right, left], at: along([left, right], fraction), unit_cost, is_bend: true }
    }

    pub fn point(at: Xz, unit_cost: f64) -> Self {
        Self::new([at; 2], 0.0, unit_cost)
    }

    pub fn fraction(&self) -> f64 {
        let [right, left] = self.ends;
        if self.at == right { 1.0 } else { project([left, right], self.at).clamp(0.0, 1.0) }
    }
}

/// Moves the crossing of each portal but the first and the last to where the path is cheapest: straight on
/// ground of one cost, and by Snell's law where the cost changes. A point within `tolerance` of a portal is on
/// it. Returns the number of passes.
pub fn pull(portals: &mut [Portal], tolerance: f64) -> u64 {
    let (last, mut cost, mut passes) = (portals.len() - 1, f64::INFINITY, 0);
    loop {
        let (mut first, mut borders) = (0, 0);
        for index in 1..=last {
            if index == last || portals[index].unit_cost != portals[index - 1].unit_cost {
                pull_tight(&mut portals[first..=index], tolerance);
                (first, borders) = (index, borders + usize::from(index < last));
            }
        }
        let bends = || portals.iter().filter(|portal| portal.is_bend);
        let pulled: f64 =
            bends().zip(bends().skip(1)).map(|(a, b)| a.unit_cost * distance(a.at, b.at)).sum();
        passes += 1;
        if borders == 0 || passes == MAX_ROUNDS || !is_worth_a_round([cost, pulled], last) {
            cross_between_bends(portals);
            return passes;
        }
        cost = pulled;
        refract(portals);
    }
}

/// Whether the last round of tightening saved enough to try another.
pub fn is_worth_a_round([before, after]: [f64; 2], portals: usize) -> bool {
    after < before * (1.0 - LEAST_SAVING * portals.min(1000) as f64)
}

/// Marks the bends of the shortest path from the first portal's crossing to the last one's.
fn pull_tight(portals: &mut [Portal], tolerance: f64) {
    let (last, mut apex) = (portals.len() - 1, 0);
    portals.iter_mut().take(last).skip(1).for_each(|portal| portal.is_bend = false);
    while let Some((portal, funnel_side)) = next_bend(portals, apex, tolerance) {
        (portals[portal].at, portals[portal].is_bend, apex) =
            (portals[portal].ends[funnel_side], true, portal);
    }
}

fn next_bend(portals: &[Portal], apex: usize, tolerance: f64) -> Option<(usize, usize)> {
    let (from, last) = (portals[apex].at, portals.len() - 1);
    let is_off = |portal: usize, at: Xz| {
        let ends @ [a, b] = portals[portal].ends;
        let (line, offset) = (minus(b, a), minus(at, a));
        // Most portals are far from the point, which is quicker to see.
        cross(line, offset).abs() > 4.0 * tolerance * (line[0].abs() + line[1].abs())
            && side(a, b, at) != 0.0
            || !is_on_segment(ends, at) && distance(closest(ends, at), at) > tolerance
    };
    let first = (apex + 1..last).find(|&portal| is_off(portal, from))?;
    let latest = (first..last).rfind(|&portal| is_off(portal, portals[last].at))?;
    let mut sides = portals[first].ends.map(|end| (end, first));
    for (index, portal) in (first + 1..=latest).chain([last]).map(|index| (index, &portals[index]))
    {
        for (funnel_side, inward) in [(RIGHT, 1.0), (LEFT, -1.0)] {
            let end = if index == last { portal.at } else { portal.ends[funnel_side] };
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
                    || over == 0.0
                        && other.1 != index
                        && end != other.0
                        && is_on_segment([from, other.0], end)
                {
                    return Some((other.1, 1 - funnel_side));
                }
                sides[funnel_side] = (end, index);
            }
        }
    }
    None
}

/// Puts the crossing of each portal that is no bend on the line between the bends around it.
fn cross_between_bends(portals: &mut [Portal]) {
    let mut bend = 0;
    for next in 1..portals.len() {
        if portals[next].is_bend {
            let line = [portals[bend].at, portals[next].at];
            for index in bend + 1..next {
                let (ends, before) = (portals[index].ends, portals[index - 1].at);
                let fraction = intersection(ends, line);
                portals[index].at = match line.into_iter().find(|end| ends.contains(end)) {
                    Some(end) => end,
                    None if fraction.is_finite() => along(ends, fraction),
                    None => closest(ends, before),
                };
            }
            bend = next;
        }
    }
}

/// Moves each bend where the cost changes along its portal, to where the path is cheapest.
fn refract(portals: &mut [Portal]) {
    for index in 1..portals.len() - 1 {
        let unit_costs = [portals[index - 1].unit_cost, portals[index].unit_cost];
        let is_bend = |portal: &&Portal| portal.is_bend;
        if unit_costs[0] != unit_costs[1]
            && let Some(before) = portals[..index].iter().rfind(is_bend)
            && let Some(after) = portals[index + 1..].iter().find(is_bend)
        {
            portals[index].at = cheapest_on(portals[index].ends, [before.at, after.at], unit_costs);
        }
    }
}

/// The point of a segment that minimises the total cost of going to two other points, each at its
/// own cost per unit of length.
fn cheapest_on(segment: Segment, others: [Xz; 2], unit_costs: [f64; 2]) -> Xz {
    let legs = Legs { views: others.map(|other| (segment, other)), unit_costs };
    let [low, high] = legs.bisect([0.0, 1.0], BISECTION_STEPS);
    along(segment, if high == 1.0 { high } else { low })
}
