//! Runs a query, and records its trace as one array for each field of an event.

use rustc_hash::FxHashMap;
use serde_json::json;
use wayfare::{EventKind, Quality, Reason, Up};
use wayfare_formats::Map;
use wayfare_runtime::{Error, MapPoint, Request, Session, TraceEvent};

use crate::response::{Array, Response};

/// Later events are left out, to bound the page's memory.
const MAX_EVENTS: usize = 4_000_000;
const NO_PARENT: u32 = u32::MAX;

/// Gives each point a node number. Cells are numbered row by row, and positions on a navmesh in the
/// order in which they first appear.
#[derive(Default)]
struct NodeNumbers {
    width: u32,
    up: Up,
    numbers: FxHashMap<[u64; 3], u32>,
    /// The three coordinates of each numbered position, with Y up.
    positions: Array<f64>,
}

impl NodeNumbers {
    #[inline]
    fn of(&mut self, point: MapPoint) -> u32 {
        match point {
            MapPoint::Cell([x, y]) => y as u32 * self.width + x as u32,
            MapPoint::Node(node) => node,
            MapPoint::Position(at) => self.of_position(self.up.swap_with_y(at)),
            MapPoint::Voxel(_) => unreachable!("the playground does not open voxels"),
        }
    }

    fn of_position(&mut self, position: [f64; 3]) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(position.map(f64::to_bits)).or_insert_with(|| {
            position.into_iter().for_each(|coordinate| self.positions.push(coordinate));
            next
        })
    }
}

#[derive(Default)]
struct Events {
    kinds: Array<u8>,
    nodes: Array<u32>,
    parents: Array<u32>,
    g: Array<f32>,
    h: Array<f32>,
    is_truncated: bool,
}

impl Events {
    #[inline]
    fn add(&mut self, event: &TraceEvent, numbers: &mut NodeNumbers) {
        // The page's `replay.js` has the same numbers.
        let kind = match event.kind {
            EventKind::Push => 0,
            EventKind::Improve => 1,
            EventKind::Reopen => 2,
            EventKind::Expand => 3,
            EventKind::Goal => 4,
            EventKind::Stale => return,
        };
        if self.kinds.len() == MAX_EVENTS {
            self.is_truncated = true;
            return;
        }
        self.kinds.push(kind);
        self.nodes.push(numbers.of(event.node));
        self.parents.push(event.parent.map_or(NO_PARENT, |parent| numbers.of(parent)));
        self.g.push(event.g as f32);
        self.h.push(event.h as f32);
    }
}

/// Events that cost more than `max_g` are left out.
pub fn record(session: &mut Session, request: &Request, max_g: f64) -> Result<Response, Error> {
    let width = if let Map::Grid(map) = session.map() { map.grid.width() as u32 } else { 0 };
    let up = if let Map::Mesh(map) = session.map() { map.mesh.up() } else { Up::Y };
    let (mut numbers, mut events) =
        (NodeNumbers { width, up, ..NodeNumbers::default() }, Events::default());
    let mut note = |event: TraceEvent| {
        if event.g <= max_g {
            events.add(&event, &mut numbers);
        }
    };
    let reply = session.query(request, Some(&mut note))?;
    let summary = reply.summary().expect("a query has a summary");
    let path: Array<u32> = reply.points().into_iter().map(|point| numbers.of(point)).collect();
    let fields = json!({
        "status": summary.status,
        "reason": summary.reason.map(Reason::name),
        "quality": summary.quality.map(Quality::name),
        "cost": summary.cost,
        "algorithm": summary.algorithm.name(),
        "expanded": summary.stats.expanded,
        "reopened": summary.stats.reopened,
        "verdict": reply.verdict(),
        "polyline": reply.polyline(),
        "isTruncated": events.is_truncated,
    });
    Ok(Response::new(fields)
        .with("path", path)
        .with("positions", numbers.positions)
        .with("kinds", events.kinds)
        .with("nodes", events.nodes)
        .with("parents", events.parents)
        .with("g", events.g)
        .with("h", events.h))
}
