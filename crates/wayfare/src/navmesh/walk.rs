//! Following a straight line over the surface.

use super::edges::{Edges, NONE};
use super::plane::{self, Segment, Vertex, Xz, crossing, distance, dot, goes_on, minus, side};
use super::polygon::{Polygon, least};

/// Where a line stopped.
#[derive(Clone, Copy)]
pub struct Stand {
    pub polygon: u32,
    pub at: Xz,
    /// The edge that it could not cross, or `NONE` if it arrived.
    pub wall: u32,
}

#[derive(Clone, Default)]
pub struct Walker {
    /// The polygons still to try, each with the length of the trail up to it. There are several only
    /// where floors lie side by side, as beside a ramp.
    forks: Vec<(u32, usize)>,
    /// The points at which the line went from one polygon to the next.
    pub trail: Vec<Vertex>,
}

impl Walker {
    /// Follows a line from some polygons that hold its start, until it ends in one that `is_end`
    /// takes. Failing that, gives the stand that is closest to its end.
    pub fn cast(
        &mut self,
        edges: &Edges,
        starts: impl IntoIterator<Item = u32>,
        line @ [_, to]: Segment,
        is_end: impl Fn(Polygon) -> bool,
    ) -> Option<Stand> {
        self.forks.clear();
        self.forks.extend(starts.into_iter().map(|polygon| (polygon, 0)));
        let (mut best, mut allowance) = (None, 8 * edges.len() as usize);
        while let Some((polygon, walked)) = self.forks.pop().filter(|_| allowance > 0) {
            allowance -= 1;
            self.trail.truncate(walked);
            let polygon = edges.polygon(polygon);
            let stand = if polygon.holds(to) {
                let stand = Stand { polygon: polygon.id, at: to, wall: NONE };
                if is_end(polygon) {
                    return Some(stand);
                }
                Some(stand)
            } else {
                self.leave(edges, polygon, line)
            };
            best = least(best.into_iter().chain(stand), |stand| distance(stand.at, to));
        }
        self.trail.clear();
        best
    }

    /// Lists the polygons that the line goes on into, or says where it stops.
    fn leave(
        &mut self,
        edges: &Edges,
        polygon: Polygon,
        line @ [from, to]: Segment,
    ) -> Option<Stand> {
        let is_exit = |[a, b]: Segment| side(from, to, a) < 0.0 && side(from, to, b) > 0.0;
        if let Some((edge, exit)) =
            polygon.ids().zip(polygon.segments()).find(|&(_, exit)| is_exit(exit))
        {
            let point =
                edges.vertex(edge).toward(edges.vertex(edges.next(edge)), crossing(exit, line));
            if edges[edge].twin == NONE {
                return Some(Stand { polygon: polygon.id, at: point.at, wall: edge });
            }
            self.trail.push(point);
            self.forks.push((edges[edge].twin, self.trail.len()));
            return None;
        }
        let on_line = polygon.ids().filter(|&edge| side(from, to, edges[edge].at) == 0.0);
        let ahead = |&a: &u32, &b: &u32| {
            dot(minus(edges[a].at, edges[b].at), minus(to, from)).total_cmp(&0.0)
        };
        let edge = on_line.max_by(ahead)?;
        let (at, before) = (edges[edge].at, self.forks.len());
        self.trail.push(edges.vertex(edge));
        for spoke in edges.fan(edge) {
            let last = &edges[edges.previous(spoke)];
            let (right, left) = (side(at, edges.segment(spoke)[1], to), side(at, last.at, to));
            // Along a shared edge, the polygon on the left takes it.
            let is_shared = left == 0.0 && last.twin != NONE && !goes_on(last.at, at, to);
            if right >= 0.0 && left <= 0.0 && !is_shared {
                self.forks.push((spoke, self.trail.len()));
            }
        }
        let wall = || {
            least(walls_at(edges, edge), |&wall| {
                distance(plane::closest(edges.segment(wall), to), to)
            })
        };
        (self.forks.len() == before).then(wall)?.map(|wall| Stand {
            polygon: edges.polygon(wall).id,
            at,
            wall,
        })
    }

    /// Goes toward a position, and along each wall that it meets for as long as that brings it closer.
    pub fn slide(
        &mut self,
        edges: &Edges,
        starts: impl IntoIterator<Item = u32>,
        line @ [_, to]: Segment,
    ) -> Option<Stand> {
        let mut stand = self.cast(edges, starts, line, |_| true)?;
        while stand.wall != NONE {
            let wall = edges.segment(stand.wall);
            let at = plane::closest(wall, to);
            if distance(at, to) >= distance(stand.at, to) {
                break;
            } else if !wall.contains(&at) {
                return Some(Stand { at, ..stand });
            }
            stand = self.cast(edges, [stand.polygon], [at, to], |_| true)?;
        }
        Some(stand)
    }
}

/// The two walls that meet at the start of an edge.
fn walls_at(edges: &Edges, edge: u32) -> impl Iterator<Item = u32> {
    edges
        .fan(edge)
        .flat_map(|spoke| [spoke, edges.previous(spoke)])
        .filter(|&edge| edges[edge].twin == NONE)
}
