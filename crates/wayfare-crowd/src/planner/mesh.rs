//! The queries and the paths of a navmesh.

use wayfare::{Answer, Error, MeshFlowField, NavMesh, Query};

use super::engine::{Errand, with_costs, with_ending};
use super::path::Path;
use crate::geometry::{Disc, Point};
use crate::options::AgentOptions;
use crate::route::RouteLink;
use crate::surface::{to_coordinates, to_point};

/// The work of reading one step of a field.
const STEP_WORK: u64 = 12;
/// A path through a field ends after this many steps at the most.
const MAX_STEPS: usize = 1 << 20;

/// An agent may be pressed a little closer to a wall than the engine allows, so its ends snap.
fn with_unit(query: Query<[f64; 3]>, options: &AgentOptions) -> Query<[f64; 3]> {
    with_costs(query.radius(options.radius).snap(options.radius), options)
}

pub fn query(mesh: &NavMesh<3>, errand: Errand) -> Query<[f64; 3]> {
    let goal = errand.ends.target.map_or(errand.ends.goal, |target| target.point);
    let [from, to] = [errand.ends.start.point, goal].map(|end| to_coordinates(mesh.up(), end));
    with_ending(with_unit(Query::new(from, to), errand.options), errand)
}

pub fn cut_out(mesh: &mut NavMesh<3>, disc: Disc) {
    // A disc that the mesh refuses only makes the detour less good.
    _ = mesh
        .add_obstacle(&[to_coordinates(mesh.up(), disc.centre)], disc.radius + mesh.agent_radius());
}

fn route_link(
    mesh: &NavMesh<3>,
    options: &AgentOptions,
    index: usize,
    [from, to]: [[f64; 3]; 2],
) -> Option<RouteLink> {
    let link = mesh.link_between(from, to, &options.costs.profile)?;
    Some(RouteLink { index, cost: link.cost, id: link.id, class: link.class })
}

pub fn path_of(
    mesh: &NavMesh<3>,
    answer: &Answer<[f64; 3]>,
    options: &AgentOptions,
) -> Option<Path> {
    let points = answer.path()?;
    let links = answer.links().iter().filter_map(|taken| {
        route_link(mesh, options, taken.index, [points[taken.index], points[taken.index + 1]])
    });
    Some(Path {
        links: links.collect(),
        points: points.iter().map(|&point| to_point(mesh.up(), point)).collect(),
    })
}

pub fn field(
    mesh: &NavMesh<3>,
    options: &AgentOptions,
    to: Point,
    max_cost: Option<f64>,
) -> Result<MeshFlowField<3>, Error> {
    let height = mesh.bounds().map(|corner| corner[mesh.up().axis()]);
    let goal =
        to_coordinates(mesh.up(), Point { height: to.height.max(height[0]).min(height[1]), ..to });
    MeshFlowField::start(mesh, &[goal], |query| {
        with_unit(query, options).max_cost(max_cost.unwrap_or(f64::INFINITY))
    })
}

/// The field's path from a point, and the work of reading it.
pub fn follow(
    mesh: &NavMesh<3>,
    field: &MeshFlowField<3>,
    options: &AgentOptions,
    from: Point,
) -> (u64, Option<Path>) {
    let (mut here, mut path) = (to_coordinates(mesh.up(), from), Path::default());
    while let Some(step) = field.step(here).filter(|_| path.points.len() < MAX_STEPS) {
        path.points.push(to_point(mesh.up(), here));
        let Some(next) = step.next else {
            return (STEP_WORK * path.points.len() as u64, Some(path));
        };
        let link = || route_link(mesh, options, path.points.len() - 1, [here, next]);
        path.links.extend(step.takes_link.then(link).flatten());
        here = next;
    }
    (STEP_WORK * path.points.len() as u64, None)
}
