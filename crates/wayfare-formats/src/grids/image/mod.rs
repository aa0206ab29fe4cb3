//! PNG, PGM and BMP images, in which a pixel darker than half is a wall.
//!
//! ```
//! let map = wayfare_formats::image::read(b"P2 3 1 255 255 0 200", &Default::default())?;
//! assert_eq!([0, 1, 2].map(|x| map.grid.cost([x, 0])), [Some(1.0), None, Some(1.0)]);
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

pub(crate) mod pixels;

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{ColorType, ImageEncoder, ImageFormat};
use wayfare::{Cell, Grid};

use self::pixels::Pixels;
use super::builder::{GridBuilder, StateId, Terrain};
use crate::error::Error;
use crate::map::{GridMap, Source};
use crate::options::{Cells, OpenOptions, invalid};

/// The most distinct colours in an image whose colours are classes.
const MAX_COLOURS: usize = 4096;

/// Whether the bytes begin with the signature of any image format, supported or not.
pub(crate) fn recognizes(bytes: &[u8]) -> bool {
    // Some signatures are a few letters, and a text grid or its title may begin with the same
    // letters.
    let is_binary = || bytes.iter().take(64).any(|&byte| byte < b'\t' || byte == 0xFF);
    match image::guess_format(bytes) {
        Ok(ImageFormat::Pnm) => {
            let header = String::from_utf8_lossy(&bytes[2..bytes.len().min(1024)]);
            let lines = header.lines().map(|line| line.split('#').next().unwrap_or_default());
            let mut words = lines.flat_map(str::split_whitespace);
            header.starts_with(char::is_whitespace)
                && (0..2).all(|_| words.next().is_some_and(|side| side.parse::<u64>().is_ok()))
        }
        Ok(_) => is_binary(),
        Err(_) => false,
    }
}

/// Reads an image with the options `cells`, `threshold` and those of a costmap. Transparent pixels are
/// blended with white.
pub fn read(bytes: &[u8], options: &OpenOptions) -> Result<GridMap, Error> {
    let cells = options.cells.unwrap_or(Cells::Walls);
    let darkest_free = match options.threshold {
        None if cells == Cells::Costs => 1,
        None => 128,
        Some(share) if (0.0..1.0).contains(&share) => (share * 255.0).ceil() as u8,
        Some(grey) if (2.0..=255.0).contains(&grey) => grey.ceil() as u8,
        Some(other) => {
            return Err(invalid(format!(
                "threshold cannot be {other}; use a share of white below 1, such as 0.5, or a grey from 2 to 255"
            )));
        }
    };
    let pixels = Pixels::decode(bytes)?;
    let mut builder = GridBuilder::without_tiles(pixels.axes)?;
    let wall = builder.add_to_state(0, Terrain::Wall);
    builder.tiles = match cells {
        Cells::Colours => by_colour(pixels, darkest_free, &mut builder)?,
        Cells::Walls | Cells::Costs => {
            let by_grey: [StateId; 256] = std::array::from_fn(|grey| match cells == Cells::Costs {
                _ if grey < darkest_free.into() => wall,
                true if grey == 0 => wall,
                true => builder.add_to_state(0, Terrain::cost(255.0 / grey as f64)),
                false => 0,
            });
            pixels.map(|pixel| by_grey[usize::from(brightness(over_white(pixel)))])
        }
    };
    if options.costmap.inflate.is_some() && cells == Cells::Colours {
        return Err(invalid("inflate cannot go with cells colours; use --size for a wide unit"));
    }
    let source = Source {
        format: Some("image".to_owned()),
        walls: Some(format!("pixels darker than grey {darkest_free} of 255")),
        ..Source::default()
    };
    let mut map = GridMap { source: source.into(), ..builder.finish(options)? };
    if map.grid.free_cells() == 0 && options.threshold.is_none() {
        map.warnings.push("every pixel is a wall; if the image is dim, lower --threshold".into());
    }
    map.apply(&options.costmap)?;
    Ok(map)
}

/// Gives each colour a class.
fn by_colour(
    pixels: Pixels,
    darkest_free: u8,
    builder: &mut GridBuilder,
) -> Result<Vec<StateId>, Error> {
    let (mut colours, mut latest) = (HashMap::new(), None);
    let tiles = pixels.map(|pixel| {
        if latest.is_none_or(|(before, _)| before != pixel) && colours.len() <= MAX_COLOURS {
            let colour @ [r, g, b] = over_white(pixel);
            let tile = colours.entry(colour).or_insert_with(|| {
                let digits = format!("{r:02x}{g:02x}{b:02x}");
                let class = builder.add_class(
                    vec![format!("#{digits}"), digits],
                    brightness(colour) < darkest_free,
                );
                builder.add_to_state(0, class)
            });
            latest = Some((pixel, *tile));
        }
        latest.map_or(0, |(_, tile)| tile)
    });
    if colours.len() > MAX_COLOURS {
        return Err(Error::bad_input(format!(
            "the image is past the limit of {MAX_COLOURS} colours; paint it in flat colours, or use --cells costs"
        )));
    }
    Ok(tiles)
}

#[inline]
fn over_white([r, g, b, opacity]: [u8; 4]) -> [u8; 3] {
    if opacity == 255 {
        return [r, g, b];
    }
    [r, g, b]
        .map(|channel| 255 - ((u32::from(255 - channel) * u32::from(opacity) + 127) / 255) as u8)
}

/// The Rec. 709 luma of a colour.
#[inline]
fn brightness([r, g, b]: [u8; 3]) -> u8 {
    ((2126 * u32::from(r) + 7152 * u32::from(g) + 722 * u32::from(b) + 5000) / 10_000) as u8
}

/// The grey value whose cost under [`Cells::Costs`] is nearest to `cost`.
pub(crate) fn grey(cost: Option<f64>) -> u8 {
    cost.map_or(0, |cost| (255.0 / cost).round().clamp(1.0, 255.0) as u8)
}

/// Writes a grid in the format of a file's extension: `png`, `pgm` or `bmp`. Walls are black, and
/// the rest have the greys that [`Cells::Costs`] reads.
pub fn write(grid: &Grid, file: &Path) -> Result<Vec<u8>, Error> {
    encode(grid, file, |cell| grey(grid.cost(cell)))
}

pub(crate) fn encode(
    grid: &Grid,
    file: &Path,
    grey: impl Fn(Cell) -> u8,
) -> Result<Vec<u8>, Error> {
    let [width, height] = [grid.width(), grid.height()].map(|side| side as u32);
    let cells = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| [x, y]));
    let (greys, mut bytes): (Vec<u8>, _) = (cells.map(grey).collect(), Cursor::new(Vec::new()));
    let (graymap, l8) = (PnmSubtype::Graymap(SampleEncoding::Binary), ColorType::L8);
    let written = ImageFormat::from_path(file).and_then(|format| match format {
        ImageFormat::Pnm => {
            let encoder = PnmEncoder::new(&mut bytes).with_subtype(graymap);
            encoder.write_image(&greys, width, height, l8.into())
        }
        _ => image::write_buffer_with_format(&mut bytes, &greys, width, height, l8, format),
    });
    written.map_err(|error| Error::bad_input(format!("{error}; write a .png or .pgm file")))?;
    Ok(bytes.into_inner())
}
