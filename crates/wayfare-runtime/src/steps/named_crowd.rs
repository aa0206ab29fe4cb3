//! The agents of a session, under the ids that its steps give them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Value, json};
use wayfare_crowd::{AgentEvent, AgentId, AgentRef};
use wayfare_formats::Map;

use super::crowd::{Action, AgentChange, CrowdStep, Goal};
use crate::clock::Stopwatch;
use crate::crowd::{CostChange, MapCrowd, Walkable};
use crate::handles::Xyz;
use crate::points::list::Number;
use crate::{Error, Reply};

#[derive(Clone, Debug)]
pub struct NamedCrowd {
    inner: MapCrowd,
    /// By the JSON of its id, each agent.
    agents: BTreeMap<String, AgentId>,
    ids: BTreeMap<AgentId, Value>,
}

/// The reply to a `tick` step.
#[derive(Clone, Debug)]
pub struct Ticked<'a> {
    crowd: &'a NamedCrowd,
    /// Each with the time at the end of its tick.
    events: Vec<(f64, AgentEvent)>,
    micros: f64,
    worst_micros: f64,
}

impl NamedCrowd {
    pub fn new(map: &Map) -> Result<Self, Error> {
        Ok(Self { inner: MapCrowd::new(map)?, agents: BTreeMap::new(), ids: BTreeMap::new() })
    }

    pub fn agents(&self) -> impl Iterator<Item = AgentRef<'_, 3>> {
        self.inner.crowd.agents()
    }

    fn find(&self, id: &Value) -> Result<AgentId, Error> {
        let unknown = || {
            Error::bad_input(format!(
                r#"there is no agent {id}; add it first, with {{"agent": {{"id": {id}, "at": POINT}}}}"#
            ))
        };
        self.agents.get(&id.to_string()).copied().ok_or_else(unknown)
    }

    pub fn step(
        &mut self,
        map: &Map,
        step: &CrowdStep,
        threads: usize,
        began: Stopwatch,
    ) -> Result<Reply<'_>, Error> {
        match &step.0 {
            Action::Agent(id, change) => self.change(map, id, change)?,
            Action::Order(ids, to) => {
                let agents = ids.iter().map(|id| self.find(id)).collect::<Result<Vec<_>, _>>()?;
                self.inner.order(map, &agents, to)?;
            }
            Action::Remove(id) => {
                let agent = self.find(id)?;
                self.inner.crowd.remove(agent)?;
                self.agents.remove(&id.to_string());
                self.ids.remove(&agent);
            }
            Action::FinishLink(id) => self.inner.crowd.finish_link(self.find(id)?)?,
            &Action::PlanningBudget(work) => self.inner.crowd.set_planning_budget(work),
            &Action::Tick { seconds, count } => {
                self.inner.set_threads(threads.max(1))?;
                let (mut events, mut worst_micros) = (Vec::new(), 0.0_f64);
                self.inner.ticking(map, |crowd, tick| {
                    (0..count).try_for_each(|_| {
                        let began = Stopwatch::start();
                        tick(crowd, seconds)?;
                        worst_micros = worst_micros.max(began.micros());
                        events.extend(crowd.events().iter().map(|&event| (crowd.time(), event)));
                        Ok::<_, Error>(())
                    })
                })?;
                return Ok(Reply::ticked(Ticked {
                    crowd: self,
                    events,
                    micros: began.micros(),
                    worst_micros,
                }));
            }
        }
        Ok(Reply::done(Vec::new(), began.micros()))
    }

    /// Adds an agent or changes one. Everything is checked before anything is changed.
    fn change(&mut self, map: &Map, id: &Value, change: &AgentChange) -> Result<(), Error> {
        let (known, given) = (self.find(id).ok(), Some(&change.options));
        let settings = known
            .map_or(Ok(change.options.agent_settings()), |agent| self.inner.settings(agent))?;
        let settings = change.apply(settings, self.inner.frame.scale())?;
        let costs = CostChange {
            cost: given.filter(|_| known.is_none() || change.has_cost),
            overlay: given.filter(|_| known.is_none() || change.has_overlay),
        };
        let options = self.inner.changed_options(map, known, settings, costs)?;
        let at = change.at.as_ref().map(|at| self.inner.place(map, at, &options)).transpose()?;
        let velocity = change
            .velocity
            .as_ref()
            .map(|velocity| self.inner.frame.read_velocity(velocity))
            .transpose()?;
        let (to, leader) = match &change.goal {
            Some(Goal::Point(_) | Goal::Leader(_)) if options.kinematic => {
                return Err(Error::bad_input(
                    "a kinematic agent cannot have a goal; give it at and velocity",
                ));
            }
            Some(Goal::Leader(leader)) if leader == id => {
                return Err(Error::bad_input(
                    "an agent cannot follow itself; give the id of another",
                ));
            }
            Some(Goal::Point(to)) => (Some(self.inner.place(map, to, &options)?), None),
            Some(Goal::Leader(leader)) => (None, Some(self.find(leader)?)),
            Some(Goal::None) | None => (None, None),
        };
        if velocity.is_some_and(|velocity| velocity.iter().any(|part| part.abs() > 1e15)) {
            return Err(Error::bad_input("the velocity is too great; use numbers below 1e15"));
        }

        let (map, crowd) = (&Walkable(map), &mut self.inner.crowd);
        let agent = match (known, at) {
            (Some(agent), _) => {
                crowd.set_map(map);
                crowd.set_options(agent, options)?;
                at.into_iter().try_for_each(|at| crowd.set_position(map, agent, at))?;
                agent
            }
            (None, Some(at)) => {
                let agent = crowd.add(map, at, options)?;
                self.agents.insert(id.to_string(), agent);
                self.ids.insert(agent, id.clone());
                agent
            }
            (None, None) => return self.find(id).map(drop),
        };
        velocity.into_iter().try_for_each(|velocity| crowd.set_velocity(agent, velocity))?;
        Ok(match (to, leader, &change.goal) {
            (Some(to), ..) => crowd.set_goal(map, agent, to),
            (_, Some(leader), _) => crowd.follow(agent, leader),
            (.., Some(_)) => crowd.stop(agent),
            (.., None) => Ok(()),
        }?)
    }
}

/// The first numbers of a point.
struct Coordinates(Xyz, usize);

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0[..self.1].iter().copied().map(Number))
    }
}

#[derive(Serialize)]
struct AgentEntry<'a> {
    id: &'a Value,
    at: Coordinates,
    velocity: Coordinates,
    state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<LinkEntry<'a>>,
}

#[derive(Serialize)]
struct LinkEntry<'a> {
    id: Option<&'a str>,
    class: Option<char>,
    from: Coordinates,
    to: Coordinates,
}

#[derive(Serialize)]
struct EventEntry<'a> {
    time: Number,
    id: &'a Value,
    state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

/// Sums of ticks are rounded to a nanosecond, so that 30 of 0.1 s are 3.
fn rounded(seconds: f64) -> Number {
    Number((seconds * 1e9).round() / 1e9)
}

impl Ticked<'_> {
    pub fn write_entries<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let NamedCrowd { inner: MapCrowd { crowd, frame, .. }, ids, .. } = self.crowd;
        let point = |point| Coordinates(frame.point(point), frame.dimensions());
        let agents = crowd.agents().zip(ids.values()).map(|(agent, id)| AgentEntry {
            id,
            at: point(agent.position()),
            velocity: Coordinates(frame.velocity(agent.velocity()), frame.dimensions()),
            state: agent.state().name(),
            reason: agent.reason().map(|reason| reason.name()),
            link: agent.link().map(|link| LinkEntry {
                id: link.id,
                class: link.class,
                from: point(link.from),
                to: point(link.to),
            }),
        });
        let events =
            self.events.iter().map(|&(time, AgentEvent { agent, state, reason, .. })| EventEntry {
                time: rounded(time),
                id: &ids[&agent],
                state: state.name(),
                reason: reason.map(|reason| reason.name()),
            });
        map.serialize_entry("time", &rounded(crowd.time()))?;
        map.serialize_entry("agents", &Vec::from_iter(agents))?;
        map.serialize_entry("events", &Vec::from_iter(events))?;
        map.serialize_entry(
            "stats",
            &json!({"micros": self.micros, "worst_micros": self.worst_micros}),
        )
    }
}
