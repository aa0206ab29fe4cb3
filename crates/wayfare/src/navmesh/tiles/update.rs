//! Bringing the current mesh in line with a change of tiles.

use std::sync::Arc;

use super::place::Placement;
use super::plan::{TileChanges, TilePlan, TilePlanner};
use crate::error::Error;
use crate::navmesh::mesh::{BaseMesh, MeshSettings, MeshState, PolygonChange, Tolerances};
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};

/// The work of stitching a polygon, and of placing it in the mesh.
const STITCHING: u64 = 60;
const PLACING: u64 = 60;
/// The least and the most polygons that are placed at once. Those around a small edit go together, so
/// that the mesh does not fall apart in between.
const BATCH: [u64; 2] = [256, 1 << 16];

/// A change of tiles that is made in slices, on a mesh that has no cuts and no index.
#[derive(Clone)]
pub struct TileUpdate(Option<TilePlanner>);

impl TileUpdate {
    pub fn new(base: &BaseMesh, changes: TileChanges) -> Self {
        Self(TilePlanner::new(base, changes))
    }

    pub fn resume(&mut self, mesh: &mut MeshState, slice: &mut Slice) -> Result<(), Unfinished> {
        while let Some(planner) = &mut self.0 {
            slice.check()?;
            if let Some(polygons) = planner.step(&mesh.base)? {
                slice.charge(STITCHING * polygons as u64);
                continue;
            }
            let batch = (slice.left() / PLACING).clamp(BATCH[0], BATCH[1]);
            let part = planner.plan.split_off(&mesh.base, batch as usize);
            let polygons: usize = part.added.iter().map(|tile| tile.stitched.soup.len()).sum();
            slice.charge(PLACING * polygons as u64 + 4 * mesh.base.tiles.len() as u64);
            self.0.take_if(|planner| planner.plan.added.is_empty());
            mesh.apply_tiles(part)?;
        }
        Ok(())
    }
}

impl MeshState {
    /// A mesh of these tiles, which has this version.
    pub fn with_tiles(
        settings: MeshSettings,
        tiles: TileChanges,
        version: u64,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        let mut mesh = Self { version, ..Self::empty(settings) };
        if let Some(plan) = TilePlan::new(&mesh.base, tiles, monitor.part(0.0, 0.2))? {
            mesh.apply_tiles(plan)?;
        }
        mesh.changed = 0;
        monitor.report(1.0).map(|()| mesh)
    }

    /// Adds, replaces and removes tiles, as part of the current edit. Obstacles and paint stay where
    /// they are. A failure changes nothing.
    pub fn set_tiles(&mut self, changes: TileChanges) -> Result<(), Error> {
        let Some(plan) = TilePlan::new(&self.base, changes, Monitor::new())? else { return Ok(()) };
        // Only cutting can fail.
        let before = (!self.cuts.is_empty()).then(|| self.clone());
        let result = self.apply_tiles_under_cuts(plan);
        match before.filter(|_| result.is_err()) {
            Some(before) => *self = before,
            None => {
                (Arc::make_mut(&mut self.base).is_as_loaded, self.hubs, self.landmarks) =
                    (false, None, None)
            }
        }
        result
    }

    /// The same, on a mesh with no cuts, for tiles that list their borders and need no stitching.
    pub fn set_fitted_tiles(&mut self, changes: TileChanges) {
        let applied = self.apply_tiles(TilePlan::of_fitted(&self.base, changes));
        debug_assert!(applied.is_ok(), "only cutting can fail");
    }

    /// The same mesh with the ids that it would have if it were saved and loaded.
    pub fn renumbered(&self) -> Result<Self, Error> {
        let tiles = self.base.tiles.iter().map(|tile| (tile.id, Some(Arc::clone(&tile.shape))));
        let mut mesh = Self::with_tiles(
            self.base.settings,
            tiles.collect(),
            self.version + 1,
            Monitor::new(),
        )?;
        for link in &self.links.list {
            mesh.insert_link(link.given.clone(), link.tile);
        }
        self.cuts.iter().try_for_each(|(&id, cut)| mesh.toggle_cut(id, Arc::clone(cut)))?;
        Ok(Self { next_cut: self.next_cut, changed: self.changed, ..mesh })
    }

    /// All cuts must be made with one epsilon, so they are made again if the mesh outgrows it.
    fn apply_tiles_under_cuts(&mut self, plan: TilePlan) -> Result<(), Error> {
        let needed = Tolerances::new(&plan.tile_tree.bounds()).epsilon;
        if self.cuts.is_empty() || needed <= self.base.tolerances.epsilon {
            return self.apply_tiles(plan);
        }
        let cuts = self.cuts.clone();
        let toggle_all = |mesh: &mut Self| {
            cuts.iter().try_for_each(|(&id, cut)| mesh.toggle_cut(id, Arc::clone(cut)))
        };
        toggle_all(self)?;
        self.apply_tiles(plan)?;
        // Room to grow, so that a world that streams outward seldom does this.
        let tolerances = &mut Arc::make_mut(&mut self.base).tolerances;
        (tolerances.epsilon, tolerances.slack) = (2.0 * needed, tolerances.slack.max(2.0 * needed));
        toggle_all(self)
    }

    fn apply_tiles(&mut self, plan: TilePlan) -> Result<(), Error> {
        let (mut change, changed_bounds) = (self.begin_change(), plan.bounds());
        for face in plan.removed.iter().flat_map(|tile| tile.faces.clone()) {
            let uncut = self.base.faces[face].polygon;
            match self.sectors[face].take() {
                None => self.remove_polygon(uncut, false, &mut change),
                Some(sectors) => {
                    for &id in sectors.iter().flat_map(|sector| &sector.polygons) {
                        self.remove_polygon(id, id != uncut, &mut change);
                    }
                }
            }
        }
        let base = Arc::make_mut(&mut self.base);
        base.edges.take_unused_ids(&mut self.edges);
        let placement = base.place(plan, self.version);
        let fitting = Tolerances::new(&base.bounds());
        let faces = || placement.added.iter().flat_map(|tile| tile.faces.clone());
        self.sectors.fit(placement.added.iter().map(|tile| tile.faces.end).max().unwrap_or(0));
        change.added.extend(faces().map(|face| base.faces[face].polygon));
        if self.cuts.is_empty() {
            (base.tolerances, self.edges) = (fitting, base.edges.clone());
        } else {
            base.tolerances.slack = fitting.slack.max(base.tolerances.epsilon);
            self.edges.take_unused_ids(&mut base.edges);
            self.copy_faces(&placement, &mut change);
        }
        self.finish_change(change);
        if !self.cuts.is_empty() {
            let changed = self.changed;
            self.cut_new_tiles(&placement.added, &placement.border)?;
            self.changed = changed;
        }
        self.locate_links(&changed_bounds.expanded(self.base.settings.link_snap(), 0.0));
        Ok(())
    }

    /// Copies the new faces from the base mesh, whole, and joins them to the polygons that fit them.
    fn copy_faces(&mut self, placement: &Placement, change: &mut PolygonChange) {
        let base = Arc::clone(&self.base);
        for face in placement.unbridged.iter().flat_map(|&tile| base.faces_of(tile)) {
            if self.edges.is_polygon(base.faces[face].polygon) {
                self.edges.drop_bridges(base.faces[face].polygon);
            }
        }
        for polygon in change.added.iter().map(|&id| base.edges.polygon(id)) {
            let (face, area) = (polygon.face(), polygon.area());
            self.edges.write(polygon.id, &polygon.ring(), face, area, polygon.created_in());
            change.unjoined.extend(polygon.ids());
        }
        for &edge in &placement.border {
            let sectors =
                self.sectors[base.edges[edge].face].iter().flat_map(|sectors| sectors.iter());
            let carved = sectors.flat_map(|sector| &sector.polygons);
            change
                .unjoined
                .extend(carved.flat_map(|&id| self.edges.polygon(id).ids()).chain([edge]));
        }
        self.join_polygons(change);
    }
}
