//! The public fleet. It checks the arguments, converts the points and calls the lifelong planner.

use std::fmt;

use wayfare::{Error, Grid, Query};

use crate::bad_input;
use crate::distances::Distances;
use crate::lifelong::{AgentId, AgentState, Lifelong};
use crate::network::{FleetMap, Path, Reader, trim};
use crate::timetable::Timetable;

/// The budget of a step, unless it is set. It is a few milliseconds.
const DEFAULT_BUDGET: u64 = 200_000;

/// Agents that move a step at a time without collisions, while their goals and the map change.
///
/// ```
/// use wayfare::Grid;
/// use wayfare_fleet::{AgentState, Fleet};
///
/// let aisle: Grid = ".....\n##.##".parse()?;
/// let mut fleet = Fleet::new(&aisle)?;
/// for (from, to) in [([0, 0], [4, 0]), ([4, 0], [0, 0])] {
///     let robot = fleet.add(&aisle, from)?;
///     fleet.set_goal(&aisle, robot, to)?;
/// }
/// while fleet.agents().any(|robot| robot.state != AgentState::Arrived) {
///     fleet.step(&aisle)?;
/// }
/// # Ok::<(), wayfare::Error>(())
/// ```
///
/// Each call that takes a point also takes the map as it is now, which is how the fleet learns of edits. A call that
/// fails changes no agent. The same calls give the same moves on every machine, and so does a clone.
#[derive(Clone)]
pub struct Fleet<M: FleetMap = Grid> {
    reader: Reader<M>,
    agents: Lifelong,
    budget: u64,
    time: u64,
}

/// An agent of a [`Fleet`], as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FleetAgent<P> {
    /// Its name.
    pub id: AgentId,
    /// Where it is.
    pub position: P,
    /// Where it is going, or has arrived.
    pub goal: Option<P>,
    /// What it is doing.
    pub state: AgentState,
}

impl<M: FleetMap> Fleet<M> {
    /// A fleet with no agents. On a grid they make 4 moves.
    pub fn new(map: &M) -> Result<Self, Error> {
        Self::with_options(map, |query| query)
    }

    /// Follows the `moves`, `corners`, `cost`, `overlay` and `max_memory` that `options` sets on a query. It reads the whole
    /// map, and after that only what is edited.
    pub fn with_options(
        map: &M,
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        let mut reader = Reader::new(map, options)?;
        reader.read(map)?;
        Ok(Self { reader, agents: Lifelong::new(), budget: DEFAULT_BUDGET, time: 0 })
    }

    /// Sets the work that a step may spend on planning. The agents move safely with any budget, but with a small
    /// one they set out later and get in each other's way more.
    pub fn set_budget(&mut self, work: u64) {
        self.budget = work;
    }

    fn read(&mut self, map: &M) -> Result<(), Error> {
        self.agents.version += u64::from(self.reader.read(map)? > 0);
        Ok(())
    }

    fn index(&self, AgentId(id): AgentId) -> Result<usize, Error> {
        let unknown = || {
            bad_input(format!(
                "the fleet has no agent {id}; use one that was added and not removed"
            ))
        };
        self.agents.index(id).ok_or_else(unknown)
    }

    fn check_room(&self, agents: usize) -> Result<(), Error> {
        let bytes =
            Distances::bytes_within(&self.reader.network, agents, self.reader.limits().max_memory);
        bytes.map(drop).ok_or_else(|| bad_input(format!("the distances of {agents} agents on this map need more than max_memory; raise it, or use a smaller map")))
    }

    /// Adds an idle agent on a free place.
    pub fn add(&mut self, map: &M, at: M::Point) -> Result<AgentId, Error> {
        self.read(map)?;
        let vertex = self.reader.free_vertex(at, &|| "the place of the new agent".into())?;
        if let Some(other) = self.agents.occupant(vertex) {
            return Err(bad_input(format!(
                "agent {other} is at that place; add the new one elsewhere, or later"
            )));
        }
        self.check_room(self.agents.places.len() + 1)?;
        if self.agents.next_id == u32::MAX {
            return Err(bad_input("the fleet has used all its ids; make a new fleet"));
        }
        Ok(self.agents.add(vertex))
    }

    /// Adds an agent for each path of a [`Plan`](crate::Plan) to an empty fleet, and makes them follow it.
    ///
    /// They keep the plan's order at every place but not its times, so a [delay](Self::delay) is safe and they all
    /// arrive. An agent leaves the plan when it gets another goal, or an edit blocks its next move.
    pub fn follow(&mut self, map: &M, paths: &[Vec<M::Point>]) -> Result<Vec<AgentId>, Error> {
        self.read(map)?;
        if !self.agents.places.is_empty() {
            return Err(bad_input(
                "the fleet has agents that the plan does not know of; follow it with an empty fleet",
            ));
        }
        self.check_room(paths.len())?;
        let paths = self.checked(paths)?;
        let ids = Vec::from_iter(paths.iter().map(|path| self.agents.add(path[0])));
        for (index, path) in paths.iter().enumerate() {
            self.agents.set_goal(&self.reader.network, index, path[path.len() - 1]);
        }
        self.agents.follow(&paths);
        Ok(ids)
    }

    /// The vertices of paths, if they are legal and free of collisions.
    fn checked(&mut self, paths: &[Vec<M::Point>]) -> Result<Vec<Path>, Error> {
        let (mut checked, mut table) = (Vec::new(), Timetable::default());
        let refuse = |fault: String| {
            Err(bad_input(format!("{fault}; plan again, on this map and with the fleet's options")))
        };
        for (agent, points) in paths.iter().enumerate() {
            let vertex = |(time, &point)| {
                self.reader
                    .free_vertex(point, &|| format!("the place of agent {agent} at time {time}"))
            };
            let mut path = points.iter().enumerate().map(vertex).collect::<Result<Path, _>>()?;
            let network = &self.reader.network;
            if path.is_empty() {
                return refuse(format!("the path of agent {agent} is empty"));
            }
            if let Some(time) = path.windows(2).position(|ends| !network.allows(ends[0], ends[1])) {
                return refuse(format!("agent {agent} cannot make its move after time {time}"));
            }
            trim(&mut path);
            let at_start = table.during(path[0], 0, 0).map(|stay| stay.agent);
            if let Some(other) = at_start.chain(table.collisions(network, &path)).next() {
                return refuse(format!("agents {other} and {agent} collide"));
            }
            table.add(agent as u32, &path);
            checked.push(path);
        }
        Ok(checked)
    }

    /// Removes an agent.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Error> {
        self.index(agent).map(|index| self.agents.remove(index))
    }

    /// Sends an agent to a free place. Several may have one goal: each arrival makes the one before it idle.
    pub fn set_goal(&mut self, map: &M, agent: AgentId, to: M::Point) -> Result<(), Error> {
        self.read(map)?;
        let index = self.index(agent)?;
        let goal = self.reader.free_vertex(to, &|| format!("the goal of agent {}", agent.0))?;
        self.agents.set_goal(&self.reader.network, index, goal);
        Ok(())
    }

    /// Makes an agent idle.
    pub fn stop(&mut self, agent: AgentId) -> Result<(), Error> {
        self.index(agent).map(|index| self.agents.leave_goal(index))
    }

    /// Says that an agent cannot move in the next step. The others wait for it, or go round.
    pub fn delay(&mut self, agent: AgentId) -> Result<(), Error> {
        self.index(agent).map(|index| self.agents.delay(index))
    }

    /// Lets each agent move or wait once, and returns those that have arrived with that.
    pub fn step(&mut self, map: &M) -> Result<&[AgentId], Error> {
        self.read(map)?;
        self.agents.step(&self.reader.network, self.budget);
        self.time += 1;
        Ok(&self.agents.arrivals)
    }

    /// The number of steps so far.
    pub fn time(&self) -> u64 {
        self.time
    }

    fn view(&self, index: usize) -> FleetAgent<M::Point> {
        FleetAgent {
            id: self.agents.id(index),
            position: self.reader.point(self.agents.places[index]),
            goal: self.agents.goal(index).map(|goal| self.reader.point(goal)),
            state: self.agents.state(index),
        }
    }

    /// Reads one agent.
    pub fn agent(&self, agent: AgentId) -> Result<FleetAgent<M::Point>, Error> {
        self.index(agent).map(|index| self.view(index))
    }

    /// Reads every agent, in the order of their ids.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = FleetAgent<M::Point>> {
        (0..self.agents.places.len()).map(|index| self.view(index))
    }
}

impl<M: FleetMap> fmt::Debug for Fleet<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fleet")
            .field("agents", &self.agents.places.len())
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}
