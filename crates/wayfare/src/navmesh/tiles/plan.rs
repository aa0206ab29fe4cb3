//! Planning a change of tiles: which leave the mesh, and which enter it in what shape.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::stitch::stitch;
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, BoundsTree};
use crate::navmesh::mesh::{BaseMesh, Tile, TileId, TileShape};
use crate::util::monitor::Monitor;

/// The new shape of each tile that changes. `None` removes the tile.
pub type TileChanges = BTreeMap<TileId, Option<Arc<TileShape>>>;

pub struct NewTile {
    pub id: TileId,
    pub shape: Arc<TileShape>,
    pub stitched: Arc<TileShape>,
    /// By polygon of `stitched`, whether it has a wall that may be joined to another tile.
    pub is_exit: Vec<bool>,
}

/// A tile whose neighbour changes is replaced too, if that changes how it is stitched.
pub struct TilePlan {
    pub removed: Vec<Arc<Tile>>,
    pub added: Vec<NewTile>,
    /// Over all tiles of the new mesh, in the order of their ids.
    pub tile_tree: BoundsTree,
}

impl TilePlan {
    /// `None` if the mesh already has these shapes.
    pub fn new(
        base: &BaseMesh,
        mut changes: TileChanges,
        monitor: Monitor,
    ) -> Result<Option<Self>, Error> {
        changes.retain(|&id, shape| base.tile(id).map(|tile| &*tile.shape) != shape.as_deref());
        if changes.is_empty() {
            return Ok(None);
        }
        let (shapes, boxes, tile_tree) = arrange(base, &changes);
        let touching = |shape: &TileShape| {
            let (bounds, mut found) = (shape.surroundings(), Vec::new());
            tile_tree.for_each_near(&bounds, |index| {
                found.extend(Some(index as usize).filter(|&at| boxes[at].intersects(&bounds)));
            });
            found
        };

        let mut removed: Vec<_> = changes.keys().filter_map(|&id| base.tile(id)).cloned().collect();
        let changed = removed.iter().map(|tile| &tile.shape).chain(changes.values().flatten());
        let affected: BTreeSet<_> = changed.flat_map(|shape| touching(shape)).collect();
        let mut added = Vec::new();
        for (done, &index) in affected.iter().enumerate() {
            monitor.count(done, affected.len())?;
            let (id, shape) = shapes[index];
            let others = touching(shape).into_iter().filter(|&other| other != index);
            let neighbours: Vec<_> = others.map(|at| (shapes[at].0, &**shapes[at].1)).collect();
            let stitched = stitch(id, shape, &neighbours)?;
            match base.tile(id).filter(|_| !changes.contains_key(&id)) {
                Some(old) if Arc::ptr_eq(&old.stitched, &stitched) || old.stitched == stitched => {
                    continue;
                }
                old => removed.extend(old.cloned()),
            }
            let is_exit = exits(&stitched, &neighbours);
            added.push(NewTile { id, shape: Arc::clone(shape), stitched, is_exit });
        }
        Ok(Some(Self { removed, added, tile_tree }))
    }

    /// For tiles that need no stitching. Any wall that one lists as its border may lead out of it,
    /// so the result does not depend on the order in which the tiles come.
    pub fn of_fitted(base: &BaseMesh, changes: TileChanges) -> Self {
        let (.., tile_tree) = arrange(base, &changes);
        let removed = changes.keys().filter_map(|&id| base.tile(id)).cloned().collect();
        let new_tile = |(id, shape): (TileId, Option<Arc<TileShape>>)| {
            let shape = shape?;
            let mut is_exit = vec![false; shape.soup.len()];
            shape
                .open_walls()
                .for_each(|(wall, _)| is_exit[shape.soup.owner(wall) as usize] = true);
            Some(NewTile { id, stitched: Arc::clone(&shape), shape, is_exit })
        };
        Self { removed, added: changes.into_iter().filter_map(new_tile).collect(), tile_tree }
    }

    /// The box around everything that changes.
    pub fn bounds(&self) -> Bounds {
        let removed = self.removed.iter().map(|tile| &tile.stitched);
        let shapes = removed.chain(self.added.iter().map(|tile| &tile.stitched));
        shapes.map(|shape| shape.bounds).fold(Bounds::EMPTY, Bounds::union)
    }
}

type Shapes<'a> = Vec<(TileId, &'a Arc<TileShape>)>;

/// The tiles of the new mesh in order, their boxes, and the tree over those.
fn arrange<'a>(
    base: &'a BaseMesh,
    changes: &'a TileChanges,
) -> (Shapes<'a>, Vec<Bounds>, BoundsTree) {
    let kept = base.tiles.iter().filter(|tile| !changes.contains_key(&tile.id));
    let mut shapes: Vec<_> = kept.map(|tile| (tile.id, &tile.shape)).collect();
    shapes.extend(changes.iter().filter_map(|(&id, shape)| Some((id, shape.as_ref()?))));
    shapes.sort_by_key(|&(id, _)| id);
    let boxes: Vec<_> = shapes.iter().map(|(_, shape)| shape.bounds).collect();
    let same_tiles = shapes.iter().map(|&(id, _)| id).eq(base.tiles.iter().map(|tile| tile.id));
    let tile_tree =
        if same_tiles { base.tile_tree.refitted(&boxes) } else { BoundsTree::new(&boxes) };
    (shapes, boxes, tile_tree)
}

fn exits(shape: &TileShape, neighbours: &[(TileId, &TileShape)]) -> Vec<bool> {
    let mut is_exit = vec![false; shape.soup.len()];
    let boxes: Vec<_> = neighbours.iter().map(|(_, other)| other.surroundings()).collect();
    for (wall, ends) in shape.open_walls().filter(|_| !boxes.is_empty()) {
        let holds = |bounds: &Bounds| ends.iter().all(|&end| bounds.intersects(&Bounds::at(end)));
        is_exit[shape.soup.owner(wall) as usize] |= boxes.iter().any(holds);
    }
    is_exit
}
