//! From a tree of nodes to a list of placed meshes.

use std::collections::HashSet;

use super::schema::{Integer, Root};
use super::transform::Transform;
use super::{damaged, item};
use crate::error::Error;
use crate::meshes::geometry::Role;
use crate::meshes::geometry::parts::Object;

/// A node that has a mesh, and its place in the world.
pub struct Instance<'a> {
    pub node: usize,
    pub mesh: usize,
    /// The nearest node that has a name, from this one up.
    pub object: Option<usize>,
    pub transform: Transform,
    /// From the names of the node, its mesh and the nodes above it, in that order.
    pub role: Role,
    /// The morph targets that apply, each with its weight.
    pub weights: &'a [(usize, f64)],
}

/// The instances of the default scene, in order, and its named nodes. The instances' nodes and
/// meshes are known to exist.
pub fn instances(root: &Root) -> Result<(Vec<Instance<'_>>, Vec<Object>), Error> {
    let tops = roots(root)?.into_iter().rev();
    let mut open: Vec<_> =
        tops.map(|node| (node, Transform::IDENTITY, Role::default(), None)).collect();
    let (mut instances, mut objects, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    while let Some((index, outer, inherited, parent)) = open.pop() {
        let node = item(&root.nodes, index, "node")?;
        if !seen.insert(index.get()) {
            return Err(damaged(format_args!("node {index} is in the scene twice")));
        }
        let (transform, own) = (outer.compose(Transform::of(node)), Role::of(node.name.as_deref()));
        let mut object = parent;
        if let Some(name) = node.name.clone().filter(|name| !name.is_empty()) {
            object = Some(objects.len());
            objects.push(Object { name, parent });
        }
        let children = node.children.iter().flatten().rev();
        open.extend(children.map(|&child| (child, transform, own.or(inherited), object)));
        if let Some(mesh_index) = node.mesh {
            let mesh = item(&root.meshes, mesh_index, "mesh")?;
            let weights = node.weights.as_ref().or(mesh.weights.as_ref());
            instances.push(Instance {
                node: index.get(),
                mesh: mesh_index.get(),
                object,
                // The specification says that only its joints place a skinned mesh.
                transform: if node.skin.is_some() { Transform::IDENTITY } else { transform },
                role: own.or(Role::of(mesh.name.as_deref())).or(inherited),
                weights: weights.map_or(&[], |weights| &weights.0),
            });
        }
    }
    Ok((instances, objects))
}

/// The top nodes of the default scene, or else of the first scene that has any, or else of the file.
fn roots(root: &Root) -> Result<Vec<Integer>, Error> {
    let scene = match root.scene.filter(|_| !root.scenes.is_empty()) {
        Some(index) => Some(item(&root.scenes, index, "scene")?),
        None => root.scenes.iter().find(|scene| !scene.nodes.is_empty()),
    };
    if let Some(scene) = scene {
        return Ok(scene.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: HashSet<usize> = children.map(|child| child.get()).collect();
    let tops = (0..root.nodes.len()).filter(|node| !children.contains(node));
    Ok(tops.map(|node| Integer(node as u64)).collect())
}
