//! Loads a map with the `tiled` crate, and adds what that crate lacks: JSON, limits and line
//! numbers.
//!
//! The crate never opens a file. Each file is read and validated here, and then rewritten as
//! minimal XML. The crate asks for these documents by index and not by path.

mod data;
mod element;
mod json;
mod keys;
mod location;
mod members;
mod rewrite;
mod schema;
mod side_tables;
mod xml;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::data::{Chunk, ID_BITS, THIRD_TURN};
use self::location::Location;
pub use self::location::quoted;
use self::location::{File, RESAVE};
pub use self::schema::parse_bool;
pub use self::side_tables::{Property, SideTables};
use super::limits::{Budget, MAX_FILE_NESTING};
use crate::error::Error;
use crate::input::companions::Companions;

/// What kind of Tiled file a text is: a map, a tileset, a template or a world.
pub fn kind(text: &str) -> Option<&'static str> {
    match text.trim_start().as_bytes().first()? {
        b'<' => xml::root(text),
        b'{' => json::root(text),
        _ => None,
    }
}

pub fn load(
    text: &str,
    path: Option<&Path>,
    companions: &Companions,
) -> Result<(tiled::Map, SideTables), Error> {
    let mut loader = Loader {
        companions: companions.clone(),
        tables: SideTables::default(),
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
    loader.text.spend(text.len() as u64)?;
    let map = loader.add(File { path: path.map(Path::to_owned), text: text.to_owned() }, "map")?;
    let map = tiled::Loader::with_reader(Documents(&loader.documents))
        .load_tmx_map(map.to_string())
        .map_err(|error| Error::bad_input(format!("{error}; {RESAVE}")))?;
    Ok((map, loader.tables))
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

/// The result of resolving a reference to another file.
#[derive(Clone)]
enum Link {
    /// The index of its document.
    Read(usize),
    Missing(Rc<Error>),
}

struct Loader {
    companions: Companions,
    tables: SideTables,
    /// The XML that the crate reads.
    documents: Vec<String>,
    /// Keyed by the referring file, the path as it is written there, and the expected kind of file.
    links: HashMap<(Option<PathBuf>, String, &'static str), Link>,
    opened: HashMap<(PathBuf, &'static str), usize>,
    /// The length of the chain of files that are being read.
    depth: usize,
    text: Budget,
    files: Budget,
    tilesets: Budget,
    layers: Budget,
    elements: Budget,
    description: Budget,
    tiles: Budget,
}

impl Loader {
    /// Converts a file to a document, and returns its index.
    fn add(&mut self, file: File, wanted: &'static str) -> Result<usize, Error> {
        let file = Rc::new(file);
        let found = kind(&file.text);
        let is_json = file.text.trim_start().starts_with('{');
        if found != Some(wanted) {
            if is_json {
                json::whole(&file)?;
            }
            return Err(file.add_path(wrong_kind(found, wanted)));
        }
        let mut root = match is_json {
            true => json::parse(&file, wanted, &mut self.elements)?,
            false => xml::parse(&file, &mut self.elements)?,
        };
        rewrite::rewrite(&mut root, &file, self)?;
        let number = side_tables::add(&mut self.documents, root.to_string());
        self.copy(number).map_err(|error| file.add_path(error))?;
        Ok(number)
    }

    /// Charges the budget for one copy of a document. The crate copies a template for each use.
    fn copy(&mut self, document: usize) -> Result<(), Error> {
        self.description.spend(self.documents[document].len() as u64)
    }

    /// Resolves a reference to a file, and reads the file if it is new.
    fn follow(
        &mut self,
        source: &str,
        wanted: &'static str,
        from: &Location,
    ) -> Result<Link, Error> {
        let key = (from.file.path.clone(), source.to_owned(), wanted);
        if let Some(link) = self.links.get(&key) {
            return Ok(link.clone());
        }
        self.files.spend(1).map_err(|error| from.locate(error))?;
        let link = match self.companions.find(from.file.path.as_deref(), source.as_ref()) {
            Ok(path) => Link::Read(self.open(&path, wanted, from)?),
            Err(error) => Link::Missing(Rc::new(error)),
        };
        self.links.insert(key, link.clone());
        Ok(link)
    }

    fn open(&mut self, path: &Path, wanted: &'static str, from: &Location) -> Result<usize, Error> {
        let key = (path.canonicalize().unwrap_or_else(|_| path.to_owned()), wanted);
        if let Some(&number) = self.opened.get(&key) {
            return Ok(number);
        } else if self.depth == MAX_FILE_NESTING {
            return Err(from.locate(Error::bad_input(format!(
                "files refer to one another in a circle, or more than {MAX_FILE_NESTING} deep; detach this {wanted}"
            ))));
        }
        self.text.spend(self.companions.size(path)?).map_err(|error| error.in_file(path))?;
        let file = File { path: Some(path.to_owned()), text: self.companions.text(path)? };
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
