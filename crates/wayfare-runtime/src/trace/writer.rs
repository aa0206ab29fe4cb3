//! Writing events in one of the formats of a trace.

use std::io::{self, Write};
use std::str::FromStr;

use serde_json::{Map, Value};
use wayfare::ErrorKind;

use super::TraceEvent;
use super::posthoc::{OPENING, Posthoc};
use super::table::{HEADER, Table};
use crate::{Error, Options};

/// How a trace is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TraceFormat {
    /// One JSON object for each event.
    #[default]
    JsonLines,
    /// A row for each node that is popped, with what changed.
    Table,
    /// Version 1.4.0 of the format of the Posthoc search visualiser.
    Posthoc,
}

impl TraceFormat {
    /// The format of the trace that begins with this line, or `None` if no trace does.
    pub fn of(first_line: &str) -> Option<Self> {
        let is_event = |event: Map<String, Value>| {
            ["event", "node", "g", "h", "parent"].iter().all(|&key| event.contains_key(key))
        };
        let header = HEADER.iter().flat_map(|name| name.split(' '));
        if first_line.trim_end() == OPENING {
            Some(Self::Posthoc)
        } else if first_line.split_whitespace().eq(header) {
            Some(Self::Table)
        } else {
            serde_json::from_str(first_line).is_ok_and(is_event).then_some(Self::JsonLines)
        }
    }
}

impl FromStr for TraceFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "jsonl" => Ok(Self::JsonLines),
            "table" => Ok(Self::Table),
            "posthoc" => Ok(Self::Posthoc),
            _ => Err(Error::new(
                ErrorKind::InvalidOption,
                format!("trace_format cannot be {text:?}; use jsonl, table or posthoc"),
            )),
        }
    }
}

/// Writes the events of one query or more, which follow one another.
///
/// ```
/// use wayfare_runtime::{Request, Session, TraceFormat, TraceWriter};
///
/// let mut session = Session::new(wayfare_formats::parse("S.G", &Default::default())?);
/// let request = Request::new(None, Vec::new(), Default::default());
/// let mut trace = TraceWriter::new(TraceFormat::Table, Vec::new());
/// session.query(&request, Some(&mut trace.tracer(&request.options)))?;
/// assert!(trace.finish().unwrap().starts_with(b"step  pop  g  h  f  what changed"));
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct TraceWriter<W> {
    out: W,
    style: Style,
    /// The first failure, after which nothing is written.
    written: io::Result<()>,
}

#[derive(Debug)]
enum Style {
    Lines,
    Table(Table),
    Posthoc(Posthoc),
}

impl<W: Write> TraceWriter<W> {
    /// A trace with no events yet.
    pub fn new(format: TraceFormat, out: W) -> Self {
        let style = match format {
            TraceFormat::JsonLines => Style::Lines,
            TraceFormat::Table => Style::Table(Table::default()),
            TraceFormat::Posthoc => Style::Posthoc(Posthoc::default()),
        };
        Self { out, style, written: Ok(()) }
    }

    /// The tracer for one query with these options.
    pub fn tracer(&mut self, options: &Options) -> impl FnMut(TraceEvent) + use<'_, W> {
        let (weight, mut is_first) = (options.weight(), true);
        move |event| {
            let (Ok(()), out) = (&self.written, &mut self.out) else { return };
            let (f, is_first) = (event.g + weight * event.h, std::mem::take(&mut is_first));
            self.written = match &mut self.style {
                Style::Lines => serde_json::to_writer(&mut *out, &event)
                    .map_err(io::Error::from)
                    .and_then(|()| writeln!(out)),
                Style::Table(table) => table.add(&event, f, is_first, out),
                Style::Posthoc(posthoc) => posthoc.add(&event, f, is_first, out),
            };
        }
    }

    /// Ends the trace, and says whether all of it was written.
    pub fn finish(mut self) -> io::Result<W> {
        self.written?;
        match self.style {
            Style::Lines => {}
            Style::Table(mut table) => table.flush(&mut self.out)?,
            Style::Posthoc(posthoc) => posthoc.finish(&mut self.out)?,
        }
        Ok(self.out)
    }
}
