//! What is written reads back as the same map.

use std::collections::BTreeMap;

use serde_json::json;
use wayfare::{Grid, Passage, Voxels};
use wayfare_formats::{
    Cells, Export, GraphMap, GridMap, Map, OpenOptions, dimacs, edge_list, node_link, npy, parse,
    table, text,
};
use wayfare_testkit::{for_seeds, pick};

const DELIMITERS: [char; 4] = [',', ';', '\t', ' '];

fn costs(map: &Map) -> Vec<Vec<Option<f64>>> {
    let Map::Grid(GridMap { grid, .. }) = map else { panic!("no grid") };
    let row = |y| (0..grid.width() as i32).map(|x| grid.cost([x, y])).collect();
    (0..grid.height() as i32).map(row).collect()
}

/// The weight of every arc, by the ids of its ends.
fn arcs(map: &GraphMap) -> BTreeMap<[String; 2], f64> {
    let back = map.graph.edges().filter(|_| !map.graph.is_directed()).map(|(a, b, w)| (b, a, w));
    let named = |(a, b, weight)| ([a, b].map(|node| map.ids.id(node).to_string()), weight);
    map.graph.edges().chain(back).map(named).collect()
}

#[test]
fn tables_and_arrays_round_trip() {
    for_seeds(400, |rng| {
        let all = [0.0, 1.0, 2.0, 12.0, 0.1, 1234.567, 1e-9, 1e20];
        let (width, height, kinds) = (rng.usize(1..6), rng.usize(1..6), rng.usize(1..=all.len()));
        let values: Vec<f64> = (0..width * height).map(|_| pick(rng, &all[..kinds])).collect();
        let grid =
            Grid::from_costs(width, height, |[x, y]| values[y as usize * width + x as usize]);
        let grid = grid.unwrap();
        let cells = values.iter().any(|value| !all[..2].contains(value)).then_some(Cells::Costs);
        let options = cells.into_iter().fold(OpenOptions::default(), OpenOptions::cells);
        let expected = costs(&Map::Grid(grid.clone().into()));
        let tables = DELIMITERS.map(|delimiter| table::write(&grid, delimiter));
        for text in tables.into_iter().chain([table::write_json(&grid)]).map(Result::unwrap) {
            let map = parse(&text, &options).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            assert_eq!(costs(&map), expected, "{text:?}");
        }
        assert_eq!(costs(&npy::read(&npy::write(&grid).unwrap(), cells).unwrap()), expected);
    });
}

#[test]
fn text_grids_round_trip() {
    for_seeds(400, |rng| {
        let mut rows = String::new();
        for width in vec![rng.usize(1..6); rng.usize(1..6)] {
            rows.extend((0..width).map(|_| pick(rng, &['.', '#', 'S', 'G', '2', '9', 'w', 'F'])));
            rows.push('\n');
        }
        let Ok(Map::Grid(map)) = parse(&rows, &OpenOptions::default()) else { panic!("{rows}") };
        assert_eq!(text::write(&map).unwrap(), rows);
    });
    let error = text::write(&Grid::from_costs(1, 1, |_| 2.5).unwrap().into()).unwrap_err();
    assert!(error.to_string().starts_with("cell 0,0 costs 2.5"), "{error}");
}

#[test]
fn graphs_round_trip() {
    for_seeds(400, |rng| {
        let mut ids =
            json!([1, -7, "007", "Köln", "New York", "a,b;c", "#x", "say \"hi\"", [0, 1], 2.5]);
        let ids = ids.as_array_mut().unwrap();
        rng.shuffle(ids);
        ids.truncate(rng.usize(1..9));
        let node = |id| json!({"id": id, "pos": [rng.f64(), rng.i8(..)], "h": rng.f64()});
        let nodes: Vec<_> = ids.iter().map(node).collect();
        let edges: Vec<_> = (0..rng.usize(..12))
            .map(|_| {
                let [from, to] = [(); 2].map(|()| &ids[rng.usize(..ids.len())]);
                json!({"source": from, "target": to, "weight": pick(rng, &[0.0, 1.0, 0.125, 1e30])})
            })
            .collect();
        let source = json!({"directed": rng.bool(), "nodes": nodes, "edges": edges});
        let map = node_link::read(&source.to_string(), &Default::default()).unwrap();
        let outline = |map: &GraphMap| (map.graph.is_directed(), map.graph.node_count(), arcs(map));

        let again = node_link::read(&node_link::write(&map).unwrap(), &Default::default()).unwrap();
        assert_eq!(outline(&again), outline(&map));
        for (node, entry) in (0..).zip(&nodes) {
            let ([x, y, _], h) = (again.graph.position(node).unwrap(), again.graph.h(node));
            assert_eq!(json!({"id": again.ids.id(node), "pos": [x, y as i8], "h": h}), *entry);
        }
        for text in DELIMITERS.map(|delimiter| edge_list::write(&map, delimiter).unwrap()) {
            let Ok(Map::Graph(again)) = parse(&text, &OpenOptions::default()) else {
                panic!("{text}")
            };
            assert_eq!(outline(&again), outline(&map), "{text}");
        }
        let reader = dimacs::Reader::new(&dimacs::write(&map).unwrap()).unwrap();
        let again = reader.coordinates(&dimacs::write_coordinates(&map).unwrap()).unwrap().finish();
        for from in 0..nodes.len() as u32 {
            assert_eq!(again.graph.position(from), map.graph.position(from));
            for to in 0..nodes.len() as u32 {
                assert_eq!(again.graph.weight(from, to), map.graph.weight(from, to));
            }
        }
    });
}

#[test]
fn ids_are_kept_or_refused_but_never_merged() {
    let map = node_link::read(r#"{"edges": [[2, 1, 5]]}"#, &Default::default()).unwrap();
    assert_eq!(dimacs::write(&map).unwrap(), "p sp 2 2\na 2 1 5\na 1 2 5\n");
    assert!(dimacs::write_coordinates(&map).is_err());
    let twins = node_link::read(r#"{"edges": [[7, "7"]]}"#, &Default::default()).unwrap();
    assert!(edge_list::write(&twins, ',').unwrap_err().to_string().contains("the id \"7\""));
}

#[test]
fn an_export_tells_of_whatever_will_not_read_back_the_same() {
    let export = |map: &Map, name: &str| Export::new(map, name.as_ref()).unwrap();
    let graph = |id: &str, x: f64, weight: f64| {
        let nodes = json!([{"id": id, "pos": [x, 0]}, {"id": "b", "pos": [1, 0]}]);
        let text = json!({"nodes": nodes, "edges": [[id, "b", weight]]}).to_string();
        parse(&text, &OpenOptions::default()).unwrap()
    };
    assert_eq!(export(&graph("a", -2.0, 3.0), "g.gr").warnings, [""; 0]);
    for (x, weight, part) in [
        (0.5, 3.0, "coordinates such as 0.5"),
        (0.0, 0.75, "weights such as 0.75"),
        (0.0, 1e30, "weights such as 1e30"),
    ] {
        let warnings = export(&graph("a", x, weight), "g.gr").warnings;
        assert!(matches!(&warnings[..], [only] if only.contains(part)), "{warnings:?}");
    }
    for (id, is_changed) in [("a", false), ("7", false), (" a", true), ("7.0", true)] {
        let lost = export(&graph(id, 0.0, 1.0), "g.csv").lost;
        assert_eq!(lost.iter().any(|what| what.contains("spelling")), is_changed, "{id:?}");
    }
    let floor = "v 0 0 0\nv 0 0 400\nv 400 0 0\nf 1 2 3";
    let floor = parse(floor, &OpenOptions::default().reach(200.0)).unwrap();
    assert_eq!(export(&floor, "m.glb").open_with, ["--reach 200"]);
    let mut voxels = Voxels::new([2, 1, 1]).unwrap();
    voxels.set_passage([0, 0, 0], [1, 0, 0], Passage::Closed).unwrap();
    assert_eq!(export(&Map::Voxels(voxels.into()), "v.3dmap").lost, ["the passages"]);
}
