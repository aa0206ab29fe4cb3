//! The options for reading a map.

use std::str::FromStr;

use wayfare::{ErrorKind, Up};

use crate::costmap::options::{CostmapOptions, parse_origin};
use crate::error::Error;

/// Settings that a map file does not contain, such as which layer holds the walls. Each option has
/// the name of its command-line flag.
#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    pub(crate) cells: Option<Cells>,
    pub(crate) reach: Option<f64>,
    pub(crate) up: Option<Up>,
    pub(crate) directed: Option<bool>,
    pub(crate) walls: Vec<String>,
    pub(crate) floor: Vec<String>,
    pub(crate) terrain: Vec<String>,
    /// The names in `terrain` that a query gives a cost. The query checks them, not the reader.
    pub(crate) queried_terrain: Vec<String>,
    pub(crate) cost_from: Option<String>,
    pub(crate) shapes: Option<Shapes>,
    pub(crate) level: Option<String>,
    pub(crate) threshold: Option<f64>,
    pub(crate) costmap: CostmapOptions,
    pub(crate) world: bool,
    /// True if `cells` also applies to the output file, so it is used even if the input ignores it.
    pub(crate) writes_cells: bool,
    #[cfg(any(feature = "gltf", feature = "ldtk", feature = "tiled"))]
    pub(crate) companions: crate::input::companions::Companions,
}

impl OpenOptions {
    /// The names that [`set`](Self::set) takes.
    pub const NAMES: [&str; 23] = [
        "cells",
        "cost_from",
        "cost_scaling_factor",
        "cost_travel_multiplier",
        "directed",
        "floor",
        "inflate",
        "inflate_around_unknown",
        "inflation_radius",
        "keepout",
        "level",
        "origin",
        "reach",
        "resolution",
        "shapes",
        "speed_base",
        "speed_mask",
        "speed_multiplier",
        "terrain",
        "threshold",
        "up",
        "walls",
        "world",
    ];

    /// What the numbers of a table, or the pixels of an image, mean.
    #[must_use]
    pub fn cells(self, cells: Cells) -> Self {
        Self { cells: Some(cells), ..self }
    }

    /// The [`reach`](wayfare::MeshBuilder::reach) of a navmesh in OBJ or glTF, in its own units.
    #[must_use]
    pub fn reach(self, height: f64) -> Self {
        Self { reach: Some(height), ..self }
    }

    /// The axis that points up in an OBJ or glTF model. Points stay in the model's own axes.
    #[must_use]
    pub fn up(self, up: Up) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Whether the edges of a graph run one way.
    #[must_use]
    pub fn directed(self, is_directed: bool) -> Self {
        Self { directed: Some(is_directed), ..self }
    }

    /// Adds a Tiled or LDtk layer whose contents are walls, a Tiled property or class, or an LDtk value or tag.
    #[must_use]
    pub fn walls(mut self, name: impl Into<String>) -> Self {
        self.walls.push(name.into());
        self
    }

    /// Adds a Tiled or LDtk layer to walk on. A cell that no such layer fills is a wall.
    #[must_use]
    pub fn floor(mut self, layer: impl Into<String>) -> Self {
        self.floor.push(layer.into());
        self
    }

    /// Adds a layer, a Tiled class or an LDtk value or tag to the map's [`Legend`](crate::Legend), so
    /// that a query can give it a cost.
    #[must_use]
    pub fn terrain(mut self, name: impl Into<String>) -> Self {
        self.terrain.push(name.into());
        self
    }

    /// Like [`terrain`](Self::terrain), for a name that a query gives a cost. If the map lacks it,
    /// the query says so and the reader does not.
    #[must_use]
    pub fn queried_terrain(mut self, name: &str) -> Self {
        self.queried_terrain.push(name.to_owned());
        self.terrain(name)
    }

    /// The Tiled property that holds a tile's cost, or the column or key that holds an edge's weight.
    #[must_use]
    pub fn cost_from(self, property: impl Into<String>) -> Self {
        Self { cost_from: Some(property.into()), ..self }
    }

    /// Which cells a Tiled collision shape blocks.
    #[must_use]
    pub fn shapes(self, shapes: Shapes) -> Self {
        Self { shapes: Some(shapes), ..self }
    }

    /// The level of an LDtk project: its name, `World/Level`, or its iid.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// A pixel darker than this is a wall: a share of white below 1, or a grey from 2 to 255.
    #[must_use]
    pub fn threshold(self, brightness: f64) -> Self {
        Self { threshold: Some(brightness), ..self }
    }

    /// Whether the points of a ROS map are metres rather than pixels.
    #[must_use]
    pub fn world(self, is_in_metres: bool) -> Self {
        Self { world: is_in_metres, ..self }
    }

    /// Adds a file in memory that the map may refer to, such as a tileset or a ROS map's image. It is found by
    /// its name, whatever folder the map gives it. With any such file, nothing else is read from disk.
    #[cfg(any(feature = "gltf", feature = "ldtk", feature = "tiled"))]
    #[must_use]
    pub fn companion(mut self, name: &str, bytes: &[u8]) -> Self {
        self.companions.insert(name.into(), bytes.into());
        self
    }

    /// Sets an option by its name, from a value given as text.
    pub fn set(self, name: &str, text: &str) -> Result<Self, Error> {
        let refuse = |form| invalid(format!("{name} cannot be {text:?}; use {form}"));
        let number = || text.trim().parse().map_err(|_| refuse("a number"));
        let flag = || text.trim().to_lowercase().parse().map_err(|_| refuse("true or false"));
        Ok(match name {
            "cells" => self.cells(text.parse()?),
            "cost_from" => self.cost_from(text),
            "cost_scaling_factor" => self.cost_scaling_factor(number()?),
            "cost_travel_multiplier" => self.cost_travel_multiplier(number()?),
            "directed" => self.directed(flag()?),
            "floor" => self.floor(text),
            "inflate" => self.inflate(number()?),
            "inflate_around_unknown" => self.inflate_around_unknown(flag()?),
            "inflation_radius" => self.inflation_radius(number()?),
            "keepout" => self.keepout(text),
            "level" => self.level(text),
            "origin" => self.origin(parse_origin(text).ok_or_else(|| refuse("X,Y or X,Y,YAW"))?),
            "reach" => self.reach(number()?),
            "resolution" => self.resolution(number()?),
            "shapes" => self.shapes(text.parse()?),
            "speed_base" => self.speed_base(number()?),
            "speed_mask" => self.speed_mask(text),
            "speed_multiplier" => self.speed_multiplier(number()?),
            "terrain" => self.terrain(text),
            "threshold" => self.threshold(number()?),
            "up" => self.up(text.parse()?),
            "walls" => self.walls(text),
            "world" => self.world(flag()?),
            _ => {
                let [others @ .., last] = Self::NAMES;
                return Err(invalid(format!(
                    "there is no option {name:?} for reading a map; use {} or {last}",
                    others.join(", ")
                )));
            }
        })
    }
}

/// The names in a file that its options can take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// For `walls` and `floor`.
    pub layers: Vec<String>,
    /// For `walls` and `cost_from`.
    pub properties: Vec<String>,
    /// For `walls`: Tiled's classes, and LDtk's values and tags.
    pub classes: Vec<String>,
    /// For `level`.
    pub levels: Vec<String>,
}

/// What the numbers of a table, or the pixels of an image, mean. A table of only 0 and 1 does not
/// need this option: 1 is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    /// In a table, 0 is free and anything else is a wall. In an image, dark pixels are walls.
    Walls,
    /// In a table, the cost to enter, where 0, negative or infinite is a wall. In an image, white
    /// costs 1, a pixel half as bright costs 2, and black is a wall.
    Costs,
    /// In an image, each colour is a terrain class, and the dark ones are walls.
    Colours,
}

impl FromStr for Cells {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "walls" => Ok(Self::Walls),
            "costs" => Ok(Self::Costs),
            "colours" | "colors" => Ok(Self::Colours),
            _ => Err(invalid(format!("cells cannot be {text:?}; use walls, costs or colours"))),
        }
    }
}

/// Which cells a collision shape blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shapes {
    /// Every cell whose inside it overlaps.
    #[default]
    Touch,
    /// Every cell whose centre it covers.
    Centre,
    /// None.
    None,
}

impl FromStr for Shapes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "touch" => Ok(Self::Touch),
            "centre" | "center" => Ok(Self::Centre),
            "none" => Ok(Self::None),
            _ => Err(invalid(format!("shapes cannot be {text:?}; use touch, centre or none"))),
        }
    }
}

/// The error for an option that is wrong, or missing.
pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOption, message)
}
