//! The tiles of a [`NavMesh`], as its user adds, replaces and removes them.

use std::sync::Arc;

use super::map::NavMesh;
use super::mesh::{MeshSettings, MeshState, TileId};
use super::tiles::TileChanges;
use crate::error::Error;
use crate::util::monitor::Monitor;

impl<const D: usize> NavMesh<D> {
    /// One mesh of the tiles of several. See [`add_tiles`](Self::add_tiles).
    pub fn from_tiles(meshes: &[Self]) -> Result<Self, Error> {
        let first =
            meshes.first().ok_or_else(|| Error::bad_input("there are no tiles; add one"))?;
        let settings = first.0.base.settings;
        let mut mesh =
            MeshState::with_tiles(settings, shapes(settings, meshes)?, 0, Monitor::new())?;
        meshes.iter().for_each(|source| mesh.copy_tile_links(&source.0, |_| true));
        Ok(Self(mesh.into()))
    }

    /// The names of its tiles, in order. A bake names a tile by its column and row, and
    /// [`MeshBuilder::tile`](crate::MeshBuilder::tile) gives any name.
    pub fn tiles(&self) -> impl Iterator<Item = [i32; 2]> {
        self.0.base.tiles.iter().map(|tile| tile.id)
    }

    /// One tile as a mesh of its own, to save or to add to another mesh. It has the links that were
    /// built with the tile, and no obstacles or paint.
    pub fn tile(&self, tile: [i32; 2]) -> Result<Self, Error> {
        let base = &self.0.base;
        let shape = Arc::clone(&base.tile(tile).ok_or_else(|| no_such_tile(tile))?.shape);
        let tiles = TileChanges::from([(tile, Some(shape))]);
        let mut mesh = MeshState::with_tiles(base.settings, tiles, 0, Monitor::new())?;
        mesh.copy_tile_links(&self.0, |owner| owner == tile);
        Ok(Self(mesh.into()))
    }

    /// Adds the tiles of another mesh, in place of those with the same names. Tiles are joined where
    /// their edges run along each other, and paths across them are exact. This mesh's obstacles, paint
    /// and links apply to the new tiles too.
    ///
    /// ```
    /// use wayfare::NavMesh;
    ///
    /// let square = |column: i32| {
    ///     let x = f64::from(column);
    ///     NavMesh::builder().tile([column, 0]).polygon([[x, 0.0], [x + 1.0, 0.0], [x + 1.0, 1.0], [x, 1.0]]).build()
    /// };
    /// let mut world = square(0)?;
    /// world.add_tiles(&square(1)?)?;
    /// assert_eq!(world.path([0.0, 0.5], [2.0, 0.5])?.cost(), Some(2.0));
    /// world.remove_tile([0, 0])?;
    /// assert_eq!(world.locate([0.5, 0.5]), None);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn add_tiles(&mut self, other: &Self) -> Result<(), Error> {
        self.replace_tiles(&[], std::slice::from_ref(other))
    }

    /// Removes a tile, and the links that were built with it. The mesh may be left empty.
    pub fn remove_tile(&mut self, tile: [i32; 2]) -> Result<(), Error> {
        self.0.base.tile(tile).ok_or_else(|| no_such_tile(tile))?;
        self.replace_tiles(&[tile], &[])
    }

    /// In one edit, removes those of the `removed` tiles that it has, and adds the tiles of other
    /// meshes. A tile that comes back unchanged keeps its polygons.
    pub fn replace_tiles(&mut self, removed: &[[i32; 2]], added: &[Self]) -> Result<(), Error> {
        let mut changes: TileChanges = removed.iter().map(|&tile| (tile, None)).collect();
        changes.extend(shapes(self.0.base.settings, added)?);
        self.edit(|mesh| {
            let old_links = changes.keys().flat_map(|&tile| mesh.links.of_tile(tile)).collect();
            mesh.set_tiles(changes)?;
            mesh.remove_links(old_links);
            added.iter().for_each(|source| mesh.copy_tile_links(&source.0, |_| true));
            Ok(())
        })
    }
}

impl MeshState {
    fn copy_tile_links(&mut self, source: &Self, is_wanted: impl Fn(TileId) -> bool) {
        for tile in source.base.tiles.iter().map(|tile| tile.id).filter(|&tile| is_wanted(tile)) {
            for index in source.links.of_tile(tile) {
                self.insert_link(source.links.list[index as usize].given.clone(), Some(tile));
            }
        }
    }
}

/// The tiles of some meshes, if they can join a mesh with these settings and lose nothing.
fn shapes<const D: usize>(
    settings: MeshSettings,
    meshes: &[NavMesh<D>],
) -> Result<TileChanges, Error> {
    let mut shapes = TileChanges::new();
    for NavMesh(mesh) in meshes {
        if mesh.base.settings != settings {
            return Err(Error::bad_input(format!(
                "the tiles are {}, and the mesh is {settings}; build or bake both alike",
                mesh.base.settings
            )));
        } else if !mesh.cuts.is_empty() || mesh.links.list.iter().any(|link| link.tile.is_none()) {
            return Err(Error::bad_input(
                "the tiles have obstacles, paint or links that were added later; add those to the whole mesh instead",
            ));
        }
        for tile in &mesh.base.tiles {
            if shapes.insert(tile.id, Some(Arc::clone(&tile.shape))).is_some() {
                let [column, row] = tile.id;
                return Err(Error::bad_input(format!(
                    "two tiles are named {column},{row}; give each a name of its own"
                )));
            }
        }
    }
    Ok(shapes)
}

fn no_such_tile([column, row]: TileId) -> Error {
    Error::bad_input(format!("the mesh has no tile {column},{row}; use one of those that it lists"))
}
