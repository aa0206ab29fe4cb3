//! Tells a comment from an edge whose first id begins with `#`, `%` or `//`.

use super::columns::Columns;
use crate::input::number::is_number;
use crate::input::records::Record;
use crate::map::ids::Ids;

const MARKS: [&str; 3] = ["#", "%", "//"];

/// Whether a text begins as a comment does.
pub fn is_marked(text: &str) -> bool {
    let text = text.trim_start();
    MARKS.iter().any(|mark| text.starts_with(mark))
}

/// A row that begins with a comment mark. It is classified after the other rows, when their nodes
/// are known.
pub struct MarkedRow {
    pub line: usize,
    text: String,
    fields: Vec<String>,
}

/// The classification of a marked row. The two `Likely` cases raise a warning.
#[derive(Clone, Copy, PartialEq)]
pub enum RowKind {
    Edge,
    LikelyEdge,
    LikelyComment,
    Comment,
}

/// What the unmarked rows of a list have in common.
#[derive(Clone, Copy)]
pub struct Context {
    pub is_spaced: bool,
    pub has_edges: bool,
    pub has_weights: bool,
}

impl MarkedRow {
    pub fn new(record: &Record) -> Self {
        let fields = record.fields.iter().map(|&field| field.to_owned()).collect();
        Self { line: record.line, text: record.text.to_owned(), fields }
    }

    pub fn record(&self) -> Record<'_> {
        let fields = self.fields.iter().map(String::as_str).collect();
        Record { line: self.line, text: &self.text, fields }
    }

    /// Whether an open quote makes the row continue on the next lines.
    pub fn spans_lines(&self) -> bool {
        self.text.trim_end().contains('\n')
    }

    /// Whether both ends are marked, as in `#1,#2`. A comment would not mark the second.
    pub fn has_marked_ends(&self, columns: &Columns) -> bool {
        columns.ends.iter().all(|&at| self.field(at).is_some_and(is_marked))
    }

    pub fn kind(&self, columns: &Columns, ids: &Ids, context: Context) -> RowKind {
        let first = self.field(0).unwrap_or_default();
        let (is_id, is_node) = (columns.ends.contains(&0), ids.has_text(first));
        let weight = columns.weight.and_then(|at| self.field(at));
        let has_attributes = columns.count.is_none() && weight.is_some_and(|w| w.starts_with('{'));
        let has_shape = columns.ends.iter().all(|&at| self.field(at).is_some())
            && (has_attributes
                || self.fields.len() <= columns.count.unwrap_or(3) && weight.is_none_or(is_number));
        // If spaces are the delimiter, a node's id may also be the first word of a sentence.
        if is_id && is_node && (has_shape || !context.is_spaced && self.fields.len() > 1) {
            return RowKind::Edge;
        }
        let unmarked = first.trim_start_matches(['#', '%', '/']);
        let names_a_node =
            columns.ends.iter().any(|&at| self.field(at).is_some_and(|id| ids.has_text(id)));
        let fits = weight.is_some() || !context.has_edges || names_a_node && !context.has_weights;
        if !has_shape || unmarked.is_empty() || unmarked.starts_with(char::is_whitespace) {
            RowKind::Comment
        } else if !is_id {
            if context.has_edges { RowKind::LikelyComment } else { RowKind::Edge }
        } else if ids.has_text(unmarked) {
            // An edge that was commented out.
            RowKind::LikelyComment
        } else if self.has_marked_ends(columns) {
            RowKind::Edge
        } else if !fits {
            RowKind::Comment
        } else if context.is_spaced {
            // Programs that write space-separated lists treat these rows as comments.
            RowKind::LikelyComment
        } else {
            RowKind::LikelyEdge
        }
    }

    fn field(&self, at: usize) -> Option<&str> {
        self.fields.get(at).map(String::as_str).filter(|field| !field.is_empty())
    }
}
