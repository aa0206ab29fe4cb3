//! The events of a search, and the files that they are written to.

mod posthoc;
mod table;
mod writer;

use serde::ser::{Serialize, SerializeMap, Serializer};
use wayfare::{Event, EventKind};
use wayfare_formats::Map;

pub use self::writer::{TraceFormat, TraceWriter};
use crate::MapPoint;
use crate::points::list::{Number, PointList};

/// A callback for each event of a query. The goal's event comes last.
pub type Tracer<'t> = Option<&'t mut dyn FnMut(TraceEvent)>;

/// An [`Event`] on any map. It serializes as one JSON object.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each field is documented on `Event`")]
pub struct TraceEvent<'a> {
    pub kind: EventKind,
    pub node: MapPoint,
    pub g: f64,
    pub h: f64,
    pub parent: Option<MapPoint>,
    pub(crate) map: &'a Map,
    /// The whole path, on the goal's event, if it cannot be rebuilt from the events' parents.
    pub(crate) path: Option<PointList<'a>>,
}

impl<'a> TraceEvent<'a> {
    #[inline]
    pub(crate) fn new<P: Into<MapPoint>>(event: Event<P>, map: &'a Map) -> Self {
        let Event { kind, node, g, h, parent, .. } = event;
        let [g, h] = [g, h].map(|cost| map.to_world(cost));
        Self { kind, node: node.into(), g, h, parent: parent.map(P::into), map, path: None }
    }

    pub(crate) fn goal(node: MapPoint, g: f64, map: &'a Map) -> Self {
        Self { kind: EventKind::Goal, node, g, h: 0.0, parent: None, map, path: None }
    }
}

impl Serialize for TraceEvent<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("event", self.kind.name())?;
        object.serialize_entry("node", &self.node.on(self.map))?;
        object.serialize_entry("g", &Number(self.g))?;
        object.serialize_entry("h", &Number(self.h))?;
        object.serialize_entry("parent", &self.parent.map(|parent| parent.on(self.map)))?;
        self.path.iter().try_for_each(|path| object.serialize_entry("path", path))?;
        object.end()
    }
}
