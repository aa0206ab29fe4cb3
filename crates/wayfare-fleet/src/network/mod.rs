//! The map as the planners see it: numbered vertices, and the moves between them.

mod layout;
mod reader;
mod tiles;

pub use self::layout::FleetMap;
pub use self::reader::Reader;
use self::tiles::Tiles;

/// A cell or a node.
pub type Vertex = u32;

/// No vertex, or no agent.
pub const NONE: u32 = u32::MAX;

/// Where an agent is at each time. It stays at the last vertex.
pub type Path = Vec<Vertex>;

/// Where an agent on this path is at a time.
#[inline]
pub fn at_time(path: &[Vertex], time: usize) -> Vertex {
    path[time.min(path.len() - 1)]
}

/// The sum of the agents' arrival times.
pub fn sum_of_costs<'a>(paths: impl IntoIterator<Item = &'a Path>) -> u64 {
    paths.into_iter().map(|path| path.len() as u64 - 1).sum()
}

/// Drops the waits after the last arrival.
pub fn trim(path: &mut Path) {
    let last = path[path.len() - 1];
    path.truncate(path.iter().rposition(|&vertex| vertex != last).map_or(1, |time| time + 2));
}

/// A run of vertices in the pool.
#[derive(Clone, Copy, Default, PartialEq)]
struct Span {
    start: u32,
    len: u32,
}

#[derive(Clone, Default)]
pub struct Network {
    successors: Vec<Span>,
    /// A vertex whose moves all run both ways has the same span here as above.
    predecessors: Vec<Span>,
    pool: Vec<Vertex>,
    /// The entries of the pool that edits have left unused.
    unused: usize,
    one_way_vertices: usize,
    tiles: Tiles,
    has_squares: bool,
}

impl Network {
    /// The number of vertices. Some of them are walls, which have no moves.
    pub fn len(&self) -> usize {
        self.successors.len()
    }

    #[inline]
    fn list(&self, span: Span) -> &[Vertex] {
        &self.pool[span.start as usize..][..span.len as usize]
    }

    #[inline]
    pub fn successors(&self, vertex: Vertex) -> &[Vertex] {
        self.list(self.successors[vertex as usize])
    }

    #[inline]
    pub fn predecessors(&self, vertex: Vertex) -> &[Vertex] {
        self.list(self.predecessors[vertex as usize])
    }

    /// Whether an agent can wait or move so.
    pub fn allows(&self, from: Vertex, to: Vertex) -> bool {
        from == to || self.successors(from).contains(&to)
    }

    pub fn has_one_way_moves(&self) -> bool {
        self.one_way_vertices > 0
    }

    /// True on a grid where every move leads to one of four neighbours.
    pub fn has_only_straight_moves(&self) -> bool {
        self.tiles.has_only_straight_moves()
    }

    /// See [`Tiles::moves_from_cells`].
    #[inline]
    pub fn moves_from_cells(&self, tile: usize, cells: u64) -> [(usize, u64); 5] {
        self.tiles.moves_from_cells(tile, cells)
    }

    /// For a move or a link to a diagonal neighbour, the ends of the diagonal that it crosses.
    #[inline]
    pub fn crossed(&self, from: Vertex, to: Vertex) -> Option<[Vertex; 2]> {
        if self.has_squares && !self.has_only_straight_moves() {
            self.tiles.other_diagonal(from, to)
        } else {
            None
        }
    }

    fn grow_to(&mut self, vertices: usize) {
        if vertices > self.len() {
            self.successors.resize(vertices, Span::default());
            self.predecessors.resize(vertices, Span::default());
        }
    }

    /// Replaces the moves of a vertex. Both lists are sorted.
    fn set_moves(&mut self, vertex: Vertex, successors: &[Vertex], predecessors: &[Vertex]) {
        if self.successors(vertex) == successors && self.predecessors(vertex) == predecessors {
            return;
        }
        let old = [self.successors[vertex as usize], self.predecessors[vertex as usize]];
        let was_one_way = old[0] != old[1];
        self.one_way_vertices -= usize::from(was_one_way);
        self.unused += (old[0].len + if was_one_way { old[1].len } else { 0 }) as usize;
        self.tiles.set_moves(vertex, successors);
        self.append(vertex, successors, predecessors);
        if self.unused > self.pool.len() / 2 + self.len() {
            self.compact();
        }
    }

    fn append(&mut self, vertex: Vertex, successors: &[Vertex], predecessors: &[Vertex]) {
        let mut add = |list: &[Vertex]| {
            self.pool.extend_from_slice(list);
            Span { start: (self.pool.len() - list.len()) as u32, len: list.len() as u32 }
        };
        let (span, is_one_way) = (add(successors), successors != predecessors);
        self.predecessors[vertex as usize] = if is_one_way { add(predecessors) } else { span };
        self.successors[vertex as usize] = span;
        self.one_way_vertices += usize::from(is_one_way);
    }

    fn compact(&mut self) {
        let old = self.clone();
        self.pool.clear();
        (self.unused, self.one_way_vertices) = (0, 0);
        for vertex in 0..old.len() as Vertex {
            self.append(vertex, old.successors(vertex), old.predecessors(vertex));
        }
    }
}
