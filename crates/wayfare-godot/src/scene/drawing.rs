//! Debug drawing.

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, RenderingServer, StandardMaterial3D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use wayfare::Cell;
use wayfare_runtime::AgentState;
use wayfare_runtime::handles::{Ground, Xyz};

use super::cover::{WALL, ground_at};
use super::placement::Lattice;
use super::spatial::Spatial;
use super::world::Surface;
use crate::error::Error;
use crate::map::coordinates::write_vectors;
use crate::vector::{Vector, transform_to_3d};

const PLAIN: Color = Color::from_rgba(0.2, 0.8, 1.0, 0.25);
/// Ground with a cost or a terrain class.
const TERRAIN: Color = Color::from_rgba(1.0, 0.75, 0.1, 0.3);
const EDGE: Color = Color::from_rgba(0.1, 0.5, 0.8, 0.8);
pub const OBSTACLE: Color = Color::from_rgb(1.0, 0.25, 0.2);
pub const LINK: Color = Color::from_rgb(1.0, 0.4, 1.0);
/// How far a 3D drawing is lifted, so that it does not flicker with the floor.
const LIFT: real = 0.05;

pub fn state_colour(state: AgentState) -> Color {
    match state {
        AgentState::NoPath | AgentState::Stuck => OBSTACLE,
        AgentState::Arrived => Color::from_rgb(0.2, 0.9, 0.3),
        AgentState::Waiting => Color::from_rgb(1.0, 0.8, 0.2),
        _ => Color::WHITE,
    }
}

/// The vertices of some triangles and lines, with their colours.
#[derive(Default, PartialEq)]
pub struct Sketch {
    triangles: Vec<(Vector3, Color)>,
    lines: Vec<(Vector3, Color)>,
}

impl Sketch {
    pub fn line(&mut self, points: impl IntoIterator<Item = Vector3>, colour: Color) {
        let points = Vec::from_iter(points);
        self.lines.extend(points.windows(2).flatten().map(|&point| (point, colour)));
    }

    pub fn ring(&mut self, corners: impl IntoIterator<Item = Vector3>, colour: Color) {
        let corners = Vec::from_iter(corners);
        self.line(corners.iter().chain(corners.first()).copied(), colour);
    }

    pub fn arrow(&mut self, [from, to]: [Vector3; 2], colour: Color) {
        let back = (from - to) * 0.1;
        // The head lies in the plane of a 2D scene, and is upright in 3D unless the arrow points along z.
        let side =
            back.cross(if back.x == 0.0 && back.y == 0.0 { Vector3::UP } else { Vector3::BACK });
        let side = side.normalized_or_zero() * back.length() / 2.0;
        self.line([from, to], colour);
        self.line([to + back + side, to, to + back - side], colour);
    }

    fn polygon(&mut self, surface: &Surface, corners: &[Xyz], colour: Color) -> Vec<Vector3> {
        let corners =
            Vec::from_iter(corners.iter().map(|&corner| surface.placement.to_scene(corner)));
        let fan = corners[1..].windows(2).flat_map(|pair| [corners[0], pair[0], pair[1]]);
        self.triangles.extend(fan.map(|corner| (corner, colour)));
        corners
    }

    /// The ground that can be walked on, in the coordinates of the region.
    pub fn of_map(surface: &Surface) -> Result<Self, Error> {
        let mut sketch = Self::default();
        match surface.lattice {
            Some(lattice) => sketch.add_cells(surface, lattice)?,
            None => sketch.add_polygons(surface)?,
        }
        Ok(sketch)
    }

    fn add_polygons(&mut self, surface: &Surface) -> Result<(), Error> {
        let polygons = surface.map.polygons()?;
        let mut vertices = &polygons.vertices[..];
        for (&size, area) in polygons.sizes.iter().zip(polygons.areas.chars()) {
            let corners = vertices.split_off(..size as usize).unwrap_or_default();
            let corners = self.polygon(surface, corners, if area == '.' { PLAIN } else { TERRAIN });
            self.ring(corners, EDGE);
        }
        Ok(())
    }

    /// Squares of one colour in a row are drawn as one rectangle, and each hex as a dot.
    fn add_cells(&mut self, surface: &Surface, lattice: Lattice) -> Result<(), Error> {
        let (map, shape) = (surface.map.map()?, surface.map.shape());
        let colour = |cell: Cell| match ground_at(&map, cell)? {
            Ground::Character(WALL) => None,
            Ground::Character('.') => Some(PLAIN),
            _ => Some(TERRAIN),
        };
        let is_square = lattice == Lattice::Squares;
        let half = if is_square { 0.5 } else { 0.3 };
        let [columns, rows] = [0, 1].map(|axis| (shape.first[axis]..).take(shape.size[axis]));
        for y in rows {
            let row = Vec::from_iter(columns.clone().map(|x| ([x, y], colour([x, y]))));
            for run in row.chunk_by(|a, b| is_square && a.1 == b.1) {
                let Some(colour) = run[0].1 else { continue };
                let [[left, middle, _], [right, ..]] =
                    [run[0].0, run[run.len() - 1].0].map(|end| lattice.centre(end));
                let ([left, right], [top, bottom]) =
                    ([left - half, right + half], [middle - half, middle + half]);
                let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
                self.polygon(surface, &corners.map(|[x, y]| [x, y, 0.0]), colour);
            }
        }
        Ok(())
    }
}

/// Shows a sketch over the scene. It needs no node, so the user's tree stays as it is.
pub struct Canvas {
    /// A canvas item in 2D, and an instance in 3D.
    item: Rid,
    mesh: Gd<ArrayMesh>,
    material: Option<Gd<StandardMaterial3D>>,
    shown: Sketch,
    transform: Option<Transform3D>,
}

impl Canvas {
    pub fn new(owner: &Spatial) -> Self {
        let (mut server, mesh, mut material) =
            (RenderingServer::singleton(), ArrayMesh::new_gd(), None);
        let item = match owner {
            Spatial::Flat(node) => {
                let item = server.canvas_item_create();
                server.canvas_item_set_parent(item, node.get_canvas_item());
                server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX - 1);
                item
            }
            Spatial::Solid(node) => {
                let scenario =
                    node.get_world_3d().map_or(Rid::Invalid, |world| world.get_scenario());
                let item = server.instance_create2(mesh.get_rid(), scenario);
                server.instance_geometry_set_material_override(
                    item,
                    material.insert(unshaded()).get_rid(),
                );
                server.instance_geometry_set_cast_shadows_setting(item, ShadowCastingSetting::OFF);
                item
            }
        };
        Self { item, mesh, material, shown: Sketch::default(), transform: None }
    }

    /// The editor redraws only when something changes, so the same sketch is left alone.
    pub fn show(&mut self, sketch: Sketch) {
        if sketch == self.shown {
            return;
        }
        self.mesh.clear_surfaces();
        let dimensions = if self.material.is_some() { 3 } else { 2 };
        let kinds =
            [(PrimitiveType::TRIANGLES, &sketch.triangles), (PrimitiveType::LINES, &sketch.lines)];
        for (kind, vertices) in kinds.into_iter().filter(|kind| !kind.1.is_empty()) {
            let mut arrays = VarArray::new();
            arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
            let colours =
                PackedColorArray::from(Vec::from_iter(vertices.iter().map(|vertex| vertex.1)));
            arrays.set(
                ArrayType::VERTEX.to_index(),
                &write_vectors(vertices.iter().map(|vertex| vertex.0), dimensions),
            );
            arrays.set(ArrayType::COLOR.to_index(), &colours.to_variant());
            self.mesh.add_surface_from_arrays(kind, &arrays);
        }
        if dimensions == 2 {
            let mut server = RenderingServer::singleton();
            server.canvas_item_clear(self.item);
            server.canvas_item_add_mesh(self.item, self.mesh.get_rid());
        }
        self.shown = sketch;
    }

    pub fn set_global_transform(&mut self, owner: &Spatial, global: Transform3D) {
        let transform = match owner {
            Spatial::Flat(node) => {
                transform_to_3d(node.get_global_transform()).affine_inverse() * global
            }
            Spatial::Solid(_) => global.translated(Vector3::UP * LIFT),
        };
        if self.transform.replace(transform) == Some(transform) {
            return;
        }
        let (mut server, Transform3D { basis, origin }) = (RenderingServer::singleton(), transform);
        match owner {
            Spatial::Flat(_) => {
                let [a, b, origin] = [basis.col_a(), basis.col_b(), origin].map(Vector2::from_3d);
                server.canvas_item_set_transform(self.item, Transform2D::from_cols(a, b, origin));
            }
            Spatial::Solid(_) => server.instance_set_transform(self.item, transform),
        }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.item);
    }
}

fn unshaded() -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    material
}
