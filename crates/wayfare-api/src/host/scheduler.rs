//! Many queries, a little in each frame.

use std::collections::BTreeMap;

use wayfare_formats::Map;

use super::{Answer, Question, World, Xyz};
use crate::kind::{Kind, with_kind};
use crate::{Error, Reply, Request, Summary};

/// A [`wayfare::Scheduler`] that follows one map of any kind through its edits.
pub struct Scheduler(World, Box<dyn Queue + Send>);

trait Queue {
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

    fn poll(&mut self, map: &Map, answer: &mut Answer) -> Option<(u64, Result<Summary, Error>)>;

    fn path_so_far(&mut self, map: &Map, key: u64, out: &mut Vec<Xyz>);
}

struct On<K: Kind> {
    scheduler: wayfare::Scheduler<K::Engine>,
    finished: BTreeMap<u64, Result<wayfare::Answer<K::Point>, wayfare::Error>>,
}

impl<K: Kind> On<K> {
    fn new(_: &K) -> Self {
        Self { scheduler: wayfare::Scheduler::new(), finished: BTreeMap::new() }
    }

    fn kind(map: &Map) -> &K {
        K::of(map).expect("no edit changes the kind of a map")
    }
}

impl<K: Kind> Queue for On<K> {
    fn submit(
        &mut self,
        map: &Map,
        key: u64,
        request: &Request,
        priority: i32,
    ) -> Result<(), Error> {
        let kind = Self::kind(map);
        self.scheduler.submit(kind.engine(), key, request.asked().query(kind, map)?)?;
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

    fn poll(&mut self, map: &Map, answer: &mut Answer) -> Option<(u64, Result<Summary, Error>)> {
        let (key, found) = self.finished.pop_first()?;
        let fill = |found| {
            answer.fill(&Reply::answer(&found, |points| Self::kind(map).places(points), 0.0))
        };
        Some((key, found.map_err(Error::from).and_then(fill)))
    }

    fn path_so_far(&mut self, map: &Map, key: u64, out: &mut Vec<Xyz>) {
        Self::kind(map).places(self.scheduler.path_so_far(key)).write_plain(out);
    }
}

impl Scheduler {
    /// One with no requests.
    pub fn new(world: &World) -> Result<Self, Error> {
        let queue = with_kind!(&*world.map(), kind => Ok(Box::new(On::new(kind)) as Box<dyn Queue + Send>))?;
        Ok(Self(world.clone(), queue))
    }

    /// Adds a request, in place of any that its key has. A higher priority goes first.
    pub fn submit(&mut self, key: u64, question: Question, priority: i32) -> Result<(), Error> {
        self.1.submit(&self.0.map(), key, &question.request()?, priority)
    }

    /// Drops a key's request, answer and planner.
    pub fn cancel(&mut self, key: u64) {
        self.1.cancel(key);
    }

    /// Does about this much work.
    pub fn tick(&mut self, work: u64) {
        self.1.tick(&self.0.map(), work);
    }

    /// The count of requests that are not yet answered.
    pub fn pending(&self) -> usize {
        self.1.pending()
    }

    /// Whether a key has one of those.
    pub fn is_pending(&self, key: u64) -> bool {
        self.1.is_pending(key)
    }

    /// Takes the ready answer that has the lowest key. Its `micros` is 0.
    pub fn poll(&mut self, answer: &mut Answer) -> Option<(u64, Result<Summary, Error>)> {
        self.1.poll(&self.0.map(), answer)
    }

    /// See [`wayfare::Scheduler::path_so_far`].
    pub fn path_so_far(&mut self, key: u64, out: &mut Vec<Xyz>) {
        self.1.path_so_far(&self.0.map(), key, out);
    }
}
