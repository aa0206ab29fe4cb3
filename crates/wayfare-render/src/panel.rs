//! One map with one query on it.

use wayfare::Algorithm;
use wayfare_api::{Error, Request, Session, Site, Status};
use wayfare_formats::Map;

use crate::Show;
use crate::field::Field;
use crate::marks::{self, Layer};
use crate::shapes::{Shape, Xy, distance};
use crate::sheet::{Caption, Key};
use crate::stage::Stage;
use crate::story::Story;

#[derive(Default)]
pub struct Panel {
    field: Option<Field>,
    story: Story,
    /// The algorithm that ran, its expansions and the verdict.
    outcome: Option<(String, u32, String)>,
    /// It shows once the search has ended.
    route: Layer,
    links: Layer,
    ends: Layer,
}

impl Panel {
    pub fn new(map: &Map, stage: &dyn Stage, request: &Request, show: Show) -> Result<Self, Error> {
        let (options, mut panel) =
            (&request.options, Self { links: marks::links(stage), ..Self::default() });
        let is_searched = matches!(show, Show::Search | Show::Path);
        let start = request.start(map).map(Some).or_else(|error| {
            if is_searched || request.from.is_some() { Err(error) } else { Ok(None) }
        })?;
        let goals = request.goals(map).or_else(|error| {
            if is_searched || !request.to.is_empty() { Err(error) } else { Ok(Vec::new()) }
        })?;
        panel.field = match show {
            Show::Regions => Some(Field::regions(stage, options)?),
            Show::Range => Some(Field::range(stage, &options.range(map, request.from.as_ref())?)),
            Show::Flow => Some(Field::flow(stage, &options.flow(map, &request.to)?)),
            _ => None,
        };
        if is_searched
            || start.is_some() && !goals.is_empty() && !matches!(show, Show::Map | Show::Range)
        {
            panel.search(map, stage, request, show == Show::Search)?;
        }
        panel.ends = marks::ends(stage, start, &goals);
        Ok(panel)
    }

    fn search(
        &mut self,
        map: &Map,
        stage: &dyn Stage,
        request: &Request,
        is_told: bool,
    ) -> Result<(), Error> {
        let (mut session, mut request) = (Session::new(map.clone()), request.clone());
        request.options.set("points", &"cells".into())?;
        let reply = session.query(&request, None)?;
        let Some((summary, verdict)) = reply.summary().zip(reply.verdict()) else { return Ok(()) };
        let sites = reply.sites();
        let points: Vec<Xy> = match reply.polyline() {
            Some(line) => line.iter().map(|&place| stage.between_cells(place)).collect(),
            None => sites.iter().map(|&site| stage.at(site)).collect(),
        };
        let links: Vec<_> =
            stage.links().into_iter().map(|ends| ends.map(|end| stage.at(end))).collect();
        self.route = marks::path(stage, &points, |leg| {
            let is_away =
                |&site: &Site| matches!(site, Site::Voxel(_)) && stage.part(site).is_none();
            let is_link =
                |link: &[Xy; 2]| (0..2).all(|end| distance([link[end], points[leg + end]]) < 0.01);
            match sites.iter().skip(leg).take(2).any(is_away) {
                true => Some("path at another z"),
                false => links.iter().any(is_link).then_some("path by a link"),
            }
        });
        self.route.add(marks::waypoints(stage, &reply.waypoints()));
        if summary.status == Status::NoPath && matches!(map, Map::Grid(_)) {
            self.route.add(marks::breach(stage, request.explain(map, None)?.walls_to_remove()));
        }
        if is_told {
            self.story = Story::record(map, stage, &request, summary.algorithm)?;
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
        let verdict = self
            .outcome
            .as_ref()
            .filter(|_| step > self.expansions())
            .map(|outcome| outcome.2.clone());
        let heading = match (&self.field, &self.outcome) {
            (Some(field), _) => field.caption.clone(),
            (_, Some((name, expansions, _))) => {
                format!("{name}: {} expanded", step.min(*expansions))
            }
            _ => String::new(),
        };
        [heading, verdict.unwrap_or_default()]
    }

    pub fn shapes(&self, stage: &dyn Stage, step: u32) -> Vec<Shape> {
        let tint = |part: usize, ground| match &self.field {
            Some(field) => field.colours[part].unwrap_or(crate::colours::PAPER),
            None => self.story.tint(part, ground, step),
        };
        let mut shapes = stage.ground(&tint);
        shapes.extend(self.story.shapes(stage, step));
        shapes.extend(
            self.route
                .shapes
                .iter()
                .filter(|_| step > self.expansions())
                .chain(&self.links.shapes)
                .cloned(),
        );
        shapes.extend(stage.top(&tint));
        shapes.extend(
            self.field
                .iter()
                .flat_map(|field| &field.layer.shapes)
                .chain(&self.ends.shapes)
                .cloned(),
        );
        shapes
    }

    pub fn keys(&self, stage: &dyn Stage) -> Vec<Key> {
        let layers = [&self.ends, &self.route, &self.links]
            .into_iter()
            .chain(self.field.as_ref().map(|field| &field.layer));
        layers
            .flat_map(|layer| layer.keys.clone())
            .chain(self.story.keys())
            .chain(stage.keys(self.field.is_none()))
            .collect()
    }
}
