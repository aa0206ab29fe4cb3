//! The map in play, with a session for each of the sides that are compared.

use std::collections::VecDeque;

use serde_json::{Value, json};
use wayfare_api::{Error, Options, Request, Session, StepReader};
use wayfare_formats::{Map, prepared};

use crate::command::Command;
use crate::parcel::{Array, Parcel};
use crate::place::Place;
use crate::{recording, scene};

const MAX_UNDOS: usize = 100;

#[derive(Default)]
pub struct Workbench {
    /// Both get every edit, and each keeps its own D* Lite plan.
    sides: Option<[Session; 2]>,
    history: VecDeque<Map>,
}

impl Workbench {
    /// A command that is refused changes nothing.
    pub fn run(&mut self, command: &[u8], file: &[u8]) -> Result<Parcel, Error> {
        let command = serde_json::from_slice(command)
            .map_err(|error| Error::bad_input(format!("cannot read the command: {error}")))?;
        match command {
            Command::Open { name, reading } => {
                let map = wayfare_formats::from_bytes(file, &name, &reading.options()?)?;
                let scene = self.show(map).map_err(|error| error.in_file(name.as_ref()))?;
                self.history.clear();
                Ok(scene)
            }
            Command::Paint { cells, terrain } => {
                let map = self.map()?;
                let points = cells.into_iter().map(|cell| Place::Cell(cell).on(map));
                let points = points.collect::<Result<Vec<_>, _>>()?;
                self.edit(&json!({"set": terrain, "at": points}))
            }
            Command::Link { from, to, cost } => {
                let map = self.map()?;
                let [from, to] = [Place::Cell(from).on(map)?, Place::Cell(to).on(map)?];
                self.edit(&match cost {
                    Some(cost) => json!({"link": {"from": from, "to": to, "cost": cost}}),
                    None => json!({"unlink": {"from": from, "to": to}}),
                })
            }
            Command::Remember => {
                let map = self.map()?.clone();
                self.history.truncate(MAX_UNDOS - 1);
                self.history.push_front(map);
                Ok(Parcel::new(json!({})))
            }
            Command::Undo => {
                let map = self.history.pop_front();
                self.show(map.ok_or_else(|| Error::bad_input("there is nothing to undo"))?)
            }
            Command::Search { side, from, to, options: named } => {
                let mut options = Options::default();
                named.iter().try_for_each(|(name, value)| options.set(name, value))?;
                let session = &mut self.sides()?[side.min(1)];
                let [from, to] = [from.on(session.map())?, to.on(session.map())?];
                recording::record(
                    session,
                    &Request::new(Some(from.into()), vec![to.into()], options),
                )
            }
            Command::Save => {
                let bytes = Array::from_iter(prepared::write(self.map()?)?);
                Ok(Parcel::new(json!({})).with("bytes", bytes))
            }
        }
    }

    fn sides(&mut self) -> Result<&mut [Session; 2], Error> {
        self.sides.as_mut().ok_or_else(|| Error::bad_input("no map is open; open one first"))
    }

    fn map(&mut self) -> Result<&Map, Error> {
        Ok(self.sides()?[0].map())
    }

    fn show(&mut self, map: Map) -> Result<Parcel, Error> {
        let scene = scene::describe(&map)?;
        self.sides = Some([map.clone(), map].map(Session::new));
        Ok(scene)
    }

    fn edit(&mut self, step: &Value) -> Result<Parcel, Error> {
        if let Some(step) = StepReader::default().line(&step.to_string())? {
            self.sides()?.iter_mut().try_for_each(|side| side.step(&step, None).map(drop))?;
        }
        Ok(Parcel::new(json!({})))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(workbench: &mut Workbench, command: Value, file: &str) -> Value {
        let parcel = workbench.run(command.to_string().as_bytes(), file.as_bytes());
        let head = parcel.unwrap_or_else(Parcel::from).into_parts().remove(0);
        serde_json::from_slice::<Value>(&head).unwrap()["fields"].take()
    }

    fn open(workbench: &mut Workbench, file: &str) -> Value {
        run(workbench, json!({"command": "open", "name": "map"}), file)
    }

    fn search(workbench: &mut Workbench, side: usize, to: Value) -> Value {
        let command =
            json!({"command": "search", "side": side, "from": [0, 0], "to": to, "options": {}});
        run(workbench, command, "")
    }

    #[test]
    fn edit_and_undo_reach_both_sides() {
        let workbench = &mut Workbench::default();
        open(workbench, "...");
        run(workbench, json!({"command": "remember"}), "");
        run(workbench, json!({"command": "paint", "cells": [[1, 0]], "terrain": "5"}), "");
        assert_eq!(
            [0, 1].map(|side| search(workbench, side, json!([2, 0]))["cost"].take()),
            [6.0; 2]
        );
        run(workbench, json!({"command": "undo"}), "");
        assert_eq!(
            [0, 1].map(|side| search(workbench, side, json!([2, 0]))["cost"].take()),
            [2.0; 2]
        );
    }

    #[test]
    fn refused_file_leaves_the_map_in_play() {
        let workbench = &mut Workbench::default();
        open(workbench, "...");
        let refusal = open(workbench, "voxel 2 2 2\n");
        assert!(refusal["error"].as_str().unwrap().contains("does not draw voxels"));
        assert_eq!(search(workbench, 0, json!([2, 0]))["status"], "found");
    }

    #[test]
    fn place_of_another_map_is_refused() {
        let workbench = &mut Workbench::default();
        open(workbench, "...");
        for place in [json!([3, 0]), json!([7]), json!([1.0, 0.0, 0.5])] {
            assert_eq!(
                search(workbench, 0, place)["error"],
                "that place is not on the map; move it"
            );
        }
    }
}
