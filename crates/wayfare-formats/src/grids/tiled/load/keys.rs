//! Refusing JSON in which an object has the same key twice.

use std::borrow::Cow;

use super::location::{File, quoted};
use crate::error::Error;
use crate::grids::tiled::limits::{MAX_NESTING, too_deep};

/// Checks every object of a file of valid JSON, even those that are not otherwise read.
pub fn check_unique(file: &File) -> Result<(), Error> {
    let text = &*file.text;
    // `keys` holds the keys of all open objects, with their offsets. `starts` holds the index of
    // each open object's first key.
    let (mut keys, mut starts) = (Vec::new(), Vec::new());
    let mut last_string = 0..0;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => {
                while let Some((end, byte)) = bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\')) {
                    if byte == b'"' {
                        last_string = at..end + 1;
                        break;
                    }
                    bytes.next();
                }
            }
            b':' => keys.push((unescaped(&text[last_string.clone()]), last_string.start)),
            b'{' if starts.len() == 2 * MAX_NESTING => return Err(file.locate(at, too_deep())),
            b'{' => starts.push(keys.len()),
            b'}' => {
                let start = starts.pop().unwrap_or_default();
                keys[start..].sort_unstable();
                if let Some([_, (key, offset)]) =
                    keys[start..].windows(2).find(|pair| pair[0].0 == pair[1].0)
                {
                    let problem = format!("the key {} is given twice", quoted(key));
                    return Err(file.malformed(*offset, problem));
                }
                keys.truncate(start);
            }
            _ => {}
        }
    }
    Ok(())
}

/// The contents of a JSON string.
fn unescaped(string: &str) -> Cow<'_, str> {
    let decoded = string.contains('\\').then(|| serde_json::from_str(string).ok()).flatten();
    decoded.map_or(string.trim_matches('"').into(), Cow::Owned)
}
