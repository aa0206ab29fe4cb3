//! The queries of a map that run to their end in one call.

use std::num::NonZeroUsize;

use godot::prelude::*;
use wayfare_runtime::handles::{MapHandle, PathQuery, Searcher};

use super::coordinates::Coordinates;
use super::options::{Options, read_options};
use super::{WayfareAnswer, WayfareMap};
use crate::error::{Error, warn};

/// A query as a script gives it.
pub struct Question<'a> {
    pub from: &'a Variant,
    pub to: &'a Variant,
    pub options: &'a Options,
}

impl Question<'_> {
    /// Calls `work` with the runtime's form of the query.
    pub fn ask<T>(
        &self,
        coordinates: &dyn Coordinates,
        work: impl FnOnce(PathQuery) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (from, to) = (coordinates.read(self.from)?, coordinates.read_all(self.to)?);
        work(PathQuery { from, to: &to, options: &read_options(self.options, coordinates)? })
    }

    pub fn path(&self, map: &MapHandle, coordinates: &dyn Coordinates) -> Gd<WayfareAnswer> {
        let answer = WayfareAnswer::of(coordinates, |answer| {
            self.ask(coordinates, |query| Searcher::with_own(|own| own.path(map, query, answer)))
        });
        warn(map.take_warnings());
        answer
    }

    pub fn reachable(&self, map: &MapHandle, coordinates: &dyn Coordinates) -> Result<bool, Error> {
        self.ask(coordinates, |query| Searcher::with_own(|own| own.reachable(map, query)))
    }
}

#[godot_api(secondary)]
impl WayfareMap {
    /// Finds the cheapest path. `to` is a point, or an array of goals of which any will do. The options are
    /// those of the manual, such as `{"moves": 4, "cost": {"w": "blocked"}, "nearest": true}`.
    #[func]
    fn path(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<WayfareAnswer> {
        let question = Question { from: &from, to: &to, options: &options };
        self.handle().map_or_else(WayfareAnswer::refused, |map| question.path(map, map))
    }

    /// Answers many queries on several threads. `ends` holds each start and then its goal. With 0 threads
    /// it uses all cores.
    #[func]
    fn paths(
        &self,
        ends: Variant,
        #[opt(default = Options::none())] options: Options,
        #[opt(default = 0)] threads: u32,
    ) -> Array<Gd<WayfareAnswer>> {
        self.with(|map| {
            let ends = map.read_all(&ends)?;
            let (pairs, []) = ends.as_chunks() else {
                return Err(Error::bad_input(
                    "the last start has no goal; give two points for each query",
                ));
            };
            let threads = NonZeroUsize::new(threads as usize);
            let answers = map.paths(pairs, &read_options(&options, map)?, threads)?.into_iter();
            let wrap = |(summary, found)| {
                WayfareAnswer::of(map, |answer| {
                    *answer = found;
                    Ok(summary)
                })
            };
            Ok(answers.map(wrap).collect())
        })
    }

    /// True if a path exists. In most cases that needs no search.
    #[func]
    fn reachable(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> bool {
        self.with(|map| Question { from: &from, to: &to, options: &options }.reachable(map, map))
    }

    /// Says in sentences why a query has its answer. With no path, it names the fewest walls to remove.
    #[func]
    fn explain(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> GString {
        let question = Question { from: &from, to: &to, options: &options };
        self.with(|map| {
            question.ask(map, |query| Ok(GString::from(&map.explain(query, None)?.0.to_string())))
        })
    }
}
