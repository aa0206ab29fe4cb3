//! The stages that bring a view up to date with its source.
//!
//! The patches are the leaves of a binary tree over the Morton codes of the source's polygons. So they depend
//! on the polygons alone, and are small where obstacles crowd.

use std::ops::Range;
use std::sync::Arc;

use super::footing::{Eroded, Surroundings};
use super::margin::{Margin, STRETCH};
use super::patch::erode;
use super::walls::Walls;
use crate::navmesh::geometry::{Bounds, Vertex};
use crate::navmesh::mesh::{
    BaseMesh, Edges, MeshLocation, MeshState, Polygon, TileId, TileShape, Unit, View,
};
use crate::navmesh::tiles::TileChanges;
use crate::util::bits::power_of_two_below;

/// The most polygons in a patch. Larger patches make fewer polygons, and smaller ones are repaired sooner.
const PATCH_SIZE: usize = 64;

/// The bits of a Morton code for each axis.
const BITS: u32 = 31;

/// How two versions of the source differ.
#[derive(Clone, Default)]
pub struct Differences {
    /// The code and the id of each polygon that went, and of each that came.
    polygons: [Vec<(u64, u32)>; 2],
    /// The walls of both.
    walls: Vec<[Vertex; 2]>,
}

impl View {
    /// A view with no polygons yet, for a mesh that has tiles.
    pub(super) fn empty(source: &MeshState, unit: Unit) -> Self {
        Self {
            unit,
            mesh: MeshState { is_eroded: true, ..MeshState::empty(source.base.settings) }.into(),
            source_base: Arc::clone(&source.base),
            source_edges: Edges::default(),
            source_links: Arc::default(),
            extent: Self::extent_of(source),
            polygons: Vec::new(),
            patches: Vec::new(),
        }
    }

    pub(super) fn extent_of(source: &MeshState) -> f64 {
        2.0 * power_of_two_below(source.base.bounds().magnitude())
    }

    /// Ends a repair that replaced the tiles in these boxes.
    pub(super) fn finish(&mut self, source: &MeshState, changed: &[Bounds]) {
        self.repair_links(source, changed);
        (self.source_edges, self.source_links) = (source.edges.clone(), Arc::clone(&source.links));
        self.source_base = Arc::clone(&source.base);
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

    /// Adds the differences among the polygons with these ids.
    pub(super) fn compare(
        &self,
        source: &MeshState,
        ids: Range<u32>,
        Differences { polygons, walls }: &mut Differences,
    ) {
        let versions @ [old, new] =
            [&self.source_edges, &source.edges].map(|edges| self.walls(edges));
        for id in ids {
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
    }

    /// Updates `polygons`. Returns the codes of those that came, went or are near a wall that did, in order.
    pub(super) fn update_polygons(
        &mut self,
        source: &MeshState,
        Differences { polygons, mut walls }: Differences,
    ) -> Vec<u64> {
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

    /// Updates `patches`. Returns those that are new or hold one of the changed codes, each with its
    /// part of `polygons`, and the removal of those that are gone.
    pub(super) fn update_patches(
        &mut self,
        changed: &[u64],
    ) -> (Vec<(TileId, Range<usize>)>, TileChanges) {
        let (mut outdated, mut patches) = (Vec::new(), Vec::new());
        let mut open = vec![(0, 1_u64 << (2 * BITS), 0..self.polygons.len())];
        while let Some((first, size, part)) = open.pop() {
            if part.len() > PATCH_SIZE && size > 1 {
                let middle = first + size / 2;
                let split = part.start
                    + self.polygons[part.clone()].partition_point(|polygon| polygon.0 < middle);
                open.extend([
                    (middle, size / 2, split..part.end),
                    (first, size / 2, part.start..split),
                ]);
                continue;
            }
            // Twice the middle of a node's codes is different for every node.
            let id = tile_id(2 * first + size);
            let next_change = changed.get(changed.partition_point(|&code| code < first));
            if next_change.is_some_and(|&code| code < first + size)
                || self.patches.binary_search(&id).is_err()
            {
                outdated.push((id, part));
            }
            patches.push(id);
        }
        let gone = self.patches.iter().filter(|id| patches.binary_search(id).is_err());
        let gone = gone.map(|&id| (id, None)).collect();
        self.patches = patches;
        (outdated, gone)
    }

    /// Erodes one part of `polygons`. `None` if nothing is left of it.
    pub(super) fn erode_patch(
        &self,
        source: &MeshState,
        part: Range<usize>,
    ) -> Option<Arc<TileShape>> {
        let (walls, radius, tolerance) =
            (self.walls(&source.edges), self.radius(), self.tolerance());
        let polygons: Vec<_> = self.polygons[part].iter().map(|&(_, polygon)| polygon).collect();
        erode(source, Margin { walls, radius, tolerance }, &polygons).map(Arc::new)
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
