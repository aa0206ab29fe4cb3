//! Costmaps and their masks: in files of any format, through edits, and in a saved file.

mod common;

use std::fs;
use std::path::Path;

use serde_json::json;

use self::common::{Folder, json_lines};

fn yaml(image: &str, resolution: f64, origin: &str, mode: &str) -> String {
    let [free, occupied] = if mode == "scale" { [0.0, 1.0] } else { [0.196, 0.65] };
    format!(
        "image: {image}\nresolution: {resolution}\norigin: [{origin}]\nmode: {mode}\nfree_thresh: {free}\noccupied_thresh: {occupied}\n"
    )
}

/// A hall of 10 cm cells with a wall at its left and unknown ground at its right, and an empty room.
fn folder() -> Folder {
    Folder::with(&[
        ("hall.yaml", &yaml("hall.pgm", 0.1, "0, 0, 0", "trinary")),
        ("hall.pgm", "P2 7 1 255 0 254 254 254 254 254 205"),
        ("room.txt", "....\n....\n....\n"),
        // Two pixels of a metre, one above the other: an obstacle over a grey of 40%.
        ("mask.pgm", "P2 1 2 255 0 153"),
        ("mask.yaml", &yaml("mask.pgm", 1.0, "11, -0.5, 0", "scale")),
        ("turned.yaml", &yaml("mask.pgm", 1.0, "12, 0, 1.5707963267949", "scale")),
        ("graph.csv", "source,target\na,b\n"),
    ])
}

fn values(folder: &Folder, map: &str) -> String {
    let ran = folder.run(&format!("convert {map} values.csv --costmap-values"));
    assert_eq!((ran.status, &*ran.messages), (0, ""), "{map}");
    fs::read_to_string(folder.path().join("values.csv")).unwrap().trim().replace('\n', " ")
}

#[test]
fn unknown_ground_is_an_obstacle_only_if_asked() {
    let (folder, graded) = (folder(), "hall.yaml --inflate 0.1 --inflation-radius 0.3");
    assert_eq!(values(&folder, "hall.yaml"), "254,0,0,0,0,0,255");
    assert_eq!(values(&folder, "hall.yaml --inflate 0.1"), "254,253,0,0,0,255,255");
    assert_eq!(values(&folder, graded), "254,253,92,34,0,0,255");
    let around = format!("{graded} --inflate-around-unknown");
    assert_eq!(values(&folder, &around), "254,253,92,34,92,253,254");
}

#[test]
fn a_mask_has_its_own_resolution_and_origin() {
    let (folder, room) = (folder(), "room.txt --resolution 0.5 --origin 10,0");
    let kept_out = |mask| values(&folder, &format!("{room} --keepout {mask}"));
    assert_eq!(kept_out("mask.yaml"), "0,0,254,254 0,0,254,254 0,0,102,102");
    assert_eq!(kept_out("turned.yaml"), "0,0,0,0 254,254,102,102 254,254,102,102");
    let cost = |flags: &str| {
        let line = format!("path {room} --speed-mask mask.yaml {flags} --moves 4 --json");
        json_lines(&folder.run(&line).out)[0]["cost"].as_f64().unwrap()
    };
    // Black would be a limit of 0, which Nav2 takes for none.
    assert_eq!(cost("--from 10.75,1.25 --to 11.25,1.25"), 0.5);
    assert!((cost("--from 10.75,0.25 --to 11.25,0.25") - 0.5 / 0.6).abs() < 1e-9);
    assert_eq!(cost("--from 10.75,0.25 --to 11.25,0.25 --speed-base 0 --speed-multiplier 1"), 1.25);

    let far = folder.run("info room.txt --resolution 0.5 --keepout mask.yaml");
    assert!(far.status == 0 && far.messages.contains("says nothing"), "{}", far.messages);
    assert_eq!(folder.run(&format!("convert {room} mask.pgm --keepout mask.yaml")).status, 2);
}

#[test]
fn a_saved_costmap_follows_edits_and_takes_new_settings() {
    let folder = folder();
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/v1-costmap.wayfare");
    fs::copy(saved, folder.path().join("old.wayfare")).unwrap();
    let settings = "--resolution 0.5 --origin 10,0 --inflation-radius 0.5 --cost-scaling-factor 2";
    let line = format!(
        "convert room.txt new.wayfare {settings} --keepout mask.yaml --speed-mask mask.yaml"
    );
    assert_eq!(folder.run(&line).status, 0);
    let steps = r##"{"set": "#", "at": [10.25, 0.25]}
{"from": [10.75, 0.75], "to": [10.75, 0.25]}"##;
    fs::write(folder.path().join("steps"), steps).unwrap();
    for file in ["old.wayfare", "new.wayfare"] {
        assert_eq!(values(&folder, file), "0,0,254,254 0,0,254,254 0,0,102,102");
        for (flags, multiplier) in [("", 1.0), ("--cost-travel-multiplier 3", 3.0)] {
            let replies = json_lines(&folder.run(&format!("batch {file} steps {flags}")).out);
            let cost = replies[1]["cost"].as_f64().unwrap();
            assert!((cost - 0.5 * (1.0 + multiplier * 92.0 / 252.0)).abs() < 1e-9, "{cost}");
        }
        let info = &json_lines(&folder.run(&format!("info {file} --json")).out)[0];
        assert_eq!(info["inflation_radius"], 0.5);
        assert_eq!(info["masks"], json!(["keepout", "speed_mask"]));
    }
    assert!(folder.run("convert new.wayfare out.csv").messages.contains("masks of the costmap"));
}

#[test]
fn a_wrong_option_says_what_to_do() {
    let folder = folder();
    for (line, words) in [
        ("info room.txt --inflation-radius 2", "grids with a --resolution"),
        ("info room.txt --origin 1,2", "add --resolution"),
        ("info room.txt --resolution 0", "such as 0.05"),
        ("info room.txt --resolution 1 --origin 1", "X,Y or X,Y,YAW"),
        ("info graph.csv --resolution 1", "is for grids"),
        ("info hall.yaml --cost-scaling-factor 3", "add --inflation-radius"),
        ("info hall.yaml --speed-base 3", "add --speed-mask"),
        ("info hall.yaml --inflation-radius -1", "0 or more"),
        ("info hall.yaml --inflate 0.3 --inflation-radius 0.1", "raise it"),
        ("info hall.yaml --keepout mask.pgm", "mask.pgm: this is an image"),
        ("info hall.yaml --keepout none.yaml", "none.yaml"),
        ("info hall.pgm --keepout mask.yaml", "add --resolution"),
        ("convert hall.yaml out.txt --costmap-values", ".npy"),
        ("convert graph.csv out.csv --costmap-values", "only a grid"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.messages.contains(words), "{line}: {}", ran.messages);
    }
}

#[test]
fn the_depots_keepout_mask_is_laid_pixel_for_pixel() {
    let Some(data) = std::env::var_os("WAYFARE_DATA") else {
        return eprintln!("skipped: WAYFARE_DATA is not set");
    };
    let folder = Folder::with(&[]);
    for file in ["depot.yaml", "depot.pgm", "depot_keepout.yaml", "depot_keepout.pgm"] {
        fs::copy(Path::new(&data).join("ros/nav2").join(file), folder.path().join(file)).unwrap();
    }
    let line = "convert depot.yaml values.pgm --costmap-values --keepout depot_keepout.yaml";
    assert_eq!(folder.run(line).status, 0);
    let [map, mask, values] = ["depot.pgm", "depot_keepout.pgm", "values.pgm"].map(|file| {
        let bytes = fs::read(folder.path().join(file)).unwrap();
        bytes[bytes.len() - 604 * 307..].to_vec()
    });
    // Both have an `occupied_thresh` of 0.65.
    let is_lethal = Vec::from_iter(map.iter().zip(&mask).map(|(&a, &b)| a.min(b) < 90));
    assert!(values.iter().map(|&value| value == 254).eq(is_lethal));
    assert!(map.iter().zip(&mask).any(|(&map, &mask)| map >= 90 && mask < 90));
}
