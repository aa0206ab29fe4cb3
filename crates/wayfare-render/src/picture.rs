//! Choosing what a picture shows.

use std::str::FromStr;

use wayfare::{ErrorKind, Monitor};
use wayfare_formats::Map;
use wayfare_runtime::{Error, MapPoint, Request};

use crate::output::{Format, Frame};
use crate::page::{LegendEntry, Page};
use crate::panel::Panel;
use crate::view;

const MAX_PANELS: usize = 6;
const WIDTHS: std::ops::RangeInclusive<u32> = 100..=8192;
const MAX_FRAMES: u32 = 60;
/// How long the search of an animation takes, unless it has too few steps, in hundredths of a second.
const RUNNING_TIME: u32 = 500;

/// What is drawn over a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    /// The path, and the nodes that were expanded or left open.
    Search,
    /// The path alone.
    Path,
    /// The connected components of the map.
    Regions,
    /// What is within `max_cost` of the start.
    Range,
    /// The cost and the next step toward the goals.
    Flow,
    /// Nothing.
    Map,
}

impl FromStr for Show {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "search" | "expanded" => Ok(Self::Search),
            "path" => Ok(Self::Path),
            "regions" => Ok(Self::Regions),
            "range" => Ok(Self::Range),
            "flow" => Ok(Self::Flow),
            "map" | "terrain" => Ok(Self::Map),
            _ => Err(invalid(format!(
                "show cannot be {text:?}; use search, path, regions, range, flow or map"
            ))),
        }
    }
}

/// A map to draw, with a panel for each query.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    map: &'a Map,
    title: String,
    requests: Vec<Request>,
    show: Option<Show>,
    width: Option<u32>,
    z: Option<i32>,
}

impl<'a> Picture<'a> {
    /// The map alone, or with the search between the ends that it marks.
    pub fn new(map: &'a Map) -> Self {
        Self { map, title: String::new(), requests: Vec::new(), show: None, width: None, z: None }
    }

    /// A line above the panels.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Adds a panel, up to 6. The ground is coloured by the costs of the first query.
    pub fn query(mut self, request: Request) -> Self {
        self.requests.push(request);
        self
    }

    /// Default: the search if there are two ends, a range for a start and a `max_cost`, the flow for
    /// goals alone, and otherwise the map.
    pub fn show(self, show: Show) -> Self {
        Self { show: Some(show), ..self }
    }

    /// The most pixels along the longer side of a panel's map, from 100 to 8192.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels), ..self }
    }

    /// The slice of voxels. Default: that of the start, or 0.
    pub fn z(self, z: i32) -> Self {
        Self { z: Some(z), ..self }
    }

    /// Runs the queries, and gives the contents of a file.
    pub fn draw(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.draw_with(format, Monitor::new())
    }

    /// The same, with the progress of an animation's frames and a way to cancel between them.
    pub fn draw_with(&self, format: Format, monitor: Monitor) -> Result<Vec<u8>, Error> {
        let default_request = [Request::new(None, Vec::new(), Default::default())];
        let requests = if self.requests.is_empty() { &default_request[..] } else { &self.requests };
        let (map, first) = (self.map, &requests[0]);
        let width = self.width.unwrap_or(if requests.len() == 1 { 1024 } else { 640 });
        if requests.len() > MAX_PANELS {
            return Err(invalid(format!(
                "a picture has up to {MAX_PANELS} panels; name fewer algorithms"
            )));
        }
        check_width(width)?;
        let z = self
            .z
            .or(if let Ok(MapPoint::Voxel([.., z])) = first.start(map) { Some(z) } else { None })
            .unwrap_or(0);
        let view = &*view::of(map, &first.options, width as f32, z)?;
        let show = self.show.unwrap_or_else(|| default_show(map, first));
        let panels = requests
            .iter()
            .map(|request| Panel::new(map, view, request, show))
            .collect::<Result<Vec<_>, _>>()?;
        let mut legend: Vec<LegendEntry> = Vec::new();
        for entry in panels.iter().flat_map(|panel| panel.legend(view)) {
            legend.extend(legend.iter().all(|known| known.1 != entry.1).then_some(entry));
        }
        let title = if matches!(map, Map::Voxels(_)) {
            &format!("{} at z = {z}", self.title)
        } else {
            &self.title
        };
        let captions: Vec<_> =
            panels.iter().map(|panel| panel.caption(Frame::STILL.step)).collect();
        let across = if panels.len() == 4 { 2 } else { 3 };
        let page = Page::new(title.trim_start(), view.size(), across, &captions, &legend);
        let steps = panels.iter().map(Panel::expansions).max().filter(|_| show == Show::Search);
        monitor.check()?;
        format.write(
            page.size,
            &steps.map_or(Vec::new(), frames),
            monitor,
            |Frame { step, .. }| {
                page.shapes(
                    panels.iter().map(|panel| (panel.caption(step), panel.shapes(view, step))),
                )
            },
        )
    }
}

pub(crate) fn check_width(width: u32) -> Result<(), Error> {
    let message =
        || format!("width cannot be {width}; use {} to {} pixels", WIDTHS.start(), WIDTHS.end());
    if WIDTHS.contains(&width) { Ok(()) } else { Err(invalid(message())) }
}

fn default_show(map: &Map, request: &Request) -> Show {
    let has_start = request.from.is_some() || request.start(map).is_ok();
    let has_goals = !request.to.is_empty() || request.goals(map).is_ok();
    match (has_start, has_goals) {
        (true, true) => Show::Search,
        (true, false) if request.options.max_cost().is_some() => Show::Range,
        (false, true) if !matches!(map, Map::Voxels(_)) => Show::Flow,
        _ => Show::Map,
    }
}

/// Evenly spaced frames of the longest search. All panels advance at the same rate, so the one with
/// fewer expansions ends first.
fn frames(expansions: u32) -> Vec<Frame> {
    let count = expansions.clamp(1, MAX_FRAMES);
    let step = |frame: u32| (u64::from(frame) * u64::from(expansions) / u64::from(count)) as u32;
    (0..=count)
        .map(|frame| Frame { step: step(frame), delay: (RUNNING_TIME / count).min(70) as u16 })
        .collect()
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidOption, message)
}
