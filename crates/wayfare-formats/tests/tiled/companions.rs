//! A map whose tileset is given in memory.

use wayfare_formats::{Map, OpenOptions, from_bytes, options_for};

const MAP: &[u8] = br#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="..\art\Tiles.tsx"/>
  <layer name="Ground" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;
const TILESET: &[u8] = br#"<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <tile id="0"><properties><property name="cost" type="int" value="4"/></properties></tile></tileset>"#;

#[test]
fn tileset_is_found_by_its_name_in_any_folder_and_case() {
    let options = OpenOptions::default().companion("tiles.TSX", TILESET);
    let Map::Grid(map) = from_bytes(MAP, "level.tmx", &options).unwrap() else { panic!() };
    assert_eq!(map.grid.cost([1, 0]), Some(4.0));
    let (names, choices) = options_for(MAP, "level.tmx", &options).unwrap();
    assert_eq!(names, ["walls", "floor", "cost_from", "shapes"]);
    assert_eq!((choices.layers, choices.properties), (vec!["Ground".into()], vec!["cost".into()]));
}

#[test]
fn missing_tileset_is_asked_for_by_name() {
    let options = OpenOptions::default().companion("other.tsx", TILESET);
    let error = from_bytes(MAP, "level.tmx", &options).unwrap_err().to_string();
    assert!(error.contains(r#"needs the file "Tiles.tsx"; add that file"#), "{error}");
}
