//! A crowd on a map of any kind, in the units of the map's file.

mod frame;
mod settings;

use std::sync::Arc;

use wayfare::ErrorKind;
use wayfare_crowd::{AgentId, AgentOptions, Crowd, CrowdMap, Surface};
use wayfare_formats::Map;

pub use self::frame::Frame;
pub use self::settings::{AgentSettings, CostChange};
use crate::handles::Xyz;
use crate::threads::Threads;
use crate::{Error, Point};

/// A grid or a navmesh as the map of a crowd. On any other map the crowd panics.
pub struct Walkable<'a>(pub &'a Map);

impl CrowdMap<3> for Walkable<'_> {
    fn surface(&self) -> Surface {
        match self.0 {
            Map::Grid(map) => CrowdMap::<3>::surface(&map.grid),
            Map::Mesh(map) => map.mesh.surface(),
            Map::Voxels(_) | Map::Graph(_) => unreachable!("a map never changes its kind"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct MapCrowd {
    pub crowd: Crowd<3>,
    pub frame: Frame,
    /// With their number. `None` if ticks run on the caller's thread.
    threads: Option<(usize, Arc<Threads>)>,
}

impl MapCrowd {
    pub fn new(map: &Map) -> Result<Self, Error> {
        let frame = Frame::of(map)?;
        Ok(Self { crowd: Crowd::new(&Walkable(map)), frame, threads: None })
    }

    pub fn restore(map: &Map, bytes: &[u8]) -> Result<Self, Error> {
        let frame = Frame::of(map)?;
        Ok(Self { crowd: Crowd::restore(&Walkable(map), bytes)?, frame, threads: None })
    }

    pub fn set_threads(&mut self, count: usize) -> Result<(), Error> {
        if self.threads.as_ref().map_or(1, |&(count, _)| count) != count {
            self.threads = Threads::if_several(count)?.map(|pool| (count, pool.into()));
        }
        Ok(())
    }

    pub fn settings(&self, agent: AgentId) -> Result<AgentSettings, Error> {
        Ok(AgentSettings::of(self.crowd.agent(agent)?.options(), self.frame.scale()))
    }

    /// The options of an agent, or of a new one, after a change. They are checked.
    pub fn changed_options(
        &mut self,
        map: &Map,
        agent: Option<AgentId>,
        settings: AgentSettings,
        costs: CostChange,
    ) -> Result<AgentOptions, Error> {
        let before = agent.map(|agent| self.crowd.agent(agent)).transpose()?;
        let before = before.map_or_else(AgentOptions::new, |agent| agent.options().clone());
        let (scale, options) = (self.frame.scale(), costs.apply(before, map)?);
        let options = settings.apply(options, scale);
        // An error shows the user's own number where that alone is wrong.
        self.crowd
            .check(&Walkable(map), &options, None)
            .map_err(|error| settings.check().err().unwrap_or(error.into()))?;
        Ok(options)
    }

    /// A user's point as the crowd's, if an agent with these options can be at it or be sent to it.
    pub fn place(&self, map: &Map, point: &Point, options: &AgentOptions) -> Result<Xyz, Error> {
        let place = self.frame.read_point(map, point)?;
        self.crowd.check(&Walkable(map), options, Some(place)).map_err(|error| {
            if error.kind() != ErrorKind::OutOfBounds {
                return error.into();
            }
            let corners = match map {
                Map::Grid(map) => {
                    [[0.0; 3], [map.grid.width() as f64, 0.0, map.grid.height() as f64]]
                }
                Map::Mesh(map) => map.mesh.bounds(),
                Map::Voxels(_) | Map::Graph(_) => [place; 2],
            };
            let [at, first, last] =
                [place, corners[0], corners[1]].map(|point| self.spelled(point));
            Error::new(
                error.kind(),
                format!(
                    "{at} is outside the map; use a point between its corners {first} and {last}"
                ),
            )
        })?;
        Ok(place)
    }

    fn spelled(&self, point: Xyz) -> String {
        crate::points::list::spelled(
            self.frame.point(point).into_iter().take(self.frame.dimensions()),
        )
    }

    pub fn order(&mut self, map: &Map, agents: &[AgentId], to: &Point) -> Result<(), Error> {
        let first = agents.first().map(|&agent| self.crowd.agent(agent)).transpose()?;
        let to = self.place(
            map,
            to,
            &first.map_or_else(AgentOptions::new, |agent| agent.options().clone()),
        )?;
        Ok(self.crowd.order(&Walkable(map), agents, to)?)
    }

    /// Calls `work` with the crowd and a function that ticks it on its threads.
    pub fn ticking<T: Send>(
        &mut self,
        map: &Map,
        work: impl FnOnce(&mut Crowd<3>, &dyn Fn(&mut Crowd<3>, f64) -> Result<(), Error>) -> T + Send,
    ) -> T {
        let (crowd, map) = (&mut self.crowd, &Walkable(map));
        match &self.threads {
            #[cfg(not(target_family = "wasm"))]
            Some((_, pool)) => {
                pool.run(|| work(crowd, &|crowd, seconds| Ok(crowd.tick_parallel(map, seconds)?)))
            }
            _ => work(crowd, &|crowd, seconds| Ok(crowd.tick(map, seconds)?)),
        }
    }
}
