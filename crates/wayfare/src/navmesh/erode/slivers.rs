//! Removing the edges and the cells that are so small that rounding may have turned them over.
//!
//! Cutting makes them where it crosses a sliver. Left alone, they would become cracks in the floor.

use super::cells::{Cells, HalfEdge};
use crate::navmesh::geometry::{Bounds, distance, side};
use crate::navmesh::mesh::{NONE, least};

impl Cells<'_> {
    pub fn remove_slivers(&mut self) {
        for edge in 0..self.len() {
            if self.is_live(edge) && self.length(edge) <= self.tolerance {
                self.collapse(edge);
            }
        }
        for cell in self.number_cells().0 {
            let area = |edge: u32| side(self.at(cell), self.at(edge), self.at(self[edge].next));
            if self.is_live(cell) && self.ring(cell).map(area).sum::<f64>() <= 0.0 {
                self.absorb(cell);
            }
        }
    }

    pub fn length(&self, edge: u32) -> f64 {
        distance(self.at(edge), self.at(self[edge].next))
    }

    /// The edges that start where this one does.
    fn fan(&self, edge: u32) -> Vec<u32> {
        let turn = |step: &dyn Fn(u32) -> Option<u32>| {
            Vec::from_iter(
                std::iter::successors(step(edge), |&spoke| step(spoke))
                    .take_while(|&spoke| spoke != edge),
            )
        };
        let twin = |edge: u32| Some(self[edge].twin).filter(|&twin| twin != NONE);
        let clockwise = turn(&|spoke| twin(spoke).map(|twin| self[twin].next));
        [vec![edge], clockwise, turn(&|spoke| twin(self[spoke].previous))].concat()
    }

    /// Makes one vertex of the two ends of an edge. A vertex on the border of the patch moves no
    /// further than stitching can mend.
    fn collapse(&mut self, edge: u32) {
        let fans = [edge, self[edge].next].map(|edge| self.fan(edge));
        let is_pinned = fans.each_ref().map(|fan| {
            fan.iter().any(|&spoke| self.is_border(spoke) || self.is_border(self[spoke].previous))
        });
        let magnitude = Bounds::of(self.source.polygon(self[edge].polygon).vertices()).magnitude();
        if is_pinned == [true; 2] && self.length(edge) > 4.0 * f64::EPSILON * magnitude {
            return;
        }
        let kept = self[fans[usize::from(is_pinned[1])][0]].from;
        fans.iter().flatten().for_each(|&spoke| self[spoke].from = kept);
        for edge in [edge, self[edge].twin] {
            if edge == NONE || !self.is_live(edge) {
                continue;
            }
            let HalfEdge { previous, next, .. } = self[edge];
            self.link(previous, next);
            self[edge].next = NONE;
            if self[next].next == previous {
                self.close(previous, next);
            }
        }
    }

    /// Removes a cell that has only two edges left, and makes neighbours of the cells beside it.
    fn close(&mut self, one: u32, other: u32) {
        for [gone, opposite] in [[one, other], [other, one]] {
            let (outer, HalfEdge { twin, source, .. }) = (self[gone].twin, self[opposite]);
            if outer != NONE {
                self[outer].twin = twin;
                self[outer].source = if twin == NONE { source } else { NONE };
            }
            self[gone].next = NONE;
        }
    }

    /// Makes a cell with no area a part of the cell beyond its longest edge.
    fn absorb(&mut self, cell: u32) {
        let longest = least(self.ring(cell), |&edge| -self.length(edge)).unwrap_or(cell);
        let (twin, ring) = (self[longest].twin, Vec::from_iter(self.ring(cell)));
        if twin != NONE && !ring.contains(&twin) {
            let HalfEdge { polygon, is_level, .. } = self[twin];
            ring.into_iter()
                .for_each(|edge| self[edge] = HalfEdge { polygon, is_level, ..self[edge] });
            self.dissolve(longest);
        }
    }
}
