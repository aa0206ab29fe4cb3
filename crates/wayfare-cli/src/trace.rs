//! Trace files.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use wayfare_api::{Error, Options, TraceFormat, TraceWriter, Tracer};

use crate::draft::Draft;
use crate::flags::QueryArgs;
use crate::output::{Failure, Output};

/// The trace files of one run. Queries that name the same file follow one another in it.
pub struct Traces<'a> {
    files: BTreeMap<PathBuf, TraceWriter<Draft>>,
    format: TraceFormat,
    inputs: &'a [&'a Path],
}

/// Runs a command's only query. Given a format and no file, its trace goes to standard output.
pub fn one<T>(
    args: &QueryArgs,
    options: &Options,
    inputs: &[&Path],
    out: &mut Output,
    work: impl FnOnce(Tracer) -> Result<T, Error>,
) -> Result<T, Failure> {
    let (Some(format), None) = (args.trace_format()?, options.trace()) else {
        let mut traces = Traces::new(args, inputs)?;
        let result = traces.record(Some(options), work)?;
        return Ok(traces.finish().map(|()| result)?);
    };
    out.through(|out| {
        let mut trace = TraceWriter::new(format, out);
        let result = work(Some(&mut trace.tracer(options)));
        if result.is_ok() {
            trace.finish()?;
        }
        Ok(result)
    })?
    .map_err(Failure::from)
}

impl<'a> Traces<'a> {
    /// No trace may replace one of `inputs`.
    pub fn new(args: &QueryArgs, inputs: &'a [&'a Path]) -> Result<Self, Error> {
        Ok(Self {
            files: BTreeMap::new(),
            format: args.trace_format()?.unwrap_or_default(),
            inputs,
        })
    }

    /// Runs `work`, giving it a tracer if it is a query whose options name a file.
    pub fn record<T>(
        &mut self,
        options: Option<&Options>,
        work: impl FnOnce(Tracer) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some((options, path)) = options.zip(options.and_then(Options::trace)) else {
            return work(None);
        };
        let file = match self.files.entry(path.to_owned()) {
            Entry::Occupied(file) => file.into_mut(),
            Entry::Vacant(place) => {
                place.insert(TraceWriter::new(self.format, Draft::create(path, self.inputs)?))
            }
        };
        work(Some(&mut file.tracer(options)))
    }

    pub fn finish(self) -> Result<(), Error> {
        let mut files = self.files.into_iter();
        files.try_for_each(|(path, trace)| {
            trace.finish().map_err(|error| Error::io(&path, &error))?.finish()
        })
    }
}
