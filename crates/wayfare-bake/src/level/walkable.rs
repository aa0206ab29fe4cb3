//! The walkable cells (Recast's compact heightfield), and the filters that remove some of them.

use std::collections::VecDeque;

use wayfare::{Error, Monitor};

use super::voxel_grid::SLACK;

pub const NONE: u32 = u32::MAX;
/// The step in x and z across each side, in the order that `rerecast` numbers them.
const STEPS: [[i32; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

#[derive(Clone, Copy)]
pub struct Cell {
    pub position: [u16; 2],
    /// The top of its voxel.
    pub top: u16,
    /// The neighbour across each side, or `NONE` at a wall or a ledge.
    pub neighbours: [u32; 4],
}

pub struct WalkableCells {
    pub cells: Vec<Cell>,
}

impl WalkableCells {
    /// The cells around a corner, each with its own index for that corner. The iterator is endless
    /// if they form a loop. Corner `n` is between the sides `n` and `n + 1`.
    pub fn around_corner(
        &self,
        start: (usize, usize),
        backward: bool,
    ) -> impl Iterator<Item = (usize, usize)> {
        let (side, turn) = if backward { (1, 3) } else { (0, 1) };
        std::iter::successors(Some(start), move |&(cell, corner)| {
            let next = self.cells[cell].neighbours[(corner + side) % 4];
            (next != NONE).then_some((next as usize, (corner + turn) % 4))
        })
    }

    /// Removes four cells that spiral around a corner without closing: they cannot share a vertex.
    pub fn remove_spirals(&mut self) {
        let is_spiral = |start| {
            let mut rest = self.around_corner(start, false).skip(3);
            rest.next().is_some() && rest.next() != Some(start)
        };
        let keep =
            (0..self.cells.len()).map(|cell| !(0..4).any(|corner| is_spiral((cell, corner))));
        self.retain(&keep.collect::<Vec<_>>());
    }

    /// Keeps the cells that are entirely `radius` cells from every wall. The erosion in `rerecast`
    /// comes 30% closer than that at corners.
    pub fn erode(&mut self, radius: f64, monitor: Monitor) -> Result<(), Error> {
        let limit = (radius - SLACK).max(0.0).powi(2);
        let mut squared_distances = vec![u32::MAX; self.cells.len()];
        // Each entry is a cell, and the position of a wall that may be its nearest.
        let mut queue = VecDeque::new();
        for (index, cell) in self.cells.iter().enumerate() {
            for side in (0..4).filter(|&side| cell.neighbours[side] == NONE) {
                let wall = [0, 1].map(|axis| i32::from(cell.position[axis]) + STEPS[side][axis]);
                queue.push_back((index, wall));
            }
        }
        // A wall that ties for nearest is passed on too, once: it may be nearest for later cells.
        let mut visited = rustc_hash::FxHashSet::default();
        while let Some((index, wall)) = queue.pop_front() {
            monitor.check()?;
            let cell = &self.cells[index];
            let [x, z] = [0, 1]
                .map(|axis| wall[axis].abs_diff(cell.position[axis].into()).saturating_sub(1));
            let squared_distance = (x * x).saturating_add(z * z);
            if f64::from(squared_distance) < limit
                && squared_distance <= squared_distances[index]
                && visited.insert((index, wall))
            {
                squared_distances[index] = squared_distance;
                let neighbours = cell.neighbours.iter().filter(|&&next| next != NONE);
                queue.extend(neighbours.map(|&next| (next as usize, wall)));
            }
        }
        self.retain(
            &squared_distances
                .iter()
                .map(|&squared_distance| squared_distance == u32::MAX)
                .collect::<Vec<_>>(),
        );
        Ok(())
    }

    /// Drops the connected components of fewer than `min_cells` cells, except the largest.
    pub fn drop_islands(&mut self, min_cells: f64) {
        let (mut components, mut sizes) = (vec![NONE; self.cells.len()], Vec::new());
        let mut open = VecDeque::new();
        for start in 0..self.cells.len() as u32 {
            let mut size = 0_u32;
            open.push_back(start);
            while let Some(cell) = open.pop_front() {
                if cell != NONE && components[cell as usize] == NONE {
                    components[cell as usize] = sizes.len() as u32;
                    size += 1;
                    open.extend(self.cells[cell as usize].neighbours);
                }
            }
            sizes.extend((size > 0).then_some(f64::from(size)));
        }
        let min_cells = min_cells.min(sizes.iter().copied().fold(0.0, f64::max));
        self.retain(
            &components
                .iter()
                .map(|&component| sizes[component as usize] >= min_cells)
                .collect::<Vec<_>>(),
        );
    }

    fn retain(&mut self, keep: &[bool]) {
        let mut numbers = 0..;
        let renumbered: Vec<u32> = keep
            .iter()
            .map(|&keep| if keep { numbers.next() } else { None }.unwrap_or(NONE))
            .collect();
        let mut keep = keep.iter();
        self.cells.retain_mut(|cell| {
            cell.neighbours =
                cell.neighbours.map(|old| *renumbered.get(old as usize).unwrap_or(&NONE));
            keep.next() == Some(&true)
        });
    }
}
