//! A map as it is laid out in a panel.

mod graph;
mod mesh;
mod terrain;
mod tiles;
mod tiling;

use std::collections::BTreeMap;

use wayfare_api::{Error, Options, Site};
use wayfare_formats::Map;

use crate::colours::Colour;
use crate::shapes::{Shape, Xy};
use crate::sheet::Key;

/// Gives a part of a map, whose ground has some colour, the colour to show.
pub type Tint<'a> = &'a dyn Fn(usize, Colour) -> Colour;

/// The parts of a map are its tiles, nodes or polygons, and are numbered from 0.
pub trait Stage {
    fn size(&self) -> Xy;

    /// The usual distance between neighbours, which marks are scaled to.
    fn spacing(&self) -> f32;

    fn parts(&self) -> usize;

    fn centre(&self, part: usize) -> Xy;

    /// The part that a site is, if it is one and is in view.
    fn part(&self, site: Site) -> Option<usize>;

    fn at(&self, site: Site) -> Xy;

    /// A place on a grid, where whole numbers are the centres of cells.
    fn between_cells(&self, _place: [f64; 2]) -> Xy {
        [0.0; 2]
    }

    fn links(&self) -> Vec<[Site; 2]> {
        Vec::new()
    }

    /// The number of each part's region, or 0.
    fn regions(&self, options: &Options) -> Result<Vec<u32>, Error>;

    /// What lies under a path.
    fn ground(&self, tint: Tint) -> Vec<Shape>;

    /// What lies over one.
    fn top(&self, _tint: Tint) -> Vec<Shape> {
        Vec::new()
    }

    /// With `has_terrain`, the keys of the ground's own colours too.
    fn keys(&self, has_terrain: bool) -> Vec<Key>;
}

/// Lays a map out for a unit, with no side much longer than `room`. `z` is the slice of voxels.
pub fn of<'a>(
    map: &'a Map,
    options: &Options,
    room: f32,
    z: i32,
) -> Result<Box<dyn Stage + 'a>, Error> {
    Ok(match map {
        Map::Graph(map) => Box::new(graph::Network::new(map, room)),
        Map::Mesh(mesh) => Box::new(mesh::Floor::new(&mesh.mesh, &options.costs(map)?, room)),
        _ => Box::new(tiles::Tiles::new(map, options, room, z)?),
    })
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

/// Places in a map's own units, as pixels.
#[derive(Clone, Copy)]
struct Fit {
    least: [f64; 2],
    extent: [f64; 2],
    scale: f64,
    margin: Xy,
}

impl Fit {
    /// Around some places, at a scale of 1.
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

    /// With its longer side this long.
    fn within(self, room: f32) -> Self {
        let longest = self.extent[0].max(self.extent[1]);
        Self { scale: if longest > 0.0 { f64::from(room) / longest } else { 1.0 }, ..self }
    }

    fn at(&self, place: [f64; 2]) -> Xy {
        [0, 1]
            .map(|axis| self.margin[axis] + ((place[axis] - self.least[axis]) * self.scale) as f32)
    }

    /// Without the margins.
    fn inner(&self) -> Xy {
        self.extent.map(|side| (side * self.scale) as f32)
    }

    fn size(&self) -> Xy {
        [0, 1].map(|axis| self.inner()[axis] + 2.0 * self.margin[axis])
    }
}
