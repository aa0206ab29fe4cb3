//! A model's buffers: its binary chunk, those that are embedded, and the files beside it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::schema::{Integer, Root};
use super::{damaged, item};
use crate::error::Error;
use crate::input::companions::Companions;
use crate::input::folder::resolve_inside;

pub type Bytes = Rc<Vec<u8>>;

pub struct Buffers<'a> {
    root: &'a Root,
    folder: Option<&'a Path>,
    companions: &'a Companions,
    /// Each is loaded when it is first needed, since some hold only textures.
    loaded: Vec<Option<Bytes>>,
    /// A file is read once, however many buffers name it.
    files: HashMap<PathBuf, Bytes>,
}

impl<'a> Buffers<'a> {
    pub fn new(
        root: &'a Root,
        binary: Option<&[u8]>,
        folder: Option<&'a Path>,
        companions: &'a Companions,
    ) -> Self {
        let mut loaded = vec![None; root.buffers.len()];
        if root.buffers.first().is_some_and(|buffer| buffer.uri.is_none()) {
            loaded[0] = binary.map(|bytes| Rc::new(bytes.to_vec()));
        }
        Self { root, folder, companions, loaded, files: HashMap::new() }
    }

    pub fn get(&mut self, index: Integer) -> Result<Bytes, Error> {
        let uri = &item(&self.root.buffers, index, "buffer")?.uri;
        if let (None, Some(uri)) = (&self.loaded[index.get()], uri) {
            self.loaded[index.get()] = Some(self.load(uri)?);
        }
        let bytes = self.loaded[index.get()].clone();
        bytes.ok_or_else(|| damaged(format_args!("buffer {index} has no data")))
    }

    /// The real total size of the buffer files. Their declared sizes are not trusted.
    pub fn bytes_in_files(&self) -> u64 {
        let uris = self.root.buffers.iter().filter_map(|buffer| buffer.uri.as_deref());
        let files: HashSet<_> =
            uris.filter(|uri| embedded(uri).is_none()).flat_map(|uri| self.file(uri)).collect();
        files.iter().filter_map(|file| self.companions.size(file).ok()).sum()
    }

    fn load(&mut self, uri: &str) -> Result<Bytes, Error> {
        if let Some((media_type, data)) = embedded(uri) {
            return decode(media_type, data).map(Rc::new);
        }
        let file = self.file(uri)?;
        if !self.files.contains_key(&file) {
            self.files.insert(file.clone(), self.companions.bytes(&file)?.into());
        }
        Ok(Rc::clone(&self.files[&file]))
    }

    fn file(&self, uri: &str) -> Result<PathBuf, Error> {
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        if !self.companions.is_on_disk() {
            return self.companions.find(None, name.as_ref());
        }
        let refuse = |problem: &str| {
            Error::bad_input(format!(
                "its buffer {name:.200} {problem}; put the file in the model's folder and name it from \
                 there, or export the model as .glb"
            ))
        };
        let missing = || refuse("is not a file beside it");
        // A colon that is not percent-encoded follows a scheme or a drive.
        let file = resolve_inside(self.folder.ok_or_else(missing)?, name.as_ref())
            .filter(|_| !uri.contains(':'))
            .ok_or_else(|| refuse("leads outside the model's folder"))?;
        if file.is_file() { Ok(file) } else { Err(missing()) }
    }
}

/// The media type and the data of a data URI.
fn embedded(uri: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = uri.split_at_checked("data:".len())?;
    scheme.eq_ignore_ascii_case("data:").then(|| rest.split_once(','))?
}

fn decode(media_type: &str, data: &str) -> Result<Vec<u8>, Error> {
    let bytes = Cow::from(percent_decode_str(data));
    if !media_type.to_ascii_lowercase().ends_with(";base64") {
        return Ok(bytes.into_owned());
    }
    let padding = bytes.iter().rev().take_while(|&&byte| byte == b'=').count();
    let decoded = BASE64_STANDARD_NO_PAD.decode(&bytes[..bytes.len() - padding]);
    decoded.map_err(|_| damaged("an embedded buffer is not base64"))
}
