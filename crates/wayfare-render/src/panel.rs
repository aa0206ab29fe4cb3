//! One map with one query on it.

use wayfare::Algorithm;
use wayfare_formats::Map;
use wayfare_runtime::{Error, MapPoint, Request, Session, Status};

use crate::Show;
use crate::field::ColourField;
use crate::overlay::{self, Overlay};
use crate::page::{Caption, LegendEntry};
use crate::recording::SearchRecording;
use crate::shapes::{Shape, Xy, distance};
use crate::view::MapView;

#[derive(Default)]
pub struct Panel {
    field: Option<ColourField>,
    recording: SearchRecording,
    /// The algorithm that ran, its expansions and the verdict.
    outcome: Option<(String, u32, String)>,
    /// It is drawn only after the last step of the search.
    route: Overlay,
    links: Overlay,
    ends: Overlay,
}

impl Panel {
    pub fn new(
        map: &Map,
        view: &dyn MapView,
        request: &Request,
        show: Show,
    ) -> Result<Self, Error> {
        let (options, mut panel) =
            (&request.options, Self { links: overlay::links(view), ..Self::default() });
        let is_searched = matches!(show, Show::Search | Show::Path);
        let start = request.start(map).map(Some).or_else(|error| {
            if is_searched || request.from.is_some() { Err(error) } else { Ok(None) }
        })?;
        let goals = request.goals(map).or_else(|error| {
            if is_searched || !request.to.is_empty() { Err(error) } else { Ok(Vec::new()) }
        })?;
        panel.field = match show {
            Show::Regions => Some(ColourField::regions(view, options)?),
            Show::Range => {
                Some(ColourField::range(view, &options.range(map, request.from.as_ref())?))
            }
            Show::Flow => Some(ColourField::flow(view, &options.flow(map, &request.to)?)),
            Show::Search | Show::Path | Show::Map => None,
        };
        if is_searched
            || start.is_some() && !goals.is_empty() && !matches!(show, Show::Map | Show::Range)
        {
            panel.search(map, view, request, show == Show::Search)?;
        }
        panel.ends = overlay::ends(view, start, &goals);
        Ok(panel)
    }

    fn search(
        &mut self,
        map: &Map,
        view: &dyn MapView,
        request: &Request,
        is_recorded: bool,
    ) -> Result<(), Error> {
        let (mut session, mut request) = (Session::new(map.clone()), request.clone());
        request.options.set(wayfare::QueryOption::Points, None)?;
        let reply = session.query(&request, None)?;
        let Some((summary, verdict)) = reply.summary().zip(reply.verdict()) else { return Ok(()) };
        let map_points = reply.points();
        let points: Vec<Xy> = match reply.polyline() {
            Some(line) => line.iter().map(|&place| view.grid_position(place)).collect(),
            None => view.line(&map_points),
        };
        let links: Vec<_> =
            view.links().into_iter().map(|ends| ends.map(|end| view.at(end))).collect();
        self.route = overlay::path(view, &points, |leg| {
            let is_away = |&point: &MapPoint| {
                matches!(point, MapPoint::Voxel(_)) && view.element(point).is_none()
            };
            let is_link =
                |link: &[Xy; 2]| (0..2).all(|end| distance([link[end], points[leg + end]]) < 0.01);
            match map_points.iter().skip(leg).take(2).any(is_away) {
                true => Some("path at another z"),
                false => links.iter().any(is_link).then_some("path by a link"),
            }
        });
        self.route.add(overlay::waypoints(view, &reply.waypoints()));
        if summary.status == Status::NoPath && matches!(map, Map::Grid(_)) {
            self.route
                .add(overlay::walls_to_remove(view, request.explain(map, None)?.walls_to_remove()));
        }
        if is_recorded {
            self.recording = SearchRecording::record(map, view, &request, summary.algorithm)?;
        }
        let weight = Some(request.options.weight()).filter(|&weight| weight > 1.0);
        let mut name = match request.options.algorithm() {
            asked if asked == Algorithm::Auto || asked == summary.algorithm => {
                summary.algorithm.to_string()
            }
            asked => format!("{} in place of {asked}", summary.algorithm),
        };
        name.extend(weight.map(|weight| format!(", weight {weight}")));
        self.outcome =
            Some((name, summary.stats.expanded.min(u64::from(u32::MAX / 2)) as u32, verdict));
        Ok(())
    }

    pub fn expansions(&self) -> u32 {
        self.outcome.as_ref().map_or(0, |outcome| outcome.1)
    }

    pub fn caption(&self, step: u32) -> Caption {
        let finished = self.outcome.as_ref().filter(|_| step > self.expansions());
        let heading = match (&self.field, &self.outcome) {
            (Some(field), _) => field.caption.clone(),
            (_, Some((name, expansions, _))) => {
                format!("{name}: {} expanded", step.min(*expansions))
            }
            _ => String::new(),
        };
        [heading, finished.map_or(String::new(), |(.., verdict)| verdict.clone())]
    }

    pub fn shapes(&self, view: &dyn MapView, step: u32) -> Vec<Shape> {
        let tint = |element: usize, ground| match &self.field {
            Some(field) => field.colours[element].unwrap_or(crate::colours::WHITE),
            None => self.recording.tint(element, ground, step),
        };
        let mut shapes = view.ground(&tint);
        shapes.extend(self.field.iter().flat_map(|field| field.bands.clone()));
        shapes.extend(self.recording.shapes(view, step));
        let route = self.route.shapes.iter().filter(|_| step > self.expansions());
        shapes.extend(route.chain(&self.links.shapes).cloned());
        shapes.extend(view.top(&tint));
        let field = self.field.iter().flat_map(|field| &field.overlay.shapes);
        shapes.extend(field.chain(&self.ends.shapes).cloned());
        shapes
    }

    pub fn legend(&self, view: &dyn MapView) -> Vec<LegendEntry> {
        let overlays = [&self.ends, &self.route, &self.links]
            .into_iter()
            .chain(self.field.as_ref().map(|field| &field.overlay));
        overlays
            .flat_map(|overlay| overlay.legend.clone())
            .chain(self.recording.legend())
            .chain(view.legend(self.field.is_none()))
            .collect()
    }
}
