//! Reading the rows of an edge list.

use wayfare::Graph;

use super::columns::{Columns, is_one_way};
use super::comments::{Context, MarkedRow, RowKind, is_marked};
use super::edges::{Edge, build, find_conflict};
use super::layout::Layout;
use crate::error::Error;
use crate::graphs::weight::{missing_error, some_missing};
use crate::input::lines::clip;
use crate::input::number::{check_point, is_number, number};
use crate::input::records::{Record, Records, has_decimal_commas};
use crate::map::GraphMap;
use crate::map::ids::Ids;
use crate::options::{OpenOptions, invalid};

const HEADER: &str = "name the columns in a header such as source,target,weight";

/// Reads a list, which is undirected unless [`directed`](OpenOptions::directed) or a `Type` column
/// says otherwise. [`cost_from`](OpenOptions::cost_from) names the column of the weights, which
/// every edge must then fill. Without a header, the fields are the source, the target and an
/// optional weight.
pub fn read(text: &str, options: &OpenOptions) -> Result<GraphMap, Error> {
    let layout = Layout::of(text);
    let columns = Columns::new(&layout, options.cost_from.as_deref())?;
    let header_line = layout.header.as_ref().map(|header| header.line);
    let first_line = header_line.map(|line| line + 1).or(layout.sample.first().map(|row| row.line));
    let (ids, edges, unweighted) = Default::default();
    let has_commas = has_decimal_commas(text, layout.delimiter);
    let mut reader = Reader { columns, options, has_commas, ids, edges, unweighted };
    let (mut records, mut marked) = (Records::new(text, layout.delimiter), Vec::new());
    while let Some(record) = records.next() {
        if !is_marked(record.text) {
            if first_line.is_some_and(|first| record.line >= first) {
                reader.push(&record)?;
            }
        } else if header_line.is_none_or(|header| record.line > header) {
            marked.push(MarkedRow::new(&record));
        }
    }
    let header_warning = reader.header_warning(&layout);
    let comment_warnings = reader.push_marked(marked, layout.delimiter == b' ')?;
    if reader.edges.is_empty() {
        let message = "the list has no edges; write one on each row, such as a,b,2.5";
        return Err(Error::bad_input(message));
    }
    let graph = build(&reader.edges, reader.columns.weight.unwrap_or(0) + 1)?;
    let others =
        [reader.weight_warning(), header_warning, reader.direction_warning(&layout, &graph)];
    let others = others.into_iter().chain(comment_warnings).flatten();
    let warnings = reader.columns.warnings.into_iter().chain(others).collect();
    Ok(GraphMap::with_ids(graph, reader.ids, warnings))
}

struct Reader<'a> {
    columns: Columns,
    options: &'a OpenOptions,
    has_commas: bool,
    ids: Ids,
    edges: Vec<Edge>,
    /// The lines that have no weight.
    unweighted: Vec<usize>,
}

impl Reader<'_> {
    fn push(&mut self, record: &Record) -> Result<(), Error> {
        let &Record { line, ref fields, .. } = record;
        let refuse = |at: usize, message: String| Err(Error::bad_input(message).at(line, at + 1));
        let field = |at: usize| fields.get(at).copied().filter(|field| !field.is_empty());
        let mut weight = self.columns.weight.and_then(field);
        let chosen = self.options.cost_from.as_deref();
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
                let name = chosen.unwrap_or("weight");
                weight = attribute(record.text, name).map_err(|error| error.at(line, 3))?;
            }
            (None, Some(third)) if self.edges.is_empty() && !is_number(third) => {
                let fix = format!("{HEADER}, and begin a title with #");
                return refuse(2, format!("this row is neither an edge nor a known header; {fix}"));
            }
            (None, _) if fields.len() > 3 => {
                return refuse(3, format!("the row has more than three fields; {HEADER}"));
            }
            (None, Some(_)) if chosen.is_some_and(|name| !name.eq_ignore_ascii_case("weight")) => {
                let message =
                    format!("--cost-from names a column, but there is no header; {HEADER}");
                return Err(invalid(message).at(line, 3));
            }
            _ => {}
        }
        let mut ends = [0; 2];
        for (end, at) in ends.iter_mut().zip(self.columns.ends) {
            *end = match field(at) {
                Some(id) if !id.contains('\n') => self.ids.add_text(id),
                Some(_) => return refuse(at, "a quote is left open; close it".into()),
                None => return refuse(at, "a node is missing; name both ends of the edge".into()),
            };
        }
        let column = self.columns.weight.unwrap_or(0) + 1;
        let read = |field| {
            if self.has_commas { check_point(field).and(number(field)) } else { number(field) }
        };
        let weight = weight.map(read).transpose().map_err(|error| error.at(line, column))?;
        if let (Some(name), None) = (chosen, weight) {
            return Err(missing_error(name).at(line, column));
        }
        self.unweighted.extend(weight.is_none().then_some(line));
        let stated = self.columns.direction.and_then(|at| Some((at, field(at)?)));
        let is_one_way = match (self.options.directed, stated) {
            (Some(forced), _) => forced,
            (None, None) => false,
            (None, Some((at, word))) => match is_one_way(word) {
                Some(is_one_way) => is_one_way,
                None => {
                    let word = clip(word);
                    return refuse(at, format!("the type is {word:?}; use Directed or Undirected"));
                }
            },
        };
        let weight = weight.unwrap_or(1.0);
        self.edges.push(Edge { ends, weight, line: line as u32, is_one_way });
        Ok(())
    }

    /// Adds the marked rows that are edges. Returns warnings for the rows that are ambiguous.
    fn push_marked(
        &mut self,
        rows: Vec<MarkedRow>,
        is_spaced: bool,
    ) -> Result<[Option<String>; 2], Error> {
        let has_edges = !self.edges.is_empty();
        let context =
            Context { is_spaced, has_edges, has_weights: has_edges && self.unweighted.is_empty() };
        // Rows with two marked ends go first, because their targets show that other marked rows are
        // edges.
        let (first, rest): (Vec<_>, _) =
            rows.into_iter().partition(|row| row.has_marked_ends(&self.columns));
        let (mut read, mut skipped) = (Vec::new(), Vec::new());
        for row in first.into_iter().chain(rest) {
            let kind = row.kind(&self.columns, &self.ids, context);
            read.extend((kind == RowKind::LikelyEdge).then_some(row.line));
            skipped.extend((kind == RowKind::LikelyComment).then_some(row.line));
            if matches!(kind, RowKind::Edge | RowKind::LikelyEdge) {
                self.push(&row.record())?;
            } else if row.spans_lines() {
                let message = "a quote in this comment is left open; close it";
                return Err(Error::bad_input(message).at_line(row.line));
            }
        }
        let warning = |lines: &[usize], outcome: &str| {
            Some(format!(
                "line {} ({} in all) could be an edge or a comment, and was {outcome}; put quotes \
                 around the first field of an edge, or a space after the mark of a comment",
                lines.iter().min()?,
                lines.len()
            ))
        };
        Ok([warning(&read, "read as an edge"), warning(&skipped, "skipped")])
    }

    fn weight_warning(&self) -> Option<String> {
        let has_column = self.columns.count.and(self.columns.weight).is_some();
        let (count, all) = (self.unweighted.len(), self.edges.len());
        let first = self.unweighted.iter().min().filter(|_| count < all || has_column)?;
        Some(some_missing(count, all, &format!("on line {first}")))
    }

    /// Warns if a header may have been read as an edge, or an edge as the header.
    fn header_warning(&self, layout: &Layout) -> Option<String> {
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

    fn direction_warning(&self, layout: &Layout, graph: &Graph) -> Option<String> {
        if self.options.directed.is_some() || self.columns.direction.is_some() {
            return None;
        }
        let cause = match (find_conflict(&self.edges, graph), &self.columns.one_way) {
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
            "the edges were read as running both ways, but {cause}; add --directed if they run one way, or else `--undirected` (`directed` false in a program)"
        ))
    }
}

/// Reads one value from the attributes that networkx puts at the end of a row: `{'weight': 3}`.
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
