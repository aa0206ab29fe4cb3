//! A fleet that follows one map through its edits.

use wayfare_fleet::AgentId;
use wayfare_formats::Map;

use super::{MapHandle, Xyz};
use crate::fleet::{AnyFleet, PerKind, for_kind, per_kind, setter};
use crate::points::typed_map::TypedMap;
use crate::{Error, FleetPlan, FleetState, MapPoint, Options, Point};

/// A [`wayfare_fleet::Fleet`] on a grid or a graph, whose methods these are named for. A clone moves on the same map.
#[derive(Clone, Debug)]
pub struct Fleet {
    handle: MapHandle,
    inner: AnyFleet,
}

/// One agent of a [`Fleet`].
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each field is documented on `wayfare_fleet::FleetAgent`")]
pub struct FleetAgent {
    pub id: u32,
    pub position: Xyz,
    pub goal: Option<Xyz>,
    pub state: FleetState,
}

fn plain<P: Into<MapPoint>>(agent: wayfare_fleet::FleetAgent<P>, map: &Map) -> FleetAgent {
    let (position, goal) =
        (agent.position.into().plain(map), agent.goal.map(|goal| goal.into().plain(map)));
    FleetAgent { id: agent.id.0, position, goal, state: agent.state }
}

fn numbers(ids: &[AgentId]) -> Vec<u32> {
    ids.iter().map(|id| id.0).collect()
}

impl Fleet {
    /// A fleet with no agents, which all follow these options.
    pub fn new(handle: &MapHandle, options: &Options) -> Result<Self, Error> {
        let map = &*handle.map()?;
        let resolved = options.untraced()?.on(map)?;
        let inner = for_kind!(map, kind => wayfare_fleet::Fleet::with_options(kind.engine(), setter(&resolved))?);
        Ok(Self { handle: handle.clone(), inner })
    }

    /// Sets the work that a step may spend on planning.
    pub fn set_budget(&mut self, work: u64) {
        per_kind!(&mut self.inner, fleet => fleet.set_budget(work));
    }

    /// Adds an idle agent, and returns its id.
    pub fn add(&mut self, at: Xyz) -> Result<u32, Error> {
        per_kind!(&mut self.inner, &*self.handle.map()?, (fleet, kind) => {
            Ok(fleet.add(kind.engine(), kind.point(&Point::plain(at))?)?.0)
        })
    }

    /// Adds an agent for each path of a plan to an empty fleet, makes them follow it, and returns their ids.
    pub fn follow(&mut self, plan: &FleetPlan) -> Result<Vec<u32>, Error> {
        fn found<P>(plan: &wayfare_fleet::Plan<P>) -> Result<&[Vec<P>], Error> {
            plan.paths().ok_or_else(|| {
                Error::bad_input("the plan has no paths to follow; check its status first")
            })
        }
        let ids = match (&mut self.inner, &*self.handle.map()?, &plan.paths) {
            (PerKind::Grid(fleet), Map::Grid(map), PerKind::Grid((_, plan))) => {
                fleet.follow(&map.grid, found(plan)?)
            }
            (PerKind::Graph(fleet), Map::Graph(map), PerKind::Graph((_, plan))) => {
                fleet.follow(&map.graph, found(plan)?)
            }
            _ => {
                return Err(Error::bad_input(
                    "the plan is for another kind of map; plan on the fleet's",
                ));
            }
        };
        Ok(numbers(&ids?))
    }

    /// The same for a binding whose plans are plain lists of points.
    pub fn follow_paths(&mut self, paths: &[&[Xyz]]) -> Result<Vec<u32>, Error> {
        if paths.is_empty() {
            return Err(Error::bad_input("there are no paths to follow; check the plan's status"));
        }
        per_kind!(&mut self.inner, &*self.handle.map()?, (fleet, kind) => {
            let read = |path: &&[Xyz]| path.iter().map(|&at| kind.point(&Point::plain(at))).collect();
            let paths = paths.iter().map(read).collect::<Result<Vec<Vec<_>>, _>>()?;
            Ok(numbers(&fleet.follow(kind.engine(), &paths)?))
        })
    }

    /// Removes an agent.
    pub fn remove(&mut self, agent: u32) -> Result<(), Error> {
        Ok(per_kind!(&mut self.inner, fleet => fleet.remove(AgentId(agent)))?)
    }

    /// Sends an agent to a free place.
    pub fn set_goal(&mut self, agent: u32, to: Xyz) -> Result<(), Error> {
        per_kind!(&mut self.inner, &*self.handle.map()?, (fleet, kind) => {
            Ok(fleet.set_goal(kind.engine(), AgentId(agent), kind.point(&Point::plain(to))?)?)
        })
    }

    /// Makes an agent idle.
    pub fn stop(&mut self, agent: u32) -> Result<(), Error> {
        Ok(per_kind!(&mut self.inner, fleet => fleet.stop(AgentId(agent)))?)
    }

    /// Says that an agent cannot move in the next step.
    pub fn delay(&mut self, agent: u32) -> Result<(), Error> {
        Ok(per_kind!(&mut self.inner, fleet => fleet.delay(AgentId(agent)))?)
    }

    /// Lets each agent move or wait once, and returns those that have arrived with that.
    pub fn step(&mut self) -> Result<Vec<u32>, Error> {
        per_kind!(&mut self.inner, &*self.handle.map()?, (fleet, kind) => Ok(numbers(fleet.step(kind.engine())?)))
    }

    /// The number of steps so far.
    pub fn time(&self) -> u64 {
        per_kind!(&self.inner, fleet => fleet.time())
    }

    /// The number of agents.
    pub fn len(&self) -> usize {
        per_kind!(&self.inner, fleet => fleet.agents().len())
    }

    /// True if it has no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One agent.
    pub fn agent(&self, agent: u32) -> Result<FleetAgent, Error> {
        let map = &*self.handle.map()?;
        per_kind!(&self.inner, fleet => Ok(plain(fleet.agent(AgentId(agent))?, map)))
    }

    /// Every agent, in the order of their ids.
    pub fn agents(&self) -> Result<Vec<FleetAgent>, Error> {
        let map = &*self.handle.map()?;
        per_kind!(&self.inner, fleet => Ok(fleet.agents().map(|agent| plain(agent, map)).collect()))
    }

    /// The map that it follows.
    pub fn handle(&self) -> &MapHandle {
        &self.handle
    }
}
