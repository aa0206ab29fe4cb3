//! Changing a map. An edit that is refused changes nothing.

use wayfare_formats::Map;

use super::{World, Xyz, points};
use crate::area::Area;
use crate::edit::Kind;
use crate::point::read_all;
use crate::{Edit, Error, Point};

/// What cells become.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    /// A character of a text grid.
    Character(char),
    /// The cost of entering one.
    Cost(f64),
}

impl World {
    /// Sets some cells or voxels.
    pub fn set(&self, cells: &[Xyz], ground: Ground) -> Result<(), Error> {
        self.paint(Area { cells: points(cells), rectangle: None }, ground)
    }

    /// Sets a rectangle, or a box of voxels.
    pub fn fill(&self, first: Xyz, size: Xyz, ground: Ground) -> Result<(), Error> {
        let used = self.shape().dimensions;
        let rectangle = serde_json::json!([&first[..used], &size[..used]].concat());
        self.paint(Area { cells: Vec::new(), rectangle: Some(rectangle.into()) }, ground)
    }

    fn paint(&self, area: Area, ground: Ground) -> Result<(), Error> {
        self.apply(match ground {
            Ground::Character(character) => Kind::Character(character, area),
            Ground::Cost(cost) => Kind::Cost(cost, area),
        })
    }

    /// Sets a one-way link or arc or, with no cost, removes it.
    pub fn link(&self, ends: [Xyz; 2], cost: Option<f64>) -> Result<(), Error> {
        self.apply(Kind::Link(ends.map(Point::plain), cost))
    }

    /// Sets the [`Passage`](wayfare::Passage) between two neighbours, by its name.
    pub fn set_passage(&self, ends: [Xyz; 2], state: &str) -> Result<(), Error> {
        self.apply(Kind::Passage(ends.map(Point::plain), state.parse()?))
    }

    fn apply(&self, edit: Kind) -> Result<(), Error> {
        Edit(edit).apply(&mut self.map_mut())
    }

    /// Cuts an obstacle out of a navmesh, and gives its id.
    pub fn add_obstacle(&self, outline: &[Xyz], margin: f64) -> Result<u64, Error> {
        let Map::Mesh(map) = &mut *self.map_mut() else { return Err(no_obstacles()) };
        let outline = read_all(&points(outline), |point| point.on(&map.mesh))?;
        Ok(map.mesh.add_obstacle(&outline, margin)?.into())
    }

    /// Takes an obstacle away.
    pub fn remove_obstacle(&self, id: u64) -> Result<(), Error> {
        let Map::Mesh(map) = &mut *self.map_mut() else { return Err(no_obstacles()) };
        map.mesh.remove_obstacle(id.into())?;
        Ok(())
    }
}

fn no_obstacles() -> Error {
    Error::bad_input("only a navmesh has obstacles; set cells, or unlink nodes")
}
