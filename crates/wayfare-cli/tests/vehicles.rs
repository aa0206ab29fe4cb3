//! `wayfare drive`, and the pictures of its routes.

mod common;

use serde_json::Value;
use wayfare_testkit::vehicle::{Driver, Pose, dubins_length};

use self::common::{Folder, json_lines};

const SIZE: [i32; 2] = [40, 30];
const CAR: &str = "--turning-radius 3 --footprint 4,2";
const U_TURN: &str = "--from 8,5,0 --to 8,11,180";
const AROUND: &str = "--from 8,6,0 --to 32,6,-90";
/// The yard in half metres, turned by 30 degrees.
const ROS: &str = "image: yard.pgm\nresolution: 0.5\norigin: [-20, -10, 0.5235987755982988]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// A yard, with a wall from its top to past its middle.
fn is_wall([x, y]: [i32; 2]) -> bool {
    !(0..SIZE[0]).contains(&x) || !(0..SIZE[1]).contains(&y) || x == 20 && y < 18
}

fn folder() -> Folder {
    let rows = |[free, wall]: [&str; 2]| {
        let row =
            |y| String::from_iter((0..SIZE[0]).map(|x| if is_wall([x, y]) { wall } else { free }));
        Vec::from_iter((0..SIZE[1]).map(row)).join("\n")
    };
    Folder::with(&[
        ("yard.txt", &rows([".", "#"])),
        ("yard.pgm", &format!("P2 40 30 255\n{}", rows(["254 ", "0 "]))),
        ("yard.yaml", ROS),
        ("ford.txt", "..ww.."),
        ("roads.csv", "source,target\na,b"),
    ])
}

/// The exit status and the answer.
fn drive(folder: &Folder, arguments: &str) -> (i32, Value) {
    let ran = folder.run(&format!("drive {arguments} --json"));
    (ran.status, json_lines(&ran.out).remove(0))
}

fn path(answer: &Value) -> Vec<Pose> {
    serde_json::from_value(answer["path"].clone()).unwrap_or_else(|_| panic!("{answer}"))
}

fn assert_near(answer: &Value, field: &str, expected: f64) {
    let found = answer[field].as_f64().unwrap();
    assert!((found - expected).abs() < 1e-6 * expected, "{field} is {found}, not {expected}");
}

/// A pose in the yard's metres, from one that is measured along its bottom and its left side.
fn in_world([right, up, degrees]: Pose) -> String {
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    format!(
        "{},{},{}",
        right * cos - up * sin - 20.0,
        right * sin + up * cos - 10.0,
        degrees + 30.0
    )
}

#[test]
fn open_space_gives_the_dubins_curve() {
    let (status, answer) =
        drive(&folder(), &format!("yard.txt --from 6,6,-20 --to 12,22,200 {CAR}"));
    assert_eq!((status, answer["quality"].as_str()), (0, Some("exact")));
    assert_near(&answer, "cost", dubins_length([6.0, 6.0, -20.0], [12.0, 22.0, 200.0], 3.0));
}

#[test]
fn route_around_a_wall_can_be_driven() {
    let flags = "--reverse --reverse-penalty 1.5 --reversal-penalty 2";
    let (status, answer) = drive(&folder(), &format!("yard.txt {AROUND} {CAR} {flags}"));
    let (path, footprint) = (path(&answer), &[[2.0, 1.0], [-2.0, 1.0], [-2.0, -1.0], [2.0, -1.0]]);
    assert_eq!((status, path[0], path[path.len() - 1]), (0, [8.0, 6.0, 0.0], [32.0, 6.0, -90.0]));
    let measures = Driver { is_wall: &is_wall, footprint, radius: 3.0 }.check(&path).unwrap();
    let [forward, back] = measures.lengths;
    assert_eq!(answer["reversals"], Value::from(measures.reversals.clone()));
    assert_near(&answer, "length", forward + back);
    assert_near(&answer, "cost", forward + 1.5 * back + 2.0 * measures.reversals.len() as f64);
}

#[test]
fn lopsided_vehicle_drives_in_metres_on_a_turned_map() {
    let folder = folder();
    let ask = |from, to| {
        let vehicle =
            "--turning-radius 1.5 --footprint -0.5,-0.25,1.5,-0.25,1.5,1.25,-0.5,1.25 --reverse";
        drive(
            &folder,
            &format!("yard.yaml --world --from {} --to {} {vehicle}", in_world(from), in_world(to)),
        )
    };
    // It reaches far to its left, so only its right side can be this near the bottom or the wall.
    let (status, answer) = ask([2.0, 0.5, 0.0], [11.0, 12.0, -90.0]);
    assert_eq!(status, 0, "{answer}");
    assert_eq!(ask([4.0, 0.5, 180.0], [11.0, 12.0, -90.0]).1["reason"], "start_blocked");
    assert_eq!(ask([2.0, 0.5, 0.0], [11.0, 12.0, 90.0]).1["reason"], "goal_blocked");

    // The validator counts half metres from the bottom left, with y up as in the world.
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    let path = Vec::from_iter(path(&answer).into_iter().map(|[x, y, degrees]| {
        let [x, y] = [2.0 * (x + 20.0), 2.0 * (y + 10.0)];
        [x * cos + y * sin, y * cos - x * sin, degrees - 30.0]
    }));
    let footprint = &[[-1.0, -0.5], [3.0, -0.5], [3.0, 2.5], [-1.0, 2.5]];
    let is_wall = &|[x, y]: [i32; 2]| is_wall([x, SIZE[1] - 1 - y]);
    let [forward, back] = Driver { is_wall, footprint, radius: 3.0 }.check(&path).unwrap().lengths;
    assert_near(&answer, "length", (forward + back) / 2.0);
    assert_near(&answer, "cost", (forward + back) / 2.0);
}

#[test]
fn polygon_may_be_typed_in_several_ways() {
    let folder = folder();
    for polygon in
        ["-1,-1,3,0,-1,2", "-1,-1;3,0;-1,2;", "-1,-1 3,0 -1,2", "[ [-1, -1], [3.0, 0], [-1, 2] ]"]
    {
        // Only the corner at y = 2 can reach past the bottom of the yard.
        let statuses = [27.9, 28.1].map(|y| {
            let mut command = folder
                .command(&format!("drive yard.txt --from 5,{y},0 --to 9,{y},0 --turning-radius 3"));
            command.args(["--footprint", polygon]).output().unwrap().status.code()
        });
        assert_eq!(statuses, [Some(0), Some(1)], "{polygon}");
    }
}

#[test]
fn costs_tolerances_and_budgets_reach_the_search() {
    let folder = folder();
    let ford = "ford.txt --from 0.5,0.5,0 --turning-radius 3 --to";
    assert_near(&drive(&folder, &format!("{ford} 5.5,0.5,0 --cost w=3")).1, "cost", 9.0);
    assert_eq!(drive(&folder, &format!("{ford} 5.5,0.5,0 --cost w=blocked")).0, 1);
    let near = format!("{ford} 2.5,0.5,40 --within 2.5 --within-degrees 45");
    assert_eq!(drive(&folder, &near).1["cost"], 0);
    for (flag, reason) in
        [("--max-expansions 1", "max_expansions"), ("--max-memory 100", "max_memory")]
    {
        let (status, answer) = drive(&folder, &format!("yard.txt {AROUND} {CAR} {flag}"));
        assert_eq!((status, answer["reason"].as_str()), (3, Some(reason)));
    }
}

#[test]
fn bad_input_names_the_fix() {
    let folder = folder();
    let car = format!("yard.txt {U_TURN} --turning-radius");
    for (arguments, part) in [
        (format!("yard.txt --from 8,5 --to 8,11,0 {CAR}"), "give x, y and a heading"),
        (format!("yard.txt --from 8,5,0 --to 8,11,nan {CAR}"), r#"the goal "8,11,nan""#),
        (format!("yard.txt --from -8,5,0 --to 8,11,0 {CAR}"), "outside"),
        (format!("roads.csv {U_TURN} {CAR}"), "a grid of squares"),
        (format!("{car} -1"), "--turning-radius"),
        (format!("{car} 3 --footprint 4x2"), "give a length and a width"),
        (format!("{car} 3 --footprint 4,2,1"), "give a length and a width"),
        (format!("{car} 3 --footprint [[4,2]]"), "three or more corners"),
        (format!("{car} 3 --footprint 3,0,-1;1,-1,-1"), "three or more corners"),
        (format!("{car} 3 --reverse-penalty 2"), "--reverse"),
        (format!("{car} 3 --moves 4"), "--moves"),
        ("yard.txt --turning-radius 3".to_owned(), "--from"),
    ] {
        for command in ["drive", "render -o out.svg"] {
            let ran = folder.run(&format!("{command} {arguments}"));
            assert!(
                ran.status == 2 && ran.messages.contains(part),
                "{command} {arguments}: {}",
                ran.messages
            );
        }
    }
    assert!(!folder.path().join("out.svg").exists());
    assert!(folder.run(&format!("drive yard.txt {U_TURN}")).messages.contains("--turning-radius"));
}

#[test]
fn picture_tells_forward_from_reverse_and_keeps_text_as_text() {
    let folder = folder();
    let draw = |arguments: &str| {
        let ran = folder.run(&format!("render yard.txt -o out.svg --title <b> {CAR} {arguments}"));
        assert_eq!(ran.status, 0, "{}", ran.messages);
        let svg = std::fs::read_to_string(folder.path().join("out.svg")).unwrap();
        assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
        [">forward<", ">reverse<", "stroke-dasharray", "goal_blocked"]
            .map(|part| svg.contains(part))
    };
    assert_eq!(draw(U_TURN), [true, false, false, false]);
    assert_eq!(draw("--from 12,5,0 --to 6,5,0 --reverse"), [false, true, true, false]);
    assert_eq!(draw("--from 12,5,0 --to 20,5,0"), [false, false, false, true]);
}
