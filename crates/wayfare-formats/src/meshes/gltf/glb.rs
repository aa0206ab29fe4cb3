//! The `.glb` container: a header, a chunk of JSON, and then any other chunks.

use super::damaged;
use crate::error::Error;

pub const MAGIC: &[u8; 4] = b"glTF";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 12;
const JSON: &[u8; 4] = b"JSON";
const BINARY: &[u8; 4] = b"BIN\0";

/// The JSON of a file, and its binary chunk if it has one. Chunks of other types are ignored.
pub fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Error> {
    let cut_short = || damaged("the file is cut short");
    let (version, length) = word(bytes, 1).zip(word(bytes, 2)).ok_or_else(cut_short)?;
    if version != VERSION {
        return Err(damaged(format_args!("its header says version {version}")));
    } else if !(HEADER_BYTES..=bytes.len()).contains(&(length as usize)) {
        return Err(cut_short());
    }
    let mut rest = &bytes[HEADER_BYTES..];
    let (kind, json) = take_chunk(&mut rest).ok_or_else(cut_short)?;
    if kind != JSON {
        return Err(damaged("its first chunk is not JSON"));
    } else if rest.get(4..8) != Some(BINARY) {
        return Ok((json, None));
    }
    let (_, binary) = take_chunk(&mut rest).ok_or_else(cut_short)?;
    Ok((json, Some(binary)))
}

/// A file of these two chunks, or `None` if it would be past the format's limit of 4 GiB.
pub fn join(json: &[u8], binary: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = [*MAGIC, VERSION.to_le_bytes(), [0; 4]].concat();
    for (kind, data, padding) in [(JSON, json, b' '), (BINARY, binary, 0)] {
        let length = u32::try_from(data.len().next_multiple_of(4)).ok()?;
        bytes.extend(length.to_le_bytes().iter().chain(kind).chain(data));
        bytes.resize(bytes.len().next_multiple_of(4), padding);
    }
    let length = u32::try_from(bytes.len()).ok()?;
    bytes[8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    Some(bytes)
}

/// The type and the data of the next chunk.
fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let header = bytes.split_off(..8)?;
    Some((&header[4..], bytes.split_off(..word(header, 0)? as usize)?))
}

fn word(bytes: &[u8], nth: usize) -> Option<u32> {
    bytes.as_chunks().0.get(nth).copied().map(u32::from_le_bytes)
}
