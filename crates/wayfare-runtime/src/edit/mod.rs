//! The steps that change a map.

pub mod obstacle;
pub mod selection;

use serde_json::Value;
use wayfare::{ErrorKind, Passage};
use wayfare_formats::{GridMap, Map};

use self::selection::Selection;
use crate::{Error, Point};

type Object = serde_json::Map<String, Value>;

/// A change to a map.
#[derive(Clone, Debug)]
pub struct Edit(pub(crate) Change);

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Set(Ground, Selection),
    /// Its ends, and its cost unless it is to be removed.
    Link([Point; 2], Option<f64>),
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
        let [from, to, cost] = text.split(':').collect::<Vec<_>>()[..] else {
            return Err(Error::new(
                ErrorKind::InvalidOption,
                format!("link cannot be {text:?}; write FROM:TO:COST, such as 0,0:9,0:1"),
            ));
        };
        Ok(Self(Change::Link([from, to].map(Point::from), Some(read_cost(&cost.into())?))))
    }

    /// Reads a step, if it is an edit.
    pub(crate) fn read(step: &Object) -> Option<Result<Self, Error>> {
        let pair = || ["link", "unlink", "passage"].into_iter().find(|&key| step.contains_key(key));
        let change = match step.get("set") {
            Some(ground) => read_set(ground, step),
            None => read_pair(pair()?, step),
        };
        Some(change.map(Self))
    }

    /// Changes the map or, if any part of the edit is refused, leaves it as it was.
    pub fn apply(&self, map: &mut Map) -> Result<(), Error> {
        macro_rules! link {
            ($map:expr, $from:expr, $to:expr, $cost:expr) => {
                match *$cost {
                    Some(cost) => $map.link($from?, $to?, cost)?,
                    None => $map.unlink($from?, $to?)?,
                }
            };
        }
        match (&self.0, map) {
            (Change::Set(Ground::Character(character), area), map) => area.set(map, *character)?,
            (Change::Set(Ground::Cost(cost), area), map) => area.set(map, *cost)?,
            (Change::Link([from, to], cost), Map::Graph(map)) => {
                link!(map.graph, from.node(&map.ids), to.node(&map.ids), cost)
            }
            (Change::Link([from, to], cost), Map::Voxels(map)) => {
                link!(map.voxels, from.cell(), to.cell(), cost)
            }
            (Change::Link(ends, cost), Map::Mesh(map)) => {
                let [from, to] = ends.each_ref().map(|end| end.on(&map.mesh));
                link!(map.mesh, from, to, cost)
            }
            (Change::Link([from, to], cost), map) => {
                let map = grid_of(map)?;
                let [from, to] = [from, to].map(|end| end.cell_on(map));
                link!(map.grid, from, to, &cost.map(|cost| map.axes.to_cells(cost)))
            }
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
        "link" => (Some("cost"), r#", "cost": 1"#),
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
        None => Change::Link(ends, fields.get("cost").map(read_cost).transpose()?),
    })
}

fn read_cost(cost: &Value) -> Result<f64, Error> {
    let number = cost.as_f64().or_else(|| cost.as_str()?.trim().parse().ok());
    number.ok_or_else(|| {
        Error::new(
            ErrorKind::InvalidCost,
            format!("a link cannot cost {cost}; use a number of 0 or more"),
        )
    })
}
