//! Text grids: `.` free, `#` wall, `1` to `9` a cost, `S` and `G` the ends, other letters terrain.
//!
//! ```
//! let map = wayfare_formats::text::read("My first level\n\nS.#.\n...G")?;
//! assert_eq!((map.starts[0], map.goals[0]), ([0, 0], [3, 1]));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use wayfare::{Cell, Grid};

use crate::error::Error;
use crate::input::lines::{Line, empty_file, lines};
use crate::map::GridMap;

/// Reads a text grid. It may have a title above it, and separators between its cells.
pub fn read(text: &str) -> Result<GridMap, Error> {
    let lines: Vec<Line> = lines(text).collect();
    let width = lines.last().ok_or_else(empty_file)?.text.len();
    let titles = lines.windows(2).take_while(|pair| is_title(pair[0], pair[1], width)).count();
    let lines = &lines[titles..];
    let spaced = lines.iter().all(|line| is_spaced(line.text));
    let mut cells = String::with_capacity(text.len());
    for line in lines {
        match spaced {
            true => cells.extend(line.text.chars().filter(|&character| !is_separator(character))),
            false => cells.push_str(line.text),
        }
        cells.push('\n');
    }
    let grid: Grid = cells.parse().map_err(|error: wayfare::Error| match error.cell() {
        Some([x, y]) => {
            let line = lines[y as usize];
            Error::from(error)
                .at(line.number, line.indent + 1 + x as usize * if spaced { 2 } else { 1 })
        }
        None => error.into(),
    })?;
    let marked = |mark: char| -> Vec<Cell> {
        let cell = |at: usize| [(at % (grid.width() + 1)) as i32, (at / (grid.width() + 1)) as i32];
        cells.match_indices(mark).map(|(at, _)| cell(at)).collect()
    };
    Ok(GridMap { starts: marked('S'), goals: marked('G'), ..grid.clone().into() })
}

/// Writes a row on each line, with `S` and `G` on those ends that are plain free cells.
pub fn write(map: &GridMap) -> Result<String, Error> {
    let grid = &map.grid;
    let mut text = String::with_capacity((grid.width() + 1) * grid.height());
    for y in 0..grid.height() as i32 {
        for x in 0..grid.width() as i32 {
            let character = grid.get([x, y]).filter(|&character| character != '*');
            text.push(character.ok_or_else(|| {
                let cost = grid.cost([x, y]).unwrap_or_default();
                Error::bad_input(format!(
                    "cell {x},{y} costs {cost}, but a text grid has only the costs 1 to 9; write a \
                     table, such as .csv or .npy"
                ))
            })?);
        }
        text.push('\n');
    }
    for (cells, mark) in [(&map.starts, "S"), (&map.goals, "G")] {
        for &[x, y] in cells.iter().filter(|&&cell| grid.get(cell) == Some('.')) {
            let at = y as usize * (grid.width() + 1) + x as usize;
            text.replace_range(at..=at, mark);
        }
    }
    Ok(text)
}

fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';')
}

/// Whether a row is single characters with separators between them.
fn is_spaced(row: &str) -> bool {
    let mut cells = row.split(is_separator).filter(|cell| !cell.is_empty()).peekable();
    cells.peek().is_some() && cells.all(|cell| cell.len() == 1)
}

/// A title is mostly letters, and its length differs from the grid's width. It must also contain a
/// character that no row may, or be followed by a blank line. Any other line is read as a row, so a
/// damaged row gives an error.
fn is_title(line: Line, next: Line, width: usize) -> bool {
    let Line { text, number, .. } = line;
    let letters = text.chars().filter(|character| character.is_alphabetic()).count();
    let in_no_row =
        |character: char| !(character.is_ascii_alphanumeric() || ".#".contains(character));
    let set_apart =
        text.contains(in_no_row) || next.number > number + 1 && !text.contains(['.', '#']);
    2 * letters > text.chars().count() && text.len() != width && !is_spaced(text) && set_apart
}
