//! `WayfareMap`, and the classes that work on one. They convert types, call the runtime and convert back.

mod answer;
mod build;
pub mod coordinates;
mod costmap;
mod crowd;
mod edit;
pub mod field;
mod file;
mod fleet;
mod fleet_plan;
mod fleet_planner;
mod navmesh;
pub mod options;
pub mod query;
mod reservations;
mod routing;
mod stepping;
mod vehicle;
mod vehicle_route;
mod watcher;

use godot::prelude::*;
use wayfare_runtime::handles::{MapHandle, MapKind};

pub use self::answer::WayfareAnswer;
pub use self::build::{from_navigation_mesh, from_navigation_polygon, with_triangles};
use self::coordinates::Coordinates;
pub use self::crowd::describe_link;
pub use self::file::{register_file_format, unregister_file_format};
use self::options::{Options, read_options};
use crate::error::{self, Error, code, or_blank, warn};

/// A grid, voxels, a graph or a navmesh. A `.wayfare` file loads as one.
///
/// ```gdscript
/// var map := WayfareMap.from_text(["..#.", "..#.", "...."])
/// var answer := map.path(Vector2i(0, 0), Vector2i(3, 0), {"moves": 4})
/// print(answer.cost, answer.path)
/// ```
///
/// A cell is a `Vector2i`, a voxel a `Vector3i`, and a point on a navmesh a `Vector2` or a `Vector3`. A
/// node is its number, its id as a `String`, or a vector that snaps to the nearest node.
/// A `PackedFloat64Array` is a point with more precision.
///
/// A call that fails prints the error, and returns an error code, null or an empty value. Threads may share a map.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WayfareMap {
    /// The contents of its `.wayfare` file. A scene or a resource that holds the map stores these.
    #[export(storage)]
    #[var(get, set)]
    data: PhantomVar<PackedByteArray>,
    handle: Option<MapHandle>,
    /// Counts the times that `data` was set.
    generation: u64,
    base: Base<Resource>,
}

#[godot_api]
impl WayfareMap {
    #[func]
    fn get_data(&self) -> PackedByteArray {
        self.handle.as_ref().map(|handle| or_blank(|| handle.save()).into()).unwrap_or_default()
    }

    #[func]
    fn set_data(&mut self, data: PackedByteArray) {
        let read = || file::read("the stored map".into(), &data, &Options::none());
        self.handle = (!data.is_empty()).then(|| error::attempt(read)).flatten();
        self.generation += 1;
    }

    /// The `reason` and the `message` of the last error on this thread. It is empty if there was none.
    #[func]
    fn get_last_error() -> VarDictionary {
        let describe = |error: Error| {
            vdict! { "reason" => error.kind().name(), "message" => error.to_string().as_str() }
        };
        error::last().map(describe).unwrap_or_default()
    }

    /// `grid`, `voxels`, `graph` or `navmesh`.
    #[func]
    fn get_kind(&self) -> StringName {
        self.with(|map| {
            Ok(StringName::from(match map.shape().kind {
                MapKind::Grid => "grid",
                MapKind::Voxels => "voxels",
                MapKind::Graph => "graph",
                MapKind::NavMesh => "navmesh",
            }))
        })
    }

    /// The number of cells along each axis. A graph has its number of nodes in x, and a navmesh has zeros.
    #[func]
    fn get_size(&self) -> Vector3i {
        self.with(|map| Ok(Vector3i::from_array(map.shape().size.map(|side| side as i32))))
    }

    /// The number of edits that it has had.
    #[func]
    fn get_version(&self) -> i64 {
        self.with(|map| Ok(map.version()? as i64))
    }

    /// What the command `wayfare info` says of it.
    #[func]
    fn get_info(&self) -> Variant {
        self.with(|map| Ok(godot::classes::Json::parse_string(&map.info()?)))
    }

    /// The id of a node of a graph.
    #[func]
    fn get_node_id(&self, node: u32) -> GString {
        self.with(|map| Ok(GString::from(&map.id(node)?)))
    }

    /// The node of a graph that is nearest to some coordinates, or -1. On a street network, x is the longitude.
    #[func]
    fn get_node_at(&self, x: f64, y: f64, #[opt(default = 0.0)] z: f64) -> i64 {
        self.with(|map| Ok(Some(map.node_at([x, y, z])?))).map_or(-1, i64::from)
    }

    /// A path on a graph as a GeoJSON feature, which follows the bends of the streets.
    #[func]
    fn to_geojson(&self, path: Variant) -> GString {
        self.with(|map| Ok(GString::from(&map.geojson(&map.read_all(&path)?)?)))
    }

    /// A copy that later edits of either map leave alone. They share the memory that neither changes.
    #[func]
    fn copy(&self) -> Option<Gd<Self>> {
        self.with(|map| Ok(Some(Self::wrap(map.snapshot()?))))
    }

    /// Builds indexes that make queries faster, on all cores. They are saved with the map.
    #[func]
    fn prepare(&self, #[opt(default = Options::none())] options: Options) -> godot::global::Error {
        self.edit(|map| map.prepare(&read_options(&options, map)?))
    }
}

impl WayfareMap {
    pub fn wrap(handle: MapHandle) -> Gd<Self> {
        let (data, handle) = (PhantomVar::default(), Some(handle));
        Gd::from_init_fn(|base| Self { data, handle, generation: 0, base })
    }

    /// The map that some work makes, or null once its error is reported.
    fn made(work: impl FnOnce() -> Result<MapHandle, Error>) -> Option<Gd<Self>> {
        error::attempt(work).map(Self::wrap)
    }

    pub fn handle(&self) -> Result<&MapHandle, Error> {
        self.handle.as_ref().ok_or_else(|| {
            Error::bad_input("the map is empty; load a .wayfare file, or use WayfareMap.open")
        })
    }

    /// A value that changes with each edit, and whenever the whole map is replaced.
    pub fn revision(&self) -> [u64; 2] {
        [self.generation, self.handle().and_then(MapHandle::version).unwrap_or(0)]
    }

    /// Does some work on the map, and prints the warnings that it causes.
    fn using<T>(&self, work: impl FnOnce(&MapHandle) -> Result<T, Error>) -> Result<T, Error> {
        let handle = self.handle()?;
        let result = work(handle);
        warn(handle.take_warnings());
        result
    }

    fn with<T: Default>(&self, work: impl FnOnce(&MapHandle) -> Result<T, Error>) -> T {
        or_blank(|| self.using(work))
    }

    fn edit(&self, work: impl FnOnce(&MapHandle) -> Result<(), Error>) -> godot::global::Error {
        code(|| self.using(work))
    }
}
