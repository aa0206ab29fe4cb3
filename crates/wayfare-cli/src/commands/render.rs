//! `wayfare render`: a picture of a map and a search.

use std::path::Path;

use wayfare::{OptionValue, QueryOption};
use wayfare_render::{Format, Picture};
use wayfare_runtime::Error;

use crate::args::RenderArgs;
use crate::output::{Exit, Failure, Output, atomic_file, monitored, wrote};

pub fn run(args: &RenderArgs, out: &mut Output) -> Result<Exit, Failure> {
    let format = Format::of(&args.output)?;
    let (algorithms, options) = args.query.algorithms_and_options()?;
    if options.trace().is_some() {
        return Err(
            Error::bad_input("render writes no trace; use --trace with path or explain").into()
        );
    }
    let map = args.map.open(&options)?;
    let inputs = args.map.inputs(&map);
    drop(atomic_file::create(&args.output, &inputs)?);
    let mut picture =
        Picture::new(&map).title(args.title.clone().unwrap_or_else(|| name(&args.map.map)));
    for algorithm in algorithms.unwrap_or("auto").split(',') {
        let mut request = args.ends.request(options.clone());
        request.options.set(QueryOption::Algorithm, Some(OptionValue::Text(algorithm)))?;
        picture = picture.query(request);
    }
    picture =
        args.show.as_deref().map(str::parse).transpose()?.into_iter().fold(picture, Picture::show);
    picture = args.width.into_iter().fold(picture, Picture::width);
    picture = args.z.into_iter().fold(picture, Picture::z);
    let bytes = monitored(|monitor| picture.draw_with(format, monitor))?;
    atomic_file::with_contents(&args.output, &inputs, &bytes)?.finish()?;
    out.line(wrote(&args.output, &bytes)).map(|()| Exit::Done)
}

/// The file name to show in a picture's title.
pub fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
