//! Tables with a row on each line.

use super::heading::{Heading, is_title, label_warnings};
use super::rows::{Rows, value};
use crate::error::Error;
use crate::input::lines::{clip, empty_file, lines};
use crate::input::number::check_point;
use crate::input::records::{DELIMITERS, Record, Records, has_decimal_commas};
use crate::map::GridMap;
use crate::options::Cells;

const EDGES: &str = "if the rows are the edges of a graph, add the header source,target,weight, \
                     or --directed or --undirected";

/// Reads a delimited table, or rows of bare digits. Title and header rows above it are skipped, as
/// is a column of row numbers under an empty corner.
pub fn read(text: &str, cells: Option<Cells>) -> Result<GridMap, Error> {
    let delimiter = delimiter(text)?;
    let Heading { first_line, is_indexed } = Heading::read(text, delimiter)?;
    let is_bare = delimiter == b' ' && is_bare(text, first_line);
    let has_commas = has_decimal_commas(text, delimiter);
    let (mut rows, mut records) = (Rows::new(cells)?, Records::new(text, delimiter));
    // The fields before the cells: the row's number, or the empty columns of a spreadsheet.
    let (mut margin, mut last_index) = (None, None);
    while let Some(Record { line, mut fields, .. }) = records.next() {
        let Some(&first) = fields.first().filter(|_| line >= first_line) else { continue };
        if first.starts_with('#') && is_title(&fields) && fields.iter().all(|f| value(f).is_err()) {
            continue;
        }
        let empty = fields.iter().take_while(|field| field.is_empty()).count();
        let margin = *margin.get_or_insert(if is_indexed { 1 } else { empty });
        if is_indexed {
            last_index = Some(index(first, last_index).map_err(|error| error.at(line, 1))?);
        } else if empty < margin {
            let message = "this cell is empty but those below it are not; put a number in it";
            return Err(Error::bad_input(message).at(first_line, empty + 1));
        } else if is_bare {
            fields = first.matches(|_| true).collect();
        }
        for (field, column) in fields.iter().zip(1..).skip(margin) {
            if has_commas {
                check_point(field).map_err(|error| error.at(line, column))?;
            }
            rows.push(field, || [line, column])?;
        }
        rows.end_row(|x| [line, margin + x + 1])?;
    }
    let [width, _] = rows.size();
    let mut warnings = if is_indexed { Vec::new() } else { label_warnings(&rows) };
    let may_be_edges = !is_bare && (2..=3).contains(&width);
    let hints = [&warnings[..], &Vec::from_iter(may_be_edges.then(|| EDGES.to_owned()))].concat();
    let has_other_digit = || (0..width).any(|x| rows.get([x, 0]) > 1.0);
    if is_bare && (2..=3).contains(&width) && has_other_digit() {
        warnings.push(
            "each digit was read as a cell; if each line is one number, end it with a comma".into(),
        );
    }
    Ok(GridMap { warnings, ..rows.finish(&hints)? })
}

fn delimiter(text: &str) -> Result<u8, Error> {
    let last = text.lines().rfind(|line| !line.trim().is_empty()).ok_or_else(empty_file)?;
    // Several rows are sampled, because a title may contain any character and the last row may be
    // cut short.
    let first = lines(text).map(|line| line.text).take(64);
    let rows = first.filter(|row| !row.contains(char::is_alphabetic)).take(2);
    let rows: Vec<_> = rows.chain([last.trim()]).filter(|row| !row.starts_with("# ")).collect();
    let is_in_rows = |&byte: &u8| rows.iter().any(|row| row.contains(char::from(byte)));
    let is_aligned = |row: &&str| row.split('\t').any(|field| field.trim().contains(' '));
    Ok(match DELIMITERS.into_iter().find(is_in_rows) {
        Some(b'\t') if rows.iter().any(is_aligned) => b' ',
        found => found.unwrap_or(b' '),
    })
}

/// Whether each digit is a cell. Otherwise lines that have only digits are a column of numbers.
fn is_bare(text: &str, first_line: usize) -> bool {
    let rows = || lines(text).filter(|line| line.number >= first_line).map(|line| line.text);
    let width = rows().next().map(str::len);
    rows().all(|row| row.bytes().all(|byte| byte.is_ascii_digit()))
        && (rows().all(|row| Some(row.len()) == width)
            || rows().any(|row| row.len() > 3 || row.len() > 1 && row.starts_with('0'))
            || rows().all(|row| row.bytes().all(|digit| digit <= b'1')))
}

/// Parses a row number, which must be one more than that of the row above.
fn index(field: &str, above: Option<f64>) -> Result<f64, Error> {
    let follows = |number: &f64| above.is_none_or(|above| *number == above + 1.0);
    value(field).ok().filter(follows).ok_or_else(|| {
        Error::bad_input(format!(
            "the header makes this column the rows' numbers, but {:?} is not the next; remove the \
             labels, or if this is a graph, list its edges under the header source,target,weight",
            clip(field)
        ))
    })
}
