//! Making a navmesh from whatever a file holds.

mod flat;
mod objects;
pub mod triangles;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use wayfare::{ErrorKind, Monitor};
use wayfare_bake::{Bake, Geometry};
use wayfare_formats::{Level, Map, MeshMap};

use crate::Error;

type Setter = fn(Bake, f64) -> Bake;

/// The settings that are a length or an angle.
const NUMBERS: [(&str, Setter); 9] = [
    ("radius", Bake::radius),
    ("height", Bake::height),
    ("climb", Bake::climb),
    ("slope", Bake::slope),
    ("cell_size", Bake::cell_size),
    ("cell_height", Bake::cell_height),
    ("tile_size", Bake::tile_size),
    ("jump_down", Bake::jump_down),
    ("jump_across", Bake::jump_across),
];
const OTHERS: [&str; 4] = ["area", "live", "threads", "up"];

/// The settings of a bake. Each has the name of its flag of `wayfare bake`.
///
/// ```
/// use wayfare_runtime::{BakeSettings, Map};
///
/// let model = b"v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nusemtl Water\nf 1 2 3 4";
/// let level = wayfare_formats::level_from_bytes(model, "pond.obj", &Default::default())?;
/// let settings = BakeSettings::default().set("radius", "0.4")?.set("area", "Water=w")?;
/// let (map, _warnings) = settings.bake(level, wayfare::Monitor::new())?;
/// assert!(matches!(map, Map::Mesh(map) if map.mesh.has_class('w')));
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BakeSettings {
    bake: Bake,
    /// The radius of a flat bake, whose default is not that of a level.
    flat_radius: f64,
    /// The terrain class of each of some materials.
    areas: BTreeMap<String, char>,
    is_live: bool,
    /// The names of the settings that were given, for warnings about those that have no effect.
    given: Vec<String>,
}

impl BakeSettings {
    /// Whether [`set`](Self::set) takes this name.
    pub fn has(name: &str) -> bool {
        names().any(|known| known == name)
    }

    /// Gives a setting, by its name and its value as text. `area` is `MATERIAL=CLASS`, and may be repeated.
    pub fn set(mut self, name: &str, text: &str) -> Result<Self, Error> {
        let refuse = |form| invalid(format!("{name} cannot be {text:?}; use {form}"));
        match name {
            "area" => {
                let pair = text.rsplit_once('=');
                let pair = pair.and_then(|(name, class)| Some((name, class.trim().parse().ok()?)));
                let (material, class) = pair.ok_or_else(|| {
                    refuse("MATERIAL=CLASS with a class of one character, such as Water=w")
                })?;
                self.areas.insert(material.trim().to_owned(), class);
            }
            "live" => {
                let flag = text.trim().to_lowercase().parse();
                self.is_live = flag.map_err(|_| refuse("true or false"))?;
            }
            "threads" => {
                let count = text.trim().parse().map_err(|_| refuse("a whole number above 0"));
                self.bake = self.bake.threads(NonZeroUsize::get(count?));
            }
            "up" => self.bake = self.bake.up(text.parse()?),
            _ => {
                let (_, set) = NUMBERS.iter().find(|row| row.0 == name).ok_or_else(|| {
                    let known = Vec::from_iter(names()).join(", ");
                    invalid(format!("a bake has no setting {name:?}; use one of {known}"))
                })?;
                let number = text.trim().parse().map_err(|_| refuse("a number"))?;
                self.bake = set(self.bake, number);
                if name == "radius" {
                    self.flat_radius = number;
                }
            }
        }
        self.given.retain(|given| given != name);
        self.given.extend((name != "live" || self.is_live).then(|| name.to_owned()));
        Ok(self)
    }

    /// Makes the navmesh of a model, an outline or a grid of squares. It also gives the warnings that
    /// the user should see, apart from those of reading the file.
    pub fn bake(&self, level: Level, monitor: Monitor) -> Result<(Map, Vec<String>), Error> {
        // Reading a map has already warned of `up`.
        let idle_on_flat = || self.idle(&["radius", "threads", "up"], "a flat map");
        let (map, warnings) = match level {
            Level::Geometry(model) => {
                let objects = objects::of(&model, &self.areas)?;
                let warning = "fences have no effect on a level that is baked; model them as walls";
                let warning = (!model.fences().is_empty()).then(|| warning.to_owned());
                drop(model);
                (self.bake_objects(objects, monitor)?, Vec::from_iter(warning))
            }
            Level::Plan(plan) => {
                let mesh = flat::outline(&plan).bake_with(self.flat_radius, monitor)?;
                (mesh.into(), self.idle(&["radius", "threads"], "a flat map"))
            }
            Level::Map(Map::Grid(map)) if map.moves.is_none() => {
                let mesh = flat::bake_grid(&map, self.flat_radius, monitor)?;
                (mesh.into(), [idle_on_flat(), flat::grid_warnings(&map)].concat())
            }
            Level::Map(Map::Mesh(map)) => {
                (map, self.idle(&["threads", "up"], "a map that is a navmesh already"))
            }
            Level::Map(Map::Grid(_) | Map::Voxels(_) | Map::Graph(_)) | Level::Patches(_) => {
                return Err(Error::bad_input(
                    "a navmesh cannot be made from this kind of map; give an OBJ or glTF model, an outline or a grid of squares",
                ));
            }
        };
        Ok((Map::Mesh(map), warnings))
    }

    /// Makes the navmesh of a level that is one object, which is named `level`.
    pub(crate) fn bake_one(&self, level: Geometry, monitor: Monitor) -> Result<Map, Error> {
        if !self.areas.is_empty() {
            return Err(invalid(
                "area is for the materials of a file; give the triangles their classes in areas",
            ));
        }
        self.bake_objects([("level".to_owned(), level)].into(), monitor).map(Map::Mesh)
    }

    /// The objects are the same, and in the same order, whether or not the level is kept.
    fn bake_objects(
        &self,
        objects: BTreeMap<String, Geometry>,
        monitor: Monitor,
    ) -> Result<MeshMap, Error> {
        if !self.is_live {
            let objects = Vec::from_iter(objects.into_values());
            return Ok(self.bake.objects_with(&objects, monitor)?.into());
        }
        let (level, mesh) = self.bake.live_with(objects, monitor)?;
        let mut map = MeshMap::from(mesh);
        map.level = Some(Arc::new(level));
        Ok(map)
    }

    /// A warning for each setting that was given and is not `used`.
    fn idle(&self, used: &[&str], map: &str) -> Vec<String> {
        let idle = self.given.iter().filter(|name| !used.contains(&name.as_str()));
        idle.map(|name| format!("--{} has no effect on {map}", name.replace('_', "-"))).collect()
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    NUMBERS.iter().map(|row| row.0).chain(OTHERS)
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOption, message)
}
