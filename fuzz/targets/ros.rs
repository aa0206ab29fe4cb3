//! A ROS description and its image.
#![no_main]

use wayfare_formats::{Map, OpenOptions, ros::Description};
use wayfare_fuzz::{accepted, exercise, halves};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (yaml, image) = halves(text);
    let Some(description) = accepted(Description::read(yaml)) else { return };
    for options in [OpenOptions::default(), OpenOptions::default().world(true).inflate(0.6)] {
        exercise(description.grid(image.as_bytes(), &options).map(Map::Grid));
    }
});
