//! Running the engine's searches and flow fields up to what has been paid.

use serde::{Deserialize, Serialize};
use wayfare::{
    Error, ErrorKind, FlowField, Grid, Map, MeshFlowField, NavMesh, Query, Reason, Search, Searcher,
};

use super::jam::Jam;
use super::job::Squeeze;
use super::path::{Ends, Path};
use super::{grid, mesh};
use crate::geometry::Point;
use crate::options::AgentOptions;
use crate::status::AgentReason;
use crate::surface::{Ground, Location, Surface};

/// Fields and views do their work about this many times as fast as searches, and are priced accordingly.
const FIELD_SPEED: u64 = 2;
/// The price of one slice of a field.
const SLICE_PRICE: u64 = 1000;
/// The work of starting a search.
const SEARCH_WORK: u64 = 32;
/// The work of cutting one disc of a jam out of a mesh, and repairing the view around it.
const CUT_WORK: u64 = 2000;

/// What one search is for.
#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub options: &'a AgentOptions,
    pub ends: &'a Ends,
    pub jam: Option<&'a Jam>,
    pub squeeze: Option<&'a Squeeze>,
}

/// Agents of one kind share the engine's view of the map.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UnitKind {
    /// A size in cells, or a radius.
    size: f64,
    costs: Vec<(char, f64)>,
}

impl UnitKind {
    pub fn of(surface: &Surface, options: &AgentOptions) -> Self {
        Self { size: Self::size(surface, options), costs: options.costs.profile.costs().to_vec() }
    }

    fn size(surface: &Surface, options: &AgentOptions) -> f64 {
        match surface {
            Surface::Grid(_) => grid::size_for(options.radius).into(),
            Surface::Mesh(_) => options.radius,
        }
    }

    pub fn has_size_of(&self, surface: &Surface, options: &AgentOptions) -> bool {
        self.size == Self::size(surface, options)
    }
}

/// What a field that is still growing says at a point.
pub enum FieldRead {
    Path(Path),
    NotYet,
    Never,
}

pub type Found = Result<Path, AgentReason>;

#[derive(Clone, Default)]
enum Running {
    #[default]
    Nothing,
    GridSearch(Box<Search<Grid>>),
    MeshSearch(Box<Search<NavMesh<3>>>),
    /// A copy of the mesh, with this many discs of a jam cut out.
    Cutting(NavMesh<3>, usize),
    GridField(Box<FlowField>),
    MeshField(Box<MeshFlowField<3>>),
}

#[derive(Clone, Default)]
pub struct Engine {
    running: Running,
    grid_searcher: Option<Searcher<Grid>>,
    mesh_searcher: Option<Searcher<NavMesh<3>>>,
}

/// Sets the agent's costs on a query.
pub fn with_costs<P>(query: Query<P>, options: &AgentOptions) -> Query<P> {
    options
        .costs
        .profile
        .costs()
        .iter()
        .fold(query, |query, &(class, cost)| query.cost(class, cost))
}

/// Sets on a query how it may end.
pub fn with_ending<P>(query: Query<P>, Errand { options, ends, jam, .. }: Errand) -> Query<P> {
    let query = query.within(ends.within).nearest(options.nearest && jam.is_none());
    match jam.and_then(|jam| jam.max_cost) {
        Some(most) => query.max_cost(most),
        None => query,
    }
}

fn reason_of_error(error: Error) -> AgentReason {
    match error.kind() {
        ErrorKind::OutOfBounds => AgentReason::GoalBlocked,
        // The unit is larger than the grid.
        ErrorKind::InvalidOption => AgentReason::StartBlocked,
        _ => AgentReason::Unreachable,
    }
}

/// Steps a search until it has ended or has done more than `paid` work of its own. Returns its price and its result
/// if that much covers it.
fn catch_up<M: Map>(
    search: &mut Search<M>,
    paid: u64,
    path: impl FnOnce(&wayfare::Answer<M::Point>) -> Option<Path>,
) -> Option<(u64, Found)> {
    let mut done = search.answer().map_or(0, |answer| answer.stats().work);
    while done <= paid {
        let has_ended = search.step((paid - done).saturating_add(1).max(64)).is_ready();
        let answer = match search.answer() {
            Ok(answer) => answer,
            Err(error) => return Some((0, Err(reason_of_error(error)))),
        };
        done = answer.stats().work;
        if has_ended && done <= paid {
            let reason = match answer.reason() {
                Some(Reason::StartBlocked) => AgentReason::StartBlocked,
                Some(Reason::GoalBlocked) => AgentReason::GoalBlocked,
                _ => AgentReason::Unreachable,
            };
            return Some((done, path(answer).ok_or(reason)));
        }
    }
    None
}

impl Engine {
    /// Drops what is running, and keeps its memory.
    pub fn stop(&mut self) {
        match std::mem::take(&mut self.running) {
            Running::GridSearch(search) => self.grid_searcher = Some(search.into_searcher()),
            Running::MeshSearch(search) => self.mesh_searcher = Some(search.into_searcher()),
            _ => {}
        }
    }

    /// The price of building the view for an agent.
    pub fn view_price(surface: &Surface, options: &AgentOptions) -> u64 {
        match surface {
            Surface::Grid(_)
                if grid::size_for(options.radius) == 1
                    && options.costs.profile.costs().is_empty() =>
            {
                0
            }
            Surface::Grid(grid) => (grid.width() * grid.height()) as u64 / 4,
            Surface::Mesh(mesh) if options.radius <= mesh.agent_radius() => 0,
            Surface::Mesh(mesh) => 400 * mesh.polygon_count() as u64,
        }
    }

    /// About the price of a field over this area.
    pub fn field_price(surface: &Surface, area: f64) -> u64 {
        let share =
            (area / (surface.bounds().high - surface.bounds().low).element_product()).min(1.0);
        let whole = match surface {
            Surface::Grid(grid) => grid.free_cells(),
            Surface::Mesh(mesh) => 200 * mesh.polygon_count() as u64,
        };
        2 * SLICE_PRICE + (share * whole as f64) as u64
    }

    /// Spends some work on the agent's view of the map. A field that covers only its goal needs nothing else.
    pub fn build_view(&mut self, surface: &Surface, options: &AgentOptions, work: u64) {
        if matches!(self.running, Running::Nothing) {
            self.start_field(surface, options, Point::level(surface.bounds().low), Some(0.0));
        }
        self.tick_field(surface, work);
    }

    fn start_field(
        &mut self,
        surface: &Surface,
        options: &AgentOptions,
        to: Point,
        max_cost: Option<f64>,
    ) {
        let started = match surface {
            Surface::Grid(map) => grid::field(map, options, to, max_cost)
                .map(|field| Running::GridField(field.into())),
            Surface::Mesh(map) => mesh::field(map, options, to, max_cost)
                .map(|field| Running::MeshField(field.into())),
        };
        self.running = started.unwrap_or_default();
    }

    /// Returns false if the field has ended.
    fn tick_field(&mut self, surface: &Surface, price: u64) -> bool {
        let work = price.saturating_mul(FIELD_SPEED);
        match (&mut self.running, surface) {
            (Running::GridField(field), Surface::Grid(map)) => {
                !field.is_finished() && field.tick(map, work).is_ok()
            }
            (Running::MeshField(field), Surface::Mesh(map)) => {
                !field.is_finished() && field.tick(map, work).is_ok()
            }
            _ => false,
        }
    }

    /// Reads a path from the field toward `to`, or else gives the field one more slice. Returns the price too.
    pub fn read_field(
        &mut self,
        ground: &mut Ground,
        options: &AgentOptions,
        to: Point,
        from: Location,
    ) -> (u64, FieldRead) {
        let surface = ground.surface;
        if matches!(self.running, Running::Nothing) {
            // With the view ready, every slice goes to the field itself.
            self.build_view(surface, options, u64::MAX);
            self.start_field(surface, options, to, None);
        }
        let (price, path) = match (&self.running, surface) {
            (Running::GridField(field), Surface::Grid(map)) => {
                grid::follow(map, field, ground, from)
            }
            (Running::MeshField(field), Surface::Mesh(map)) => {
                mesh::follow(map, field, options, from.point)
            }
            _ => (0, None),
        };
        match path {
            Some(path) => (price, FieldRead::Path(path)),
            None if self.tick_field(surface, SLICE_PRICE) => {
                (price + SLICE_PRICE, FieldRead::NotYet)
            }
            None => (price, FieldRead::Never),
        }
    }

    /// The price and the result of a search, once `paid` covers it.
    pub fn search(
        &mut self,
        ground: &mut Ground,
        errand: Errand,
        paid: u64,
    ) -> Option<(u64, Found)> {
        let surface = ground.surface;
        let discs = errand.jam.map_or(&[][..], |jam| &jam.discs);
        let cuts = if matches!(surface, Surface::Mesh(_)) { discs.len() as u64 } else { 0 };
        if let (Running::Nothing, Surface::Mesh(map)) = (&self.running, surface) {
            self.running = Running::Cutting(map.clone(), 0);
        }
        if let Running::Cutting(map, done) = &mut self.running {
            let due = (paid / CUT_WORK).min(cuts) as usize;
            discs.iter().take(due).skip(*done).for_each(|&disc| mesh::cut_out(map, disc));
            *done = due;
        }
        let setup = SEARCH_WORK + CUT_WORK * cuts;
        let paid = paid.checked_sub(setup)?;
        if let Err(reason) = self.start_search(ground, errand) {
            return Some((setup, Err(reason)));
        }
        let (price, found) = match (&mut self.running, surface) {
            (Running::GridSearch(search), Surface::Grid(map)) => {
                catch_up(search, paid, |answer| grid::path_of(map, answer, errand))?
            }
            (Running::MeshSearch(search), Surface::Mesh(map)) => {
                catch_up(search, paid, |answer| mesh::path_of(map, answer, errand.options))?
            }
            _ => (0, Err(AgentReason::Unreachable)),
        };
        Some((setup + price, found))
    }

    /// Does nothing if the search has begun.
    fn start_search(&mut self, ground: &mut Ground, errand: Errand) -> Result<(), AgentReason> {
        self.running = match (&self.running, ground.surface) {
            (Running::Nothing, Surface::Grid(map)) => {
                let query = grid::query(map, ground, errand)?;
                let search =
                    Search::new(self.grid_searcher.take().unwrap_or_default(), map.clone(), &query);
                Running::GridSearch(search.map_err(reason_of_error)?.into())
            }
            (Running::Cutting(map, _), _) => {
                let search = Search::new(
                    self.mesh_searcher.take().unwrap_or_default(),
                    map.clone(),
                    &mesh::query(map, errand),
                );
                Running::MeshSearch(search.map_err(reason_of_error)?.into())
            }
            _ => return Ok(()),
        };
        Ok(())
    }
}
