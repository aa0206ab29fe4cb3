//! The commands that the page can send to the engine.

use serde::Deserialize;
use serde_json::{Map as Object, Value, json};
use wayfare::Cell;
use wayfare_formats::Map;
use wayfare_runtime::{Error, Options, Request};

use crate::crowd::CrowdCommand;
use crate::fleet::FleetCommand;
use crate::point::PagePoint;
use crate::vehicle::VehicleCommand;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Command {
    /// Reads the file that follows the command, and returns its scene. That is a `.wayfare` file, or one
    /// of the page's own maps.
    Open {
        name: String,
    },
    /// Makes edits. With `is_whole_list`, they replace all that were made before.
    #[serde(rename_all = "camelCase")]
    Edit {
        edits: Vec<Edit>,
        is_whole_list: bool,
    },
    /// Runs a query for one of the page's two panes, and returns its recording. With `is_fresh`, D* Lite
    /// forgets its plan first.
    #[serde(rename_all = "camelCase")]
    Search {
        pane: usize,
        query: Query,
        is_fresh: bool,
    },
    /// Records the search that the engine skips when it knows that there is no path.
    Exhaust {
        query: Query,
    },
    /// Returns the sentences of an explanation, and the walls whose removal would open a path.
    Explain {
        query: Query,
    },
    /// Returns the opened map with these edits as a `.wayfare` file, and the ends as that file names them.
    Save {
        edits: Vec<Edit>,
        ends: [PagePoint; 2],
        /// The layout, if the page shows a grid as hexes.
        hexes: Option<String>,
    },
    Crowd {
        action: CrowdCommand,
    },
    Fleet {
        action: FleetCommand,
    },
    Vehicle {
        action: VehicleCommand,
    },
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Edit {
    /// With no cost, the cells become walls.
    Paint { cells: Vec<Cell>, cost: Option<f64> },
    /// With no cost, the link is removed.
    Link { from: Cell, to: Cell, cost: Option<f64> },
}

impl Edit {
    /// The same edit as a step.
    pub fn to_json(&self, map: &Map) -> Result<Value, Error> {
        let point = |&cell: &Cell| PagePoint::Cell(cell).to_json(map);
        Ok(match self {
            Self::Paint { cells, cost } => {
                let points = cells.iter().map(point).collect::<Result<Vec<_>, _>>()?;
                json!({"set": cost.map_or(json!("#"), Value::from), "at": points})
            }
            Self::Link { from, to, cost: Some(cost) } => {
                json!({"link": {"from": point(from)?, "to": point(to)?, "cost": cost}})
            }
            Self::Link { from, to, cost: None } => {
                json!({"unlink": {"from": point(from)?, "to": point(to)?}})
            }
        })
    }
}

#[derive(Deserialize)]
pub struct Query {
    pub ends: [PagePoint; 2],
    pub options: Object<String, Value>,
}

impl Query {
    pub fn request(&self, map: &Map) -> Result<Request, Error> {
        let [from, to] = self.ends.map(|end| end.to_json(map));
        Ok(Request::new(Some(from?.into()), vec![to?.into()], read_options(&self.options)?))
    }
}

pub fn read_options(named: &Object<String, Value>) -> Result<Options, Error> {
    let mut options = Options::default();
    named.iter().try_for_each(|(name, value)| options.set_json(name, value))?;
    Ok(options)
}
