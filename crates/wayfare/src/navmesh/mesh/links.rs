//! Off-mesh links: jumps, ladders and doors between two points of a mesh.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cut::Cut;
use super::state::{MeshLocation, MeshState};
use super::tile::TileId;
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Vertex};
use crate::query::Link;

/// The class of the links that a bake makes.
pub const JUMP: char = 'j';

#[derive(Clone)]
pub struct MeshLink {
    /// The link as the user gave it.
    pub given: Link<Vertex>,
    /// The tile that it comes and goes with, as a baked jump does.
    pub tile: Option<TileId>,
    key: LinkKey,
    /// The locations of its two ends. A list is empty while that end has no floor or is covered, or
    /// while an obstacle stops the link.
    pub ends: [Vec<MeshLocation>; 2],
}

impl MeshLink {
    /// A baked jump goes out at the height that it starts from, and an obstacle there is in its way.
    fn is_stopped_by(&self, cut: &Cut) -> bool {
        let Link { from, to, class, .. } = self.given;
        self.tile.is_some() && class == Some(JUMP) && cut.stops([from.at, to.at], from.y)
    }
}

/// A link that is added with the key of another replaces it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum LinkKey {
    Id(Arc<str>),
    Ends([[u64; 3]; 2], Option<char>),
    InTile(TileId, [[u64; 3]; 2]),
}

/// A link, taken in one direction.
#[derive(Clone, Copy)]
pub struct LinkArc<'a> {
    pub link: &'a Link<Vertex>,
    pub entrances: &'a [MeshLocation],
    pub exits: &'a [MeshLocation],
}

/// An arc's number is twice its link's index, plus 1 for the way back.
#[derive(Clone, Default)]
pub struct Links {
    pub list: Vec<MeshLink>,
    by_key: BTreeMap<LinkKey, u32>,
    /// The key is a polygon and the arc that starts in it, even if the link is one-way toward it.
    ends: BTreeMap<[u32; 2], MeshLocation>,
}

impl Links {
    /// The location and number of each arc that starts in a polygon.
    #[inline]
    pub fn entered_in(&self, polygon: u32) -> impl Iterator<Item = (&MeshLocation, u32)> {
        self.ends_in(polygon).filter(|&(_, arc)| self.has_arc(arc))
    }

    /// The same, with the ways back of one-way links.
    #[inline]
    pub fn ends_in(&self, polygon: u32) -> impl Iterator<Item = (&MeshLocation, u32)> {
        self.ends
            .range([polygon, 0]..=[polygon, u32::MAX])
            .map(|(&[_, arc], location)| (location, arc))
    }

    /// False for the way back of a one-way link.
    #[inline]
    pub fn has_arc(&self, number: u32) -> bool {
        self.arcs_of(number / 2).contains(&number)
    }

    /// True if it has a link with the same key, ends, cost and class as this one.
    pub fn contains(&self, link: &MeshLink) -> bool {
        self.by_key
            .get(&link.key)
            .is_some_and(|&index| self.list[index as usize].given == link.given)
    }

    /// True if it has this link, with each end where it was.
    pub fn keeps_open(&self, link: &MeshLink) -> bool {
        let places =
            |link: &MeshLink| link.ends.each_ref().map(|end| end.first().map(|at| at.vertex));
        self.contains(link) && places(&self.list[self.by_key[&link.key] as usize]) == places(link)
    }

    /// An upper bound on the numbers of arcs.
    pub fn arc_count(&self) -> u32 {
        2 * self.list.len() as u32
    }

    #[inline]
    pub fn arc(&self, number: u32) -> LinkArc<'_> {
        let (link, from) = (&self.list[number as usize / 2], number as usize % 2);
        LinkArc { link: &link.given, entrances: &link.ends[from], exits: &link.ends[1 - from] }
    }

    /// The number of every arc.
    pub fn arcs(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.list.len() as u32).flat_map(|index| self.arcs_of(index))
    }

    /// The arcs that have a floor at both ends.
    pub fn open_arcs(&self) -> impl Iterator<Item = LinkArc<'_>> + Clone {
        self.arcs()
            .map(|arc| self.arc(arc))
            .filter(|arc| !(arc.entrances.is_empty() || arc.exits.is_empty()))
    }

    /// The index of the user's link that has this id.
    pub fn named(&self, id: &str) -> Option<u32> {
        self.by_key.get(&LinkKey::Id(id.into())).copied()
    }

    /// The indexes of the links that come and go with a tile.
    pub fn of_tile(&self, tile: TileId) -> impl Iterator<Item = u32> {
        let [first, last] = [0, u64::MAX].map(|bits| LinkKey::InTile(tile, [[bits; 3]; 2]));
        self.by_key.range(first..=last).map(|(_, &index)| index)
    }

    fn put(&mut self, index: u32, link: MeshLink) {
        if index as usize == self.list.len() {
            self.list.push(link);
        } else {
            self.unindex_link(index);
            self.list[index as usize] = link;
        }
        self.index_link(index);
    }

    fn arcs_of(&self, index: u32) -> std::ops::RangeInclusive<u32> {
        2 * index..=2 * index + u32::from(self.list[index as usize].given.both_ways)
    }

    fn index_link(&mut self, index: u32) {
        let link = &self.list[index as usize];
        self.by_key.insert(link.key.clone(), index);
        for (arc, locations) in (2 * index..).zip(&link.ends) {
            self.ends.extend(locations.iter().map(|&at| ([at.polygon, arc], at)));
        }
    }

    fn unindex_link(&mut self, index: u32) {
        let link = &self.list[index as usize];
        self.by_key.remove(&link.key);
        for (arc, locations) in (2 * index..).zip(&link.ends) {
            locations.iter().for_each(|at| _ = self.ends.remove(&[at.polygon, arc]));
        }
    }
}

impl MeshState {
    /// Adds a link whose ends are on or near the floor. They may be under obstacles.
    pub fn add_link(&mut self, link: Link<Vertex>) -> Result<(), Error> {
        link.check()?;
        for (role, end) in [("start of the link", link.from), ("end of the link", link.to)] {
            self.check_bounds(role, end, self.base.settings.link_snap())?;
            self.snap_link_end(end).ok_or_else(|| self.off_the_mesh(role, end))?;
        }
        self.insert_link(link, None);
        Ok(())
    }

    /// Adds a link, or replaces the one that has its key. It works whenever both ends have a floor.
    pub fn insert_link(&mut self, given: Link<Vertex>, tile: Option<TileId>) {
        let ends = [given.from, given.to].map(Vertex::key);
        let key = match (tile, &given.id) {
            (Some(tile), _) => LinkKey::InTile(tile, ends),
            (None, Some(id)) => LinkKey::Id(Arc::clone(id)),
            (None, None) => LinkKey::Ends(ends, given.class),
        };
        let index = self.links.by_key.get(&key).copied().unwrap_or(self.links.list.len() as u32);
        let given = Link { cost: given.cost + 0.0, ..given };
        self.put_link(index, MeshLink { given, tile, key, ends: Default::default() });
        self.locate_link(index);
    }

    /// Puts a link at an index, or after the last one.
    pub fn put_link(&mut self, index: u32, link: MeshLink) {
        self.forget_link_blocks(index);
        Arc::make_mut(&mut self.links).put(index, link);
        self.forget_link_blocks(index);
        self.forget_landmarks();
    }

    /// Closes every link from one point to another.
    pub fn unlink(&mut self, [from, to]: [Vertex; 2]) {
        let (mut closed, mut ways_back) = (Vec::new(), Vec::new());
        for (index, MeshLink { given, tile, .. }) in (0..).zip(&self.links.list) {
            let ends = [given.from, given.to];
            if ends == [from, to] || given.both_ways && ends == [to, from] {
                closed.push(index);
                let back = Link { both_ways: false, ..given.clone().between(to, from) };
                ways_back.extend((given.both_ways && from != to).then_some((back, *tile)));
            }
        }
        self.remove_links(closed);
        ways_back.into_iter().for_each(|(link, tile)| self.insert_link(link, tile));
    }

    /// Removes the links that have these indexes.
    pub fn remove_links(&mut self, mut indexes: Vec<u32>) {
        indexes.sort_unstable();
        while let Some(gone) = indexes.pop() {
            let last = self.links.list.len() as u32 - 1;
            [gone, last].into_iter().for_each(|index| self.forget_link_blocks(index));
            self.forget_landmarks();
            let links = Arc::make_mut(&mut self.links);
            [gone, last].into_iter().for_each(|index| links.unindex_link(index));
            links.list.swap_remove(gone as usize);
            if gone != last {
                links.index_link(gone);
            }
            self.link_summary.take();
        }
    }

    /// Locates again the links that have an end in a box, after the polygons there have changed.
    pub fn locate_links(&mut self, changed: &Bounds) {
        for index in 0..self.links.list.len() {
            let MeshLink { given, ends, .. } = &self.links.list[index];
            // An end that is covered has no location to say where it snapped to.
            let snap = self.base.settings.link_snap();
            let is_near = |(end, locations): (Vertex, &Vec<MeshLocation>)| match locations.first() {
                Some(location) if location.vertex.at == end.at => changed.contains_xz(end.at),
                _ => changed.expanded(snap, 0.0).contains_xz(end.at),
            };
            if [given.from, given.to].into_iter().zip(ends).any(is_near) {
                self.locate_link(index as u32);
            }
        }
    }

    /// Closes or opens the jumps that pass through a cut, after it was added or removed.
    pub fn locate_jumps(&mut self, cut: &Cut) {
        for index in 0..self.links.list.len() {
            if self.links.list[index].is_stopped_by(cut) {
                self.locate_link(index as u32);
            }
        }
    }

    /// The point of the base mesh that a link's end stands for.
    fn snap_link_end(&self, end: Vertex) -> Option<Vertex> {
        let below = self.base.floor(end).map(|(_, y)| (y - end.y).abs());
        if below.is_some_and(|rise| rise <= self.base.tolerances.floor_gap()) {
            return Some(end);
        }
        // The top of a ladder belongs to the ledge beside it, not to the floor far below.
        let limit = self.base.settings.link_snap().min(0.5 * below.unwrap_or(f64::INFINITY));
        self.base.closest(end, limit).or(below.map(|_| end))
    }

    fn locate_link(&mut self, index: u32) {
        let link = &self.links.list[index as usize];
        let is_open = !self.cuts.values().any(|cut| link.is_stopped_by(cut));
        let ends = [link.given.from, link.given.to].map(|end| {
            let mut locations = Vec::new();
            if let Some(end) = self.snap_link_end(end).filter(|_| is_open) {
                self.locate(end, &|_| true, &mut locations);
            }
            locations
        });
        if ends != link.ends {
            self.forget_link_blocks(index);
        }
        let links = Arc::make_mut(&mut self.links);
        links.unindex_link(index);
        let old = std::mem::replace(&mut links.list[index as usize].ends, ends);
        links.index_link(index);
        if old != links.list[index as usize].ends {
            self.forget_link_blocks(index);
        }
        self.link_summary.take();
    }

    /// Forgets the blocks of the roadmap that have an end of a link as an entrance.
    fn forget_link_blocks(&mut self, index: u32) {
        let ends = self.links.list.get(index as usize).into_iter().flat_map(|link| &link.ends);
        let faces: Vec<_> = ends.flatten().map(|end| end.face).collect();
        faces.into_iter().for_each(|face| self.forget_block(face));
    }
}
