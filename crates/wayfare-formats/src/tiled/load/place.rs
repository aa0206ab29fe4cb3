//! Places in the files of a map.

use std::path::PathBuf;
use std::rc::Rc;

use crate::error::Error;

/// The fix for what Tiled would not have written.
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

    /// Gives an error the place of a byte.
    pub fn blame(&self, offset: usize, error: Error) -> Error {
        let before = &self.text.as_bytes()[..offset.min(self.text.len())];
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = before.iter().filter(|&&byte| byte == b'\n').count();
        let column = String::from_utf8_lossy(&before[start..]).chars().count();
        self.name_in(error.at(line + 1, column + 1))
    }

    pub fn name_in(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }

    /// The error for something that Tiled would not have written.
    pub fn fault(&self, offset: usize, what: impl std::fmt::Display) -> Error {
        self.blame(offset, Error::bad_input(format!("{what}; {RESAVE}")))
    }
}

/// Where something was read, kept for an error that may come later.
#[derive(Clone)]
pub struct Place {
    pub file: Rc<File>,
    pub offset: usize,
}

impl Place {
    pub fn blame(&self, error: Error) -> Error {
        self.file.blame(self.offset, error)
    }
}

/// Text from a file, quoted and cut short for a message.
pub fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(40).map_or(text.len(), |(end, _)| end);
    format!("{:?}{}", &text[..end], if end < text.len() { "..." } else { "" })
}
