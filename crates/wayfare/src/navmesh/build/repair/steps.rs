//! Joining two floors over a riser.
//!
//! Every polygon of a mesh has an area seen from above. So the two floors are drawn back from the
//! riser by the width of a seam, and a steep ramp takes its place.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::risers::Risers;
use super::{Floors, Repair};
use crate::error::Error;
use crate::navmesh::build::hull_tree::{HullTree, Margin};
use crate::navmesh::geometry::{
    Ring, Vertex, Xz, closest, cross, distance, length, minus, project, ring,
};
use crate::navmesh::mesh::{EdgeKey, PolygonSoup, PolygonTag, edge_key};
use crate::util::disjoint_sets::DisjointSets;
use crate::util::monitor::Monitor;

/// Two edges that run along each other at different heights, in opposite directions.
type Step = [[Vertex; 2]; 2];

/// Places along a step that are this many seams apart count as one.
const SAME_PLACE: f64 = 2.0;
/// At a corner whose sine is less than this, the edges count as parallel.
const PARALLEL: f64 = 0.25;
/// How often the corners of a polygon that is too thin to draw back are moved half as far.
const MAX_HALVINGS: usize = 8;

/// Returns the floors with their ramps, and the walls of those.
pub fn join(
    floors: Floors,
    risers: &Risers,
    walls: FxHashSet<EdgeKey>,
    repair: Repair,
    monitor: Monitor,
) -> Result<(PolygonSoup, FxHashSet<EdgeKey>), Error> {
    let (steps, mut splits) = find(&floors, risers, &walls, repair);
    if steps.is_empty() {
        return Ok((floors.soup, walls));
    }
    let (mut refined, mut edges) = (PolygonSoup::default(), 0..);
    for (ring, tag) in floors.soup.rings() {
        let split = |_, extra: &mut Ring| {
            extra.extend(edges.next().and_then(|edge| splits.remove(&edge)).unwrap_or_default());
        };
        refined.push(ring::refined(ring, split), tag);
    }
    let floors = Floors::new(refined, monitor)?;
    let by_ends: FxHashMap<_, _> =
        floors.loose_edges().map(|(edge, ends)| (ends.map(Vertex::key), edge)).collect();
    let edge = |ends: [Vertex; 2]| by_ends.get(&ends.map(Vertex::key)).copied();
    let steps: Vec<_> = steps.iter().filter_map(|&[a, b]| Some([edge(a)?, edge(b)?])).collect();
    let mut moved = drawn_back(&floors, &steps, repair.seam);
    let mut walls: FxHashSet<_> = (0..floors.twins.len() as u32)
        .filter(|&edge| walls.contains(&edge_key(floors.soup.ends_of(edge))))
        .map(|edge| edge_key(moved.ends_of(edge)))
        .collect();
    add_ramps(&mut moved, &steps, &mut walls);
    Ok((moved, walls))
}

/// The steps, and for each edge the vertices at which it must be split to match them.
fn find(
    floors: &Floors,
    risers: &Risers,
    walls: &FxHashSet<EdgeKey>,
    repair: Repair,
) -> (Vec<Step>, FxHashMap<u32, Ring>) {
    let is_at_riser = |(_, ends): &(u32, [Vertex; 2])| {
        risers.near(ends).next().is_some() && !walls.contains(&edge_key(*ends))
    };
    let rims: Vec<_> = floors.loose_edges().filter(is_at_riser).collect();
    let tree = HullTree::new(rims.iter().map(|(_, ends)| ends));
    let margin = Margin { across: repair.seam, up: repair.step + repair.seam };
    let (mut steps, mut splits) = (Vec::new(), FxHashMap::<_, Ring>::default());
    for &(edge, ends) in &rims {
        let near = tree.near(&ends, margin).into_iter().map(|other| rims[other as usize]);
        for (other, other_ends) in near.filter(|&(other, _)| other > edge) {
            for step in steps_between([ends, other_ends], risers, repair) {
                splits.entry(edge).or_default().extend(step[0]);
                splits.entry(other).or_default().extend(step[1]);
                steps.push(step);
            }
        }
    }
    (steps, splits)
}

/// The parts of two edges that face each other over a riser which is low enough.
fn steps_between(edges: Step, risers: &Risers, Repair { seam, step }: Repair) -> Vec<Step> {
    let ([[a, b], [c, d]], tolerance) = (edges, SAME_PLACE * seam);
    let (line, span) = ([a.at, b.at], distance(a.at, b.at));
    let position = |vertex: &Vertex| span * project(line, vertex.at);
    let start = if position(&d) > 0.0 { d } else { a };
    let end = if position(&c) < span { c } else { b };
    let [from, to] = [start, end].map(|end| position(&end));
    let is_beside =
        |[a, b]: [Vertex; 2], at: Xz| distance(closest([a.at, b.at], at), at) <= tolerance;
    if to - from <= tolerance
        || !edges.iter().all(|&edge| is_beside(edge, start.at) && is_beside(edge, end.at))
    {
        return Vec::new();
    }
    // The vertices of both edges at a place.
    let on_both = |at: Xz| {
        edges.map(|ends @ [a, b]| {
            let end = ends.into_iter().find(|end| distance(end.at, at) <= tolerance);
            end.unwrap_or_else(|| a.lerp(b, project([a.at, b.at], at)))
        })
    };
    let is_low = |[a, b]: [Vertex; 2]| (a.y - b.y).abs() <= step + seam;
    // A step can begin or end where a riser does, or where the floors part by more than a step.
    let shared = [start, end].map(|end| on_both(end.at));
    let [first_rise, last_rise] = shared.map(|[a, b]| a.y - b.y);
    let limits =
        [step, -step].map(|rise| start.lerp(end, (rise - first_rise) / (last_rise - first_rise)));
    let limits = limits.into_iter().filter(|_| !shared.into_iter().all(is_low));
    let stretch = shared.map(|[a, _]| a);
    let mut places: Ring = risers.near(&stretch).flatten().copied().chain(limits).collect();
    places.retain(|place| (from + tolerance..to - tolerance).contains(&position(place)));
    places.sort_by(|a, b| position(a).total_cmp(&position(b)));
    places.dedup_by(|next, kept| position(next) - position(kept) <= tolerance);
    let places: Vec<_> =
        [start].iter().chain(&places).chain([&end]).map(|place| on_both(place.at)).collect();
    let mut steps: Vec<Step> = Vec::new();
    for (&[a, d], &[b, c]) in places.iter().zip(&places[1..]) {
        let [here, there] = [a.lerp(b, 0.5), c.lerp(d, 0.5)];
        let has_riser = || risers.lead(here, there.y) && risers.lead(there, here.y);
        if a != b && c != d && is_low([here, there]) && has_riser() {
            match steps.last_mut() {
                Some([[_, last], [other_last, _]]) if *last == a => (*last, *other_last) = (b, c),
                _ => steps.push([[a, b], [c, d]]),
            }
        }
    }
    steps
}

/// How the polygons around one vertex of a floor's rim move.
#[derive(Clone, Copy, Default)]
struct Corner {
    /// For the loose edge into it and the one out of it: the inward normal, and whether it is a step.
    sides: [(Xz, bool); 2],
    /// Whether a step tapers to nothing here, so that both floors have this vertex.
    is_shared: bool,
}

impl Corner {
    /// The move that takes its steps back by 1. An edge that is no step stays on its line if it can.
    fn retreat(self) -> Xz {
        let [(first, by_first), (second, by_second)] =
            self.sides.map(|(normal, is_step)| (normal, f64::from(is_step && !self.is_shared)));
        let sine = cross(first, second);
        if sine.abs() >= PARALLEL {
            let x = by_first * second[1] - by_second * first[1];
            return [x / sine, (by_second * first[0] - by_first * second[0]) / sine];
        }
        let sum = [0, 1].map(|axis| by_first * first[axis] + by_second * second[axis]);
        sum.map(|part| part / length(sum).max(f64::MIN_POSITIVE))
    }
}

/// Moves the edges of the steps into their floors. The edges keep their numbers.
fn drawn_back(floors: &Floors, steps: &[[u32; 2]], width: f64) -> PolygonSoup {
    let soup = &floors.soup;
    // Two floors that only touch at a vertex move apart there.
    let mut sets = DisjointSets::new(soup.vertices.len());
    floors.shared_edges().for_each(|(edge, twin)| sets.join(edge, soup.next(twin)));
    let (labels, count) = sets.into_labels();
    let corner = |edge: u32| labels[edge as usize] as usize;
    let mut corners = vec![Corner::default(); count as usize];
    let is_step: FxHashSet<_> = steps.as_flattened().iter().collect();
    for (edge, [a, b]) in floors.loose_edges() {
        let [x, z] = minus(b.at, a.at).map(|part| part / distance(a.at, b.at));
        corners[corner(soup.next(edge))].sides[0] = ([-z, x], is_step.contains(&edge));
        corners[corner(edge)].sides[1] = ([-z, x], is_step.contains(&edge));
    }
    for [start, end] in steps.iter().flat_map(|&[a, b]| [[a, soup.next(b)], [b, soup.next(a)]]) {
        if soup.vertices[start as usize] == soup.vertices[end as usize] {
            (corners[corner(start)].is_shared, corners[corner(end)].is_shared) = (true, true);
        }
    }
    let (mut moved, mut widths) = (soup.clone(), vec![width; corners.len()]);
    for _ in 0..MAX_HALVINGS {
        for ((new, old), &label) in moved.vertices.iter_mut().zip(&soup.vertices).zip(&labels) {
            let (retreat, width) = (corners[label as usize].retreat(), widths[label as usize]);
            new.at = [0, 1].map(|axis| old.at[axis] + width * retreat[axis]);
        }
        let is_folded = |&polygon: &u32| ring::area(moved.ring(polygon)) <= 0.0;
        let folded = soup.polygons().filter(is_folded).flat_map(|polygon| soup.edges(polygon));
        let folded: FxHashSet<_> = folded.map(corner).collect();
        if folded.is_empty() {
            break;
        }
        folded.into_iter().for_each(|corner| widths[corner] /= 2.0);
    }
    moved
}

/// Adds a ramp for each step, and fills the holes where three or more steps meet.
fn add_ramps(soup: &mut PolygonSoup, steps: &[[u32; 2]], walls: &mut FxHashSet<EdgeKey>) {
    let wall_ends: FxHashSet<_> = walls.iter().flatten().copied().collect();
    // The sides of the ramps by their starts, in the direction of a hole that they might border.
    let mut sides = BTreeMap::<_, ([Vertex; 2], PolygonTag)>::new();
    for step in steps {
        let [[a, b], [c, d]] = step.map(|edge| soup.ends_of(edge));
        let upper = step[usize::from(a.y + b.y < c.y + d.y)];
        let tag = soup.tags[soup.owner(upper) as usize];
        for half in [[b, a, d], [b, d, c]].into_iter().filter(|half| ring::area(half) > 0.0) {
            soup.push(half, tag);
        }
        for side in [[d, a], [b, c]].into_iter().filter(|[from, to]| from != to) {
            sides.insert(side[0].key(), (side, tag));
            // A wall that goes up the step closes the ramp too.
            if side.iter().all(|end| wall_ends.contains(&end.key())) {
                walls.insert(edge_key(side));
            }
        }
    }
    while let Some((_, ([first, mut next], tag))) = sides.pop_first() {
        let mut hole = vec![first];
        while let Some(([from, to], _)) = sides.remove(&next.key()) {
            hole.push(from);
            next = to;
        }
        if next == first && ring::area(&hole) > 0.0 {
            soup.push(hole, tag);
        }
    }
}
