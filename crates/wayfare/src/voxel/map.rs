//! The public voxel type.

use std::fmt;
use std::sync::Arc;

use super::Voxel;
use super::unit::Unit;
use super::volume::Volume;
use crate::error::Error;
use crate::grid::Grid;
use crate::lattice::{Links, Passage, cells_in, check_bounds, is_inside};
use crate::query::{Answer, Link, Moves, Query};
use crate::run::searcher::Searcher;
use crate::terrain::{Terrain, WALL};
use crate::watch::WatchSupport;

/// A map of cubes, with the terrain, links and passages of a [`Grid`]. A clone is a snapshot.
///
/// A move is 1, sqrt(2) or sqrt(3) long, and by default every voxel in its bounding box must be
/// free. With [`Moves::Eight`] or [`Moves::Four`] each z is a floor, and only links lead between them.
///
/// ```
/// let mut voxels = wayfare::Voxels::new([3, 3, 3])?;
/// voxels.set([1, 1, 1], '#')?;
/// assert_eq!(voxels.path([1, 1, 0], [1, 1, 2])?.cost(), Some(4.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct Voxels(pub(super) Arc<Volume>);

impl Voxels {
    /// A map that is free throughout, which takes almost no memory. A side may have up to 2^16
    /// voxels, and the whole up to 2^32, with each side rounded up to a multiple of 16.
    pub fn new(size: [usize; 3]) -> Result<Self, Error> {
        Ok(Self(Arc::new(Volume::new(size)?)))
    }

    /// Refuses a size that no voxel map can have, without building one.
    pub fn check_size(size: [usize; 3]) -> Result<(), Error> {
        Volume::check_size(size)
    }

    /// A map that is free but for these voxels.
    pub fn from_walls(
        size: [usize; 3],
        walls: impl IntoIterator<Item = Voxel>,
    ) -> Result<Self, Error> {
        let mut volume = Volume::new(size)?;
        for wall in walls {
            check_bounds("voxel", wall, volume.sides)?;
            volume.write(wall, WALL);
        }
        Ok(Self(Arc::new(volume)))
    }

    /// Stacks the cells of some grids, the first at z = 0. A floor that is smaller than the others
    /// is padded with walls. Their links and passages are not copied.
    pub fn from_floors(floors: &[Grid]) -> Result<Self, Error> {
        let most = |side: fn(&Grid) -> usize| floors.iter().map(side).max().unwrap_or(0);
        let mut volume = Volume::new([most(Grid::width), most(Grid::height), floors.len()])?;
        for voxel @ [x, y, z] in cells_in([0; 3], volume.sides.map(|side| side - 1)) {
            let ground = floors[z as usize].ground([x, y]);
            let class = ground.map_or(Ok(WALL), |ground| volume.class_for(ground))?;
            volume.write(voxel, class);
        }
        Ok(Self(Arc::new(volume)))
    }

    /// The cheapest path with every option at its default. See [`Searcher`] for the rest.
    pub fn path(&self, from: Voxel, to: Voxel) -> Result<Answer<Voxel>, Error> {
        Searcher::once(self, from, to)
    }

    /// Whether any voxel has this character, or any link this class.
    pub fn has_class(&self, class: char) -> bool {
        class.is_ascii() && self.0.palette[class as usize].0 > 0 || self.0.links.has_class(class)
    }

    /// The number of voxels along x, y and z.
    pub fn size(&self) -> [usize; 3] {
        self.0.sides.map(|side| side as usize)
    }

    /// A voxel's character, as in [`Grid::get`]. `None` off the map.
    pub fn get(&self, voxel: Voxel) -> Option<char> {
        is_inside(voxel, self.0.sides).then(|| self.0.ground(self.0.class(voxel)).class.into())
    }

    /// The cost of entering a voxel. `None` for a wall and off the map.
    pub fn cost(&self, voxel: Voxel) -> Option<f64> {
        self.get(voxel)
            .filter(|&class| class != '#')
            .map(|_| self.0.ground(self.0.class(voxel)).cost)
    }

    /// The number of voxels that are not walls.
    pub fn free_voxels(&self) -> u64 {
        self.0.palette.iter().map(|entry| entry.0).sum::<u64>()
            - self.0.palette[usize::from(WALL)].0
    }

    /// The number of edits made since the map was built.
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// The index of the first point of a path that can no longer be reached from the one before it.
    /// See [`Grid::first_break`].
    pub fn first_break(&self, path: &[Voxel], query: &Query<Voxel>) -> Option<usize> {
        query.check().and_then(|()| self.find_break(path, query)).unwrap_or(Some(0))
    }

    /// Whether the straight line between the centres of two free voxels neither crosses nor touches a wall.
    pub fn line_of_sight(&self, from: Voxel, to: Voxel) -> bool {
        Unit::new(&self.0, &Query::new(from, to).moves(Moves::Any))
            .is_ok_and(|unit| unit.with_rules(&self.0, |rules| rules.has_line_of_sight(from, to)))
    }

    /// Changes one voxel, to a character of a text grid or to a cost. A map can hold 128 different
    /// costs beyond 1 to 9.
    pub fn set(&mut self, voxel: Voxel, terrain: impl Terrain) -> Result<(), Error> {
        self.set_all(&[voxel], terrain)
    }

    /// Sets several voxels to the same terrain, as one edit. If any part of an edit is refused,
    /// nothing changes.
    pub fn set_all(&mut self, voxels: &[Voxel], terrain: impl Terrain) -> Result<(), Error> {
        voxels.iter().try_for_each(|&voxel| check_bounds("voxel", voxel, self.0.sides))?;
        self.write_all(voxels.iter().copied(), terrain)
    }

    /// Changes a box, given its first voxel and its size, as one edit.
    pub fn fill(
        &mut self,
        first: Voxel,
        size: [usize; 3],
        terrain: impl Terrain,
    ) -> Result<(), Error> {
        check_bounds("voxel", first, self.0.sides)?;
        let last = std::array::from_fn(|axis| {
            first[axis].saturating_add(i32::try_from(size[axis]).unwrap_or(i32::MAX) - 1)
        });
        if !size.contains(&0) {
            check_bounds("the box's far corner", last, self.0.sides)?;
        }
        self.write_all(cells_in(first, last), terrain)
    }

    /// Adds a link, such as a ladder. See [`Grid::add_link`].
    pub fn add_link(&mut self, link: Link<Voxel>) -> Result<(), Error> {
        self.edit_links(|links, sides| links.add(sides, link))
    }

    /// Removes the link with this id. Returns false if there is none.
    pub fn remove_link(&mut self, id: &str) -> bool {
        self.edit_links(|links, _| Ok(links.remove(id))) == Ok(true)
    }

    /// Adds a one-way link with no id and no class, or sets its cost. See [`Grid::link`].
    pub fn link(&mut self, from: Voxel, to: Voxel, cost: f64) -> Result<(), Error> {
        self.add_link(Link::new(from, to, cost))
    }

    /// Removes every link from one point to the other. One that led both ways still leads back.
    pub fn unlink(&mut self, from: Voxel, to: Voxel) -> Result<(), Error> {
        self.edit_links(|links, sides| links.unlink(sides, [from, to]))
    }

    /// Puts a thin wall or a one-way passage between two neighbours, or opens it. See
    /// [`Grid::set_passage`].
    pub fn set_passage(&mut self, from: Voxel, to: Voxel, passage: Passage) -> Result<(), Error> {
        self.edit_links(|links, sides| links.set_passage(sides, [from, to], passage))
    }

    /// Where each link leads from and to, and its cost. One that leads both ways comes twice.
    pub fn links(&self) -> impl Iterator<Item = (Voxel, Voxel, f64)> {
        self.0.links.list()
    }

    /// Whether any passage is closed or one-way.
    pub fn has_passages(&self) -> bool {
        self.0.links.has_passages()
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn write_all(
        &mut self,
        voxels: impl Iterator<Item = Voxel> + Clone,
        terrain: impl Terrain,
    ) -> Result<(), Error> {
        let Some([x, y, _]) = voxels.clone().next() else { return Ok(()) };
        let (ground, volume) = (terrain.ground([x, y])?, Arc::make_mut(&mut self.0));
        let class = volume.class_for(ground)?;
        voxels.for_each(|voxel| volume.write(voxel, class));
        volume.version += 1;
        volume.update_derived();
        Ok(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn edit_links<T>(
        &mut self,
        edit: impl FnOnce(&mut Links<3>, Voxel) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let volume = Arc::make_mut(&mut self.0);
        let edited = edit(Arc::make_mut(&mut volume.links), volume.sides);
        volume.version += u64::from(edited.is_ok());
        volume.update_derived();
        edited
    }
}

impl fmt::Debug for Voxels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.size();
        write!(f, "Voxels({x}x{y}x{z}, version {})", self.0.version)
    }
}
