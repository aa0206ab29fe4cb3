//! Grids as tables.

use std::fmt::Write;

use wayfare::Grid;

use crate::cells::numbers;
use crate::error::Error;
use crate::number::Short;
use crate::records::check_delimiter;

/// Writes a row on each line, with a comma, semicolon, tab or space between the cells.
///
/// If every free cell costs 1, then 0 is free and 1 is a wall. Otherwise the numbers are costs, with
/// 0 for a wall, to be read with [`Cells::Costs`](crate::Cells::Costs).
pub fn write(grid: &Grid, delimiter: char) -> Result<String, Error> {
    check_delimiter(delimiter)?;
    let mut text = String::new();
    for mut row in numbers(grid).1 {
        match grid.width() {
            // A column of whole numbers would look like rows of bare digits.
            1 => text.extend(row.next().map(|number| format!("{number:?}"))),
            _ => push_row(&mut text, row, delimiter),
        }
        text.push('\n');
    }
    Ok(text)
}

/// Writes the same numbers as [`write()`], as a JSON array of rows.
pub fn write_json(grid: &Grid) -> Result<String, Error> {
    let mut text = String::new();
    for row in numbers(grid).1 {
        text.push_str(if text.is_empty() { "[\n[" } else { "],\n[" });
        push_row(&mut text, row, ',');
    }
    Ok(text + "]\n]\n")
}

fn push_row(text: &mut String, row: impl Iterator<Item = f64>, delimiter: char) {
    for number in row {
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{delimiter}", Short(number));
    }
    text.pop();
}
