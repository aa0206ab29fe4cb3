//! A query's answer with its events, an array for each of their fields.

use rustc_hash::FxHashMap;
use serde_json::json;
use wayfare::{EventKind, Quality};
use wayfare_api::{Error, Request, Session, Site, TraceEvent};
use wayfare_formats::Map;

use crate::parcel::{Array, Parcel};

/// Later events are left out, to bound the page's memory.
const MAX_EVENTS: usize = 4_000_000;
const NO_PARENT: u32 = u32::MAX;

/// Gives each site a number: a cell row by row, and a point of a navmesh as it first comes.
#[derive(Default)]
struct Numbering {
    width: u32,
    numbers: FxHashMap<[u64; 2], u32>,
    /// The x and z of each numbered point.
    points: Array<f64>,
}

impl Numbering {
    #[inline]
    fn of(&mut self, site: Site) -> u32 {
        match site {
            Site::Cell([x, y]) => y as u32 * self.width + x as u32,
            Site::Node(node) => node,
            Site::Position([x, _, z]) => self.of_point([x, z]),
            _ => unreachable!("no other kind of map has a scene"),
        }
    }

    fn of_point(&mut self, point: [f64; 2]) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(point.map(f64::to_bits)).or_insert_with(|| {
            point.into_iter().for_each(|coordinate| self.points.push(coordinate));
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
    is_cut_short: bool,
}

impl Events {
    #[inline]
    fn add(&mut self, event: &TraceEvent, numbering: &mut Numbering) {
        // The page's `replay.js` has the same numbers.
        let kind = match event.kind {
            EventKind::Push => 0,
            EventKind::Improve => 1,
            EventKind::Reopen => 2,
            EventKind::Expand => 3,
            EventKind::Goal => 4,
            _ => return,
        };
        if self.kinds.len() == MAX_EVENTS {
            self.is_cut_short = true;
            return;
        }
        self.kinds.push(kind);
        self.nodes.push(numbering.of(event.node));
        self.parents.push(event.parent.map_or(NO_PARENT, |parent| numbering.of(parent)));
        self.g.push(event.g as f32);
        self.h.push(event.h as f32);
    }
}

pub fn record(session: &mut Session, request: &Request) -> Result<Parcel, Error> {
    let width = if let Map::Grid(map) = session.map() { map.grid.width() as u32 } else { 0 };
    let (mut numbering, mut events) =
        (Numbering { width, ..Numbering::default() }, Events::default());
    let reply = session.query(request, Some(&mut |event| events.add(&event, &mut numbering)))?;
    let summary = reply.summary().expect("a query has a summary");
    let path: Array<u32> = reply.sites().into_iter().map(|site| numbering.of(site)).collect();
    let fields = json!({
        "status": summary.status,
        "quality": summary.quality.map(Quality::name),
        "cost": summary.cost,
        "algorithm": summary.algorithm.name(),
        "expanded": summary.stats.expanded,
        "reopened": summary.stats.reopened,
        "verdict": reply.verdict(),
        "polyline": reply.polyline(),
        "isCutShort": events.is_cut_short,
    });
    Ok(Parcel::new(fields)
        .with("path", path)
        .with("points", numbering.points)
        .with("kinds", events.kinds)
        .with("nodes", events.nodes)
        .with("parents", events.parents)
        .with("g", events.g)
        .with("h", events.h))
}
