//! The start and the goals of a request, where it may leave them to the map.

use wayfare::Cell;
use wayfare_formats::GridMap;

use crate::point::read_all;
use crate::{Error, Point};

/// An end that the map has no default for.
pub(crate) fn given<'p>(point: Option<&'p Point>, option: &str) -> Result<&'p Point, Error> {
    point.ok_or_else(|| {
        Error::bad_input(format!(
            "{option:?} is missing; give a point as X,Y or X,Y,Z, or the id of a node"
        ))
    })
}

pub(crate) fn all_given<P>(
    goals: &[Point],
    read: impl Fn(&Point) -> Result<P, Error>,
) -> Result<Vec<P>, Error> {
    given(goals.first(), "to").and_then(|_| read_all(goals, read))
}

/// The start that was given, or else the one cell that the map marks.
pub(crate) fn start_on(map: &GridMap, given: Option<&Point>) -> Result<Cell, Error> {
    match (given, &map.starts[..]) {
        (Some(point), _) => point.cell_on(map),
        (None, &[cell]) => Ok(cell),
        (None, marked) => Err(Error::bad_input(format!(
            r#""from" is missing and the map marks {} cells with S; give --from X,Y, or mark exactly one"#,
            marked.len()
        ))),
    }
}

/// The goals that were given, or else all that the map marks.
pub(crate) fn goals_on(map: &GridMap, given: &[Point]) -> Result<Vec<Cell>, Error> {
    match (given, &map.goals[..]) {
        ([], []) => Err(Error::bad_input(
            r#""to" is missing and the map marks no cell with G; give --to X,Y"#,
        )),
        ([], marked) => Ok(marked.to_vec()),
        _ => read_all(given, |point| point.cell_on(map)),
    }
}
