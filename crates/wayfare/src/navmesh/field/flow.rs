//! The public flow field of a mesh.

use std::fmt;
use std::sync::Arc;

use super::costs::{CostField, Reading};
use super::sweep::{Direction, PausedSweep};
use crate::error::Error;
use crate::navmesh::NavMesh;
use crate::navmesh::geometry::Vertex;
use crate::navmesh::mesh::NONE;
use crate::query::{Budget, Cancel, MapKind, Query, Stats};
use crate::replan::{TURN, check_memory, first_goal, spend_slice, take_turns};
use crate::search::StopReason;
use crate::util::slice::{Kept, Slice, Unfinished};

/// The cost from every point of a [`NavMesh`] to the nearest of some goals, and the way to go: one search for
/// any number of units. It is the [`FlowField`](crate::FlowField) of a mesh.
///
/// A unit that follows [`next`](Self::next) arrives, and pays at most [`cost`](Self::cost). That is close to the
/// least possible, but is not proven to be the least.
///
/// ```
/// use wayfare::{MeshFlowField, NavMesh};
///
/// let mut mesh = NavMesh::builder().polygon([[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]).build()?;
/// let mut flow = MeshFlowField::new(&mesh, &[[9.0, 1.0]])?;
/// assert_eq!((flow.cost([0.0, 1.0]), flow.next([0.0, 1.0])), (Some(9.0), Some([9.0, 1.0])));
///
/// mesh.add_obstacle(&[[4.0, 0.0], [5.0, 0.0], [5.0, 4.0], [4.0, 4.0]], 0.0)?;
/// flow.update(&mesh)?;
/// assert!((flow.cost([0.0, 1.0]).unwrap() - 11.0).abs() < 0.05);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct MeshFlowField<const D: usize = 2> {
    /// Only its options are used.
    query: Query<[f64; D]>,
    goals: Vec<[f64; D]>,
    mesh: NavMesh<D>,
    /// `None` until the unit's view of the mesh is ready, and after an error.
    field: Option<CostField>,
    /// The view that it waits for.
    kept: Option<Kept>,
    /// `None` unless the field is partly filled.
    sweep: Option<PausedSweep>,
    stats: Stats,
}

/// What a [`MeshFlowField`] says at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlowStep<const D: usize = 2> {
    /// See [`MeshFlowField::cost`].
    pub cost: f64,
    /// See [`MeshFlowField::next`].
    pub next: Option<[f64; D]>,
    /// True if the unit is at the start of a link, and `next` is its far end.
    pub takes_link: bool,
}

impl<const D: usize> MeshFlowField<D> {
    /// The field with every option at its default. Goals that are blocked are skipped while they are.
    pub fn new(mesh: &NavMesh<D>, goals: &[[f64; D]]) -> Result<Self, Error> {
        Self::with_options(mesh, goals, |query| query)
    }

    /// The field for the costs and the `radius` that `options` sets on a query. With a `max_cost` it covers only the points within
    /// that cost of a goal. `snap` moves the goals, and each point that is read, onto the mesh. It is an error if the field needs
    /// more than `max_memory`, or if a [`cancel`](Query::cancel) flag stops this call. The other options and budgets have no effect.
    pub fn with_options(
        mesh: &NavMesh<D>,
        goals: &[[f64; D]],
        options: impl FnOnce(Query<[f64; D]>) -> Query<[f64; D]>,
    ) -> Result<Self, Error> {
        let mut flow = Self::start(mesh, goals, options)?;
        let flag = flow.query.budget.cancel.take().unwrap_or_default();
        flow.tick_with(mesh, u64::MAX, &flag).map(|_| flow)
    }

    /// Like [`with_options`](Self::with_options), but it only checks its arguments. Ticks then build the field outward from
    /// the goals. The methods for that are those of a [`FlowField`](crate::FlowField::start).
    pub fn start(
        mesh: &NavMesh<D>,
        goals: &[[f64; D]],
        options: impl FnOnce(Query<[f64; D]>) -> Query<[f64; D]>,
    ) -> Result<Self, Error> {
        let goal = first_goal(goals)?;
        let query = options(Query::new(goal, goal));
        query.check()?;
        query.check_support(MapKind::NavMesh)?;
        let (field, kept, sweep, stats) = Default::default();
        let flow =
            Self { query, goals: goals.to_vec(), mesh: mesh.clone(), field, kept, sweep, stats };
        flow.checked_goals().map(|_| flow)
    }

    /// Does about this much [`work`](Stats::work) toward the field of the mesh as it is now, and says how much it did. After
    /// any edit the field starts again. It fails once the field takes more than its `max_memory`.
    pub fn tick(&mut self, mesh: &NavMesh<D>, work: u64) -> Result<u64, Error> {
        self.advance(mesh, work, None)
    }

    /// A [`tick`](Self::tick) that stops with a [`Cancelled`](crate::ErrorKind::Cancelled) error once the flag is raised.
    pub fn tick_with(&mut self, mesh: &NavMesh<D>, work: u64, flag: &Cancel) -> Result<u64, Error> {
        self.advance(mesh, work, Some(flag))
    }

    /// Ticks until your clock says that the time is up, and says how much work it did.
    pub fn tick_until(
        &mut self,
        mesh: &NavMesh<D>,
        time_is_up: impl FnMut() -> bool,
    ) -> Result<u64, Error> {
        take_turns(time_is_up, |work| Ok((self.tick(mesh, work)?, self.is_finished())))
    }

    /// Brings the field up to date with the mesh. After any edit it is computed again.
    pub fn update(&mut self, mesh: &NavMesh<D>) -> Result<(), Error> {
        self.update_with(mesh, &Cancel::new())
    }

    /// An [`update`](Self::update) that stops with a [`Cancelled`](crate::ErrorKind::Cancelled) error once the
    /// flag is raised. The field is then unfinished until the next update.
    pub fn update_with(&mut self, mesh: &NavMesh<D>, flag: &Cancel) -> Result<(), Error> {
        if self.is_finished() {
            self.stats = Stats::default();
        }
        self.tick_with(mesh, u64::MAX, flag).map(drop)
    }

    /// True if every point is settled.
    pub fn is_finished(&self) -> bool {
        self.field.is_some() && self.sweep.is_none()
    }

    /// True if later ticks will not change what the field says at a point.
    pub fn is_settled(&self, point: [f64; D]) -> bool {
        self.is_finished() || self.read(point).is_some()
    }

    /// The most that a unit pays from a point to the nearest goal, if it follows [`next`](Self::next). `None` if
    /// it reaches none, is not on the mesh, or is not [settled](Self::is_settled) yet.
    pub fn cost(&self, point: [f64; D]) -> Option<f64> {
        self.read(point).map(|reading| reading.cost)
    }

    /// The point to go straight to: where the way leaves this polygon, a goal, or an end of a link. `None` at a
    /// goal, and where there is no [`cost`](Self::cost).
    pub fn next(&self, point: [f64; D]) -> Option<[f64; D]> {
        self.step(point)?.next
    }

    /// The cost and the next point together, and whether a link leads there.
    pub fn step(&self, point: [f64; D]) -> Option<FlowStep<D>> {
        self.step_of(self.read(point)?)
    }

    /// [`step`](Self::step), also at a point that has been reached but is not settled. A unit that follows it arrives, and pays
    /// at most its cost, which later ticks may lower.
    pub fn step_so_far(&self, point: [f64; D]) -> Option<FlowStep<D>> {
        self.step_of(self.read_so_far(point)?)
    }

    /// The next point of [`step_so_far`](Self::step_so_far).
    pub fn next_so_far(&self, point: [f64; D]) -> Option<[f64; D]> {
        self.step_so_far(point)?.next
    }

    /// The settled ground from which a goal costs at most this, as in [`MeshRange::outlines`](crate::MeshRange::outlines).
    pub fn outlines_within(&self, cost: f64) -> Vec<Vec<[f64; D]>> {
        let cost = self.sweep.as_ref().map_or(cost, |sweep| cost.min(sweep.settled_below()));
        self.mesh.rings(self.field.iter().flat_map(|field| field.outlines(cost)).collect())
    }

    /// Points that sample the field: the goals, and the vertices of the ground that it has reached.
    pub fn points(&self) -> Vec<[f64; D]> {
        self.field
            .iter()
            .flat_map(CostField::points)
            .map(|vertex| self.mesh.point(vertex))
            .collect()
    }

    /// The version of the mesh that the field holds for.
    pub fn version(&self) -> u64 {
        self.mesh.0.version
    }

    /// The work that building it has taken, or its last update.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn read_so_far(&self, point: [f64; D]) -> Option<Reading> {
        self.field.as_ref()?.read(self.mesh.vertex(point), self.query.options.snap)
    }

    fn read(&self, point: [f64; D]) -> Option<Reading> {
        let settled_below = self.sweep.as_ref().map_or(f64::INFINITY, PausedSweep::settled_below);
        self.read_so_far(point).filter(|reading| reading.cost < settled_below)
    }

    fn step_of(&self, reading: Reading) -> Option<FlowStep<D>> {
        let next = self.field.as_ref()?.next(reading);
        Some(FlowStep {
            cost: reading.cost,
            next: next.map(|next| self.mesh.point(next.vertex)),
            takes_link: next.is_some_and(|next| next.arc != NONE),
        })
    }

    fn checked_goals(&self) -> Result<Vec<Vertex>, Error> {
        let goals: Vec<_> = self.goals.iter().map(|&goal| self.mesh.vertex(goal)).collect();
        Direction::ToOrigins
            .check_origins(&self.mesh.0, &goals, self.query.options.snap)
            .map(|()| goals)
    }

    fn advance(
        &mut self,
        mesh: &NavMesh<D>,
        work: u64,
        flag: Option<&Cancel>,
    ) -> Result<u64, Error> {
        if !Arc::ptr_eq(&self.mesh.0, &mesh.0) {
            self.mesh = mesh.clone();
            (self.field, self.sweep, self.stats) = Default::default();
        }
        let (done, ended) = spend_slice(work, flag, |slice| self.spend(slice));
        self.stats.work += done;
        ended.map(|()| done)
    }

    fn spend(&mut self, slice: &mut Slice) -> Result<(), Unfinished> {
        if self.field.is_none() {
            let (goals, snap) = (self.checked_goals()?, self.query.options.snap);
            let view = self.mesh.0.view_in(self.query.options.radius, &self.query.profile, slice);
            self.kept = slice.kept.take().filter(|_| view.is_err());
            let field = self.field.insert(CostField::on_view(&self.mesh, &self.query, view?));
            self.sweep = Some(PausedSweep::new(field, &goals, Direction::ToOrigins, snap));
        }
        while let (Some(field), Some(sweep)) = (&mut self.field, &mut self.sweep) {
            slice.check()?;
            check_memory(&self.query, 0, field.bytes() + sweep.bytes())?;
            let before = sweep.stats().work;
            let stopped = sweep.advance(field, &Budget::default(), slice.left().min(TURN));
            slice.charge(sweep.stats().work - before);
            self.stats = Stats { work: self.stats.work, ..sweep.stats() };
            if stopped != Ok(StopReason::Paused) {
                self.sweep = None;
                stopped.inspect_err(|_| self.field = None)?;
            }
        }
        Ok(())
    }
}

impl<const D: usize> fmt::Debug for MeshFlowField<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MeshFlowField({} goals, version {})", self.goals.len(), self.version())
    }
}
