//! Connected components of the current mesh, kept exact through every edit.
//!
//! An edit relabels only the smaller of the parts that it joins. To find the parts that it splits off,
//! breadth-first searches spread from around it in step, until all but one have met or run out (Even
//! and Shiloach, "An On-Line Edge-Deletion Problem").

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::edges::Edges;
use super::ground::GroundTable;
use super::paged::Paged;
use crate::util::disjoint_sets::DisjointSets;

/// The label of a polygon that is in no component yet.
const UNLABELLED: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Component {
    polygons: u32,
    area: u8,
}

#[derive(Clone, Default)]
pub struct Components {
    /// If true, a component also ends where the area changes.
    splits_areas: bool,
    /// By polygon.
    labels: Paged<u32>,
    /// By label.
    list: Vec<Component>,
    free_labels: Vec<u32>,
    /// With `splits_areas`: the number of portals from one component into another.
    borders: BTreeMap<[u32; 2], u32>,
    pub ground: GroundTable,
}

impl Components {
    /// The components by area of a mesh that has had only one area so far.
    pub fn by_area(&self) -> Self {
        Self { splits_areas: true, ..self.clone() }
    }

    #[inline]
    pub fn label(&self, polygon: u32) -> u32 {
        self.labels[polygon]
    }

    /// An upper bound on labels.
    pub fn label_count(&self) -> usize {
        self.list.len()
    }

    /// The area of a component, if they are split by area.
    pub fn area(&self, label: u32) -> u8 {
        self.list[label as usize].area
    }

    /// The components that share a portal with one.
    pub fn adjacent(&self, label: u32) -> impl Iterator<Item = u32> {
        self.borders.range([label, 0]..=[label, u32::MAX]).map(|(&[_, other], _)| other)
    }

    /// Takes out a polygon that is about to be removed. It must still have its twins.
    pub fn remove(&mut self, edges: &Edges, polygon: u32) {
        self.set_label(edges, polygon, UNLABELLED);
    }

    /// Labels the new polygons of an edit. `beside` lists the polygons that lost a neighbour.
    pub fn update(&mut self, edges: &Edges, added: &[u32], beside: &[u32]) {
        self.labels.fit(edges.len());
        let mut found = Vec::new();
        for &polygon in added {
            if self.labels[polygon] == UNLABELLED {
                self.absorb(edges, polygon, &mut found);
            }
        }
        let mut seeds: Vec<_> = beside.iter().map(|&at| (self.labels[at], at)).collect();
        seeds.sort_unstable();
        seeds.dedup();
        for same in seeds.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
            self.split(edges, same.iter().map(|&(_, polygon)| polygon).collect());
        }
    }

    fn neighbours<'a>(
        &self,
        edges: &'a Edges,
        polygon: u32,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let (polygon, splits_areas) = (edges.polygon(polygon), self.splits_areas);
        let across = polygon.twins().map(|twin| (twin, &edges[twin]));
        across
            .filter(move |(_, edge)| !splits_areas || edge.area == polygon.area())
            .map(|(twin, edge)| twin - u32::from(edge.index))
    }

    /// Gives a new polygon, and all that it is connected to, the label of the largest component
    /// among them.
    fn absorb(&mut self, edges: &Edges, start: u32, found: &mut Vec<u32>) {
        let (fresh, mut largest) = (self.new_label(edges[start].area), UNLABELLED);
        self.flood(edges, start, fresh, found, |components, label| {
            let size = |label: u32| components.list[label as usize].polygons;
            largest = if size(label) > size(largest) { label } else { largest };
            label == UNLABELLED
        });
        if largest != UNLABELLED {
            self.flood(edges, start, largest, found, |_, _| true);
        }
    }

    /// Spreads a label from a polygon, into the polygons whose old label `replaces` accepts.
    fn flood(
        &mut self,
        edges: &Edges,
        start: u32,
        label: u32,
        open: &mut Vec<u32>,
        mut replaces: impl FnMut(&Self, u32) -> bool,
    ) {
        self.set_label(edges, start, label);
        open.push(start);
        while let Some(polygon) = open.pop() {
            for next in self.neighbours(edges, polygon) {
                if self.labels[next] != label && replaces(self, self.labels[next]) {
                    self.set_label(edges, next, label);
                    open.push(next);
                }
            }
        }
    }

    /// Gives new labels to all but one of the parts that these polygons of one component are now in.
    fn split(&mut self, edges: &Edges, seeds: Vec<u32>) {
        let mut searches = DisjointSets::new(seeds.len());
        let mut reached_by: FxHashMap<u32, u32> = seeds.iter().copied().zip(0..).collect();
        // By search, how many of its polygons are in the queue.
        let (mut queued, mut running) = (vec![1_u32; seeds.len()], seeds.len());
        let (mut queue, mut open) = (VecDeque::from(seeds), Vec::new());
        while running > 1
            && let Some(polygon) = queue.pop_front()
        {
            let mut search = searches.root(reached_by[&polygon]);
            for next in self.neighbours(edges, polygon) {
                let Some(&other) = reached_by.get(&next) else {
                    reached_by.insert(next, search);
                    queue.push_back(next);
                    queued[search as usize] += 1;
                    continue;
                };
                let other = searches.root(other);
                if other != search {
                    let total = queued[search as usize] + queued[other as usize];
                    searches.join(search, other);
                    search = searches.root(search);
                    (queued[search as usize], running) = (total, running - 1);
                }
            }
            queued[search as usize] -= 1;
            if queued[search as usize] == 0 && running > 1 {
                let fresh = self.new_label(edges[polygon].area);
                self.flood(edges, polygon, fresh, &mut open, |_, _| true);
                running -= 1;
            }
        }
    }

    fn new_label(&mut self, area: u8) -> u32 {
        let label = self.free_labels.pop().unwrap_or(self.list.len().max(1) as u32);
        self.list.resize(self.list.len().max(label as usize + 1), Component::default());
        self.list[label as usize].area = area;
        label
    }

    fn set_label(&mut self, edges: &Edges, polygon: u32, label: u32) {
        let old = std::mem::replace(&mut self.labels[polygon], label);
        self.ground.forget(polygon);
        if old != UNLABELLED {
            let left = &mut self.list[old as usize].polygons;
            *left -= 1;
            self.free_labels.extend((*left == 0).then_some(old));
        }
        if label != UNLABELLED {
            self.list[label as usize].polygons += 1;
        }
        if self.splits_areas {
            let polygon = edges.polygon(polygon);
            for twin in polygon.twins().filter(|&twin| edges[twin].area != polygon.area()) {
                let other = self.labels[edges.polygon(twin).id];
                self.count_portal([old, other], -1);
                self.count_portal([label, other], 1);
            }
        }
    }

    fn count_portal(&mut self, [a, b]: [u32; 2], change: i32) {
        for key in [[a, b], [b, a]].into_iter().filter(|key| !key.contains(&UNLABELLED)) {
            match self.borders.entry(key) {
                Entry::Occupied(entry) if entry.get().saturating_add_signed(change) == 0 => {
                    entry.remove();
                }
                entry => {
                    let count = entry.or_default();
                    *count = count.saturating_add_signed(change);
                }
            }
        }
    }
}
