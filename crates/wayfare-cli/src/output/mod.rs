//! Standard output, standard error and the exit status.

pub mod atomic_file;
pub mod interrupt;
mod progress;
pub mod text_grid;

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use bytesize::ByteSize;
use serde::Serialize;
pub use wayfare_runtime::short;
use wayfare_runtime::{Error, Status};

pub use self::progress::{Progress, monitored};

#[derive(Clone, Copy)]
pub enum Exit {
    Done = 0,
    NoPath = 1,
    BadInput = 2,
    Incomplete = 3,
    /// The status that shells use for a program that Ctrl-C ended.
    Interrupted = 130,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Found | Status::Edited | Status::Done | Status::Ticked => Self::Done,
            Status::Incomplete => Self::Incomplete,
            Status::Partial | Status::NoPath => Self::NoPath,
            Status::Error => Self::BadInput,
        }
    }
}

/// Why a command stopped early.
pub enum Failure {
    Error(Error),
    /// Standard output is a pipe that its reader has closed.
    BrokenPipe,
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

pub struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    pub fn new() -> Self {
        Self(BufWriter::with_capacity(1 << 16, io::stdout().lock()))
    }

    pub fn line(&mut self, text: impl Display) -> Result<(), Failure> {
        writeln!(self.0, "{text}").map_err(failure)
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        write_json_line(&mut self.0, value).map_err(failure)
    }

    /// Prints a table. The first column is aligned left and the others right.
    pub fn table(
        &mut self,
        header: &[&str],
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Result<(), Failure> {
        let header = header.iter().map(|&name| name.to_owned()).collect();
        let rows = Vec::from_iter([header].into_iter().chain(rows));
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        rows.iter().try_for_each(|row| {
            let rest = row.iter().zip(&widths).skip(1);
            let rest: String = rest.map(|(cell, width)| format!("  {cell:>width$}")).collect();
            self.line(format_args!("{:<1$}{rest}", row[0], widths[0]))
        })
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.0.write_all(bytes).map_err(failure)
    }

    /// Gives `write` direct access to the stream.
    pub fn with_writer<T>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T, Failure> {
        write(&mut self.0).map_err(failure)
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.0.flush().map_err(failure)
    }
}

fn failure(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::BrokenPipe,
        _ => Error::bad_input(format!("cannot write the results: {error}; send them elsewhere"))
            .into(),
    }
}

pub fn write_json_line(writer: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *writer, value)?;
    writer.write_all(b"\n")
}

/// The report of a file that was written.
pub fn wrote(file: &Path, bytes: &[u8]) -> String {
    format!("wrote {} ({})", file.display(), ByteSize(bytes.len() as u64).display().si())
}

pub fn warn(message: impl Display) {
    print_message("warning", message);
}

pub fn print_error(error: &Error) {
    print_message("error", error);
}

fn print_message(kind: &str, message: impl Display) {
    // There is nowhere left to report a failure to write this.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
