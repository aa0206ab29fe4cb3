//! A navmesh from above, with x to the right. The other level axis runs down if it is z, and up if it is y.

use wayfare::{NavMesh, PolygonId, Up};
use wayfare_runtime::{Error, MapPoint, Options};

use super::terrain::{Ground, Terrain};
use super::{MapView, Tint, Viewport, by_colour};
use crate::colours::{BLOCKED, Colour, RULE, WALL, WHITE, mix};
use crate::page::LegendEntry;
use crate::shapes::{Pen, Shape, Xy};

/// The heights of a 3D mesh are drawn in this many layers, from the lowest.
const LAYERS: usize = 16;
const OFF_THE_MESH: Colour = [0x9a, 0xa1, 0xaa];

struct Polygon {
    /// With its first corner again at the end.
    outline: Vec<Xy>,
    walls: Vec<Vec<Xy>>,
    colour: Colour,
    layer: usize,
}

pub struct MeshView<'a> {
    mesh: &'a NavMesh<3>,
    viewport: Viewport,
    terrain: Terrain,
    polygons: Vec<Polygon>,
}

impl<'a> MeshView<'a> {
    pub fn new(mesh: &'a NavMesh<3>, profile: &[(char, f64)], room: f32) -> Self {
        let (up, bounds) = (mesh.up(), mesh.bounds());
        let [low, high] = bounds.map(|corner| corner[up.axis()]);
        let room = room.min(360.0 + 40.0 * (mesh.polygon_count() as f32).sqrt());
        let viewport =
            Viewport::around(bounds.into_iter().map(|corner| from_above(up, corner)), [14.0; 2])
                .within(room);
        let ground = |id| {
            let class = mesh.area(id).unwrap_or('.');
            let cost = (class != '#').then(|| class.to_digit(10).map_or(1.0, f64::from));
            Ground::new(class, None, cost, profile)
        };
        let terrain = Terrain::of(mesh.polygons().map(ground));
        let polygon = |id: PolygonId| {
            let (corners, neighbours) =
                (mesh.outline(id).unwrap_or_default(), mesh.neighbours(id).unwrap_or_default());
            let outline: Vec<_> = corners
                .iter()
                .chain(corners.first())
                .map(|&corner| viewport.at(from_above(up, corner)))
                .collect();
            let walls = outline
                .windows(2)
                .zip(neighbours)
                .filter(|edge| edge.1.is_none())
                .map(|edge| edge.0.into())
                .collect();
            let height =
                corners.iter().map(|corner| corner[up.axis()]).sum::<f64>() / corners.len() as f64;
            let layer = ((height - low) / (high - low) * LAYERS as f64) as usize;
            Polygon {
                outline,
                walls,
                colour: terrain.colour(ground(id)),
                layer: layer.min(LAYERS - 1),
            }
        };
        let polygons = mesh.polygons().map(polygon).collect();
        Self { mesh, viewport, terrain, polygons }
    }

    fn wall_width(&self) -> f32 {
        (self.spacing() / 8.0).clamp(0.7, 2.0)
    }

    fn has_heights(&self) -> bool {
        self.polygons.iter().any(|polygon| polygon.layer > 0)
    }
}

/// Where a point is on the page, which must not mirror the model.
fn from_above(up: Up, [x, y, z]: [f64; 3]) -> [f64; 2] {
    match up {
        Up::Y => [x, z],
        Up::Z => [x, -y],
    }
}

/// Plain ground is greyer the lower it lies.
fn shade(layer: usize) -> Colour {
    mix([[0xd5, 0xda, 0xe0], WHITE], layer as f64 / (LAYERS - 1) as f64)
}

impl MapView for MeshView<'_> {
    fn size(&self) -> Xy {
        self.viewport.size()
    }

    fn spacing(&self) -> f32 {
        (0.3 * self.viewport.inner()[0].max(self.viewport.inner()[1])
            / (self.elements().max(1) as f32).sqrt())
        .min(20.0)
    }

    fn elements(&self) -> usize {
        self.polygons.len()
    }

    fn centre(&self, element: usize) -> Xy {
        let corners = &self.polygons[element].outline[1..];
        [0, 1].map(|axis| {
            corners.iter().map(|corner| corner[axis]).sum::<f32>() / corners.len() as f32
        })
    }

    fn element(&self, _: MapPoint) -> Option<usize> {
        None
    }

    fn at(&self, point: MapPoint) -> Xy {
        let MapPoint::Position(point) = point else { return [0.0; 2] };
        self.viewport.at(from_above(self.mesh.up(), point))
    }

    fn links(&self) -> Vec<[MapPoint; 2]> {
        self.mesh.links().map(|(from, to, _)| [from, to].map(MapPoint::from)).collect()
    }

    fn regions(&self, _: &Options) -> Result<Vec<u32>, Error> {
        Ok(self.mesh.region_numbers())
    }

    fn ground(&self, tint: Tint) -> Vec<Shape> {
        let (mut shapes, has_heights) =
            (vec![Shape::rectangle([0.0; 2], self.size(), OFF_THE_MESH)], self.has_heights());
        let width = self.wall_width();
        for layer in 0..LAYERS {
            let own =
                || self.polygons.iter().enumerate().filter(|(_, polygon)| polygon.layer == layer);
            let fill = |(element, Polygon { colour, outline, .. }): (usize, &Polygon)| {
                let tinted = if *colour == BLOCKED { BLOCKED } else { tint(element, *colour) };
                let is_shaded = tinted == WHITE && has_heights;
                (if is_shaded { shade(layer) } else { tinted }, outline.clone())
            };
            shapes.extend(by_colour(own().map(fill), Shape::Fill));
            shapes.push(Shape::Stroke(
                own().map(|(_, polygon)| polygon.outline.clone()).collect(),
                Pen::new(RULE, width / 2.0),
            ));
            shapes.push(Shape::Stroke(
                own().flat_map(|(_, polygon)| polygon.walls.clone()).collect(),
                Pen::new(WALL, width),
            ));
        }
        shapes
    }

    fn walls(&self) -> Option<Shape> {
        let walls = self.polygons.iter().flat_map(|polygon| polygon.walls.clone());
        Some(Shape::Stroke(walls.collect(), Pen::new(WALL, self.wall_width())))
    }

    fn legend(&self, has_terrain: bool) -> Vec<LegendEntry> {
        let mut legend = vec![
            LegendEntry::swatch(OFF_THE_MESH, "off the mesh"),
            LegendEntry::line(Pen::new(WALL, 2.0), "wall"),
        ];
        if has_terrain && self.has_heights() {
            legend
                .extend([LegendEntry::swatch(shade(0), "low"), LegendEntry::swatch(WHITE, "high")]);
        }
        legend.extend(self.terrain.legend(&Default::default(), has_terrain));
        legend
    }
}
