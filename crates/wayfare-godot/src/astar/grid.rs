//! `WayfareAStarGrid2D`.

use std::f64::consts::SQRT_2;

use godot::prelude::*;
use wayfare::{Cell, Corners, ErrorKind, Moves, Query, Searcher};

use super::cells::Cells;
use super::returned::Returned;
use super::{Request, check_weight_scale, overrides, weighted};
use crate::enums::{self, numbered};
use crate::error::{Error, invalid_option, or_blank};

/// The rule for corners in each of Godot's diagonal modes.
const DIAGONAL_MODES: [Option<Corners>; 4] =
    [Some(Corners::Always), None, Some(Corners::OneSide), Some(Corners::Never)];
/// Each of Godot's heuristics, from the longer and the shorter side of a move.
const HEURISTICS: [fn(f64, f64) -> f64; 4] = [
    |long, short| (long * long + short * short).sqrt(),
    |long, short| long + short,
    |long, short| (long - short) + SQRT_2 * short,
    |long, _| long,
];
const EUCLIDEAN: i64 = 0;
/// For each of Godot's cell shapes, where the first cell is and where the axes point, in cell sizes.
const CELL_SHAPES: [[Vector2; 3]; 3] = [
    [Vector2::ZERO, Vector2::RIGHT, Vector2::DOWN],
    [Vector2::splat(0.5), Vector2::new(0.5, -0.5), Vector2::splat(0.5)],
    [Vector2::splat(0.5), Vector2::splat(0.5), Vector2::new(-0.5, 0.5)],
];

pub fn register_enums() {
    let register = enums::register::<WayfareAStarGrid2D>;
    register("Heuristic", "HEURISTIC", &["EUCLIDEAN", "MANHATTAN", "OCTILE", "CHEBYSHEV", "MAX"]);
    register("CellShape", "CELL_SHAPE", &["SQUARE", "ISOMETRIC_RIGHT", "ISOMETRIC_DOWN", "MAX"]);
    let modes = ["ALWAYS", "NEVER", "AT_LEAST_ONE_WALKABLE", "ONLY_IF_NO_OBSTACLES", "MAX"];
    register("DiagonalMode", "DIAGONAL_MODE", &modes);
}

/// A faster `AStarGrid2D`, with the same properties and methods. Change the class name and nothing else.
///
/// A path is always a cheapest one, even where an estimate is too high. Of several that cost the same,
/// it may be another one than Godot finds.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct WayfareAStarGrid2D {
    /// The cells that the grid has. Call `update` after changing it.
    #[var(set)]
    region: Rect2i,
    /// The size of `region`.
    #[var(get, set)]
    size: PhantomVar<Vector2i>,
    /// What is added to each position. Call `update` after changing it.
    #[var(set)]
    offset: Vector2,
    /// The distance between the positions of neighbours. Call `update` after changing it.
    #[var(set)]
    #[init(val = Vector2::ONE)]
    cell_size: Vector2,
    /// A `CellShape`, which says how positions are laid out. Call `update` after changing it.
    #[var(set)]
    cell_shape: i64,
    /// If true, weight scales are ignored, and a path lists only its ends and its corners.
    #[var(get = is_jumping_enabled)]
    jumping_enabled: bool,
    /// A `Heuristic`, which gives the length of a move.
    #[var(set)]
    default_compute_heuristic: i64,
    /// A `Heuristic`, which says what is closest to the goal, for a partial path.
    #[var(set)]
    default_estimate_heuristic: i64,
    /// A `DiagonalMode`, which says when a path may move diagonally.
    #[var(set)]
    diagonal_mode: i64,
    is_dirty: bool,
    cells: Cells,
    searcher: Searcher,
    base: Base<RefCounted>,
}

#[godot_api]
impl WayfareAStarGrid2D {
    #[func]
    fn set_region(&mut self, region: Rect2i) {
        or_blank(|| {
            let Rect2i { position, size } = region;
            let fits = |first: i32, side| side >= 0 && first.checked_add(side).is_some();
            if !(fits(position.x, size.x) && fits(position.y, size.y)) {
                return Err(invalid_option(format!(
                    "region cannot be {region}; use a size of 0 or more, and an end below 2^31"
                )));
            }
            self.is_dirty |= std::mem::replace(&mut self.region, region) != region;
            Ok(())
        })
    }

    #[func]
    fn get_size(&self) -> Vector2i {
        self.region.size
    }

    #[func]
    fn set_size(&mut self, size: Vector2i) {
        self.set_region(Rect2i { size, ..self.region });
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        self.is_dirty |= replace_vector(&mut self.offset, offset);
    }

    #[func]
    fn set_cell_size(&mut self, cell_size: Vector2) {
        self.is_dirty |= replace_vector(&mut self.cell_size, cell_size);
    }

    #[func]
    fn set_cell_shape(&mut self, cell_shape: i64) {
        self.is_dirty |= replace_enum("cell_shape", &mut self.cell_shape, cell_shape, &CELL_SHAPES);
    }

    #[func]
    fn is_jumping_enabled(&self) -> bool {
        self.jumping_enabled
    }

    #[func]
    fn set_default_compute_heuristic(&mut self, heuristic: i64) {
        replace_enum("a heuristic", &mut self.default_compute_heuristic, heuristic, &HEURISTICS);
    }

    #[func]
    fn set_default_estimate_heuristic(&mut self, heuristic: i64) {
        replace_enum("a heuristic", &mut self.default_estimate_heuristic, heuristic, &HEURISTICS);
    }

    #[func]
    fn set_diagonal_mode(&mut self, mode: i64) {
        replace_enum("diagonal_mode", &mut self.diagonal_mode, mode, &DIAGONAL_MODES);
    }

    /// Override this to give the length of a move. The grid then calls it for each move that it tries,
    /// which is far slower than `set_point_weight_scale`.
    #[func(virtual, gd_self)]
    fn compute_cost(this: Gd<Self>, from_id: Vector2i, to_id: Vector2i) -> Returned<f64> {
        Returned(distance(this.bind().default_compute_heuristic, from_id, to_id))
    }

    /// Override this to estimate the cost from a cell to the goal.
    #[func(virtual, gd_self)]
    fn estimate_cost(this: Gd<Self>, from_id: Vector2i, end_id: Vector2i) -> Returned<f64> {
        Returned(distance(this.bind().default_estimate_heuristic, from_id, end_id))
    }

    /// True if `update` must be called before the grid is used.
    #[func]
    fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// Applies the region, the offset and the size and shape of cells. If any has changed, every cell
    /// becomes open, with a weight scale of 1.
    #[func]
    fn update(&mut self) {
        or_blank(|| {
            if self.is_dirty {
                self.cells = Cells::new(self.region.size.to_array().map(|side| side as usize))?;
                self.is_dirty = false;
            }
            Ok(())
        })
    }

    /// Removes every cell.
    #[func]
    fn clear(&mut self) {
        (self.cells, self.region) = Default::default();
    }

    /// True if the region has this cell.
    #[func]
    fn is_in_bounds(&self, x: i32, y: i32) -> bool {
        self.is_in_boundsv(Vector2i::new(x, y))
    }

    /// True if the region has this cell.
    #[func]
    fn is_in_boundsv(&self, id: Vector2i) -> bool {
        self.region.contains_point(id)
    }

    /// Makes a cell a wall, or opens it.
    #[func]
    fn set_point_solid(&mut self, id: Vector2i, #[opt(default = true)] solid: bool) {
        or_blank(|| self.cell(id).map(|cell| self.cells.set_solid(cell, solid)))
    }

    /// True if a cell is a wall.
    #[func]
    fn is_point_solid(&self, id: Vector2i) -> bool {
        or_blank(|| Ok(self.cells.is_solid(self.cell(id)?)))
    }

    /// Sets what the length of a move into a cell is multiplied by.
    #[func]
    fn set_point_weight_scale(&mut self, id: Vector2i, weight_scale: real) {
        or_blank(|| {
            check_weight_scale(weight_scale)?;
            self.cell(id).map(|cell| self.cells.set_weight_scale(cell, weight_scale))
        })
    }

    /// What the length of a move into a cell is multiplied by.
    #[func]
    fn get_point_weight_scale(&self, id: Vector2i) -> real {
        or_blank(|| Ok(self.cells.weight_scale(self.cell(id)?)))
    }

    /// Calls `set_point_solid` for each cell of the grid in a rectangle.
    #[func]
    fn fill_solid_region(&mut self, region: Rect2i, #[opt(default = true)] solid: bool) {
        for cell in or_blank(|| self.cells_in(region).map(Some)).into_iter().flatten() {
            self.cells.set_solid(cell, solid);
        }
    }

    /// Calls `set_point_weight_scale` for each cell of the grid in a rectangle.
    #[func]
    fn fill_weight_scale_region(&mut self, region: Rect2i, weight_scale: real) {
        or_blank(|| {
            check_weight_scale(weight_scale)?;
            self.cells_in(region)?.for_each(|cell| self.cells.set_weight_scale(cell, weight_scale));
            Ok(())
        })
    }

    /// The position of a cell.
    #[func]
    fn get_point_position(&self, id: Vector2i) -> Vector2 {
        or_blank(|| Ok(self.position(self.cell(id)?)))
    }

    /// The `id`, `position`, `solid` and `weight_scale` of each cell of the grid in a rectangle.
    #[func]
    fn get_point_data_in_region(&self, region: Rect2i) -> Array<VarDictionary> {
        let data = |cell| {
            vdict! {
                "id" => self.id(cell),
                "position" => self.position(cell),
                "solid" => self.cells.is_solid(cell),
                "weight_scale" => self.cells.weight_scale(cell),
            }
        };
        or_blank(|| Ok(self.cells_in(region)?.map(data).collect()))
    }

    /// The cells of a cheapest path, or none if there is no path. A partial path ends as close to the
    /// goal as it can.
    #[func(gd_self)]
    fn get_id_path(
        this: Gd<Self>,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Array<Vector2i> {
        Self::list_path(this, [from_id, to_id], allow_partial_path, Self::id).as_slice().into()
    }

    /// The positions of the cells that `get_id_path` gives.
    #[func(gd_self)]
    fn get_point_path(
        this: Gd<Self>,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> PackedVector2Array {
        Self::list_path(this, [from_id, to_id], allow_partial_path, Self::position).into()
    }
}

impl WayfareAStarGrid2D {
    fn check_updated(&self) -> Result<(), Error> {
        match self.is_dirty {
            true => Err(Error::bad_input("the grid's layout has changed; call update() first")),
            false => Ok(()),
        }
    }

    fn cell(&self, id: Vector2i) -> Result<Cell, Error> {
        self.check_updated()?;
        if !self.is_in_boundsv(id) {
            let message =
                format!("{id} is outside the grid; use a cell of its region {}", self.region);
            return Err(Error::new(ErrorKind::OutOfBounds, message));
        }
        Ok((id - self.region.position).to_array())
    }

    fn id(&self, cell: Cell) -> Vector2i {
        self.region.position + Vector2i::from_array(cell)
    }

    fn position(&self, cell: Cell) -> Vector2 {
        let ([first, right, down], id) = (CELL_SHAPES[self.cell_shape as usize], self.id(cell));
        let along = (right * id.x as real + down * id.y as real) * self.cell_size;
        self.offset + (first * self.cell_size + along)
    }

    /// The cells of the grid that lie in a rectangle, row by row.
    fn cells_in(&self, area: Rect2i) -> Result<impl Iterator<Item = Cell> + use<>, Error> {
        self.check_updated()?;
        let [columns, rows] = [0, 1].map(|axis| {
            let along = |vector: Vector2i| i64::from(vector.to_array()[axis]);
            let clamped = |at: i64| at.clamp(0, along(self.region.size)) as i32;
            let first = along(area.position) - along(self.region.position);
            clamped(first)..clamped(first + along(area.size))
        });
        Ok(rows.flat_map(move |y| columns.clone().map(move |x| [x, y])))
    }

    fn list_path<T>(
        mut this: Gd<Self>,
        [from_id, to_id]: [Vector2i; 2],
        allows_partial: bool,
        convert: impl Fn(&Self, Cell) -> T,
    ) -> Vec<T> {
        or_blank(|| {
            let is_scripted = overrides(&this, &["_compute_cost", "_estimate_cost"]);
            let mut grid = this.bind_mut();
            let request =
                Request { from: grid.cell(from_id)?, to: grid.cell(to_id)?, allows_partial };
            let mut path = if grid.cells.is_solid(request.from) {
                Vec::new()
            } else if is_scripted {
                // The script may call the grid's methods.
                drop(grid);
                let path = Self::scripted_path(&this, request)?;
                grid = this.bind_mut();
                path
            } else {
                grid.path(request)?
            };
            if grid.jumping_enabled {
                path = corners_of(&path);
            }
            Ok(path.into_iter().map(|cell| convert(&grid, cell)).collect())
        })
    }

    fn path(&mut self, request: Request<Cell>) -> Result<Vec<Cell>, Error> {
        let corners = DIAGONAL_MODES[self.diagonal_mode as usize];
        let diagonal = distance(self.default_compute_heuristic, Vector2i::ZERO, Vector2i::ONE);
        // The engine's own `nearest` is far faster than a search of all that can be reached.
        let nearest = request.allows_partial && self.default_estimate_heuristic == EUCLIDEAN;
        let options = |query: Query<Cell>| match corners {
            Some(corners) => query.nearest(nearest).corners(corners).diagonal_cost(diagonal),
            None => query.nearest(nearest).moves(Moves::Four),
        };
        let (goal, heuristic) = (Vector2i::from_array(request.to), self.default_estimate_heuristic);
        let estimate = |cell: Cell| distance(heuristic, Vector2i::from_array(cell), goal);
        let grid = self.cells.grid(!self.jumping_enabled)?;
        request.solve((&mut self.searcher, grid), true, options, estimate)
    }

    fn scripted_path(this: &Gd<Self>, request: Request<Cell>) -> Result<Vec<Cell>, Error> {
        let region = this.bind().region;
        let id = |cell: Cell| region.position + Vector2i::from_array(cell);
        let successors = |&from: &Cell| {
            let grid = this.bind();
            // A script that replaces the cells in the middle of a search leaves it no moves.
            let is_current = grid.region == region && !grid.is_dirty;
            let scale = |to| if grid.jumping_enabled { 1.0 } else { grid.cells.weight_scale(to) };
            let cells = grid.cells.neighbours(from, DIAGONAL_MODES[grid.diagonal_mode as usize]);
            let moves = is_current.then(|| Vec::from_iter(cells.map(|to| (to, scale(to)))));
            drop(grid);
            moves.into_iter().flatten().map(move |(to, scale)| {
                (to, weighted(Self::compute_cost(this.clone(), id(from), id(to)).0, scale))
            })
        };
        let estimate = |from| Self::estimate_cost(this.clone(), id(from), id(request.to)).0;
        let space =
            wayfare::from_fn(successors).with_heuristic(|&from: &Cell, _: &Cell| estimate(from));
        let is_goal_open = !this.bind().cells.is_solid(request.to);
        request.solve((&mut Searcher::new(), &space), is_goal_open, |query| query, estimate)
    }
}

fn distance(heuristic: i64, from: Vector2i, to: Vector2i) -> f64 {
    let [dx, dy] = [from.x.abs_diff(to.x), from.y.abs_diff(to.y)];
    HEURISTICS[heuristic as usize](dx.max(dy).into(), dx.min(dy).into())
}

/// The ends of a path, and the cells at which it turns.
fn corners_of(path: &[Cell]) -> Vec<Cell> {
    let step =
        |index: usize| Vector2i::from_array(path[index + 1]) - Vector2i::from_array(path[index]);
    let is_corner =
        |&index: &usize| index == 0 || index + 1 == path.len() || step(index - 1) != step(index);
    (0..path.len()).filter(is_corner).map(|index| path[index]).collect()
}

/// Returns whether it has changed. As in Godot, a value that is nearly the same is ignored.
fn replace_vector(vector: &mut Vector2, new: Vector2) -> bool {
    let differs = !godot::builtin::math::ApproxEq::approx_eq(vector, &new);
    if differs {
        *vector = new;
    }
    differs
}

/// Returns whether it has changed. A number that has no value is an error.
fn replace_enum<T: Copy>(name: &str, number: &mut i64, new: i64, values: &[T]) -> bool {
    or_blank(|| numbered(name, new, values).map(|_| std::mem::replace(number, new) != new))
}
