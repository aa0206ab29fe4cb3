//! Tables whose rows are in brackets: JSON, and the arrays that Python and NumPy print.

use super::rows::Rows;
use crate::error::Error;
use crate::input::lines::{clip, empty_file, line_and_column};
use crate::map::GridMap;
use crate::options::Cells;

const SHAPE: &str = "write an array of rows of numbers, such as [[0, 1], [0, 0]]";

/// The offset of the outer bracket, if the text begins with it or with code such as `grid =
/// np.array(`.
pub fn opening(text: &str) -> Option<usize> {
    let is_code = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_.=(".contains(c);
    let (at, _) = text.trim_start().char_indices().take(80).find(|&(_, c)| !is_code(c))?;
    let (code, rest) = text.trim_start().split_at(at);
    (rest.starts_with('[') && (at == 0 || code.trim_end().ends_with(['=', '('])))
        .then_some(text.len() - rest.len())
}

/// Reads an array of rows of numbers, which may be quoted, or of `true` and `false`. As in a printed
/// NumPy array, spaces may stand for the commas.
pub fn read_json(text: &str, cells: Option<Cells>) -> Result<GridMap, Error> {
    let refuse = |at: usize, message: String| {
        let [line, column] = line_and_column(text, at);
        Err(Error::bad_input(message).at(line, column))
    };
    let (bytes, mut rows) = (text.as_bytes(), Rows::new(cells)?);
    let Some(mut at) = opening(text) else { return refuse(0, format!("expected [; {SHAPE}")) };
    let (mut depth, mut follows_item) = (0, false);
    loop {
        let Some(&byte) = bytes.get(at) else {
            return refuse(at, "the file ends before the last ]; add what is missing".into());
        };
        let mut length = 1;
        match byte {
            b' ' | b'\t' | b'\r' | b'\n' => {}
            b',' if follows_item => follows_item = false,
            b'[' if depth < 2 => (depth, follows_item) = (depth + 1, false),
            b']' if depth == 1 => break,
            b']' => {
                rows.end_row(|_| line_and_column(text, at))?;
                (depth, follows_item) = (1, true);
            }
            b'[' => return refuse(at, format!("the array has more than two dimensions; {SHAPE}")),
            b',' => return refuse(at, "a value is missing before this comma; add it".into()),
            _ => {
                let field;
                (field, length) = token(&text[at..]);
                if field == "..." {
                    let fix = "save the whole array with numpy.save or numpy.savetxt";
                    return refuse(at, format!("printing left out some cells here; {fix}"));
                } else if depth < 2 {
                    return refuse(at, format!("{:?} is not in a row; {SHAPE}", clip(field)));
                }
                rows.push(field, || line_and_column(text, at))?;
                follows_item = true;
            }
        }
        at += length;
    }
    let rest = text[at + 1..].trim();
    let closes_call = rest.trim_end_matches(';').ends_with(')') && !rest.contains('[');
    match rest {
        _ if rows.size()[1] == 0 => Err(empty_file()),
        "" | ";" => rows.finish(&[]),
        _ if closes_call => rows.finish(&[]),
        _ => refuse(at + 1, format!("{:?} follows the array; remove it", clip(rest))),
    }
}

/// The value at the start of a text, without its quotes, and the bytes that it takes.
#[inline]
fn token(text: &str) -> (&str, usize) {
    if let quote @ (b'"' | b'\'') = text.as_bytes()[0]
        && let Some((inside, _)) = text[1..].split_once(char::from(quote))
    {
        return (inside.trim(), inside.len() + 2);
    }
    let ends = |byte: u8| matches!(byte, b',' | b'[' | b']' | b' ' | b'\t' | b'\r' | b'\n');
    let length = text.bytes().position(ends).unwrap_or(text.len());
    (&text[..length], length)
}
