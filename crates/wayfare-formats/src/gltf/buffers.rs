//! A model's buffers: its binary chunk, those that are embedded, and the files beside it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use gltf::json::{Buffer, Index, Root};
use percent_encoding::percent_decode_str;

use super::{damaged, item};
use crate::error::Error;

pub type Bytes = Rc<Vec<u8>>;

pub struct Buffers<'a> {
    root: &'a Root,
    folder: Option<&'a Path>,
    /// Each is loaded when it is first needed, since some hold only textures.
    loaded: Vec<Option<Bytes>>,
    /// A file is read once, however many buffers name it.
    files: HashMap<PathBuf, Bytes>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, blob: Option<Vec<u8>>, folder: Option<&'a Path>) -> Self {
        let mut loaded = vec![None; root.buffers.len()];
        if root.buffers.first().is_some_and(|buffer| buffer.uri.is_none()) {
            loaded[0] = blob.map(Rc::new);
        }
        Self { root, folder, loaded, files: HashMap::new() }
    }

    pub fn get(&mut self, index: Index<Buffer>) -> Result<Bytes, Error> {
        let uri = &item(&self.root.buffers, index, "buffer")?.uri;
        if let (None, Some(uri)) = (&self.loaded[index.value()], uri) {
            self.loaded[index.value()] = Some(self.load(uri)?);
        }
        let bytes = self.loaded[index.value()].clone();
        bytes.ok_or_else(|| damaged(format_args!("buffer {index} has no data")))
    }

    /// The size of the files that the buffers name, whatever they claim of it.
    pub fn bytes_in_files(&self) -> u64 {
        let uris = self.root.buffers.iter().filter_map(|buffer| buffer.uri.as_deref());
        let files: HashSet<_> = uris.filter_map(|uri| self.file(uri)).collect();
        files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }

    fn load(&mut self, uri: &str) -> Result<Bytes, Error> {
        if let Some((_, text)) =
            uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,"))
        {
            let bytes = BASE64_STANDARD_NO_PAD.decode(text.trim_end_matches('='));
            return bytes.map(Rc::new).map_err(|_| damaged("an embedded buffer is not base64"));
        }
        let file = self.file(uri).ok_or_else(|| {
            let name = percent_decode_str(uri).decode_utf8_lossy();
            Error::bad_input(format!(
                "its buffer {name:.200} is not a file beside it; put it there, or export the model as .glb"
            ))
        })?;
        if !self.files.contains_key(&file) {
            let bytes = std::fs::read(&file).map_err(|error| Error::io(&file, &error))?;
            self.files.insert(file.clone(), bytes.into());
        }
        Ok(Rc::clone(&self.files[&file]))
    }

    fn file(&self, uri: &str) -> Option<PathBuf> {
        let name = percent_decode_str(uri).decode_utf8_lossy();
        let is_relative = !name.contains(':') && Path::new(&*name).is_relative();
        let file = self.folder.filter(|_| is_relative)?.join(&*name);
        // Some platforms have no canonical paths.
        file.is_file().then(|| file.canonicalize().unwrap_or(file))
    }
}
