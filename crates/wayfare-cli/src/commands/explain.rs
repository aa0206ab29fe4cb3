//! `wayfare explain`: why this path, or why none.

use wayfare_runtime::{Point, Session};

use crate::args::ExplainArgs;
use crate::output::{Exit, Failure, Output};
use crate::trace;

pub fn run(
    ExplainArgs { path: args, via }: &ExplainArgs,
    out: &mut Output,
) -> Result<Exit, Failure> {
    let request = args.ends.request(args.query.options()?);
    let map = args.map.open(&request.options)?;
    let explanation = request.explain(&map, via.as_deref().map(Point::from).as_ref())?;
    trace::single_query(&args.query, &request.options, &args.map.inputs(&map), out, |tracer| {
        match tracer {
            Some(_) => Session::new(map.clone()).query(&request, tracer).map(drop),
            None => Ok(()),
        }
    })?;
    if args.json { out.json(&explanation) } else { out.line(&explanation) }?;
    Ok(explanation.status().into())
}
