//! Street networks: GraphML, GeoJSON, snapping, and the formats that are only named.

use serde_json::{Value, json};
use wayfare::{Algorithm, ErrorKind, Node, Query, Searcher};
use wayfare_formats::{GraphMap, Id, Map, OpenOptions, from_bytes, geojson, parse, prepared};
use wayfare_testkit::{Rng, for_seeds, pick};

const OSMNX: &str = include_str!("streets/osmnx.graphml");

fn open_with(text: &str, options: &OpenOptions) -> GraphMap {
    let Map::Graph(map) = parse(text, options).unwrap() else { panic!("not a graph") };
    map
}

fn open(text: &str) -> GraphMap {
    open_with(text, &OpenOptions::default())
}

fn saved(map: &GraphMap) -> GraphMap {
    let bytes = prepared::write(&Map::Graph(map.clone())).unwrap();
    let Map::Graph(map) = prepared::read(&bytes).unwrap() else { panic!("not a graph") };
    map
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let message = parse(text, &OpenOptions::default()).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn graphml(keys: &str, body: &str) -> String {
    format!("<graphml>{keys}\n<graph edgedefault=\"undirected\">\n{body}</graph></graphml>")
}

fn feature(line: &[[f64; 2]], properties: Value) -> Value {
    let geometry = json!({"type": "LineString", "coordinates": line});
    json!({"type": "Feature", "properties": properties, "geometry": geometry})
}

fn collection(features: Vec<Value>) -> String {
    json!({"type": "FeatureCollection", "features": features, "links": []}).to_string()
}

fn haversine(a: [f64; 2], b: [f64; 2]) -> f64 {
    let ([x, y], [u, v]) = (a.map(f64::to_radians), b.map(f64::to_radians));
    let h = ((y - v) / 2.0).sin().powi(2) + y.cos() * v.cos() * ((x - u) / 2.0).sin().powi(2);
    2.0 * 6_371_009.0 * h.sqrt().asin()
}

/// Scattered points of a town or a continent, which may lie across the antimeridian or around a pole.
fn scatter(rng: &mut Rng) -> impl FnMut(&mut Rng) -> [f64; 2] + use<> {
    let [x, y, width, height] = pick(
        rng,
        &[
            [13.4, 52.5, 0.02, 0.01],
            [179.99, -17.0, 0.02, 0.01],
            [0.0, 89.9, 360.0, 0.1],
            [-170.0, -60.0, 300.0, 130.0],
        ],
    );
    move |rng| [(x + width * rng.f64() + 180.0) % 360.0 - 180.0, y + height * rng.f64()]
}

#[test]
fn costs_and_snapping_agree_with_the_haversine_formula() {
    for_seeds(40, |rng| {
        let mut point = scatter(rng);
        let points = Vec::from_iter((0..12).map(|_| point(rng)));
        let (mut costs, mut features) = ([[f64::INFINITY; 12]; 12], Vec::new());
        for first in 0..12 {
            let line = [first, (first + rng.usize(1..12)) % 12, rng.usize(..12)];
            let oneway = pick(rng, &["yes", "no", "-1"]);
            for (a, b) in [(line[0], line[1]), (line[1], line[2])] {
                for (from, to, _) in
                    [(a, b, "-1"), (b, a, "yes")].iter().filter(|arc| arc.2 != oneway)
                {
                    costs[*from][*to] = haversine(points[a], points[b]);
                }
            }
            costs[first][first] = 0.0;
            features.push(feature(&line.map(|at| points[at]), json!({"oneway": oneway})));
        }
        for (via, from, to) in (0..12 * 144).map(|at| (at / 144, at / 12 % 12, at % 12)) {
            costs[from][to] = costs[from][to].min(costs[from][via] + costs[via][to]);
        }
        let map = saved(&open(&collection(features)));
        let node = |[x, y]: [f64; 2]| map.node_at([x, y, 0.0]).unwrap();
        for (from, to) in (0..144).map(|at| (at / 12, at % 12)) {
            let cost = map.graph.path(node(points[from]), node(points[to])).unwrap().cost();
            let (cost, expected) = (cost.unwrap_or(f64::INFINITY), costs[from][to]);
            assert!(cost == expected || (cost - expected).abs() < 1e-4, "{cost} {expected}");
        }
        let at = point(rng);
        let nearest =
            points.iter().min_by(|a, b| haversine(**a, at).total_cmp(&haversine(**b, at)));
        assert_eq!(map.coordinates(node(at)).unwrap()[..2], *nearest.unwrap());
    });
}

#[test]
fn heuristic_is_as_strong_from_east_to_west_as_from_north_to_south() {
    let at = |x: i32, y: i32| [20.0 + 0.003 * f64::from(x), 70.0 + 0.001 * f64::from(y)];
    let rows = (0..21).map(|y| Vec::from_iter((0..21).map(|x| at(x, y))));
    let columns = (0..21).map(|x| Vec::from_iter((0..21).map(|y| at(x, y))));
    // A segment as short as rounding errors must not weaken it.
    let sliver = vec![at(0, 0), [20.0_f64.next_up(), 70.0]];
    let lines = Vec::from_iter(rows.chain(columns).chain([sliver]));
    let map = open(&json!({"type": "MultiLineString", "coordinates": lines}).to_string());
    for ends in [[at(0, 10), at(20, 10)], [at(10, 0), at(10, 20)]] {
        let [from, to] = ends.map(|[x, y]| map.node_at([x, y, 0.0]).unwrap());
        let query = Query::new(from, to).algorithm(Algorithm::AStar);
        let expanded = Searcher::new().path(&map.graph, &query).unwrap().stats().expanded;
        assert!(expanded <= 21, "{expanded}");
    }
}

#[test]
fn path_follows_the_cheapest_of_parallel_streets_also_after_saving() {
    let line = |map: &GraphMap, ids: [i64; 2]| {
        let path = ids.map(|id| map.ids.node(&Id::Integer(id)).unwrap());
        let text = geojson::write_path(map, &path, Default::default()).unwrap();
        let feature: Value = text.parse().unwrap();
        (map.graph.weight(path[0], path[1]), feature["geometry"]["coordinates"].clone())
    };
    let short = json!([[13.4, 52.5], [13.4005, 52.5001], [13.401, 52.5]]);
    for map in [open(OSMNX), saved(&open(OSMNX))] {
        assert!(map.is_geographic() && map.warnings.is_empty());
        assert_eq!(line(&map, [101, 102]), (Some(71.25), short.clone()));
        assert_eq!(
            line(&map, [102, 103]),
            (Some(111.195), json!([[13.401, 52.5], [13.401, 52.501]]))
        );
        assert_eq!(line(&map, [102, 101]).0, None);
    }
    let fastest = open_with(OSMNX, &OpenOptions::default().cost_from("travel_time"));
    let long = json!([[13.4, 52.5], [13.4003, 52.4995], [13.4007, 52.4995], [13.401, 52.5]]);
    assert_eq!(line(&fastest, [101, 102]), (Some(6.0), long));
    // An undirected edge may name its ends against the order of its geometry.
    let turned = OSMNX.replace(r#"source="101" target="102""#, r#"source="102" target="101""#);
    let both = open_with(&turned, &OpenOptions::default().directed(false));
    assert_eq!(line(&both, [101, 102]).1, short);
    assert_eq!(line(&both, [102, 101]).1, json!([short[2], short[1], short[0]]));
}

#[test]
fn crs_or_the_numbers_decide_whether_coordinates_are_planar() {
    let line = |crs: Value, x: f64| {
        let crs = crs.as_str().map(|name| json!({"type": "name", "properties": {"name": name}}));
        json!({"type": "LineString", "crs": crs, "coordinates": [[x, 0], [x + 3.0, 4]]}).to_string()
    };
    for (crs, x, is_geographic, warnings) in [
        (json!(null), 0.0, true, 0),
        (json!(null), 500.0, false, 1),
        (json!("urn:ogc:def:crs:OGC:1.3:CRS84"), 0.0, true, 0),
        (json!("{'init': 'epsg:4326'}"), 0.0, true, 0),
        (json!("urn:ogc:def:crs:EPSG::4269"), 0.0, true, 0),
        (json!("EPSG:4647"), 500.0, false, 0),
        (json!("urn:ogc:def:crs:EPSG::32633"), 0.0, false, 0),
        (json!("+proj=utm +zone=33 +ellps=WGS84"), 0.0, false, 0),
        (json!("EPSG:3857"), 0.0, false, 1),
    ] {
        let map = open(&line(crs.clone(), x));
        assert_eq!((map.is_geographic(), map.warnings.len()), (is_geographic, warnings), "{crs}");
        assert_eq!(map.graph.weight(0, 1) == Some(5.0), !is_geographic, "{crs}");
        assert_eq!(saved(&map).crs(), crs.as_str().filter(|_| !is_geographic));
    }
    assert_refused(&line(json!("EPSG:4326"), 500.0), "put the longitude first");

    let unnamed = OSMNX.replace("epsg:4326", "");
    assert!(open(&unnamed).is_geographic());
    assert!(!open(&unnamed.replace(r#""length""#, r#""weight""#)).is_geographic());
    assert!(!open(&OSMNX.replace("epsg:4326", "EPSG:32633")).is_geographic());
}

#[test]
fn lines_are_read_from_every_container() {
    let [a, b] = [[[0, 0], [1, 0]], [[1, 0], [1, 1]]];
    let [one, two] = [a, b].map(|line| json!({"type": "LineString", "coordinates": line}));
    let point = json!({"type": "Point", "coordinates": [5, 5]});
    let both = json!({"type": "GeometryCollection", "geometries": [one, point, two]});
    let wrap =
        |geometry: &Value| json!({"type": "Feature", "geometry": geometry, "properties": null});
    for text in [
        both.to_string(),
        wrap(&both).to_string(),
        json!({"type": "MultiLineString", "coordinates": [a, [], [[1, -0.0, 7], [1, 1, 9]]]})
            .to_string(),
        collection(vec![wrap(&one), wrap(&Value::Null), wrap(&two)]),
        format!("{}\n{}\n", wrap(&one), wrap(&two)),
    ] {
        let ends = Vec::from_iter(open(&text).graph.edges().map(|(from, to, _)| [from, to]));
        assert_eq!(ends, [[0, 1], [1, 2]], "{text}");
    }
    let graph = json!({"edges": [{"source": "a", "target": "b", "geometry": one}]});
    assert_eq!(open(&graph.to_string()).ids.id(0), Id::Text("a".into()));
}

#[test]
fn properties_give_the_direction_and_the_cost() {
    let street =
        |properties| feature(&[[0.0, 0.0], [1.0, 0.0], [4.0, 0.0]], properties).to_string();
    let ways = |properties, options: &OpenOptions| {
        let map = open_with(&street(properties), options);
        ([(0, 1), (1, 0)].map(|(a, b)| map.graph.weight(a, b).is_some()), map.warnings.len())
    };
    let plain = OpenOptions::default;
    for (properties, expected) in [
        (json!({"oneway": true}), ([true, false], 0)),
        (json!({"ONEWAY": -1}), ([false, true], 0)),
        (json!({"oneway": "False"}), ([true, true], 0)),
        (json!({"oneway": null, "junction": "roundabout"}), ([true, false], 0)),
        (json!({"oneway": "T"}), ([false, true], 1)),
        (json!({"oneway": "sundays"}), ([true, true], 1)),
    ] {
        assert_eq!(ways(properties.clone(), &plain()), expected, "{properties}");
    }
    assert_eq!(ways(json!({"oneway": 1}), &plain().directed(false)).0, [true, true]);
    assert_eq!(ways(json!({}), &plain().directed(true)).0, [true, false]);

    let timed = plain().cost_from("seconds");
    let graph = open_with(&street(json!({"seconds": "8"})), &timed).graph;
    assert!(graph.edges().zip([2.0, 6.0]).all(|((.., cost), share)| (cost - share).abs() < 1e-9));
    for (properties, kind) in
        [(json!({}), ErrorKind::InvalidOption), (json!({"seconds": -1}), ErrorKind::InvalidCost)]
    {
        assert_eq!(parse(&street(properties), &timed).unwrap_err().kind(), kind);
    }
}

#[test]
fn graphml_has_defaults_mixed_directions_and_nested_graphs() {
    let keys = r#"<key id="i" for="edge" attr.name="weight"><default> 4 </default></key>
        <key id="f" attr.name="weight"/><key id="y" for="node" yfiles.type="nodegraphics"/>"#;
    let body = r#"<edge source="a&amp;b" target="007"/>
        <node id="a&amp;b"><data key="y"><y:Shape><y:Label>A</y:Label></y:Shape></data></node>
        <node id="007"><graph edgedefault="directed"><node id="7"/><node id="7,0"/>
          <edge source="7" target="7,0"><data key="f"><![CDATA[2.]]><!-- half -->5</data></edge>
        </graph></node>
        <edge source="007" target="7" directed="true"><data key="i">1</data></edge>"#;
    let map = open(&graphml(keys, body));
    let ids = Vec::from_iter((0..4).map(|node| map.ids.id(node)));
    assert_eq!(json!(ids), json!(["a&b", "007", 7, "7,0"]));
    let arcs: Vec<(Node, Node, f64)> = map.graph.edges().collect();
    assert_eq!(arcs, [(0, 1, 4.0), (1, 0, 4.0), (1, 2, 1.0), (2, 3, 2.5)]);
    assert!(map.warnings.is_empty());
}

#[test]
fn graphml_warns_of_what_it_leaves_out() {
    for (from, to, words) in [
        (r#"<data key="d3">111.195</data>"#, "", "1 of 3 edges have no weight"),
        (r#""length""#, r#""metres""#, r#"add --cost-from "travel_time""#),
        (r#"<data key="d1">52.501</data>"#, "", "some nodes have no coordinates"),
        ("LINESTRING", "POLYGON", "2 edges are drawn straight"),
        ("</graph>", "</graph><graph/>", "only the first of 2 graphs"),
    ] {
        let warnings = open(&OSMNX.replace(from, to)).warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn bad_files_are_refused_at_their_place() {
    let key = r#"<key id="w" attr.name="weight"/>"#;
    let weighing =
        |text| format!(r#"<edge source="a" target="b"><data key="w">{text}</data></edge>"#);
    for (body, words) in [
        (weighing("-1"), "3:29: edge a to b"),
        (weighing("far"), "is not a number"),
        (weighing("&nbsp;"), "the XML is broken"),
        (r#"<node id="a"/><node id="a"/>"#.into(), "3:15: an earlier node"),
        (r#"<node id="a"/><edge source="a" target="b"/>"#.into(), r#"no <node> has the id "b""#),
        (r#"<node id="a"><data key="z"/></node>"#.into(), r#"no <key> has the id "z""#),
        (r#"<edge source="a"/>"#.into(), "lacks a source or a target"),
        ("<hyperedge/>".into(), "hyperedge"),
        ("<node id='a'></edge>".into(), "the XML is broken"),
        ("<a>".repeat(100_000), "nested more than 64"),
        (String::new(), "has no nodes"),
    ] {
        assert_refused(&graphml(key, &body), words);
    }
    let line = |points| format!(r#"{{"type": "LineString", "coordinates": {points}}}"#);
    assert_refused(&line("[[0, 0]]"), "1:39: this line has one point");
    assert_refused(&line("[[0, 0], [1]]"), "has a bad point");
    assert_refused(&line("[[0, 0], [1, NaN]]"), "not finite");
    assert_refused(&line("[[0, 0], [1, 1e200]]"), "has a bad point");
    assert_refused(r#"{"type": "Point", "coordinates": [0, 0]}"#, "has no lines");
    let nest = r#"{"type": "GeometryCollection", "geometries": ["#.repeat(1000);
    assert_refused(&(nest + &line("[]") + &"]}".repeat(1000)), "nested more than 16");
    for text in [OSMNX.trim_end(), &collection(vec![feature(&[[0.0; 2], [1.0; 2]], json!({}))])] {
        for end in 1..text.len() {
            let name = if text.starts_with('<') { "cut.graphml" } else { "cut.geojson" };
            assert!(
                from_bytes(&text.as_bytes()[..end], name, &Default::default()).is_err(),
                "{end}"
            );
        }
    }
}

#[test]
fn point_far_from_the_network_is_refused() {
    let map = open(OSMNX);
    for at in [[52.5, 13.4, 0.0], [13.4, 152.5, 0.0], [f64::NAN; 3]] {
        assert_eq!(map.node_at(at).unwrap_err().kind(), ErrorKind::OutOfBounds);
    }
    assert_eq!(map.node_at([13.401, 52.55, 0.0]), Ok(2));
}

#[test]
fn foreign_formats_are_named() {
    let geopackage = [b"SQLite format 3\0".as_slice(), &[0; 52], b"GPKG"].concat();
    let files: [(&[u8], &str); 14] = [
        (b"<?xml version='1.0'?>\n<osm version='0.6'><node id='1'/></osm>", "OpenStreetMap XML"),
        (b"\0\0\0\x0d\x0a\x09OSMHeader\x18", "OpenStreetMap PBF"),
        (b"\0\0\x27\x0a\0\0", "a shapefile"),
        (&geopackage, "a GeoPackage"),
        (b"<gexf><graph/></gexf>", "GEXF"),
        (b"<kml xmlns='a'>\n</kml>", "KML"),
        (b"<ogr:FeatureCollection/>", "GML (Geography"),
        (b"<plan>\n<room/>\n</plan>\n", "XML with the root <plan>"),
        (b"Creator \"yEd\"\ngraph\n[\n node [ id 1 ]\n]", "GML (Graph"),
        (b"// roads\nstrict digraph G {\n a -> b;\n}\n", "Graphviz DOT"),
        (b"*Vertices 2\n1 a\n2 b\n*Edges\n1 2", "a Pajek network"),
        (br#"{"type": "Topology", "arcs": []}"#, "TopoJSON"),
        (b"\x1f\x8b\x08\0", "a gzip archive"),
        (b"LINESTRING (0 0, 1 1)", "well-known text"),
    ];
    for (bytes, format) in files {
        let message = from_bytes(bytes, "map", &Default::default()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("map: this is {format}")), "{message}");
    }
    for edges in ["graph tree 1\ntree leaf 2", "<a> <b> 1\n<b> <c> 2"] {
        assert_eq!(open(edges).graph.edge_count(), 2);
    }
}
