//! Files as people save them, and files that are wrong.

use wayfare::ErrorKind::{self, BadInput, InvalidCost, Overflow, UnknownNode};
use wayfare_formats::Cells;
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, Id, Map, OpenOptions, open};
use wayfare_testkit::{for_seeds, pick};

fn open_files(files: &[(&str, &[u8])], options: &OpenOptions) -> Result<Map, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    open(folder.path().join(files[0].0), options)
}

fn costs(bytes: &[u8], options: &OpenOptions) -> Vec<Vec<f64>> {
    let text = String::from_utf8_lossy(bytes);
    let map =
        open_files(&[("map", bytes)], options).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let Map::Grid(map) = map else { panic!("{text:?} is no grid") };
    let row =
        |y| (0..map.grid.width() as i32).map(|x| map.grid.cost([x, y]).unwrap_or(0.0)).collect();
    (0..map.grid.height() as i32).map(row).collect()
}

const SAME_GRID: [&str; 34] = [
    ",0,1,2\n0,0,0,1\n1,1,0,0\n",
    "Unnamed: 0\ta\tb\tc\n1\t0\t0\t1\n2\t1\t0\t0\n",
    ",,,\n,0,0,1\n,1,0,0\n",
    "a,b,c\nFalse,False,True\nTRUE,FALSE,FALSE",
    "# 2 by 3\n0.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00\n# the end, at last\n",
    "0 0\t1\n1  0\t0",
    "[[0 0 1]\n [1 0 0]]",
    "array([[0., 0., 1.],\n       [1., 0., 0.]], dtype=float32)",
    "grid = [\n  [0, 0, 1],\n  [1, 0, 0],\n]",
    "[[False False  True]\n [ True False False]]",
    "[[false, false, true], [true, false, false]]",
    r#"[["0", "0", "1"], ["1", "0", "0.0"]]"#,
    "```csv\n0,0,1\n1,0,0\n```\n",
    "S 1 #\n# 1 G",
    "..#\n#..",
    "S.#\r\n#wG\r\n\r\n",
    "..#\r#..\r",
    "\u{feff}  ..#  \n\n  #..\n",
    "Level one: the cellar\n..#\n#..",
    "Cellar\n\n..#\n#..",
    ". . #\n# . .",
    "001\n100",
    "0,0,1\n1,0,0\n,,\n",
    "a;b;c\n0;0;1,0;\n1;0;0;",
    "Exported 2024,,\n\n\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"",
    "0, 0, 1\n1, 0, 0",
    "0\t0\t1\n1\t0\t0",
    "# a comment\n0.0e+00  0.0e+00 1.0e+00\n1.0e+00 0 0",
    "[[0, 0, 1], [1, 0, 0.0]]",
    "[\"..#\", \"#..\"]",
    "type octile\nheight 2\nwidth 3\nmap\n.S@\nT.G\n",
    "TYPE OCTILE\r\nWidth 3\r\nHeight 2\r\nMap\r\n..W\r\nO..\r\n\r\n",
    "My map\ntype octile\nheight 2.0\nwidth\t3\nmap\n..@\n@..",
    "The cellar\n001\n100",
];

#[test]
fn every_spelling_gives_the_same_grid() {
    for text in SAME_GRID {
        let utf16: Vec<u8> = "\u{feff}"
            .encode_utf16()
            .chain(text.trim_start_matches('\u{feff}').encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(
                costs(bytes, &OpenOptions::default()),
                [[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]],
                "{text:?}"
            );
        }
    }
}

#[test]
fn cells_says_what_the_numbers_mean() {
    let read = |text: &str, cells| costs(text.as_bytes(), &OpenOptions::default().cells(cells));
    assert_eq!(read("0,2.5,-1,inf", Cells::Costs), [[0.0, 2.5, 0.0, 0.0]]);
    assert_eq!(read("0,2.5,-1,inf", Cells::Walls), [[1.0, 0.0, 0.0, 0.0]]);
    assert_eq!(read("01\n11", Cells::Costs), [[0.0, 1.0], [1.0, 1.0]]);
    assert_eq!(costs(b"12\n31", &OpenOptions::default()), [[1.0, 2.0], [3.0, 1.0]]);
    assert_eq!(read("12\n5\n130", Cells::Costs), [[12.0], [5.0], [130.0]]);
    assert_eq!(read("2.5\n10\n30", Cells::Costs), [[2.5], [10.0], [30.0]]);
    assert_eq!(read("12,\n15,", Cells::Costs), [[12.0], [15.0]]);
    assert_eq!(read(",0,1\n0,300,2\n1,0,4", Cells::Costs), [[300.0, 2.0], [0.0, 4.0]]);
    let error = wayfare_formats::parse("0,1", &OpenOptions::default().cells(Cells::Colours));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn a_table_that_could_be_read_another_way_warns() {
    for (text, part) in [
        ("0,1,2\n5,5,5", "the first row counts from 0 to 2"),
        ("0,5\n1,5\n2,5", "the first column counts from 0 to 2"),
        ("12\n15", "each digit was read as a cell"),
    ] {
        let map =
            wayfare_formats::parse(text, &OpenOptions::default().cells(Cells::Costs)).unwrap();
        assert!(matches!(map.warnings(), [only] if only.contains(part)), "{:?}", map.warnings());
    }
}

#[test]
fn dimacs_takes_coordinates_from_the_file_beside_it() {
    let files = [
        ("a.gr", &b"c two nodes\np sp 2 1\na 1 2 5\n"[..]),
        ("a.co", b"p aux sp co 2\nv 1 0 0\nv 2 3 -4\n"),
    ];
    let Ok(Map::Graph(map)) = open_files(&files, &OpenOptions::default()) else {
        panic!("no graph")
    };
    assert_eq!((map.graph.position(1), map.ids.id(1)), (Some([3.0, -4.0, 0.0]), Id::Integer(2)));
    let error = open_files(&[files[0], ("a.co", b"v 3 0 0")], &OpenOptions::default()).unwrap_err();
    assert!(error.to_string().contains("a.co:1:3: "), "{error}");
}

#[test]
fn bad_files_name_the_place_and_the_fix() {
    let edge =
        |weight| format!(r#"{{"edges": [{{"source": 1, "target": 2, "weight": {weight}}}]}}"#);
    let cases: &[(&str, ErrorKind, &str)] = &[
        ("", BadInput, "map: the file holds no map"),
        (" \n\n", BadInput, "map: the file holds no map"),
        ("[]", BadInput, "map: the file holds no map"),
        ("...\n\n..\n", BadInput, "map:3:3: row 1 has 2 cells"),
        (".. #\n...", BadInput, "map:2:4: row 1 has 3 cells"),
        ("  .@", BadInput, "map:1:4: cell 1,0 is '@'"),
        ("0,1\n\n\n0\n0,0", BadInput, "map:4:2: row 1 has 1 values"),
        ("0,1\n0\n", BadInput, "map:2:2: row 1 has 1 values"),
        ("0,1\n0,2", BadInput, "--cells walls"),
        ("0,x,1\n0,1,0", BadInput, "map:1:2: \"x\" is not a number"),
        ("O,0,1\n0,1,0", BadInput, "map:1:1: \"O\" is not a number"),
        ("S,0,G\n0,1,0", BadInput, "map:1:1: \"S\" is not a number"),
        ("NA,NA,1\n0,1,0", BadInput, "map:1:1: "),
        ("// roads\n{\"edges\": []}", BadInput, "map:2: JSON begins here"),
        ("0,1,2\n0,0,1\n1,0,0", BadInput, "the first row counts from 0 to 2"),
        ("0,1,5\n1,2,7", BadInput, "add the header source,target,weight"),
        (",a,b\na,0,1\nb,1,0", BadInput, "map:2:1: the header makes this column"),
        ("#N/A,#N/A\n0,1", BadInput, "map:1:1: "),
        ("[[0, 1],\n [0, 2]]", BadInput, "map:2:6: cell 1,1 is 2"),
        ("[[0, 1],\n [0]]", BadInput, "map:2:4: row 1 has 1 values"),
        ("[[0, null]]", BadInput, "map:1:6: \"null\" is not a number"),
        ("[[0 0 ... 0 0]]", BadInput, "map:1:7: printing left out"),
        ("[[[0]]]", BadInput, "map:1:3: the array has more than two"),
        ("[[0, 1]]\n[[0, 1]]", BadInput, "follows the array"),
        (&edge("1, \"Weight\": 2"), BadInput, "map:1:62: weight is given twice"),
        ("{\"edges\": [\n{\"source\": 1}]}", BadInput, "map:2:12: edges[0] has no target"),
        ("{\"edges\": [\n  7]}", BadInput, "map:2:3: invalid type"),
        ("0,,1\n0,1,0", BadInput, "map:1:2: "),
        ("1.200;1\n1;2,5", BadInput, "map:1:1: \"1.200\" may group thousands"),
        ("1;1,000\n1;1", BadInput, "may group thousands"),
        ("0,nan\n0,1", InvalidCost, "map:1:2: "),
        ("0,1e999\n0,1", Overflow, "map:1:2: "),
        (&edge("-5"), InvalidCost, "map:1:49: edges[0] (1 to 2): a move cannot cost -5"),
        (&edge("NaN"), InvalidCost, "map:1:49: edges[0] (1 to 2): \"NaN\""),
        (&edge("-Infinity"), InvalidCost, "cannot cost -inf"),
        (&edge("null"), InvalidCost, "weight cannot be null"),
        (&edge("1e999"), Overflow, "too large"),
        (
            r#"{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]}"#,
            UnknownNode,
            "no node \"2\"",
        ),
        (r#"{"nodes": [{"id": 1}, {"id": 1}], "links": []}"#, BadInput, "nodes[1] (1)"),
        (
            &format!(r#"{{"edges": [{{"source": {}"#, "[".repeat(9999)),
            BadInput,
            "EOF while parsing",
        ),
        ("p sp 2 2\na 1 2 1", BadInput, "map:1:8: the header promises 2 arcs"),
        ("p sp 2 1\na 1 3 1", UnknownNode, "map:2:5: "),
        ("p sp 2 1\na 1 2 -1", InvalidCost, "map:2:7: "),
        ("p sp 60000000 0", BadInput, "map:1:6: 60000000 nodes with 0 arcs is past the limit"),
        ("voxel 2 2 2\n1 1", BadInput, "map:2: cannot read"),
        ("voxel 2 2 2\n\n1 2 1", ErrorKind::OutOfBounds, "map:3:3: voxel 1,2,1"),
        ("voxel 2 2 2\n 1,\"x\",1", BadInput, "map:2:5: y is"),
        ("height 1\n width  wide\nmap\n.", BadInput, "map:2:9: width is"),
        ("voxel 60000 60000 60000", BadInput, "map:1:7: the map is"),
        ("p sp 4000000000 0", BadInput, "past the limit"),
        ("height 2\nwidth 2\nmap\n..", BadInput, "map:4: the header says 2 rows"),
        ("height 1\nwidth 2\nmap\n..\n..", BadInput, "map:5: there are more rows"),
        ("height 9999\nwidth 9999\nmap\n..", BadInput, "map:4:3: "),
        ("height 99999999999\nwidth 99999999999\nmap\n..", BadInput, "map:3: the grid is"),
        ("mesh\n4\n0 0", BadInput, "map:2:1: version 4"),
        ("mesh\n3\n3 1\n0 0\n4 0", BadInput, "map:5: the file ends before"),
        ("mesh\n3\n4000000000 1\n0 x", BadInput, "map:4:3: a vertex's y"),
        ("mesh 3 3 1 0 0 4 0 0 3\n1 3 1 2 4 0 0 0", BadInput, "map:2:9: polygon 1 has vertex 4"),
        (
            "mesh 3 3 1 0 0 4 0 0 3\n1 3 1 2 3 0 2 0",
            BadInput,
            "map:2:13: polygon 1 has neighbour 2",
        ),
        ("mesh 3 3 1 0 0 4 0 0 3\n1 3 1 2 3 0 0 0\n1", BadInput, "map:3:1: there is more"),
        ("mesh 3 3 1 0 0 4 0 0 NaN\n1 3 1 2 3 0 0 0", BadInput, "map:2: polygon 1 has a vertex at"),
        (
            "mesh 3 4 1 0 0 4 0 1 1 0 4\n1 4 1 2 3 4 0 0 0 0",
            BadInput,
            "map:2: polygon 1 is not convex",
        ),
        ("version 1\n0 a.map 1 1 0 0 0 0 0", BadInput, "a scenario, not a map"),
    ];
    for &(text, kind, part) in cases {
        let error =
            open_files(&[("map", text.as_bytes())], &OpenOptions::default()).expect_err(text);
        assert!(error.kind() == kind && error.to_string().contains(part), "{text:?}: {error}");
    }
}

#[test]
fn voxels_are_read_as_people_save_them() {
    for text in [
        "voxel 2 3 4\n1 2 3",
        "My cave\r\nVOXEL,2,3,4\r\n,,,\r\n1.0,2,3,\r\n",
        "voxel\t2\t3\t4\n# a rock\n1;2;3\n1 2 3\n",
    ] {
        let Ok(Map::Voxels(map)) = open_files(&[("map", text.as_bytes())], &OpenOptions::default())
        else {
            panic!("{text:?}")
        };
        assert_eq!(
            (map.voxels.size(), map.voxels.free_voxels(), map.voxels.cost([1, 2, 3])),
            ([2, 3, 4], 23, None)
        );
    }
}

#[test]
fn scenario_rows_of_each_dialect_are_read() {
    let length = |line| match Reader::default().line(line).unwrap() {
        Some(Row::Query { from: [1, 2], to: [3, 4], length, .. }) => length,
        other => panic!("{line}: {other:?}"),
    };
    assert_eq!(length("0\tmy maps/a.map\t9\t9\t1\t2\t3\t4\t2.82843"), Some(2.82843));
    assert_eq!(length("100 a.map 9 9 1 2 3 4 2.83\r"), Some(2.83));
    assert_eq!(length("0 a.map 9 9 1 2 3 4 0"), None);
    assert_eq!(length("0,my a.map,9,9,1.0,2,3,4,2.5,,"), Some(2.5));
    assert_eq!(length("0;a.map;9;9;1,0;2;3;4;2,828"), Some(2.828));
    assert_eq!(length(r#""0","a.map","9","9","1","2","3","4","2,5""#), Some(2.5));
    let mut reader = Reader::default();
    for line in ["VERSION 1,,,", "Bucket,Map,Width,Height,Start X,Start Y,Goal X,Goal Y,Length"] {
        assert_eq!(reader.line(line), Ok(None));
    }
    let error = reader.line("0 a.map 9 8 1 two 3 4 5").unwrap_err().to_string();
    assert!(error.starts_with("line 3:15: y is \"two\""), "{error}");
    assert_eq!(reader.map_size(), Some([9, 8]));
    assert!(reader.line("bucket map width height sy sx gy gx length").is_err());
    assert_eq!(length("Q 0 1 2 3 4 -1"), None);
    for row in ["0 a.map 9 9 1 2 3", "0 a.map 9 9 1 2 3 4 5 6"] {
        let mut reader = Reader::default();
        assert!(reader.line("version 1").is_ok() && reader.line(row).is_err(), "{row}");
    }
}

#[test]
fn damaged_files_give_a_map_or_an_error_that_says_what_to_do() {
    let more = [
        "p sp 2 1\na 1 2 5",
        "From,To,Cost,Type\n\"é\",1.0,2,Directed\n1,c,,Undirected",
        "# u v\na b\nb c",
        "a b {'weight': 3}",
        ",0,1\n0,0,1\n1,1,0",
        "array([[0., 1.],\n [1., 0.]])",
        r#"{"x":NaN,"edges":[{"source":"é","target":[1],"weight":"2"}]}"#,
        "voxel 2 3 4\n1 2 3",
        "patches 1\npatch 0\nheight 1\nwidth 1\nmap\n.",
        "mesh\n3\n4 2\n0 0\n1 0\n1 1\n0 1\n1 3 1 2 3 2 0 0\n1 3 1 3 4 0 1 0",
        "mesh\n2\n3 1\n0 0 1 0\n1 0 1 0\n0 1 1 0\n3 0 1 2 -1 -1 -1",
        "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3",
        r#"{"nodes":[{"id":1,"pos":[0,1]}],"links":[]}"#,
    ];
    let samples = [&SAME_GRID[..], &more].concat();
    for_seeds(20_000, |rng| {
        let mut text: Vec<char> = pick(rng, &samples).chars().collect();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..=text.len());
            let end = rng.usize(at..=text.len().min(at + 3));
            text.splice(at..end, rng.choice("\n\n ,;\"0019.#é-[{\t".chars().collect::<Vec<_>>()));
        }
        let text: String = text.into_iter().collect();
        if let Err(error) = wayfare_formats::parse(&text, &OpenOptions::default()) {
            assert!(error.to_string().contains("; "), "{text:?}: {error}");
        }
    });
}
