//! Describes a map for drawing, and chooses its first start and goal.

use serde_json::json;
use wayfare::{Cell, Moves, Node, Up};
use wayfare_formats::{GraphMap, GridMap, Map, MeshMap};
use wayfare_runtime::{Error, check_playable, layout};

use crate::response::{Array, Response};

/// The response to opening a map.
pub fn describe(map: &Map) -> Result<Response, Error> {
    check_playable(map)?;
    match map {
        Map::Grid(map) => grid(map),
        Map::Graph(map) => Ok(graph(map)),
        Map::Mesh(map) => mesh(map),
        Map::Voxels(_) => unreachable!("voxels are not playable"),
    }
}

fn grid(map: &GridMap) -> Result<Response, Error> {
    let (width, height) = (map.grid.width(), map.grid.height());
    // If the file marks no start or goal, take the cell of the largest connected component that is
    // nearest to a point on the map's diagonal.
    let components = map.grid.region_numbers(|query| query.moves(map.moves.unwrap_or_default()))?;
    let is_largest = is_largest_component(&components);
    let candidates =
        || cells(map).zip(&components).filter(|part| is_largest(*part.1)).map(|part| part.0);
    let end = |marked: &[Cell], eighths: i64| {
        let target = [width, height].map(|side| side as i64 * eighths / 8);
        let distance =
            |&[x, y]: &Cell| (i64::from(x) - target[0]).pow(2) + (i64::from(y) - target[1]).pow(2);
        let nearest = || candidates().min_by_key(distance);
        marked.first().copied().or_else(nearest).unwrap_or_default()
    };
    let links = map
        .grid
        .links()
        .map(|(from, to, cost)| json!({"from": from, "to": to, "cost": map.axes.to_world(cost)}));
    let fields = json!({
        "kind": "grid",
        "width": width,
        "height": height,
        "origin": if map.axes.is_staggered() { [0, 0] } else { map.axes.tile([0, 0]) },
        "moves": map.moves.map(Moves::name),
        "links": links.collect::<Vec<_>>(),
        "ends": [end(&map.starts, 2), end(&map.goals, 6)],
        "warnings": map.warnings,
    });
    Ok(Response::new(fields).with("costs", costs(map)))
}

/// The response to painting. On an inflated grid other cells can change too, so it has every cost.
pub fn after_painting(map: &Map) -> Response {
    match map {
        Map::Grid(map) if map.grid.costmap().is_some() => {
            Response::empty().with("costs", costs(map))
        }
        Map::Grid(_) | Map::Voxels(_) | Map::Graph(_) | Map::Mesh(_) => Response::empty(),
    }
}

fn cells(map: &GridMap) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (map.grid.width() as i32, map.grid.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

fn costs(map: &GridMap) -> Array<f32> {
    let costs = cells(map).map(|cell| match map.grid.cost(cell) {
        Some(cost) => cost as f32,
        None if map.axes.cell(map.axes.tile(cell)).is_some() => f32::INFINITY,
        // This cell only pads a staggered map to a square grid.
        None => f32::NAN,
    });
    costs.collect()
}

fn graph(GraphMap { graph, ids, warnings, .. }: &GraphMap) -> Response {
    let nodes = 0..graph.node_count() as Node;
    let names: Vec<_> = nodes.clone().map(|node| ids.id(node).to_string()).collect();
    let end = |name, other| names.iter().position(|own| own == name).unwrap_or(other);
    let ends = [end("S", 0), end("G", names.len() - 1)];
    let fields = json!({
        "kind": "graph",
        "names": names,
        "isDirected": graph.is_directed(),
        "hasPositions": nodes.clone().all(|node| graph.position(node).is_some()),
        "hasH": graph.h(0).is_some(),
        "links": [],
        "ends": ends.map(|node| [node]),
        "warnings": warnings,
    });
    Response::new(fields)
        .with(
            "positions",
            layout(graph, ends.map(|node| node as Node)).into_iter().flatten().collect(),
        )
        .with("edges", graph.edges().flat_map(|(from, to, _)| [from, to]).collect())
        .with("weights", graph.edges().map(|(.., weight)| weight).collect())
}

fn mesh(MeshMap { mesh, warnings, .. }: &MeshMap) -> Result<Response, Error> {
    // The page has Y up, whatever the mesh has.
    let on_page = |point| mesh.up().swap_with_y(point);
    let (mut polygons, components) = (Vec::new(), mesh.region_numbers());
    let is_largest = is_largest_component(&components);
    for (polygon, component) in mesh.polygons().zip(components) {
        let area = mesh.area(polygon)? as u8;
        let outline = Vec::from_iter(mesh.outline(polygon)?.into_iter().map(on_page));
        polygons.push((outline, mesh.neighbours(polygon)?, area, component));
    }
    // Upper floors are drawn last, over those below.
    polygons.sort_by(|a, b| centre(&a.0)[1].total_cmp(&centre(&b.0)[1]));
    let [low, high] = mesh.bounds().map(on_page);
    let end = |share: f64| {
        let target = |axis: usize| low[axis] + (high[axis] - low[axis]) * share;
        let distance = |at: &[f64; 3]| (at[0] - target(0)).hypot(at[2] - target(2));
        let centres = polygons
            .iter()
            .filter(|polygon| is_largest(polygon.3))
            .map(|polygon| centre(&polygon.0));
        centres.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let links = mesh
        .links()
        .map(|(from, to, cost)| json!({"from": on_page(from), "to": on_page(to), "cost": cost}));
    let fields = json!({
        "kind": "mesh",
        "links": links.collect::<Vec<_>>(),
        "ends": [end(0.25), end(0.75)],
        "classes": Vec::from_iter(('a'..='z').chain('A'..='Z').filter(|&class| mesh.has_class(class))),
        "hasZUp": mesh.up() == Up::Z,
        "radius": mesh.agent_radius(),
        "height": mesh.reach(),
        "warnings": warnings,
    });
    let is_wall = polygons.iter().flat_map(|polygon| &polygon.1).map(|across| across.is_none());
    let vertices = polygons.iter().flat_map(|polygon| polygon.0.as_flattened());
    Ok(Response::new(fields)
        .with("sizes", polygons.iter().map(|polygon| polygon.0.len() as u32).collect())
        .with("areas", polygons.iter().map(|polygon| polygon.2).collect())
        .with("vertices", vertices.copied().collect())
        .with("isWall", is_wall.map(u8::from).collect::<Array<_>>()))
}

/// Returns a test of whether a component's number is that of the largest. If no component has room
/// for both a start and a goal, the test accepts every component.
fn is_largest_component(components: &[u32]) -> impl Fn(u32) -> bool + use<> {
    let mut sizes = vec![0; components.iter().max().map_or(0, |&max| max as usize + 1)];
    components.iter().for_each(|&number| sizes[number as usize] += 1);
    let largest =
        (1..sizes.len()).max_by_key(|&number| sizes[number]).filter(|&number| sizes[number] > 1);
    move |number| largest.map_or(number > 0, |largest| number as usize == largest)
}

fn centre(outline: &[[f64; 3]]) -> [f64; 3] {
    [0, 1, 2].map(|axis| outline.iter().map(|at| at[axis]).sum::<f64>() / outline.len() as f64)
}
