//! Overlays on a map: a path, its start and goals, links and arrows.

use wayfare_runtime::MapPoint;

use crate::colours::{GOAL, INK, LINK, PATH, START, WHITE};
use crate::page::LegendEntry;
use crate::shapes::{Pen, Shape, Xy, along, arrowhead, distance};
use crate::view::MapView;

/// Shapes, and the legend entries that explain them.
#[derive(Default)]
pub struct Overlay {
    pub shapes: Vec<Shape>,
    pub legend: Vec<LegendEntry>,
}

impl Overlay {
    pub fn add(&mut self, other: Self) {
        self.shapes.extend(other.shapes);
        self.legend.extend(other.legend);
    }

    fn new(shapes: Vec<Shape>, entry: LegendEntry, is_shown: bool) -> Self {
        if is_shown { Self { shapes, legend: vec![entry] } } else { Self::default() }
    }
}

fn line_width(view: &dyn MapView) -> f32 {
    (view.spacing() / 5.0).clamp(2.5, 5.0)
}

/// A path through some points. A segment is dashed if `dash_reason` gives a legend text for it.
pub fn path(
    view: &dyn MapView,
    points: &[Xy],
    dash_reason: impl Fn(usize) -> Option<&'static str>,
) -> Overlay {
    let (pen, mut walked, mut dashed) = (Pen::new(PATH, line_width(view)), Vec::new(), Vec::new());
    let legs: Vec<_> =
        (0..points.len().saturating_sub(1)).map(|leg| (leg, dash_reason(leg))).collect();
    let mut legend = vec![LegendEntry::line(Pen::new(PATH, 3.5), "path")];
    for run in legs.chunk_by(|a, b| a.1 == b.1) {
        let line = points[run[0].0..][..=run.len()].to_vec();
        if run[0].1.is_some() {
            dashed.push(line)
        } else {
            walked.push(line)
        }
        legend.extend(
            run[0].1.map(|meaning| LegendEntry::line(Pen::new(PATH, 2.0).dashed(), meaning)),
        );
    }
    let halo = Shape::Stroke(walked.clone(), Pen::new(WHITE, pen.width + 2.0));
    let shapes = vec![
        halo,
        Shape::Stroke(walked, pen),
        Shape::Stroke(dashed, Pen::new(PATH, 0.8 * pen.width).dashed()),
    ];
    if legs.is_empty() { Overlay::default() } else { Overlay { shapes, legend } }
}

pub fn waypoints(view: &dyn MapView, map_points: &[MapPoint]) -> Overlay {
    let (points, pen): (Vec<_>, _) =
        (map_points.iter().map(|&point| view.at(point)).collect(), Pen::new(INK, 1.4));
    let shapes = vec![Shape::Stroke(vec![points.clone()], pen), Shape::Dots(points, 3.0, INK)];
    Overlay::new(shapes, LegendEntry::line(pen, "waypoints"), !map_points.is_empty())
}

/// A disc for the start and a square for each goal. On a graph with labels they are drawn beside
/// the node.
pub fn ends(view: &dyn MapView, start: Option<MapPoint>, goals: &[MapPoint]) -> Overlay {
    let mark = |at: Xy, radius: f32, is_start: bool| match is_start {
        true => vec![
            Shape::Dots(vec![at], radius + 1.5, WHITE),
            Shape::Dots(vec![at], radius, START),
            Shape::text("S", at, 1.25 * radius, WHITE, 0.5),
        ],
        false => vec![
            Shape::square(at, radius + 0.5, WHITE),
            Shape::square(at, radius - 1.0, GOAL),
            Shape::text("G", at, 1.25 * radius, WHITE, 0.5),
        ],
    };
    let place = |point: MapPoint, is_start| match (point, view.at(point), view.spacing()) {
        (MapPoint::Node(_), [x, y], spacing @ 14.0..) => {
            mark([x - 0.55 * spacing, y - 0.55 * spacing], 8.5, is_start)
        }
        (_, at, spacing) => mark(at, (0.4 * spacing).clamp(8.5, 16.0), is_start),
    };
    let mut overlay = Overlay::default();
    for (map_points, is_start, meaning) in
        [(start.as_slice(), true, "start"), (goals, false, "goal")]
    {
        let shapes = map_points.iter().flat_map(|&point| place(point, is_start)).collect();
        overlay.add(Overlay::new(
            shapes,
            LegendEntry(mark([0.0; 2], 8.5, is_start), meaning.into()),
            !map_points.is_empty(),
        ));
    }
    overlay
}

pub fn links(view: &dyn MapView) -> Overlay {
    let lines: Vec<[Xy; 2]> =
        view.links().into_iter().map(|ends| ends.map(|end| view.at(end))).collect();
    let (width, is_shown) = (0.5 * line_width(view), !lines.is_empty());
    let shapes = vec![
        Shape::Dots(lines.iter().map(|line| line[0]).collect(), 2.0 * width, LINK),
        Shape::Fill(lines.iter().map(|&line| arrowhead(line, 6.0 * width)).collect(), LINK),
        Shape::Stroke(lines.into_iter().map(Vec::from).collect(), Pen::new(LINK, width).dashed()),
    ];
    Overlay::new(shapes, LegendEntry::line(Pen::new(LINK, 2.0).dashed(), "link"), is_shown)
}

/// A cross on each wall.
pub fn walls_to_remove(view: &dyn MapView, walls: &[MapPoint]) -> Overlay {
    let crosses = |centres: Vec<Xy>, half: f32| {
        let strokes = centres.iter().flat_map(|&[x, y]| {
            [-half, half].map(|dy| vec![[x - half, y - dy], [x + half, y + dy]])
        });
        let strokes: Vec<_> = strokes.collect();
        vec![
            Shape::Stroke(strokes.clone(), Pen::new(WHITE, 0.5 * half + 3.0)),
            Shape::Stroke(strokes, Pen::new(PATH, 0.5 * half)),
        ]
    };
    let shapes = crosses(
        walls.iter().map(|&wall| view.at(wall)).collect(),
        (0.25 * view.spacing()).max(5.0),
    );
    Overlay::new(
        shapes,
        LegendEntry(crosses(vec![[0.0; 2]], 5.0), "remove to open a path".into()),
        !walls.is_empty(),
    )
}

/// For each line, an arrow of a fixed length that is centred on its start and points along it.
pub fn arrows(lines: impl Iterator<Item = [Xy; 2]>, length: f32, meaning: &str) -> Overlay {
    let draw = |lines: Vec<[Xy; 2]>, length: f32| {
        let centred = |line: [Xy; 2]| {
            [-0.5, 0.5].map(|end| along(line, end * length / distance(line).max(1e-3)))
        };
        let lines: Vec<_> = lines.into_iter().map(centred).collect();
        let heads = lines.iter().map(|&line| arrowhead(line, (0.45 * length).min(9.0))).collect();
        let shafts = lines.into_iter().map(|line| vec![line[0], along(line, 0.8)]).collect();
        vec![Shape::Stroke(shafts, Pen::new(INK, 1.1)), Shape::Fill(heads, INK)]
    };
    Overlay::new(
        draw(lines.collect(), length),
        LegendEntry(draw(vec![[[0.0; 2], [1.0, 0.0]]], 15.0), meaning.into()),
        true,
    )
}
