//! What each column of an edge list holds.

use super::layout::{Layout, Row};
use crate::error::Error;
use crate::graphs::weight::{is_weight, normalize, unused_warning};
use crate::input::lines::is_any;
use crate::input::number::is_number;
use crate::options::invalid;

/// Column names for the source, with the most reliable first. `TARGETS` is in the same order.
const SOURCES: [&str; 12] = [
    "source", "from", "src", "u", "origin", "node1", "nodea", "vertex1", "id1", "start", "init",
    "parent",
];
const TARGETS: [&str; 15] = [
    "target",
    "to",
    "dst",
    "dest",
    "destination",
    "tgt",
    "v",
    "node2",
    "nodeb",
    "vertex2",
    "id2",
    "end",
    "term",
    "goal",
    "child",
];
const SUFFIXES: [&str; 9] =
    ["", "id", "node", "nodeid", "vertex", "name", "city", "station", "stopid"];
/// Numbers under these names are not weights.
const LABELS: [&str; 7] = ["", "id", "edgeid", "index", "key", "label", "unnamed0"];

pub struct Columns {
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    /// The column that says whether each edge is directed.
    pub direction: Option<usize>,
    /// The number of columns. `None` if there is no header.
    pub count: Option<usize>,
    /// The name of a column which suggests that edges run one way.
    pub one_way: Option<String>,
    pub warnings: Vec<String>,
}

impl Columns {
    /// `chosen` is the name of the weight's column, if the user gave it.
    pub fn new(layout: &Layout, chosen: Option<&str>) -> Result<Self, Error> {
        let (direction, count, one_way, warnings) = Default::default();
        let mut columns =
            Self { ends: [0, 1], weight: Some(2), direction, count, one_way, warnings };
        let Some((header, ends)) =
            layout.header.as_ref().and_then(|header| Some((header, ends(&header.fields)?)))
        else {
            return Ok(columns);
        };
        let names: Vec<String> = header.fields.iter().map(|name| normalize(name)).collect();
        let named = |any: &[&str]| names.iter().position(|name| any.contains(&name.as_str()));
        let has_direction =
            |&at: &usize| values(&layout.sample, at).any(|v| is_one_way(v).is_some());
        (columns.ends, columns.count) = (ends, Some(names.len()));
        columns.direction = [named(&["type"]), named(&["directed"]), named(&["direction"])]
            .into_iter()
            .flatten()
            .find(has_direction);
        columns.one_way = named(&["oneway", "reversecost", "bidirectional", "twoway"])
            .map(|at| header.fields[at].clone());
        columns.weight = match chosen {
            Some(chosen) => Some(column_named(header, &names, chosen)?),
            None => columns.find_weight(header, &names, &layout.sample)?,
        };
        for at in ends.into_iter().chain(columns.weight) {
            if let Some(twin) =
                (at + 1..names.len()).find(|&x| header.fields[x] == header.fields[at])
            {
                let message = format!("two columns are named {:?}; rename one", header.fields[at]);
                return Err(Error::bad_input(message).at(header.line, twin + 1));
            }
        }
        Ok(columns)
    }

    fn find_weight(
        &mut self,
        header: &Row,
        names: &[String],
        sample: &[Row],
    ) -> Result<Option<usize>, Error> {
        let others = || (0..names.len()).filter(|at| !self.ends.contains(at));
        let weights: Vec<usize> = others().filter(|&at| is_weight(&names[at])).collect();
        let list = || weights.iter().map(|&at| &*header.fields[at]).collect::<Vec<_>>().join(", ");
        match (&weights[..], weights.iter().find(|&&at| names[at] == "weight")) {
            ([], _) => {
                let is_numeric = |&at: &usize| {
                    let mut values = values(sample, at).peekable();
                    !LABELS.contains(&&*names[at])
                        && values.peek().is_some()
                        && values.all(is_number)
                };
                let warning =
                    others().find(is_numeric).map(|at| unused_warning(&header.fields[at]));
                self.warnings.extend(warning);
                Ok(None)
            }
            (&[only], _) => Ok(Some(only)),
            (_, Some(&weight)) => {
                self.warnings.push(format!(
                    "of the columns {}, the weight was read from {:?}; --cost-from names another",
                    list(),
                    header.fields[weight]
                ));
                Ok(Some(weight))
            }
            (&[_, second, ..], None) => Err(invalid(format!(
                "any of the columns {} could be the weight; add --cost-from with the name of one",
                list()
            ))
            .at(header.line, second + 1)),
        }
    }
}

fn column_named(header: &Row, names: &[String], chosen: &str) -> Result<usize, Error> {
    let exact = header.fields.iter().position(|name| name == chosen);
    exact.or_else(|| names.iter().position(|name| *name == normalize(chosen))).ok_or_else(|| {
        let all = header.fields.join(", ");
        invalid(format!("there is no column {chosen:?}; give --cost-from one of {all}"))
            .at_line(header.line)
    })
}

/// The fields of one column that are not empty.
fn values(rows: &[Row], at: usize) -> impl Iterator<Item = &str> {
    rows.iter()
        .filter_map(move |row| row.fields.get(at).map(String::as_str))
        .filter(|v| !v.is_empty())
}

/// The columns of the source and the target, if a row names them.
pub fn ends(header: &[String]) -> Option<[usize; 2]> {
    let names: Vec<String> = header.iter().map(|name| normalize(name)).collect();
    let column = |words: &[&str]| {
        let rank = |name: &str| {
            let bare = ["node", "id"].iter().filter_map(|prefix| name.strip_prefix(prefix));
            let ranks = bare.chain([name]).flat_map(|name| {
                words.iter().enumerate().filter_map(move |(rank, word)| {
                    let rest = name.strip_prefix(word)?;
                    Some((rank, SUFFIXES.iter().position(|suffix| *suffix == rest)?))
                })
            });
            ranks.min()
        };
        names.iter().enumerate().filter_map(|(at, name)| Some((rank(name)?, at))).min()
    };
    Some([column(&SOURCES)?.1, column(&TARGETS)?.1])
}

/// Parses a field of the direction column.
pub fn is_one_way(field: &str) -> Option<bool> {
    let is_directed = is_any(field, &["directed"]);
    (is_directed || is_any(field, &["undirected", "mutual"])).then_some(is_directed)
}
