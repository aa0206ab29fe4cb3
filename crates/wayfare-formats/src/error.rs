//! An error with the place in a file that caused it.

use std::fmt;
use std::path::{Path, PathBuf};

use wayfare::ErrorKind;

/// Bad input. Its `Display` is `file:line:column: what is wrong; what to do`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: wayfare::Error,
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    /// An error that has no place yet.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        wayfare::Error::new(kind, message).into()
    }

    /// An error of the kind [`ErrorKind::BadInput`].
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    /// A file that could not be opened, read or written.
    pub fn io(file: &Path, error: &std::io::Error) -> Self {
        let fix = match error.kind() {
            std::io::ErrorKind::InvalidData => "save it as UTF-8 text",
            _ => "check the path and its permissions",
        };
        Self::bad_input(format!("{error}; {fix}")).in_file(file)
    }

    /// Which kind of input was bad.
    pub fn kind(&self) -> ErrorKind {
        self.cause.kind()
    }

    /// The line and the column, if it names both.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.line.zip(self.column)
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the line, from 1.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Names the line and the column, from 1.
    #[must_use]
    pub fn at(self, line: usize, column: usize) -> Self {
        Self { column: Some(column), ..self.at_line(line) }
    }
}

impl From<wayfare::Error> for Error {
    fn from(cause: wayfare::Error) -> Self {
        Self { cause, file: None, line: None, column: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = self.line.iter().chain(&self.column).map(usize::to_string);
        let file = self.file.iter().map(|file| file.display().to_string());
        let place = file.chain(numbers).collect::<Vec<_>>().join(":");
        match (&self.file, self.line) {
            (None, None) => write!(f, "{}", self.cause),
            (None, Some(_)) => write!(f, "line {place}: {}", self.cause),
            (Some(_), _) => write!(f, "{place}: {}", self.cause),
        }
    }
}

impl std::error::Error for Error {}
