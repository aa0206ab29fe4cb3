//! The index of a prepared mesh, as it is stored. `query::hubs` builds it and looks paths up in it.

use super::base::BaseMesh;
use super::edges::Edges;
use super::polygon::Polygon;
use crate::file::{Damaged, Reader, Writer, require};
use crate::index::hierarchy::Hierarchy;
use crate::navmesh::geometry::distance;
use crate::util::bits::power_of_two_below;

pub struct HubLabels {
    /// Its node ids are corner ids.
    pub hierarchy: Hierarchy<u64>,
    pub fixed_point: FixedPoint,
}

/// Converts lengths to integers. It holds the number of units in a length of 1, a power of two.
#[derive(Clone, Copy)]
pub struct FixedPoint(pub f64);

impl FixedPoint {
    /// No shortest path is longer than all the edges together, so that length is made to fit.
    pub fn new(edges: &Edges) -> Self {
        let total: f64 =
            edges.polygons().flat_map(Polygon::segments).map(|[a, b]| distance(a, b)).sum();
        Self(power_of_two_below((1_u64 << 61) as f64 / total))
    }

    #[inline(always)]
    pub fn units(self, length: f64) -> u64 {
        (length * self.0 + 0.5) as i64 as u64
    }
}

impl HubLabels {
    pub fn read(base: &BaseMesh, input: &mut Reader) -> Result<Self, Damaged> {
        let hierarchy = Hierarchy::read(input, base.edges.len() as usize)?;
        let is_corner = |id: u32| base.edges[id].count > 0 && base.edges[id].corner == id;
        require(hierarchy.ids().all(is_corner))?;
        Ok(Self { hierarchy, fixed_point: FixedPoint::new(&base.edges) })
    }

    pub fn write(&self, out: &mut Writer) {
        self.hierarchy.write(out);
    }

    pub fn bytes(&self) -> usize {
        self.hierarchy.bytes()
    }
}
