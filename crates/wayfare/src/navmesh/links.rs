//! Jumps, ladders and doors between two points of a mesh.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bounds::Bounds;
use super::plane::Vertex;
use super::surface::{Place, Surface};
use crate::error::Error;
use crate::lattice::check_link_cost;

#[derive(Clone)]
pub struct Link {
    /// As they were given.
    pub ends: [Vertex; 2],
    pub cost: f64,
    /// Each is empty while an obstacle covers that end.
    pub entrances: Vec<Place>,
    pub exits: Vec<Place>,
}

#[derive(Clone, Default)]
pub struct Links {
    pub list: Vec<Link>,
    by_ends: BTreeMap<[[u64; 3]; 2], u32>,
    /// By polygon and link.
    entrances: BTreeMap<[u32; 2], Place>,
}

impl Links {
    /// The links that are entered in a polygon, and where.
    #[inline]
    pub fn from(&self, polygon: u32) -> impl Iterator<Item = (&Place, u32)> {
        self.entrances
            .range([polygon, 0]..=[polygon, u32::MAX])
            .map(|(&[_, link], place)| (place, link))
    }

    #[inline]
    pub fn entrances(&self) -> impl Iterator<Item = &Place> {
        self.list.iter().flat_map(|link| &link.entrances)
    }

    fn enter(&mut self, id: u32) {
        let link = &self.list[id as usize];
        self.by_ends.insert(link.ends.map(Vertex::key), id);
        self.entrances.extend(link.entrances.iter().map(|&place| ([place.polygon, id], place)));
    }

    fn withdraw(&mut self, id: u32) {
        let link = &self.list[id as usize];
        self.by_ends.remove(&link.ends.map(Vertex::key));
        link.entrances.iter().for_each(|place| _ = self.entrances.remove(&[place.polygon, id]));
    }
}

impl Surface {
    /// Adds a link or changes its cost. Its ends may be under obstacles.
    pub fn link(&mut self, ends: [Vertex; 2], cost: f64) -> Result<(), Error> {
        check_link_cost(cost)?;
        let uncut = (!self.obstacles.is_empty()).then(|| self.uncut());
        for (role, end) in ["start of the link", "end of the link"].into_iter().zip(ends) {
            uncut.as_ref().unwrap_or(self).places(role, end)?;
        }
        let (links, cost) = (Arc::make_mut(&mut self.links), cost + 0.0);
        match links.by_ends.get(&ends.map(Vertex::key)) {
            Some(&link) => links.list[link as usize].cost = cost,
            None => {
                links.list.push(Link { ends, cost, entrances: Vec::new(), exits: Vec::new() });
                self.place_link(self.links.list.len() as u32 - 1);
            }
        }
        Ok(())
    }

    pub fn unlink(&mut self, ends: [Vertex; 2]) {
        if let Some(&gone) = self.links.by_ends.get(&ends.map(Vertex::key)) {
            let links = Arc::make_mut(&mut self.links);
            let last = links.list.len() as u32 - 1;
            [gone, last].into_iter().for_each(|link| links.withdraw(link));
            links.list.swap_remove(gone as usize);
            if gone != last {
                links.enter(gone);
            }
        }
    }

    /// Finds the polygons again of the links that end in a box.
    pub fn place_links(&mut self, changed: &Bounds) {
        for link in 0..self.links.list.len() {
            if self.links.list[link].ends.iter().any(|end| changed.covers(end.at)) {
                self.place_link(link as u32);
            }
        }
    }

    fn place_link(&mut self, link: u32) {
        let [entrances, exits] = self.links.list[link as usize].ends.map(|end| {
            let mut places = Vec::new();
            self.locate(end, &|_| true, &mut places);
            places
        });
        let links = Arc::make_mut(&mut self.links);
        links.withdraw(link);
        let placed = &mut links.list[link as usize];
        (placed.entrances, placed.exits) = (entrances, exits);
        links.enter(link);
    }
}
