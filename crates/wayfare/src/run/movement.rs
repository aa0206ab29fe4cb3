//! A map's movement rules, for code that does its own search or steering.

use std::fmt;

use super::searcher::Map;
use crate::DefaultMap;
use crate::error::Error;
use crate::query::Query;

/// A map that has a [`Movement`]: a [`Grid`](crate::Grid), [`Voxels`](crate::Voxels) or a
/// [`Graph`](crate::Graph).
pub trait MovementMap: Map<Point: Copy> + HasRules<Self::Point> {}

/// What each kind of map provides for a [`Movement`]. It cannot be named outside this crate.
pub trait HasRules<P> {
    type Rules: Rules<P> + Clone;

    /// The start of a query that only describes a unit.
    const NO_START: P;

    fn rules_for(&self, query: &Query<P>) -> Result<Self::Rules, Error>;
}

/// The rules of one unit on one snapshot of a map. [`Movement`] documents the methods.
pub trait Rules<P> {
    fn can_stand(&self, point: P) -> bool;

    /// The successors of a point or, if `backward`, its predecessors.
    fn neighbours(&self, point: P, backward: bool) -> impl Iterator<Item = Neighbour<P>>;

    fn lower_bound(&self, from: P, to: P) -> f64;

    fn check(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// The other end of a legal move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour<P> {
    /// Where the move ends or, for a predecessor, where it starts.
    pub point: P,
    /// The cost of the move.
    pub cost: f64,
    /// True if the move takes a [link](crate::Grid::link). It is false on a graph.
    pub is_link: bool,
}

/// Where a unit can stand, where it can move, and at what cost: the rules that searches follow.
///
/// Use it to write a [`Space`](crate::Space), a multi-agent planner or steering that agrees with
/// the engine. It holds a snapshot of the map, so make a new one after an edit.
///
/// ```
/// use wayfare::{Grid, Movement, Moves};
///
/// let mut grid: Grid = ".3.\n#..".parse()?;
/// grid.link([0, 0], [2, 1], 0.5)?;
/// let movement = Movement::with_options(&grid, |query| query.moves(Moves::Four))?;
///
/// assert!(!movement.can_stand([0, 1]));
/// let moves = movement.successors([0, 0]).map(|next| (next.point, next.cost, next.is_link));
/// assert_eq!(Vec::from_iter(moves), [([1, 0], 3.0, false), ([2, 1], 0.5, true)]);
/// assert_eq!(movement.predecessors([0, 0]).count(), 1);
/// assert!(movement.lower_bound([0, 0], [2, 0]) <= 1.5);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct Movement<M: MovementMap = DefaultMap>(M::Rules);

impl<M: MovementMap> Movement<M> {
    /// The rules with every option at its default.
    pub fn new(map: &M) -> Result<Self, Error> {
        Self::with_options(map, |query| query)
    }

    /// The rules for the moves, corners, diagonal cost, size, costs and overlay that `options` sets
    /// on a query. The other options and budgets have no effect. On a grid or voxels,
    /// [`Moves::Any`](crate::Moves::Any) is refused, because it has no single moves.
    pub fn with_options(
        map: &M,
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        let query = options(Query::everywhere(M::NO_START));
        query.check()?;
        query.check_support(M::KIND)?;
        map.rules_for(&query).map(Self)
    }

    /// True if the point is on the map and the unit fits there.
    pub fn can_stand(&self, point: M::Point) -> bool {
        self.0.can_stand(point)
    }

    /// The legal moves from a point, in a fixed order. There are none where the unit cannot stand.
    /// A point that both a step and a link lead to is listed once for each.
    pub fn successors(&self, point: M::Point) -> impl Iterator<Item = Neighbour<M::Point>> {
        self.0.neighbours(point, false)
    }

    /// The legal moves into a point. See [`successors`](Self::successors).
    pub fn predecessors(&self, point: M::Point) -> impl Iterator<Item = Neighbour<M::Point>> {
        self.0.neighbours(point, true)
    }

    /// An admissible heuristic: no path from one point to the other costs less. It needs no search,
    /// and allows for links. It is infinite if a point is off the map. For exact costs to a goal,
    /// use a [`FlowField`](crate::FlowField).
    pub fn lower_bound(&self, from: M::Point, to: M::Point) -> f64 {
        self.0.lower_bound(from, to)
    }

    /// Fails if the overlay has returned a negative cost or NaN. The other methods treat such a cell
    /// as a wall, so call this after using them with an overlay.
    ///
    /// ```
    /// let grid: wayfare::Grid = "..".parse()?;
    /// let movement = wayfare::Movement::with_options(&grid, |query| query.overlay(|_| -1.0))?;
    /// assert!(!movement.can_stand([0, 0]));
    /// assert!(movement.check().is_err());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn check(&self) -> Result<(), Error> {
        self.0.check()
    }
}

impl<M: MovementMap> fmt::Debug for Movement<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Movement").finish_non_exhaustive()
    }
}
