//! Flat meshes whose tiles are made to fit each other, so that they need no checks and no stitching.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::geometry::{Vertex, Xz, ring};
use super::map::NavMesh;
use super::mesh::{MeshSettings, MeshState, PolygonSoup, PolygonTag, TileId, TileShape};
use crate::util::monitor::Monitor;

/// A rectangular tile. Along its border it has the same vertices as its neighbours.
pub struct FittedTile(TileShape);

impl FittedTile {
    /// Takes convex, counter-clockwise polygons with their classes, and the lowest and the highest
    /// corner of the tile. `None` if there is no polygon.
    pub fn new(
        polygons: impl Iterator<Item = (impl Iterator<Item = Xz>, u8)>,
        corners: [Xz; 2],
    ) -> Option<Self> {
        let (mut soup, mut outline) = (PolygonSoup::default(), Vec::new());
        for (number, (points, area)) in polygons.enumerate() {
            outline.clear();
            outline.extend(points.map(|at| Vertex { at, y: 0.0 }));
            let tag = PolygonTag { area, number };
            if outline.len() <= ring::MAX_EDGES {
                soup.push(outline.iter().copied(), tag);
            } else {
                ring::partition(outline.clone())
                    .into_iter()
                    .flatten()
                    .for_each(|part| soup.push(part, tag));
            }
        }
        let twins = soup.twins(&FxHashSet::default(), Monitor::new(), |_| {}).ok()?;
        let mut shape = (soup.len() > 0).then(|| TileShape::new(soup, twins))?;
        let is_on_border = |[a, b]: [Vertex; 2]| {
            (0..2).any(|axis| {
                corners.iter().any(|corner| [a.at[axis], b.at[axis]] == [corner[axis]; 2])
            })
        };
        let border = shape.walls().filter(|&(_, ends)| is_on_border(ends));
        shape.border = Some(border.map(|(edge, _)| edge).collect());
        Some(Self(shape))
    }
}

impl NavMesh<2> {
    pub(crate) fn without_tiles() -> Self {
        Self(MeshState::empty(MeshSettings::of_dimensions(2)).into())
    }

    /// Adds and replaces tiles, and removes those that are given as `None`.
    pub(crate) fn set_fitted_tiles(&mut self, tiles: Vec<(TileId, Option<FittedTile>)>) {
        let changes = tiles.into_iter().map(|(id, tile)| (id, tile.map(|tile| Arc::new(tile.0))));
        Arc::make_mut(&mut self.0).set_fitted_tiles(changes.collect());
    }
}
