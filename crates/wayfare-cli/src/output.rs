//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
pub use wayfare_api::short;
use wayfare_api::{Error, Status};

#[derive(Clone, Copy)]
pub enum Exit {
    Done = 0,
    NoPath = 1,
    BadInput = 2,
    Incomplete = 3,
    /// What a shell reports of a program that Ctrl-C has ended.
    Interrupted = 130,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Found => Self::Done,
            Status::Incomplete => Self::Incomplete,
            _ => Self::NoPath,
        }
    }
}

/// Why a command stopped early.
pub enum Failure {
    Error(Error),
    /// Standard output is a pipe whose reader has seen enough.
    ReaderLeft,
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

    /// Columns, the first set to the left and the rest to the right.
    pub fn table(&mut self, rows: &[Vec<String>]) -> Result<(), Failure> {
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        rows.iter().try_for_each(|row| {
            let rest: String = row
                .iter()
                .zip(&widths)
                .skip(1)
                .map(|(cell, width)| format!("  {cell:>width$}"))
                .collect();
            self.line(format_args!("{:<1$}{rest}", row[0], widths[0]))
        })
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.0.write_all(bytes).map_err(failure)
    }

    /// Lends the stream itself.
    pub fn through<T>(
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
        io::ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => Error::bad_input(format!("cannot write the results: {error}; send them elsewhere"))
            .into(),
    }
}

pub fn write_json_line(writer: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *writer, value)?;
    writer.write_all(b"\n")
}

pub fn warn(message: impl Display) {
    say("warning", message);
}

pub fn complain(error: &Error) {
    say("error", error);
}

fn say(kind: &str, message: impl Display) {
    // There is nowhere left to report a failure to write this.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// A bar on standard error. It shows only on a terminal, and only once a run has proved long.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% in {elapsed}");
        let bar = ProgressBar::new(total).with_finish(ProgressFinish::AndClear);
        Self { bar: bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())) }
    }

    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden() }
    }

    pub fn set(&self, done: u64) {
        if self.bar.elapsed() > Duration::from_millis(500) {
            self.bar.set_position(done);
        }
    }
}
