//! Other libraries' hierarchical A*, with their default settings.

use hierarchical_pathfinding::neighbors::MooreNeighborhood;
use hierarchical_pathfinding::{PathCache, PathCacheConfig};
use wayfare::{Cell, Grid};

pub trait Peer {
    /// Finds a path, and lists every cell of it.
    fn path(&mut self, ends: [Cell; 2]) -> Option<Vec<Cell>>;

    /// Changes a cell, to a wall if it has no cost, and repairs the hierarchy.
    fn set(&mut self, cell: Cell, cost: Option<f64>);
}

pub type Build = fn(&Grid) -> Box<dyn Peer>;

pub fn all() -> impl Iterator<Item = (&'static str, Build)> {
    let all: &[(_, Build)] = &[
        ("`hierarchical_pathfinding`", Hierarchical::build),
        #[cfg(feature = "northstar")]
        ("`bevy_northstar`", northstar::build),
    ];
    all.iter().copied()
}

struct Hierarchical {
    /// The cost of each cell, row by row. -1 is a wall.
    costs: Vec<Vec<isize>>,
    cache: PathCache<MooreNeighborhood>,
}

fn point([x, y]: Cell) -> (usize, usize) {
    (x as usize, y as usize)
}

fn integer_cost(cost: Option<f64>) -> isize {
    cost.map_or(-1, |cost| cost as isize)
}

impl Hierarchical {
    fn build(grid: &Grid) -> Box<dyn Peer> {
        let (width, height) = (grid.width(), grid.height());
        let costs: Vec<Vec<_>> = (0..height as i32)
            .map(|y| (0..width as i32).map(|x| integer_cost(grid.cost([x, y]))).collect())
            .collect();
        let cache = PathCache::new(
            (width, height),
            |(x, y)| costs[y][x],
            MooreNeighborhood::new(width, height),
            PathCacheConfig::default(),
        );
        Box::new(Self { costs, cache })
    }
}

impl Peer for Hierarchical {
    fn path(&mut self, [from, to]: [Cell; 2]) -> Option<Vec<Cell>> {
        let cost = |(x, y): (usize, usize)| self.costs[y][x];
        let rest = self.cache.find_path(point(from), point(to), cost)?.resolve(cost);
        Some(
            [from].into_iter().chain(rest.into_iter().map(|(x, y)| [x as i32, y as i32])).collect(),
        )
    }

    fn set(&mut self, cell: Cell, cost: Option<f64>) {
        let at @ (x, y) = point(cell);
        self.costs[y][x] = integer_cost(cost);
        self.cache.tiles_changed(&[at], |(x, y)| self.costs[y][x]);
    }
}

#[cfg(feature = "northstar")]
mod northstar {
    use bevy_northstar::prelude::{GridSettingsBuilder, Nav, OrdinalGrid, PathfindArgs, filter};

    use super::{Cell, Grid, Peer};

    fn nav(cost: Option<f64>) -> Nav {
        cost.map_or(Nav::Impassable, |cost| Nav::Passable(cost as _))
    }

    pub fn build(grid: &Grid) -> Box<dyn Peer> {
        let settings = GridSettingsBuilder::new_2d(grid.width() as u32, grid.height() as u32);
        let mut theirs =
            OrdinalGrid::new(&settings.add_neighbor_filter(filter::NoCornerCuttingFlat).build());
        for cell @ [x, y] in
            (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| [x, y]))
        {
            theirs.set_nav([x as u32, y as u32, 0].into(), nav(grid.cost(cell)));
        }
        theirs.build();
        Box::new(theirs)
    }

    impl Peer for OrdinalGrid {
        fn path(&mut self, ends: [Cell; 2]) -> Option<Vec<Cell>> {
            let [from, to] = ends.map(|[x, y]| [x as u32, y as u32, 0].into());
            let rest = self.pathfind(&mut PathfindArgs::new(from, to))?;
            Some(
                [ends[0]]
                    .into_iter()
                    .chain(rest.path().iter().map(|at| [at.x as i32, at.y as i32]))
                    .collect(),
            )
        }

        fn set(&mut self, [x, y]: Cell, cost: Option<f64>) {
            self.set_nav([x as u32, y as u32, 0].into(), nav(cost));
            self.build();
        }
    }
}
