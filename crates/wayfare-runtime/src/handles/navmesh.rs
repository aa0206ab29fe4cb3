//! The obstacles, paint, tiles and polygons of a navmesh.

use rustc_hash::FxHashMap;
use wayfare_formats::{Map, MeshMap};

use super::{MapHandle, Xyz, points};
use crate::edit::mesh::cut::{Cut, Kind};
use crate::edit::mesh::mesh_of;
use crate::{Error, MapPoint};

/// The shape of an obstacle or of paint.
#[derive(Clone, Copy, Debug)]
pub struct CutData<'a> {
    /// Its corners.
    pub outline: &'a [Xyz],
    /// How far it reaches beyond the outline.
    pub margin: f64,
    /// How far it reaches above its lowest point, in place of up to its highest.
    pub height: Option<f64>,
}

/// The polygons of a navmesh, with the obstacles cut out.
#[derive(Clone, Debug, Default)]
pub struct Polygons {
    /// The corners of each polygon, one polygon after another.
    pub vertices: Vec<Xyz>,
    /// For each vertex, the number of the polygon across the edge that starts there, or -1 for a wall.
    pub neighbours: Vec<i32>,
    /// The count of each polygon's vertices.
    pub sizes: Vec<u32>,
    /// The terrain class of each polygon.
    pub areas: String,
}

impl MapHandle {
    /// Cuts an obstacle out of a navmesh, and gives its id.
    pub fn add_obstacle(&self, shape: CutData) -> Result<u64, Error> {
        self.add_cut(Kind::Obstacle, shape, None)
    }

    /// Takes an obstacle away.
    pub fn remove_obstacle(&self, id: u64) -> Result<(), Error> {
        self.remove_cut(Kind::Obstacle, id)
    }

    /// Gives a terrain class to the ground that an obstacle of this shape would block, and gives the
    /// paint's id.
    pub fn paint(&self, shape: CutData, class: &str) -> Result<u64, Error> {
        self.add_cut(Kind::Paint, shape, Some(class.to_owned()))
    }

    /// Takes paint away.
    pub fn remove_paint(&self, id: u64) -> Result<(), Error> {
        self.remove_cut(Kind::Paint, id)
    }

    fn add_cut(&self, kind: Kind, shape: CutData, class: Option<String>) -> Result<u64, Error> {
        let CutData { outline, margin, height } = shape;
        let cut = Cut { outline: points(outline), margin, height, class };
        self.edit(|map| cut.add(&mut mesh_of(map, kind.plural())?.mesh))
    }

    fn remove_cut(&self, kind: Kind, id: u64) -> Result<(), Error> {
        self.edit(|map| kind.remove(&mut mesh_of(map, kind.plural())?.mesh, id))
    }

    /// How many polygons the last edit replaced. See [`wayfare::NavMesh::changed`].
    pub fn changed(&self) -> Result<usize, Error> {
        self.read_mesh(|map| Ok(map.mesh.changed()))
    }

    /// The column and the row of each tile, in order.
    pub fn tiles(&self) -> Result<Vec<[i32; 2]>, Error> {
        self.read_mesh(|map| Ok(map.mesh.tiles().collect()))
    }

    /// One tile as a map of its own, to save or to add to another.
    pub fn tile(&self, tile: [i32; 2]) -> Result<Self, Error> {
        Self::new(Map::Mesh(self.read_mesh(|map| Ok(map.mesh.tile(tile)?))?.into()))
    }

    /// Adds the tiles of another navmesh, in place of those with the same column and row.
    pub fn add_tiles(&self, other: &Self) -> Result<(), Error> {
        // The two locks are never held together, since the maps may be the same.
        let tiles = other.read_mesh(|map| Ok(map.mesh.clone()))?;
        self.edit(|map| Ok(mesh_of(map, "tiles")?.mesh.add_tiles(&tiles)?))
    }

    /// Removes a tile.
    pub fn remove_tile(&self, tile: [i32; 2]) -> Result<(), Error> {
        self.edit(|map| Ok(mesh_of(map, "tiles")?.mesh.remove_tile(tile)?))
    }

    /// Its polygons as they are now.
    pub fn polygons(&self) -> Result<Polygons, Error> {
        let (map, mut list) = (&*self.map()?, Polygons::default());
        let mesh = &as_mesh(map)?.mesh;
        let numbers = FxHashMap::from_iter(mesh.polygons().zip(0..));
        for polygon in mesh.polygons() {
            let (outline, across) = (mesh.outline(polygon)?, mesh.neighbours(polygon)?);
            list.sizes.push(outline.len() as u32);
            list.areas.push(mesh.area(polygon)?);
            list.vertices.extend(outline.into_iter().map(|at| MapPoint::Position(at).plain(map)));
            list.neighbours.extend(across.iter().map(|next| next.map_or(-1, |id| numbers[&id])));
        }
        Ok(list)
    }

    pub(super) fn read_mesh<T>(
        &self,
        read: impl FnOnce(&MeshMap) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(as_mesh(&*self.map()?)?)
    }
}

fn as_mesh(map: &Map) -> Result<&MeshMap, Error> {
    let Map::Mesh(map) = map else {
        return Err(Error::bad_input("only a navmesh has polygons and tiles; bake one first"));
    };
    Ok(map)
}
