//! A search that runs in steps.

use super::{Answer, MapHandle, PathQuery, Xyz};
use crate::clock::Stopwatch;
use crate::points::typed_map::{TypedMap, with_kind};
use crate::{Error, Reply, Summary};
use wayfare_formats::Map;

/// A [`wayfare::Search`] of any map.
pub struct Search {
    steps: Box<dyn AnySearch + Send>,
    /// The time that its steps have taken.
    micros: f64,
}

trait AnySearch {
    fn step(&mut self, work: u64) -> bool;

    fn reply(&mut self, micros: f64) -> Result<Reply<'_>, Error>;

    fn path_so_far(&mut self, out: &mut Vec<Xyz>) -> Result<(), Error>;
}

struct TypedSearch<K: TypedMap>(K, wayfare::Search<K::Engine>);

impl<K: TypedMap> AnySearch for TypedSearch<K> {
    fn step(&mut self, work: u64) -> bool {
        self.1.step(work).is_ready()
    }

    fn reply(&mut self, micros: f64) -> Result<Reply<'_>, Error> {
        Ok(Reply::answer(self.1.answer()?, |points| self.0.list(points), micros))
    }

    fn path_so_far(&mut self, out: &mut Vec<Xyz>) -> Result<(), Error> {
        self.0.list(self.1.path_so_far()?).write_plain(out);
        Ok(())
    }
}

impl Search {
    /// Begins a query on the map as it is now.
    pub fn new(handle: &MapHandle, query: PathQuery) -> Result<Self, Error> {
        let (request, map, began) = (query.request()?, &*handle.map()?, Stopwatch::start());
        let steps = with_kind!(map, kind => {
            let query = request.borrowed().query(kind, map)?;
            let search = wayfare::Search::new(wayfare::Searcher::new(), kind.engine().clone(), &query)?;
            Box::new(TypedSearch(kind.clone(), search)) as Box<dyn AnySearch + Send>
        });
        Ok(Self { steps, micros: began.micros() })
    }

    /// Does up to this much work, and says whether the search has ended or spent a budget.
    pub fn step(&mut self, work: u64) -> bool {
        let began = Stopwatch::start();
        let is_done = self.steps.step(work);
        self.micros += began.micros();
        is_done
    }

    /// The answer as it stands.
    pub fn answer(&mut self, answer: &mut Answer) -> Result<Summary, Error> {
        answer.fill(&self.steps.reply(self.micros)?)
    }

    /// See [`wayfare::Search::path_so_far`].
    pub fn path_so_far(&mut self, out: &mut Vec<Xyz>) -> Result<(), Error> {
        self.steps.path_so_far(out)
    }
}
