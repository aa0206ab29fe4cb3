//! The maps of ROS's `map_server`: a YAML file that describes an image.
//!
//! Pixels mean what they do to Nav2's `map_io.cpp` since Jazzy.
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
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};
use wayfare::Costmap;

use super::builder::{GridBuilder, StateId, Terrain};
use super::image::pixels::Pixels;
use crate::costmap::UNKNOWN;
use crate::costmap::mask::MaskImage;
use crate::error::Error;
use crate::input::lines::without_location;
use crate::map::axes::Pose;
use crate::map::{GridMap, Source};
use crate::options::OpenOptions;

const MAX_BYTES: usize = 1 << 16;
/// The time to parse YAML grows with the square of its nesting.
const MAX_BRACKETS: usize = 256;
const KEYS: &str = "a ROS map needs image, resolution, origin: [x, y, yaw], occupied_thresh and free_thresh, and may have negate and mode";
/// The grey in which the map saver writes ground that was never seen.
const UNKNOWN_GREY: u8 = 205;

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
    resolution: Scalar<f64>,
    #[serde(alias = "Origin", alias = "ORIGIN")]
    origin: [Scalar<f64>; 3],
    #[serde(alias = "Occupied_thresh", alias = "Occupied_Thresh", alias = "OCCUPIED_THRESH")]
    occupied_thresh: Scalar<f64>,
    #[serde(alias = "Free_thresh", alias = "Free_Thresh", alias = "FREE_THRESH")]
    free_thresh: Scalar<f64>,
    #[serde(default, alias = "Negate", alias = "NEGATE")]
    negate: Scalar<Flag>,
    #[serde(default, alias = "Mode", alias = "MODE")]
    mode: Scalar<Mode>,
}

/// A scalar, quoted or not and in any letter case.
#[derive(Clone, Copy, Debug, Default)]
struct Scalar<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Scalar<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Scalar(PhantomData))
    }
}

/// Parsing happens in a visitor, because only then does an error get the key and the location.
impl<T: FromStr<Err: Display>> Visitor<'_> for Scalar<PhantomData<T>> {
    type Value = Scalar<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("one value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Scalar<T>, E> {
        let parsed = text.trim().to_lowercase().parse();
        parsed.map(Scalar).map_err(|error| match text.contains(',') {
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
pub(crate) fn recognizes(text: &str) -> bool {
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
            let bad = Error::bad_input(format!("{}; {KEYS}", without_location(&error)));
            error.location().into_iter().fold(bad, |error, at| error.at(at.line(), at.column()))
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

    /// Makes the grid from the bytes of the image, as `world` and the options of a costmap say.
    pub fn grid(&self, image: &[u8], options: &OpenOptions) -> Result<GridMap, Error> {
        let pixels = Pixels::decode(image)?;
        let mut axes = pixels.axes;
        (axes.pose, axes.is_in_metres) = (Some(self.pose), options.world);
        let mut builder = GridBuilder::without_tiles(axes)?;
        let class = builder.add_class(vec![UNKNOWN.to_owned()], true);
        let [wall, unknown] =
            [Terrain::Wall, class].map(|terrain| builder.add_to_state(0, terrain));
        let by_grey: [StateId; 256] = std::array::from_fn(|grey| match self.percent(grey as u8) {
            None => unknown,
            Some(0) => 0,
            Some(100) => wall,
            Some(percent) => {
                builder.add_to_state(0, Terrain::cost(100.0 / f64::from(100 - percent)))
            }
        });
        let (mode, mut unknown_greys) = (self.file.mode.0, 0_u64);
        builder.tiles = pixels.map(|[r, g, b, opacity]| {
            if self.hides(opacity) {
                return unknown;
            }
            unknown_greys += u64::from([r, g, b] == [UNKNOWN_GREY; 3]);
            by_grey[usize::from(luma([r, g, b]))]
        });
        let source = Source {
            format: Some(format!("ROS, {}", format!("{mode:?}").to_lowercase())),
            walls: Some("occupied and unknown pixels".to_owned()),
            ..Source::default()
        };
        let mut map = GridMap { source: source.into(), ..builder.finish(options)? };
        if mode == Mode::Trinary && unknown_greys > 0 && self.percent(UNKNOWN_GREY) == Some(0) {
            map.warnings.push(format!(
                "grey {UNKNOWN_GREY}, which the map saver writes for unknown ground, is free with free_thresh {}, \
                 here as in Nav2 (pixels: {unknown_greys}); to keep paths off that ground, set free_thresh 0.196",
                self.file.free_thresh.0
            ));
        }
        map.apply(&options.costmap)?;
        Ok(map)
    }

    /// Makes the mask of a costmap filter from the bytes of the image. `files` are the YAML file and the image.
    pub(crate) fn mask(&self, image: &[u8], files: [PathBuf; 2]) -> Result<MaskImage, Error> {
        let pixels = Pixels::decode(image)?;
        let size = pixels.axes.size();
        let occupancy = pixels.map(|[r, g, b, opacity]| {
            let percent = self.percent(luma([r, g, b])).filter(|_| !self.hides(opacity));
            percent.unwrap_or(Costmap::UNKNOWN)
        });
        Ok(MaskImage { files, pose: self.pose, size, occupancy })
    }

    /// Whether a pixel of this opacity is unknown, whatever its colour.
    fn hides(&self, opacity: u8) -> bool {
        opacity < 255 && self.file.mode.0 != Mode::Raw
    }

    /// The occupancy of a grey value in percent, as `map_server` computes it. `None` is unknown.
    fn percent(&self, grey: u8) -> Option<u8> {
        let File { free_thresh, occupied_thresh, negate, mode, .. } = self.file;
        // Nav2 compares in `f32`. The precision matters for a grey that is exactly at a threshold.
        let [free, occupied] = [free_thresh, occupied_thresh].map(|threshold| threshold.0 as f32);
        let brightness = f32::from(grey) / 255.0;
        let share = if negate.0.0 { brightness } else { 1.0 - brightness };
        match mode.0 {
            Mode::Raw => Some(grey).filter(|&percent| percent <= 100),
            _ if share <= free => Some(0),
            _ if share >= occupied => Some(100),
            Mode::Scale => {
                let span = (occupied_thresh.0 - free_thresh.0) as f32;
                Some(((share - free) / span * 100.0).round().min(100.0) as u8)
            }
            Mode::Trinary => None,
        }
    }
}

/// The Rec. 601 luma of a colour. Nav2 reads images with GraphicsMagick, which uses the same
/// weights.
#[inline]
fn luma([r, g, b]: [u8; 3]) -> u8 {
    ((299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) + 500) / 1000) as u8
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
        None if unknown.iter().any(|&(letter, _)| map.grid.label(cell) == Some(letter)) => {
            UNKNOWN_GREY
        }
        None => 0,
    };
    Ok((yaml, super::image::encode(&map.grid, image, grey)?))
}
