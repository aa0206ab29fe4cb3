//! Making few polygons of the many cells that cutting leaves, since their number decides the time of a query.
//!
//! The cells of one plane and area are joined, and their needless vertices dropped. The result is
//! triangulated by ear clipping, flipped to a Delaunay triangulation, and merged into convex polygons
//! (Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons").

use super::cells::{Cells, HalfEdge};
use crate::navmesh::geometry::{Ring, Xz, is_near_segment, ring, side};
use crate::navmesh::mesh::{NONE, PolygonSoup, PolygonTag, TileShape, least};
use crate::util::disjoint_sets::DisjointSets;

impl Cells<'_> {
    /// `None` if no ground is left.
    pub fn into_tile(mut self) -> Option<TileShape> {
        self.remove_slivers();
        if self.join_cells() {
            // The edges that join a hole to its ring keep vertices that only cutting made. A triangulation
            // has other edges for that.
            self.avoid_seams();
            self.triangulate();
            self.join_cells();
        }
        self.triangulate();
        self.flip();
        self.merge();
        self.write()
    }

    /// True if an edge has the same plane and area on both sides.
    fn is_seam(&self, edge: u32) -> bool {
        let one = &self[edge];
        self.is_live(edge) && one.twin != NONE && {
            let other = &self[one.twin];
            let area = |edge: &HalfEdge| self.source[edge.polygon].area;
            one.polygon == other.polygon
                || one.is_level && other.is_level && area(one) == area(other)
        }
    }

    /// One of the two directions of each seam.
    fn seams(&self) -> Vec<u32> {
        (0..self.len()).filter(|&edge| edge < self[edge].twin && self.is_seam(edge)).collect()
    }

    /// Removes every seam but those that join a hole to the ring around it. True if there are such.
    fn join_cells(&mut self) -> bool {
        let ((firsts, numbers), mut seams) = (self.number_cells(), self.seams());
        let (mut joined, mut kept) = (DisjointSets::new(firsts.len()), Vec::new());
        seams.sort_by_key(|&edge| !(self[edge].is_avoided || self[self[edge].twin].is_avoided));
        for edge in seams {
            let [a, b] = [edge, self[edge].twin].map(|edge| joined.root(numbers[edge as usize]));
            if a == b {
                kept.extend([edge, self[edge].twin]);
            } else {
                joined.join(a, b);
                self.dissolve(edge);
            }
        }
        for &(mut edge) in &kept {
            while self.is_seam(edge) && self[edge].next == self[edge].twin {
                let previous = self[edge].previous;
                self.dissolve(edge);
                edge = previous;
            }
        }
        (0..self.len()).for_each(|edge| self.drop_start_if_straight(edge));
        kept.into_iter().any(|edge| self.is_live(edge))
    }

    /// A vertex of the source stays, because the patch next to this one may have it too.
    fn drop_start_if_straight(&mut self, edge: u32) {
        let HalfEdge { from, next, previous, twin, source, .. } = self[edge];
        if next == NONE || self[previous].source != source || self[next].next == previous {
            return;
        }
        let back = self[previous].twin;
        let has_two_edges = match twin {
            NONE => back == NONE,
            _ => self[twin].next == back && self[self[back].next].next != twin,
        };
        let line = [self.at(previous), self.at(next)];
        if has_two_edges && (source != NONE || is_near_segment(line, from.at, self.tolerance)) {
            self.link(previous, next);
            self[edge].next = NONE;
            if twin != NONE {
                self.link(twin, self[back].next);
                self[back].next = NONE;
                (self[previous].twin, self[twin].twin) = (twin, previous);
            }
        }
    }

    fn avoid_seams(&mut self) {
        for seam in self.seams() {
            let twin = self[seam].twin;
            for edge in [seam, twin, self[seam].next, self[twin].next] {
                self[edge].is_avoided = true;
            }
        }
    }

    /// The start of an edge, between the vertices before and after it.
    fn bend(&self, edge: u32) -> [Xz; 3] {
        [self[edge].previous, edge, self[edge].next].map(|edge| self.at(edge))
    }

    fn turn(&self, edge: u32) -> f64 {
        let [before, at, after] = self.bend(edge);
        side(before, at, after)
    }

    fn triangulate(&mut self) {
        let mut outline = Ring::new();
        for cell in self.number_cells().0 {
            outline.clear();
            outline.extend(self.ring(cell).map(|edge| self[edge].from));
            if !ring::is_mesh_polygon(&outline) {
                self.clip_ears(cell, outline.len());
            }
        }
    }

    fn clip_ears(&mut self, mut edge: u32, mut count: usize) {
        let dents = self.ring(edge).filter(|&edge| self.turn(edge) <= 0.0);
        let mut dents: Vec<_> = dents.map(|edge| self.at(edge)).collect();
        dents.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let is_ear = |corners @ [a, b, c]: [Xz; 3]| {
            let [low, high] = [f64::min, f64::max]
                .map(|best| [0, 1].map(|axis| best(a[axis], best(b[axis], c[axis]))));
            let is_inside = |&at: &Xz| {
                (low[1]..=high[1]).contains(&at[1])
                    && [[c, a], [a, b], [b, c]].iter().all(|&[a, b]| side(a, b, at) >= 0.0)
                    && !corners.contains(&at)
            };
            side(a, b, c) > 0.0 && {
                let near = dents[dents.partition_point(|at| at[0] < low[0])..].iter();
                !near.take_while(|at| at[0] <= high[0]).any(is_inside)
            }
        };
        let mut misses = 0;
        while count > 3 {
            if misses == count {
                // Rounding has made the ring touch itself. Its flattest bend is the least to lose.
                edge = least(self.ring(edge), |&edge| self.turn(edge).abs()).unwrap_or(edge);
            } else if !is_ear(self.bend(edge)) {
                (edge, misses) = (self[edge].next, misses + 1);
                continue;
            }
            let HalfEdge { previous, next, .. } = self[edge];
            self.connect(previous, next);
            (edge, misses, count) = (self[next].next, 0, count - 1);
        }
    }

    /// Flips the seams between triangles until no triangle's circle holds a vertex of its neighbour.
    fn flip(&mut self) {
        let mut open = self.seams();
        while let Some(edge) = open.pop() {
            if !self.is_seam(edge) {
                continue;
            }
            let twin = self[edge].twin;
            let [left, right] = [edge, twin].map(|edge| self[edge].previous);
            let [a, b, c, d] = [edge, twin, left, right].map(|edge| self.at(edge));
            let coord = |[x, y]: Xz| robust::Coord { x, y };
            if side(a, d, c) > 0.0
                && side(d, b, c) > 0.0
                && (side(a, b, c) <= 0.0
                    || side(b, a, d) <= 0.0
                    || robust::incircle(coord(a), coord(b), coord(c), coord(d)) > 0.0)
            {
                open.extend([left, right, self[edge].next, self[twin].next]);
                self.dissolve(edge);
                self.connect(left, right);
            }
        }
    }

    /// Removes the seams that leave a convex polygon, the longest first.
    fn merge(&mut self) {
        let mut seams: Vec<_> =
            self.seams().into_iter().map(|edge| (self.length(edge), edge)).collect();
        seams.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, edge) in seams {
            let twin = self[edge].twin;
            let stays_convex = |[one, other]: [u32; 2]| {
                let after = self[self[other].next].next;
                ring::is_convex_at([self[one].previous, one, after].map(|edge| self.at(edge)))
            };
            if [[edge, twin], [twin, edge]].into_iter().all(stays_convex)
                && self.ring(edge).count() + self.ring(twin).count() - 2 <= ring::MAX_MERGED
            {
                self.dissolve(edge);
            }
        }
    }

    fn write(&self) -> Option<TileShape> {
        let (mut soup, mut outline) = (PolygonSoup::default(), Ring::new());
        let (mut written, mut ids) = (Vec::new(), vec![NONE; self.edges.len()]);
        for cell in self.number_cells().0 {
            outline.clear();
            outline.extend(self.ring(cell).map(|edge| self[edge].from));
            if ring::is_mesh_polygon(&outline) {
                let area = self.source[self[cell].polygon].area;
                soup.push(outline.iter().copied(), PolygonTag { area, number: soup.len() });
                written.extend(self.ring(cell));
            }
        }
        written.iter().zip(0..).for_each(|(&edge, id)| ids[edge as usize] = id);
        let twin_of = |&edge: &u32| ids.get(self[edge].twin as usize).copied().unwrap_or(NONE);
        let border = written.iter().zip(0..).filter(|&(&edge, _)| self.is_border(edge));
        let border = Some(border.map(|(_, id)| id).collect());
        let shape = TileShape::new(soup, written.iter().map(twin_of).collect());
        (!written.is_empty()).then_some(TileShape { border, ..shape })
    }
}
