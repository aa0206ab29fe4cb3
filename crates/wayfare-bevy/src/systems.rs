//! The systems that submit requests to the scheduler and deliver its answers.

use std::time::Instant;

use bevy_ecs::prelude::*;
use wayfare::{Graph, Grid, NavMesh, Scheduler, Voxels};

use crate::watch::Answered;
use crate::{Path, PathBroken, PathBudget, PathMap, PathRequest, WatchPath, WorldMap};

pub trait Sealed {}

impl Sealed for Grid {}
impl Sealed for Voxels {}
impl Sealed for Graph {}
impl<const D: usize> Sealed for NavMesh<D> {}

#[derive(Resource)]
pub struct Queue<M: WorldMap>(Scheduler<M>)
where
    Scheduler<M>: Send + Sync;

impl<M: WorldMap> Default for Queue<M>
where
    Scheduler<M>: Send + Sync,
{
    fn default() -> Self {
        Self(Scheduler::new())
    }
}

/// Cancels the search of each removed request, and drops the planner of an entity that has no
/// request and no path.
pub fn cancel_removed<M: WorldMap>(
    mut queue: ResMut<Queue<M>>,
    mut requests: RemovedComponents<PathRequest<M>>,
    mut paths: RemovedComponents<Path<M>>,
    (with_request, with_path): (Query<&PathRequest<M>>, Query<&Path<M>>),
) where
    Scheduler<M>: Send + Sync,
{
    for entity in requests.read().chain(paths.read()) {
        let key = entity.to_bits();
        if !with_request.contains(entity)
            && (!with_path.contains(entity) || queue.0.is_pending(key))
        {
            queue.0.cancel(key);
        }
    }
}

/// Submits new and changed requests, spends the frame's budget, and delivers the finished answers.
pub fn run_requests<M: WorldMap>(
    mut commands: Commands,
    mut queue: ResMut<Queue<M>>,
    (map, budget): (Option<Res<PathMap<M>>>, Res<PathBudget>),
    requests: Query<(Entity, Ref<PathRequest<M>>)>,
) where
    Scheduler<M>: Send + Sync,
{
    let (Some(map), scheduler) = (map, &mut queue.0) else { return };
    let mut deliver = |entity, answer| {
        let change_tick = requests.get(entity).ok().map(|(_, request)| request.last_changed());
        commands.queue(move |world: &mut World| {
            // If another system has replaced the request in the meantime, this answer is out of date.
            if let Ok(mut entity) = world.get_entity_mut(entity)
                && entity.get_ref::<PathRequest<M>>().map(|request| request.last_changed())
                    == change_tick
            {
                let answered =
                    entity.take::<PathRequest<M>>().map(|request| Answered::<M>(request.query));
                entity.remove::<PathBroken>().insert(Path::<M>(answer));
                answered.map(|answered| entity.insert(answered));
                if let Some(mut watch) = entity.get_mut::<WatchPath>() {
                    watch.reached = 0;
                }
            }
        });
    };
    // A request that was made before the map existed is unchanged, but is not yet pending.
    for (entity, request) in &requests {
        let key = entity.to_bits();
        if request.is_changed() || !scheduler.is_pending(key) {
            match scheduler.submit(&map.0, key, request.query.clone()) {
                Ok(()) => scheduler.set_priority(key, request.priority),
                Err(error) => {
                    scheduler.cancel(key);
                    deliver(entity, Err(error));
                }
            }
        }
    }
    match *budget {
        PathBudget::Work(work) => scheduler.tick(&map.0, work),
        PathBudget::Time(time) => {
            let began = Instant::now();
            scheduler.tick_until(&map.0, || began.elapsed() >= time)
        }
    };
    scheduler.poll_all().for_each(|(key, answer)| deliver(Entity::from_bits(key), answer));
}
