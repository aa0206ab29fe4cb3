//! A grid or a navmesh, as ground that discs walk on.

mod grid;
mod ground;
mod mesh;

use serde::{Deserialize, Serialize};
use wayfare::{Error, ErrorKind, Grid, NavMesh, PolygonId, Up};

pub use self::grid::{cell_cost, cell_of, centre_of};
pub use self::ground::{Ground, GroundScratch, WALL_SLACK};
use crate::geometry::{Point, Rect, Vec2};
use crate::options::AgentOptions;

/// The largest radius on a grid, in cells. The engine's largest unit has twice this size.
const MAX_GRID_RADIUS: f64 = 127.5;

/// A map that a [`Crowd`](crate::Crowd) can walk on, with points of `D` numbers: a [`NavMesh`], or a [`Grid`] of squares.
///
/// On a grid, cell `x,y` covers `x` to `x + 1` and `y` to `y + 1`. With three numbers, a grid's point is `[x, 0, y]`.
pub trait CrowdMap<const D: usize> {
    /// A snapshot of the map.
    #[doc(hidden)]
    fn surface(&self) -> Surface;
}

impl<const D: usize> CrowdMap<D> for Grid {
    fn surface(&self) -> Surface {
        Surface::Grid(self.clone())
    }
}

impl<const D: usize> CrowdMap<D> for NavMesh<D>
where
    Self: Into<NavMesh<3>>,
{
    fn surface(&self) -> Surface {
        Surface::Mesh(self.clone().into())
    }
}

/// A map of either kind.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Surface {
    Grid(Grid),
    Mesh(NavMesh<3>),
}

/// A point on the ground.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Location {
    pub point: Point,
    /// On a mesh, the polygon that contains it.
    #[serde(skip)]
    pub polygon: Option<PolygonId>,
}

impl Location {
    /// A point that is on a grid, or is not on the ground.
    pub fn bare(point: Point) -> Self {
        Self { point, polygon: None }
    }
}

#[inline]
pub fn to_point(up: Up, coordinates: [f64; 3]) -> Point {
    let [x, height, y] = up.swap_with_y(coordinates);
    Point { at: Vec2::new(x, y), height }
}

#[inline]
pub fn to_coordinates(up: Up, Point { at, height }: Point) -> [f64; 3] {
    up.swap_with_y([at.x, height, at.y])
}

impl Surface {
    pub(crate) fn up(&self) -> Up {
        match self {
            Self::Grid(_) => Up::Y,
            Self::Mesh(mesh) => mesh.up(),
        }
    }

    /// A grid and a flat mesh have no heights, so a point's own is dropped.
    pub(crate) fn flatten(&self, point: Point) -> Point {
        if matches!(self, Self::Mesh(mesh) if !mesh.is_flat()) {
            point
        } else {
            Point::level(point.at)
        }
    }

    /// How far its edges already keep from the true walls.
    pub(crate) fn baked_radius(&self) -> f64 {
        match self {
            Self::Grid(_) => 0.0,
            Self::Mesh(mesh) => mesh.agent_radius(),
        }
    }

    /// Two points that differ by this much in height are on different floors, for an agent of this radius.
    #[inline]
    pub(crate) fn floor_gap(&self, radius: f64) -> f64 {
        match self {
            Self::Grid(_) => f64::INFINITY,
            Self::Mesh(mesh) => (0.95 * mesh.reach()).max(radius).min(4.0 * radius),
        }
    }

    /// False if an edit has replaced the location's polygon.
    pub(crate) fn has(&self, location: Location) -> bool {
        match self {
            Self::Grid(_) => true,
            Self::Mesh(mesh) => location.polygon.is_some_and(|polygon| mesh.has_polygon(polygon)),
        }
    }

    pub(crate) fn has_links(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.links().next().is_some(),
            Self::Mesh(mesh) => mesh.links().next().is_some(),
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Self::Grid(grid) => {
                Rect { low: Vec2::ZERO, high: Vec2::new(grid.width() as f64, grid.height() as f64) }
            }
            Self::Mesh(mesh) => mesh_rect(mesh, mesh.bounds()),
        }
    }

    /// Boxes around every wall that has come or gone since an older snapshot. `None` if nothing was edited.
    pub(crate) fn changes_since(&self, old: &Self) -> Option<Vec<Rect>> {
        match (self, old) {
            (Self::Grid(new), Self::Grid(old)) => {
                let rect = |[first, last]: [_; 2]| Rect {
                    low: centre_of(first, 0),
                    high: centre_of(last, 2),
                };
                // A thin wall that has been opened breaks no path, so only the comparison the other way round finds it.
                let opened = old
                    .has_passages()
                    .then(|| old.changes_since(new))
                    .flatten()
                    .unwrap_or_default();
                Some(new.changes_since(old)?.into_iter().chain(opened).map(rect).collect())
            }
            (Self::Mesh(new), Self::Mesh(old)) => {
                Some(new.changes_since(old)?.into_iter().map(|ends| mesh_rect(new, ends)).collect())
            }
            _ => Some(vec![self.bounds().union(old.bounds())]),
        }
    }

    /// Refuses options that no agent on this map can have.
    pub(crate) fn check(&self, options: &AgentOptions) -> Result<(), Error> {
        options.check()?;
        let message = match self {
            Self::Grid(_) if options.radius > MAX_GRID_RADIUS => format!(
                "radius cannot be {} cells; use at most {MAX_GRID_RADIUS}, or a coarser grid",
                options.radius
            ),
            Self::Mesh(_) if !options.costs.overlay.is_empty() => {
                "overlay needs cells, which a navmesh lacks; give areas a cost, or add an obstacle"
                    .to_owned()
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::InvalidOption, message))
    }
}

fn mesh_rect(mesh: &NavMesh<3>, corners: [[f64; 3]; 2]) -> Rect {
    let [low, high] = corners.map(|corner| to_point(mesh.up(), corner).at);
    Rect { low, high }
}
