//! A grid or a voxel map, for code that works on either one outside a search.

use std::sync::Arc;

use super::coord::Coord;
use super::links::Links;
use super::movement::MovementModel;
use super::rules::{Lattice, MoveRules};
use crate::error::Error;
use crate::query::{Profile, Query};
use crate::run::searcher::Map;

type AnyLattice<const D: usize> = Arc<dyn Lattice<D> + Send + Sync>;

/// The movement rules behind dynamic dispatch, so that code off the hot path is compiled once.
pub type AnyMoveRules<'a, const D: usize> = MoveRules<'a, AnyLattice<D>, D>;

impl<const D: usize> Lattice<D> for AnyLattice<D> {
    fn sides(&self) -> Coord<D> {
        (**self).sides()
    }

    fn cost_of(&self, cell: Coord<D>) -> f64 {
        (**self).cost_of(cell)
    }
}

/// A snapshot of a map as one query's unit sees it. It owns all that [`MoveRules`] borrows.
#[derive(Clone)]
pub struct UnitView<const D: usize> {
    pub lattice: AnyLattice<D>,
    pub links: Arc<Links<D>>,
    pub movement: MovementModel<D>,
    /// No free cell costs the unit less than this.
    pub cheapest: f64,
}

impl<const D: usize> UnitView<D> {
    pub fn rules(&self) -> AnyMoveRules<'_, D> {
        MoveRules { lattice: &self.lattice, links: &self.links, movement: &self.movement }
    }
}

/// The terrain of one cell, for a unit of size 1.
pub struct CellInfo {
    /// The cell's label if it has one, and otherwise its character.
    pub class: char,
    pub cost: f64,
    /// True if the cell is a wall of the map and the unit's profile does not open it.
    pub is_wall: bool,
}

/// What grids and voxel maps both provide.
pub trait LatticeMap<const D: usize>: Map<Point = Coord<D>> + Sized {
    /// A point far off every map. It is the start of a query that has no real start, because an
    /// overlay never blocks the start.
    const OFF_MAP: Coord<D> = [i32::MIN / 2; D];

    fn unit_view(&self, query: &Query<Coord<D>>) -> Result<UnitView<D>, Error>;

    fn cell_info(&self, cell: Coord<D>, profile: &Profile) -> CellInfo;

    fn all_links(&self) -> &Links<D>;

    /// A copy of the map with other links and passages.
    fn with_links(&self, links: Links<D>) -> Self;

    /// Why jump point search cannot answer a query. `None` if the map is not a grid of squares.
    fn why_not_jumps(&self, _query: &Query<Coord<D>>) -> Result<Option<&'static str>, Error> {
        Ok(None)
    }

    /// Calls `work` with a query's rules and the cost of the cheapest cell. It fails afterwards if
    /// the overlay returned an invalid cost.
    fn with_rules<T>(
        &self,
        query: &Query<Coord<D>>,
        work: impl FnOnce(AnyMoveRules<D>, f64) -> T,
    ) -> Result<T, Error> {
        let view = self.unit_view(query)?;
        let result = work(view.rules(), view.cheapest);
        view.movement.check().map(|()| result)
    }

    /// The number of each cell's connected component, for the unit that `options` describes.
    fn component_numbers(
        &self,
        options: impl FnOnce(Query<Coord<D>>) -> Query<Coord<D>>,
    ) -> Result<Vec<u32>, Error> {
        let query = options(Query::everywhere(Self::OFF_MAP));
        query.check()?;
        self.with_rules(&query, |rules, _| rules.component_numbers())
    }
}
