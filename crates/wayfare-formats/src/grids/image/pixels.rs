//! Decoding an image within the limits.

use std::io::Cursor;

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::error::Error;
use crate::grids::builder::check_size;
use crate::map::axes::Axes;

const MAX_BYTES: u64 = 1 << 29;

/// An image with 8 bits to a channel.
pub struct Pixels {
    pub axes: Axes,
    channels: u8,
    bytes: Vec<u8>,
}

impl Pixels {
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let (format, mut input) =
            (image::guess_format(bytes).map_err(unreadable)?, Cursor::new(bytes));
        let decoder =
            ImageReader::with_format(&mut input, format).into_decoder().map_err(unreadable)?;
        let size = <[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize);
        check_size(size)?;
        if decoder.total_bytes() > MAX_BYTES {
            let [width, height] = size;
            return Err(Error::bad_input(format!(
                "{width}x{height} pixels of this depth are past the limit of 512 MiB; save the image as 8-bit grey"
            )));
        }
        let axes = Axes::new([0, 0], size, None)?;
        let (colour, mut samples) = (decoder.color_type(), vec![0; decoder.total_bytes() as usize]);
        decoder.read_image(&mut samples).map_err(unreadable)?;
        if format == ImageFormat::Pnm {
            let (read, left) = bytes.split_at(input.position() as usize);
            let first = read.len().saturating_sub(samples.len());
            // The header ends with one whitespace byte, so the LF of a CRLF was read as a pixel.
            if !left.is_empty() && b"56".contains(&bytes[1]) && bytes[..=first].ends_with(b"\r\n") {
                return Self::decode(&[&bytes[..first - 1], &bytes[first..]].concat());
            }
            check_end(left, size)?;
        }
        let channels = colour.channel_count();
        if colour.bytes_per_pixel() == 2 * channels {
            let to_byte =
                |&wide: &[u8; 2]| ((u32::from(u16::from_ne_bytes(wide)) + 128) / 257) as u8;
            samples = samples.as_chunks().0.iter().map(to_byte).collect();
        }
        Ok(Self { axes, channels, bytes: samples })
    }

    /// Converts each RGBA pixel, row by row.
    pub fn map<T>(self, mut convert: impl FnMut([u8; 4]) -> T) -> Vec<T> {
        let bytes = &self.bytes;
        match self.channels {
            1 => bytes.iter().map(|&grey| convert([grey, grey, grey, 255])).collect(),
            2 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&[grey, a]| convert([grey, grey, grey, a]))
                .collect(),
            3 => bytes.as_chunks().0.iter().map(|&[r, g, b]| convert([r, g, b, 255])).collect(),
            _ => bytes.as_chunks().0.iter().map(|&pixel| convert(pixel)).collect(),
        }
    }
}

/// Only a comment or another image may follow the pixels of a PGM file.
fn check_end(left: &[u8], [width, height]: [usize; 2]) -> Result<(), Error> {
    match left.trim_ascii() {
        [] | [b'#', ..] | [b'P', b'1'..=b'7', ..] => Ok(()),
        _ => Err(Error::bad_input(format!(
            "the image has more pixels than the {width}x{height} of its header; correct the header"
        ))),
    }
}

fn unreadable(error: ImageError) -> Error {
    let cause = error.to_string();
    Error::bad_input(format!(
        "cannot read the image: {}; copy it again if it was cut short, or save it as PNG, PGM or BMP",
        cause.trim_end_matches('.')
    ))
}
