//! The queries and the paths of a grid. The engine plans for the smallest square that holds the agent's disc.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use wayfare::{Answer, Cell, Corners, Error, FlowField, Grid, Link, Points, Query};

use super::engine::{Errand, with_costs, with_ending};
use super::path::Path;
use crate::geometry::{Disc, Point, Rect, Vec2};
use crate::options::AgentOptions;
use crate::route::RouteLink;
use crate::status::AgentReason;
use crate::surface::{Ground, Location, Surface, cell_cost, cell_of, centre_of};

pub fn size_for(radius: f64) -> u32 {
    (2.0 * radius - 1e-9).ceil().max(1.0) as u32
}

/// The size of the square that passes each diagonal gap that the disc does.
fn squeezed_size(radius: f64) -> u32 {
    size_for(radius / SQRT_2)
}

/// True if the agent's disc passes some gaps that its square does not.
pub fn may_squeeze(surface: &Surface, radius: f64) -> bool {
    matches!(surface, Surface::Grid(_)) && squeezed_size(radius) < size_for(radius)
}

fn size_of(errand: Errand) -> u32 {
    (if errand.squeeze.is_some() { squeezed_size } else { size_for })(errand.options.radius)
}

/// The first cell of the square whose centre is closest to a position.
fn square_at(at: Vec2, size: u32) -> Cell {
    cell_of(at + (0.5 - f64::from(size) / 2.0))
}

/// The first cell of the closest free square that can be walked to from a location.
fn free_square(grid: &Grid, ground: &mut Ground, place: Location, size: u32) -> Option<Cell> {
    let ([x, y], side, costs) = (square_at(place.point.at, size), size as i32, ground.costs);
    let mut squares: [Cell; 9] =
        std::array::from_fn(|nth| [x - 1 + nth as i32 % 3, y - 1 + nth as i32 / 3]);
    squares.sort_by_key(|&cell| centre_of(cell, size).distance_squared(place.point.at).to_bits());
    squares.into_iter().find(|&first @ [x, y]| {
        (0..side * side)
            .all(|nth| cell_cost(grid, costs, [x + nth % side, y + nth / side]).is_finite())
            && ground.walk(place, centre_of(first, size), 0.0).is_some()
    })
}

/// Sets the agent's costs on a query, with the cells that are closed besides.
fn with_ground(
    query: Query<Cell>,
    options: &AgentOptions,
    discs: Vec<Disc>,
    closed: Vec<Cell>,
) -> Query<Cell> {
    let (query, costs) = (with_costs(query, options), Arc::clone(&options.costs));
    if costs.overlay.is_empty() && discs.is_empty() && closed.is_empty() {
        return query;
    }
    let boxes = discs
        .iter()
        .map(|disc| Rect { low: disc.centre.at, high: disc.centre.at }.grown(disc.radius + 1.0));
    let bounds = boxes.reduce(Rect::union);
    query.overlay(move |cell| {
        let (low, high) = (centre_of(cell, 0), centre_of(cell, 2));
        let covers = |disc: &Disc| {
            disc.centre.at.clamp(low, high).distance(disc.centre.at) < 0.9 * disc.radius
        };
        let is_jammed =
            bounds.is_some_and(|bounds| bounds.contains(low)) && discs.iter().any(covers);
        if is_jammed || closed.binary_search(&cell).is_ok() {
            f64::INFINITY
        } else {
            costs.extra(cell)
        }
    })
}

pub fn query(grid: &Grid, ground: &mut Ground, errand: Errand) -> Result<Query<Cell>, AgentReason> {
    let (Errand { options, ends, jam, squeeze }, size) = (errand, size_of(errand));
    let from = free_square(grid, ground, ends.start, size).ok_or(AgentReason::StartBlocked)?;
    let last = [grid.width(), grid.height()].map(|side| side as i32 - 1);
    let to = ends.target.and_then(|target| free_square(grid, ground, target, size)).unwrap_or_else(
        || {
            let cell = square_at(ends.goal.at, size);
            [0, 1].map(|axis| cell[axis].clamp(0, last[axis]))
        },
    );
    let query = match squeeze {
        Some(_) => Query::new(from, to).corners(Corners::OneSide),
        None => Query::new(from, to).points(Points::Corners),
    };
    let discs = jam.map_or(Vec::new(), |jam| jam.discs.clone());
    let closed = squeeze.map_or(Vec::new(), |squeeze| squeeze.closed.clone());
    Ok(with_ending(with_ground(query.size(size), options, discs, closed), errand))
}

fn route_link(index: usize, link: Link<Cell>) -> RouteLink {
    RouteLink { index, cost: link.cost, id: link.id, class: link.class }
}

pub fn path_of(grid: &Grid, answer: &Answer<Cell>, errand: Errand) -> Option<Path> {
    let (cells, size) = (answer.path()?, size_of(errand));
    let links = answer.links().iter().filter_map(|taken| {
        let link = grid.link_between(
            cells[taken.index],
            cells[taken.index + 1],
            &errand.options.costs.profile,
        )?;
        Some(route_link(taken.index, link))
    });
    let points = cells.iter().map(|&cell| Point::level(centre_of(cell, size)));
    Some(Path { points: points.collect(), links: links.collect() })
}

/// Moves each point of a squeezed path to where the disc fits. Where it does not, adds the cell to `closed` and returns false.
pub fn fit_disc(ground: &mut Ground, path: &mut Path, closed: &mut Vec<Cell>) -> bool {
    let before = closed.len();
    for point in &mut path.points {
        let fitted =
            ground.fit(Location::bare(*point)).filter(|fitted| fitted.point.distance(*point) < 1.0);
        match fitted {
            Some(fitted) => *point = fitted.point,
            None => closed.push(cell_of(point.at)),
        }
    }
    closed.sort_unstable();
    closed.len() == before
}

pub fn field(
    grid: &Grid,
    options: &AgentOptions,
    to: Point,
    max_cost: Option<f64>,
) -> Result<FlowField, Error> {
    let size = size_for(options.radius);
    let goal = square_at(to.at, size).map(|at| at.max(0));
    FlowField::start(grid, &[goal], |query| {
        with_ground(query.size(size), options, Vec::new(), Vec::new())
            .max_cost(max_cost.unwrap_or(f64::INFINITY))
    })
}

/// The corners of the field's path from a location, and the work of reading it.
pub fn follow(
    grid: &Grid,
    field: &FlowField,
    ground: &mut Ground,
    from: Location,
) -> (u64, Option<Path>) {
    let (size, has_links) = (size_for(ground.radius), ground.surface.has_links());
    let Some(mut cell) =
        free_square(grid, ground, from, size).filter(|&cell| field.cost(cell).is_some())
    else {
        return (0, None);
    };
    let (mut path, mut direction, mut steps) = (Path::default(), None, 0);
    while let Some(next) =
        field.next(cell).filter(|_| steps < 2 * (grid.width() * grid.height()) as u64)
    {
        let step = [next[0] - cell[0], next[1] - cell[1]];
        // Between neighbours, the cost says whether the move is the link or the step.
        let is_taken = |link: &Link<Cell>| {
            let drop =
                field.cost(cell).zip(field.cost(next)).map_or(0.0, |(here, there)| here - there);
            step[0].abs() > 1 || step[1].abs() > 1 || (drop - link.cost).abs() < 1e-6
        };
        let link = has_links
            .then(|| grid.link_between(cell, next, &ground.costs.profile))
            .flatten()
            .filter(is_taken);
        if link.is_some() || direction != Some(step) {
            path.points.push(Point::level(centre_of(cell, size)));
        }
        direction = link.is_none().then_some(step);
        path.links.extend(link.map(|link| route_link(path.points.len() - 1, link)));
        (cell, steps) = (next, steps + 1);
    }
    path.points.push(Point::level(centre_of(cell, size)));
    (steps, Some(path))
}
