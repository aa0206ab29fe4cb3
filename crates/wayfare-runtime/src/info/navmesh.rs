//! A description of a navmesh.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use wayfare::Up;
use wayfare_formats::MeshMap;

use crate::points::list::{Position, short, spelled};

#[derive(Clone, Debug, Serialize)]
pub struct MeshInfo {
    dimensions: usize,
    polygons: usize,
    regions: usize,
    areas: String,
    bounds: [Vec<f64>; 2],
    /// Left out if it is Y.
    #[serde(skip_serializing_if = "Option::is_none")]
    up: Option<char>,
    /// Counted in each direction that they lead.
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<usize>,
    /// Left out if the mesh is only the tile 0,0.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<[i32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    live: Option<LevelInfo>,
}

#[derive(Clone, Debug, Serialize)]
struct LevelInfo {
    objects: Vec<String>,
    tile_size: f64,
}

impl MeshInfo {
    pub fn new(MeshMap { mesh, level, .. }: &MeshMap) -> Self {
        let areas = BTreeSet::from_iter(mesh.polygons().flat_map(|polygon| mesh.area(polygon)));
        let corner = |corner| Vec::from_iter(Position(corner, mesh.is_flat()).coordinates());
        let bounds = mesh.bounds().map(corner);
        Self {
            dimensions: bounds[0].len(),
            polygons: mesh.polygon_count(),
            regions: mesh.region_count(),
            areas: areas.into_iter().collect(),
            bounds,
            up: (mesh.up() == Up::Z).then_some('z'),
            links: Some(mesh.links().count()).filter(|&count| count > 0),
            tiles: Some(Vec::from_iter(mesh.tiles())).filter(|tiles| *tiles != [[0, 0]]),
            live: level.as_ref().map(|level| LevelInfo {
                objects: level.objects().map(str::to_owned).collect(),
                tile_size: level.tile_size(),
            }),
        }
    }
}

impl fmt::Display for MeshInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dimensions, polygons, regions, areas, .. } = self;
        let [low, high] = self.bounds.clone().map(spelled);
        write!(
            f,
            "navmesh, {dimensions}D, from {low} to {high}\npolygons: {polygons}\nregions: {regions}\nareas: {areas}"
        )?;
        self.up.iter().try_for_each(|up| write!(f, "\nup: {up}"))?;
        self.links.iter().try_for_each(|links| write!(f, "\nlinks: {links}"))?;
        self.live.iter().try_for_each(|LevelInfo { objects, tile_size }| {
            write!(f, "\nlive objects: {}\ntile size: {}", objects.len(), short(*tile_size))
        })
    }
}
