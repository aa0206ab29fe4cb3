//! Editing a [`NavMesh`] at run time: links, obstacles and paint.

use std::sync::Arc;

use super::geometry::Ring;
use super::map::NavMesh;
use super::mesh::{Cut, CutFloors, MeshState};
use crate::error::Error;
use crate::query::Link;
use crate::terrain::area_of;

/// An obstacle on a [`NavMesh`]. A mesh never reuses an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(u64);

/// An area that was painted on a [`NavMesh`]. A mesh never reuses an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PaintId(u64);

macro_rules! numbered {
    ($($id:ty),+) => {$(
        impl From<$id> for u64 {
            fn from(id: $id) -> Self {
                id.0
            }
        }

        impl From<u64> for $id {
            fn from(number: u64) -> Self {
                Self(number)
            }
        }
    )+};
}
numbered!(ObstacleId, PaintId);

impl<const D: usize> NavMesh<D> {
    /// Makes one edit. `change` must change nothing if it fails.
    pub(super) fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut MeshState) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mesh = Arc::make_mut(&mut self.0);
        let before = (mesh.version, mesh.changed);
        (mesh.version, mesh.changed) = (mesh.version + 1, 0);
        mesh.invalidate_views();
        change(mesh).inspect_err(|_| (mesh.version, mesh.changed) = before)
    }

    /// The number of edits made to it.
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// How many polygons the last edit replaced, or added if it replaced none. It is 0 after an
    /// obstacle that meets no floor.
    pub fn changed(&self) -> usize {
        self.0.changed
    }

    /// Adds a link, or replaces the one that has its id. Each end snaps to the floor nearby. The link
    /// works while both ends have a floor that no obstacle covers.
    ///
    /// ```
    /// use wayfare::{Link, NavMesh};
    ///
    /// let floor = |y: f64| [[0.0, y, 0.0], [4.0, y, 0.0], [4.0, y, 4.0], [0.0, y, 4.0]];
    /// let mut mesh = NavMesh::builder().polygon(floor(0.0)).polygon(floor(3.0)).build()?;
    /// mesh.add_link(Link::new([1.0, 0.0, 1.0], [1.0, 3.0, 2.0], 4.0).id("ladder").both_ways())?;
    /// let answer = mesh.path([1.0, 3.0, 3.0], [1.0, 0.0, 0.0])?;
    /// assert_eq!(answer.cost(), Some(6.0));
    /// assert_eq!((answer.links()[0].index, answer.links()[0].id.as_deref()), (1, Some("ladder")));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn add_link(&mut self, link: Link<[f64; D]>) -> Result<(), Error> {
        let [from, to] = [link.from, link.to].map(|end| self.vertex(end));
        self.edit(|mesh| mesh.add_link(link.between(from, to)))
    }

    /// Removes the link with this id. Returns false if there is none.
    pub fn remove_link(&mut self, id: &str) -> bool {
        self.0
            .links
            .named(id)
            .is_some_and(|index| self.edit_links(|mesh| mesh.remove_links(vec![index])).is_ok())
    }

    /// Adds a one-way link with no id and no class, or changes its cost.
    pub fn link(&mut self, from: [f64; D], to: [f64; D], cost: f64) -> Result<(), Error> {
        self.add_link(Link::new(from, to, cost))
    }

    /// Removes every link that was added from one point to the other. One that led both ways still leads
    /// back.
    pub fn unlink(&mut self, from: [f64; D], to: [f64; D]) -> Result<(), Error> {
        let ends = [from, to].map(|end| self.vertex(end));
        let snap = self.0.base.settings.link_snap();
        if self.links().all(|link| (link.0, link.1) != (from, to)) {
            ends.iter().try_for_each(|&end| self.0.check_bounds("end of the link", end, snap))?;
        }
        self.edit_links(|mesh| mesh.unlink(ends))
    }

    pub(super) fn edit_links(&mut self, change: impl FnOnce(&mut MeshState)) -> Result<(), Error> {
        self.edit(|mesh| {
            change(mesh);
            Ok(())
        })
    }

    /// The two ends and the cost of each link. One that leads both ways is listed in each direction.
    pub fn links(&self) -> impl Iterator<Item = ([f64; D], [f64; D], f64)> {
        self.0.links.list.iter().flat_map(|link| {
            let Link { from, to, cost, both_ways, .. } = link.given;
            let [from, to] = [from, to].map(|end| self.point(end));
            [(from, to, cost), (to, from, cost)].into_iter().take(1 + usize::from(both_ways))
        })
    }

    /// Blocks the inside of an outline, and all within a margin of it, such as the unit's radius. With
    /// a margin, one point makes a post and two a fence.
    ///
    /// In 3D it fills the heights from its lowest point to its highest, and cuts a floor where a body
    /// as high as the mesh's [`reach`](Self::reach) would meet it. An outline that is laid on the
    /// ground also cuts the floor within half the reach above it.
    pub fn add_obstacle(&mut self, outline: &[[f64; D]], margin: f64) -> Result<ObstacleId, Error> {
        self.add_cut(outline, margin, None, None).map(ObstacleId)
    }

    /// Adds an obstacle that fills the heights from its lowest point to `height` above that.
    pub fn add_obstacle_with_height(
        &mut self,
        outline: &[[f64; D]],
        margin: f64,
        height: f64,
    ) -> Result<ObstacleId, Error> {
        self.add_cut(outline, margin, Some(height), None).map(ObstacleId)
    }

    /// Removes an obstacle, and restores the ground under it.
    pub fn remove_obstacle(&mut self, ObstacleId(id): ObstacleId) -> Result<(), Error> {
        self.remove_cut(id, "obstacle")
    }

    /// Its obstacles, the oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = ObstacleId> {
        self.cuts_called("obstacle").map(ObstacleId)
    }

    /// Gives a terrain class to the ground that an [obstacle](Self::add_obstacle) of this outline
    /// would block. Newer paint covers older paint.
    ///
    /// ```
    /// use wayfare::{NavMesh, Query, Searcher};
    ///
    /// let mut mesh = NavMesh::builder().polygon([[0.0, 0.0], [9.0, 0.0], [9.0, 3.0], [0.0, 3.0]]).build()?;
    /// let fire = mesh.paint(&[[4.0, 0.0], [5.0, 0.0], [5.0, 3.0], [4.0, 3.0]], 0.0, 'f')?;
    /// let (mut searcher, query) = (Searcher::new(), Query::new([0.0, 1.0], [9.0, 1.0]).cost('f', f64::INFINITY));
    /// assert!(!searcher.reachable(&mesh, &query)?);
    /// mesh.remove_paint(fire)?;
    /// assert!(searcher.reachable(&mesh, &query)?);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn paint(
        &mut self,
        outline: &[[f64; D]],
        margin: f64,
        class: char,
    ) -> Result<PaintId, Error> {
        self.add_cut(outline, margin, None, Some(class)).map(PaintId)
    }

    /// Paints the ground that an [obstacle of this height](Self::add_obstacle_with_height) would block.
    pub fn paint_with_height(
        &mut self,
        outline: &[[f64; D]],
        margin: f64,
        height: f64,
        class: char,
    ) -> Result<PaintId, Error> {
        self.add_cut(outline, margin, Some(height), Some(class)).map(PaintId)
    }

    /// Removes paint, and restores the areas under it.
    pub fn remove_paint(&mut self, PaintId(id): PaintId) -> Result<(), Error> {
        self.remove_cut(id, "paint")
    }

    /// Its paint, the oldest first.
    pub fn paints(&self) -> impl Iterator<Item = PaintId> {
        self.cuts_called("paint").map(PaintId)
    }

    fn cuts_called(&self, noun: &'static str) -> impl Iterator<Item = u64> {
        self.0.cuts.iter().filter(move |(_, cut)| Cut::noun(cut.area) == noun).map(|(&id, _)| id)
    }

    fn add_cut(
        &mut self,
        outline: &[[f64; D]],
        margin: f64,
        height: Option<f64>,
        class: Option<char>,
    ) -> Result<u64, Error> {
        let area = |class: char| {
            area_of(class).ok_or_else(|| {
                Error::bad_input(format!(
                    "paint cannot have the class {class:?}; use '.', a letter, or a digit from 1 to 9"
                ))
            })
        };
        let area = class.map(area).transpose()?;
        let outline: Ring = outline.iter().map(|&point| self.vertex(point)).collect();
        Cut::check(&outline, margin, area)?;
        let floors = CutFloors::new(&self.0.base, &outline, height)?;
        let cut = Cut::new(outline, margin, floors, area, self.0.base.tolerances.epsilon)?;
        self.edit(|mesh| {
            mesh.toggle_cut(mesh.next_cut, cut.into())?;
            mesh.next_cut += 1;
            Ok(mesh.next_cut - 1)
        })
    }

    fn remove_cut(&mut self, id: u64, noun: &str) -> Result<(), Error> {
        let cut = self.0.cuts.get(&id).filter(|cut| Cut::noun(cut.area) == noun).cloned();
        let cut = cut.ok_or_else(|| {
            Error::bad_input(format!("the mesh has no such {noun}; remove each only once"))
        })?;
        self.edit(|mesh| mesh.toggle_cut(id, cut))
    }
}
