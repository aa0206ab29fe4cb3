//! What Godot calls when it loads and unloads the extension.
#![expect(unsafe_code, reason = "Godot calls the extension through a C interface")]

use godot::prelude::*;

use crate::{astar, map, scene};

struct Wayfare;

// SAFETY: Godot keeps the rules of its own extension interface.
#[gdextension]
unsafe impl ExtensionLibrary for Wayfare {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            astar::register_enums();
            scene::register_enums();
            map::register_file_format();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            map::unregister_file_format();
        }
    }
}
