//! Classes and properties: where they count, and which of them wins.

use serde_json::{Value, json};
use wayfare_formats::{OpenOptions, tiled};

use super::{
    cells, layer, objects, open, picture, plain, property, refused, row, tileset, tmj, walls,
};

/// A rectangle, or with a `gid` a tile object, over one cell of the first row.
fn object(column: usize, attributes: &str, inside: &str) -> String {
    let y = if attributes.contains("gid") { 16 } else { 0 };
    format!(
        r#"<object x="{}" y="{y}" width="16" height="16" {attributes}>{inside}</object>"#,
        16 * column
    )
}

/// A class property with these properties for members.
fn class_property(name: &str, members: &str) -> String {
    format!(r#"<properties><property name="{name}" type="class">{members}</property></properties>"#)
}

/// `m` for each cell of the first row that a cost for `name` applies to.
fn terrain(text: &str, options: OpenOptions, name: &str) -> String {
    let map = tiled::read(text, None, &options.terrain(name)).unwrap();
    let costs = map.legend.costs(&[(name, 5.0)]).unwrap();
    let is_priced = |cell| costs.iter().any(|&(letter, _)| map.grid.get(cell) == Some(letter));
    map.axes.tiles().map(|cell| if is_priced(cell) { 'm' } else { '.' }).collect()
}

#[test]
fn a_class_counts_on_tiles_objects_and_layers() {
    for key in ["type", "class"] {
        let class = format!(r#"{key}="Mud""#);
        let of_class = |element: String| element.replacen(" name=", &format!(" {class} name="), 1);
        let xml = row(
            8,
            &[
                &tileset(&["", ""]).replace(r#" id="1""#, &format!(r#" id="1" {class}"#)),
                &layer("A", "2,1,1,1,1,1,1,1"),
                &of_class(layer("B", "0,1,0,0,0,0,0,0")),
                &of_class(format!(r#"<group name="G">{}</group>"#, layer("C", "0,0,1,0,0,0,0,0"))),
                &of_class(objects(&object(3, "", ""))),
                &objects(
                    &[
                        object(4, &class, ""),
                        object(5, &format!(r#"gid="1" {class}"#), ""),
                        object(6, r#"gid="2" type="""#, ""),
                        object(7, &format!(r#"gid="2" {key}="Dry""#), ""),
                    ]
                    .concat(),
                ),
            ],
        );
        let at = |column: usize| json!({"x": 16 * column, "width": 16, "height": 16, key: if column == 4 { "Mud" } else { "" }});
        let tile =
            |column: usize, gid, class| json!({"x": 16 * column, "y": 16, "gid": gid, key: class});
        let json = tmj(
            8,
            json!([{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "type": "tileset", "tiles": [{"id": 1, key: "Mud"}]}]),
            json!([
                {"type": "tilelayer", "data": [2, 1, 1, 1, 1, 1, 1, 1]},
                {"type": "tilelayer", "class": "Mud", "data": [0, 1, 0, 0, 0, 0, 0, 0]},
                {"type": "group", "class": "Mud", "layers": [{"type": "tilelayer", "data": [0, 0, 1, 0, 0, 0, 0, 0]}]},
                {"type": "objectgroup", "class": "Mud", "objects": [at(3)]},
                {"type": "objectgroup", "objects": [at(4), tile(5, 1, "Mud"), tile(6, 2, ""), tile(7, 2, "Dry")]},
            ]),
        );
        for map in [xml, json] {
            assert_eq!(cells(&map, &walls("Mud")), "#######.", "{map}");
            assert_eq!(cells(&map, &plain().floor("mud")), ".......#", "{map}");
            assert_eq!(terrain(&map, plain(), "Mud"), "mmmmmmm.", "{map}");
            refused(&map, &walls("tilelayer"), &[r#"classes: "Dry", "Mud")"#]);
        }
    }
}

#[test]
fn a_name_means_its_class_as_well_as_its_layer_or_property() {
    let things = objects(&object(1, r#"type="Wall""#, ""));
    assert_eq!(cells(&row(3, &[&layer("Wall", "1,0,0"), &things]), &walls("Wall")), "##.");
    assert_eq!(cells(&row(3, &[&things]), &walls("Wall")), ".#.");
    let set = tileset(&[&property("wall", "true")]);
    assert_eq!(cells(&row(3, &[&set, &layer("A", "1,0,0"), &things]), &walls("Wall")), "##.");
    let both = row(2, &[&set, &layer("A", "1,0"), &layer("Wall", "0,2")]);
    let map = tiled::read(&both, None, &walls("Wall")).unwrap();
    assert!(picture(&map) == ".#" && map.warnings[0].contains("both a layer and a property"));
}

#[test]
fn an_object_overrides_its_template_and_that_its_tile() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let set =
        tileset(&[&property("collides", "true")]).replace(r#"id="0""#, r#"id="0" type="Shut""#);
    save("doors.tsx", &set);
    let link = r#"<tileset firstgid="1" source="doors.tsx"/>"#;
    save("plain.tx", &format!(r#"<template>{link}<object gid="1"/></template>"#));
    save(
        "open.tx",
        &format!(
            r#"<template>{link}<object gid="1" class="Open">{}</object></template>"#,
            property("collides", "false")
        ),
    );
    let open_door =
        json!({"gid": 1, "type": "Open", "properties": [{"name": "walkable", "value": true}]});
    save(
        "open.tj",
        &json!({"tileset": {"firstgid": 1, "source": "doors.tsx"}, "object": open_door})
            .to_string(),
    );
    let door = |attributes: &str, inside: &str| {
        let door = format!(r#"<object y="16" {attributes}>{inside}</object>"#);
        let path = save("map.tmx", &row(1, &[link, &layer("A", "0"), &objects(&door)]));
        [plain(), walls("Shut")].map(|options| picture(&open(&path, &options).unwrap())).concat()
    };
    assert_eq!(door(r#"gid="1""#, ""), "##");
    assert_eq!(door(r#"template="plain.tx""#, ""), "##");
    assert_eq!(door(r#"template="plain.tx" class="Open""#, ""), "#.");
    assert_eq!(door(r#"gid="1""#, &property("walkable", "true")), ".#");
    assert_eq!(door(r#"gid="1""#, &property("collides", "")), "##");
    for template in [r#"template="open.tx""#, r#"template="open.tj""#] {
        assert_eq!(door(template, ""), "..");
        assert_eq!(door(&format!(r#"{template} type="""#), &property("Collides", "true")), "#.");
        assert_eq!(door(&format!(r#"{template} class="Shut""#), ""), ".#");
    }
}

#[test]
fn an_object_overrides_a_named_property_a_cost_and_collision_shapes() {
    let square = objects(r#"<object width="16" height="16"/>"#);
    let set = tileset(&[&property("solid", "true"), &property("cost", "0"), &square]);
    let things = [
        object(0, r#"gid="1""#, ""),
        object(1, r#"gid="1""#, &property("solid", "false")),
        object(2, r#"gid="2""#, &property("cost", "3")),
        object(3, r#"gid="3""#, &property("collides", "false")),
        object(4, r#"gid="3""#, ""),
    ];
    let map = row(5, &[&set, &layer("A", "0,0,0,0,0"), &objects(&things.concat())]);
    assert_eq!((&*cells(&map, &walls("solid")), &*cells(&map, &plain())), ("#....", "..3.#"));
    let warnings = tiled::read(&map, None, &walls("solid")).unwrap().warnings;
    assert!(warnings[0].contains("--walls collides"), "{warnings:?}");
}

#[test]
fn a_tile_overrides_its_tileset() {
    let set = tileset(&[&property("collides", "false")])
        .replacen("<tile ", &(property("collides", "true") + "<tile "), 1)
        .replace("firstgid", r#"class="Rock" firstgid"#);
    let map = row(3, &[&set, &layer("A", "1,2,0")]);
    assert_eq!((&*cells(&map, &plain()), &*cells(&map, &walls("Rock"))), (".#.", "##."));
}

#[test]
fn a_collision_shape_has_its_own_class_and_properties() {
    let shape = |attributes, inside: &str| objects(&object(0, attributes, inside));
    let set = tileset(&[
        &shape(r#"type="Solid""#, ""),
        &shape("", &property("collides", "false")),
        &shape("", &(property("cost", "4") + &property("collides", "false"))),
        &(property("walkable", "true") + &shape("", &property("collides", "true"))),
    ]);
    let things: String = (0..4).map(|at| object(at, &format!(r#"gid="{}""#, at + 1), "")).collect();
    for body in [layer("A", "1,2,3,4"), layer("A", "0,0,0,0") + &objects(&things)] {
        let map = row(4, &[&set, &body]);
        assert_eq!((&*cells(&map, &plain()), &*cells(&map, &walls("Solid"))), ("#.4#", "#..."));
    }
}

#[test]
fn a_collision_shape_with_only_a_cost_is_a_wall() {
    let shape = |cost| objects(&object(0, "", &property("cost", cost)));
    let set = tileset(&[&shape("1"), &shape("4"), &(property("collides", "false") + &shape("4"))]);
    let things: String = (0..3).map(|at| object(at, &format!(r#"gid="{}""#, at + 1), "")).collect();
    for body in [layer("A", "1,2,3"), layer("A", "0,0,0") + &objects(&things)] {
        let map = row(3, &[&set, &body]);
        assert_eq!(cells(&map, &plain()), "##4");
        let warnings = tiled::read(&map, None, &plain()).unwrap().warnings;
        assert!(warnings[0].contains("collision shape overlaps is a wall"), "{warnings:?}");
    }
}

#[test]
fn only_the_same_path_overrides_and_a_plain_property_comes_before_a_member() {
    let map = |name: &str, [of_tile, of_object]: [&[(&str, &str)]; 2]| {
        let [of_tile, of_object] = [of_tile, of_object].map(|values| {
            let written = values.iter().map(|&(owner, value)| match owner {
                "" => property(name, value),
                _ => class_property(owner, &property(name, value)),
            });
            written.collect::<String>()
        });
        let thing = objects(&object(0, r#"gid="1""#, &of_object));
        row(1, &[&tileset(&[&of_tile]), &layer("A", "0"), &thing])
    };
    let cases: [([&[_]; 2], _); 6] = [
        ([&[("", "true")], &[("bullets", "false")]], "#"),
        ([&[("body", "true")], &[("bullets", "false")]], "#"),
        ([&[("body", "true")], &[("body", "false")]], "."),
        ([&[("body", "true")], &[("", "false")]], "."),
        ([&[("", "false")], &[("bullets", "true")]], "."),
        ([&[], &[("", "false"), ("bullets", "true")]], "."),
    ];
    for (values, expected) in cases {
        assert_eq!(cells(&map("collides", values), &plain()), expected, "{values:?}");
        assert_eq!(cells(&map("solid", values), &walls("solid")), expected, "{values:?}");
    }
    assert_eq!(cells(&map("cost", [&[("", "5")], &[("repair", "2")]]), &plain()), "5");
    assert_eq!(cells(&map("cost", [&[("walk", "5")], &[("walk", "2")]]), &plain()), "2");
    refused(&map("cost", [&[("walk", "5")], &[("fly", "2")]]), &plain(), &["different costs"]);
}

#[test]
fn members_of_class_properties_are_read() {
    let set = tileset(&[
        &class_property("physics", &property("collides", "true")),
        &class_property("game", &class_property("move", &property("cost", "3"))),
    ]);
    let things = object(2, "", &class_property("nav", &property("walkable", "false")))
        + &object(3, r#"gid="1""#, &class_property("physics", &property("collides", "false")));
    let xml = row(4, &[&set, &layer("A", "1,2,0,0"), &objects(&things)]);
    let members = |name, value: Value| json!([{"name": name, "type": "class", "value": value}]);
    let json = tmj(
        4,
        json!([{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": [
            {"id": 0, "properties": members("physics", json!({"collides": true, "unset": {}}))},
            {"id": 1, "properties": members("game", json!({"move": {"cost": 3}}))}]}]),
        json!([{"type": "tilelayer", "data": [1, 2, 0, 0]}, {"type": "objectgroup", "objects": [
            {"x": 32, "width": 16, "height": 16, "properties": members("nav", json!({"walkable": false}))},
            {"x": 48, "y": 16, "gid": 1, "properties": members("physics", json!({"collides": false}))}]}]),
    );
    for map in [xml, json] {
        assert_eq!(cells(&map, &plain()), "#3#.");
        assert_eq!(cells(&map, &walls("collides")), "#...");
        assert_eq!(cells(&map, &walls("Physics.Collides").cost_from("game.move.cost")), "#3..");
        assert_eq!(cells(&map, &walls("nav.walkable")), "..#.");
        refused(&map, &walls("physics"), &[r#""physics.collides""#]);
    }
}

#[test]
fn members_that_leave_a_cost_unclear_are_refused() {
    let map = |properties: &str| row(1, &[&tileset(&[properties]), &layer("A", "1")]);
    let both = class_property("fly", &property("cost", "2"))
        + &class_property("walk", &property("cost", "5"));
    refused(&map(&both), &plain(), &[r#""fly.cost" and "walk.cost""#, "--cost-from"]);
    assert_eq!(cells(&map(&both), &plain().cost_from("walk.cost")), "5");
    assert_eq!(cells(&map(&(both + &property("cost", "7"))), &plain()), "7");
    let class = class_property("cost", &property("walk", "5")) + &property("collides", "false");
    refused(&map(&class), &plain(), &[r#"--cost-from "cost.walk""#]);
}

#[test]
fn what_is_given_twice_is_refused() {
    let map = tmj(
        1,
        json!([{"firstgid": 1, "tiles": [{"id": 0}]}]),
        json!([{"name": "A", "type": "tilelayer", "data": [1]}]),
    );
    for (old, new, words) in [
        (r#""layers":"#, r#""layers":[],"layers":"#, r#"key "layers""#),
        (r#""data":"#, r#""d\u0061ta":[0],"data":"#, r#"key "data""#),
        (r#""name":"#, r#""name":null,"name":"#, r#"key "name""#),
        (r#""id":0"#, r#""id":0,"unread":[{"a":1,"b":{},"a":1}]"#, r#"key "a""#),
        (r#""id":0"#, r#""id":0},{"id":0"#, "tile 0"),
        (r#""id":0"#, r#""id":0,"properties":[{"name":"a"},{"name":"a"}]"#, r#"property "a""#),
    ] {
        refused(&map.replace(old, new), &walls("A"), &["line 1:", words, "given twice"]);
    }
    let alike = map.replace(r#""id":0"#, r#""id":0,"a":{"id":"\\","b":"\"b\":{"},"b":"id""#);
    assert_eq!(cells(&alike, &walls("A")), "#");
    let twice = tileset(&["", ""]).replace(r#" id="1""#, r#" id="0""#);
    refused(&row(1, &[&twice, &layer("A", "1")]), &walls("A"), &["tile 0 is given twice"]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.tmx");
    for (name, link, text) in [
        (
            "a.tsj",
            r#"<tileset source="a.tsj"/>"#.to_owned(),
            "{\"tilewidth\": 8, \"tiles\": [],\n\"tiles\": []}",
        ),
        ("a.tj", objects(r#"<object template="a.tj"/>"#), "{\"object\": {},\n\"object\": {}}"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        std::fs::write(&path, row(1, &[&link, &layer("A", "1")])).unwrap();
        let message = open(&path, &walls("A")).unwrap_err().to_string();
        assert!(message.contains(&format!("{name}:2:1")) && message.contains("twice"), "{message}");
    }
}

#[test]
fn defaults_that_only_the_project_holds_are_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let class = |name, member, value: Value| json!({"name": name, "members": [{"name": member, "value": value}]});
    let project = json!({"propertyTypes": [
        class("Rock", "collides", true.into()), class("Grass", "collides", false.into()),
        class("Mud", "cost", 3.into()), class("Unused", "collides", true.into())]});
    std::fs::write(folder.path().join("game.tiled-project"), project.to_string()).unwrap();
    let mud =
        r#"<properties><property name="ground" type="class" propertytype="Mud"/></properties>"#;
    let things = object(0, r#"type="Rock""#, "")
        + &object(1, r#"type="Grass""#, mud)
        + &object(2, "", &property("collides", "true"));
    let path = folder.path().join("maps/cave.tmx");
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    std::fs::write(&path, row(3, &[&layer("A", "0,0,0"), &objects(&things)])).unwrap();
    let warnings = open(&path, &plain()).unwrap().warnings;
    assert!(warnings[0].contains(r#"are not used: "Rock.collides", "Mud.cost";"#), "{warnings:?}");
    let named = open(&path, &walls("Rock").walls("collides")).unwrap();
    assert_eq!((&*picture(&named), named.warnings.len()), ("#.#", 0));
}
