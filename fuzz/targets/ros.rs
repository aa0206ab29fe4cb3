//! A ROS description and its image.
#![no_main]

use wayfare_formats::{Map, OpenOptions, ros::Description};
use wayfare_fuzz::{accepted, exercise, halves};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (yaml, image) = halves(text);
    let Some(description) = accepted(Description::read(yaml)) else { return };
    let inflated = OpenOptions::default().world(true).inflate(0.6);
    for options in [OpenOptions::default(), inflated.clone().inflation_radius(1.5), inflated] {
        exercise(description.grid(image.as_bytes(), &options).map(Map::Grid));
    }
});
