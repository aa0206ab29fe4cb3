//! One agent in a physics frame: from its node's properties to the crowd, and back to its body and signals.

use godot::prelude::*;
use wayfare::ErrorKind;
use wayfare_runtime::{AgentSettings, AgentState};

use super::crowd::{AgentRequest, Agents, Goal, Status};
use super::member::{Membership, body_of};
use super::spatial::{Spatial, alive};
use crate::error::Error;
use crate::map::coordinates::write_vector;
use crate::map::describe_link;
use crate::vector::to_xyz;

/// The values of the enum `Movement`.
const AUTOMATIC: i64 = 0;
const MANUAL: i64 = 1;
pub const KINEMATIC: i64 = 2;

const IDLE: Status = (AgentState::Idle, "");

/// What an agent's node remembers from frame to frame.
pub struct Progress {
    goal: Goal,
    /// True from a change of the goal until the next tick.
    is_goal_new: bool,
    status: Status,
    pub velocity: Vector3,
    /// Why it could not be put in the crowd.
    refusal: Option<ErrorKind>,
    /// The node and its parent, while they are in the tree. Looking them up takes longer than a tick.
    nodes: Option<(Gd<Node>, Result<Spatial, Error>)>,
    is_paused: bool,
}

impl Default for Progress {
    fn default() -> Self {
        let (goal, is_goal_new, velocity, refusal, nodes, is_paused) = Default::default();
        Self { goal, is_goal_new, status: IDLE, velocity, refusal, nodes, is_paused }
    }
}

impl Progress {
    pub fn enter_tree(&mut self, node: Gd<Node>, dimensions: usize) {
        let body = body_of(&node, dimensions);
        self.nodes = Some((node, body));
    }

    pub fn exit_tree(&mut self) {
        self.nodes = None;
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub fn set_goal(&mut self, goal: Goal) {
        self.is_goal_new |= std::mem::replace(&mut self.goal, goal) != goal;
    }

    /// A state that was about the last goal does not hold for a new one.
    pub fn status(&self) -> Status {
        let is_outdated = is_final(self.status.0) || self.status == IDLE;
        match self.goal {
            Goal::None if self.is_goal_new => IDLE,
            _ if self.is_goal_new && is_outdated => (AgentState::Planning, ""),
            _ => self.status,
        }
    }
}

/// True if a goal is over.
pub fn is_final(state: AgentState) -> bool {
    matches!(state, AgentState::Arrived | AgentState::NoPath)
}

/// An agent's node, as its region sees it for one frame.
pub struct Agent<'a> {
    pub progress: &'a mut Progress,
    pub membership: &'a mut Membership,
    /// With global lengths.
    pub settings: AgentSettings,
    pub cost: &'a VarDictionary,
    pub movement: i64,
    pub turn_speed: real,
    pub body_offset: Vector3,
}

impl Agent<'_> {
    /// Tells the crowd what the agent wants, before a tick of some seconds.
    pub fn before_tick(&mut self, agents: &mut Agents, seconds: f64) {
        let Progress { nodes: Some((node, body)), goal, refusal, is_paused, .. } =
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
                goal: *goal,
            };
            agents.update(node.instance_id_unchecked(), &request, seconds)
        });
        *refusal = result.as_ref().err().map(Error::kind);
        // Being off the map is no fault of the game's. The agent's reason says so.
        self.membership
            .note(node, if *refusal == Some(ErrorKind::OutOfBounds) { Ok(()) } else { result });
    }

    /// Learns what that tick did, and lists what the scene must hear of it.
    pub fn after_tick(&mut self, agents: &mut Agents, seconds: f64, effects: &mut Effects) {
        let progress = &mut *self.progress;
        let Some((node, body)) = &progress.nodes else { return };
        let id = node.instance_id_unchecked();
        let mut motion = agents.motion(id).unwrap_or_default();
        let refusal = progress.refusal.filter(|_| progress.goal != Goal::None);
        let status =
            motion.status.or(refusal.map(|kind| (AgentState::NoPath, kind.name()))).unwrap_or(IDLE);
        // A goal that is over as soon as it is given must still be announced.
        let is_news = status != progress.status || (progress.is_goal_new && is_final(status.0));
        if is_news && motion.events.last() != Some(&status) {
            motion.events.push(status);
        }
        // A link may lead through a wall or the air, so the agent itself moves the body along it.
        let is_crossing = [progress.status.0, status.0].contains(&AgentState::OnLink);
        (progress.status, progress.is_goal_new, progress.velocity) =
            (status, false, motion.velocity);

        let dimensions = body.as_ref().map_or(3, Spatial::dimensions);
        for status in motion.events {
            effects.announce(id, status, || link_details(agents, id, dimensions));
        }
        let Some(body) =
            body.as_ref().ok().filter(|_| motion.status.is_some() && !progress.is_paused)
        else {
            return;
        };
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
        link: impl FnOnce() -> Option<VarDictionary>,
    ) {
        self.emit(
            agent,
            "state_changed",
            [state.name(), reason].map(|name| StringName::from(name).to_variant()),
        );
        if let Some(details) = (state == AgentState::OnLink).then(link).flatten() {
            self.emit(agent, "link_reached", [details.to_variant()]);
        } else if state == AgentState::Arrived {
            self.emit(agent, "target_reached", []);
        }
        if is_final(state) {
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
