//! The steps that change a map.

use serde_json::Value;
use wayfare::{Cell, ErrorKind, Grid, Terrain};
use wayfare_formats::Map;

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
}

#[derive(Clone, Debug, Default)]
struct Area {
    cells: Vec<Cell>,
    /// Its top-left cell and its size.
    rectangle: Option<(Cell, [usize; 2])>,
}

impl Edit {
    /// Reads a step, if it is an edit.
    pub(crate) fn read(step: &Object) -> Option<Result<Self, Error>> {
        let link = |key, has_cost| Some(read_link(step.get(key)?, has_cost, step.len() == 1));
        let set = step.get("set").map(|ground| read_set(ground, step));
        Some(set.or_else(|| link("link", true)).or_else(|| link("unlink", false))?.map(Self))
    }

    /// Changes the map or, if any part of the edit is refused, leaves it as it was.
    pub(crate) fn apply(&self, map: &mut Map) -> Result<(), Error> {
        match (&self.0, map) {
            (Kind::Character(character, area), map) => area.set(grid_of(map)?, *character),
            (Kind::Cost(cost, area), map) => area.set(grid_of(map)?, *cost),
            (Kind::Link([from, to], cost), Map::Graph(map)) => {
                let (from, to) = (from.node(&map.ids)?, to.node(&map.ids)?);
                Ok(match *cost {
                    Some(cost) => map.graph.link(from, to, cost),
                    None => map.graph.unlink(from, to),
                }?)
            }
            (Kind::Link(..), _) => Err(Error::bad_input(
                "this edit changes an arc, and the map is not a graph; remove the step",
            )),
        }
    }
}

impl Area {
    fn set(&self, grid: &mut Grid, terrain: impl Terrain) -> Result<(), Error> {
        // Each call is all or nothing, so only a step with both needs something to go back to.
        let before = (self.rectangle.is_some() && !self.cells.is_empty()).then(|| grid.clone());
        grid.set_all(&self.cells, terrain)?;
        let result = self
            .rectangle
            .map_or(Ok(()), |(top_left, size)| grid.paint(top_left, size, |_| terrain));
        if let (Err(_), Some(before)) = (&result, before) {
            *grid = before;
        }
        Ok(result?)
    }
}

pub(crate) fn grid_of(map: &mut Map) -> Result<&mut Grid, Error> {
    match map {
        Map::Grid(map) => Ok(&mut map.grid),
        _ => Err(Error::bad_input(
            "this edit changes cells, and the map is not a grid; use link or unlink on a graph",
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
            ("at", Value::Array(points)) if points.first().is_some_and(Value::is_number) => {
                area.cells.push(Point::from(value.clone()).cell()?)
            }
            ("at", Value::Array(points)) => {
                area.cells = points
                    .iter()
                    .map(|point| Point::from(point.clone()).cell())
                    .collect::<Result<_, _>>()?;
            }
            ("rect", _) => {
                let [x, y, width, height] =
                    Point::from(value.clone()).integers("rect is [x, y, width, height]")?;
                let size = |side| usize::try_from(side).map_err(|_| form());
                area.rectangle = Some(([x, y], [size(width)?, size(height)?]));
            }
            _ => return Err(form()),
        }
    }
    match (ground.as_str().and_then(|text| text.parse().ok()), ground.as_f64()) {
        (Some(character), _) => Ok(Kind::Character(character, area)),
        (_, Some(cost)) if cost > 0.0 => Ok(Kind::Cost(cost, area)),
        _ => Err(form()),
    }
}

fn read_link(link: &Value, has_cost: bool, is_alone: bool) -> Result<Kind, Error> {
    let link = link.as_object().map(|link| crate::step::with_plain_keys(link.clone()));
    let keys = &["from", "to", "cost"][..2 + usize::from(has_cost)];
    let link = link.filter(|link| {
        is_alone && link.len() == keys.len() && keys.iter().all(|&key| link.contains_key(key))
    });
    let link = link.ok_or_else(|| {
        Error::bad_input(r#"cannot read this edit; write {"link": {"from": "a", "to": "b", "cost": 1}} or {"unlink": {"from": "a", "to": "b"}}"#)
    })?;
    let cost = link.get("cost").map(|cost| {
        let number = cost.as_f64().or_else(|| cost.as_str()?.trim().parse().ok());
        number.ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidCost,
                format!("a link cannot cost {cost}; use a number of 0 or more"),
            )
        })
    });
    Ok(Kind::Link(["from", "to"].map(|end| Point::from(link[end].clone())), cost.transpose()?))
}
