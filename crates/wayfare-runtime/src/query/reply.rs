//! What a step gets back, and its JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;
use wayfare::{Algorithm, Answer, Cell, LinkTaken, Outcome, Quality, Reason, Stats};

use super::verdict::verdict;
use crate::points::list::{Number, PointList};
use crate::steps::Ticked;
use crate::{Error, MapPoint};

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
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
    /// A question that is not a search for a path was answered.
    Done,
    /// Time has passed for the agents.
    Ticked,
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

#[derive(Clone, Debug)]
enum Content<'a> {
    Answer {
        summary: Summary,
        path: PointList<'a>,
        waypoints: PointList<'a>,
        links: &'a [LinkTaken],
    },
    Reachable {
        is_reachable: bool,
        micros: f64,
    },
    Done {
        fields: Vec<(&'static str, Value)>,
        micros: f64,
    },
    Edited {
        changed: Option<usize>,
        /// The watched paths that it broke, if any are watched.
        broken: Option<Value>,
        micros: f64,
    },
    Ticked(Ticked<'a>),
    Error(Error),
}

/// The reply to a step. It serializes as one JSON object.
#[derive(Clone, Debug)]
pub struct Reply<'a>(Content<'a>);

impl<'a> Reply<'a> {
    pub(crate) fn answer<P>(
        answer: &'a Answer<P>,
        places: impl Fn(&'a [P]) -> PointList<'a>,
        micros: f64,
    ) -> Self {
        let status = match answer.outcome() {
            Outcome::Found { .. } => Status::Found,
            Outcome::Partial { .. } => Status::Partial,
            Outcome::NoPath { .. } => Status::NoPath,
            Outcome::Incomplete { .. } => Status::Incomplete,
        };
        let [path, waypoints] =
            [answer.path(), answer.waypoints()].map(|points| places(points.unwrap_or_default()));
        let to_world = |cost| path.axes().map_or(cost, |axes| axes.to_world(cost));
        let summary = Summary {
            status,
            quality: answer.quality(),
            cost: answer.cost().map(to_world),
            lower_bound: answer.lower_bound().map(to_world),
            bound: answer.bound(),
            reason: answer.reason(),
            algorithm: answer.algorithm(),
            version: answer.version(),
            stats: answer.stats(),
            micros,
        };

        let (path, waypoints) = match (answer.polyline(), path) {
            (Some(line), PointList::Cells(cells, axes)) => {
                let path = PointList::Polyline(line, cells, axes);
                (path, if waypoints.len() > 0 { path } else { waypoints })
            }
            _ => (path, waypoints),
        };
        Self(Content::Answer { summary, path, waypoints, links: answer.links() })
    }

    pub(crate) fn reachable(is_reachable: bool, micros: f64) -> Self {
        Self(Content::Reachable { is_reachable, micros })
    }

    pub(crate) fn done(fields: Vec<(&'static str, Value)>, micros: f64) -> Self {
        Self(Content::Done { fields, micros })
    }

    pub(crate) fn edited(changed: Option<usize>, broken: Option<Value>, micros: f64) -> Self {
        Self(Content::Edited { changed, broken, micros })
    }

    pub(crate) fn ticked(ticked: Ticked<'a>) -> Self {
        Self(Content::Ticked(ticked))
    }

    /// The same answer, with the time of a step that did more than search.
    pub(crate) fn with_micros(mut self, micros: f64) -> Self {
        if let Content::Answer { summary, .. } = &mut self.0 {
            summary.micros = micros;
        }
        self
    }

    /// The verdict and the work done, if the step was a query that was answered.
    pub fn summary(&self) -> Option<Summary> {
        if let Content::Answer { summary, .. } = self.0 { Some(summary) } else { None }
    }

    /// The cells of the path on a grid, whatever its file's coordinates. Empty if there is none.
    pub fn cells(&self) -> &[Cell] {
        let Some(PointList::Cells(cells, _) | PointList::Polyline(_, cells, _)) = self.path()
        else {
            return &[];
        };
        cells
    }

    /// The points of the path. Empty if there is none.
    pub fn points(&self) -> Vec<MapPoint> {
        self.path().map_or(Vec::new(), |path| path.points())
    }

    /// The waypoints of a smoothed path.
    pub fn waypoints(&self) -> Vec<MapPoint> {
        let waypoints = self.smoothed().filter(|list| !matches!(list, PointList::Polyline(..)));
        waypoints.map_or(Vec::new(), |waypoints| waypoints.points())
    }

    /// The bends of an any-angle path on a grid, where whole numbers are the centres of cells.
    pub fn polyline(&self) -> Option<&[[f64; 2]]> {
        if let PointList::Polyline(line, ..) = self.path()? { Some(line) } else { None }
    }

    /// The links that the path takes. If there is a [`polyline`](Self::polyline), each index is of a
    /// point of that.
    pub fn links(&self) -> impl Iterator<Item = LinkTaken> {
        let links = if let Content::Answer { links, .. } = self.0 { links } else { &[] };
        let mut legs = self.polyline().unwrap_or_default().windows(2).enumerate();
        links.iter().cloned().map(move |mut link| {
            let ends = || [0, 1].map(|end| self.cells()[link.index + end].map(f64::from));
            link.index = legs.find(|&(_, leg)| leg == ends()).map_or(link.index, |(at, _)| at);
            link
        })
    }

    /// The reply to a `reachable` step.
    pub fn is_reachable(&self) -> Option<bool> {
        if let Content::Reachable { is_reachable, .. } = self.0 { Some(is_reachable) } else { None }
    }

    /// What is proven, in one line, if the step was a query that was answered.
    pub fn verdict(&self) -> Option<String> {
        Some(verdict(&self.summary()?, self.path()?))
    }

    pub(crate) fn path(&self) -> Option<PointList<'a>> {
        if let Content::Answer { path, .. } = self.0 { Some(path) } else { None }
    }

    pub(crate) fn smoothed(&self) -> Option<PointList<'a>> {
        if let Content::Answer { waypoints, .. } = self.0 { Some(waypoints) } else { None }
    }

    /// Each point of the path, as it would be typed on the command line.
    pub fn point_names(&self) -> Vec<String> {
        self.path().map_or(Vec::new(), |path| path.names())
    }

    /// The same for the waypoints.
    pub fn waypoint_names(&self) -> Vec<String> {
        self.smoothed().map_or(Vec::new(), |waypoints| waypoints.names())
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
            Content::Answer { summary, path, waypoints, links } => {
                map.serialize_entry("status", &summary.status)?;
                optional(&mut map, "reason", summary.reason.map(Reason::name))?;
                optional(&mut map, "quality", summary.quality.map(Quality::name))?;
                optional(&mut map, "cost", summary.cost.map(Number))?;
                optional(&mut map, "lower_bound", summary.lower_bound.map(Number))?;
                optional(&mut map, "bound", summary.bound.map(Number))?;
                optional(&mut map, "path", Some(path).filter(|path| path.len() > 0))?;
                optional(&mut map, "waypoints", Some(waypoints).filter(|points| points.len() > 0))?;
                optional(&mut map, "links", (!links.is_empty()).then_some(Links(self)))?;
                map.serialize_entry("algorithm", summary.algorithm.name())?;
                optional(&mut map, "version", Some(summary.version).filter(|&edits| edits > 0))?;
                map.serialize_entry("stats", &Work(Some(summary.stats), summary.micros))?;
            }
            Content::Reachable { is_reachable, micros } => {
                map.serialize_entry("status", &Status::Done)?;
                map.serialize_entry("reachable", is_reachable)?;
                map.serialize_entry("stats", &Work(None, *micros))?;
            }
            Content::Done { fields, micros } => {
                map.serialize_entry("status", &Status::Done)?;
                fields.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
                map.serialize_entry("stats", &Work(None, *micros))?;
            }
            Content::Edited { changed, broken, micros } => {
                map.serialize_entry("status", &Status::Edited)?;
                optional(&mut map, "changed", *changed)?;
                optional(&mut map, "broken", broken.as_ref())?;
                map.serialize_entry("stats", &Work(None, *micros))?;
            }
            Content::Ticked(ticked) => {
                map.serialize_entry("status", &Status::Ticked)?;
                ticked.write_entries(&mut map)?;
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

pub(crate) fn optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

struct Links<'a>(&'a Reply<'a>);

impl Serialize for Links<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Entry {
            index: usize,
            id: Option<String>,
        }
        let entry =
            |link: LinkTaken| Entry { index: link.index, id: link.id.as_deref().map(Into::into) };
        serializer.collect_seq(self.0.links().map(entry))
    }
}

pub(crate) struct Work(pub Option<Stats>, pub f64);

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
