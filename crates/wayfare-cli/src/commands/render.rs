//! `wayfare render`: a picture of a map and a search, a crowd's run, a fleet's plan or a vehicle's route.

use std::path::Path;

use wayfare::{OptionValue, QueryOption};
use wayfare_formats::Map;
use wayfare_render::{DrivePicture, Format, Picture, PlanPicture, Run};
use wayfare_runtime::{Drive, Error, Options, Session, Spelling, Step};

use crate::args::RenderArgs;
use crate::args::query::ForDrive;
use crate::args::vehicle::poses;
use crate::output::{Exit, Failure, Output, atomic_file, monitored, wrote};
use crate::steps::Steps;
use crate::steps::agents::Agents;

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
            let mut steps = Steps::new(steps, options.clone())?;
            let bytes = if args.planning.is_given() || is_fleet(&mut steps)? {
                let session = Session::new(map.clone());
                let (agents, mut planner) = Agents::read(session, steps, &args.planning, &options)?;
                let plan = planner.run(None).and_then(|()| planner.plan())?;
                let picture = PlanPicture::new(&agents.map, &agents.options, &agents.ends, &plan);
                let picture = args.width.into_iter().fold(picture.title(title), PlanPicture::width);
                monitored(|monitor| picture.draw_with(format, monitor))?
            } else {
                let run = record(Run::new(map.clone(), options).title(title), steps)?;
                let run = args.width.into_iter().fold(run, Run::width);
                monitored(|monitor| run.draw_with(format, monitor))?
            };
            args.map.warn_of_queries(&map);
            bytes
        }
        None if args.vehicle.turning_radius.is_some() => {
            let drive = drive(&map, args, &options)?;
            let picture = DrivePicture::new(&map, &options, &drive).title(title);
            let picture = args.width.into_iter().fold(picture, DrivePicture::width);
            monitored(|monitor| picture.draw_with(format, monitor))?
        }
        None => {
            let picture = picture(Picture::new(&map).title(title), args, algorithms, &options)?;
            monitored(|monitor| picture.draw_with(format, monitor))?
        }
    };
    atomic_file::with_contents(&args.output, &inputs, &bytes)?.finish()?;
    out.line(wrote(&args.output, &bytes)).map(|()| Exit::Done)
}

/// Whether the steps have queries, and nothing about a crowd.
fn is_fleet(steps: &mut Steps) -> Result<bool, Error> {
    let mut steps = steps.look_ahead()?;
    let has_queries = steps.clone().any(|step| matches!(step, Step::Query(_)));
    Ok(has_queries && !steps.any(|step| matches!(step, Step::Crowd(_))))
}

/// A vehicle's search, run to its end.
fn drive(map: &Map, args: &RenderArgs, options: &Options) -> Result<Drive, Error> {
    if let Some(option) = args.query.not_taken_by::<ForDrive>() {
        let flag = Spelling::Flag.name(option.name());
        return Err(Error::bad_input(format!("{flag} is not for a vehicle; leave it out")));
    }
    let (Some(from), [to]) = (&args.ends.from, &args.ends.to[..]) else {
        return Err(Error::bad_input(
            "a vehicle needs one start and one goal; give --from X,Y,DEG and --to X,Y,DEG",
        ));
    };
    let [from, to] = poses(from, to)?;
    let mut drive = Drive::new(map, &args.vehicle.settings()?, from, to, options)?;
    drive.run();
    Ok(drive)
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
