//! Rings: the outline of one polygon as a list of vertices, with no neighbours.

use super::plane::{
    Segment, Vertex, Xz, closest, continues_forward, cross, distance, is_on_segment, minus,
    project, side,
};

pub type Ring = Vec<Vertex>;

/// A polygon with more edges than this is split.
pub const MAX_EDGES: usize = 128;

/// A polygon with more edges than this is slower to search than its two halves.
pub const MAX_MERGED: usize = 24;

/// Each edge, as its two ends.
pub fn sides(ring: &[Vertex]) -> impl Iterator<Item = [Vertex; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The positions of the previous vertex, this vertex and the next one.
pub fn bend(ring: &[Vertex], at: usize) -> [Xz; 3] {
    [at + ring.len() - 1, at, at + 1].map(|at| ring[at % ring.len()].at)
}

/// Twice the area, above 0 if the ring runs counter-clockwise.
pub fn area(ring: &[Vertex]) -> f64 {
    sides(ring).map(|[a, b]| side(ring[0].at, a.at, b.at)).sum()
}

/// True if the outline turns left or continues straight at the middle point.
pub fn is_convex_at([before, at, after]: [Xz; 3]) -> bool {
    let turn = side(before, at, after);
    turn > 0.0 || turn == 0.0 && continues_forward(before, at, after)
}

/// True if a ring is exactly convex and counter-clockwise, and winds only once.
pub fn is_convex(ring: &[Vertex]) -> bool {
    let bends = || (0..ring.len()).map(|at| bend(ring, at));
    bends().all(is_convex_at)
        && bends().filter(|[before, at, after]| before < at && after < at).count() == 1
}

/// True if a ring can be a polygon of a mesh without being split.
pub fn is_mesh_polygon(ring: &[Vertex]) -> bool {
    ring.len() <= MAX_EDGES && is_convex(ring)
}

/// Removes repeated vertices, and the tips of spikes that have no width.
pub fn clean(ring: &mut Ring) {
    loop {
        let is_needless = |&at: &usize| matches!(bend(ring, at), [a, b, c] if a == b || a == c);
        match (0..ring.len()).find(is_needless) {
            Some(at) => _ = ring.remove(at),
            None => return,
        }
    }
}

/// Splits a counter-clockwise ring into exactly convex rings, without new vertices. `None` if it
/// intersects itself or has no area.
pub fn partition(ring: Ring) -> Option<Vec<Ring>> {
    let (mut left, mut done) = (vec![ring], Vec::new());
    while let Some(mut ring) = left.pop() {
        let len = Some(ring.len()).filter(|&len| len >= 3)?;
        if is_mesh_polygon(&ring) {
            done.push(ring);
            continue;
        }
        let halves = (0..16).map(|turn| turn * len / 32).map(|from| [from, from + len / 2]);
        let halving = halves.filter(|_| len > MAX_EDGES).find(|&ends| is_diagonal(&ring, ends));
        let [from, to] = halving.or_else(|| diagonal_from_reflex(&ring))?;
        ring.rotate_left(from);
        let to = (to + len - from) % len;
        left.push([&ring[to..], &ring[..1]].concat());
        ring.truncate(to + 1);
        left.push(ring);
    }
    Some(done)
}

/// The diagonal that best bisects the angle at a reflex vertex. If there is no reflex vertex, it
/// starts at the middle one of the straight vertices, because a sharp corner may have no diagonal.
fn diagonal_from_reflex(ring: &[Vertex]) -> Option<[usize; 2]> {
    let middle_straight = || {
        let is_straight = |&at: &usize| matches!(bend(ring, at), [a, b, c] if side(a, b, c) == 0.0);
        let straight: Vec<_> = (0..ring.len()).filter(is_straight).collect();
        straight.get(straight.len() / 2).copied()
    };
    let reflex = (0..ring.len()).find(|&at| !is_convex_at(bend(ring, at)));
    let from = reflex.or_else(middle_straight).unwrap_or(0);
    let [before, at, after] = bend(ring, from);
    let sine =
        |a: Xz, b: Xz| cross(minus(a, at), minus(b, at)) / (distance(a, at) * distance(b, at));
    let evenness = |to: usize| sine(after, ring[to].at).min(sine(ring[to].at, before));
    let mut ends: Vec<_> = (0..ring.len()).filter(|&to| ring[to].at != at).collect();
    ends.sort_by(|&a, &b| evenness(b).total_cmp(&evenness(a)));
    ends.into_iter().map(|to| [from, to]).find(|&ends| is_diagonal(ring, ends))
}

/// Whether the segment between two vertices runs inside the ring, and touches it nowhere else.
fn is_diagonal(ring: &[Vertex], [from, to]: [usize; 2]) -> bool {
    let leaves_inward = |from: usize, target: Xz| {
        let [before, at, after] = bend(ring, from);
        let (first, second) = (side(at, after, target) > 0.0, side(before, at, target) > 0.0);
        if side(before, at, after) > 0.0 { first && second } else { first || second }
    };
    let cut @ [a, b] = [ring[from].at, ring[to].at];
    let is_blocking = |(at, [c, d]): (usize, [Vertex; 2])| {
        at != from && at != to && is_on_segment(cut, c.at) || crosses(cut, [c.at, d.at])
    };
    leaves_inward(from, b) && leaves_inward(to, a) && !sides(ring).enumerate().any(is_blocking)
}

/// Whether two segments cross at a point inside both.
pub fn crosses(first: Segment, second: Segment) -> bool {
    let separates = |[a, b]: Segment, [c, d]: Segment| {
        let (c, d) = (side(a, b, c), side(a, b, d));
        c.min(d) < 0.0 && c.max(d) > 0.0
    };
    separates(first, second) && separates(second, first)
}

/// True if a position is strictly between the ends of a segment, and within a tolerance of it.
pub fn is_near_segment(segment: Segment, at: Xz, tolerance: f64) -> bool {
    let [a, b] = segment;
    continues_forward(a, at, b)
        && (side(a, b, at) == 0.0
            || tolerance > 0.0 && distance(closest(segment, at), at) <= tolerance)
}

/// Inserts vertices into the edges of a ring. For each edge, `extra` appends the new vertices to a
/// list, in any order.
pub fn refined(ring: &[Vertex], mut extra: impl FnMut([Vertex; 2], &mut Ring)) -> Ring {
    let mut refined = Ring::with_capacity(ring.len());
    for [a, b] in sides(ring) {
        refined.push(a);
        let first = refined.len();
        extra([a, b], &mut refined);
        let position = |vertex: &Vertex| project([a.at, b.at], vertex.at);
        refined[first..].sort_by(|a, b| position(a).total_cmp(&position(b)));
    }
    clean(&mut refined);
    refined
}

/// Splits a convex ring into the parts left and right of a line; one may be empty. A vertex within
/// the tolerance counts as on the line. `weld` gets each new vertex and its edge, and may move the
/// vertex slightly.
pub fn split(
    ring: Ring,
    [from, to]: Segment,
    tolerance: f64,
    mut weld: impl FnMut(Xz, Segment) -> Xz,
) -> [Ring; 2] {
    let min_offset = tolerance * distance(from, to);
    let offset = |vertex: &Vertex| {
        Some(side(from, to, vertex.at)).filter(|offset| offset.abs() > min_offset).unwrap_or(0.0)
    };
    if ring.iter().all(|vertex| offset(vertex) <= 0.0) {
        return [Ring::new(), ring];
    } else if ring.iter().all(|vertex| offset(vertex) >= 0.0) {
        return [ring, Ring::new()];
    }
    let [mut left, mut right] = [Ring::new(), Ring::new()];
    for [a, b] in sides(&ring) {
        let (here, next) = (offset(&a), offset(&b));
        left.extend((here >= 0.0).then_some(a));
        right.extend((here <= 0.0).then_some(a));
        if here.min(next) < 0.0 && here.max(next) > 0.0 {
            let mut cut = a.lerp(b, here / (here - next));
            // If the line is axis-aligned, put the new vertex exactly on it.
            (0..2)
                .filter(|&axis| from[axis] == to[axis])
                .for_each(|axis| cut.at[axis] = from[axis]);
            cut.at = weld(cut.at, [a.at, b.at]);
            left.push(cut);
            right.push(cut);
        }
    }
    [left, right]
}
