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
