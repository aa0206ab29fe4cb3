//! What a step gets back, and its JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use wayfare::{Algorithm, Answer, Cell, Event, Node, Outcome, Quality, Reason, Stats, Voxel};
use wayfare_formats::Ids;

use crate::Error;

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A path reaches the goal.
    Found,
    /// It is proven that none does, and the path leads to the nearest point.
    Partial,
    /// It is proven that there is none.
    NoPath,
    /// A budget ran out.
    Incomplete,
    /// The map was changed.
    Edited,
    /// The step was refused.
    Error,
}

/// An [`Answer`] apart from its path, whose methods the fields are named for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is documented on `Answer`")]
pub struct Summary {
    pub status: Status,
    pub quality: Option<Quality>,
    pub cost: Option<f64>,
    pub lower_bound: Option<f64>,
    pub bound: Option<f64>,
    pub reason: Option<Reason>,
    pub algorithm: Algorithm,
    pub version: u64,
    pub stats: Stats,
    /// Wall time from the request to the finished path.
    pub micros: f64,
}

/// Points on any map, in the map's own terms.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Places<'a> {
    Cells(&'a [Cell]),
    /// An any-angle path on a grid, and its cells.
    Polyline(&'a [[f64; 2]], &'a [Cell]),
    Voxels(&'a [Voxel]),
    Nodes(&'a [Node], &'a Ids),
    /// Says whether the navmesh is flat.
    Positions(&'a [[f64; 3]], bool),
}

/// A point of a navmesh, and whether that is flat.
pub(crate) struct Position(pub [f64; 3], pub bool);

impl Position {
    pub fn coordinates(&self) -> impl Iterator<Item = f64> + use<> {
        self.0.into_iter().step_by(if self.1 { 2 } else { 1 })
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.coordinates().map(Number))
    }
}

/// A position as it would be typed, to four decimals.
pub(crate) fn spelled(coordinates: impl IntoIterator<Item = f64>) -> String {
    let rounded = coordinates.into_iter().map(|at| ((at * 1e4).round() / 1e4 + 0.0).to_string());
    rounded.collect::<Vec<_>>().join(",")
}

#[derive(Clone, Debug)]
enum Content<'a> {
    /// With the path and the waypoints.
    Answer(Summary, Places<'a>, Places<'a>),
    Edited {
        micros: f64,
    },
    Error(Error),
}

/// The reply to a step. It serializes as one JSON object.
#[derive(Clone, Debug)]
pub struct Reply<'a>(Content<'a>);

impl<'a> Reply<'a> {
    pub(crate) fn answer<P>(
        answer: &'a Answer<P>,
        places: impl Fn(&'a [P]) -> Places<'a>,
        micros: f64,
    ) -> Self {
        let status = match answer.outcome() {
            Outcome::Found { .. } => Status::Found,
            Outcome::Partial { .. } => Status::Partial,
            Outcome::NoPath { .. } => Status::NoPath,
            _ => Status::Incomplete,
        };
        let summary = Summary {
            status,
            quality: answer.quality(),
            cost: answer.cost(),
            lower_bound: answer.lower_bound(),
            bound: answer.bound(),
            reason: answer.reason(),
            algorithm: answer.algorithm(),
            version: answer.version(),
            stats: answer.stats(),
            micros,
        };
        let [path, waypoints] =
            [answer.path(), answer.waypoints()].map(|points| places(points.unwrap_or_default()));
        Self(match (answer.polyline(), path) {
            (Some(line), Places::Cells(cells)) => {
                let path = Places::Polyline(line, cells);
                Content::Answer(summary, path, if waypoints.len() > 0 { path } else { waypoints })
            }
            _ => Content::Answer(summary, path, waypoints),
        })
    }

    pub(crate) fn edited(micros: f64) -> Self {
        Self(Content::Edited { micros })
    }

    /// The verdict and the work done, if the step was a query that was answered.
    pub fn summary(&self) -> Option<Summary> {
        match self.0 {
            Content::Answer(summary, ..) => Some(summary),
            _ => None,
        }
    }

    /// The path on a grid. Empty if there is none.
    pub fn cells(&self) -> &[Cell] {
        match self.0 {
            Content::Answer(_, Places::Cells(cells) | Places::Polyline(_, cells), _) => cells,
            _ => &[],
        }
    }

    /// Each point of the path, as it would be typed on the command line.
    pub fn point_names(&self) -> Vec<String> {
        if let Content::Answer(_, path, _) = self.0 { path.names() } else { Vec::new() }
    }

    /// The same for the waypoints.
    pub fn waypoint_names(&self) -> Vec<String> {
        if let Content::Answer(.., waypoints) = self.0 { waypoints.names() } else { Vec::new() }
    }
}

impl From<Error> for Reply<'_> {
    fn from(error: Error) -> Self {
        Self(Content::Error(error))
    }
}

impl Serialize for Reply<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.0 {
            Content::Answer(summary, path, waypoints) => {
                map.serialize_entry("status", &summary.status)?;
                optional(&mut map, "reason", summary.reason.map(Reason::name))?;
                optional(&mut map, "quality", summary.quality.map(Quality::name))?;
                optional(&mut map, "cost", summary.cost.map(Number))?;
                optional(&mut map, "lower_bound", summary.lower_bound.map(Number))?;
                optional(&mut map, "bound", summary.bound.map(Number))?;
                optional(&mut map, "path", Some(path).filter(|path| path.len() > 0))?;
                optional(&mut map, "waypoints", Some(waypoints).filter(|points| points.len() > 0))?;
                map.serialize_entry("algorithm", summary.algorithm.name())?;
                optional(&mut map, "version", Some(summary.version).filter(|&edits| edits > 0))?;
                map.serialize_entry("stats", &Work(Some(summary.stats), summary.micros))?;
            }
            Content::Edited { micros } => {
                map.serialize_entry("status", &Status::Edited)?;
                map.serialize_entry("stats", &Work(None, *micros))?;
            }
            Content::Error(error) => {
                map.serialize_entry("status", &Status::Error)?;
                map.serialize_entry("reason", error.kind().name())?;
                map.serialize_entry("message", &error.to_string())?;
            }
        }
        map.end()
    }
}

fn optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

impl Places<'_> {
    fn names(&self) -> Vec<String> {
        match self {
            Self::Cells(cells) => cells.iter().map(|[x, y]| format!("{x},{y}")).collect(),
            Self::Polyline(points, _) => points.iter().copied().map(spelled).collect(),
            Self::Voxels(voxels) => voxels.iter().map(|[x, y, z]| format!("{x},{y},{z}")).collect(),
            Self::Nodes(nodes, ids) => nodes.iter().map(|&node| ids.id(node).to_string()).collect(),
            Self::Positions(points, is_flat) => points
                .iter()
                .map(|&point| spelled(Position(point, *is_flat).coordinates()))
                .collect(),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Cells(cells) => cells.len(),
            Self::Polyline(points, _) => points.len(),
            Self::Voxels(voxels) => voxels.len(),
            Self::Nodes(nodes, _) => nodes.len(),
            Self::Positions(points, _) => points.len(),
        }
    }
}

impl Serialize for Places<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cells(cells) => cells.serialize(serializer),
            Self::Polyline(points, _) => {
                serializer.collect_seq(points.iter().map(|point| point.map(Number)))
            }
            Self::Voxels(voxels) => voxels.serialize(serializer),
            Self::Positions(points, is_flat) => {
                serializer.collect_seq(points.iter().map(|&point| Position(point, *is_flat)))
            }
            Self::Nodes(nodes, ids) => {
                serializer.collect_seq(nodes.iter().map(|&node| ids.id(node)))
            }
        }
    }
}

struct Work(Option<Stats>, f64);

impl Serialize for Work {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(stats) = self.0 {
            map.serialize_entry("expanded", &stats.expanded)?;
            map.serialize_entry("generated", &stats.generated)?;
            map.serialize_entry("reopened", &stats.reopened)?;
            map.serialize_entry("stale", &stats.stale)?;
            map.serialize_entry("peak_open", &stats.peak_open)?;
        }
        map.serialize_entry("micros", &self.1)?;
        map.end()
    }
}

/// Writes 5 rather than 5.0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                serializer.serialize_i64(whole as i64)
            }
            number => serializer.serialize_f64(number),
        }
    }
}

/// An event of a search. It serializes as one JSON object.
#[derive(Debug, serde::Serialize)]
pub struct TraceEvent {
    event: &'static str,
    node: serde_json::Value,
    g: Number,
    h: Number,
    parent: Option<serde_json::Value>,
}

impl TraceEvent {
    pub(crate) fn new<P, N: Serialize>(event: Event<P>, name: impl Fn(P) -> N) -> Self {
        let name = |point| serde_json::json!(name(point));
        Self {
            event: event.kind.name(),
            node: name(event.node),
            g: Number(event.g),
            h: Number(event.h),
            parent: event.parent.map(name),
        }
    }
}
