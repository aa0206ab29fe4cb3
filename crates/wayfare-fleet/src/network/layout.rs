//! What differs between a grid and a graph.

use std::fmt::Debug;

use wayfare::{Cell, Error, ErrorKind, Graph, Grid, MovementMap, Moves, Node, Query};

use super::Vertex;
use super::tiles::{AREA, SIDE, Tiles};

/// A map that a fleet can move on: a [`Grid`] of squares or hexes, or a [`Graph`].
pub trait FleetMap: MovementMap<Point: PartialEq + Debug> + Clone + Layout<Self::Point> {}

impl FleetMap for Grid {}
impl FleetMap for Graph {}

/// A map is read a block of points at a time. This trait cannot be named outside the crate.
pub trait Layout<P> {
    /// Fills in a fleet's defaults, and refuses the options that it cannot follow.
    fn fleet_options(query: Query<P>) -> Result<Query<P>, Error>;

    fn extent(&self) -> [usize; 2];

    /// False if every move is sure to run both ways.
    fn may_be_one_way(&self) -> bool;

    /// The numbering of an unread map, and how many blocks it has.
    fn blocks(&self) -> (Tiles, usize);

    fn block(tiles: &Tiles, block: usize) -> impl Iterator<Item = P> + use<Self, P>;

    /// The blocks whose moves may differ from those of an older snapshot.
    fn changed_blocks(&self, old: &Self, tiles: &Tiles) -> Vec<usize>;

    /// Fails if the point is not on the map. `what` says whose point it is.
    fn check_point(&self, point: P, what: &dyn Fn() -> String) -> Result<(), Error>;

    fn find(&self, tiles: &Tiles, point: P) -> Option<Vertex>;

    fn number(tiles: &mut Tiles, point: P) -> Vertex;

    fn point(tiles: &Tiles, vertex: Vertex) -> P;
}

impl Layout<Cell> for Grid {
    fn fleet_options(query: Query<Cell>) -> Result<Query<Cell>, Error> {
        let refusal = match query.options() {
            options if options.size > 1 => "each agent of a fleet takes one cell; leave out `size`",
            options => match options.moves {
                Some(Moves::Any) => "a fleet moves from cell to cell; set `moves` to 4 or 8",
                Some(_) => return Ok(query),
                None => return Ok(query.moves(Moves::Four)),
            },
        };
        Err(Error::new(ErrorKind::InvalidOption, refusal))
    }

    fn extent(&self) -> [usize; 2] {
        [self.width(), self.height()]
    }

    fn may_be_one_way(&self) -> bool {
        self.has_passages() || self.links().next().is_some()
    }

    fn blocks(&self) -> (Tiles, usize) {
        let tiles = Tiles::new(self.width(), self.height());
        let count = tiles.count();
        (tiles, count)
    }

    fn block(tiles: &Tiles, block: usize) -> impl Iterator<Item = Cell> + use<> {
        tiles.cells(block)
    }

    fn changed_blocks(&self, old: &Self, tiles: &Tiles) -> Vec<usize> {
        let Some(mut boxes) = self.changes_since(old) else { return Vec::new() };
        // A link depends on cells that are far apart, and a move that has opened is not among the changes.
        for grid in [self, old] {
            let links = grid.links().map(|(from, to, _)| [from, to]);
            let passages = grid.passages().map(|(from, to, _)| [from, to]);
            boxes.extend(links.chain(passages).flatten().map(|cell| [cell; 2]));
        }
        let mut blocks = Vec::new();
        for [first, last] in boxes {
            let [columns, rows] = [0, 1].map(|axis| {
                let end = (last[axis] + 1).min(self.extent()[axis] as i32 - 1);
                (first[axis] - 1).max(0) / SIDE..=end / SIDE
            });
            for row in rows {
                blocks.extend(columns.clone().map(|x| tiles.tile_of([x * SIDE, row * SIDE])));
            }
        }
        blocks
    }

    fn check_point(&self, cell: Cell, what: &dyn Fn() -> String) -> Result<(), Error> {
        self.get(cell).map(drop).ok_or_else(|| {
            let [right, bottom] = self.extent().map(|side| side - 1);
            let message =
                format!("{} is outside the map; use a cell from 0,0 to {right},{bottom}", what());
            Error::new(ErrorKind::OutOfBounds, message)
        })
    }

    fn find(&self, tiles: &Tiles, cell: Cell) -> Option<Vertex> {
        self.get(cell).and_then(|_| tiles.find(cell))
    }

    fn number(tiles: &mut Tiles, cell: Cell) -> Vertex {
        tiles.number(cell)
    }

    fn point(tiles: &Tiles, vertex: Vertex) -> Cell {
        tiles.cell(vertex)
    }
}

impl Layout<Node> for Graph {
    fn fleet_options(query: Query<Node>) -> Result<Query<Node>, Error> {
        Ok(query)
    }

    fn extent(&self) -> [usize; 2] {
        [self.node_count(), 1]
    }

    fn may_be_one_way(&self) -> bool {
        true
    }

    fn blocks(&self) -> (Tiles, usize) {
        (Tiles::default(), self.node_count().div_ceil(AREA as usize))
    }

    fn block(_: &Tiles, block: usize) -> impl Iterator<Item = Node> + use<> {
        (block as Node * AREA..).take(AREA as usize)
    }

    fn changed_blocks(&self, old: &Self, _: &Tiles) -> Vec<usize> {
        let nodes = self.changes_since(old);
        nodes.into_iter().map(|node| (node / AREA) as usize).collect()
    }

    fn check_point(&self, node: Node, what: &dyn Fn() -> String) -> Result<(), Error> {
        if (node as usize) < self.node_count() {
            return Ok(());
        }
        let message =
            format!("{} is not in the graph; use a node below {}", what(), self.node_count());
        Err(Error::new(ErrorKind::UnknownNode, message))
    }

    fn find(&self, _: &Tiles, node: Node) -> Option<Vertex> {
        ((node as usize) < self.node_count()).then_some(node)
    }

    fn number(_: &mut Tiles, node: Node) -> Vertex {
        node
    }

    fn point(_: &Tiles, vertex: Vertex) -> Node {
        vertex
    }
}
