//! Answers batches of queries on other threads, while this thread reads steps and prints replies.

use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use wayfare_runtime::{Batch, Error, Map, Reply, Request};

use crate::output::write_json_line;

/// The number of queries in one batch, for each thread.
const QUERIES_PER_THREAD: usize = 256;
/// With two batches in flight, the threads have work while the older one is printed.
const BATCHES_IN_FLIGHT: usize = 2;

/// A step's line in its file, and its reply as JSON or why it was refused.
pub type Answered = (usize, Result<Vec<u8>, Error>);

pub struct Pipeline {
    batch: Arc<Batch>,
    batch_length: usize,
    /// The queries of the next batch, and the line of each.
    waiting: (Vec<Request>, Vec<usize>),
    in_flight: VecDeque<JoinHandle<Vec<Answered>>>,
}

impl Pipeline {
    pub fn new(threads: usize) -> Result<Self, Error> {
        let (batch, batch_length) = (Arc::new(Batch::new(threads)?), QUERIES_PER_THREAD * threads);
        Ok(Self { batch, batch_length, waiting: Default::default(), in_flight: VecDeque::new() })
    }

    /// Queues a query. Returns the oldest replies if enough batches are in flight. The map must not
    /// change before the next [`finish`](Self::finish).
    pub fn add(&mut self, map: &Map, line: usize, request: Request) -> Vec<Answered> {
        self.waiting.0.push(request);
        self.waiting.1.push(line);
        if self.waiting.0.len() == self.batch_length {
            let run = self.take_batch(map);
            self.in_flight.push_back(thread::spawn(run));
        }
        self.collect(self.in_flight.len().saturating_sub(BATCHES_IN_FLIGHT))
    }

    /// Waits for every queued query, and returns the replies in order.
    pub fn finish(&mut self, map: &Map) -> Vec<Answered> {
        let last = if self.waiting.0.is_empty() { Vec::new() } else { self.take_batch(map)() };
        let mut replies = self.collect(self.in_flight.len());
        replies.extend(last);
        replies
    }

    fn collect(&mut self, runs: usize) -> Vec<Answered> {
        let finish = |run: JoinHandle<_>| run.join().unwrap_or_else(|panic| resume_unwind(panic));
        self.in_flight.drain(..runs).flat_map(finish).collect()
    }

    fn take_batch(&mut self, map: &Map) -> impl FnOnce() -> Vec<Answered> + use<> {
        let (requests, lines) = std::mem::take(&mut self.waiting);
        let (batch, map) = (Arc::clone(&self.batch), map.clone());
        move || lines.into_iter().zip(batch.run(&map, &requests, to_json)).collect()
    }
}

pub fn to_json(reply: Result<Reply, Error>) -> Result<Vec<u8>, Error> {
    let mut text = Vec::with_capacity(1024);
    // Writing to memory cannot fail.
    _ = write_json_line(&mut text, &reply?);
    Ok(text)
}
