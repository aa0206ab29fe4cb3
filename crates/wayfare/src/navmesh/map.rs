//! The public `NavMesh` type: its polygons, links, obstacles and index.

use std::fmt;
use std::sync::Arc;

use super::geometry::Vertex;
use super::mesh::{BaseMesh, Edge, HubLabels, MeshState, NONE, Obstacle, Polygon};
use crate::error::Error;
use crate::index::prepare::{IndexInfo, Prepare};
use crate::query::Answer;
use crate::run::searcher::Searcher;

/// Convex polygons to walk on. A point is `[x, y]` on a flat mesh, and `[x, y, z]` with Y up on a
/// `NavMesh<3>`, whose floors may lie above one another. Lengths are those seen from above.
///
/// A clone is a snapshot: it copies nothing, and later edits do not change it.
///
/// ```
/// use wayfare::{NavMesh, Quality};
///
/// let mut mesh = NavMesh::builder().polygon([[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]).build()?;
/// mesh.add_obstacle(&[[4.0, 0.0], [5.0, 0.0], [5.0, 4.0], [4.0, 4.0]], 0.0)?;
/// let answer = mesh.path([0.0, 1.0], [9.0, 1.0])?;
/// assert_eq!(answer.path(), Some(&[[0.0, 1.0], [4.0, 4.0], [5.0, 4.0], [9.0, 1.0]][..]));
/// assert_eq!((answer.cost(), answer.quality()), (Some(11.0), Some(Quality::Exact)));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct NavMesh<const D: usize = 2>(pub(crate) Arc<MeshState>);

/// A polygon of a [`NavMesh`]. The id goes stale when an obstacle has the polygon rebuilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId {
    first: u32,
    created_in: u64,
}

/// An obstacle on a [`NavMesh`]. A mesh never reuses an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(u64);

impl From<ObstacleId> for u64 {
    fn from(id: ObstacleId) -> Self {
        id.0
    }
}

impl From<u64> for ObstacleId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl PolygonId {
    pub(super) fn new(polygon: Polygon) -> Self {
        Self { first: polygon.id, created_in: polygon.created_in() }
    }
}

impl<const D: usize> NavMesh<D> {
    pub(super) fn new(base: BaseMesh) -> Self {
        Self(MeshState::new(base).into())
    }

    /// The shortest path, with every option at its default.
    pub fn path(&self, from: [f64; D], to: [f64; D]) -> Result<Answer<[f64; D]>, Error> {
        Searcher::once(self, from, to)
    }

    /// Whether it was built in two dimensions.
    pub fn is_flat(&self) -> bool {
        self.0.base.is_flat
    }

    /// How far above or below a floor a point may be. See [`MeshBuilder::reach`](crate::MeshBuilder::reach).
    pub fn reach(&self) -> f64 {
        self.0.base.reach
    }

    /// The lowest and the highest corner of the box around it.
    pub fn bounds(&self) -> [[f64; D]; 2] {
        self.0.base.tree.bounds().corners().map(Vertex::point)
    }

    /// Its current polygons, with the obstacles cut out.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonId> {
        self.0.edges.polygons().map(PolygonId::new)
    }

    /// The number of its [`polygons`](Self::polygons).
    pub fn polygon_count(&self) -> usize {
        self.0.edges.polygons().count()
    }

    /// Whether any polygon's [`area`](Self::area) is this class.
    pub fn has_class(&self, class: char) -> bool {
        self.0.base.areas.iter().any(|&area| char::from(area) == class)
    }

    /// The number of connected components. Links are not counted as connections.
    pub fn region_count(&self) -> usize {
        self.region_numbers().into_iter().max().unwrap_or(0) as usize
    }

    /// The vertices of a polygon, counter-clockwise in a plot of the first coordinate against the last.
    pub fn outline(&self, polygon: PolygonId) -> Result<Vec<[f64; D]>, Error> {
        Ok(self.polygon(polygon)?.vertices().map(Vertex::point).collect())
    }

    /// The neighbour across each edge of a polygon's [`outline`](Self::outline), or `None` for a
    /// wall. Edge `n` starts at vertex `n`.
    pub fn neighbours(&self, polygon: PolygonId) -> Result<Vec<Option<PolygonId>>, Error> {
        let across = |edge: &Edge| {
            (edge.twin != NONE).then(|| PolygonId::new(self.0.edges.polygon(edge.twin)))
        };
        Ok(self.polygon(polygon)?.edges.iter().map(across).collect())
    }

    /// The terrain class of a polygon.
    pub fn area(&self, polygon: PolygonId) -> Result<char, Error> {
        Ok(self.polygon(polygon)?.area().into())
    }

    /// Whether an id still names a polygon of this mesh. See [`PolygonId`].
    pub fn has_polygon(&self, polygon: PolygonId) -> bool {
        self.0.edges.is_polygon(polygon.first)
            && self.0.edges.polygon(polygon.first).created_in() == polygon.created_in
    }

    pub(super) fn polygon(&self, id: PolygonId) -> Result<Polygon<'_>, Error> {
        self.has_polygon(id).then(|| self.0.edges.polygon(id.first)).ok_or_else(|| {
            Error::bad_input(
                "the polygon is stale: an obstacle has had it rebuilt; locate the point again",
            )
        })
    }

    /// Adds a one-way link, such as a jump or a ladder, or changes its cost. It costs exactly that,
    /// and works while no obstacle covers an end.
    pub fn link(&mut self, from: [f64; D], to: [f64; D], cost: f64) -> Result<(), Error> {
        let mesh = Arc::make_mut(&mut self.0);
        mesh.link([from, to].map(Vertex::new), cost).map(|()| mesh.version += 1)
    }

    /// Removes the link that was added with these ends, if there is one.
    pub fn unlink(&mut self, from: [f64; D], to: [f64; D]) -> Result<(), Error> {
        let ends = [from, to].map(Vertex::new);
        ends.iter().try_for_each(|&end| self.0.check_bounds("end of the link", end, 0.0))?;
        let mesh = Arc::make_mut(&mut self.0);
        mesh.unlink(ends);
        mesh.version += 1;
        Ok(())
    }

    /// The two ends and the cost of each link.
    pub fn links(&self) -> impl Iterator<Item = ([f64; D], [f64; D], f64)> {
        self.0.links.list.iter().map(|link| (link.ends[0].point(), link.ends[1].point(), link.cost))
    }

    /// Blocks the inside of an outline, and all within a margin of it, such as the unit's radius. With
    /// a margin, one point makes a post and two a fence. In 3D it blocks the floors that come within
    /// half the mesh's [`reach`](crate::MeshBuilder::reach) of the outline's heights.
    pub fn add_obstacle(&mut self, outline: &[[f64; D]], margin: f64) -> Result<ObstacleId, Error> {
        let outline = outline.iter().map(|&point| Vertex::new(point)).collect();
        let obstacle = Obstacle::new(&self.0.base, outline, margin)?;
        let mesh = Arc::make_mut(&mut self.0);
        let id = mesh.next_obstacle;
        mesh.toggle_obstacle(id, obstacle.into())?;
        mesh.next_obstacle += 1;
        Ok(ObstacleId(id))
    }

    /// Removes an obstacle, and restores the ground under it.
    pub fn remove_obstacle(&mut self, ObstacleId(id): ObstacleId) -> Result<(), Error> {
        let obstacle = self.0.obstacles.get(&id).cloned();
        let obstacle = obstacle.ok_or_else(|| {
            Error::bad_input("the mesh has no such obstacle; remove each only once")
        })?;
        Arc::make_mut(&mut self.0).toggle_obstacle(id, obstacle)
    }

    /// Its obstacles, the oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = ObstacleId> {
        self.0.obstacles.keys().copied().map(ObstacleId)
    }

    /// Builds an index that answers in microseconds. It is used while the mesh has no obstacles or
    /// links, for a query to one point whose areas all cost the same.
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.options.check()?;
        let (base, monitor) = (&self.0.base, options.monitor);
        let hubs = HubLabels::new(base, options.memory_limits(16 * base.faces.len()), monitor);
        monitor.report(1.0)?;
        Arc::make_mut(&mut self.0).hubs = hubs.map(Arc::new);
        Ok(())
    }

    /// The indexes that it has.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        IndexInfo::list(self.0.hubs.as_deref().map(HubLabels::bytes), None, None).collect()
    }

    /// The number of edits made to it.
    pub fn version(&self) -> u64 {
        self.0.version
    }
}

impl NavMesh<3> {
    /// The same mesh with points of two coordinates, if it [`is_flat`](Self::is_flat).
    pub fn flat(&self) -> Option<NavMesh<2>> {
        self.is_flat().then(|| NavMesh(Arc::clone(&self.0)))
    }
}

/// `[x, y]` becomes `[x, 0, y]`.
impl From<NavMesh<2>> for NavMesh<3> {
    fn from(mesh: NavMesh<2>) -> Self {
        Self(mesh.0)
    }
}

impl<const D: usize> fmt::Debug for NavMesh<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavMesh")
            .field("bounds", &self.bounds())
            .field("version", &self.0.version)
            .finish_non_exhaustive()
    }
}
