//! The engine's state: the map as it was opened, a session for each pane, the crowd, the fleet and the vehicle.

use std::path::Path;

use serde_json::{Value, json};
use wayfare::MapFile;
use wayfare_formats::{Level, Map, OpenOptions, node_link, obj, prepared, text};
use wayfare_runtime::{Error, MapPoint, Session, StepReader};

use crate::command::{Command, Edit, Query};
use crate::crowd::PageCrowd;
use crate::fleet::PageFleet;
use crate::point::PagePoint;
use crate::response::{Array, Response};
use crate::vehicle::PageVehicle;
use crate::{recording, scene};

/// More than any path on the page's maps is likely to cost.
const FAR: f64 = 1e9;

#[derive(Default)]
pub struct Playground(Option<OpenMap>);

struct OpenMap {
    unedited: Map,
    /// One for each pane. Both get every edit, and each keeps its own D* Lite planner.
    sessions: [Session; 2],
    crowd: PageCrowd,
    fleet: PageFleet,
    vehicle: PageVehicle,
}

impl Playground {
    pub fn run(&mut self, command: Command, file: &[u8]) -> Result<Response, Error> {
        match (command, &mut self.0) {
            (Command::Open { name }, _) => {
                let name = Path::new(&name);
                read(name, file).and_then(|map| self.show(map)).map_err(|error| error.in_file(name))
            }
            (_, None) => Err(Error::bad_input("no map is open; open one first")),
            (Command::Edit { edits, is_whole_list }, Some(open)) => {
                open.edit(&edits, is_whole_list)
            }
            (Command::Search { pane, query, is_fresh }, Some(open)) => {
                let session = &mut open.sessions[pane.min(1)];
                if is_fresh {
                    *session = session.snapshot();
                }
                recording::record(session, &query.request(session.map())?, f64::INFINITY)
            }
            (Command::Exhaust { query }, Some(open)) => exhaust(open.sessions[0].snapshot(), query),
            (Command::Explain { query }, Some(open)) => explain(open.sessions[0].map(), &query),
            (Command::Save { edits, ends, hexes }, Some(open)) => {
                save(open.unedited.clone(), &edits, ends, hexes)
            }
            (Command::Crowd { action }, Some(open)) => {
                open.crowd.run(action, open.sessions[0].map())
            }
            (Command::Fleet { action }, Some(open)) => {
                open.fleet.run(action, open.sessions[0].map())
            }
            (Command::Vehicle { action }, Some(open)) => {
                open.vehicle.run(action, open.sessions[0].map())
            }
        }
    }

    fn show(&mut self, map: Map) -> Result<Response, Error> {
        let (scene, sessions) = (scene::describe(&map)?, sessions(&map));
        let (crowd, fleet, vehicle) = Default::default();
        self.0 = Some(OpenMap { unedited: map, sessions, crowd, fleet, vehicle });
        Ok(scene)
    }
}

impl OpenMap {
    fn edit(&mut self, edits: &[Edit], is_whole_list: bool) -> Result<Response, Error> {
        self.fleet.note_edit();
        if is_whole_list {
            self.sessions = sessions(&self.unedited);
        }
        self.sessions.iter_mut().try_for_each(|session| apply_all(session, edits))?;
        Ok(scene::after_painting(self.sessions[0].map()))
    }
}

/// The readers turn any other file into a `.wayfare` file.
fn read(name: &Path, file: &[u8]) -> Result<Map, Error> {
    let extension = name.extension().and_then(|end| end.to_str());
    if extension == Some("wayfare") || MapFile::is_one(file) {
        return prepared::read(file);
    }
    let (contents, options) = (String::from_utf8_lossy(file), OpenOptions::default());
    match extension {
        Some("json") => node_link::read(&contents, &options).map(Map::Graph),
        Some("obj") => Level::Geometry(obj::read(&contents)?).into_map(&options),
        _ => text::read(&contents).map(Map::Grid),
    }
}

fn sessions(map: &Map) -> [Session; 2] {
    [(); 2].map(|()| Session::new(map.clone()))
}

fn apply(session: &mut Session, step: &Value) -> Result<(), Error> {
    let step = StepReader::default().line(&step.to_string())?;
    step.iter().try_for_each(|step| session.step(step, None).map(drop))
}

fn apply_all(session: &mut Session, edits: &[Edit]) -> Result<(), Error> {
    edits.iter().try_for_each(|edit| apply(session, &edit.to_json(session.map())?))
}

/// A link between the ends hides from the engine that they are apart, and a limit on the cost keeps the
/// search from taking it.
fn exhaust(mut session: Session, mut query: Query) -> Result<Response, Error> {
    let [from, to] = query.ends.map(|end| end.to_json(session.map()));
    apply(&mut session, &json!({"link": {"from": from?, "to": to?, "cost": 2.0 * FAR}}))?;
    query.options.insert("max_cost".to_owned(), FAR.into());
    let request = query.request(session.map())?;
    recording::record(&mut session, &request, FAR)
}

fn explain(map: &Map, query: &Query) -> Result<Response, Error> {
    let explanation = query.request(map)?.explain(map, None)?;
    let walls = explanation.walls_to_remove().iter().filter_map(|&wall| PagePoint::of(wall, map));
    let text = explanation.to_string();
    Ok(Response::new(
        json!({"sentences": Vec::from_iter(text.lines()), "walls": Vec::from_iter(walls)}),
    ))
}

fn save(
    unedited: Map,
    edits: &[Edit],
    ends: [PagePoint; 2],
    hexes: Option<String>,
) -> Result<Response, Error> {
    let mut session = Session::new(unedited);
    apply_all(&mut session, edits)?;
    let mut map = session.map().clone();
    let ends = [ends[0].on(&map)?, ends[1].on(&map)?];
    if let (Map::Grid(map), [MapPoint::Cell(start), MapPoint::Cell(goal)]) = (&mut map, ends) {
        (map.starts, map.goals) = (vec![start], vec![goal]);
        map.moves = hexes.map(|layout| layout.parse()).transpose()?.or(map.moves);
    }
    let fields = json!({"ends": ends.map(|end| json!(end.on(&map)))});
    Ok(Response::new(fields).with("bytes", Array::from_iter(prepared::write(&map)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(playground: &mut Playground, command: Value, file: &str) -> Value {
        let response = playground.run(serde_json::from_value(command).unwrap(), file.as_bytes());
        let head = response.unwrap_or_else(Response::from).into_parts().remove(0);
        serde_json::from_slice::<Value>(&head).unwrap()["fields"].take()
    }

    fn open(playground: &mut Playground, file: &str) -> Value {
        run(playground, json!({"command": "open", "name": "map"}), file)
    }

    fn search(playground: &mut Playground, pane: usize, to: Value) -> Value {
        let query = json!({"ends": [[0, 0], to], "options": {}});
        run(
            playground,
            json!({"command": "search", "pane": pane, "query": query, "isFresh": false}),
            "",
        )
    }

    fn replace_edits(playground: &mut Playground, edits: Value) {
        run(playground, json!({"command": "edit", "edits": edits, "isWholeList": true}), "");
    }

    #[test]
    fn edit_and_undo_reach_both_panes() {
        let playground = &mut Playground::default();
        open(playground, "...");
        replace_edits(playground, json!([{"cells": [[1, 0]], "cost": 5}]));
        assert_eq!(
            [0, 1].map(|pane| search(playground, pane, json!([2, 0]))["cost"].take()),
            [6.0; 2]
        );
        replace_edits(playground, json!([]));
        assert_eq!(
            [0, 1].map(|pane| search(playground, pane, json!([2, 0]))["cost"].take()),
            [2.0; 2]
        );
    }

    #[test]
    fn search_that_the_engine_skips_can_be_recorded() {
        let playground = &mut Playground::default();
        open(playground, "..#.\n..#.");
        assert_eq!(search(playground, 0, json!([3, 0]))["expanded"], 0);
        let query = json!({"ends": [[0, 0], [3, 0]], "options": {"algorithm": "astar"}});
        assert_eq!(
            run(playground, json!({"command": "exhaust", "query": query}), "")["expanded"],
            4
        );
        assert_eq!(search(playground, 0, json!([3, 0]))["reason"], "unreachable");
    }

    #[test]
    fn refused_file_leaves_the_open_map() {
        let playground = &mut Playground::default();
        open(playground, "...");
        assert!(open(playground, ".?.")["error"].as_str().unwrap().starts_with("map:1:2"));
        assert_eq!(search(playground, 0, json!([2, 0]))["status"], "found");
    }

    #[test]
    fn mesh_with_z_up_is_drawn_and_searched_from_above() {
        let options = wayfare_formats::OpenOptions::default().up(wayfare::Up::Z);
        let map = wayfare_formats::parse("v 0 0 5\nv 9 0 5\nv 0 9 5\nf 1 2 3", &options).unwrap();
        let playground = &mut Playground::default();
        let scene = playground.show(map).unwrap().into_parts().remove(0);
        let scene: Value = serde_json::from_slice(&scene).unwrap();
        assert_eq!(scene["fields"]["ends"][0], json!([3.0, 5.0, 3.0]));
        let ends = [[1.0, 5.0, 1.0], [1.0, 5.0, 7.0]];
        let query = json!({"ends": ends, "options": {}});
        let command = json!({"command": "search", "pane": 0, "query": query, "isFresh": false});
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
