//! Bringing a view up to date with its source. A new view is the repair of an empty one.
//!
//! The patches are the leaves of a binary tree over the Morton codes of the source's polygons. So they depend
//! on the polygons alone, and are small where obstacles crowd.

use std::sync::Arc;

use super::footing::{Eroded, Surroundings};
use super::margin::{Margin, STRETCH};
use super::patch::erode;
use super::walls::Walls;
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Vertex};
use crate::navmesh::mesh::{BaseMesh, Edges, MeshLocation, MeshState, Polygon, TileId, Unit, View};
use crate::navmesh::tiles::TileChanges;
use crate::util::monitor::Monitor;

/// The most polygons in a patch. Larger patches make fewer polygons, and smaller ones are repaired sooner.
const PATCH_SIZE: usize = 64;

/// The bits of a Morton code for each axis.
const BITS: u32 = 31;

impl View {
    /// The view of a mesh that has tiles. It shares what it can with a view of an earlier version.
    pub(super) fn of(
        source: &MeshState,
        unit: Unit,
        earlier: Option<&Self>,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        let extent = 2.0 * f64::from_bits(source.base.bounds().magnitude().to_bits() >> 52 << 52);
        let mut view =
            earlier.filter(|view| view.extent == extent).cloned().unwrap_or_else(|| Self {
                unit,
                mesh: MeshState { is_eroded: true, ..MeshState::empty(source.base.settings) }
                    .into(),
                source_base: Arc::clone(&source.base),
                source_edges: Edges::default(),
                source_links: Arc::default(),
                extent,
                polygons: Vec::new(),
                patches: Vec::new(),
            });
        let changed = view.find_changes(source);
        let tiles = view.erode_patches(source, &changed, monitor)?;
        let old = tiles.keys().filter_map(|&id| view.mesh.base.tile(id)).map(|tile| &tile.shape);
        let bounds: Vec<_> =
            old.chain(tiles.values().flatten()).map(|shape| shape.bounds).collect();
        // The ends of the links are found by other rules than those of `set_tiles`.
        let mesh = Arc::make_mut(&mut view.mesh);
        let links = std::mem::take(&mut mesh.links);
        mesh.version = source.version;
        mesh.set_tiles(tiles)?;
        mesh.links = links;
        view.repair_links(source, &bounds);
        (view.source_edges, view.source_links) = (source.edges.clone(), Arc::clone(&source.links));
        view.source_base = Arc::clone(&source.base);
        Ok(view)
    }

    /// A vertex this close to a line counts as on it.
    pub(super) fn tolerance(&self) -> f64 {
        128.0 * f64::EPSILON * self.extent
    }

    /// How far it keeps from the walls: a hair less than asked, so that a gap exactly as wide as the
    /// unit stays open. Beyond the size of the mesh, more makes no difference.
    pub fn radius(&self) -> f64 {
        let clearance = self.unit.clearance.min(4.0 * self.extent);
        (clearance - 32.0 * self.tolerance()).max(0.5 * clearance)
    }

    pub(super) fn walls<'a>(&self, edges: &'a Edges) -> Walls<'a> {
        Walls { edges, blocked_areas: self.unit.blocked_areas }
    }

    /// A small dead end has the code of the face that it hangs from. It then stays in one patch, whose
    /// bridges let a search skip it.
    fn code(&self, base: &BaseMesh, polygon: Polygon) -> u64 {
        let face = base.faces[polygon.face()];
        let polygon = if face.polygon == polygon.id { base.polygon(face.anchor) } else { polygon };
        let [x, z] = Bounds::of(polygon.vertices()).centre().at.map(|at| {
            let cell = (at / self.extent + 1.0) * f64::from(1_u32 << (BITS - 1));
            let masks =
                [(16, 0xffff_0000_ffff), (8, 0x00ff_00ff_00ff_00ff), (4, 0x0f0f_0f0f_0f0f_0f0f)];
            let masks = masks.into_iter().chain([(2, u64::MAX / 5), (1, u64::MAX / 3)]);
            masks.fold((cell as u64).min((1 << BITS) - 1), |bits, (shift, mask)| {
                (bits | bits << shift) & mask
            })
        });
        x << 1 | z
    }

    /// Updates `polygons`. Returns the codes of those that came, went or are near a wall that did, in order.
    fn find_changes(&mut self, source: &MeshState) -> Vec<u64> {
        let versions @ [old, new] =
            [&self.source_edges, &source.edges].map(|edges| self.walls(edges));
        let (mut polygons, mut walls) = ([Vec::new(), Vec::new()], Vec::new());
        for id in new.edges.unshared_with(old.edges) {
            let has = |version: Walls| {
                version.edges.is_polygon(id) && version.allows(version.edges[id].area)
            };
            let codes = [(old, &self.source_base), (new, &source.base)].map(|(version, base)| {
                has(version).then(|| self.code(base, version.edges.polygon(id)))
            });
            if codes[0] == codes[1] && (codes[0].is_none() || old.has_same(new, id)) {
                continue;
            }
            for (index, version) in versions.into_iter().enumerate() {
                polygons[index].extend(codes[index].map(|code| (code, id)));
                if codes[index].is_some() && !self.patches.is_empty() {
                    walls.extend(version.of(id).map(|wall| version.edges.ends(wall)));
                }
            }
        }
        let mut changed: Vec<_> = polygons.iter().flatten().map(|&(code, _)| code).collect();
        walls.sort_unstable_by_key(|ends| ends.map(Vertex::key));
        // A wall that is listed twice is in both versions. Any other changes the wedges of the corners that it faces.
        for wall in walls.chunk_by(|a, b| a == b).filter(|same| same.len() == 1) {
            let reach = Bounds::of(wall[0]).expanded(3.0 * STRETCH * self.radius(), f64::INFINITY);
            source.for_each_near(&reach, |polygon| {
                let is_near = Bounds::of(polygon.vertices()).intersects(&reach);
                changed.extend(is_near.then(|| self.code(&source.base, polygon)));
            });
        }
        let [mut gone, came] = polygons;
        gone.sort_unstable();
        let mut gone = gone.into_iter().peekable();
        self.polygons.retain(|polygon| gone.next_if_eq(polygon).is_none());
        self.polygons.extend(came);
        self.polygons.sort();
        changed.sort_unstable();
        changed
    }

    /// Updates `patches`, and erodes those that are new or hold one of the changed codes.
    fn erode_patches(
        &mut self,
        source: &MeshState,
        changed: &[u64],
        monitor: Monitor,
    ) -> Result<TileChanges, Error> {
        let (walls, radius, tolerance) =
            (self.walls(&source.edges), self.radius(), self.tolerance());
        let (mut tiles, mut patches) = (TileChanges::new(), Vec::new());
        let mut open = vec![(0, 1_u64 << (2 * BITS), &self.polygons[..])];
        while let Some((first, size, polygons)) = open.pop() {
            if polygons.len() > PATCH_SIZE && size > 1 {
                let middle = first + size / 2;
                let (low, high) =
                    polygons.split_at(polygons.partition_point(|polygon| polygon.0 < middle));
                open.extend([(middle, size / 2, high), (first, size / 2, low)]);
                continue;
            }
            // Twice the middle of a node's codes is different for every node.
            let id = tile_id(2 * first + size);
            let next_change = changed.get(changed.partition_point(|&code| code < first));
            if next_change.is_some_and(|&code| code < first + size)
                || self.patches.binary_search(&id).is_err()
            {
                monitor.check()?;
                let polygons: Vec<_> = polygons.iter().map(|&(_, polygon)| polygon).collect();
                tiles.insert(
                    id,
                    erode(source, Margin { walls, radius, tolerance }, &polygons).map(Arc::new),
                );
            }
            patches.push(id);
        }
        let gone = self.patches.iter().filter(|id| patches.binary_search(id).is_err());
        tiles.extend(gone.map(|&id| (id, None)));
        self.patches = patches;
        Ok(tiles)
    }

    /// Gives the view the links of its source, and finds again the ends that an edit in these boxes may move.
    fn repair_links(&mut self, source: &MeshState, changed: &[Bounds]) {
        let (eroded, mut surroundings) = (Eroded { source, view: self }, Surroundings::default());
        let (mesh, mut repaired) = (&self.mesh, Vec::new());
        let is_stale = |at: &MeshLocation| {
            !mesh.edges.is_polygon(at.polygon)
                || mesh.edges.polygon(at.polygon).created_in() == mesh.version
        };
        let is_disturbed = |at: &MeshLocation| {
            let reach = Bounds::at(at.vertex).expanded(eroded.link_reach(), f64::INFINITY);
            changed.iter().any(|bounds| bounds.intersects(&reach))
        };
        for (index, link) in source.links.list.iter().enumerate() {
            let is_kept = self
                .source_links
                .list
                .get(index)
                .is_some_and(|old| old.given == link.given && old.ends == link.ends)
                && !link.ends.iter().flatten().any(is_disturbed)
                && !mesh.links.list[index].ends.iter().flatten().any(is_stale);
            if !is_kept {
                let mut moved = link.clone();
                moved.ends =
                    link.ends.each_ref().map(|end| eroded.link_end(end, &mut surroundings));
                repaired.push((index as u32, moved));
            }
        }
        let surplus = source.links.list.len() as u32..mesh.links.list.len() as u32;
        let mesh = Arc::make_mut(&mut self.mesh);
        mesh.remove_links(surplus.collect());
        for (index, link) in repaired {
            mesh.put_link(index, link);
        }
        mesh.link_summary.take();
    }
}

/// It keeps the order of numbers below 2^63.
fn tile_id(number: u64) -> TileId {
    [(number >> 32) as i32, (number as i32) ^ i32::MIN]
}
