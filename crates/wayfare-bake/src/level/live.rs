//! A level that changes at run time, and rebaking the tiles that a change touches.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use wayfare::{Error, Monitor, NavMesh};

use super::config::{Config, TileId};
use super::geometry::Geometry;
use super::job::{TileJob, bake_tile, bake_tiles};
use super::object::Object;
use super::tile::TileBaker;
use crate::bad_input;

/// The objects of a level by name, kept so that its mesh can follow when they change. After a rebake, the
/// mesh is the one that a fresh bake of the same objects would give.
///
/// ```
/// use wayfare_bake::{Bake, Geometry};
///
/// let floor = Geometry::cuboid([0.0, -1.0, 0.0], [20.0, 0.0, 9.0]);
/// let wall = Geometry::cuboid([9.0, 0.0, 0.0], [10.0, 3.0, 9.0]);
/// let (mut level, mut mesh) = Bake::new().live([("floor", floor), ("wall", wall)])?;
/// assert_eq!(mesh.path([2.0, 0.0, 4.0], [18.0, 0.0, 4.0])?.cost(), None);
/// level.remove_geometry("wall")?;
/// level.rebake(&mut mesh)?;
/// assert_eq!(mesh.path([2.0, 0.0, 4.0], [18.0, 0.0, 4.0])?.cost(), Some(16.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct LiveLevel {
    pub(super) config: Config,
    pub(super) objects: BTreeMap<String, Arc<Object>>,
    /// The names of the objects that reach each tile.
    by_tile: BTreeMap<TileId, BTreeSet<String>>,
    /// The names of the objects that are inside each other object.
    by_group: BTreeMap<String, BTreeSet<String>>,
    /// The tiles whose mesh is out of date, each with the number of the last edit that touched it.
    pub(super) dirty: BTreeMap<TileId, u64>,
    edits: u64,
    /// The number of edits that the mesh has caught up with.
    applied: u64,
    threads: usize,
}

/// The work of one rebake. It holds a snapshot of the level and borrows nothing, so it can run in slices
/// or on another thread while the level is edited and the old mesh is searched.
#[must_use]
pub struct Rebake {
    config: Config,
    jobs: Vec<TileJob>,
    done: usize,
    meshes: Vec<NavMesh<3>>,
    baker: TileBaker,
    edits: u64,
    threads: usize,
}

impl LiveLevel {
    pub(super) fn new(config: Config, threads: usize) -> Self {
        let (objects, by_tile, by_group, dirty) = Default::default();
        Self { config, objects, by_tile, by_group, dirty, edits: 0, applied: 0, threads }
    }

    /// The names of its objects, in order.
    pub fn objects(&self) -> impl Iterator<Item = &str> {
        self.objects.keys().map(String::as_str)
    }

    /// The triangles of an object.
    pub fn geometry(&self, id: &str) -> Option<&Geometry> {
        self.objects.get(id).map(|object| &object.geometry)
    }

    /// The width of a tile. Tile `[column, row]` starts at those multiples of it.
    pub fn tile_size(&self) -> f64 {
        self.config.tile_size()
    }

    /// The most threads that [`rebake`](Self::rebake) uses, its caller's included.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Adds an object, or replaces the one of this name and those inside it, as when it has moved. The
    /// mesh changes at the next rebake.
    pub fn set_geometry(&mut self, id: &str, geometry: Geometry) -> Result<(), Error> {
        let object = Object::new(&self.config, geometry)?;
        self.remove(id);
        self.insert(id, object);
        Ok(())
    }

    /// Removes an object and those inside it. The mesh changes at the next rebake.
    pub fn remove_geometry(&mut self, id: &str) -> Result<(), Error> {
        if self.remove(id) {
            return Ok(());
        }
        let some: Vec<_> = self.objects().filter(|name| !name.is_empty()).take(5).collect();
        Err(bad_input(format!(
            "the level has no object {id:?}; use the name of one, such as {some:?}"
        )))
    }

    /// The number of tiles that edits have put out of date.
    pub fn dirty_tiles(&self) -> usize {
        self.dirty.len()
    }

    /// Bakes the tiles that are out of date, and puts them into the mesh in one edit. Its obstacles, paint
    /// and links stay.
    pub fn rebake(&mut self, mesh: &mut NavMesh<3>) -> Result<(), Error> {
        self.finish_rebake(self.begin_rebake(), mesh)
    }

    /// Lists the work of a rebake, and does none of it yet.
    pub fn begin_rebake(&self) -> Rebake {
        let (config, edits) = (self.config.clone(), self.edits);
        Rebake {
            config,
            jobs: self.jobs(),
            done: 0,
            meshes: Vec::new(),
            baker: TileBaker::default(),
            edits,
            threads: self.threads,
        }
    }

    /// Bakes what is left of a rebake, and puts its tiles into the mesh in one edit. Later edits of the
    /// level wait for the next rebake. One that a newer rebake has overtaken changes nothing.
    pub fn finish_rebake(
        &mut self,
        mut rebake: Rebake,
        mesh: &mut NavMesh<3>,
    ) -> Result<(), Error> {
        if rebake.edits < self.applied {
            return Ok(());
        }
        rebake.run()?;
        let tiles: Vec<_> = rebake.jobs.iter().map(|&(tile, _)| tile).collect();
        mesh.replace_tiles(&tiles, &rebake.meshes)?;
        self.dirty.retain(|_, &mut edit| edit > rebake.edits);
        self.applied = rebake.edits;
        Ok(())
    }

    pub(super) fn jobs(&self) -> Vec<TileJob> {
        let objects = |tile| {
            self.by_tile.get(tile).into_iter().flatten().map(|name| Arc::clone(&self.objects[name]))
        };
        self.dirty.keys().map(|tile| (*tile, objects(tile).collect())).collect()
    }

    /// Adds an object whose name is not in use.
    pub(super) fn insert(&mut self, id: &str, object: Object) {
        self.edits += 1;
        for tile in object.tiles() {
            self.by_tile.entry(tile).or_default().insert(id.to_owned());
            self.dirty.insert(tile, self.edits);
        }
        for group in &object.geometry.groups {
            self.by_group.entry(group.clone()).or_default().insert(id.to_owned());
        }
        self.objects.insert(id.to_owned(), object.into());
    }

    /// False if there was nothing of that name.
    fn remove(&mut self, id: &str) -> bool {
        let (mut names, count) = (vec![id.to_owned()], self.objects.len());
        self.edits += 1;
        while let Some(name) = names.pop() {
            names.extend(self.by_group.remove(&name).into_iter().flatten());
            let Some(object) = self.objects.remove(&name) else { continue };
            for tile in object.tiles() {
                unlist(&mut self.by_tile, &tile, &name);
                self.dirty.insert(tile, self.edits);
            }
            object
                .geometry
                .groups
                .iter()
                .for_each(|group| unlist(&mut self.by_group, group, &name));
        }
        self.objects.len() < count
    }
}

fn unlist<K: Ord>(lists: &mut BTreeMap<K, BTreeSet<String>>, key: &K, name: &str) {
    if lists.get_mut(key).is_some_and(|names| names.remove(name) && names.is_empty()) {
        lists.remove(key);
    }
}

impl Rebake {
    /// The number of tiles still to bake.
    pub fn tiles_left(&self) -> usize {
        self.jobs.len() - self.done
    }

    /// Bakes all the tiles that are left, on the level's threads.
    pub fn run(&mut self) -> Result<(), Error> {
        let jobs = &self.jobs[self.done..];
        self.meshes.extend(bake_tiles(&self.config, jobs, self.threads, Monitor::new())?);
        self.done = self.jobs.len();
        Ok(())
    }

    /// Bakes one tile. Returns whether any are left.
    pub fn step(&mut self) -> Result<bool, Error> {
        if let Some(job) = self.jobs.get(self.done) {
            self.meshes.extend(bake_tile(&mut self.baker, &self.config, job, Monitor::new())?);
            self.done += 1;
        }
        Ok(self.tiles_left() > 0)
    }
}

impl fmt::Debug for LiveLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveLevel")
            .field("objects", &self.objects.len())
            .field("dirty_tiles", &self.dirty.len())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Rebake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rebake").field("tiles_left", &self.tiles_left()).finish_non_exhaustive()
    }
}
