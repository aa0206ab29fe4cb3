//! A level's layers as walls and terrain.

use std::collections::{BTreeMap, HashMap};

use wayfare::Cell;

use super::schema::{Definition, Definitions, Layer};
use super::tags::{Tagged, Tags};
use super::tiles::RuleOffsets;
use crate::error::Error;
use crate::grids::builder::{GridBuilder, Terrain};
use crate::map::GridMap;
use crate::map::axes::Axes;
use crate::map::legend::{listed, named};
use crate::options::{OpenOptions, invalid};

/// The most IntGrid values and tile layers in a level.
const MAX_VALUES: usize = 4096;
/// In a layer that is not an IntGrid, every tile has this value.
const TILE: i32 = 1;

/// One value of an IntGrid layer, or the tiles of another.
struct LayerValue {
    layer: usize,
    value: i32,
    /// The first name is the one that is shown.
    names: Vec<String>,
    is_wall: bool,
    is_floor: bool,
    is_terrain: bool,
}

/// Describes which cells [`grid`] makes walls.
pub fn rule(options: &OpenOptions) -> String {
    let named = [("what is in", &options.walls), ("the gaps in", &options.floor)];
    let parts = named.iter().filter(|(_, names)| !names.is_empty());
    parts
        .map(|(what, names)| format!("{what} {}", listed(*names)))
        .collect::<Vec<_>>()
        .join(", and ")
}

pub fn grid(layers: &[Layer], defs: &Definitions, options: &OpenOptions) -> Result<GridMap, Error> {
    let mut kinds = layer_values(layers, &defs.layers)?;
    if kinds.is_empty() {
        return Err(Error::bad_input(
            "the level has no IntGrid values and no tiles, so nothing to walk on; add an IntGrid layer in LDtk",
        ));
    }
    let tags = Tags::new(layers, defs);
    let tagged = choose(layers, &mut kinds, &tags, options)?;
    // The base layer gives the grid its size. A layer that has none of the tagged tiles is the last
    // choice.
    let in_use = kinds.iter().filter(|kind| kind.is_wall || kind.is_floor).map(|kind| kind.layer);
    let deciding = || tagged.iter().filter(|tag| tag.is_wall || tag.is_floor);
    let on_tiles = deciding().filter(|tag| tag.is_on(&layers[tag.layer]));
    let base = in_use.chain(on_tiles.chain(deciding()).map(|tag| tag.layer)).next();
    let base = &layers[base.unwrap_or(kinds[0].layer)];
    let side = |cells: i32| usize::try_from(cells).unwrap_or(0);
    let axes = Axes::new([0, 0], [side(base.width.0), side(base.height.0)], None)?;
    let (mut builder, offsets) = (GridBuilder::new(axes, options)?, RuleOffsets::new(&defs.layers));
    for (index, layer) in layers.iter().enumerate().rev() {
        let kinds: Vec<_> =
            kinds.iter().filter(|kind| kind.layer == index && kind.is_terrain).collect();
        let tagged: Vec<_> = tagged.iter().filter(|tag| tag.layer == index).collect();
        if !kinds.is_empty() || tagged.iter().any(|tag| tag.is_on(layer)) {
            check_aligned(base, layer)?;
        }
        apply_layer(&mut builder, layer, &kinds, &tagged, &offsets);
    }
    builder.finish(options)
}

/// Marks the values that the options name, and returns the tags that they name.
fn choose<'a>(
    layers: &[Layer],
    kinds: &mut [LayerValue],
    tags: &'a Tags,
    options: &OpenOptions,
) -> Result<Vec<Tagged<'a>>, Error> {
    if options.walls.is_empty() && options.floor.is_empty() {
        return Err(wall_choices_error(
            "the file does not say what a wall is",
            layers,
            kinds,
            tags,
        ));
    }
    let is_number = |name: &str| name.parse::<i32>().is_ok();
    let mut tagged = Vec::new();
    let walls = options.walls.iter().map(|name| (name, true));
    for (name, is_wall) in walls.chain(options.floor.iter().map(|name| (name, false))) {
        let mut found = named(kinds, name, |kind| std::slice::from_ref(&layers[kind.layer].name));
        if found.is_empty() {
            found = named(kinds, name, |kind| &kind.names[..]);
        }
        // A number names an IntGrid value if there is one, and otherwise a tile's custom data.
        let is_value = is_number(name) && !found.is_empty();
        let is_tag = !is_value
            && tags.select(layers, name, &mut tagged, |tag| {
                tag.is_wall |= is_wall;
                tag.is_floor |= !is_wall;
            });
        if found.is_empty() && !is_tag {
            let problem = format!("there is no IntGrid or tile layer {name:?}");
            return Err(wall_choices_error(&problem, layers, kinds, tags));
        }
        for kind in found {
            kinds[kind].is_wall |= is_wall;
            kinds[kind].is_floor |= !is_wall;
        }
    }
    // A bare number can name a value only in the layers that `walls` or `floor` already use.
    for name in options.terrain.iter().filter(|name| !is_number(name)) {
        for kind in named(kinds, name, |kind| &kind.names[..]) {
            kinds[kind].is_terrain = true;
        }
        tags.select(layers, name, &mut tagged, |_| {});
    }
    for of_layer in kinds.chunk_by_mut(|a, b| a.layer == b.layer) {
        let is_in_use = of_layer.iter().any(|kind| kind.is_wall || kind.is_floor);
        for kind in of_layer {
            kind.is_terrain |= is_in_use;
            kind.names.retain(|name| is_in_use || !is_number(name));
        }
    }
    Ok(tagged)
}

/// A terrain class, and whether it is a floor.
type Brush = (Terrain, bool);

fn apply_layer(
    builder: &mut GridBuilder,
    layer: &Layer,
    kinds: &[&LayerValue],
    tagged: &[&Tagged],
    offsets: &RuleOffsets,
) {
    let mut by_value = BTreeMap::<i32, Brush>::new();
    for kind in kinds {
        let class = builder.add_class(kind.names.clone(), kind.is_wall);
        by_value.insert(kind.value, (class, kind.is_floor));
    }
    if !by_value.is_empty() {
        for (cell, value) in int_grid_cells(layer) {
            by_value.get(&value).into_iter().for_each(|&brush| put(builder, cell, brush));
        }
    }
    let plain = by_value.get(&TILE).copied().filter(|_| !is_int_grid(layer));
    // In a tile layer of walls, a tag replaces the layer's class, as a value does in an IntGrid
    // layer. So a cost for either the tag or the layer opens the tile.
    let is_wall = !is_int_grid(layer) && kinds.iter().any(|kind| kind.is_wall);
    let by_tag: Vec<(&Tagged, Brush)> = (tagged.iter())
        .map(|&tag| {
            let names = tag.names.iter().chain(is_wall.then_some(&layer.name)).cloned();
            let class = builder.add_class(names.collect(), is_wall || tag.is_wall);
            (tag, (class, tag.is_floor || plain.is_some_and(|(_, is_floor)| is_floor)))
        })
        .collect();
    if plain.is_none() && by_tag.is_empty() {
        return;
    }
    for (cell, tile) in offsets.cells(layer) {
        let mut own = by_tag.iter().filter(|(tag, _)| tag.has(tile)).peekable();
        let plain = plain.filter(|_| !(is_wall && own.peek().is_some()));
        for brush in plain.into_iter().chain(own.map(|&(_, brush)| brush)) {
            put(builder, cell, brush);
        }
    }
}

fn put(builder: &mut GridBuilder, cell: Cell, (terrain, is_floor): Brush) {
    builder.add(cell, terrain);
    if is_floor {
        builder.add_floor(cell);
    }
}

/// Each cell that holds an IntGrid value, and that value.
fn int_grid_cells(layer: &Layer) -> impl Iterator<Item = (Cell, i32)> {
    let width = layer.width.0.max(1);
    let values = layer.int_grid_csv.iter().flatten().zip(0..).map(|(value, at)| (at, value.0));
    let old = layer.int_grid.iter().flatten().filter(|_| layer.int_grid_csv.is_none());
    let values = values.chain(old.map(|cell| (cell.coord_id.0, cell.v.0.saturating_add(1))));
    values
        .filter(|&(_, value)| value != 0)
        .map(move |(at, value)| ([at % width, at / width], value))
}

fn is_int_grid(layer: &Layer) -> bool {
    layer.kind == "IntGrid"
}

/// Every value that a layer defines or holds.
fn layer_values(layers: &[Layer], definitions: &[Definition]) -> Result<Vec<LayerValue>, Error> {
    let definitions: HashMap<_, _> =
        definitions.iter().map(|layer| (&layer.identifier, layer)).collect();
    let mut kinds = Vec::new();
    for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| layer.kind != "Entities") {
        let definition = definitions.get(&layer.name).filter(|_| is_int_grid(layer));
        let defined =
            definition.iter().flat_map(|definition| definition.int_grid_values.iter().zip(1..));
        let mut values = BTreeMap::new();
        for (value, index) in defined {
            values.insert(value.value.map_or(index, |value| value.0), Some(value));
        }
        check_length(layer)?;
        int_grid_cells(layer).for_each(|(_, value)| _ = values.entry(value).or_default());
        if values.is_empty() || !is_int_grid(layer) {
            values.insert(TILE, None);
        }
        if kinds.len() + values.len() > MAX_VALUES {
            return Err(Error::bad_input(format!(
                "the level is past the limit of {MAX_VALUES} values and layers; use fewer"
            )));
        }
        for (value, defined) in values {
            let own = defined.and_then(|value| value.identifier.clone());
            let own = own.into_iter().chain(is_int_grid(layer).then(|| value.to_string()));
            let mut groups =
                definition.iter().flat_map(|definition| &definition.int_grid_values_groups);
            let group =
                groups.find(|group| Some(group.uid) == defined.and_then(|value| value.group_uid));
            let names = (own.clone().chain(own.map(|name| format!("{}/{name}", layer.name))))
                .chain(group.and_then(|group| group.identifier.clone()))
                .chain([layer.name.clone()]);
            kinds.push(LayerValue {
                layer: index,
                value,
                names: names.collect(),
                is_wall: false,
                is_floor: false,
                is_terrain: false,
            });
        }
    }
    Ok(kinds)
}

fn check_length(layer: &Layer) -> Result<(), Error> {
    let (name, [width, height]) = (&layer.name, [layer.width.0, layer.height.0]);
    let length = layer.int_grid_csv.as_ref().map_or(0, Vec::len);
    let is_old = layer.int_grid_csv.is_none() && layer.int_grid.is_some();
    if !is_int_grid(layer) || is_old || length as i64 == i64::from(width) * i64::from(height) {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "layer {name:?} is {width}x{height}, but its intGridCsv holds {length} values; save the file from LDtk again"
    )))
}

fn shape(layer: &Layer) -> [i32; 5] {
    [layer.width, layer.height, layer.grid_size, layer.offset_x, layer.offset_y]
        .map(|number| number.0)
}

fn check_aligned(base: &Layer, layer: &Layer) -> Result<(), Error> {
    if shape(base) == shape(layer) {
        return Ok(());
    }
    let [first, second] = [base, layer].map(|layer| {
        let [width, height, side, x, y] = shape(layer);
        format!("{:?} has {width}x{height} cells of {side} px from {x},{y}", layer.name)
    });
    Err(invalid(format!(
        "layer {first}, but {second}; name only layers whose cells line up, and values as Layer/value"
    )))
}

/// An error that lists the layers, values and tags which `--walls` can name.
fn wall_choices_error(problem: &str, layers: &[Layer], kinds: &[LayerValue], tags: &Tags) -> Error {
    let describe = |kinds: &[LayerValue]| {
        let layer = &layers[kinds[0].layer];
        match is_int_grid(layer) {
            true => format!(
                "{:?} (IntGrid of {})",
                layer.name,
                listed(kinds.iter().map(|kind| &kind.names[0]))
            ),
            false => format!("{:?} ({})", layer.name, layer.kind),
        }
    };
    let layers: Vec<_> = kinds.chunk_by(|a, b| a.layer == b.layer).map(describe).collect();
    let tags = match tags.names() {
        names if names.is_empty() => String::new(),
        names => {
            format!("; or --walls TAG with a tile's enum tag or custom data: {}", listed(names))
        }
    };
    invalid(format!(
        "{problem}; add --walls LAYER, or --walls VALUE, with one of {}{tags}",
        layers.join(", ")
    ))
}
