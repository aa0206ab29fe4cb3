//! What is drawn over a map: a route, its ends, links and arrows.

use wayfare_api::Site;

use crate::colours::{GOAL, INK, LINK, PAPER, PATH, START};
use crate::shapes::{Pen, Shape, Xy, along, arrowhead, distance};
use crate::sheet::Key;
use crate::stage::Stage;

/// Some shapes, and the keys to them.
#[derive(Default)]
pub struct Layer {
    pub shapes: Vec<Shape>,
    pub keys: Vec<Key>,
}

impl Layer {
    pub fn add(&mut self, other: Self) {
        self.shapes.extend(other.shapes);
        self.keys.extend(other.keys);
    }

    fn new(shapes: Vec<Shape>, key: Key, is_any: bool) -> Self {
        if is_any { Self { shapes, keys: vec![key] } } else { Self::default() }
    }
}

fn line_width(stage: &dyn Stage) -> f32 {
    (stage.spacing() / 5.0).clamp(2.5, 5.0)
}

/// A path through some points. The legs for which `is_elsewhere` holds are dashed.
pub fn path(
    stage: &dyn Stage,
    points: &[Xy],
    is_elsewhere: impl Fn(usize) -> Option<&'static str>,
) -> Layer {
    let (pen, mut walked, mut dashed) = (Pen::new(PATH, line_width(stage)), Vec::new(), Vec::new());
    let legs: Vec<_> =
        (0..points.len().saturating_sub(1)).map(|leg| (leg, is_elsewhere(leg))).collect();
    let mut keys = vec![Key::line(Pen::new(PATH, 3.5), "path")];
    for run in legs.chunk_by(|a, b| a.1 == b.1) {
        let line = points[run[0].0..][..=run.len()].to_vec();
        if run[0].1.is_some() {
            dashed.push(line)
        } else {
            walked.push(line)
        }
        keys.extend(run[0].1.map(|meaning| Key::line(Pen::new(PATH, 2.0).dashed(), meaning)));
    }
    let halo = Shape::Stroke(walked.clone(), Pen::new(PAPER, pen.width + 2.0));
    let shapes = vec![
        halo,
        Shape::Stroke(walked, pen),
        Shape::Stroke(dashed, Pen::new(PATH, 0.8 * pen.width).dashed()),
    ];
    if legs.is_empty() { Layer::default() } else { Layer { shapes, keys } }
}

pub fn waypoints(stage: &dyn Stage, sites: &[Site]) -> Layer {
    let (points, pen): (Vec<_>, _) =
        (sites.iter().map(|&site| stage.at(site)).collect(), Pen::new(INK, 1.4));
    let shapes = vec![Shape::Stroke(vec![points.clone()], pen), Shape::Dots(points, 3.0, INK)];
    Layer::new(shapes, Key::line(pen, "waypoints"), !sites.is_empty())
}

/// A disc for the start and a square for each goal. On a graph whose nodes are named they stand beside it.
pub fn ends(stage: &dyn Stage, start: Option<Site>, goals: &[Site]) -> Layer {
    let mark = |at: Xy, radius: f32, is_start: bool| match is_start {
        true => vec![
            Shape::Dots(vec![at], radius + 1.5, PAPER),
            Shape::Dots(vec![at], radius, START),
            Shape::text("S", at, 1.25 * radius, PAPER, 0.5),
        ],
        false => vec![
            Shape::square(at, radius + 0.5, PAPER),
            Shape::square(at, radius - 1.0, GOAL),
            Shape::text("G", at, 1.25 * radius, PAPER, 0.5),
        ],
    };
    let place = |site: Site, is_start| match (site, stage.at(site), stage.spacing()) {
        (Site::Node(_), [x, y], spacing @ 14.0..) => {
            mark([x - 0.55 * spacing, y - 0.55 * spacing], 8.5, is_start)
        }
        (_, at, spacing) => mark(at, (0.4 * spacing).clamp(8.5, 16.0), is_start),
    };
    let mut layer = Layer::default();
    for (sites, is_start, meaning) in [(start.as_slice(), true, "start"), (goals, false, "goal")] {
        let shapes = sites.iter().flat_map(|&site| place(site, is_start)).collect();
        layer.add(Layer::new(
            shapes,
            Key(mark([0.0; 2], 8.5, is_start), meaning.into()),
            !sites.is_empty(),
        ));
    }
    layer
}

pub fn links(stage: &dyn Stage) -> Layer {
    let lines: Vec<[Xy; 2]> =
        stage.links().into_iter().map(|ends| ends.map(|end| stage.at(end))).collect();
    let (width, is_any) = (0.5 * line_width(stage), !lines.is_empty());
    let shapes = vec![
        Shape::Dots(lines.iter().map(|line| line[0]).collect(), 2.0 * width, LINK),
        Shape::Fill(lines.iter().map(|&line| arrowhead(line, 6.0 * width)).collect(), LINK),
        Shape::Stroke(lines.into_iter().map(Vec::from).collect(), Pen::new(LINK, width).dashed()),
    ];
    Layer::new(shapes, Key::line(Pen::new(LINK, 2.0).dashed(), "link"), is_any)
}

/// A cross on each wall.
pub fn breach(stage: &dyn Stage, walls: &[Site]) -> Layer {
    let crosses = |centres: Vec<Xy>, half: f32| {
        let strokes = centres.iter().flat_map(|&[x, y]| {
            [-half, half].map(|dy| vec![[x - half, y - dy], [x + half, y + dy]])
        });
        let strokes: Vec<_> = strokes.collect();
        vec![
            Shape::Stroke(strokes.clone(), Pen::new(PAPER, 0.5 * half + 3.0)),
            Shape::Stroke(strokes, Pen::new(PATH, 0.5 * half)),
        ]
    };
    let shapes = crosses(
        walls.iter().map(|&wall| stage.at(wall)).collect(),
        (0.25 * stage.spacing()).max(5.0),
    );
    Layer::new(
        shapes,
        Key(crosses(vec![[0.0; 2]], 5.0), "remove to open a path".into()),
        !walls.is_empty(),
    )
}

/// An arrow of one length around each point, toward another.
pub fn arrows(lines: impl Iterator<Item = [Xy; 2]>, length: f32, meaning: &str) -> Layer {
    let draw = |lines: Vec<[Xy; 2]>, length: f32| {
        let centred = |line: [Xy; 2]| {
            [-0.5, 0.5].map(|end| along(line, end * length / distance(line).max(1e-3)))
        };
        let lines: Vec<_> = lines.into_iter().map(centred).collect();
        let heads = lines.iter().map(|&line| arrowhead(line, (0.45 * length).min(9.0))).collect();
        let shafts = lines.into_iter().map(|line| vec![line[0], along(line, 0.8)]).collect();
        vec![Shape::Stroke(shafts, Pen::new(INK, 1.1)), Shape::Fill(heads, INK)]
    };
    Layer::new(
        draw(lines.collect(), length),
        Key(draw(vec![[[0.0; 2], [1.0, 0.0]]], 15.0), meaning.into()),
        true,
    )
}
