//! `wayfare batch`: many steps, one JSON line for each.

use std::io::IsTerminal;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use wayfare_api::{Error, Reply, Request, Session, Step};

use crate::args::BatchArgs;
use crate::output::{Exit, Failure, Output, Progress};
use crate::steps::Steps;
use crate::trace::Traces;

/// Queries that wait for each thread before they are shared out.
const QUERIES_PER_THREAD: usize = 512;

pub fn run(args: &BatchArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.steps.query.options()?;
    let mut session = Session::new(args.steps.map.open()?);
    let steps = Steps::open(&args.steps.steps, options)?;
    // Replies that scroll up a terminal show progress enough, and would tear a bar.
    let size = steps.size.filter(|_| !std::io::stdout().is_terminal());
    let progress = size.map_or_else(Progress::hidden, Progress::new);
    let mut crew = Crew::new(args.threads.into(), &session)?;
    let inputs = [&*args.steps.map.map, &*args.steps.steps];
    let mut traces = Traces::new(&inputs);
    let mut replies = Replies { out, steps, count: 0, refused: 0, first_refusal: None };
    while let Some(step) = replies.steps.next()? {
        let line = replies.steps.line;
        match (step, &mut crew) {
            (Ok(Step::Query(request)), Some(crew)) if request.options.trace().is_none() => {
                crew.waiting.push((line, request));
            }
            (step, crew) => {
                crew.iter_mut().try_for_each(|crew| crew.answer(&session, &mut replies))?;
                let reply = step.and_then(|step| {
                    let trace = if let Step::Query(request) = &step {
                        request.options.trace()
                    } else {
                        None
                    };
                    traces.record(trace, |tracer| session.step(&step, tracer))
                });
                if let Some(reply) = reply.transpose() {
                    replies.print(line, reply.map(|reply| reply.to_json()))?;
                }
            }
        }
        let must_wait = size.is_none() && !replies.steps.has_step_ready();
        if let Some(crew) = crew.as_mut().filter(|crew| must_wait || crew.is_full()) {
            crew.answer(&session, &mut replies)?;
        }
        if must_wait || size.is_none() && crew.is_none() {
            replies.out.flush()?;
        }
        progress.set(replies.steps.bytes_read);
    }
    crew.iter_mut().try_for_each(|crew| crew.answer(&session, &mut replies))?;
    traces.finish()?;
    replies.finish()
}

/// Prints replies and keeps count of them.
struct Replies<'a> {
    out: &'a mut Output,
    steps: Steps,
    count: u64,
    refused: u64,
    first_refusal: Option<Error>,
}

impl Replies<'_> {
    fn print(&mut self, line: usize, reply: Result<String, Error>) -> Result<(), Failure> {
        self.count += 1;
        self.out.line(reply.unwrap_or_else(|error| {
            let error = self.steps.locate(error, line);
            self.refused += 1;
            self.first_refusal.get_or_insert_with(|| error.clone());
            Reply::from(error).to_json()
        }))
    }

    fn finish(self) -> Result<Exit, Failure> {
        let Self { count, refused, .. } = self;
        match self.first_refusal {
            Some(first) => {
                let message =
                    format!("{refused} of {count} steps were refused. The first: {first}");
                Err(Error::new(first.kind(), message).into())
            }
            None if count == 0 && self.steps.size.is_some() => Err(self.steps.empty().into()),
            None => Ok(Exit::Done),
        }
    }
}

/// Threads that answer runs of queries, between the steps that must go in order.
struct Crew {
    pool: rayon::ThreadPool,
    /// One for each thread.
    sessions: Vec<Mutex<Session>>,
    /// Queries, each with its line.
    waiting: Vec<(usize, Box<Request>)>,
}

impl Crew {
    /// `None` for one thread.
    fn new(threads: usize, leader: &Session) -> Result<Option<Self>, Error> {
        if threads == 1 {
            return Ok(None);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::bad_input(format!("{error}; use fewer --threads")))?;
        let sessions =
            (0..threads).map(|_| Mutex::new(Session::new(leader.map().clone()))).collect();
        Ok(Some(Self { pool, sessions, waiting: Vec::new() }))
    }

    fn is_full(&self) -> bool {
        self.waiting.len() >= QUERIES_PER_THREAD * self.sessions.len()
    }

    /// Answers the waiting queries on the leader's map, and prints the replies in order.
    fn answer(&mut self, leader: &Session, replies: &mut Replies) -> Result<(), Failure> {
        let answer = |(_, request): &(usize, Box<Request>)| {
            let session = &self.sessions[rayon::current_thread_index().unwrap_or(0)];
            let mut session = session.lock().unwrap_or_else(PoisonError::into_inner);
            session.query_on(leader.map(), request).map(|reply| reply.to_json())
        };
        let answers: Vec<_> =
            self.pool.install(|| self.waiting.par_iter().with_max_len(4).map(answer).collect());
        self.waiting
            .drain(..)
            .zip(answers)
            .try_for_each(|((line, _), reply)| replies.print(line, reply))
    }
}
