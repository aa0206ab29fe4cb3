//! The steps that add and remove links.

use serde_json::Value;
use wayfare::{ErrorKind, Link};
use wayfare_formats::{GridMap, Map};

use super::fields::Fields;
use super::{Object, read_id};
use crate::{Error, Point};

const FORM: &str = r#"cannot read this edit; write {"link": {"from": POINT, "to": POINT, "cost": 1}}, to which you can add "id": "ladder", "class": "l" and "both_ways": true, or {"remove_link": "ladder"}"#;

#[derive(Clone, Debug)]
pub(crate) enum LinkEdit {
    Add(Link<Point>),
    /// Removes the link with this id.
    Remove(String),
    /// Removes the links from one point to another.
    Unlink([Point; 2]),
}

impl LinkEdit {
    /// Reads a link as the command line gives it: `0,0:9,0:1`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let [from, to, cost] = text.split(':').collect::<Vec<_>>()[..] else {
            return Err(Error::new(
                ErrorKind::InvalidOption,
                format!("link cannot be {text:?}; write FROM:TO:COST, such as 0,0:9,0:1"),
            ));
        };
        Ok(Self::Add(Link::new(from.into(), to.into(), read_cost(&cost.into())?)))
    }

    /// Reads a step, if it is `link` or `remove_link`.
    pub fn read(step: &Object) -> Option<Result<Self, Error>> {
        let edit = match (step.get("link"), step.get("remove_link")) {
            (None, None) => return None,
            (Some(fields), _) => read_link(fields),
            (None, Some(id)) => read_id(id).map(|id| Ok(Self::Remove(id))),
        };
        Some(edit.filter(|_| step.len() == 1).unwrap_or_else(|| Err(Error::bad_input(FORM))))
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn apply(&self, map: &mut Map) -> Result<(), Error> {
        match self {
            Self::Add(link) => add(link, map),
            Self::Remove(id) => remove(id, map),
            Self::Unlink([from, to]) => Ok(match map {
                Map::Grid(map) => map.grid.unlink(from.cell_on(map)?, to.cell_on(map)?),
                Map::Voxels(map) => map.voxels.unlink(from.cell()?, to.cell()?),
                Map::Graph(map) => map.graph.unlink(from.node(map)?, to.node(map)?),
                Map::Mesh(map) => map.mesh.unlink(from.on(&map.mesh)?, to.on(&map.mesh)?),
            }?),
        }
    }
}

fn add(link: &Link<Point>, map: &mut Map) -> Result<(), Error> {
    match map {
        Map::Grid(map) => {
            check_class(link.class, map)?;
            let mut link = placed(link, |end| end.cell_on(map))?;
            link.cost = map.axes.to_cells(link.cost);
            map.grid.add_link(link)?;
        }
        Map::Voxels(map) => map.voxels.add_link(placed(link, Point::cell)?)?,
        Map::Mesh(map) => map.mesh.add_link(placed(link, |end| end.on(&map.mesh))?)?,
        Map::Graph(_) if link.id.is_some() || link.class.is_some() => return Err(unnamed_arcs()),
        Map::Graph(map) => {
            let Link { from, to, cost, .. } = placed(link, |end| end.node(map))?;
            map.graph.link(from, to, cost)?;
            if link.both_ways {
                map.graph.link(to, from, cost)?;
            }
        }
    }
    Ok(())
}

/// An unknown id is not an error.
fn remove(id: &str, map: &mut Map) -> Result<(), Error> {
    match map {
        Map::Grid(map) => map.grid.remove_link(id),
        Map::Voxels(map) => map.voxels.remove_link(id),
        Map::Mesh(map) => map.mesh.remove_link(id),
        Map::Graph(_) => return Err(unnamed_arcs()),
    };
    Ok(())
}

/// The link with its ends in the engine's terms.
fn placed<P>(
    link: &Link<Point>,
    place: impl Fn(&Point) -> Result<P, Error>,
) -> Result<Link<P>, Error> {
    Ok(link.clone().between(place(&link.from)?, place(&link.to)?))
}

/// Refuses a letter that the map's named terrain uses, since a cost for one would go to the other.
fn check_class(class: Option<char>, map: &GridMap) -> Result<(), Error> {
    let Some(class) = class.filter(|&class| map.legend.uses(class)) else { return Ok(()) };
    let free = ('a'..='z').rev().find(|&letter| !map.legend.uses(letter));
    let fix =
        free.map_or("leave it out".to_owned(), |free| format!("use another, such as {free:?}"));
    Err(Error::bad_input(format!(
        "a link's class cannot be {class:?}, a letter that this map keeps for its named terrain; {fix}"
    )))
}

fn unnamed_arcs() -> Error {
    Error::bad_input(
        "the arcs of a graph have no id or class; add one by its ends and cost, and remove it with unlink",
    )
}

/// `None` if the fields do not have the form of a link.
fn read_link(fields: &Value) -> Option<Result<LinkEdit, Error>> {
    let mut fields = Fields::of(fields)?;
    let (from, to, cost) = (fields.take("from")?, fields.take("to")?, fields.take("cost")?);
    let id = fields.optional("id", read_id)?;
    let both_ways = fields.optional("both_ways", Value::as_bool)?.unwrap_or(false);
    let class =
        fields.take("class").map(|class| link_class(class.as_str().unwrap_or(&class.to_string())));
    fields.finish(()).map(|()| {
        let mut link = Link::new(from.into(), to.into(), read_cost(&cost)?);
        (link.id, link.class, link.both_ways) = (id.map(Into::into), class.transpose()?, both_ways);
        Ok(LinkEdit::Add(link))
    })
}

/// Reads the class of a link, which is one character. The engine checks that it is a letter.
pub(crate) fn link_class(text: &str) -> Result<char, Error> {
    text.parse().map_err(|_| {
        Error::bad_input(format!(
            r#"a link's class cannot be {text:?}; use one letter, such as "l""#
        ))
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
