//! Points in the terms of a map's file, as JSON and as text.

use serde::ser::{Serialize, Serializer};
use wayfare::{Cell, Node, Voxel};
use wayfare_formats::{Axes, Ids};

use crate::MapPoint;

/// A list of the engine's points, with what is needed to write them in the user's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PointList<'a> {
    Cells(&'a [Cell], &'a Axes),
    /// An any-angle path on a grid, and its cells.
    Polyline(&'a [[f64; 2]], &'a [Cell], &'a Axes),
    Voxels(&'a [Voxel]),
    Nodes(&'a [Node], &'a Ids),
    /// Says whether the navmesh is flat.
    Positions(&'a [[f64; 3]], bool),
}

/// A point of a navmesh, and whether that is flat.
pub(crate) struct Position(pub [f64; 3], pub bool);

impl Position {
    pub fn coordinates(&self) -> impl Iterator<Item = f64> + use<> {
        self.0.into_iter().step_by(if self.1 { 2 } else { 1 })
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.coordinates().map(Number))
    }
}

/// A position as it would be typed, to four decimals.
pub(crate) fn spelled(coordinates: impl IntoIterator<Item = f64>) -> String {
    let rounded = coordinates.into_iter().map(|at| ((at * 1e4).round() / 1e4 + 0.0).to_string());
    rounded.collect::<Vec<_>>().join(",")
}

impl<'a> PointList<'a> {
    /// The coordinates of the grid that they are on, if they are on one.
    #[inline]
    pub fn axes(&self) -> Option<&'a Axes> {
        match *self {
            Self::Cells(_, axes) | Self::Polyline(_, _, axes) => Some(axes),
            Self::Voxels(_) | Self::Nodes(..) | Self::Positions(..) => None,
        }
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Cells(cells, axes) => {
                cells.iter().map(|&cell| spelled(cell_point(cell, axes))).collect()
            }
            Self::Polyline(points, _, axes) => {
                points.iter().map(|&point| spelled(axes.point(point))).collect()
            }
            Self::Voxels(voxels) => voxels.iter().map(|[x, y, z]| format!("{x},{y},{z}")).collect(),
            Self::Nodes(nodes, ids) => nodes.iter().map(|&node| ids.id(node).to_string()).collect(),
            Self::Positions(points, is_flat) => points
                .iter()
                .map(|&point| spelled(Position(point, *is_flat).coordinates()))
                .collect(),
        }
    }

    /// With a polyline, the cells that it crosses.
    pub fn points(&self) -> Vec<MapPoint> {
        fn all<P: Copy + Into<MapPoint>>(points: &[P]) -> Vec<MapPoint> {
            points.iter().map(|&point| point.into()).collect()
        }
        match *self {
            Self::Cells(cells, _) | Self::Polyline(_, cells, _) => all(cells),
            Self::Voxels(voxels) => all(voxels),
            Self::Nodes(nodes, _) => all(nodes),
            Self::Positions(points, _) => all(points),
        }
    }

    /// Replaces `out` with each point as three numbers. Returns true if they are cells, voxels or
    /// nodes, and so whole numbers.
    pub fn write_plain(&self, out: &mut Vec<[f64; 3]>) -> bool {
        out.clear();
        let padded = |[x, y]: [f64; 2]| [x, y, 0.0];
        match *self {
            Self::Cells(cells, axes) if axes.is_plain() => {
                out.extend(cells.iter().map(|cell| padded(cell.map(f64::from))))
            }
            Self::Cells(cells, axes) => {
                out.extend(cells.iter().map(|&cell| padded(cell_point(cell, axes))))
            }
            Self::Polyline(points, _, axes) => {
                out.extend(points.iter().map(|&point| padded(axes.point(point))))
            }
            Self::Voxels(voxels) => out.extend(voxels.iter().map(|voxel| voxel.map(f64::from))),
            Self::Nodes(nodes, _) => out.extend(nodes.iter().map(|&node| [node.into(), 0.0, 0.0])),
            Self::Positions(points, true) => {
                out.extend(points.iter().map(|&[x, _, z]| padded([x, z])))
            }
            Self::Positions(points, false) => out.extend(points),
        }
        match self {
            Self::Cells(_, axes) => !axes.is_in_metres(),
            Self::Voxels(_) | Self::Nodes(..) => true,
            Self::Polyline(..) | Self::Positions(..) => false,
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Cells(cells, _) => cells.len(),
            Self::Polyline(points, ..) => points.len(),
            Self::Voxels(voxels) => voxels.len(),
            Self::Nodes(nodes, _) => nodes.len(),
            Self::Positions(points, _) => points.len(),
        }
    }
}

impl Serialize for PointList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cells(cells, axes) if axes.is_plain() => cells.serialize(serializer),
            Self::Cells(cells, axes) => {
                serializer.collect_seq(cells.iter().map(|&cell| cell_point(cell, axes).map(Number)))
            }
            Self::Polyline(points, _, axes) => {
                serializer.collect_seq(points.iter().map(|&point| axes.point(point).map(Number)))
            }
            Self::Voxels(voxels) => voxels.serialize(serializer),
            Self::Positions(points, is_flat) => {
                serializer.collect_seq(points.iter().map(|&point| Position(point, *is_flat)))
            }
            Self::Nodes(nodes, ids) => {
                serializer.collect_seq(nodes.iter().map(|&node| ids.id(node)))
            }
        }
    }
}

/// A number for people: to six decimals, or in full where that would hide it.
///
/// ```
/// assert_eq!([-20.0, 1.0 / 3.0, 2e-9].map(wayfare_runtime::short), ["-20", "0.333333", "2e-9"]);
/// ```
pub fn short(number: f64) -> String {
    if number != 0.0 && !(1e-3..1e15).contains(&number.abs()) {
        return format!("{number:e}");
    }
    format!("{number:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Writes 5 rather than 5.0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                serializer.serialize_i64(whole as i64)
            }
            number => serializer.serialize_f64(number),
        }
    }
}

/// The point that a user writes for a cell.
#[inline]
pub(crate) fn cell_point(cell: Cell, axes: &Axes) -> [f64; 2] {
    let place = cell.map(f64::from);
    if axes.is_plain() { place } else { axes.point(place) }
}
