//! Tiled maps: small ones written here, shapes against point sampling, and the public ones.

mod classes;
mod companions;
mod lines;

use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use wayfare_formats::{Error, GridMap, OpenOptions, Shapes, tiled};
use wayfare_testkit::data;

const SQUARES: &str = r#"orientation="orthogonal" tilewidth="16" tileheight="16""#;

fn tmx(kind: &str, [width, height]: [usize; 2], body: &str) -> String {
    format!("<map {kind} width=\"{width}\" height=\"{height}\">\n{body}\n</map>")
}

fn row(width: usize, parts: &[&str]) -> String {
    tmx(SQUARES, [width, 1], &parts.join("\n"))
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

fn objects(inside: &str) -> String {
    format!(r#"<objectgroup name="O">{inside}</objectgroup>"#)
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// Its tiles have the global ids 1, 2 and so on.
fn tileset(tiles: &[&str]) -> String {
    let tiles: String =
        (0..).zip(tiles).map(|(id, tile)| format!(r#"<tile id="{id}">{tile}</tile>"#)).collect();
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

fn plain() -> OpenOptions {
    OpenOptions::default()
}

fn walls(name: &str) -> OpenOptions {
    plain().walls(name)
}

/// The rows, parted by spaces: `#` for a wall, `.` for a cost of 1, or the cost.
fn picture(map: &GridMap) -> String {
    let ([left, top], [width, height]) = (map.axes.first(), map.axes.size());
    let mark = |tile| match map.grid.cost(map.axes.cell(tile).unwrap()) {
        None => "#".to_owned(),
        Some(1.0) => ".".to_owned(),
        Some(cost) => cost.to_string(),
    };
    let rows = (top..).take(height).map(|y| (left..).take(width).map(|x| mark([x, y])).collect());
    rows.collect::<Vec<String>>().join(" ")
}

#[track_caller]
fn cells(text: &str, options: &OpenOptions) -> String {
    picture(&tiled::read(text, None, options).unwrap())
}

#[track_caller]
fn refused(text: &str, options: &OpenOptions, words: &[&str]) {
    let message = tiled::read(text, None, options).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

fn open(path: &Path, options: &OpenOptions) -> Result<GridMap, Error> {
    tiled::read(&std::fs::read_to_string(path).unwrap(), Some(path), options)
}

fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => out = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => out = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(out)
}

fn tmj(width: usize, tilesets: serde_json::Value, layers: serde_json::Value) -> String {
    json!({"orientation": "orthogonal", "width": width, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": tilesets, "layers": layers})
    .to_string()
}

#[test]
fn every_encoding_and_flip_bit_gives_the_same_cells() {
    let gids = [1 | 1 << 31, 0, 2 | 1 << 30, 2 | 1 << 29, 1 | 1 << 28, 3, 2 | 15 << 28];
    let xml_set = tileset(&[&property("collides", "true"), &property("cost", "3")]);
    let json_set = json!([{"firstgid": 1, "tiles": [
        {"id": 0, "properties": [{"name": "collides", "type": "bool", "value": true}]},
        {"id": 1, "properties": [{"name": "cost", "type": "int", "value": 3}]}]}]);
    let old_set = json!([{"firstgid": 1, "tiles": {"1": {"type": "Mud"}},
        "tileproperties": {"0": {"collides": true}, "1": {"cost": "3"}}}]);
    let listed =
        gids.map(|gid| if gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) });
    let mut maps = vec![
        row(7, &[&xml_set, &layer("A", &gids.map(|gid| gid.to_string()).join(",\r\n"))]),
        row(7, &[&format!("<layer><data>\n{}\n</data></layer>", listed.join("\n")), &xml_set]),
        tmj(7, old_set, json!([{"type": "tilelayer", "data": gids}])),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&gids, compression);
        let xml = format!(
            "<layer><data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data></layer>"
        );
        let json = json!([{"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data}]);
        maps.extend([
            row(7, &[&xml_set, &xml]),
            tmj(7, json_set.clone(), json).replace('/', "\\/"),
        ]);
    }
    for map in maps {
        assert_eq!(cells(&map, &plain()), "#.33#.3", "{map}");
    }
}

#[test]
fn an_infinite_map_is_the_box_around_its_chunks() {
    let chunk = |name, x, y| {
        format!(
            r#"<layer name="{name}"><data encoding="csv"><chunk x="{x}" y="{y}" width="2" height="1">1,0</chunk></data></layer>"#
        )
    };
    let body = chunk("A", -3, -1) + &chunk("B", 0, 0) + &layer("Empty", "");
    let map =
        tiled::read(&tmx(&format!("{SQUARES} infinite=\"1\""), [9, 9], &body), None, &walls("A"))
            .unwrap();
    assert_eq!((map.axes.first(), &*picture(&map)), ([-3, -1], "#.... ....."));
}

#[test]
fn hexes_and_staggered_diamonds_have_their_own_neighbours() {
    let map = |orientation, axis, index| {
        let kind = format!(
            r#"orientation="{orientation}" tilewidth="8" tileheight="8" staggeraxis="{axis}" staggerindex="{index}""#
        );
        tiled::read(&tmx(&kind, [2, 2], &layer("A", "0,0,0,0")), None, &walls("A")).unwrap()
    };
    for (axis, index, moves) in
        [("y", "odd", "OddR"), ("y", "even", "EvenR"), ("x", "odd", "OddQ"), ("x", "even", "EvenQ")]
    {
        assert!(format!("{:?}", map("hexagonal", axis, index).moves).contains(moves));
        let diamonds = map("staggered", axis, index);
        let [a, b] = [[0, 0], [1, 1]].map(|tile| diamonds.axes.cell(tile).unwrap());
        assert_eq!(a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1, index == "even");
        assert!(diamonds.moves.is_none());
    }
}

#[test]
fn walls_name_layers_groups_properties_and_classes() {
    let set =
        tileset(&["", &property("solid", "1"), ""]).replace(r#"id="2""#, r#"id="2" class="Lava""#);
    let group = format!(
        r#"<group name="G" visible="0">{}{}</group>"#,
        layer("A", "0,1,0,0,0"),
        layer("Rock", "0,0,1,0,0")
    );
    let map = row(5, &[&set, &layer("A", "1,0,0,0,0"), &group, &layer("rock", "0,0,0,2,3")]);
    for (name, expected) in [
        ("A", "##..."),
        ("G/A", ".#..."),
        ("G", ".##.."),
        ("Rock", "..#.."),
        ("rock", "...##"),
        ("ROCK", "..###"),
        ("Solid", "...#."),
        ("lava", "....#"),
    ] {
        assert_eq!(cells(&map, &walls(name)), expected, "{name}");
    }
    assert_eq!(cells(&map, &plain().floor("G").floor("rock").walls("Lava")), "#...#");
    assert_eq!(cells(&map, &plain().floor("G")), "#..##");
    let known = ["\"G/Rock\"", "\"solid\"", "\"Lava\""];
    for options in [
        plain(),
        walls("Nope"),
        plain().floor("Nope"),
        plain().cost_from("Nope"),
        plain().terrain("Nope"),
    ] {
        refused(&map, &options, &known);
    }
    let marked = tiled::read(&map, None, &walls("G").terrain("Lava").terrain("Nope")).unwrap();
    assert_eq!(picture(&marked), ".##..");
    for (name, letters) in [("G", 2), ("G/Rock", 1), ("Lava", 1)] {
        assert_eq!(marked.legend.costs(&[(name, 2.0)]).unwrap().len(), letters, "{name}");
    }
}

#[test]
fn properties_decide_unless_walls_are_named() {
    let tiles = [
        ("Collides", "Yes"),
        ("walkable", "0"),
        ("collides", "false"),
        ("COST", "4"),
        ("cost", "0"),
        ("cost", "inf"),
        ("cost", "2"),
    ];
    let set =
        tileset(&tiles.map(|(name, value)| property(name, value)).each_ref().map(String::as_str));
    let map = row(8, &[&set, &layer("A", "1,2,3,4,5,6,5,0"), &layer("B", "7,0,0,3,0,0,7,0")]);
    assert_eq!(cells(&map, &plain()), "##.4##2.");
    let named = tiled::read(&map, None, &walls("B")).unwrap();
    assert_eq!(picture(&named), "#..#..#.");
    assert!(named.warnings[0].contains("--cost-from cost --walls collides --walls walkable"));
    let all =
        tiled::read(&map, None, &walls("collides").walls("walkable").cost_from("cost")).unwrap();
    assert_eq!((&*picture(&all), all.warnings.len()), ("##.4##2.", 0));

    let group = format!("<group>{}{}</group>", property("cost", "5"), layer("A", "9,4,0,0"));
    let wall =
        objects(&(property("collides", "true") + r#"<object x="48" width="16" height="16"/>"#));
    assert_eq!(cells(&row(4, &[&set, &group, &wall]), &plain()), "54.#");
    for (name, value) in [("cost", "high"), ("cost", "NaN"), ("collides", "maybe")] {
        let map = row(1, &[&tileset(&[&property(name, value)]), &layer("A", "1")]);
        refused(&map, &plain(), &["line 2:79", name, value]);
    }
}

#[test]
fn collision_shapes_follow_their_tiles() {
    let corner = objects(r#"<object width="30" height="10"/>"#);
    let set = tileset(&[
        &format!(r#"<image width="32" height="32"/>{corner}"#),
        &(property("collides", "false") + &corner),
    ]);
    let map = |set: &str, gid: u32| {
        tmx(SQUARES, [3, 2], &(set.to_owned() + &layer("A", &format!("0,0,0,{gid},0,0"))))
    };
    for (flips, expected) in [(0, "##. ..."), (4, "... ##."), (2, "#.. #.."), (10, ".#. .#.")] {
        assert_eq!(cells(&map(&set, 1 | flips << 28), &plain()), expected, "{flips}");
    }
    assert_eq!(cells(&map(&set, 2), &plain()), "... ...");
    let moved = set.replacen("<tile ", r#"<tileoffset x="16" y="16"/><tile "#, 1);
    assert_eq!(cells(&map(&moved, 1), &plain()), "... .##");
    assert_eq!(
        cells(&map(&set.replace("firstgid", "tilerendersize=\"grid\" firstgid"), 1), &plain()),
        "... #.."
    );
    assert_eq!(cells(&map(&set, 1), &plain().shapes(Shapes::None)), "... ...");
    let warnings = |options| tiled::read(&map(&set, 1), None, &options).unwrap().warnings.len();
    assert_eq!((warnings(plain()), warnings(plain().shapes(Shapes::Touch))), (1, 0));

    let tree = objects(r#"<object gid="1" x="16" y="32" width="32" height="32"/>"#);
    let map = tmx(SQUARES, [3, 2], &(set + &layer("A", "0,0,0,0,0,0") + &tree));
    assert_eq!((&*cells(&map, &plain()), &*cells(&map, &walls("O"))), (".## ...", ".## .##"));
}

#[test]
fn a_shape_that_only_borders_a_cell_leaves_it_free() {
    let map = |object| tmx(SQUARES, [3, 2], &objects(object));
    assert_eq!(
        cells(&map(r#"<object x="32" width="16" height="16" rotation="90"/>"#), &walls("O")),
        ".#. ..."
    );
    let slope = map(r#"<object><polygon points="0,0 32,32 0,32"/></object>"#);
    assert_eq!(cells(&slope, &walls("O")), "#.. ##.");
    assert_eq!(cells(&slope, &walls("O").shapes(Shapes::Centre)), "#.. ##.");
    assert_eq!(
        cells(&map(r#"<object y="4"><polyline points="0,0 20,0"/></object>"#), &walls("O")),
        "##. ..."
    );
    let point =
        tiled::read(&map(r#"<object x="8" y="8"><point/></object>"#), None, &walls("O")).unwrap();
    assert_eq!((&*picture(&point), point.warnings.len()), ("... ...", 1));
    refused(&slope, &plain(), &["nothing to walk on", "\"O\""]);
}

type Point = [f64; 2];

/// A way to lay out cells of 32x16 pixels, as Tiled's renderers do.
struct Layout {
    kind: &'static str,
    /// From an object's pixels to the screen.
    matrix: [Point; 2],
    centre: fn(f64, f64) -> Point,
    /// Half of a cell's corners, from its centre. The others are opposite.
    corners: &'static [Point],
    /// The bottom left of a tile's image, from the cell's centre.
    foot: Point,
}

const UPRIGHT: [Point; 2] = [[1.0, 0.0], [0.0, 1.0]];
const DIAMOND: &[Point] = &[[16.0, 0.0], [0.0, 8.0]];
const LAYOUTS: [Layout; 6] = [
    Layout {
        kind: r#""orthogonal""#,
        matrix: UPRIGHT,
        centre: |x, y| [32.0 * x + 16.0, 16.0 * y + 8.0],
        corners: &[[16.0, 8.0], [-16.0, 8.0]],
        foot: [-16.0, 8.0],
    },
    Layout {
        kind: r#""isometric""#,
        matrix: [[1.0, -1.0], [0.5, 0.5]],
        centre: |x, y| [16.0 * (x - y), 8.0 * (x + y + 1.0)],
        corners: DIAMOND,
        foot: [-16.0, 8.0],
    },
    Layout {
        kind: r#""oblique" skewx="8""#,
        matrix: [[1.0, 0.5], [0.0, 1.0]],
        centre: |x, y| [32.0 * x + 8.0 * y + 20.0, 16.0 * y + 8.0],
        corners: &[[20.0, 8.0], [-12.0, 8.0]],
        foot: [-12.0, 8.0],
    },
    Layout {
        kind: r#""staggered" staggeraxis="x" staggerindex="odd""#,
        matrix: UPRIGHT,
        centre: |x, y| [16.0 * x + 16.0, 16.0 * y + 8.0 + 8.0 * (x % 2.0)],
        corners: DIAMOND,
        foot: [-16.0, 8.0],
    },
    Layout {
        kind: r#""hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even""#,
        matrix: UPRIGHT,
        centre: |x, y| [32.0 * x + 32.0 - 16.0 * (y % 2.0), 12.0 * y + 8.0],
        corners: &[[16.0, -4.0], [16.0, 4.0], [0.0, 8.0]],
        foot: [-16.0, 8.0],
    },
    Layout {
        kind: r#""hexagonal" hexsidelength="12" staggeraxis="x" staggerindex="odd""#,
        matrix: UPRIGHT,
        centre: |x, y| [22.0 * x + 16.0, 16.0 * y + 8.0 + 8.0 * (x % 2.0)],
        corners: &[[16.0, 0.0], [6.0, 8.0], [-6.0, 8.0]],
        foot: [-16.0, 8.0],
    },
];

/// How far a point is outside a shape of a size, or at least that far. It is negative inside.
fn distance(shape: &str, [width, height]: Point, [x, y]: Point) -> f64 {
    let ([dx, dy], radius) =
        ([(x - width / 2.0).abs(), (y - height / 2.0).abs()], width.min(height) / 2.0);
    let in_box = (dx - width / 2.0).max(dy - height / 2.0);
    match shape {
        "" => in_box,
        "<ellipse/>" => ((2.0 * dx / width).hypot(2.0 * dy / height) - 1.0) * radius,
        "<capsule/>" => {
            (dx + radius - width / 2.0).max(0.0).hypot((dy + radius - height / 2.0).max(0.0))
                - radius
        }
        _ => in_box.max((x - width / 2.0).min(y - height / 2.0)),
    }
}

#[test]
fn shapes_cover_the_cells_that_sampling_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    for (round, layout) in LAYOUTS.iter().cycle().take(240).enumerate() {
        let [x, y, width, height, degrees] =
            [10..90, 10..70, 20..70, 20..70, 0..360].map(|range| f64::from(random.u32(range)));
        let (w, h) = (width / 2.0, height / 2.0);
        let ell = format!(
            r#"<polygon points="0,0 {width},0 {width},{h} {w},{h} {w},{height} 0,{height}"/>"#
        );
        let shape = ["", "<ellipse/>", "<capsule/>", &ell][random.usize(..4)];
        let object = objects(&format!(
            r#"<object x="{x}" y="{y}" width="{width}" height="{height}" rotation="{degrees}">{shape}</object>"#
        ));
        let (body, options, [[a, b], [c, d]], [left, top]) = if round < 120 {
            (object, walls("O"), layout.matrix, [0.0, 0.0])
        } else {
            let at = random.usize(..36);
            let gids: Vec<_> = (0..36).map(|index| if index == at { "1" } else { "0" }).collect();
            let set = tileset(&[&format!(r#"<image width="99" height="80"/>{object}"#)]);
            let [x, y] = (layout.centre)((at % 6) as f64, (at / 6) as f64);
            (
                set + &layer("A", &gids.join(",")),
                plain(),
                UPRIGHT,
                [x + layout.foot[0], y + layout.foot[1] - 80.0],
            )
        };
        let outside = |[u, v]: Point| {
            let (u, v) = (u - left - a * x - b * y, v - top - c * x - d * y);
            let (sin, cos) = degrees.to_radians().sin_cos();
            let (u, v) = (u * cos + v * sin, v * cos - u * sin);
            distance(
                shape,
                [width, height],
                [d * u - b * v, a * v - c * u].map(|at| at / (a * d - b * c)),
            )
        };
        let text = tmx(
            &format!(r#"orientation={} tilewidth="32" tileheight="16""#, layout.kind),
            [6, 6],
            &body,
        );
        let [touched, centred] = [Shapes::Touch, Shapes::Centre]
            .map(|rule| cells(&text, &options.clone().shapes(rule)).replace(' ', ""));
        let corners: Vec<Point> = [1.0, -1.0]
            .iter()
            .flat_map(|sign| layout.corners.iter().map(move |corner| corner.map(|at| at * sign)))
            .collect();
        for index in 0..36 {
            let centre = (layout.centre)((index % 6) as f64, (index / 6) as f64);
            let mut nearest = f64::INFINITY;
            for (one, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                for (i, j) in
                    (0..=40).flat_map(|i| (0..=40 - i).map(move |j| (f64::from(i), f64::from(j))))
                {
                    nearest =
                        nearest
                            .min(outside([0, 1].map(|axis| {
                                centre[axis] + (one[axis] * i + next[axis] * j) / 40.0
                            })));
                }
            }
            for (picture, distance, doubt) in
                [(&touched, nearest, -0.05..0.7), (&centred, outside(centre), -0.05..0.05)]
            {
                let is_wall = picture.as_bytes()[index] == b'#';
                assert!(
                    doubt.contains(&distance) || is_wall == (distance < 0.0),
                    "{index} {distance} {text}"
                );
            }
        }
    }
}

#[test]
fn other_files_are_read_in_either_form_and_missed_only_when_needed() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let body = [
        r#"<tileset firstgid="1" source="é &amp; b.tsj"/>"#,
        &layer("A", "1,0,0"),
        &objects(r#"<object template="t.tj" x="32" y="16"/>"#),
    ];
    let map = save("m.tmx", row(3, &body).as_bytes());
    let error = |options| open(&map, &options).unwrap_err().to_string();
    assert_eq!(picture(&open(&map, &walls("A")).unwrap()), "#..");
    assert!(error(plain()).contains("m.tmx:2:1") && error(plain()).contains("é & b.tsj"));
    assert!(error(walls("O")).contains("t.tj"));

    let set = "\u{feff}{\"tilewidth\": 16, \"tileheight\": 16,\r\n\"tileproperties\": {\"0\": {\"cost\": 2}}}";
    save("é & b.tsj", &set.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    save(
        "t.tj",
        r#"{"object": {"gid": 5}, "tileset": {"firstgid": 5, "source": "é & b.tsj"}}"#.as_bytes(),
    );
    assert_eq!(picture(&open(&map, &plain()).unwrap()), "2.2");
    assert_eq!(picture(&open(&map, &walls("O")).unwrap()), "..#");
    save("t.tj", br#"<template><object template="t.tj"/></template>"#);
    assert!(error(plain()).contains("circle"));
    save("t.tj", b"<template>\n<object x=\"left\"/></template>");
    assert!(error(plain()).contains("t.tj:2:12"));
}

#[test]
fn faults_and_excesses_are_refused() {
    let zipped = |gids: &[u32], name| {
        format!(
            r#"<layer><data encoding="base64" compression="{name}">{}</data></layer>"#,
            packed(gids, name)
        )
    };
    let group = r#"{"type": "group", "layers": ["#;
    let deep = tmj(1, json!([]), json!("@"))
        .replace("\"@\"", &format!("[{}{}]", group.repeat(5000), "]}".repeat(5000)));
    let far = r#"<layer><data><chunk x="0" y="0" width="1" height="1"><tile/></chunk><chunk x="99999" y="99999" width="1" height="1"><tile/></chunk></data></layer>"#;
    let cases = [
        (row(2, &[&layer("A", "1,\n x")]), "line 3:2: \"x\" is not a tile id"),
        (row(2, &[&layer("A", "1")]), "needs 2 tiles, and this has 1"),
        (row(2, &[&zipped(&[0; 1 << 20], "zstd")]), "has more"),
        (row(2, &[&zipped(&[0; 1 << 20], "gzip")]), "has more"),
        (row(2, &["<layer></group>"]), "line 2:8: the XML is broken"),
        (row(2, &[]).replace("</map>", ""), "ends before"),
        (row(2, &[]).replace("orthogonal", "round"), "use one of orthogonal"),
        ("{\"infinite\": false,\n\"layers\": [1,".into(), "line 2:"),
        (tileset(&[]), "tileset, not a map"),
        (r#"{"maps": [], "type": "world"}"#.into(), "world, not a map"),
        (r#"{"nodes": [], "orientation": 1}"#.into(), "not a Tiled map"),
        (tmx(SQUARES, [99_999, 99_999], ""), "cells"),
        (tmx(&format!("{SQUARES} infinite=\"1\""), [1, 1], far), "cells"),
        (tmx(SQUARES, [8000, 8000], &layer("A", "0").repeat(2)), "tiles in all layers"),
        (row(1, &[&"<group>".repeat(5000)]), "nested"),
        (deep, "nested"),
        (row(1, &[&"<group/>".repeat(10_001)]), "10000 layers"),
        (
            tmx(
                SQUARES,
                [3000, 3000],
                &objects(&r#"<object width="1e6" height="1e6"/>"#.repeat(99)),
            ),
            "steps",
        ),
    ];
    for (text, words) in cases {
        refused(&text, &walls("O"), &[words]);
    }
    let nested = "<group>".repeat(61) + &layer("A", "1") + &"</group>".repeat(61);
    assert_eq!(cells(&row(1, &[&nested]), &walls("A")), "#");
}

fn public_maps(folder: &Path, maps: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            public_maps(&path, maps);
        } else if path.ends_with("map.json") || path.extension().is_some_and(|end| end == "tmx") {
            maps.push(path);
        }
    }
}

/// The picture for each layer as walls, or none if the map has nothing to walk on.
fn each_layer(path: &Path) -> Vec<String> {
    let message = open(path, &walls("no such name")).unwrap_err().to_string();
    if message.contains("nothing to walk on") {
        return Vec::new();
    }
    let first = message.split_once("(layers: \"").and_then(|(_, rest)| rest.split('"').next());
    let source = open(path, &walls(first.expect(&message))).unwrap().source;
    let layers = source.layers.iter().filter(|(_, kind)| kind != "image");
    layers.map(|(name, _)| picture(&open(path, &walls(name)).unwrap())).collect()
}

#[test]
fn public_maps_open_and_twins_agree() {
    let Some(folder) = data::folder("the Tiled maps") else { return };
    let mut maps = Vec::new();
    public_maps(&folder.join("tiled"), &mut maps);
    assert!(maps.len() >= 48, "{}", maps.len());
    for path in maps {
        if let Err(error) = open(&path, &plain()) {
            let reasons = ["does not say what a wall is", "nothing to walk on"];
            assert!(reasons.iter().any(|reason| error.to_string().contains(reason)), "{error}");
        }
        let (pictures, twin) = (each_layer(&path), path.with_extension("tmx"));
        assert!(!twin.is_file() || pictures == each_layer(&twin), "{path:?}");
    }
    for name in
        ["csv", "base64", "base64_gzip", "base64_zlib", "base64_zstandard", "base64_external"]
    {
        let [picture, csv] = [name, "csv"].map(|name| {
            each_layer(&folder.join(format!("tiled/rs-tiled/tiled_{name}.tmx"))).remove(0)
        });
        assert!(picture == csv && picture.matches('#').count() == 161, "{name}");
    }
}
