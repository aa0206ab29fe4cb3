//! A map, and the scratch to run steps on it.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use wayfare::{Answer, Cell, Graph, Grid, NavMesh, Query, Search, Searcher, Voxels};
use wayfare_formats::Map;

use crate::edit::grid_of;
use crate::ends::{all_given, given, goals_on, start_on};
use crate::obstacle::Obstacles;
use crate::options::Terms;
use crate::places::{OnGrid, Places, Position};
use crate::point::Place;
use crate::reply::{Reply, TraceEvent};
use crate::{Error, Point, Request, Step};

type Tracer<'t> = Option<&'t mut dyn FnMut(TraceEvent)>;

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
struct Searchers {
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
        let began = Instant::now();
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
        Ok(Some(Reply::edited(micros_since(began))))
    }

    /// Runs a query, telling `tracer` of its events.
    pub fn query(&mut self, request: &Request, tracer: Tracer<'_>) -> Result<Reply<'_>, Error> {
        self.searchers.query(&self.map, request, tracer)
    }

    /// The map, with the edits made so far.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Runs a query on another session's map, so that many threads can share that one.
    pub fn query_on<'a>(&'a mut self, map: &'a Map, request: &Request) -> Result<Reply<'a>, Error> {
        self.searchers.query(map, request, None)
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
    fn query<'a>(
        &'a mut self,
        map: &'a Map,
        request: &Request,
        tracer: Tracer<'_>,
    ) -> Result<Reply<'a>, Error> {
        let Request { from, to, options } = request;
        let options = &options.on(map)?;
        match map {
            Map::Grid(map) => {
                let ends = (start_on(map, from.as_ref())?, goals_on(map, to)?);
                let (answer, micros) =
                    search(&mut self.grids, &map.grid, ends, options, tracer, |cell| {
                        OnGrid::new(cell, &map.axes)
                    })?;
                Ok(Reply::answer(answer, |cells| Places::Cells(cells, &map.axes), micros))
            }
            Map::Voxels(map) => {
                let ends = (given(from.as_ref(), "from")?.cell()?, all_given(to, Point::cell)?);
                let (answer, micros) =
                    search(&mut self.voxels, &map.voxels, ends, options, tracer, |voxel| voxel)?;
                Ok(Reply::answer(answer, Places::Voxels, micros))
            }
            Map::Graph(map) => {
                let node = |point: &Point| point.node(&map.ids);
                let ends = (node(given(from.as_ref(), "from")?)?, all_given(to, node)?);
                let (answer, micros) =
                    search(&mut self.graphs, &map.graph, ends, options, tracer, |node| {
                        map.ids.id(node)
                    })?;
                Ok(Reply::answer(answer, |nodes| Places::Nodes(nodes, &map.ids), micros))
            }
            Map::Mesh(map) => {
                let (point, is_flat) = (|point: &Point| point.on(&map.mesh), map.mesh.is_flat());
                let ends = (point(given(from.as_ref(), "from")?)?, all_given(to, point)?);
                let (answer, micros) =
                    search(&mut self.meshes, &map.mesh, ends, options, tracer, |point| {
                        Position(point, is_flat)
                    })?;
                Ok(Reply::answer(answer, |points| Places::Positions(points, is_flat), micros))
            }
            _ => Err(Map::only_patches()),
        }
    }
}

fn search<'s, M: wayfare::Map<Point: Place> + Clone, N: Serialize>(
    searcher: &'s mut Searcher<M>,
    map: &M,
    (from, to): (M::Point, Vec<M::Point>),
    terms: &Terms,
    mut tracer: Tracer<'_>,
    name: impl Fn(M::Point) -> N,
) -> Result<(&'s Answer<M::Point>, f64), Error> {
    let (query, options) = (terms.apply(Query::to_any(from, to)), terms.options);
    let began = Instant::now();
    if tracer.is_none() && options.slice.is_none() {
        return Ok((searcher.path(map, &query)?, micros_since(began)));
    }
    let slice = options.slice.map_or(u64::MAX, NonZeroU64::get);
    let mut search: Search<M, _> = searcher.start(map, &query)?;
    while match &mut tracer {
        Some(tracer) => search.step_traced(slice, |event| tracer(TraceEvent::new(event, &name))),
        None => search.step(slice),
    }
    .is_pending()
    {}
    Ok((search.into_answer()?, micros_since(began)))
}

fn micros_since(began: Instant) -> f64 {
    began.elapsed().as_nanos() as f64 / 1e3
}
