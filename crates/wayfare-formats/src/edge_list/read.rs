//! Reading the rows of an edge list.

use std::sync::Arc;

use wayfare::Graph;

use super::columns::{Columns, is_one_way};
use super::edges::{Edge, build, opposed};
use super::layout::{Layout, is_comment};
use crate::error::Error;
use crate::ids::Ids;
use crate::lines::clip;
use crate::map::GraphMap;
use crate::number::{check_point, is_number, number};
use crate::options::OpenOptions;
use crate::records::{Record, Records, has_decimal_commas};

const HEADER: &str = "name the columns in a header such as source,target,weight";

/// Reads a list, which is undirected unless [`directed`](OpenOptions::directed) or a `Type` column
/// says otherwise. [`cost_from`](OpenOptions::cost_from) names the column of the weights. Without a
/// header, the fields are the source, the target and perhaps the weight.
pub fn read(text: &str, options: &OpenOptions) -> Result<GraphMap, Error> {
    let layout = Layout::of(text);
    let columns = Columns::new(&layout, options.cost_from.as_deref())?;
    let Some(first_line) = layout.sample.first().map(|row| row.line) else {
        let message = "the list has no edges; write one on each row, such as a,b,2.5";
        return Err(Error::bad_input(message));
    };
    let (ids, edges, unweighted) = Default::default();
    let has_commas = has_decimal_commas(text, layout.delimiter);
    let mut list = List { columns, options, has_commas, ids, edges, unweighted };
    let mut records = Records::new(text, layout.delimiter);
    while let Some(record) = records.next() {
        if record.line >= first_line && !is_comment(&record) {
            list.push(&record)?;
        }
    }
    let graph = build(&list.edges, list.columns.weight.unwrap_or(0) + 1)?;
    let doubts =
        [list.weight_doubt(), list.header_doubt(&layout), list.direction_doubt(&layout, &graph)];
    let warnings = list.columns.warnings.into_iter().chain(doubts.into_iter().flatten()).collect();
    Ok(GraphMap { graph, ids: Arc::new(list.ids), warnings, set_aside: Vec::new() })
}

struct List<'a> {
    columns: Columns,
    options: &'a OpenOptions,
    has_commas: bool,
    ids: Ids,
    edges: Vec<Edge>,
    /// The lines that have no weight.
    unweighted: Vec<usize>,
}

impl List<'_> {
    fn push(&mut self, record: &Record) -> Result<(), Error> {
        let &Record { line, ref fields, .. } = record;
        let refuse = |at: usize, message: String| Err(Error::bad_input(message).at(line, at + 1));
        let field = |at: usize| fields.get(at).copied().filter(|field| !field.is_empty());
        let mut weight = self.columns.weight.and_then(field);
        match (self.columns.count, weight) {
            (Some(count), _) if fields.len() > count => {
                let fix = "put quotes around a field that holds the delimiter";
                let length = fields.len();
                return refuse(
                    count,
                    format!("the row has {length} fields but the header has {count}; {fix}"),
                );
            }
            (None, Some(first)) if first.starts_with('{') => {
                let name = self.options.cost_from.as_deref().unwrap_or("weight");
                weight = attribute(record.text, name).map_err(|error| error.at(line, 3))?;
            }
            (None, Some(third)) if self.edges.is_empty() && !is_number(third) => {
                let fix = format!("{HEADER}, and begin a title with #");
                return refuse(2, format!("this row is neither an edge nor a known header; {fix}"));
            }
            (None, _) if fields.len() > 3 => {
                return refuse(3, format!("the row has more than three fields; {HEADER}"));
            }
            _ => {}
        }
        let mut ends = [0; 2];
        for (end, at) in ends.iter_mut().zip(self.columns.ends) {
            *end = match field(at) {
                Some(id) if !id.contains('\n') => self.ids.add_typed(id),
                Some(_) => return refuse(at, "a quote is left open; close it".into()),
                None => return refuse(at, "a node is missing; name both ends of the edge".into()),
            };
        }
        let column = self.columns.weight.unwrap_or(0) + 1;
        let read = |field| {
            if self.has_commas { check_point(field).and(number(field)) } else { number(field) }
        };
        let weight = weight.map(read).transpose().map_err(|error| error.at(line, column))?;
        self.unweighted.extend(weight.is_none().then_some(line));
        let stated = self.columns.direction.and_then(|at| Some((at, field(at)?)));
        let is_one_way = match (self.options.directed, stated) {
            (Some(told), _) => told,
            (None, None) => false,
            (None, Some((at, word))) => match is_one_way(word) {
                Some(is_one_way) => is_one_way,
                None => {
                    let word = clip(word);
                    return refuse(at, format!("the type is {word:?}; use Directed or Undirected"));
                }
            },
        };
        self.edges.push(Edge {
            ends,
            weight: weight.unwrap_or(1.0),
            line: line as u32,
            is_one_way,
        });
        Ok(())
    }

    fn weight_doubt(&self) -> Option<String> {
        let has_column = self.columns.count.and(self.columns.weight).is_some();
        let (count, all) = (self.unweighted.len(), self.edges.len());
        let first = self.unweighted.first().filter(|_| count < all || has_column)?;
        Some(format!(
            "{count} of {all} edges have no weight and were given 1, the first on line {first}"
        ))
    }

    /// A header may have been taken for an edge, or an edge for the header.
    fn header_doubt(&self, layout: &Layout) -> Option<String> {
        let Some(header) = &layout.header else {
            let (first, rest) = self.edges.split_first()?;
            let stands_apart = rest.len() > 1
                && self.unweighted.first() == Some(&(first.line as usize))
                && rest.iter().all(|edge| edge.ends.iter().all(|end| !first.ends.contains(end)));
            return stands_apart.then(|| {
                format!("line {} was read as an edge; if it is not one, {HEADER}", first.line)
            });
        };
        let names = self.columns.ends.map(|at| &header.fields[at]);
        let name = names.into_iter().find(|name| self.ids.text(name).is_some())?;
        Some(format!(
            "line {} was read as the header, but {name:?} is a node too; keep one header, above every edge",
            header.line
        ))
    }

    fn direction_doubt(&self, layout: &Layout, graph: &Graph) -> Option<String> {
        if self.options.directed.is_some() || self.columns.direction.is_some() {
            return None;
        }
        let cause = match (opposed(&self.edges, graph), &self.columns.one_way) {
            (Some([there, back]), _) => format!(
                "lines {} and {} give the two ways between {} and {} different weights, of which the cheaper counts",
                there.line,
                back.line,
                self.ids.id(there.ends[0]),
                self.ids.id(there.ends[1])
            ),
            (None, Some(name)) => format!("the column {name:?} was not used"),
            (None, None) if layout.mentions_direction => "the text above them says directed".into(),
            (None, None) => return None,
        };
        Some(format!(
            "the edges were read as running both ways, but {cause}; add --directed or --undirected"
        ))
    }
}

/// One value from the `{'weight': 3}` that networkx ends a row with.
fn attribute<'a>(row: &'a str, name: &str) -> Result<Option<&'a str>, Error> {
    let all = row.split_once('{').map_or("", |(_, all)| all).trim_end().trim_end_matches('}');
    let mut pairs = all.split(',').filter_map(|pair| pair.split_once(':'));
    match pairs.find(|(key, _)| key.trim().trim_matches(['\'', '"']) == name) {
        Some((_, value)) => Ok(Some(value.trim())),
        None if all.trim().is_empty() => Ok(None),
        None => Err(Error::bad_input(format!(
            "the edge has attributes but no {name:?}; add --cost-from with the weight's name"
        ))),
    }
}
