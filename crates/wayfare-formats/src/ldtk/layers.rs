//! A level's layers as walls and terrain.

use std::collections::{BTreeMap, HashMap};

use wayfare::Cell;

use super::schema::{Definition, Layer};
use crate::axes::Axes;
use crate::canvas::{Canvas, Paint};
use crate::error::Error;
use crate::legend::{listed, named};
use crate::map::GridMap;
use crate::options::{OpenOptions, invalid};

/// The most kinds of ground in a level.
const MAX_KINDS: usize = 4096;

/// One value of an IntGrid layer, or the tiles of another.
struct Kind {
    layer: usize,
    value: i32,
    /// The best first.
    names: Vec<String>,
    is_wall: bool,
    is_terrain: bool,
}

/// What [`grid`] takes for a wall, in words.
pub fn rule(options: &OpenOptions) -> String {
    let named = [("what is in", &options.walls), ("the gaps in", &options.floor)];
    let parts = named.iter().filter(|(_, names)| !names.is_empty());
    parts
        .map(|(what, names)| format!("{what} {}", listed(*names)))
        .collect::<Vec<_>>()
        .join(", and ")
}

pub fn grid(
    layers: &[Layer],
    definitions: &[Definition],
    options: &OpenOptions,
) -> Result<GridMap, Error> {
    let mut kinds = kinds(layers, definitions)?;
    if kinds.is_empty() {
        return Err(Error::bad_input(
            "the level has no IntGrid values and no tiles, so nothing to walk on; add an IntGrid layer in LDtk",
        ));
    }
    let find = |name: &str| {
        let of_layers = named(&kinds, name, |kind| std::slice::from_ref(&layers[kind.layer].name));
        if of_layers.is_empty() { named(&kinds, name, |kind| &kind.names[..]) } else { of_layers }
    };
    let find_all = |names: &[String]| -> Result<Vec<usize>, Error> {
        let each = names.iter().map(|name| match find(name) {
            found if found.is_empty() => {
                Err(unsaid(&format!("there is no IntGrid or tile layer {name:?}"), layers, &kinds))
            }
            found => Ok(found),
        });
        Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
    };
    let (walls, floor) = (find_all(&options.walls)?, find_all(&options.floor)?);
    let Some(&first) = walls.iter().chain(&floor).next() else {
        return Err(unsaid("the file does not say what a wall is", layers, &kinds));
    };
    // A bare number means a value of the layers that are in use anyway.
    let names = options.terrain.iter().filter(|name| name.parse::<i32>().is_err());
    let terrain: Vec<_> =
        names.flat_map(|name| named(&kinds, name, |kind| &kind.names[..])).collect();
    let base = &layers[kinds[first].layer];
    let in_use: Vec<_> = walls.iter().chain(&floor).map(|&kind| kinds[kind].layer).collect();
    for (place, kind) in kinds.iter_mut().enumerate() {
        kind.is_wall = walls.contains(&place);
        kind.is_terrain = in_use.contains(&kind.layer) || terrain.contains(&place);
        if !in_use.contains(&kind.layer) {
            kind.names.retain(|name| name.parse::<i32>().is_err());
        }
    }
    let side = |cells: i32| usize::try_from(cells).unwrap_or(0);
    let mut canvas =
        Canvas::new(Axes::new([0, 0], [side(base.width.0), side(base.height.0)], None)?)?;
    let mut is_floor = vec![floor.is_empty(); canvas.tiles.len()];
    for (place, layer) in layers.iter().enumerate().rev() {
        let own =
            kinds.iter().enumerate().filter(|(_, kind)| kind.layer == place && kind.is_terrain);
        let paints: BTreeMap<i32, (Paint, bool)> = own
            .map(|(place, kind)| {
                (
                    kind.value,
                    (canvas.class(kind.names.clone(), kind.is_wall), floor.contains(&place)),
                )
            })
            .collect();
        if paints.is_empty() {
            continue;
        }
        check_aligned(base, layer)?;
        for (cell, value) in filled(layer) {
            if let (Some(&(paint, is_ground)), Some(index)) =
                (paints.get(&value), canvas.axes().index(cell))
            {
                canvas.put(cell, paint);
                is_floor[index] |= is_ground;
            }
        }
    }
    for index in (0..is_floor.len()).filter(|&index| !is_floor[index]) {
        canvas.tiles[index] = canvas.painted(canvas.tiles[index], Paint::Wall);
    }
    canvas.finish(options)
}

/// Each cell that holds something, and its value, which is 1 for a tile.
fn filled(layer: &Layer) -> impl Iterator<Item = (Cell, i32)> {
    let (width, side) = (layer.width.0.max(1), layer.grid_size.0.max(1));
    let values = layer.int_grid_csv.iter().flatten().zip(0..).map(|(value, at)| (at, value.0));
    let old = layer.int_grid.iter().flatten().filter(|_| layer.int_grid_csv.is_none());
    let values = values.chain(old.map(|cell| (cell.coord_id.0, cell.v.0.saturating_add(1))));
    let tiles =
        layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).filter(|_| !is_int_grid(layer));
    (values
        .filter(|&(_, value)| value != 0)
        .map(move |(at, value)| ([at % width, at / width], value)))
    .chain(tiles.map(move |tile| (tile.px.map(|at| at.0.div_euclid(side)), 1)))
}

fn is_int_grid(layer: &Layer) -> bool {
    layer.kind == "IntGrid"
}

/// Every value that a layer defines or holds.
fn kinds(layers: &[Layer], definitions: &[Definition]) -> Result<Vec<Kind>, Error> {
    let definitions: HashMap<_, _> =
        definitions.iter().map(|layer| (&layer.identifier, layer)).collect();
    let mut kinds = Vec::new();
    for (place, layer) in layers.iter().enumerate().filter(|(_, layer)| layer.kind != "Entities") {
        let definition = definitions.get(&layer.name).filter(|_| is_int_grid(layer));
        let defined =
            definition.iter().flat_map(|definition| definition.int_grid_values.iter().zip(1..));
        let mut values: BTreeMap<_, _> = defined
            .map(|(value, place)| (value.value.map_or(place, |value| value.0), Some(value)))
            .collect();
        check_length(layer)?;
        filled(layer).for_each(|(_, value)| _ = values.entry(value).or_default());
        if values.is_empty() {
            values.insert(1, None);
        }
        if kinds.len() + values.len() > MAX_KINDS {
            return Err(Error::bad_input(format!(
                "the level is past the limit of {MAX_KINDS} values and layers; use fewer"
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
            kinds.push(Kind {
                layer: place,
                value,
                names: names.collect(),
                is_wall: false,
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

/// The error that lists what could be a wall.
fn unsaid(problem: &str, layers: &[Layer], kinds: &[Kind]) -> Error {
    let describe = |kinds: &[Kind]| {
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
    invalid(format!(
        "{problem}; add --walls LAYER, or --walls VALUE, with one of {}",
        layers.join(", ")
    ))
}
