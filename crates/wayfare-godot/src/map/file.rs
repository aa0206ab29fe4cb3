//! Opening and saving maps, and `.wayfare` files as Godot's resources.

use std::path::PathBuf;
use std::sync::Mutex;

use godot::classes::{
    FileAccess, IResourceFormatLoader, IResourceFormatSaver, ProjectSettings, ResourceFormatLoader,
    ResourceFormatSaver, ResourceLoader, ResourceSaver,
};
use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::MapHandle;

use super::WayfareMap;
use super::options::{Options, borrowed};
use crate::error::{Error, warn};

const EXTENSION: &str = "wayfare";
const CLASS: &str = "WayfareMap";

#[godot_api(secondary)]
impl WayfareMap {
    /// Opens a file of any format that wayfare reads, with options such as `{"walls": "Houses"}`. In an
    /// exported game, a file in the pack cannot refer to other files.
    #[func]
    fn open(path: GString, #[opt(default = Options::none())] reading: Options) -> Option<Gd<Self>> {
        Self::made(|| open(&path, &reading))
    }

    /// Reads the contents of such a file. Its name helps to tell the format.
    #[func]
    fn read(
        contents: PackedByteArray,
        #[opt(default = "")] name: GString,
        #[opt(default = Options::none())] reading: Options,
    ) -> Option<Gd<Self>> {
        Self::made(|| read(name.to_string().into(), &contents, &reading))
    }

    /// Writes a `.wayfare` file, completely or not at all.
    #[func]
    fn save(&self, path: GString) -> Code {
        self.edit(|map| map.write(&on_disk(&path), &map.save()?))
    }
}

fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

fn open(path: &GString, reading: &Options) -> Result<MapHandle, Error> {
    let file = on_disk(path);
    // The files of an exported game are in a pack, which only Godot can read. A pack also overrides the disk.
    let is_packed = path.begins_with("res://") && !(is_editor_build() && file.exists());
    if is_packed && FileAccess::file_exists(path) {
        return read(path.to_string().into(), &FileAccess::get_file_as_bytes(path), reading);
    }
    MapHandle::open(&file, None, borrowed(&reading.texts())).map(with_warnings)
}

fn is_editor_build() -> bool {
    godot::classes::Os::singleton().has_feature("editor")
}

pub fn read(name: PathBuf, bytes: &PackedByteArray, reading: &Options) -> Result<MapHandle, Error> {
    MapHandle::open(&name, Some(bytes.as_slice()), borrowed(&reading.texts())).map(with_warnings)
}

fn with_warnings((map, warnings): (MapHandle, Vec<String>)) -> MapHandle {
    warn(warnings);
    map
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
struct WayfareMapLoader;

#[godot_api]
impl IResourceFormatLoader for WayfareMapLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into()].into()
    }

    fn handles_type(&self, name: StringName) -> bool {
        name == CLASS || name == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if path.get_extension().to_lower() == EXTENSION { CLASS.into() } else { GString::new() }
    }

    fn load(&self, path: GString, _: GString, _: bool, _: i32) -> Variant {
        let map = WayfareMap::made(|| open(&path, &Options::none()));
        map.map_or(Code::ERR_FILE_CORRUPT.to_variant(), |map| map.to_variant())
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatSaver)]
struct WayfareMapSaver;

#[godot_api]
impl IResourceFormatSaver for WayfareMapSaver {
    fn recognize(&self, resource: Option<Gd<Resource>>) -> bool {
        as_map(resource).is_some()
    }

    fn get_recognized_extensions(&self, resource: Option<Gd<Resource>>) -> PackedStringArray {
        as_map(resource).map(|_| GString::from(EXTENSION)).into_iter().collect()
    }

    fn save(&mut self, resource: Option<Gd<Resource>>, path: GString, _: u32) -> Code {
        as_map(resource).map_or(Code::ERR_INVALID_PARAMETER, |map| map.bind().save(path))
    }
}

fn as_map(resource: Option<Gd<Resource>>) -> Option<Gd<WayfareMap>> {
    resource?.try_cast().ok()
}

/// The loader and the saver, which Godot keeps alive.
static REGISTERED: Mutex<Option<[InstanceId; 2]>> = Mutex::new(None);

pub fn register_file_format() {
    let (loader, saver) = (WayfareMapLoader::new_gd(), WayfareMapSaver::new_gd());
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    ResourceSaver::singleton().add_resource_format_saver(&saver);
    if let Ok(mut registered) = REGISTERED.lock() {
        *registered = Some([loader.instance_id(), saver.instance_id()]);
    }
}

/// Godot removes only the formats that scripts add, so these would outlive their library.
pub fn unregister_file_format() {
    let Some([loader, saver]) = REGISTERED.lock().ok().and_then(|mut ids| ids.take()) else {
        return;
    };
    if let Ok(loader) = Gd::<ResourceFormatLoader>::try_from_instance_id(loader) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
    if let Ok(saver) = Gd::<ResourceFormatSaver>::try_from_instance_id(saver) {
        ResourceSaver::singleton().remove_resource_format_saver(&saver);
    }
}
