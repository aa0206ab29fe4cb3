//! The public movement rules, against the oracles.

use std::collections::BTreeMap;

use wayfare::{
    Cell, ErrorKind, FlowField, GraphBuilder, Grid, Movement, MovementMap, Moves, Passage, Prepare,
    Quality, Query, Range, Reason, Searcher, Space, Voxels,
};
use wayfare_testkit::{Network, Position, Rng, Scene, Unit, at_most, close, for_seeds, pick};

use crate::common::directed;

const GRID_MOVES: &[&str] = &["8", "8", "4", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];

fn point<const D: usize>(position: Position) -> [i32; D] {
    std::array::from_fn(|axis| position[axis])
}

fn position<const D: usize>(point: [i32; D]) -> Position {
    std::array::from_fn(|axis| if axis < D { point[axis] } else { 0 })
}

/// A random scene with these sides, and its passages.
fn random_scene(rng: &mut Rng, [w, h, d]: Position) -> (Scene, BTreeMap<[Position; 2], Passage>) {
    let positions = Vec::from_iter((0..w * h * d).map(|i| [i % w, i / w % h, i / w / h]));
    let classes = Vec::from_iter(pick(rng, &[".........#", "......#3w"]).chars());
    let cells = positions.iter().map(|&position| (position, pick(rng, &classes))).collect();
    let (mut scene, mut passages) =
        (Scene { has_voxels: d > 1, cells, ..Scene::default() }, BTreeMap::new());
    for _ in 0..pick(rng, &[0, 2, 14]) {
        let [from, to] = [pick(rng, &positions), pick(rng, &positions)];
        scene.links.extend((from != to).then_some(([from, to], pick(rng, &[0.0, 1e-7, 0.3, 9.0]))));
    }
    for _ in 0..pick(rng, &[0, 8]) {
        let (from, axis) = (pick(rng, &positions), rng.usize(..3));
        let to = std::array::from_fn(|along| from[along] + i32::from(along == axis));
        if positions.contains(&to) {
            passages.insert([from, to], pick(rng, &[Passage::OneWay, Passage::Closed]));
        }
    }
    for (&[from, to], &passage) in &passages {
        scene.forbidden_moves.insert([to, from]);
        scene.forbidden_moves.extend((passage == Passage::Closed).then_some([from, to]));
    }
    (scene, passages)
}

fn grid_of(
    scene: &Scene,
    [width, height]: [usize; 2],
    passages: BTreeMap<[Position; 2], Passage>,
) -> Grid {
    let mut grid = Grid::from_chars(width, height, |cell| scene.cells[&position(cell)]).unwrap();
    for (&[from, to], &cost) in &scene.links {
        grid.link(point(from), point(to), cost).unwrap();
    }
    for ([from, to], passage) in passages {
        grid.set_passage(point(from), point(to), passage).unwrap();
    }
    grid
}

fn random_unit<'a>(rng: &mut Rng, scene: &'a Scene, moves: &'a str) -> Unit<'a> {
    let positions = Vec::from_iter(scene.cells.keys().copied());
    let overlay = (0..pick(rng, &[0, 6]))
        .map(|_| (pick(rng, &positions), pick(rng, &[2.5, f64::INFINITY])))
        .collect();
    Unit {
        scene,
        moves,
        corners: pick(rng, &["never", "one-side", "always"]),
        diagonal_cost: if moves == "26" { 2_f64.sqrt() } else { pick(rng, &[0.7, 1.5, 2.5]) },
        size: pick(rng, &[1, 1, 2]),
        cost: pick(rng, &[vec![], vec![('w', 0.5)], vec![('w', f64::INFINITY), ('#', 7.0)]]),
        overlay,
        from: None,
    }
}

fn as_unit<const D: usize>(unit: &Unit, mut query: Query<[i32; D]>) -> Query<[i32; D]> {
    query = query.moves(unit.moves.parse().unwrap()).corners(unit.corners.parse().unwrap());
    query = query.diagonal_cost(unit.diagonal_cost).size(unit.size as u32);
    query = unit.cost.iter().fold(query, |query, &(class, cost)| query.cost(class, cost));
    match unit.overlay.clone() {
        extra if extra.is_empty() => query,
        extra => query.overlay(move |at| extra.get(&position(at)).copied().unwrap_or(0.0)),
    }
}

/// Holds the movement of a random unit on `map` to the oracle on `scene`, which is the same map.
fn assert_follows_the_oracle<M: MovementMap<Point = [i32; D]>, const D: usize>(
    rng: &mut Rng,
    map: &M,
    scene: &Scene,
    moves: &str,
) {
    let (positions, unit) =
        (Vec::from_iter(scene.cells.keys().copied()), random_unit(rng, scene, moves));
    let movement = Movement::with_options(map, |query| as_unit(&unit, query)).unwrap();

    let free =
        Vec::from_iter(positions.iter().copied().filter(|&at| unit.entry_cost(at).is_finite()));
    for &at in &positions {
        assert_eq!(movement.can_stand(point(at)), free.contains(&at), "{at:?} {unit:?}");
        let successors = Vec::from_iter(movement.successors(point(at)));
        let predecessors = Vec::from_iter(movement.predecessors(point(at)));
        for &other in &positions {
            for (found, ends @ [from, to]) in
                [(&successors, [at, other]), (&predecessors, [other, at])]
            {
                let found = Vec::from_iter(found.iter().filter(|next| next.point == point(other)));
                let is_near = (0..3).all(|axis| (from[axis] - to[axis]).abs() <= 1);
                let is_link = scene.links.contains_key(&ends);
                let can_move = (is_near || is_link) && free.contains(&from) && free.contains(&to);
                let costs = if can_move { unit.move_costs(from, to).collect() } else { Vec::new() };
                assert_eq!(found.len(), costs.len(), "{ends:?} {unit:?}");
                assert!(
                    found.iter().zip(costs).all(|(next, cost)| close(next.cost, cost)),
                    "{ends:?} {unit:?}"
                );
                assert_eq!(found.iter().any(|next| next.is_link), is_link && can_move);
            }
        }
    }
    let from = pick(rng, &positions);
    for (to, cheapest) in unit.costs(&[from], false) {
        assert!(
            at_most(movement.lower_bound(point(from), point(to)), cheapest),
            "{from:?} {to:?} {unit:?}"
        );
    }
    movement.check().unwrap();
}

#[test]
fn squares_and_hexes_follow_the_oracle() {
    for_seeds(80, |rng| {
        let (scene, passages) = random_scene(rng, [7, 6, 1]);
        let moves = pick(rng, GRID_MOVES);
        assert_follows_the_oracle(rng, &grid_of(&scene, [7, 6], passages), &scene, moves);
    });
}

/// These read the move tables, and turn to the rules only near an overlay's costs and near passages.
#[test]
fn searches_ranges_and_flow_fields_under_an_overlay_follow_the_oracle() {
    for_seeds(60, |rng| {
        let (scene, passages) = random_scene(rng, [26, 12, 1]);
        let (grid, moves) = (grid_of(&scene, [26, 12], passages), pick(rng, GRID_MOVES));
        let (mut unit, end) =
            (random_unit(rng, &scene, moves), [rng.i32(0..26), rng.i32(0..12), 0]);
        unit.overlay.insert([rng.i32(0..26), rng.i32(0..12), 0], 0.25);
        if unit.entry_cost(end).is_infinite() {
            return;
        }
        let [from_end, to_end] = [false, true].map(|backward| unit.costs(&[end], backward));
        let range =
            Range::with_options(&grid, point(end), 1e9, |query| as_unit(&unit, query)).unwrap();
        let flow =
            FlowField::with_options(&grid, &[point(end)], |query| as_unit(&unit, query)).unwrap();
        let mut searcher = Searcher::new();
        for &at in scene.cells.keys() {
            let mut found =
                vec![(range.cost(&point(at)), &from_end), (flow.cost(point(at)), &to_end)];
            if rng.u8(..40) == 0 {
                let query = as_unit(&unit, Query::new(point(end), point(at)));
                found.push((searcher.path(&grid, &query).unwrap().cost(), &from_end));
            }
            for (cost, costs) in found {
                let cheapest = costs.get(&at).copied().unwrap_or(f64::INFINITY);
                assert!(
                    close(cost.unwrap_or(f64::INFINITY), cheapest),
                    "{cost:?} {cheapest} {at:?} {unit:?}"
                );
            }
        }
    });
}

#[test]
fn voxels_follow_the_oracle() {
    for_seeds(30, |rng| {
        let (scene, passages) = random_scene(rng, [4, 4, 3]);
        let mut voxels = Voxels::new([4, 4, 3]).unwrap();
        for (&voxel, &class) in &scene.cells {
            voxels.set(voxel, class).unwrap();
        }
        for (&[from, to], &cost) in &scene.links {
            voxels.link(from, to, cost).unwrap();
        }
        for ([from, to], passage) in passages {
            voxels.set_passage(from, to, passage).unwrap();
        }
        let moves = pick(rng, &["26", "26", "18", "6", "8", "4"]);
        assert_follows_the_oracle(rng, &voxels, &scene, moves);
    });
}

#[test]
fn graphs_follow_the_oracle() {
    for_seeds(60, |rng| {
        let network = Network::random(rng, 12);
        let mut builder =
            if network.directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
        for (node, position) in (0..).zip(&network.positions) {
            builder.position(node, position).unwrap();
        }
        for &(from, to, weight) in &network.edges {
            builder.edge(from, to, weight).unwrap();
        }
        let mut graph = builder.build();
        if rng.bool() {
            graph.prepare(&Prepare::new()).unwrap();
        }
        let movement = Movement::new(&graph).unwrap();
        for node in 0..12 {
            let arcs = |ends: &dyn Fn(u32) -> [u32; 2]| {
                let all = (0..12).map(|other| (other, network.walk(&ends(other))));
                Vec::from_iter(all.filter(|&(other, cost)| other != node && cost.is_finite()))
            };
            let successors = movement.successors(node).map(|next| (next.point, next.cost));
            assert_eq!(Vec::from_iter(successors), arcs(&|other| [node, other]));
            let predecessors = movement.predecessors(node).map(|next| (next.point, next.cost));
            assert_eq!(Vec::from_iter(predecessors), arcs(&|other| [other, node]));
            for (from, cheapest) in (0..).zip(network.distances_to(node)) {
                assert!(at_most(movement.lower_bound(from, node), cheapest));
            }
        }
    });
}

#[test]
fn lower_bound_is_the_true_cost_in_the_open() {
    let mut grid = Grid::from_costs(30, 9, |_| 2.0).unwrap();
    grid.link([1, 1], [28, 7], 0.5).unwrap();
    for moves in [Moves::Eight, Moves::Four, Moves::HexOddR] {
        let movement = Movement::with_options(&grid, |query| query.moves(moves)).unwrap();
        for to in [[5, 8], [29, 0]] {
            let query = Query::new([0, 0], to).moves(moves);
            let cheapest = Searcher::new().path(&grid, &query).unwrap().cost().unwrap();
            assert!(close(movement.lower_bound([0, 0], to), cheapest));
        }
    }
}

#[test]
fn points_off_the_map_have_no_moves() {
    fn assert_off<M: MovementMap>(movement: &Movement<M>, on: M::Point, off: M::Point) {
        assert!(movement.can_stand(on) && !movement.can_stand(off));
        assert_eq!(movement.successors(off).chain(movement.predecessors(off)).count(), 0);
        assert_eq!(
            [movement.lower_bound(on, off), movement.lower_bound(off, on)],
            [f64::INFINITY; 2]
        );
    }
    let (grid, voxels) = ("..".parse::<Grid>().unwrap(), Voxels::new([2; 3]).unwrap());
    let hexes = Movement::with_options(&grid, |query| query.moves(Moves::HexEvenQ)).unwrap();
    for off in [-1, 2, i32::MIN, i32::MAX] {
        assert_off(&hexes, [0; 2], [off; 2]);
        assert_off(&Movement::new(&voxels).unwrap(), [0; 3], [off; 3]);
        assert_off(&Movement::new(&directed(&[(0, 1, 1.0)], &[])).unwrap(), 0, off as u32);
    }
}

#[test]
fn options_without_single_moves_are_refused() {
    let grid: Grid = "..".parse().unwrap();
    let errors = [
        Movement::with_options(&grid, |query| query.moves(Moves::Any)).unwrap_err(),
        Movement::with_options(&grid, |query| query.size(0)).unwrap_err(),
        Movement::with_options(&directed(&[], &[]), |query| query.size(2)).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::InvalidOption));
}

/// A vehicle that pays 1 for each turn. Its state is a cell and the offset of its last move.
struct Cart {
    movement: Movement,
    distances: FlowField,
}

impl Space for Cart {
    type Node = (Cell, Cell);

    fn successors(&self, &(cell, heading): &Self::Node, mut each: impl FnMut(Self::Node, f64)) {
        for next in self.movement.successors(cell) {
            let offset = [0, 1].map(|axis| next.point[axis] - cell[axis]);
            each((next.point, offset), next.cost + f64::from(offset != heading));
        }
    }

    fn is_goal(&self, node: &Self::Node, goal: &Self::Node) -> bool {
        node.0 == goal.0
    }

    fn heuristic(&self, node: &Self::Node, _: &Self::Node) -> Option<f64> {
        self.distances.cost(node.0)
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

#[test]
fn vehicle_gets_rules_distances_and_budgets_from_the_public_api() {
    let grid: Grid = "....\n.##.\n..3.".parse().unwrap();
    let four = |query: Query<Cell>| query.moves(Moves::Four);
    let cart = &Cart {
        movement: Movement::with_options(&grid, four).unwrap(),
        distances: FlowField::with_options(&grid, &[[3, 2]], four).unwrap(),
    };
    let query = Query::new(([0, 0], [0, 1]), ([3, 2], [0, 0])).max_expansions(1);
    let mut searcher = Searcher::new();
    let mut search = searcher.start(&cart, &query).unwrap();
    while search.step(1).is_pending() {}
    let stopped = search.answer().unwrap();
    assert_eq!((stopped.reason(), stopped.lower_bound()), (Some(Reason::MaxExpansions), Some(6.0)));

    search.set_max_expansions(None);
    while search.step(1).is_pending() {}
    let answer = search.answer().unwrap();
    assert_eq!((answer.cost(), answer.quality()), (Some(7.0), Some(Quality::Exact)));
}
