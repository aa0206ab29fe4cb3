//! The public `NavMesh` type: its polygons and its index.

use std::fmt;
use std::sync::Arc;

use super::geometry::{Up, Vertex};
use super::mesh::{Edge, HubLabels, MeshLandmarks, MeshState, NONE, Polygon};
use crate::error::Error;
use crate::index::prepare::{IndexInfo, Prepare};
use crate::query::Answer;
use crate::run::searcher::Searcher;

/// Convex polygons to walk on. A point is `[x, y]` on a flat mesh, and `[x, y, z]` on a
/// `NavMesh<3>`, whose floors may lie above one another. A path costs its length in 3D, times
/// the cost of each area that it crosses.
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

/// A polygon of a [`NavMesh`]. The id goes stale when an edit rebuilds the polygon or removes its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId {
    first: u32,
    created_in: u64,
}

impl PolygonId {
    pub(super) fn new(polygon: Polygon) -> Self {
        Self { first: polygon.id, created_in: polygon.created_in() }
    }
}

impl<const D: usize> NavMesh<D> {
    /// A user's point, in the axes that the mesh works in.
    #[inline]
    pub(super) fn vertex(&self, point: [f64; D]) -> Vertex {
        self.up().vertex(point)
    }

    #[inline]
    pub(super) fn point(&self, vertex: Vertex) -> [f64; D] {
        self.up().point(vertex)
    }

    /// The shortest path, with every option at its default.
    pub fn path(&self, from: [f64; D], to: [f64; D]) -> Result<Answer<[f64; D]>, Error> {
        Searcher::once(self, from, to)
    }

    /// Whether it was built in two dimensions.
    pub fn is_flat(&self) -> bool {
        self.0.base.settings.is_flat
    }

    /// The axis that points up, in 3D.
    #[inline]
    pub fn up(&self) -> Up {
        self.0.base.settings.up
    }

    /// How far its polygons already keep from the walls: the radius that it was baked for, or 0.
    pub fn agent_radius(&self) -> f64 {
        self.0.base.settings.agent_radius
    }

    /// How far above or below a floor a point may be. See [`MeshBuilder::reach`](crate::MeshBuilder::reach).
    pub fn reach(&self) -> f64 {
        self.0.base.settings.reach
    }

    /// The lowest and the highest corner of the box around it. Both are 0 if it has no tiles.
    pub fn bounds(&self) -> [[f64; D]; 2] {
        let bounds = Some(self.0.base.bounds()).filter(|bounds| !bounds.is_empty());
        bounds.map_or([[0.0; D]; 2], |bounds| bounds.corners().map(|corner| self.point(corner)))
    }

    /// Its current polygons, with the obstacles cut out.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonId> {
        self.0.edges.polygons().map(PolygonId::new)
    }

    /// The number of its [`polygons`](Self::polygons).
    pub fn polygon_count(&self) -> usize {
        self.0.polygon_count()
    }

    /// Whether any polygon's [`area`](Self::area), or any link, has this class.
    pub fn has_class(&self, class: char) -> bool {
        self.0.areas.iter().any(|&area| char::from(area) == class)
            || self.0.links.list.iter().any(|link| link.given.class == Some(class))
    }

    /// The number of connected components. Links are not counted as connections.
    pub fn region_count(&self) -> usize {
        self.region_numbers().into_iter().max().unwrap_or(0) as usize
    }

    /// The vertices of a polygon, counter-clockwise in a plot of x against the other level axis.
    pub fn outline(&self, polygon: PolygonId) -> Result<Vec<[f64; D]>, Error> {
        Ok(self.polygon(polygon)?.vertices().map(|vertex| self.point(vertex)).collect())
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
                "the polygon is stale: an edit has rebuilt or removed it; locate the point again",
            )
        })
    }

    /// Builds an index that answers in microseconds. On level ground of one cost it serves queries with
    /// several goals, links and obstacles too. A change of tiles drops it.
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.check()?;
        // A saved index refers to the ids that the polygons get when the mesh is loaded.
        let mut mesh = match self.0.base.is_as_loaded {
            true => Arc::clone(&self.0),
            false => self.0.renumbered()?.into(),
        };
        let (base, monitor) = (&mesh.base, options.monitor);
        // Where landmarks can guide a search instead, slow lookups are left out.
        let hubs = (!mesh.takes_landmarks() || HubLabels::suit(base))
            .then(|| {
                HubLabels::new(base, options.limits(20 * base.face_count()), monitor.part(0.0, 0.9))
            })
            .flatten();
        monitor.check()?;
        let (state, left) = (
            Arc::make_mut(&mut mesh),
            options.max_index_memory - hubs.as_ref().map_or(0, HubLabels::bytes),
        );
        state.hubs = hubs.map(Arc::new);
        state.prepare_landmarks(left, monitor.part(0.9, 1.0))?;
        monitor.report(1.0)?;
        self.0 = mesh;
        Ok(())
    }

    /// The indexes that it has.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        let MeshState { hubs, landmarks, .. } = &*self.0;
        IndexInfo::list(
            hubs.as_deref().map(HubLabels::bytes),
            landmarks.as_deref().map(MeshLandmarks::bytes),
            None,
        )
        .collect()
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
