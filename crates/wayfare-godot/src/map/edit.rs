//! The edits that every kind of map has. An edit that is refused changes nothing.

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::{Ground, LinkData};

use super::WayfareMap;
use super::coordinates::Coordinates;
use super::options::number;
use crate::error::Error;

#[godot_api(secondary)]
impl WayfareMap {
    /// Changes a cell or an array of cells, to a character of a text grid or to a cost.
    #[func]
    fn set_cells(&self, cells: Variant, terrain: Variant) -> Code {
        self.edit(|map| map.set(&map.read_all(&cells)?, read_terrain(&terrain)?))
    }

    /// Changes a rectangle of cells or a box of voxels.
    #[func]
    fn fill(&self, first: Variant, size: Variant, terrain: Variant) -> Code {
        self.edit(|map| map.fill(map.read(&first)?, map.read(&size)?, read_terrain(&terrain)?))
    }

    /// Adds a move between any two points, such as a teleporter or a ladder. Answers name it by its id.
    /// The option `cost` prices or blocks it by its class, which is one letter.
    #[func]
    fn link(
        &self,
        from: Variant,
        to: Variant,
        cost: f64,
        #[opt(default = "")] id: GString,
        #[opt(default = "")] link_class: GString,
        #[opt(default = false)] both_ways: bool,
    ) -> Code {
        let [id, class] = [id, link_class].map(|text| (!text.is_empty()).then(|| text.to_string()));
        let data = LinkData { id: id.as_deref(), class: class.as_deref(), both_ways };
        self.edit(|map| map.add_link([map.read(&from)?, map.read(&to)?], cost, data))
    }

    /// Removes the link that has this id.
    #[func]
    fn remove_link(&self, id: GString) -> Code {
        self.edit(|map| map.remove_link(&id.to_string()))
    }

    /// Removes the links, or the arc of a graph, from one point to another.
    #[func]
    fn unlink(&self, from: Variant, to: Variant) -> Code {
        self.edit(|map| map.unlink([map.read(&from)?, map.read(&to)?]))
    }

    /// Makes the way between two neighbouring cells `open`, `closed` or `one-way`.
    #[func]
    fn set_passage(&self, from: Variant, to: Variant, state: GString) -> Code {
        self.edit(|map| map.set_passage([map.read(&from)?, map.read(&to)?], &state.to_string()))
    }
}

fn read_terrain(terrain: &Variant) -> Result<Ground, Error> {
    let character = || terrain.to_string().parse().ok().map(Ground::Character);
    number(terrain).map(Ground::Cost).or_else(character).ok_or_else(|| {
        Error::bad_input(format!(
            r##"the terrain cannot be {terrain}; use a cost, or one character such as "#""##
        ))
    })
}
