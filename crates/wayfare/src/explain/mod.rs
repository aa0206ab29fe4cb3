//! Why a query has the answer that it has.

mod audit;
mod blame;
mod facts;
mod words;

use std::f64::consts::SQRT_2;
use std::fmt;

pub use self::audit::{Auditor, HeuristicCheck, Inconsistency, Overestimate};
pub use self::facts::{Breach, Cause, Expense, Expenses, Explanation, Region, Via};
use crate::error::Error;
use crate::query::{
    Algorithm, Answer, Budget, Corners, Heuristic, Options, Outcome, Points, Quality, Query,
};
use crate::run::searcher::{Map, Searcher};

pub const NO_SQUARES: &str = "jumps need a grid of squares";

/// A map whose answers can be explained: a [`Grid`](crate::Grid), [`Voxels`](crate::Voxels), a
/// [`Graph`](crate::Graph) or a [`NavMesh`](crate::NavMesh).
pub trait ExplainMap: Map<Point: Copy> + ExplainSupport<Self::Point> {}

/// What an explanation needs from each kind of map. It cannot be named outside this crate.
pub trait ExplainSupport<P>: Sized {
    /// What a region is made of, and what its one-way moves are called.
    const NOUNS: [&'static str; 2];

    /// What the path of a query that lists every point pays for.
    fn expenses(&self, query: &Query<P>) -> Result<Vec<Expense<P>>, Error>;

    /// Why a search cannot jump, as a clause.
    fn why_not_jumps(&self, _query: &Query<P>) -> Result<&'static str, Error> {
        Ok(NO_SQUARES)
    }

    /// The region of the start and of each goal. Empty if the map is too large to tell.
    fn regions_of_ends(&self, query: &Query<P>) -> Result<Vec<Option<Region>>, Error>;

    fn breach(&self, _query: &Query<P>, _is_fixed: &dyn Fn(P) -> bool) -> Result<Breach<P>, Error> {
        Ok(Breach::Impossible)
    }

    fn check_heuristic(&self, query: &Query<P>) -> Result<Option<HeuristicCheck<P>>, Error>;

    fn relaxations(&self) -> Result<Vec<Relaxed<Self, P>>, Error>;

    /// Where the path of a slightly smaller unit goes on, and the unit of a query with a radius cannot.
    fn narrowest(&self, _path: &[P], _query: &Query<P>) -> Result<Option<P>, Error> {
        Ok(None)
    }

    /// The positions from which a unit that is one size larger would cover a unit at this point.
    fn around(_query: &Query<P>, point: P) -> Vec<P> {
        vec![point]
    }
}

/// A map with one kind of barrier taken away.
pub struct Relaxed<M, P> {
    pub map: M,
    /// Names the barrier that blocks a move on the original map.
    pub barrier: fn(P, P) -> Cause<P>,
}

impl<M, P> Relaxed<M, P> {
    pub fn two_way(map: M) -> Self {
        Self { map, barrier: |from, to| Cause::OneWay { from, to } }
    }
}

/// A query to explain. Explaining searches much of the map, whatever the query's budgets.
///
/// ```
/// use wayfare::{Explain, Grid, Query};
///
/// let grid: Grid = "..##.\n..#..".parse()?;
/// let explanation = Explain::new(Query::new([0, 0], [4, 0])).on(&grid)?;
/// assert_eq!(explanation.walls_to_remove(), Some(&[[2, 1]][..]));
/// println!("{explanation}");
/// # Ok::<(), wayfare::Error>(())
/// ```
#[must_use]
pub struct Explain<'a, P> {
    query: Query<P>,
    via: Option<P>,
    is_fixed: Box<dyn Fn(P) -> bool + 'a>,
}

impl<'a, P: Copy> Explain<'a, P> {
    /// Asks about this query.
    pub fn new(query: Query<P>) -> Self {
        Self { query, via: None, is_fixed: Box::new(|_| false) }
    }

    /// Also asks how much more the best route through a point costs.
    pub fn via(self, point: P) -> Self {
        Self { via: Some(point), ..self }
    }

    /// Marks the walls that can never be removed.
    pub fn fixed_walls(self, is_fixed: impl Fn(P) -> bool + 'a) -> Self {
        Self { is_fixed: Box::new(is_fixed), ..self }
    }

    /// Runs the query, and finds out why.
    pub fn on<M: ExplainMap<Point = P>>(&self, map: &M) -> Result<Explanation<P>, Error> {
        let (query, mut searcher) = (&self.query, Searcher::new());
        let answer = searcher.path(map, query)?.clone();
        let (best, is_spent) =
            (exact_version(query), matches!(answer.outcome(), Outcome::Incomplete { .. }));
        let cheapest = match answer.outcome() {
            Outcome::Found { quality: Quality::Exact, .. } => Some(answer.clone()),
            _ if is_spent && self.via.is_none() => None,
            _ => Some(searcher.path(map, &best)?.clone()),
        };
        let is_unused = query.guiding_heuristic() == Heuristic::ZERO
            && ![Heuristic::AUTO, Heuristic::ZERO].contains(&query.options.heuristic);
        let mut explanation = Explanation {
            expenses: match answer.cost() {
                Some(_) => map.expenses(&query.clone().points(Points::Cells).smooth(false))?,
                None => Vec::new(),
            },
            cheapest: cheapest.as_ref().and_then(exact_cost),
            regions: Vec::new(),
            breach: None,
            causes: Vec::new(),
            via: self.via.map(|via| route(map, &best, via, cheapest.as_ref())).transpose()?,
            heuristic: if is_unused { None } else { map.check_heuristic(query)? },
            why_not_jumps: map.why_not_jumps(query)?,
            nouns: M::NOUNS,
            query: query.clone(),
            answer,
        };
        if !is_spent && cheapest.is_some_and(|cheapest| cheapest.cost().is_none()) {
            let stepwise = &stepwise(best);
            explanation.regions = map.regions_of_ends(stepwise)?;
            explanation.breach = Some(map.breach(stepwise, &self.is_fixed)?);
            explanation.causes = blame::causes(map, stepwise)?;
        }
        Ok(explanation)
    }
}

impl<P: fmt::Debug> fmt::Debug for Explain<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explain")
            .field("query", &self.query)
            .field("via", &self.via)
            .finish_non_exhaustive()
    }
}

/// The same unit and ends, with the exact algorithm and no budgets.
fn exact_version<P: Clone>(query: &Query<P>) -> Query<P> {
    let mut best = query.clone().algorithm(Algorithm::Auto).heuristic(Heuristic::AUTO).weight(1.0);
    best.budget = Budget::default();
    best.nearest(false).smooth(false).points(Points::Cells)
}

/// The same query with grid moves in place of any-angle legs. Both connect the same points.
fn stepwise<P>(mut query: Query<P>) -> Query<P> {
    if query.options.is_any_angle() {
        query.options = Options {
            moves: None,
            corners: Corners::Never,
            diagonal_cost: SQRT_2,
            ..query.options
        };
    }
    query
}

fn exact_cost<P>(answer: &Answer<P>) -> Option<f64> {
    answer.cost().filter(|_| answer.quality() == Some(Quality::Exact))
}

fn route<M: Map<Point: Copy>>(
    map: &M,
    query: &Query<M::Point>,
    point: M::Point,
    direct: Option<&Answer<M::Point>>,
) -> Result<Via<M::Point>, Error> {
    let mut searcher = Searcher::new();
    let first = searcher
        .path(map, &query.toward(vec![point]))
        .map_err(|error| Error::new(error.kind(), error.to_string().replacen("goal", "via", 1)));
    let (first, mut onward) = (first?.clone(), query.clone());
    onward.from = point;
    let second = searcher.path(map, &onward)?;
    let cost = first.cost().zip(second.cost()).map(|(first, second)| first + second);
    let extra = |(cost, direct): (f64, f64)| {
        if cost <= direct * (1.0 + 1e-9) { 0.0 } else { cost - direct }
    };
    Ok(Via {
        point,
        cost,
        extra: cost.zip(direct.and_then(Answer::cost)).map(extra),
        is_exact: cost.is_none() || exact_cost(&first).and(exact_cost(second)).is_some(),
    })
}
