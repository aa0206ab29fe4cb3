//! Ranges and flow fields.

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::{FlowField, MapHandle, Xyz};

use super::WayfareMap;
use super::coordinates::{Coordinates, write_polygons};
use super::options::{Options, read_options};
use crate::error::{Error, attempt, code, or_blank};

#[godot_api(secondary)]
impl WayfareMap {
    /// What can be reached within a cost, from the cheapest. The result has the `points`, their `costs`,
    /// and the point before each in `toward`. On a navmesh it also has `outlines` of the ground in range.
    #[func]
    fn range(
        &self,
        from: Variant,
        max_cost: f64,
        #[opt(default = Options::none())] options: Options,
    ) -> VarDictionary {
        self.with(|map| range(map, map, (&from, max_cost), &options))
    }

    /// Makes a flow field, which leads from everywhere to a goal or to the nearest of an array of goals.
    #[func]
    fn flow(
        &self,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<WayfareFlowField>> {
        self.make_flow(&to, &options, FlowField::new)
    }

    /// The same, but it does none of the work. Call the field's `tick` in each frame.
    #[func]
    fn start_flow(
        &self,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<WayfareFlowField>> {
        self.make_flow(&to, &options, FlowField::start)
    }
}

impl WayfareMap {
    fn make_flow(
        &self,
        to: &Variant,
        options: &Options,
        make: fn(&MapHandle, &[Xyz], &wayfare_runtime::Options) -> Result<FlowField, Error>,
    ) -> Option<Gd<WayfareFlowField>> {
        self.with(|map| {
            let field = make(map, &map.read_all(to)?, &read_options(options, map)?)?;
            Ok(Some(Gd::from_object(WayfareFlowField { map: map.clone(), field })))
        })
    }
}

pub fn range(
    map: &MapHandle,
    coordinates: &dyn Coordinates,
    (from, max_cost): (&Variant, f64),
    options: &Options,
) -> Result<VarDictionary, Error> {
    let field =
        map.range(coordinates.read(from)?, max_cost, &read_options(options, coordinates)?)?;
    let mut range = vdict! {
        "points" => &coordinates.write_all(&field.points, true),
        "costs" => &PackedFloat64Array::from(field.costs),
        "toward" => &coordinates.write_all(&field.toward, true),
    };
    if let Some(on_mesh) = field.mesh_range {
        let outlines = on_mesh.outlines(max_cost)?;
        range.set("outlines", &write_polygons(coordinates, &outlines.vertices, &outlines.sizes));
    }
    Ok(range)
}

/// The next step toward a goal from every point of a map. `WayfareMap.flow` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareFlowField {
    map: MapHandle,
    field: FlowField,
}

#[godot_api]
impl WayfareFlowField {
    /// The cost from a point to the goal. It is `INF` if there is no path, and `NAN` if that is not known yet.
    #[func]
    fn get_cost(&self, at: Variant) -> f64 {
        attempt(|| self.field.at(self.map.read(&at)?)).map_or(f64::NAN, |found| found.0)
    }

    /// The next step from a point. It is the point itself at a goal, and if there is no path. Where the
    /// field is not finished it is a legal move, but may not be the best.
    #[func]
    fn get_next(&self, at: Variant) -> Variant {
        or_blank(|| Ok(self.map.write_one(self.field.next_so_far(self.map.read(&at)?)?)))
    }

    /// On a navmesh, true if the next step from a point is a link.
    #[func]
    fn takes_link(&self, at: Variant) -> bool {
        or_blank(|| self.field.takes_link(self.map.read(&at)?))
    }

    /// Repairs the field after edits of the map.
    #[func]
    fn update(&mut self) -> Code {
        code(|| self.field.update())
    }

    /// Does about this much of the work of building or repairing the field. Returns true if none is left.
    #[func]
    fn tick(&mut self, work: u32) -> bool {
        or_blank(|| self.field.tick(work.into()).map(|_| self.field.is_finished()))
    }
}
