//! A map, and the scratch to run steps on it.

use std::num::NonZeroU64;
use std::sync::Arc;

use wayfare::{Algorithm, Cell, EventKind, Graph, Grid, Moves, NavMesh, Searcher, Voxels};
use wayfare_formats::Map;

use crate::clock::Stopwatch;
use crate::edit::grid_of;
use crate::kind::{Asked, Kind};
use crate::obstacle::Obstacles;
use crate::trace::{TraceEvent, Tracer};
use crate::{Error, Reply, Request, Step};

/// Runs queries and edits in order.
#[derive(Debug)]
pub struct Session {
    map: Map,
    /// The patches of a dynamic scenario, once `map` has become its grid.
    patches: Arc<[Grid]>,
    obstacles: Obstacles,
    searchers: Searchers,
}

#[derive(Debug, Default)]
pub(crate) struct Searchers {
    grids: Searcher<Grid>,
    graphs: Searcher<Graph>,
    voxels: Searcher<Voxels>,
    meshes: Searcher<NavMesh<3>>,
}

impl Session {
    /// A session on this map.
    pub fn new(map: Map) -> Self {
        Self {
            map,
            patches: Arc::default(),
            obstacles: Obstacles::new(),
            searchers: Searchers::default(),
        }
    }

    /// Runs a step, telling `tracer` of a query's events. A step that is refused changes nothing.
    pub fn step(&mut self, step: &Step, tracer: Tracer<'_>) -> Result<Option<Reply<'_>>, Error> {
        let began = Stopwatch::start();
        match *step {
            Step::Query(ref request) => return self.query(request, tracer).map(Some),
            Step::Begin(size) => return self.begin(size).map(|()| None),
            Step::Edit(ref edit) => edit.apply(&mut self.map)?,
            Step::Obstacle(ref edit) => edit.apply(&mut self.map, &mut self.obstacles)?,
            Step::Patch(number, at @ [left, top]) => {
                let patch = self.patches.get(number).ok_or_else(|| {
                    Error::bad_input(format!(
                        "there is no patch {number}; give this scenario's .patch file as the map"
                    ))
                })?;
                let character = |[x, y]: Cell| patch.get([x - left, y - top]).unwrap_or('#');
                grid_of(&mut self.map)?.grid.paint(
                    at,
                    [patch.width(), patch.height()],
                    character,
                )?;
            }
        }
        Ok(Some(Reply::edited(began.micros())))
    }

    /// Runs a query, telling `tracer` of its events.
    pub fn query(&mut self, request: &Request, tracer: Tracer<'_>) -> Result<Reply<'_>, Error> {
        self.searchers.query(&self.map, request.asked(), tracer)
    }

    /// The map, with the edits made so far.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Runs a query on another session's map, so that many threads can share that one.
    #[doc(hidden)]
    pub fn query_on<'a>(&'a mut self, map: &'a Map, request: &Request) -> Result<Reply<'a>, Error> {
        self.searchers.query(map, request.asked(), None)
    }

    fn begin(&mut self, [width, height]: [usize; 2]) -> Result<(), Error> {
        let Map::Patches(patches) = &self.map else {
            return Err(Error::bad_input(
                "this is a dynamic scenario; give its .patch file as the map",
            ));
        };
        self.patches = Arc::clone(patches);
        self.map = Map::Grid(Grid::from_walls(width, height, |_| false)?.into());
        Ok(())
    }
}

impl Searchers {
    pub fn query<'a>(
        &'a mut self,
        map: &'a Map,
        request: Asked<'_>,
        tracer: Tracer<'_>,
    ) -> Result<Reply<'a>, Error> {
        match map {
            Map::Grid(kind) => search(&mut self.grids, (kind, map), request, tracer),
            Map::Voxels(kind) => search(&mut self.voxels, (kind, map), request, tracer),
            Map::Graph(kind) => search(&mut self.graphs, (kind, map), request, tracer),
            Map::Mesh(kind) => search(&mut self.meshes, (kind, map), request, tracer),
            _ => Err(Map::only_patches()),
        }
    }
}

fn search<'a, K: Kind>(
    searcher: &'a mut Searcher<K::Engine>,
    (kind, map): (&'a K, &Map),
    request: Asked<'_>,
    mut tracer: Tracer<'_>,
) -> Result<Reply<'a>, Error> {
    let (query, options) = (request.query(kind, map)?, request.options);
    let began = Stopwatch::start();
    let reply = |answer| Reply::answer(answer, |points| kind.places(points), began.micros());
    if tracer.is_none() && options.slice.is_none() {
        return Ok(reply(searcher.path(kind.engine(), &query)?));
    }
    let (slice, mut goal) = (options.slice.map_or(u64::MAX, NonZeroU64::get), None);
    let mut search = searcher.start(kind.engine(), &query)?;
    while match &mut tracer {
        Some(tracer) => search.step_traced(slice, |event| match TraceEvent::new(event, map) {
            event if event.kind == EventKind::Goal => goal = Some(event),
            event => tracer(event),
        }),
        None => search.step(slice),
    }
    .is_pending()
    {}
    let answer = search.into_answer()?;
    let is_spelled_out = matches!(answer.algorithm(), Algorithm::AStar | Algorithm::Dijkstra)
        && options.moves(map).0 != Moves::Any;
    let reply = reply(answer);
    // A straight line to the goal can settle a query with no search.
    let unsearched = || Some(TraceEvent::goal(*reply.sites().last()?, answer.cost()?, map));
    if let Some(tracer) = tracer
        && let Some(goal) = goal.or_else(unsearched)
    {
        let is_spelled_out = is_spelled_out && answer.stats().generated > 0;
        let path = reply.path().filter(|path| !is_spelled_out && path.len() > 0);
        tracer(TraceEvent { path, ..goal });
    }
    Ok(reply)
}
