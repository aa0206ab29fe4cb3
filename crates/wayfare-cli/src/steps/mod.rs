//! A file of steps, or standard input, read as it arrives.

pub mod agents;
pub mod pipeline;
pub mod splitter;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use wayfare_formats::{Level, Map};
use wayfare_runtime::{Error, Options, Session, Step, StepReader};

use self::splitter::StepSplitter;
use crate::args::map::MapArgs;
use crate::output;

const MAX_LINE_BYTES: u64 = 64 << 20;

pub struct Steps {
    name: PathBuf,
    input: BufReader<Box<dyn Read>>,
    reader: StepReader,
    /// Lines that arrived together, because they end in a bare carriage return.
    pending: VecDeque<String>,
    splitter: StepSplitter,
    /// Steps that were read ahead, with their lines.
    ahead: VecDeque<(usize, Step)>,
    lines_read: usize,
    /// The number of title lines above a scenario.
    titles: usize,
    /// The size of the grid. It becomes `None` after the warning that a scenario is for another
    /// map.
    map_size: Option<[usize; 2]>,
    /// The line on which the last step began.
    pub line: usize,
    /// The length of the input, if it is a file.
    pub size: Option<u64>,
    pub bytes_read: u64,
}

impl Steps {
    /// Opens a command's map and its steps, whose queries have these options unless they say otherwise.
    pub fn open(map: &MapArgs, path: &Path, options: Options) -> Result<(Session, Self), Error> {
        let level = map.read(&options)?;
        let (session, mut steps) = if let Level::Patches(patches) = level {
            let mut steps = Self::new(path, options)?;
            let first =
                steps.next()?.transpose().map_err(|error| steps.locate(error, steps.line))?;
            let session = Session::for_scenario(patches, first);
            (session.map_err(|error| error.in_file(&map.map))?, steps)
        } else {
            (Session::new(map.map_of(level, &options)?), Self::new(path, options)?)
        };
        steps.map_size =
            if let Map::Grid(map) = session.map() { Some(map.axes.size()) } else { None };
        Ok((session, steps))
    }

    pub fn new(path: &Path, options: Options) -> Result<Self, Error> {
        let (name, input, size): (_, Box<dyn Read>, _) = if path == Path::new("-") {
            ("standard input".into(), Box::new(wayfare_formats::decode(io::stdin())), None)
        } else {
            let file = File::open(path).map_err(|error| Error::io(path, &error))?;
            let size = file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
            (path.to_owned(), Box::new(wayfare_formats::decode(file)), size)
        };
        let (input, reader) = (BufReader::with_capacity(1 << 16, input), StepReader::new(options));
        let titles = size.and_then(|_| titles(path)).unwrap_or(0);
        let (pending, splitter, ahead, lines_read, line, bytes_read) = Default::default();
        Ok(Self {
            name,
            input,
            reader,
            pending,
            splitter,
            ahead,
            lines_read,
            titles,
            map_size: None,
            line,
            size,
            bytes_read,
        })
    }

    /// The next step, or what is wrong with it. The outer error is one that ends the input.
    pub fn next(&mut self) -> Result<Option<Result<Step, Error>>, Error> {
        let Some((line, step)) = self.ahead.pop_front() else { return self.read() };
        self.line = line;
        Ok(Some(Ok(step)))
    }

    /// All the steps that are left, which [`next`](Self::next) will still give. A bad one is an error.
    pub fn look_ahead(&mut self) -> Result<impl Iterator<Item = &Step> + Clone, Error> {
        while let Some(step) = self.read()? {
            let step = step.map_err(|error| self.locate(error, self.line))?;
            self.ahead.push_back((self.line, step));
        }
        Ok(self.ahead.iter().map(|(_, step)| step))
    }

    fn read(&mut self) -> Result<Option<Result<Step, Error>>, Error> {
        loop {
            while let Some(part) = self.splitter.pop() {
                self.line = part.line;
                let step = self.reader.line(&part.text).map_err(|error| part.locate(error));
                if let Some(step) = step.transpose() {
                    self.warn_of_another_map();
                    return Ok(Some(step));
                }
            }
            match self.next_line()? {
                Some(line) => {
                    self.lines_read += 1;
                    if self.lines_read > self.titles {
                        self.splitter.push(line, self.lines_read);
                    }
                }
                None if self.splitter.finish() => {}
                None => return Ok(None),
            }
            if self.splitter.unfinished_bytes() as u64 >= MAX_LINE_BYTES {
                let message = "this step is past the limit of 64 MiB; close its brackets";
                return Err(self.locate(Error::bad_input(message), self.lines_read));
            }
        }
    }

    /// Whether the next step has arrived whole, so that reading it will not wait.
    pub fn has_step_ready(&self) -> bool {
        let next = self.input.buffer().split_inclusive(|&byte| byte == b'\n').next();
        let is_step = |line: &[u8]| {
            line.first().is_some_and(|&first| first == b'{' || first.is_ascii_digit())
        };
        next.is_some_and(|line| line.ends_with(b"\n") && is_step(line))
    }

    /// Adds this file and a line to an error.
    pub fn locate(&self, error: Error, line: usize) -> Error {
        match error.place() {
            Some(_) => error.in_file(&self.name),
            None => Error::new(error.kind(), error.to_string()).at_line(line).in_file(&self.name),
        }
    }

    /// Adds this file to an error that names its own lines, or is about no one line.
    pub fn in_file(&self, error: Error) -> Error {
        error.in_file(&self.name)
    }

    /// The error for input that turned out to hold no step.
    pub fn empty(&self) -> Error {
        let message =
            r#"there are no steps; write one per line, such as {"from": [0, 0], "to": [9, 4]}"#;
        Error::bad_input(message).in_file(&self.name)
    }

    fn warn_of_another_map(&mut self) {
        let Some(stated @ [columns, rows]) = self.reader.map_size() else { return };
        if let Some([width, height]) = self.map_size.take_if(|size| *size != stated) {
            output::warn(format_args!(
                "{}:{}: this row is for a map of {columns}x{rows}, but the map is {width}x{height}; check that the files belong together",
                self.name.display(),
                self.line
            ));
        }
    }

    fn next_line(&mut self) -> Result<Option<String>, Error> {
        if self.pending.is_empty() {
            let mut bytes = Vec::new();
            let read = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
            let count = read.map_err(|error| Error::io(&self.name, &error))? as u64;
            if count == MAX_LINE_BYTES {
                let error = Error::bad_input(
                    "the line is past the limit of 64 MiB; write one step per line",
                );
                return Err(self.locate(error, self.lines_read + 1));
            }
            self.bytes_read += count;
            let text = String::from_utf8_lossy(&bytes);
            self.pending.extend(text.lines().flat_map(|line| line.split('\r')).map(str::to_owned));
        }
        Ok(self.pending.pop_front())
    }
}

/// The number of title lines above the `version` line of a scenario.
fn titles(file: &Path) -> Option<usize> {
    let mut start = Vec::new();
    wayfare_formats::decode(File::open(file).ok()?).take(1024).read_to_end(&mut start).ok()?;
    let is_version = |line: &str| {
        line.to_ascii_lowercase().trim_start_matches(['"', ' ']).starts_with("version")
    };
    let text = String::from_utf8_lossy(&start);
    let mut lines = text
        .lines()
        .take(8)
        .take_while(|line| !line.contains(['{', '[']) && !line.contains(".map"));
    lines.position(is_version)
}
