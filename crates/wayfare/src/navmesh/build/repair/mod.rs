//! Repairing a mesh that was made by hand. A mesh with nothing to repair passes through unchanged.
//!
//! | Stage | Job |
//! |---|---|
//! | `risers` | Takes the vertical faces out |
//! | `overlaps` | Cuts from each floor what another covers |
//! | `walls` | Finds the edges that the user's walls were cut into |
//! | `seams`, `pins` | Closes the gaps and T-junctions, including those that the cuts made |
//! | `steps` | Joins the floors that have a low riser between them |

mod overlaps;
mod pins;
mod risers;
mod seams;
mod steps;
mod walls;

use rustc_hash::FxHashSet;

pub use self::pins::project_in_3d;
use self::risers::Risers;
pub use self::risers::is_vertical;
use crate::error::Error;
use crate::navmesh::geometry::Vertex;
use crate::navmesh::mesh::{EdgeKey, NONE, PolygonSoup};
use crate::util::monitor::Monitor;

/// The limits of a repair.
#[derive(Clone, Copy, Debug)]
pub struct Repair {
    /// The widest gap that is closed. It is above 0.
    pub seam: f64,
    /// The highest riser that joins two floors.
    pub step: f64,
}

impl Repair {
    /// Returns the repaired floors and their walls. The floors are counter-clockwise, and may have
    /// dents about as deep as a seam is wide.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn apply(
        self,
        floors: PolygonSoup,
        vertical_faces: &PolygonSoup,
        mut walls: FxHashSet<EdgeKey>,
        monitor: Monitor,
    ) -> Result<(PolygonSoup, FxHashSet<EdgeKey>), Error> {
        let risers = Risers::new(vertical_faces, self.seam);
        let mut floors = Floors::new(floors, monitor.part(0.0, 0.1))?;
        if let Some(cut) = overlaps::cut(&floors, &risers, &walls, self, monitor.part(0.1, 0.4))? {
            walls = walls::after_cuts(&floors.soup, &walls, &cut, self.seam);
            floors = Floors::new(cut, monitor.part(0.4, 0.5))?;
        }
        if let Some(closed) = seams::close(&floors, &mut walls, self.seam, monitor.part(0.5, 0.7))?
        {
            floors = Floors::new(closed, monitor.part(0.7, 0.75))?;
            if let Some(swept) = seams::without_crumbs(&floors, self.seam) {
                floors = Floors::new(swept, monitor.part(0.75, 0.8))?;
            }
        }
        steps::join(floors, &risers, walls, self, monitor.part(0.8, 1.0))
    }
}

/// Polygons, with the twin of each edge as it would be if there were no walls.
struct Floors {
    soup: PolygonSoup,
    twins: Vec<u32>,
}

impl Floors {
    fn new(soup: PolygonSoup, monitor: Monitor) -> Result<Self, Error> {
        Ok(Self { twins: soup.twins(&FxHashSet::default(), monitor, |_| {})?, soup })
    }

    /// Each edge that has a twin, with that twin.
    fn shared_edges(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.twins.iter().copied()).filter(|&(_, twin)| twin != NONE)
    }

    /// The edges that have no twin, with their ends.
    fn loose_edges(&self) -> impl Iterator<Item = (u32, [Vertex; 2])> {
        let loose = (0..).zip(&self.twins).filter(|&(_, &twin)| twin == NONE);
        loose.map(|(edge, _)| (edge, self.soup.ends_of(edge)))
    }
}
