//! A forklift across a warehouse, against OMPL's RRT*.

use wayfare_formats::{Error, Map};
use wayfare_testkit::vehicle::Driver;
use wayfare_testkit::{Rng, data};
use wayfare_vehicle::Vehicle;

use crate::peers::ompl;
use crate::report::Markdown;
use crate::timing::seconds;

/// The side of a cell, and the forklift's turning radius, length and width, in metres.
const RESOLUTION: f64 = 0.03;
const FORKLIFT: [f64; 3] = [1.2, 1.8, 0.9];
const TRIPS: usize = 8;
/// RRT* stops within this factor of wayfare's length, or after this many seconds.
const ENOUGH: f64 = 1.05;
const PATIENCE: f64 = 10.0;

pub fn speed(out: &mut Markdown, has_peers: bool) -> Result<(), Error> {
    out.header(&["Trip", "Length m", "Reversals", "ms", "RRT* s", "Its length m", "Times as fast"]);
    let Some(folder) = data::folder("vehicles") else { return Ok(()) };
    let Map::Grid(map) =
        wayfare_formats::open(folder.join("ros/nav2/warehouse.yaml"), &Default::default())?
    else {
        return Err(Error::bad_input("the warehouse is not a grid"));
    };
    let (grid, size @ [radius, length, width]) =
        (&map.grid, FORKLIFT.map(|metres| metres / RESOLUTION));
    let forklift = Vehicle::new(radius).rectangle(length, width).reverse(true);
    let is_wall = |cell| !grid.cost(cell).is_some_and(f64::is_finite);
    let (driver, mut rng) =
        (Driver { is_wall: &is_wall, footprint: forklift.footprint(), radius }, Rng::with_seed(1));
    let (mut trips, mut ours) = (Vec::new(), Vec::new());
    while trips.len() < TRIPS {
        let [from, to] = [0.0, 0.75].map(|top| {
            let [x, y] =
                [rng.f64() * grid.width() as f64, (top + 0.25 * rng.f64()) * grid.height() as f64];
            [x.round(), y.round(), f64::from(90 * rng.u32(..4))]
        });
        if driver.fits(from) && driver.fits(to) {
            let (route, time) = seconds(|| forklift.drive(grid, from, to));
            let route = route?;
            let path = route
                .path()
                .ok_or_else(|| Error::bad_input(format!("no path from {from:?} to {to:?}")))?;
            driver.check(path).map_err(Error::bad_input)?;
            let length = route.length().unwrap_or_default();
            trips.push((from, to, ENOUGH * length));
            ours.push((length, route.reversals().len(), time));
        }
    }
    let theirs = has_peers.then(|| ompl::rrt_star(grid, size, PATIENCE, &trips));
    let theirs =
        theirs.and_then(|runs| runs.inspect_err(|error| eprintln!("skipped: OMPL: {error}")).ok());
    for (nth, (length, reversals, time)) in ours.into_iter().enumerate() {
        let peer = theirs.as_ref().map_or(" | | ".into(), |runs| {
            let (took, reached) = runs[nth];
            let over = if reached.is_some_and(|reached| reached <= ENOUGH * length) {
                ""
            } else {
                "over "
            };
            let reached =
                reached.map_or("none".into(), |cells| format!("{:.1}", cells * RESOLUTION));
            format!("{took:.2} | {reached} | {over}{:.0}", took / time)
        });
        out.row(format!(
            "| {} | {:.1} | {reversals} | {:.1} | {peer} |",
            nth + 1,
            length * RESOLUTION,
            1e3 * time
        ));
    }
    Ok(())
}
