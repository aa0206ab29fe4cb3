//! What was understood of a grid's file, beyond its size.

use std::fmt;

use serde::Serialize;
use wayfare_formats::GridMap;

use super::costmap::CostmapInfo;
use crate::points::list::{Number, spelled};

#[derive(Clone, Debug, Serialize)]
pub struct SourceInfo {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<String>,
    /// The top-left tile, unless it is 0,0.
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<&'static str>,
    #[serde(flatten)]
    pose: Option<Pose>,
    /// Whether points and costs are in metres.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    world: bool,
    /// The radius by which the walls are grown, in metres if the map has a resolution.
    #[serde(skip_serializing_if = "Option::is_none")]
    inflate: Option<Number>,
    #[serde(flatten)]
    costmap: Option<CostmapInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    levels: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layers: Vec<Layer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walls: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    classes: Vec<Class>,
    /// The cells whose cost no character gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    priced: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
struct Pose {
    resolution: Number,
    origin: [Number; 3],
}

#[derive(Clone, Debug, Serialize)]
struct Layer {
    name: String,
    kind: String,
}

#[derive(Clone, Debug, Serialize)]
struct Class {
    /// Each is a name that `cost` takes.
    names: Vec<String>,
    wall: bool,
    cells: u64,
}

impl SourceInfo {
    pub fn new(GridMap { grid, axes, moves, legend, source, .. }: &GridMap) -> Self {
        let (priced, plain): (Vec<_>, Vec<_>) =
            grid.classes().into_iter().partition(|&(class, _)| class == '*');
        let named = legend.classes().iter().map(|class| Class {
            names: class.names.clone(),
            wall: class.is_wall,
            cells: class.cells,
        });
        let plain = plain.into_iter().filter(|&(class, _)| class != '.');
        let plain =
            plain.map(|(class, cells)| Class { names: vec![class.into()], wall: false, cells });
        let layers = source.layers.iter().cloned().map(|(name, kind)| Layer { name, kind });
        Self {
            format: source.format.clone(),
            first: Some(axes.first()).filter(|&first| first != [0, 0]),
            moves: moves.map(wayfare::Moves::name),
            pose: axes.pose().map(|pose| Pose {
                resolution: Number(pose.resolution),
                origin: pose.origin.map(Number),
            }),
            world: axes.is_in_metres(),
            inflate: Some(grid.inflation()).filter(|&cells| cells > 0.0).map(|cells| {
                let side = axes.pose().map_or(1.0, |pose| pose.resolution);
                Number((cells * side * 1e9).round() / 1e9)
            }),
            costmap: grid.costmap().and_then(CostmapInfo::new),
            level: source.level.clone(),
            levels: source.levels.clone(),
            layers: layers.collect(),
            properties: source.properties.clone(),
            walls: source.walls.clone(),
            classes: named.chain(plain).collect(),
            priced: priced.first().map(|&(_, cells)| cells),
        }
    }
}

/// A line for each thing that is known, each after a line end.
impl fmt::Display for SourceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |items: &[String]| Some(items.join(", ")).filter(|list| !list.is_empty());
        let layers: Vec<_> =
            self.layers.iter().map(|Layer { name, kind }| format!("{name} ({kind})")).collect();
        let class = |Class { names, wall, cells }: &Class| {
            let plural = if *cells == 1 { "" } else { "s" };
            format!("{} ({cells} {}{plural})", names[0], if *wall { "wall" } else { "cell" })
        };
        let pose = |Pose { resolution, origin }: &Pose| {
            let [x, y, yaw] = origin.map(|at| at.0);
            format!("{} m, the lower left at {}, yaw {yaw}", resolution.0, spelled([x, y]))
        };
        let unit = if self.pose.is_some() { "m" } else { "pixels" };
        let lines = [
            ("format", self.format.clone()),
            ("top-left tile", self.first.map(|[x, y]| format!("{x},{y}"))),
            ("moves", self.moves.map(str::to_owned)),
            ("pixels", self.pose.as_ref().map(pose)),
            ("points and costs", self.world.then(|| "metres".to_owned())),
            ("inflated by", self.inflate.map(|radius| format!("{} {unit}", radius.0))),
            ("costmap", self.costmap.as_ref().map(|costmap| costmap.describe(unit))),
            ("level", self.level.clone()),
            ("levels", list(&self.levels)),
            ("layers", list(&layers)),
            ("properties", list(&self.properties)),
            ("walls", self.walls.clone()),
            ("classes", list(&self.classes.iter().map(class).collect::<Vec<_>>())),
            ("cells at other costs", self.priced.map(|cells| cells.to_string())),
        ];
        let mut known = lines.into_iter().filter_map(|(name, text)| Some((name, text?)));
        // Control characters in a file's names must not reach the terminal.
        known.try_for_each(|(name, text)| {
            write!(f, "\n{name}: {}", text.replace(char::is_control, " "))
        })
    }
}
