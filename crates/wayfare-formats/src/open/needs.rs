//! What a file's reader can be told, so that a program can ask its user.

use std::path::Path;

use super::detect::{Binary, Format};
use super::{foreign, strip_code_fence};
use crate::error::Error;
use crate::grids::{ldtk, tiled};
use crate::input::files::to_text;
use crate::options::{Choices, OpenOptions};

const MODEL_OPTIONS: &[&str] = &["up", "reach"];

/// The options that a file's reader uses, and the names in the file that they can take. It works on a file
/// that cannot be opened until some of them are given.
///
/// ```
/// let (options, _) = wayfare_formats::options_for(b"2,3\n4,5", "costs.csv", &Default::default())?;
/// assert_eq!(options, ["cells"]);
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn options_for(
    bytes: &[u8],
    name: impl AsRef<Path>,
    options: &OpenOptions,
) -> Result<(Vec<String>, Choices), Error> {
    let name = name.as_ref();
    let (flags, choices) = match Binary::of(bytes, name) {
        Some(Binary::Glb | Binary::Obj) => (MODEL_OPTIONS, Choices::default()),
        Some(format) => (format.options(), Choices::default()),
        None => {
            let in_file = |error: Error| error.in_file(name);
            foreign::check_bytes(bytes, name).map_err(in_file)?;
            let text = to_text(name, bytes)?;
            let text = strip_code_fence(&text);
            match Format::of(text, name, options).map_err(in_file)? {
                Format::Gltf | Format::Obj => (MODEL_OPTIONS, Choices::default()),
                Format::Ldtk => (Format::Ldtk.options(), ldtk::choices(text).map_err(in_file)?),
                Format::Tiled => {
                    (Format::Tiled.options(), tiled::choices(text, options).map_err(in_file)?)
                }
                format => (format.options(), Choices::default()),
            }
        }
    };
    Ok((flags.iter().map(|flag| flag.replace('-', "_")).collect(), choices))
}
