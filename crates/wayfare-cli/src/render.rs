//! `wayfare render`: a picture of a map and a search.

use std::path::Path;

use bytesize::ByteSize;
use wayfare_api::Error;
use wayfare_render::{Format, Picture};

use crate::args::RenderArgs;
use crate::draft::Draft;
use crate::output::{Exit, Failure, Output};

pub fn run(args: &RenderArgs, out: &mut Output) -> Result<Exit, Failure> {
    let (format, options) = (Format::of(&args.output)?, args.query.options_but_algorithm()?);
    if options.trace().is_some() {
        return Err(
            Error::bad_input("render writes no trace; use --trace with path or explain").into()
        );
    }
    let map = args.map.open(&options)?;
    let inputs = args.map.inputs(&map);
    drop(Draft::create(&args.output, &inputs)?);
    let mut picture =
        Picture::new(&map).title(args.title.clone().unwrap_or_else(|| name(&args.map.map)));
    for algorithm in args.query.algorithm.as_deref().unwrap_or("auto").split(',') {
        let mut request = args.ends.request(options.clone());
        request.options.set("algorithm", &algorithm.into())?;
        picture = picture.query(request);
    }
    picture =
        args.show.as_deref().map(str::parse).transpose()?.into_iter().fold(picture, Picture::show);
    picture = args.width.into_iter().fold(picture, Picture::width);
    let bytes = args.z.into_iter().fold(picture, Picture::z).draw(format)?;
    Draft::of(&args.output, &inputs, &bytes)?.finish()?;
    let size = ByteSize(bytes.len() as u64).display().si();
    out.line(format_args!("wrote {} ({size})", args.output.display())).map(|()| Exit::Done)
}

/// What a picture calls a file.
pub fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
