//! What a region does in each frame, in 2D and in 3D alike.

use godot::classes::TileMapLayer;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::agent::Effects;
use super::drawing::{Canvas, Sketch};
use super::member::{Member, about, is_in_editor, set_unclaimed, unclaimed_group};
use super::source::{Effort, Source, SourceSettings};
use super::spatial::Spatial;
use super::world::World;
use crate::error::{Error, or_blank, report, warn};

/// A node that holds a region.
pub trait RegionNode {
    fn region(&mut self) -> &mut Region;
}

/// What a region's node says in each frame.
pub struct RegionRequest {
    pub node: Spatial,
    pub source: SourceSettings,
    pub follows_edits: bool,
}

type Members = IndexMap<InstanceId, DynGd<Node, dyn Member>, FxBuildHasher>;

pub struct Region {
    agents: Members,
    /// Its obstacles and links.
    fixtures: Members,
    source: Option<(SourceSettings, Box<dyn Source>)>,
    /// The error says why there is none.
    world: Result<World, Error>,
    /// The number of times that the world was replaced.
    generation: u64,
    /// The generation and the version of the map when a change was last announced, and when it was last drawn.
    announced: [u64; 2],
    drawn: Option<[u64; 2]>,
    /// For the map, and for the members.
    canvases: Option<[Canvas; 2]>,
    /// The number of orders that groups have been given.
    orders: u64,
}

impl Default for Region {
    fn default() -> Self {
        let (agents, fixtures, source, generation, announced, drawn, canvases, orders) =
            Default::default();
        let world = Err(not_in_tree());
        Self { agents, fixtures, source, world, generation, announced, drawn, canvases, orders }
    }
}

fn not_in_tree() -> Error {
    Error::bad_input("the region is not in the scene tree; add it first")
}

impl Region {
    pub fn world(&mut self) -> Result<&mut World, Error> {
        self.world.as_mut().map_err(|error| error.clone())
    }

    /// Why its source gave no map.
    pub fn problem(&self) -> Option<&Error> {
        self.world.as_ref().err().filter(|_| self.source.is_some())
    }

    pub fn tile_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.source.as_ref()?.1.tile_layer()
    }

    /// A number that no earlier order has had.
    pub fn next_order(&mut self) -> u64 {
        self.orders += 1;
        self.orders
    }

    pub fn remove_member(&mut self, id: InstanceId) {
        self.agents.swap_remove(&id);
        self.fixtures.swap_remove(&id);
        if let Ok(world) = &mut self.world {
            world.agents.remove(id);
            or_blank(|| world.set_fixture(id, None));
        }
    }

    /// Lets other regions claim its members, and stops drawing. It keeps its map for when it comes back.
    pub fn exit_tree(&mut self, dimensions: usize) {
        while let Some((&id, member)) = self.agents.last().or(self.fixtures.last()) {
            let mut member = member.clone();
            self.remove_member(id);
            member.dyn_bind_mut().membership().region = None;
            set_unclaimed(&mut member.into_gd(), dimensions, true);
        }
        (self.canvases, self.drawn) = (None, None);
    }

    fn claim_members(&mut self, node: &Spatial) {
        let (group, dimensions) = (unclaimed_group(node.dimensions()), node.dimensions());
        for mut unclaimed in node.node().get_tree().get_nodes_in_group(group).iter_shared() {
            let Ok(mut member) = unclaimed.clone().try_dynify::<dyn Member>() else { continue };
            let wanted = member.dyn_bind_mut().membership().wanted_region(&unclaimed, dimensions);
            if wanted == Some(node.id()) {
                member.dyn_bind_mut().membership().region = wanted;
                set_unclaimed(&mut unclaimed, dimensions, false);
                let is_agent = member.dyn_bind_mut().agent().is_some();
                let members = if is_agent { &mut self.agents } else { &mut self.fixtures };
                members.insert(member.instance_id(), member);
                if let Some((_, source)) = self.source.as_mut().filter(|_| !is_agent) {
                    source.expect_edits();
                }
            }
        }
    }

    /// The world for a query. It is built if this is its first use, or if the region's properties have changed.
    pub fn ready_world(&mut self, request: RegionRequest) -> Result<&mut World, Error> {
        let node = request.node.node();
        if !node.is_inside_tree() {
            return Err(not_in_tree());
        }
        if request.node.is_flattened() {
            return Err(about(&node, Error::bad_input("its scale is 0; give it a size first")));
        }
        let is_current = self.source.as_ref().is_some_and(|source| source.0 == request.source);
        match &mut self.world {
            Ok(world) if is_current => world.set_global_transform(request.node.global_transform()),
            _ => self.update_map(request, Some(Effort::All)),
        }
        self.world().map_err(|error| about(&node, error))
    }

    /// Brings the map up to date with its source, its obstacles and its links.
    pub fn update_map(&mut self, request: RegionRequest, mut effort: Option<Effort>) {
        let RegionRequest { node, source: settings, .. } = request;
        self.claim_members(&node);
        if node.is_flattened() {
            return;
        }
        if self.source.as_ref().is_none_or(|source| source.0 != settings) {
            let source = settings.open();
            (self.source, self.world) = (Some((settings, source)), Err(not_in_tree()));
            effort = Some(Effort::All);
        }
        if let Some(((_, source), effort)) = self.source.as_mut().zip(effort) {
            let surfaces = self.world.as_mut().ok().map(|world| &mut world.surfaces[..]);
            if let Some(replaced) = source.poll(&node, surfaces, effort).transpose() {
                self.world = replaced.and_then(World::new);
                self.generation += 1;
            }
        }
        if let Ok(world) = &mut self.world {
            world.set_global_transform(node.global_transform());
            world.is_behind = self.source.as_ref().is_some_and(|source| source.1.is_behind());
            self.fixtures.values_mut().for_each(|member| member.dyn_bind_mut().place(world));
        }
    }

    /// Does a frame's work.
    pub fn tick(&mut self, request: RegionRequest, seconds: f64) -> Effects {
        let (mut node, mut effects) = (request.node.node(), Effects::default());
        let effort = request.follows_edits.then_some(Effort::Slice);
        let is_running = !is_in_editor() && seconds > 0.0 && !request.node.is_flattened();
        self.update_map(request, effort);
        // A level may still be loading, so the lack of a map is no fault until something needs one.
        let is_needed = self.world.is_ok() || !self.agents.is_empty() || is_in_editor();
        if self.announced != self.revision() && is_needed {
            self.announced = self.revision();
            if is_in_editor() {
                node.call_deferred("update_configuration_warnings", &[]);
            } else if let Some(error) = self.problem() {
                report(about(&node, error.clone()));
            }
            effects.emit(node.instance_id(), "map_changed", []);
        }
        if is_running {
            self.tick_agents(seconds, &mut effects);
        }
        effects
    }

    fn tick_agents(&mut self, seconds: f64, effects: &mut Effects) {
        // Borrowing a node takes as long as moving its agent, so each is borrowed once.
        let mut nodes = Vec::from_iter(self.agents.values_mut().map(DynGd::dyn_bind_mut));
        let mut agents = Vec::from_iter(nodes.iter_mut().filter_map(|node| node.agent()));
        let mut crowd = self.world.as_mut().ok().map(|world| &mut world.agents);
        if let Some(crowd) = &mut crowd {
            agents.iter_mut().for_each(|agent| agent.before_tick(crowd, seconds));
            or_blank(|| crowd.tick(seconds));
            warn(crowd.crowd.handle().take_warnings());
        }
        for agent in &mut agents {
            agent.after_tick(crowd.as_deref_mut(), seconds, effects);
        }
    }

    fn revision(&self) -> [u64; 2] {
        [self.generation, self.world.as_ref().map_or(0, World::version)]
    }

    pub fn draw(&mut self, node: &Spatial, is_shown: bool) {
        if !is_shown {
            return (self.canvases, self.drawn) = (None, None);
        }
        let (revision, world) = (self.revision(), self.world.as_ref().ok());
        let [map, members] =
            self.canvases.get_or_insert_with(|| [(); 2].map(|()| Canvas::new(node)));
        if self.drawn.replace(revision) != Some(revision) {
            map.show(
                world
                    .map(|world| or_blank(|| Sketch::of_map(&world.surfaces[0])))
                    .unwrap_or_default(),
            );
        }
        let mut sketch = Sketch::default();
        for member in self.agents.values().chain(self.fixtures.values()) {
            member.dyn_bind().sketch(world, &mut sketch);
        }
        members.show(sketch);
        map.set_global_transform(node, node.global_transform());
        members.set_global_transform(node, Transform3D::IDENTITY);
    }
}
