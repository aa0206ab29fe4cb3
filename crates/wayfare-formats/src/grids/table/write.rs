//! Grids as tables.

use std::fmt::Write;

use wayfare::Grid;

use crate::error::Error;
use crate::grids::cells::{numbers, simplest};
use crate::input::number::ShortNumber;
use crate::input::records::check_delimiter;
use crate::options::Cells;

/// Writes a row on each line, with a comma, semicolon, tab or space between the cells.
///
/// If every free cell costs 1, then 0 is free and 1 is a wall. Otherwise the numbers are costs, with
/// 0 for a wall, to be read with [`Cells::Costs`].
pub fn write(grid: &Grid, delimiter: char) -> Result<String, Error> {
    write_as(grid, delimiter, simplest(grid))
}

pub fn write_as(grid: &Grid, delimiter: char, cells: Cells) -> Result<String, Error> {
    check_delimiter(delimiter)?;
    let mut text = String::new();
    for mut row in numbers(grid, cells) {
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
    Ok(write_json_as(grid, simplest(grid)))
}

pub fn write_json_as(grid: &Grid, cells: Cells) -> String {
    let mut text = String::new();
    for row in numbers(grid, cells) {
        text.push_str(if text.is_empty() { "[\n[" } else { "],\n[" });
        push_row(&mut text, row, ',');
    }
    text + "]\n]\n"
}

fn push_row(text: &mut String, row: impl Iterator<Item = f64>, delimiter: char) {
    for number in row {
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{delimiter}", ShortNumber(number));
    }
    text.pop();
}
