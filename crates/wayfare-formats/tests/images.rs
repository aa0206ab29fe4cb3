//! Images, and the ROS maps that are made of them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use wayfare_formats::{Cells, GridMap, Map, OpenOptions, image::read, open, ros};
use wayfare_testkit::{data, for_seeds, pick};

const YAML: &str = "image: a.pgm\nresolution: 0.5\norigin: [10, 20, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn plain() -> OpenOptions {
    OpenOptions::default()
}

fn pgm(width: usize, greys: &[u8]) -> Vec<u8> {
    [format!("P5\n# 1 2\n{width} {}\n255\n", greys.len() / width).as_bytes(), greys].concat()
}

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn row(pixels: &[[u8; 4]]) -> DynamicImage {
    RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap().into()
}

/// Row by row, with 0 for a wall.
fn costs(map: &GridMap) -> Vec<f64> {
    map.axes.tiles().map(|cell| map.grid.cost(cell).unwrap_or(0.0)).collect()
}

fn robot_map(yaml: &str, image: &[u8], options: &OpenOptions) -> GridMap {
    ros::Description::read(yaml).unwrap().grid(image, options).unwrap()
}

#[test]
fn every_kind_of_image_has_walls_where_it_is_darker_than_half() {
    let image = row(&[0, 127, 128, 255].map(|grey| [grey, grey, grey, 255]));
    let depths: [DynamicImage; 6] = [
        image.to_luma8().into(),
        image.to_luma_alpha8().into(),
        image.to_rgb8().into(),
        image.to_luma16().into(),
        image.to_rgba16().into(),
        image.clone(),
    ];
    let files = depths.iter().map(|image| encoded(image, ImageFormat::Png)).chain([
        encoded(&image, ImageFormat::Bmp),
        encoded(&depths[0], ImageFormat::Bmp),
        pgm(4, &[0, 127, 128, 255]),
        b"P2\r\n4 1\r\n15\r\n0 7 8 15\r\n".to_vec(),
        b"P2 4 1 1000 0 495 505 1000".to_vec(),
        b"P5\r\n4 1\r\n255\r\n\x00\x7f\x80\xff".to_vec(),
        b"P1 4 1 1 1 0 0".to_vec(),
    ]);
    for (place, file) in files.enumerate() {
        assert_eq!(costs(&read(&file, &plain()).unwrap()), [0.0, 0.0, 1.0, 1.0], "file {place}");
    }
    let wide = read(b"P2 2 2 9\n9 9 0\n9 9 0", &plain()).unwrap_err();
    assert!(wide.to_string().contains("more pixels than the 2x2"), "{wide}");
}

#[test]
fn threshold_and_cells_say_what_a_pixel_means() {
    let greys = pgm(4, &[0, 51, 85, 255]);
    let read_as = |options| costs(&read(&greys, &options).unwrap());
    assert_eq!(read_as(plain().threshold(0.2)), [0.0, 1.0, 1.0, 1.0]);
    assert_eq!(read_as(plain().threshold(52.0)), [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(read_as(plain().cells(Cells::Costs)), [0.0, 5.0, 3.0, 1.0]);
    assert_eq!(read_as(plain().cells(Cells::Costs).threshold(60.0)), [0.0, 0.0, 3.0, 1.0]);
    assert!(read(&greys, &plain().threshold(1.0)).is_err(), "1 may be a share or a grey");

    let colours = row(&[[0, 0, 255, 255], [0, 255, 0, 255], [0, 0, 0, 0], [0, 0, 255, 255]]);
    let map = read(&encoded(&colours, ImageFormat::Png), &plain().cells(Cells::Colours)).unwrap();
    assert_eq!(costs(&map), [0.0, 1.0, 1.0, 0.0]);
    let classes = map.legend.classes().iter().map(|class| (&*class.names[0], class.cells));
    assert_eq!(Vec::from_iter(classes), [("#0000ff", 2), ("#00ff00", 1), ("#ffffff", 1)]);
    let blue = map.grid.label([3, 0]).unwrap();
    assert_eq!(map.legend.costs(&[("#0000FF", 4.0)]).unwrap(), [(blue, 4.0)]);
}

#[test]
fn inflated_walls_are_the_cells_where_a_disc_would_overlap_one() {
    for_seeds(300, |rng| {
        let (width, height) = (rng.usize(1..25), rng.usize(1..25));
        let greys: Vec<u8> =
            (0..width * height).map(|_| if rng.u8(..40) == 0 { 0 } else { 255 }).collect();
        let any = rng.f64() * 9.0;
        let radius = pick(rng, &[0.0, 0.5, 1.5, 2.5, 100.0, any, any, any]);
        let map = read(&pgm(width, &greys), &plain().inflate(radius)).unwrap();
        let walls: Vec<_> = map.axes.tiles().zip(&greys).filter(|pixel| *pixel.1 == 0).collect();
        for cell in map.axes.tiles() {
            let is_hit = walls.iter().any(|&(wall, _)| {
                let gap = |axis: usize| (f64::from((wall[axis] - cell[axis]).abs()) - 0.5).max(0.0);
                wall == cell || gap(0).hypot(gap(1)) < radius
            });
            assert_eq!(map.grid.cost(cell).is_none(), is_hit, "{cell:?} at radius {radius}");
        }
    });
}

#[test]
fn ros_modes_read_pixels_as_map_server_does() {
    let greys = pgm(7, &[0, 50, 89, 90, 205, 206, 255]);
    let read_as = |more: &str| costs(&robot_map(&format!("{YAML}{more}"), &greys, &plain()));
    assert_eq!(read_as(""), [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
    assert_eq!(read_as("negate: 1"), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(read_as("mode: scale"), [0.0, 0.0, 0.0, 100.0, 1.0, 1.0, 1.0]);
    assert_eq!(read_as("Mode: \"RAW\""), [1.0, 2.0, 100.0 / 11.0, 10.0, 0.0, 0.0, 0.0]);

    let map = robot_map(YAML, &greys, &plain());
    let is_unknown = map.axes.tiles().map(|cell| map.grid.label(cell).is_some());
    assert_eq!(Vec::from_iter(is_unknown), [false, false, false, true, true, false, false]);
    let clear = encoded(&row(&[[255; 4], [255, 255, 255, 0]]), ImageFormat::Png);
    assert_eq!(costs(&robot_map(YAML, &clear, &plain())), [1.0, 0.0]);
}

#[test]
fn a_colour_is_its_luma_and_a_threshold_includes_its_own_grey() {
    // Their means are 220, 85 and 170: free, occupied and unknown.
    let colours = row(&[[255, 150, 255, 255], [0, 255, 0, 255], [255, 255, 0, 255]]);
    let map = robot_map(YAML, &encoded(&colours, ImageFormat::Png), &plain());
    assert_eq!(costs(&map), [0.0, 0.0, 1.0]);
    assert_eq!([0, 1].map(|x| map.grid.label([x, 0])), [Some('u'); 2]);

    let yaml = YAML.replace("0.65", "0.6").replace("0.196", "0.2");
    let map = robot_map(&yaml, &pgm(4, &[102, 103, 203, 204]), &plain());
    assert_eq!(costs(&map), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!([0, 1, 2].map(|x| map.grid.label([x, 0])), [None, Some('u'), Some('u')]);

    let extremes = YAML.replace("0.65", "1").replace("0.196", "0");
    assert_eq!(costs(&robot_map(&extremes, &pgm(3, &[0, 254, 255]), &plain())), [0.0, 0.0, 1.0]);
}

#[test]
fn the_savers_unknown_grey_warns_only_where_it_is_free() {
    let warnings = |yaml: &str, grey| robot_map(yaml, &pgm(2, &[254, grey]), &plain()).warnings;
    let lenient = YAML.replace("0.196", "0.25");
    assert!(matches!(&warnings(&lenient, 205)[..], [only] if only.contains("free_thresh 0.196")));
    assert!(warnings(&lenient, 0).is_empty() && warnings(YAML, 205).is_empty());
}

#[test]
fn a_limit_in_metres_admits_exactly_the_costs_that_are_reported_within_it() {
    for resolution in ["0.05", "0.1", "0.03", "0.025", "0.0500000007450581", "3.7"] {
        let yaml = YAML.replace("0.5", resolution);
        let axes = robot_map(&yaml, &pgm(1, &[255]), &plain().world(true)).axes;
        for cells in (1..2000).map(|n| f64::from(n / 2) + f64::from(n % 2) * 2_f64.sqrt()) {
            let metres = axes.to_world(cells);
            assert!((metres / cells / resolution.parse::<f64>().unwrap() - 1.0).abs() < 1e-15);
            assert!(axes.to_cells(metres) >= cells && axes.to_cells(metres.next_down()) < cells);
        }
    }
}

#[test]
fn metres_count_from_the_lower_left_corner_and_turn_with_the_map() {
    let (image, world) = (pgm(4, &[255; 12]), plain().world(true));
    let axes = robot_map(YAML, &image, &world).axes;
    assert_eq!(axes.locate([10.0, 20.0]), Ok([0, 2]));
    assert_eq!(axes.locate([11.5, 21.49]), Ok([3, 0]));
    assert_eq!(axes.point([3.0, 0.0]), [11.75, 21.25]);
    assert!([[9.99, 20.0], [12.0, 20.0], [10.0, 21.5]].iter().all(|&at| axes.locate(at).is_err()));

    let quarter_turn = YAML.replace(", 0]", ", 1.5707963267948966]");
    let axes = robot_map(&quarter_turn, &image, &world).axes;
    assert_eq!(axes.point([3.0, 0.0]), [8.75, 21.75]);
    assert!(axes.tiles().all(|cell| axes.locate(axes.point(cell.map(f64::from))) == Ok(cell)));

    let wall = pgm(5, &[0, 255, 255, 255, 255]);
    assert_eq!(costs(&robot_map(YAML, &wall, &plain().inflate(0.76))), [0.0, 0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn bad_descriptions_name_the_place_and_the_fix() {
    for (old, new, part) in [
        ("0.5", "fine", "line 2:13: resolution: cannot read \"fine\""),
        ("0.5", "0", "resolution cannot be 0"),
        ("0.5", "0,5", "line 2:13"),
        (", 0]", "]", "line 3:9"),
        ("0.5", &"[".repeat(9000), "256 brackets"),
        ("0.65", "65", "use shares from 0 to 1"),
        ("image:", "picture:", "missing field `image`"),
        ("0.196", "0.196\nmode: grey", "line 6:7"),
    ] {
        let message = ros::Description::read(&YAML.replace(old, new)).unwrap_err().to_string();
        assert!(message.contains(part) && message.contains("; "), "{message}");
    }
}

#[test]
fn public_ros_maps_are_free_where_their_pixels_are() {
    let Some(folder) = data::folder("ROS maps") else { return };
    let grid = |name: &str| match open(folder.join("ros").join(name), &plain()).unwrap() {
        Map::Grid(map) => map,
        other => panic!("{other:?}"),
    };
    for (name, picture, darkest_free) in [
        ("nav2/depot", "pgm", 192),
        ("nav2/depot_keepout", "pgm", 192),
        ("nav2/depot_speed", "pgm", 2),
        ("nav2/tb3_sandbox", "pgm", 206),
        ("nav2/testmap", "png", 206),
        ("nav2/warehouse", "pgm", 230),
        ("willow/willow-2010-02-18-0.10", "pgm", 206),
    ] {
        let pixels = image::open(folder.join(format!("ros/{name}.{picture}"))).unwrap().to_luma8();
        let is_free = costs(&grid(&format!("{name}.yaml"))).into_iter().map(|cost| cost > 0.0);
        assert!(is_free.eq(pixels.iter().map(|&grey| grey >= darkest_free)), "{name}");
    }
    let [png, pgm, bmp] =
        ["png", "pgm", "bmp"].map(|end| costs(&grid(&format!("nav2/testmap.{end}"))));
    assert!(png == pgm && png == bmp && png.contains(&0.0) && png.contains(&1.0));
}
