//! A graph, with y up.

use wayfare::Node;
use wayfare_formats::GraphMap;
use wayfare_runtime::{Error, MapPoint, Options, layout};

use super::terrain::two_digits;
use super::{MapView, Tint, Viewport, by_colour};
use crate::colours::{EDGE, FAINT_INK, INK, RULE, WALL, WHITE};
use crate::output::font;
use crate::page::LegendEntry;
use crate::shapes::{Pen, Shape, Xy, along, arrowhead, distance};

/// The most nodes that are named, and the most edges that show their weights.
const MAX_LABELS: usize = 80;
/// The most nodes of a street network that is drawn with wide streets and arrows.
const MAX_TOWN: usize = 2000;
const TEXT: f32 = 12.0;

pub struct GraphView<'a> {
    map: &'a GraphMap,
    places: Vec<Xy>,
    viewport: Viewport,
    radius: f32,
    is_named: bool,
    /// True for a small street network. Its ids and weights would only hide it.
    is_town: bool,
}

impl<'a> GraphView<'a> {
    pub fn new(map: &'a GraphMap, room: f32) -> Self {
        let count = map.graph.node_count();
        let places = layout(&map.graph, [0, (count as Node).saturating_sub(1)]);
        let is_town = (map.is_geographic() || map.crs().is_some()) && count <= MAX_TOWN;
        let is_named = count <= MAX_LABELS && !is_town;
        let room = room.min(170.0 * (count as f32).sqrt());
        let margin = if is_named { [52.0, 40.0] } else { [16.0; 2] };
        let streets = map.graph.edges().filter_map(|(from, to, _)| from_above(map, &[from, to]));
        let viewport =
            Viewport::around(places.iter().copied().chain(streets.flatten()), margin).within(room);
        let radius =
            (0.16 * room / (count as f32).sqrt()).clamp(1.0, if is_town { 5.0 } else { 15.0 });
        Self {
            map,
            places: places.into_iter().map(|place| viewport.at(place)).collect(),
            viewport,
            radius,
            is_named,
            is_town,
        }
    }

    fn line_of(&self, path: &[Node]) -> Vec<Xy> {
        match from_above(self.map, path) {
            Some(line) => line.into_iter().map(|place| self.viewport.at(place)).collect(),
            None => path.iter().map(|&node| self.places[node as usize]).collect(),
        }
    }

    fn edge_pen(&self) -> Pen {
        match (self.is_town, self.is_named) {
            (true, _) => Pen::new(EDGE, (0.5 * self.radius).max(1.0)),
            (_, true) => Pen::new(EDGE, 1.3),
            _ => Pen::new(RULE, 0.8),
        }
    }

    /// An arrowhead in the middle of each one-way street that has room for one.
    fn one_way_arrows(&self) -> Shape {
        let (graph, size) = (&self.map.graph, 2.2 * self.radius);
        let one_way = graph.edges().filter(|&(from, to, _)| graph.weight(to, from).is_none());
        let heads = one_way.filter_map(|(from, to, _)| {
            let line = self.line_of(&[from, to]);
            let piece = [line[line.len() / 2 - 1], line[line.len() / 2]];
            let span = distance([from, to].map(|node| self.places[node as usize]));
            (span > 3.0 * size).then(|| arrowhead([piece[0], along(piece, 0.6)], size))
        });
        Shape::Fill(heads.collect(), FAINT_INK)
    }

    fn edges(&self) -> impl Iterator<Item = ([Xy; 2], f64, bool)> {
        let graph = &self.map.graph;
        graph.edges().map(|(from, to, weight)| {
            let is_two_way = !graph.is_directed() || graph.weight(to, from) == Some(weight);
            ([from, to].map(|node| self.places[node as usize]), weight, is_two_way)
        })
    }

    fn name(&self, node: usize) -> Shape {
        let (name, [x, y]) = (self.map.ids.id(node as Node).to_string(), self.places[node]);
        if font::width(&name, TEXT) <= 1.7 * self.radius {
            return Shape::text(name, [x, y], TEXT, INK, 0.5);
        }
        let below = [x, y + self.radius + 10.0];
        Shape::text(font::clipped(&name, TEXT, 100.0), below, TEXT, INK, 0.5)
    }

    /// The weight labels. That of a one-way edge is nearer to its head, so that it does not cover
    /// the label of the reverse edge.
    fn weights(&self) -> impl Iterator<Item = Shape> {
        self.edges().flat_map(|(ends, weight, is_two_way)| {
            let (text, [x, y]) =
                (two_digits(weight), along(ends, if is_two_way { 0.5 } else { 0.58 }));
            let width = font::width(&text, TEXT - 1.0) + 5.0;
            [
                Shape::rectangle([x - width / 2.0, y - 7.0], [width, 14.0], WHITE),
                Shape::text(text, [x, y], TEXT - 1.0, FAINT_INK, 0.5),
            ]
        })
    }
}

/// The places along a path with the bends of its streets, with y down. `None` if nodes have no positions.
fn from_above(map: &GraphMap, path: &[Node]) -> Option<Vec<[f64; 2]>> {
    Some(map.positions_along(path)?.into_iter().map(|[x, y, _]| [x, -y]).collect())
}

impl MapView for GraphView<'_> {
    fn size(&self) -> Xy {
        self.viewport.size()
    }

    fn spacing(&self) -> f32 {
        2.0 * self.radius
    }

    fn elements(&self) -> usize {
        self.places.len()
    }

    fn centre(&self, element: usize) -> Xy {
        self.places[element]
    }

    fn element(&self, point: MapPoint) -> Option<usize> {
        if let MapPoint::Node(node) = point { Some(node as usize) } else { None }
    }

    fn at(&self, point: MapPoint) -> Xy {
        self.element(point).map_or([0.0; 2], |element| self.places[element])
    }

    fn line(&self, path: &[MapPoint]) -> Vec<Xy> {
        let nodes = path.iter().filter_map(|&point| Some(self.element(point)? as Node));
        self.line_of(&Vec::from_iter(nodes))
    }

    fn regions(&self, _: &Options) -> Result<Vec<u32>, Error> {
        Ok(self.map.graph.region_numbers())
    }

    fn ground(&self, tint: Tint) -> Vec<Shape> {
        let lines = self.map.graph.edges().map(|(from, to, _)| self.line_of(&[from, to]));
        let mut shapes = vec![Shape::Stroke(lines.collect(), self.edge_pen())];
        shapes.extend(self.is_town.then(|| self.one_way_arrows()));
        if !self.is_named {
            let dots = (0..self.elements()).map(|node| (tint(node, WHITE), self.places[node]));
            let dots = dots.map(|(colour, at)| (if colour == WHITE { EDGE } else { colour }, at));
            shapes.extend(by_colour(dots, |centres, colour| {
                Shape::Dots(centres, self.radius * if colour == EDGE { 0.5 } else { 1.2 }, colour)
            }));
        }
        shapes
    }

    fn top(&self, tint: Tint) -> Vec<Shape> {
        if !self.is_named {
            return Vec::new();
        }
        let head = |ends @ [from, _]: [Xy; 2]| {
            arrowhead(
                [from, along(ends, 1.0 - (self.radius + 2.0) / distance(ends).max(1.0))],
                11.0,
            )
        };
        let one_way = self.edges().filter(|edge| !edge.2);
        let mut shapes = vec![
            Shape::Fill(one_way.map(|edge| head(edge.0)).collect(), FAINT_INK),
            Shape::Dots(self.places.clone(), self.radius + 1.2, WALL),
        ];
        let dots = (0..self.elements()).map(|node| (tint(node, WHITE), self.places[node]));
        shapes.extend(by_colour(dots, |centres, colour| Shape::Dots(centres, self.radius, colour)));
        if self.map.graph.edge_count() <= MAX_LABELS {
            shapes.extend(self.weights());
        }
        shapes.extend((0..self.elements()).map(|node| self.name(node)));
        shapes
    }

    fn legend(&self, _: bool) -> Vec<LegendEntry> {
        vec![LegendEntry::line(Pen::new(EDGE, 1.3), "edge")]
    }
}
