//! What `bake` and `info` do with a grid's thin walls and links.

mod common;

use self::common::{Folder, json_lines};

/// A free map of 5x3 tiles, with a line from the top down this many rows between columns 1 and 2.
fn fenced(rows: u32) -> Folder {
    let map = format!(
        r#"<map orientation="orthogonal" width="5" height="3" tilewidth="1" tileheight="1">
        <layer name="Ground" width="5" height="3"><data encoding="csv">{}</data></layer>
        <objectgroup name="Fence"><object x="2" y="0"><polyline points="0,0 0,{rows}"/></object></objectgroup></map>"#,
        ["0"; 15].join(",")
    );
    Folder::with(&[("map.tmx", &map)])
}

#[test]
fn a_baked_mesh_keeps_thin_walls() {
    for (rows, radius, status) in
        [(3, 0.0, "no_path"), (3, 0.2, "no_path"), (2, 0.0, "found"), (2, 0.6, "no_path")]
    {
        let folder = fenced(rows);
        let baked =
            folder.run(&format!("bake map.tmx --walls Fence --radius {radius} -o m.wayfare"));
        assert_eq!((baked.status, &*baked.messages), (0, ""));
        let answer =
            json_lines(&folder.run("path m.wayfare --from 1,1 --to 3,1 --json").out).remove(0);
        assert_eq!(answer["status"], status, "{rows} {radius}");
        assert!(answer["cost"].as_f64().is_none_or(|cost| (cost - 8_f64.sqrt()).abs() < 1e-9));
    }
}

#[test]
fn bake_warns_of_the_links_that_it_leaves_out() {
    let folder = Folder::with(&[("map.txt", "..#..")]);
    assert_eq!(folder.run("convert map.txt map.wayfare --link 1,0:3,0:1").status, 0);
    assert!(folder.run("bake map.wayfare -o m.wayfare").messages.contains("links are left out"));
}

#[test]
fn info_counts_thin_walls_and_says_that_regions_ignore_them() {
    let folder = fenced(3);
    let info = json_lines(&folder.run("info map.tmx --walls Fence --json").out).remove(0);
    assert!(info["thin_walls"] == 3 && info["regions_ignore_passages"] == true, "{info}");
    let text = folder.run("info map.tmx --walls Fence").out;
    assert!(text.contains("are ignored\nthin walls: 3\n"), "{text}");
    assert!(!folder.run("info map.tmx --walls Ground").out.contains("thin walls"));
}
