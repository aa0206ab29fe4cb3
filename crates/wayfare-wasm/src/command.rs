//! What the page can ask for.

use serde::Deserialize;
use serde_json::{Map, Value};
use wayfare::Cell;
use wayfare_api::Error;
use wayfare_formats::OpenOptions;

use crate::place::Place;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Command {
    /// Reads the file that follows the command, and gives its scene.
    Open {
        name: String,
        #[serde(default)]
        reading: Reading,
    },
    /// Sets cells to a character of a text grid.
    Paint { cells: Vec<Cell>, terrain: char },
    /// Adds a link or, with no cost, removes it.
    Link { from: Cell, to: Cell, cost: Option<f64> },
    /// Marks the map as it is now, for `Undo`.
    Remember,
    /// Goes back to the last mark, and gives the scene.
    Undo,
    /// Runs a query on one of the compared sides, and gives its recording.
    Search { side: usize, from: Place, to: Place, options: Map<String, Value> },
    /// Gives the map as a `.wayfare` file.
    Save,
}

/// What a file may leave unsaid. An empty field says nothing.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    walls: Vec<String>,
    floor: Vec<String>,
    level: String,
    cells: String,
}

impl Reading {
    pub fn options(self) -> Result<OpenOptions, Error> {
        let mut options = self.walls.into_iter().fold(OpenOptions::default(), OpenOptions::walls);
        options = self.floor.into_iter().fold(options, OpenOptions::floor);
        if !self.level.is_empty() {
            options = options.level(self.level);
        }
        if !self.cells.is_empty() {
            options = options.cells(self.cells.parse()?);
        }
        Ok(options)
    }
}
