//! The steps that change a map.

use serde_json::Value;
use wayfare::{ErrorKind, Grid, Passage, Terrain};
use wayfare_formats::Map;

use crate::point::read_all;
use crate::{Error, Point};

type Object = serde_json::Map<String, Value>;

/// A change to a map.
#[derive(Clone, Debug)]
pub struct Edit(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Character(char, Area),
    Cost(f64, Area),
    /// Its ends, and its cost unless it is to be removed.
    Link([Point; 2], Option<f64>),
    Passage([Point; 2], Passage),
}

#[derive(Clone, Debug, Default)]
struct Area {
    cells: Vec<Point>,
    /// Its first cell, and then its size.
    rectangle: Option<Point>,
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
        Ok(Self(Kind::Link([from, to].map(Point::from), Some(read_cost(&cost.into())?))))
    }

    /// Reads a step, if it is an edit.
    pub(crate) fn read(step: &Object) -> Option<Result<Self, Error>> {
        let kind = match step.get("set") {
            Some(ground) => read_set(ground, step),
            None => read_pair(
                ["link", "unlink", "passage"].into_iter().find(|&key| step.contains_key(key))?,
                step,
            ),
        };
        Some(kind.map(Self))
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
            (_, Map::Patches(_)) => return Err(Map::only_patches()),
            (Kind::Character(character, area), map) => area.set(map, *character)?,
            (Kind::Cost(cost, area), map) => area.set(map, *cost)?,
            (Kind::Link([from, to], cost), Map::Graph(map)) => {
                link!(map.graph, from.node(&map.ids), to.node(&map.ids), cost)
            }
            (Kind::Link([from, to], cost), Map::Voxels(map)) => {
                link!(map.voxels, from.cell(), to.cell(), cost)
            }
            (Kind::Link(ends, cost), Map::Mesh(map)) => {
                let [from, to] = ends.each_ref().map(|end| end.on(&map.mesh));
                link!(map.mesh, from, to, cost)
            }
            (Kind::Link([from, to], cost), map) => {
                link!(grid_of(map)?, from.cell(), to.cell(), cost)
            }
            (Kind::Passage([from, to], state), Map::Voxels(map)) => {
                map.voxels.set_passage(from.cell()?, to.cell()?, *state)?
            }
            (Kind::Passage([from, to], state), map) => {
                grid_of(map)?.set_passage(from.cell()?, to.cell()?, *state)?
            }
        }
        Ok(())
    }
}

impl Area {
    fn set(&self, map: &mut Map, terrain: impl Terrain) -> Result<(), Error> {
        // Each call is all or nothing, so only a step with both needs something to go back to.
        let before = (self.rectangle.is_some() && !self.cells.is_empty()).then(|| map.clone());
        self.set_both(map, terrain)
            .inspect_err(|_| before.into_iter().for_each(|before| *map = before))
    }

    fn set_both(&self, map: &mut Map, terrain: impl Terrain) -> Result<(), Error> {
        let size = |side: i32| {
            usize::try_from(side).map_err(|_| {
                Error::bad_input(format!("a side of a rect cannot be {side}; use 0 or more"))
            })
        };
        if let Map::Voxels(map) = map {
            map.voxels.set_all(&read_all(&self.cells, Point::cell)?, terrain)?;
            if let Some(rectangle) = &self.rectangle {
                let [x, y, z, width, height, depth] =
                    rectangle.integers("among voxels, rect is [x, y, z, width, height, depth]")?;
                map.voxels.fill([x, y, z], [size(width)?, size(height)?, size(depth)?], terrain)?;
            }
            return Ok(());
        }
        let grid = grid_of(map)?;
        grid.set_all(&read_all(&self.cells, Point::cell)?, terrain)?;
        if let Some(rectangle) = &self.rectangle {
            let [x, y, width, height] = rectangle.integers("rect is [x, y, width, height]")?;
            grid.paint([x, y], [size(width)?, size(height)?], |_| terrain)?;
        }
        Ok(())
    }
}

pub(crate) fn grid_of(map: &mut Map) -> Result<&mut Grid, Error> {
    match map {
        Map::Grid(map) => Ok(&mut map.grid),
        _ => Err(Error::bad_input(
            "this edit changes cells, and the map is not a grid; use link or unlink on a graph, or obstacle on a navmesh",
        )),
    }
}

fn read_set(ground: &Value, step: &Object) -> Result<Kind, Error> {
    let form = || {
        Error::bad_input(
            r##"cannot read this edit; write {"set": "#", "at": [[3, 1], [3, 2]]} or {"set": ".", "rect": [x, y, width, height]}, with one character or a cost above 0"##,
        )
    };
    let mut area = Area::default();
    for (key, value) in step {
        match (key.as_str(), value) {
            ("set", _) if step.len() > 1 => {}
            ("at", _) => area.cells = Point::list(value).ok_or_else(form)?,
            ("rect", _) => area.rectangle = Some(value.clone().into()),
            _ => return Err(form()),
        }
    }
    match (ground.as_str().and_then(|text| text.parse().ok()), ground.as_f64()) {
        (Some(character), _) => Ok(Kind::Character(character, area)),
        (_, Some(cost)) if cost > 0.0 => Ok(Kind::Cost(cost, area)),
        _ => Err(form()),
    }
}

/// Reads an edit that names two points.
fn read_pair(kind: &str, step: &Object) -> Result<Kind, Error> {
    let (third, example) = match kind {
        "link" => (Some("cost"), r#", "cost": 1"#),
        "passage" => (Some("state"), r#", "state": "closed""#),
        _ => (None, ""),
    };
    let keys = ["from", "to"].into_iter().chain(third);
    let fields = step[kind].as_object().map(|fields| crate::step::with_plain_keys(fields.clone()));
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
        Some(state) => Kind::Passage(ends, state.as_str().unwrap_or(&state.to_string()).parse()?),
        None => Kind::Link(ends, fields.get("cost").map(read_cost).transpose()?),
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
