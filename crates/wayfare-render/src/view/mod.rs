//! The layout and the background of each kind of map in a panel.

mod graph;
mod grid;
mod mesh;
mod terrain;
mod tiling;

use std::collections::BTreeMap;

use wayfare_formats::Map;
use wayfare_runtime::{Error, MapPoint, Options};

use crate::colours::{Colour, LINK};
use crate::page::LegendEntry;
use crate::shapes::{Pen, Shape, Xy};

/// Returns the colour to show for an element of the map, given the colour of its ground.
pub type Tint<'a> = &'a dyn Fn(usize, Colour) -> Colour;

/// A map that is laid out in pixels. Its *elements* are its tiles, nodes or polygons, numbered from
/// 0.
pub trait MapView {
    fn size(&self) -> Xy;

    /// The typical distance between neighbours. Overlays are scaled to it.
    fn spacing(&self) -> f32;

    fn elements(&self) -> usize;

    fn centre(&self, element: usize) -> Xy;

    /// The element at a point, if there is one and it is visible.
    fn element(&self, point: MapPoint) -> Option<usize>;

    fn at(&self, point: MapPoint) -> Xy;

    /// The pixels that a path passes.
    fn line(&self, path: &[MapPoint]) -> Vec<Xy> {
        path.iter().map(|&point| self.at(point)).collect()
    }

    /// The pixel of a position on a grid, where whole numbers are the centres of cells.
    fn grid_position(&self, _place: [f64; 2]) -> Xy {
        [0.0; 2]
    }

    fn links(&self) -> Vec<[MapPoint; 2]> {
        Vec::new()
    }

    /// The connected component of each element, from 1. An element that is in none has 0.
    fn regions(&self, options: &Options) -> Result<Vec<u32>, Error>;

    /// The shapes that are drawn under a path.
    fn ground(&self, tint: Tint) -> Vec<Shape>;

    /// The walls alone, to draw again over shapes that hide them.
    fn walls(&self) -> Option<Shape> {
        None
    }

    /// The shapes that are drawn over a path.
    fn top(&self, _tint: Tint) -> Vec<Shape> {
        Vec::new()
    }

    /// The legend entries. They include the terrain colours only if `has_terrain`.
    fn legend(&self, has_terrain: bool) -> Vec<LegendEntry>;
}

/// Lays out a map with the costs of `options`. Its longer side is at most about `room` pixels. `z`
/// selects the slice of voxels.
pub fn of<'a>(
    map: &'a Map,
    options: &Options,
    room: f32,
    z: i32,
) -> Result<Box<dyn MapView + 'a>, Error> {
    Ok(match map {
        Map::Graph(map) => Box::new(graph::GraphView::new(map, room)),
        Map::Mesh(mesh) => Box::new(mesh::MeshView::new(&mesh.mesh, &options.costs(map)?, room)),
        Map::Grid(_) | Map::Voxels(_) => Box::new(grid::GridView::new(map, options, room, z)?),
    })
}

/// A dashed line for each link.
pub fn link_lines(view: &dyn MapView) -> Shape {
    let lines = view.links().into_iter().map(|ends| ends.map(|end| view.at(end)).into());
    Shape::Stroke(lines.collect(), link_pen())
}

pub fn link_pen() -> Pen {
    Pen::new(LINK, 1.5).dashed()
}

/// One shape for each colour.
fn by_colour<T>(
    items: impl Iterator<Item = (Colour, T)>,
    shape: impl Fn(Vec<T>, Colour) -> Shape,
) -> Vec<Shape> {
    let mut groups = BTreeMap::<Colour, Vec<T>>::new();
    items.for_each(|(colour, item)| groups.entry(colour).or_default().push(item));
    groups.into_iter().rev().map(|(colour, items)| shape(items, colour)).collect()
}

/// Converts a map's own coordinates to pixels.
#[derive(Clone, Copy)]
struct Viewport {
    least: [f64; 2],
    extent: [f64; 2],
    scale: f64,
    margin: Xy,
}

impl Viewport {
    /// The bounding box of some positions, at a scale of 1.
    fn around(places: impl Iterator<Item = [f64; 2]>, margin: Xy) -> Self {
        let widen = |[low, high]: [[f64; 2]; 2], at: [f64; 2]| {
            [
                [0, 1].map(|axis| low[axis].min(at[axis])),
                [0, 1].map(|axis| high[axis].max(at[axis])),
            ]
        };
        let [least, most] = places.fold([[f64::MAX; 2], [f64::MIN; 2]], widen);
        Self {
            least,
            extent: [0, 1].map(|axis| (most[axis] - least[axis]).max(0.0)),
            scale: 1.0,
            margin,
        }
    }

    /// Scales it so that its longer side has this length.
    fn within(self, room: f32) -> Self {
        let longest = self.extent[0].max(self.extent[1]);
        Self { scale: if longest > 0.0 { f64::from(room) / longest } else { 1.0 }, ..self }
    }

    fn at(&self, place: [f64; 2]) -> Xy {
        [0, 1]
            .map(|axis| self.margin[axis] + ((place[axis] - self.least[axis]) * self.scale) as f32)
    }

    /// The size without the margins.
    fn inner(&self) -> Xy {
        self.extent.map(|side| (side * self.scale) as f32)
    }

    fn size(&self) -> Xy {
        [0, 1].map(|axis| self.inner()[axis] + 2.0 * self.margin[axis])
    }
}
