//! The bytes of a saved crowd: a mark, the version of the format, the state in postcard's encoding, and a CRC-32.
//!
//! Postcard has no names or lengths for fields. So any change to a type that `State` holds needs a new version,
//! with a migration from the old one.

use std::borrow::Cow;

use wayfare::{Error, ErrorKind};

use crate::agent::Agent;
use crate::simulation::{Simulation, State, count_arrival};
use crate::surface::{Ground, Surface};

const MARK: &[u8] = b"WAYCROWD";
const VERSION: u8 = 1;

fn refuse(why: &str) -> Error {
    Error::new(ErrorKind::BadInput, format!("cannot restore the crowd: {why}"))
}

fn damaged() -> Error {
    refuse("its bytes are cut short or damaged; give all that save gave, unchanged")
}

impl Simulation {
    pub fn save(&self) -> Vec<u8> {
        let header = [MARK, &[VERSION]].concat();
        let mut state = Cow::Borrowed(&self.state);
        if state.planner.has_job() {
            state.to_mut().planner.finish_job();
        }
        let mut bytes =
            postcard::to_extend(&*state, header).expect("every part of a state can be encoded");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn restore(surface: Surface, bytes: &[u8]) -> Result<Self, Error> {
        let rest = bytes.strip_prefix(MARK).ok_or_else(|| {
            refuse("these bytes are not a saved crowd; give those that save gave")
        })?;
        let (&version, rest) = rest.split_first().ok_or_else(damaged)?;
        if version != VERSION {
            return Err(refuse(&format!(
                "it has version {version} of the format; use a newer release of wayfare"
            )));
        }
        let (body, &sum) = rest.split_last_chunk().ok_or_else(damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - sum.len()]) != u32::from_le_bytes(sum) {
            return Err(damaged());
        }
        let mut state: State = postcard::from_bytes(body).map_err(|_| damaged())?;
        let is_valid = state.clock.seconds.is_finite()
            && state.agents.finish_loading()
            && state.agents.iter().all(is_valid);
        if !is_valid {
            return Err(damaged());
        }
        state.agents.iter().try_for_each(|agent| surface.check(&agent.options))?;
        if !state.planner.finish_loading(&state.agents) {
            return Err(damaged());
        }
        let mut simulation = Self { surface, state, scratch: Default::default() };
        for Agent { id, options, motion, crossing, trip, .. } in simulation.state.agents.iter_mut()
        {
            if let Some(trip) = trip {
                let goal = trip.counted_at.take();
                count_arrival(&mut simulation.state.arrivals, trip, goal);
            }
            if !(options.kinematic || crossing.is_some() || motion.is_off_ground) {
                let mut ground =
                    Ground::new(&simulation.surface, options, &mut simulation.scratch.step.ground);
                let why = || {
                    refuse(&format!(
                        "agent {id} is not on open ground; give the map as it was when the crowd last saw it"
                    ))
                };
                motion.location.polygon =
                    ground.locate(motion.location.point).ok_or_else(why)?.polygon;
            }
        }
        Ok(simulation)
    }
}

fn is_valid(agent: &Agent) -> bool {
    let Agent { motion, options, .. } = agent;
    agent.point().is_finite()
        && agent.start().is_finite()
        && motion.velocity.is_finite()
        && motion.intent.is_finite()
        && (options.kinematic
            || agent.crossing.is_some()
            || motion.velocity.length() <= 1.1 * options.speed)
        && agent.trip.as_ref().is_none_or(|trip| trip.route.is_valid() && trip.goal.is_finite())
}
