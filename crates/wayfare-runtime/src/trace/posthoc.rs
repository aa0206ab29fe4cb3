//! The search traces of Posthoc, the visualiser from Monash's ShortestPathLab.

use std::io::{self, Write};

use serde_json::{Value, json};
use wayfare::EventKind;

use super::TraceEvent;
use crate::MapPoint;

pub const OPENING: &str = r#"{"version": "1.4.0", "events": ["#;

#[derive(Debug, Default)]
pub struct Posthoc {
    has_events: bool,
    has_cells: bool,
    /// The least and the greatest x and y so far.
    bounds: Option<[[f64; 2]; 2]>,
}

impl Posthoc {
    pub fn add(
        &mut self,
        event: &TraceEvent,
        f: f64,
        is_first: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let kinds: &[&str] = match event.kind {
            _ if is_first => &["source", "generating"],
            EventKind::Push => &["generating"],
            EventKind::Improve | EventKind::Reopen => &["updating"],
            EventKind::Expand => &["expanding"],
            EventKind::Goal => &["destination", "end"],
            EventKind::Stale => &[],
        };
        let id = |site: MapPoint| site.on(event.map).to_string();
        let mut object = json!({
            "id": id(event.node), "pId": event.parent.map(id),
            "g": event.g, "h": event.h, "f": f, "event": event.kind.name(),
        });
        if let Some(at @ [x, y]) = event.node.plan(event.map) {
            (object["x"], object["y"]) = (x.into(), y.into());
            let [low, high] = self.bounds.get_or_insert([at; 2]);
            (*low, *high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
        }
        self.has_cells = matches!(event.node, MapPoint::Cell(_) | MapPoint::Voxel(_));
        kinds.iter().try_for_each(|&kind| {
            object["type"] = kind.into();
            let before = if std::mem::replace(&mut self.has_events, true) { "," } else { OPENING };
            write!(out, "{before}\n{object}")
        })
    }

    /// Ends the events, and says how to draw them if they have places.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}\n]", if self.has_events { "" } else { OPENING })?;
        if let Some([low, high]) = self.bounds {
            let extent = (high[0] - low[0]).max(high[1] - low[1]);
            let [views, pivot] =
                drawing(self.has_cells, if extent > 0.0 { extent / 150.0 } else { 1.0 });
            write!(out, ",\n\"views\": {views},\n\"pivot\": {pivot}")?;
        }
        writeln!(out, "}}")
    }
}

/// The views and the pivot: squares for cells, or else dots of some radius.
fn drawing(has_cells: bool, radius: f64) -> [Value; 2] {
    let [x, y, fill] = ["${{ $.x }}", "${{ $.y }}", "${{ color[$.type] }}"];
    let (mark, pivot) = match has_cells {
        true => (
            json!({"$": "rect", "x": x, "y": y, "width": 1, "height": 1, "fill": fill}),
            json!({"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1}),
        ),
        false => (
            json!({"$": "circle", "x": x, "y": y, "radius": radius, "fill": fill}),
            json!({"x": x, "y": y, "scale": 2.0 * radius}),
        ),
    };
    [json!({"main": [mark]}), pivot]
}
