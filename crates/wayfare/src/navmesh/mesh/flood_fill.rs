//! A flood fill of the polygons that can be reached from a point.

use super::polygon::Polygon;
use super::state::{MeshLocation, MeshState};

#[derive(Clone, Default)]
pub struct FloodFill {
    /// In the order reached.
    pub polygons: Vec<u32>,
    /// By polygon.
    is_reached: Vec<bool>,
}

impl FloodFill {
    pub fn contains(&self, polygon: u32) -> bool {
        self.is_reached[polygon as usize]
    }

    /// Fills through portals and links, into the polygons that `accept` takes. Stops and returns
    /// true at a polygon that `is_goal` takes.
    pub fn fill(
        &mut self,
        mesh: &MeshState,
        starts: &[MeshLocation],
        accept: &dyn Fn(Polygon) -> bool,
        is_goal: impl Fn(u32) -> bool,
    ) -> bool {
        let (edges, links) = (&mesh.edges, &*mesh.links);
        self.polygons.drain(..).for_each(|polygon| self.is_reached[polygon as usize] = false);
        self.is_reached.resize(edges.len() as usize, false);
        let reach = |flood: &mut Self, edge: u32| {
            let polygon = edges.polygon(edge);
            if accept(polygon)
                && !std::mem::replace(&mut flood.is_reached[polygon.id as usize], true)
            {
                flood.polygons.push(polygon.id);
            }
        };
        starts.iter().for_each(|start| reach(self, start.polygon));
        let mut next = 0;
        while let Some(&polygon) = self.polygons.get(next) {
            if is_goal(polygon) {
                return true;
            }
            let twins = edges.polygon(polygon).twins();
            let exits =
                links.entered_in(polygon).flat_map(|(_, link)| &links.list[link as usize].exits);
            twins.chain(exits.map(|exit| exit.polygon)).for_each(|edge| reach(self, edge));
            next += 1;
        }
        false
    }
}
