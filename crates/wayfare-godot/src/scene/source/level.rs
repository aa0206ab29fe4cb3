//! A navmesh that is baked from the nodes of a 3D level, and rebaked where they change.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use godot::classes::{PhysicsBody3D, StaticBody3D};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use wayfare::Up;
use wayfare_bake::{Bake, Geometry};
use wayfare_formats::MeshMap;
use wayfare_runtime::Map;
use wayfare_runtime::handles::MapHandle;

use super::parts::{Part, PartFinder, PartKey, Parts};
use super::resource::place;
use super::{Effort, Source};
use crate::error::{Error, or_blank};
use crate::map::with_triangles;
use crate::scene::fixture::read_class;
use crate::scene::member::about;
use crate::scene::spatial::{Spatial, alive};
use crate::scene::world::Surface;
use crate::vector::to_xyz;

/// The nodes that an average frame looks at.
const NODES_PER_FRAME: i64 = 128;
/// Comparing this many cells of a `GridMap` takes about as long as looking at a node.
const PARTS_PER_NODE: usize = 32;
const CLASS_METADATA: &str = "terrain_class";
const IGNORED_GROUP: &str = "wayfare_ignore";

#[derive(Clone, PartialEq)]
pub struct BakeSettings {
    /// `None` for the region itself.
    pub root: Option<InstanceId>,
    pub shape_reader: Gd<StaticBody3D>,
    pub has_meshes: bool,
    /// 0 leaves out every collider.
    pub collision_mask: u32,
    pub radius: f64,
    pub height: f64,
    pub climb: f64,
    pub slope: f64,
    pub jump_down: f64,
    pub jump_across: f64,
    pub cell_size: Option<f64>,
}

/// It walks the tree again and again, a few nodes in each frame. After each walk it hands what has changed
/// to the mesh's live level, in which each part is an object, and a thread rebakes those tiles.
pub struct Level {
    settings: BakeSettings,
    finder: PartFinder,
    /// The parts of each node that has any, and the last walk that saw it.
    nodes: FxHashMap<InstanceId, (Parts, u64)>,
    walk: u64,
    /// The first walk that is sure to see the nodes that were last added.
    awaited_walk: u64,
    /// The nodes that this walk has still to visit, each with the class of its parent.
    unvisited: Vec<(InstanceId, char)>,
    /// How many nodes this frame may still visit. Below 0, later frames make up for it.
    credit: i64,
    /// The objects that have changed since the mesh was told. `None` for one that is gone.
    edits: BTreeMap<String, Option<Part>>,
    /// The last fault in a node, so that a lasting one is printed once.
    problem: Option<Error>,
    is_dirty: bool,
    rebake: Option<JoinHandle<Result<(), Error>>>,
    /// Tells the thread to stop after its present tile.
    is_dropped: Arc<AtomicBool>,
}

impl Source for Level {
    fn poll(
        &mut self,
        region: &Spatial,
        surfaces: Option<&mut [Surface]>,
        effort: Effort,
    ) -> Result<Option<Vec<Surface>>, Error> {
        let has_news = self.look(region, effort) && (self.walk == 1 || !self.edits.is_empty());
        let Some([Surface { map, .. }]) = surfaces else {
            return has_news.then(|| Ok(vec![place(self.bake(true)?, 1.0, 3)?])).transpose();
        };
        if has_news {
            self.apply_edits(map);
        }
        if effort == Effort::All || self.rebake.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_rebake();
        }
        if self.is_dirty && self.rebake.is_none() {
            let (map, is_dropped) = (map.clone(), Arc::clone(&self.is_dropped));
            let rebake = thread::spawn(move || {
                while !is_dropped.load(Ordering::Relaxed)
                    && map.rebake(Some(NonZeroUsize::MIN))? > 0
                {}
                Ok(())
            });
            (self.rebake, self.is_dirty) = (Some(rebake), false);
        }
        if effort == Effort::All {
            self.wait_for_rebake();
        }
        Ok(None)
    }

    fn expect_edits(&mut self) {
        self.awaited_walk = self.walk + 1;
    }

    fn is_behind(&self) -> bool {
        let finished_walks = self.walk - u64::from(!self.unvisited.is_empty());
        finished_walks < self.awaited_walk || self.rebake.is_some()
    }
}

impl Drop for Level {
    /// No thread may run on once Godot has unloaded the extension.
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        self.wait_for_rebake();
    }
}

impl Level {
    pub fn new(settings: BakeSettings) -> Self {
        let (finder, nodes, walk, awaited_walk, unvisited, credit) = Default::default();
        let (edits, problem, is_dirty, rebake, is_dropped) = Default::default();
        Self {
            settings,
            finder,
            nodes,
            walk,
            awaited_walk,
            unvisited,
            credit,
            edits,
            problem,
            is_dirty,
            rebake,
            is_dropped,
        }
    }

    /// A mesh that does not keep its level.
    pub fn bake_once(mut self, region: &Spatial) -> Result<MapHandle, Error> {
        self.look(region, Effort::All);
        self.bake(false)
    }

    /// Visits some nodes. Returns whether that has ended a walk.
    fn look(&mut self, region: &Spatial, effort: Effort) -> bool {
        self.credit = (self.credit + NODES_PER_FRAME).min(NODES_PER_FRAME);
        if effort == Effort::Slice && self.credit <= 0 {
            return false;
        } else if self.unvisited.is_empty() || effort == Effort::All {
            self.unvisited = vec![(self.settings.root.unwrap_or(region.id()), '.')];
            self.walk += 1;
        }
        let to_region = region.global_transform().affine_inverse();
        while effort == Effort::All || self.credit > 0 {
            let Some((id, class)) = self.unvisited.pop() else { break };
            if let Some(node) = alive::<Node>(Some(id)).filter(|node| node.is_inside_tree()) {
                self.visit(node, class, to_region);
            }
        }
        if effort == Effort::All {
            self.credit = 0;
        }
        if !self.unvisited.is_empty() {
            return false;
        }
        for (id, (gone, _)) in self.nodes.extract_if(|_, node| node.1 != self.walk) {
            self.edits.extend(gone.parts.keys().map(|&key| (object_name(id, key), None)));
        }
        self.finder.forget_unused();
        true
    }

    fn visit(&mut self, node: Gd<Node>, inherited: char, to_region: Transform3D) {
        let children = node.get_children();
        self.credit -= 1 + children.len() as i64 / 8;
        let is_root =
            Some(node.instance_id()) == self.settings.root || node.is_class("WayfareRegion3D");
        if !is_root && is_left_out(&node, &children) {
            return;
        }
        let class = self.class_of(&node).unwrap_or(inherited);
        self.unvisited.extend(children.iter_shared().map(|child| (child.instance_id(), class)));
        let Ok(node) = node.try_cast::<Node3D>() else { return };
        let (id, place) = (node.instance_id(), (to_region * node.get_global_transform(), class));
        let old = self.nodes.remove(&id).map(|old| old.0);
        let parts = match self.finder.find(&node, place, &self.settings, old.as_ref()) {
            Some(new) => self.note_edits(id, old.unwrap_or_default(), new),
            None => old.unwrap_or_default(),
        };
        self.credit -= (parts.parts.len() / PARTS_PER_NODE) as i64;
        if !parts.parts.is_empty() {
            self.nodes.insert(id, (parts, self.walk));
        }
    }

    fn class_of(&mut self, node: &Gd<Node>) -> Option<char> {
        let text =
            node.has_meta(CLASS_METADATA).then(|| node.get_meta(CLASS_METADATA).to_string())?;
        let class = read_class(CLASS_METADATA, &text).map_err(|error| about(node, error));
        if let Err(error) = &class
            && self.problem.is_none()
        {
            self.problem = Some(crate::error::report(error.clone()));
        }
        class.ok()?
    }

    /// A part that has moved only by rounding keeps its old place, so that a slow drift adds up and is noticed.
    fn note_edits(&mut self, id: InstanceId, mut old: Parts, mut new: Parts) -> Parts {
        for (key, part) in &mut new.parts {
            match old.parts.remove(key).filter(|old| old.is_same(part)) {
                Some(old) => *part = old,
                None => _ = self.edits.insert(object_name(id, *key), Some(part.clone())),
            }
        }
        self.edits.extend(old.parts.into_keys().map(|key| (object_name(id, key), None)));
        new
    }

    /// A part that the level refuses is reported and left out.
    fn apply_edits(&mut self, map: &MapHandle) {
        for (name, part) in std::mem::take(&mut self.edits) {
            let faces = part.as_ref().map(|part| part.faces(&mut self.settings.shape_reader));
            match part.zip(faces.filter(|faces| !faces.is_empty())) {
                Some((part, faces)) => {
                    or_blank(|| {
                        with_triangles(&faces, &part.class.to_string(), |object| {
                            map.set_geometry(&name, object)
                        })
                    });
                }
                // It may have come and gone between two rebakes, and then the level never had it.
                None => _ = map.remove_geometry(&name),
            }
            self.is_dirty = true;
        }
    }

    fn wait_for_rebake(&mut self) {
        // A panic has been printed by its thread.
        if let Some(Ok(result)) = self.rebake.take().map(JoinHandle::join) {
            or_blank(|| result);
        }
    }

    fn bake(&mut self, is_live: bool) -> Result<MapHandle, Error> {
        self.edits.clear();
        let mut objects = BTreeMap::new();
        for (&id, (parts, _)) in &self.nodes {
            for (&key, part) in &parts.parts {
                let faces = part.faces(&mut self.settings.shape_reader);
                objects.extend(
                    (!faces.is_empty())
                        .then(|| (object_name(id, key), geometry(&faces, part.class))),
                );
            }
        }
        if objects.is_empty() {
            return Err(Error::bad_input(
                "there is nothing to bake; put the level's meshes or colliders below the region, or set bake_root",
            ));
        }
        let BakeSettings {
            radius, height, climb, slope, jump_down, jump_across, cell_size, ..
        } = self.settings;
        let bake = Bake::new().up(Up::Y).radius(radius).height(height).climb(climb).slope(slope);
        let bake = cell_size
            .into_iter()
            .fold(bake.jump_down(jump_down).jump_across(jump_across), Bake::cell_size);
        if !is_live {
            return MapHandle::new(Map::Mesh(
                bake.objects(&Vec::from_iter(objects.into_values()))?.into(),
            ));
        }
        let (mut level, mesh) = bake.live(objects)?;
        // A rebake runs beside the game, and must leave it the other cores.
        level.set_threads(1);
        let mut map = MeshMap::from(mesh);
        map.level = Some(Arc::new(level));
        MapHandle::new(Map::Mesh(map))
    }
}

fn object_name(node: InstanceId, (Vector3i { x, y, z }, number): PartKey) -> String {
    format!("{node}:{x},{y},{z}:{number}")
}

fn geometry(faces: &[Vector3], area: char) -> Geometry {
    let mut geometry = Geometry::new();
    for &[a, b, c] in faces.as_chunks().0 {
        geometry.add([c, b, a].map(to_xyz), wayfare_bake::Surface { area, is_double_sided: false });
    }
    geometry
}

/// True for what moves or carves the mesh by itself, and for what the user has left out.
fn is_left_out(node: &Gd<Node>, children: &Array<Gd<Node>>) -> bool {
    let is_moved_by_physics =
        node.clone().try_cast::<PhysicsBody3D>().is_ok_and(|body| !body.is_class("StaticBody3D"));
    let has_child = |class: &str| children.iter_shared().any(|child| child.is_class(class));
    is_moved_by_physics
        || node.is_in_group(IGNORED_GROUP)
        || node.is_class("WayfareObstacle3D")
        || has_child("WayfareAgent3D")
}
