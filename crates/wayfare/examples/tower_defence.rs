//! Enemies follow a flow field to the base. A tower that would block their route is refused.

use wayfare::{Cell, Error, FlowField, Grid, Moves};

const BASE: Cell = [11, 2];
const SPAWNS: [Cell; 2] = [[0, 0], [0, 4]];

/// Builds a tower, unless that leaves a spawn or an enemy with no way to the base.
fn build(grid: &mut Grid, flow: &mut FlowField, enemies: &[Cell], at: Cell) -> Result<bool, Error> {
    let before = grid.clone(); // a snapshot, which copies nothing
    grid.set(at, '#')?;
    flow.update(grid)?;
    let is_open = SPAWNS.iter().chain(enemies).all(|&cell| flow.cost(cell).is_some());
    if !is_open {
        *grid = before;
        flow.update(grid)?;
    }
    Ok(is_open)
}

fn main() -> Result<(), Error> {
    let mut grid = Grid::from_walls(12, 5, |_| false)?;
    let mut flow = FlowField::with_options(&grid, &[BASE], |query| query.moves(Moves::Four))?;
    let mut enemies = SPAWNS.to_vec();

    // The player tries to wall the field off, one tower a turn.
    let mut towers = (0..5).map(|y| [8, y]);
    for turn in 1.. {
        if let Some(at) = towers.next() {
            let is_built = build(&mut grid, &mut flow, &enemies, at)?;
            println!(
                "turn {turn}: a tower at {at:?} is {}",
                if is_built { "built" } else { "refused" }
            );
        }
        // An enemy at the base has no next step.
        enemies = enemies.iter().filter_map(|&enemy| flow.next(enemy)).collect();
        if enemies.is_empty() {
            println!("turn {turn}: the last enemy is in");
            break;
        }
    }
    assert_eq!(grid.get([8, 4]), Some('.'), "the last gap stays open");
    Ok(())
}
