//! Many queries, a little in each frame.

use std::collections::BTreeMap;

use wayfare_formats::Map;

use super::{Answer, MapHandle, PathQuery, Xyz};
use crate::points::typed_map::{TypedMap, with_kind};
use crate::{Error, Reply, Request, Summary};

/// A [`wayfare::Scheduler`] that follows one map of any kind through its edits.
pub struct Scheduler(MapHandle, Box<dyn AnyScheduler + Send>);

/// A request's key, with its answer or the reason that it was refused.
type Finished = (u64, Result<Summary, Error>);

trait AnyScheduler {
    fn submit(
        &mut self,
        map: &Map,
        key: u64,
        request: &Request,
        priority: i32,
    ) -> Result<(), Error>;

    fn cancel(&mut self, key: u64);

    fn tick(&mut self, map: &Map, work: u64);

    fn pending(&self) -> usize;

    fn is_pending(&self, key: u64) -> bool;

    fn poll(&mut self, map: &Map, answer: &mut Answer) -> Option<Finished>;

    fn path_so_far(&mut self, map: &Map, key: u64, out: &mut Vec<Xyz>);
}

struct TypedScheduler<K: TypedMap> {
    scheduler: wayfare::Scheduler<K::Engine>,
    finished: BTreeMap<u64, Result<wayfare::Answer<K::Point>, wayfare::Error>>,
}

impl<K: TypedMap> TypedScheduler<K> {
    fn new(_: &K) -> Self {
        Self { scheduler: wayfare::Scheduler::new(), finished: BTreeMap::new() }
    }

    fn kind(map: &Map) -> &K {
        K::of(map).expect("no edit changes the kind of a map")
    }
}

impl<K: TypedMap> AnyScheduler for TypedScheduler<K> {
    fn submit(
        &mut self,
        map: &Map,
        key: u64,
        request: &Request,
        priority: i32,
    ) -> Result<(), Error> {
        let kind = Self::kind(map);
        self.scheduler.submit(kind.engine(), key, request.borrowed().query(kind, map)?)?;
        self.scheduler.set_priority(key, priority);
        self.finished.remove(&key);
        Ok(())
    }

    fn cancel(&mut self, key: u64) {
        self.scheduler.cancel(key);
        self.finished.remove(&key);
    }

    fn tick(&mut self, map: &Map, work: u64) {
        self.scheduler.tick(Self::kind(map).engine(), work);
        self.finished.extend(self.scheduler.poll_all());
    }

    fn pending(&self) -> usize {
        self.scheduler.pending()
    }

    fn is_pending(&self, key: u64) -> bool {
        self.scheduler.is_pending(key)
    }

    fn poll(&mut self, map: &Map, answer: &mut Answer) -> Option<Finished> {
        let (key, found) = self.finished.pop_first()?;
        let fill =
            |found| answer.fill(&Reply::answer(&found, |points| Self::kind(map).list(points), 0.0));
        Some((key, found.map_err(Error::from).and_then(fill)))
    }

    fn path_so_far(&mut self, map: &Map, key: u64, out: &mut Vec<Xyz>) {
        Self::kind(map).list(self.scheduler.path_so_far(key)).write_plain(out);
    }
}

impl Scheduler {
    /// A scheduler with no requests.
    pub fn new(handle: &MapHandle) -> Result<Self, Error> {
        let queue = with_kind!(&*handle.map()?, kind => Box::new(TypedScheduler::new(kind)) as Box<dyn AnyScheduler + Send>);
        Ok(Self(handle.clone(), queue))
    }

    /// Adds a request, in place of any that its key has. A higher priority goes first.
    pub fn submit(&mut self, key: u64, query: PathQuery, priority: i32) -> Result<(), Error> {
        self.1.submit(&*self.0.map()?, key, &query.request()?, priority)
    }

    /// Drops a key's request, answer and planner.
    pub fn cancel(&mut self, key: u64) {
        self.1.cancel(key);
    }

    /// Does about this much work.
    pub fn tick(&mut self, work: u64) -> Result<(), Error> {
        self.0.map().map(|map| self.1.tick(&map, work))
    }

    /// The count of requests that are not yet answered.
    pub fn pending(&self) -> usize {
        self.1.pending()
    }

    /// Whether a key has a request that is not yet answered.
    pub fn is_pending(&self, key: u64) -> bool {
        self.1.is_pending(key)
    }

    /// Takes the ready answer that has the lowest key. Its `micros` is 0.
    pub fn poll(&mut self, answer: &mut Answer) -> Result<Option<Finished>, Error> {
        Ok(self.1.poll(&*self.0.map()?, answer))
    }

    /// See [`wayfare::Scheduler::path_so_far`].
    pub fn path_so_far(&mut self, key: u64, out: &mut Vec<Xyz>) -> Result<(), Error> {
        self.0.map().map(|map| self.1.path_so_far(&map, key, out))
    }

    /// The map that it follows.
    pub fn handle(&self) -> &MapHandle {
        &self.0
    }
}
