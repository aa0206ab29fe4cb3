//! Turning the stops of a search into the points of a path.

use super::plane::{Vertex, distance, share};
use super::ring::is_along;
use super::surface::Surface;
use super::trip::{Stop, Trip};
use super::walk::Walker;
use crate::query::Points;

/// Drops the stops at which a path neither turns nor takes a link.
pub fn straighten(surface: &Surface, stops: &mut Vec<Stop>) {
    // The vertices along the side of an obstacle are in line only to within rounding.
    let tolerance =
        if surface.obstacles.is_empty() { 0.0 } else { surface.base.scale.grain / 16.0 };
    let mut kept = 0;
    for index in 0..stops.len() {
        let stop = stops[index];
        match &stops[..kept] {
            _ if stop.is_linked => {}
            [.., last] if last.at == stop.at => continue,
            [.., before, last]
                if !last.is_linked && is_along([before.at, stop.at], last.at, tolerance) =>
            {
                kept -= 1
            }
            _ => {}
        }
        stops[kept] = stop;
        kept += 1;
    }
    stops.truncate(kept);
}

/// Leaves in the walker's trail the points at which the last leg of a path changes polygons.
pub fn follow_leg(surface: &Surface, trip: &Trip, stops: &[Stop], walker: &mut Walker) {
    let (edges, [.., before, stop]) = (&surface.edges, stops) else { return };
    let to = surface.lift(edges.polygon(stop.edge), stop.at);
    let first = if stops.len() == 2 { &trip.ends.starts[..] } else { &[] };
    // At the tip of a thin wall, the leg may go on along either side.
    let corner = edges.polygon(before.edge).ids().find(|&edge| edges[edge].at == before.at);
    let around = corner.into_iter().flat_map(|corner| edges.fan(corner));
    let starts = first.iter().map(|start| start.polygon).chain(around).chain([before.edge]);
    walker.cast(edges, starts, [before.at, to.at], |polygon| {
        surface.base.scale.is_level(polygon.height(to.at), to.y)
    });
}

/// Tells `each` of the points of a path. On a 3D mesh, all its points include those where the slope changes.
pub fn list(
    surface: &Surface,
    trip: &Trip,
    stops: &[Stop],
    points: Points,
    walker: &mut Walker,
    each: &mut dyn FnMut(Vertex),
) {
    let (edges, scale) = (&surface.edges, surface.base.scale);
    let lift = |stop: &Stop| surface.lift(edges.polygon(stop.edge), stop.at);
    for (index, stop) in stops.iter().enumerate() {
        let to = lift(stop);
        if index > 0 && points == Points::Cells && !surface.base.is_flat && !stop.is_linked {
            follow_leg(surface, trip, &stops[..=index], walker);
            let mut last = lift(&stops[index - 1]);
            for (&point, &next) in walker.trail.iter().zip(walker.trail.iter().skip(1).chain([&to]))
            {
                if (last.toward(next, share([last.at, next.at], point.at)).y - point.y).abs()
                    > scale.grain
                {
                    each(point);
                    last = point;
                }
            }
        }
        // An end that had to be moved by no more than rounding is listed as it was given.
        let asked = if index == 0 {
            &trip.ends.asked[..1]
        } else if index + 1 == stops.len() {
            &trip.ends.asked[1..]
        } else {
            &[]
        };
        each(
            asked
                .iter()
                .copied()
                .find(|end| distance(end.at, to.at).max((end.y - to.y).abs()) <= scale.grain)
                .unwrap_or(to),
        );
    }
}
