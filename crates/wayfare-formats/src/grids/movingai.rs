//! Moving AI benchmark maps (`.map`) and the patches of dynamic scenarios (`.patch`).
//!
//! ```
//! let grid = wayfare_formats::movingai::read("type octile\nheight 1\nwidth 3\nmap\n.T.")?;
//! assert_eq!(grid.get([1, 0]), Some('#'));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use wayfare::Grid;

use crate::error::Error;
use crate::input::lines::{Line, field, lines};

/// Reads a map. `.`, `G` and `S` are free; `@`, `O`, `T` and `W` are walls.
pub fn read(text: &str) -> Result<Grid, Error> {
    let mut lines = lines(text);
    let grid = block(&mut lines)?;
    match lines.next() {
        Some(extra) => {
            let message = format!(
                "there are more rows than the height of {}; correct the header",
                grid.height()
            );
            Err(Error::bad_input(message).at_line(extra.number))
        }
        None => Ok(grid),
    }
}

/// Reads the patches of a `.patch` file, which are numbered in order from 0.
pub fn read_patches(text: &str) -> Result<Vec<Grid>, Error> {
    let mut lines = lines(text).skip_while(|line| line.after("patch").is_none());
    let mut patches = Vec::new();
    while let Some(line) = lines.next() {
        if line.after("patch").and_then(|number| number.parse().ok()) != Some(patches.len()) {
            let message = format!(
                "expected \"patch {}\"; number the patches in order, and check the height of the last",
                patches.len()
            );
            return Err(Error::bad_input(message).at_line(line.number));
        }
        patches.push(block(&mut lines)?);
    }
    Ok(patches)
}

/// Reads a header, up to its `map` line, and the rows below it.
fn block<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Grid, Error> {
    let (mut width, mut height, mut last) = (None::<usize>, None::<usize>, 1);
    for line in lines.by_ref() {
        last = line.number;
        for (name, size) in [("width", &mut width), ("height", &mut height)] {
            if let Some(text) = line.after(name) {
                let number = field(text, name, "a whole number");
                *size = Some(number.map_err(|error| line.locate(text, error))?);
            }
        }
        if line.after("map") == Some("") {
            break;
        }
    }
    let (Some(width), Some(height)) = (width, height) else {
        let message = "the header is not complete; give \"height H\" and \"width W\", then \"map\"";
        return Err(Error::bad_input(message).at_line(last));
    };
    Grid::check_size(width, height).map_err(|error| Error::from(error).at_line(last))?;
    let rows: Vec<Line> = lines.take(height).collect();
    for row in &rows {
        check_row(row, width)?;
    }
    if rows.len() < height {
        let message = format!(
            "the header says {height} rows but {} follow the \"map\" line; correct it, or copy the file again if it was cut short",
            rows.len()
        );
        return Err(Error::bad_input(message).at_line(rows.last().map_or(last, |row| row.number)));
    }
    let is_wall =
        |[x, y]: [i32; 2]| is_wall(rows[y as usize].text.as_bytes()[x as usize]) == Some(true);
    Ok(Grid::from_walls(width, height, is_wall)?)
}

fn is_wall(cell: u8) -> Option<bool> {
    match cell.to_ascii_uppercase() {
        b'.' | b'G' | b'S' => Some(false),
        b'@' | b'O' | b'T' | b'W' => Some(true),
        _ => None,
    }
}

fn check_row(row: &Line, width: usize) -> Result<(), Error> {
    let (cells, invalid) =
        (row.text.len(), row.text.bytes().position(|cell| is_wall(cell).is_none()));
    let message = match invalid.and_then(|x| row.text[x..].chars().next()) {
        Some(cell) => {
            format!("{cell:?} is not a Moving AI cell; use . G S for free and @ O T W for walls")
        }
        None if cells == width => return Ok(()),
        None => format!("this row has {cells} cells but the width is {width}; make them agree"),
    };
    let x = invalid.unwrap_or(cells.min(width));
    Err(row.locate(&row.text[x..], Error::bad_input(message)))
}
