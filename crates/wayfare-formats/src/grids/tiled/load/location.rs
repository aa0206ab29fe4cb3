//! Locations in the files of a map, for error messages.

use std::path::PathBuf;
use std::rc::Rc;

use crate::error::Error;
use crate::input::lines::{clip, line_and_column};

/// The suggested fix for a malformed file.
pub const RESAVE: &str = "correct it, or save the file again from Tiled";

/// A map, a tileset or a template.
pub struct File {
    pub path: Option<PathBuf>,
    pub text: String,
}

impl File {
    /// Where `part` starts, if it is a slice of the text.
    pub fn offset(&self, part: &str) -> Option<usize> {
        part.as_ptr()
            .addr()
            .checked_sub(self.text.as_ptr().addr())
            .filter(|&at| at <= self.text.len())
    }

    /// Gives an error the file, line and column of a byte offset.
    pub fn locate(&self, offset: usize, error: Error) -> Error {
        let [line, column] = line_and_column(&self.text, offset);
        self.add_path(error.at(line, column))
    }

    pub fn add_path(&self, error: Error) -> Error {
        error.in_optional_file(self.path.as_deref())
    }

    /// The error for malformed input at a byte offset.
    pub fn malformed(&self, offset: usize, what: impl std::fmt::Display) -> Error {
        self.locate(offset, Error::bad_input(format!("{what}; {RESAVE}")))
    }
}

/// A location that is stored for an error that may be found later.
#[derive(Clone)]
pub struct Location {
    pub file: Rc<File>,
    pub offset: usize,
}

impl Location {
    pub fn locate(&self, error: Error) -> Error {
        self.file.locate(self.offset, error)
    }
}

/// Text from a file, quoted and cut short for a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}{}", clip(text), if clip(text).len() < text.len() { "..." } else { "" })
}
