//! A file of steps, or standard input, read as it arrives.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use wayfare_api::{Error, Options, Step, StepReader};

const MAX_LINE_BYTES: u64 = 64 << 20;

pub struct Steps {
    name: PathBuf,
    input: BufReader<Box<dyn Read>>,
    reader: StepReader,
    /// Lines that arrived together, because they end in a bare carriage return.
    pending: VecDeque<String>,
    /// The number of the last line read.
    pub line: usize,
    /// The length of the input, if it is a file.
    pub size: Option<u64>,

    pub bytes_read: u64,
}

impl Steps {
    pub fn open(path: &Path, options: Options) -> Result<Self, Error> {
        let (name, input, size): (_, Box<dyn Read>, _) = if path == Path::new("-") {
            ("standard input".into(), Box::new(wayfare_formats::decode(io::stdin())), None)
        } else {
            let file = File::open(path).map_err(|error| Error::io(path, &error))?;
            let size = file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
            (path.to_owned(), Box::new(wayfare_formats::decode(file)), size)
        };
        let (input, reader) = (BufReader::with_capacity(1 << 16, input), StepReader::new(options));
        Ok(Self { name, input, reader, pending: VecDeque::new(), line: 0, size, bytes_read: 0 })
    }

    /// The next step, or what is wrong with its line. The outer error is one that ends the input.
    pub fn next(&mut self) -> Result<Option<Result<Step, Error>>, Error> {
        while let Some(line) = self.next_line()? {
            self.line += 1;
            if let Some(step) = self.reader.line(&line).transpose() {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Whether the next step has arrived whole, so that reading it will not wait.
    pub fn has_step_ready(&self) -> bool {
        let next = self.input.buffer().split_inclusive(|&byte| byte == b'\n').next();
        let is_step = |line: &[u8]| {
            line.first().is_some_and(|&first| first == b'{' || first.is_ascii_digit())
        };
        next.is_some_and(|line| line.ends_with(b"\n") && is_step(line))
    }

    /// Names this file and one of its lines in an error.
    pub fn locate(&self, error: Error, line: usize) -> Error {
        Error::new(error.kind(), error.to_string()).at_line(line).in_file(&self.name)
    }

    /// The error for input that turned out to hold no step.
    pub fn empty(&self) -> Error {
        let message =
            r#"there are no steps; write one per line, such as {"from": [0, 0], "to": [9, 4]}"#;
        Error::bad_input(message).in_file(&self.name)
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
                return Err(self.locate(error, self.line + 1));
            }
            self.bytes_read += count;
            let text = String::from_utf8_lossy(&bytes);
            self.pending.extend(text.lines().flat_map(|line| line.split('\r')).map(str::to_owned));
        }
        Ok(self.pending.pop_front())
    }
}
