//! How agents, obstacles and links find their region.

use godot::classes::Engine;
use godot::prelude::*;

use super::agent::Agent;
use super::drawing::Sketch;
use super::region::{Region, RegionNode};
use super::spatial::{Spatial, alive};
use super::world::World;
use crate::error::{Error, report};

/// The groups of the regions, and of the members that have none yet, in 2D and in 3D.
const REGIONS: [&str; 2] = ["_wayfare_regions_2d", "_wayfare_regions_3d"];
const UNCLAIMED: [&str; 2] = ["_wayfare_unclaimed_2d", "_wayfare_unclaimed_3d"];

pub fn regions_group(dimensions: usize) -> &'static str {
    REGIONS[dimensions - 2]
}

pub fn unclaimed_group(dimensions: usize) -> &'static str {
    UNCLAIMED[dimensions - 2]
}

/// A member has physics frames of its own only while it waits for a region.
pub fn set_unclaimed(member: &mut Gd<Node>, dimensions: usize, is_unclaimed: bool) {
    member.set_physics_process_internal(is_unclaimed);
    if is_unclaimed {
        member.add_to_group(unclaimed_group(dimensions));
    } else {
        member.remove_from_group(unclaimed_group(dimensions));
    }
}

pub fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// A node that a region looks after.
pub trait Member {
    fn membership(&mut self) -> &mut Membership;

    /// Puts an obstacle or a link on the map.
    fn place(&mut self, _world: &mut World) {}

    /// `None` for an obstacle or a link.
    fn agent(&mut self) -> Option<Agent<'_>> {
        None
    }

    /// Draws it in global coordinates.
    fn sketch(&self, world: Option<&World>, sketch: &mut Sketch);
}

#[derive(Default)]
pub struct Membership {
    /// The region that the node's property names.
    pub chosen: Option<InstanceId>,
    /// The region that has claimed it.
    pub region: Option<InstanceId>,
    /// The last error that it reported, so that a lasting fault is printed once.
    problem: Option<Error>,
}

impl Membership {
    /// Leaves its region, and if it is in the tree waits for one to claim it.
    pub fn restart(&mut self, node: &mut Gd<Node>, dimensions: usize) {
        self.leave(node);
        if node.is_inside_tree() {
            set_unclaimed(node, dimensions, true);
        }
    }

    pub fn leave(&mut self, node: &Gd<Node>) {
        self.with_region(|region| region.remove_member(node.instance_id()));
        self.region = None;
    }

    pub fn with_region<T>(&self, work: impl FnOnce(&mut Region) -> T) -> Option<T> {
        let mut region = alive::<Node>(self.region)?.try_dynify::<dyn RegionNode>().ok()?;
        Some(work(region.dyn_bind_mut().region()))
    }

    /// The region that it belongs in: the chosen one, or else the closest in the tree.
    pub fn wanted_region(&self, node: &Gd<Node>, dimensions: usize) -> Option<InstanceId> {
        let regions = node.get_tree().get_nodes_in_group(regions_group(dimensions));
        let world = |node: &Gd<Node>| match dimensions {
            2 => Some(node.get_viewport()?.find_world_2d()?.instance_id()),
            _ => Some(node.get_viewport()?.find_world_3d()?.instance_id()),
        };
        let shares_a_world = |region: &Gd<Node>| world(region) == world(node);
        let mut ancestors = std::iter::successors(node.get_parent(), |node| node.get_parent());
        let closest = || {
            ancestors.find_map(|ancestor| {
                let is_below =
                    |region: &Gd<Node>| ancestor == *region || ancestor.is_ancestor_of(region);
                // The ancestor itself comes first, since groups are in the order of the tree.
                regions.iter_shared().filter(shares_a_world).find(is_below)
            })
        };
        alive::<Node>(self.chosen).or_else(closest).map(|region| region.instance_id())
    }

    /// Reports the error of some work on a node, unless it is the same as the last.
    pub fn note(&mut self, node: &Gd<Node>, result: Result<(), Error>) {
        let error = result.err().map(|error| about(node, error));
        if let Some(error) = error.clone().filter(|error| Some(error) != self.problem.as_ref()) {
            report(error);
        }
        self.problem = error;
    }

    /// What the editor should warn of.
    pub fn warnings(&self, node: &Gd<Node>, dimensions: usize) -> PackedStringArray {
        let lacks_a_region = node.is_inside_tree()
            && self.wanted_region(node, dimensions).is_none()
            && node.get_tree().get_edited_scene_root() != node.get_parent();
        let warning = format!(
            "There is no WayfareRegion{dimensions}D. Add one to the scene that has the level."
        );
        lacks_a_region.then(|| GString::from(&warning)).into_iter().collect()
    }
}

/// The same error, beginning with the path of a node.
pub fn about(node: &Gd<Node>, error: Error) -> Error {
    let name =
        if is_in_editor() { node.get_name().to_string() } else { node.get_path().to_string() };
    error.reworded(|message| format!("{name}: {message}"))
}

/// The parent of a node, if that has a position in this many dimensions.
pub fn body_of(node: &Gd<Node>, dimensions: usize) -> Result<Spatial, Error> {
    let parent = node.get_parent().and_then(Spatial::of);
    parent.filter(|parent| parent.dimensions() == dimensions).ok_or_else(|| {
        Error::bad_input(format!(
            "an agent moves its parent; make it the child of a Node{dimensions}D"
        ))
    })
}
