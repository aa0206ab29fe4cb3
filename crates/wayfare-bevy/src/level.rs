//! Rebaking a live level, a few tiles in each frame.

use std::ops::{Deref, DerefMut};

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use wayfare::NavMesh;
use wayfare_bake::{LiveLevel, Rebake};

use crate::{PathMap, PathSystems};

/// Keeps the `PathMap<NavMesh<3>>` up to date with a [`PathLevel`]. It runs before [`PathSystems`].
#[derive(Clone, Copy, Debug, Default)]
pub struct RebakePlugin;

impl Plugin for RebakePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, rebake.before(PathSystems));
    }
}

/// The level that the mesh was baked from, which can be edited in place. The mesh changes in one
/// edit, in the frame when the last tile that is out of date has been baked.
#[derive(Resource, Debug)]
pub struct PathLevel {
    level: LiveLevel,
    /// A rebake that is part done.
    paused: Option<Rebake>,
    tiles_per_frame: usize,
}

impl PathLevel {
    /// A level that rebakes one tile in each frame.
    pub fn new(level: LiveLevel) -> Self {
        Self { level, paused: None, tiles_per_frame: 1 }
    }

    /// The most tiles that are baked in one frame. With 0, edits wait.
    #[must_use]
    pub fn tiles_per_frame(self, tiles_per_frame: usize) -> Self {
        Self { tiles_per_frame, ..self }
    }
}

impl Deref for PathLevel {
    type Target = LiveLevel;

    fn deref(&self) -> &LiveLevel {
        &self.level
    }
}

impl DerefMut for PathLevel {
    fn deref_mut(&mut self) -> &mut LiveLevel {
        &mut self.level
    }
}

/// An error, such as a mesh that was baked with other settings, goes to the app's error handler.
fn rebake(level: Option<ResMut<PathLevel>>, map: Option<ResMut<PathMap<NavMesh<3>>>>) -> Result {
    let (Some(level), Some(mut map)) = (level.filter(|level| level.dirty_tiles() > 0), map) else {
        return Ok(());
    };
    let PathLevel { level, paused, tiles_per_frame } = level.into_inner();
    let mut rebake = paused.take().unwrap_or_else(|| level.begin_rebake());
    for _ in 0..rebake.tiles_left().min(*tiles_per_frame) {
        rebake.step()?;
    }
    match rebake.tiles_left() {
        0 => level.finish_rebake(rebake, &mut map)?,
        _ => *paused = Some(rebake),
    }
    Ok(())
}
