//! Animations of vehicles. Every route here is the only cheapest one.

use wayfare_render::{DrivePicture, Format};
use wayfare_runtime::{Drive, Options, VehicleSettings};

const BODY: [u8; 4] = [0xa9, 0xd6, 0xf2, 0xff];

/// For each frame, the least x at which the vehicle's body is newly painted.
fn painted_from(footprint: &[f64], from: [f64; 3], to: [f64; 3]) -> Vec<Option<usize>> {
    let map = wayfare_formats::parse(&"..........\n".repeat(4), &Default::default()).unwrap();
    let (mut tank, options) = (VehicleSettings::new(0.0), Options::default());
    tank.set_footprint(footprint).unwrap();
    let mut drive = Drive::new(&map, &tank, from, to, &options).unwrap();
    drive.run();
    let gif = DrivePicture::new(&map, &options, &drive).width(150).draw(Format::Gif).unwrap();
    let mut decoding = gif::DecodeOptions::new();
    decoding.set_color_output(gif::ColorOutput::RGBA);
    let least = |frame: gif::Frame| {
        let painted = frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| *pixel == BODY);
        painted.map(|(at, _)| at % usize::from(frame.width)).min()
    };
    decoding.read_info(&gif[..]).unwrap().into_iter().map(|frame| least(frame.unwrap())).collect()
}

#[test]
fn vehicle_drives_from_the_start_to_the_goal() {
    let xs = painted_from(&[2.0, 2.0], [2.0, 2.0, 0.0], [8.0, 2.0, 0.0]);
    assert_eq!(xs.len(), 21);
    assert!(xs[0].is_some() && xs[0] < xs[10] && xs[10] < xs[20], "{xs:?}");
}

#[test]
fn turn_on_the_spot_takes_time() {
    let xs = painted_from(&[3.0, 1.0], [5.0, 2.0, 0.0], [5.0, 2.0, 90.0]);
    assert!(xs.len() == 21 && xs.iter().all(Option::is_some), "{xs:?}");
}

#[test]
fn point_is_animated_too() {
    assert_eq!(painted_from(&[], [2.0, 2.0, 0.0], [8.0, 2.0, 0.0]).len(), 21);
}

#[test]
fn vehicle_that_goes_nowhere_has_one_frame() {
    for to in [[2.0, 2.0, 0.0], [9.5, 2.0, 0.0]] {
        assert_eq!(painted_from(&[2.0, 2.0], [2.0, 2.0, 0.0], to).len(), 1);
    }
}
