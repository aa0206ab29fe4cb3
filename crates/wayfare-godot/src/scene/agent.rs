//! One agent in a physics frame: from its node's properties to the crowd, and back to its body and signals.

use godot::prelude::*;
use wayfare::ErrorKind;
use wayfare_runtime::{AgentSettings, AgentState};

use super::crowd::{AgentRequest, Agents, Goal, Status};
use super::member::Membership;
use super::progress::{IDLE, News, Progress};
use super::spatial::{Spatial, alive};
use crate::error::Error;
use crate::map::coordinates::write_vector;
use crate::map::describe_link;
use crate::vector::to_xyz;

/// The values of the enum `Movement`.
const AUTOMATIC: i64 = 0;
const MANUAL: i64 = 1;
pub const KINEMATIC: i64 = 2;

/// An agent's node, as its region sees it for one frame.
pub struct Agent<'a> {
    pub progress: &'a mut Progress,
    pub membership: &'a mut Membership,
    /// With global lengths.
    pub settings: AgentSettings,
    pub cost: &'a AnyDictionary,
    pub movement: i64,
    pub turn_speed: real,
    pub body_offset: Vector3,
}

impl Agent<'_> {
    /// Tells the crowd what the agent wants, before a tick of some seconds.
    pub fn before_tick(&mut self, agents: &mut Agents, seconds: f64) {
        let goal = self.progress.goal();
        let Progress { nodes: Some((node, body)), velocity, refusal, is_paused, .. } =
            &mut *self.progress
        else {
            return;
        };
        *is_paused = !node.can_process();
        let result = body.as_ref().map_err(Clone::clone).and_then(|body| {
            let request = AgentRequest {
                body: body.id(),
                position: body.global_position() - self.body_offset,
                settings: AgentSettings {
                    speed: if *is_paused { 0.0 } else { self.settings.speed },
                    ..self.settings
                },
                cost: self.cost,
                goal,
                velocity: *velocity,
            };
            agents.update(node.instance_id_unchecked(), &request, seconds)
        });
        *refusal = result.as_ref().err().map(Error::kind);
        // Being off the map is no fault of the game's. The agent's reason says so.
        self.membership
            .note(node, if *refusal == Some(ErrorKind::OutOfBounds) { Ok(()) } else { result });
    }

    /// Learns what that tick did, and lists what the scene must hear of it. With no crowd, there is no map.
    pub fn after_tick(
        &mut self,
        mut agents: Option<&mut Agents>,
        seconds: f64,
        effects: &mut Effects,
    ) {
        let progress = &mut *self.progress;
        let Some((node, _)) = &progress.nodes else { return };
        let rests = || !node.can_process() || progress.status().0 == AgentState::Arrived;
        if agents.as_ref().map_or_else(rests, |_| progress.is_paused) {
            progress.velocity = Vector3::ZERO;
            return;
        }
        let id = node.instance_id_unchecked();
        let motion = agents.as_mut().and_then(|agents| agents.motion(id)).unwrap_or_default();
        let refusal =
            if agents.is_some() { progress.refusal.map(ErrorKind::name) } else { Some("no_map") };
        let refusal = refusal.filter(|_| progress.goal() != Goal::None);
        let status = motion.status.or(refusal.map(|why| (AgentState::NoPath, why))).unwrap_or(IDLE);
        // A link may lead through a wall or the air, so the agent itself moves the body along it.
        let is_crossing = [progress.last_status().0, status.0].contains(&AgentState::OnLink);
        progress.velocity = motion.velocity;

        let dimensions = progress.body().map_or(3, Spatial::dimensions);
        for status in motion.events.into_iter().chain([status]) {
            let link = || link_details(agents.as_ref()?, id, dimensions);
            effects.announce(id, status, progress.advance(status), link);
        }
        let Some(body) = progress.body() else { return };
        if self.movement == MANUAL && !is_crossing {
            effects.emit(
                id,
                "velocity_computed",
                [write_vector(to_xyz(motion.velocity), dimensions)],
            );
        }
        let position = motion.position.filter(|_| self.movement == AUTOMATIC || is_crossing);
        let is_walking = f64::from(motion.velocity.length()) > 0.1 * self.settings.speed;
        let is_turning = self.turn_speed > 0.0 && self.movement != KINEMATIC && is_walking;
        let turn = is_turning.then_some((motion.velocity, self.turn_speed * seconds as real));
        if position.is_some() || turn.is_some() {
            effects.moves.push(Move {
                body: body.clone(),
                position: position.map(|at| at + self.body_offset),
                turn,
            });
        }
    }
}

fn link_details(agents: &Agents, node: InstanceId, dimensions: usize) -> Option<VarDictionary> {
    let link = agents.crowd.link(agents.id(node)?).ok()??;
    Some(describe_link(&link, |end| {
        write_vector(to_xyz(agents.placement.to_scene(end)), dimensions)
    }))
}

struct Move {
    body: Spatial,
    position: Option<Vector3>,
    /// A direction, and the greatest angle to turn toward it.
    turn: Option<(Vector3, real)>,
}

/// What a frame does to the scene. It runs scripts, so it waits until no node is borrowed.
#[derive(Default)]
pub struct Effects {
    moves: Vec<Move>,
    signals: Vec<(InstanceId, &'static str, Vec<Variant>)>,
}

impl Effects {
    pub fn emit<const N: usize>(
        &mut self,
        node: InstanceId,
        signal: &'static str,
        arguments: [Variant; N],
    ) {
        self.signals.push((node, signal, arguments.into()));
    }

    fn announce(
        &mut self,
        agent: InstanceId,
        (state, reason): Status,
        News { has_changed, has_finished }: News,
        link: impl FnOnce() -> Option<VarDictionary>,
    ) {
        if has_changed {
            let names = [state.name(), reason].map(|name| StringName::from(name).to_variant());
            self.emit(agent, "state_changed", names);
        }
        if let Some(details) = (has_changed && state == AgentState::OnLink).then(link).flatten() {
            self.emit(agent, "link_reached", [details.to_variant()]);
        }
        if has_finished && state == AgentState::Arrived {
            self.emit(agent, "target_reached", []);
        }
        if has_finished {
            self.emit(agent, "navigation_finished", []);
        }
    }

    pub fn apply(self) {
        for Move { mut body, position, turn } in self.moves {
            if let Some(position) = position {
                body.set_global_position(position);
            }
            if let Some((direction, most)) = turn {
                body.turn_toward(direction, most);
            }
        }
        for (node, signal, arguments) in self.signals {
            // The handler of an earlier signal may have freed the node, or taken it out of the tree.
            if let Some(mut node) = alive::<Node>(Some(node)).filter(|node| node.is_inside_tree()) {
                node.emit_signal(signal, &arguments);
            }
        }
    }
}
