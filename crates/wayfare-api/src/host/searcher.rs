//! Whole searches.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use super::{Answer, Question, Settings, World, Xyz, goals};
use crate::kind::Asked;
use crate::session::Searchers;
use crate::{Error, Point, Summary, TraceFormat, TraceWriter};

/// The scratch memory of searches on any map, and the planner of `dstar-lite`.
#[derive(Debug, Default)]
pub struct Searcher(Searchers);

thread_local! {
    static OWN: RefCell<Box<Searcher>> = RefCell::default();
}

impl Searcher {
    /// Lends the one that this thread keeps.
    pub fn with_own<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        OWN.with_borrow_mut(|searcher| work(searcher))
    }

    /// Runs a query to its end. A `trace` replaces its file or, if that is `-`, goes in the answer.
    pub fn path(
        &mut self,
        world: &World,
        question: Question,
        answer: &mut Answer,
    ) -> Result<Summary, Error> {
        let (from, options, map) = (Point::plain(question.from), &question.settings.0, world.map());
        let to: &[Point] = match *question.to {
            [goal] => &[Point::plain(goal)],
            _ => &goals(question.to)?,
        };
        let asked = Asked { from: Some(&from), to, options };
        let Some(file) = options.trace() else {
            return answer.fill(&self.0.query(&map, asked, None)?);
        };
        let mut trace = TraceWriter::new(TraceFormat::JsonLines, Vec::new());
        let summary =
            answer.fill(&self.0.query(&map, asked, Some(&mut trace.tracer(options)))?)?;
        let written = trace.finish().and_then(|text| match file.as_os_str() == "-" {
            true => Ok(text),
            false => fs::write(file, text).map(|()| Vec::new()),
        });
        answer.trace = written.map_err(|error| Error::io(file, &error))?;
        Ok(summary)
    }
}

impl World {
    /// The answer for each start and goal, in order, and the same on any number of threads.
    pub fn paths(
        &self,
        ends: &[[Xyz; 2]],
        settings: &Settings,
        threads: Option<NonZeroUsize>,
    ) -> Result<Vec<(Summary, Answer)>, Error> {
        let (world, next, is_planned) =
            (self.snapshot(), AtomicUsize::new(0), settings.untraced()?.shares_a_planner());
        let work = || {
            let (mut searcher, mut done) = (Box::<Searcher>::default(), Vec::new());
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for (at, [from, to]) in turns.map_while(|at| Some((at, *ends.get(at)?))) {
                if is_planned {
                    *searcher = Searcher::default();
                }
                let mut answer = Answer::default();
                let summary =
                    searcher.path(&world, Question { from, to: &[to], settings }, &mut answer);
                let in_place =
                    |error: Error| Error::new(error.kind(), format!("query {at}: {error}"));
                done.push((at, summary.map(|summary| (summary, answer)).map_err(in_place)));
            }
            done
        };
        let threads =
            threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let mut done = thread::scope(|scope| {
            // If the system gives fewer threads, those do the work.
            let helpers: Vec<_> = (1..threads.min(ends.len()))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let mut done = work();
            for helper in helpers {
                done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        });
        done.sort_unstable_by_key(|&(at, _)| at);
        done.into_iter().map(|(_, answer)| answer).collect()
    }
}
