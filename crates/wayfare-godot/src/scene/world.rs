//! The maps of a region, with the obstacles, links and agents that are on them.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use wayfare::{ErrorKind, OptionValue, QueryOption};
use wayfare_runtime::handles::{MapHandle, Shape, Xyz};
use wayfare_runtime::{Map, Options};

use super::cover::{Covers, point};
use super::crowd::Agents;
use super::fixture::{Fixture, Installed};
use super::placement::{Lattice, Placement};
use crate::error::Error;
use crate::map::coordinates::{Coordinates, read_vector, write_vectors};
use crate::vector::from_xyz;

/// A map, and where it lies in its region.
pub struct Surface {
    pub map: MapHandle,
    pub placement: Placement,
    /// `None` for a navmesh.
    pub lattice: Option<Lattice>,
    pub covers: Covers,
}

impl Surface {
    pub fn new(map: MapHandle, placement: Placement, lattice: Option<Lattice>) -> Self {
        Self { map, placement, lattice, covers: Covers::default() }
    }

    /// What a query calls a position. On a grid that is the cell there.
    pub fn query_point(&self, position: Xyz) -> Xyz {
        self.lattice.map_or(position, |lattice| point(lattice.cell_at(position)))
    }

    /// The position of a point that a query gives. On a grid, whole numbers are the centres of cells.
    pub fn position(&self, point @ [x, y, _]: Xyz) -> Xyz {
        self.lattice.map_or(point, |lattice| {
            let [centre_x, centre_y, _] = lattice.centre([x as i32, y as i32]);
            [centre_x + x.fract(), centre_y + y.fract(), 0.0]
        })
    }

    /// How far a navmesh already keeps from walls.
    pub fn agent_radius(&self) -> Result<f64, Error> {
        Ok(if let Map::Mesh(map) = &*self.map.map()? { map.mesh.agent_radius() } else { 0.0 })
    }
}

/// When a region replaces its maps it makes a new world, and its members then put themselves on that.
pub struct World {
    /// Queries use the first, and agents the last. There are two only on hexes, which crowds do not walk on.
    pub surfaces: Vec<Surface>,
    pub agents: Agents,
    /// From global coordinates to the region's.
    pub to_region: Transform3D,
    to_global: Transform3D,
    fixtures: FxHashMap<InstanceId, Placed>,
    /// True while the source may have ground that the map has not got yet.
    pub is_behind: bool,
}

struct Placed {
    fixture: Fixture,
    /// For each surface.
    installed: Vec<Option<Installed>>,
    /// Why the map refused it, and the version that the map had.
    refusal: Option<(Error, u64)>,
}

impl World {
    pub fn new(surfaces: Vec<Surface>) -> Result<Self, Error> {
        let agents = Agents::new(&surfaces[surfaces.len() - 1])?;
        let [to_region, to_global] = [Transform3D::IDENTITY; 2];
        Ok(Self {
            surfaces,
            agents,
            to_region,
            to_global,
            fixtures: FxHashMap::default(),
            is_behind: false,
        })
    }

    pub fn set_global_transform(&mut self, to_global: Transform3D) {
        if to_global != self.to_global {
            (self.to_global, self.to_region) = (to_global, to_global.affine_inverse());
            self.agents
                .set_placement(self.surfaces[self.surfaces.len() - 1].placement.under(to_global));
        }
    }

    /// Adds, changes or with `None` removes the fixture of a node. One that is refused is tried again when
    /// it or the map changes.
    pub fn set_fixture(
        &mut self,
        owner: InstanceId,
        fixture: Option<Fixture>,
    ) -> Result<(), Error> {
        let is_current = |old: &&Placed| {
            fixture.as_ref().is_some_and(|new| old.fixture.is_same(new))
                && old.refusal.as_ref().is_none_or(|refusal| refusal.1 == self.version())
        };
        let result = match self.fixtures.get(&owner).filter(is_current) {
            Some(old) => old.refusal.clone().map_or(Ok(()), |refusal| Err(refusal.0)),
            None => self.replace_fixture(owner, fixture),
        };
        // A link may have come with its floor, which is still to be baked.
        let may_fit = |error: &Error| self.is_behind && error.kind() == ErrorKind::OutOfBounds;
        result.or_else(|error| if may_fit(&error) { Ok(()) } else { Err(error) })
    }

    fn replace_fixture(
        &mut self,
        owner: InstanceId,
        fixture: Option<Fixture>,
    ) -> Result<(), Error> {
        let mut installed =
            self.fixtures.remove(&owner).map(|old| old.installed).unwrap_or_default();
        installed.resize_with(self.surfaces.len(), || None);
        let result = self.surfaces.iter_mut().zip(&mut installed).try_for_each(
            |(surface, installed)| match (&fixture, installed.take()) {
                (Some(new), old) => {
                    new.install(surface, owner, old).map(|new| *installed = Some(new))
                }
                (None, old) => old.map_or(Ok(()), |old| old.remove(surface, owner)),
            },
        );
        let refusal = result.clone().err().map(|error| (error, self.version()));
        self.fixtures
            .extend(fixture.map(|fixture| (owner, Placed { fixture, installed, refusal })));
        result
    }

    /// The number of edits that the map for queries has had.
    pub fn version(&self) -> u64 {
        self.surfaces[0].map.version().unwrap_or(0)
    }

    pub fn global_coordinates(&self, dimensions: usize) -> GlobalCoordinates<'_> {
        let surface = &self.surfaces[0];
        GlobalCoordinates {
            surface,
            placement: surface.placement.under(self.to_global),
            dimensions,
        }
    }
}

/// Points as global positions.
pub struct GlobalCoordinates<'a> {
    pub surface: &'a Surface,
    placement: Placement,
    dimensions: usize,
}

impl GlobalCoordinates<'_> {
    pub fn to_map(&self, global: Vector3) -> Xyz {
        self.surface.query_point(self.placement.to_map(global))
    }

    /// As `to_map`, but a position beyond a grid is refused here, with the name that the script gave it.
    pub fn locate(&self, global: Vector3, name: &Variant) -> Result<Xyz, Error> {
        let (point, Shape { first, size, .. }) = (self.to_map(global), self.surface.map.shape());
        let is_within = |axis: usize| {
            (0.0..size[axis] as f64).contains(&(point[axis] - f64::from(first[axis])))
        };
        if self.surface.lattice.is_none() || (0..2).all(is_within) {
            return Ok(point);
        }
        let message = format!("{name} is outside the map; use a point on one of its cells");
        Err(Error::new(ErrorKind::OutOfBounds, message))
    }

    pub fn to_global(&self, point: Xyz) -> Vector3 {
        self.placement.to_scene(self.surface.position(point))
    }
}

impl Coordinates for GlobalCoordinates<'_> {
    fn read(&self, point: &Variant) -> Result<Xyz, Error> {
        self.locate(from_xyz(read_vector(point, self.dimensions)?), point)
    }

    fn write_all(&self, points: &[Xyz], _: bool) -> Variant {
        write_vectors(points.iter().map(|&point| self.to_global(point)), self.dimensions)
    }

    /// A body can stand closer to a wall than a baked mesh reaches, so the ends of a path snap that far.
    fn default_options(&self) -> Result<Options, Error> {
        let (mut options, reach) = (Options::default(), 2.0 * self.surface.agent_radius()?);
        options.set(QueryOption::Snap, Some(OptionValue::Number(reach))).map(|()| options)
    }
}
