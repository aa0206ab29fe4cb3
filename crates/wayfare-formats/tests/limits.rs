//! Small files that claim much. Each is read or refused in little memory.

use std::sync::{Mutex, PoisonError};

use peak_alloc::PeakAlloc;
use serde_json::{Value, json};
use wayfare::{MapFile, Voxels};
use wayfare_formats::{Cells, Error, Level, OpenOptions, from_array, open_level};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MAX_BYTES: usize = 64 << 20;
const TRIANGLE: &str = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";

/// Opens a file that has a `data.bin` of a million zeros beside it.
fn open_cheaply(contents: impl AsRef<[u8]>) -> Result<Level, Error> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map"), contents).unwrap();
    std::fs::write(folder.path().join("data.bin"), vec![0; 1_000_000]).unwrap();
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let level = open_level(folder.path().join("map"), &OpenOptions::default());
    let bytes = HEAP.peak_usage().saturating_sub(before);
    assert!(bytes < MAX_BYTES, "it took {bytes} bytes");
    level
}

#[track_caller]
fn assert_refused(contents: impl AsRef<[u8]>, part: &str) {
    let message = open_cheaply(contents).map(drop).unwrap_err().to_string();
    assert!(message.contains(part) && message.contains("; "), "{message}");
}

fn triangles(contents: String) -> usize {
    let Level::Geometry(geometry) = open_cheaply(contents).unwrap() else { panic!("not a model") };
    geometry.triangles().len()
}

#[test]
fn headers_are_not_believed_before_their_data() {
    for (text, part) in [
        ("height 32768\nwidth 32768\nmap\n..", "the width is 32768"),
        ("height 1048576\nwidth 2\nmap\n..", "the header says 1048576 rows"),
        ("height 0\nwidth 99999999999\nmap", "map:3: the grid is"),
        ("patches 4000000000\npatch 0\nheight 999999\nwidth 1\nmap\n.", "the header says"),
        ("P5 16385 16385 255 .", "past the limit of 268435456 cells"),
        ("P6 16000 16000 255 .", "past the limit of 512 MiB"),
        ("p sp 60000000 1\na 1 2 1", "nodes"),
        ("mesh 3 4294967295 1 0 0", "the file ends"),
        ("mesh 3 1 4294967295 0 0", "the file ends"),
        ("mesh 3 1 1 0 0 1 4294967295 1", "the file ends"),
        ("mesh 2 1 1 0 0 4294967295 0", "the file ends"),
        (&format!("{TRIANGLE}f 1 2 9223372036854775807"), "there is no vertex"),
        (&format!("{TRIANGLE}f 1 2 -9223372036854775808"), "there is no vertex"),
    ] {
        assert_refused(text, part);
    }
}

/// The start of an 8-bit grey PNG, up to where its pixels would be.
fn png_header(width: u32, height: u32) -> Vec<u8> {
    let chunk = |body: &[u8]| {
        let length = body.len() as u32 - 4;
        [&length.to_be_bytes()[..], body, &crc32fast::hash(body).to_be_bytes()].concat()
    };
    let header = [&b"IHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), &[8, 0, 0, 0, 0]];
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(&header.concat()), chunk(b"IDAT")].concat()
}

fn npy_header(shape: &str) -> Vec<u8> {
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({shape}), }}\n");
    [&b"\x93NUMPY\x01\0"[..], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat()
}

#[test]
fn a_size_past_the_limit_is_refused_from_the_header_alone() {
    // The last has few cells, but too many once its sides are rounded up.
    for (width, height) in [(1, 1 << 28), (1 << 28, 1), (2, (1 << 20) + 1), (1025, 1 << 20)] {
        for header in [
            png_header(width, height),
            format!("P5 {width} {height} 255 .").into(),
            format!("height {height}\nwidth {width}\nmap\n.").into(),
            npy_header(&format!("{height}, {width}")),
        ] {
            assert_refused(header, "past the limit of");
        }
    }
    let rounded = "65536x65536x16 with each side rounded up to a multiple of 16";
    assert_refused("voxel 65536 65536 1\nnot a voxel", rounded);
    assert_refused(npy_header("1, 65536, 65536"), rounded);
    let error = from_array::<u8>(&[40_000, 40_000], &[], Cells::Walls).unwrap_err();
    assert!(error.to_string().contains("past the limit of"), "{error}");
}

#[test]
fn largest_voxel_maps_are_cheap_and_larger_ones_are_refused() {
    for size in ["1616 1616 1616", "65536 4096 16"] {
        open_cheaply(format!("voxel {size}\n15 15 15")).unwrap();
    }
    for size in ["1617 1617 1617", "65537 1 1", "65536 65536 1", "18446744073709551615 1 1"] {
        assert_refused(format!("voxel {size}"), "map:1:7: the map is");
    }
    open_cheaply(MapFile::from(Voxels::new([1616; 3]).unwrap()).to_bytes()).unwrap();
}

/// A `.wayfare` file of one section, made of these 64-bit words after its first bytes.
fn sealed(name: &[u8; 4], first: &[u8], words: &[u64]) -> Vec<u8> {
    let words = words.iter().flat_map(|word| word.to_le_bytes());
    let body: Vec<u8> = first.iter().copied().chain(words).collect();
    let [whole, own] = [40 + body.len(), body.len()].map(|len| (len as u64).to_le_bytes());
    let checked = [&whole[..], name, &[1, 0, 0, 0], &own, &body].concat();
    [b"\x89WAYFARE\x01\0\0\0", &crc32fast::hash(&checked).to_le_bytes()[..], &checked].concat()
}

#[test]
fn wayfare_sections_cannot_count_more_than_they_hold() {
    let sides = [32768_u32; 3].map(u32::to_le_bytes).concat();
    for count in [1 << 26, 1 << 30, 1 << 61, u64::MAX] {
        for file in [
            sealed(b"GRID", &sides[..8], &[count, 0]),
            sealed(b"GRID", &sides[..8], &[0, 0]),
            sealed(b"GRPH", &[1], &[count, 0, 0, 0, 0]),
            sealed(b"VOXL", &[1, 0, 0, 0].repeat(3), &[count, 0, 0]),
            sealed(b"VOXL", &sides, &[0, 0, 0]),
            sealed(b"MESH", &[1], &[0, 0, count, 0]),
        ] {
            assert_refused(file, "section makes no sense");
        }
    }
}

#[test]
fn nesting_does_not_use_up_the_stack() {
    let deep = "[".repeat(200_000);
    assert_refused(format!(r#"{{"outline": [], "name": {deep}"#), "EOF");
    assert_refused(format!(r#"{{"asset": {{"version": "2.0", "other": {deep}"#), "EOF");
    let mut chain = model(0, 1, 3);
    let parents = (1..20_000).map(|child| json!({"children": [child]}));
    chain["nodes"] = parents.chain([json!({"mesh": 0})]).collect();
    assert_eq!(triangles(chain.to_string()), 1);
}

/// A mesh of strips that many nodes use. Its vertices have no buffer.
fn model(nodes: usize, strips: usize, vertices: u64) -> Value {
    json!({
        "asset": {"version": "2.0"},
        "nodes": vec![json!({"mesh": 0}); nodes],
        "meshes": [{"primitives": vec![json!({"attributes": {"POSITION": 0}, "mode": 5}); strips]}],
        "accessors": [{"componentType": 5120, "type": "VEC3", "count": vertices}],
    })
}

#[test]
fn gltf_triangles_are_in_proportion_to_the_file() {
    assert_eq!(triangles(model(50, 10, 502).to_string()), 250_000);
    for (nodes, strips, vertices) in
        [(1, 1, 1 << 24), (300, 100, 1000), (2, 2, u64::MAX), (3000, 3000, 0)]
    {
        assert_refused(model(nodes, strips, vertices).to_string(), "past the limit");
    }
    let mut beside = model(1, 1, 500_002);
    beside["buffers"] = json!([{"uri": "lost.bin", "byteLength": 1_000_000}]);
    assert_refused(beside.to_string(), "past the limit");
    beside["buffers"][0]["uri"] = json!("data.bin");
    assert_eq!(triangles(beside.to_string()), 500_000);
}

#[test]
fn gltf_primitives_pay_only_for_the_data_that_they_use() {
    let mut shared = model(100, 0, 1 << 40);
    let each = |item: &dyn Fn(usize) -> Value| (0..200).map(item).collect::<Vec<_>>();
    shared["buffers"] = each(&|_| json!({"uri": "data.bin", "byteLength": 1_000_000})).into();
    shared["bufferViews"] = each(&|nth| json!({"buffer": nth, "byteLength": 1_000_000})).into();
    shared["meshes"][0]["primitives"] =
        each(&|nth| json!({"attributes": {"POSITION": 0}, "indices": nth + 1})).into();
    let indices =
        |nth| json!({"bufferView": nth, "componentType": 5121, "type": "SCALAR", "count": 3});
    shared["accessors"].as_array_mut().unwrap().extend(each(&indices));
    assert_eq!(triangles(shared.to_string()), 20_000);

    let places = json!({"bufferView": 0, "componentType": 5121});
    shared["accessors"][0]["sparse"] =
        json!({"count": 300_000, "indices": places, "values": {"bufferView": 0}});
    assert_refused(shared.to_string(), "past the limit");
}

/// One face, a thin band that coils so that its only ears are at its ends.
fn coil(corners: usize) -> String {
    let vertex = |(radius, nth): (f64, usize)| {
        let angle = nth as f64 * 0.3;
        format!("v {} 0 {}\n", (radius + angle) * angle.cos(), (radius + angle) * angle.sin())
    };
    let side = |radius| (0..corners / 2).map(move |nth| (radius, nth));
    let vertices: String = side(10.0).chain(side(9.9).rev()).map(vertex).collect();
    (1..=corners).fold(vertices + "f", |text, corner| text + &format!(" {corner}"))
}

#[test]
fn obj_faces_are_cut_up_to_their_limit() {
    assert_eq!(triangles(coil(4096)), 4094);
    assert_refused(coil(4098), "map:4099: this face has 4098 vertices");
}

#[test]
fn obj_names_are_read_once_for_all_their_faces() {
    let text = format!("{TRIANGLE}g {}\n{}", "a ".repeat(50_000), "f 1 2 3\n".repeat(50_000));
    assert_eq!(triangles(text), 50_000);
}
