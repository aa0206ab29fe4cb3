//! A grid and a path as text.

use wayfare::Cell;
use wayfare_formats::GridMap;

/// The largest grid that is drawn.
const MAX_SIZE: (usize, usize) = (120, 64);

/// The grid with `S` and `G` at the ends and `*` between them, if it is small enough to draw. A
/// cell whose cost has no character of its own is `~`.
pub fn picture(map: &GridMap, path: &[Cell]) -> Option<String> {
    let (width, height) = (map.grid.width(), map.grid.height());
    if width > MAX_SIZE.0 || height > MAX_SIZE.1 {
        return None;
    }
    let ground = |cell| map.grid.get(cell).filter(|&class| class != '*').unwrap_or('~');
    let row = |y| (0..width as i32).map(|x| ground([x, y])).collect::<Vec<_>>();
    let mut rows: Vec<_> = (0..height as i32).map(row).collect();
    let between = path.iter().map(|cell| (cell, '*'));
    let ends =
        path.last().map(|cell| (cell, 'G')).into_iter().chain(path.first().map(|cell| (cell, 'S')));
    for (&[x, y], mark) in between.chain(ends) {
        rows[y as usize][x as usize] = mark;
    }
    Some(rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect())
}
