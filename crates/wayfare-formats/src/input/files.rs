//! Files as bytes and as text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::lines::line_and_column;
use crate::error::Error;

const MAX_FILE_BYTES: u64 = 1 << 31;

/// Resolves a path that is written in `file`. It must be a regular file, because a device or a pipe
/// may never end.
pub fn beside(file: Option<&Path>, name: &Path) -> Result<PathBuf, Error> {
    let Some(file) = file else {
        return Err(Error::bad_input(format!(
            "the map needs the file {name:?}; open it from its folder, with that file in place"
        )));
    };
    let path = file.with_file_name("").join(name.to_string_lossy().replace('\\', "/"));
    if path.is_file() {
        return Ok(path);
    }
    let message = format!(
        "it needs {}, which is not a file; put that in place, or correct its path",
        path.display()
    );
    Err(Error::bad_input(message).in_file(file))
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    to_text(path, &read_bytes(path)?).map(Cow::into_owned)
}

/// Decodes a stream to UTF-8. It may be UTF-8, or UTF-16 with a byte-order mark. The mark is
/// removed.
#[cfg(feature = "open")]
pub fn decode(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let io = |error| Error::io(path, &error);
    let file = File::open(path).map_err(io)?;
    let size = file.metadata().map_err(io)?.len();
    if size <= MAX_FILE_BYTES {
        // A pipe or a device has no size to check beforehand.
        let mut bytes = Vec::with_capacity(size as usize);
        if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(io)? as u64
            <= MAX_FILE_BYTES
        {
            return Ok(bytes);
        }
    }
    Err(Error::bad_input("the file is past the limit of 2 GiB; split the map").in_file(path))
}

pub fn to_text<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
    match to_lossy_text(bytes) {
        (text, false) => Ok(text),
        (text, true) => {
            let [line, column] =
                line_and_column(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            let error = Error::bad_input("this is not valid UTF-8; save it as UTF-8 text");
            Err(error.at(line, column).in_file(path))
        }
    }
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and turns all line ends into LF. The flag is
/// true if some bytes were invalid.
pub fn to_lossy_text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (mut text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    (text, has_errors)
}
