//! How much ground each component has, and where: the table that random points are drawn from.
//!
//! It is built on first use, one page of polygons at a time. An edit drops only the pages it changes.

use std::sync::{Arc, OnceLock};

use super::components::Components;
use super::edges::Edges;
use super::paged::PAGE;

/// A polygon or a page, as part of one component.
#[derive(Clone, Copy)]
struct Share {
    label: u32,
    item: u32,
    /// The surface of this item and of those before it in the same component.
    running_total: f64,
}

/// Sorted by label.
struct Shares(Vec<Share>);

impl Shares {
    /// From the label, the id and the surface of each item.
    fn new(items: impl Iterator<Item = (u32, u32, f64)>) -> Self {
        let mut shares: Vec<_> = items
            .map(|(label, item, running_total)| Share { label, item, running_total })
            .collect();
        shares.sort_by_key(|share| share.label);
        for index in 1..shares.len() {
            if shares[index - 1].label == shares[index].label {
                shares[index].running_total += shares[index - 1].running_total;
            }
        }
        Self(shares)
    }

    fn of(&self, label: u32) -> &[Share] {
        let rest = &self.0[self.0.partition_point(|share| share.label < label)..];
        &rest[..rest.partition_point(|share| share.label == label)]
    }

    /// The item that holds this much of a component's surface, and how far into the item that is.
    fn pick(&self, label: u32, amount: f64) -> Option<(u32, f64)> {
        let shares = self.of(label);
        let index = shares.partition_point(|share| share.running_total <= amount);
        let index = index.min(shares.len().checked_sub(1)?);
        let before = index.checked_sub(1).map_or(0.0, |before| shares[before].running_total);
        Some((shares[index].item, amount - before))
    }
}

#[derive(Clone, Default)]
pub struct GroundTable {
    /// By page, its polygons.
    polygons: Vec<Arc<OnceLock<Shares>>>,
    pages: OnceLock<Arc<Shares>>,
}

impl GroundTable {
    /// Drops what is known about a polygon whose component changes.
    pub fn forget(&mut self, polygon: u32) {
        let page = (polygon / PAGE) as usize;
        self.polygons.resize_with(self.polygons.len().max(page + 1), Arc::default);
        match Arc::get_mut(&mut self.polygons[page]) {
            Some(known) => _ = known.take(),
            None => self.polygons[page] = Arc::default(),
        }
        self.pages.take();
    }
}

impl Components {
    /// The surface of a component, seen from above.
    pub fn surface(&self, edges: &Edges, label: u32) -> f64 {
        self.pages(edges).of(label).last().map_or(0.0, |share| share.running_total)
    }

    /// The polygon that holds this much of a component's surface, and how far into it that is.
    pub fn pick(&self, edges: &Edges, label: u32, amount: f64) -> Option<(u32, f64)> {
        let (page, amount) = self.pages(edges).pick(label, amount)?;
        self.polygons_in(edges, page).pick(label, amount)
    }

    fn pages(&self, edges: &Edges) -> &Shares {
        self.ground.pages.get_or_init(|| {
            let totals = (0..self.ground.polygons.len() as u32).flat_map(|page| {
                let components =
                    self.polygons_in(edges, page).0.chunk_by(|a, b| a.label == b.label);
                let last = components.filter_map(<[_]>::last);
                last.map(move |share| (share.label, page, share.running_total))
            });
            Arc::new(Shares::new(totals))
        })
    }

    fn polygons_in(&self, edges: &Edges, page: u32) -> &Shares {
        self.ground.polygons[page as usize].get_or_init(|| {
            let polygons = (page * PAGE..(page + 1) * PAGE).filter(|&edge| edges.is_polygon(edge));
            Shares::new(polygons.map(|id| (self.label(id), id, edges.polygon(id).surface())))
        })
    }
}
