//! Shortest walks on the base mesh, found in its hub labels, between points of the current mesh.

use std::ops::Range;

use crate::navmesh::geometry::{Bounds, side};
use crate::navmesh::mesh::{HubLabels, MeshLocation, MeshState};
use crate::navmesh::query::context::Waypoint;
use crate::navmesh::query::hubs::LookupScratch;
use crate::query::Answer;

/// About the work of a lookup on a large mesh.
const USUAL_WORK: u64 = 200;

/// The walks that one query has looked up.
#[derive(Clone)]
pub struct BaseWalks {
    lookups: LookupScratch,
    /// The locations in the base mesh of the ends of a lookup.
    ends: [Vec<MeshLocation>; 2],
    found: Answer<Waypoint>,
    /// The ends and the bends of all walks, and the range of each walk.
    points: Vec<Waypoint>,
    walks: Vec<Range<usize>>,
    pub work: u64,
}

impl Default for BaseWalks {
    fn default() -> Self {
        let (lookups, ends, points, walks, work) = Default::default();
        Self { lookups, ends, found: Answer::blank(), points, walks, work }
    }
}

impl BaseWalks {
    pub fn clear(&mut self) {
        self.points.clear();
        self.walks.clear();
        self.work = 0;
    }

    /// Finds the shortest walk between two points, each given as all of its locations, and returns
    /// its number. `None` if carving has moved an end so that the base mesh does not have it in the
    /// same faces.
    pub fn look_up(
        &mut self,
        mesh: &MeshState,
        hubs: &HubLabels,
        ends: [&[MeshLocation]; 2],
    ) -> Option<usize> {
        locate(mesh, ends[0], &mut self.ends[0])?;
        locate(mesh, ends[1], &mut self.ends[1])?;
        let (ends, first) = (self.ends.each_ref().map(Vec::as_slice), self.points.len());
        self.work += hubs.look_up(&mesh.base.edges, ends, &mut self.lookups, &mut self.found)?;
        self.points.extend(self.found.path()?);
        self.walks.push(first..self.points.len());
        Some(self.walks.len() - 1)
    }

    pub fn points(&self, walk: usize) -> &[Waypoint] {
        &self.points[self.walks[walk].clone()]
    }

    /// The mean so far, which is at least 1.
    pub fn work_per_lookup(&self) -> u64 {
        self.work.checked_div(self.walks.len() as u64).map_or(USUAL_WORK, |mean| mean.max(1))
    }
}

/// Lists the faces that a point is in. A shorter walk may leave through one that is covered there.
fn locate(mesh: &MeshState, point: &[MeshLocation], faces: &mut Vec<MeshLocation>) -> Option<()> {
    let (base, MeshLocation { face, vertex, .. }) = (&*mesh.base, point[0]);
    let location = |face| MeshLocation { polygon: base.polygon(face).id, face, vertex };
    faces.clear();
    if base.polygon(face).segments().all(|[a, b]| side(a, b, vertex.at) > 0.0) {
        faces.push(location(face));
    } else {
        let tolerances = base.tolerances;
        let near = Bounds::at(vertex).expanded(tolerances.epsilon, tolerances.floor_gap());
        base.for_each_near(&near, |face| {
            let polygon = base.polygon(face);
            let is_in = polygon.contains(vertex.at)
                && tolerances.is_same_floor(polygon.height(vertex.at), vertex.y);
            faces.extend(is_in.then(|| location(face)));
        });
    }
    point.iter().all(|own| faces.iter().any(|found| found.face == own.face)).then_some(())
}
