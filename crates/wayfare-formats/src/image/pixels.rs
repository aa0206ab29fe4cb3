//! Decoding an image within the limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::axes::Axes;
use crate::canvas::{StackId, check_size};
use crate::error::Error;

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
        let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        if format == ImageFormat::Pnm {
            let (read, left) = bytes.split_at(input.position() as usize);
            let first = read.len().saturating_sub(image.as_bytes().len());
            // The header ends in one space, so the second half of a CRLF was taken for a pixel.
            if !left.is_empty() && b"56".contains(&bytes[1]) && bytes[..=first].ends_with(b"\r\n") {
                return Self::decode(&[&bytes[..first - 1], &bytes[first..]].concat());
            }
            check_end(left, size)?;
        }
        let channels = image.color().channel_count();
        let bytes = match channels {
            1 => image.into_luma8().into_raw(),
            2 => image.into_luma_alpha8().into_raw(),
            3 => image.into_rgb8().into_raw(),
            _ => image.into_rgba8().into_raw(),
        };
        Ok(Self { axes, channels, bytes })
    }

    /// What each pixel stands for, row by row, given its red, green, blue and opacity.
    pub fn map(self, mut meaning: impl FnMut([u8; 4]) -> StackId) -> Vec<StackId> {
        let bytes = &self.bytes;
        match self.channels {
            1 => bytes.iter().map(|&grey| meaning([grey, grey, grey, 255])).collect(),
            2 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&[grey, a]| meaning([grey, grey, grey, a]))
                .collect(),
            3 => bytes.as_chunks().0.iter().map(|&[r, g, b]| meaning([r, g, b, 255])).collect(),
            _ => bytes.as_chunks().0.iter().map(|&pixel| meaning(pixel)).collect(),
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
