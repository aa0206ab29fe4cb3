//! Pictures of fleets' plans. Every plan here is the only cheapest one.

use serde_json::{Value, json};
use wayfare_render::{Format, PlanPicture};
use wayfare_runtime::{FleetPlanner, Options, Point, Request};

const FIRST_AGENT: [u8; 3] = [0x00, 0x72, 0xb2];

fn draw(map: &str, moves: Value, ends: [Value; 2], format: Format) -> Vec<u8> {
    let map = wayfare_formats::parse(map, &Default::default()).unwrap();
    let (mut options, ends) = (Options::default(), ends.map(Point::from));
    options.set_json("moves", &moves).unwrap();
    let mut planner = FleetPlanner::new(&map, std::slice::from_ref(&ends), &[], &options).unwrap();
    planner.run(None).unwrap();
    let ends =
        ends.map(|end| Request::new(Some(end), vec![], options.clone()).start(&map).unwrap());
    let (plan, ends) = (planner.plan().unwrap(), [ends]);
    PlanPicture::new(&map, &options, &ends, &plan).width(200).draw(format).unwrap()
}

/// For each frame, the least x at which the first agent's colour is newly painted.
fn painted_from(gif: &[u8]) -> Vec<Option<usize>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let least = |frame: gif::Frame| {
        let pixels = frame.buffer.chunks(4).enumerate();
        let painted = pixels.filter(|(_, pixel)| pixel[..3] == FIRST_AGENT && pixel[3] == 255);
        painted.map(|(at, _)| at % usize::from(frame.width)).min()
    };
    options.read_info(gif).unwrap().into_iter().map(|frame| least(frame.unwrap())).collect()
}

#[test]
fn agent_glides_between_places() {
    for moves in [json!(4), json!("hex-odd-r")] {
        let xs = painted_from(&draw("....", moves, [json!([0, 0]), json!([2, 0])], Format::Gif));
        assert_eq!(xs.len(), 9);
        assert!(xs[0].is_some() && xs[..5].is_sorted_by(|a, b| a < b), "{xs:?}");
    }
}

#[test]
fn long_plan_is_played_faster() {
    let gif = draw(&".".repeat(1000), json!(4), [json!([0, 0]), json!([999, 0])], Format::Gif);
    assert_eq!(painted_from(&gif).len(), 401);
}

#[test]
fn names_of_nodes_stay_text() {
    let graph = "source,target\n<b>,hub\nhub,a&b";
    let svg = draw(graph, Value::Null, [json!("<b>"), json!("a&b")], Format::Svg);
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains("&lt;b&gt;") && svg.contains("a&amp;b") && !svg.contains("<b>"), "{svg}");
    assert!(svg.contains("found: cost 2"), "{svg}");
}
