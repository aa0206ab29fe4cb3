//! `wayfare info`: what was read from a map.

use wayfare_api::Info;

use crate::args::InfoArgs;
use crate::output::{Exit, Failure, Output};

pub fn run(args: &InfoArgs, out: &mut Output) -> Result<Exit, Failure> {
    let moves = args.rule.moves.as_deref().map(str::parse).transpose()?.unwrap_or_default();
    let corners = args.rule.corners.as_deref().map(str::parse).transpose()?.unwrap_or_default();
    let info = Info::new(&args.map.open()?, moves, corners)
        .map_err(|error| error.in_file(&args.map.map))?;
    match info {
        Info::Grid { width, height, free, regions, .. } if !args.json => {
            out.line(format_args!(
                "grid, {width}x{height}\nfree cells: {free}\nregions: {regions}"
            ))?;
        }
        Info::Graph { directed, nodes, edges, positions, .. } if !args.json => {
            let direction = if directed { "directed" } else { "undirected" };
            let positions = if positions { "on every node" } else { "not on every node" };
            out.line(format_args!(
                "graph, {direction}\nnodes: {nodes}\nedges: {edges}\npositions: {positions}"
            ))?;
        }
        _ => out.json(&info)?,
    }
    Ok(Exit::Done)
}
