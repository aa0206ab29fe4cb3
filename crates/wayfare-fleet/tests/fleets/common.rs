//! Random maps, each as the engine has it and as the test kit does.

use wayfare::{Cell, Corners, Graph, GraphBuilder, Grid, Moves, Node, Passage, Query};
use wayfare_fleet::{FleetMap, Plan, Planner};
use wayfare_testkit::fleet::{Floor, Place};
use wayfare_testkit::{Network, Rng, Scene, Unit, pick};

/// A map with its movement rules.
pub trait World {
    type Map: FleetMap<Point = Self::Point>;
    type Point: Copy + PartialEq + std::fmt::Debug;

    /// A random map with about as many places as a rectangle of this size.
    fn random(rng: &mut Rng, size: [i32; 2]) -> Self;
    fn map(&self) -> &Self::Map;
    fn floor(&self) -> Floor;
    fn options(&self, query: Query<Self::Point>) -> Query<Self::Point>;
    fn edit(&mut self, rng: &mut Rng);
    fn point(place: Place) -> Self::Point;
    fn place(point: Self::Point) -> Place;

    fn planner(&self, agents: &[(Place, Place)]) -> Planner<Self::Map> {
        let ends =
            Vec::from_iter(agents.iter().map(|&(from, to)| (Self::point(from), Self::point(to))));
        Planner::with_options(self.map(), &ends, |query| self.options(query)).unwrap()
    }

    fn paths(plan: &Plan<Self::Point>) -> Option<Vec<Vec<Place>>> {
        Some(
            plan.paths()?
                .iter()
                .map(|path| path.iter().map(|&point| Self::place(point)).collect())
                .collect(),
        )
    }
}

/// Squares or hexes, with links, one-way passages and water that the agents cannot enter.
pub struct Cells {
    grid: Grid,
    scene: Scene,
    moves: &'static str,
    corners: &'static str,
}

impl Cells {
    fn any_cell(&self, rng: &mut Rng) -> Cell {
        [self.grid.width(), self.grid.height()].map(|side| rng.i32(0..side as i32))
    }
}

fn position([x, y]: Cell) -> [i32; 3] {
    [x, y, 0]
}

impl World for Cells {
    type Map = Grid;
    type Point = Cell;

    fn random(rng: &mut Rng, [width, height]: [i32; 2]) -> Self {
        let classes = Vec::from_iter(pick(rng, &["........#", "......#3w"]).chars());
        let cells = (0..width * height).map(|i| ([i % width, i / width, 0], pick(rng, &classes)));
        let scene = Scene { cells: cells.collect(), ..Scene::default() };
        let grid =
            Grid::from_chars(width as usize, height as usize, |cell| scene.cells[&position(cell)])
                .unwrap();
        let moves = pick(rng, &["4", "4", "8", "8", "hex-odd-r", "hex-even-q"]);
        let corners =
            if moves == "8" { pick(rng, &["never", "one-side", "always"]) } else { "never" };
        let mut world = Self { grid, scene, moves, corners };
        (0..pick(rng, &[0, 0, 3, 8])).for_each(|_| world.edit(rng));
        world
    }

    fn map(&self) -> &Grid {
        &self.grid
    }

    fn floor(&self) -> Floor {
        let (scene, moves, corners, cost) =
            (&self.scene, self.moves, self.corners, vec![('w', f64::INFINITY)]);
        let unit = Unit {
            scene,
            moves,
            corners,
            diagonal_cost: 1.5,
            size: 1,
            cost,
            overlay: [].into(),
            from: None,
        };
        let free = scene.cells.keys().filter(|&&cell| unit.entry_cost(cell).is_finite());
        let moves_from = |&from @ [x, y, _]: &[i32; 3]| {
            let around = (0..9).map(|i| [x + i % 3 - 1, y + i / 3 - 1, 0]);
            let linked = scene.links.keys().filter(|ends| ends[0] == from).map(|ends| ends[1]);
            let legal = around.chain(linked).filter(|&to| unit.move_cost(from, to).is_finite());
            ([x, y], legal.map(|[x, y, _]| [x, y]).collect())
        };
        Floor { moves: free.map(moves_from).collect(), has_diagonals: !moves.starts_with("hex") }
    }

    fn options(&self, query: Query<Cell>) -> Query<Cell> {
        let (moves, corners): (Moves, Corners) =
            (self.moves.parse().unwrap(), self.corners.parse().unwrap());
        query.moves(moves).corners(corners).cost('w', f64::INFINITY)
    }

    fn edit(&mut self, rng: &mut Rng) {
        let (from @ [x, y], far) = (self.any_cell(rng), self.any_cell(rng));
        let (near, kind) = (pick(rng, &[[x + 1, y], [x, y + 1]]), rng.u8(..4));
        if kind == 0 && from != far {
            self.grid.link(from, far, 2.0).unwrap();
            self.scene.links.insert([from, far].map(position), 2.0);
        } else if kind == 1 && self.grid.get(near).is_some() {
            let passage = pick(rng, &[Passage::Open, Passage::OneWay, Passage::Closed]);
            self.grid.set_passage(from, near, passage).unwrap();
            for (ends, is_forbidden) in [
                ([from, near], passage == Passage::Closed),
                ([near, from], passage != Passage::Open),
            ] {
                self.scene.forbidden_moves.remove(&ends.map(position));
                self.scene.forbidden_moves.extend(is_forbidden.then_some(ends.map(position)));
            }
        } else if let (2, Some((ends, _))) = (rng.u8(..8), self.scene.links.first_key_value()) {
            let [from, to] = ends.map(|[x, y, _]| [x, y]);
            self.grid.unlink(from, to).unwrap();
            self.scene.links.pop_first();
        } else {
            let class = pick(rng, &['.', '.', '.', '#', 'w']);
            self.grid.set(from, class).unwrap();
            self.scene.cells.insert(position(from), class);
        }
    }

    fn point(place: Place) -> Cell {
        place
    }

    fn place(cell: Cell) -> Place {
        cell
    }
}

/// A graph, directed or not, with loops and parallel edges.
pub struct Nodes(Graph, Network);

impl World for Nodes {
    type Map = Graph;
    type Point = Node;

    fn random(rng: &mut Rng, [width, height]: [i32; 2]) -> Self {
        let network = Network::random(rng, (width * height) as u32);
        let mut builder =
            if network.directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
        let last = network.positions.len() as Node - 1;
        for &(from, to, _) in network.edges.iter().chain([&(last, last, 1.0)]) {
            builder.edge(from, to, 1.0).unwrap();
        }
        Self(builder.build(), network)
    }

    fn map(&self) -> &Graph {
        &self.0
    }

    fn floor(&self) -> Floor {
        let nodes = 0..self.1.positions.len() as Node;
        let mut floor = Floor {
            moves: nodes.map(|node| (Self::place(node), [].into())).collect(),
            has_diagonals: false,
        };
        for (from, to, _) in self.1.arcs() {
            floor.moves.get_mut(&Self::place(from)).unwrap().insert(Self::place(to));
        }
        floor
    }

    fn options(&self, query: Query<Node>) -> Query<Node> {
        query
    }

    fn edit(&mut self, rng: &mut Rng) {
        // An edit is of one arc, even on an undirected graph.
        let Self(graph, network) = self;
        (network.edges, network.directed) = (network.arcs().collect(), true);
        if rng.bool() || network.edges.is_empty() {
            let [from, to] = [(); 2].map(|()| rng.u32(..network.positions.len() as u32));
            graph.link(from, to, 1.0).unwrap();
            network.edges.push((from, to, 1.0));
        } else {
            let (from, to, _) = pick(rng, &network.edges);
            graph.unlink(from, to).unwrap();
            network.edges.retain(|&(a, b, _)| (a, b) != (from, to));
        }
    }

    fn point([node, _]: Place) -> Node {
        node as Node
    }

    fn place(node: Node) -> Place {
        [node as i32, 0]
    }
}

pub fn free_places(floor: &Floor) -> Vec<Place> {
    let mut places = Vec::from_iter(floor.moves.keys().copied());
    places.sort_unstable();
    places
}

/// Up to `count` agents with random ends.
pub fn random_agents(rng: &mut Rng, floor: &Floor, count: usize) -> Vec<(Place, Place)> {
    let [mut starts, mut goals] = [(); 2].map(|()| free_places(floor));
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    starts.into_iter().zip(goals).take(count).collect()
}

/// Up to `count` agents whose goals are where random legal moves take them, so that there is a plan.
pub fn solvable_agents(rng: &mut Rng, floor: &Floor, count: usize) -> Vec<(Place, Place)> {
    let mut agents = Vec::from_iter(
        random_agents(rng, floor, count).into_iter().map(|(start, _)| (start, start)),
    );
    for nth in 0..200 * agents.len() {
        let agent = nth % agents.len();
        let to = rng.choice(&floor.moves[&agents[agent].1]);
        if let Some(&to) = to.filter(|&&to| agents.iter().all(|other| other.1 != to)) {
            agents[agent].1 = to;
        }
    }
    agents
}

/// A grid of `.` and `#`, and its floor of 4 moves.
pub fn squares(text: &str) -> (Grid, Floor) {
    let rows = (0..).zip(text.lines());
    let free = rows.flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|cell| cell.1 == '.').map(move |(x, _)| [x, y])
    });
    (text.parse().unwrap(), Floor::of_squares(&Vec::from_iter(free)))
}
