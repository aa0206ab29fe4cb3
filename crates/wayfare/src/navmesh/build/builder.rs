//! Checking the user's polygons and joining them into a mesh.

use rustc_hash::FxHashSet;

use super::merge::merge;
use super::overlap_check::first_overlap;
use super::repair::{Repair, is_vertical};
use super::weld::{Welder, split_t_junctions};
use crate::error::Error;
use crate::navmesh::geometry::{
    Bounds, MAX_COORDINATE, Ring, Up, Vertex, closest, distance, ring, side,
};
use crate::navmesh::map::NavMesh;
use crate::navmesh::mesh::{
    JUMP, MeshSettings, MeshState, PolygonSoup, PolygonTag, TileId, TileShape, Tolerances,
    check_distance, edge_key,
};
use crate::query::Link;
use crate::terrain::{FREE, area_of};
use crate::util::monitor::Monitor;

/// The most vertices of one polygon, and of the whole mesh.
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
    soup: PolygonSoup,
    walls: Vec<[Vertex; 2]>,
    area: char,
    number: usize,
    weld_tolerance: Option<f64>,
    repair: Option<Repair>,
    merge: bool,
    settings: MeshSettings,
    tile: TileId,
    links: Vec<Link<Vertex>>,
    /// The first invalid terrain class that was given. `build` reports it.
    first_error: Option<Error>,
}

impl<const D: usize> NavMesh<D> {
    /// Begins a mesh.
    pub fn builder() -> MeshBuilder<D> {
        MeshBuilder {
            soup: PolygonSoup::default(),
            walls: Vec::new(),
            area: '.',
            number: 0,
            weld_tolerance: None,
            repair: None,
            merge: false,
            settings: MeshSettings::of_dimensions(D),
            tile: [0, 0],
            links: Vec::new(),
            first_error: None,
        }
    }
}

impl<const D: usize> MeshBuilder<D> {
    /// The class that makes a [`link`](Self::link) a jump.
    pub const JUMP_CLASS: char = JUMP;

    /// The [`reach`](Self::reach) of a mesh that is given none.
    pub const DEFAULT_REACH: f64 = MeshSettings::DEFAULT_REACH;

    /// Adds a polygon that is convex seen from above, wound either way.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = [f64; D]>) -> &mut Self {
        let area = area_of(self.area);
        if area.is_none() {
            let problem =
                format!("has the area {:?}; use '.', a letter, or a digit from 1 to 9", self.area);
            self.first_error.get_or_insert(polygon_error(self.number, &problem));
        }
        let tag = PolygonTag { area: area.unwrap_or(FREE), number: self.number };
        let up = self.settings.up;
        self.soup.push(points.into_iter().map(|point| up.vertex(point)), tag);
        self.number(self.number.saturating_add(1))
    }

    /// The terrain class of the polygons that follow. As on a grid, a digit costs its value for each
    /// unit of length, and `.` or a letter costs 1 until [`Query::cost`](crate::Query::cost) says otherwise.
    pub fn area(&mut self, class: char) -> &mut Self {
        self.area = class;
        self
    }

    /// Sets the number that error messages use for the next polygon. Later polygons count up from
    /// it. Default: 0.
    pub fn number(&mut self, number: usize) -> &mut Self {
        self.number = number;
        self
    }

    /// Makes the edge between two vertices a wall, even if it has a polygon on each side.
    pub fn wall(&mut self, a: [f64; D], b: [f64; D]) -> &mut Self {
        self.walls.push([a, b].map(|end| self.settings.up.vertex(end)));
        self
    }

    /// Accepts polygons as modelling tools export them. Vertices and edges within the tolerance of
    /// each other are welded, polygons with no area are dropped, and overlaps are allowed.
    pub fn mend(&mut self, tolerance: f64) -> &mut Self {
        self.weld_tolerance = Some(tolerance);
        self
    }

    /// Accepts a mesh that was made by hand. It is [mended](Self::mend), and also:
    ///
    /// - Gaps up to `seam` wide are closed.
    /// - Floors that overlap in one plane become one floor.
    /// - A vertical face joins the floors at its top and its foot, if they are at most `step` apart.
    ///   Any other vertical face is dropped.
    pub fn repair(&mut self, seam: f64, step: f64) -> &mut Self {
        self.repair = Some(Repair { seam, step });
        self.mend(self.weld_tolerance.unwrap_or(0.0))
    }

    /// Merges neighbours that have the same terrain class and lie in one plane, which makes
    /// searches faster.
    pub fn merge(&mut self) -> &mut Self {
        self.merge = true;
        self
    }

    /// How far above or below a floor a point may be and still be on it. Default: 2.
    pub fn reach(&mut self, height: f64) -> &mut Self {
        self.settings.reach = height;
        self
    }

    /// Says how far the polygons already keep from the walls, as those of a bake do. Default: 0.
    pub fn agent_radius(&mut self, radius: f64) -> &mut Self {
        self.settings.agent_radius = radius;
        self
    }

    /// The axis that points up, in 3D. It holds for all points, earlier ones too. Default: Y.
    pub fn up(&mut self, up: Up) -> &mut Self {
        if D == 3 && std::mem::replace(&mut self.settings.up, up) != up {
            let ends = self.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
            let vertices = self.soup.vertices.iter_mut().chain(self.walls.iter_mut().flatten());
            vertices
                .chain(ends)
                .for_each(|vertex| std::mem::swap(&mut vertex.y, &mut vertex.at[1]));
        }
        self
    }

    /// Names the tile that the polygons make, for [`NavMesh::add_tiles`]. Default: `[0, 0]`.
    pub fn tile(&mut self, tile: [i32; 2]) -> &mut Self {
        self.tile = tile;
        self
    }

    /// Adds a link that comes and goes with the tile. It may end in another tile, and works while both
    /// of its ends have a floor. One of class `j` is a jump, and an obstacle in its way stops it.
    pub fn link(&mut self, link: Link<[f64; D]>) -> &mut Self {
        let [from, to] = [link.from, link.to].map(|end| self.settings.up.vertex(end));
        self.links.push(link.between(from, to));
        self
    }

    /// Checks the polygons and joins them. [`Error::polygon`] gives the number of one that is at fault.
    pub fn build(&self) -> Result<NavMesh<D>, Error> {
        self.build_with(Monitor::new())
    }

    /// The same, with progress and a way to cancel.
    pub fn build_with(&self, monitor: Monitor) -> Result<NavMesh<D>, Error> {
        self.check()?;
        let tolerances = Tolerances::new(&Bounds::of(self.soup.vertices.iter().copied()));
        let tolerance = self.weld_tolerance.unwrap_or(0.0);
        let mut welder = Welder::new(tolerance);
        let repair = self.repair.map(|it| Repair { seam: it.seam.max(tolerances.slack), ..it });
        let (mut soup, mut vertical_faces) = (PolygonSoup::default(), PolygonSoup::default());
        for (done, (ring, tag)) in self.soup.rings().enumerate() {
            monitor.part(0.0, 0.1).count(done, self.soup.len())?;
            let ring: Ring = ring.iter().map(|&vertex| welder.weld(vertex)).collect();
            if repair.is_some_and(|repair| is_vertical(&ring, repair.seam)) {
                vertical_faces.push(ring, tag);
            } else if let Some(ring) =
                self.counter_clockwise(ring, tag, 10.0 * tolerances.slack + 2.0 * tolerance)?
            {
                soup.push(ring, tag);
            }
        }
        let mut walls: FxHashSet<_> =
            self.walls.iter().map(|ends| edge_key(ends.map(|end| welder.weld(end)))).collect();
        if let Some(repair) = repair {
            (soup, walls) = repair.apply(soup, &vertical_faces, walls, monitor.part(0.1, 0.3))?;
        } else if D == 2 && self.weld_tolerance.is_none() {
            let overlap = first_overlap(&soup, tolerances.slack, monitor.part(0.1, 0.3))?;
            overlap.map_or(Ok(()), |numbers| Err(overlap_error(numbers)))?;
        }
        let twins_of = |soup: &PolygonSoup, start, end| {
            let mut duplicate = None;
            let twins = soup.twins(&walls, monitor.part(start, end), |edges| {
                _ = duplicate.get_or_insert(edges)
            })?;
            let numbers =
                |edges: [u32; 2]| edges.map(|edge| soup.tags[soup.owner(edge) as usize].number);
            duplicate
                .filter(|_| self.weld_tolerance.is_none())
                .map_or(Ok(twins), |edges| Err(overlap_error(numbers(edges))))
        };
        let mut twins = twins_of(&soup, 0.3, 0.45)?;
        let stitched = split_t_junctions(
            &soup,
            &twins,
            &walls,
            [tolerance, tolerance.max(tolerances.slack)],
            monitor.part(0.45, 0.65),
        )?;
        if stitched.is_some() || !soup.rings().all(|(ring, _)| ring::is_mesh_polygon(ring)) {
            soup = self.partition(&stitched.unwrap_or(soup), monitor.part(0.65, 0.7))?;
            twins = twins_of(&soup, 0.7, 0.8)?;
        }
        if self.merge {
            soup = merge(&soup, &twins, tolerance.max(tolerances.slack), monitor.part(0.8, 0.85))?;
            twins = twins_of(&soup, 0.85, 0.9)?;
        }
        if soup.len() == 0 {
            return Err(Error::bad_input(
                "the mesh has no polygon with any area seen from above; add one",
            ));
        }
        let tiles = [(self.tile, Some(TileShape::new(soup, twins).into()))].into();
        let mut mesh = MeshState::with_tiles(self.settings, tiles, 0, monitor.part(0.9, 1.0))?;
        self.links.iter().for_each(|link| mesh.insert_link(link.clone(), Some(self.tile)));
        Ok(NavMesh(mesh.into()))
    }

    fn check(&self) -> Result<(), Error> {
        check_distance("mend", self.weld_tolerance.unwrap_or(0.0))?;
        self.settings.check()?;
        if let Some(Repair { seam, step }) = self.repair {
            check_distance("seam", seam).and(check_distance("step", step))?;
        }
        self.links.iter().try_for_each(Link::check)?;
        if !self.links.iter().all(|link| link.from.is_in_range() && link.to.is_in_range()) {
            return Err(Error::bad_input("the end of a link is not finite; check its numbers"));
        }
        if self.soup.vertices.len() > MAX_VERTICES[1] {
            return Err(Error::bad_input(format!(
                "the mesh is past the limit of {} edges; split it",
                MAX_VERTICES[1]
            )));
        }
        for (ring, PolygonTag { number, .. }) in self.soup.rings() {
            if !(3..=MAX_VERTICES[0]).contains(&ring.len()) {
                let problem =
                    format!("has {} vertices; give it from 3 to {}", ring.len(), MAX_VERTICES[0]);
                return Err(polygon_error(number, &problem));
            } else if let Some(vertex) = ring.iter().find(|&&vertex| !vertex.is_in_range()) {
                let at = self.settings.display(*vertex);
                let problem = format!(
                    "has a vertex at {at}; use finite numbers within {MAX_COORDINATE:e} of 0"
                );
                return Err(polygon_error(number, &problem));
            }
        }
        self.first_error.clone().map_or(Ok(()), Err)
    }

    /// Winds a ring counter-clockwise, and refuses it if a reflex vertex is deeper than `max_dent`.
    /// `None` if it has no area and `mend` drops it.
    fn counter_clockwise(
        &self,
        mut ring: Ring,
        PolygonTag { number, .. }: PolygonTag,
        max_dent: f64,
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
            return self.weld_tolerance.map(|_| None).ok_or_else(|| polygon_error(number, problem));
        }
        let is_dented = |&at: &usize| {
            let bend @ [before, at, after] = ring::bend(&ring, at);
            !ring::is_convex_at(bend) && distance(closest([before, after], at), at) > max_dent
        };
        let Some(dent) = (0..ring.len()).find(is_dented) else { return Ok(Some(ring)) };
        let at = self.settings.display(ring[dent]);
        let problem =
            format!("is not convex at {at}; split it there, or list its vertices in order");
        Err(polygon_error(number, &problem))
    }

    fn partition(&self, soup: &PolygonSoup, monitor: Monitor) -> Result<PolygonSoup, Error> {
        let mut convex = PolygonSoup::default();
        for (done, (ring, tag)) in soup.rings().enumerate() {
            monitor.count(done, soup.len())?;
            let pieces = ring::partition(ring.to_vec()).or(self.weld_tolerance.map(|_| Vec::new()));
            let pieces = pieces.ok_or_else(|| {
                polygon_error(tag.number, "crosses itself; list its vertices in order")
            })?;
            pieces.into_iter().for_each(|piece| convex.push(piece, tag));
        }
        Ok(convex)
    }
}

fn overlap_error([first, second]: [usize; 2]) -> Error {
    polygon_error(
        second,
        &format!("overlaps polygon {first}; remove one, or cut them so that they only touch"),
    )
}

fn polygon_error(number: usize, problem: &str) -> Error {
    Error::bad_input(format!("polygon {number} {problem}")).in_polygon(number)
}
