//! Everything that a unit can reach for some cost.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::searcher::{Map, Searcher};
use crate::error::Error;
use crate::query::{Algorithm, Budget, Event, EventKind, Points, Query};
use crate::search::Run;
use crate::terrain::Cell;

/// The points that a unit can reach for at most some cost, each with its cheapest path: the tiles to
/// light up in a turn-based game.
///
/// ```
/// use wayfare::{Grid, Range};
///
/// let grid: Grid = "..3..".parse()?;
/// let range = Range::new(&grid, [0, 0], 4.0)?;
/// assert_eq!(range.iter().last(), Some((&[2, 0], 4.0)));
/// assert_eq!(range.path_to(&[2, 0]), Some(vec![[0, 0], [1, 0], [2, 0]]));
/// assert_eq!(range.cost(&[3, 0]), None);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Range<P = Cell> {
    /// From the cheapest, each with its cost and the place of the point before it.
    points: Vec<(P, f64, Option<usize>)>,
    places: FxHashMap<P, usize>,
}

impl<P: Clone + Eq + Hash> Range<P> {
    /// The range with every option at its default. It is empty if the start is blocked.
    pub fn new<M: Map<Point = P>>(map: &M, from: P, max_cost: f64) -> Result<Self, Error> {
        Self::with_options(map, from, max_cost, |query| query)
    }

    /// The range for the moves, size, costs and overlay that `options` sets on a query. A
    /// [`cancel`](Query::cancel) flag stops it with an error. The other options and budgets have no effect.
    pub fn with_options<M: Map<Point = P>>(
        map: &M,
        from: P,
        max_cost: f64,
        options: impl FnOnce(Query<P>) -> Query<P>,
    ) -> Result<Self, Error> {
        let mut range = Self { points: Vec::new(), places: FxHashMap::default() };
        Self::for_each(map, from, max_cost, options, |point, cost, previous| {
            let before = previous.and_then(|previous| range.places.get(&previous).copied());
            range.places.insert(point.clone(), range.points.len());
            range.points.push((point, cost, before));
        })
        .map(|()| range)
    }

    /// Calls `each` with the points of a range, from the cheapest, each with its cost and the point
    /// before it. It keeps none of them, so over a large map it is much faster and smaller than a `Range`.
    pub fn for_each<M: Map<Point = P>>(
        map: &M,
        from: P,
        max_cost: f64,
        options: impl FnOnce(Query<P>) -> Query<P>,
        mut each: impl FnMut(P, f64, Option<P>),
    ) -> Result<(), Error> {
        let mut query = options(Query::everywhere(from))
            .algorithm(Algorithm::Dijkstra)
            .points(Points::None)
            .nearest(false)
            .within(0.0);
        query.budget = Budget::only_cost(Some(max_cost), query.budget.cancel.take());
        query.check()?;
        query.check_support(M::KIND)?;
        if map.sweep_range(&query, &mut each)? {
            return Ok(());
        }
        let mut searcher = Searcher::new();
        searcher.begin(map, &query)?;
        let mut note = |event: Event<P>| {
            if event.kind == EventKind::Expand {
                each(event.node, event.g, event.parent);
            }
        };
        if !searcher.settled {
            let (tracer, answer) = (Some(&mut note as _), Some(&mut searcher.answer));
            map.advance(
                &mut searcher.scratch,
                Run { budget: &query.budget, slice: u64::MAX, tracer, answer, so_far: false },
            )?;
        }
        query.monitor().check()
    }

    /// Each point with its cost, from the cheapest, which is the start.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P, f64)> {
        self.points.iter().map(|(point, cost, _)| (point, *cost))
    }

    /// The cost of a point, if it is in range.
    pub fn cost(&self, point: &P) -> Option<f64> {
        self.places.get(point).map(|&place| self.points[place].1)
    }

    /// The point before this one on its path. `None` at the start and out of range.
    pub fn previous(&self, point: &P) -> Option<&P> {
        Some(&self.points[self.points[*self.places.get(point)?].2?].0)
    }

    /// A cheapest path from the start to a point, if it is in range.
    pub fn path_to(&self, point: &P) -> Option<Vec<P>> {
        let places =
            std::iter::successors(Some(*self.places.get(point)?), |&place| self.points[place].2);
        let mut path: Vec<_> = places.map(|place| self.points[place].0.clone()).collect();
        path.reverse();
        Some(path)
    }
}
