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

#[derive(Clone)]
pub struct NewTile {
    pub id: TileId,
    pub shape: Arc<TileShape>,
    pub stitched: Arc<TileShape>,
    /// By polygon of `stitched`, whether it has a wall that may be joined to another tile.
    pub is_exit: Vec<bool>,
}

/// A tile whose neighbour changes is replaced too, if that changes how it is stitched.
#[derive(Clone)]
pub struct TilePlan {
    pub removed: Vec<Arc<Tile>>,
    pub added: Vec<NewTile>,
    /// Over all tiles of the new mesh, in the order of their ids.
    pub tile_tree: BoundsTree,
}

/// Makes a plan one tile at a time.
#[derive(Clone)]
pub struct TilePlanner {
    pub plan: TilePlan,
    changes: TileChanges,
    /// The tiles of the new mesh, in order.
    shapes: Vec<(TileId, Arc<TileShape>)>,
    /// The indexes of the shapes that are still to stitch.
    affected: BTreeSet<usize>,
}

impl TilePlanner {
    /// `None` if the mesh already has these shapes.
    pub fn new(base: &BaseMesh, mut changes: TileChanges) -> Option<Self> {
        changes.retain(|&id, shape| base.tile(id).map(|tile| &*tile.shape) != shape.as_deref());
        if changes.is_empty() {
            return None;
        }
        let (shapes, tile_tree) = arrange(base, &changes);
        let shapes = shapes.into_iter().map(|(id, shape)| (id, Arc::clone(shape))).collect();
        let removed = changes.keys().filter_map(|&id| base.tile(id)).cloned().collect();
        let plan = TilePlan { removed, added: Vec::new(), tile_tree };
        let mut planner = Self { plan, changes, shapes, affected: BTreeSet::new() };
        let old = planner.plan.removed.iter().map(|tile| &tile.shape);
        let changed = old.chain(planner.changes.values().flatten());
        planner.affected = changed.flat_map(|shape| planner.touching(shape)).collect();
        Some(planner)
    }

    /// The indexes of the shapes that touch this one.
    fn touching(&self, shape: &TileShape) -> Vec<usize> {
        let (bounds, mut found) = (shape.surroundings(), Vec::new());
        self.plan.tile_tree.for_each_near(&bounds, |index| {
            found.extend(
                Some(index as usize).filter(|&at| self.shapes[at].1.bounds.intersects(&bounds)),
            );
        });
        found
    }

    /// Stitches one more tile, and returns the number of its polygons. `None` once the plan is whole.
    pub fn step(&mut self, base: &BaseMesh) -> Result<Option<usize>, Error> {
        let Some(&index) = self.affected.first() else { return Ok(None) };
        let &(id, ref shape) = &self.shapes[index];
        let others = self.touching(shape).into_iter().filter(|&other| other != index);
        let neighbours: Vec<_> =
            others.map(|at| (self.shapes[at].0, &*self.shapes[at].1)).collect();
        let stitched = stitch(id, shape, &neighbours)?;
        let old = base.tile(id).filter(|_| !self.changes.contains_key(&id));
        if !old.is_some_and(|old| Arc::ptr_eq(&old.stitched, &stitched) || old.stitched == stitched)
        {
            let is_exit = exits(&stitched, &neighbours);
            self.plan.removed.extend(old.cloned());
            self.plan.added.push(NewTile { id, shape: Arc::clone(shape), stitched, is_exit });
        }
        self.affected.remove(&index);
        Ok(Some(shape.soup.len()))
    }
}

impl TilePlan {
    /// `None` if the mesh already has these shapes.
    pub fn new(
        base: &BaseMesh,
        changes: TileChanges,
        monitor: Monitor,
    ) -> Result<Option<Self>, Error> {
        let Some(mut planner) = TilePlanner::new(base, changes) else { return Ok(None) };
        let total = planner.affected.len();
        for done in 0..total {
            monitor.count(done, total)?;
            planner.step(base)?;
        }
        Ok(Some(planner.plan))
    }

    /// Splits off a plan that removes all old tiles and adds the first new ones, until they have this
    /// many polygons. This one keeps the rest. The two give the same ids as the whole would.
    pub fn split_off(&mut self, base: &BaseMesh, polygons: usize) -> Self {
        let mut total = 0;
        let needed = self.added.iter().take_while(|tile| {
            total += tile.stitched.soup.len();
            total - tile.stitched.soup.len() < polygons
        });
        let count = needed.count();
        let added: Vec<_> = self.added.drain(..count).collect();
        let removed = std::mem::take(&mut self.removed);
        let mut part = Self { removed, added, tile_tree: self.tile_tree.clone() };
        if !self.added.is_empty() {
            let gone = part.removed.iter().map(|tile| (tile.id, None));
            let mut changes: TileChanges = gone.collect();
            changes.extend(part.added.iter().map(|tile| (tile.id, Some(Arc::clone(&tile.shape)))));
            part.tile_tree = arrange(base, &changes).1;
        }
        part
    }

    /// For tiles that need no stitching. Any wall that one lists as its border may lead out of it,
    /// so the result does not depend on the order in which the tiles come.
    pub fn of_fitted(base: &BaseMesh, changes: TileChanges) -> Self {
        let (_, tile_tree) = arrange(base, &changes);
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

/// The tiles of the new mesh in order, and the tree over their boxes.
fn arrange<'a>(base: &'a BaseMesh, changes: &'a TileChanges) -> (Shapes<'a>, BoundsTree) {
    let kept = base.tiles.iter().filter(|tile| !changes.contains_key(&tile.id));
    let mut shapes: Vec<_> = kept.map(|tile| (tile.id, &tile.shape)).collect();
    shapes.extend(changes.iter().filter_map(|(&id, shape)| Some((id, shape.as_ref()?))));
    shapes.sort_by_key(|&(id, _)| id);
    let boxes: Vec<_> = shapes.iter().map(|(_, shape)| shape.bounds).collect();
    let same_tiles = shapes.iter().map(|&(id, _)| id).eq(base.tiles.iter().map(|tile| tile.id));
    let tile_tree =
        if same_tiles { base.tile_tree.refitted(&boxes) } else { BoundsTree::new(&boxes) };
    (shapes, tile_tree)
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
