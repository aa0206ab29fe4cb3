//! Changing a map. An edit that is refused changes nothing.

use wayfare_formats::Map;

use super::{MapHandle, Xyz, points};
use crate::edit::selection::Selection;
use crate::edit::{Change, Ground};
use crate::points::point::read_all;
use crate::{Edit, Error, Point};

impl MapHandle {
    /// Sets some cells or voxels.
    pub fn set(&self, cells: &[Xyz], ground: Ground) -> Result<(), Error> {
        self.apply(Change::Set(ground, Selection { cells: points(cells), rectangle: None }))
    }

    /// Sets a rectangle, or a box of voxels.
    pub fn fill(&self, first: Xyz, size: Xyz, ground: Ground) -> Result<(), Error> {
        let used = self.shape().dimensions;
        let rectangle = serde_json::json!([&first[..used], &size[..used]].concat());
        let area = Selection { cells: Vec::new(), rectangle: Some(rectangle.into()) };
        self.apply(Change::Set(ground, area))
    }

    /// Sets a one-way link or arc or, with no cost, removes it.
    pub fn link(&self, ends: [Xyz; 2], cost: Option<f64>) -> Result<(), Error> {
        self.apply(Change::Link(ends.map(Point::plain), cost))
    }

    /// Sets the [`Passage`](wayfare::Passage) between two neighbours, by its name.
    pub fn set_passage(&self, ends: [Xyz; 2], state: &str) -> Result<(), Error> {
        self.apply(Change::Passage(ends.map(Point::plain), state.parse()?))
    }

    fn apply(&self, edit: Change) -> Result<(), Error> {
        self.edit(|map| Edit(edit).apply(map))
    }

    /// Cuts an obstacle out of a navmesh, and gives its id.
    pub fn add_obstacle(&self, outline: &[Xyz], margin: f64) -> Result<u64, Error> {
        self.edit(|map| {
            let Map::Mesh(map) = map else { return Err(no_obstacles()) };
            let outline = read_all(&points(outline), |point| point.on(&map.mesh))?;
            Ok(map.mesh.add_obstacle(&outline, margin)?.into())
        })
    }

    /// Takes an obstacle away.
    pub fn remove_obstacle(&self, id: u64) -> Result<(), Error> {
        self.edit(|map| {
            let Map::Mesh(map) = map else { return Err(no_obstacles()) };
            Ok(map.mesh.remove_obstacle(id.into()).map(drop)?)
        })
    }
}

fn no_obstacles() -> Error {
    Error::bad_input("only a navmesh has obstacles; set cells, or unlink nodes")
}
