//! The commands that the page can send.

use serde::Deserialize;
use serde_json::{Map, Value};
use wayfare::Cell;
use wayfare_formats::OpenOptions;
use wayfare_runtime::Error;

use crate::point::PagePoint;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Command {
    /// Reads the file that follows the command, and returns its scene.
    Open {
        name: String,
        #[serde(default)]
        reading: Reading,
    },
    /// Sets cells to a character of a text grid.
    Paint { cells: Vec<Cell>, terrain: char },
    /// Adds a link or, with no cost, removes it.
    Link { from: Cell, to: Cell, cost: Option<f64> },
    /// Saves the map as it is now, for `Undo`.
    Checkpoint,
    /// Restores the last checkpoint, and returns the scene.
    Undo,
    /// Runs a query for one of the page's two panes, and returns its recording.
    Search { pane: usize, from: PagePoint, to: PagePoint, options: Map<String, Value> },
    /// Returns the map as a `.wayfare` file.
    Save,
}

/// The options for reading a file. An empty field is not set.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    walls: Vec<String>,
    floor: Vec<String>,
    level: String,
    cells: String,
    up: String,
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
        if !self.up.is_empty() {
            options = options.up(self.up.parse()?);
        }
        Ok(options)
    }
}
