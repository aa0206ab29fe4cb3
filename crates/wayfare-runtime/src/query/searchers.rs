//! Running one query on any map.

use std::num::NonZeroU64;

use wayfare::{Algorithm, EventKind, Graph, Grid, MeshQuery, Moves, NavMesh, Searcher, Voxels};
use wayfare_formats::Map;

use super::request::RequestRef;
use super::spatial::Spatial;
use crate::clock::Stopwatch;
use crate::points::typed_map::TypedMap;
use crate::trace::{TraceEvent, Tracer};
use crate::{Error, Options, Reply};

/// The scratch memory for each kind of map.
#[derive(Debug, Default)]
pub struct Searchers {
    grids: Searcher<Grid>,
    graphs: Searcher<Graph>,
    voxels: Searcher<Voxels>,
    meshes: Searcher<NavMesh<3>>,
    spatial: MeshQuery,
}

impl Searchers {
    /// Runs a query whose answer must not depend on the queries before it, as that of D* Lite can.
    pub fn query_afresh<'a>(
        &'a mut self,
        map: &'a Map,
        request: RequestRef<'_>,
    ) -> Result<Reply<'a>, Error> {
        if request.options.shares_a_planner() {
            *self = Self::default();
        }
        self.query(map, request, None)
    }

    pub fn query<'a>(
        &'a mut self,
        map: &'a Map,
        request: RequestRef<'_>,
        tracer: Tracer<'_>,
    ) -> Result<Reply<'a>, Error> {
        match map {
            Map::Grid(kind) => search(&mut self.grids, (kind, map), request, tracer),
            Map::Voxels(kind) => search(&mut self.voxels, (kind, map), request, tracer),
            Map::Graph(kind) => search(&mut self.graphs, (kind, map), request, tracer),
            Map::Mesh(kind) => search(&mut self.meshes, (kind, map), request, tracer),
        }
    }

    pub fn spatial<'a>(
        &'a mut self,
        map: &'a Map,
        options: &Options,
    ) -> Result<Spatial<'a>, Error> {
        Spatial::new(&mut self.spatial, map, options)
    }

    pub fn reachable(&mut self, map: &Map, request: RequestRef<'_>) -> Result<bool, Error> {
        Ok(match map {
            Map::Grid(kind) => self.grids.reachable(kind.engine(), &request.query(kind, map)?),
            Map::Voxels(kind) => self.voxels.reachable(kind.engine(), &request.query(kind, map)?),
            Map::Graph(kind) => self.graphs.reachable(kind.engine(), &request.query(kind, map)?),
            Map::Mesh(kind) => self.meshes.reachable(kind.engine(), &request.query(kind, map)?),
        }?)
    }
}

fn search<'a, K: TypedMap>(
    searcher: &'a mut Searcher<K::Engine>,
    (kind, map): (&'a K, &Map),
    request: RequestRef<'_>,
    mut tracer: Tracer<'_>,
) -> Result<Reply<'a>, Error> {
    let (query, options) = (request.query(kind, map)?, request.options);
    let began = Stopwatch::start();
    let reply = |answer| Reply::answer(answer, |points| kind.list(points), began.micros());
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
    let has_parent_chain = matches!(answer.algorithm(), Algorithm::AStar | Algorithm::Dijkstra)
        && options.moves_on(map) != Moves::Any;
    let reply = reply(answer);
    // A straight line to the goal can settle a query with no search.
    let goal_without_search =
        || Some(TraceEvent::goal(*reply.points().last()?, reply.summary()?.cost?, map));
    if let Some(tracer) = tracer
        && let Some(goal) = goal.or_else(goal_without_search)
    {
        let has_parent_chain = has_parent_chain && answer.stats().generated > 0;
        let path = reply.path().filter(|path| !has_parent_chain && path.len() > 0);
        tracer(TraceEvent { path, ..goal });
    }
    Ok(reply)
}
