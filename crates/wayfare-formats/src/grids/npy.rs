//! NumPy's `.npy` arrays: `array[y, x]` is a grid and `array[z, y, x]` is voxels.
//!
//! ```
//! use wayfare_formats::{Map, npy};
//!
//! let bytes = npy::write(&"..#".parse()?)?;
//! assert!(matches!(npy::read(&bytes, None)?, Map::Grid(map) if map.grid.get([2, 0]) == Some('#')));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use npyz::half::f16;
use npyz::{AutoSerialize, DType, Endianness, NpyHeader, TypeChar, TypeStr, WriterBuilder};
use wayfare::Grid;

use super::cells::{CellRule, numbers, simplest};
use crate::error::Error;
use crate::map::Map;
use crate::map::size::check_size;
use crate::options::Cells;

const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: usize = 10_000;
const SAVE: &str = "save one array of numbers with numpy.save";

/// Whether these bytes begin as a `.npy` file does, or as a `.npz` archive of them.
pub(crate) fn recognizes(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || is_archive(bytes)
}

fn is_archive(bytes: &[u8]) -> bool {
    let [b'P', b'K', 3, 4, rest @ ..] = bytes else { return false };
    let Some([low, high, _, _, rest @ ..]) = rest.get(22..) else { return false };
    rest.get(..u16::from_le_bytes([*low, *high]).into()).is_some_and(|name| name.ends_with(b".npy"))
}

/// Reads an array of booleans, integers or floats, whose numbers mean what those of a table do.
pub fn read(bytes: &[u8], cells: Option<Cells>) -> Result<Map, Error> {
    let rule = CellRule::new(cells)?;
    let mut data = bytes;
    check_header(bytes)?;
    let header = NpyHeader::from_reader(&mut data).map_err(|_| damaged())?;
    let DType::Plain(kind) = header.dtype() else { return Err(damaged()) };
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, 1)
        | (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8)
        | (TypeChar::Float, 2 | 4 | 8) => read_data(&header, &kind, data, rule),
        (TypeChar::Object, _) => {
            refuse("the array holds pickled Python objects; save array.astype(float) instead")
        }
        _ => refuse(format!("the array's dtype is {kind}; save it as bool, int or float64")),
    }
}

/// Refuses a header that would make `npyz` allocate, recurse or overflow without a limit.
fn check_header(bytes: &[u8]) -> Result<(), Error> {
    let (length, rest) = match bytes.strip_prefix(MAGIC) {
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[2 | 3, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        Some(_) => return Err(damaged()),
        None if is_archive(bytes) => return refuse(format!("this is a .npz archive; {SAVE}")),
        None => return refuse(format!("this is not a NumPy array; {SAVE}")),
    };
    if length as usize > MAX_HEADER_BYTES {
        return refuse(format!("the header is past the limit of {MAX_HEADER_BYTES} bytes; {SAVE}"));
    }
    let header = rest.get(..length as usize).ok_or_else(damaged)?;
    // A plain array has one dictionary and one tuple, the shape.
    if header.iter().filter(|byte| b"{[(".contains(byte)).count() > 2 {
        return refuse(format!("the array is structured, or its header is nested; {SAVE}"));
    }
    let header = String::from_utf8_lossy(header);
    let shape = header.split(['(', '[', ']', ')']).nth(1).ok_or_else(damaged)?;
    let sides = shape.split(',').map(str::trim).filter(|side| !side.is_empty());
    let mut sides = sides.map(|side| side.parse::<u64>().map_err(|_| damaged()));
    match sides
        .try_fold(1, |cells: u64, side| side.map(|side| cells.saturating_mul(side.max(1))))?
    {
        ..=0x1_0000_0000 => Ok(()),
        _ => refuse(format!(
            "the shape ({shape}) is past the limit of 2^30 cells for a grid and 2^32 for voxels; split the map"
        )),
    }
}

fn read_data(
    header: &NpyHeader,
    kind: &TypeStr,
    data: &[u8],
    rule: CellRule,
) -> Result<Map, Error> {
    let (type_char, width) = (kind.type_char(), kind.size_field() as usize);
    let (shape, strides) = (header.shape(), header.strides());
    if !(2..=3).contains(&shape.len()) || shape.contains(&0) {
        return refuse(format!(
            "the array's shape is {shape:?}; reshape it to rows and columns, or to z, y and x"
        ));
    }
    // From here on the axes are x, y and z.
    let axes = |all: &[u64]| [1, 2, 3].map(|back| all.len().checked_sub(back).map(|at| all[at]));
    let size = axes(shape).map(|side| side.unwrap_or(1).try_into().unwrap_or(usize::MAX));
    let sides = &size[..shape.len()];
    check_size(sides)?;
    let needed = header.len() * kind.size_field();
    if data.len() as u64 != needed {
        return refuse(format!(
            "the shape {shape:?} takes {needed} bytes but {} follow; {SAVE}, or copy the file \
                 again if it was cut short",
            data.len()
        ));
    }
    let [sx, sy, sz] = axes(strides).map(|stride| stride.unwrap_or(0) as usize * width);
    let offset = |[x, y, z]: [usize; 3]| x * sx + y * sy + z * sz;
    let is_big_endian = kind.endianness() == Endianness::Big;
    if width == 1 {
        let by_byte: [f64; 256] =
            std::array::from_fn(|byte| decode(&[byte as u8], type_char, false));
        return rule.map(sides, |cell| by_byte[usize::from(data[offset(cell)])]);
    }
    rule.map(sides, |cell| decode(&data[offset(cell)..][..width], type_char, is_big_endian))
}

/// Decodes an element of 1, 2, 4 or 8 bytes. One function serves every dtype, so that the code
/// which builds the map is not compiled for each. An invalid boolean is NaN.
#[inline(always)]
fn decode(bytes: &[u8], type_char: TypeChar, is_big_endian: bool) -> f64 {
    let (bits, unused) = match *bytes {
        [a, b, c, d, e, f, g, h] => (u64::from_le_bytes([a, b, c, d, e, f, g, h]), 0),
        [a, b, c, d] => (u32::from_le_bytes([a, b, c, d]).into(), 32),
        [a, b] => (u16::from_le_bytes([a, b]).into(), 48),
        _ => (bytes[0].into(), 56),
    };
    let bits = if is_big_endian { bits.swap_bytes() >> unused } else { bits };
    match (type_char, bytes.len()) {
        (TypeChar::Float, 8) => f64::from_bits(bits),
        (TypeChar::Float, 4) => f32::from_bits(bits as u32).into(),
        (TypeChar::Float, _) => f16::from_bits(bits as u16).to_f64(),
        (TypeChar::Int, _) => (((bits << unused) as i64) >> unused) as f64,
        (TypeChar::Bool, _) if bits > 1 => f64::NAN,
        _ => bits as f64,
    }
}

fn refuse<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::bad_input(message))
}

fn damaged() -> Error {
    Error::bad_input(format!("the header is damaged, or not of versions 1 to 3; {SAVE}"))
}

/// Writes a grid. If every free cell costs 1, it is `uint8`, with 0 for free and 1 for a wall.
/// Otherwise it is `float64` costs, with 0 for a wall, to be read with [`Cells::Costs`].
pub fn write(grid: &Grid) -> Result<Vec<u8>, Error> {
    write_as(grid, simplest(grid))
}

pub(crate) fn write_as(grid: &Grid, cells: Cells) -> Result<Vec<u8>, Error> {
    let shape = [grid.height() as u64, grid.width() as u64];
    let values = numbers(grid, cells).flatten();
    let written = match cells {
        Cells::Costs => array(shape, values),
        Cells::Walls | Cells::Colours => array(shape, values.map(|number| number as u8)),
    };
    written.map_err(|error| Error::bad_input(format!("{error}; write another format")))
}

pub(crate) fn array<T: AutoSerialize>(
    shape: [u64; 2],
    values: impl Iterator<Item = T>,
) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let options = npyz::WriteOptions::new().default_dtype().shape(&shape);
    let mut writer = options.writer(&mut bytes).begin_nd()?;
    writer.extend(values)?;
    writer.finish()?;
    Ok(bytes)
}
