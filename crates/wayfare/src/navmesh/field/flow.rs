//! The public flow field of a mesh.

use std::fmt;
use std::sync::Arc;

use super::costs::{CostField, Reading};
use super::sweep::Direction;
use crate::error::Error;
use crate::navmesh::NavMesh;
use crate::navmesh::mesh::NONE;
use crate::query::{Cancel, Query, Stats};
use crate::replan::first_goal;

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
    field: CostField,
    /// `None` while the field is empty after an error.
    stats: Option<Stats>,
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
    /// that cost of a goal. `snap` moves the goals, and each point that is read, onto the mesh. A
    /// [`cancel`](Query::cancel) flag stops this call with an error. The other options and budgets have no effect.
    pub fn with_options(
        mesh: &NavMesh<D>,
        goals: &[[f64; D]],
        options: impl FnOnce(Query<[f64; D]>) -> Query<[f64; D]>,
    ) -> Result<Self, Error> {
        let goal = first_goal(goals)?;
        let mut query = options(Query::new(goal, goal));
        let field = CostField::for_query(mesh, &query)?;
        let (cancel, goals) = (query.budget.cancel.take(), goals.to_vec());
        let mut flow = Self { query, goals, mesh: mesh.clone(), field, stats: None };
        flow.sweep(cancel).map(|()| flow)
    }

    /// Brings the field up to date with the mesh. After any edit it is computed again.
    pub fn update(&mut self, mesh: &NavMesh<D>) -> Result<(), Error> {
        self.update_with(mesh, &Cancel::new())
    }

    /// An [`update`](Self::update) that stops with a [`Cancelled`](crate::ErrorKind::Cancelled) error once the
    /// flag is raised. The field is then empty until the next update.
    pub fn update_with(&mut self, mesh: &NavMesh<D>, flag: &Cancel) -> Result<(), Error> {
        if Arc::ptr_eq(&self.mesh.0, &mesh.0) && self.stats.is_some() {
            self.stats = Some(Stats::default());
            return Ok(());
        }
        (self.mesh, self.stats) = (mesh.clone(), None);
        self.field.clear();
        self.field = CostField::for_query(mesh, &self.query.clone().cancel(flag))?;
        self.sweep(Some(flag.clone()))
    }

    /// The most that a unit pays from a point to the nearest goal, if it follows [`next`](Self::next). `None` if
    /// it reaches none, or is not on the mesh.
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
        let reading = self.read(point)?;
        let next = self.field.next(reading);
        Some(FlowStep {
            cost: reading.cost,
            next: next.map(|next| self.mesh.point(next.vertex)),
            takes_link: next.is_some_and(|next| next.arc != NONE),
        })
    }

    /// The ground from which a goal costs at most this, as in [`MeshRange::outlines`](crate::MeshRange::outlines).
    pub fn outlines_within(&self, cost: f64) -> Vec<Vec<[f64; D]>> {
        self.mesh.rings(self.field.outlines(cost))
    }

    /// Points that sample the field: the goals, and the vertices of the ground that it covers.
    pub fn points(&self) -> Vec<[f64; D]> {
        self.field.points().into_iter().map(|vertex| self.mesh.point(vertex)).collect()
    }

    /// The version of the mesh that the field holds for.
    pub fn version(&self) -> u64 {
        self.mesh.0.version
    }

    /// The work that building it took, or its last update.
    pub fn stats(&self) -> Stats {
        self.stats.unwrap_or_default()
    }

    fn read(&self, point: [f64; D]) -> Option<Reading> {
        self.field.read(self.mesh.vertex(point), self.query.options.snap)
    }

    fn sweep(&mut self, cancel: Option<Cancel>) -> Result<(), Error> {
        let goals: Vec<_> = self.goals.iter().map(|&goal| self.mesh.vertex(goal)).collect();
        let swept = self.field.sweep(&goals, Direction::ToOrigins, self.query.options.snap, cancel);
        self.stats = swept.as_ref().ok().copied();
        swept.map(drop)
    }
}

impl<const D: usize> fmt::Debug for MeshFlowField<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MeshFlowField({} goals, version {})", self.goals.len(), self.version())
    }
}
