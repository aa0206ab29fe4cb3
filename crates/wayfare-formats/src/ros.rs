//! The maps of ROS's `map_server`: a YAML file that describes an image.
//!
//! ```
//! use wayfare_formats::{OpenOptions, ros};
//!
//! let yaml = "image: a.pgm\nresolution: 0.5\norigin: [10, 20, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196";
//! let options = OpenOptions::default().world(true);
//! let map = ros::Description::read(yaml)?.grid(b"P2 2 2 255 254 205 0 254", &options)?;
//! assert_eq!(map.grid.free_cells(), 2);
//! assert_eq!(map.axes.locate([10.1, 20.9])?, [0, 0]);
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::path::Path;
use std::str::FromStr;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use crate::axes::Pose;
use crate::canvas::{Canvas, Paint, StackId};
use crate::error::Error;
use crate::image::inflate::inflate;
use crate::image::pixels::Pixels;
use crate::map::{GridMap, Source};
use crate::options::OpenOptions;

const MAX_BYTES: usize = 1 << 16;
/// The time to parse YAML grows with the square of its nesting.
const MAX_BRACKETS: usize = 256;
const KEYS: &str = "a ROS map needs image, resolution, origin: [x, y, yaw], occupied_thresh and free_thresh, and may have negate and mode";
const UNKNOWN: &str = "unknown";

/// What the YAML file says.
#[derive(Clone, Debug)]
pub struct Description {
    file: File,
    pose: Pose,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "keys with values")]
struct File {
    #[serde(alias = "Image", alias = "IMAGE")]
    image: String,
    #[serde(alias = "Resolution", alias = "RESOLUTION")]
    resolution: Typed<f64>,
    #[serde(alias = "Origin", alias = "ORIGIN")]
    origin: [Typed<f64>; 3],
    #[serde(alias = "Occupied_thresh", alias = "Occupied_Thresh", alias = "OCCUPIED_THRESH")]
    occupied_thresh: Typed<f64>,
    #[serde(alias = "Free_thresh", alias = "Free_Thresh", alias = "FREE_THRESH")]
    free_thresh: Typed<f64>,
    #[serde(default, alias = "Negate", alias = "NEGATE")]
    negate: Typed<Flag>,
    #[serde(default, alias = "Mode", alias = "MODE")]
    mode: Typed<Mode>,
}

/// A scalar, quoted or not and in any letter case.
#[derive(Clone, Copy, Debug, Default)]
struct Typed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Typed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Typed(PhantomData))
    }
}

/// An error has the value's key and place only if it comes from a visitor.
impl<T: FromStr<Err: Display>> Visitor<'_> for Typed<PhantomData<T>> {
    type Value = Typed<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("one value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Typed<T>, E> {
        let parsed = text.trim().to_lowercase().parse();
        parsed.map(Typed).map_err(|error| match text.contains(',') {
            true => E::custom(format!("cannot read {text:?}: write a decimal point, not a comma")),
            false => E::custom(format!("cannot read {text:?}: {error}")),
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Flag(bool);

impl FromStr for Flag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "0" | "0.0" | "false" | "no" | "off" => Ok(Self(false)),
            "1" | "1.0" | "true" | "yes" | "on" => Ok(Self(true)),
            _ => Err("negate is 0 or 1"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    #[default]
    Trinary,
    Scale,
    Raw,
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "trinary" => Ok(Self::Trinary),
            "scale" => Ok(Self::Scale),
            "raw" => Ok(Self::Raw),
            _ => Err("mode is trinary, scale or raw"),
        }
    }
}

/// Whether a text has the keys of a description.
#[cfg(feature = "open")]
pub(crate) fn is_one(text: &str) -> bool {
    let has = |key: &str| {
        let keys =
            text.split(':').map(|before| before.trim_end_matches([' ', '"', '\'']).to_lowercase());
        keys.rev().skip(1).any(|before| before.ends_with(key))
    };
    text.len() <= MAX_BYTES
        && has("image")
        && has("resolution")
        && (has("origin") || has("_thresh"))
}

impl Description {
    /// Reads the YAML.
    pub fn read(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES || text.matches(['[', '{']).count() > MAX_BRACKETS {
            return Err(Error::bad_input(format!(
                "the file is past the limit of 64 KiB and {MAX_BRACKETS} brackets; {KEYS}"
            )));
        }
        let file: File = serde_norway::from_str(text).map_err(|error| {
            let cause = error.to_string();
            let placed = Error::bad_input(format!(
                "{}; {KEYS}",
                cause.split(" at line ").next().unwrap_or(&cause)
            ));
            error.location().into_iter().fold(placed, |error, at| error.at(at.line(), at.column()))
        })?;
        let [free, occupied] = [file.free_thresh.0, file.occupied_thresh.0];
        if !(0.0 <= free && free <= occupied && occupied <= 1.0) {
            return Err(Error::bad_input(format!(
                "free_thresh is {free} and occupied_thresh is {occupied}; use shares from 0 to 1, the first no greater, such as 0.196 and 0.65"
            )));
        }
        Ok(Self { pose: Pose::new(file.resolution.0, file.origin.map(|at| at.0))?, file })
    }

    /// The image's path, from the folder of the YAML file.
    pub fn image(&self) -> &Path {
        Path::new(&self.file.image)
    }

    /// Makes the grid from the bytes of the image, as the options `inflate` and `world` say.
    pub fn grid(&self, image: &[u8], options: &OpenOptions) -> Result<GridMap, Error> {
        let pixels = Pixels::decode(image)?;
        let mut axes = pixels.axes;
        (axes.pose, axes.is_in_metres) = (Some(self.pose), options.world);
        let mut canvas = Canvas::without_tiles(axes)?;
        let class = canvas.class(vec![UNKNOWN.to_owned()], true);
        let [wall, unknown] = [Paint::Wall, class].map(|paint| canvas.painted(0, paint));
        let by_sum: [StackId; 3 * 255 + 1] =
            std::array::from_fn(|sum| match self.percent(sum as f64 / 3.0) {
                None => unknown,
                Some(0) => 0,
                Some(100) => wall,
                Some(percent) => canvas.painted(0, Paint::price(100.0 / f64::from(100 - percent))),
            });
        let mode = self.file.mode.0;
        canvas.tiles = pixels.map(|[r, g, b, opacity]| match opacity < 255 && mode != Mode::Raw {
            true => unknown,
            false => by_sum[usize::from(r) + usize::from(g) + usize::from(b)],
        });
        if let Some(radius) = options.inflate {
            // What is near the unknown is unknown too, so a robot that may cross one may cross both.
            for (source, paint) in [(unknown, class), (wall, Paint::Wall)] {
                inflate(&mut canvas, [radius, self.pose.resolution], |tile| tile == source, paint)?;
            }
        }
        let source = Source {
            format: Some(format!("ROS, {}", format!("{mode:?}").to_lowercase())),
            walls: Some("occupied and unknown pixels".to_owned()),
            ..Source::default()
        };
        Ok(GridMap { source: source.into(), ..canvas.finish(options)? })
    }

    /// How occupied a pixel of some grey is, as `map_server` gives it. `None` is unknown.
    fn percent(&self, grey: f64) -> Option<u8> {
        let File {
            free_thresh: Typed(free), occupied_thresh: Typed(occupied), negate, mode, ..
        } = self.file;
        let share = if negate.0.0 { grey } else { 255.0 - grey } / 255.0;
        match mode.0 {
            Mode::Raw => Some(grey.round() as u8).filter(|&percent| percent <= 100),
            _ if share > occupied => Some(100),
            _ if share < free => Some(0),
            Mode::Scale => {
                Some((100.0 * (share - free) / (occupied - free)).round_ties_even() as u8)
            }
            Mode::Trinary => None,
        }
    }
}

/// Writes a trinary map: the YAML, and the PNG or PGM image that it names. A grid that has no pose
/// gets pixels of one metre.
pub fn write(map: &GridMap, image: &Path) -> Result<(String, Vec<u8>), Error> {
    let Pose { resolution, origin: [x, y, yaw] } =
        map.axes.pose.unwrap_or(Pose { resolution: 1.0, origin: [0.0; 3] });
    let name = serde_norway::to_string(&image.to_string_lossy()).unwrap_or_default();
    let yaml = format!(
        "image: {name}mode: trinary\nresolution: {resolution}\norigin: [{x}, {y}, {yaw}]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    );
    let unknown = map.legend.costs(&[(UNKNOWN, 1.0)]).unwrap_or_default();
    let grey = |cell| match map.grid.cost(cell) {
        Some(_) => 254,
        None if unknown.iter().any(|&(letter, _)| map.grid.label(cell) == Some(letter)) => 205,
        None => 0,
    };
    Ok((yaml, crate::image::encode(&map.grid, image, grey)?))
}
