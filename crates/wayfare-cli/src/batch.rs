//! `wayfare batch`: many steps, one JSON line for each.

use std::io::IsTerminal;

use wayfare_api::{Error, Reply, Session, Step};

use crate::args::BatchArgs;
use crate::output::{Exit, Failure, Output, Progress};
use crate::steps::Steps;
use crate::trace::Traces;

pub fn run(args: &BatchArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.query.options()?;
    let mut session = Session::new(args.map.open()?);
    let mut steps = Steps::open(&args.steps, options)?;
    // Replies that scroll up a terminal show progress enough, and would tear a bar.
    let size = steps.size.filter(|_| !std::io::stdout().is_terminal());
    let mut progress = size.map_or_else(Progress::hidden, Progress::new);
    let inputs = [&*args.map.map, &*args.steps];
    let mut traces = Traces::new(&inputs);
    let (mut count, mut refused, mut first_refusal) = (0_u64, 0_u64, None);
    while let Some(step) = steps.next()? {
        let reply = step.and_then(|step| {
            let trace =
                if let Step::Query(request) = &step { request.options.trace() } else { None };
            traces.record(trace, |tracer| session.step(&step, tracer))
        });
        match reply {
            Ok(None) => {}
            Ok(Some(reply)) => out.json(&reply)?,
            Err(error) => {
                let error = steps.locate(error, steps.line);
                out.json(&Reply::from(error.clone()))?;
                refused += 1;
                first_refusal.get_or_insert(error);
            }
        }
        count += 1;
        if size.is_none() {
            out.flush()?;
        }
        progress.advance(std::mem::take(&mut steps.bytes_read));
    }
    traces.finish()?;
    match first_refusal {
        Some(first) => {
            let message = format!("{refused} of {count} steps were refused. The first: {first}");
            Err(Error::new(first.kind(), message).into())
        }
        None if count == 0 && steps.size.is_some() => Err(steps.empty().into()),
        None => Ok(Exit::Done),
    }
}
