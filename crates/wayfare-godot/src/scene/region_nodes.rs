//! `WayfareRegion2D` and `WayfareRegion3D`.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{NavigationMesh, NavigationPolygon, StaticBody3D};
use godot::prelude::*;
use wayfare_runtime::handles::Xyz;

use super::agent::Effects;
use super::agent_nodes::{WayfareAgent2D, WayfareAgent3D};
use super::crowd::Goal;
use super::member::{about, is_in_editor, regions_group};
use super::node_paths::NodePaths;
use super::region::{Region, RegionNode, RegionRequest};
use super::source::{
    BakeSettings, Effort, Level, SourceSettings, TileCoordinates, TileSettings, shape_reader,
};
use super::spatial::{Spatial, alive};
use super::world::GlobalCoordinates;
use crate::error::{Error, attempt, code, or_blank};
use crate::map::coordinates::Coordinates;
use crate::map::field::range;
use crate::map::options::{Options, read_options};
use crate::map::query::Question;
use crate::map::{WayfareAnswer, WayfareMap};
use crate::vector::Vector;

/// The map of a 2D level, on which `WayfareAgent2D` nodes walk.
///
/// Its map comes from the first of these that it has: `map`, `navigation_polygon`, the `tile_layers`, and
/// the `TileMapLayer` nodes that are its children. A tile is a wall if it has a collision polygon.
///
/// Positions are global. On tiles, the distances and costs of a query count tiles.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WayfareRegion2D {
    /// A grid or a flat navmesh. The region works on a copy of it.
    #[export]
    map: Option<Gd<WayfareMap>>,
    /// The length of one of the units of `map`, in pixels. For a grid, that is the size of a cell.
    #[export(range = (0.001, 256.0, 0.001, or_greater))]
    #[init(val = 1.0)]
    map_scale: real,
    /// A baked polygon, such as that of a `NavigationRegion2D`.
    #[export]
    navigation_polygon: Option<Gd<NavigationPolygon>>,
    /// If true, edits of the tiles or of the resource reach the map by themselves. Otherwise call `sync`.
    #[export]
    #[init(val = true)]
    follow_edits: bool,
    /// Draws the map, the obstacles, the links and the routes. So does Debug > Visible Navigation.
    #[export]
    debug_enabled: bool,
    /// The layers to read, from the bottom one. If it is empty, the region reads its children.
    #[export_group(name = "Tiles")]
    #[export]
    tile_layers: NodePaths,
    /// The physics layers whose collision polygons make a tile a wall.
    #[export(flags_2d_physics)]
    #[init(val = u32::MAX.into())]
    collision_mask: i64,
    /// If true, a cell with no tile is a wall. Turn it off if the layers have walls and no floor.
    #[export]
    #[init(val = true)]
    empty_is_solid: bool,
    /// The name of the custom data layer, a `bool`, that makes a tile a wall.
    #[export]
    #[init(val = "solid".into())]
    solid_data: GString,
    /// The name of the custom data layer, a number, that is the cost of entering a tile. 0 gives none.
    #[export]
    #[init(val = "cost".into())]
    cost_data: GString,
    /// The name of the custom data layer, one letter, that is a tile's terrain class. Each agent or query
    /// gives its own `cost` to a class.
    #[export]
    #[init(val = "terrain_class".into())]
    class_data: GString,
    region: Region,
    base: Base<Node2D>,
}

/// The map of a 3D level, on which `WayfareAgent3D` nodes walk.
///
/// Its map is `map` or `navigation_mesh`. With neither, it bakes the meshes, static colliders, CSG shapes and
/// `GridMap` nodes below it when the game starts, and rebakes on a thread whatever then changes.
///
/// It leaves out the parents of agents, the children of obstacles, bodies that physics moves, and nodes in the
/// group `wayfare_ignore`. The metadata `terrain_class`, one letter, gives a class to a node and those below it.
///
/// Positions are global.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct WayfareRegion3D {
    #[export_tool_button(fn = Self::bake_in_editor, name = "Bake", icon = "Bake")]
    bake_button: PhantomVar<Callable>,
    /// A navmesh or a grid, which `bake` sets. The region works on a copy of it, and then does not follow
    /// the level's geometry.
    #[export]
    map: Option<Gd<WayfareMap>>,
    /// The length of one of the units of `map`, in metres. For a grid, that is the size of a cell.
    #[export(range = (0.001, 16.0, 0.001, or_greater))]
    #[init(val = 1.0)]
    map_scale: real,
    /// A baked mesh, such as that of a `NavigationRegion3D`.
    #[export]
    navigation_mesh: Option<Gd<NavigationMesh>>,
    /// If true, edits of the level or of the resource reach the map by themselves. Otherwise call `sync`.
    #[export]
    #[init(val = true)]
    follow_edits: bool,
    /// Draws the map, the obstacles, the links and the routes. So does Debug > Visible Navigation.
    #[export]
    debug_enabled: bool,
    /// The node that has the level below it. If it is empty, that is the region itself.
    #[export_group(name = "Bake", prefix = "bake_")]
    #[export]
    #[var(get, set)]
    bake_root: PhantomVar<Option<Gd<Node>>>,
    /// A `BakeGeometry`: whether to bake meshes, static colliders or both. Colliders are faster to read. As in
    /// Godot, hiding a node changes nothing.
    #[export(enum = (Both, Meshes, Colliders))]
    bake_geometry: i64,
    /// The physics layers whose colliders are baked.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX.into())]
    bake_collision_mask: i64,
    /// How far the mesh keeps from walls and ledges. Use the radius of the smallest agent.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.5)]
    bake_radius: f64,
    /// The headroom that an agent needs.
    #[export(range = (0.01, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    bake_height: f64,
    /// The highest step that an agent takes.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.5)]
    bake_climb: f64,
    /// The steepest ground that an agent walks on, in degrees.
    #[export(range = (0.0, 89.0, 0.1, degrees))]
    #[init(val = 45.0)]
    bake_slope: f64,
    /// The highest ledge that gets a jump down, which is a link of class `j`.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    bake_jump_down: f64,
    /// The widest gap that gets a jump across.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    bake_jump_across: f64,
    /// How finely walls are found. 0 chooses a size from the radius and the climb.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    bake_cell_size: f64,
    root: Option<InstanceId>,
    shape_reader: Option<Gd<StaticBody3D>>,
    region: Region,
    base: Base<Node3D>,
}

macro_rules! region_methods {
    ($class:ident, $interface:ident, $notification:ident, $spatial:ident, $agent:ident, $vector:ident, { $($more:tt)* }) => {
        #[godot_api]
        impl $class {
            /// Emitted in the physics frame after the map has changed.
            #[signal]
            fn map_changed();

            /// Finds the cheapest path. `to` is a position, or an array of goals of which any will do. The
            /// options are those of `WayfareMap.path`.
            #[func]
            fn path(&mut self, from: $vector, to: Variant, #[opt(default = Options::none())] options: Options) -> Gd<WayfareAnswer> {
                let question = Question { from: &from.to_variant(), to: &to, options: &options };
                self.coordinates().map_or_else(WayfareAnswer::refused, |global| question.path(&global.surface.map, &global))
            }

            /// True if a path exists. In most cases that needs no search.
            #[func]
            fn reachable(&mut self, from: $vector, to: Variant, #[opt(default = Options::none())] options: Options) -> bool {
                let question = Question { from: &from.to_variant(), to: &to, options: &options };
                or_blank(|| self.coordinates().and_then(|global| question.reachable(&global.surface.map, &global)))
            }

            /// What can be reached within a cost, as `WayfareMap.range` gives it.
            #[func]
            fn range(&mut self, from: $vector, max_cost: f64, #[opt(default = Options::none())] options: Options) -> VarDictionary {
                or_blank(|| {
                    let global = self.coordinates()?;
                    range(&global.surface.map, &global, (&from.to_variant(), max_cost), &options)
                })
            }

            /// The closest point on a navmesh. If there is none, it is the position itself.
            #[func]
            fn closest(&mut self, at: $vector, #[opt(default = Options::none())] options: Options) -> $vector {
                self.find_point(at, &options, |global, at, options| global.surface.map.closest(at, options))
            }

            /// A uniformly random point of a navmesh that can be reached from a position. The same seed gives
            /// the same point.
            #[func]
            fn random_point(&mut self, from: $vector, seed: i64, #[opt(default = Options::none())] options: Options) -> $vector {
                self.find_point(from, &options, |global, from, options| {
                    let (map, from) = (&global.surface.map, global.surface.map.closest(from, options)?);
                    from.map(|from| map.random_point(from, seed as u64, options)).transpose()
                })
            }

            /// Sends a group of agents to a position. They spread around it, and roughly keep their shape.
            #[func]
            fn order(&mut self, agents: AnyArray, to: $vector) {
                let goal = Goal::Point { at: to.to_3d(), group: Some(self.region.next_order()) };
                for agent in agents.iter_shared() {
                    let wrong = |_| Error::bad_input(format!("{agent} cannot be ordered; give {} nodes", $agent::class_id()));
                    or_blank(|| Ok(agent.try_to::<Gd<$agent>>().map_err(wrong)?.bind_mut().set_goal(goal)));
                }
            }

            /// Brings the map up to date at once, with every edit of its source, its obstacles and its links.
            #[func]
            fn sync(&mut self) -> godot::global::Error {
                code(|| {
                    if self.base().is_inside_tree() {
                        self.region.update_map(self.request(), Some(Effort::All));
                    }
                    self.coordinates().map(drop)
                })
            }

            /// The map that the region works on now, for its other queries and for edits. Its points are
            /// those of `global_to_map`. The region replaces it when its source does, as when tiles grow.
            #[func]
            fn get_active_map(&mut self) -> Option<Gd<WayfareMap>> {
                attempt(|| Ok(WayfareMap::wrap(self.coordinates()?.surface.map.clone())))
            }

            /// The point of the active map at a global position.
            #[func]
            fn global_to_map(&mut self, position: $vector) -> Variant {
                or_blank(|| self.coordinates().map(|global| global.surface.map.write_one(global.to_map(position.to_3d()))))
            }

            /// The global position of a point of the active map. For a cell, that is its centre.
            #[func]
            fn map_to_global(&mut self, point: Variant) -> $vector {
                or_blank(|| {
                    let global = self.coordinates()?;
                    Ok(Vector::from_3d(global.to_global(global.surface.map.read(&point)?)))
                })
            }

            $($more)*
        }

        #[godot_api]
        impl $interface for $class {
            fn on_notification(&mut self, what: $notification) {
                let dimensions = $vector::ZERO.to_array().len();
                match what {
                    $notification::ENTER_TREE => {
                        self.base_mut().add_to_group(regions_group(dimensions));
                        // A script that extends the region keeps the ordinary physics process for itself.
                        self.base_mut().set_physics_process_internal(true);
                        self.entered_tree();
                    }
                    $notification::EXIT_TREE => self.region.exit_tree(dimensions),
                    $notification::INTERNAL_PHYSICS_PROCESS => {
                        // Deferred, the work follows every script's, and the handlers of its signals may
                        // call or free the region.
                        let id = self.base().instance_id();
                        let frame = move |_: &[&Variant]| alive(Some(id)).into_iter().for_each(Self::physics_frame);
                        Callable::from_fn("physics_frame", frame).call_deferred(&[]);
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                let is_baked_later = matches!(self.source_settings(), SourceSettings::None);
                let problem = self.region.problem().filter(|_| !is_baked_later);
                problem.map(|error| GString::from(&error.to_string())).into_iter().collect()
            }
        }

        #[godot_dyn]
        impl RegionNode for $class {
            fn region(&mut self) -> &mut Region {
                &mut self.region
            }
        }

        impl $class {
            fn request(&self) -> RegionRequest {
                let (node, source) = (Spatial::$spatial(self.to_gd().upcast()), self.source_settings());
                RegionRequest { node, source, follows_edits: self.follow_edits || is_in_editor() }
            }

            fn coordinates(&mut self) -> Result<GlobalCoordinates<'_>, Error> {
                let request = self.request();
                let dimensions = request.node.dimensions();
                Ok(self.region.ready_world(request)?.global_coordinates(dimensions))
            }

            fn find_point(
                &mut self,
                at: $vector,
                options: &Options,
                find: impl FnOnce(&GlobalCoordinates, Xyz, &wayfare_runtime::Options) -> Result<Option<Xyz>, Error>,
            ) -> $vector {
                let found = or_blank(|| {
                    let global = self.coordinates()?;
                    if global.surface.lattice.is_some() {
                        return Err(Error::bad_input("only a navmesh has this query; on a grid, choose among the points of range"));
                    }
                    let found = find(&global, global.to_map(at.to_3d()), &read_options(options, &global)?)?;
                    Ok(found.map(|point| global.to_global(point)))
                });
                found.map_or(at, Vector::from_3d)
            }

            fn physics_frame(mut this: Gd<Self>) {
                if this.is_inside_tree() {
                    let effects = this.bind_mut().tick();
                    effects.apply();
                }
            }

            fn tick(&mut self) -> Effects {
                let (request, seconds) = (self.request(), self.base().get_physics_process_delta_time());
                let node = request.node.clone();
                let is_wanted = self.debug_enabled || is_in_editor() || self.base().get_tree().is_debugging_navigation_hint();
                let effects = self.region.tick(request, seconds);
                self.region.draw(&node, is_wanted && self.base().is_visible_in_tree());
                effects
            }
        }
    };
}

region_methods!(WayfareRegion2D, INode2D, CanvasItemNotification, Flat, WayfareAgent2D, Vector2, {
    /// As `path`, but its points are the coordinates of tiles in the first layer.
    #[func]
    fn tile_path(
        &mut self,
        from: Vector2i,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<WayfareAnswer> {
        let question = Question { from: &from.to_variant(), to: &to, options: &options };
        self.tiles().map_or_else(WayfareAnswer::refused, |tiles| {
            question.path(&tiles.global.surface.map, &tiles)
        })
    }

    /// As `range`, but its points are the coordinates of tiles in the first layer.
    #[func]
    fn tile_range(
        &mut self,
        from: Vector2i,
        max_cost: f64,
        #[opt(default = Options::none())] options: Options,
    ) -> VarDictionary {
        or_blank(|| {
            let tiles = self.tiles()?;
            range(&tiles.global.surface.map, &tiles, (&from.to_variant(), max_cost), &options)
        })
    }
});

impl WayfareRegion2D {
    fn entered_tree(&mut self) {}

    fn source_settings(&self) -> SourceSettings {
        match (&self.map, &self.navigation_polygon) {
            (Some(map), _) => SourceSettings::Map(map.clone(), self.map_scale),
            (None, Some(polygon)) => SourceSettings::NavigationPolygon(polygon.clone()),
            (None, None) => SourceSettings::Tiles(TileSettings {
                layers: self.tile_layers.0.iter_shared().collect(),
                collision_mask: self.collision_mask as u32,
                is_empty_solid: self.empty_is_solid,
                data_names: [&self.solid_data, &self.cost_data, &self.class_data].map(Clone::clone),
            }),
        }
    }

    fn tiles(&mut self) -> Result<TileCoordinates<'_>, Error> {
        self.coordinates()?;
        let layer = self.region.tile_layer().ok_or_else(|| {
            about(
                &self.to_gd().upcast(),
                Error::bad_input("the map is not made of tiles; use path or range"),
            )
        })?;
        Ok(TileCoordinates::new(self.coordinates()?, layer))
    }
}

region_methods!(WayfareRegion3D, INode3D, Node3DNotification, Solid, WayfareAgent3D, Vector3, {
    #[func]
    fn get_bake_root(&self) -> Option<Gd<Node>> {
        alive(self.root)
    }

    #[func]
    fn set_bake_root(&mut self, root: Option<Gd<Node>>) {
        self.root = root.map(|root| root.instance_id());
    }

    /// Bakes the level into `map`, so that the game need not do so when it starts.
    #[func]
    fn bake(&mut self) -> godot::global::Error {
        code(|| {
            let settings = self.bake_settings().filter(|_| self.base().is_inside_tree());
            let settings = settings.ok_or_else(|| {
                Error::bad_input("only a region in the scene tree can bake; add it first")
            })?;
            let baked = Level::new(settings).bake_once(&self.request().node);
            self.map = Some(WayfareMap::wrap(
                baked.map_err(|error| about(&self.to_gd().upcast(), error))?,
            ));
            self.map_scale = 1.0;
            Ok(())
        })
    }
});

impl WayfareRegion3D {
    fn entered_tree(&mut self) {
        if self.shape_reader.is_none() {
            let reader = shape_reader(&mut self.base_mut());
            self.shape_reader = Some(reader);
        }
    }

    fn source_settings(&self) -> SourceSettings {
        match (&self.map, &self.navigation_mesh) {
            (Some(map), _) => SourceSettings::Map(map.clone(), self.map_scale),
            (None, Some(mesh)) => SourceSettings::NavigationMesh(mesh.clone()),
            // A bake can take seconds, so the editor does one only when it is asked to.
            (None, None) if is_in_editor() => SourceSettings::None,
            (None, None) => {
                self.bake_settings().map_or(SourceSettings::None, SourceSettings::Level)
            }
        }
    }

    fn bake_settings(&self) -> Option<BakeSettings> {
        Some(BakeSettings {
            root: self.root,
            shape_reader: self.shape_reader.clone()?,
            has_meshes: self.bake_geometry != 2,
            collision_mask: if self.bake_geometry == 1 {
                0
            } else {
                self.bake_collision_mask as u32
            },
            radius: self.bake_radius,
            height: self.bake_height,
            climb: self.bake_climb,
            slope: self.bake_slope,
            jump_down: self.bake_jump_down,
            jump_across: self.bake_jump_across,
            cell_size: (self.bake_cell_size > 0.0).then_some(self.bake_cell_size),
        })
    }

    /// The editor must learn of the new map, so that it is saved and can be undone.
    fn bake_in_editor(&mut self) {
        let (old, this) = ((self.map.to_variant(), self.map_scale.to_variant()), self.to_gd());
        let editor = godot::classes::Engine::singleton().get_singleton("EditorInterface");
        let (godot::global::Error::OK, Some(mut editor)) = (self.bake(), editor) else { return };
        let (history, new) = (editor.call("get_editor_undo_redo", &[]), self.map.to_variant());
        let _unborrowed = self.base_mut();
        history.call("create_action", vslice!["Bake navmesh"]);
        for (method, map, scale) in
            [("add_do_property", new, 1.0.to_variant()), ("add_undo_property", old.0, old.1)]
        {
            history.call(method, vslice![this, "map", map]);
            history.call(method, vslice![this, "map_scale", scale]);
        }
        history.call("commit_action", &[]);
    }
}
