//! What the searches of a mesh share.

use super::aims::Aims;
use super::edges::Edge;
use super::ends::Ends;
use super::plane::Xz;
use super::surface::Surface;
use super::terms::Terms;

/// A query, as it stands on one mesh.
#[derive(Clone, Default)]
pub struct Trip {
    pub terms: Terms,
    pub ends: Ends,
    pub aims: Aims,
}

impl Trip {
    #[inline(always)]
    pub fn may_cross(&self, surface: &Surface, edge: &Edge) -> bool {
        self.ends.wanted.is_behind(edge) & !self.terms.shuts(&surface.edges, edge)
    }

    /// Searches keep the best way to each edge, to the goal and to each link: this is the goal's key.
    #[inline]
    pub fn goal_key(surface: &Surface) -> u32 {
        surface.edges.len()
    }

    #[inline]
    pub fn link_key(surface: &Surface, link: u32) -> u32 {
        Self::goal_key(surface) + 1 + link
    }

    /// Every key is below this.
    pub fn keys(surface: &Surface) -> usize {
        Self::link_key(surface, surface.links.list.len() as u32) as usize
    }

    /// The cost of the link with this key, and the stops that it leads to.
    pub fn exits<'a>(
        &'a self,
        surface: &'a Surface,
        key: u32,
    ) -> (f64, impl Iterator<Item = Stop> + 'a) {
        let link = &surface.links.list[(key - Self::link_key(surface, 0)) as usize];
        let open =
            link.exits.iter().filter(|exit| self.terms.allows(surface.edges[exit.polygon].area));
        (
            link.cost,
            open.map(|exit| Stop { at: exit.vertex.at, edge: exit.polygon, is_linked: true }),
        )
    }
}

/// A point of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stop {
    pub at: Xz,
    /// Any edge of a polygon that holds it.
    pub edge: u32,
    /// Whether a link led to it.
    pub is_linked: bool,
}

impl Stop {
    #[inline(always)]
    pub fn new(at: Xz, edge: u32) -> Self {
        Self { at, edge, is_linked: false }
    }
}
