//! Drawing the route of a vehicle.

use std::ops::RangeInclusive;

use wayfare::Monitor;
use wayfare_formats::Map;
use wayfare_runtime::{Drive, DriveInCells, Error, Options, VehicleRoute};

use crate::colours::{BACKWARD, Colour, EXPANDED, EXPANDED_MARK, GOAL, INK, PATH, START, WHITE};
use crate::output::{Format, Frame};
use crate::page::{Caption, LegendEntry, Page};
use crate::picture::check_width;
use crate::shapes::{Pen, Shape, Xy, along, arrowhead, distance};
use crate::view::{self, MapView};

/// x and y in cells, and a heading in degrees.
type Pose = [f64; 3];

/// The default widths of a still picture and of an animation.
const WIDTHS: [u32; 2] = [1024, 640];
/// How far the vehicle moves in a frame, in pixels, unless that gives too few frames or too many.
const FRAME_PIXELS: f64 = 6.0;
const MIN_FRAMES: f64 = 20.0;
const MAX_FRAMES: f64 = 200.0;
/// How long a frame shows, and how long the start does, in hundredths of a second.
const DELAY: u16 = 5;
const FIRST_DELAY: u16 = 80;
/// The footprints of a still picture are at least this many pixels apart.
const MIN_GAP: f64 = 24.0;
/// The length of the arrow that shows a heading, in pixels.
const ARROW: f32 = 16.0;

/// The route of a vehicle. As a GIF the vehicle drives it, and as a PNG or an SVG it has the footprint at intervals.
///
/// ```
/// use wayfare_render::{DrivePicture, Format};
/// use wayfare_runtime::{Drive, VehicleSettings};
///
/// let (map, options) = (wayfare_formats::parse("....\n....\n....", &Default::default())?, Default::default());
/// let mut drive = Drive::new(&map, &VehicleSettings::new(1.0), [1.0, 0.5, 0.0], [1.0, 2.5, 180.0], &options)?;
/// drive.run();
/// assert!(DrivePicture::new(&map, &options, &drive).draw(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct DrivePicture<'a> {
    map: &'a Map,
    options: &'a Options,
    drive: &'a Drive,
    title: String,
    width: Option<u32>,
}

impl<'a> DrivePicture<'a> {
    /// Takes a search, and what it was made from. If it has no path, the picture has only the vehicle at both ends.
    pub fn new(map: &'a Map, options: &'a Options, drive: &'a Drive) -> Self {
        Self { map, options, drive, title: String::new(), width: None }
    }

    /// A line above the map.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The most pixels along the map's longer side, from 100 to 8192. Default: 1024, or 640 for an animation.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels), ..self }
    }

    /// The contents of a file.
    pub fn draw(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.draw_with(format, Monitor::new())
    }

    /// The same, with the progress of an animation's frames and a way to cancel between them.
    pub fn draw_with(&self, format: Format, monitor: Monitor) -> Result<Vec<u8>, Error> {
        let is_animated = format == Format::Gif;
        let width = self.width.unwrap_or(WIDTHS[usize::from(is_animated)]);
        check_width(width)?;
        let view = &*view::of(self.map, self.options, width as f32, 0)?;
        let (route, track) = (self.drive.route(), Track::new(view, self.drive.in_cells()));
        let mut backdrop = view.ground(&|_, colour| colour);
        backdrop.extend((!is_animated).then(|| track.footprints(&route)));
        backdrop.extend(track.curves(&route));
        for (&pose, colour) in track.cells.ends.iter().zip([START, GOAL]) {
            backdrop.push(Shape::Stroke(vec![track.outline(pose)], Pen::new(colour, 2.0)));
            backdrop.extend(marker(track.heading(pose), colour));
        }
        let backdrop = format.backdrop(view.size(), backdrop)?;

        let caption = caption(&route);
        let legend = legend(&track, &route, is_animated);
        let page = Page::new(&self.title, view.size(), 1, std::slice::from_ref(&caption), &legend);
        let travel = track.travel.last().copied().filter(|&pixels| is_animated && pixels > 0.0);
        let count = travel.map_or(0.0, |all| (all / FRAME_PIXELS).clamp(MIN_FRAMES, MAX_FRAMES));
        let frame = |step| Frame { step, delay: if step == 0 { FIRST_DELAY } else { DELAY } };
        let frames = Vec::from_iter((0..count as u32).map(frame));
        format.write(page.size, &frames, monitor, |Frame { step, .. }| {
            let mut shapes = backdrop.clone();
            if let Some(all) = travel {
                let share = (f64::from(step) / frames.len() as f64).min(1.0);
                shapes.extend(track.vehicle(track.pose_after(share * all)));
            }
            page.shapes([(caption.clone(), shapes)].into_iter())
        })
    }
}

/// The vehicle and its path on a view.
struct Track<'a> {
    view: &'a dyn MapView,
    cells: DriveInCells,
    /// How far the footprint reaches from the pose, in pixels.
    reach: f64,
    /// How far the vehicle has moved at each pose, in pixels. A turn counts as the arc that its farthest corner sweeps.
    travel: Vec<f64>,
}

impl<'a> Track<'a> {
    fn new(view: &'a dyn MapView, cells: DriveInCells) -> Self {
        let scale = f64::from(view.spacing());
        let reach = scale * cells.footprint.iter().map(|[x, y]| x.hypot(*y)).fold(0.0, f64::max);
        let mut travel = Vec::from_iter(cells.path.first().map(|_| 0.0));
        for (at, pair) in cells.path.windows(2).enumerate() {
            let [dx, dy, degrees] = change(pair[0], pair[1]);
            let swept = degrees.to_radians().abs() * reach.max(ARROW.into());
            travel.push(travel[at] + swept.max(scale * dx.hypot(dy)));
        }
        Self { view, cells, reach, travel }
    }

    /// The pixel of a point of the vehicle, which is given as it lies at the pose 0, 0, 0.
    fn pixel(&self, [x, y, degrees]: Pose, [ahead, aside]: [f64; 2]) -> Xy {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let place = [x + ahead * cos - aside * sin, y + ahead * sin + aside * cos];
        self.view.grid_position(place.map(|part| part - 0.5))
    }

    fn outline(&self, pose: Pose) -> Vec<Xy> {
        let corners = self.cells.footprint.iter().chain(self.cells.footprint.first());
        corners.map(|&corner| self.pixel(pose, corner)).collect()
    }

    /// The ends of the arrow that shows a heading.
    fn heading(&self, pose: Pose) -> [Xy; 2] {
        [0.0, ARROW / self.view.spacing()].map(|ahead| self.pixel(pose, [ahead.into(), 0.0]))
    }

    fn pose_after(&self, pixels: f64) -> Pose {
        let (path, travel) = (&self.cells.path, &self.travel);
        let last = travel.partition_point(|&moved| moved <= pixels) - 1;
        let Some(&next) = path.get(last + 1) else { return path[last] };
        let share = (pixels - travel[last]) / (travel[last + 1] - travel[last]);
        let change = change(path[last], next);
        [0, 1, 2].map(|part| path[last][part] + share * change[part])
    }

    /// The footprint at the end of each leg, and at even intervals along it.
    fn footprints(&self, route: &VehicleRoute) -> Shape {
        let stops = |(poses, _): (RangeInclusive<usize>, bool)| {
            let [from, to] = [poses.start(), poses.end()].map(|&at| self.travel[at]);
            let count = ((to - from) / self.reach.max(MIN_GAP)).round().max(1.0);
            (1..=count as u32).map(move |step| from + (to - from) * f64::from(step) / count)
        };
        let outlines = route.legs().flat_map(stops).map(|at| self.outline(self.pose_after(at)));
        Shape::Stroke(outlines.filter(|line| !line.is_empty()).collect(), footprint_pen())
    }

    fn curves(&self, route: &VehicleRoute) -> impl Iterator<Item = Shape> {
        route.legs().map(|(poses, is_in_reverse)| {
            let line = self.cells.path[poses].iter().map(|&pose| self.pixel(pose, [0.0; 2]));
            Shape::Stroke(vec![line.collect()], curve_pen(is_in_reverse))
        })
    }

    fn vehicle(&self, pose: Pose) -> impl Iterator<Item = Shape> {
        let outline = vec![self.outline(pose)];
        let body =
            [Shape::Fill(outline.clone(), EXPANDED), Shape::Stroke(outline, Pen::new(INK, 1.5))];
        body.into_iter().chain(marker(self.heading(pose), INK))
    }
}

/// The step from one pose to the next, turning the shorter way.
fn change(from: Pose, to: Pose) -> Pose {
    let turn = to[2].rem_euclid(360.0) - from[2].rem_euclid(360.0);
    [to[0] - from[0], to[1] - from[1], (turn + 180.0).rem_euclid(360.0) - 180.0]
}

/// An arrow from a pose along its heading. The start's tail is a disc, and the goal's is a square.
fn marker(line @ [tail, _]: [Xy; 2], colour: Colour) -> Vec<Shape> {
    let head = 0.55 * distance(line);
    let base = |half, fill| match colour {
        GOAL => Shape::square(tail, half, fill),
        _ => Shape::Dots(vec![tail], half, fill),
    };
    vec![
        base(5.0, WHITE),
        Shape::Stroke(vec![vec![tail, along(line, 0.6)]], Pen::new(colour, 2.0)),
        Shape::Fill(vec![arrowhead(line, head)], colour),
        base(4.0, colour),
    ]
}

fn curve_pen(is_in_reverse: bool) -> Pen {
    if is_in_reverse { Pen::new(BACKWARD, 2.5).dashed() } else { Pen::new(PATH, 2.5) }
}

fn footprint_pen() -> Pen {
    Pen::new(EXPANDED_MARK, 1.0)
}

fn caption(route: &VehicleRoute) -> Caption {
    let heading = match route.reversals.len() {
        0 => "hybrid-astar".to_owned(),
        1 => "hybrid-astar, 1 reversal".to_owned(),
        count => format!("hybrid-astar, {count} reversals"),
    };
    [heading, route.verdict()]
}

fn legend(track: &Track, route: &VehicleRoute, is_animated: bool) -> Vec<LegendEntry> {
    let end = |colour, meaning: &str| {
        LegendEntry(marker([[-5.0, 0.0], [10.0, 0.0]], colour), meaning.to_owned())
    };
    let mut legend = vec![end(START, "start"), end(GOAL, "goal")];
    for (is_in_reverse, meaning) in [(false, "forward"), (true, "reverse")] {
        let is_driven = route.legs().any(|leg| leg.1 == is_in_reverse);
        legend.extend(is_driven.then(|| LegendEntry::line(curve_pen(is_in_reverse), meaning)));
    }
    let has_footprints = !is_animated && track.reach > 0.0 && !route.path.is_empty();
    legend.extend(has_footprints.then(|| LegendEntry::line(footprint_pen(), "footprint")));
    legend.extend(track.view.legend(true));
    legend
}
