//! The obstacle and link nodes, in 2D and in 3D.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use super::drawing::{LINK, OBSTACLE, Sketch};
use super::fixture::{Fixture, FixtureKind};
use super::member::{Member, Membership};
use super::region_nodes::{WayfareRegion2D, WayfareRegion3D};
use super::spatial::{Spatial, alive, circle};
use super::world::World;
use crate::vector::Vector;

/// Declares a class with these properties, and with those that every obstacle and link has.
macro_rules! fixture_class {
    (
        $(#[doc = $doc:tt])+
        $class:ident($base:ident, $interface:ident, $notification:ident, $region:ident, $dimensions:tt) { $($fields:tt)+ }
    ) => {
        $(#[doc = $doc])+
        #[derive(GodotClass)]
        #[class(init, tool, base = $base)]
        pub struct $class {
            /// If false, it is not on the map.
            #[export]
            #[init(val = true)]
            enabled: bool,
            $($fields)+
            /// The region whose map it changes. If it is empty, that is the closest one in the scene tree.
            #[export]
            #[var(get, set)]
            region: PhantomVar<Option<Gd<$region>>>,
            membership: Membership,
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            #[func]
            fn get_region(&self) -> Option<Gd<$region>> {
                alive(self.membership.chosen)
            }

            #[func]
            fn set_region(&mut self, region: Option<Gd<$region>>) {
                self.membership.chosen = region.map(|region| region.instance_id());
                self.membership.restart(&mut self.to_gd().upcast(), $dimensions);
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::ENTER_TREE => self.membership.restart(&mut self.to_gd().upcast(), $dimensions),
                    $notification::EXIT_TREE => self.membership.leave(&self.to_gd().upcast()),
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.membership.warnings(&self.to_gd().upcast(), $dimensions)
            }
        }

        #[godot_dyn]
        impl Member for $class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn place(&mut self, world: &mut World) {
                let node = self.to_gd().upcast();
                let fixture = self.enabled.then(|| transformed(self.fixture(), &node, world.to_region));
                let result = world.set_fixture(node.instance_id(), fixture);
                self.membership.note(&node, result);
            }

            fn sketch(&self, _: Option<&World>, sketch: &mut Sketch) {
                if self.enabled {
                    draw(&transformed(self.fixture(), &self.to_gd().upcast(), Transform3D::IDENTITY), sketch);
                }
            }
        }
    };
}

macro_rules! obstacle_class {
    ($class:ident $kind:tt, $vector:ident, radius: $radius:tt, $($height:ident)?) => {
        fixture_class! {
            /// Blocks the ground inside a circle or an outline, or gives it a terrain class. It follows its node.
            ///
            /// Each move is an edit of the map. For something that moves all the time, use an agent with
            /// `MOVEMENT_KINEMATIC`. On tiles it takes the cells that it reaches well into.
            $class $kind {
                /// The radius of its circle.
                #[export(range = (0.01, 100.0, 0.01, or_greater))]
                #[init(val = $radius)]
                radius: real,
                /// The corners of its outline. If there are any, they replace the circle.
                #[export]
                vertices: PackedArray<$vector>,
                $(
                    /// How far it reaches above its lowest point. It leaves the floors above that open.
                    #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = "m"))]
                    #[init(val = 1.0)]
                    $height: real,
                )?
                /// One letter. With it the ground stays open, and each agent's `cost` prices or blocks that class.
                #[export]
                terrain_class: GString,
            }
        }

        impl $class {
            fn fixture(&self) -> Fixture {
                let points = match self.vertices.as_slice() {
                    [] => circle(self.radius, $vector::ZERO.to_array().len()).collect(),
                    corners => corners.iter().map(|corner| corner.to_3d()).collect(),
                };
                let kind = FixtureKind::Obstacle { height: [$(self.$height)?].first().copied() };
                Fixture { points, class: self.terrain_class.clone(), kind }
            }
        }
    };
}

macro_rules! link_class {
    ($class:ident $kind:tt, $vector:ident) => {
        fixture_class! {
            /// A way between two points that walking does not join, such as a ladder, a jump or a teleporter.
            ///
            /// An agent crosses it in the time that walking its cost would take. Its id is the path of the node.
            $class $kind {
                /// Where it begins, from the node.
                #[export]
                start_position: $vector,
                /// Where it ends, from the node.
                #[export]
                end_position: $vector,
                /// If true, it also leads back.
                #[export]
                #[init(val = true)]
                bidirectional: bool,
                /// A cost that is added, as a distance.
                #[export(range = (0.0, 100.0, 0.01, or_greater))]
                enter_cost: real,
                /// What its length is multiplied by. Use 0 for a teleporter.
                #[export(range = (0.0, 10.0, 0.01, or_greater))]
                #[init(val = 1.0)]
                travel_cost: real,
                /// One letter, by which each agent's `cost` prices or blocks it.
                #[export]
                terrain_class: GString,
            }
        }

        impl $class {
            fn fixture(&self) -> Fixture {
                let Self { enter_cost, travel_cost, bidirectional: both_ways, .. } = *self;
                let kind = FixtureKind::Link {
                    id: self.base().get_path(),
                    enter_cost,
                    travel_cost,
                    both_ways,
                };
                let points = vec![self.start_position.to_3d(), self.end_position.to_3d()];
                Fixture { points, class: self.terrain_class.clone(), kind }
            }
        }
    };
}

obstacle_class!(WayfareObstacle2D(Node2D, INode2D, CanvasItemNotification, WayfareRegion2D, 2), Vector2, radius: 8.0,);
obstacle_class!(WayfareObstacle3D(Node3D, INode3D, Node3DNotification, WayfareRegion3D, 3), Vector3, radius: 0.5, height);
link_class!(WayfareLink2D(Node2D, INode2D, CanvasItemNotification, WayfareRegion2D, 2), Vector2);
link_class!(WayfareLink3D(Node3D, INode3D, Node3DNotification, WayfareRegion3D, 3), Vector3);

/// A node's fixture in other coordinates, which this transform gives from global ones.
fn transformed(mut fixture: Fixture, node: &Gd<Node>, from_global: Transform3D) -> Fixture {
    let global = Spatial::of(node.clone()).map(|node| node.global_transform()).unwrap_or_default();
    let transform = from_global * global;
    fixture.points.iter_mut().for_each(|point| *point = transform * *point);
    if let FixtureKind::Obstacle { height: Some(height) } = &mut fixture.kind {
        // Rounding keeps the height the same while the node turns.
        *height = (*height * transform.basis.col_b().length() * 1024.0).round() / 1024.0;
    }
    fixture
}

fn draw(Fixture { points, kind, .. }: &Fixture, sketch: &mut Sketch) {
    match *kind {
        FixtureKind::Obstacle { height } => {
            for lift in std::iter::once(0.0).chain(height) {
                sketch.ring(points.iter().map(|&point| point + Vector3::UP * lift), OBSTACLE);
            }
        }
        FixtureKind::Link { both_ways, .. } => {
            sketch.arrow([points[0], points[1]], LINK);
            if both_ways {
                sketch.arrow([points[1], points[0]], LINK);
            }
        }
    }
}
