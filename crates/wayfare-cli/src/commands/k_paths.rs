//! `wayfare k-paths`: the k cheapest loopless paths of a graph.

use wayfare_runtime::{Point, Request};

use crate::args::KPathsArgs;
use crate::output::{Exit, Failure, Output, short};

pub fn run(args: &KPathsArgs, out: &mut Output) -> Result<Exit, Failure> {
    let [from, to] = [&args.from, &args.to].map(|id| Point::from(id.as_str()));
    let request = Request::new(Some(from), vec![to], args.flags.options()?);
    let map = args.map.open(&request.options)?;
    let ranked = request.k_paths(&map, args.k)?;
    if args.json {
        out.json(&ranked.json(&map))?;
    } else {
        for (names, (_, cost)) in ranked.names(&map).iter().zip(&ranked.paths) {
            out.line(format_args!("cost {}: {}", short(*cost), names.join(" -> ")))?;
        }
        out.line(ranked.verdict())?;
    }
    Ok(ranked.status.into())
}
