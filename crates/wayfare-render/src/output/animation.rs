//! Frames as a GIF. Each holds only the pixels that changed.

use std::cmp::Reverse;

use gif::{DisposalMethod, Encoder, Repeat};
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;
use wayfare::Monitor;
use wayfare_runtime::Error;

use super::{cannot_draw, raster};
use crate::colours::Colour;
use crate::shapes::Shape;

const UNCHANGED: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Frame {
    /// The expansions made so far or, in a run, a plan or a drive, the number of the moment.
    pub step: u32,
    /// How long it shows, in hundredths of a second.
    pub delay: u16,
}

impl Frame {
    /// The final frame, after every search has ended.
    pub const STILL: Self = Self { step: u32::MAX - 1, delay: 300 };
}

pub fn write(
    size: [u32; 2],
    frames: &[Frame],
    monitor: Monitor,
    shapes: impl Fn(Frame) -> Vec<Shape>,
) -> Result<Vec<u8>, Error> {
    let draw = |frame| raster::draw(size, &shapes(frame));
    let samples = [frames.get(frames.len() / 2).copied().unwrap_or(Frame::STILL), Frame::STILL];
    let mut palette = Palette::of(&[draw(samples[0])?, draw(samples[1])?]);
    let [width, height] = size.map(|side| u16::try_from(side).map_err(cannot_draw));
    let (width, height, mut table) = (width?, height?, palette.colours.concat());
    table.resize(3 * 256, 0);
    let mut encoder = Encoder::new(Vec::new(), width, height, &table).map_err(cannot_draw)?;
    encoder.set_repeat(Repeat::Infinite).map_err(cannot_draw)?;
    let mut before: Option<Pixmap> = None;
    for (done, &frame) in (1..).zip(frames.iter().chain([&Frame::STILL])) {
        let pixmap = draw(frame)?;
        let old = before.as_ref().map_or(&[][..], pixels);
        let index = |(at, pixel): (usize, &[u8; 4])| {
            if old.get(at) == Some(pixel) { UNCHANGED } else { palette.index(colour(pixel)) }
        };
        let indexes: Vec<u8> = pixels(&pixmap).iter().enumerate().map(index).collect();
        let changes = gif::Frame::from_indexed_pixels(width, height, indexes, Some(UNCHANGED));
        let changes = gif::Frame { delay: frame.delay, dispose: DisposalMethod::Keep, ..changes };
        encoder.write_frame(&changes).map_err(cannot_draw)?;
        before = Some(pixmap);
        monitor.report(f64::from(done) / (frames.len() + 1) as f64)?;
    }
    encoder.into_inner().map_err(cannot_draw)
}

pub fn pixels(pixmap: &Pixmap) -> &[[u8; 4]] {
    pixmap.data().as_chunks().0
}

pub fn colour(&[red, green, blue, _]: &[u8; 4]) -> Colour {
    [red, green, blue]
}

/// The most common colours, stored exactly so that flat areas stay flat. Other colours are
/// antialiased edges, and use the nearest entry.
struct Palette {
    colours: Vec<Colour>,
    nearest: FxHashMap<Colour, u8>,
}

impl Palette {
    fn of(samples: &[Pixmap]) -> Self {
        let mut counts = FxHashMap::<Colour, usize>::default();
        for run in samples.iter().flat_map(|sample| pixels(sample).chunk_by(PartialEq::eq)) {
            *counts.entry(colour(&run[0])).or_default() += run.len();
        }
        let mut common: Vec<_> =
            counts.into_iter().map(|(colour, count)| (Reverse(count), colour)).collect();
        common.sort_unstable();
        let mut colours: Vec<Colour> = Vec::new();
        for (_, colour) in common {
            if colours.len() < UNCHANGED.into()
                && colours.iter().all(|&kept| gap(kept, colour) > 48)
            {
                colours.push(colour);
            }
        }
        Self { colours, nearest: FxHashMap::default() }
    }

    fn index(&mut self, colour: Colour) -> u8 {
        let nearest = || {
            (0..=u8::MAX)
                .zip(&self.colours)
                .min_by_key(|&(_, &own)| gap(own, colour))
                .map_or(0, |(index, _)| index)
        };
        *self.nearest.entry(colour).or_insert_with(nearest)
    }
}

fn gap(a: Colour, b: Colour) -> u32 {
    (0..3).map(|at| u32::from(a[at].abs_diff(b[at])).pow(2)).sum()
}
