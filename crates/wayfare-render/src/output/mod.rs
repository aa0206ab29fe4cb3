//! Turning shapes into files.

mod animation;
pub mod font;
mod raster;
mod svg;

use std::path::Path;

use wayfare::Monitor;
use wayfare_runtime::Error;

pub use self::animation::Frame;
use crate::shapes::{PixelGrid, Shape, Xy};

/// The kind of file to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A picture of pixels.
    Png,
    /// A picture of shapes.
    Svg,
    /// A search, a run, a plan or a drive as an animation.
    Gif,
}

impl Format {
    /// The format of a file's extension.
    pub fn of(file: &Path) -> Result<Self, Error> {
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some("gif") => Ok(Self::Gif),
            _ => Err(Error::bad_input(
                "the name gives no format that can be drawn; end it in .png, .svg or .gif",
            )
            .in_file(file)),
        }
    }

    /// Shapes that are under all others in every frame. For an animation they are painted once, here.
    pub(crate) fn backdrop(self, size: Xy, shapes: Vec<Shape>) -> Result<Vec<Shape>, Error> {
        if self != Self::Gif {
            return Ok(shapes);
        }
        let size = size.map(f32::ceil);
        let pixmap = raster::draw(size.map(|side| side as u32), &shapes)?;
        let colours = animation::pixels(&pixmap).iter().map(animation::colour).collect();
        let columns = pixmap.width() as usize;
        Ok(vec![Shape::PixelGrid(PixelGrid { corner: [0.0; 2], size, columns, colours })])
    }

    /// Encodes a picture. `frame` gives the shapes of one frame. PNG and SVG show only the final
    /// state.
    pub(crate) fn write(
        self,
        size: Xy,
        frames: &[Frame],
        monitor: Monitor,
        frame: impl Fn(Frame) -> Vec<Shape>,
    ) -> Result<Vec<u8>, Error> {
        let (size, last) = (size.map(|side| side.ceil() as u32), || frame(Frame::STILL));
        match self {
            Self::Svg => Ok(svg::write(size, &last()).into_bytes()),
            Self::Png => raster::draw(size, &last())?.encode_png().map_err(cannot_draw),
            Self::Gif => animation::write(size, frames, monitor, frame),
        }
    }
}

fn cannot_draw(cause: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("cannot draw the picture: {cause}; try a smaller --width"))
}
