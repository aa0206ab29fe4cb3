//! A map, and the scratch to run steps on it.

use std::sync::Arc;

use serde_json::json;
use wayfare::{Cell, ErrorKind, Grid};
use wayfare_formats::Map;

use super::NamedCrowd;
use super::watch::{Action, WatchedPaths};
use crate::clock::Stopwatch;
use crate::edit::grid_of;
use crate::edit::mesh::cut::Cuts;
use crate::query::searchers::Searchers;
use crate::trace::Tracer;
use crate::{AgentRef, Error, Point, Reply, Request, Step, Watch};

/// Runs queries and edits in order.
#[derive(Debug)]
pub struct Session {
    map: Map,
    /// The patches that the steps of a dynamic scenario lay on the map.
    patches: Arc<[Grid]>,
    cuts: Cuts,
    /// The most that a rebake uses.
    threads: usize,
    searchers: Searchers,
    watched: WatchedPaths,
    /// It is made by the first step about agents.
    crowd: Option<NamedCrowd>,
}

impl Session {
    /// A session on this map.
    pub fn new(map: Map) -> Self {
        let (patches, cuts, searchers, watched, crowd) = Default::default();
        Self { map, patches, cuts, threads: 1, searchers, watched, crowd }
    }

    /// The most threads that a geometry step or a tick runs on, the caller's included. Default: 1.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// A session for a dynamic scenario, from the patches of its `.patch` file and its first step,
    /// which gives the size of its grid.
    pub fn for_scenario(patches: Vec<Grid>, first: Option<Step>) -> Result<Self, Error> {
        let Some(Step::Begin([width, height])) = first else {
            let message = "a .patch file is not a whole map; run it with its dynamic scenario";
            return Err(Error::bad_input(message));
        };
        let map = Map::Grid(Grid::from_walls(width, height, |_| false)?.into());
        Ok(Self { patches: patches.into(), ..Self::new(map) })
    }

    /// A session on a snapshot of the same map, with no scratch memory yet, no watched paths and no agents.
    #[must_use]
    pub fn snapshot(&self) -> Self {
        Self {
            patches: Arc::clone(&self.patches),
            cuts: self.cuts.clone(),
            threads: self.threads,
            ..Self::new(self.map.clone())
        }
    }

    /// Runs a step, telling `tracer` of a query's events. A step that is refused changes nothing.
    pub fn step(&mut self, step: &Step, tracer: Tracer<'_>) -> Result<Reply<'_>, Error> {
        let began = Stopwatch::start();
        // The reply to any edit of a navmesh has the count of polygons, even if it only moves links.
        let mut changed = matches!(self.map, Map::Mesh(_)).then_some(0);
        match *step {
            Step::Query(ref request) => return self.query(request, tracer),
            Step::Reachable(ref request) => {
                let is_reachable = self.searchers.reachable(&self.map, request.borrowed())?;
                return Ok(Reply::reachable(is_reachable, began.micros()));
            }
            Step::Probe(ref probe) => {
                let fields = probe.answer(&mut self.searchers, &self.map)?;
                return Ok(Reply::done(fields, began.micros()));
            }
            Step::Watch(ref watch) => return self.watch(watch, began),
            Step::Crowd(ref step) => {
                let crowd = self.crowd.take().map_or_else(|| NamedCrowd::new(&self.map), Ok)?;
                return self.crowd.insert(crowd).step(&self.map, step, self.threads, began);
            }
            Step::Begin(_) => {
                return Err(Error::bad_input(
                    "this is a dynamic scenario; give its .patch file as the map",
                ));
            }
            Step::Edit(ref edit) => edit.apply(&mut self.map)?,
            Step::MeshEdit(ref edit) => {
                changed = Some(edit.apply(&mut self.map, &mut self.cuts, self.threads)?);
            }
            Step::Patch(number, at @ [left, top]) => {
                let patch = self.patches.get(number).ok_or_else(|| {
                    Error::bad_input(format!(
                        "there is no patch {number}; give this scenario's .patch file as the map"
                    ))
                })?;
                let character = |[x, y]: Cell| patch.get([x - left, y - top]).unwrap_or('#');
                let size = [patch.width(), patch.height()];
                grid_of(&mut self.map)?.grid.paint(at, size, character)?;
            }
        }
        let broken = self.watched.poll(&self.map);
        Ok(Reply::edited(changed, broken, began.micros()))
    }

    fn watch(
        &mut self,
        Watch { id, action }: &Watch,
        began: Stopwatch,
    ) -> Result<Reply<'_>, Error> {
        let Self { map, watched, searchers, .. } = self;
        let mut fields = Vec::new();
        match action {
            Action::Query(request) => {
                let (reply, mut path) =
                    (searchers.query(map, request.borrowed(), None)?, Vec::new());
                reply.path().map(|points| points.write_plain(&mut path));
                if path.is_empty() && reply.summary().is_some_and(|summary| summary.cost.is_some())
                {
                    let message =
                        "points cannot be none for a path that is watched; use cells or corners";
                    return Err(Error::new(ErrorKind::InvalidOption, message));
                }
                watched.watch(
                    map,
                    id,
                    &Vec::from_iter(path.into_iter().map(Point::plain)),
                    &request.options,
                )?;
                return Ok(reply.with_micros(began.micros()));
            }
            Action::Path(path, options) => {
                watched.watch(map, id, path, options)?;
                fields.push(("broken", watched.poll(map).unwrap_or_else(|| json!([]))));
            }
            &Action::Reached(index) => watched.reached(id, index),
            Action::Remove => watched.remove(id),
        }
        fields.push(("watched", watched.len().into()));
        Ok(Reply::done(fields, began.micros()))
    }

    /// Runs a query, telling `tracer` of its events.
    pub fn query(&mut self, request: &Request, tracer: Tracer<'_>) -> Result<Reply<'_>, Error> {
        self.searchers.query(&self.map, request.borrowed(), tracer)
    }

    /// The agents in the order added. Their points are the engine's: `[x, 0, y]` in cells on a grid.
    pub fn agents(&self) -> impl Iterator<Item = AgentRef<'_, 3>> {
        self.crowd.iter().flat_map(NamedCrowd::agents)
    }

    /// The map, with the edits made so far.
    pub fn map(&self) -> &Map {
        &self.map
    }
}
