//! Converting between a user's points and a crowd's.

use wayfare::ErrorKind;
use wayfare_formats::{Map, Pose};

use crate::handles::Xyz;
use crate::{Error, Point};

/// A crowd works in the engine's coordinates, with three numbers: `[x, 0, y]` in cells on a grid.
#[derive(Clone, Copy, Debug)]
pub enum Frame {
    /// A grid, with the tile of its cell 0,0, or a flat navmesh.
    Flat([f64; 2]),
    /// A grid in metres, whose y points up. `right` is the direction of its rows.
    Metres {
        corner: [f64; 2],
        right: [f64; 2],
        resolution: f64,
        rows: f64,
    },
    Spatial,
}

impl Frame {
    pub fn of(map: &Map) -> Result<Self, Error> {
        let kind = match map {
            Map::Mesh(map) if map.mesh.is_flat() => return Ok(Self::Flat([0.0; 2])),
            Map::Mesh(_) => return Ok(Self::Spatial),
            Map::Grid(map) if map.moves.is_some_and(|moves| moves.hex().is_some()) => "hexes",
            Map::Grid(map) if map.axes.is_staggered() => "staggered diamonds",
            Map::Grid(map) => {
                let Some(Pose { resolution, origin: [x, y, yaw], .. }) =
                    map.axes.pose().filter(|_| map.axes.is_in_metres())
                else {
                    return Ok(Self::Flat(map.axes.tile([0, 0]).map(f64::from)));
                };
                let (corner, right, rows) =
                    ([x, y], [yaw.cos(), yaw.sin()], map.grid.height() as f64);
                return Ok(Self::Metres { corner, right, resolution, rows });
            }
            Map::Voxels(_) => "voxels",
            Map::Graph(_) => "a graph",
        };
        let message = format!("agents cannot walk on {kind}; use a grid of squares, or a navmesh");
        Err(Error::new(ErrorKind::BadInput, message))
    }

    /// The length of one of the crowd's units, in the user's.
    pub fn scale(self) -> f64 {
        if let Self::Metres { resolution, .. } = self { resolution } else { 1.0 }
    }

    /// True if the user's y runs the other way round from the engine's.
    pub fn is_mirrored(self) -> bool {
        matches!(self, Self::Metres { .. })
    }

    /// A user's heading as the engine's, or the engine's as the user's, in degrees.
    pub fn heading(self, degrees: f64) -> f64 {
        let Self::Metres { right: [cos, sin], .. } = self else { return degrees };
        sin.atan2(cos).to_degrees() - degrees
    }

    /// How many numbers a user's point has.
    pub fn dimensions(self) -> usize {
        if matches!(self, Self::Spatial) { 3 } else { 2 }
    }

    pub fn read_point(self, map: &Map, point: &Point) -> Result<Xyz, Error> {
        if let Map::Mesh(map) = map {
            return point.on(&map.mesh);
        }
        let [x, y] =
            point.decimals("a position on a grid is two numbers, such as 3.5,0.5 or [3.5, 0.5]")?;
        Ok(match self {
            Self::Flat([left, top]) => [x - left, 0.0, y - top],
            Self::Metres { corner, rows, .. } => {
                let [right, _, down] = self.turned([x - corner[0], y - corner[1]]);
                [right, 0.0, rows + down]
            }
            Self::Spatial => [x, 0.0, y],
        })
    }

    pub fn read_velocity(self, velocity: &Point) -> Result<Xyz, Error> {
        match self {
            Self::Spatial => velocity.decimals("a velocity on this map is three numbers"),
            Self::Flat(_) | Self::Metres { .. } => velocity
                .decimals("a velocity on this map is two numbers")
                .map(|flat| self.turned(flat)),
        }
    }

    /// A user's level vector as the crowd's.
    fn turned(self, [x, y]: [f64; 2]) -> Xyz {
        let Self::Metres { right: [cos, sin], resolution, .. } = self else { return [x, 0.0, y] };
        [(x * cos + y * sin) / resolution, 0.0, (x * sin - y * cos) / resolution]
    }

    #[inline]
    pub fn point(self, point @ [x, _, y]: Xyz) -> Xyz {
        match self {
            Self::Flat([left, top]) => [x + left, y + top, 0.0],
            Self::Metres { corner, rows, .. } => {
                let [dx, dy, _] = self.velocity([x, 0.0, y - rows]);
                [corner[0] + dx, corner[1] + dy, 0.0]
            }
            Self::Spatial => point,
        }
    }

    #[inline]
    pub fn velocity(self, velocity @ [x, _, y]: Xyz) -> Xyz {
        match self {
            Self::Flat(_) => [x, y, 0.0],
            Self::Metres { right: [cos, sin], resolution, .. } => [
                (x * cos + y * sin) * resolution + 0.0,
                (x * sin - y * cos) * resolution + 0.0,
                0.0,
            ],
            Self::Spatial => velocity,
        }
    }
}
