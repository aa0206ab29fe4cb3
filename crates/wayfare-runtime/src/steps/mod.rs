//! The steps of a batch, read from JSON Lines or a scenario file.

pub mod crowd;
mod named_crowd;
mod object;
pub mod probe;
pub mod session;
pub mod watch;

use serde_json::{Map, Value};
use wayfare::{Cell, ErrorKind};
use wayfare_formats::scenario::{self, Row};

pub(crate) use self::named_crowd::{NamedCrowd, Ticked};
use crate::keys::with_plain_keys;
use crate::{CrowdStep, Edit, Error, MeshEdit, Options, Point, Probe, Request, Watch};

const FORM: &str = r#"write one step per line, such as {"from": [0, 0], "to": [9, 4]}"#;
/// Keys that are the user's own notes on a step.
const NOTES: [&str; 4] = ["comment", "expect", "id", "name"];

/// One thing for a [`Session`](crate::Session) to do.
#[derive(Clone, Debug)]
pub enum Step {
    /// Find a path.
    Query(Box<Request>),
    /// Say whether a path exists.
    Reachable(Box<Request>),
    /// Change cells, a link or a passage.
    Edit(Edit),
    /// Change the obstacles, the paint, the level geometry or the tiles of a navmesh.
    MeshEdit(MeshEdit),
    /// Ask a navmesh for a point or a height.
    Probe(Box<Probe>),
    /// Watch a path, so that the reply to an edit says if it broke; or say how far its unit has come, or stop watching it.
    Watch(Box<Watch>),
    /// Add, change, order or remove agents, or let time pass for them.
    Crowd(Box<CrowdStep>),
    /// The first step of a dynamic scenario, with the size of its grid. See [`Session::for_scenario`](crate::Session::for_scenario).
    Begin([usize; 2]),
    /// Lay the patch with this number on the grid, its top-left cell here.
    Patch(usize, Cell),
}

/// Reads steps one line at a time.
#[derive(Clone, Debug, Default)]
pub struct StepReader {
    options: Options,
    scenario: scenario::Reader,
    /// Whether some line has been read as part of a scenario.
    is_scenario: bool,
}

impl StepReader {
    /// A reader whose queries have these options unless their line says otherwise.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Reads the next line. Blank lines, comments and a scenario's header hold no step. An error
    /// may name a column, which is counted in this line.
    pub fn line(&mut self, line: &str) -> Result<Option<Step>, Error> {
        // A spreadsheet pads its empty rows with delimiters.
        let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        if text.is_empty() || Self::is_comment(text) {
            return Ok(None);
        } else if text.starts_with('{') {
            return self.object(object::read(line)?).map(Some);
        }
        let row = self.scenario.line(line).map_err(|error| {
            match self.is_scenario || line.contains(".map") {
                true => error,
                false => Error::bad_input(format!(
                    "this is neither a JSON object nor a scenario row; {FORM}, and begin a title with #"
                )),
            }
        })?;
        self.is_scenario = true;
        let query = |from, to| {
            Step::Query(Box::new(Request::new(Some(from), vec![to], self.options.clone())))
        };
        Ok(match row {
            Some(Row::Query { from, to, .. }) => Some(query(from.into(), to.into())),
            Some(Row::VoxelQuery { from, to, .. }) => Some(query(from.into(), to.into())),
            Some(Row::MeshQuery { from, to, .. }) => Some(query(from.into(), to.into())),
            Some(Row::Begin { width, height, .. }) => Some(Step::Begin([width, height])),
            Some(Row::Patch { patch, at, .. }) => Some(Step::Patch(patch, at)),
            None => None,
        })
    }

    /// Whether a line is a comment or a Markdown fence.
    pub fn is_comment(line: &str) -> bool {
        ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
    }

    /// The width and height that the last row of a scenario gave for its map.
    pub fn map_size(&self) -> Option<[usize; 2]> {
        self.scenario.map_size()
    }

    fn object(&self, mut object: Map<String, Value>) -> Result<Step, Error> {
        if let Some(edit) = Edit::read(&object) {
            return edit.map(Step::Edit);
        } else if let Some(edit) = MeshEdit::read(&object) {
            return edit.map(Step::MeshEdit);
        } else if let Some(step) = CrowdStep::read(&mut object, &self.options) {
            return step.map(|step| Step::Crowd(step.into()));
        } else if let Some(probe) = Probe::read(&mut object, &self.options) {
            return probe.map(|probe| Step::Probe(probe.into()));
        } else if let Some(watch) = Watch::read(&mut object, self) {
            return watch.map(|watch| Step::Watch(watch.into()));
        }
        Ok(match object.remove("reachable") {
            Some(fields) => Step::Reachable(self.request(reachable_query(fields, object)?)?),
            None => Step::Query(self.request(object)?),
        })
    }

    fn request(&self, mut object: Map<String, Value>) -> Result<Box<Request>, Error> {
        let from = object.remove("from").map(Point::from);
        let to_any = object.remove("to_any").filter(|goals| !goals.is_null());
        let to = match (object.remove("to"), to_any) {
            (to, None) => Vec::from_iter(to),
            (None, Some(Value::Array(goals))) if !goals.is_empty() => goals,
            _ => {
                return Err(Error::new(
                    ErrorKind::InvalidOption,
                    "to_any is a list of one goal or more, such as [[9, 4], [2, 7]], in place of to",
                ));
            }
        };
        let mut options = self.options.clone();
        object.iter().try_for_each(|(name, value)| options.set_json(name, value))?;
        let to = to.into_iter().map(Point::from).collect();
        Ok(Box::new(Request::new(from, to, options)))
    }
}

/// The keys of a `reachable` step as those of a query.
fn reachable_query(fields: Value, beside: Map<String, Value>) -> Result<Map<String, Value>, Error> {
    let Value::Object(fields) = fields else {
        return Err(Error::bad_input(
            r#"cannot read this step; write {"reachable": {"from": POINT, "to": POINT}}"#,
        ));
    };
    let query = merged(fields, beside)?;
    match query.get("trace") {
        None | Some(Value::Null) => Ok(query),
        Some(_) => {
            Err(Error::new(ErrorKind::InvalidOption, "reachable has no trace; leave it out"))
        }
    }
}

/// All the keys of a question, whose options may be among its `fields` or `beside` them.
fn merged(
    fields: Map<String, Value>,
    mut beside: Map<String, Value>,
) -> Result<Map<String, Value>, Error> {
    for (key, value) in with_plain_keys(fields) {
        if !NOTES.contains(&key.as_str()) && beside.insert(key.clone(), value).is_some() {
            return Err(Error::bad_input(format!("the key {key:?} is given twice; remove one")));
        }
    }
    Ok(beside)
}
