//! The playground's state: the open map, its undo history, and a session for each pane.

use std::collections::VecDeque;

use serde_json::{Value, json};
use wayfare_formats::{Map, prepared};
use wayfare_runtime::{Error, Options, Request, Session, StepReader};

use crate::command::Command;
use crate::point::PagePoint;
use crate::response::{Array, Response};
use crate::{recording, scene};

const MAX_UNDOS: usize = 100;

#[derive(Default)]
pub struct Playground {
    /// One for each pane. Both get every edit, and each keeps its own D* Lite planner.
    sessions: Option<[Session; 2]>,
    history: VecDeque<Map>,
}

impl Playground {
    /// A command that is refused changes nothing.
    pub fn run(&mut self, command: &[u8], file: &[u8]) -> Result<Response, Error> {
        let command = serde_json::from_slice(command)
            .map_err(|error| Error::bad_input(format!("cannot read the command: {error}")))?;
        match command {
            Command::Open { name, reading } => {
                let map = wayfare_formats::from_bytes(file, &name, &reading.options()?)?;
                let scene = self.replace_map(map).map_err(|error| error.in_file(name.as_ref()))?;
                self.history.clear();
                Ok(scene)
            }
            Command::Paint { cells, terrain } => {
                let map = self.map()?;
                let points = cells.into_iter().map(|cell| PagePoint::Cell(cell).to_json(map));
                let points = points.collect::<Result<Vec<_>, _>>()?;
                self.edit(&json!({"set": terrain, "at": points}))?;
                Ok(scene::after_painting(self.map()?))
            }
            Command::Link { from, to, cost } => {
                let map = self.map()?;
                let [from, to] =
                    [PagePoint::Cell(from).to_json(map)?, PagePoint::Cell(to).to_json(map)?];
                self.edit(&match cost {
                    Some(cost) => json!({"link": {"from": from, "to": to, "cost": cost}}),
                    None => json!({"unlink": {"from": from, "to": to}}),
                })
            }
            Command::Checkpoint => {
                let map = self.map()?.clone();
                self.history.truncate(MAX_UNDOS - 1);
                self.history.push_front(map);
                Ok(Response::empty())
            }
            Command::Undo => {
                let map = self.history.pop_front();
                self.replace_map(map.ok_or_else(|| Error::bad_input("there is nothing to undo"))?)
            }
            Command::Search { pane, from, to, options: named } => {
                let mut options = Options::default();
                named.iter().try_for_each(|(name, value)| options.set_json(name, value))?;
                let session = &mut self.sessions()?[pane.min(1)];
                let [from, to] = [from.to_json(session.map())?, to.to_json(session.map())?];
                recording::record(
                    session,
                    &Request::new(Some(from.into()), vec![to.into()], options),
                )
            }
            Command::Save => {
                let bytes = Array::from_iter(prepared::write(self.map()?)?);
                Ok(Response::empty().with("bytes", bytes))
            }
        }
    }

    fn sessions(&mut self) -> Result<&mut [Session; 2], Error> {
        self.sessions.as_mut().ok_or_else(|| Error::bad_input("no map is open; open one first"))
    }

    fn map(&mut self) -> Result<&Map, Error> {
        Ok(self.sessions()?[0].map())
    }

    fn replace_map(&mut self, map: Map) -> Result<Response, Error> {
        let scene = scene::describe(&map)?;
        self.sessions = Some([map.clone(), map].map(Session::new));
        Ok(scene)
    }

    fn edit(&mut self, step: &Value) -> Result<Response, Error> {
        if let Some(step) = StepReader::default().line(&step.to_string())? {
            self.sessions()?
                .iter_mut()
                .try_for_each(|session| session.step(&step, None).map(drop))?;
        }
        Ok(Response::empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(playground: &mut Playground, command: Value, file: &str) -> Value {
        let response = playground.run(command.to_string().as_bytes(), file.as_bytes());
        let head = response.unwrap_or_else(Response::from).into_parts().remove(0);
        serde_json::from_slice::<Value>(&head).unwrap()["fields"].take()
    }

    fn open(playground: &mut Playground, file: &str) -> Value {
        run(playground, json!({"command": "open", "name": "map"}), file)
    }

    fn search(playground: &mut Playground, pane: usize, to: Value) -> Value {
        let command =
            json!({"command": "search", "pane": pane, "from": [0, 0], "to": to, "options": {}});
        run(playground, command, "")
    }

    #[test]
    fn edit_and_undo_reach_both_panes() {
        let playground = &mut Playground::default();
        open(playground, "...");
        run(playground, json!({"command": "checkpoint"}), "");
        run(playground, json!({"command": "paint", "cells": [[1, 0]], "terrain": "5"}), "");
        assert_eq!(
            [0, 1].map(|pane| search(playground, pane, json!([2, 0]))["cost"].take()),
            [6.0; 2]
        );
        run(playground, json!({"command": "undo"}), "");
        assert_eq!(
            [0, 1].map(|pane| search(playground, pane, json!([2, 0]))["cost"].take()),
            [2.0; 2]
        );
    }

    #[test]
    fn refused_file_leaves_the_open_map() {
        let playground = &mut Playground::default();
        open(playground, "...");
        let refusal = open(playground, "voxel 2 2 2\n");
        assert!(refusal["error"].as_str().unwrap().contains("does not draw voxels"));
        assert_eq!(search(playground, 0, json!([2, 0]))["status"], "found");
    }

    #[test]
    fn mesh_with_z_up_is_drawn_and_searched_from_above() {
        let options = wayfare_formats::OpenOptions::default().up(wayfare::Up::Z);
        let map = wayfare_formats::parse("v 0 0 5\nv 9 0 5\nv 0 9 5\nf 1 2 3", &options).unwrap();
        let playground = &mut Playground::default();
        let scene = playground.replace_map(map).unwrap().into_parts().remove(0);
        let scene: Value = serde_json::from_slice(&scene).unwrap();
        assert_eq!(scene["fields"]["ends"][0], json!([3.0, 5.0, 3.0]));
        let ends = [[1.0, 5.0, 1.0], [1.0, 5.0, 7.0]];
        let command =
            json!({"command": "search", "pane": 0, "from": ends[0], "to": ends[1], "options": {}});
        assert_eq!(run(playground, command, "")["cost"], 6.0);
    }

    #[test]
    fn point_of_another_map_is_refused() {
        let playground = &mut Playground::default();
        open(playground, "...");
        for point in [json!([3, 0]), json!([7]), json!([1.0, 0.0, 0.5])] {
            assert_eq!(
                search(playground, 0, point)["error"],
                "that point is not on the map; move it"
            );
        }
    }
}
