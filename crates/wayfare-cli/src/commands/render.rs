//! `wayfare render`: a picture of a map and a search, or of a crowd's run.

use std::path::Path;

use wayfare::{OptionValue, QueryOption};
use wayfare_render::{Format, Picture, Run};
use wayfare_runtime::{Error, Options};

use crate::args::RenderArgs;
use crate::output::{Exit, Failure, Output, atomic_file, monitored, wrote};
use crate::steps::Steps;

pub fn run(args: &RenderArgs, out: &mut Output) -> Result<Exit, Failure> {
    let format = Format::of(&args.output)?;
    let (algorithms, options) = args.query.algorithms_and_options()?;
    if options.trace().is_some() {
        return Err(
            Error::bad_input("render writes no trace; use --trace with path or explain").into()
        );
    }
    let map = args.map.open(&options)?;
    let mut inputs = args.map.inputs(&map);
    inputs.extend(args.steps.as_deref());
    drop(atomic_file::create(&args.output, &inputs)?);
    let title = args.title.clone().unwrap_or_else(|| name(&args.map.map));
    let bytes = match &args.steps {
        Some(steps) => {
            let run = record(
                Run::new(map.clone(), options.clone()).title(title),
                Steps::new(steps, options)?,
            )?;
            args.map.warn_of_queries(&map);
            let run = args.width.into_iter().fold(run, Run::width);
            monitored(|monitor| run.draw_with(format, monitor))?
        }
        None => {
            let picture = picture(Picture::new(&map).title(title), args, algorithms, &options)?;
            monitored(|monitor| picture.draw_with(format, monitor))?
        }
    };
    atomic_file::with_contents(&args.output, &inputs, &bytes)?.finish()?;
    out.line(wrote(&args.output, &bytes)).map(|()| Exit::Done)
}

fn record(mut run: Run, mut steps: Steps) -> Result<Run, Error> {
    while let Some(step) = steps.next()? {
        step.and_then(|step| run.step(&step)).map_err(|error| steps.locate(error, steps.line))?;
    }
    Ok(run)
}

fn picture<'a>(
    mut picture: Picture<'a>,
    args: &RenderArgs,
    algorithms: Option<&str>,
    options: &Options,
) -> Result<Picture<'a>, Error> {
    for algorithm in algorithms.unwrap_or("auto").split(',') {
        let mut request = args.ends.request(options.clone());
        request.options.set(QueryOption::Algorithm, Some(OptionValue::Text(algorithm)))?;
        picture = picture.query(request);
    }
    picture =
        args.show.as_deref().map(str::parse).transpose()?.into_iter().fold(picture, Picture::show);
    picture = args.width.into_iter().fold(picture, Picture::width);
    Ok(args.z.into_iter().fold(picture, Picture::z))
}

/// The file name to show in a picture's title.
pub fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
