//! The page's vehicle: one search for its route, done in slices.

use serde::Deserialize;
use serde_json::json;
use wayfare::Quality;
use wayfare_formats::Map;
use wayfare_runtime::{Drive, Error, Options, VehicleSettings};

use crate::response::Response;

/// The work of one slice, which is about a frame.
const SLICE: u64 = 200_000;

/// Each does a slice of the search, and returns the answer as it stands. Lengths are in cells.
#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "snake_case")]
pub enum VehicleCommand {
    /// Starts a new search on the map as it is now.
    #[serde(rename_all = "camelCase")]
    Begin {
        poses: [[f64; 3]; 2],
        turning_radius: f64,
        footprint: Vec<[f64; 2]>,
        reverse_penalty: f64,
        reversal_penalty: f64,
    },
    Continue,
}

#[derive(Default)]
pub struct PageVehicle(Option<Drive>);

impl PageVehicle {
    pub fn run(&mut self, command: VehicleCommand, map: &Map) -> Result<Response, Error> {
        if let VehicleCommand::Begin {
            poses: [from, to],
            turning_radius,
            footprint,
            reverse_penalty,
            reversal_penalty,
        } = command
        {
            let mut settings = VehicleSettings::new(turning_radius);
            (settings.footprint, settings.reverse) = (footprint, true);
            (settings.reverse_penalty, settings.reversal_penalty) =
                (reverse_penalty, reversal_penalty);
            // The page counts cells from the top left, whatever the map's own axes are.
            let Map::Grid(map) = map else {
                return Err(Error::bad_input("a vehicle needs a grid; open one"));
            };
            let map = Map::Grid(map.grid.clone().into());
            self.0 = Some(Drive::new(&map, &settings, from, to, &Options::default())?);
        }
        let drive = self
            .0
            .as_mut()
            .ok_or_else(|| Error::bad_input("no search has begun; begin one first"))?;
        let (is_done, route) = (drive.step(SLICE), drive.route());
        let legs = route.legs().map(|(poses, is_in_reverse)| json!({"poses": route.path[poses], "isInReverse": is_in_reverse}));
        Ok(Response::new(json!({
            "isDone": is_done,
            "verdict": route.verdict(),
            "quality": route.quality.map(Quality::name),
            "expanded": route.stats.expanded,
            "legs": Vec::from_iter(legs),
        })))
    }
}
