//! The meshes and collision shapes of the nodes of a 3D level.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::navigation_mesh::ParsedGeometryType;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{
    CsgShape3D, GridMap, Mesh, MeshInstance3D, MultiMeshInstance3D, NavigationMesh,
    NavigationMeshSourceGeometryData3D, NavigationServer3D, Shape3D, StaticBody3D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::BakeSettings;
use super::watched::Watched;
use crate::scene::spatial::is_same_place;

/// Adds a hidden body to a region, which takes no part in physics. Godot turns the shapes of a body into
/// triangles, but only while the body is in the tree.
pub fn shape_reader(region: &mut Gd<Node3D>) -> Gd<StaticBody3D> {
    let mut body = StaticBody3D::new_alloc();
    body.set_process_mode(ProcessMode::DISABLED);
    // Physics cannot take the scale of 0 that a region may have.
    body.set_as_top_level(true);
    region.add_child_ex(&body).internal(InternalMode::FRONT).done();
    body
}

/// A mesh or a collision shape, which many parts may share.
pub struct Shape {
    watched: Watched,
    /// Its triangles, and the number of edits that it had when they were read.
    faces: RefCell<Option<(u64, PackedVector3Array)>>,
}

impl Shape {
    fn faces(&self, reader: &mut Gd<StaticBody3D>) -> PackedVector3Array {
        let (mut faces, edits) = (self.faces.borrow_mut(), self.watched.edits());
        faces.take_if(|faces| faces.0 != edits);
        let mut read = || match self.watched.resource.clone().try_cast::<Mesh>() {
            Ok(mesh) => mesh.get_faces(),
            Err(shape) => collider_faces(&shape.cast(), reader),
        };
        faces.get_or_insert_with(|| (edits, read())).1.clone()
    }
}

fn collider_faces(shape: &Gd<Shape3D>, reader: &mut Gd<StaticBody3D>) -> PackedVector3Array {
    let (mut settings, data) =
        (NavigationMesh::new_gd(), NavigationMeshSourceGeometryData3D::new_gd());
    settings.set_parsed_geometry_type(ParsedGeometryType::STATIC_COLLIDERS);
    let owner = reader.clone().create_shape_owner(&*reader);
    reader.shape_owner_add_shape(owner, shape);
    NavigationServer3D::singleton().parse_source_geometry_data(&settings, &data, &*reader);
    reader.remove_shape_owner(owner);
    let (numbers, indices) = (data.get_vertices(), data.get_indices());
    let vertices = numbers.as_slice().as_chunks().0;
    // Godot has turned them counter-clockwise, and the faces of a mesh run clockwise.
    Vec::from_iter(
        indices.as_slice().iter().rev().map(|&index| Vector3::from_array(vertices[index as usize])),
    )
    .into()
}

/// A shape at one place in the level.
#[derive(Clone)]
pub struct Part {
    shape: Rc<Shape>,
    edits: u64,
    /// To the coordinates of the region.
    transform: Transform3D,
    pub class: char,
}

impl Part {
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.shape, &other.shape)
            && (self.edits, self.class) == (other.edits, other.class)
            && is_same_place(self.transform, other.transform)
    }

    /// Its triangles in the coordinates of the region, with their corners clockwise.
    pub fn faces(&self, reader: &mut Gd<StaticBody3D>) -> Vec<Vector3> {
        let faces = self.shape.faces(reader);
        let mut corners =
            Vec::from_iter(faces.as_slice().iter().map(|&corner| self.transform * corner));
        // A mirror turns the corners the other way.
        if self.transform.basis.determinant() < 0.0 {
            corners.reverse();
        }
        corners
    }
}

/// Tells the parts of one node apart: the cell of a `GridMap`, and a number.
pub type PartKey = (Vector3i, usize);

/// The parts of one node.
#[derive(Default)]
pub struct Parts {
    pub parts: FxHashMap<PartKey, Part>,
    /// For a node with very many parts, all that they were made from.
    origin: Option<(VarArray, Transform3D, char)>,
}

/// Finds the parts of nodes.
#[derive(Default)]
pub struct PartFinder {
    shapes: FxHashMap<InstanceId, Rc<Shape>>,
}

/// A resource, and its transform within its node.
type Placed = (PartKey, Gd<Resource>, Transform3D);

impl PartFinder {
    /// Drops the shapes that no part uses.
    pub fn forget_unused(&mut self) {
        self.shapes.retain(|_, shape| Rc::strong_count(shape) > 1);
    }

    /// The parts that a node has now, or `None` if they are evidently the `old` ones.
    pub fn find(
        &mut self,
        node: &Gd<Node3D>,
        (transform, class): (Transform3D, char),
        settings: &BakeSettings,
        old: Option<&Parts>,
    ) -> Option<Parts> {
        let origin = bulk_data(node).map(|data| (data, transform, class));
        if let Some((new, Parts { origin: Some(seen), parts })) = origin.as_ref().zip(old)
            && (&seen.0, seen.2) == (&new.0, class)
            && is_same_place(seen.1, transform)
            && parts.values().all(|part| part.edits == part.shape.watched.edits())
        {
            return None;
        }
        let parts = resources(node, settings).into_iter().map(|(key, resource, inner)| {
            let new =
                || Rc::new(Shape { watched: Watched::new(resource.clone()), faces: None.into() });
            let shape = Rc::clone(self.shapes.entry(resource.instance_id()).or_insert_with(new));
            (key, Part { edits: shape.watched.edits(), shape, transform: transform * inner, class })
        });
        Some(Parts { parts: parts.collect(), origin })
    }
}

/// What a node with very many parts is made from, in a form that is quick to compare.
fn bulk_data(node: &Gd<Node3D>) -> Option<VarArray> {
    const GRID_MAP: [&str; 8] = [
        "data",
        "mesh_library",
        "collision_layer",
        "cell_size",
        "cell_scale",
        "cell_center_x",
        "cell_center_y",
        "cell_center_z",
    ];
    let many =
        node.clone().try_cast::<MultiMeshInstance3D>().ok().and_then(|node| node.get_multimesh());
    match many {
        Some(many) => Some(
            ["mesh", "visible_instance_count", "buffer"]
                .map(|name| many.get(name))
                .into_iter()
                .collect(),
        ),
        None => node
            .is_class("GridMap")
            .then(|| GRID_MAP.map(|name| node.get(name)).into_iter().collect()),
    }
}

fn resources(node: &Gd<Node3D>, settings: &BakeSettings) -> Vec<Placed> {
    let collides = |layer: u32| layer & settings.collision_mask != 0;
    let numbered = |shapes: Vec<(Gd<Resource>, Transform3D)>| {
        (0..)
            .zip(shapes)
            .map(|(number, (shape, inner))| ((Vector3i::ZERO, number), shape, inner))
            .collect()
    };
    match_class! { node.clone(),
        grid @ GridMap => grid_map_parts(&grid, settings.has_meshes, collides(grid.get_collision_layer())),
        body @ StaticBody3D => numbered(if collides(body.get_collision_layer()) { body_shapes(body) } else { Vec::new() }),
        shape @ CsgShape3D => {
            let is_wanted = settings.has_meshes || shape.is_using_collision() && collides(shape.get_collision_layer());
            numbered(Vec::from_iter(is_wanted.then(|| csg_mesh(shape)).flatten()))
        },
        one @ MeshInstance3D => {
            let mesh = one.get_mesh().filter(|_| settings.has_meshes);
            numbered(Vec::from_iter(mesh.map(|mesh| (up_to_date(mesh), Transform3D::IDENTITY))))
        },
        many @ MultiMeshInstance3D => numbered(instances(&many).filter(|_| settings.has_meshes).unwrap_or_default()),
        _ => Vec::new(),
    }
}

/// A primitive mesh puts off its edits until it is next used.
fn up_to_date(mesh: Gd<Mesh>) -> Gd<Resource> {
    mesh.get_surface_count();
    mesh.upcast()
}

fn body_shapes(body: Gd<StaticBody3D>) -> Vec<(Gd<Resource>, Transform3D)> {
    let owners = body.get_shape_owners();
    let owners = owners.as_slice().iter().map(|&owner| owner as u32);
    let shapes = owners.filter(|&owner| !body.is_shape_owner_disabled(owner)).flat_map(|owner| {
        let (body, inner) = (&body, body.shape_owner_get_transform(owner));
        let shape = move |index| Some((body.shape_owner_get_shape(owner, index)?.upcast(), inner));
        (0..body.shape_owner_get_shape_count(owner)).filter_map(shape)
    });
    shapes.collect()
}

fn csg_mesh(mut shape: Gd<CsgShape3D>) -> Option<(Gd<Resource>, Transform3D)> {
    if shape.is_root_shape() && shape.get_meshes().is_empty() {
        // A new shape would make its mesh only at the end of the frame.
        shape.call("_update_shape", &[]);
    }
    let meshes = shape.is_root_shape().then(|| shape.get_meshes())?;
    Some((meshes.get(1)?.try_to().ok()?, meshes.get(0)?.try_to().ok()?))
}

fn instances(node: &Gd<MultiMeshInstance3D>) -> Option<Vec<(Gd<Resource>, Transform3D)>> {
    let many = node.get_multimesh()?;
    let (mesh, visible) = (up_to_date(many.get_mesh()?), many.get_visible_instance_count());
    let count = if visible < 0 { many.get_instance_count() } else { visible };
    Some((0..count).map(|index| (mesh.clone(), many.get_instance_transform(index))).collect())
}

fn grid_map_parts(grid: &Gd<GridMap>, has_meshes: bool, has_colliders: bool) -> Vec<Placed> {
    let Some(library) = grid.get_mesh_library() else { return Vec::new() };
    let item_parts = |item: i32| {
        let mesh = library.get_item_mesh(item).filter(|_| has_meshes);
        let mut parts = Vec::from_iter(
            mesh.map(|mesh| (up_to_date(mesh), library.get_item_mesh_transform(item))),
        );
        // The shapes come each before its transform.
        let shapes =
            Vec::from_iter(library.get_item_shapes(item).iter_shared().filter(|_| has_colliders));
        let pair = |[shape, inner]: &[Variant; 2]| shape.try_to().ok().zip(inner.try_to().ok());
        parts.extend(shapes.as_chunks().0.iter().filter_map(pair));
        (item, parts)
    };
    let items: FxHashMap<_, _> =
        library.get_item_list().as_slice().iter().copied().map(item_parts).collect();
    let mut placed = Vec::new();
    for cell in grid.get_used_cells().iter_shared() {
        let outer = Transform3D::new(
            grid.get_cell_item_basis(cell) * grid.get_cell_scale(),
            grid.map_to_local(cell),
        );
        let parts = (0..).zip(items.get(&grid.get_cell_item(cell)).into_iter().flatten());
        placed.extend(
            parts.map(|(number, (shape, inner))| ((cell, number), shape.clone(), outer * *inner)),
        );
    }
    placed
}
