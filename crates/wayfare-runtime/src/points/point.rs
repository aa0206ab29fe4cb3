//! A point as a user gave it, before it is known what kind of map it is on.

use std::fmt;

use serde_json::Value;
use wayfare::{Cell, ErrorKind, NavMesh, Node, Up};
use wayfare_formats::{GraphMap, GridMap, Id};

use crate::Error;

/// `[x, y]` or the text `x,y` on a grid, with a z too among voxels or on a 3D navmesh;
/// a node's id on a graph, or coordinates that snap to the nearest node.
#[derive(Clone, Debug, PartialEq)]
pub struct Point(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Json(Value),
    /// Coordinates, with zeros for those that the map lacks; or a node's number in place of its id.
    Plain([f64; 3]),
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Json(value) => value.fmt(f),
            Self::Plain([x, y, z]) if *z == 0.0 => write!(f, "{x},{y}"),
            Self::Plain([x, y, z]) => write!(f, "{x},{y},{z}"),
        }
    }
}

impl From<Value> for Point {
    fn from(value: Value) -> Self {
        Self(Form::Json(value))
    }
}

impl From<&str> for Point {
    fn from(text: &str) -> Self {
        Value::from(text).into()
    }
}

impl<const D: usize> From<[i32; D]> for Point {
    fn from(cell: [i32; D]) -> Self {
        Value::from(cell.as_slice()).into()
    }
}

impl<const D: usize> From<[f64; D]> for Point {
    fn from(point: [f64; D]) -> Self {
        Value::from(point.as_slice()).into()
    }
}

impl Point {
    pub(crate) fn plain(numbers: [f64; 3]) -> Self {
        Self(Form::Plain(numbers))
    }

    /// A point of a navmesh. One on a flat mesh is at height 0.
    pub(crate) fn on(&self, mesh: &NavMesh<3>) -> Result<[f64; 3], Error> {
        // A flat mesh that was saved in a 3D format has one height, and still takes points of two
        // numbers.
        let on_one_level = |[x, z]: [f64; 2]| {
            let [low, high] = mesh.bounds().map(|corner| corner[mesh.up().axis()]);
            (low == high).then(|| mesh.up().swap_with_y([x, low, z]))
        };
        let (point, form) = match mesh.is_flat() {
            true => (
                self.numbers().map(|[x, y]| [x, 0.0, y]),
                "a point on a flat navmesh is two numbers, such as 3.5,0 or [3.5, 0]",
            ),
            false => (
                self.numbers().or_else(|| self.numbers().and_then(on_one_level)),
                match mesh.up() {
                    Up::Y => {
                        "a point on a 3D navmesh is three numbers with Y up, such as 3.5,0,1 or [3.5, 0, 1]"
                    }
                    Up::Z => {
                        "a point on this navmesh is three numbers with Z up, such as 3.5,1,0 or [3.5, 1, 0]"
                    }
                },
            ),
        };
        point.ok_or_else(|| self.unreadable(form))
    }

    /// The cell of a grid, from a point in its file's own coordinates.
    pub(crate) fn cell_on(&self, map: &GridMap) -> Result<Cell, Error> {
        if map.axes.is_plain() {
            let is_metres = || map.axes.pose().is_some() && self.numbers::<2>().is_some();
            self.cell().map_err(|error| match is_metres() {
                true => Error::new(error.kind(), format!("{error}; for metres, add --world")),
                false => error,
            })
        } else if map.axes.is_in_metres() {
            map.axes.locate(
                self.decimals("a point is x and y in metres, such as 1.5,-0.25 or [1.5, -0.25]")?,
            )
        } else {
            map.axes.locate(self.cell()?.map(f64::from))
        }
    }

    /// Exactly `N` numbers. `form` says what they should be.
    pub(crate) fn decimals<const N: usize>(&self, form: &str) -> Result<[f64; N], Error> {
        self.numbers().ok_or_else(|| self.unreadable(form))
    }

    /// A cell or a voxel.
    pub(crate) fn cell<const D: usize>(&self) -> Result<[i32; D], Error> {
        self.integers(match D {
            2 => "a grid point is two whole numbers, the column and the row, such as 3,0 or [3, 0]",
            _ => "a voxel is three whole numbers, such as 3,0,1 or [3, 0, 1]",
        })
    }

    /// One point, or a list of them.
    pub(crate) fn list(value: &Value) -> Option<Vec<Self>> {
        let items = value.as_array()?;
        let is_one = items.first().is_some_and(Value::is_number);
        Some(if is_one {
            vec![value.clone().into()]
        } else {
            items.iter().cloned().map(Self::from).collect()
        })
    }

    pub(crate) fn node(&self, map: &GraphMap) -> Result<Node, Error> {
        match self.0 {
            Form::Json(ref id) => self.named_or_nearest(&Id::from(id), map),
            Form::Plain([x, 0.0, 0.0]) if x == f64::from(x as Node) => Ok(x as Node),
            Form::Plain([x, 0.0, 0.0]) => Err(Error::new(
                ErrorKind::UnknownNode,
                format!("the graph has no node {x}; count nodes from 0"),
            )),
            Form::Plain(_) => Err(self.unreadable("a node is one number")),
        }
    }

    /// Two or three numbers are coordinates, unless they could be an id of this graph. `@X,Y` is
    /// coordinates unless it is an id.
    fn named_or_nearest(&self, id: &Id, map: &GraphMap) -> Result<Node, Error> {
        if map.graph.position(0).is_some()
            && let Some(at) = self.xyz()
        {
            let hint = |message: &str| format!("{message}; for coordinates, write \"@X,Y\"");
            return match map.ids.look_like_coordinates() {
                true => map.ids.node(id).map_err(|error| error.reworded(hint)),
                false => map.node_at(at),
            };
        }
        map.ids.node(id).or_else(|error| {
            let marked = if let Id::Text(text) = id { text.strip_prefix('@') } else { None };
            map.node_at(marked.and_then(|text| Self::from(text).xyz()).ok_or(error)?)
        })
    }

    fn xyz(&self) -> Option<[f64; 3]> {
        self.numbers().map(|[x, y]| [x, y, 0.0]).or_else(|| self.numbers())
    }

    fn numbers<const N: usize>(&self) -> Option<[f64; N]> {
        let parse =
            |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let numbers: Option<Vec<f64>> = match &self.0 {
            Form::Plain(all) => {
                let (used, rest) = all.split_first_chunk()?;
                let is_sound =
                    used.iter().all(|at| at.is_finite()) && rest.iter().all(|&at| at == 0.0);
                return is_sound.then_some(*used);
            }
            Form::Json(Value::String(text)) => {
                text.trim().trim_matches(['(', '[', ']', ')']).split(',').map(parse).collect()
            }
            Form::Json(Value::Array(items)) => {
                items.iter().map(|item| item.as_f64().or_else(|| parse(item.as_str()?))).collect()
            }
            Form::Json(_) => None,
        };
        numbers?.try_into().ok()
    }

    fn unreadable(&self, form: &str) -> Error {
        Error::bad_input(format!("cannot read {}; {form}", self.0))
    }

    /// Exactly `N` whole numbers. `form` says what they should be.
    pub(crate) fn integers<const N: usize>(&self, form: &str) -> Result<[i32; N], Error> {
        let numbers = (self.numbers::<N>())
            .filter(|numbers| numbers.iter().all(|number| number.fract() == 0.0))
            .ok_or_else(|| self.unreadable(form))?;
        if numbers.iter().any(|number| number.abs() > f64::from(i32::MAX)) {
            let message =
                format!("{} is outside any grid; count cells from 0 at the top left", self.0);
            return Err(Error::new(ErrorKind::OutOfBounds, message));
        }
        Ok(numbers.map(|number| number as i32))
    }
}

pub(crate) fn read_all<P>(
    points: &[Point],
    read: impl Fn(&Point) -> Result<P, Error>,
) -> Result<Vec<P>, Error> {
    points.iter().map(read).collect()
}

/// A point on some kind of map.
pub(crate) trait Coordinates: Copy + 'static {
    /// Its coordinates, for a point that has any. A cell's z is 0.
    fn coordinates(self) -> [i32; 3] {
        [0; 3]
    }
}

impl Coordinates for () {}
impl Coordinates for Node {}
impl Coordinates for [f64; 3] {}

impl<const D: usize> Coordinates for [i32; D] {
    fn coordinates(self) -> [i32; 3] {
        std::array::from_fn(|axis| self.get(axis).copied().unwrap_or(0))
    }
}
