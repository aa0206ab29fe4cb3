//! Threads that answer runs of queries while the caller reads the next and prints the last.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};

use wayfare_api::{Error, Reply, Request, Session};
use wayfare_formats::Map;

use crate::output::write_json_line;

/// Queries that a thread takes at a time.
const SHARE: usize = 16;
/// Shares that may be under way for each thread.
const BACKLOG: usize = 32;

/// Replies that follow one another.
pub enum Replies {
    /// So many lines of JSON.
    Answered(u64, Vec<u8>),
    /// The step on this line was refused.
    Refused(usize, Error),
}

pub struct Crew {
    pool: rayon::ThreadPool,
    /// One for each thread.
    sessions: Arc<[Mutex<Session>]>,
    /// Queries, each with its line, that no thread has been given yet.
    waiting: Vec<(usize, Box<Request>)>,
    under_way: VecDeque<Receiver<Vec<Replies>>>,
}

impl Crew {
    pub fn new(threads: usize, map: &Map) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::bad_input(format!("{error}; use fewer --threads")))?;
        let sessions = (0..threads).map(|_| Mutex::new(Session::new(map.clone()))).collect();
        Ok(Self { pool, sessions, waiting: Vec::new(), under_way: VecDeque::new() })
    }

    /// Takes a query, and gives the oldest replies once enough are under way. The map must not
    /// change before the next [`finish`](Self::finish).
    pub fn add(&mut self, map: &Map, line: usize, request: Box<Request>) -> Vec<Replies> {
        self.waiting.push((line, request));
        if self.waiting.len() == SHARE {
            self.hand_out(map);
        }
        // Taking half at once spares this thread from waking for every share.
        let backlog = BACKLOG * self.sessions.len();
        self.collect(if self.under_way.len() > backlog { backlog / 2 } else { 0 })
    }

    /// All the replies that are owed.
    pub fn finish(&mut self, map: &Map) -> Vec<Replies> {
        self.hand_out(map);
        self.collect(self.under_way.len())
    }

    fn collect(&mut self, shares: usize) -> Vec<Replies> {
        let newest_first = self.under_way.drain(..shares).rev();
        let done: Vec<_> = newest_first.flat_map(|share| share.recv()).collect();
        done.into_iter().rev().flatten().collect()
    }

    fn hand_out(&mut self, map: &Map) {
        if self.waiting.is_empty() {
            return;
        }
        let (queries, map) = (std::mem::take(&mut self.waiting), map.clone());
        let (sessions, (sender, receiver)) = (Arc::clone(&self.sessions), channel());
        self.under_way.push_back(receiver);
        self.pool.spawn_fifo(move || {
            let session = &sessions[rayon::current_thread_index().unwrap_or(0)];
            let mut session = session.lock().unwrap_or_else(PoisonError::into_inner);
            let mut replies = Vec::new();
            for (line, request) in &queries {
                match (session.query_on(&map, request), replies.last_mut()) {
                    (Err(error), _) => replies.push(Replies::Refused(*line, error)),
                    (Ok(reply), Some(Replies::Answered(count, text))) => {
                        // Memory cannot refuse to be written to.
                        let _ = write_json_line(text, &reply);
                        *count += 1;
                    }
                    (Ok(reply), _) => replies.push(Replies::of(&reply)),
                }
            }
            // Nobody is listening if the run has ended early.
            let _ = sender.send(replies);
        });
    }
}

impl Replies {
    pub fn of(reply: &Reply) -> Self {
        let mut text = Vec::with_capacity(1024);
        let _ = write_json_line(&mut text, reply);
        Self::Answered(1, text)
    }
}
