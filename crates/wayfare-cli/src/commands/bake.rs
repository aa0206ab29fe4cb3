//! `wayfare bake`: making a navmesh.

use wayfare::NavMesh;
use wayfare_bake::{Bake, Outline};
use wayfare_formats::outline::FloorPlan;
use wayfare_formats::{GridMap, Level, Map};
use wayfare_runtime::Error;

use crate::args::BakeArgs;
use crate::export::Export;
use crate::output::{self, Exit, Failure, Output, monitored};

type Setter = fn(Bake, f64) -> Bake;

pub fn run(args: &BakeArgs, out: &mut Output) -> Result<Exit, Failure> {
    let export = Export::new(&args.output, &args.level)?;
    let mesh = bake(args).map_err(|error| error.in_file(&args.level.map))?;
    export.finish(&args.level.complete(mesh)?, args.json, out)
}

fn bake(args: &BakeArgs) -> Result<Map, Error> {
    let all: [(&str, Option<f64>, Setter); 6] = [
        ("radius", args.radius, Bake::radius),
        ("height", args.height, Bake::height),
        ("climb", args.climb, Bake::climb),
        ("slope", args.slope, Bake::slope),
        ("cell-size", args.cell_size, Bake::cell_size),
        ("cell-height", args.cell_height, Bake::cell_height),
    ];
    let given = || all.iter().filter_map(|&(name, value, set)| Some((name, value?, set)));
    let flat = |make: &dyn Fn(f64) -> Result<NavMesh, wayfare::Error>| {
        for (name, ..) in given().filter(|setting| setting.0 != "radius") {
            output::warn(format_args!("--{name} has no effect on a flat map"));
        }
        Ok(Map::Mesh(make(args.radius.unwrap_or(0.0))?.into()))
    };
    match args.level.open_level()? {
        Level::Geometry(geometry) => {
            if !geometry.fences().is_empty() {
                output::warn("fences have no effect on a level that is baked; model them as walls");
            }
            let bake = given().fold(Bake::new(), |bake, (_, value, set)| set(bake, value));
            Ok(Map::Mesh(
                monitored(|monitor| bake.level_with(geometry.triangles(), monitor))?.into(),
            ))
        }
        Level::Plan(plan) => {
            flat(&|radius| monitored(|monitor| outline(&plan).bake_with(radius, monitor)))
        }
        Level::Map(Map::Grid(map)) if map.moves.is_none() => {
            flat(&|radius| bake_grid(&map, radius))
        }
        Level::Map(mesh @ Map::Mesh(_)) => {
            for (name, ..) in given() {
                output::warn(format_args!(
                    "--{name} has no effect on a map that is a navmesh already"
                ));
            }
            Ok(mesh)
        }
        Level::Map(Map::Grid(_) | Map::Voxels(_) | Map::Graph(_)) | Level::Patches(_) => {
            Err(Error::bad_input(
                "a navmesh cannot be made from this kind of map; give an OBJ or glTF model, an outline or a grid of squares",
            ))
        }
    }
}

/// If the map is in metres, so are the radius and the mesh.
fn bake_grid(GridMap { grid, axes, .. }: &GridMap, radius: f64) -> Result<NavMesh, wayfare::Error> {
    if !axes.is_plain() && !axes.is_in_metres() {
        output::warn("the navmesh has the grid's own cells for its coordinates, not the file's");
    }
    if grid.links().next().is_some() {
        output::warn("the grid's links are left out of the navmesh; add them with --link");
    }
    monitored(|monitor| {
        if radius == 0.0 && !grid.has_passages() && !axes.is_in_metres() {
            return NavMesh::from_grid_with(grid, monitor);
        }
        let mut floor = Outline::from_grid_with(grid, monitor.part(0.0, 0.1))?;
        if axes.is_in_metres() {
            // Whole numbers are the corners of cells in an outline, and their centres in `point`.
            floor = floor.transform(|corner| axes.point(corner.map(|at| at - 0.5)));
        }
        floor.bake_with(radius, monitor.part(0.1, 1.0))
    })
}

fn outline(plan: &FloorPlan) -> Outline {
    let floor = Outline::new(plan.outline.clone());
    let floor = plan.obstacles.iter().cloned().fold(floor, Outline::obstacle);
    plan.areas.iter().fold(floor, |floor, (class, corners)| floor.area(*class, corners.clone()))
}
