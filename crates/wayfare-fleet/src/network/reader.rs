//! Reads a map's moves into a [`Network`], and keeps that true under edits.

use wayfare::{Error, ErrorKind, Limits, Movement, Moves, Query};

use super::tiles::AREA;
use super::{FleetMap, Network, Vertex};
use crate::bad_input;

/// The most cells or nodes that a fleet's map may have.
const MAX_POINTS: usize = 1 << 26;

#[derive(Clone)]
pub struct Reader<M: FleetMap> {
    map: M,
    options: Query<M::Point>,
    movement: Movement<M>,
    /// The blocks that are still to be read, the next one last.
    unread: Vec<usize>,
    pub network: Network,
}

impl<M: FleetMap> Reader<M> {
    /// Checks the options. Nothing is read yet.
    pub fn new(
        map: &M,
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        let points: usize = map.extent().iter().product();
        if points > MAX_POINTS {
            let message = format!(
                "the map has {points} cells or nodes, and a fleet's may have {MAX_POINTS}; use a part of it"
            );
            return Err(bad_input(message));
        }
        // Only a `Movement` can make a query without ends.
        let mut given = None;
        Movement::with_options(map, |blank| {
            given = Some(options(blank.clone()));
            blank
        })?;
        let options = M::fleet_options(given.expect("a movement asks for its options"))?;
        if options.options().nearest
            || options.options().within > 0.0
            || options.limits().max_cost.is_some()
        {
            let message = "a fleet takes each agent all the way to its goal; leave out `nearest`, `within` and `max_cost`";
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        let movement = Movement::with_options(map, |_| options.clone())?;
        let (tiles, blocks) = map.blocks();
        let has_squares =
            tiles.count() > 0 && options.options().moves.and_then(Moves::hex).is_none();
        let network = Network { tiles, has_squares, ..Network::default() };
        let unread = (0..blocks).rev().collect();
        Ok(Self { map: map.clone(), options, movement, unread, network })
    }

    pub fn limits(&self) -> Limits {
        *self.options.limits()
    }

    /// Fails if the overlay has returned a bad cost.
    pub fn check(&self) -> Result<(), Error> {
        self.movement.check()
    }

    pub fn is_read(&self) -> bool {
        self.unread.is_empty()
    }

    /// Reads one block, and returns the work done.
    pub fn read_block(&mut self) -> u64 {
        let Some(block) = self.unread.pop() else { return 0 };
        let (may_be_one_way, mut work) = (self.map.may_be_one_way(), u64::from(AREA) / 4);
        let mut lists = [Vec::new(), Vec::new()];
        for point in M::block(&self.network.tiles, block) {
            if !self.movement.can_stand(point) {
                if let Some(vertex) = self.map.find(&self.network.tiles, point) {
                    self.network.set_moves(vertex, &[], &[]);
                }
                continue;
            }
            let (vertex, network) = (number::<M>(&mut self.network, point), &mut self.network);
            lists.iter_mut().for_each(Vec::clear);
            let moves = self.movement.successors(point);
            lists[0].extend(moves.map(|next| number::<M>(network, next.point)));
            if may_be_one_way {
                let moves = self.movement.predecessors(point);
                lists[1].extend(moves.map(|next| number::<M>(network, next.point)));
            }
            for list in &mut lists {
                list.retain(|&other| other != vertex);
                list.sort_unstable();
                list.dedup();
                work += 1 + list.len() as u64;
            }
            network.set_moves(vertex, &lists[0], &lists[usize::from(may_be_one_way)]);
        }
        work
    }

    /// Reads all that is unread or edited, and returns the work done. That is 0 if the map is as before.
    pub fn read(&mut self, map: &M) -> Result<u64, Error> {
        if map.extent() != self.map.extent() {
            let message =
                "this map has another size than the one that the agents are on; pass that one";
            return Err(bad_input(message));
        }
        let changed = map.changed_blocks(&self.map, &self.network.tiles);
        if !changed.is_empty() {
            self.movement = Movement::with_options(map, |_| self.options.clone())?;
            self.unread.extend(changed);
            self.unread.sort_unstable_by(|a, b| b.cmp(a));
            self.unread.dedup();
        }
        self.map = map.clone();
        let mut work = 0;
        while !self.is_read() {
            work += self.read_block();
        }
        self.check().map(|()| work)
    }

    pub fn can_stand(&self, point: M::Point) -> bool {
        self.movement.can_stand(point)
    }

    /// The vertex of a point on the map. `what` says whose point it is, for the error.
    pub fn vertex(&mut self, point: M::Point, what: &dyn Fn() -> String) -> Result<Vertex, Error> {
        self.map.check_point(point, what)?;
        Ok(number::<M>(&mut self.network, point))
    }

    /// As [`vertex`](Self::vertex), but a wall is an error too.
    pub fn free_vertex(
        &mut self,
        point: M::Point,
        what: &dyn Fn() -> String,
    ) -> Result<Vertex, Error> {
        let vertex = self.vertex(point, what)?;
        if self.can_stand(point) {
            return Ok(vertex);
        }
        self.check()?;
        let message = format!("{} is a wall; choose a free cell", what());
        Err(bad_input(message))
    }

    pub fn point(&self, vertex: Vertex) -> M::Point {
        M::point(&self.network.tiles, vertex)
    }

    pub fn points(&self, path: &[Vertex]) -> Vec<M::Point> {
        path.iter().map(|&vertex| self.point(vertex)).collect()
    }
}

/// The vertex of a point. The network grows to hold its whole block.
fn number<M: FleetMap>(network: &mut Network, point: M::Point) -> Vertex {
    let vertex = M::number(&mut network.tiles, point);
    network.grow_to((vertex + 1).next_multiple_of(AREA) as usize);
    vertex
}
