//! Running a query on a grid's navmesh, and converting the answer to cells.

use super::mesh::{GridMesh, centre};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::CellStorage;
use crate::lattice::{Goals, Lattice, MoveRules, cells_in, crossed_cells};
use crate::navmesh::{Request, Scratch, Waypoint};
use crate::query::{Algorithm, Event, Options, Profile, Query, Reason};
use crate::search::{Order, Progress, Run};
use crate::terrain::FREE;

/// A navmesh search that takes and gives cells.
#[derive(Clone, Default)]
pub struct AnyAngleSearch {
    scratch: Scratch,
    profile: Profile,
}

impl AnyAngleSearch {
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(
        &mut self,
        GridMesh { mesh, areas, .. }: &GridMesh,
        rules: MoveRules<CellStorage, 2>,
        query: &Query<Cell>,
        goals: &Goals<2>,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let ends = [query.from].into_iter().chain(goal_cells(rules, goals, query.from));
        let Options { algorithm, heuristic, weight, .. } = query.options;
        let options = Options { algorithm, heuristic, weight, ..Options::default() };
        self.profile.set(FREE.into(), rules.entry_cost(query.from));
        let profile = areas.as_ref().map_or(&self.profile, |areas| &areas.profile);
        self.scratch.set_endpoints(ends.map(centre));
        self.scratch.begin(&mesh.0, Request::any_angle(&options, profile))
    }

    pub fn table_work(&self) -> u64 {
        self.scratch.table_work()
    }

    /// The answer's polyline is the path on the mesh, and its `path` lists the cells under that.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn advance(
        &mut self,
        GridMesh { mesh, areas, .. }: &GridMesh,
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
            self.scratch.report(&mesh.0, so_far, answer);
            answer.polyline.clear();
            let (mut before, mut paid) = (None, 0.0);
            for point in self.scratch.listed() {
                let at = point.at.map(|at| at - 0.5);
                answer.polyline.push(at);
                match before.replace(at) {
                    None => answer.path.push(cell(point)),
                    Some(_) if point.via_link() => {
                        let index = answer.path.len() - 1;
                        let ends = [answer.path[index], cell(point)];
                        answer.links.push(rules.links.taken(index, ends));
                        answer.path.push(ends[1]);
                        paid += rules.links.cost(ends).unwrap_or(f64::INFINITY);
                    }
                    Some(from) => {
                        for piece in crossed_cells([from, at], |cell| rules.entry_cost(cell)) {
                            let is_new = answer.path.last() != Some(&piece.cell);
                            answer.path.extend(is_new.then_some(piece.cell));
                            paid += piece.length * piece.unit_cost;
                        }
                    }
                }
            }
            if answer.cost().is_some() && areas.as_ref().is_some_and(|areas| areas.is_rounded) {
                let (lower_bound, max_cost) = (answer.lower_bound(), budget.limits.max_cost);
                answer.verdict =
                    Order::judge_by_lower_bound(paid, lower_bound.unwrap_or(0.0), max_cost)?;
                if answer.cost().is_none() && !so_far {
                    answer.drop_points();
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
