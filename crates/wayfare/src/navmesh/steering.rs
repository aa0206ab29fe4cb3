//! What code that moves units reads from a mesh in every frame. Nothing here builds a table.

use std::sync::Arc;

use super::geometry::Vertex;
use super::map::{NavMesh, PolygonId};
use super::mesh::{MeshLocation, NONE, least};
use crate::error::Error;
use crate::query::{Link, Profile};
use crate::terrain::{Ground, cost};

/// One edge of a polygon of a [`NavMesh`]. The polygon is on its left, in a plot of x against the other level axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PolygonEdge<const D: usize = 2> {
    /// Where it starts and ends.
    pub ends: [[f64; D]; 2],
    /// The polygon on its other side, or `None` for a wall.
    pub across: Option<PolygonId>,
}

fn area_cost(class: u8, profile: &Profile) -> f64 {
    Ground { class, cost: cost(class) }.cost_for(profile)
}

impl<const D: usize> NavMesh<D> {
    /// The [`outline`](Self::outline) and the [`neighbours`](Self::neighbours) of a polygon together, with no allocation.
    #[inline]
    pub fn edges(&self, polygon: PolygonId) -> Result<impl Iterator<Item = PolygonEdge<D>>, Error> {
        let polygon = self.polygon(polygon)?;
        Ok(polygon.edges.iter().enumerate().map(move |(index, edge)| PolygonEdge {
            ends: [
                self.point(polygon.vertex(index)),
                self.point(polygon.vertex(polygon.after(index))),
            ],
            across: (edge.twin != NONE).then(|| PolygonId::new(self.0.edges.polygon(edge.twin))),
        }))
    }

    /// The point of a polygon's surface that is above or below a point in it.
    #[inline]
    pub fn project(&self, polygon: PolygonId, point: [f64; D]) -> Result<[f64; D], Error> {
        Ok(self.point(self.0.with_height(self.polygon(polygon)?, self.vertex(point).at)))
    }

    /// What a unit pays for each unit of length in a polygon. It is infinite if the unit cannot enter.
    #[inline]
    pub fn cost_for(&self, polygon: PolygonId, profile: &Profile) -> Result<f64, Error> {
        Ok(area_cost(self.polygon(polygon)?.area(), profile))
    }

    /// The least and the greatest cost among the areas that a unit can enter.
    pub fn cost_range(&self, profile: &Profile) -> [f64; 2] {
        let costs = self.0.areas.iter().map(|&area| area_cost(area, profile));
        let open = costs.filter(|cost| cost.is_finite());
        open.fold([f64::MAX, 0.0], |[least, most], cost| [least.min(cost), most.max(cost)])
    }

    /// Of the links that a unit can take, the one whose ends are closest to two points, with the cost that it pays.
    pub fn link_between(
        &self,
        from: [f64; D],
        to: [f64; D],
        profile: &Profile,
    ) -> Option<Link<[f64; D]>> {
        let gap = |end: &[MeshLocation], point: Vertex| end[0].vertex.distance(point);
        let [start, end] = [from, to].map(|point| self.vertex(point));
        let priced = self.0.links.open_arcs().filter_map(|arc| {
            let cost = profile.link_cost(arc.link.cost, arc.link.class)?;
            Some((gap(arc.entrances, start) + gap(arc.exits, end), cost, arc))
        });
        let nearest = least(priced.clone(), |&(gap, ..)| gap)?.0;
        let (_, cost, arc) =
            least(priced.filter(|&(gap, ..)| gap == nearest), |&(_, cost, _)| cost)?;
        let [from, to] = [arc.entrances, arc.exits].map(|end| self.point(end[0].vertex));
        Some(Link { cost, ..arc.link.clone().between(from, to) })
    }

    /// Boxes, each by its lowest and highest corner, around every change since an older snapshot that can
    /// break a path. `None` if no edit of any kind lies between the two.
    pub fn changes_since(&self, old: &Self) -> Option<Vec<[[f64; D]; 2]>> {
        let mut boxes = Vec::new();
        (!Arc::ptr_eq(&self.0, &old.0)).then(|| {
            self.list_changed_bounds(old, |bounds| {
                boxes.push(bounds.corners().map(|corner| self.point(corner)));
            });
            boxes
        })
    }
}
