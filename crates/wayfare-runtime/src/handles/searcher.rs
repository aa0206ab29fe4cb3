//! Searches that run to their end in one call.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use wayfare::ErrorKind;

use super::{Answer, MapHandle, PathQuery, Xyz};
use crate::query::request::RequestRef;
use crate::query::searchers::Searchers;
use crate::{AtomicFile, Batch, Error, Options, Point, Summary, TraceFormat, TraceWriter};

/// The scratch memory of searches on any map, and the planner of `dstar-lite`.
#[derive(Debug, Default)]
pub struct Searcher(pub(super) Searchers);

thread_local! {
    static OWN: Cell<Option<Box<Searcher>>> = const { Cell::new(None) };
}

impl Searcher {
    /// Lends this thread's own searcher. If `work` panics, the next call gets a new one.
    pub fn with_own<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut searcher = OWN.take().unwrap_or_default();
        let result = work(&mut searcher);
        OWN.set(Some(searcher));
        result
    }

    /// Runs a query to its end. A `trace` replaces its file or, if that is `-`, goes in the answer.
    pub fn path(
        &mut self,
        handle: &MapHandle,
        query: PathQuery,
        answer: &mut Answer,
    ) -> Result<Summary, Error> {
        let (options, map) = (query.options, handle.map()?);
        let Some(file) = options.trace() else {
            return query.lend(|asked| answer.fill(&self.0.query(&map, asked, None)?));
        };
        let mut trace = TraceWriter::new(TraceFormat::JsonLines, Vec::new());
        let summary = query.lend(|asked| {
            answer.fill(&self.0.query(&map, asked, Some(&mut trace.tracer(options)))?)
        })?;
        let text = trace.finish().map_err(|error| Error::io(file, &error))?;
        if file.as_os_str() == "-" {
            answer.trace = text;
        } else if !query.options.is_cancelled() {
            AtomicFile::create(file, handle.source.as_deref().as_slice())?.with(&text)?.finish()?;
        }
        Ok(summary)
    }

    /// Whether a path exists. See [`wayfare::Searcher::reachable`].
    pub fn reachable(&mut self, handle: &MapHandle, query: PathQuery) -> Result<bool, Error> {
        query.options.untraced()?;
        query.lend(|asked| self.0.reachable(&*handle.map()?, asked))
    }
}

impl MapHandle {
    /// The answer for each start and goal, in order, and the same on any number of threads.
    pub fn paths(
        &self,
        ends: &[[Xyz; 2]],
        options: &Options,
        threads: Option<NonZeroUsize>,
    ) -> Result<Vec<(Summary, Answer)>, Error> {
        let (map, options) = (self.map()?.clone(), options.untraced()?);
        let threads = threads.or_else(|| available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let answer = |searchers: &mut Searchers, &[from, to]: &[Xyz; 2]| {
            if options.is_cancelled() {
                return Err(Error::new(ErrorKind::Cancelled, "the queries were cancelled"));
            }
            let (from, to, mut answer) =
                (Point::plain(from), [Point::plain(to)], Answer::default());
            let reply =
                searchers.query_afresh(&map, RequestRef { from: Some(&from), to: &to, options })?;
            Ok((answer.fill(&reply)?, answer))
        };
        let answers =
            Batch::new(threads.min(ends.len()))?.map(ends, answer).into_iter().enumerate();
        let in_place =
            |at, error: Error| error.reworded(|message| format!("query {at}: {message}"));
        answers.map(|(at, answer)| answer.map_err(|error| in_place(at, error))).collect()
    }
}
