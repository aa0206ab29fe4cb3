//! Holds every entry of the option table to what it says about every kind of map.

use std::fmt::Debug;

use wayfare::{
    Algorithm, Answer, Corners, Error, ErrorKind, Event, Graph, GraphBuilder, Grid, Heuristic, Map,
    MapKind, Moves, NavMesh, Points, Prepare, Query, QueryOption, Searcher, Support, Voxels,
    from_fn,
};

/// Every map below is like this one. The start is at the top left and the goal at the top right, with
/// a wall to go around. The cheapest path crosses `w`. The bottom right corner cannot be reached.
const ROWS: [&str; 9] = [
    "ww....##......",
    "ww....##......",
    "ww....##......",
    "wwwwww##......",
    "wwwwww##......",
    "..............",
    "..............",
    "............##",
    "............#.",
];

fn character(x: i32, y: i32) -> char {
    ROWS[y as usize].as_bytes()[x as usize].into()
}

fn is_free([x, y]: [i32; 2]) -> bool {
    (0..14).contains(&x) && (0..9).contains(&y) && character(x, y) != '#'
}

fn cells() -> impl Iterator<Item = [i32; 2]> {
    (0..9).flat_map(|y| (0..14).map(move |x| [x, y]))
}

fn free_neighbours([x, y]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    [[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]].into_iter().filter(|&cell| is_free(cell))
}

const START: [i32; 2] = [0, 0];
const GOAL: [i32; 2] = [12, 0];
const CUT_OFF: [i32; 2] = [13, 8];
const IN_WALL: [i32; 2] = [7, 0];

struct Fixture<M: Map> {
    map: M,
    /// The map's point for a cell of `ROWS`.
    point: fn([i32; 2]) -> M::Point,
    /// `None` if the map has no index to prepare.
    prepare: Option<Preparer<M>>,
}

type Preparer<M> = fn(&mut M, &Prepare) -> Result<(), Error>;

/// One use of an option: the query or the run of it, with the option not at its default.
enum Sample<P> {
    Query(Box<Query<P>>),
    Slice(u64),
    Trace,
    Prepare(Prepare<'static>),
}

/// All that a caller can see of a query: the answer after one step, and the events.
type Seen<P> = Result<(Answer<P>, Vec<Event<P>>), Error>;

impl<M: Map<Point: Clone + Debug + PartialEq + 'static> + Clone> Fixture<M> {
    /// The query that an option's samples are compared with.
    fn base(&self, option: QueryOption, kind: MapKind) -> Query<M::Point> {
        let goal = match option {
            QueryOption::Nearest => CUT_OFF,
            QueryOption::Snap => IN_WALL,
            _ => GOAL,
        };
        let query = Query::new((self.point)(START), (self.point)(goal));
        match (option, kind) {
            // The default moves of voxels refuse a diagonal cost.
            (QueryOption::DiagonalCost, MapKind::Voxels) => query.moves(Moves::Eighteen),
            _ => query,
        }
    }

    /// The samples of an option, each with the name of its value if the table can list that. There is
    /// no wildcard, so a new option does not compile until it has a sample.
    fn samples(
        option: QueryOption,
        base: Query<M::Point>,
    ) -> Vec<(&'static str, Sample<M::Point>)> {
        let query = |query| Sample::Query(Box::new(query));
        let sample = match option {
            QueryOption::Moves => {
                let sample = |&moves: &Moves| (moves.name(), query(base.clone().moves(moves)));
                return Moves::ALL.iter().map(sample).collect();
            }
            QueryOption::Corners => query(base.corners(Corners::Always)),
            QueryOption::DiagonalCost => query(base.diagonal_cost(1.9)),
            QueryOption::Size => query(base.size(2)),
            QueryOption::Radius => query(base.radius(0.25)),
            QueryOption::Within => query(base.within(2.0)),
            QueryOption::Nearest => query(base.nearest(true)),
            QueryOption::Snap => query(base.snap(1.0)),
            QueryOption::Algorithm => query(base.algorithm(Algorithm::Dijkstra)),
            QueryOption::Heuristic => query(base.heuristic(Heuristic::ZERO)),
            QueryOption::Weight => query(base.weight(2.0)),
            QueryOption::Points => query(base.points(Points::None)),
            QueryOption::Smooth => query(base.smooth(true)),
            QueryOption::MaxCost => query(base.max_cost(3.0)),
            QueryOption::MaxExpansions => query(base.max_expansions(1)),
            QueryOption::MaxMemory => query(base.max_memory(1)),
            QueryOption::Cost => query(base.cost('w', 3.0)),
            QueryOption::Overlay => query(base.overlay(|_| 1.0)),
            QueryOption::ArcOverlay => query(base.arc_overlay([([0, 1], 9.0), ([0, 14], 9.0)])),
            QueryOption::Slice => Sample::Slice(1),
            QueryOption::Trace => Sample::Trace,
            QueryOption::MaxIndexMemory => Sample::Prepare(Prepare::new().max_index_memory(1)),
            QueryOption::IndexEffort => Sample::Prepare(Prepare::new().index_effort(1e-9)),
        };
        vec![("", sample)]
    }

    /// What a query gives without the option, and with it.
    fn compare(&self, base: &Query<M::Point>, sample: &Sample<M::Point>) -> [Seen<M::Point>; 2] {
        let plain = |map: &M, query: &Query<M::Point>| run(map, query, u64::MAX, false);
        let prepared = |options: Prepare| {
            let mut map = self.map.clone();
            self.prepare.map_or(Ok(()), |prepare| prepare(&mut map, &options))?;
            plain(&map, base)
        };
        let with = match sample {
            Sample::Query(query) => plain(&self.map, query),
            Sample::Slice(work) => run(&self.map, base, *work, false),
            Sample::Trace => run(&self.map, base, u64::MAX, true),
            Sample::Prepare(options) => return [Prepare::new(), *options].map(prepared),
        };
        [plain(&self.map, base), with]
    }

    fn assert_follows_the_table(&self, kind: MapKind) {
        for &option in QueryOption::ALL {
            let (support, mut has_effect) = (option.info().support(kind), false);
            let base = self.base(option, kind);
            for (value, sample) in Self::samples(option, base.clone()) {
                let [without, with] = self.compare(&base, &sample);
                let entry = format!("{option} {value} on {kind:?} is {support:?}: {with:?}");
                let is_refused = with.as_ref().is_err_and(|error| {
                    error.kind() == ErrorKind::InvalidOption
                        && error.to_string().starts_with(option.name())
                });
                assert!(without.is_ok(), "{entry}: {without:?}");
                match support {
                    Support::Honoured => {
                        // A map may refuse some values, such as hexes among voxels.
                        assert!(with.is_ok() || is_refused, "{entry}");
                        has_effect |= with.is_ok() && with != without;
                    }
                    Support::Ignored => assert_eq!(with, without, "{entry}"),
                    Support::IgnoredIf(values) if values.contains(&value) => {
                        assert_eq!(with, without, "{entry}")
                    }
                    Support::IgnoredIf(_) | Support::Refused { .. } => {
                        assert!(is_refused, "{entry}")
                    }
                }
            }
            assert_eq!(has_effect, support == Support::Honoured, "{option} on {kind:?}");
        }
    }
}

fn run<M: Map<Point: Clone> + Clone>(
    map: &M,
    query: &Query<M::Point>,
    work: u64,
    is_traced: bool,
) -> Seen<M::Point> {
    let (mut searcher, mut events) = (Searcher::new(), Vec::new());
    let mut search = searcher.start(map, query)?;
    _ = if is_traced {
        search.step_traced(work, |event| events.push(event))
    } else {
        search.step(work)
    };
    Ok((search.answer()?.clone(), events))
}

fn grid() -> Grid {
    ROWS.join("\n").parse().unwrap()
}

fn node([x, y]: [i32; 2]) -> u32 {
    (y * 14 + x) as u32
}

#[test]
fn every_map_treats_every_option_as_the_table_says() {
    for kind in MapKind::ALL {
        match kind {
            MapKind::Grid => {
                Fixture { map: grid(), point: |cell| cell, prepare: Some(Grid::prepare) }
                    .assert_follows_the_table(kind);
            }
            MapKind::Voxels => {
                let map = Voxels::from_floors(&[grid(), grid()]).unwrap();
                Fixture { map, point: |[x, y]| [x, y, 0], prepare: Some(Voxels::prepare) }
                    .assert_follows_the_table(kind);
            }
            MapKind::Graph => {
                let mut builder = GraphBuilder::directed();
                for cell in cells() {
                    builder.position(node(cell), &cell.map(f64::from)).unwrap();
                    for next in free_neighbours(cell).filter(|_| is_free(cell)) {
                        builder.edge(node(cell), node(next), 1.0).unwrap();
                    }
                }
                Fixture { map: builder.build(), point: node, prepare: Some(Graph::prepare) }
                    .assert_follows_the_table(kind);
            }
            MapKind::NavMesh => {
                let mut builder = NavMesh::builder();
                for [x, y] in cells().filter(|&cell| is_free(cell)) {
                    let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
                    builder
                        .area(character(x, y))
                        .polygon(corners.map(|corner| corner.map(f64::from)));
                }
                let point = |cell: [i32; 2]| cell.map(|at| f64::from(at) + 0.5);
                Fixture { map: builder.build().unwrap(), point, prepare: Some(NavMesh::prepare) }
                    .assert_follows_the_table(kind);
            }
            MapKind::Space => {
                let map = from_fn(|&cell: &[i32; 2]| free_neighbours(cell).map(|next| (next, 1.0)))
                    .with_heuristic(|a, b| f64::from(a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])))
                    .admissible();
                Fixture { map, point: |cell| cell, prepare: None }.assert_follows_the_table(kind);
            }
        }
    }
}
