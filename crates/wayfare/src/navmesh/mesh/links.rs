//! Off-mesh links: jumps, ladders and doors between two points of a mesh.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::state::{MeshLocation, MeshState};
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Vertex};
use crate::query::check_link_cost;

#[derive(Clone)]
pub struct Link {
    /// The two ends, as the user gave them.
    pub ends: [Vertex; 2],
    pub cost: f64,
    /// The locations of the two ends. A list is empty while an obstacle covers that end.
    pub entrances: Vec<MeshLocation>,
    pub exits: Vec<MeshLocation>,
}

#[derive(Clone, Default)]
pub struct Links {
    pub list: Vec<Link>,
    by_ends: BTreeMap<[[u64; 3]; 2], u32>,
    /// The key is `[polygon, link]`.
    entrances: BTreeMap<[u32; 2], MeshLocation>,
}

impl Links {
    /// The location and id of each link that starts in a polygon.
    #[inline]
    pub fn entered_in(&self, polygon: u32) -> impl Iterator<Item = (&MeshLocation, u32)> {
        self.entrances
            .range([polygon, 0]..=[polygon, u32::MAX])
            .map(|(&[_, link], location)| (location, link))
    }

    #[inline]
    pub fn entrances(&self) -> impl Iterator<Item = &MeshLocation> {
        self.list.iter().flat_map(|link| &link.entrances)
    }

    fn index_link(&mut self, id: u32) {
        let link = &self.list[id as usize];
        self.by_ends.insert(link.ends.map(Vertex::key), id);
        self.entrances
            .extend(link.entrances.iter().map(|&location| ([location.polygon, id], location)));
    }

    fn unindex_link(&mut self, id: u32) {
        let link = &self.list[id as usize];
        self.by_ends.remove(&link.ends.map(Vertex::key));
        link.entrances
            .iter()
            .for_each(|location| _ = self.entrances.remove(&[location.polygon, id]));
    }
}

impl MeshState {
    /// Adds a link or changes its cost. Its ends may be under obstacles.
    pub fn link(&mut self, ends: [Vertex; 2], cost: f64) -> Result<(), Error> {
        check_link_cost(cost)?;
        let uncut = (!self.obstacles.is_empty()).then(|| self.uncut());
        for (role, end) in ["start of the link", "end of the link"].into_iter().zip(ends) {
            uncut.as_ref().unwrap_or(self).locations(role, end)?;
        }
        let (links, cost) = (Arc::make_mut(&mut self.links), cost + 0.0);
        match links.by_ends.get(&ends.map(Vertex::key)) {
            Some(&link) => links.list[link as usize].cost = cost,
            None => {
                links.list.push(Link { ends, cost, entrances: Vec::new(), exits: Vec::new() });
                self.locate_link(self.links.list.len() as u32 - 1);
            }
        }
        Ok(())
    }

    pub fn unlink(&mut self, ends: [Vertex; 2]) {
        if let Some(&gone) = self.links.by_ends.get(&ends.map(Vertex::key)) {
            let links = Arc::make_mut(&mut self.links);
            let last = links.list.len() as u32 - 1;
            [gone, last].into_iter().for_each(|link| links.unindex_link(link));
            links.list.swap_remove(gone as usize);
            if gone != last {
                links.index_link(gone);
            }
        }
    }

    /// Locates again the links that have an end in a box, after the polygons there have changed.
    pub fn locate_links(&mut self, changed: &Bounds) {
        for link in 0..self.links.list.len() {
            if self.links.list[link].ends.iter().any(|end| changed.contains_xz(end.at)) {
                self.locate_link(link as u32);
            }
        }
    }

    fn locate_link(&mut self, link: u32) {
        let [entrances, exits] = self.links.list[link as usize].ends.map(|end| {
            let mut locations = Vec::new();
            self.locate(end, &|_| true, &mut locations);
            locations
        });
        let links = Arc::make_mut(&mut self.links);
        links.unindex_link(link);
        let placed = &mut links.list[link as usize];
        (placed.entrances, placed.exits) = (entrances, exits);
        links.index_link(link);
    }
}
