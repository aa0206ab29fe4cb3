//! The edits and questions that only a navmesh has.

use std::num::NonZeroUsize;

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::{CutData, MapHandle};

use super::WayfareMap;
use super::build::with_triangles;
use super::coordinates::{Coordinates, write_polygons};
use super::options::{Options, read_options};
use crate::error::{Error, attempt};
use crate::vector::to_xyz;

#[godot_api(secondary)]
impl WayfareMap {
    /// Cuts an outline, grown by a margin, out of a navmesh. A height above 0 says how tall it is. Returns
    /// its id, or -1 after an error.
    #[func]
    fn add_obstacle(
        &self,
        outline: Variant,
        #[opt(default = 0.0)] margin: f64,
        #[opt(default = 0.0)] height: f64,
    ) -> i64 {
        self.cut(&outline, [margin, height], MapHandle::add_obstacle)
    }

    /// Takes an obstacle away.
    #[func]
    fn remove_obstacle(&self, id: i64) -> Code {
        self.edit(|map| map.remove_obstacle(id as u64))
    }

    /// Gives a terrain class to the ground that such an obstacle would block. Returns its id, or -1.
    #[func]
    fn paint(
        &self,
        outline: Variant,
        terrain_class: GString,
        #[opt(default = 0.0)] margin: f64,
        #[opt(default = 0.0)] height: f64,
    ) -> i64 {
        self.cut(&outline, [margin, height], |map, shape| {
            map.paint(shape, &terrain_class.to_string())
        })
    }

    /// Takes paint away.
    #[func]
    fn remove_paint(&self, id: i64) -> Code {
        self.edit(|map| map.remove_paint(id as u64))
    }

    /// Adds an object to a live level, or replaces the one that has this id. The mesh changes at the next `rebake`.
    #[func]
    fn set_geometry(
        &self,
        id: GString,
        faces: PackedVector3Array,
        #[opt(default = "")] terrain_class: GString,
    ) -> Code {
        let (id, class) = (id.to_string(), terrain_class.to_string());
        self.edit(|map| {
            with_triangles(faces.as_slice(), &class, |object| map.set_geometry(&id, object))
        })
    }

    /// The same for a solid box.
    #[func]
    fn set_box(
        &self,
        id: GString,
        bounds: Aabb,
        #[opt(default = "")] terrain_class: GString,
    ) -> Code {
        let corners = [bounds.position, bounds.end()].map(to_xyz);
        self.edit(|map| map.set_box(&id.to_string(), corners, &terrain_class.to_string()))
    }

    /// Removes an object of a live level. The mesh changes at the next `rebake`.
    #[func]
    fn remove_geometry(&self, id: GString) -> Code {
        self.edit(|map| map.remove_geometry(&id.to_string()))
    }

    /// Bakes the tiles that are out of date, or at most `max_tiles` if that is above 0. Returns how many are left.
    #[func]
    fn rebake(&self, #[opt(default = 0)] max_tiles: u32) -> i64 {
        self.with(|map| Ok(map.rebake(NonZeroUsize::new(max_tiles as usize))? as i64))
    }

    /// The number of polygons that the last edit replaced.
    #[func]
    fn get_changed(&self) -> i64 {
        self.with(|map| Ok(map.changed()? as i64))
    }

    /// The column and the row of each tile.
    #[func]
    fn get_tiles(&self) -> Array<Vector2i> {
        self.with(|map| Ok(map.tiles()?.into_iter().map(Vector2i::from_array).collect()))
    }

    /// One tile as a map of its own.
    #[func]
    fn get_tile(&self, tile: Vector2i) -> Option<Gd<Self>> {
        Self::made(|| self.handle()?.tile(tile.to_array()))
    }

    /// Adds the tiles of another navmesh, in place of those with the same column and row.
    #[func]
    fn add_tiles(&self, other: Gd<Self>) -> Code {
        self.edit(|map| map.add_tiles(other.bind().handle()?))
    }

    /// Removes a tile.
    #[func]
    fn remove_tile(&self, tile: Vector2i) -> Code {
        self.edit(|map| map.remove_tile(tile.to_array()))
    }

    /// The corners of each polygon, with the obstacles cut out.
    #[func]
    fn get_polygons(&self) -> VarArray {
        self.with(|map| map.polygons().map(|all| write_polygons(map, &all.vertices, &all.sizes)))
    }

    /// Walks in a straight line along the surface. The result has `arrives`, the `point` where it ends, and
    /// the two ends of the `wall` that stopped it. Of the options, only `cost` and `radius` matter here and below.
    #[func]
    fn raycast(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> VarDictionary {
        self.with(|map| {
            let ray = map.raycast(map.read(&from)?, map.read(&to)?, &read_options(&options, map)?)?;
            let wall = map.write_all(ray.wall.as_ref().map_or(&[], |ends| ends), false);
            Ok(vdict! { "arrives" => ray.arrives, "point" => &map.write_one(ray.point), "wall" => &wall })
        })
    }

    /// Where a move ends, if it slides along the walls in its way.
    #[func]
    fn slide(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Variant {
        self.with(|map| {
            Ok(map.write_one(map.slide(
                map.read(&from)?,
                map.read(&to)?,
                &read_options(&options, map)?,
            )?))
        })
    }

    /// The closest point on the mesh, or null if the unit can stand nowhere.
    #[func]
    fn closest(&self, at: Variant, #[opt(default = Options::none())] options: Options) -> Variant {
        self.with(|map| {
            let closest = map.closest(map.read(&at)?, &read_options(&options, map)?)?;
            Ok(closest.map(|point| map.write_one(point)).unwrap_or_default())
        })
    }

    /// The height of the floor at a point, or null if there is none.
    #[func]
    fn height(&self, at: Variant, #[opt(default = Options::none())] options: Options) -> Variant {
        self.with(|map| {
            let height = map.height(map.read(&at)?, &read_options(&options, map)?)?;
            Ok(height.map(|height| height.to_variant()).unwrap_or_default())
        })
    }

    /// A uniformly random point that can be reached from `from`. The same seed gives the same point.
    #[func]
    fn random_point(
        &self,
        from: Variant,
        seed: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> Variant {
        self.with(|map| {
            Ok(map.write_one(map.random_point(
                map.read(&from)?,
                seed as u64,
                &read_options(&options, map)?,
            )?))
        })
    }
}

impl WayfareMap {
    fn cut(
        &self,
        outline: &Variant,
        [margin, height]: [f64; 2],
        add: impl FnOnce(&MapHandle, CutData) -> Result<u64, Error>,
    ) -> i64 {
        let height = (height != 0.0).then_some(height);
        let cut = |map: &MapHandle| {
            add(map, CutData { outline: &map.read_all(outline)?, margin, height })
        };
        attempt(|| self.using(cut)).map_or(-1, |id| id as i64)
    }
}
