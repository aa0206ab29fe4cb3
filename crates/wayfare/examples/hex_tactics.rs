//! On a hex map, a knight and a scout take turns to approach a camp. Each has its own terrain costs.

use wayfare::{Cell, Error, Grid, Moves, Query, Range, Searcher};

/// `f` is forest and `w` is water.
const MAP: &str = "\
....ff..w.....
...fff..w..#..
..ffff..w..#..
...ff...ww....
..............";
const CAMP: Cell = [13, 1];
const POINTS_PER_TURN: f64 = 4.0;

struct Unit {
    name: &'static str,
    at: Cell,
    forest: f64,
    water: f64,
}

fn main() -> Result<(), Error> {
    let grid: Grid = MAP.parse()?;
    let mut searcher = Searcher::new();
    let mut units = [
        Unit { name: "knight", at: [0, 1], forest: 3.0, water: f64::INFINITY },
        Unit { name: "scout", at: [0, 2], forest: 1.0, water: 2.0 },
    ];
    for turn in 1..=6 {
        for nth in 0..units.len() {
            let (unit, other) = (&units[nth], units[1 - nth].at);
            let rules = |query: Query<Cell>| {
                query
                    .moves(Moves::HexOddR)
                    .cost('f', unit.forest)
                    .cost('w', unit.water)
                    .overlay(move |cell| if cell == other { f64::INFINITY } else { 0.0 })
            };
            // The hexes that the unit can reach this turn, and its whole path to any hex beside the camp.
            let range = Range::with_options(&grid, unit.at, POINTS_PER_TURN, rules)?;
            let answer = searcher.path(&grid, &rules(Query::new(unit.at, CAMP).within(1.0)))?;
            let in_range = |cell: &&Cell| range.cost(cell).is_some();
            // It stops at the last hex of the path that is in range.
            let stop = answer.path().and_then(|path| path.iter().rfind(in_range));
            if let Some(&stop) = stop.filter(|&&stop| stop != unit.at) {
                let choices = range.iter().len();
                println!("turn {turn}: of {choices} hexes, the {} picks {stop:?}", unit.name);
                units[nth].at = stop;
            }
        }
    }
    assert!(units.iter().all(|unit| unit.at[0] >= CAMP[0] - 1), "both reach the camp");
    Ok(())
}
