//! A grid as text, with a path, a range or a flow on it.

use wayfare::Cell;
use wayfare_formats::GridMap;
use wayfare_runtime::FlowPoint;

/// The largest grid that is drawn.
const MAX_SIZE: (usize, usize) = (120, 64);
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', 'G', '→'], ['↙', '↓', '↘']];

/// The grid with `S` and `G` at the ends and `*` between them.
pub fn picture(map: &GridMap, path: &[Cell]) -> Option<String> {
    let between = path.iter().map(|&cell| (cell, '*'));
    let ends = [(path.last(), 'G'), (path.first(), 'S')]
        .into_iter()
        .filter_map(|(cell, mark)| Some((*cell?, mark)));
    marked(map, between.chain(ends))
}

/// The grid with `S` at the first cell and `*` on the rest.
pub fn area(map: &GridMap, cells: impl Iterator<Item = Cell>) -> Option<String> {
    marked(map, cells.zip(['S'].into_iter().chain(std::iter::repeat('*'))))
}

/// The grid with `G` at the goals and an arrow on each cell that leads to one, or `@` for a link.
pub fn arrows(map: &GridMap, flow: impl Iterator<Item = FlowPoint<Cell>>) -> Option<String> {
    let arrow = |FlowPoint { at, next, .. }: FlowPoint<Cell>| {
        let next = next.unwrap_or(at);
        let is_link = (0..2).any(|axis| at[axis].abs_diff(next[axis]) > 1);
        let [x, y] =
            [0, 1].map(|axis| (map.axes.tile(next)[axis] - map.axes.tile(at)[axis]).signum() + 1);
        (at, if is_link { '@' } else { ARROWS[y as usize][x as usize] })
    };
    marked(map, flow.map(arrow))
}

/// `None` if the grid is too large to draw. A cell whose cost has no character of its own is `~`.
fn marked(map: &GridMap, marks: impl Iterator<Item = (Cell, char)>) -> Option<String> {
    let (axes, [width, height], [left, top]) = (map.axes, map.axes.size(), map.axes.first());
    if width > MAX_SIZE.0 || height > MAX_SIZE.1 {
        return None;
    }
    let ground = |tile| map.grid.get(axes.cell(tile)?).filter(|&class| class != '*');
    let mut tiles: Vec<_> = axes.tiles().map(|tile| ground(tile).unwrap_or('~')).collect();
    for ([x, y], mark) in marks.map(|(cell, mark)| (axes.tile(cell), mark)) {
        tiles[(y - top) as usize * width + (x - left) as usize] = mark;
    }
    Some(tiles.chunks(width).flat_map(|row| row.iter().chain(&['\n'])).collect())
}
