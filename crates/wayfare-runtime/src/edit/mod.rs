//! The steps that change a map.

mod fields;
pub mod link;
pub mod mesh;
pub mod selection;

use serde_json::Value;
use wayfare::Passage;
use wayfare_formats::{GridMap, Map};

use self::link::LinkEdit;
use self::selection::Selection;
use crate::{Error, Point};

type Object = serde_json::Map<String, Value>;

/// A change to a map.
#[derive(Clone, Debug)]
pub struct Edit(pub(crate) Change);

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Set(Ground, Selection),
    Link(LinkEdit),
    Passage([Point; 2], Passage),
}

/// What cells become.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    /// A character of a text grid.
    Character(char),
    /// The cost of entering one.
    Cost(f64),
}

impl Edit {
    /// Reads a link as the command line gives it: `0,0:9,0:1`.
    pub fn link(text: &str) -> Result<Self, Error> {
        Ok(Self(Change::Link(LinkEdit::parse(text)?)))
    }

    /// Reads a step, if it is an edit.
    pub(crate) fn read(step: &Object) -> Option<Result<Self, Error>> {
        let pair = || ["unlink", "passage"].into_iter().find(|&key| step.contains_key(key));
        let change = match (step.get("set"), LinkEdit::read(step)) {
            (Some(ground), _) => read_set(ground, step),
            (None, Some(link)) => link.map(Change::Link),
            (None, None) => read_pair(pair()?, step),
        };
        Some(change.map(Self))
    }

    /// Changes the map or, if any part of the edit is refused, leaves it as it was.
    pub fn apply(&self, map: &mut Map) -> Result<(), Error> {
        match (&self.0, map) {
            (Change::Set(Ground::Character(character), area), map) => area.set(map, *character)?,
            (Change::Set(Ground::Cost(cost), area), map) => area.set(map, *cost)?,
            (Change::Link(edit), map) => edit.apply(map)?,
            (Change::Passage([from, to], state), Map::Voxels(map)) => {
                map.voxels.set_passage(from.cell()?, to.cell()?, *state)?
            }
            (Change::Passage([from, to], state), map) => {
                let map = grid_of(map)?;
                let [from, to] = [from, to].map(|end| end.cell_on(map));
                map.grid.set_passage(from?, to?, *state)?
            }
        }
        Ok(())
    }
}

pub(crate) fn grid_of(map: &mut Map) -> Result<&mut GridMap, Error> {
    match map {
        Map::Grid(map) => Ok(map),
        Map::Voxels(_) | Map::Graph(_) | Map::Mesh(_) => Err(Error::bad_input(
            "this edit changes cells, and the map is not a grid; use link or unlink on a graph, or obstacle on a navmesh",
        )),
    }
}

fn read_set(ground: &Value, step: &Object) -> Result<Change, Error> {
    let form = || {
        Error::bad_input(
            r##"cannot read this edit; write {"set": "#", "at": [[3, 1], [3, 2]]} or {"set": ".", "rect": [x, y, width, height]}, with one character or a cost above 0"##,
        )
    };
    let mut area = Selection::default();
    for (key, value) in step {
        match (key.as_str(), value) {
            ("set", _) if step.len() > 1 => {}
            ("at", _) => area.cells = Point::list(value).ok_or_else(form)?,
            ("rect", _) => area.rectangle = Some(value.clone().into()),
            _ => return Err(form()),
        }
    }
    match (ground.as_str().and_then(|text| text.parse().ok()), ground.as_f64()) {
        (Some(character), _) => Ok(Change::Set(Ground::Character(character), area)),
        (_, Some(cost)) if cost > 0.0 => Ok(Change::Set(Ground::Cost(cost), area)),
        _ => Err(form()),
    }
}

/// Reads an edit that names two points.
fn read_pair(kind: &str, step: &Object) -> Result<Change, Error> {
    let (third, example) = match kind {
        "passage" => (Some("state"), r#", "state": "closed""#),
        _ => (None, ""),
    };
    let keys = ["from", "to"].into_iter().chain(third);
    let fields = step[kind].as_object().map(|fields| crate::keys::with_plain_keys(fields.clone()));
    let fields = fields.filter(|fields| {
        step.len() == 1
            && fields.len() == keys.clone().count()
            && keys.clone().all(|key| fields.contains_key(key))
    });
    let fields = fields.ok_or_else(|| {
        Error::bad_input(format!(
            r#"cannot read this edit; write {{"{kind}": {{"from": POINT, "to": POINT{example}}}}}"#
        ))
    })?;
    let ends = ["from", "to"].map(|end| Point::from(fields[end].clone()));
    Ok(match fields.get("state") {
        Some(state) => Change::Passage(ends, state.as_str().unwrap_or(&state.to_string()).parse()?),
        None => Change::Link(LinkEdit::Unlink(ends)),
    })
}

/// Reads the id that a step gives to a thing. A number is taken as its text.
fn read_id(id: &Value) -> Option<String> {
    id.as_str().map(str::to_owned).or_else(|| Some(id.as_f64()?.to_string()))
}
