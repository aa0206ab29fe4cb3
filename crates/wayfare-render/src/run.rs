//! Recording what agents do, and drawing it.

use std::fmt;

use wayfare::Monitor;
use wayfare_formats::Map;
use wayfare_runtime::{AgentState, CrowdStep, Error, MapPoint, Options, Session, Step};

use crate::colours::{
    Colour, EXPANDED, EXPANDED_MARK, INK, LINK, OPEN, PATH, REOPENED, RULE, START,
};
use crate::output::{Format, Frame};
use crate::page::{Caption, LegendEntry, Page};
use crate::picture::check_width;
use crate::shapes::{Pen, Shape, Xy, distance};
use crate::view::{self, MapView};

/// The time between two frames. A long run is played faster, so that it has at most `MAX_MOMENTS`.
const FRAME_SECONDS: f64 = 0.1;
const MAX_MOMENTS: usize = 400;
/// The colour of each state, in the order of their numbers.
const COLOURS: [Colour; 8] = [RULE, EXPANDED, EXPANDED_MARK, OPEN, LINK, START, REOPENED, PATH];

/// The run of a crowd. As a GIF it is an animation, and as a PNG or an SVG it is the end, with each agent's trail.
///
/// ```
/// use wayfare_render::{Format, Run};
/// use wayfare_runtime::StepReader;
///
/// let mut run = Run::new(wayfare_formats::parse("....\n....", &Default::default())?, Default::default());
/// for line in [r#"{"agent": {"id": 1, "at": [0.5, 0.5], "to": [3.5, 1.5]}}"#, r#"{"tick": 2}"#] {
///     run.step(&StepReader::default().line(line)?.unwrap())?;
/// }
/// assert!(run.draw(Format::Gif)?.starts_with(b"GIF"));
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
#[must_use]
pub struct Run {
    session: Session,
    options: Options,
    title: String,
    width: u32,
    time: f64,
    /// The seconds between two moments.
    interval: f64,
    moments: Vec<Moment>,
    /// The number of steps that may have changed the map.
    edits: u64,
}

struct Moment {
    time: f64,
    map: Map,
    edits: u64,
    agents: Vec<Mark>,
}

/// An agent, in the engine's coordinates.
struct Mark {
    id: u32,
    at: [f64; 3],
    /// Its velocity as a share of its speed.
    effort: [f64; 3],
    radius: f64,
    state: AgentState,
}

impl Run {
    /// The ground is coloured by the costs of `options`.
    pub fn new(map: Map, options: Options) -> Self {
        let (title, time, moments, edits) = Default::default();
        Self {
            session: Session::new(map),
            options,
            title,
            width: 640,
            time,
            interval: FRAME_SECONDS,
            moments,
            edits,
        }
    }

    /// A line above the map.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The most pixels along the map's longer side, from 100 to 8192. Default: 640.
    pub fn width(self, width: u32) -> Self {
        Self { width, ..self }
    }

    /// Runs a step of a batch. A tick that is longer than a frame is run as several.
    pub fn step(&mut self, step: &Step) -> Result<(), Error> {
        let Step::Crowd(about_agents) = step else {
            self.edits += 1;
            return self.session.step(step, None).map(drop);
        };
        let Some((seconds, count)) = about_agents.ticks() else {
            return self.session.step(step, None).map(drop);
        };
        let pieces = (seconds / FRAME_SECONDS).ceil().max(1.0);
        let tick = Step::Crowd(CrowdStep::tick(seconds / pieces).into());
        for _ in 0..count * pieces as u64 {
            if self.time >= (self.moments.len() as f64 - 0.01) * self.interval {
                self.moments.push(self.moment());
            }
            if self.moments.len() > MAX_MOMENTS {
                self.moments = std::mem::take(&mut self.moments).into_iter().step_by(2).collect();
                self.interval *= 2.0;
            }
            self.session.step(&tick, None)?;
            self.time += seconds / pieces;
        }
        Ok(())
    }

    fn moment(&self) -> Moment {
        let agents = self.session.agents().map(|agent| {
            let (radius, speed) =
                (agent.options().radius, agent.options().speed.max(f64::MIN_POSITIVE));
            let effort = agent.velocity().map(|part| (part / speed).clamp(-1.0, 1.0));
            Mark { id: agent.id().0, at: agent.position(), effort, radius, state: agent.state() }
        });
        Moment {
            time: self.time,
            map: self.session.map().clone(),
            edits: self.edits,
            agents: agents.collect(),
        }
    }

    /// The contents of a file.
    pub fn draw(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.draw_with(format, Monitor::new())
    }

    /// The same, with the progress of an animation's frames and a way to cancel between them.
    pub fn draw_with(&self, format: Format, monitor: Monitor) -> Result<Vec<u8>, Error> {
        check_width(self.width)?;
        let last = self.moment();
        let moments = Vec::from_iter(self.moments.iter().chain([&last]));
        if moments.iter().all(|moment| moment.agents.is_empty()) {
            return Err(Error::bad_input(
                r#"the steps have no agent to draw; add one with {"agent": {"id": "a", "at": POINT, "to": POINT}}"#,
            ));
        }
        // One view serves all the moments between two edits.
        let mut views = Vec::new();
        for moment in moments.chunk_by(|a, b| a.edits == b.edits).map(|run| run[0]) {
            let view = view::of(&moment.map, &self.options, self.width as f32, 0)?;
            let ground = view.ground(&|_, colour| colour);
            views.push((moment.edits, view, ground));
        }
        let size = views.iter().fold([0.0_f32; 2], |size, (_, view, _)| {
            [0, 1].map(|axis| size[axis].max(view.size()[axis]))
        });
        let mut legend = state_legend(&moments);
        legend.extend(views[views.len() - 1].1.legend(true));
        let page = Page::new(
            &self.title,
            size,
            1,
            &Vec::from_iter(
                moments
                    .iter()
                    .map(|moment| self.caption(moment))
                    .max_by_key(|caption| caption[1].len()),
            ),
            &legend,
        );
        let frames = Vec::from_iter(
            (0..self.moments.len() as u32)
                .map(|step| Frame { step, delay: (100.0 * FRAME_SECONDS) as u16 }),
        );
        format.write(page.size, &frames, monitor, |Frame { step, .. }| {
            let moment = moments.get(step as usize).copied().unwrap_or(&last);
            let (_, view, ground) = &views[views.partition_point(|view| view.0 < moment.edits)];
            let mut shapes = ground.clone();
            shapes.push(view::link_lines(&**view));
            shapes.extend((format != Format::Gif).then(|| trails(&**view, &moments)));
            shapes.extend(discs(&**view, moment));
            page.shapes([(self.caption(moment), shapes)].into_iter())
        })
    }

    fn caption(&self, moment: &Moment) -> Caption {
        let counts = (0..).zip(AgentState::NAMES).filter_map(|(number, name)| {
            let count = moment.agents.iter().filter(|agent| agent.state as usize == number).count();
            (count > 0).then(|| format!("{count} {name}"))
        });
        [format!("{:.1} s", moment.time), Vec::from_iter(counts).join(", ")]
    }
}

fn pixel(view: &dyn MapView, map: &Map, point @ [x, _, y]: [f64; 3]) -> Xy {
    if matches!(map, Map::Grid(_)) {
        view.grid_position([x - 0.5, y - 0.5])
    } else {
        view.at(MapPoint::Position(point))
    }
}

fn state_legend(moments: &[&Moment]) -> Vec<LegendEntry> {
    let is_seen = |&number: &usize| {
        moments.iter().flat_map(|moment| &moment.agents).any(|agent| agent.state as usize == number)
    };
    let entry = |number: usize| {
        let sample = vec![
            Shape::Dots(vec![[0.0; 2]], 7.0, INK),
            Shape::Dots(vec![[0.0; 2]], 6.0, COLOURS[number]),
        ];
        LegendEntry(sample, AgentState::NAMES[number].to_owned())
    };
    (0..COLOURS.len()).filter(is_seen).map(entry).collect()
}

fn trails(view: &dyn MapView, moments: &[&Moment]) -> Shape {
    let mut trails = std::collections::BTreeMap::<u32, Vec<Xy>>::new();
    for moment in moments {
        moment.agents.iter().for_each(|agent| {
            trails.entry(agent.id).or_default().push(pixel(view, &moment.map, agent.at))
        });
    }
    trails.values_mut().for_each(Vec::dedup);
    Shape::Stroke(trails.into_values().collect(), Pen::new(EXPANDED, 1.0))
}

/// Each agent in the colour of its state, with a line that shows its velocity.
fn discs(view: &dyn MapView, Moment { map, agents, .. }: &Moment) -> Vec<Shape> {
    let (mut shapes, mut lines) = (Vec::new(), Vec::new());
    for &Mark { at, effort, radius, state, .. } in agents {
        let beside = |offset: [f64; 3]| {
            pixel(view, map, [0, 1, 2].map(|axis| at[axis] + radius * offset[axis]))
        };
        let centre = beside([0.0; 3]);
        let size = distance([centre, beside([1.0, 0.0, 0.0])]).max(1.5);
        let rim = if size >= 3.0 { 0.7 } else { 0.0 };
        shapes.extend((rim > 0.0).then(|| Shape::Dots(vec![centre], size, INK)));
        shapes.push(Shape::Dots(vec![centre], size - rim, COLOURS[state as usize]));
        lines.extend(
            (rim > 0.0 && effort != [0.0; 3])
                .then(|| vec![centre, beside(effort.map(|part| 1.6 * part))]),
        );
    }
    shapes.push(Shape::Stroke(lines, Pen::new(INK, 1.0)));
    shapes
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Run({} s)", self.time)
    }
}
