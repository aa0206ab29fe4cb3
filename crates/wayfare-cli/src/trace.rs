//! Trace files.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use wayfare_formats::resolve_inside;
use wayfare_runtime::{AtomicFile, Error, Options, TraceFormat, TraceWriter, Tracer};

use crate::args::query::QueryArgs;
use crate::output::{Failure, Output, atomic_file};

/// The most that is read of a file to tell whether it is a trace.
const HEAD_BYTES: u64 = 1 << 20;

/// A trace with no events is empty. An empty file counts as one only with one of these extensions.
const EXTENSIONS: [&str; 3] = ["jsonl", "json", "trace"];

/// The trace files of one run. Queries that name the same file follow one another in it.
pub struct Traces<'a> {
    /// Keyed by the resolved path if there is one, so that two spellings of a path share a file.
    files: BTreeMap<PathBuf, TraceWriter<AtomicFile>>,
    /// The file that `--trace` names. The user typed it, so it may be anywhere.
    typed: Option<PathBuf>,
    format: TraceFormat,
    inputs: &'a [&'a Path],
}

/// Runs a command's only query. Given a format and no file, its trace goes to standard output.
pub fn single_query<T>(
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
    out.with_writer(|out| {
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
            typed: args.options()?.trace().map(Path::to_owned),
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
        let is_typed = self.typed.as_deref() == Some(path);
        let resolved = in_working_folder(path).or_else(|| is_typed.then(|| path.to_owned()));
        let resolved = resolved
            .ok_or_else(|| refusal(path, "leave the working folder; name a file inside it"))?;
        let file = match self.files.entry(resolved) {
            Entry::Occupied(file) => file.into_mut(),
            Entry::Vacant(place) => {
                if !is_typed && !may_replace(path).map_err(|error| Error::io(path, &error))? {
                    return Err(refusal(path, "replace a file that is not a trace; name another"));
                }
                place.insert(TraceWriter::new(self.format, atomic_file::create(path, self.inputs)?))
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

/// Resolves a path. `None` if it is outside the working folder.
fn in_working_folder(path: &Path) -> Option<PathBuf> {
    let folder = std::env::current_dir().ok()?;
    resolve_inside(&folder, path.strip_prefix(&folder).unwrap_or(path))
}

/// Whether there is no file at this path, or one that is a trace.
fn may_replace(path: &Path) -> io::Result<bool> {
    if !path.is_file() {
        return path.try_exists().map(|exists| !exists);
    }
    let mut line = Vec::new();
    BufReader::new(File::open(path)?.take(HEAD_BYTES)).read_until(b'\n', &mut line)?;
    if line.is_empty() {
        let extension = path.extension().unwrap_or_default();
        return Ok(EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)));
    }
    Ok(TraceFormat::of(&String::from_utf8_lossy(&line)).is_some())
}

fn refusal(path: &Path, what: &str) -> Error {
    Error::bad_input(format!("the trace {path:?} of a step may not {what}, or use --trace"))
}
