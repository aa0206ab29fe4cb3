//! Terrain classes: one byte per cell, which is the character that a text grid shows.

use crate::error::{Error, ErrorKind};

/// A grid point: the column, then the row from the top, both from 0.
pub type Cell = [i32; 2];

pub const FREE: u8 = b'.';
pub const WALL: u8 = b'#';
/// A free cell whose cost is not a whole number from 1 to 9. The cost is stored separately.
pub const CUSTOM_COST: u8 = b'*';

/// What a cell can be set to: a `char` as in a text grid, or the `f64` cost of entering it, where 0,
/// negative or infinite is a wall.
pub trait Terrain: Copy + ToGround {}

impl Terrain for char {}
impl Terrain for f64 {}

/// The part of [`Terrain`] that cannot be named outside this crate.
pub trait ToGround {
    fn ground(self, cell: Cell) -> Result<Ground, Error>;
}

/// The terrain of one cell: its class and its cost.
#[derive(Clone, Copy, PartialEq)]
pub struct Ground {
    pub(crate) class: u8,
    /// The cost of entering the cell. It is 1 for a wall, where it is not used.
    pub(crate) cost: f64,
}

impl Ground {
    pub(crate) const WALL: Self = Self { class: WALL, cost: 1.0 };
}

impl ToGround for char {
    #[inline]
    fn ground(self, cell: Cell) -> Result<Ground, Error> {
        from_char(self, cell).map(|class| Ground { class, cost: cost(class) })
    }
}

impl ToGround for f64 {
    #[inline]
    fn ground(self, cell: Cell) -> Result<Ground, Error> {
        from_cost(self, cell)
            .map(|class| Ground { class, cost: if class == WALL { 1.0 } else { self } })
    }
}

/// The class that a text-grid character stands for.
#[inline]
pub fn from_char(character: char, cell: Cell) -> Result<u8, Error> {
    class_of(character).ok_or_else(|| unknown_character(character, cell))
}

#[inline]
pub fn class_of(character: char) -> Option<u8> {
    match character {
        'S' | 'G' => Some(FREE),
        '.' | '#' | '1'..='9' | 'a'..='z' | 'A'..='Z' => Some(character as u8),
        _ => None,
    }
}

/// The terrain class of a character, if a navmesh's polygon can have it.
pub fn area_of(character: char) -> Option<u8> {
    class_of(character).filter(|&class| class != WALL)
}

#[cold]
fn unknown_character(character: char, cell @ [x, y]: Cell) -> Error {
    Error::bad_input(format!(
        "cell {x},{y} is {character:?}; use '.' for free, '#' for a wall, \
         1 to 9 for a cost, or a letter from a to z for a terrain class"
    ))
    .at(cell)
}

/// The class of a cell that costs this much to enter.
#[inline]
pub fn from_cost(cost: f64, cell @ [x, y]: Cell) -> Result<u8, Error> {
    if cost.is_nan() {
        let message = format!("cell {x},{y} costs NaN; use a number above 0, or 0 for a wall");
        return Err(Error::new(ErrorKind::InvalidCost, message).at(cell));
    }
    Ok(match cost as u8 {
        _ if cost <= 0.0 || cost.is_infinite() => WALL,
        _ if cost == 1.0 => FREE,
        digit @ 2..=9 if f64::from(digit) == cost => b'0' + digit,
        _ => CUSTOM_COST,
    })
}

/// The cost of entering a class other than `WALL` and `CUSTOM_COST`.
#[inline]
pub fn cost(class: u8) -> f64 {
    whole_cost(class).into()
}

/// The same, as a whole number.
#[inline(always)]
pub fn whole_cost(class: u8) -> u8 {
    if class.is_ascii_digit() { class - b'0' } else { 1 }
}
