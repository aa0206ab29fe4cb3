//! An explanation on any map, as sentences and as JSON.

use std::fmt;

use serde::Serialize;
use serde_json::{Map as Object, Value, json};
use wayfare::{Breach, Cause, Expense, Explain, HeuristicCheck, Region};
use wayfare_formats::Map;

use crate::clock::Stopwatch;
use crate::points::list::Number;
use crate::points::typed_map::{TypedMap, with_kind};
use crate::{Error, MapPoint, Point, Reply, Request, Status};

/// Why a query has its answer. `Display` gives sentences, and it serializes as the answer's JSON
/// with more fields.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    fields: Object<String, Value>,
    #[serde(rename = "explanation")]
    sentences: Vec<String>,
    #[serde(skip)]
    status: Status,
    #[serde(skip)]
    walls: Vec<MapPoint>,
}

impl Request {
    /// Runs the query and finds out why, and how much more the best route through `via` costs.
    pub fn explain(&self, map: &Map, via: Option<&Point>) -> Result<Explanation, Error> {
        with_kind!(map, kind => explain(kind, map, self, via))
    }
}

fn explain<K: TypedMap>(
    kind: &K,
    map: &Map,
    request: &Request,
    via: Option<&Point>,
) -> Result<Explanation, Error> {
    let query = Explain::new(request.borrowed().query(kind, map)?)
        .fixed_walls(|wall: K::Point| is_padding(wall.into(), map));
    let query = via.map(|via| kind.point(via)).transpose()?.into_iter().fold(query, Explain::via);
    let began = Stopwatch::start();
    let facts = query.on(kind.engine())?;
    let reply = Reply::answer(&facts.answer, |points| kind.list(points), began.micros());
    let names = Names(map);
    let mut fields: Object<_, _> = serde_json::from_value(json!(reply)).unwrap_or_default();
    let facts = facts.clone().convert(|cost| map.to_world(cost));
    fields.extend(
        names.fields(&facts).into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))),
    );
    let mut sentences = facts.sentences(
        |&point| point.into().on(map).to_string(),
        |class| format!("{:?}", names.class(class)),
    );
    if let Map::Grid(map) = map {
        if map.grid.inflation() > 0.0 && facts.walls_to_remove().is_some() {
            let note =
                "The walls are inflated, so such a cell opens only when no true wall is near it.";
            sentences.push(note.to_owned());
        }
        if map.axes.is_in_metres() {
            sentences.push("Points, costs and lengths are in metres.".to_owned());
        }
    }
    let status = reply.summary().map_or(Status::Error, |summary| summary.status);
    let walls = facts.walls_to_remove().unwrap_or_default().iter().map(|&wall| wall.into());
    Ok(Explanation { fields, sentences, status, walls: walls.collect() })
}

/// Whether a cell is padding around a file's tiles, and so unknown to the user.
fn is_padding(site: MapPoint, map: &Map) -> bool {
    matches!((site, map), (MapPoint::Cell(cell), Map::Grid(map)) if map.axes.cell(map.axes.tile(cell)).is_none())
}

impl Explanation {
    /// How the query ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The walls whose removal would open a path, if there is none.
    pub fn walls_to_remove(&self) -> &[MapPoint] {
        &self.walls
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentences.join("\n"))
    }
}

/// Writes the facts of an explanation with the coordinates and names of the map's file.
struct Names<'a>(&'a Map);

impl Names<'_> {
    fn point(&self, point: impl Into<MapPoint>) -> Value {
        json!(point.into().on(self.0))
    }

    fn class(&self, class: char) -> String {
        let own = if let Map::Grid(map) = self.0 { map.legend.name(class) } else { None };
        own.unwrap_or_else(|| class.into())
    }

    fn fields<P: Copy + Into<MapPoint>>(
        &self,
        facts: &wayfare::Explanation<P>,
    ) -> [(&'static str, Option<Value>); 10] {
        let list = |items: Vec<Value>| (!items.is_empty()).then(|| items.into());
        let region = |region: &Option<Region>| {
            region.map(|region| json!({"number": region.number, "size": region.size}))
        };
        let regions = facts.regions.split_first().map(|(start, goals)| {
            json!({"from": region(start), "to": Vec::from_iter(goals.iter().map(region))})
        });
        let walls = facts.walls_to_remove();
        [
            (
                "expenses",
                list(facts.expenses.iter().map(|expense| self.expense(expense)).collect()),
            ),
            ("cheapest", facts.cheapest.map(|cost| json!(Number(cost)))),
            ("regions", regions),
            (
                "walls_to_remove",
                walls.map(|walls| walls.iter().map(|&wall| self.point(wall)).collect()),
            ),
            (
                "walls_are_fewest",
                walls.map(|_| matches!(facts.breach, Some(Breach::Fewest(_))).into()),
            ),
            ("causes", list(facts.causes.iter().map(|cause| self.cause(cause)).collect())),
            ("via_cost", facts.via.map(|via| json!(via.cost.map(Number)))),
            ("via_extra", facts.via.map(|via| json!(via.extra.map(Number)))),
            ("via_is_exact", facts.via.map(|via| via.is_exact.into())),
            ("heuristic", facts.heuristic.map(|check| self.heuristic(&check))),
        ]
    }

    fn expense<P: Copy + Into<MapPoint>>(&self, expense: &Expense<P>) -> Value {
        let cost = Number(expense.cost());
        match *expense {
            Expense::Terrain { class, length, .. } => {
                json!({"kind": "terrain", "class": self.class(class), "length": Number(length), "cost": cost})
            }
            Expense::Link { from, to, .. } => {
                json!({"kind": "link", "from": self.point(from), "to": self.point(to), "cost": cost})
            }
            Expense::Overlay { .. } => json!({"kind": "overlay", "cost": cost}),
        }
    }

    fn cause<P: Copy + Into<MapPoint>>(&self, cause: &Cause<P>) -> Value {
        let hop = |kind: &str, from: P, to: P| json!({"kind": kind, "from": self.point(from), "to": self.point(to)});
        match *cause {
            Cause::Size { fits, gap, .. } => {
                json!({"kind": "size", "fits": fits, "gap": self.point(gap)})
            }
            Cause::Radius { fits, gap, .. } => {
                json!({"kind": "radius", "fits": Number(fits), "gap": self.point(gap)})
            }
            Cause::Profile { ref classes, .. } => {
                json!({"kind": "profile", "classes": Vec::from_iter(classes.iter().map(|&class| self.class(class)))})
            }
            Cause::Overlay { at, .. } => json!({"kind": "overlay", "at": self.point(at)}),
            Cause::OneWay { from, to, .. } => hop("one_way", from, to),
            Cause::Passage { from, to, .. } => hop("passage", from, to),
            Cause::Obstacle { from, to, .. } => hop("obstacle", from, to),
            Cause::Seam { from, to, width, .. } => {
                json!({"kind": "seam", "from": self.point(from), "to": self.point(to), "width": width})
            }
        }
    }

    fn heuristic<P: Copy + Into<MapPoint>>(&self, check: &HeuristicCheck<P>) -> Value {
        json!({
            "admissible": check.overestimate.is_none(),
            "consistent": check.inconsistency.is_none(),
            "overestimate": check.overestimate.map(|worst| {
                json!({"at": self.point(worst.at), "h": Number(worst.h), "cost": Number(worst.cost)})
            }),
            "inconsistency": check.inconsistency.map(|worst| {
                json!({"from": self.point(worst.from), "to": self.point(worst.to), "h": worst.h.map(Number), "cost": Number(worst.cost)})
            }),
        })
    }
}
