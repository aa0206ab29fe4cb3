//! `wayfare costs`: a table of costs from many points to many.

use wayfare::Quality;
use wayfare_runtime::Point;

use crate::args::CostsArgs;
use crate::output::{Exit, Failure, Output, short};

pub fn run(args: &CostsArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.flags.options()?;
    let to = if args.to.is_empty() { &args.from } else { &args.to };
    let points =
        |texts: &[String]| texts.iter().map(|text| Point::from(text.as_str())).collect::<Vec<_>>();
    let (table, quality) =
        options.cost_table(&args.map.open(&options)?, &points(&args.from), &points(to))?;
    if args.json {
        out.json(&serde_json::json!({ "costs": table, "quality": quality.name() }))?;
        return Ok(Exit::Done);
    }
    let cell = |cost: &Option<f64>| cost.map_or("-".to_owned(), short);
    let header = Vec::from_iter([""].into_iter().chain(to.iter().map(String::as_str)));
    let row = |(from, costs): (&String, &Vec<_>)| {
        [from.clone()].into_iter().chain(costs.iter().map(cell)).collect()
    };
    out.table(&header, args.from.iter().zip(&table).map(row))?;
    if quality != Quality::Exact {
        out.line("unproven: each cost is that of a real path, and a cheaper one may exist")?;
    }
    Ok(Exit::Done)
}
