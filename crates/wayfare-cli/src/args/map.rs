//! The arguments that select a map and say how to read it.

use std::path::{Path, PathBuf};

use clap::Args;
use wayfare_formats::{Level, Map, OpenOptions};
use wayfare_runtime::{Edit, Error, Options};

use super::costmap::CostmapArgs;
use crate::output;

const FILES: &str = "Reading the map";

#[derive(Args)]
pub struct MapArgs {
    /// A text grid, a Tiled or LDtk map, an image, a ROS map, a table or .npy array, a graph (GraphML, GeoJSON, node-link JSON, an edge list, DIMACS), a Moving AI map, a navmesh or a .wayfare file
    // Clap leaves the group of a struct empty if it flattens another, and `Option<MapArgs>` is read from that group.
    #[arg(group = "MapArgs")]
    pub map: PathBuf,
    /// Tiled, LDtk: what is on this layer is a wall; it may also be a property, a class, a value or a tag; repeat it
    #[arg(long, value_name = "LAYER", help_heading = FILES)]
    walls: Vec<String>,
    /// Tiled, LDtk: what this layer, class, value or tag does not cover is a wall; repeat it
    #[arg(long, value_name = "LAYER", help_heading = FILES)]
    floor: Vec<String>,
    /// Tiled, LDtk: a layer, class, value or tag that a step may give a cost, beside those of --cost; repeat it
    #[arg(long, value_name = "NAME", help_heading = FILES)]
    terrain: Vec<String>,
    /// LDtk: the level, as NAME or WORLD/NAME
    #[arg(long, value_name = "NAME", help_heading = FILES)]
    level: Option<String>,
    /// Tiled: the property that holds a tile's cost [default: cost, unless --walls is given]. Graphs: the column or key that holds the weight
    #[arg(long, value_name = "PROPERTY", help_heading = FILES)]
    cost_from: Option<String>,
    /// Tiled: the cells that a collision shape blocks: touch, centre or none [default: touch]
    #[arg(long, value_name = "RULE", help_heading = FILES)]
    shapes: Option<String>,
    /// Tables: walls (not 0 is a wall) or costs (0 or less is a wall). Images: walls, costs (white is 1, darker is costlier) or colours (each is a class)
    #[arg(long, value_name = "MEANING", help_heading = FILES)]
    cells: Option<String>,
    /// Images: a pixel darker than this is a wall; a share of white, or a grey up to 255 [default: 0.5]
    #[arg(long, value_name = "BRIGHTNESS", allow_hyphen_values = true, help_heading = FILES)]
    threshold: Option<f64>,
    /// ROS: points, costs and distances are metres, not pixels
    #[arg(long, help_heading = FILES)]
    world: bool,
    /// Graphs: each edge runs one way
    #[arg(long, help_heading = FILES)]
    directed: bool,
    /// Graphs: each edge runs both ways [default, unless the file says otherwise]
    #[arg(long, conflicts_with = "directed", help_heading = FILES)]
    undirected: bool,
    /// OBJ, glTF: how far above or below a floor a point may be [default: 2]
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true, help_heading = FILES)]
    reach: Option<f64>,
    /// OBJ, glTF: the axis that points up, y or z; points stay in the model's own axes [default: y]
    #[arg(long, value_name = "AXIS", help_heading = FILES)]
    pub up: Option<String>,
    /// Add a one-way link, such as a teleporter: 0,0:9,0:1; repeat it
    #[arg(long, value_name = "FROM:TO:COST", allow_hyphen_values = true, help_heading = FILES)]
    link: Vec<String>,
    #[command(flatten)]
    costmap: CostmapArgs,
}

impl MapArgs {
    /// Opens the map for queries with these options.
    pub fn open(&self, query: &Options) -> Result<Map, Error> {
        let map = self.map_of(self.read(query)?, query)?;
        query.warn_of_absent_classes(&map);
        self.warn_of_queries(&map);
        Ok(map)
    }

    /// Reads the file, keeping the terrain that these options give a cost.
    pub fn read(&self, query: &Options) -> Result<Level, Error> {
        let options = query.classes().fold(self.options()?, OpenOptions::queried_terrain);
        wayfare_formats::open_level(&self.map, &options)
    }

    /// Converts the result of [`read`](Self::read) to a map, and checks the query options against
    /// it.
    pub fn map_of(&self, level: Level, query: &Options) -> Result<Map, Error> {
        let map = level.into_map(&self.options()?).map_err(|error| error.in_file(&self.map))?;
        let map = self.complete(map)?;
        query.check(&map).map(|()| map)
    }

    /// The files that the map came from, which no output may replace.
    pub fn inputs<'a>(&'a self, map: &'a Map) -> Vec<&'a Path> {
        let Map::Grid(map) = map else { return vec![&self.map] };
        let files = [&self.map].into_iter().chain(&map.source.image).chain(&map.source.masks);
        files.map(PathBuf::as_path).collect()
    }

    pub fn open_level(&self) -> Result<Level, Error> {
        let level = wayfare_formats::open_level(&self.map, &self.options()?)?;
        match &level {
            Level::Map(map @ Map::Grid(_)) => self.warn(map),
            Level::Geometry(geometry) => {
                geometry.warnings().iter().for_each(|warning| self.warn_of(warning))
            }
            // A navmesh is not baked again, and `complete` prints its warnings.
            Level::Map(_) | Level::Plan(_) | Level::Patches(_) => {}
        }
        Ok(level)
    }

    pub fn options(&self) -> Result<OpenOptions, Error> {
        let mut options = OpenOptions::default().world(self.world);
        macro_rules! set {
            ($($name:ident: $values:expr),+ $(,)?) => {$(
                options = $values.into_iter().fold(options, OpenOptions::$name);
            )+};
        }
        set!(walls: &self.walls, floor: &self.floor, terrain: &self.terrain, level: self.level.as_ref());
        set!(threshold: self.threshold, reach: self.reach, cost_from: self.cost_from.as_ref());
        set!(cells: self.cells.as_deref().map(str::parse).transpose()?);
        set!(shapes: self.shapes.as_deref().map(str::parse).transpose()?);
        set!(up: self.up.as_deref().map(str::parse).transpose()?);
        set!(directed: (self.directed || self.undirected).then_some(self.directed));
        self.costmap.add_to(options)
    }

    /// Adds the links of `--link`, and prints the reader's warnings.
    pub fn complete(&self, mut map: Map) -> Result<Map, Error> {
        self.link.iter().try_for_each(|link| Edit::link(link)?.apply(&mut map))?;
        self.warn(&map);
        Ok(map)
    }

    /// Prints the warnings that queries have raised since the last call.
    pub fn warn_of_queries(&self, map: &Map) {
        map.take_warnings().iter().for_each(|warning| self.warn_of(warning));
    }

    fn warn_of(&self, warning: &str) {
        output::warn(format_args!("{}: {warning}", self.map.display()));
    }

    fn warn(&self, map: &Map) {
        wayfare_runtime::handles::reader_warnings(map, &self.map)
            .into_iter()
            .for_each(output::warn);
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use crate::args::PlayArgs;

    #[test]
    fn the_playground_takes_a_map_or_none_but_no_flags_alone() {
        let has_map = |line: &str| {
            let command = PlayArgs::augment_args(Command::new("play"));
            let matches = command.try_get_matches_from(line.split(' ')).ok()?;
            Some(PlayArgs::from_arg_matches(&matches).ok()?.map.is_some())
        };
        let lines = ["play --no-open", "play a.txt", "play a.yaml --inflate 1", "play --inflate 1"];
        assert_eq!(lines.map(has_map), [Some(false), Some(true), Some(true), None]);
    }
}
