//! Marking the entities whose paths an edit has broken.

use bevy_ecs::prelude::*;
use wayfare::PathWatcher;

use crate::{Path, PathMap, WorldMap};

/// Has an entity's [`Path`] watched. Once the map breaks that, the entity gets a [`PathBroken`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WatchPath {
    /// The index of the point that the unit has reached. The path before it no longer matters. A new
    /// path sets it back to 0.
    pub reached: usize,
}

/// The entity's [`Path`] is no longer legal. Its next path removes this.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathBroken {
    /// The index of the first point that cannot be reached from the one before it.
    pub index: usize,
}

/// The query that an entity's path answers.
#[derive(Component)]
pub struct Answered<M: WorldMap>(pub wayfare::Query<M::Point>);

type Watched<M> = (Entity, Ref<'static, Path<M>>, &'static Answered<M>, Ref<'static, WatchPath>);
type News<M> = Or<(Changed<Path<M>>, Changed<WatchPath>)>;

pub fn watch_paths<M: WorldMap>(
    mut commands: Commands,
    mut watcher: Local<Option<PathWatcher<M>>>,
    map: Option<Res<PathMap<M>>>,
    (mut lost_paths, mut lost_watches): (RemovedComponents<Path<M>>, RemovedComponents<WatchPath>),
    news: Query<Watched<M>, News<M>>,
) -> Result {
    let Some(map) = map else { return Ok(()) };
    let paths = watcher.get_or_insert_with(|| PathWatcher::new(&map.0));
    lost_paths.read().chain(lost_watches.read()).for_each(|entity| paths.forget(entity.to_bits()));
    for (entity, path, Answered(query), watch) in &news {
        if path.is_changed() || watch.is_added() {
            match path.points() {
                [] => paths.forget(entity.to_bits()),
                points => paths.watch(&map.0, entity.to_bits(), points, query)?,
            }
        }
        paths.reached(entity.to_bits(), watch.reached);
    }
    for (key, index) in paths.poll(&map.0) {
        commands.entity(Entity::from_bits(key)).try_insert(PathBroken { index });
    }
    // A watcher's snapshot makes every edit copy a chunk.
    watcher.take_if(|paths| paths.watched() == 0);
    Ok(())
}
