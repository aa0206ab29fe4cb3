//! Changing the objects of a live level, and rebaking its navmesh.

use std::num::NonZeroUsize;

use wayfare::NavMesh;
use wayfare_bake::LiveLevel;

use super::{MapHandle, Triangles, Xyz, unpoisoned};
use crate::Error;
use crate::bake::triangles::{cuboid, named};
use crate::edit::mesh::geometry::{live, not_live};
use crate::edit::mesh::mesh_of;

impl MapHandle {
    /// Adds an object to the level, or replaces the one that has its id. The mesh changes at the next
    /// [`rebake`](Self::rebake).
    pub fn set_geometry(&self, id: &str, triangles: Triangles) -> Result<(), Error> {
        let geometry = triangles.geometry()?;
        self.edit_level(|level, _| level.set_geometry(id, named(id, geometry)))
    }

    /// The same for a solid box between two opposite corners. `class` is that of its top, or is empty.
    pub fn set_box(&self, id: &str, corners: [Xyz; 2], class: &str) -> Result<(), Error> {
        let geometry = cuboid(corners, class)?;
        self.edit_level(|level, _| level.set_geometry(id, named(id, geometry)))
    }

    /// Removes an object, which may be one of the level's file. The mesh changes at the next rebake.
    pub fn remove_geometry(&self, id: &str) -> Result<(), Error> {
        self.edit_level(|level, _| level.remove_geometry(id))
    }

    /// Bakes the tiles that are out of date, or at most `max_tiles` of them on this thread, and gives the
    /// number that are left. The mesh changes in one edit, when the last is baked. Queries and edits on
    /// other threads go on meanwhile.
    pub fn rebake(&self, max_tiles: Option<NonZeroUsize>) -> Result<usize, Error> {
        let mut paused = unpoisoned(self.rebake.lock())?;
        // A whole rebake starts again, so that it takes in the edits since a paused one began.
        let mut rebake = match paused.take().filter(|_| max_tiles.is_some()) {
            Some(rebake) => rebake,
            None => {
                self.read_mesh(|map| Ok(map.level.as_ref().ok_or_else(not_live)?.begin_rebake()))?
            }
        };
        match max_tiles {
            _ if rebake.tiles_left() == 0 => return Ok(0),
            Some(count) => {
                (0..count.get().min(rebake.tiles_left()))
                    .try_for_each(|_| rebake.step().map(drop))?;
            }
            None => rebake.run()?,
        }
        if rebake.tiles_left() > 0 {
            return Ok(paused.insert(rebake).tiles_left());
        }
        self.edit_level(|level, mesh| {
            level.finish_rebake(rebake, mesh).map(|()| level.dirty_tiles())
        })
    }

    fn edit_level<T>(
        &self,
        edit: impl FnOnce(&mut LiveLevel, &mut NavMesh<3>) -> Result<T, wayfare::Error>,
    ) -> Result<T, Error> {
        self.edit(|map| {
            let (level, mesh) = live(mesh_of(map, "geometry edits")?)?;
            Ok(edit(level, mesh)?)
        })
    }
}
