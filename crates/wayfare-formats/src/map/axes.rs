//! Conversion between a file's coordinates and a grid's cells.

use wayfare::{Axial, Cell, ErrorKind, HexLayout};

use crate::error::Error;

/// The coordinates of a grid's file, which may differ from those of its [`Grid`](wayfare::Grid). An
/// infinite map has negative tiles. The diamonds of a staggered map are the squares of a larger
/// grid that is rotated by 45 degrees. A ROS map has metres.
///
/// A *tile* is a column and a row of the file. A *point* is what a user passes and receives: a
/// tile, or metres if the map was opened with [`world`](crate::OpenOptions::world).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    first: Cell,
    size: [usize; 2],
    /// Which rows or columns of diamonds are shifted.
    pub(crate) stagger: Option<HexLayout>,
    pub(crate) pose: Option<Pose>,
    pub(crate) is_in_metres: bool,
    /// A cell is its rotated tile minus this offset.
    offset: Cell,
}

/// Where a ROS map lies in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The side of a pixel, in metres.
    pub resolution: f64,
    /// The lower-left corner in metres, and the angle of the rows in radians, anticlockwise.
    pub origin: [f64; 3],
}

/// Large enough for any map, and small enough that sums of coordinates fit in an `i32`.
const MAX_COORDINATE: usize = 1 << 28;

impl Axes {
    /// The identity: each tile is the cell with the same coordinates.
    pub(crate) fn plain(size: [usize; 2]) -> Self {
        Self { first: [0, 0], size, stagger: None, pose: None, is_in_metres: false, offset: [0, 0] }
    }

    /// A rectangle of tiles whose top-left tile is `first`. `stagger` is for staggered diamonds,
    /// not hexes.
    pub(crate) fn new(
        first: Cell,
        size: [usize; 2],
        stagger: Option<HexLayout>,
    ) -> Result<Self, Error> {
        let ([x, y], [width, height]) = (first, size);
        let reach = [x.unsigned_abs() as usize, y.unsigned_abs() as usize, width, height];
        if width == 0 || height == 0 {
            return Err(Error::bad_input(format!(
                "the map is {width}x{height}; give it at least one cell"
            )));
        } else if reach.iter().any(|&reach| reach > MAX_COORDINATE) {
            return Err(Error::bad_input(format!(
                "the map is {width}x{height} from {x},{y}, past the limit of {MAX_COORDINATE} cells; use larger cells or split the map"
            )));
        }
        let mut axes = Self { first, stagger, ..Self::plain(size) };
        // The offset is even, so that the same rows and columns of hexes stay shifted.
        axes.offset = axes.span()[0].map(|min| min & !1);
        Ok(axes)
    }

    /// The top-left tile.
    pub fn first(&self) -> Cell {
        self.first
    }

    /// The columns and the rows of tiles.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Cell> + use<> {
        let ([left, top], [right, bottom]) = (self.first, self.last());
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]))
    }

    /// Where a ROS map lies in the world.
    pub fn pose(&self) -> Option<Pose> {
        self.pose
    }

    /// Whether points are metres.
    pub fn is_in_metres(&self) -> bool {
        self.is_in_metres
    }

    /// Converts a cost or a length from cells to world units.
    #[inline]
    pub fn to_world(&self, cells: f64) -> f64 {
        // Computed in nanometres, so that three pixels of 0.1 m are exactly 0.3.
        self.metres().map_or(cells, |pose| cells * pose.nanometres() / 1e9)
    }

    /// The inverse of [`to_world`](Self::to_world). It returns the greatest number of cells that
    /// converts to at most `world`, so a limit accepts every cost that is reported as within it.
    #[inline]
    pub fn to_cells(&self, world: f64) -> f64 {
        let Some(pose) = self.metres().filter(|_| world > 0.0 && world.is_finite()) else {
            return world;
        };
        let above = world * 1e9 / pose.nanometres() * (1.0 + 4.0 * f64::EPSILON);
        let candidates = std::iter::successors(Some(above), |cells| Some(cells.next_down()));
        candidates
            .take(16)
            .find(|&cells| self.to_world(cells) <= world)
            .unwrap_or(above.min(f64::MAX))
    }

    /// Whether the tiles are staggered diamonds.
    pub fn is_staggered(&self) -> bool {
        self.stagger.is_some()
    }

    /// Whether points and cells are the same, so that no conversion is needed.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.first == [0, 0] && self.stagger.is_none() && !self.is_in_metres
    }

    /// The grid's cell for a tile. `None` off the map.
    #[inline]
    pub fn cell(&self, tile: Cell) -> Option<Cell> {
        let [x, y] = self.index(tile).map(|_| self.rotated(tile))?;
        Some([x - self.offset[0], y - self.offset[1]])
    }

    /// The tile for a cell of the grid. The tile of a padding cell is outside the map.
    #[inline]
    pub fn tile(&self, [x, y]: Cell) -> Cell {
        let [u, v] = [x + self.offset[0], y + self.offset[1]];
        match self.stagger {
            None => [u, v],
            Some(layout) if shifts_rows(layout) => Axial { q: -v, r: u + v }.to_cell(layout),
            Some(layout) => Axial { q: u + v, r: -v }.to_cell(layout),
        }
    }

    /// The grid's cell at a point.
    pub fn locate(&self, point @ [x, y]: [f64; 2]) -> Result<Cell, Error> {
        let tile = match self.metres() {
            Some(pose) => {
                let [right, up] = pose.pixel_at(point);
                [right, self.size[1] as f64 - 1.0 - up]
            }
            None => point,
        };
        let is_tile = tile.iter().all(|at| at.fract() == 0.0);
        is_tile.then(|| self.cell(tile.map(|at| at as i32))).flatten().ok_or_else(|| {
            let message = format!(
                "{x},{y} is not on the map; use a point between its corners {}",
                self.corners()
            );
            Error::new(ErrorKind::OutOfBounds, message)
        })
    }

    /// For an error message: two opposite corners, or all four if the map is rotated.
    fn corners(&self) -> String {
        let Some(pose) = self.metres() else {
            let ([left, top], [right, bottom]) = (self.first, self.last());
            return format!("{left},{top} and {right},{bottom}");
        };
        let [width, height] = self.size.map(|side| side as f64);
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].into_iter();
        let corners = corners.step_by(if pose.origin[2] == 0.0 { 2 } else { 1 });
        let spelled =
            corners.map(|corner| pose.to_metres(corner)).map(|[x, y]| format!("{x:.3},{y:.3}"));
        format!("{} m", spelled.collect::<Vec<_>>().join(" and "))
    }

    /// The point for a position on the grid, where whole numbers are the centres of cells.
    pub fn point(&self, position: [f64; 2]) -> [f64; 2] {
        let cell = position.map(f64::floor);
        let [du, dv] = [position[0] - cell[0], position[1] - cell[1]];
        let [x, y] = match self.stagger {
            // A corner of a diamond lies between two tiles of the next row or column.
            Some(layout) if du != 0.0 || dv != 0.0 => {
                let [x, y] = self.tile([cell[0] as i32 + 1, cell[1] as i32]).map(f64::from);
                if shifts_rows(layout) { [x - dv, y] } else { [x, y - dv] }
            }
            _ => {
                let [x, y] = self.tile(cell.map(|at| at as i32)).map(f64::from);
                [x + du, y + dv]
            }
        };
        self.metres()
            .map_or([x, y], |pose| pose.to_metres([x + 0.5, self.size[1] as f64 - y - 0.5]))
    }

    /// The inverse of [`point`](Self::point). `None` for a point that is not a tile of staggered diamonds.
    pub fn position(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        if self.is_staggered() {
            return self.locate(point).ok().map(|cell| cell.map(f64::from));
        }
        let tile = self.metres().map_or(point, |pose| {
            let [right, up] = pose.to_pixels(point);
            // Metres are rounded, and the centres and the corners of cells must come back exactly.
            [right - 0.5, self.size[1] as f64 - up - 0.5].map(|at| {
                let half = (2.0 * at).round() / 2.0;
                if (at - half).abs() < 1e-3 { half } else { at }
            })
        });
        Some([0, 1].map(|axis| tile[axis] - f64::from(self.offset[axis])))
    }

    /// The width and the height of the grid that holds every tile.
    pub(crate) fn grid_size(&self) -> [usize; 2] {
        [0, 1].map(|axis| (self.span()[1][axis] - self.offset[axis]) as usize + 1)
    }

    /// The row-major index of a tile. `None` outside the map.
    #[inline]
    pub(crate) fn index(&self, tile: Cell) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| tile[axis].wrapping_sub(self.first[axis]) as u32 as usize);
        (x < self.size[0] && y < self.size[1]).then(|| y * self.size[0] + x)
    }

    fn metres(&self) -> Option<Pose> {
        self.pose.filter(|_| self.is_in_metres)
    }

    fn last(&self) -> Cell {
        [0, 1].map(|axis| self.first[axis] + self.size[axis] as i32 - 1)
    }

    /// Rotates a staggered tile, so that diamonds which share an edge differ by 1 along one axis.
    #[inline]
    fn rotated(&self, tile: Cell) -> Cell {
        let Some(layout) = self.stagger else { return tile };
        let Axial { q, r } = Axial::from_cell(tile, layout);
        [q + r, if shifts_rows(layout) { -q } else { -r }]
    }

    /// The minimum and maximum rotated coordinates. Both are found at corners of the map.
    fn span(&self) -> [Cell; 2] {
        let ([left, top], [right, bottom]) = (self.first, self.last());
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]]
            .map(|tile| self.rotated(tile));
        [i32::min, i32::max].map(|pick| {
            [0, 1].map(|axis| {
                corners.iter().fold(corners[0][axis], |best, corner| pick(best, corner[axis]))
            })
        })
    }
}

fn shifts_rows(layout: HexLayout) -> bool {
    matches!(layout, HexLayout::OddR | HexLayout::EvenR)
}

impl Pose {
    /// Validates the resolution and the origin.
    pub(crate) fn new(resolution: f64, origin: [f64; 3]) -> Result<Self, Error> {
        if !(1e-6..=1e6).contains(&resolution) {
            Err(Error::bad_input(format!(
                "resolution cannot be {resolution}; give the side of a pixel in metres, such as 0.05"
            )))
        } else if !origin.iter().all(|at| at.abs() <= 1e9) {
            Err(Error::bad_input(format!(
                "origin cannot be {origin:?}; give [x, y, yaw] in metres and radians, below 1e9"
            )))
        } else {
            Ok(Self { resolution, origin })
        }
    }

    /// The side of a pixel. It is a whole number unless the file gave more than nine decimals.
    fn nanometres(self) -> f64 {
        let exact = self.resolution * 1e9;
        if exact.round() / 1e9 == self.resolution { exact.round() } else { exact }
    }

    /// Converts pixels, measured right and up from the lower-left corner, to metres. Rounds to a
    /// nanometre.
    pub(crate) fn to_metres(self, [right, up]: [f64; 2]) -> [f64; 2] {
        let (Self { resolution, origin: [x, y, _] }, (sin, cos)) = (self, self.origin[2].sin_cos());
        [x + resolution * (right * cos - up * sin), y + resolution * (right * sin + up * cos)]
            .map(|at| (at * 1e9).round() / 1e9 + 0.0)
    }

    /// The pixel that a point is in, counted right and up from the lower-left one.
    pub(crate) fn pixel_at(self, point: [f64; 2]) -> [f64; 2] {
        self.to_pixels(point).map(|at| (at + 1e-9).floor())
    }

    fn to_pixels(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let ([dx, dy], (sin, cos)) =
            ([x - self.origin[0], y - self.origin[1]], self.origin[2].sin_cos());
        [dx * cos + dy * sin, dy * cos - dx * sin].map(|at| at / self.resolution)
    }
}
