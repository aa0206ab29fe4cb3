//! `wayfare bake`: making a navmesh.

use wayfare::NavMesh;
use wayfare_api::Error;
use wayfare_bake::{Bake, Outline};
use wayfare_formats::outline::FloorPlan;
use wayfare_formats::{Level, Map};

use crate::args::BakeArgs;
use crate::export::Export;
use crate::output::{self, Exit, Failure, Output};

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
            let bake = given().fold(Bake::new(), |bake, (_, value, set)| set(bake, value));
            Ok(Map::Mesh(bake.level(geometry.triangles())?.into()))
        }
        Level::Plan(plan) => flat(&|radius| outline(&plan).bake(radius)),
        Level::Map(Map::Grid(map)) if map.moves.is_none() => flat(&|radius| {
            if !map.axes.is_plain() {
                output::warn(
                    "the navmesh has the grid's own cells for its coordinates, not the file's",
                );
            }
            if radius == 0.0 {
                NavMesh::from_grid(&map.grid)
            } else {
                Outline::from_grid(&map.grid)?.bake(radius)
            }
        }),
        Level::Map(mesh @ Map::Mesh(_)) => {
            for (name, ..) in given() {
                output::warn(format_args!(
                    "--{name} has no effect on a map that is a navmesh already"
                ));
            }
            Ok(mesh)
        }
        _ => Err(Error::bad_input(
            "a navmesh cannot be made from this kind of map; give an OBJ or glTF model, an outline or a grid of squares",
        )),
    }
}

fn outline(plan: &FloorPlan) -> Outline {
    let floor = Outline::new(plan.outline.clone());
    let floor = plan.obstacles.iter().cloned().fold(floor, Outline::obstacle);
    plan.areas.iter().fold(floor, |floor, (class, corners)| floor.area(*class, corners.clone()))
}
