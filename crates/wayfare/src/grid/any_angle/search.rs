//! Running a query on a grid's navmesh, and converting the answer to cells.

use super::mesh::centre;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::CellStorage;
use crate::lattice::{Goals, Lattice, MoveRules, cells_in};
use crate::navmesh::{NavMesh, Request, Scratch, Waypoint};
use crate::query::{Algorithm, Answer, Event, Options, Profile, Query, Reason};
use crate::search::{Progress, Run};
use crate::terrain::FREE;

/// A navmesh search that takes and gives cells.
#[derive(Clone, Default)]
pub struct AnyAngleSearch {
    scratch: Scratch,
    profile: Profile,
}

impl AnyAngleSearch {
    pub fn begin(
        &mut self,
        mesh: &NavMesh,
        rules: MoveRules<CellStorage, 2>,
        query: &Query<Cell>,
        goals: &Goals<2>,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let ends = [query.from].into_iter().chain(goal_cells(rules, goals, query.from));
        let Options { algorithm, heuristic, weight, .. } = query.options;
        let options = Options { algorithm, heuristic, weight, ..Options::default() };
        self.profile.set(FREE.into(), rules.lattice.stats.costs.0);
        self.scratch.set_endpoints(ends.map(centre));
        self.scratch.begin(&mesh.0, Request::any_angle(&options, &self.profile))
    }

    /// The answer's polyline is the exact path, and its `path` lists the cells under that.
    pub fn advance(
        &mut self,
        mesh: &NavMesh,
        rules: MoveRules<impl Lattice<2>, 2>,
        run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        let (Run { budget, slice, tracer, answer, so_far }, sides) = (run, rules.lattice.sides());
        let cell =
            |point: Waypoint| [0, 1].map(|axis| (point.at[axis] as i32).min(sides[axis] - 1));
        let mut tracer = tracer.map(|tracer| move |event: Event<Waypoint>| tracer(event.map(cell)));
        let tracer = tracer.as_mut().map(|tracer| tracer as _);
        let on_mesh = Run { budget, slice, tracer, answer: None, so_far };
        let progress = self.scratch.advance(&mesh.0, on_mesh, answer.is_some())?;
        if let Some(answer) = answer {
            let Answer { verdict, stats, path: waypoints, .. } = &self.scratch.found;
            (answer.verdict, answer.stats) = (*verdict, *stats);
            answer.polyline.clear();
            answer.polyline.extend(waypoints.iter().map(|point| point.at.map(|at| at - 0.5)));
            answer.path.clear();
            answer.links.clear();
            answer.path.extend(waypoints.first().copied().map(cell));
            let is_free = |cell| rules.is_free(cell);
            for leg in waypoints.windows(2) {
                match leg[1].via_link() {
                    true => {
                        let ends = [cell(leg[0]), cell(leg[1])];
                        answer.links.push(rules.links.taken(answer.path.len() - 1, ends));
                        answer.path.push(ends[1]);
                    }
                    false => add_cells([leg[0].at, leg[1].at], is_free, &mut answer.path),
                }
            }
            answer.charge_for_path(0);
        }
        Ok(progress)
    }
}

/// The free cells at which a search may end. Without links, a path enters the circle of `within`
/// from outside, so the cells near its edge are enough.
fn goal_cells(
    rules: MoveRules<CellStorage, 2>,
    goals: &Goals<2>,
    start: Cell,
) -> impl Iterator<Item = Cell> {
    let within = goals.policy.within;
    let (radius, inner) = (within as i32, if rules.links.has_links() { 0.0 } else { within - 3.0 });
    let near = goals.targets.iter().flat_map(move |&goal| {
        let square = cells_in(goal.map(|at| at - radius), goal.map(|at| at + radius));
        square.filter(move |&cell| {
            let gap = rules.movement.distance(cell, goal);
            gap <= within && (gap >= inner || cell == start)
        })
    });
    near.filter(move |&cell| rules.is_free(cell))
}

/// Adds the cells that a segment between cell centres or corners runs through. Where it runs along
/// the side of a wall, it adds the free cell beside it.
fn add_cells(leg: [[f64; 2]; 2], is_free: impl Fn(Cell) -> bool, path: &mut Vec<Cell>) {
    // Coordinates are doubled, which makes every end a whole number.
    let [from, to] = leg.map(|end| end.map(|at| (2.0 * at) as i64));
    let span = [0, 1].map(|axis| to[axis] - from[axis]);
    let mut cell = [0, 1].map(|axis| (from[axis] - i64::from(span[axis] < 0)) >> 1);
    let last = [0, 1].map(|axis| (to[axis] - i64::from(span[axis] > 0)) >> 1);
    loop {
        let beside = [0, 1].map(|axis| cell[axis] as i32 - i32::from(span[axis] == 0));
        let entered =
            Some(cell.map(|at| at as i32)).filter(|&cell| is_free(cell)).unwrap_or(beside);
        path.extend((path.last() != Some(&entered)).then_some(entered));
        if cell == last {
            return;
        }
        let time_to_border = |axis: usize| match span[axis] {
            0 => i64::MAX,
            ahead => {
                (2 * (cell[axis] + i64::from(ahead > 0)) - from[axis]).abs() * span[1 - axis].abs()
            }
        };
        let times = [time_to_border(0), time_to_border(1)];
        (0..2)
            .filter(|&axis| times[axis] <= times[1 - axis])
            .for_each(|axis| cell[axis] += span[axis].signum());
    }
}
