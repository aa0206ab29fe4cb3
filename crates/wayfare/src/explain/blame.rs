//! Finding the causes of a failed query, by running it again with one restriction removed.

use super::{Cause, ExplainMap, Relaxed};
use crate::error::Error;
use crate::query::{Points, Query};
use crate::run::searcher::Searcher;

/// `query` must be one that has no path, and no budgets.
pub fn causes<M: ExplainMap>(
    map: &M,
    query: &Query<M::Point>,
) -> Result<Vec<Cause<M::Point>>, Error> {
    let mut diagnosis = Diagnosis { map, query, searcher: Searcher::new() };
    let mut causes = Vec::from_iter(
        [diagnosis.size()?, diagnosis.radius()?, diagnosis.profile()?, diagnosis.overlay()?]
            .into_iter()
            .flatten(),
    );
    for Relaxed { map: loose, barrier } in map.relaxations()? {
        if let Some(path) = diagnosis.path(&loose, query)? {
            let [from, to] = diagnosis.blocking_move(query, &path, |point| vec![point])?;
            causes.push(barrier(from, to));
        }
    }
    Ok(causes)
}

struct Diagnosis<'a, M: ExplainMap> {
    map: &'a M,
    query: &'a Query<M::Point>,
    searcher: Searcher<M>,
}

impl<M: ExplainMap> Diagnosis<'_, M> {
    fn size(&mut self) -> Result<Option<Cause<M::Point>>, Error> {
        let sized = |size: usize| self.query.clone().size(size as u32);
        let sizes = self.query.options.size as usize;
        let fits = count_while(sizes - 1, |less| self.has_path(&sized(less + 1)))?;
        let Some(path) =
            (fits > 0).then(|| self.path(self.map, &sized(fits))).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let larger = &sized(fits + 1);
        let [_, gap] = self.blocking_move(larger, &path, |point| M::around(larger, point))?;
        Ok(Some(Cause::Size { fits: fits as u32, gap }))
    }

    fn radius(&mut self) -> Result<Option<Cause<M::Point>>, Error> {
        const STEPS: usize = 256;
        let radius = |steps: usize| self.query.options.radius * (steps as f64 / STEPS as f64);
        let sized = |steps: usize| self.query.clone().radius(radius(steps));
        if radius(STEPS) == 0.0 || !self.has_path(&sized(0))? {
            return Ok(None);
        }
        let fits = count_while(STEPS - 1, |less| self.has_path(&sized(less + 1)))?;
        let Some(path) = self.path(self.map, &sized(fits))? else { return Ok(None) };
        let gap = self.map.narrowest(&path, &sized(fits + 1))?;
        Ok(gap.map(|gap| Cause::Radius { fits: radius(fits), gap }))
    }

    fn profile(&mut self) -> Result<Option<Cause<M::Point>>, Error> {
        let (mut query, mut classes) = (self.query.clone(), Vec::new());
        query.profile.0.retain(|entry| entry.1.is_finite());
        if query.profile == self.query.profile || !self.has_path(&query)? {
            return Ok(None);
        }
        for &(class, cost) in self.query.profile.0.iter().filter(|entry| entry.1.is_infinite()) {
            let stricter = query.clone().cost(class, cost);
            if self.has_path(&stricter)? { query = stricter } else { classes.push(class) }
        }
        Ok(Some(Cause::Profile { classes }))
    }

    fn overlay(&mut self) -> Result<Option<Cause<M::Point>>, Error> {
        let mut bare = self.query.clone();
        let had_overlay = bare.overlay.take().is_some() | bare.arc_overlay.take().is_some();
        let path = had_overlay.then(|| self.path(self.map, &bare)).transpose()?.flatten();
        let stop = path
            .map(|path| self.blocking_move(self.query, &path, |point| vec![point]))
            .transpose()?;
        Ok(stop.map(|[_, at]| Cause::Overlay { at }))
    }

    /// Finds the move at which a path leaves, for the last time, the area that a query can reach.
    /// `around` gives the places that count as reaching a point.
    fn blocking_move(
        &mut self,
        query: &Query<M::Point>,
        path: &[M::Point],
        around: impl Fn(M::Point) -> Vec<M::Point>,
    ) -> Result<[M::Point; 2], Error> {
        let onward = |first: usize| {
            query.toward(path[first..].iter().flat_map(|&point| around(point)).collect())
        };
        let reached = count_while(path.len(), |first| self.has_path(&onward(first)))?;
        Ok([path[reached.saturating_sub(1)], path[reached.min(path.len() - 1)]])
    }

    fn has_path(&mut self, query: &Query<M::Point>) -> Result<bool, Error> {
        Ok(self.searcher.path(self.map, &query.clone().points(Points::None))?.cost().is_some())
    }

    fn path(&mut self, map: &M, query: &Query<M::Point>) -> Result<Option<Vec<M::Point>>, Error> {
        Ok(self.searcher.path(map, query)?.path().map(<[_]>::to_vec))
    }
}

/// Binary search: how many of the numbers below `end` pass a test, given that all which pass come
/// first.
fn count_while(
    mut end: usize,
    mut test: impl FnMut(usize) -> Result<bool, Error>,
) -> Result<usize, Error> {
    let mut count = 0;
    while count < end {
        let middle = count.midpoint(end);
        if test(middle)? { count = middle + 1 } else { end = middle }
    }
    Ok(count)
}
