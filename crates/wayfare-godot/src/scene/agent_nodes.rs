//! `WayfareAgent2D` and `WayfareAgent3D`.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wayfare_runtime::{AgentId, AgentSettings, AgentState};

use super::agent::{Agent, Effects, KINEMATIC};
use super::crowd::{Agents, Goal};
use super::drawing::{Sketch, state_colour};
use super::member::{Member, Membership, body_of, is_in_editor};
use super::progress::{Progress, is_finished};
use super::region_nodes::{WayfareRegion2D, WayfareRegion3D};
use super::spatial::{Spatial, alive, circle};
use super::world::World;
use crate::error::{Error, code};
use crate::map::options::Options;
use crate::vector::{Vector, packed};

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
            #[init(val = Options(VarDictionary::new().upcast_any_dictionary()))]
            cost: Options,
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
            #[var(no_set, get)]
            velocity: PhantomVar<$vector>,
            progress: Progress,
            membership: Membership,
            base: Base<Node>,
        }

        #[godot_api]
        impl $class {
            /// Emitted when `state` or `reason` changes.
            #[signal]
            fn state_changed(state: StringName, reason: StringName);

            /// Emitted when it arrives: at its goal, or beside the agents that have taken that place. It comes
            /// once for each time that you set a goal, and each time that it catches up with a `target`.
            #[signal]
            fn target_reached();

            /// Emitted when it arrives, finds that there is no path, or loses its goal on the way.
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
                if let Goal::Node(id) = self.progress.goal() { alive(Some(id)) } else { None }
            }

            #[func]
            fn set_target(&mut self, target: Option<Gd<$node>>) {
                self.set_goal(target.map_or(Goal::None, |target| Goal::Node(target.instance_id())));
            }

            #[func]
            fn get_target_position(&self) -> $vector {
                Vector::from_3d(match self.progress.goal() {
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
                self.progress.status().0.name().into()
            }

            #[func]
            fn get_reason(&self) -> StringName {
                self.progress.status().1.into()
            }

            #[func]
            fn get_velocity(&self) -> $vector {
                Vector::from_3d(self.progress.velocity)
            }

            /// Takes its goal away.
            #[func]
            fn stop(&mut self) {
                self.set_goal(Goal::None);
            }

            /// True if it has no goal, has arrived, or has found that there is no path.
            #[func]
            fn is_navigation_finished(&self) -> bool {
                is_finished(self.progress.status().0)
            }

            /// True if it has arrived.
            #[func]
            fn is_target_reached(&self) -> bool {
                self.progress.status().0 == AgentState::Arrived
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
                        self.progress.enter_tree(self.to_gd().upcast(), Self::DIMENSIONS);
                        self.membership.restart(&mut self.to_gd().upcast(), Self::DIMENSIONS)
                    }
                    NodeNotification::INTERNAL_PHYSICS_PROCESS => self.wait_for_region(),
                    NodeNotification::EXIT_TREE => {
                        self.progress.exit_tree();
                        self.membership.leave(&self.to_gd().upcast());
                    }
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

            fn agent(&mut self) -> Option<Agent<'_>> {
                let Self {
                    radius,
                    speed,
                    within,
                    priority,
                    hold,
                    manual_links,
                    nearest,
                    movement,
                    turn_speed,
                    ..
                } = *self;
                let (acceleration, kinematic) = (
                    (self.acceleration != 0.0).then_some(self.acceleration),
                    movement == KINEMATIC,
                );
                let settings = AgentSettings {
                    radius,
                    speed,
                    acceleration,
                    within,
                    priority,
                    hold,
                    kinematic,
                    manual_links,
                    nearest,
                };
                let Self { progress, membership, cost, body_offset, .. } = self;
                Some(Agent {
                    progress,
                    membership,
                    settings,
                    cost: &cost.0,
                    movement,
                    turn_speed,
                    body_offset: body_offset.to_3d(),
                })
            }

            fn sketch(&self, world: Option<&World>, sketch: &mut Sketch) {
                let node = self.to_gd().upcast::<Node>();
                let Ok(body) = body_of(&node, Self::DIMENSIONS) else { return };
                let (centre, colour) = (
                    body.global_position() - self.body_offset.to_3d(),
                    state_colour(self.progress.status().0),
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
                self.progress.set_goal(goal);
            }

            /// Until a region has claimed it, it ticks by itself, so that no script waits for ever.
            fn wait_for_region(&mut self) {
                let node = self.to_gd().upcast();
                if is_in_editor()
                    || self.membership.wanted_region(&node, Self::DIMENSIONS).is_some()
                {
                    return;
                }
                let mut effects = Effects::default();
                self.agent()
                    .into_iter()
                    .for_each(|mut agent| agent.after_tick(None, 0.0, &mut effects));
                let mut effects = Some(effects);
                let apply =
                    move |_: &[&Variant]| effects.take().into_iter().for_each(Effects::apply);
                Callable::from_fn("apply", apply).call_deferred(&[]);
            }

            fn in_crowd<T>(&self, work: impl FnOnce(&mut Agents, AgentId) -> T) -> Option<T> {
                let node = self.base().instance_id();
                self.membership.with_region(|region| {
                    let agents = &mut region.world().ok()?.agents;
                    agents.id(node).map(|id| work(agents, id))
                })?
            }
        }
    };
}

agent_class!(WayfareAgent2D, WayfareRegion2D, Node2D, Vector2, radius: 6.0, speed: 100.0, unit: "px", "px/s");
agent_class!(WayfareAgent3D, WayfareRegion3D, Node3D, Vector3, radius: 0.5, speed: 3.0, unit: "m", "m/s");
