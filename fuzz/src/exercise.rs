//! Runs queries on a map that was read, to check that no reader returns a map which breaks the
//! engine.

use serde_json::{Value, json};
use wayfare_formats::{Error, Geometry, Map};
use wayfare_runtime::{Info, Options, Point, Request, Session};

use crate::accepted;

/// A map with more cells or nodes is only read, because a search on it could look like a hang.
pub const MAX_NODES: usize = 1 << 16;

/// Describes a map and runs a query each way on it.
pub fn exercise(map: Result<Map, Error>) {
    accepted(map).inspect(|map| query(map, &[json!({})]));
}

/// The same for a model, taken as a navmesh.
pub fn exercise_model(model: Result<Geometry, Error>) {
    exercise(model.and_then(|model| model.to_navmesh()).map(|mesh| Map::Mesh(mesh.into())));
}

/// Runs queries between a few points of a map, once for each JSON object of options.
pub fn query(map: &Map, variants: &[Value]) {
    let (points, mut session) = (points(map), Session::new(map.clone()));
    if points.is_empty() {
        return;
    }
    accepted(Info::new(map, &Options::default())).map(|info| json!(info));
    for variant in variants {
        let mut options = Options::default();
        for (name, value) in variant.as_object().unwrap() {
            options.set_json(name, value).unwrap();
        }
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let request = Request::new(Some(from.clone()), vec![to.clone()], options.clone());
            accepted(session.query(&request, None))
                .map(|reply| (serde_json::to_vec(&reply), reply.geojson(map)));
        }
    }
}

/// The first, the middle and the last node of a map.
fn points(map: &Map) -> Vec<Point> {
    let spread = |count: usize, point: &dyn Fn(usize) -> Point| match count {
        1..=MAX_NODES => [0, count / 2, count - 1].map(point).into(),
        _ => Vec::new(),
    };
    match map {
        Map::Grid(map) => {
            let width = map.grid.width();
            let tile = |id: usize| map.axes.tile([id % width, id / width].map(whole));
            spread(width * map.grid.height(), &|id| tile(id).into())
        }
        Map::Voxels(map) => {
            let [x, y, z] = map.voxels.size();
            spread(x * y * z, &|id| [id % x, id / x % y, id / x / y].map(whole).into())
        }
        Map::Graph(map) => {
            let snapped = |node| map.coordinates(node).filter(|_| node > 0).map(Point::from);
            let point = |node| snapped(node).unwrap_or_else(|| json!(map.ids.id(node)).into());
            spread(map.graph.node_count(), &|node| point(node as u32))
        }
        Map::Mesh(map) => spread(map.mesh.polygon_count(), &|nth| {
            let outline = map.mesh.outline(map.mesh.polygons().nth(nth).unwrap()).unwrap();
            let [x, y, z] = [0, 1, 2].map(|axis| {
                outline.iter().map(|corner| corner[axis]).sum::<f64>() / outline.len() as f64
            });
            if map.mesh.is_flat() { [x, z].into() } else { [x, y, z].into() }
        }),
    }
}

fn whole(number: usize) -> i32 {
    number as i32
}
