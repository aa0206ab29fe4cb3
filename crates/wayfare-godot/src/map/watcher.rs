//! `WayfarePathWatcher`.

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::PathWatcher;

use super::WayfareMap;
use super::coordinates::Coordinates;
use super::options::{Options, read_options};
use crate::error::{code, or_blank};

#[godot_api(secondary)]
impl WayfareMap {
    /// Makes a watcher, which says what paths the edits of this map have broken.
    #[func]
    fn watcher(&self) -> Option<Gd<WayfarePathWatcher>> {
        self.with(|map| {
            Ok(Some(Gd::from_object(WayfarePathWatcher { inner: PathWatcher::new(map)? })))
        })
    }
}

/// Says what paths the edits of a map have broken. `WayfareMap.watcher` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfarePathWatcher {
    inner: PathWatcher,
}

#[godot_api]
impl WayfarePathWatcher {
    /// Watches a path for the unit that the options describe, in place of any that has this key.
    #[func]
    fn watch(
        &mut self,
        key: i64,
        path: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Code {
        let map = self.inner.handle().clone();
        code(|| self.inner.watch(key as u64, &map.read_all(&path)?, &read_options(&options, &map)?))
    }

    /// Says that the unit has reached the point at this index, so the path before it no longer matters.
    #[func]
    fn reached(&mut self, key: i64, index: u32) {
        self.inner.reached(key as u64, index as usize);
    }

    /// Stops watching a path.
    #[func]
    fn forget(&mut self, key: i64) {
        self.inner.forget(key as u64);
    }

    /// True if this key has a path that is watched.
    #[func]
    fn is_watched(&self, key: i64) -> bool {
        self.inner.is_watched(key as u64)
    }

    /// For the key of each path that is broken now, the index of the break. Those are no longer watched.
    #[func]
    fn poll(&mut self) -> VarDictionary {
        let mut broken = VarDictionary::new();
        for (key, index) in or_blank(|| self.inner.poll()) {
            broken.set(key as i64, index as i64);
        }
        broken
    }
}
