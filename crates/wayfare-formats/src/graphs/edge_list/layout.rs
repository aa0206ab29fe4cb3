//! Finding an edge list's delimiter, its header and its first edge.

use super::columns::ends;
use super::comments::is_marked;
use crate::input::number::{is_missing, is_number};
use crate::input::records::{DELIMITERS, Records};

/// The header is looked for in this much of the text.
const HEAD_BYTES: usize = 1 << 16;
const HEAD_ROWS: usize = 256;

pub struct Layout {
    pub delimiter: u8,
    pub header: Option<Row>,
    /// The first rows of edges.
    pub sample: Vec<Row>,
    /// Whether a title or a comment calls the graph directed.
    pub mentions_direction: bool,
}

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub fields: Vec<String>,
    is_comment: bool,
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let end =
            text.as_bytes().get(..HEAD_BYTES).map(|head| head.iter().rposition(|&b| b == b'\n'));
        let head = end.map_or(text, |end| &text[..end.unwrap_or(0)]);
        let with_header = |delimiter| {
            let rows = rows(head, delimiter);
            let at = (0..rows.len()).find(|&at| is_header(&rows[at..], delimiter))?;
            Some((delimiter, Some(rows[at].clone()), rows[at + 1..].to_vec()))
        };
        let (delimiter, header, mut sample) =
            DELIMITERS.into_iter().find_map(with_header).unwrap_or_else(|| {
                let delimiter = delimiter(head);
                let rows = rows(head, delimiter).into_iter();
                let is_title = |row: &Row| row.is_comment || row.fields.len() < 2;
                (delimiter, None, rows.skip_while(is_title).collect())
            });
        // If every row begins with a comment mark, the marks are part of the data.
        if sample.iter().any(|row| !row.is_comment) {
            sample.retain(|row| !row.is_comment);
        }
        let above = head.lines().take(sample.first().map_or(0, |row| row.line - 1));
        let mut words = above.flat_map(|line| line.split([' ', '#', '%', ':', '(', ')']));
        let mentions_direction = words.any(|word| word.eq_ignore_ascii_case("directed"));
        Self { delimiter, header, sample, mentions_direction }
    }
}

/// Whether a text has the header of an edge list, or is rows of two words and perhaps a number.
pub fn recognizes(text: &str) -> bool {
    let Layout { header, sample, .. } = Layout::of(text);
    let is_word = |id: &&String| {
        let is_flag = ["true", "false"].iter().any(|flag| id.eq_ignore_ascii_case(flag));
        id.contains(char::is_alphanumeric) && !is_number(id) && !is_missing(id) && !is_flag
    };
    let words = |row: &Row| row.fields.iter().take(2).filter(is_word).count();
    let has_attributes = |row: &Row| row.fields.get(2).is_some_and(|third| third.starts_with('{'));
    let is_edge = |row: &Row| match &row.fields[..] {
        [_, _] => true,
        [_, _, weight] => is_number(weight),
        _ => false,
    };
    let is_cell = |field: &String| field == "." || field == "#";
    header.is_some()
        || sample.last().is_some_and(has_attributes)
        || sample.last().is_some_and(|last| is_edge(last) && words(last) > 0)
            && sample.iter().map(words).sum::<usize>() > sample.len()
            && !sample.iter().any(|row| row.fields.iter().any(is_cell))
}

fn rows(head: &str, delimiter: u8) -> Vec<Row> {
    let mut records = Records::new(head, delimiter);
    let row = || {
        let record = records.next()?;
        let is_comment = is_marked(record.text);
        let mut fields: Vec<_> = record.fields.iter().map(|&field| field.to_owned()).collect();
        if is_comment && delimiter == b' ' && !fields[0].contains(char::is_alphanumeric) {
            fields.remove(0);
        }
        Some(Row { line: record.line, fields, is_comment })
    };
    std::iter::from_fn(row).take(HEAD_ROWS).collect()
}

/// Whether the first of these rows is the header. A comment, or words separated by spaces, may be
/// ordinary text, so those must have as many fields as the next row.
fn is_header(rows: &[Row], delimiter: u8) -> bool {
    let Row { fields, is_comment, .. } = &rows[0];
    let has_ends = || ends(fields);
    if fields.len() < 2 || fields.iter().any(|name| name == "." || is_number(name)) {
        false
    } else if delimiter == b' ' || *is_comment {
        let fits = |below: &Row| {
            let is_below_header = ends(&below.fields).is_some();
            !(is_below_header || below.is_comment && *is_comment)
                && below.fields.len() == fields.len()
        };
        let is_close = |[from, to]: [usize; 2]| from.abs_diff(to) == 1 || fields.len() == 3;
        has_ends().is_some_and(is_close) && rows.get(1).is_some_and(fits)
    } else {
        has_ends().is_some()
    }
}

/// The delimiter of a list that has no header.
fn delimiter(head: &str) -> u8 {
    let is_row = |line: &&str| !line.is_empty() && !line.starts_with(['#', '%']);
    let last = head.lines().map(str::trim).rfind(is_row).unwrap_or_default();
    let last = last.split('{').next().unwrap_or(last);
    match last.split(' ').collect::<Vec<_>>()[..] {
        // Any comma here is the weight's decimal comma.
        [from, to, weight] if is_number(weight) && ![from, to].concat().contains([',', ';']) => {
            b' '
        }
        _ => DELIMITERS.into_iter().find(|&byte| last.contains(char::from(byte))).unwrap_or(b' '),
    }
}
