//! Delimited text as numbered rows of fields.

use super::number::is_number;
use crate::error::Error;
use crate::options::invalid;

/// A row that has a field which is not empty.
pub struct Record<'a> {
    pub line: usize,
    /// The row as it is in the file.
    pub text: &'a str,
    /// Quotes and surrounding spaces are removed, and so are empty fields at the end of the row.
    pub fields: Vec<&'a str>,
}

/// The rows of a text. If the delimiter is a space, any run of spaces and tabs separates two
/// fields.
pub struct Records<'a> {
    text: &'a str,
    delimiter: u8,
    reader: csv::Reader<&'a [u8]>,
    record: csv::StringRecord,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self { text, delimiter, reader, record: csv::StringRecord::new() }
    }

    pub fn next(&mut self) -> Option<Record<'_>> {
        let start = loop {
            let start = self.reader.position().clone();
            // Reading fails only on bytes that are not UTF-8.
            self.reader.read_record(&mut self.record).ok().filter(|&has_more| has_more)?;
            if self.record.iter().any(|field| !field.trim().is_empty()) {
                break start;
            }
        };
        let read = &self.text[start.byte() as usize..self.reader.position().byte() as usize];
        let text = read.trim_start_matches(['\r', '\n']);
        let blank_lines = read[..read.len() - text.len()].matches('\n').count();
        let mut fields = Vec::with_capacity(self.record.len());
        match self.delimiter {
            b' ' if text.contains('\t') && !text.contains('"') => {
                fields.extend(text.split_whitespace());
            }
            b' ' => fields.extend(self.record.iter().map(trim).filter(|field| !field.is_empty())),
            _ => fields.extend(self.record.iter().map(trim)),
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Some(Record { line: start.line() as usize + blank_lines, text, fields })
    }
}

/// Removes spaces, and also quotes that follow a space, which the `csv` crate keeps.
#[inline]
fn trim(field: &str) -> &str {
    match field.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => field,
        _ => {
            let field = field.trim();
            field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim)
        }
    }
}

/// Whether some field is a number with a decimal comma.
pub fn has_decimal_commas(text: &str, delimiter: u8) -> bool {
    let is_match = |field: &str| field.contains(',') && is_number(field.trim().trim_matches('"'));
    delimiter != b','
        && text.contains(',')
        && text.split([char::from(delimiter), '\n']).any(is_match)
}

/// The supported delimiters in the order of detection: the rarest in ordinary text is first.
pub const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b' '];

/// Refuses a delimiter that the readers do not support.
pub fn check_delimiter(delimiter: char) -> Result<u8, Error> {
    DELIMITERS.into_iter().find(|&known| char::from(known) == delimiter).ok_or_else(|| {
        invalid(format!(
            "cannot part fields with {delimiter:?}; use a comma, semicolon, tab or space"
        ))
    })
}
