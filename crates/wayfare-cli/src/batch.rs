//! `wayfare batch`: many steps, one JSON line for each.

use std::io::IsTerminal;

use wayfare_api::{Error, Reply, Session, Step};

use crate::args::BatchArgs;
use crate::crew::{Crew, Replies};
use crate::output::{Exit, Failure, Output, Progress};
use crate::steps::Steps;
use crate::trace::Traces;

pub fn run(args: &BatchArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.steps.query.options()?;
    let mut session = Session::new(args.steps.map.open(&options)?);
    let steps = Steps::open(&args.steps.steps, options, session.map())?;
    // Replies that scroll up a terminal show progress enough, and would tear a bar.
    let size = steps.size.filter(|_| !std::io::stdout().is_terminal());
    let progress = size.map_or_else(Progress::hidden, Progress::new);
    let mut crew =
        (args.threads > 1).then(|| Crew::new(args.threads.into(), session.map())).transpose()?;
    let owed = |crew: &mut Option<Crew>, session: &Session| {
        crew.as_mut().map_or(Vec::new(), |crew| crew.finish(session.map()))
    };
    let inputs = [&*args.steps.map.map, &*args.steps.steps];
    let mut traces = Traces::new(&args.steps.query, &inputs)?;
    let mut printer = Printer { out, steps, count: 0, refused: 0, first_refusal: None };
    while let Some(step) = printer.steps.next()? {
        let line = printer.steps.line;
        match (step, &mut crew) {
            (Ok(Step::Query(request)), Some(crew))
                if request.options.trace().is_none() && !request.options.shares_a_planner() =>
            {
                printer.print(crew.add(session.map(), line, request))?;
            }
            (step, crew) => {
                printer.print(owed(crew, &session))?;
                let reply = step.and_then(|step| {
                    let options = if let Step::Query(request) = &step {
                        Some(&request.options)
                    } else {
                        None
                    };
                    traces.record(options, |tracer| session.step(&step, tracer))
                });
                let replies = reply.map(|reply| reply.as_ref().map(Replies::of));
                printer
                    .print(replies.unwrap_or_else(|error| Some(Replies::Refused(line, error))))?;
            }
        }
        if size.is_none() && (crew.is_none() || !printer.steps.has_step_ready()) {
            printer.print(owed(&mut crew, &session))?;
            printer.out.flush()?;
        }
        progress.set(printer.steps.bytes_read);
    }
    printer.print(owed(&mut crew, &session))?;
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
    fn print(&mut self, replies: impl IntoIterator<Item = Replies>) -> Result<(), Failure> {
        replies.into_iter().try_for_each(|replies| match replies {
            Replies::Answered(count, text) => {
                self.count += count;
                self.out.bytes(&text)
            }
            Replies::Refused(line, error) => {
                let error = self.steps.locate(error, line);
                (self.count, self.refused) = (self.count + 1, self.refused + 1);
                self.first_refusal.get_or_insert_with(|| error.clone());
                self.out.json(&Reply::from(error))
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
