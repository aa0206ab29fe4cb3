//! Pathfinding for Bevy, within a budget per frame.
//!
//! Insert a [`PathMap`], and give an entity a [`PathRequest`]. When the search ends, a [`Path`] replaces the request.
//! Or give it an [`Agent`], which walks by itself, or a [`FleetAgent`], which steps from cell to cell.

mod crowd;
mod fleet;
mod flow;
mod level;
mod systems;
mod watch;

use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use wayfare::{Answer, Error, Graph, Grid, NavMesh, Query, Scheduler, Voxels, WatchMap};

pub use crowd::{Agent, AgentChanged, AgentCrowd, CrowdPlugin, CrowdSystems};
pub use fleet::{AgentFleet, FleetAgent, FleetArrival, FleetPlugin, FleetSystems};
pub use flow::{Flow, FlowPlugin, WorldFlow};
pub use level::{PathLevel, RebakePlugin};
pub use watch::{PathBroken, WatchPath};
pub use {wayfare, wayfare_bake, wayfare_crowd, wayfare_fleet, wayfare_vehicle};

/// A map that the plugin can search. It cannot be implemented outside this crate.
pub trait WorldMap:
    WatchMap<Point: Debug + Send + Sync> + Send + Sync + systems::Sealed + 'static
{
}

impl WorldMap for Grid {}
impl WorldMap for Voxels {}
impl WorldMap for Graph {}
impl WorldMap for NavMesh<2> {}
impl WorldMap for NavMesh<3> {}

/// Answers the requests for one kind of map. Add one for each kind that you use.
#[derive(Clone, Debug)]
pub struct WayfarePlugin<M = Grid>(PhantomData<fn() -> M>);

impl<M> Default for WayfarePlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: WorldMap> Plugin for WayfarePlugin<M>
where
    Scheduler<M>: Send + Sync,
{
    fn build(&self, app: &mut App) {
        app.init_resource::<PathBudget>().init_resource::<systems::Queue<M>>().add_systems(
            PostUpdate,
            // An answer removes `PathBroken`, so its commands must come after those of the watcher.
            (watch::watch_paths::<M>, systems::cancel_removed::<M>, systems::run_requests::<M>)
                .chain_ignore_deferred()
                .in_set(PathSystems),
        );
    }
}

/// The plugin's systems, which run in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PathSystems;

/// The map, which can be edited in place. Requests wait until there is one.
#[derive(Resource, Clone, Debug)]
pub struct PathMap<M: WorldMap = Grid>(pub M);

impl<M: WorldMap> Deref for PathMap<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.0
    }
}

impl<M: WorldMap> DerefMut for PathMap<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.0
    }
}

/// What each plugin may spend in a frame.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathBudget {
    /// Units of [`work`](wayfare::Stats::work). Answers arrive in the same frames on every machine that makes the same queries.
    Work(u64),
    /// Wall-clock time. WebAssembly in a browser has no clock that this can read.
    Time(Duration),
}

/// 25,000 units of work, which take about a millisecond.
impl Default for PathBudget {
    fn default() -> Self {
        Self::Work(25_000)
    }
}

/// Asks for a path. Replace it to ask again. Remove it, or despawn its entity, to cancel the search.
#[derive(Component, Clone, Debug)]
#[must_use]
pub struct PathRequest<M: WorldMap = Grid> {
    query: Query<M::Point>,
    priority: i32,
}

impl<M: WorldMap> PathRequest<M> {
    /// A request for this query. With `dstar-lite`, an entity keeps its planner for as long as it has a request or a path.
    pub fn new(query: Query<M::Point>) -> Self {
        Self { query, priority: 0 }
    }

    /// A request with a higher priority is searched first, but no request waits for ever. Default: 0.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }
}

/// The answer to an entity's last finished request, or the error if it was refused.
#[derive(Component, Clone, Debug)]
pub struct Path<M: WorldMap = Grid>(pub Result<Answer<M::Point>, Error>);

impl<M: WorldMap> Path<M> {
    /// The path from the start to the goal. It is empty if there is no path.
    pub fn points(&self) -> &[M::Point] {
        self.0.as_ref().ok().and_then(Answer::path).unwrap_or_default()
    }
}

/// Runs the example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/languages/bevy.md")]
struct Docs;
