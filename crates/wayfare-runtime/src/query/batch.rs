//! Many queries on several threads.

use wayfare::Workers;
use wayfare_formats::Map;

use super::searchers::Searchers;
use crate::threads::Threads;
use crate::{Error, Reply, Request};

/// Threads and their scratch memory. Answers come in the order asked, and are the same on any number of threads.
#[derive(Debug)]
pub struct Batch {
    threads: Threads,
    searchers: Workers<Searchers>,
}

impl Batch {
    /// Starts this many threads, and at least one.
    pub fn new(threads: usize) -> Result<Self, Error> {
        Ok(Self { threads: Threads::new(threads.max(1))?, searchers: Workers::new() })
    }

    /// Runs each request. `keep` turns its reply into what is returned, on the thread that ran it.
    pub fn run<T: Send>(
        &self,
        map: &Map,
        requests: &[Request],
        keep: impl Fn(Result<Reply, Error>) -> T + Sync,
    ) -> Vec<T> {
        self.map(requests, |searchers, request| {
            keep(searchers.query_afresh(map, request.borrowed()))
        })
    }

    pub(crate) fn map<Q: Sync, T: Send>(
        &self,
        queries: &[Q],
        answer: impl Fn(&mut Searchers, &Q) -> T + Sync,
    ) -> Vec<T> {
        self.threads.run(|| self.searchers.map(queries, &answer))
    }
}
