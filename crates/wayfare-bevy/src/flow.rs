//! Building and repairing flow fields, a little in each frame.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::time::Instant;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use wayfare::{Error, FlowField, FlowMap, MeshFlowField, NavMesh};

use crate::{PathBudget, PathMap, PathSystems, WorldMap};

/// A [`FlowField`] or a [`MeshFlowField`].
pub trait WorldFlow: Send + Sync + 'static {
    /// The kind of map that it covers.
    type Map: WorldMap;

    /// The field's own `tick`.
    fn tick(&mut self, map: &Self::Map, work: u64) -> Result<u64, Error>;

    /// The field's own `tick_until`.
    fn tick_until(
        &mut self,
        map: &Self::Map,
        time_is_up: impl FnMut() -> bool,
    ) -> Result<u64, Error>;
}

impl<M: WorldMap + FlowMap> WorldFlow for FlowField<M>
where
    Self: Send + Sync,
{
    type Map = M;

    fn tick(&mut self, map: &M, work: u64) -> Result<u64, Error> {
        self.tick(map, work)
    }

    fn tick_until(&mut self, map: &M, time_is_up: impl FnMut() -> bool) -> Result<u64, Error> {
        self.tick_until(map, time_is_up)
    }
}

impl<const D: usize> WorldFlow for MeshFlowField<D>
where
    NavMesh<D>: WorldMap,
{
    type Map = NavMesh<D>;

    fn tick(&mut self, map: &NavMesh<D>, work: u64) -> Result<u64, Error> {
        self.tick(map, work)
    }

    fn tick_until(
        &mut self,
        map: &NavMesh<D>,
        time_is_up: impl FnMut() -> bool,
    ) -> Result<u64, Error> {
        self.tick_until(map, time_is_up)
    }
}

/// Builds and repairs every [`Flow`] of one kind within the [`PathBudget`], for the [`PathMap`] of its kind.
#[derive(Debug)]
pub struct FlowPlugin<F = FlowField>(PhantomData<fn() -> F>);

impl<F> Default for FlowPlugin<F> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<F: WorldFlow> Plugin for FlowPlugin<F> {
    fn build(&self, app: &mut App) {
        app.init_resource::<PathBudget>()
            .add_systems(PostUpdate, tick_flows::<F>.in_set(PathSystems));
    }
}

/// A flow field that the [`FlowPlugin`] keeps up to date. It dereferences to the field.
#[derive(Component, Clone, Debug)]
pub struct Flow<F: WorldFlow = FlowField> {
    field: F,
    error: Option<Error>,
}

impl<F: WorldFlow> Flow<F> {
    /// Takes a field, such as one from [`FlowField::start`].
    pub fn new(field: F) -> Self {
        Self { field, error: None }
    }

    /// Why the field's last tick failed, as when it has reached its `max_memory`.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }
}

impl<F: WorldFlow> Deref for Flow<F> {
    type Target = F;

    fn deref(&self) -> &F {
        &self.field
    }
}

impl<F: WorldFlow> DerefMut for Flow<F> {
    fn deref_mut(&mut self) -> &mut F {
        &mut self.field
    }
}

/// Each field takes what the ones before it have left of the budget.
fn tick_flows<F: WorldFlow>(
    map: Option<Res<PathMap<F::Map>>>,
    budget: Res<PathBudget>,
    mut flows: Query<&mut Flow<F>>,
) {
    let Some(map) = map else { return };
    let (mut done, mut began) = (0, None);
    for mut flow in &mut flows {
        let ticked = match *budget {
            PathBudget::Work(work) => flow.field.tick(&map.0, work.saturating_sub(done)),
            PathBudget::Time(time) => {
                let began = *began.get_or_insert_with(Instant::now);
                flow.field.tick_until(&map.0, || began.elapsed() >= time)
            }
        };
        done += ticked.as_ref().unwrap_or(&0);
        flow.error = ticked.err();
    }
}
