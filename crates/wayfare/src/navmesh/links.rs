//! Jumps, ladders and doors between two points of a mesh.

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
    /// Empty while an obstacle covers the end.
    pub exits: Vec<Place>,
}

#[derive(Clone, Default)]
pub struct Links {
    pub list: Vec<Link>,
    /// Where each link is entered, in order of polygon.
    pub entrances: Vec<(Place, u32)>,
}

impl Links {
    #[inline]
    pub fn from(&self, polygon: u32) -> impl Iterator<Item = &(Place, u32)> {
        let first = self.entrances.partition_point(|(place, _)| place.polygon < polygon);
        self.entrances[first..].iter().take_while(move |(place, _)| place.polygon == polygon)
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
        let list = &mut Arc::make_mut(&mut self.links).list;
        match list.iter().position(|link| link.ends == ends) {
            Some(link) => list[link].cost = cost + 0.0,
            None => {
                list.push(Link { ends, cost: cost + 0.0, exits: Vec::new() });
                self.place_link(self.links.list.len() as u32 - 1);
            }
        }
        Ok(())
    }

    pub fn unlink(&mut self, ends: [Vertex; 2]) {
        if let Some(gone) =
            (0..).zip(&self.links.list).find(|(_, link)| link.ends == ends).map(|(link, _)| link)
        {
            let links = Arc::make_mut(&mut self.links);
            links.list.remove(gone as usize);
            links.entrances.retain(|&(_, link)| link != gone);
            links.entrances.iter_mut().for_each(|(_, link)| *link -= u32::from(*link > gone));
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
        links.list[link as usize].exits = exits;
        links.entrances.retain(|entrance| entrance.1 != link);
        for place in entrances {
            let at = links
                .entrances
                .partition_point(|other| (other.0.polygon, other.1) < (place.polygon, link));
            links.entrances.insert(at, (place, link));
        }
    }
}
