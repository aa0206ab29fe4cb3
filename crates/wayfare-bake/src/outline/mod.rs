//! From polygons in the plane to a flat mesh.

mod arrangement;
mod offset;
mod strip_tree;
mod triangulation;
mod union;

use std::collections::{BTreeMap, BTreeSet};

use wayfare::{Cell, Error, Grid, Monitor, NavMesh, Passage};

use self::triangulation::{Role, Shape, ShapeTriangulation};
use crate::{MAX_COORDINATE, bad_input, is_coordinate, require};

type Point = [f64; 2];

/// A floor with obstacles on it. The polygons may be concave, wind either way, touch, overlap and
/// reach outside the floor. One that crosses itself covers what it encloses an odd number of times.
///
/// ```
/// let mesh = wayfare_bake::Outline::new([[0., 0.], [9., 0.], [9., 6.], [0., 6.]])
///     .obstacle([[4., -1.], [5., -1.], [5., 4.], [4., 4.]])
///     .bake(0.0)?;
/// assert_eq!(mesh.path([1., 0.], [8., 0.])?.cost(), Some(11.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outline {
    shapes: Vec<Shape>,
}

impl Outline {
    /// The floor inside a polygon.
    pub fn new(corners: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { shapes: vec![Shape::ring(Role::Floor('.'), corners)] }
    }

    /// The free cells of a grid, with their terrain classes, laid out as by [`NavMesh::from_grid`].
    /// Thin walls are kept, and links are left out. A one-way or diagonal passage is refused.
    pub fn from_grid(grid: &Grid) -> Result<Self, Error> {
        Self::from_grid_with(grid, Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn from_grid_with(grid: &Grid, monitor: Monitor) -> Result<Self, Error> {
        let mesh = NavMesh::from_grid_with(grid, monitor)?;
        // An edge between two polygons of one class appears in both directions, and is dropped.
        let mut classes = BTreeMap::<char, BTreeSet<_>>::new();
        for polygon in mesh.polygons() {
            let sides = classes.entry(mesh.area(polygon)?).or_default();
            for side in Shape::ring(Role::Obstacle, mesh.outline(polygon)?).sides {
                let [from, to] = side.map(|end| end.map(f64::to_bits));
                if !sides.remove(&[to, from]) {
                    sides.insert([from, to]);
                }
            }
        }
        let shapes = classes.into_iter().map(|(class, sides)| Shape {
            role: Role::Floor(class),
            sides: sides.iter().map(|side| side.map(|end| end.map(f64::from_bits))).collect(),
        });
        let thin_walls = grid.passages().map(|(from, to, passage)| thin_wall(from, to, passage));
        Ok(Self { shapes: shapes.map(Ok).chain(thin_walls).collect::<Result<_, _>>()? })
    }

    /// Moves every corner, for example into another coordinate system.
    #[must_use]
    pub fn transform(mut self, moved: impl Fn([f64; 2]) -> [f64; 2]) -> Self {
        let sides = self.shapes.iter_mut().flat_map(|shape| &mut shape.sides);
        sides.for_each(|side| *side = side.map(&moved));
        self
    }

    /// Adds an obstacle. One of two points is a wall with no thickness.
    #[must_use]
    pub fn obstacle(mut self, corners: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.shapes.push(Shape::ring(Role::Obstacle, corners));
        self
    }

    /// Gives a terrain class to the floor inside a polygon, over any given before.
    #[must_use]
    pub fn area(mut self, class: char, corners: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.shapes.push(Shape::ring(Role::Area(class), corners));
        self
    }

    /// Makes the mesh for an agent that keeps `radius` from every wall. Around a corner it may keep
    /// 2% more. With a radius of 0 the mesh has exactly the coordinates that were given.
    pub fn bake(&self, radius: f64) -> Result<NavMesh, Error> {
        self.bake_with(radius, Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn bake_with(&self, radius: f64, monitor: Monitor) -> Result<NavMesh, Error> {
        require("radius", radius, radius >= 0.0, "a length from 0")?;
        self.check()?;
        let first_end = if radius > 0.0 { 0.1 } else { 0.7 };
        let mut triangulation =
            ShapeTriangulation::new(&self.shapes, monitor.part(0.0, first_end))?;
        if triangulation.is_empty() {
            return Err(bad_input(
                "nothing is walkable: the outline has no area outside the obstacles; check their corners",
            ));
        }
        if radius > 0.0 {
            let strips =
                offset::shapes(&triangulation.walls(), radius, monitor.part(first_end, 0.3))?;
            let shapes = [self.shapes.clone(), strips].concat();
            triangulation = ShapeTriangulation::new(&shapes, monitor.part(0.3, 0.7))?;
        }
        if triangulation.is_empty() {
            return Err(bad_input(format!(
                "nothing is walkable: no place is {radius} from every wall; use a smaller radius"
            )));
        }
        triangulation.mesh(monitor.part(0.7, 1.0))
    }

    fn check(&self) -> Result<(), Error> {
        let (mut obstacles, mut areas) = (0.., 0..);
        for Shape { role, sides } in &self.shapes {
            let (name, number, least) = match role {
                Role::Floor(_) => ("the outline", None, 3),
                Role::Obstacle => ("obstacle", obstacles.next(), 2),
                Role::Area(_) => ("area", areas.next(), 3),
            };
            let name = || number.map_or(name.to_owned(), |number| format!("{name} {number}"));
            if let Some([corner, _]) = sides.iter().find(|side| !side[0].iter().all(is_coordinate))
            {
                return Err(bad_input(format!(
                    "{} has the corner {corner:?}; use numbers within {MAX_COORDINATE:e} of 0",
                    name()
                )));
            }
            if let Role::Area(class) = role
                && !matches!(class, '.' | '1'..='9' | 'a'..='z' | 'A'..='Z')
            {
                return Err(bad_input(format!(
                    "{} has the class {class:?}; use '.', a letter, or a digit from 1 to 9",
                    name()
                )));
            }
            if sides.iter().filter(|[from, to]| from != to).count() < least {
                let message = format!("{} has too few corners; give it {least} or more", name());
                return Err(bad_input(message));
            }
        }
        Ok(())
    }
}

/// The border between two cells, as an obstacle with no thickness.
fn thin_wall([x, y]: Cell, [to_x, to_y]: Cell, passage: Passage) -> Result<Shape, Error> {
    if passage != Passage::Closed || x != to_x && y != to_y {
        return Err(bad_input(format!(
            "a navmesh cannot hold the one-way or diagonal passage from {x},{y} to {to_x},{to_y}; open it, or search the grid"
        )));
    }
    let ends = [[x.max(to_x), y.max(to_y)], [x.min(to_x) + 1, y.min(to_y) + 1]];
    Ok(Shape::ring(Role::Obstacle, ends.map(|end| end.map(f64::from))))
}
