//! Text as numbered lines.

use std::str::FromStr;

use crate::error::Error;

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// The characters trimmed from its start.
    pub indent: usize,
    pub text: &'a str,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines().zip(1..).filter_map(|(line, number)| {
        let text = line.trim();
        let indent = line.chars().take_while(|character| character.is_whitespace()).count();
        (!text.is_empty()).then_some(Line { number, indent, text })
    })
}

impl<'a> Line<'a> {
    /// What follows `keyword`, if that is the first word, in any letter case.
    pub fn after(&self, keyword: &str) -> Option<&'a str> {
        let (first, rest) = self.text.split_once(char::is_whitespace).unwrap_or((self.text, ""));
        first.eq_ignore_ascii_case(keyword).then_some(rest.trim_start())
    }

    /// Gives an error the location of `part`, which is a slice of this line's text.
    pub fn locate(&self, part: &str, error: Error) -> Error {
        let [_, column] = line_and_column(self.text, offset(self.text, part));
        error.at(self.number, self.indent + column)
    }
}

/// Parses one field. In an error, `what` names the field and `form` describes a valid value.
pub fn field<T: FromStr>(text: &str, what: &str, form: &str) -> Result<T, Error> {
    // Spreadsheets write 12 as 12.0.
    let whole = text.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'));
    let text = whole.map_or(text, |(whole, _)| whole);
    text.parse().map_err(|_| Error::bad_input(format!("{what} is {:?}; use {form}", clip(text))))
}

/// The line and the column of a byte offset, counted from 1.
pub fn line_and_column(text: &str, offset: usize) -> [usize; 2] {
    let before = &text.as_bytes()[..offset.min(text.len())];
    let line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or(before);
    let breaks = before.iter().filter(|&&byte| byte == b'\n').count();
    [breaks + 1, String::from_utf8_lossy(line).chars().count() + 1]
}

/// The byte offset of `part`, which is a slice of `text`.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// Gives an error the location of `part`, which is a slice of `text`.
pub fn locate_slice(error: impl Into<Error>, text: &str, part: &str) -> Error {
    let [line, column] = line_and_column(text, offset(text, part));
    error.into().at(line, column)
}

/// The start of some input, short enough to quote.
pub fn clip(text: &str) -> &str {
    text.char_indices().nth(40).map_or(text, |(end, _)| &text[..end])
}

/// Whether a text is one of `words`, ignoring case.
pub fn is_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A parser's error message without the line and column at its end.
pub fn without_location(error: &dyn ToString) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

pub fn empty_file() -> Error {
    Error::bad_input(
        "the file holds no map; write one row per line, with '.' for free and '#' for a wall",
    )
}
