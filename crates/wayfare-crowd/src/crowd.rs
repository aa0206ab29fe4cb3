//! The public crowd. It checks the arguments, converts the points and calls the simulation.

use std::fmt;

use wayfare::{Error, ErrorKind};

use crate::agent::Agent;
use crate::geometry::{Point, Vec2};
use crate::options::AgentOptions;
use crate::simulation::{Simulation, Threads};
use crate::status::{AgentEvent, AgentId};
use crate::surface::{CrowdMap, Surface, to_point};
use crate::view::AgentRef;

/// The longest tick, in seconds.
const MAX_TICK: f64 = 3600.0;
/// No coordinate of a point or a velocity may be larger.
const MAX_COORDINATE: f64 = 1e15;

/// Agents that walk to their goals on one map, and avoid each other. `D` is the number of coordinates of a point.
///
/// ```
/// use wayfare::Grid;
/// use wayfare_crowd::{AgentOptions, AgentState, Crowd};
///
/// let grid: Grid = "......\n.####.\n......".parse()?;
/// let mut crowd = Crowd::new(&grid);
/// let knight = crowd.add(&grid, [0.5, 0.5], AgentOptions::new().radius(0.4))?;
/// crowd.set_goal(&grid, knight, [5.5, 2.5])?;
/// while crowd.agent(knight)?.state() != AgentState::Arrived {
///     crowd.tick(&grid, 1.0 / 30.0)?;
/// }
/// assert_eq!(crowd.agent(knight)?.velocity(), [0.0, 0.0]);
/// # Ok::<(), wayfare::Error>(())
/// ```
///
/// Each call that takes a point also takes the map as it is now, which is how the crowd learns of edits. A call that
/// fails changes no agent. The same calls give the same bits on every platform, and so do a clone and a restored crowd.
#[derive(Clone)]
pub struct Crowd<const D: usize = 2>(Simulation);

fn bad_input(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

fn spelled(numbers: &[f64]) -> String {
    let spell = |n: &f64| if n.abs() > MAX_COORDINATE { format!("{n:e}") } else { n.to_string() };
    Vec::from_iter(numbers.iter().map(spell)).join(",")
}

fn point<const D: usize>(surface: &Surface, role: &str, numbers: [f64; D]) -> Result<Point, Error> {
    if !numbers.iter().all(|number| number.abs() <= MAX_COORDINATE) {
        return Err(bad_input(format!(
            "the {role} cannot be {}; use finite numbers, below 1e15",
            spelled(&numbers)
        )));
    }
    Ok(match numbers[..] {
        [x, y] => Point::level(Vec2::new(x, y)),
        _ => surface.flatten(to_point(surface.up(), std::array::from_fn(|axis| numbers[axis]))),
    })
}

/// A point that must be on or just beside the map, unless the agent is kinematic.
fn place<const D: usize>(
    surface: &Surface,
    role: &str,
    numbers: [f64; D],
    options: &AgentOptions,
) -> Result<Point, Error> {
    let (point, bounds) = (point(surface, role, numbers)?, surface.bounds());
    if options.kinematic
        || bounds.grown(options.radius + 2.0 * surface.baked_radius()).contains(point.at)
    {
        return Ok(point);
    }
    let [low, high] = [bounds.low, bounds.high].map(|corner| spelled(&corner.to_array()));
    let message = format!(
        "the {role} {} is outside the map; seen from above, use a point from {low} to {high}",
        spelled(&numbers)
    );
    Err(Error::new(ErrorKind::OutOfBounds, message))
}

impl<const D: usize> Crowd<D> {
    /// A crowd with no agents.
    pub fn new(map: &impl CrowdMap<D>) -> Self {
        const { assert!(D == 2 || D == 3, "a point has 2 or 3 coordinates") };
        Self(Simulation {
            surface: map.surface(),
            state: Default::default(),
            scratch: Default::default(),
        })
    }

    /// Adds an idle agent. If it does not fit at that point, it is put at the nearest one where it does.
    pub fn add(
        &mut self,
        map: &impl CrowdMap<D>,
        at: [f64; D],
        options: AgentOptions,
    ) -> Result<AgentId, Error> {
        self.set_map(map);
        self.0.surface.check(&options)?;
        let (id, point) =
            (self.0.state.agents.next_id()?, place(&self.0.surface, "position", at, &options)?);
        let room = self.0.room_at(point, &options).ok_or_else(|| bad_input("the agent fits nowhere near there; give it a smaller radius, or put it on open ground"))?;
        self.0.add(Agent::new(id, options, room));
        Ok(id)
    }

    /// Removes an agent. Those that follow it become idle.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Error> {
        self.index(agent).map(|index| self.0.remove(index))
    }

    /// Sends an agent to a point. A goal that moves a little at a time keeps its route, so this may be called in every frame.
    pub fn set_goal(
        &mut self,
        map: &impl CrowdMap<D>,
        agent: AgentId,
        to: [f64; D],
    ) -> Result<(), Error> {
        self.order(map, &[agent], to)
    }

    /// Sends a group to a point. It spreads around that, and roughly keeps its shape.
    pub fn order(
        &mut self,
        map: &impl CrowdMap<D>,
        agents: &[AgentId],
        to: [f64; D],
    ) -> Result<(), Error> {
        self.set_map(map);
        let mut indexes =
            agents.iter().map(|&agent| self.walker(agent)).collect::<Result<Vec<_>, _>>()?;
        indexes.sort_unstable();
        indexes.dedup();
        let mut goal = point(&self.0.surface, "goal", to)?;
        if let Some(&first) = indexes.first() {
            goal = place(&self.0.surface, "goal", to, &self.0.state.agents.get(first).options)?;
        }
        self.0.order(&indexes, goal);
        Ok(())
    }

    /// Makes an agent chase another. It has arrived whenever it stands beside that one.
    pub fn follow(&mut self, agent: AgentId, leader: AgentId) -> Result<(), Error> {
        let (index, at) =
            (self.walker(agent)?, self.0.state.agents.get(self.index(leader)?).start());
        if agent == leader {
            return Err(bad_input(
                "an agent cannot follow itself; give it another agent, or a goal",
            ));
        }
        self.0.follow(index, leader, at);
        Ok(())
    }

    /// Takes an agent's goal away, so that it brakes and is idle.
    pub fn stop(&mut self, agent: AgentId) -> Result<(), Error> {
        self.index(agent).map(|index| self.0.set_trip(index, None))
    }

    /// Replaces an agent's options. It keeps its goal, unless it becomes kinematic.
    pub fn set_options(&mut self, agent: AgentId, options: AgentOptions) -> Result<(), Error> {
        self.0.surface.check(&options)?;
        self.index(agent).map(|index| self.0.set_options(index, options))
    }

    /// Says where an agent is: after the game's physics has moved it, or to teleport it. A point in a wall becomes the nearest open one.
    pub fn set_position(
        &mut self,
        map: &impl CrowdMap<D>,
        agent: AgentId,
        at: [f64; D],
    ) -> Result<(), Error> {
        self.set_map(map);
        let index = self.index(agent)?;
        let point =
            place(&self.0.surface, "position", at, &self.0.state.agents.get(index).options)?;
        self.0.set_position(index, point);
        Ok(())
    }

    /// Sets an agent's velocity. A kinematic agent keeps it. For any other it is cut to the agent's speed, and steering goes on from there.
    pub fn set_velocity(&mut self, agent: AgentId, velocity: [f64; D]) -> Result<(), Error> {
        let (index, Point { at, height }) =
            (self.index(agent)?, point(&self.0.surface, "velocity", velocity)?);
        let Agent { options, motion, .. } = self.0.state.agents.get_mut(index);
        (motion.velocity, motion.climb) = if options.kinematic {
            (at, height)
        } else {
            (at.clamp_length_max(options.speed), 0.0)
        };
        motion.intent = motion.velocity;
        Ok(())
    }

    /// Ends an agent's crossing of a link, and puts it at the far end. See [`AgentOptions::manual_links`].
    pub fn finish_link(&mut self, agent: AgentId) -> Result<(), Error> {
        let index = self.index(agent)?;
        if self.0.state.agents.get(index).crossing.is_none() {
            return Err(bad_input(
                "the agent is on no link; finish one only while the state is on_link",
            ));
        }
        self.0.land(index);
        Ok(())
    }

    /// Fails if an agent on this map cannot have these options, or cannot be put at or sent to this point. It changes
    /// nothing, so a caller can check several things before it does any.
    pub fn check(
        &self,
        map: &impl CrowdMap<D>,
        options: &AgentOptions,
        point: Option<[f64; D]>,
    ) -> Result<(), Error> {
        let surface = &map.surface();
        surface.check(options)?;
        point.map_or(Ok(()), |point| place(surface, "point", point, options).map(drop))
    }

    /// Shows the crowd the map as it is now. Agents that a new wall covers are moved out at once.
    pub fn set_map(&mut self, map: &impl CrowdMap<D>) {
        self.0.show_map(map.surface());
    }

    /// Advances by some seconds. A long tick is split into steps of about 1/20 s or less.
    pub fn tick(&mut self, map: &impl CrowdMap<D>, seconds: f64) -> Result<(), Error> {
        self.tick_on(map, seconds, Threads::One)
    }

    /// A [`tick`](Self::tick) on the threads of the current rayon pool. The result is the same.
    #[cfg(feature = "rayon")]
    pub fn tick_parallel(&mut self, map: &impl CrowdMap<D>, seconds: f64) -> Result<(), Error> {
        self.tick_on(map, seconds, Threads::Pool)
    }

    fn tick_on(
        &mut self,
        map: &impl CrowdMap<D>,
        seconds: f64,
        threads: Threads,
    ) -> Result<(), Error> {
        if !(0.0..=MAX_TICK).contains(&seconds) {
            let message = format!("a tick cannot last {seconds} seconds; use 0 to {MAX_TICK}");
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        self.set_map(map);
        // Velocities are found by dividing by the time, so a tick of next to none counts as one of none.
        self.0.tick(if seconds < 1e-9 { 0.0 } else { seconds }, threads);
        Ok(())
    }

    /// Sets the [work](wayfare::Stats::work) that planning may do in each step. The default, `None`, grows with the number
    /// of agents, so that planning takes about as long as moving them. 0 pauses planning.
    pub fn set_planning_budget(&mut self, work: Option<u64>) {
        self.0.state.planner.budget = work;
    }

    /// One agent.
    pub fn agent(&self, agent: AgentId) -> Result<AgentRef<'_, D>, Error> {
        Ok(AgentRef { agent: self.0.state.agents.get(self.index(agent)?), up: self.0.surface.up() })
    }

    /// Every agent, in the order added.
    pub fn agents(&self) -> impl Iterator<Item = AgentRef<'_, D>> {
        let up = self.0.surface.up();
        self.0.state.agents.iter().map(move |agent| AgentRef { agent, up })
    }

    /// The number of agents.
    pub fn len(&self) -> usize {
        self.0.state.agents.len()
    }

    /// True if it has no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The changes of state in the last tick, in order. They include those that calls before the tick caused.
    pub fn events(&self) -> &[AgentEvent] {
        &self.0.state.events
    }

    /// The sum of the ticks.
    pub fn time(&self) -> f64 {
        self.0.state.clock.seconds
    }

    /// Everything but the map, as bytes.
    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    /// A crowd that goes on exactly as the saved one would have. The map must be as that one last saw it.
    pub fn restore(map: &impl CrowdMap<D>, bytes: &[u8]) -> Result<Self, Error> {
        Simulation::restore(map.surface(), bytes).map(Self)
    }

    fn index(&self, agent: AgentId) -> Result<usize, Error> {
        self.0.state.agents.index_of(agent)
    }

    /// The index of an agent that can be given a goal.
    fn walker(&self, agent: AgentId) -> Result<usize, Error> {
        let index = self.index(agent)?;
        match self.0.state.agents.get(index).options.kinematic {
            true => Err(bad_input(
                "a kinematic agent cannot have a goal; set its position and its velocity, or turn kinematic off",
            )),
            false => Ok(index),
        }
    }
}

impl<const D: usize> fmt::Debug for Crowd<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Crowd({} agents, at {} s)", self.len(), self.time())
    }
}
