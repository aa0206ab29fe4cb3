//! The public range of a mesh.

use std::fmt;

use super::costs::{CostField, Reading};
use super::sweep::Direction;
use crate::error::Error;
use crate::navmesh::NavMesh;
use crate::navmesh::geometry::Ring;
use crate::navmesh::mesh::NONE;
use crate::navmesh::query::path_points::drop_straight_points;
use crate::navmesh::query::surface_path::SurfacePoint;
use crate::query::{LinkTaken, Points, Query, Stats};

/// The ground of a [`NavMesh`] that a unit can reach for at most some cost, with a path to each point. It is the
/// [`Range`](crate::Range) of a mesh, and its time depends on its own size alone.
///
/// Every point in it can be reached for its [`cost`](Self::cost). That is close to the least possible, but is not
/// proven to be the least, so a thin rim of reachable ground may be left out.
///
/// ```
/// use wayfare::{MeshRange, NavMesh};
///
/// let mesh = NavMesh::builder().polygon([[0.0, 0.0], [90.0, 0.0], [90.0, 90.0], [0.0, 90.0]]).build()?;
/// let range = MeshRange::new(&mesh, [10.0, 10.0], 6.0)?;
/// assert_eq!(range.outlines().len(), 1); // a circle
/// assert_eq!((range.cost([13.0, 14.0]), range.cost([17.0, 10.0])), (Some(5.0), None));
/// assert_eq!(range.path_to([13.0, 14.0]), Some(vec![[10.0, 10.0], [13.0, 14.0]]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct MeshRange<const D: usize = 2> {
    mesh: NavMesh<D>,
    field: CostField,
    stats: Stats,
}

impl<const D: usize> MeshRange<D> {
    /// The range with every option at its default. It is empty if the start is blocked.
    pub fn new(mesh: &NavMesh<D>, from: [f64; D], max_cost: f64) -> Result<Self, Error> {
        Self::with_options(mesh, from, max_cost, |query| query)
    }

    /// The range for the costs and the `radius` that `options` sets on a query. `snap` moves the start onto the mesh. A
    /// [`cancel`](Query::cancel) flag stops it with an error. The other options and budgets have no effect.
    pub fn with_options(
        mesh: &NavMesh<D>,
        from: [f64; D],
        max_cost: f64,
        options: impl FnOnce(Query<[f64; D]>) -> Query<[f64; D]>,
    ) -> Result<Self, Error> {
        let query = options(Query::everywhere(from)).max_cost(max_cost);
        let (mut field, start) = (CostField::for_query(mesh, &query)?, mesh.vertex(from));
        let stats = field.sweep(
            &[start],
            Direction::FromOrigins,
            query.options.snap,
            query.budget.cancel,
        )?;
        Ok(Self { mesh: mesh.clone(), field, stats })
    }

    /// The ground in range: the mesh's polygons, clipped at the cost limit. The outlines are convex, do not
    /// overlap, and are wound as those of the [mesh](NavMesh::outline) are.
    pub fn outlines(&self) -> Vec<Vec<[f64; D]>> {
        self.outlines_within(f64::INFINITY)
    }

    /// The [`outlines`](Self::outlines) for a lower limit, such as that of one move in a range of two.
    pub fn outlines_within(&self, cost: f64) -> Vec<Vec<[f64; D]>> {
        self.mesh.rings(self.field.outlines(cost))
    }

    /// Points that sample the range: the start, and the vertices of the [`outlines`](Self::outlines).
    pub fn points(&self) -> Vec<[f64; D]> {
        self.field.points().into_iter().map(|vertex| self.mesh.point(vertex)).collect()
    }

    /// The most that the [path](Self::path_to) to a point costs, if the point is in range.
    pub fn cost(&self, point: [f64; D]) -> Option<f64> {
        self.read(point).map(|reading| reading.cost)
    }

    /// The last portal or end of a link on the way to a point, or else the start. `None` at the start and out of
    /// range.
    pub fn previous(&self, point: [f64; D]) -> Option<[f64; D]> {
        Some(self.mesh.point(self.field.next(self.read(point)?)?.vertex))
    }

    /// A path from the start to a point, if it is in range. Every segment lies on the surface or is a link.
    pub fn path_to(&self, point: [f64; D]) -> Option<Vec<[f64; D]>> {
        Some(self.surface_path(point)?.iter().map(|point| self.mesh.point(point.vertex)).collect())
    }

    /// The links that the [path](Self::path_to) to a point takes.
    pub fn links_to(&self, point: [f64; D]) -> Vec<LinkTaken> {
        let path = self.surface_path(point).unwrap_or_default();
        let legs = path.iter().skip(1).enumerate().filter(|(_, end)| end.arc != NONE);
        legs.map(|(index, end)| LinkTaken {
            index,
            id: self.field.mesh.links.arc(end.arc).link.id.clone(),
        })
        .collect()
    }

    /// The work that it took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn read(&self, point: [f64; D]) -> Option<Reading> {
        self.field.read(self.mesh.vertex(point), 0.0)
    }

    fn surface_path(&self, point: [f64; D]) -> Option<Vec<SurfacePoint>> {
        let mut path: Vec<_> = self.field.way(self.read(point)?).collect();
        let (given, epsilon) = (self.mesh.vertex(point), self.field.mesh.base.tolerances.epsilon);
        if path[0].vertex.distance(given) <= epsilon {
            path[0].vertex = given;
        }
        path.reverse();
        // Each link now leads to the point after the one that names it.
        path.iter_mut().fold(NONE, |arc, point| std::mem::replace(&mut point.arc, arc));
        drop_straight_points(&self.field.mesh, &mut path, Points::Cells);
        Some(path)
    }
}

impl<const D: usize> NavMesh<D> {
    pub(super) fn rings(&self, rings: Vec<Ring>) -> Vec<Vec<[f64; D]>> {
        let points = |ring: Ring| ring.into_iter().map(|vertex| self.point(vertex)).collect();
        rings.into_iter().map(points).collect()
    }
}

impl<const D: usize> fmt::Debug for MeshRange<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MeshRange(max_cost {})", self.field.max_cost)
    }
}
