//! The search for a vehicle's route, in one call or spread over frames.

use godot::builtin::VariantType;
use godot::prelude::*;
use wayfare_runtime::handles::MapHandle;
use wayfare_runtime::{Drive, VehicleSettings};

use super::WayfareMap;
use super::coordinates::read_vector;
use super::options::{Options, number, set_option};
use super::vehicle_route::WayfareVehicleRoute;
use crate::error::{Error, invalid_option};

#[godot_api(secondary)]
impl WayfareMap {
    /// Finds a route that a vehicle can drive on a grid of squares. A pose is a `Vector3` of x, y and a heading in
    /// degrees from +x toward +y. With a `turning_radius` of 0, it turns on the spot.
    ///
    /// The option `footprint` is a `Vector2` of a length and a width, or an array of a polygon's corners. The others are
    /// `reverse`, `reverse_penalty`, `reversal_penalty`, `within_degrees`, `within`, `cost`, `max_expansions` and
    /// `max_memory`.
    #[func]
    fn drive(
        &self,
        from: Variant,
        to: Variant,
        turning_radius: f64,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<WayfareVehicleRoute> {
        self.using(|map| Ok(begin(map, &from, &to, turning_radius, &options)?.run()))
            .map_or_else(WayfareVehicleRoute::refused, |route| WayfareVehicleRoute::new(&route))
    }

    /// Begins the search of `drive`, to run in steps on the map as it is now.
    #[func]
    fn vehicle_search(
        &self,
        from: Variant,
        to: Variant,
        turning_radius: f64,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<WayfareVehicleSearch>> {
        self.with(|map| {
            let drive = begin(map, &from, &to, turning_radius, &options)?;
            Ok(Some(Gd::from_object(WayfareVehicleSearch { drive })))
        })
    }
}

fn begin(
    map: &MapHandle,
    from: &Variant,
    to: &Variant,
    turning_radius: f64,
    given: &Options,
) -> Result<Drive, Error> {
    let (mut settings, mut options) = (VehicleSettings::new(turning_radius), Default::default());
    for (name, value) in given.iter().filter(|(_, value)| !value.is_nil()) {
        let refuse = |form| invalid_option(format!("{name} cannot be {value}; use {form}"));
        let amount = || number(&value).ok_or_else(|| refuse("a number"));
        match name.as_str() {
            "footprint" => settings.set_footprint(&footprint(&value).ok_or_else(|| {
                refuse("a Vector2 of a length and a width, or an array of three or more corners")
            })?)?,
            "reverse" => settings.reverse = value.try_to().map_err(|_| refuse("true or false"))?,
            "reverse_penalty" => settings.reverse_penalty = amount()?,
            "reversal_penalty" => settings.reversal_penalty = amount()?,
            "within_degrees" => settings.within_degrees = amount()?,
            _ => set_option(&mut options, &name, &value, map)?,
        }
    }
    Drive::on_handle(map, &settings, pose(from)?, pose(to)?, &options)
}

fn pose(given: &Variant) -> Result<[f64; 3], Error> {
    read_vector(given, 3).map_err(|_| {
        Error::bad_input(format!("{given} is not a pose; use a Vector3 of x, y and degrees"))
    })
}

/// A length and a width, or the x and y of each corner.
fn footprint(given: &Variant) -> Option<Vec<f64>> {
    let pair = |vector: Variant| read_vector(&vector, 2).ok().map(|[x, y, _]| [x, y]);
    if ![VariantType::ARRAY, VariantType::PACKED_VECTOR2_ARRAY].contains(&given.get_type()) {
        return pair(given.clone()).map(Vec::from);
    }
    let corners = given.try_to_relaxed::<AnyArray>().ok().filter(|corners| corners.len() >= 3)?;
    corners.iter_shared().map(pair).collect::<Option<Vec<_>>>().map(Vec::into_flattened)
}

/// Finds a vehicle's route a little at a time. `WayfareMap.vehicle_search` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareVehicleSearch {
    drive: Drive,
}

#[godot_api]
impl WayfareVehicleSearch {
    /// Does about this much work, and returns true once the search has ended or spent a budget. 25,000 takes about a
    /// millisecond.
    #[func]
    fn step(&mut self, work: u32) -> bool {
        self.drive.step(work.into())
    }

    /// The route as it stands.
    #[func]
    fn get_route(&self) -> Gd<WayfareVehicleRoute> {
        WayfareVehicleRoute::new(&self.drive.route())
    }
}
