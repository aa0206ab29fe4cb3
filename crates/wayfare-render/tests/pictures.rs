//! Pictures, decoded by other libraries and looked at pixel by pixel.

use std::collections::HashMap;

use quick_xml::events::Event;
use serde_json::{Value, json};
use wayfare::{Cancel, Monitor};
use wayfare_formats::Map;
use wayfare_render::{Format, Picture, Show};
use wayfare_runtime::{Request, Step, StepReader};

const PATH: [u8; 3] = [0xd5, 0x5e, 0x00];
const EXPANDED: [u8; 3] = [0xa9, 0xd6, 0xf2];
const GRID: &str = "S.#..\n..#3G\n.....";
const MESH: &str = "v 0 0 0\nv 9 0 0\nv 9 0 6\nv 0 0 6\nf 1 3 2\nf 1 4 3";

fn map(text: &str) -> Map {
    wayfare_formats::parse(text, &Default::default()).unwrap()
}

fn request(query: Value) -> Request {
    match StepReader::default().line(&query.to_string()).unwrap() {
        Some(Step::Query(request)) => *request,
        other => panic!("{other:?}"),
    }
}

fn colours(picture: &Picture) -> HashMap<[u8; 3], usize> {
    let mut counts = HashMap::new();
    let image = image::load_from_memory(&picture.draw(Format::Png).unwrap()).unwrap();
    image.into_rgb8().pixels().for_each(|pixel| *counts.entry(pixel.0).or_default() += 1);
    counts
}

/// The names of the elements of an SVG, and its texts.
fn read_svg(picture: &Picture) -> (Vec<String>, Vec<String>) {
    let svg = String::from_utf8(picture.draw(Format::Svg).unwrap()).unwrap();
    let (mut reader, mut names, mut texts) = (quick_xml::Reader::from_str(&svg), vec![], vec![]);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                names.push(String::from_utf8(tag.name().0.to_vec()).unwrap())
            }
            Event::Text(text) => texts.push(text.unescape().unwrap().into_owned()),
            Event::Eof => return (names, texts),
            _ => {}
        }
    }
}

#[test]
fn every_kind_of_map_shows_its_path_and_verdict() {
    for (text, query) in [
        (GRID, json!({})),
        (GRID, json!({"moves": "hex-odd-r"})),
        (GRID, json!({"moves": "hex-even-q"})),
        (GRID, json!({"moves": "any"})),
        ("source,target\na,b\nb,c\nc,d", json!({"from": "a", "to": "d"})),
        (MESH, json!({"from": [1, 0, 5], "to": [8, 0, 1]})),
        ("voxel 5 4 2\n2 0 0\n2 0 1", json!({"from": [0, 0, 0], "to": [4, 0, 0]})),
    ] {
        let map = map(text);
        let picture = Picture::new(&map).query(request(query.clone()));
        assert!(colours(&picture)[&PATH] > 500, "{query}");
        assert!(!colours(&picture.clone().show(Show::Map)).contains_key(&PATH), "{query}");
        assert!(read_svg(&picture).1.iter().any(|text| text.contains("cost")), "{query}");
    }
}

#[test]
fn the_search_that_expands_more_covers_more() {
    let map = map(&vec![".".repeat(40); 30].join("\n"));
    let [blind, aimed] = ["dijkstra", "astar"].map(|algorithm| {
        let query = json!({"from": [3, 3], "to": [30, 20], "algorithm": algorithm});
        colours(&Picture::new(&map).query(request(query)))[&EXPANDED]
    });
    assert!(blind > 5 * aimed, "{blind} and {aimed}");
}

#[test]
fn users_text_stays_text() {
    let graph = json!({"nodes": [{"id": "<script>"}, {"id": "a&b"}], "edges": [{"source": "<script>", "target": "a&b"}]});
    let map = map(&graph.to_string());
    let picture = Picture::new(&map).title("</text><script>\u{1}");
    let (names, texts) =
        read_svg(&picture.query(request(json!({"from": "<script>", "to": "a&b"}))));
    assert!(!names.contains(&"script".to_owned()));
    assert!(["<script>", "a&b"].iter().all(|id| texts.iter().any(|text| text == id)), "{texts:?}");
    assert!(texts.iter().any(|text| text.trim() == "</text><script>"), "{texts:?}");
}

#[test]
fn an_animation_has_a_frame_for_each_step_and_ends_on_the_path() {
    let map = map("S......G");
    let picture = Picture::new(&map).query(request(json!({"algorithm": "dijkstra"})));
    let (bytes, mut options) = (picture.draw(Format::Gif).unwrap(), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut path_pixels = Vec::new();
    for frame in options.read_info(&bytes[..]).unwrap() {
        let is_path = |pixel: &&[u8]| pixel[..3] == PATH && pixel[3] == 255;
        path_pixels.push(frame.unwrap().buffer.chunks(4).filter(is_path).count());
    }
    let [legend, during @ .., last] = &path_pixels[..] else { panic!("{path_pixels:?}") };
    assert!(during.len() >= 7 && during.iter().all(|&count| count == 0), "{path_pixels:?}");
    assert!(last > legend, "{path_pixels:?}");
}

#[test]
fn fields_are_named_in_the_legend() {
    let map = map("S.#..\n..#.G");
    for (show, word) in [(Show::Regions, "region"), (Show::Flow, "cost"), (Show::Range, "cost")] {
        let picture = Picture::new(&map).query(request(json!({"max_cost": 3}))).show(show);
        let texts = read_svg(&picture).1;
        assert!(texts.iter().any(|text| text.contains(word)), "{show:?}: {texts:?}");
        assert_ne!(colours(&picture), colours(&picture.clone().show(Show::Map)));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let (grid, voxels) = (map(GRID), map("voxel 3 3 2"));
    for (picture, fix) in [
        (Picture::new(&grid).width(5), "100 to 8192"),
        (Picture::new(&grid).query(request(json!({"to": [9, 9]}))), "outside"),
        (Picture::new(&voxels).z(2), "0 to 1"),
    ] {
        let message = picture.draw(Format::Png).unwrap_err().to_string();
        assert!(message.contains(fix), "{message}");
    }
}

#[test]
fn animation_reports_each_frame_and_can_be_cancelled() {
    let (map, shares, flag) = (map(GRID), std::cell::RefCell::new(Vec::new()), Cancel::new());
    let picture = Picture::new(&map).width(100);
    let note = |share| shares.borrow_mut().push(share);
    let monitor = Monitor::new().progress(&note).cancel(&flag);
    picture.draw_with(Format::Gif, monitor).unwrap();
    let shares = shares.take();
    assert!(shares.len() > 2 && shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    assert!(picture.draw_with(Format::Gif, monitor.progress(&|_| flag.cancel())).is_err());
}
