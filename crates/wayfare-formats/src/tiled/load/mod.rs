//! Loading a map through the `tiled` crate, which has no JSON, no limits and no line numbers.
//!
//! The crate never sees a file. Each one is read here, checked, and written again as XML that holds
//! only what is needed, under a number in place of its name.

mod data;
mod element;
mod json;
mod members;
mod notes;
mod place;
mod rewrite;
mod schema;
mod xml;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::data::{Chunk, ID_BITS, THIRD_TURN};
pub use self::notes::{Notes, Property};
use self::place::Place;
pub use self::place::quoted;
use self::place::{File, RESAVE};
pub use self::schema::truth;
use super::limits::{Budget, MAX_FILE_NESTING};
use crate::error::Error;
use crate::files;

/// What kind of Tiled file a text is: a map, a tileset, a template or a world.
pub fn kind(text: &str) -> Option<&'static str> {
    match text.trim_start().as_bytes().first()? {
        b'<' => xml::root(text),
        b'{' => json::root(text),
        _ => None,
    }
}

pub fn load(text: &str, path: Option<&Path>) -> Result<(tiled::Map, Notes), Error> {
    let mut guard = Guard {
        notes: Notes::default(),
        documents: Vec::new(),
        links: HashMap::new(),
        opened: HashMap::new(),
        depth: 0,
        text: Budget::TEXT,
        files: Budget::FILES,
        tilesets: Budget::TILESETS,
        layers: Budget::LAYERS,
        elements: Budget::ELEMENTS,
        description: Budget::DESCRIPTION,
        tiles: Budget::TILES,
    };
    guard.text.spend(text.len() as u64)?;
    let map = guard.add(File { path: path.map(Path::to_owned), text: text.to_owned() }, "map")?;
    let map = tiled::Loader::with_reader(Documents(&guard.documents))
        .load_tmx_map(map.to_string())
        .map_err(|error| Error::bad_input(format!("{error}; {RESAVE}")))?;
    Ok((map, guard.notes))
}

struct Documents<'a>(&'a [String]);

impl<'a> tiled::ResourceReader for Documents<'a> {
    type Resource = &'a [u8];
    type Error = io::Error;

    fn read_from(&mut self, number: &Path) -> io::Result<&'a [u8]> {
        let document = number.to_str().and_then(|number| self.0.get(number.parse::<usize>().ok()?));
        document.map(String::as_bytes).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// What a reference to another file leads to.
#[derive(Clone)]
enum Link {
    /// The number of its document.
    Read(usize),
    Missing(Rc<Error>),
}

struct Guard {
    notes: Notes,
    /// The XML that the crate reads.
    documents: Vec<String>,
    /// By the file that refers, the name that it uses, and the kind of file that it wants.
    links: HashMap<(Option<PathBuf>, String, &'static str), Link>,
    opened: HashMap<(PathBuf, &'static str), usize>,
    /// How many files are being read, one for another.
    depth: usize,
    text: Budget,
    files: Budget,
    tilesets: Budget,
    layers: Budget,
    elements: Budget,
    description: Budget,
    tiles: Budget,
}

impl Guard {
    /// Makes a document of a file, and gives its number.
    fn add(&mut self, file: File, wanted: &'static str) -> Result<usize, Error> {
        let file = Rc::new(file);
        let found = kind(&file.text);
        let is_json = file.text.trim_start().starts_with('{');
        if found != Some(wanted) {
            if is_json {
                json::whole(&file)?;
            }
            return Err(file.name_in(wrong_kind(found, wanted)));
        }
        let mut root = match is_json {
            true => json::parse(&file, wanted, &mut self.elements)?,
            false => xml::parse(&file, &mut self.elements)?,
        };
        rewrite::rewrite(&mut root, &file, self)?;
        let number = notes::add(&mut self.documents, root.to_string());
        self.copy(number).map_err(|error| file.name_in(error))?;
        Ok(number)
    }

    /// Counts one of the copies that the crate makes of a document's contents.
    fn copy(&mut self, document: usize) -> Result<(), Error> {
        self.description.spend(self.documents[document].len() as u64)
    }

    /// Reads the file that is named at a place, unless it has been read.
    fn follow(&mut self, source: &str, wanted: &'static str, from: &Place) -> Result<Link, Error> {
        let key = (from.file.path.clone(), source.to_owned(), wanted);
        if let Some(link) = self.links.get(&key) {
            return Ok(link.clone());
        }
        self.files.spend(1).map_err(|error| from.blame(error))?;
        let link = match files::beside(from.file.path.as_deref(), source.as_ref()) {
            Ok(path) => Link::Read(self.open(&path, wanted, from)?),
            Err(error) => Link::Missing(Rc::new(error)),
        };
        self.links.insert(key, link.clone());
        Ok(link)
    }

    fn open(&mut self, path: &Path, wanted: &'static str, from: &Place) -> Result<usize, Error> {
        let io = |error| Error::io(path, &error);
        let key = (path.canonicalize().unwrap_or_else(|_| path.to_owned()), wanted);
        if let Some(&number) = self.opened.get(&key) {
            return Ok(number);
        } else if self.depth == MAX_FILE_NESTING {
            return Err(from.blame(Error::bad_input(format!(
                "files refer to one another in a circle, or more than {MAX_FILE_NESTING} deep; detach this {wanted}"
            ))));
        }
        self.text.spend(path.metadata().map_err(io)?.len()).map_err(|error| error.in_file(path))?;
        let file = File { path: Some(path.to_owned()), text: files::read_text(path)? };
        self.depth += 1;
        let number = self.add(file, wanted)?;
        self.depth -= 1;
        self.opened.insert(key, number);
        Ok(number)
    }
}

fn wrong_kind(found: Option<&str>, wanted: &str) -> Error {
    let fix = match (found, wanted) {
        (Some("world"), "map") => "give one of the maps that it lists",
        (Some(_), "map") => "give the .tmx or .tmj map that uses it",
        _ => "save one from Tiled as XML or JSON",
    };
    Error::bad_input(match found {
        Some(found) => format!("this is a Tiled {found}, not a {wanted}; {fix}"),
        None => format!("this is not a Tiled {wanted}; {fix}"),
    })
}
