//! Shells: the closed surfaces among an object's triangles. One that faces outward is a solid, and one
//! that faces inward is a room.

use rustc_hash::FxHashMap;

use super::geometry::Triangle;
use super::tile::face::{Face, Plan, bounds};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub struct Shell {
    /// Its object in the tile, and its number in that object.
    pub id: [u32; 2],
    /// The height of its lowest point.
    bottom: f64,
    /// The volume of the box around it.
    size: f64,
}

/// The shells of one object.
#[derive(Default)]
pub struct Shells {
    /// By triangle, its shell or `NONE`. It is empty if there are no shells.
    numbers: Vec<u32>,
    list: Vec<Shell>,
}

impl Shells {
    /// A shell may be open at its very bottom, as a model that stands on the ground often is.
    pub fn new(triangles: &[Triangle], up: usize) -> Self {
        let mut edges = SharedEdges::new(triangles);
        let mut may_be_open = vec![false; 3 * triangles.len()];
        for part in edges.parts() {
            let corners = part.iter().flat_map(|&triangle| triangles[triangle as usize]);
            let bottom = corners.map(|corner| corner[up]).fold(f64::INFINITY, f64::min);
            for (triangle, side) in
                part.iter().flat_map(|&at| (0..3).map(move |side| (at as usize, side)))
            {
                let is_low = |corner: usize| triangles[triangle][corner % 3][up] <= bottom;
                may_be_open[3 * triangle + side] = is_low(side) && is_low(side + 1);
            }
        }
        edges.peel(&may_be_open);
        let mut shells = Self::default();
        for part in edges.parts() {
            let corners: Vec<_> =
                part.iter().flat_map(|&triangle| triangles[triangle as usize]).collect();
            let ([low, high], number) = (bounds(&corners), shells.list.len() as u32);
            let size: f64 = (0..3).map(|axis| high[axis] - low[axis]).product();
            if size > 0.0 {
                shells.numbers.resize(triangles.len(), NONE);
                part.iter().for_each(|&triangle| shells.numbers[triangle as usize] = number);
                shells.list.push(Shell { id: [0, number], bottom: low[up], size });
            }
        }
        shells
    }

    /// The shell of a triangle. `object` tells this object's shells from those of others.
    pub fn of(&self, triangle: usize, object: u32) -> Option<Shell> {
        let shell = self.list.get(*self.numbers.get(triangle)? as usize)?;
        Some(Shell { id: [object, shell.id[1]], ..*shell })
    }
}

/// Whether a point is in a solid, given the triangles above it. The smallest shell around it decides,
/// so a room may be inside a solid, and a pillar inside that room.
pub fn is_in_solid<'a>(above: impl Iterator<Item = &'a Face>, at: Plan, height: f64) -> bool {
    // For each shell, the winding number: how many more of its triangles face up than down.
    let mut windings: Vec<(Shell, i32)> = Vec::new();
    for face in above {
        if let Some(shell) = face.shell.filter(|shell| shell.bottom < height && face.covers(at)) {
            let sign = if face.normal[2] > 0.0 { 1 } else { -1 };
            match windings.iter_mut().find(|(known, _)| known.id == shell.id) {
                Some((_, winding)) => *winding += sign,
                None => windings.push((shell, sign)),
            }
        }
    }
    let around = windings.into_iter().filter(|(_, winding)| winding % 2 != 0);
    let smallest = around.min_by(|a, b| a.0.size.total_cmp(&b.0.size).then(a.1.cmp(&b.1)));
    smallest.is_some_and(|(_, winding)| winding > 0)
}

/// Which triangles share an edge. A side's number is three times its triangle's, plus 0, 1 or 2.
struct SharedEdges {
    /// By side, the next side with the same ends. They form a cycle.
    next: Vec<u32>,
    /// By triangle.
    is_removed: Vec<bool>,
}

impl SharedEdges {
    fn new(triangles: &[Triangle]) -> Self {
        let mut numbers = FxHashMap::default();
        let mut number = |corner: [f64; 3]| {
            let next = numbers.len() as u32;
            // Round numbers differ only in their high bits, which a fast hash mixes badly.
            *numbers.entry(corner.map(|at| (at + 0.0).to_bits().swap_bytes())).or_insert(next)
        };
        let (mut sides, mut is_removed) = (Vec::with_capacity(3 * triangles.len()), Vec::new());
        for (first, triangle) in (0..).step_by(3).zip(triangles) {
            let [a, b, c] = triangle.map(&mut number);
            let is_degenerate = a == b || b == c || c == a;
            is_removed.push(is_degenerate);
            let ends = [[a, b], [b, c], [c, a]]
                .map(|[a, b]| u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
            sides.extend(ends.into_iter().zip(first..).filter(|_| !is_degenerate));
        }
        sides.sort_unstable();
        let mut next = vec![NONE; 3 * triangles.len()];
        for same in sides.chunk_by(|a, b| a.0 == b.0) {
            for (&(_, side), &(_, after)) in same.iter().zip(same.iter().cycle().skip(1)) {
                next[side as usize] = after;
            }
        }
        Self { next, is_removed }
    }

    /// The connected sets of the triangles that are left.
    fn parts(&self) -> Vec<Vec<u32>> {
        let (mut is_done, mut parts) = (self.is_removed.clone(), Vec::new());
        for seed in 0..is_done.len() {
            if std::mem::replace(&mut is_done[seed], true) {
                continue;
            }
            let (mut part, mut done) = (vec![seed as u32], 0);
            while let Some(&triangle) = part.get(done) {
                let others = self.next[3 * triangle as usize..][..3].iter().map(|side| side / 3);
                part.extend(
                    others.filter(|&other| !std::mem::replace(&mut is_done[other as usize], true)),
                );
                done += 1;
            }
            parts.push(part);
        }
        parts
    }

    /// Removes each triangle that has a side to itself, until none has.
    fn peel(&mut self, may_be_open: &[bool]) {
        let mut previous = self.next.clone();
        let sides = (0..self.next.len()).filter(|&side| !self.is_removed[side / 3]);
        sides.clone().for_each(|side| previous[self.next[side] as usize] = side as u32);
        let is_loose =
            |next: &[u32], side: usize| next[side] as usize == side && !may_be_open[side];
        let mut open: Vec<_> = sides.filter(|&side| is_loose(&self.next, side)).collect();
        while let Some(triangle) = open.pop().map(|side| side / 3) {
            if !std::mem::replace(&mut self.is_removed[triangle], true) {
                for side in 3 * triangle..3 * triangle + 3 {
                    let (before, after) = (previous[side], self.next[side]);
                    (self.next[before as usize], previous[after as usize]) = (after, before);
                    open.extend(Some(after as usize).filter(|&after| is_loose(&self.next, after)));
                }
            }
        }
    }
}
