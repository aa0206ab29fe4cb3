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
use npyz::{AutoSerialize, DType, Deserialize, NpyHeader, TypeChar, TypeRead, WriterBuilder};
use wayfare::Grid;

use crate::cells::{Meaning, numbers};
use crate::error::Error;
use crate::map::Map;
use crate::options::Cells;

const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: usize = 10_000;
const SAVE: &str = "save one array of numbers with numpy.save";

/// Whether these bytes begin as a `.npy` file does, or as a `.npz` archive of them.
#[doc(hidden)]
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || is_archive(bytes)
}

fn is_archive(bytes: &[u8]) -> bool {
    let [b'P', b'K', 3, 4, rest @ ..] = bytes else { return false };
    let Some([low, high, _, _, rest @ ..]) = rest.get(22..) else { return false };
    rest.get(..u16::from_le_bytes([*low, *high]).into()).is_some_and(|name| name.ends_with(b".npy"))
}

/// Reads an array of booleans, integers or floats, whose numbers mean what those of a table do.
pub fn read(bytes: &[u8], cells: Option<Cells>) -> Result<Map, Error> {
    let meaning = Meaning::new(cells)?;
    let mut data = bytes;
    check_header(bytes)?;
    let header = NpyHeader::from_reader(&mut data).map_err(|_| damaged())?;
    let DType::Plain(kind) = header.dtype() else { return Err(damaged()) };
    let array = Array { header, data, meaning };
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, 1) => array.read(|value: bool| value.into()),
        (TypeChar::Int, 1) => array.read(|value: i8| value.into()),
        (TypeChar::Int, 2) => array.read(|value: i16| value.into()),
        (TypeChar::Int, 4) => array.read(|value: i32| value.into()),
        (TypeChar::Int, 8) => array.read(|value: i64| value as f64),
        (TypeChar::Uint, 1) => array.read(|value: u8| value.into()),
        (TypeChar::Uint, 2) => array.read(|value: u16| value.into()),
        (TypeChar::Uint, 4) => array.read(|value: u32| value.into()),
        (TypeChar::Uint, 8) => array.read(|value: u64| value as f64),
        (TypeChar::Float, 2) => array.read(f16::to_f64),
        (TypeChar::Float, 4) => array.read(|value: f32| value.into()),
        (TypeChar::Float, 8) => array.read(|value: f64| value),
        (TypeChar::Object, _) => {
            refuse("the array holds pickled Python objects; save array.astype(float) instead")
        }
        _ => refuse(format!("the array's dtype is {kind}; save it as bool, int or float64")),
    }
}

/// Refuses what would make the parser allocate, recurse or overflow without bound.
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
        _ => refuse(format!("the shape ({shape}) is past the limit of 2^32 cells; split the map")),
    }
}

struct Array<'a> {
    header: NpyHeader,
    data: &'a [u8],
    meaning: Meaning,
}

impl Array<'_> {
    fn read<T: Deserialize>(&self, widen: impl Fn(T) -> f64) -> Result<Map, Error> {
        let Self { header, data, meaning } = self;
        let (shape, strides) = (header.shape(), header.strides());
        if !(2..=3).contains(&shape.len()) || shape.contains(&0) {
            return refuse(format!(
                "the array's shape is {shape:?}; reshape it to rows and columns, or to z, y and x"
            ));
        }
        let needed = header.len() * size_of::<T>() as u64;
        if data.len() as u64 != needed {
            return refuse(format!(
                "the shape {shape:?} takes {needed} bytes but {} follow; {SAVE}, or copy the file \
                 again if it was cut short",
                data.len()
            ));
        }
        // From here on the axes are x, y and z.
        let axes =
            |all: &[u64]| [1, 2, 3].map(|back| all.len().checked_sub(back).map(|at| all[at]));
        let size = axes(shape).map(|side| side.unwrap_or(1) as usize);
        let [sx, sy, sz] =
            axes(strides).map(|stride| stride.unwrap_or(0) as usize * size_of::<T>());
        let reader = T::reader(&header.dtype()).map_err(|_| damaged())?;
        let value = |[x, y, z]: [usize; 3]| {
            reader.read_one(&data[x * sx + y * sy + z * sz..]).map_or(f64::NAN, &widen)
        };
        meaning.map(&size[..shape.len()], value)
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
    let shape = [grid.height() as u64, grid.width() as u64];
    let written = match numbers(grid) {
        (Cells::Costs, rows) => array(shape, rows.flatten()),
        (_, rows) => array(shape, rows.flatten().map(|number| number as u8)),
    };
    written.map_err(|error| Error::bad_input(format!("{error}; write another format")))
}

fn array<T: AutoSerialize>(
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
