//! Two hundred units cross a map whose door moves while they walk.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use wayfare::{Cell, Grid};
use wayfare_bevy::{Path, PathBudget, PathMap, PathRequest, WayfarePlugin};

const GOAL: Cell = [99, 50];

#[derive(Component)]
struct Unit(Cell);

fn request(from: Cell) -> PathRequest {
    PathRequest::new(wayfare::Query::new(from, GOAL))
}

/// Each unit takes a step, or asks again if its next cell has become a wall.
fn walk(mut commands: Commands, map: Res<PathMap>, mut units: Query<(Entity, &mut Unit, &Path)>) {
    for (entity, mut unit, path) in &mut units {
        match path.points().iter().skip_while(|&&cell| cell != unit.0).nth(1) {
            Some(&next) if map.cost(next).is_some() => unit.0 = next,
            Some(_) => _ = commands.entity(entity).remove::<Path>().insert(request(unit.0)),
            None => commands.entity(entity).despawn(),
        }
    }
}

fn main() -> Result<(), wayfare::Error> {
    let mut app = App::new();
    app.add_plugins(WayfarePlugin::<Grid>::default())
        .insert_resource(PathMap(Grid::from_walls(100, 200, |[x, y]| x == 50 && y != 10)?))
        .insert_resource(PathBudget::Work(2_000))
        .add_systems(Update, walk);
    for y in 0..200 {
        app.world_mut().spawn((Unit([0, y]), request([0, y])));
    }
    for frame in 1.. {
        if frame == 20 {
            let mut map = app.world_mut().resource_mut::<PathMap>();
            map.set([50, 10], '#')?;
            map.set([50, 150], '.')?;
        }
        app.update();
        if app.world_mut().query::<&Unit>().iter(app.world()).len() == 0 {
            println!("all arrived by frame {frame}");
            break;
        }
    }
    Ok(())
}
