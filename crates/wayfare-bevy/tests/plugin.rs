//! The plugin in a headless app.

use bevy_app::{App, PostUpdate};
use bevy_ecs::prelude::*;
use wayfare::{Algorithm, Cell, FlowField, GraphBuilder, Grid, NavMesh, Query};
use wayfare_bevy::{
    Flow, FlowPlugin, Path, PathBroken, PathBudget, PathMap, PathRequest, PathSystems, WatchPath,
    WayfarePlugin, WorldMap,
};

fn app() -> App {
    let mut app = App::new();
    let grid = Grid::from_walls(64, 64, |[x, y]| x == 32 && y > 0).unwrap();
    app.add_plugins(WayfarePlugin::<Grid>::default()).insert_resource(PathMap(grid));
    app
}

fn ask(to: Cell, algorithm: Algorithm) -> PathRequest {
    PathRequest::new(Query::new([0, 63], to).algorithm(algorithm))
}

/// The frames until an entity's request is answered, and the answer.
fn wait<M: WorldMap>(app: &mut App, entity: Entity) -> (usize, Path<M>) {
    let answered = |_: &usize| {
        app.update();
        app.world().get::<PathRequest<M>>(entity).is_none()
    };
    ((1..1000).find(answered).unwrap(), app.world().get::<Path<M>>(entity).unwrap().clone())
}

#[test]
fn the_budget_spreads_a_search_over_frames_and_leaves_its_answer_alone() {
    let [(quick, whole), (slow, sliced)] = [1 << 20, 100].map(|work| {
        let mut app = app();
        let entity = app
            .insert_resource(PathBudget::Work(work))
            .world_mut()
            .spawn(ask([63, 63], Algorithm::Dijkstra))
            .id();
        wait::<Grid>(&mut app, entity)
    });
    assert!(quick == 1 && slow > 20);
    assert_eq!((whole.points(), whole.points().last()), (sliced.points(), Some(&[63, 63])));
}

#[test]
fn a_watched_path_is_marked_when_it_breaks_ahead_of_its_unit() {
    let mut app = app();
    let request = || (ask([9, 63], Algorithm::Auto), WatchPath::default());
    let [behind, past, gone] = [(); 3].map(|()| app.world_mut().spawn(request()).id());
    wait::<Grid>(&mut app, behind);
    app.world_mut().get_mut::<WatchPath>(past).unwrap().reached = 5;
    app.world_mut().despawn(gone);
    app.world_mut().resource_mut::<PathMap>().set([4, 63], '#').unwrap();
    app.update();
    let broken =
        |app: &App, entity| app.world().get::<PathBroken>(entity).map(|broken| broken.index);
    assert_eq!([behind, past].map(|entity| broken(&app, entity)), [Some(4), None]);
    app.world_mut().entity_mut(behind).insert(request().0);
    wait::<Grid>(&mut app, behind);
    assert_eq!(broken(&app, behind), None);
}

#[test]
fn flow_fields_share_the_budget_and_follow_edits() {
    let mut app = app();
    app.add_plugins(FlowPlugin::<FlowField>::default()).insert_resource(PathBudget::Work(1000));
    let field =
        FlowField::start(&app.world().resource::<PathMap>().0, &[[0, 63]], |query| query).unwrap();
    let flows = [(); 2].map(|()| app.world_mut().spawn(Flow::new(field.clone())).id());
    let frames_to_finish = |app: &mut App| {
        (1..99).find(|_| {
            app.update();
            flows.iter().all(|&flow| app.world().get::<Flow>(flow).unwrap().is_finished())
        })
    };
    assert!(frames_to_finish(&mut app) > Some(8));
    app.world_mut().resource_mut::<PathMap>().set([32, 63], '.').unwrap();
    assert!(frames_to_finish(&mut app).is_some());
    assert_eq!(app.world().get::<Flow>(flows[1]).unwrap().cost([63, 63]), Some(63.0));
}

#[test]
fn a_request_can_be_replaced_withdrawn_or_refused() {
    let mut app = app();
    app.insert_resource(PathBudget::Work(100));
    let [replaced, removed, despawned] =
        [(); 3].map(|()| app.world_mut().spawn(ask([63, 63], Algorithm::Dijkstra)).id());
    app.update();
    app.world_mut().entity_mut(replaced).insert(ask([1, 63], Algorithm::Auto));
    app.world_mut().entity_mut(removed).remove::<PathRequest>();
    app.world_mut().despawn(despawned);
    assert_eq!(wait::<Grid>(&mut app, replaced).1.points(), [[0, 63], [1, 63]]);
    (0..200).for_each(|_| app.update());
    assert!(app.world().get::<Path>(removed).is_none());
    for query in [Query::new([0, 0], [99, 0]), Query::new([0, 0], [1, 0]).weight(-1.0)] {
        let entity = app.world_mut().spawn(PathRequest::<Grid>::new(query)).id();
        assert!(wait::<Grid>(&mut app, entity).1.0.is_err());
    }
}

#[test]
fn an_entity_keeps_its_planner_through_an_edit() {
    let mut app = app();
    let entity = app.world_mut().spawn(ask([63, 63], Algorithm::DStarLite)).id();
    let first = wait::<Grid>(&mut app, entity).1;
    app.update();
    app.world_mut().resource_mut::<PathMap>().set(first.points()[2], '#').unwrap();
    app.world_mut().entity_mut(entity).insert(ask([63, 63], Algorithm::DStarLite));
    let second = wait::<Grid>(&mut app, entity).1;
    assert!(!second.points().contains(&first.points()[2]));
    assert!(second.0.unwrap().stats().expanded * 5 < first.0.unwrap().stats().expanded);
}

#[test]
fn requests_wait_for_a_graph_or_a_navmesh() {
    let mut app = app();
    app.add_plugins((
        WayfarePlugin::<wayfare::Graph>::default(),
        WayfarePlugin::<NavMesh>::default(),
    ));
    app.insert_resource(PathBudget::Time(std::time::Duration::from_millis(1)));
    let requests = (
        PathRequest::<wayfare::Graph>::new(Query::new(0, 1)),
        PathRequest::<NavMesh>::new(Query::new([0.0, 4.0], [3.0, 0.0])),
    );
    let entity = app.world_mut().spawn(requests).id();
    (0..3).for_each(|_| app.update());
    app.insert_resource(PathMap(GraphBuilder::directed().edge(0, 1, 7.0).unwrap().build()));
    app.insert_resource(PathMap(
        NavMesh::builder().polygon([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]).build().unwrap(),
    ));
    assert_eq!(wait::<wayfare::Graph>(&mut app, entity).1.0.unwrap().cost(), Some(7.0));
    assert_eq!(wait::<NavMesh>(&mut app, entity).1.0.unwrap().cost(), Some(5.0));
}

#[test]
fn a_request_that_is_replaced_as_its_answer_arrives_is_kept() {
    let mut app = app();
    let entity = app.world_mut().spawn(ask([1, 63], Algorithm::Auto)).id();
    let replace = move |mut requests: bevy_ecs::system::Query<&mut PathRequest>| {
        *requests.get_mut(entity).unwrap() = ask([2, 63], Algorithm::Auto);
    };
    app.add_systems(PostUpdate, replace.run_if(run_once).after_ignore_deferred(PathSystems));
    assert_eq!(wait::<Grid>(&mut app, entity).1.points().last(), Some(&[2, 63]));
}

#[test]
fn a_wall_that_is_added_to_an_inflated_grid_is_inflated() {
    let mut app = app();
    app.insert_resource(PathMap("....".parse::<Grid>().unwrap().inflate(1.0).unwrap()));
    for (terrain, points) in [('#', 0), ('.', 3)] {
        app.world_mut().resource_mut::<PathMap>().set([3, 0], terrain).unwrap();
        let entity =
            app.world_mut().spawn(PathRequest::<Grid>::new(Query::new([0, 0], [2, 0]))).id();
        assert_eq!(wait::<Grid>(&mut app, entity).1.points().len(), points);
    }
}
