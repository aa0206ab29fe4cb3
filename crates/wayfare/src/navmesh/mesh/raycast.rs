//! Raycasts over the polygons of a mesh, and sliding along walls.

use super::edges::{Edge, Edges, NONE};
use super::polygon::{Polygon, least};
use crate::navmesh::geometry::{
    Segment, Vertex, Xz, closest, continues_forward, distance, dot, intersection, minus, side,
};

/// Where a ray ended.
#[derive(Clone, Copy)]
pub struct RayEnd {
    pub polygon: u32,
    pub at: Xz,
    /// The wall that it hit, or `NONE` if it reached its target.
    pub wall: u32,
}

#[derive(Clone, Default)]
pub struct Raycaster {
    /// The polygons still to try, each with the number of crossings before it. There are several
    /// only where floors lie side by side, as beside a ramp.
    branches: Vec<(u32, usize)>,
    /// An edge of the polygon that the ray started in.
    pub start: u32,
    /// The points at which the ray crossed from one polygon into the next, each with an edge of that one.
    pub crossings: Vec<(Vertex, u32)>,
    /// One bit for each terrain class whose border counts as a wall.
    pub blocked_areas: u128,
}

impl Raycaster {
    /// Follows a line from the polygons that contain its start, until it ends in a polygon that
    /// `is_end` accepts. If it never does, returns the end that is closest to the target.
    pub fn cast(
        &mut self,
        edges: &Edges,
        starts: impl IntoIterator<Item = u32>,
        line @ [_, to]: Segment,
        is_end: impl Fn(Polygon) -> bool,
    ) -> Option<RayEnd> {
        self.branches.clear();
        self.branches.extend(starts.into_iter().map(|polygon| (polygon, 0)));
        let (mut best, mut steps_left) = (None, 8 * edges.len() as usize);
        while let Some((polygon, crossing_count)) = self.branches.pop().filter(|_| steps_left > 0) {
            steps_left -= 1;
            self.crossings.truncate(crossing_count);
            *self.crossings.last_mut().map_or(&mut self.start, |(_, entered)| entered) = polygon;
            let polygon = edges.polygon(polygon);
            let hit = if polygon.contains(to) {
                let hit = RayEnd { polygon: polygon.id, at: to, wall: NONE };
                if is_end(polygon) {
                    return Some(hit);
                }
                Some(hit)
            } else {
                self.leave(edges, polygon, line)
            };
            best = least(best.into_iter().chain(hit), |hit| distance(hit.at, to));
        }
        self.crossings.clear();
        best
    }

    /// Queues the polygons that the line enters next, or returns where it hits a wall.
    fn leave(
        &mut self,
        edges: &Edges,
        polygon: Polygon,
        line @ [from, to]: Segment,
    ) -> Option<RayEnd> {
        let blocked_areas = self.blocked_areas;
        let is_wall = |edge: &Edge| {
            edge.twin == NONE
                || blocked_areas != 0 && blocked_areas >> edges[edge.twin].area & 1 != 0
        };
        let is_exit = |[a, b]: Segment| side(from, to, a) < 0.0 && side(from, to, b) > 0.0;
        if let Some((edge, exit)) =
            polygon.ids().zip(polygon.segments()).find(|&(_, exit)| is_exit(exit))
        {
            let point =
                edges.vertex(edge).lerp(edges.vertex(edges.next(edge)), intersection(exit, line));
            if is_wall(&edges[edge]) {
                return Some(RayEnd { polygon: polygon.id, at: point.at, wall: edge });
            }
            self.crossings.push((point, NONE));
            self.branches.push((edges[edge].twin, self.crossings.len()));
            return None;
        }
        let on_line = polygon.ids().filter(|&edge| side(from, to, edges[edge].at) == 0.0);
        let ahead = |&a: &u32, &b: &u32| {
            dot(minus(edges[a].at, edges[b].at), minus(to, from)).total_cmp(&0.0)
        };
        let edge = on_line.max_by(ahead)?;
        let (at, before) = (edges[edge].at, self.branches.len());
        self.crossings.push((edges.vertex(edge), NONE));
        let fan = edges.fan_between(edge, is_wall);
        for spoke in fan.clone() {
            let last = &edges[edges.previous(spoke)];
            let (right, left) = (side(at, edges.segment(spoke)[1], to), side(at, last.at, to));
            // If the line runs along a portal, only the polygon on its left is followed.
            let is_shared = left == 0.0 && !is_wall(last) && !continues_forward(last.at, at, to);
            if right >= 0.0 && left <= 0.0 && !is_shared {
                self.branches.push((spoke, self.crossings.len()));
            }
        }
        let sides = fan.flat_map(|spoke| [spoke, edges.previous(spoke)]);
        let walls = sides.filter(|&edge| is_wall(&edges[edge]));
        let wall = || least(walls, |&wall| distance(closest(edges.segment(wall), to), to));
        (self.branches.len() == before).then(wall)?.map(|wall| RayEnd {
            polygon: edges.polygon(wall).id,
            at,
            wall,
        })
    }

    /// Moves toward a position. At a wall, slides along it for as long as that gets closer.
    pub fn slide(
        &mut self,
        edges: &Edges,
        starts: impl IntoIterator<Item = u32>,
        line @ [_, to]: Segment,
    ) -> Option<RayEnd> {
        let mut hit = self.cast(edges, starts, line, |_| true)?;
        while hit.wall != NONE {
            let wall = edges.segment(hit.wall);
            let at = closest(wall, to);
            if distance(at, to) >= distance(hit.at, to) {
                break;
            } else if !wall.contains(&at) {
                return Some(RayEnd { at, ..hit });
            }
            hit = self.cast(edges, [hit.polygon], [at, to], |_| true)?;
        }
        Some(hit)
    }
}
