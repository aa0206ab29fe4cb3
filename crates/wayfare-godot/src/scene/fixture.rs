//! Obstacles and links: what their nodes ask for, and how that is put on a map.

use godot::prelude::*;
use wayfare::Cell;
use wayfare_runtime::handles::{CutData, LinkData, Xyz};

use super::cover::{WALL, cells_under};
use super::world::Surface;
use crate::error::{Error, invalid_option};
use crate::vector::from_xyz;

/// An obstacle or a link, in the coordinates of its region.
#[derive(Clone)]
pub struct Fixture {
    /// The outline of an obstacle, or the two ends of a link.
    pub points: Vec<Vector3>,
    /// Empty, or one character.
    pub class: GString,
    pub kind: FixtureKind,
}

#[derive(Clone, PartialEq)]
pub enum FixtureKind {
    Obstacle { height: Option<real> },
    Link { id: NodePath, enter_cost: real, travel_cost: real, both_ways: bool },
}

/// What takes a fixture off a map again.
pub enum Installed {
    Cells(Vec<Cell>, char),
    Obstacle(u64),
    Paint(u64),
    Link(String),
}

impl Fixture {
    /// True if they differ only by rounding, as they do while their region moves.
    pub fn is_same(&self, other: &Self) -> bool {
        let size =
            self.points.iter().fold(0.0, |size, &at| at.distance_to(self.points[0]).max(size));
        let is_near = |(a, &b): (&Vector3, _)| a.distance_to(b) <= 1e-3 * size;
        (&self.kind, &self.class, self.points.len())
            == (&other.kind, &other.class, other.points.len())
            && self.points.iter().zip(&other.points).all(is_near)
    }

    /// Puts it on a map, in place of what its owner had there.
    pub fn install(
        &self,
        surface: &mut Surface,
        owner: InstanceId,
        old: Option<Installed>,
    ) -> Result<Installed, Error> {
        let points = Vec::from_iter(self.points.iter().map(|&at| surface.placement.to_map(at)));
        let (class, is_obstacle) =
            (self.class(), matches!(self.kind, FixtureKind::Obstacle { .. }));
        let lattice = surface.lattice.filter(|_| is_obstacle);
        let cells = lattice.map(|lattice| cells_under(&surface.map, lattice, &points));
        match (old, &cells, &class) {
            // An obstacle that moves within its cells is no edit.
            (Some(Installed::Cells(old, shown)), Some(new), Ok(class))
                if old == *new && shown == class.unwrap_or(WALL) =>
            {
                return Ok(Installed::Cells(old, shown));
            }
            (Some(old), ..) => old.remove(surface, owner)?,
            (None, ..) => {}
        }
        let class = class?;
        match (&self.kind, cells) {
            (_, Some(cells)) => {
                let shown = class.unwrap_or(WALL);
                let mut cover = |&cell| surface.covers.add(&surface.map, cell, (owner, shown));
                cells.iter().try_for_each(&mut cover).map(|()| Installed::Cells(cells, shown))
            }
            (FixtureKind::Obstacle { height }, None) => cut(surface, &points, *height, class),
            (FixtureKind::Link { id, enter_cost, travel_cost, both_ways }, None) => {
                let length = from_xyz(points[0]).distance_to(from_xyz(points[1]));
                let cost = f64::from(*enter_cost) / surface.placement.scale()
                    + f64::from(length * travel_cost);
                let (id, class) = (id.to_string(), class.map(String::from));
                let data =
                    LinkData { id: Some(&id), class: class.as_deref(), both_ways: *both_ways };
                let ends = [points[0], points[1]].map(|end| surface.query_point(end));
                surface.map.add_link(ends, cost, data).map(|()| Installed::Link(id))
            }
        }
    }

    fn class(&self) -> Result<Option<char>, Error> {
        read_class("terrain_class", &self.class.to_string())
    }
}

/// Reads a terrain class. Empty text gives none.
pub fn read_class(name: &str, text: &str) -> Result<Option<char>, Error> {
    let is_class = |class: &char| class.is_ascii_alphanumeric() && !"0SG".contains(*class);
    match text.trim() {
        "" => Ok(None),
        class => class.parse().ok().filter(is_class).map(Some).ok_or_else(|| {
            invalid_option(format!(
                "{name} cannot be {text:?}; use one letter from a to z, or a cost from 1 to 9"
            ))
        }),
    }
}

fn cut(
    surface: &Surface,
    outline: &[Xyz],
    height: Option<real>,
    class: Option<char>,
) -> Result<Installed, Error> {
    let height = height.filter(|_| surface.map.shape().dimensions == 3);
    let height = height.map(|height| f64::from(height) / surface.placement.scale());
    match class {
        None => {
            let shape = CutData { outline, margin: surface.agent_radius()?, height };
            surface.map.add_obstacle(shape).map(Installed::Obstacle)
        }
        Some(class) => {
            let shape = CutData { outline, margin: 0.0, height };
            surface.map.paint(shape, &class.to_string()).map(Installed::Paint)
        }
    }
}

impl Installed {
    pub fn remove(
        self,
        Surface { map, covers, .. }: &mut Surface,
        owner: InstanceId,
    ) -> Result<(), Error> {
        match self {
            Self::Cells(cells, _) => {
                cells.into_iter().try_for_each(|cell| covers.remove(map, cell, owner))
            }
            Self::Obstacle(id) => map.remove_obstacle(id),
            Self::Paint(id) => map.remove_paint(id),
            Self::Link(id) => map.remove_link(&id),
        }
    }
}
