//! Building a mesh from polygons, and checking them.

use rustc_hash::FxHashSet;

use super::base::{Base, Scale};
use super::bounds::{Bounds, Tree};
use super::map::NavMesh;
use super::mend::{Welder, stitch};
use super::merge::merge;
use super::plane::{Vertex, closest, distance, side};
use super::ring::{self, Ring};
use super::soup::{Soup, Tag, edge_key};
use crate::error::Error;
use crate::terrain::{FREE, WALL, class_of};

/// No coordinate may be further from 0.
const MAX_COORDINATE: f64 = 1e15;
/// The most vertices of one polygon, and of all together.
const MAX_VERTICES: [usize; 2] = [1 << 12, 1 << 28];

/// Collects the polygons of a [`NavMesh`]. Two are neighbours where their edges run along each other.
///
/// ```
/// use wayfare::NavMesh;
///
/// let mesh = NavMesh::builder()
///     .polygon([[0.0, 0.0], [4.0, 0.0], [4.0, 1.0], [0.0, 1.0]])
///     .area('w')
///     .polygon([[3.0, 1.0], [4.0, 1.0], [4.0, 5.0], [3.0, 5.0]])
///     .build()?;
/// assert_eq!(mesh.path([0.0, 1.0], [3.0, 5.0])?.cost(), Some(7.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshBuilder<const D: usize = 2> {
    soup: Soup,
    walls: Vec<[Vertex; 2]>,
    area: char,
    number: usize,
    mend: Option<f64>,
    merge: bool,
    reach: f64,
    /// The first fault in a polygon's area.
    fault: Option<Error>,
}

impl<const D: usize> MeshBuilder<D> {
    pub(super) fn new() -> Self {
        let (soup, walls) = Default::default();
        Self {
            soup,
            walls,
            area: '.',
            number: 0,
            mend: None,
            merge: false,
            reach: 2.0,
            fault: None,
        }
    }

    /// Adds a polygon that is convex seen from above, wound either way.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = [f64; D]>) -> &mut Self {
        let area = class_of(self.area).filter(|&area| area != WALL);
        if area.is_none() {
            let problem =
                format!("has the area {:?}; use '.', a letter, or a digit from 1 to 9", self.area);
            self.fault.get_or_insert(fault(self.number, &problem));
        }
        let tag = Tag { area: area.unwrap_or(FREE), number: self.number };
        self.soup.push(points.into_iter().map(Vertex::new), tag);
        self.number(self.number.saturating_add(1))
    }

    /// The terrain class of the polygons that follow. As on a grid, a digit costs its value for each
    /// unit of length, and `.` or a letter costs 1 until [`Query::cost`](crate::Query::cost) says otherwise.
    pub fn area(&mut self, class: char) -> &mut Self {
        self.area = class;
        self
    }

    /// What errors call the next polygon. They count up from there, and from 0 by default.
    pub fn number(&mut self, number: usize) -> &mut Self {
        self.number = number;
        self
    }

    /// Makes the edge between two vertices a wall, even if it has a polygon on each side.
    pub fn wall(&mut self, a: [f64; D], b: [f64; D]) -> &mut Self {
        self.walls.push([a, b].map(Vertex::new));
        self
    }

    /// Accepts polygons as modelling tools export them. Vertices and edges within the tolerance of
    /// each other are joined, polygons with no area are dropped, and overlaps are let be.
    pub fn mend(&mut self, tolerance: f64) -> &mut Self {
        self.mend = Some(tolerance);
        self
    }

    /// Merges neighbours that have one area and lie in one plane, which makes searches faster.
    pub fn merge(&mut self) -> &mut Self {
        self.merge = true;
        self
    }

    /// How far above or below a floor a point may be and still be on it. Default: 2.
    pub fn reach(&mut self, height: f64) -> &mut Self {
        self.reach = height;
        self
    }

    /// Checks the polygons and joins them. [`Error::polygon`] gives the number of one that is at fault.
    pub fn build(&self) -> Result<NavMesh<D>, Error> {
        self.check()?;
        let scale = Scale::new(&Bounds::of(self.soup.vertices.iter().copied()));
        let tolerance = self.mend.unwrap_or(0.0);
        let mut welder = Welder::new(tolerance);
        let mut soup = Soup::default();
        for (ring, tag) in self.soup.rings() {
            let ring = ring.iter().map(|&vertex| welder.weld(vertex)).collect();
            if let Some(ring) = self.wound(ring, tag, 10.0 * scale.slack + 2.0 * tolerance)? {
                soup.push(ring, tag);
            }
        }
        let walls: FxHashSet<_> =
            self.walls.iter().map(|ends| edge_key(ends.map(|end| welder.weld(end)))).collect();
        if D == 2 && self.mend.is_none() {
            check_overlaps(&soup, scale.slack)?;
        }
        let twins_of = |soup: &Soup| {
            let mut clash = None;
            let twins = soup.twins(&walls, |edges| _ = clash.get_or_insert(edges));
            let numbers =
                |edges: [u32; 2]| edges.map(|edge| soup.tags[soup.owner(edge) as usize].number);
            clash
                .filter(|_| self.mend.is_none())
                .map_or(Ok(twins), |edges| Err(overlap(numbers(edges))))
        };
        let mut twins = twins_of(&soup)?;
        let stitched = stitch(&soup, &twins, &walls, [tolerance, tolerance.max(scale.slack)]);
        if stitched.is_some() || !soup.rings().all(|(ring, _)| is_ready(ring)) {
            soup = self.partition(&stitched.unwrap_or(soup))?;
            twins = twins_of(&soup)?;
        }
        if self.merge {
            soup = merge(&soup, &twins, tolerance.max(scale.slack));
            twins = twins_of(&soup)?;
        }
        if soup.len() == 0 {
            return Err(Error::bad_input(
                "the mesh has no polygon with any area seen from above; add one",
            ));
        }
        Ok(NavMesh::new(Base::new(&soup, &twins, D == 2, self.reach)))
    }

    fn check(&self) -> Result<(), Error> {
        for (name, value) in [("mend", self.mend.unwrap_or(0.0)), ("reach", self.reach)] {
            if !(value >= 0.0 && value.is_finite()) {
                return Err(Error::invalid_option(format!(
                    "{name} cannot be {value}; use a finite distance of 0 or more"
                )));
            }
        }
        if self.soup.vertices.len() > MAX_VERTICES[1] {
            return Err(Error::bad_input(format!(
                "the mesh is past the limit of {} edges; split it",
                MAX_VERTICES[1]
            )));
        }
        for (ring, Tag { number, .. }) in self.soup.rings() {
            if !(3..=MAX_VERTICES[0]).contains(&ring.len()) {
                return Err(fault(
                    number,
                    &format!("has {} vertices; give it from 3 to {}", ring.len(), MAX_VERTICES[0]),
                ));
            } else if let Some(vertex) = ring.iter().find(|&&vertex| !is_sound(vertex)) {
                let at = vertex.spelled(D == 2);
                return Err(fault(
                    number,
                    &format!(
                        "has a vertex at {at}; use finite numbers within {MAX_COORDINATE:e} of 0"
                    ),
                ));
            }
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// The ring, counter-clockwise, if it is convex but for dents as deep as rounding leaves.
    fn wound(
        &self,
        mut ring: Ring,
        Tag { number, .. }: Tag,
        dent: f64,
    ) -> Result<Option<Ring>, Error> {
        if ring::is_convex(&ring) {
            return Ok(Some(ring));
        }
        ring::clean(&mut ring);
        if ring::area(&ring) < 0.0 {
            ring.reverse();
        }
        if ring.iter().all(|vertex| side(ring[0].at, ring[1].at, vertex.at) == 0.0) {
            let problem = "has no area seen from above; remove it, or check that Y is up";
            return self.mend.map(|_| None).ok_or_else(|| fault(number, problem));
        }
        let is_dented = |&at: &usize| {
            let bend @ [before, at, after] = ring::bend(&ring, at);
            !ring::is_convex_at(bend) && distance(closest([before, after], at), at) > dent
        };
        match (0..ring.len()).find(is_dented) {
            Some(at) => {
                let at = ring[at].spelled(D == 2);
                Err(fault(
                    number,
                    &format!(
                        "is not convex at {at}; split it there, or list its vertices in order"
                    ),
                ))
            }
            None => Ok(Some(ring)),
        }
    }

    fn partition(&self, soup: &Soup) -> Result<Soup, Error> {
        let mut convex = Soup::default();
        for (ring, tag) in soup.rings() {
            let pieces = ring::partition(ring.to_vec()).or(self.mend.map(|_| Vec::new()));
            let pieces = pieces
                .ok_or_else(|| fault(tag.number, "crosses itself; list its vertices in order"))?;
            pieces.into_iter().for_each(|piece| convex.push(piece, tag));
        }
        Ok(convex)
    }
}

pub fn is_sound(vertex: Vertex) -> bool {
    vertex.axes().iter().all(|at| at.abs() <= MAX_COORDINATE)
}

/// Whether a ring can be a polygon of a mesh as it is.
pub fn is_ready(ring: &[Vertex]) -> bool {
    ring.len() <= ring::MAX_EDGES && ring::is_convex(ring)
}

/// Refuses two polygons that reach into each other by more than the slack.
fn check_overlaps(soup: &Soup, slack: f64) -> Result<(), Error> {
    let boxes: Vec<_> = soup.rings().map(|(ring, _)| Bounds::of(ring.iter().copied())).collect();
    let tree = Tree::new(&boxes);
    let has_parting_edge = |first: u32, second: u32| {
        ring::sides(soup.ring(first)).any(|[a, b]| {
            let depth = slack * distance(a.at, b.at);
            soup.ring(second).iter().all(|vertex| side(a.at, b.at, vertex.at) <= depth)
        })
    };
    for polygon in soup.polygons() {
        let (inner, mut found) = (boxes[polygon as usize].grown(-slack, 0.0), None);
        tree.near(&inner, |other| {
            if other < polygon
                && boxes[other as usize].meets(&inner)
                && !(has_parting_edge(polygon, other) || has_parting_edge(other, polygon))
            {
                found = Some(other);
            }
        });
        if let Some(other) = found {
            return Err(overlap(
                [other, polygon].map(|polygon| soup.tags[polygon as usize].number),
            ));
        }
    }
    Ok(())
}

fn overlap([first, second]: [usize; 2]) -> Error {
    fault(
        second,
        &format!("overlaps polygon {first}; remove one, or cut them so that they only touch"),
    )
}

fn fault(number: usize, problem: &str) -> Error {
    Error::bad_input(format!("polygon {number} {problem}")).in_polygon(number)
}
