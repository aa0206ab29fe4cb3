//! `wayfare batch`: many steps, one JSON line for each.

use std::io::IsTerminal;

use wayfare_runtime::{Error, Reply, Session, Step};

use crate::args::BatchArgs;
use crate::output::{Exit, Failure, Output, Progress};
use crate::steps::Steps;
use crate::steps::pipeline::{Answered, Pipeline, to_json};
use crate::trace::Traces;

pub fn run(args: &BatchArgs, out: &mut Output) -> Result<Exit, Failure> {
    let (mut session, steps) =
        Steps::open(&args.steps.map, &args.steps.steps, args.steps.query.options()?)?;
    session.set_threads(args.threads.into());
    // On a terminal the replies already show progress, and they would garble a progress bar.
    let size = steps.size.filter(|_| !std::io::stdout().is_terminal());
    let progress = size.map_or_else(Progress::hidden, Progress::new);
    let mut pipeline =
        (args.threads > 1).then(|| Pipeline::new(args.threads.into())).transpose()?;
    let pending = |pipeline: &mut Option<Pipeline>, session: &Session| {
        pipeline.as_mut().map_or(Vec::new(), |pipeline| pipeline.finish(session.map()))
    };
    let inputs = [&*args.steps.map.map, &*args.steps.steps];
    let mut traces = Traces::new(&args.steps.query, &inputs)?;
    let mut printer = Printer { out, steps, count: 0, refused: 0, first_refusal: None };
    while let Some(step) = printer.steps.next()? {
        let line = printer.steps.line;
        match (step, &mut pipeline) {
            (Ok(Step::Query(request)), Some(pipeline))
                if request.options.trace().is_none() && !request.options.shares_a_planner() =>
            {
                printer.print(pipeline.add(session.map(), line, *request))?;
            }
            (step, pipeline) => {
                printer.print(pending(pipeline, &session))?;
                let reply = step.and_then(|step| {
                    let options = if let Step::Query(request) = &step {
                        Some(&request.options)
                    } else {
                        None
                    };
                    traces.record(options, |tracer| session.step(&step, tracer))
                });
                printer.print([(line, to_json(reply))])?;
            }
        }
        if size.is_none() && (pipeline.is_none() || !printer.steps.has_step_ready()) {
            printer.print(pending(&mut pipeline, &session))?;
            printer.out.flush()?;
        }
        args.steps.map.warn_of_queries(session.map());
        progress.set(printer.steps.bytes_read);
    }
    printer.print(pending(&mut pipeline, &session))?;
    args.steps.map.warn_of_queries(session.map());
    traces.finish()?;
    printer.finish()
}

/// Prints replies and keeps count of them.
struct Printer<'a> {
    out: &'a mut Output,
    steps: Steps,
    count: u64,
    refused: u64,
    first_refusal: Option<Error>,
}

impl Printer<'_> {
    fn print(&mut self, replies: impl IntoIterator<Item = Answered>) -> Result<(), Failure> {
        replies.into_iter().try_for_each(|(line, reply)| {
            self.count += 1;
            match reply {
                Ok(text) => self.out.bytes(&text),
                Err(error) => {
                    let error = self.steps.locate(error, line);
                    self.refused += 1;
                    self.first_refusal.get_or_insert_with(|| error.clone());
                    self.out.json(&Reply::from(error))
                }
            }
        })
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
