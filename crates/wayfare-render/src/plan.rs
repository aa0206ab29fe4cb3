//! Drawing the plan of a fleet.

use std::f32::consts::TAU;

use rustc_hash::FxHashSet;
use wayfare::Monitor;
use wayfare_formats::Map;
use wayfare_runtime::{Error, FleetPlan, MapPoint, Options};

use crate::colours::{AGENTS, Colour, FAINT_INK, INK, WHITE};
use crate::output::{Format, Frame};
use crate::page::{Caption, LegendEntry, Page};
use crate::picture::check_width;
use crate::shapes::{Pen, Shape, Xy, along};
use crate::view::{self, MapView};

/// The default width, and the one for a map whose places would be closer than `MIN_SPACING` at that.
const WIDTHS: [u32; 2] = [640, 1024];
const MIN_SPACING: f32 = 8.0;
/// The frames of one step, and how long each shows, in hundredths of a second.
const FRAMES_PER_STEP: usize = 4;
const DELAY: u16 = 7;
/// How long the starts show.
const FIRST_DELAY: u16 = 80;
/// A long plan is played faster, so that it has at most this many frames.
const MAX_FRAMES: usize = 400;
/// So is that of a large fleet: it has about this many discs in all, but at least `MIN_FRAMES`.
const MAX_DISCS: usize = 300_000;
const MIN_FRAMES: usize = 100;
/// Agents are numbered if there are at most this many, and their discs have at least this radius.
const MAX_NUMBERED: usize = 100;
const MIN_NUMBERED_RADIUS: f32 = 7.0;

/// The plan of a fleet. As a GIF the agents move to their goals, and as a PNG or an SVG it has their paths.
///
/// ```
/// use wayfare_render::{Format, PlanPicture};
/// use wayfare_runtime::{FleetPlanner, MapPoint, Point};
///
/// let (map, options) = (wayfare_formats::parse(".....\n##.##", &Default::default())?, Default::default());
/// let agents = [[[0, 0], [4, 0]], [[4, 0], [0, 0]]];
/// let mut planner = FleetPlanner::new(&map, &agents.map(|ends| ends.map(Point::from)), &[], &options)?;
/// planner.run(None)?;
/// let (plan, ends) = (planner.plan()?, agents.map(|ends| ends.map(MapPoint::Cell)));
/// assert!(PlanPicture::new(&map, &options, &ends, &plan).draw(Format::Gif)?.starts_with(b"GIF"));
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PlanPicture<'a> {
    map: &'a Map,
    options: &'a Options,
    ends: &'a [[MapPoint; 2]],
    plan: &'a FleetPlan,
    title: String,
    width: Option<u32>,
}

impl<'a> PlanPicture<'a> {
    /// Takes what the plan was made from. If it has no paths, the picture has only the `ends`: each agent's start and goal.
    pub fn new(
        map: &'a Map,
        options: &'a Options,
        ends: &'a [[MapPoint; 2]],
        plan: &'a FleetPlan,
    ) -> Self {
        Self { map, options, ends, plan, title: String::new(), width: None }
    }

    /// A line above the map.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The most pixels along the map's longer side, from 100 to 8192. Default: 640, or 1024 for a large map.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels), ..self }
    }

    /// The contents of a file.
    pub fn draw(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.draw_with(format, Monitor::new())
    }

    /// The same, with the progress of an animation's frames and a way to cancel between them.
    pub fn draw_with(&self, format: Format, monitor: Monitor) -> Result<Vec<u8>, Error> {
        let view = &*self.view()?;
        let (agents, is_animated) = (Agents::new(self, view), format == Format::Gif);
        let makespan = self.plan.summary().makespan.map(|steps| steps as usize);
        let mut backdrop = view.ground(&|_, colour| colour);
        backdrop.push(view::link_lines(view));
        backdrop.extend(if is_animated { Vec::new() } else { agents.paths(view) });
        backdrop.extend(agents.goals());
        let backdrop = format.backdrop(view.size(), backdrop)?;
        let top = view.top(&|_, colour| colour);

        let caption = |time: f32| self.caption(&agents, makespan.filter(|_| is_animated), time);
        let end = makespan.filter(|_| is_animated).unwrap_or(0);
        let legend = legend(view, is_animated, makespan.is_some());
        let page = Page::new(&self.title, view.size(), 1, &[caption(end as f32)], &legend);
        let most = (MAX_DISCS / self.ends.len().max(1)).clamp(MIN_FRAMES, MAX_FRAMES);
        let count = (end * FRAMES_PER_STEP).min(most) as u32;
        let frame = |step| Frame { step, delay: if step == 0 { FIRST_DELAY } else { DELAY } };
        let frames = Vec::from_iter((0..count).map(frame));
        format.write(page.size, &frames, monitor, |Frame { step, .. }| {
            let time =
                if step < count { step as f32 * end as f32 / count as f32 } else { end as f32 };
            let mut shapes = backdrop.clone();
            shapes.extend(agents.discs(time).chain(top.iter().cloned()));
            page.shapes([(caption(time), shapes)].into_iter())
        })
    }

    fn view(&self) -> Result<Box<dyn MapView + 'a>, Error> {
        let at = |width| {
            check_width(width).and_then(|()| view::of(self.map, self.options, width as f32, 0))
        };
        let view = at(self.width.unwrap_or(WIDTHS[0]))?;
        if self.width.is_none() && view.spacing() < MIN_SPACING { at(WIDTHS[1]) } else { Ok(view) }
    }

    /// With the `makespan` of an animation, it also says how far that has come.
    fn caption(&self, agents: &Agents, makespan: Option<usize>, time: f32) -> Caption {
        let (count, step) = (self.ends.len(), time as usize);
        let arrived = agents.tracks.iter().filter(|track| track.len() <= step + 1).count();
        let heading = match makespan {
            Some(steps) => format!("step {step} of {steps}, {arrived} of {count} arrived"),
            None => format!("{count} {}", if count == 1 { "agent" } else { "agents" }),
        };
        [heading, self.plan.verdict()]
    }
}

/// The agents in pixels.
struct Agents {
    /// Where each is at each time. With no plan, that is only its start.
    tracks: Vec<Vec<Xy>>,
    goals: Vec<Xy>,
    radius: f32,
    is_numbered: bool,
}

impl Agents {
    fn new(PlanPicture { ends, plan, .. }: &PlanPicture, view: &dyn MapView) -> Self {
        let track = |(agent, &[start, _]): (usize, &[MapPoint; 2])| {
            let later = plan.points(agent).into_iter().skip(1);
            [start].into_iter().chain(later).map(|point| view.at(point)).collect()
        };
        // Named nodes are drawn over the agents, each of which then shows as a ring around one.
        let has_names = !view.top(&|_, colour| colour).is_empty();
        let radius =
            if has_names { 0.5 * view.spacing() + 4.5 } else { (0.38 * view.spacing()).max(1.5) };
        Self {
            tracks: ends.iter().enumerate().map(track).collect(),
            goals: ends.iter().map(|&[_, goal]| view.at(goal)).collect(),
            radius,
            is_numbered: !has_names && ends.len() <= MAX_NUMBERED && radius >= MIN_NUMBERED_RADIUS,
        }
    }

    fn number(&self, agent: usize, at: Xy, colour: Colour) -> Option<Shape> {
        let size = (1.2 * self.radius).min(16.0);
        self.is_numbered.then(|| Shape::text(agent.to_string(), at, size, colour, 0.5))
    }

    fn goals(&self) -> impl Iterator<Item = Shape> {
        self.goals.iter().enumerate().flat_map(|(agent, &at)| {
            let colour = colour_of(agent);
            // No path runs through the number.
            let blank = self.is_numbered.then(|| Shape::Dots(vec![at], 0.7 * self.radius, WHITE));
            let marks =
                [Some(goal(at, self.radius, colour)), blank, self.number(agent, at, colour)];
            marks.into_iter().flatten()
        })
    }

    /// Between two steps, each is on the straight line from one place to the next.
    fn discs(&self, time: f32) -> impl Iterator<Item = Shape> {
        self.tracks.iter().enumerate().flat_map(move |(agent, track)| {
            let ends = [0, 1].map(|later| track[(time as usize + later).min(track.len() - 1)]);
            let at = along(ends, time.fract());
            let disc = Shape::Dots(vec![at], self.radius, colour_of(agent));
            [disc].into_iter().chain(self.number(agent, at, WHITE))
        })
    }

    /// Each colour has its own lane, so that paths through one place do not hide each other.
    fn paths(&self, view: &dyn MapView) -> Vec<Shape> {
        let key = |ends: [Xy; 2]| ends.map(|end| end.map(f32::to_bits));
        let links = view.links().into_iter().map(|ends| key(ends.map(|end| view.at(end))));
        let (links, lanes) = (FxHashSet::from_iter(links), self.tracks.len().min(AGENTS.len()));
        let width = (0.2 * self.radius).clamp(0.6, 2.5);
        let reach = (0.6 * self.radius).min((lanes - 1) as f32 * width);
        let path = |(agent, track): (usize, &Vec<Xy>)| {
            let angle = TAU * ((agent % lanes) as f32 + 0.25) / lanes as f32;
            let [dx, dy] = [angle.cos(), angle.sin()].map(|part| part * reach);
            // A link has its own dashed line.
            let legs = track.chunk_by(|&from, &to| !links.contains(&key([from, to])));
            let shifted = |leg| corners(leg).into_iter().map(|[x, y]| [x + dx, y + dy]).collect();
            Shape::Stroke(legs.map(shifted).collect(), Pen::new(colour_of(agent), width))
        };
        self.tracks.iter().enumerate().map(path).collect()
    }
}

/// The ends of a line, and the points at which it turns.
fn corners(line: &[Xy]) -> Vec<Xy> {
    let mut kept: Vec<Xy> = Vec::new();
    for &next in line {
        if let [.., before, last] = kept[..] {
            let [[x, y], [u, v]] =
                [[before, last], [last, next]].map(|[from, to]| [to[0] - from[0], to[1] - from[1]]);
            let (ahead, aside) = (x * u + y * v, x * v - y * u);
            if aside.abs() <= 1e-4 * ahead {
                kept.pop();
            }
        }
        kept.push(next);
    }
    kept
}

fn colour_of(agent: usize) -> Colour {
    AGENTS[agent % AGENTS.len()]
}

/// A square that an agent's disc fits in.
fn goal([x, y]: Xy, radius: f32, colour: Colour) -> Shape {
    let (half, pen) =
        ((1.14 * radius).min(radius + 1.5), Pen::new(colour, (0.16 * radius).clamp(0.5, 2.0)));
    let corners = [[-half, -half], [half, -half], [half, half], [-half, half], [-half, -half]];
    Shape::Stroke(vec![corners.map(|[dx, dy]| [x + dx, y + dy]).into()], pen)
}

fn legend(view: &dyn MapView, is_animated: bool, has_paths: bool) -> Vec<LegendEntry> {
    let disc = vec![Shape::Dots(vec![[0.0; 2]], 6.5, FAINT_INK)];
    let mut legend = vec![
        LegendEntry(disc, if is_animated { "agent" } else { "start" }.to_owned()),
        LegendEntry(vec![goal([0.0; 2], 6.5, INK)], "goal".to_owned()),
    ];
    let line = |is_shown: bool, pen, meaning| is_shown.then(|| LegendEntry::line(pen, meaning));
    legend.extend(line(has_paths && !is_animated, Pen::new(FAINT_INK, 2.0), "path"));
    legend.extend(line(!view.links().is_empty(), view::link_pen(), "link"));
    legend.extend(view.legend(true));
    legend
}
