//! The tiles of a layer, in every encoding.
//!
//! They are decoded here and not by the `tiled` crate. It cannot read `<tile>` elements, treats the
//! fourth flip bit as part of the id, realigns chunks, and decompresses without a limit.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use super::location::{File, quoted};
use crate::error::Error;

/// The bits of a global tile id that are not flips.
pub const ID_BITS: u32 = u32::MAX >> 4;
/// The fourth flip bit, which the crate does not know. It rotates a hexagonal tile by 120 degrees,
/// and does not apply to objects.
pub const THIRD_TURN: u32 = 1 << 28;

/// A rectangle of tiles.
pub struct Chunk {
    pub corner: [i32; 2],
    pub size: [usize; 2],
    /// Row by row.
    pub gids: Vec<u32>,
}

/// The total number of tiles that the layers in an element declare.
pub fn declared_tiles(element: &Element, map: [f64; 2], is_infinite: bool) -> u64 {
    let area = |block| size(block, map).map(|side| side as u64).iter().product::<u64>();
    let sum = |sum: u64, count| sum.saturating_add(count);
    match element.name {
        "layer" => blocks(element, is_infinite).map(|block| area(block.frame)).fold(0, sum),
        _ => element
            .children
            .iter()
            .map(|child| declared_tiles(child, map, is_infinite))
            .fold(0, sum),
    }
}

/// Decodes a layer, whose size is by default the map's.
pub fn chunks(
    layer: &Element,
    map: [f64; 2],
    is_infinite: bool,
    file: &File,
) -> Result<Vec<Chunk>, Error> {
    let chunks = blocks(layer, is_infinite).map(|block| block.decode(map, file));
    let chunks = chunks.collect::<Result<Vec<_>, _>>()?;
    if chunks.is_empty() && !is_infinite {
        return Err(file.malformed(layer.offset, "this tile layer has no data"));
    }
    Ok(chunks.into_iter().filter(|chunk| !chunk.gids.is_empty()).collect())
}

/// An encoded chunk, or a whole layer.
struct Block<'a> {
    /// The element that gives the corner and the size.
    frame: &'a Element<'a>,
    /// The element that gives the encoding.
    data: &'a Element<'a>,
    text: &'a str,
}

fn blocks<'a>(layer: &'a Element, is_infinite: bool) -> impl Iterator<Item = Block<'a>> {
    layer.children.iter().filter(|child| child.name == "data").flat_map(move |data| {
        let is_whole =
            !data.text.trim_start().is_empty() || !is_infinite && data.children.is_empty();
        let whole = is_whole.then_some(Block { frame: layer, data, text: &data.text });
        let chunks =
            data.children.iter().map(move |frame| Block { frame, data, text: &frame.text });
        whole.into_iter().chain(chunks)
    })
}

fn size(frame: &Element, map: [f64; 2]) -> [usize; 2] {
    [("width", map[0]), ("height", map[1])]
        .map(|(key, usual)| frame.number(key).unwrap_or(usual) as usize)
}

impl Block<'_> {
    fn decode(&self, map: [f64; 2], file: &File) -> Result<Chunk, Error> {
        let size @ [width, height] = size(self.frame, map);
        let count = width * height;
        let malformed =
            |what: &str| file.malformed(file.offset(self.text).unwrap_or(self.frame.offset), what);
        let gids = match (self.data.word("encoding"), self.data.word("compression")) {
            (Some("base64"), compression) => {
                let bytes =
                    base64(self.text).ok_or_else(|| malformed("the tile data is not base64"))?;
                unpack(&bytes, compression, count).map_err(|error| {
                    malformed(&format!(
                        "the {} tile data is damaged: {error}",
                        compression.unwrap_or("base64")
                    ))
                })?
            }
            (_, Some(_)) => {
                return Err(malformed("compressed tile data must have the encoding base64"));
            }
            (_, None) => self.csv(count, file)?,
        };
        if gids.len() != count {
            let found = if gids.len() < count { gids.len().to_string() } else { "more".to_owned() };
            let name = self.frame.name;
            return Err(malformed(&format!(
                "a {name} of {width}x{height} needs {count} tiles, and this has {found}"
            )));
        }
        let corner = ["x", "y"].map(|key| self.frame.number(key).unwrap_or(0.0) as i32);
        Ok(Chunk { corner, size, gids })
    }

    /// Reads at most `count + 1` tiles, which is enough to detect that there are too many.
    fn csv(&self, count: usize, file: &File) -> Result<Vec<u32>, Error> {
        let mut gids = Vec::with_capacity(count.min(self.text.len()));
        for field in self.text.trim().split_terminator(',').take(count + 1) {
            let field = field.trim_ascii();
            gids.push(gid(field).ok_or_else(|| {
                let offset = file.offset(field).unwrap_or(self.frame.offset);
                file.malformed(offset, format_args!("{} is not a tile id", quoted(field)))
            })?);
        }
        Ok(gids)
    }
}

/// A global tile id, which may be quoted or written as `1.0`.
pub fn gid(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| {
        let number: f64 = text.trim().trim_matches('"').parse().ok()?;
        Some(number as u32).filter(|&gid| f64::from(gid) == number)
    })
}

fn base64(text: &str) -> Option<Vec<u8>> {
    const ENGINE: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let unbroken = || text.split_ascii_whitespace().collect::<String>();
    ENGINE.decode(text.trim()).or_else(|_| ENGINE.decode(unbroken())).ok()
}

/// Reads at most `count + 1` tiles, which is enough to detect that there are too many.
fn unpack(bytes: &[u8], compression: Option<&str>, count: usize) -> io::Result<Vec<u32>> {
    const PIECE: u64 = 1 << 16;
    let stream: Box<dyn Read> = match compression {
        None => Box::new(bytes),
        Some("zstd") => Box::new(StreamingDecoder::new(bytes).map_err(io::Error::other)?),
        // Tiled accepts gzip and zlib under either name.
        Some(_) if bytes.starts_with(&[0x1f, 0x8b]) => Box::new(GzDecoder::new(bytes)),
        Some(_) => Box::new(ZlibDecoder::new(bytes)),
    };
    let mut stream = stream.take(4 * (count as u64 + 1));
    let (mut gids, mut piece) = (Vec::with_capacity(count + 1), Vec::new());
    while stream.by_ref().take(PIECE).read_to_end(&mut piece)? > 0 {
        let (whole, rest) = piece.as_chunks();
        if !rest.is_empty() {
            return Err(io::Error::other("it ends in the middle of a tile"));
        }
        gids.extend(whole.iter().copied().map(u32::from_le_bytes));
        piece.clear();
    }
    Ok(gids)
}
