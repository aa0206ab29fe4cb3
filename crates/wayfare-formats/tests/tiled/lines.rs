//! Lines along the borders of cells, which are thin walls.

use wayfare::{Cell, Corners, Moves, Query, Searcher};
use wayfare_formats::{GridMap, Map, OpenOptions, Shapes, prepared, tiled};

use super::{
    LAYOUTS, Point, SQUARES, layer, objects, picture, plain, property, tileset, tmx, walls,
};

fn read(size: [usize; 2], body: &str, options: &OpenOptions) -> GridMap {
    let ground = layer("Ground", &vec!["0"; size[0] * size[1]].join(","));
    tiled::read(&tmx(SQUARES, size, &(ground + body)), None, options).unwrap()
}

/// The cost of the best path between two tiles, by hex moves or else by 4 moves.
fn cost(map: &GridMap, ends: [Cell; 2]) -> Option<f64> {
    let [from, to] = ends.map(|tile| map.axes.cell(tile).unwrap());
    let query = Query::new(from, to).moves(map.moves.unwrap_or(Moves::Four));
    Searcher::new().path(&map.grid, &query).unwrap().cost()
}

/// The neighbours that are more than one move apart, in either direction.
fn closed(map: &GridMap) -> Vec<[Cell; 2]> {
    let tiles: Vec<_> = map.axes.tiles().collect();
    let mut open = map.clone();
    open.grid = wayfare::Grid::from_walls(map.grid.width(), map.grid.height(), |_| false).unwrap();
    let mut closed = Vec::new();
    for (&one, &other) in tiles.iter().flat_map(|one| tiles.iter().map(move |other| (one, other))) {
        if one < other && cost(&open, [one, other]) == Some(1.0) {
            let [there, back] =
                [[one, other], [other, one]].map(|ends| cost(map, ends) == Some(1.0));
            assert_eq!(there, back, "{one:?} {other:?}");
            closed.extend((!there).then_some([one, other]));
        }
    }
    closed
}

const FENCE: &str = r#"<object x="16"><polyline points="0,0 0,32"/></object>"#;
const FENCED: [[Cell; 2]; 2] = [[[0, 0], [1, 0]], [[0, 1], [1, 1]]];

#[test]
fn every_way_to_draw_a_line_closes_the_same_passages() {
    for group in [
        objects(FENCE),
        objects(r#"<object x="16" y="32"><polyline points="0,0 0,-10 0,-99"/></object>"#),
        objects(r#"<object x="16"><polygon points="0,0 0,32"/></object>"#),
        objects(r#"<object x="16" width="0" height="32"/>"#),
        objects(r#"<object x="16" height="32"><ellipse/></object>"#),
        objects(r#"<object x="16" width="32" rotation="90"/>"#),
        objects(
            r#"<object x="16.0001" y="32" rotation="270"><polyline points="0,0 32,0"/></object>"#,
        ),
        objects(&FENCE.replace("16", "11")).replace("name=", r#"offsetx="5" name="#),
    ] {
        for rule in [Shapes::Touch, Shapes::Centre] {
            let map = read([3, 3], &group, &walls("O").shapes(rule));
            assert_eq!((&*picture(&map), &*closed(&map)), ("... ... ...", &FENCED[..]), "{group}");
            assert!(map.warnings.is_empty(), "{:?}", map.warnings);
        }
    }
}

#[test]
fn a_line_closes_passages_only_if_it_is_a_wall() {
    let with = |name, value| FENCE.replace("<polyline", &(property(name, value) + "<polyline"));
    let of_class = FENCE.replace("x=", r#"type="Fence" x="#);
    for (object, options, is_closed) in [
        (with("collides", "true"), plain(), true),
        (with("cost", "0"), plain(), true),
        (of_class.clone(), walls("Fence"), true),
        (with("cost", "3"), plain(), false),
        (of_class.clone(), plain().terrain("Fence"), false),
        (of_class.clone(), walls("Fence").shapes(Shapes::None), false),
    ] {
        let map = read([3, 3], &objects(&object), &options);
        assert_eq!(
            (closed(&map) == FENCED, map.warnings.is_empty()),
            (is_closed, is_closed),
            "{object}"
        );
    }
    let priced = read([3, 3], &objects(&of_class), &walls("Fence").terrain("Fence"));
    assert!(priced.warnings[0].contains("stay closed"));
}

#[test]
fn part_of_a_border_counts_as_part_of_a_cell_does() {
    let short = objects(&FENCE.replace("32", "20"));
    assert_eq!(closed(&read([3, 3], &short, &walls("O"))), FENCED);
    assert_eq!(closed(&read([3, 3], &short, &walls("O").shapes(Shapes::Centre))), FENCED[..1]);
}

#[test]
fn an_area_has_thin_walls_only_where_it_covers_no_cell() {
    let block = objects(r#"<object x="16" y="16" width="32" height="16"/>"#);
    for rule in [Shapes::Touch, Shapes::Centre] {
        assert!(!read([4, 3], &block, &walls("O").shapes(rule)).grid.has_passages());
    }
    let spiked = objects(r#"<object><polygon points="0,0 16,0 16,32 16,16 0,16"/></object>"#);
    let map = read([2, 3], &spiked, &walls("O"));
    assert_eq!((&*picture(&map), cost(&map, FENCED[1])), ("#. .. ..", Some(3.0)));
}

#[test]
fn no_move_crosses_a_fence_even_after_saving() {
    let pen =
        objects(r#"<object x="16" y="16"><polyline points="0,0 32,0 32,32 0,32 0,0"/></object>"#);
    let map = read([4, 4], &pen, &walls("O"));
    let bytes = prepared::write(&Map::Grid(map.clone())).unwrap();
    let Map::Grid(saved) = prepared::read(&bytes).unwrap() else { panic!("not a grid") };
    for map in [map, saved] {
        for corners in [Corners::Never, Corners::OneSide, Corners::Always] {
            for goal in map.axes.tiles() {
                let query = Query::new([1, 1], goal).corners(corners);
                let cost = Searcher::new().path(&map.grid, &query).unwrap().cost();
                assert_eq!(cost.is_some(), goal.iter().all(|at| (1..=2).contains(at)), "{goal:?}");
            }
        }
    }
}

#[test]
fn a_line_in_a_tile_follows_its_flips() {
    let set = tileset(&[&objects(r#"<object><polyline points="16,0 16,16"/></object>"#)]);
    for (flips, expected) in
        [(0, [[1, 1], [2, 1]]), (8, [[0, 1], [1, 1]]), (2, [[1, 1], [1, 2]]), (6, [[1, 0], [1, 1]])]
    {
        let gid: u32 = 1 | flips << 28;
        let in_layer = layer("A", &format!("0,0,0,0,{gid},0,0,0,0"));
        let as_object = objects(&format!(r#"<object gid="{gid}" x="16" y="32"/>"#));
        for body in [in_layer, as_object] {
            assert_eq!(
                closed(&read([3, 3], &(set.clone() + &body), &plain())),
                [expected],
                "{body}"
            );
        }
    }
}

#[test]
fn each_side_of_a_cell_closes_one_passage_in_every_orientation() {
    for (layout, tile) in
        LAYOUTS.iter().flat_map(|layout| [[1, 1], [2, 2]].map(|tile| (layout, tile)))
    {
        let centre = |[x, y]: Cell| (layout.centre)(x.into(), y.into());
        let corners: Vec<Point> = ([1.0, -1.0].iter())
            .flat_map(|sign| layout.corners.iter().map(move |corner| corner.map(|at| at * sign)))
            .collect();
        let kind = format!(r#"orientation={} tilewidth="32" tileheight="16""#, layout.kind);
        let line = |ends: [Point; 2]| {
            let [[x0, y0], [x1, y1]] = ends;
            objects(&format!(r#"<object><polyline points="{x0},{y0} {x1},{y1}"/></object>"#))
        };
        for (&one, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let ([x, y], [[a, b], [c, d]]) = (centre(tile), layout.matrix);
            let in_pixels = [one, next].map(|[u, v]| {
                let (u, v) = (x + u, y + v);
                [d * u - b * v, a * v - c * u].map(|at| at / (a * d - b * c))
            });
            let in_image =
                [one, next].map(|[u, v]| [u - layout.foot[0], v - layout.foot[1] + 16.0]);
            let gids: Vec<_> =
                (0..16).map(|at| if [at % 4, at / 4] == tile { "1" } else { "0" }).collect();
            let ground = layer("A", &gids.join(","));
            for (body, options) in [
                (line(in_pixels) + &ground, walls("O")),
                (tileset(&[&line(in_image)]) + &ground, plain()),
            ] {
                let map = tiled::read(&tmx(&kind, [4, 4], &body), None, &options).unwrap();
                let beyond = [x + one[0] + next[0], y + one[1] + next[1]];
                let other = map.axes.tiles().find(|&other| centre(other) == beyond).unwrap();
                assert_eq!(closed(&map), [[tile.min(other), tile.max(other)]], "{kind} {body}");
            }
        }
    }
}

#[test]
fn a_fence_lies_right_on_an_infinite_map() {
    let chunk = r#"<layer><data encoding="csv"><chunk x="-3" y="-1" width="2" height="1">0,0</chunk></data></layer>"#;
    let body = chunk.to_owned() + &objects(r#"<object x="-32" y="-16" height="16"/>"#);
    let map =
        tiled::read(&tmx(&format!(r#"{SQUARES} infinite="1""#), [9, 9], &body), None, &walls("O"));
    assert_eq!(closed(&map.unwrap()), [[[-3, -1], [-2, -1]]]);
}
