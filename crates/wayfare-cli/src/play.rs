//! `wayfare play`: the playground, served or written out.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use wayfare_api::Error;
use wayfare_formats::prepared;

use crate::map_args::MapArgs;
use crate::output::{self, Exit, Failure, Output};
use crate::play_server;

// `PAGES`, and `ENGINE` or else the step that would provide it.
include!(concat!(env!("OUT_DIR"), "/playground.rs"));

/// The files of the site, by their paths in it.
pub type Site = BTreeMap<&'static str, Cow<'static, [u8]>>;

#[derive(Args)]
#[command(mut_arg("map", |arg| {
    arg.required(false).help("The grid, graph or navmesh to begin with, in any format that `path` takes")
}))]
pub struct PlayArgs {
    /// The port on 127.0.0.1 to serve on; 0 is any that is free [default: 8642 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Write the playground to this folder as a static site, and do not serve it
    #[arg(long, value_name = "DIR", conflicts_with = "port")]
    export: Option<PathBuf>,
    #[command(flatten)]
    map: Option<MapArgs>,
}

pub fn run(args: &PlayArgs, out: &mut Output) -> Result<Exit, Failure> {
    let site = site(args.map.as_ref())?;
    if let Some(folder) = &args.export {
        export(&site, folder)?;
        out.line(format_args!("wrote {} files to {}", site.len(), folder.display()))?;
        return Ok(Exit::Done);
    }
    let (address, server) = play_server::start(site, args.port)?;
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
    let engine = ENGINE.map_err(|step| {
        Error::bad_input(format!(
            "this wayfare was built without the playground's WebAssembly engine; {step}. To use one \
             built by another toolchain, set WAYFARE_WASM to its path when you install"
        ))
    })?;
    let files = PAGES.iter().copied().chain([("wayfare.wasm", engine)]);
    let mut site: Site = files.map(|(name, bytes)| (name, bytes.into())).collect();
    if let Some(args) = map {
        let name = args.map.file_name().unwrap_or_default().to_string_lossy();
        site.insert("opening.json", json!({"name": name}).to_string().into_bytes().into());
        site.insert("opening.wayfare", prepared::write(&args.open(&Default::default())?)?.into());
    }
    Ok(site)
}

fn export(site: &Site, folder: &Path) -> Result<(), Error> {
    let is_empty = !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if !is_empty && !folder.join("wayfare.wasm").exists() {
        let message = "it holds other files, which the site might replace; name a new folder";
        return Err(Error::bad_input(message).in_file(folder));
    }
    site.iter().try_for_each(|(name, bytes)| {
        let file = folder.join(name);
        fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&file, bytes))
            .map_err(|error| Error::io(&file, &error))
    })
}
