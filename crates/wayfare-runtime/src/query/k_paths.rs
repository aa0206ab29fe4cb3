//! The k cheapest loopless paths on a graph, and their JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use wayfare::{ErrorKind, Node, Reason, Stats};
use wayfare_formats::Map;

use super::reply::{Work, optional};
use crate::clock::Stopwatch;
use crate::points::list::{Number, PointList, short};
use crate::points::typed_map::TypedMap;
use crate::{Error, Request, Status};

/// The paths of [`wayfare::KPaths`], whose fields these are named for.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is documented on `wayfare::KPaths`")]
pub struct KPaths {
    /// `Found` if these are the k cheapest or all that there are, and otherwise `NoPath` or `Incomplete`.
    pub status: Status,
    pub paths: Vec<(Vec<Node>, f64)>,
    pub reason: Option<Reason>,
    pub lower_bound: Option<f64>,
    pub stats: Stats,
    /// Wall time.
    pub micros: f64,
}

impl Request {
    /// The `k` cheapest paths that visit no node twice. The map must be a graph.
    pub fn k_paths(&self, map: &Map, k: usize) -> Result<KPaths, Error> {
        let Map::Graph(kind) = map else {
            let message = "the k cheapest paths are only for a graph; ask this map for one path";
            return Err(Error::new(ErrorKind::InvalidOption, message));
        };
        self.options.untraced()?;
        let (query, began) = (self.borrowed().query(kind, map)?, Stopwatch::start());
        let ranked = kind.graph.k_paths(&query, k)?;
        let status = match ranked.is_complete() {
            true if ranked.paths.is_empty() => Status::NoPath,
            true => Status::Found,
            false => Status::Incomplete,
        };
        let wayfare::KPaths { paths, reason, lower_bound, stats, .. } = ranked;
        Ok(KPaths { status, paths, reason, lower_bound, stats, micros: began.micros() })
    }
}

impl KPaths {
    /// What is proven, in one line.
    pub fn verdict(&self) -> String {
        let (count, bound) = (self.paths.len(), short(self.lower_bound.unwrap_or_default()));
        let listed = if count == 1 { "1 path".to_owned() } else { format!("{count} paths") };
        match (self.status, self.reason) {
            (Status::NoPath, Some(reason)) => format!("no path: {reason}"),
            (Status::Incomplete, Some(reason)) => {
                format!("incomplete: {reason}, after {listed}; any other costs at least {bound}")
            }
            (_, Some(Reason::Unreachable)) => format!("{listed}, and there is no other"),
            _ => format!("{listed}; any other costs at least {bound}"),
        }
    }

    /// Each path's nodes, as they would be typed on the command line. `map` is the one that was asked.
    pub fn names(&self, map: &Map) -> Vec<Vec<String>> {
        self.lists(map).map(|ranked| ranked.path.names()).collect()
    }

    /// Its JSON, with the ids of the map that was asked.
    pub fn json<'a>(&'a self, map: &'a Map) -> impl Serialize {
        Json(self, map)
    }

    fn lists<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = Ranked<'a>> {
        let graph = wayfare_formats::GraphMap::of(map);
        let list = move |(nodes, cost): &'a (Vec<Node>, f64)| {
            Some(Ranked { cost: Number(*cost), path: graph?.list(nodes) })
        };
        self.paths.iter().filter_map(list)
    }
}

#[derive(serde::Serialize)]
struct Ranked<'a> {
    cost: Number,
    path: PointList<'a>,
}

struct Json<'a>(&'a KPaths, &'a Map);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(ranked, graph), mut map) = (self, serializer.serialize_map(None)?);
        map.serialize_entry("status", &ranked.status)?;
        optional(&mut map, "reason", ranked.reason.map(Reason::name))?;
        optional(&mut map, "lower_bound", ranked.lower_bound.map(Number))?;
        map.serialize_entry("paths", &Vec::from_iter(ranked.lists(graph)))?;
        map.serialize_entry("stats", &Work(Some(ranked.stats), ranked.micros))?;
        map.end()
    }
}
