//! From a level's triangles to a mesh.
//!
//! The level is sorted into square tiles on a grid that starts at the world's origin, and `tile` bakes
//! each alone. So a tile depends only on the triangles near it, and can be baked again when they change.

mod codec;
mod config;
mod geometry;
mod job;
mod live;
mod object;
mod plausibility;
mod shells;
mod tile;

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;

use wayfare::{Error, Monitor, NavMesh, Up};

use self::config::Config;
pub use self::geometry::{Geometry, Surface};
use self::job::{TileJob, bake_tiles};
pub use self::live::{LiveLevel, Rebake};
use self::object::Object;
pub use self::plausibility::evident_up;
use crate::bad_input;

/// The agent to make a mesh for, and how finely. Lengths are in the level's own units.
///
/// ```
/// let [a, b, c, d] = [[0., 0., 0.], [0., 0., 9.], [9., 0., 9.], [9., 0., 0.]];
/// let mesh = wayfare_bake::Bake::new().radius(0.4).level(&[[a, b, c], [a, c, d]])?;
/// assert!(mesh.locate([4., 0., 4.]).is_some());
/// assert!(mesh.locate([0.3, 0., 4.]).is_none());
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bake {
    radius: Option<f64>,
    height: Option<f64>,
    climb: Option<f64>,
    slope: f64,
    cell_size: Option<f64>,
    cell_height: Option<f64>,
    tile_size: Option<f64>,
    jump_down: f64,
    jump_across: f64,
    up: Option<Up>,
    threads: Option<usize>,
}

impl Default for Bake {
    fn default() -> Self {
        Self {
            radius: None,
            height: None,
            climb: None,
            slope: 45.0,
            cell_size: None,
            cell_height: None,
            tile_size: None,
            jump_down: 0.0,
            jump_across: 0.0,
            up: None,
            threads: None,
        }
    }
}

impl Bake {
    /// Settings for a person, in metres. If the sizes that are then given are evidently in centimetres,
    /// the defaults of the others are too.
    pub fn new() -> Self {
        Self::default()
    }

    /// How far the mesh keeps from walls and ledges. The default is 0.6.
    #[must_use]
    pub fn radius(self, radius: f64) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// The headroom that the agent needs. The default is 2.
    #[must_use]
    pub fn height(self, height: f64) -> Self {
        Self { height: Some(height), ..self }
    }

    /// The highest step that it takes, which must be less than its height. The default is 0.9.
    #[must_use]
    pub fn climb(self, climb: f64) -> Self {
        Self { climb: Some(climb), ..self }
    }

    /// The steepest ground that it walks on, in degrees. The default is 45.
    #[must_use]
    pub fn slope(self, slope: f64) -> Self {
        Self { slope, ..self }
    }

    /// The width of a cell. The default is a third of the radius or of the climb, whichever is
    /// less, and at least 1/40 of the height.
    #[must_use]
    pub fn cell_size(self, cell_size: f64) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// The most that the mesh strays from the ground at a cell's corner.
    /// The default is half the cell size or a quarter of the climb, whichever is less, and at least
    /// 1/250 of the height.
    #[must_use]
    pub fn cell_height(self, cell_height: f64) -> Self {
        Self { cell_height: Some(cell_height), ..self }
    }

    /// The width of a tile, rounded to whole cells. Small tiles rebake sooner, and large ones give fewer
    /// polygons. The default is 128 cells.
    #[must_use]
    pub fn tile_size(self, tile_size: f64) -> Self {
        Self { tile_size: Some(tile_size), ..self }
    }

    /// Makes links of class `j` off ledges up to this high. The default is 0: none.
    #[must_use]
    pub fn jump_down(self, jump_down: f64) -> Self {
        Self { jump_down, ..self }
    }

    /// Makes links of class `j` over gaps up to this wide. The default is 0: none.
    #[must_use]
    pub fn jump_across(self, jump_across: f64) -> Self {
        Self { jump_across, ..self }
    }

    /// The axis that points up. The default is Y, and then a level that evidently has Z up is refused.
    #[must_use]
    pub fn up(self, up: Up) -> Self {
        Self { up: Some(up), ..self }
    }

    /// The most threads to use, the caller's included. The default is one for each core. The mesh is the
    /// same with any number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Makes the mesh. A floor's corners run counter-clockwise seen from above, as in OBJ and glTF files.
    pub fn level(&self, triangles: &[[[f64; 3]; 3]]) -> Result<NavMesh<3>, Error> {
        self.level_with(triangles, Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn level_with(
        &self,
        triangles: &[[[f64; 3]; 3]],
        monitor: Monitor,
    ) -> Result<NavMesh<3>, Error> {
        self.objects_with(&[triangles.into()], monitor)
    }

    /// Makes the mesh of a level whose triangles may have areas.
    pub fn objects(&self, level: &[Geometry]) -> Result<NavMesh<3>, Error> {
        self.objects_with(level, Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn objects_with(&self, level: &[Geometry], monitor: Monitor) -> Result<NavMesh<3>, Error> {
        let config = self.config_for(&Vec::from_iter(level))?;
        let mut jobs: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for geometry in level {
            monitor.check()?;
            let object = Arc::new(Object::new(&config, geometry)?);
            object.tiles().for_each(|tile| jobs.entry(tile).or_default().push(Arc::clone(&object)));
        }
        self.run(&config, &Vec::from_iter(jobs), monitor)
    }

    /// Makes the mesh of some named objects, and keeps them so that it can be rebaked.
    pub fn live(
        &self,
        objects: impl IntoIterator<Item = (impl AsRef<str>, Geometry)>,
    ) -> Result<(LiveLevel, NavMesh<3>), Error> {
        self.live_with(objects, Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn live_with(
        &self,
        objects: impl IntoIterator<Item = (impl AsRef<str>, Geometry)>,
        monitor: Monitor,
    ) -> Result<(LiveLevel, NavMesh<3>), Error> {
        let objects = Vec::from_iter(objects);
        let config =
            self.config_for(&Vec::from_iter(objects.iter().map(|(_, geometry)| geometry)))?;
        let mut level = LiveLevel::new(config, self.thread_count());
        for (name, geometry) in objects {
            let name = monitor.check().map(|()| name.as_ref())?;
            if level.objects.contains_key(name) {
                return Err(bad_input(format!(
                    "two objects are named {name:?}; rename one, or join them"
                )));
            }
            level.insert(name, Object::new(&level.config, geometry)?);
        }
        let mesh = self.run(&level.config, &level.jobs(), monitor)?;
        level.dirty.clear();
        Ok((level, mesh))
    }

    fn config_for(&self, level: &[&Geometry]) -> Result<Config, Error> {
        let config = Config::new(self)?;
        level.iter().try_for_each(|geometry| geometry.check())?;
        plausibility::check(self, &config, level).map(|()| config)
    }

    fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    fn run<G: Borrow<Geometry> + Send + Sync>(
        &self,
        config: &Config,
        jobs: &[TileJob<G>],
        monitor: Monitor,
    ) -> Result<NavMesh<3>, Error> {
        let tiles = bake_tiles(config, jobs, self.thread_count(), monitor.part(0.0, 0.97))?;
        if tiles.is_empty() {
            return Err(bad_input(format!(
                "nothing is walkable: no floor has room for an agent of radius {} and height {}; \
                 give those in the level's units, or use a smaller cell_size",
                config.radius, config.height
            )));
        }
        let mesh = NavMesh::from_tiles(&tiles)?;
        monitor.report(1.0).map(|()| mesh)
    }
}
