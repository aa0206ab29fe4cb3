//! The error type, which carries the file, line and column of the bad input.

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
    /// An error with no file, line or column.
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

    /// The line and the column, if both are known.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.line.zip(self.column)
    }

    /// Rewrites the message. The kind and the location stay the same.
    #[must_use]
    pub fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        Self { cause: wayfare::Error::new(self.kind(), reword(&self.cause.to_string())), ..self }
    }

    /// Sets the file, unless one is already set.
    #[must_use]
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn in_optional_file(self, file: Option<&Path>) -> Self {
        file.into_iter().fold(self, Self::in_file)
    }

    /// Sets the line, counted from 1.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Sets the line and the column, counted from 1.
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
