//! The outline of one polygon, before it joins a mesh.

use super::plane::{
    Segment, Vertex, Xz, closest, cross, distance, goes_on, is_on, minus, share, side,
};

pub type Ring = Vec<Vertex>;

/// A polygon with more edges than this is split.
pub const MAX_EDGES: usize = 128;

/// Each edge, as its two ends.
pub fn sides(ring: &[Vertex]) -> impl Iterator<Item = [Vertex; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// A vertex, between the one before it and the one after.
pub fn bend(ring: &[Vertex], at: usize) -> [Xz; 3] {
    [at + ring.len() - 1, at, at + 1].map(|at| ring[at % ring.len()].at)
}

/// Twice the area, above 0 if the ring runs counter-clockwise.
pub fn area(ring: &[Vertex]) -> f64 {
    sides(ring).map(|[a, b]| side(ring[0].at, a.at, b.at)).sum()
}

/// Whether an outline turns left or goes straight on.
pub fn is_convex_at([before, at, after]: [Xz; 3]) -> bool {
    let turn = side(before, at, after);
    turn > 0.0 || turn == 0.0 && goes_on(before, at, after)
}

/// Whether it is exactly convex and counter-clockwise, and goes round once.
pub fn is_convex(ring: &[Vertex]) -> bool {
    let bends = || (0..ring.len()).map(|at| bend(ring, at));
    bends().all(is_convex_at)
        && bends().filter(|[before, at, after]| before < at && after < at).count() == 1
}

/// Drops the vertices that repeat the one before, and those at the tip of a spike with no width.
pub fn clean(ring: &mut Ring) {
    loop {
        let is_needless = |&at: &usize| matches!(bend(ring, at), [a, b, c] if a == b || a == c);
        match (0..ring.len()).find(is_needless) {
            Some(at) => _ = ring.remove(at),
            None => return,
        }
    }
}

/// Cuts a counter-clockwise ring into exactly convex ones, with no new vertices. `None` if it
/// crosses itself or has no area.
pub fn partition(ring: Ring) -> Option<Vec<Ring>> {
    let (mut left, mut done) = (vec![ring], Vec::new());
    while let Some(mut ring) = left.pop() {
        let len = Some(ring.len()).filter(|&len| len >= 3)?;
        if len <= MAX_EDGES && is_convex(&ring) {
            done.push(ring);
            continue;
        }
        let halves = (0..16).map(|turn| turn * len / 32).map(|from| [from, from + len / 2]);
        let halving = halves.filter(|_| len > MAX_EDGES).find(|&ends| is_diagonal(&ring, ends));
        let [from, to] = halving.or_else(|| diagonal_from_dent(&ring))?;
        ring.rotate_left(from);
        let to = (to + len - from) % len;
        left.push([&ring[to..], &ring[..1]].concat());
        ring.truncate(to + 1);
        left.push(ring);
    }
    Some(done)
}

/// The diagonal that best divides the angle at a vertex that is not convex, or failing that at the
/// middle one of those that go straight on. A sharp corner may have no diagonal.
fn diagonal_from_dent(ring: &[Vertex]) -> Option<[usize; 2]> {
    let middle_straight = || {
        let is_straight = |&at: &usize| matches!(bend(ring, at), [a, b, c] if side(a, b, c) == 0.0);
        let straight: Vec<_> = (0..ring.len()).filter(is_straight).collect();
        straight.get(straight.len() / 2).copied()
    };
    let dent = (0..ring.len()).find(|&at| !is_convex_at(bend(ring, at)));
    let from = dent.or_else(middle_straight).unwrap_or(0);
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
    let leaves_inward = |from: usize, toward: Xz| {
        let [before, at, after] = bend(ring, from);
        let (first, second) = (side(at, after, toward) > 0.0, side(before, at, toward) > 0.0);
        if side(before, at, after) > 0.0 { first && second } else { first || second }
    };
    let cut @ [a, b] = [ring[from].at, ring[to].at];
    let is_in_the_way = |(at, [c, d]): (usize, [Vertex; 2])| {
        at != from && at != to && is_on(cut, c.at) || crosses(cut, [c.at, d.at])
    };
    leaves_inward(from, b) && leaves_inward(to, a) && !sides(ring).enumerate().any(is_in_the_way)
}

/// Whether two segments cross at a point inside both.
pub fn crosses(first: Segment, second: Segment) -> bool {
    let parts = |[a, b]: Segment, [c, d]: Segment| {
        let (c, d) = (side(a, b, c), side(a, b, d));
        c.min(d) < 0.0 && c.max(d) > 0.0
    };
    parts(first, second) && parts(second, first)
}

/// Whether a position is between the ends of a segment, and within a tolerance of it.
pub fn is_along(segment: Segment, at: Xz, tolerance: f64) -> bool {
    let [a, b] = segment;
    goes_on(a, at, b)
        && (side(a, b, at) == 0.0
            || tolerance > 0.0 && distance(closest(segment, at), at) <= tolerance)
}

/// The ring with more vertices. `extra` adds those of an edge to a list, in any order.
pub fn refined(ring: &[Vertex], mut extra: impl FnMut([Vertex; 2], &mut Ring)) -> Ring {
    let mut refined = Ring::with_capacity(ring.len());
    for [a, b] in sides(ring) {
        refined.push(a);
        let first = refined.len();
        extra([a, b], &mut refined);
        let place = |vertex: &Vertex| share([a.at, b.at], vertex.at);
        refined[first..].sort_by(|a, b| place(a).total_cmp(&place(b)));
    }
    clean(&mut refined);
    refined
}

/// The parts of a convex ring to the left and to the right of a line; one may be empty. A vertex
/// within the tolerance of the line is on it. `weld` may move each new one a little, given its edge.
pub fn split(
    ring: Ring,
    [from, to]: Segment,
    tolerance: f64,
    mut weld: impl FnMut(Xz, Segment) -> Xz,
) -> [Ring; 2] {
    let least = tolerance * distance(from, to);
    let offset = |vertex: &Vertex| {
        Some(side(from, to, vertex.at)).filter(|offset| offset.abs() > least).unwrap_or(0.0)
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
            let mut cut = a.toward(b, here / (here - next));
            // A line along an axis is met exactly.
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
