//! Links with ids and classes, and `reachable`, on grids and voxels against the reference scene.

use std::collections::BTreeMap;

use wayfare::{
    Algorithm, Error, ErrorKind, FlowField, Grid, Link, Map, MapFile, Moves, Passage, Points,
    Quality, Query, Searcher, Voxels,
};
use wayfare_testkit::{Position, Rng, Scene, Unit, close, for_seeds, pick};

use crate::common::ALGORITHMS;

/// A grid or voxels, so that one property serves both.
trait Lattice<const D: usize>: Map<Point = [i32; D]> + Clone {
    fn add(&mut self, link: Link<[i32; D]>) -> Result<(), Error>;
    fn remove(&mut self, id: &str) -> bool;
    fn cut(&mut self, from: [i32; D], to: [i32; D]) -> Result<(), Error>;
    fn paint(&mut self, at: [i32; D], class: char) -> Result<(), Error>;
    fn ledge(&mut self, from: [i32; D], to: [i32; D]) -> Result<(), Error>;
    fn reopened(&self) -> Self;
}

macro_rules! lattice {
    ($map:ty, $dimensions:literal, $of_file:ident) => {
        impl Lattice<$dimensions> for $map {
            fn add(&mut self, link: Link<Self::Point>) -> Result<(), Error> {
                self.add_link(link)
            }
            fn remove(&mut self, id: &str) -> bool {
                self.remove_link(id)
            }
            fn cut(&mut self, from: Self::Point, to: Self::Point) -> Result<(), Error> {
                self.unlink(from, to)
            }
            fn paint(&mut self, at: Self::Point, class: char) -> Result<(), Error> {
                self.set(at, class)
            }
            fn ledge(&mut self, from: Self::Point, to: Self::Point) -> Result<(), Error> {
                self.set_passage(from, to, Passage::OneWay)
            }
            fn reopened(&self) -> Self {
                let bytes = MapFile::from(self.clone()).to_bytes();
                MapFile::from_bytes(&bytes).unwrap().$of_file().unwrap()
            }
        }
    };
}
lattice!(Grid, 2, grid);
lattice!(Voxels, 3, voxels);

fn point<const D: usize>(at: Position) -> [i32; D] {
    std::array::from_fn(|axis| at[axis])
}

fn position<const D: usize>(at: [i32; D]) -> Position {
    std::array::from_fn(|axis| at.get(axis).copied().unwrap_or(0))
}

/// A map, and the same map as the oracle sees it. `links` has one entry for each direction.
struct World<M> {
    map: M,
    scene: Scene,
    links: Vec<Link<Position>>,
    places: Vec<Position>,
}

impl<M> World<M> {
    fn new<const D: usize>(rng: &mut Rng, mut map: M, [width, height, depth]: Position) -> Self
    where
        M: Lattice<D>,
    {
        let (mut scene, walls) = (Scene::default(), pick(rng, &[0.1, 0.4, 0.6]));
        let grounds = pick(rng, &[&['.'][..], &['.', '.', '3', 'l']]);
        scene.has_voxels = D == 3;
        for nth in 0..width * height * depth {
            let at = [nth % width, nth / width % height, nth / width / height];
            let class = if rng.f64() < walls { '#' } else { pick(rng, grounds) };
            map.paint(point(at), class).unwrap();
            scene.cells.insert(at, class);
        }
        // Links share a few places, so that several often join the same two.
        let cells = Vec::from_iter(scene.cells.keys().copied());
        let places = (0..6).map(|_| pick(rng, &cells)).collect();
        Self { map, scene, links: Vec::new(), places }
    }

    fn edit<const D: usize>(&mut self, rng: &mut Rng, has_passages: bool)
    where
        M: Lattice<D>,
    {
        let ([from, to], id) =
            ([(); 2].map(|()| pick(rng, &self.places)), pick(rng, &["a", "b", "é"]));
        let has_id = |link: &Link<Position>| link.id.as_deref() == Some(id);
        match rng.u8(..12) {
            0 => {
                assert_eq!(self.map.remove(id), self.links.iter().any(has_id));
                self.links.retain(|link| !has_id(link));
            }
            1 => {
                self.map.cut(point(from), point(to)).unwrap();
                self.links.retain(|link| [link.from, link.to] != [from, to]);
            }
            2 => self.map = self.map.reopened(),
            3 if has_passages && from[0] > 0 => {
                let to = [from[0] - 1, from[1], from[2]];
                self.map.ledge(point(from), point(to)).unwrap();
                self.scene.forbidden_moves.insert([to, from]);
            }
            3..6 => {
                let at = [from[0], to[1], from[2]];
                let class = pick(rng, &['#', '.', '.']);
                self.map.paint(point(at), class).unwrap();
                self.scene.cells.insert(at, class);
            }
            _ => {
                let mut link = Link::new(from, to, pick(rng, &[0.0, 0.75, 2.5, 9.0]));
                (link.class, link.both_ways) =
                    (pick(rng, &[None, Some('l'), Some('j')]), rng.bool());
                if rng.bool() {
                    link = link.id(id);
                    self.links.retain(|link| !has_id(link));
                }
                self.map.add(link.clone().between(point(from), point(to))).unwrap();
                let back = link.both_ways.then(|| link.clone().between(to, from));
                for new in [link].into_iter().chain(back).filter(|_| from != to) {
                    let key =
                        |link: &Link<Position>| (link.from, link.to, link.id.clone(), link.class);
                    self.links.retain(|old| key(old) != key(&new));
                    self.links.push(new);
                }
            }
        }
    }

    fn check_query<const D: usize>(
        &mut self,
        rng: &mut Rng,
        searcher: &mut Searcher<M>,
        moves: &str,
    ) where
        M: Lattice<D>,
    {
        let classes = ['l', 'j'].into_iter();
        let cost: Vec<_> =
            classes.filter_map(|class| Some((class, pick(rng, &FACTORS)?))).collect();
        let price =
            |link: &Link<Position>| match cost.iter().find(|cost| Some(cost.0) == link.class) {
                Some(&(_, factor)) if factor.is_infinite() => factor,
                factor => link.cost * factor.map_or(1.0, |cost| cost.1),
            };
        self.scene.links.clear();
        for link in self.links.iter().filter(|link| price(link).is_finite()) {
            let cheapest = self.scene.links.entry([link.from, link.to]).or_insert(f64::INFINITY);
            *cheapest = cheapest.min(price(link));
        }
        let (from, corners) =
            (pick(rng, &self.places), pick(rng, &["never", "one-side", "always"]));
        let (size, overlay) = (pick(rng, &[1, 1, 1, 2]), BTreeMap::new());
        let size = if moves.starts_with("hex") { 1 } else { size };
        let (scene, diagonal_cost) = (&self.scene, 2_f64.sqrt());
        let unit = Unit {
            scene,
            moves,
            corners,
            diagonal_cost,
            size,
            cost: cost.clone(),
            overlay,
            from: None,
        };
        let costs = unit.costs(&[from], false);

        for &to in &self.places {
            let within = pick(rng, &[0.0, 0.0, 1.5]);
            let query = Query::new(point(from), point(to))
                .moves(moves.parse().unwrap())
                .corners(corners.parse().unwrap())
                .size(size.try_into().unwrap())
                .within(within)
                .algorithm(pick(rng, &[&ALGORITHMS[..], &[Algorithm::DStarLite]].concat()));
            let query = cost.iter().fold(query, |query, &(class, cost)| query.cost(class, cost));
            let gap = costs.keys().map(|&at| unit.distance(at, to)).fold(f64::INFINITY, f64::min);
            assert_eq!(searcher.reachable(&self.map, &query), Ok(gap <= within), "{query:?}");

            let query = query.nearest(true);
            let answer = searcher.path(&self.map, &query).unwrap().clone();
            assert_eq!(answer.reason().is_none(), gap <= within, "{query:?}");
            assert_eq!(answer.path().is_some(), gap.is_finite(), "{query:?}");
            let Some(path) = answer.path() else { continue };
            let accepts = |at| unit.distance(at, to) <= gap.max(within) + 1e-9;
            assert!(accepts(position(path[path.len() - 1])), "{query:?}");

            let mut paid = 0.0;
            for taken in answer.links() {
                let ends = [0, 1].map(|end| position(path[taken.index + end]));
                let is_it = |link: &Link<Position>| {
                    ([link.from, link.to], &link.id, price(link))
                        == (ends, &taken.id, scene.links[&ends])
                };
                assert!(self.links.iter().any(is_it), "{query:?}: {answer:?}");
                paid += scene.links[&ends];
            }
            // The legs that are not listed must be possible, and cost the rest, with no links at all.
            let bare = Scene { links: BTreeMap::new(), ..scene.clone() };
            let walker = Unit { scene: &bare, ..unit.clone() };
            let is_walked = |&leg: &usize| answer.links().iter().all(|taken| taken.index != leg);
            let legs = (0..path.len() - 1).filter(is_walked).map(|leg| [path[leg], path[leg + 1]]);
            let legs = legs.map(|leg| leg.map(position));
            if moves != "any" {
                paid += legs.map(|[from, to]| walker.move_cost(from, to)).sum::<f64>();
                let ends = costs.iter().filter(|&(&at, _)| accepts(at));
                let cheapest = ends.map(|(_, &cost)| cost).fold(f64::INFINITY, f64::min);
                assert!(close(paid, cheapest) && close(paid, answer.cost().unwrap()), "{query:?}");
                assert_eq!(answer.quality(), Some(Quality::Exact));
            } else if !matches!(answer.algorithm(), Algorithm::Polyanya | Algorithm::Corridor) {
                paid += legs.map(|[from, to]| walker.segment_cost(from, to)).sum::<f64>();
                assert!(close(paid, answer.cost().unwrap()), "{query:?}: {answer:?}");
            } else {
                assert!(legs.into_iter().all(|[from, to]| walker.distance(from, to) < 1.5));
            }

            let taken = |answer: &wayfare::Answer<[i32; D]>| {
                let path = answer.path().unwrap();
                let links = answer.links().iter();
                Vec::from_iter(
                    links.map(|link| (path[link.index..][..2].to_vec(), link.id.clone())),
                )
            };
            let query = query.algorithm(answer.algorithm());
            let [cells, corners] = [Points::Cells, Points::Corners].map(|points| {
                taken(Searcher::new().path(&self.map, &query.clone().points(points)).unwrap())
            });
            assert_eq!(cells, corners, "{query:?}");
        }
    }
}

const FACTORS: [Option<f64>; 5] = [None, None, Some(0.25), Some(4.0), Some(f64::INFINITY)];

fn agrees_with_the_oracle<M: Lattice<D>, const D: usize>(
    rng: &mut Rng,
    (map, size): (M, Position),
    moves: &[&str],
) {
    let (mut world, mut searcher) = (World::new(rng, map, size), Searcher::new());
    let (moves, has_passages) = (pick(rng, moves), rng.u8(..3) == 0);
    for _ in 0..6 {
        (0..4).for_each(|_| world.edit(rng, has_passages));
        world.check_query(rng, &mut searcher, moves);
    }
}

#[test]
fn grid_links_and_reachable_follow_every_edit() {
    for_seeds(300, |rng| {
        let [width, height] = pick(rng, &[[9, 8], [4, 3], [67, 3]]);
        let grid = Grid::from_walls(width as usize, height as usize, |_| false).unwrap();
        let moves = ["8", "8", "4", "any", "hex-odd-r", "hex-even-q"];
        agrees_with_the_oracle(rng, (grid, [width, height, 1]), &moves);
    });
}

#[test]
fn voxel_links_and_reachable_follow_every_edit() {
    for_seeds(120, |rng| {
        let size = pick(rng, &[[4, 4, 4], [18, 3, 2], [2, 18, 3], [3, 2, 18]]);
        let voxels = Voxels::new(size.map(|side| side as usize)).unwrap();
        agrees_with_the_oracle(rng, (voxels, size), &["26", "18", "6", "8", "4", "any"]);
    });
}

#[test]
fn flow_field_prices_links_by_class_through_edits() {
    let mut grid: Grid = "..#..".parse().unwrap();
    let ladder = |cost| Link::new([3, 0], [1, 0], cost).id("ladder").class('l').both_ways();
    grid.add_link(ladder(4.0)).unwrap();
    let mut fields = [0.5, f64::INFINITY].map(|factor| {
        FlowField::with_options(&grid, &[[4, 0]], |query| query.cost('l', factor)).unwrap()
    });
    let mut costs = |grid: &Grid| {
        fields.each_mut().map(|field| field.update(grid).map(|_| field.cost([0, 0])).unwrap())
    };
    assert_eq!(costs(&grid), [Some(4.0), None]);
    grid.add_link(ladder(8.0)).unwrap();
    assert_eq!(costs(&grid), [Some(6.0), None]);
    grid.remove_link("ladder");
    assert_eq!(costs(&grid), [None, None]);
}

#[test]
fn any_angle_cost_follows_the_price_of_a_link() {
    let mut grid: Grid = "..#..\n..#..".parse().unwrap();
    grid.add_link(Link::new([1, 0], [3, 0], 4.0).class('l')).unwrap();
    for (factor, cost) in [(1.0, Some(6.0)), (0.5, Some(4.0)), (f64::INFINITY, None)] {
        let query = Query::new([0, 0], [4, 0]).moves(Moves::Any).cost('l', factor);
        assert_eq!(Searcher::new().path(&grid, &query).unwrap().cost(), cost);
    }
}

#[test]
fn refused_link_leaves_the_one_with_its_id() {
    let mut grid: Grid = "..#..".parse().unwrap();
    let link = |to, cost| Link::new([1, 0], to, cost).id("door");
    grid.add_link(link([3, 0], 1.0).class('d')).unwrap();
    for (link, kind) in [
        (link([5, 0], 1.0), ErrorKind::OutOfBounds),
        (link([4, 0], -1.0), ErrorKind::InvalidCost),
        (link([4, 0], 1.0).class('#'), ErrorKind::BadInput),
        (link([4, 0], 1.0).id(""), ErrorKind::BadInput),
    ] {
        assert_eq!(grid.add_link(link).unwrap_err().kind(), kind);
    }
    assert_eq!((grid.version(), Vec::from_iter(grid.links())), (1, vec![([1, 0], [3, 0], 1.0)]));
    assert!(grid.has_class('d') && !grid.has_class('e'));
}
