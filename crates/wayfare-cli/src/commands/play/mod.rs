//! `wayfare play`: the playground, served or written out.

mod server;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use serde_json::json;
use wayfare_formats::prepared;
use wayfare_runtime::{Error, check_playable};

use crate::args::PlayArgs;
use crate::args::map::MapArgs;
use crate::output::{self, Exit, Failure, Output};

// Defines `PAGES` and `ENGINE`. If the engine was not built, `ENGINE` says how to build it.
include!(concat!(env!("OUT_DIR"), "/playground.rs"));

/// The map that the site opens with, if it has one.
const OPENING: &str = "opening.wayfare";

/// The files of the site, by their paths in it.
pub type Site = BTreeMap<&'static str, Cow<'static, [u8]>>;

pub fn run(args: &PlayArgs, out: &mut Output) -> Result<Exit, Failure> {
    let site = site(args.map.as_ref())?;
    if let Some(folder) = &args.export {
        export(&site, folder)?;
        out.line(format_args!("wrote {} files to {}", site.len(), folder.display()))?;
        return Ok(Exit::Done);
    }
    let (address, server) = server::start(site, args.port)?;
    let url = format!("http://{address}/");
    out.line(&url)?;
    out.flush()?;
    if !args.no_open && open::that_detached(&url).is_err() {
        output::warn("cannot open a browser; open that address in one");
    }
    server.join().map_err(|error| Error::bad_input(format!("{error}; start it again")))?;
    Ok(Exit::Done)
}

fn site(map: Option<&MapArgs>) -> Result<Site, Error> {
    let [engine, readers] = ENGINE.map_err(|step| {
        Error::bad_input(format!(
            "this wayfare was built without the playground's WebAssembly engine; {step}. To use one \
             built by another toolchain, set WAYFARE_WASM to its path when you install"
        ))
    })?;
    let files = PAGES.iter().copied().chain([("wayfare.wasm", engine), ("readers.wasm", readers)]);
    let mut site: Site = files.map(|(name, bytes)| (name, bytes.into())).collect();
    if let Some(args) = map {
        let name = args.map.file_name().unwrap_or_default().to_string_lossy();
        let map = args.open(&Default::default())?;
        check_playable(&map).map_err(|error| error.in_file(&args.map))?;
        let bytes = prepared::write(&map)?;
        // The page keeps the work on this map for as long as the map stays the same.
        let id = BuildHasherDefault::<DefaultHasher>::default().hash_one(&bytes).to_string();
        site.insert(
            "opening.json",
            json!({"name": name, "id": id}).to_string().into_bytes().into(),
        );
        site.insert(OPENING, bytes.into());
    }
    Ok(site)
}

fn export(site: &Site, folder: &Path) -> Result<(), Error> {
    let is_empty = !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if !is_empty && !folder.join("wayfare.wasm").exists() {
        let message = "it holds other files, which the site might replace; name a new folder";
        return Err(Error::bad_input(message).in_file(folder));
    }
    // The map of an earlier export must not stay published.
    let earlier = folder.join(OPENING);
    if !site.contains_key(OPENING) && earlier.exists() {
        fs::remove_file(&earlier).map_err(|error| Error::io(&earlier, &error))?;
    }
    site.iter().try_for_each(|(name, bytes)| {
        let file = folder.join(name);
        fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&file, bytes))
            .map_err(|error| Error::io(&file, &error))
    })
}
