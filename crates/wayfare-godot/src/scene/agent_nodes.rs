//! `WayfareAgent2D` and `WayfareAgent3D`.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wayfare::ErrorKind;
use wayfare_runtime::{AgentId, AgentSettings, AgentState};

use super::agent::{AgentRequest, Agents, Goal, Status};
use super::drawing::{Sketch, state_colour};
use super::member::{Member, Membership, body_of};
use super::region_nodes::{WayfareRegion2D, WayfareRegion3D};
use super::spatial::{Spatial, alive, circle};
use super::world::World;
use crate::error::{Error, code};
use crate::map::describe_link;
use crate::vector::{Vector, packed};

const AUTOMATIC: i64 = 0;
const MANUAL: i64 = 1;
const KINEMATIC: i64 = 2;

macro_rules! agent_class {
    ($class:ident, $region:ident, $node:ident, $vector:ident, radius: $radius:tt, speed: $speed:tt, unit: $unit:tt, $per_second:tt) => {
        /// Moves its parent to a goal, around walls and other agents.
        ///
        /// Set `target_position` or `target`, and wait for `navigation_finished`. Positions are global.
        #[derive(GodotClass)]
        #[class(init, tool, base = Node)]
        pub struct $class {
            /// A node to go to, and to chase if it moves.
            #[export]
            #[var(get, set)]
            target: PhantomVar<Option<Gd<$node>>>,
            /// A position to go to. It is cheap to set this in every frame.
            #[var(get, set)]
            target_position: PhantomVar<$vector>,
            /// A `Movement`. With `MOVEMENT_AUTOMATIC` the agent sets its parent's position. With
            /// `MOVEMENT_MANUAL` your script moves the parent, on `velocity_computed`. With
            /// `MOVEMENT_KINEMATIC` the parent goes its own way, as a player does, and other agents avoid it.
            #[export(enum = (Automatic, Manual, Kinematic))]
            movement: i64,
            /// The radius of its body.
            #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = $unit))]
            #[init(val = $radius)]
            radius: f64,
            /// Its greatest speed. At 0 it stands, and cannot be pushed.
            #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = $per_second))]
            #[init(val = $speed)]
            speed: f64,
            /// How fast its velocity can change. 0 means 4 times `speed`.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            acceleration: f64,
            /// How fast its parent turns to face where it goes, in radians a second. At 0 it does not turn. The
            /// front is +X in 2D, and -Z in 3D.
            #[export(range = (0.0, 30.0, 0.1, or_greater))]
            turn_speed: real,
            /// Where its parent's origin is, from the point on the ground.
            #[export]
            body_offset: $vector,
            /// The region that it walks in. If it is empty, that is the closest one in the scene tree.
            #[export]
            #[var(get, set)]
            region: PhantomVar<Option<Gd<$region>>>,
            /// It arrives once it is this close to its goal, which may then be blocked.
            #[export_group(name = "Route")]
            #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = $unit))]
            within: f64,
            /// If its goal cannot be reached, it arrives at the closest point that can.
            #[export]
            nearest: bool,
            /// What each terrain class costs it, such as `{"w": 5, "f": "blocked"}`.
            #[export]
            cost: VarDictionary,
            /// If true it waits on each link, while the game plays an animation, until `finish_link`.
            #[export]
            manual_links: bool,
            /// It gives way to moving agents with a higher priority.
            #[export_group(name = "Avoidance")]
            #[export]
            priority: i32,
            /// If true, it holds its ground while it has nowhere to go. Otherwise it steps aside.
            #[export]
            hold: bool,
            /// `idle`, `planning`, `moving`, `waiting` (giving way), `on_link`, `arrived`, `no_path` or `stuck`.
            #[var(no_set, get)]
            state: PhantomVar<StringName>,
            /// Why it has no path or is stuck, such as `unreachable`. Otherwise it is empty.
            #[var(no_set, get)]
            reason: PhantomVar<StringName>,
            /// Its velocity in the last physics frame.
            #[var(no_set)]
            velocity: $vector,
            goal: Goal,
            /// True from a change of the goal until the next tick.
            is_goal_new: bool,
            #[init(val = (AgentState::Idle, ""))]
            status: Status,
            /// Why it could not be put in the crowd.
            refusal: Option<ErrorKind>,
            membership: Membership,
            base: Base<Node>,
        }

        #[godot_api]
        impl $class {
            /// Emitted when `state` or `reason` changes.
            #[signal]
            fn state_changed(state: StringName, reason: StringName);

            /// Emitted when it arrives: at its goal, or beside the agents that have taken that place.
            #[signal]
            fn target_reached();

            /// Emitted when it arrives, or finds that there is no path.
            #[signal]
            fn navigation_finished();

            /// Emitted when it starts to cross a link. The details are the link's `id`, `class`, `from` and `to`.
            /// The id of a link node is its path.
            #[signal]
            fn link_reached(details: VarDictionary);

            /// Emitted in each physics frame with `MOVEMENT_MANUAL`. Move the parent at this velocity. On a link it
            /// is not emitted, and the agent moves the parent.
            #[signal]
            fn velocity_computed(safe_velocity: $vector);

            #[func]
            fn get_target(&self) -> Option<Gd<$node>> {
                if let Goal::Node(id) = self.goal { alive(Some(id)) } else { None }
            }

            #[func]
            fn set_target(&mut self, target: Option<Gd<$node>>) {
                self.set_goal(target.map_or(Goal::None, |target| Goal::Node(target.instance_id())));
            }

            #[func]
            fn get_target_position(&self) -> $vector {
                Vector::from_3d(match self.goal {
                    Goal::Point { at, .. } => at,
                    Goal::Node(id) => {
                        Spatial::in_tree(id).map(|node| node.global_position()).unwrap_or_default()
                    }
                    Goal::None => Vector3::ZERO,
                })
            }

            #[func]
            fn set_target_position(&mut self, position: $vector) {
                self.set_goal(Goal::Point { at: position.to_3d(), group: None });
            }

            #[func]
            fn get_region(&self) -> Option<Gd<$region>> {
                alive(self.membership.chosen)
            }

            #[func]
            fn set_region(&mut self, region: Option<Gd<$region>>) {
                self.membership.chosen = region.map(|region| region.instance_id());
                self.membership.restart(&mut self.to_gd().upcast(), Self::DIMENSIONS);
            }

            #[func]
            fn get_state(&self) -> StringName {
                self.shown_status().0.name().into()
            }

            #[func]
            fn get_reason(&self) -> StringName {
                self.shown_status().1.into()
            }

            /// Takes its goal away.
            #[func]
            fn stop(&mut self) {
                self.set_goal(Goal::None);
            }

            /// True if it has no goal, has arrived, or has found that there is no path.
            #[func]
            fn is_navigation_finished(&self) -> bool {
                matches!(
                    self.shown_status().0,
                    AgentState::Idle | AgentState::Arrived | AgentState::NoPath
                )
            }

            /// True if it has arrived.
            #[func]
            fn is_target_reached(&self) -> bool {
                self.shown_status().0 == AgentState::Arrived
            }

            /// The length of the rest of its route. It is `INF` while it has none.
            #[func]
            fn get_remaining_distance(&self) -> f64 {
                self.in_crowd(|agents, id| agents.remaining_distance(id))
                    .flatten()
                    .unwrap_or(f64::INFINITY)
            }

            /// The corners of the rest of its route.
            #[func]
            fn get_route(&self) -> PackedArray<$vector> {
                self.in_crowd(|agents, id| packed(agents.route(id))).unwrap_or_default()
            }

            /// Puts it at the far end of the link that it waits on, with `manual_links`.
            #[func]
            fn finish_link(&mut self) -> godot::global::Error {
                let finished = self.in_crowd(|agents, id| agents.crowd.finish_link(id));
                code(|| {
                    finished.unwrap_or_else(|| {
                        Err(Error::bad_input("the agent is on no link; wait for link_reached"))
                    })
                })
            }
        }

        #[godot_api]
        impl INode for $class {
            fn on_notification(&mut self, what: NodeNotification) {
                match what {
                    NodeNotification::ENTER_TREE => {
                        self.membership.restart(&mut self.to_gd().upcast(), Self::DIMENSIONS)
                    }
                    NodeNotification::EXIT_TREE => self.membership.leave(&self.to_gd().upcast()),
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                let node = self.to_gd().upcast();
                let mut warnings = self.membership.warnings(&node, Self::DIMENSIONS);
                warnings.extend(
                    body_of(&node, Self::DIMENSIONS)
                        .err()
                        .map(|error| GString::from(&error.to_string())),
                );
                warnings
            }
        }

        #[godot_dyn]
        impl Member for $class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn before_tick(&mut self, world: &mut World, seconds: f64) {
                let node = self.to_gd().upcast::<Node>();
                let result = body_of(&node, Self::DIMENSIONS).and_then(|body| {
                    let request = AgentRequest {
                        body: body.id(),
                        position: body.global_position() - self.body_offset.to_3d(),
                        settings: self.settings(node.can_process()),
                        cost: &self.cost,
                        goal: self.goal,
                    };
                    world.agents.update(node.instance_id(), &request, seconds)
                });
                self.refusal = result.as_ref().err().map(Error::kind);
                // Being off the map is no fault of the game's. The agent's reason says so.
                let is_off_the_map = self.refusal == Some(ErrorKind::OutOfBounds);
                self.membership.note(&node, if is_off_the_map { Ok(()) } else { result });
            }

            fn after_tick(&mut self, world: &mut World, seconds: f64) -> Option<Box<dyn FnOnce()>> {
                let node = self.to_gd().upcast::<Node>();
                let mut motion = world.agents.motion(node.instance_id()).unwrap_or_default();
                let status = motion.status.unwrap_or(match (self.goal, self.refusal) {
                    (Goal::None, _) | (_, None) => (AgentState::Idle, ""),
                    (_, Some(kind)) => (AgentState::NoPath, kind.name()),
                });
                // A goal that is over as soon as it is given must still be announced.
                let is_news = status != self.status || (self.is_goal_new && is_final(status.0));
                if is_news && motion.events.last() != Some(&status) {
                    motion.events.push(status);
                }
                let was_on_link = self.status.0 == AgentState::OnLink;
                (self.status, self.is_goal_new, self.velocity) =
                    (status, false, Vector::from_3d(motion.velocity));

                let mut signals = Vec::new();
                for &status in &motion.events {
                    add_signals(&mut signals, status, || self.link_details(&world.agents));
                }
                let is_active = motion.status.is_some() && node.can_process();
                // A link may lead through a wall or the air, so the agent itself moves the body along it.
                let is_crossing = was_on_link || status.0 == AgentState::OnLink;
                if self.movement == MANUAL && is_active && !is_crossing {
                    signals.push(("velocity_computed", vec![self.velocity.to_variant()]));
                }
                let position =
                    motion.position.filter(|_| self.movement == AUTOMATIC || is_crossing);
                let position = position.map(|position| position + self.body_offset.to_3d());
                let is_turning = self.movement != KINEMATIC
                    && motion.velocity.length() > 0.1 * self.speed as real;
                let turn =
                    (self.turn_speed * seconds as real).max(0.0) * real::from(u8::from(is_turning));
                let step = Step {
                    agent: node.instance_id(),
                    position,
                    direction: motion.velocity,
                    turn,
                    signals,
                };
                step.has_effect().then(|| Box::new(|| step.take()) as _)
            }

            fn sketch(&self, world: Option<&World>, sketch: &mut Sketch) {
                let node = self.to_gd().upcast::<Node>();
                let Ok(body) = body_of(&node, Self::DIMENSIONS) else { return };
                let (centre, colour) = (
                    body.global_position() - self.body_offset.to_3d(),
                    state_colour(self.status.0),
                );
                sketch.ring(
                    circle(self.radius as real, Self::DIMENSIONS).map(|corner| centre + corner),
                    colour,
                );
                if let Some((agents, id)) = world
                    .and_then(|world| Some((&world.agents, world.agents.id(node.instance_id())?)))
                {
                    sketch.line(std::iter::once(centre).chain(agents.route(id)), colour);
                }
            }
        }

        impl $class {
            const DIMENSIONS: usize = $vector::ZERO.to_array().len();

            pub fn set_goal(&mut self, goal: Goal) {
                self.is_goal_new |= std::mem::replace(&mut self.goal, goal) != goal;
            }

            /// A state that was about the last goal does not hold for a new one.
            fn shown_status(&self) -> Status {
                match self.goal {
                    Goal::None if self.is_goal_new => (AgentState::Idle, ""),
                    _ if self.is_goal_new
                        && (is_final(self.status.0) || self.status.0 == AgentState::Idle) =>
                    {
                        (AgentState::Planning, "")
                    }
                    _ => self.status,
                }
            }

            /// An agent whose node is paused stands still.
            fn settings(&self, is_running: bool) -> AgentSettings {
                let Self { radius, within, priority, hold, manual_links, nearest, .. } = *self;
                let (speed, kinematic) =
                    (if is_running { self.speed } else { 0.0 }, self.movement == KINEMATIC);
                let acceleration = (self.acceleration != 0.0).then_some(self.acceleration);
                AgentSettings {
                    radius,
                    speed,
                    acceleration,
                    within,
                    priority,
                    hold,
                    kinematic,
                    manual_links,
                    nearest,
                }
            }

            fn in_crowd<T>(&self, work: impl FnOnce(&mut Agents, AgentId) -> T) -> Option<T> {
                let node = self.base().instance_id();
                self.membership.with_region(|region| {
                    let agents = &mut region.world().ok()?.agents;
                    agents.id(node).map(|id| work(agents, id))
                })?
            }

            fn link_details(&self, agents: &Agents) -> Option<VarDictionary> {
                let link = agents.crowd.link(agents.id(self.base().instance_id())?).ok()??;
                Some(describe_link(&link, |end| {
                    $vector::from_3d(agents.placement.to_scene(end)).to_variant()
                }))
            }
        }
    };
}

agent_class!(WayfareAgent2D, WayfareRegion2D, Node2D, Vector2, radius: 6.0, speed: 100.0, unit: "px", "px/s");
agent_class!(WayfareAgent3D, WayfareRegion3D, Node3D, Vector3, radius: 0.5, speed: 3.0, unit: "m", "m/s");

fn is_final(state: AgentState) -> bool {
    matches!(state, AgentState::Arrived | AgentState::NoPath)
}

type Signals = Vec<(&'static str, Vec<Variant>)>;

fn add_signals(
    signals: &mut Signals,
    (state, reason): Status,
    link: impl FnOnce() -> Option<VarDictionary>,
) {
    let names = [state.name(), reason].map(|name| StringName::from(name).to_variant());
    signals.push(("state_changed", names.into()));
    if state == AgentState::OnLink {
        signals.extend(link().map(|details| ("link_reached", vec![details.to_variant()])));
    } else if state == AgentState::Arrived {
        signals.push(("target_reached", Vec::new()));
    }
    if is_final(state) {
        signals.push(("navigation_finished", Vec::new()));
    }
}

/// What an agent does to the scene after a tick.
struct Step {
    agent: InstanceId,
    position: Option<Vector3>,
    direction: Vector3,
    /// The greatest angle by which its body turns.
    turn: real,
    signals: Signals,
}

impl Step {
    fn has_effect(&self) -> bool {
        self.position.is_some() || self.turn > 0.0 || !self.signals.is_empty()
    }

    /// The handler of any earlier signal may have freed the agent, or taken it out of the tree.
    fn take(self) {
        let agent = || alive::<Node>(Some(self.agent)).filter(|agent| agent.is_inside_tree());
        let Some(mut body) = agent().and_then(|agent| Spatial::of(agent.get_parent()?)) else {
            return;
        };
        if let Some(position) = self.position {
            body.set_global_position(position);
        }
        if self.turn > 0.0 {
            body.turn_toward(self.direction, self.turn);
        }
        for (name, arguments) in &self.signals {
            let Some(mut agent) = agent() else { return };
            agent.emit_signal(*name, arguments);
        }
    }
}
