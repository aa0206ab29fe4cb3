//! Exact any-angle paths on a grid whose free cells all cost the same, by way of its mesh.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Cell;
use super::layout::MAX_SIDE;
use super::rectangles::rectangles;
use crate::answer::{Answer, Reason};
use crate::error::Error;
use crate::lattice::{Lattice, Links, Mover};
use crate::navmesh::{NavMesh, Scratch, Stop};
use crate::query::{Algorithm, Options, Profile};
use crate::search::{Progress, Run};
use crate::terrain::{FREE, WALL};
use crate::trace::Event;

/// A grid that needs more polygons than this has no mesh.
const MAX_RECTANGLES: usize = 1 << 20;

/// The mesh of one version of a grid's cells, built on first use.
#[derive(Default)]
pub struct GridMesh {
    plain: OnceLock<Option<NavMesh>>,
    /// With the links that were last asked for. An edit of those moves their pointer.
    linked: Mutex<Option<(Arc<Links<2>>, NavMesh)>>,
}

impl From<NavMesh> for GridMesh {
    fn from(mesh: NavMesh) -> Self {
        Self { plain: Some(mesh).into(), linked: Mutex::default() }
    }
}

impl GridMesh {
    pub fn built(&self) -> Option<&NavMesh> {
        self.plain.get()?.as_ref()
    }

    pub fn plain(&self, sides: Cell, is_free: impl Fn(Cell) -> bool) -> Option<&NavMesh> {
        let build = || {
            let class = |cell| if is_free(cell) { FREE } else { WALL };
            NavMesh::from_rectangles(&rectangles(
                sides.map(|side| side as usize),
                class,
                MAX_RECTANGLES,
            )?)
            .ok()
        };
        self.plain.get_or_init(build).as_ref()
    }

    pub fn with(&self, plain: &NavMesh, links: &Arc<Links<2>>) -> NavMesh {
        if !links.has_links() {
            return plain.clone();
        }
        let mut linked = self.linked.lock().unwrap_or_else(PoisonError::into_inner);
        linked.take_if(|(known, _)| !Arc::ptr_eq(known, links));
        let (_, mesh) = linked.get_or_insert_with(|| {
            let mut mesh = plain.clone();
            for (ends, cost) in links.all().map(|(ends, cost)| (ends.map(centre), cost)) {
                if ends.iter().all(|&end| plain.locate(end).is_some()) {
                    _ = mesh.link(ends[0], ends[1], cost);
                }
            }
            (Arc::clone(links), mesh)
        });
        mesh.clone()
    }
}

fn centre(cell: Cell) -> [f64; 2] {
    cell.map(|at| f64::from(at) + 0.5)
}

/// A search of a grid's mesh, in the grid's terms.
#[derive(Clone, Default)]
pub struct AnyAngle {
    scratch: Scratch,
    profile: Profile,
    open: OnceLock<Option<NavMesh>>,
}

impl AnyAngle {
    /// The mesh of the largest grid, with no walls.
    pub fn open(&self) -> Option<NavMesh> {
        self.open
            .get_or_init(|| {
                NavMesh::from_rectangles(&[([[0; 2], [MAX_SIDE as i32; 2]], FREE)]).ok()
            })
            .clone()
    }

    /// `ends` are the start and then every cell at which the search may end. A cell costs `rate`.
    pub fn begin(
        &mut self,
        mesh: &NavMesh,
        ends: impl Iterator<Item = Cell>,
        options: &Options,
        rate: f64,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let algorithm = if options.algorithm == Algorithm::Corridor {
            Algorithm::Polyanya
        } else {
            options.algorithm
        };
        let options = Options {
            algorithm,
            heuristic: options.heuristic,
            weight: options.weight,
            ..Options::default()
        };
        self.profile.set(FREE.into(), rate);
        self.scratch.ask(ends.map(centre));
        self.scratch.begin(&mesh.0, &options, &self.profile, None)
    }

    /// The answer gets its polyline, and as its path the cells that this runs through.
    pub fn advance(
        &mut self,
        mesh: &NavMesh,
        mover: Mover<impl Lattice<2>, 2>,
        run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        let (Run { budget, slice, tracer, answer, so_far }, sides) = (run, mover.lattice.sides());
        let cell = |stop: Stop| [0, 1].map(|axis| (stop.at[axis] as i32).min(sides[axis] - 1));
        let mut tracer = tracer.map(|tracer| move |event: Event<Stop>| tracer(event.map(cell)));
        let tracer = tracer.as_mut().map(|tracer| tracer as _);
        let progress = self.scratch.advance(
            &mesh.0,
            Run { budget, slice, tracer, answer: None, so_far },
            answer.is_some(),
        )?;
        if let Some(answer) = answer {
            let Answer { verdict, stats, path: stops, .. } = &self.scratch.found;
            (answer.verdict, answer.stats) = (*verdict, *stats);
            answer.polyline.clear();
            answer.polyline.extend(stops.iter().map(|stop| stop.at.map(|at| at - 0.5)));
            answer.path.clear();
            answer.path.extend(stops.first().copied().map(cell));
            for leg in stops.windows(2) {
                match leg[1].is_linked {
                    true => answer.path.push(cell(leg[1])),
                    false => add_cells(
                        [leg[0].at, leg[1].at],
                        |cell| mover.is_free(cell),
                        &mut answer.path,
                    ),
                }
            }
            answer.charge_for_path(0);
        }
        Ok(progress)
    }
}

/// Adds the cells that a leg between centres or corners runs through, or beside.
fn add_cells(leg: [[f64; 2]; 2], is_free: impl Fn(Cell) -> bool, path: &mut Vec<Cell>) {
    // In half cells, where every end is whole.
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
        let wait = |axis: usize| match span[axis] {
            0 => i64::MAX,
            ahead => {
                (2 * (cell[axis] + i64::from(ahead > 0)) - from[axis]).abs() * span[1 - axis].abs()
            }
        };
        let waits = [wait(0), wait(1)];
        (0..2)
            .filter(|&axis| waits[axis] <= waits[1 - axis])
            .for_each(|axis| cell[axis] += span[axis].signum());
    }
}
