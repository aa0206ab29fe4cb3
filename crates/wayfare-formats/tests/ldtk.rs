//! LDtk projects.

use std::path::Path;

use serde_json::{Value, json};
use wayfare::{Query, Searcher};
use wayfare_formats::{Error, GridMap, OpenOptions, ldtk};
use wayfare_testkit::data;

fn layer(name: &str, values: &[i32]) -> Value {
    json!({"__identifier": name, "__type": "IntGrid", "__cWid": values.len(), "__cHei": 1, "__gridSize": 8, "intGridCsv": values})
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "iid": format!("iid-{name}"), "layerInstances": layers})
}

/// One level with an IntGrid of `.`, rock, water, a value with no name and `.`, and two other layers.
fn project() -> Value {
    let values = json!([
        {"value": 1, "identifier": "rock", "groupUid": 7}, {"value": 2, "identifier": "water"}, {"value": 5, "identifier": null, "groupUid": 7}
    ]);
    let tiles = json!({"__identifier": "Props", "__type": "Tiles", "__cWid": 5, "__cHei": 1, "__gridSize": 8, "gridTiles": [{"px": [32, 0]}]});
    json!({
        "defs": {"layers": [{"identifier": "Ground", "intGridValues": values, "intGridValuesGroups": [{"uid": 7, "identifier": "solid"}]}]},
        "levels": [level("Cave", &[tiles, layer("Ground", &[0, 1, 2, 5, 0]), layer("Coarse", &[1])])]
    })
}

fn read(project: &Value, options: &OpenOptions) -> Result<GridMap, Error> {
    ldtk::read(&project.to_string(), None, options)
}

fn walls(name: &str) -> OpenOptions {
    OpenOptions::default().walls(name)
}

fn picture(map: &GridMap) -> String {
    map.axes.tiles().map(|cell| if map.grid.cost(cell).is_some() { '.' } else { '#' }).collect()
}

#[test]
fn walls_are_a_layer_a_value_or_a_group() {
    for (options, expected) in [
        (walls("Ground"), ".###."),
        (walls("ground").walls("Props"), ".####"),
        (walls("rock"), ".#..."),
        (walls("2"), "..#.."),
        (walls("Ground/1"), ".#..."),
        (walls("solid"), ".#.#."),
        (OpenOptions::default().floor("Ground").walls("water"), "#.#.#"),
    ] {
        assert_eq!(picture(&read(&project(), &options).unwrap()), expected, "{options:?}");
    }
}

#[test]
fn a_cost_opens_a_value_by_name_or_number() {
    let map = read(&project(), &walls("Ground")).unwrap();
    let cost = |named: &[(&str, f64)]| {
        let costs = map.legend.costs(named).unwrap().into_iter();
        let query =
            costs.fold(Query::new([0, 0], [4, 0]), |query, (class, cost)| query.cost(class, cost));
        Searcher::new().path(&map.grid, &query).unwrap().cost()
    };
    assert_eq!(cost(&[("water", 3.0)]), None);
    assert_eq!(cost(&[("Water", 3.0), ("1", 2.0), ("5", 0.5)]), Some(6.5));
    assert_eq!(cost(&[("Ground", 2.0), ("solid", 10.0)]), Some(23.0));
    assert_eq!(cost(&[("solid", 10.0), ("Ground", 2.0)]), Some(23.0));
    assert!(map.legend.costs(&[("7", 1.0)]).is_err());
    let mut project = project();
    project["levels"][0]["layerInstances"][2] = layer("Mud", &[0, 0, 0, 0, 2]);
    let muddy = read(&project, &walls("Ground").terrain("Mud/2")).unwrap();
    assert_eq!(muddy.legend.costs(&[("2", 3.0)]).unwrap(), [('w', 3.0)]);
    assert!(map.legend.costs(&[("lava", 1.0)]).unwrap_err().to_string().contains("\"water\""));
}

#[test]
fn levels_are_named_within_their_worlds() {
    let world = |name, value| json!({"identifier": name, "levels": [level("A", &[layer("W", &[value])]), level(name, &[layer("W", &[0, value])])]});
    let project = json!({"levels": [], "worlds": [world("Sky", 0), world("Pit", 1)]});
    let open = |name| read(&project, &walls("W").level(name)).map(|map| picture(&map));
    assert_eq!(
        ["Sky/A", "pit/a", "Pit", "iid-Sky"].map(|name| open(name).unwrap()),
        [".", "#", ".#", ".."]
    );
    assert!(open("A").unwrap_err().to_string().ends_with(r#"one of "Sky/A", "Pit/A""#));
}

#[test]
fn what_is_unsaid_or_wrong_is_refused_with_the_choices() {
    let mut short = project();
    short["levels"][0]["layerInstances"][1]["__cHei"] = 2_000_000_000.into();
    let apart = json!({"levels": [{"identifier": "A", "externalRelPath": "a.ldtkl"}]});
    for (project, options, part) in [
        (
            project(),
            OpenOptions::default(),
            r#""Props" (Tiles), "Ground" (IntGrid of "rock", "water", "5")"#,
        ),
        (project(), walls("Walls"), r#"no IntGrid or tile layer "Walls"; add --walls"#),
        (project(), walls("Ground").level("Hall"), r#"--level NAME with one of "Cave""#),
        (project(), walls("Ground").walls("Coarse"), "name only layers whose cells line up"),
        (short, walls("Ground"), "its intGridCsv holds 5 values"),
        (apart, walls("Ground"), "a.ldtkl"),
        (json!({"levels": []}), walls("Ground"), "nothing to walk on"),
    ] {
        let message = read(&project, &options).unwrap_err().to_string();
        assert!(message.contains(part), "{message}");
    }
}

/// A row of the tiles 0 to 5 in a layer of some type, whose tileset has enum tags and custom data.
fn tagged(kind: &str, data: &str) -> Value {
    let tiles: Vec<_> = (0..6).map(|id| json!({"px": [8 * id, 0], "t": id})).collect();
    let key = if kind == "Tiles" { "gridTiles" } else { "autoLayerTiles" };
    let csv = vec![0; if kind == "IntGrid" { 6 } else { 0 }];
    let art = json!({"__identifier": "Art", "__type": kind, "__cWid": 6, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 3, "intGridCsv": csv, key: tiles});
    let coarse = json!({"__identifier": "Sky", "__type": "Tiles", "__cWid": 1, "__cHei": 1, "__gridSize": 48, "__tilesetDefUid": 3, "gridTiles": [{"px": [0, 0], "t": 0}]});
    let tags = json!([{"enumValueId": "Solid", "tileIds": [1, 2]}, {"enumValueId": "Mud", "tileIds": [2, 3]}, {"enumValueId": "Lava", "tileIds": []}]);
    let unused = json!({"uid": 4, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]});
    json!({
        "defs": {"tilesets": [unused, {"uid": 3, "enumTags": tags, "customData": [{"tileId": 5, "data": data}]}]},
        "levels": [level("Cave", &[coarse, art])]
    })
}

/// The cost of entering each cell, for a query that gives a name the cost 3.
fn priced(project: &Value, options: OpenOptions, name: &str) -> String {
    let map = read(project, &options.terrain(name)).unwrap();
    let costs = map.legend.costs(&[(name, 3.0)]).unwrap();
    let is_priced =
        |cell: [i32; 2]| costs.iter().any(|&(letter, _)| map.grid.label(cell) == Some(letter));
    let marks = map.axes.tiles().zip(picture(&map).into_bytes());
    marks.map(|(cell, mark)| if is_priced(cell) { '3' } else { mark.into() }).collect()
}

#[test]
fn a_tag_names_walls_floor_or_terrain_in_any_layer_with_tiles() {
    for kind in ["Tiles", "AutoLayer", "IntGrid"] {
        let project = tagged(kind, "solid");
        for (options, expected) in [
            (walls("solid"), ".##..#"),
            (walls("Art/Mud"), "..##.."),
            (walls("Lava").walls("Mud"), "..##.."),
            (OpenOptions::default().floor("Mud"), "##..##"),
        ] {
            assert_eq!(picture(&read(&project, &options).unwrap()), expected, "{kind} {options:?}");
        }
        assert_eq!(priced(&project, walls("Solid"), "mud"), ".##3.#");
        assert_eq!(priced(&project, walls("Solid"), "solid"), ".33..3");
        let message = read(&project, &OpenOptions::default()).unwrap_err().to_string();
        assert!(message.ends_with(r#"custom data: "Lava", "Mud", "Solid""#), "{message}");
    }
    assert_eq!(priced(&tagged("Tiles", ""), walls("Art"), "Mud"), "##33##");
    assert_eq!(priced(&tagged("Tiles", ""), walls("Art").terrain("Mud"), "Art"), "333333");
}

#[test]
fn custom_data_is_a_list_of_words_or_pairs_or_json() {
    let is_solid = |data: &str| {
        picture(&read(&tagged("Tiles", data), &walls("Solid")).unwrap()).ends_with('#')
    };
    for data in [
        " SOLID\r\n",
        "wet\nsolid",
        "wet, solid",
        "wet solid",
        "solid = true",
        "solid: 1; wet: 0",
        "type=solid",
        "wet=1 solid=1",
        r#"{"solid": true}"#,
        r#"{"a": {"tags": ["wet", "solid"]}}"#,
        r#""solid""#,
        "{solid: true}",
        "solid true",
        "wet false solid 1",
        "solid no jump",
        "wet = false solid = true",
    ] {
        assert!(is_solid(data), "{data}");
    }
    for data in [
        "",
        "solidity",
        "not solid",
        "solid=false",
        "solid: 0",
        "solid false",
        "solid 0",
        "Solid No",
        "wet solid off dark",
        "solid = false wet = true",
        r#"{"solid": false}"#,
        r#"{"solid": null}"#,
    ] {
        assert!(!is_solid(data), "{data}");
    }
    assert_eq!(priced(&tagged("Tiles", "depth: 2"), walls("Solid"), "depth=2"), ".##..3");
}

#[test]
fn a_nudged_tile_stays_in_its_cell() {
    // A rule that matched the third cell lays tiles this many pixels from it.
    let row = |offsets: &[[i32; 2]], flips: i32, rule: Option<i32>| {
        let tiles: Vec<_> = offsets
            .iter()
            .map(|[x, y]| json!({"px": [32 + x, y], "f": flips, "d": [9, 2]}))
            .collect();
        let trees = json!({"__identifier": "Trees", "__type": "AutoLayer", "__cWid": 5, "__cHei": 1, "__gridSize": 16, "autoLayerTiles": tiles});
        let rules = Vec::from_iter(rule.map(|x| json!({"uid": 9, "tileXOffset": x})));
        let defs =
            json!({"layers": [{"identifier": "Trees", "autoRuleGroups": [{"rules": rules}]}]});
        picture(
            &read(&json!({"defs": defs, "levels": [level("A", &[trees])]}), &walls("Trees"))
                .unwrap(),
        )
    };
    for rule in [None, Some(0), Some(-3)] {
        for nudge in [[0, -1], [-1, 0], [-12, 15], [9, -9], [20, -20]] {
            assert_eq!(row(&[nudge], 0, rule), "..#..", "{nudge:?} {rule:?}");
        }
        assert_eq!(row(&[[-1, -1], [15, -1]], 0, rule), "..##.");
        assert_eq!(row(&[[-30, 2], [-14, 2], [2, 2]], 0, rule), "###..");
    }
    assert_eq!(row(&[[-10, 0], [6, 0]], 0, Some(-10)), "..##.");
    for offset in [-48, -20, -16, 15, 16, 32] {
        for rule in [None, Some(0), Some(offset)] {
            assert_eq!(row(&[[offset, 0]], 0, rule), "..#..", "{offset} {rule:?}");
        }
        assert_eq!(row(&[[-offset - 1, 0]], 1, Some(offset)), "..#..", "{offset}");
        assert_eq!(row(&[[offset, 0], [offset + 16, 0]], 0, Some(offset)), "..##.", "{offset}");
    }
}

#[test]
fn a_stamp_need_not_have_a_tile_on_the_matched_cell() {
    let trees = json!({"__identifier": "Trees", "__type": "AutoLayer", "__cWid": 4, "__cHei": 1, "__gridSize": 16, "autoLayerTiles": [{"px": [52, 0], "d": [9, 1]}]});
    let rule = json!({"uid": 9, "tileMode": "Stamp", "tileXOffset": 20});
    let defs = json!({"layers": [{"identifier": "Trees", "autoRuleGroups": [{"rules": [rule]}]}]});
    let project = json!({"defs": defs, "levels": [level("A", &[trees])]});
    assert_eq!(picture(&read(&project, &walls("Trees")).unwrap()), "..#.");
}

/// Compares each IntGrid layer with the JSON itself, and counts them.
fn check_project(file: &Path) -> usize {
    let load =
        |file: &Path| serde_json::from_slice::<Value>(&std::fs::read(file).unwrap()).unwrap();
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let (project, text, mut checked) = (load(file), std::fs::read_to_string(file).unwrap(), 0);
    for world in list(&project["worlds"]).iter().chain([&project]) {
        for level in list(&world["levels"]) {
            let name = level["iid"].as_str().or(level["identifier"].as_str()).unwrap();
            let own =
                level["externalRelPath"].as_str().map(|path| load(&file.with_file_name(path)));
            for layer in list(&own.as_ref().unwrap_or(&level)["layerInstances"]) {
                if layer["__type"] == "IntGrid" {
                    let options = walls(layer["__identifier"].as_str().unwrap()).level(name);
                    let map = ldtk::read(&text, Some(file), &options).unwrap();
                    let cell = |value: &Value| if value == 0 { '.' } else { '#' };
                    let expected: String = list(&layer["intGridCsv"]).iter().map(cell).collect();
                    assert_eq!(
                        (picture(&map), json!(map.grid.width())),
                        (expected, layer["__cWid"].clone())
                    );
                    checked += 1;
                }
            }
        }
    }
    checked
}

#[test]
fn every_int_grid_of_the_public_projects_is_read() {
    let Some(folder) = data::folder("LDtk projects") else { return };
    let files =
        ["ldtk", "ldtk/0.9.3"].into_iter().flat_map(|name| folder.join(name).read_dir().unwrap());
    let files = files.map(|file| file.unwrap().path());
    let projects: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|end| end == "ldtk")).collect();
    assert_eq!(projects.len(), 8);
    assert!(projects.iter().all(|file| check_project(file) > 0));
}
