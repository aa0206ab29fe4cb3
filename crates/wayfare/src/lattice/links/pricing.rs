//! The links as one unit sees them: a copy in which its profile has priced or removed each class.
//!
//! Every search and heuristic then reads plain costs, as it does on a unit's view of a grid.

use std::sync::{Arc, PoisonError, RwLock};

use super::Links;
use crate::query::Profile;

/// The most copies that are kept. The oldest is dropped first.
const MAX_COPIES: usize = 32;

/// The copies that queries have asked for, each with the part of a profile that it depends on.
#[derive(Default)]
pub struct PricedCopies<const D: usize>(RwLock<Vec<(Profile, Arc<Links<D>>)>>);

/// Links are cloned only to be changed, so a clone begins with no copies.
impl<const D: usize> Clone for PricedCopies<D> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<const D: usize> Links<D> {
    /// The copy for a profile, which is built on first use. `None` if the profile names no class
    /// that a link has.
    pub fn priced_for(&self, profile: &Profile) -> Option<Arc<Self>> {
        let prices = || profile.0.iter().filter(|entry| self.has_class(entry.0));
        prices().next()?;
        let find = |copies: &[(Profile, Arc<Self>)]| {
            let copy = copies.iter().find(|(known, _)| known.0.iter().eq(prices()));
            copy.map(|(_, links)| Arc::clone(links))
        };
        let known = find(&self.priced.0.read().unwrap_or_else(PoisonError::into_inner));
        known.or_else(|| {
            let mut copies = self.priced.0.write().unwrap_or_else(PoisonError::into_inner);
            find(&copies).or_else(|| {
                if copies.len() == MAX_COPIES {
                    copies.remove(0);
                }
                let links = Arc::new(self.price(profile));
                copies.push((Profile(prices().copied().collect()), Arc::clone(&links)));
                Some(links)
            })
        })
    }

    fn price(&self, profile: &Profile) -> Self {
        let mut links = self.clone();
        for &ends in self.ways.keys() {
            links.edit_ways(ends, |ways| {
                ways.retain_mut(|way| {
                    profile.link_cost(way.cost, way.class).map(|cost| way.cost = cost).is_some()
                })
            });
        }
        links
    }
}
